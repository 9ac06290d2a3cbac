//! What is legal in a scenario, but probably not what its author meant.

use crate::{
    board::Routes,
    combat::{Entrant, Setup, SideId, Weapon},
};

/// A line for each such thing.
pub fn scenario_warnings(setup: &Setup) -> Vec<String> {
    let of_fighters = setup.entrants.iter().flat_map(of_fighter);
    stalemate(setup).into_iter().chain(of_stages(setup)).chain(of_fighters).collect()
}

fn stalemate(setup: &Setup) -> Option<String> {
    let routes = Routes::new(&setup.map, setup.rules.host.combat.hex_costs());
    let can_get_at = |attacker: &Entrant, foe: &Entrant| {
        let sheet = &attacker.sheet;
        let carries = sheet.attacks.iter().any(Weapon::is_missile)
            || sheet.spells.iter().any(|spell| spell.damage.is_some());
        let can_walk = || routes.connects(attacker.pose.hex, foe.pose.hex);
        carries || (!sheet.attacks.is_empty() && can_walk())
    };
    let is_a_fight = setup.entrants.iter().any(|attacker| {
        setup.entrants.iter().any(|foe| foe.side != attacker.side && can_get_at(attacker, foe))
    });
    (!is_a_fight).then(|| "nobody has both an attack and a way to a foe".to_owned())
}

fn of_stages(setup: &Setup) -> impl Iterator<Item = String> {
    setup.stages.iter().enumerate().flat_map(|(index, stage)| {
        let has_foes = setup.entrants.iter().any(|it| it.side != SideId::FIRST && it.stage == index);
        let is_empty = !has_foes && stage.trials.is_empty();
        let longest: u64 = stage.trials.iter().map(|it| u64::from(it.minutes) * u64::from(it.tries)).sum();
        let name = &stage.name;
        [
            is_empty.then(|| format!("the stage `{name}` has no trial and no foe; give a foe `stage = {}`", index + 1)),
            (longest > stage.minutes.into()).then(|| format!("the trials of `{name}` can take {longest} minutes, which leaves none of its {} for rest", stage.minutes)),
        ]
        .into_iter()
        .flatten()
    })
}

fn of_fighter(Entrant { sheet, .. }: &Entrant) -> impl Iterator<Item = String> {
    let who = &sheet.name;
    let unaffordable =
        sheet.spells.iter().filter(|spell| sheet.fp == 0 && spell.cost > 0).map(move |spell| {
            format!("{who} has no FP to cast {} with; give it `cost = 0`", spell.name)
        });
    let rangeless =
        sheet.attacks.iter().filter(|it| !it.is_missile() && (it.accuracy > 0 || it.reload > 0));
    unaffordable.chain(rangeless.map(move |weapon| {
        format!(
            "{who}'s {} has `accuracy` or `reload` but no `range`, so it is a melee weapon",
            weapon.name
        )
    }))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{Design, FileKind, Library};

    fn of(design: &Design) -> String {
        scenario_warnings(&design.matchup().unwrap().setup).join("\n")
    }

    #[test]
    fn no_built_in_scenario_calls_for_caution() {
        let library = Library::standard();
        for listing in library.list(FileKind::Scenario) {
            assert_eq!(of(&library.scenario(listing.name).unwrap()), "");
        }
    }

    #[test]
    fn each_likely_slip_is_named() {
        let bow = "attacks = [{ name = 'Bow', skill = 12, damage = '1d imp', reload = 1 }]";
        let slow = "trials = [{ name = 'Climb', attribute = 'dx', tries = 2, minutes = 30 }]";
        for (top, red, words) in [
            ("map = { terrain = '. . # . .' }".into(), "from = 'goblin'", "a way to a foe"),
            (
                "stages = [{ name = 'One' }, { name = 'Two' }]".into(),
                "from = 'goblin'",
                "`stage = 2`",
            ),
            (
                format!("stages = [{{ name = 'One', minutes = 5, {slow} }}]"),
                "from = 'goblin'",
                "60 minutes",
            ),
            (String::new(), "from = 'hedge-mage', fp = 0", "no FP to cast"),
            (String::new(), &format!("name = 'Robin', {bow}"), "no `range`"),
        ] {
            let text = format!(
                "{top}\nsides = [{{ name = 'Red', fighters = [{{ {red}, at = [-2, 0] }}] }},\n\
                 {{ name = 'Blue', fighters = [{{ from = 'orc', at = [2, 0] }}] }}]"
            );
            let said = of(&Library::standard().scenario_from_text(&text).unwrap());
            assert!(said.contains(words), "{words}: {said}");
        }
    }
}
