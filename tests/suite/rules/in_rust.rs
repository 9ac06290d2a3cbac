//! A rule from another crate, written with nothing but `winded::rule`.

use std::sync::Arc;

use bevy_ecs::prelude::{In, Query, ResMut, With};
use serde::Serialize;
use serde_json::json;
use winded::internals::combat::{Checkpoint, Setup};
use winded::rule::{
    Alternative, Answered, Bout, Check, Dice, Dilemma, Exertion, FatigueEffects, FatigueEvent,
    FatigueOption, FatigueRule, FighterTable, ForcedRest, LevelRange, RuleSystems, Settings, Sheet,
    Stamina, TableBuilder, Test, Track, TrackEffect, TrackId, Transition, TurnBegan,
};

use super::prelude::*;

/// An attack costs 2 of 4 wind, and with none left he must rest. He may once trade grit for wind.
#[derive(Debug, Clone, Serialize)]
struct Wind {
    /// A fighter who must rest is asked whether to buy these dice of wind with 1 FP.
    gasp: Option<&'static str>,
}

impl FatigueRule for Wind {
    const KEY: &'static str = "wind";
    const TITLE: &'static str = "Wind";
    const DEFAULTS: &'static str = "enabled = false";

    fn build_table(&self, _: &Sheet, table: &mut TableBuilder) {
        let wind = table.add_track(Track::points("wind", 4));
        let grit = table.add_track(Track::count("grit", 1));
        table.add_transition(Transition::new("swing").on(Exertion::ATTACKS).lose(wind, 2));
        let must_rest = FatigueEffects { must_rest: true, ..FatigueEffects::default() };
        table
            .add_effect(TrackEffect::new("blown", must_rest).only_if(LevelRange::at_most(wind, 0)));
        if self.gasp.is_none() {
            let dig_deep = Transition::new("dig_deep").gain(wind, 3);
            table.add_option(FatigueOption::free(dig_deep).limited_by(grit));
        }
    }

    fn add_systems(&self, systems: &mut RuleSystems) {
        if self.gasp.is_some() {
            systems.on_turn_began(offer_a_gasp).on_answered(gasp);
        }
    }
}

fn offer_a_gasp(
    In(turn): In<TurnBegan>,
    blown: Query<(), With<ForcedRest>>,
    mut bout: ResMut<Bout>,
) {
    if blown.contains(turn.who.entity) {
        let alternative =
            |label: &str, fp| Alternative { label: label.into(), fp, ..Default::default() };
        bout.ask(Dilemma {
            who: turn.who.id,
            rule: Wind::KEY.into(),
            topic: "gasp",
            prompt: "is blown".into(),
            alternatives: vec![alternative("Rest", 0), alternative("Gasp", 1)],
        });
    }
}

fn gasp(
    In(answer): In<Answered>,
    mut fighters: Query<(&mut Stamina, &FighterTable, &Settings<Wind>)>,
    mut dice: Dice,
    mut bout: ResMut<Bout>,
) {
    let (mut stamina, table, settings) = fighters.get_mut(answer.who.entity).unwrap();
    if answer.pick == 1 {
        let (_, wind) = dice.roll_for::<Wind>(answer.who, settings.gasp.unwrap().parse().unwrap());
        stamina.set_level(table, table.track_named("wind").unwrap(), wind);
        bout.change_fp(answer.who, -answer.picked.fp, "gasp");
    }
}

fn under(rule: impl FatigueRule) -> Table {
    let mut setup = Setup::clone(&duel().setup());
    setup.rules.fatigue.push(Arc::new(rule));
    Table::start(Arc::new(setup), &[])
}

#[test]
fn its_table_is_played_and_logged_with_no_systems_of_its_own() {
    let mut table = under(Wind { gasp: None });
    table.act(ANN, attack(BOB)).act(ANN, attack(BOB)).until(ANN);
    assert_eq!(table.notes(ANN, "track", "now"), [2, 0]);
    assert!(table.fighter(ANN).must_rest && table.fighter(ANN).is_spent());

    let dig_deep = table.engine.view().open_options(&table.fighter(ANN), false)[0];
    table.answer(Choice::Use(dig_deep));
    assert_eq!(table.fighter(ANN).fatigue_state().levels[..], [3, 0]);
    assert!(!table.fighter(ANN).must_rest);
}

#[test]
fn what_its_systems_do_to_a_level_is_logged_and_changes_his_penalties() {
    let mut table = under(Wind { gasp: Some("1d6") });
    table.act(ANN, attack(BOB)).act(ANN, attack(BOB)).until(ANN);
    table.dice("wind", [6]).answer(Choice::Pick(1));
    assert!(table.logged(Event::LevelChanged { who: ANN, track: 0, level: 4, owed: 0 }));
    assert_eq!(table.engine.question(), Some(&Question::Maneuver(ANN)));
    assert_eq!(table.fighter(ANN).fp(), 9);
}

#[test]
fn a_check_on_every_roll_does_not_set_itself_off() {
    #[derive(Debug, Clone, Serialize)]
    struct Wheeze;

    impl FatigueRule for Wheeze {
        const KEY: &'static str = "wheeze";
        const TITLE: &'static str = "Wheeze";
        const DEFAULTS: &'static str = "enabled = false";

        fn build_table(&self, sheet: &Sheet, table: &mut TableBuilder) {
            let check = Test::Check(Check::new("wheeze", sheet.ht));
            let on_any_roll = Transition::new("wheeze").on([FatigueEvent::PhysicalRoll]);
            table.add_transition(on_any_roll.tested_by(check).lose(TrackId::Fp, 1));
        }
    }

    let mut table = under(Wheeze);
    table.dice("wheeze", FAIL).act(ANN, attack(BOB));
    assert_eq!(table.rolls(Purpose::Rule("wheeze".into())).len(), 1);
    assert_eq!(table.fighter(ANN).fp(), 9);
}

#[test]
fn a_save_that_has_its_state_in_a_shape_of_its_own_goes_on_at_the_level_in_the_log() {
    let mut table = under(Wind { gasp: None });
    table.act(ANN, attack(BOB));
    let mut stored = json!(table.engine.checkpoint().unwrap());
    stored["fighters"][0]["rules"] = json!({ "wind": { "puffs": 1 } });
    stored["fighters"][0]["tracks"] = json!({});

    let checkpoint: Checkpoint = serde_json::from_value(stored).unwrap();
    let checkpoint = checkpoint.completed_from(table.engine.log(), table.engine.setup());
    table.engine.resume(&checkpoint, 1, 0).unwrap();
    assert_eq!(table.level_label(ANN), "2");
}
