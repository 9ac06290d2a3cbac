//! Checks that a design can be played, and builds its [`Matchup`].

use std::{collections::HashSet, sync::Arc};

use super::orders::validate_orders;
use super::placement::{FighterCopy, place_fighters};
use crate::content::{
    load::{Library, built_in_doctrine},
    spec::{
        DOCTRINE_SCHEMA, Design, SCENARIO_SCHEMAS, Scenario, check_host, check_table_size,
        too_many_fighters,
    },
    values::{KeyPath, Problem, Problems, canonical_name, normalized, to_value},
};
use crate::{
    ai::{Doctrine, Matchup},
    board::{Map, Terrain},
    combat::{Host, MAX_FIGHTERS, Ruleset, Setup, SideId, Victory},
};

impl Design {
    /// The design ready to play, or every reason why it cannot be.
    pub fn matchup(&self) -> Result<Matchup, Problems> {
        let scenario = self.scenario();
        validate_host(scenario)?;
        // An editor or a replay can hand over numbers that never went through a file's checks.
        normalized(&to_value(scenario), &SCENARIO_SCHEMAS[scenario.host], &KeyPath::default())?;

        let mut problems = Problems::default();
        let rules = problems.keep(self.rules().ruleset());
        problems.keep_at(&KeyPath::of("rules"), self.rules().check_fits(scenario.host));
        let map = problems.keep(scenario.map.map());
        validate_sides(scenario, &mut problems);
        let roster = problems.keep(roster(scenario)).unwrap_or_default();
        validate_copy_names(&roster, &mut problems);
        if !roster.is_empty() {
            validate_orders(scenario, map.as_ref(), &mut problems);
        }
        let victory = validated_victory(scenario, map.as_ref(), &mut problems);
        let entrants = map.as_ref().and_then(|map| problems.keep(place_fighters(&roster, map)));
        let doctrines = problems.keep(self.doctrines_of(&roster));

        let (Some(rules), Some(map), Some(entrants), Some(doctrines)) =
            (rules, map, entrants, doctrines)
        else {
            return Err(problems);
        };
        let Scenario { name, question, stages, sides, .. } = scenario.clone();
        let sides = sides.into_iter().map(|side| side.name).collect();
        let rules = Ruleset { name: self.rules().title(), ..rules };
        let mut setup = Setup { name, question, map, sides, entrants, victory, stages, rules };
        problems.keep(self.give_fighters_their_own_rules(&roster, &mut setup));
        problems.into_result(Matchup { setup: Arc::new(setup), doctrines })
    }

    /// Applies each fighter's overrides, and checks that his table is within the limits.
    fn give_fighters_their_own_rules(
        &self,
        roster: &[FighterCopy],
        setup: &mut Setup,
    ) -> Result<(), Problems> {
        for (id, first) in setup.ids().zip(roster).filter(|(_, copy)| copy.number == 0) {
            let at_him =
                |problems: Problems| problems.about(&first.fighter.name).under(&first.path);
            let own_rules = first.fighter.overrides.applied_to(self.rules()).map_err(at_him)?;
            let copies =
                setup.entrants.iter_mut().zip(roster).filter(|(_, copy)| copy.path == first.path);
            copies.for_each(|(entrant, _)| entrant.own_rules.clone_from(&own_rules));
            if self.rules().house_table_names().next().is_some() {
                check_table_size(&setup.fatigue_table(id), &first.fighter.name)
                    .map_err(|problems| problems.under(&first.path))?;
            }
        }
        Ok(())
    }

    fn doctrines_of(&self, roster: &[FighterCopy]) -> Result<Vec<Arc<Doctrine>>, Problems> {
        for (name, doctrine) in self.doctrines() {
            normalized(&to_value(doctrine), &DOCTRINE_SCHEMA, &KeyPath::named(name))?;
        }
        let doctrine_of = |copy: &FighterCopy| {
            let side = &self.scenario.sides[copy.side.index()];
            self.doctrine(copy.fighter.ai.as_ref().unwrap_or(&side.ai)).map(Arc::new)
        };
        roster.iter().map(doctrine_of).collect()
    }

    /// The doctrine that a side or a fighter means by `name`.
    pub fn doctrine(&self, name: &str) -> Result<Doctrine, Problems> {
        // Never by path: a replay from a stranger must not make Winded open files.
        let built_in = || built_in_doctrine(&Library::standard(), name);
        let doctrine = self.doctrines.get(name).cloned().or_else(built_in);
        doctrine.ok_or_else(|| Problems::new(format!("there is no doctrine called `{name}`")))
    }
}

/// Refuses any fighter of another game, and whatever else the scenario's game lacks.
fn validate_host(scenario: &Scenario) -> Result<(), Problems> {
    let mut problems = Problems::default();
    for (index, side) in scenario.sides.iter().enumerate() {
        for (entry, fighter) in side.fighters.iter().enumerate() {
            let path = KeyPath::of("sides").item(index).key("fighters").item(entry);
            problems.keep_at(&path, check_host(&fighter.name, fighter.host(), scenario.host));
        }
    }
    if scenario.host == Host::D20 {
        if scenario.victory.touches.is_some() {
            let message = "a d20 fight cannot be for touches".to_owned();
            problems.add(&KeyPath::of("victory").key("touches"), message);
        }
        for (index, _) in
            scenario.stages.iter().enumerate().filter(|(_, own)| !own.trials.is_empty())
        {
            let problem =
                Problem::new("a d20 day has no trials").help("give the stage a foe, or a `rest`");
            problems.add(&KeyPath::of("stages").item(index).key("trials"), problem);
        }
    }
    problems.into_result(())
}

