//! The stamina die.

use winded::internals::{combat::FighterId, dice::Die};

use super::prelude::*;

fn tiring() -> Duel {
    duel().under("stamina")
}

fn with_die(die: Die) -> Duel {
    tiring().sheet(ANN, |sheet| sheet.stamina_die = Some(die))
}

/// Ann attacks Bob and rolls a 1.
fn tire(table: &mut Table) -> &mut Table {
    table.dice("stamina", [1]).act(ANN, attack(BOB))
}

/// Ann has a d4 and has just lost it. It is Bob's turn.
fn spent(duel: Duel) -> Table {
    let mut table = duel.sheet(ANN, |sheet| sheet.stamina_die = Some(Die::D4)).start();
    tire(&mut table);
    table
}

fn causes(table: &Table, who: FighterId) -> Vec<serde_json::Value> {
    table.notes(who, "stamina_roll", "cause")
}

#[test]
fn fi_tor_hits_parries_tires_and_gets_his_breath_back() {
    let mut table = tiring().sheet(ANN, with_a_shield).start();
    table.dice("stamina", [6]).hit(ANN, attack(BOB)).suffer(1);
    assert_eq!(&*table.level_label(ANN), "d6");

    table.hit(BOB, attack(ANN)).dice("stamina", [1]).defend(Parry);
    assert_eq!((&*table.level_label(ANN), table.fighter(ANN).hp()), ("d4", 10));
    assert_eq!(table.fighter(ANN).weapon_target::<i32>(0), 11);

    table.act(ANN, Maneuver::AllOutDefence(Block));
    assert_eq!(&*table.level_label(ANN), "d6");
    assert_eq!(table.fighter(ANN).weapon_target::<i32>(0), 12);
    assert_eq!(table.notes(ANN, "stamina_roll", "face"), [6, 1]);
}

#[test]
fn the_die_falls_through_every_size_and_each_size_is_minus_one_after_the_act() {
    let mut table = with_die(Die::D12).start();
    for _ in 0..5 {
        tire(&mut table);
    }
    assert_eq!(table.notes(ANN, "stamina_roll", "die"), [12, 10, 8, 6, 4]);
    assert_eq!(table.targets(Purpose::Attack), [12, 11, 10, 9, 8]);
    assert_eq!((&*table.level_label(ANN), table.fighter(ANN).weapon_target(0)), ("spent", 7));
}

#[test]
fn only_a_one_drops_the_die_unless_drop_on_says_more() {
    for (drop_on, face, left) in [(1, 2, "d6"), (2, 2, "d4"), (2, 3, "d6"), (0, 1, "d6")] {
        let mut table = tiring().set("stamina.drop_on", drop_on).start();
        assert_eq!(table.dice("stamina", [face]).act(ANN, attack(BOB)).level_label(ANN), left);
    }
}

#[test]
fn a_fighter_with_no_die_never_tires_under_any_rule() {
    let everything = tiring().under("triples").under("action_points");
    let mut table = everything.sheet(ANN, |sheet| sheet.stamina_die = None).start();
    table.dice("attack", [6, 6, 6]).act(ANN, attack(BOB));
    assert!(!table.events().any(|event| matches!(event, Event::Note(_) | Event::Fp { .. })));
}

#[test]
fn attacks_feints_and_rolled_defences_each_roll_the_die() {
    let mut table = tiring().start();
    table.act(ANN, Maneuver::Feint { target: BOB, weapon: 0 });
    table.hit(BOB, attack(ANN)).defend(Defence { retreat: Some(West), ..Dodge.into() });
    table.act(
        ANN,
        after(&[East], Maneuver::AllOutAttack(ChosenStrike::plain(BOB, 0), AllOut::Double)),
    );
    assert_eq!(causes(&table, ANN), ["feint", "defence", "attack", "attack"]);
    assert_eq!(causes(&table, BOB), ["attack"]);
}

#[test]
fn a_miss_a_critical_hit_and_a_declined_defence_cost_the_target_no_roll() {
    let mut table = tiring().start();
    table.act(ANN, attack(BOB)).dice("attack", [1, 1, 2]).act(ANN, attack(BOB));
    assert!(causes(table.hit(ANN, attack(BOB)).suffer(1), BOB).is_empty());
}

