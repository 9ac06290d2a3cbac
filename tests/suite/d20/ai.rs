//! What the AI does in plain situations, and that a rule with no effect changes nothing.

use winded::internals::ai::{Ai, Matchup};
use winded::internals::combat::d20::{Act, Aim};
use winded::internals::combat::{Engine, Event, FighterId, Purpose};
use winded::internals::content::Library;

use super::table::{ANN, BOB, CAT, SWORDSMAN, Scene, Table, scene, swordsman};

/// The acts of the rest of this turn, as the AI plays it.
fn turn_of_the_ai(table: &mut Table, matchup: &Matchup) -> Vec<Act> {
    let mut ai = Ai::new(matchup);
    let start = table.engine.log().len();
    let acting = table.engine.progress().acting();
    while table.engine.question().is_some() && table.engine.progress().acting() == acting {
        let choice = ai.choose(&table.engine);
        table.answer(choice);
    }
    let acts = table.events().skip(start).filter_map(|event| match event {
        Event::Act { who, act } if Some(*who) == acting => Some(act.clone()),
        _ => None,
    });
    acts.collect()
}

fn first_turn(scene: &Scene) -> (Table, Vec<Act>) {
    let mut table = scene.start();
    let acts = turn_of_the_ai(&mut table, &scene.matchup());
    (table, acts)
}

fn targets(acts: &[Act]) -> Vec<FighterId> {
    acts.iter().filter_map(Act::target).collect()
}

#[test]
fn he_goes_for_the_foe_who_is_nearly_down() {
    let scene =
        scene(SWORDSMAN, SWORDSMAN).with_foe(&SWORDSMAN.replace("hp = 20", "hp = 4"), [-1, 0]);
    assert_eq!(targets(&first_turn(&scene).1), [CAT]);
}

#[test]
fn he_makes_all_of_his_attacks_and_does_not_walk_away_afterwards() {
    let (table, acts) = first_turn(&scene(
        &swordsman("extra_attacks = 2"),
        &SWORDSMAN.replace("hp = 20", "hp = 90"),
    ));
    assert_eq!(targets(&acts), [BOB; 3]);
    assert!(!table.events().any(|event| matches!(event, Event::Reacted { .. })));
}

#[test]
fn a_cleric_brings_round_a_fallen_friend() {
    let scene = scene(SWORDSMAN, "class = 'fighter', hp = 10, ac = 10")
        .with_foe("class = 'cleric'", [7, 0]);
    let mut table = scene.start();
    table.dice("damage", [8]).attack(BOB, 15).dice("check", [5]).end();
    turn_of_the_ai(&mut table, &scene.matchup());
    assert!(table.events().any(|event| *event == Event::Revived { who: BOB }));
}

#[test]
fn a_wizard_casts_from_afar_and_keeps_his_fireball_off_his_friend() {
    let ogre = "from = 'ogre'";
    let (table, acts) = first_turn(
        &scene("class = 'wizard', level = 5", ogre).apart(9).with_friend(SWORDSMAN, [8, 0]),
    );
    assert!(acts.iter().any(|act| matches!(act, Act::Use { .. })));
    assert!(table.engine.view().fighter(ANN).pose.hex.x < 4);
    assert_eq!(table.hp(CAT), 20);
    assert!(acts.iter().all(|act| !matches!(act, Act::Use { aim: Aim::Fighter(CAT), .. })));
}

fn logs(rules: &str, scenario: &str, bouts: u64) -> Vec<Vec<Event>> {
    let library = Library::standard();
    let text =
        library.scenario(scenario).unwrap().with_rules(&library, "none").unwrap().scenario_toml();
    let text = text.replace("rules = \"none\"\n", "") + "\n[rules]\nextends = 'none'\n" + rules;
    let matchup = library.scenario_from_text(&text).unwrap().matchup().unwrap();
    let mut engine = Engine::new(matchup.setup.clone());
    let mut ai = Ai::new(&matchup);
    let play = |index| {
        engine.start(1, index);
        ai.play_out(&mut engine);
        engine.log().iter().map(|entry| entry.event.clone()).collect()
    };
    (0..bouts).map(play).collect()
}

#[test]
fn a_rule_that_can_change_nothing_changes_no_act_and_no_roll() {
    let harmless = "tracks.wind.die = 'd8'\n\
        when.toil = { on = ['attack', 'defence', 'run', 'spell'], track = 'wind', roll = 'own', fails_on = 2, lose = 1 }\n\
        when.pause = { on = 'rest', track = 'wind', gain = 1 }";
    for scenario in ["d20-duel", "d20-pack", "d20-day"] {
        let [without, with] = ["", harmless].map(|rules| {
            let mut events = logs(rules, scenario, 15).concat();
            events.retain(|event| {
                matches!(event, Event::Act { .. } | Event::Roll(_) | Event::Hp { .. })
            });
            events
        });
        assert!(without == with, "{scenario}");
    }
}

#[test]
fn the_party_keeps_slots_for_its_last_fight() {
    let with_slots_late = logs("", "d20-day", 20).into_iter().filter(|log| {
        let mut last_fight = log.iter().skip_while(|event| **event != Event::Stage { stage: 2 });
        last_fight.any(|event| matches!(event, Event::Act { act: Act::Use { slot: 1.., .. }, .. }))
    });
    assert!(with_slots_late.count() >= 14);
}

#[test]
fn nobody_in_the_party_fight_walks_through_three_free_blows() {
    for (bout, log) in logs("", "d20-party", 150).iter().enumerate() {
        let mut turns = log.split(|event| matches!(event, Event::TurnBegan { .. }));
        let free_blows = |turn: &[Event]| {
            turn.iter()
                .filter(|event| matches!(event, Event::Reacted { reaction: None, .. }))
                .count()
        };
        assert!(turns.all(|turn| free_blows(turn) < 3), "bout {bout}");
    }
}

#[test]
fn the_wizard_seldom_burns_his_own_party() {
    let setup = Library::standard().scenario("d20-party").unwrap().matchup().unwrap().setup;
    let is_friendly_fire = |event: &Event| matches!(*event, Event::Damage { who, by: Some(by), .. } if setup.entrant(who).side == setup.entrant(by).side);
    let logs = logs("", "d20-party", 100);
    let bouts = logs.iter().filter(|log| log.iter().any(is_friendly_fire)).count();
    assert!(bouts < 18, "{bouts}");
}

#[test]
fn the_first_blow_falls_in_the_first_round() {
    for log in logs("", "d20-duel", 20) {
        let mut first_round = log
            .iter()
            .filter(|event| matches!(event, Event::TurnBegan { .. } | Event::Roll(_)))
            .take(3);
        assert!(
            first_round
                .any(|event| matches!(event, Event::Roll(roll) if roll.purpose == Purpose::Attack))
        );
    }
}
