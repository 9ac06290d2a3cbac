//! What is played is what the table says, under random house rules and the built-in rules alike.

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicU32, Ordering};

use winded::internals::{
    combat::{ActionCost, Engine, Exertion, FatigueEvent, Fighter, Sheet, TargetSum},
    table::{FatigueState, Occasion, Outcomes, OwnRoll},
};

use super::{prelude::*, random::Random};
use crate::cases;

const TRIES: u64 = 1500;

/// Ann hits at skill 12 and Bob, who never tires, always parries or is missed for no harm.
fn sparring(rules: Duel) -> Duel {
    let untiring = |bob: &mut Sheet| (bob.stamina_die, bob.dr) = (None, 100);
    rules.sheet(BOB, untiring).sheet(ANN, |ann| (ann.hp, ann.tags) = (30, vec!["heavy".into()]))
}

/// Plays on, with nobody defending or buying a bonus and every debt paid off, until Bob is to choose a maneuver.
fn until_bob(engine: &mut Engine) {
    loop {
        match engine.question() {
            Some(Question::Defence(_)) => engine.answer(Choice::Defend(None)).unwrap(),
            Some(Question::Dilemma(_)) => engine.answer(Choice::Pick(1)).unwrap(),
            Some(Question::Bonus(_)) => engine.answer(Choice::Buy(None)).unwrap(),
            _ => return,
        }
    }
}

/// What the table says of Ann's turn: the maneuver's events, and then the end of the turn.
fn promised(engine: &Engine, action: &Action) -> Outcomes {
    let view = engine.view();
    let ann = view.fighter(ANN);
    let after = ann.forecast(&view.preview(ann, action).unwrap().action_cost);
    ann.table.after(
        after,
        FatigueEvent::TurnEnd,
        &ann.occasion(FatigueEvent::TurnEnd, &ActionCost::default()),
    )
}

/// Plays `play` from `engine`'s position on many dice, and compares where it leaves Ann with `promised`.
#[track_caller]
fn assert_matches(
    engine: &Engine,
    promised: &Outcomes,
    play: impl Fn(&mut Engine) -> FatigueState,
) {
    let mut copy = Engine::new(engine.setup().clone());
    let mut seen = BTreeMap::new();
    let tries = if promised.iter().count() == 1 { 20 } else { TRIES };
    for index in 0..tries {
        copy.copy_from(engine, 99, index);
        *seen.entry(FatigueState { lent: 0, ..play(&mut copy) }).or_insert(0.0) += 1.0;
    }
    assert!((promised.chance(|_| true) - 1.0).abs() < 1e-9);
    let promised =
        promised.then(|state| Outcomes::certain(FatigueState { lent: 0, ..state.clone() }));
    for (state, chance) in promised.iter() {
        let count = seen.remove(state).unwrap_or(0.0);
        let expected = chance * tries as f64;
        let spread = (expected * (1.0 - chance).max(0.0)).sqrt();
        assert!(
            (count - expected).abs() <= 4.5 * spread + 3.0,
            "{state:?}: {count}, not {expected:.1}"
        );
    }
    assert!(seen.is_empty(), "the table does not allow {seen:?}");
}

/// Takes Ann through a few turns, checking each. Returns how many of them left anything to chance.
fn check_turns(rules: Duel, random: &mut Random) -> u32 {
    let mut engine = Engine::new(sparring(rules).setup());
    engine.start(random.below(1000) as u64, 0);
    let mut uncertain = 0;
    for _ in 0..12 {
        let action = Action::from(random.of(&[
            attack(BOB),
            attack(BOB),
            Maneuver::Feint { target: BOB, weapon: 0 },
            Maneuver::Evaluate(BOB),
            Maneuver::AllOutDefence(Dodge),
            Maneuver::DoNothing,
        ]));
        let Some(&Question::Maneuver(who)) = engine.question() else { break };
        let is_free = who == ANN && !engine.view().fighter(ANN).must_rest;
        let action = if is_free && engine.view().check(&Choice::Act(action.clone())).is_ok() {
            let promised = promised(&engine, &action);
            // The table stops at the tracks. Going down, and the rolls to stay up, are the host's.
            let table = engine.view().fighter(ANN).table.clone();
            let is_safe =
                |state: &FatigueState| state.hp > 0 && state.fp > 0 && !table.effects_at(state).out;
            if promised.iter().all(|(state, _)| is_safe(state))
                && is_safe(&engine.view().fighter(ANN).fatigue_state())
            {
                uncertain += u32::from(promised.iter().count() > 1);
                assert_matches(&engine, &promised, |copy| {
                    copy.answer(Choice::Act(action.clone())).unwrap();
                    until_bob(copy);
                    copy.view().fighter(ANN).fatigue_state()
                });
            }
            action
        } else {
            Maneuver::DoNothing.into()
        };
        engine.answer(Choice::Act(action)).unwrap();
        until_bob(&mut engine);
    }
    uncertain
}

#[test]
fn a_turn_under_a_random_house_rule_goes_as_its_table_says() {
    let uncertain = AtomicU32::new(0);
    cases::run(60, |case| {
        let mut random = Random::new(case);
        let rules = duel().house_rule(&random.house_rule());
        let rules = rules
            .set("stamina.enabled", random.one_in(2))
            .set("action_points.enabled", random.one_in(3));
        uncertain.fetch_add(check_turns(rules, &mut random), Ordering::Relaxed);
    });
    assert!(
        uncertain.into_inner() > 60,
        "the cases have drifted into turns where nothing is rolled"
    );
}

