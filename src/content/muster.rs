//! Checks that a design can be played, and puts its fighters on the map.

use std::{collections::HashSet, sync::Arc};

use super::{
    Design, FighterSpec, Library, Problem, Problems, Scenario,
    conform::conformed,
    design::position,
    document::to_value,
    formats::{DOCTRINE, FileKind, SCENARIO},
    placement::{Recruit, place},
    spelling::fold,
    trail::Trail,
};
use crate::{
    ai::{Doctrine, Matchup},
    board::{Map, Terrain},
    combat::{MAX_FIGHTERS, Setup, SideId, Victory},
};

impl Design {
    /// The design ready to play, or every reason why it cannot be.
    pub fn matchup(&self) -> Result<Matchup, Problems> {
        let scenario = self.scenario();
        // An editor or a replay can hand over numbers that no file has been checked for.
        conformed(&to_value(scenario), &SCENARIO, &Trail::default())?;

        let mut problems = Problems::default();
        let rules = problems.keep(self.rules().ruleset());
        let map = problems.keep(scenario.map.map());
        check_sides(scenario, &mut problems);
        let recruits = problems.keep(recruits(scenario)).unwrap_or_default();
        check_names(&recruits, &mut problems);
        let victory = victory(scenario, map.as_ref(), &mut problems);
        let entrants = map.as_ref().and_then(|map| problems.keep(place(&recruits, map)));
        let doctrines = problems.keep(self.doctrines_of(&recruits));

        let (Some(rules), Some(map), Some(entrants), Some(doctrines), true) =
            (rules, map, entrants, doctrines, problems.is_empty())
        else {
            return Err(problems);
        };
        let setup = Setup {
            name: scenario.name.clone(),
            question: scenario.question.clone(),
            map,
            sides: scenario.sides.iter().map(|side| side.name.clone()).collect(),
            entrants,
            victory,
            stages: scenario.stages.clone(),
            rules,
        };
        Ok(Matchup { setup: Arc::new(setup), doctrines })
    }

    fn doctrines_of(&self, recruits: &[Recruit]) -> Result<Vec<Arc<Doctrine>>, Problems> {
        for (name, doctrine) in self.doctrines() {
            conformed(&to_value(doctrine), &DOCTRINE, &Trail::named(name))?;
        }
        let library = Library::standard();
        let doctrine = |recruit: &Recruit| {
            let name = recruit
                .fighter
                .ai
                .as_ref()
                .unwrap_or(&self.scenario().sides[recruit.side.index()].ai);
            // Never by path: a replay from a stranger must not have files opened.
            match self.doctrines.get(name) {
                Some(doctrine) => Ok(Arc::new(doctrine.clone())),
                None if library.built_in(FileKind::Doctrine, name).is_some() => {
                    library.doctrine(name).map(Arc::new)
                }
                None => Err(Problems::new(format!("there is no doctrine called `{name}`"))),
            }
        };
        recruits.iter().map(doctrine).collect()
    }
}

pub(super) fn too_many_fighters() -> Problem {
    Problem::new(format!("there are more fighters than the limit of {MAX_FIGHTERS}"))
}

/// Every copy of every fighter, sorted by name.
fn recruits(scenario: &Scenario) -> Result<Vec<Recruit<'_>>, Problem> {
    let mut recruits = Vec::new();
    for (index, side) in scenario.sides.iter().enumerate() {
        for (entry, fighter) in side.fighters.iter().enumerate() {
            let trail = fighter_trail(index, entry);
            if recruits.len() + fighter.count as usize > MAX_FIGHTERS {
                return Err(too_many_fighters().at(&trail.key("count")));
            }
            let side = SideId(index as u8);
            let copies = fighter.names().into_iter().enumerate();
            recruits.extend(copies.map(|(copy, name)| Recruit {
                name,
                fighter,
                side,
                copy,
                trail: trail.clone(),
            }));
        }
    }
    recruits.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(recruits)
}

fn fighter_trail(side: usize, entry: usize) -> Trail {
    Trail::of("sides").item(side).key("fighters").item(entry)
}

