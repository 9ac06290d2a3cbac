//! Where each fighter starts, and which way he looks.

use super::{FighterSpec, Problem, Problems, trail::Trail};
use crate::{
    board::{Facing, Hex, Map, Pose, Terrain},
    combat::{Entrant, Sheet, SideId},
};

/// One copy of a fighter, not yet on the map.
pub(super) struct Recruit<'a> {
    pub name: String,
    pub fighter: &'a FighterSpec,
    pub side: SideId,
    /// Which copy he is, from 0.
    pub copy: usize,
    pub trail: Trail,
}

impl Recruit<'_> {
    /// Whether the two can be on the map together. The first side stays on from stage to stage.
    fn meets(&self, other: &Self) -> bool {
        let stays_for =
            |a: &Self, b: &Self| a.side == SideId::FIRST && a.fighter.stage <= b.fighter.stage;
        self.fighter.stage == other.fighter.stage
            || stays_for(self, other)
            || stays_for(other, self)
    }
}

/// The hexes given out so far.
struct Field<'a> {
    map: &'a Map,
    placed: Vec<(&'a Recruit<'a>, Hex)>,
}

/// The entrants, in the order of `recruits`.
pub(super) fn place(recruits: &[Recruit], map: &Map) -> Result<Vec<Entrant>, Problems> {
    let mut problems = Problems::default();
    let mut field = Field { map, placed: Vec::new() };
    // Everyone gets the hex he asked for before any copy looks for a free one.
    for recruit in recruits.iter().filter(|recruit| recruit.copy == 0) {
        let hex = problems
            .keep(field.own_hex(recruit).map_err(|problem| problem.at(&recruit.trail.key("at"))));
        field.placed.extend(hex.map(|hex| (recruit, hex)));
    }
    problems.or(())?;

    let mut copies: Vec<&Recruit> = recruits.iter().filter(|recruit| recruit.copy > 0).collect();
    copies.sort_by_key(|recruit| (&recruit.fighter.name, recruit.copy));
    for family in copies.chunk_by(|a, b| a.fighter.name == b.fighter.name) {
        let ground = field.ground_near(family[0].fighter.hex().unwrap_or_default());
        // A hex passed over for one copy is no better for the next, so neither search starts again.
        let (mut roomy, mut free) = (ground.iter().copied(), ground.iter().copied());
        for recruit in family {
            let no_room = || {
                Problem::new(format!("the map has no free hex for {}", recruit.name))
                    .at(&recruit.trail.key("count"))
            };
            let hex = roomy.find(|&hex| field.is_clear(hex, recruit.fighter.spread, recruit));
            let hex = hex.or_else(|| free.find(|&hex| field.is_clear(hex, 0, recruit)));
            field.placed.push((recruit, hex.ok_or_else(no_room)?));
        }
    }

    field.placed.sort_by_key(|(recruit, _)| &recruit.name);
    Ok(field.placed.iter().map(|&(recruit, hex)| field.entrant(recruit, hex)).collect())
}

impl Field<'_> {
    fn own_hex(&self, recruit: &Recruit) -> Result<Hex, Problem> {
        let name = &recruit.fighter.name;
        let Some(hex) = recruit.fighter.hex() else {
            return Err(Problem::new(format!("{name} has no `at`"))
                .help("say where he starts, as in at = [0, 0]"));
        };
        let place = format!("[{}, {}]", hex.x, hex.y);
        match (self.map.terrain(hex), self.occupant(hex, recruit)) {
            (None, _) => Err(Problem::new(format!("{name} is off the map at {place}"))),
            (Some(Terrain::Wall), _) => {
                Err(Problem::new(format!("{name} is in a wall at {place}")))
            }
            (_, Some(other)) => Err(Problem::new(format!(
                "{} and {name} are on the same hex, {place}",
                other.fighter.name
            ))),
            _ => Ok(hex),
        }
    }

    fn occupant(&self, hex: Hex, recruit: &Recruit) -> Option<&Recruit<'_>> {
        self.placed
            .iter()
            .find(|(other, taken)| *taken == hex && other.meets(recruit))
            .map(|(other, _)| *other)
    }

    /// Every hex that can be walked to from `start`, nearest first, so no copy lands behind a wall.
    fn ground_near(&self, start: Hex) -> Vec<Hex> {
        let mut seen = std::collections::HashSet::from([start]);
        let mut ground = vec![start];
        let mut next = 0;
        while let Some(&hex) = ground.get(next) {
            ground.extend(
                hex.all_neighbors()
                    .into_iter()
                    .filter(|&hex| self.map.is_ground(hex) && seen.insert(hex)),
            );
            next += 1;
        }
        ground
    }

    /// Whether nobody whom he meets stands within `hexes` of `hex`.
    fn is_clear(&self, hex: Hex, hexes: u32, recruit: &Recruit) -> bool {
        !self
            .placed
            .iter()
            .any(|(other, taken)| taken.unsigned_distance_to(hex) <= hexes && other.meets(recruit))
    }

    fn entrant(&self, recruit: &Recruit, hex: Hex) -> Entrant {
        let foes = self
            .placed
            .iter()
            .filter(|(other, _)| other.side != recruit.side && other.meets(recruit));
        let nearest =
            foes.min_by_key(|(foe, at)| (foe.fighter.stage, at.distance_to(hex), &foe.name));
        let facing = recruit.fighter.facing.or(nearest.map(|&(_, foe)| Facing::towards(hex, foe)));
        Entrant {
            sheet: Sheet { name: recruit.name.clone(), ..recruit.fighter.sheet() },
            side: recruit.side,
            pose: Pose { hex, facing: facing.unwrap_or_default() },
            stage: recruit.fighter.stage as usize - 1,
        }
    }
}