#[test]
fn more_than_half_move_is_a_run_and_rolls_the_die_once() {
    for (hexes, rolls) in [(2, 0), (3, 1), (5, 1)] {
        assert_eq!(causes(tiring().apart(9).start().act(ANN, go_east(hexes)), ANN).len(), rolls);
    }
}

#[test]
fn each_wade_and_each_climb_rolls_the_die() {
    let shore = tiring().apart(9).ground([1, 0], Terrain::Water).ground([2, 0], Terrain::Water);
    let mut table = shore.ground([3, 0], Terrain::Ledge).start();
    table.act(ANN, go_east(2)).act(ANN, go_east(1));
    assert_eq!(causes(&table, ANN), ["wade", "wade", "run", "climb"]);
}

#[test]
fn a_trigger_can_be_set_to_drop_restore_or_do_nothing() {
    for (trigger, left) in [("drop", "d4"), ("restore", "d8"), ("nothing", "d6")] {
        let mut table = with_die(Die::D8).set("stamina.triggers.feint", trigger).start();
        tire(&mut table).act(ANN, Maneuver::Feint { target: BOB, weapon: 0 });
        assert_eq!((&*table.level_label(ANN), causes(&table, ANN).len()), (left, 1), "{trigger}");
    }
}

#[test]
fn house_triggers_do_nothing_until_they_are_set() {
    type Play = fn(&mut Table) -> &mut Table;
    let plays: [(&str, Play); 8] = [
        ("attacked", |table| table.act(BOB, attack(ANN))),
        ("hit", |table| table.hit(BOB, attack(ANN)).suffer(1)),
        ("wounded", |table| table.hit(BOB, attack(ANN)).suffer(2)),
        ("critical_miss", |table| table.dice("attack", [6, 6, 6]).act(ANN, attack(BOB))),
        ("spell", |table| table.act(ANN, Maneuver::Cast { target: ANN, spell: 1 })),
        ("power", |table| table.act(ANN, Maneuver::Cast { target: BOB, spell: 2 })),
        ("felling_a_foe", |table| table.hit(ANN, attack(BOB)).dice("check", [5, 5, 6]).suffer(6)),
        ("round_end", |table| table.pass(BOB)),
    ];
    for (trigger, play) in plays {
        let duel = tiring().sheet(ANN, with_spells).sheet(ANN, |sheet| sheet.dr = 1);
        let rolls = |duel: Duel| {
            causes(play(&mut duel.start()), ANN).iter().filter(|&cause| cause == trigger).count()
        };
        assert_eq!(rolls(duel.clone()), 0, "{trigger}");
        assert_eq!(rolls(duel.set(&format!("stamina.triggers.{trigger}"), "roll")), 1, "{trigger}");
    }
}

#[test]
fn a_blow_that_armour_stops_is_no_wound() {
    let armoured = tiring().sheet(ANN, |sheet| sheet.dr = 3);
    let mut table = armoured.set("stamina.triggers.wounded", "drop").start();
    assert_eq!(table.hit(BOB, attack(ANN)).suffer(3).level_label(ANN), "d6");
}

#[test]
fn the_penalty_hits_feints_climbs_and_powers_but_not_spells_or_ht() {
    let duel = tiring().set("stamina.penalty_per_size", -2).sheet(ANN, with_spells);
    let mut table = duel.set("fp.graded", false).ground([0, 1], Terrain::Ledge).start();
    tire(&mut table).act(ANN, Maneuver::Feint { target: BOB, weapon: 0 });
    table.act(ANN, Maneuver::Cast { target: ANN, spell: 1 });
    table.act(ANN, Maneuver::Cast { target: BOB, spell: 2 });
    table.act(ANN, after(&[SouthEast], Maneuver::Move)).hit(BOB, attack(ANN)).suffer(6);
    assert_eq!(table.targets(Purpose::Feint), [10]);
    assert_eq!(table.targets(Purpose::Cast), [12, 10]);
    assert_eq!(table.targets(Purpose::Climb), [8]);
    assert_eq!(table.targets(Purpose::MajorWound), [10]);
}