fn check_sides(scenario: &Scenario, problems: &mut Problems) {
    if scenario.sides.len() < 2 {
        let problem = Problem::new(format!(
            "a scenario needs at least two sides, and this has {}",
            scenario.sides.len()
        ));
        problems.push(problem.help("add a [[sides]] table").at(&Trail::of("sides")));
    }
    let stages = scenario.stages.len().max(1);
    let (mut side_names, mut fighter_names) = (HashSet::new(), HashSet::new());
    for (index, side) in scenario.sides.iter().enumerate() {
        let trail = Trail::of("sides").item(index);
        if side.name.trim().is_empty() {
            problems.push(Problem::new("a side needs a name").at(&trail.key("name")));
        } else if !side_names.insert(fold(&side.name)) {
            problems.push(
                Problem::new(format!("two sides are called `{}`", side.name))
                    .at(&trail.key("name")),
            );
        }
        if side.fighters.iter().all(|fighter| fighter.count == 0) {
            problems.push(
                Problem::new(format!("the side `{}` is empty: it has no fighters", side.name))
                    .at(&trail),
            );
        }
        for (entry, fighter) in side.fighters.iter().enumerate() {
            let trail = fighter_trail(index, entry);
            check_fighter(fighter, &trail, problems);
            if !fighter.name.is_empty() && !fighter_names.insert(fold(&fighter.name)) {
                problems.push(shared_name(&fighter.name).at(&trail.key("name")));
            }
            if fighter.stage as usize > stages {
                let message = format!(
                    "{} comes on in stage {}, but the last is stage {stages}",
                    fighter.name, fighter.stage
                );
                problems.push(Problem::new(message).at(&trail.key("stage")));
            }
        }
    }
    let mut first_side = scenario
        .sides
        .iter()
        .take(1)
        .flat_map(|side| &side.fighters)
        .filter(|fighter| fighter.count > 0)
        .peekable();
    if first_side.peek().is_some() && first_side.all(|fighter| fighter.stage > 1) {
        problems.push(
            Problem::new("the first side has nobody in stage 1").at(&Trail::of("sides").item(0)),
        );
    }
}

/// What can be wrong with a fighter whatever scenario he is in.
pub(super) fn check_fighter(fighter: &FighterSpec, trail: &Trail, problems: &mut Problems) {
    if fighter.name.trim().is_empty() {
        problems.push(Problem::new("a fighter needs a `name`").at(&trail.key("name")));
    }
    for (index, spell) in
        fighter.spells.iter().enumerate().filter(|(_, spell)| spell.effect().is_none())
    {
        let message = format!(
            "the spell `{}` needs exactly one of `damage`, `heals` and `shoves`",
            spell.name
        );
        problems.push(Problem::new(message).at(&trail.key("spells").item(index)));
    }
}

/// A numbered copy may clash with a fighter who was given that name outright.
fn check_names(recruits: &[Recruit], problems: &mut Problems) {
    for pair in recruits.windows(2) {
        if pair[0].name == pair[1].name && pair[0].fighter.name != pair[1].fighter.name {
            problems.push(shared_name(&pair[1].name).at(&pair[1].trail.key("name")));
        }
    }
}

fn shared_name(name: &str) -> Problem {
    Problem::new(format!("two fighters are called `{name}`"))
        .help("give one another `name`, or use `count` for copies")
}

/// The ending, with the sides that it names spelt as the sides spell themselves.
fn victory(scenario: &Scenario, map: Option<&Map>, problems: &mut Problems) -> Victory {
    let mut victory = scenario.victory.clone();
    let trail = Trail::of("victory");
    let mut side_at = |key: &str, name: &mut Option<String>| {
        let found = position(
            "side",
            name.as_deref()?,
            scenario.sides.iter().map(|side| side.name.as_str()),
        );
        let side =
            &scenario.sides[problems.keep(found.map_err(|problem| problem.at(&trail.key(key))))?];
        *name = Some(side.name.clone());
        Some(side)
    };
    let runners = side_at("escape", &mut victory.escape);
    side_at("survivor", &mut victory.survivor);

    let mut refuse =
        |key: &str, message: String| problems.push(Problem::new(message).at(&trail.key(key)));
    if let Some(runners) = runners {
        if map.is_some_and(|map| map.hexes().all(|(_, terrain)| terrain != Terrain::Exit)) {
            refuse(
                "escape",
                format!("`{}` must escape, but the map has no exit (E)", runners.name),
            );
        }
        let present: u32 = runners.fighters.iter().map(|fighter| fighter.count).sum();
        if let Some(needed) = victory.escapees.filter(|&needed| needed > present) {
            refuse(
                "escapees",
                format!("{needed} must escape, but `{}` has only {present}", runners.name),
            );
        }
    }
    if victory.escapees.is_some() && victory.escape.is_none() {
        refuse("escapees", "`escapees` needs `escape`, the side that is running".to_owned());
    }
    if victory.survivor.is_some() && victory.survive.is_none() {
        refuse("survivor", "`survivor` needs `survive`, the number of rounds".to_owned());
    }
    if let Some(rounds) = victory.survive.filter(|&rounds| rounds > victory.round_limit) {
        refuse(
            "survive",
            format!(
                "nobody can survive {rounds} rounds when `round_limit` is {}",
                victory.round_limit
            ),
        );
    }
    victory
}
