//! Fights that are legal but absurd still end, and end as they should.

use winded::internals::{
    combat::{Ending, Event, Outcome, Purpose, SideId},
    content::Library,
    dice::LoadedRoll,
    replay::Playthrough,
};

use super::SPAR;

fn begin(scenario: &str, settings: &[(&str, &str)]) -> Playthrough {
    let library = Library::standard();
    let mut design = library.scenario_from_text(scenario).unwrap();
    for side in ["Red", "Blue"] {
        design = design.with_ai(&library, side, "duelist").unwrap();
    }
    design.set("victory.touches", "none").unwrap();
    design.set("victory.round_limit", "200").unwrap();
    for (key, value) in settings {
        design.set(key, value).unwrap();
    }
    Playthrough::new(design, 1, 0).unwrap()
}

fn outcome(mut bout: Playthrough) -> Outcome {
    bout.play_out();
    bout.engine().outcome().unwrap()
}

#[test]
fn fighters_who_cannot_hurt_each_other_draw() {
    let armour = [("fighters.Red.dr", "50"), ("fighters.Blue.dr", "50")];
    assert_eq!(outcome(begin(SPAR, &armour)).ending, Ending::RoundLimit);
}

#[test]
fn fighters_who_cannot_reach_each_other_draw() {
    let walled = SPAR.replace("radius = 3", "terrain = '. . . # .'").replace("[1, 0]", "[2, 0]");
    assert_eq!(outcome(begin(&walled, &[])).ending, Ending::RoundLimit);
}

#[test]
fn a_blow_of_1d1_does_one_point_every_time() {
    let mut bout = begin(&SPAR.replace("1d cr", "1d1 cr"), &[("fp.effort_damage", "0")]);
    bout.play_out();
    let rolled = bout.log().iter().filter_map(|entry| match &entry.event {
        Event::Damage { dice, .. } => Some(dice.to_vec()),
        _ => None,
    });
    let rolled: Vec<_> = rolled.collect();
    assert!(rolled.len() > 2 && rolled.iter().all(|dice| dice == &[1]), "{rolled:?}");
}

#[test]
fn a_fighter_with_nothing_loses_to_one_with_everything() {
    let extremes = ["st", "dx", "iq", "ht"]
        .map(|key| [(format!("fighters.Red.{key}"), "0"), (format!("fighters.Blue.{key}"), "100")]);
    let settings: Vec<_> = extremes.iter().flatten().map(|(key, to)| (key.as_str(), *to)).collect();
    assert_eq!(outcome(begin(SPAR, &settings)).winner, Some(SideId(1)));
}

#[test]
fn a_die_that_always_drops_still_lets_the_fight_be_won() {
    let bout = begin(SPAR, &[("stamina.drop_on", "12")]);
    assert_eq!(outcome(bout).ending, Ending::LastStanding);
}

#[test]
fn a_triples_table_that_feeds_itself_stops_at_its_depth() {
    let feeding = [
        ("triples.enabled", "true"),
        ("triples.checks_cascade", "true"),
        ("triples.cascade_depth", "4"),
        ("triples.physical.ones.if_passed", "regain_fp"),
    ];
    let mut bout = begin(SPAR, &feeding);
    (0..50).for_each(|_| bout.force(LoadedRoll::on(None, [1; 3])));
    let rolls = |bout: &Playthrough| -> Vec<Purpose> {
        let purpose = |event: &Event| match event {
            Event::Roll(roll) => Some(roll.purpose.clone()),
            _ => None,
        };
        bout.log().iter().filter_map(|entry| purpose(&entry.event)).collect()
    };
    while rolls(&bout).is_empty() {
        bout.step();
    }
    let checks = rolls(&bout).into_iter().skip(1).take_while(|it| matches!(it, Purpose::Rule(_)));
    assert_eq!(checks.count(), 1 + 4);
}
