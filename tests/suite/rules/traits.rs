//! High Pain Threshold, Extra Attack, Hard to Kill and Hard to Subdue.

use super::prelude::*;

/// Bob hits Ann for `damage`, and she rolls `check` for it.
fn wounded(duel: Duel, damage: &str, check: [u8; 3]) -> Table {
    let mut table = duel.sheet(BOB, |bob| bob.attacks[0].damage = damage.parse().unwrap()).start();
    table.hit(BOB, attack(ANN)).dice("check", check).answer(Choice::Defend(None));
    table
}

#[test]
fn high_pain_threshold_has_no_shock_and_three_more_against_knockdown() {
    for (has_it, knockdown, attack_target) in [(false, 10, 8), (true, 13, 12)] {
        let duel = duel().sheet(ANN, |ann| ann.high_pain_threshold = has_it);
        let mut table = wounded(duel, "6 cr", PASS);
        assert_eq!(table.targets(Purpose::MajorWound), [knockdown]);
        assert_eq!(table.act(ANN, attack(BOB)).targets(Purpose::Attack), [12, attack_target]);
    }
}

#[test]
fn an_extra_attack_is_one_more_roll_with_any_melee_maneuver_and_none_with_a_bow() {
    let strike = ChosenStrike::plain(BOB, 0);
    for (maneuver, rolls) in [
        (attack(BOB), 2),
        (Maneuver::MoveAndAttack(strike), 2),
        (Maneuver::AllOutAttack(strike, AllOut::Double), 3),
        (shoot(BOB), 1),
    ] {
        let duel = duel()
            .under("stamina")
            .sheet(ANN, with_a_bow)
            .set("combat.ready_to_change_weapons", false);
        let mut table = duel.sheet(ANN, |ann| ann.extra_attacks = 1).start();
        assert_eq!(table.act(ANN, maneuver).rolls(Purpose::Attack).len(), rolls);
        assert_eq!(table.notes(ANN, "stamina_roll", "die").len(), rolls, "each one is tiring");
    }
}

#[test]
fn an_extra_attack_costs_what_the_preview_says() {
    let mut table = duel().under("action_points").sheet(ANN, |ann| ann.extra_attacks = 2).start();
    let view = table.engine.view();
    let ann = table.fighter(ANN);
    let cost = view.preview(&ann, &attack(BOB).into()).unwrap().action_cost;
    let loss = 10 - ann.forecast(&cost).mean(|state| state.levels[0].into()).round() as i32;
    assert_eq!((loss, table.act(ANN, attack(BOB)).level_label(ANN)), (3, "7".into()));
}

#[test]
fn one_whom_only_hard_to_kill_saves_is_knocked_out() {
    for (faces, presence) in [
        ([1, 3, 6], Presence::Fighting),
        ([2, 4, 6], Presence::Unconscious),
        (FAIL, Presence::Dead),
    ] {
        let table = wounded(duel().sheet(ANN, |ann| ann.hard_to_kill = 2), "20 cr", faces);
        assert_eq!(table.targets(Purpose::Death), [12]);
        assert_eq!(table.fighter(ANN).body.presence, presence);
    }
}

#[test]
fn hard_to_subdue_helps_him_stay_conscious_but_not_on_his_feet() {
    let hardy = || duel().sheet(ANN, |ann| ann.hard_to_subdue = 2);
    let mut table = hardy().start();
    table.arrange(ANN, "body.injury", 10).act(ANN, attack(BOB));
    assert_eq!(table.targets(Purpose::StayUp), [12]);

    for (duel, presence) in [(duel(), Presence::Unconscious), (hardy(), Presence::Fighting)] {
        let table = wounded(duel, "6 cr", [4, 6, 6]);
        assert_eq!(table.targets(Purpose::MajorWound), [10]);
        assert_eq!(table.fighter(ANN).body.presence, presence);
    }
}
