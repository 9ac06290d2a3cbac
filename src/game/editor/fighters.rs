//! Adding, moving, turning and removing the fight's fighters and sides.

use super::fight_editor::{FightEditor, FighterSlot};
use crate::content::{FighterSpec, Problems, Side, same_name};
use crate::game::workbench::LIBRARY;
use crate::{
    board::Hex,
    combat::{Entrant, Setup, SideId, Weapon},
};

impl FightEditor<'_, '_> {
    /// Adds a fighter beside his allies, or across from the first side, and selects him. One who is
    /// of the other game is refused.
    pub fn add_to_side(&mut self, side: usize, fighter: FighterSpec) -> Result<(), Problems> {
        let (own, wanted) = (fighter.host(), self.host());
        if own != wanted {
            return Err(Problems::new(format!(
                "{} is a {own} fighter, and this is a {wanted} fight. Open a {own} fight, or choose \
                 {own} as your game in the Library and start a new one.",
                fighter.name
            )));
        }
        let first_hex_of = |side: usize| {
            self.scenario().sides.get(side)?.fighters.iter().find_map(FighterSpec::hex)
        };
        let near = first_hex_of(side).or_else(|| first_hex_of(0).map(|hex| -hex));
        self.add_fighter(side, fighter, near.unwrap_or_default());
        Ok(())
    }

    /// Adds a fighter to a side, on the free hex nearest to `near`, and selects the newcomer. A foe
    /// comes on in the stage that is shown.
    pub fn add_fighter(&mut self, side: usize, fighter: FighterSpec, near: Hex) {
        let Some(entry) = self.scenario().sides.get(side).map(|side| side.fighters.len()) else {
            return;
        };
        let stage = if side == 0 { fighter.stage } else { self.shown_stage() as u32 + 1 };
        let is_in_another_stage = |(_, other): (_, &FighterSpec)| {
            same_name(&other.name, &fighter.name) && other.stage != stage
        };
        // Foes that come in groups are "Orc" and "Orc B", since "Orc 2" is the name of a copy.
        let is_monster = fighter.numbers.d20().is_some_and(|numbers| numbers.class.is_none());
        let name = if is_monster || fighter.count > 1 || self.slots().any(is_in_another_stage) {
            self.unused_letter_for(&fighter.name)
        } else {
            self.unused_name_for(&fighter.name)
        };
        let at = Some(axial(self.free_hex(side, near)));
        let fighter = FighterSpec { name, at, stage, ..fighter };
        self.change(|design| {
            design.scenario_mut().sides[side].fighters.push(fighter);
            // A doctrine that cannot be found shows among the fight's problems.
            design.load_missing_doctrines(&LIBRARY).ok();
        });
        self.select(Some(FighterSlot { side, entry }));
    }

    fn taken_names(&self) -> Vec<String> {
        let names =
            |(_, other): (_, &FighterSpec)| other.names().into_iter().chain([other.name.clone()]);
        self.slots().flat_map(names).collect()
    }

    pub fn unused_name_for(&self, name: &str) -> String {
        unused_name(name, &self.taken_names())
    }

    /// `name`, or else the first of "name B", "name C"… that is not taken.
    fn unused_letter_for(&self, name: &str) -> String {
        let taken = self.taken_names();
        let is_letter = |word: &str| matches!(word.as_bytes(), [b'B'..=b'Z']);
        let stem = name.rsplit_once(' ').filter(|(_, last)| is_letter(last));
        let stem = stem.map_or(name, |(stem, _)| stem);
        let lettered = ('B'..='Z').map(|letter| format!("{stem} {letter}"));
        let mut candidates = std::iter::once(name.to_owned()).chain(lettered);
        let free = candidates.find(|own| !taken.iter().any(|other| same_name(other, own)));
        free.unwrap_or_else(|| unused_name(name, &taken))
    }

    /// Adds a copy of a fighter, on the nearest free hex.
    pub fn clone_fighter(&mut self, slot: FighterSlot) {
        if let Some(original) = self.fighter(slot).cloned() {
            let near = original.hex().unwrap_or_default();
            self.add_fighter(slot.side, FighterSpec { count: 1, ..original }, near);
        }
    }

    pub fn remove_fighter(&mut self, slot: FighterSlot) {
        if self.fighter(slot).is_some() {
            self.redirect_orders(slot, None);
            self.change(|design| {
                design.scenario_mut().sides[slot.side].fighters.remove(slot.entry)
            });
            self.select(None);
        }
    }

    /// Renames a fighter, and the orders that mention him too.
    pub fn rename_fighter(&mut self, slot: FighterSlot, name: &str) {
        // An order that took on somebody else's name would mean that other fighter.
        if !self.is_name_of_another(name, slot) {
            self.redirect_orders(slot, Some(name));
        }
        self.change_fighter(slot, |fighter| name.clone_into(&mut fighter.name));
    }