#[test]
fn the_penalty_reaches_defences_only_if_switched_on() {
    for (on, dodge) in [(false, 8), (true, 7)] {
        let mut table = tiring().set("stamina.penalty_to_defence", on).start();
        tire(&mut table).hit(BOB, attack(ANN)).defend(Dodge);
        assert_eq!(table.targets(Purpose::Defence), [dodge]);
    }
}

#[test]
fn a_spent_fighters_next_turn_is_a_forced_rest_that_restores_the_d4() {
    for restores in [0, 1, 3] {
        let duel = tiring().set("stamina.rest_restores", restores);
        let mut table = duel.set("stamina.rests.do_nothing", false).start();
        tire(tire(&mut table)).pass(BOB);
        assert_eq!(
            (&*table.level_label(ANN), table.forced_turns(ANN)),
            ("d4", vec![false, false, true])
        );
    }
}

#[test]
fn a_spent_fighter_defends_at_minus_four_with_no_die_and_no_retreat() {
    let mut table = spent(tiring());
    table.hit(BOB, attack(ANN));
    let retreat = Defence { retreat: Some(West), ..Dodge.into() };
    assert_eq!(table.defence_refusal(retreat), Some(Refusal::Reeling));
    assert_eq!(table.defend(Parry).targets(Purpose::Defence), [5]);
    assert_eq!(causes(&table, ANN), ["attack"]);
}

#[test]
fn being_spent_is_one_more_size_of_penalty_to_defences() {
    let mut table = spent(tiring().set("stamina.penalty_to_defence", true));
    assert_eq!(table.hit(BOB, attack(ANN)).defend(Parry).targets(Purpose::Defence), [4]);
}

#[test]
fn spent_and_stunned_is_minus_four_once() {
    let mut table = spent(tiring());
    table.arrange(ANN, "body.stunned", true).hit(BOB, attack(ANN)).defend(Parry);
    assert_eq!(table.targets(Purpose::Defence), [5]);
}

#[test]
fn a_spent_fighter_can_be_switched_to_have_no_defence() {
    let mut table = spent(tiring().set("stamina.spent_defence", "helpless"));
    table.hit(BOB, attack(ANN));
    assert!(table.logged(Event::Undefended { who: ANN, why: Undefended::TooTired }));
}

#[test]
fn the_spent_defence_ends_as_the_rest_begins_or_lasts_until_the_turn_after() {
    for (until, parries) in [("rest_begins", [9, 9]), ("turn_after", [5, 9])] {
        let mut table = spent(tiring().set("stamina.spent_until", until));
        table.pass(BOB).hit(BOB, attack(ANN)).defend(Parry);
        table.pass(ANN).hit(BOB, attack(ANN)).defend(Parry);
        assert_eq!(table.targets(Purpose::Defence), parries, "{until}");
    }
}

#[test]
fn a_rest_restores_one_size_at_once_and_never_above_normal() {
    let mut table = with_die(Die::D8).start();
    tire(tire(&mut table));
    for die in ["d6", "d8", "d8"] {
        assert_eq!(table.pass(ANN).level_label(ANN), die);
    }
}

#[test]
fn a_rest_can_be_set_to_restore_more() {
    let mut table = with_die(Die::D10).set("stamina.rest_restores", 2).start();
    assert_eq!(tire(tire(tire(&mut table))).pass(ANN).level_label(ANN), "d8");
}

