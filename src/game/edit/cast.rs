//! Adding, moving, turning and removing the draft's fighters and sides.

use super::{Draft, Seat};
use crate::{
    board::Hex,
    content::{FighterSpec, Side, same_name},
    game::tuning::LIBRARY,
};

impl Draft {
    /// Adds a fighter to a side, on the free hex nearest to `near`, and selects him.
    pub fn enlist(&mut self, side: usize, fighter: FighterSpec, near: Hex) {
        let Some(entry) = self.scenario().sides.get(side).map(|side| side.fighters.len()) else {
            return;
        };
        let taken = self
            .seats()
            .flat_map(|(_, other)| other.names().into_iter().chain([other.name.clone()]))
            .collect::<Vec<_>>();
        let fighter = FighterSpec {
            name: unused(&fighter.name, &taken),
            at: Some(axial(self.free_hex(near))),
            ..fighter
        };
        self.change(|design| {
            design.scenario_mut().sides[side].fighters.push(fighter);
            // A doctrine that cannot be found shows among the draft's problems.
            design.load_missing_doctrines(&LIBRARY).ok();
        });
        self.selected = Some(Seat { side, entry });
    }

    /// Adds one more like him, beside him.
    pub fn clone_fighter(&mut self, seat: Seat) {
        if let Some(original) = self.fighter(seat).cloned() {
            let near = original.hex().unwrap_or_default();
            self.enlist(seat.side, FighterSpec { count: 1, ..original }, near);
        }
    }

    pub fn dismiss(&mut self, seat: Seat) {
        if self.fighter(seat).is_some() {
            self.change(|design| {
                design.scenario_mut().sides[seat.side].fighters.remove(seat.entry)
            });
            self.selected = None;
        }
    }

    pub fn transfer(&mut self, seat: Seat, side: usize) {
        let entry = self.change(|design| {
            let sides = &mut design.scenario_mut().sides;
            let fighter = sides[seat.side].fighters.remove(seat.entry);
            sides[side].fighters.push(fighter);
            sides[side].fighters.len() - 1
        });
        self.selected = Some(Seat { side, entry });
    }

    /// Puts him on `hex`, if that is ground. Copies make way; anybody else there is a problem.
    pub fn place(&mut self, seat: Seat, hex: Hex) {
        if self.map().is_some_and(|map| map.is_ground(hex)) {
            self.change_fighter(seat, |fighter| fighter.at = Some(axial(hex)));
        }
    }

    /// Turns him clockwise by `sides`, from the way he is shown to face.
    pub fn turn(&mut self, seat: Seat, sides: i32) {
        let name = self.fighter(seat).and_then(|fighter| fighter.names().into_iter().next());
        let shown = self
            .exhibit()
            .zip(name)
            .and_then(|(setup, name)| Some(setup.entrant(setup.fighter_named(&name)?).pose.facing));
        self.change_fighter(seat, |fighter| {
            fighter.facing = Some(shown.unwrap_or_default().turned(sides));
        });
    }

    pub fn add_side(&mut self) {
        let taken: Vec<_> = self.scenario().sides.iter().map(|side| side.name.clone()).collect();
        self.change(|design| {
            design.scenario_mut().sides.push(Side::new(unused("Newcomers", &taken)));
            design.load_missing_doctrines(&LIBRARY).ok();
        });
    }

    pub fn remove_side(&mut self, side: usize) {
        self.selected = None;
        self.change(|design| design.scenario_mut().sides.remove(side));
    }

    /// Renames a side, and the ending's mentions of it too.
    pub fn rename_side(&mut self, side: usize, name: &str) {
        self.change(|design| {
            let scenario = design.scenario_mut();
            let old = std::mem::replace(&mut scenario.sides[side].name, name.to_owned());
            let mentions = [&mut scenario.victory.escape, &mut scenario.victory.survivor]
                .into_iter()
                .flatten();
            mentions
                .filter(|mention| same_name(mention, &old))
                .for_each(|mention| name.clone_into(mention));
        });
    }

    fn free_hex(&self, near: Hex) -> Hex {
        let Some(setup) = self.exhibit() else { return near };
        let is_free = |hex: &Hex| {
            setup.map.is_ground(*hex)
                && setup.entrants.iter().all(|entrant| entrant.pose.hex != *hex)
        };
        setup
            .map
            .hexes()
            .map(|(hex, _)| hex)
            .filter(is_free)
            .min_by_key(|hex| hex.distance_to(near))
            .unwrap_or(near)
    }
}

fn axial(hex: Hex) -> [i16; 2] {
    [hex.x as i16, hex.y as i16]
}

/// `name`, or else the first of "name 2", "name 3"… that is not taken.
fn unused(name: &str, taken: &[String]) -> String {
    let stem = name
        .rsplit_once(' ')
        .filter(|(_, last)| last.parse::<u32>().is_ok())
        .map_or(name, |(stem, _)| stem);
    let numbered = (2..taken.len() + 3).map(|number| format!("{stem} {number}"));
    let mut candidates = std::iter::once(name.to_owned()).chain(numbered);
    candidates
        .find(|candidate| !taken.iter().any(|other| same_name(other, candidate)))
        .unwrap_or_default()
}