    /// Makes the orders that name the fighter at `slot` give `name`, or withdraws them.
    fn redirect_orders(&mut self, slot: FighterSlot, name: Option<&str>) {
        let Some(old) = self.fighter(slot).map(|fighter| fighter.name.clone()) else { return };
        if self.is_name_of_another(&old, slot) {
            return;
        }
        self.change(|design| {
            let sides = design.scenario_mut().sides.iter_mut();
            let orders =
                sides.flat_map(|side| &mut side.fighters).map(|fighter| &mut fighter.orders);
            for mention in orders.flat_map(|orders| [&mut orders.target, &mut orders.guard]) {
                if mention.as_ref().is_some_and(|mention| same_name(mention, &old)) {
                    *mention = name.map(str::to_owned);
                }
            }
        });
    }

    fn is_name_of_another(&self, name: &str, slot: FighterSlot) -> bool {
        self.slots().any(|(other, fighter)| other != slot && same_name(&fighter.name, name))
    }

    /// Renames or discards attacks. An order to use one follows it to its new name, or goes with it.
    pub fn change_attacks(&mut self, slot: FighterSlot, change: impl FnOnce(&mut Vec<Weapon>)) {
        self.change_fighter(slot, |FighterSpec { numbers, orders, .. }| {
            let Some(attacks) = numbers.gurps_mut().map(|numbers| &mut numbers.attacks) else {
                return;
            };
            let place_in = |attacks: &[Weapon]| {
                attacks.iter().position(|attack| {
                    orders.weapon.as_ref().is_some_and(|name| attack.is_called(name))
                })
            };
            let place = place_in(attacks);
            let count = attacks.len();
            change(attacks);
            if let (Some(place), None) = (place, place_in(attacks)) {
                orders.weapon = (attacks.len() == count).then(|| attacks[place].name.clone());
            }
        });
    }

    pub fn move_to_side(&mut self, slot: FighterSlot, side: usize) {
        let entry = self.change(|design| {
            let sides = &mut design.scenario_mut().sides;
            let fighter = sides[slot.side].fighters.remove(slot.entry);
            sides[side].fighters.push(fighter);
            sides[side].fighters.len() - 1
        });
        self.select(Some(FighterSlot { side, entry }));
    }

    /// Puts a fighter on `hex`, if that is ground. Copies move aside; sharing it with anyone else
    /// is listed among the fight's problems.
    pub fn place(&mut self, slot: FighterSlot, hex: Hex) {
        if self.map().is_some_and(|map| map.is_ground(hex)) {
            self.change_fighter(slot, |fighter| fighter.at = Some(axial(hex)));
        }
    }

    /// Turns a fighter clockwise by `sides`, from the facing that the board shows.
    pub fn turn(&mut self, slot: FighterSlot, sides: i32) {
        let name = self.fighter(slot).and_then(|fighter| fighter.names().into_iter().next());
        let facing_in =
            |setup: &Setup| Some(setup.entrant(setup.fighter_named(&name?)?).pose.facing);
        let shown = self.preview().and_then(|setup| facing_in(setup));
        self.change_fighter(slot, |fighter| {
            fighter.facing = Some(shown.unwrap_or_default().turned(sides));
        });
    }

    pub fn add_side(&mut self) {
        let taken = self.side_names();
        self.change(|design| {
            design.scenario_mut().sides.push(Side::new(unused_name("Newcomers", &taken)));
            design.load_missing_doctrines(&LIBRARY).ok();
        });
    }

    pub fn remove_side(&mut self, side: usize) {
        self.select(None);
        self.change(|design| design.scenario_mut().sides.remove(side));
    }

    /// Renames a side, and the ending's mentions of it too.
    pub fn rename_side(&mut self, side: usize, name: &str) {
        self.change(|design| {
            let scenario = design.scenario_mut();
            let old = std::mem::replace(&mut scenario.sides[side].name, name.to_owned());
            let mentions = [&mut scenario.victory.escape, &mut scenario.victory.survivor];
            for mention in mentions.into_iter().flatten().filter(|mention| same_name(mention, &old))
            {
                name.clone_into(mention);
            }
        });
    }

    fn free_hex(&self, side: usize, near: Hex) -> Hex {
        let Some(setup) = self.preview() else { return near };
        let stage = self.shown_stage();
        // Foes of different stages never meet, and may start on the same hex.
        let may_meet =
            |other: &&Entrant| side == 0 || other.side == SideId::FIRST || other.stage == stage;
        let is_free = |hex: &Hex| {
            setup.map.is_ground(*hex)
                && setup.entrants.iter().filter(may_meet).all(|other| other.pose.hex != *hex)
        };
        let free = setup.map.hexes().map(|(hex, _)| hex).filter(is_free);
        free.min_by_key(|hex| hex.distance_to(near)).unwrap_or(near)
    }
}

fn axial(hex: Hex) -> [i16; 2] {
    [hex.x as i16, hex.y as i16]
}

/// `name`, or else the first of "name 2", "name 3"… that is not taken.
fn unused_name(name: &str, taken: &[String]) -> String {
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