#[test]
fn whatever_is_not_strenuous_is_a_rest_except_casting_and_the_list_is_a_setting() {
    let turns: [(&str, Action, bool); 7] = [
        ("do_nothing", Maneuver::DoNothing.into(), true),
        ("evaluate", Maneuver::Evaluate(BOB).into(), true),
        ("aim", Maneuver::Aim { target: BOB, weapon: 1 }.into(), true),
        ("ready", Maneuver::Drink { potion: 0 }.into(), true),
        ("walk", after(&[SouthEast, SouthEast], Maneuver::Move), true),
        ("all_out_defence", Maneuver::AllOutDefence(Dodge).into(), true),
        ("cast", Maneuver::Cast { target: ANN, spell: 1 }.into(), false),
    ];
    for (name, action, by_default) in turns {
        let duel = tiring().sheet(ANN, with_a_bow).sheet(ANN, with_potions).sheet(ANN, with_spells);
        let duel = duel.set("combat.ready_to_change_weapons", false);
        let rests =
            |duel: Duel| tire(&mut duel.start()).act(ANN, action.clone()).level_label(ANN) == "d6";
        assert_eq!(rests(duel.clone()), by_default, "{name}");
        assert_ne!(rests(duel.set(&format!("stamina.rests.{name}"), !by_default)), by_default);
    }
}

#[test]
fn standing_up_is_a_rest_only_if_set_to_be() {
    for (rests, die) in [(false, "d4"), (true, "d6")] {
        let mut table = tiring().set("stamina.rests.stand_up", rests).start();
        tire(&mut table).arrange(ANN, "body.turns_to_stand", 2).act(ANN, Maneuver::StandUp);
        assert_eq!(&*table.level_label(ANN), die);
    }
}

#[test]
fn a_turn_with_a_run_or_a_wade_in_it_is_no_rest() {
    for action in [after(&[SouthEast; 3], Maneuver::Move), after(&[West], Maneuver::Evaluate(BOB))]
    {
        let mut table = tiring().ground([-1, 0], Terrain::Water).start();
        assert_eq!(tire(&mut table).act(ANN, action).level_label(ANN), "d4");
    }
}

#[test]
fn a_wait_is_a_rest_only_if_it_never_triggers() {
    for (bob, die) in
        [(Maneuver::DoNothing.into(), "d6"), (after(&[NorthWest], Maneuver::Move), "d4")]
    {
        let mut table = tiring().start();
        assert_eq!(tire(&mut table).act(ANN, WAIT).level_label(ANN), "d4");
        assert_eq!(table.act(BOB, bob).level_label(ANN), die);
    }
}

#[test]
fn a_turn_spent_stunned_counts_as_a_rest() {
    for (rests, die) in [(true, "d6"), (false, "d4")] {
        let mut table = tiring().set("stamina.rests.stunned", rests).start();
        tire(&mut table).hit(BOB, attack(ANN)).dice("check", FAIL).suffer(6);
        assert_eq!((&*table.level_label(ANN), table.forced_turns(ANN)), (die, vec![false, true]));
    }
}

#[test]
fn a_resting_fighter_still_defends_and_rolls_the_die_for_it() {
    let mut table = tiring().start();
    table.pass(ANN).hit(BOB, attack(ANN)).dice("stamina", [1]).defend(Dodge);
    assert_eq!(&*table.level_label(ANN), "d4");
}

#[test]
fn a_fall_on_the_run_penalises_the_attack_that_ends_it() {
    let charge = after(&[East; 3], Maneuver::MoveAndAttack(ChosenStrike::plain(BOB, 0)));
    let mut table = with_die(Die::D4).apart(4).start();
    assert_eq!(table.dice("stamina", [1]).act(ANN, charge).targets(Purpose::Attack), [7]);
}

#[test]
fn a_second_blow_is_less_deceptive_if_the_first_has_tired_him() {
    let strike = ChosenStrike { deceptive: 1, ..ChosenStrike::plain(BOB, 0) };
    let mut table = tiring().start();
    table.dice("stamina", [1]).act(ANN, Maneuver::AllOutAttack(strike, AllOut::Double));
    assert_eq!(table.targets(Purpose::Attack), [10, 11]);
}

#[test]
fn a_spent_fighters_wait_does_not_trigger() {
    let mut table = with_die(Die::D4).with_cat(BLUE, [0, 2], NorthWest).start();
    table.act(ANN, WAIT).hit(BOB, attack(ANN)).dice("stamina", [1]).defend(Parry);
    table.act(CAT, after(&[NorthWest], Maneuver::Move));
    assert!(!table.logged(Event::WaitTriggered { who: ANN, against: CAT }));
}
