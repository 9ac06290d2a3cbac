//! What is legal in a scenario, but probably not what its author meant.

use crate::{
    board::Routes,
    combat::{Entrant, Setup, SideId, Stage, Weapon, d20::Feature},
};

/// A line of warning for each such thing.
pub fn scenario_warnings(setup: &Setup) -> Vec<String> {
    let of_fighters = setup.entrants.iter().flat_map(fighter_warnings);
    stalemate_warning(setup).into_iter().chain(stage_warnings(setup)).chain(of_fighters).collect()
}

fn stalemate_warning(setup: &Setup) -> Option<String> {
    let routes = Routes::new(&setup.map, setup.rules.host.combat.hex_costs());
    let can_get_at = |attacker: &Entrant, foe: &Entrant| {
        let sheet = &attacker.sheet;
        let has_range = sheet.attacks.iter().any(Weapon::is_missile)
            || sheet.spells.iter().any(|spell| spell.damage.is_some());
        let can_walk = || routes.connects(attacker.pose.hex, foe.pose.hex);
        let creature = sheet.creature.as_deref();
        let has_range = has_range
            || creature.is_some_and(|own| {
                own.attacks.iter().any(|attack| attack.range.is_some())
                    || own.features.iter().any(Feature::is_hostile)
            });
        has_range || (sheet.attack_name(0).is_some() && can_walk())
    };
    let is_a_fight = setup.entrants.iter().any(|attacker| {
        setup.entrants.iter().any(|foe| foe.side != attacker.side && can_get_at(attacker, foe))
    });
    (!is_a_fight).then(|| "nobody has both an attack and a way to a foe".to_owned())
}

fn stage_warnings(setup: &Setup) -> Vec<String> {
    let mut warnings = Vec::new();
    for (index, stage @ Stage { name, trials, .. }) in setup.stages.iter().enumerate() {
        let minutes = stage.minutes_before();
        let mut foes = setup.entrants.iter().filter(|entrant| entrant.side != SideId::FIRST);
        if trials.is_empty() && !foes.any(|foe| foe.stage == index) {
            let advice = format!("give a foe `stage = {}`", index + 1);
            warnings.push(format!("the stage `{name}` has no trial and no foe; {advice}"));
        }
        let longest: u64 =
            trials.iter().map(|trial| u64::from(trial.minutes) * u64::from(trial.tries)).sum();
        if longest > u64::from(minutes) {
            let outcome = format!("which leaves none of its {minutes} for rest");
            warnings.push(format!("the trials of `{name}` can take {longest} minutes, {outcome}"));
        }
    }
    warnings
}

fn fighter_warnings(Entrant { sheet, .. }: &Entrant) -> impl Iterator<Item = String> {
    let who = &sheet.name;
    let unaffordable = sheet.spells.iter().filter(|spell| sheet.fp == 0 && spell.cost > 0);
    let melee = sheet.attacks.iter().filter(|weapon| !weapon.is_missile());
    let rangeless = melee
        .filter(|weapon| weapon.accuracy > 0 || weapon.reload > 0 || weapon.shots.is_some())
        .map(move |weapon| {
            let keys = "`accuracy`, `reload` or `shots` but no `range`";
            format!("{who}'s {} has {keys}, so it is a melee weapon", weapon.name)
        });
    unaffordable
        .map(move |spell| {
            format!("{who} has no FP to cast {} with; give it `cost = 0`", spell.name)
        })
        .chain(rangeless)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Design, FileKind, Library};

    fn warnings(design: &Design) -> String {
        scenario_warnings(&design.matchup().unwrap().setup).join("\n")
    }

    #[test]
    fn no_built_in_scenario_has_a_warning() {
        let library = Library::standard();
        for listing in library.list(FileKind::Scenario) {
            assert_eq!(warnings(&library.scenario(listing.name).unwrap()), "");
        }
    }

    #[test]
    fn each_likely_mistake_is_named() {
        let bow = "attacks = [{ name = 'Bow', skill = 12, damage = '1d imp', reload = 1 }]";
        let slow = "trials = [{ name = 'Climb', attribute = 'dx', tries = 2, minutes = 30 }]";
        let long_trial = format!("stages = [{{ name = 'One', minutes = 5, {slow} }}]");
        for (top, red, words) in [
            ("map = { terrain = '. . # . .' }", "from = 'goblin'", "a way to a foe"),
            ("stages = [{ name = 'One' }, { name = 'Two' }]", "from = 'goblin'", "`stage = 2`"),
            (&long_trial, "from = 'goblin'", "60 minutes"),
            ("", "from = 'hedge-mage', fp = 0", "no FP to cast"),
            ("", &format!("name = 'Robin', {bow}"), "no `range`"),
        ] {
            let text = format!(
                "{top}\nsides = [{{ name = 'Red', fighters = [{{ {red}, at = [-2, 0] }}] }},\n\
                 {{ name = 'Blue', fighters = [{{ from = 'orc', at = [2, 0] }}] }}]"
            );
            let said = warnings(&Library::standard().scenario_from_text(&text).unwrap());
            assert!(said.contains(words), "{words}: {said}");
        }
    }
}