/// Every copy of every fighter, sorted by name.
fn roster(scenario: &Scenario) -> Result<Vec<FighterCopy<'_>>, Problem> {
    let mut roster = Vec::new();
    for (index, side) in scenario.sides.iter().enumerate() {
        for (entry, fighter) in side.fighters.iter().enumerate() {
            let path = KeyPath::of("sides").item(index).key("fighters").item(entry);
            if roster.len() + fighter.count as usize > MAX_FIGHTERS {
                return Err(too_many_fighters().at(&path.key("count")));
            }
            let side = SideId(index as u8);
            for (number, name) in fighter.names().into_iter().enumerate() {
                roster.push(FighterCopy { name, fighter, side, number, path: path.clone() });
            }
        }
    }
    roster.sort_by(|a, b| a.name.cmp(&b.name));
    Ok(roster)
}

fn validate_sides(scenario: &Scenario, problems: &mut Problems) {
    if let count @ ..2 = scenario.sides.len() {
        let message = format!("a scenario needs at least two sides, and this has {count}");
        problems.add(&KeyPath::of("sides"), Problem::new(message).help("add a [[sides]] table"));
    }
    let stages = scenario.stages.len().max(1);
    let mut side_names = HashSet::new();
    let mut fighter_names = HashSet::new();
    for (index, side) in scenario.sides.iter().enumerate() {
        let path = KeyPath::of("sides").item(index);
        let name = &side.name;
        if name.trim().is_empty() {
            problems.add(&path.key("name"), "a side needs a name".to_owned());
        } else if !side_names.insert(canonical_name(name)) {
            problems.add(&path.key("name"), format!("two sides are called `{name}`"));
        }
        let present = side.fighters.iter().filter(|fighter| fighter.count > 0);
        let first_stage = present.map(|fighter| fighter.stage).min();
        if first_stage.is_none() {
            problems.add(&path, format!("the side `{name}` is empty: it has no fighters"));
        } else if index == 0 && first_stage > Some(1) {
            problems.add(&path, "the first side has nobody in stage 1".to_owned());
        }
        for (entry, fighter) in side.fighters.iter().enumerate() {
            let path = path.key("fighters").item(entry);
            let name = &fighter.name;
            let stage = fighter.stage;
            problems.keep(fighter.validate(&path));
            if !name.is_empty() && !fighter_names.insert(canonical_name(name)) {
                problems.add(&path.key("name"), duplicate_name(name));
            }
            if stage as usize > stages {
                let late = format!("{name} comes on in stage {stage}");
                problems.add(&path.key("stage"), format!("{late}, but the last is stage {stages}"));
            }
        }
    }
}

/// A numbered copy, such as "Orc 2", may clash with a fighter who was given that name.
fn validate_copy_names(roster: &[FighterCopy], problems: &mut Problems) {
    for [first, second] in roster.array_windows() {
        if first.name == second.name && first.fighter.name != second.fighter.name {
            problems.add(&second.path.key("name"), duplicate_name(&second.name));
        }
    }
}

fn duplicate_name(name: &str) -> Problem {
    Problem::new(format!("two fighters are called `{name}`"))
        .help("give one another `name`, or use `count` for copies")
}

/// The victory conditions, with each side that they name spelt as that side's own table spells it.
fn validated_victory(scenario: &Scenario, map: Option<&Map>, problems: &mut Problems) -> Victory {
    let mut victory = scenario.victory.clone();
    let path = KeyPath::of("victory");
    let mut find_side = |key: &str, name: &mut Option<String>| {
        let index = problems.keep_at(&path.key(key), scenario.side_index(name.as_deref()?))?;
        *name = Some(scenario.sides[index].name.clone());
        Some(&scenario.sides[index])
    };
    let escaping = find_side("escape", &mut victory.escape);
    find_side("survivor", &mut victory.survivor);

    let mut refuse = |key: &str, message: String| problems.add(&path.key(key), message);
    if let Some(side) = escaping {
        let name = &side.name;
        if map.is_some_and(|map| map.hexes().all(|(_, terrain)| terrain != Terrain::Exit)) {
            refuse("escape", format!("`{name}` must escape, but the map has no exit (E)"));
        }
        let present: u32 = side.fighters.iter().map(|fighter| fighter.count).sum();
        if let Some(needed) = victory.escapees.filter(|&needed| needed > present) {
            refuse("escapees", format!("{needed} must escape, but `{name}` has only {present}"));
        }
    }
    if victory.escapees.is_some() && victory.escape.is_none() {
        refuse("escapees", "`escapees` needs `escape`, the side that is running".to_owned());
    }
    if victory.survivor.is_some() && victory.survive.is_none() {
        refuse("survivor", "`survivor` needs `survive`, the number of rounds".to_owned());
    }
    let limit = victory.round_limit;
    if let Some(rounds) = victory.survive.filter(|&rounds| rounds > limit) {
        let message = format!("nobody can survive {rounds} rounds when `round_limit` is {limit}");
        refuse("survive", message);
    }
    victory
}