#[test]
fn a_turn_under_the_stamina_die_or_action_points_goes_as_its_table_says() {
    for rules in [
        duel().under("stamina"),
        duel().under("stamina").set("stamina.drop_on", 3).set("stamina.triggers.feint", "restore"),
        duel().under("action_points").set("action_points.costs.attack", 4),
    ] {
        assert!(
            (0..3).map(|seed| check_turns(rules.clone(), &mut Random::new(seed))).sum::<u32>() > 0
        );
    }
}

#[test]
fn an_attack_under_triples_costs_one_who_pays_what_the_table_says() {
    let rules =
        duel().under("triples").set("triples.choose", "before_the_roll").set("triples.fp_price", 2);
    let mut engine = Engine::new(sparring(rules).setup());
    engine.start(1, 0);
    let promised = promised(&engine, &attack(BOB).into());
    assert!(promised.iter().count() > 2);
    assert_matches(&engine, &promised, |copy| {
        copy.answer(Choice::Act(attack(BOB).into())).unwrap();
        until_bob(copy);
        copy.view().fighter(ANN).fatigue_state()
    });
}

#[test]
fn a_defence_and_the_wound_that_may_follow_drain_action_points_as_the_table_says() {
    let rules = duel().under("action_points").sheet(ANN, |ann| ann.hp = 30);
    let mut table = rules.sheet(BOB, |bob| bob.attacks[0].damage = "4 cr".parse().unwrap()).start();
    table.pass(ANN).hit(BOB, attack(ANN));
    let Some(&Question::Defence(blow)) = table.engine.question() else {
        panic!("no defence is asked for")
    };
    let ann: Fighter = table.fighter(ANN);
    let target = ann.defence_target::<i32>(&blow, Dodge.into()).unwrap().total();
    let dodges = f64::from(winded::internals::combat::success_chance(target));
    let after_dodge = ann.forecast(&ann.defence_cost(Dodge.into()));
    let wound = Occasion { injury: 4, roll: OwnRoll::None, ..Occasion::default() };
    let after_wound = ann.table.after(after_dodge.clone(), Exertion::Wounded, &wound);
    let mean = |outcomes: &Outcomes| outcomes.mean(|state| state.levels[0].into());
    assert!(mean(&after_wound) < mean(&after_dodge) - 2.0, "the table prices a wound");

    let mut copy = Engine::new(table.engine.setup().clone());
    let mut total = 0.0;
    for index in 0..TRIES {
        copy.copy_from(&table.engine, 5, index);
        copy.answer(Choice::Defend(Some(Dodge.into()))).unwrap();
        total += f64::from(copy.view().fighter(ANN).fatigue_state().levels[0]) / TRIES as f64;
    }
    let expected = dodges * mean(&after_dodge) + (1.0 - dodges) * mean(&after_wound);
    assert!((total - expected).abs() < 0.2, "{total}, not {expected}");
}

#[test]
fn a_move_and_a_blow_with_extra_effort_go_as_the_table_says() {
    let rules = duel().set("fp.effort_damage", 2).set("fp.effort_cost", 0).house_rule(
        "tracks.wind.max = 30
        when.a = { on = ['move', 'run'], roll = 'd4', track = 'wind', lose = 'hexes' }
        when.b = { on = 'extra_effort', check = 'HT', track = 'wind', lose = '1 + margin' }",
    );
    let mut engine = Engine::new(sparring(rules).sheet(ANN, |ann| ann.extra_attacks = 1).setup());
    engine.start(1, 0);
    let effort = Maneuver::Attack(ChosenStrike { effort: true, ..ChosenStrike::plain(BOB, 0) });
    for action in [after(&[NorthEast, East, East], Maneuver::Move), effort.into()] {
        let promised = promised(&engine, &action);
        assert!(promised.iter().count() > 2);
        assert_matches(&engine, &promised, |copy| {
            copy.answer(Choice::Act(action.clone())).unwrap();
            until_bob(copy);
            copy.view().fighter(ANN).fatigue_state()
        });
    }
}

#[test]
fn a_bonus_bought_whenever_it_is_offered_hits_as_often_as_its_preview_says() {
    for after in [false, true] {
        let rules = duel().house_rule(&format!(
            "tracks.wind.max = 2
            may.push = {{ takes = 'roll', on = 'attack', bonus = 1, after = {after}, pay = {{ track = 'wind', lose = 1 }} }}"
        ));
        let mut engine = Engine::new(rules.setup());
        engine.start(1, 0);
        let purchase =
            engine.view().fighter(ANN).largest_purchases(&ActionCost::of(Exertion::Attack))[0];
        let hits = (0..TRIES).filter(|&index| {
            engine.start(1, index);
            engine.answer(Choice::Act(attack(BOB).into())).unwrap();
            if matches!(engine.question(), Some(Question::Bonus(_))) {
                engine.answer(Choice::Buy(Some(0))).unwrap();
            }
            engine.log().iter().any(|entry| matches!(&entry.event, Event::Roll(roll) if roll.is_attack() && roll.result.success))
        });
        let share = hits.count() as f32 / TRIES as f32;
        assert!((share - purchase.chance_against(12)).abs() < 0.03, "{share}");
    }
}
