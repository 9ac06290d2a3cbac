//! The hex and the facing with which each fighter starts.

use std::collections::HashSet;

use crate::content::{
    spec::FighterSpec,
    values::{KeyPath, Problem, Problems},
};
use crate::{
    board::{Facing, Hex, Map, Pose, Terrain},
    combat::{Entrant, Sheet, SideId},
};

/// One of the `count` copies of a fighter, not yet on the map.
pub struct FighterCopy<'a> {
    pub name: String,
    pub fighter: &'a FighterSpec,
    pub side: SideId,
    /// Which copy this is, from 0.
    pub number: usize,
    pub path: KeyPath,
}

impl FighterCopy<'_> {
    /// Whether the two can be on the map together. The first side stays on from stage to stage.
    fn shares_a_stage_with(&self, other: &Self) -> bool {
        let own = self.fighter.stage;
        let others = other.fighter.stage;
        own == others || if own < others { self.side } else { other.side } == SideId::FIRST
    }
}

/// The hexes given out so far.
struct Placement<'a> {
    map: &'a Map,
    placed: Vec<(&'a FighterCopy<'a>, Hex)>,
}

/// The entrants, sorted by name.
pub fn place_fighters(roster: &[FighterCopy], map: &Map) -> Result<Vec<Entrant>, Problems> {
    let mut problems = Problems::default();
    let mut placement = Placement { map, placed: Vec::new() };
    // Every first copy gets the hex in its `at` before any other copy looks for a free one.
    let (firsts, mut extras): (Vec<_>, Vec<_>) = roster.iter().partition(|copy| copy.number == 0);
    for first in firsts {
        let hex = problems.keep_at(&first.path.key("at"), placement.requested_hex(first));
        placement.placed.extend(hex.map(|hex| (first, hex)));
    }
    problems.into_result(())?;

    extras.sort_by_key(|copy| (&copy.fighter.name, copy.number));
    for copies in extras.chunk_by(|a, b| a.fighter.name == b.fighter.name) {
        let ground = placement.ground_near(copies[0].fighter.hex().unwrap_or_default());
        // A hex passed over for one copy is no better for the next, so neither search starts again.
        let mut spread_out = ground.iter();
        let mut free = ground.iter();
        for copy in copies {
            let is_clear = |hex, radius| placement.fighter_within(radius, hex, copy).is_none();
            let hex = spread_out.find(|&&hex| is_clear(hex, copy.fighter.spread));
            let Some(&hex) = hex.or_else(|| free.find(|&&hex| is_clear(hex, 0))) else {
                let message = format!("the map has no free hex for {}", copy.name);
                return Err(Problem::new(message).at(&copy.path.key("count")).into());
            };
            placement.placed.push((copy, hex));
        }
    }

    placement.placed.sort_by_key(|(copy, _)| &copy.name);
    Ok(placement.placed.iter().map(|&(copy, hex)| placement.entrant(copy, hex)).collect())
}

impl Placement<'_> {
    fn requested_hex(&self, copy: &FighterCopy) -> Result<Hex, Problem> {
        let name = &copy.fighter.name;
        let Some(hex) = copy.fighter.hex() else {
            let help = "say where he starts, as in at = [0, 0]";
            return Err(Problem::new(format!("{name} has no `at`")).help(help));
        };
        let at = format!("[{}, {}]", hex.x, hex.y);
        Err(Problem::new(match (self.map.terrain(hex), self.fighter_within(0, hex, copy)) {
            (None, _) => format!("{name} is off the map at {at}"),
            (Some(Terrain::Wall), _) => format!("{name} is in a wall at {at}"),
            (_, Some(other)) => format!("{} and {name} are on the same hex, {at}", other.name),
            _ => return Ok(hex),
        }))
    }

    /// Every hex that can be walked to from `start`, nearest first, so no copy lands behind a wall.
    fn ground_near(&self, start: Hex) -> Vec<Hex> {
        let mut ground = vec![start];
        let mut seen = HashSet::from([start]);
        let mut next = 0;
        while let Some(hex) = ground.get(next) {
            let neighbours = hex.all_neighbors().into_iter();
            ground.extend(neighbours.filter(|&hex| self.map.is_ground(hex) && seen.insert(hex)));
            next += 1;
        }
        ground
    }

    /// Somebody who is within `radius` of `hex` while `copy` is on the map.
    fn fighter_within(&self, radius: u32, hex: Hex, copy: &FighterCopy) -> Option<&FighterSpec> {
        let mut near = self.placed.iter().filter(|(_, at)| at.unsigned_distance_to(hex) <= radius);
        near.find(|(other, _)| other.shares_a_stage_with(copy)).map(|(other, _)| other.fighter)
    }

    fn entrant(&self, copy: &FighterCopy, hex: Hex) -> Entrant {
        let foes = self.placed.iter().filter(|(other, _)| other.side != copy.side);
        let nearest = foes
            .filter(|(foe, _)| foe.shares_a_stage_with(copy))
            .min_by_key(|(foe, at)| (foe.fighter.stage, at.distance_to(hex), &foe.name));
        let facing = copy.fighter.facing.or(nearest.map(|&(_, foe)| Facing::towards(hex, foe)));
        Entrant {
            sheet: Sheet { name: copy.name.clone(), ..copy.fighter.sheet() },
            side: copy.side,
            pose: Pose { hex, facing: facing.unwrap_or_default() },
            stage: copy.fighter.stage as usize - 1,
            own_rules: None,
        }
    }
}
