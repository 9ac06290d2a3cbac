//! The cascading stamina die.
//!
//! A fighter rolls his die with every strenuous act, and on a 1 it falls a size. Each size lost is
//! a penalty; falling below the d4 costs him a turn; a turn of rest gives a size back.

mod notes;
mod settings;
mod words;

use bevy_ecs::prelude::*;
use serde_json::{Value, json};

use self::notes::StaminaNote;
pub use self::settings::{SpentDefence, SpentUntil, StaminaRule, Trigger};
use crate::combat::{
    Declared, EventText, Exertion, FatigueEvent, FatigueRule, FighterTable, Happened, RestKind,
    RuleSystems, Sheet, Stamina, TrackNote, TurnBegan,
};
use crate::dice::Die;
use crate::table::{
    Amount, FatigueEffects, LevelRange, TableBuilder, Test, Track, TrackEffect, TrackId, Transition,
};

/// The level below the d4.
const SPENT: i32 = 0;

impl FatigueRule for StaminaRule {
    const KEY: &'static str = "stamina";
    const TITLE: &'static str = "Stamina die";
    const DEFAULTS: &'static str = include_str!("../../../assets/rules/stamina.toml");

    fn build_table(&self, sheet: &Sheet, table: &mut TableBuilder) {
        let normal = sheet.stamina_die.unwrap_or(Die::D6);
        let die = table.add_track(Track::die(Self::KEY, normal.sides()).titled(Self::TITLE));
        self.add_exertions(die, table);
        self.add_rests(die, table);
        self.add_effects(die, table);
    }

    fn in_words(&self) -> String {
        words::in_words(self)
    }

    fn add_systems(&self, systems: &mut RuleSystems) {
        if self.spent_until == SpentUntil::TurnAfter {
            systems
                .on_declared(keep_spent_defence)
                .on_turn_began(end_spent_defence_with_his_turn)
                .on_events([FatigueEvent::BetweenFights], end_spent_defence_between_fights);
        }
    }

    fn note_text(note: &TrackNote) -> EventText {
        StaminaNote::of(note).text()
    }

    fn note_fields(note: &TrackNote) -> Value {
        json!(StaminaNote::of(note))
    }
}

impl StaminaRule {
    fn add_exertions(&self, die: TrackId, table: &mut TableBuilder) {
        let on_acts_that = |trigger| {
            let acts = Exertion::ALL.into_iter().filter(|&act| self.triggers.on(act) == trigger);
            unless_spent(die).on(acts)
        };
        let roll = Test::OwnDie { track: die, fails_on: self.drop_on.into() };
        table.add_transition(on_acts_that(Trigger::Roll).tested_by(roll).lose(die, 1));
        table.add_transition(on_acts_that(Trigger::Drop).lose(die, 1));
        table.add_transition(on_acts_that(Trigger::Restore).gain(die, 1));
    }

    fn add_rests(&self, die: TrackId, table: &mut TableBuilder) {
        let rests = RestKind::ALL.into_iter().filter(|&rest| self.rests.include(rest));
        table.add_transition(unless_spent(die).on(rests).gain(die, i32::from(self.rest_restores)));

        // Only his forced rest helps a spent fighter.
        let if_spent = Transition::new(Self::KEY).only_if(LevelRange::at_most(die, SPENT));
        table.add_transition(if_spent.on([RestKind::Forced]).gain(die, 1));

        let between_fights = Transition::new(Self::KEY).on([FatigueEvent::BetweenFights]);
        table.add_transition(between_fights.gain(die, Amount::All));
    }

    fn add_effects(&self, die: TrackId, table: &mut TableBuilder) {
        let penalty = FatigueEffects {
            actions: self.penalty_per_size,
            defences: if self.penalty_to_defence { self.penalty_per_size } else { 0 },
            ..FatigueEffects::default()
        };
        table.add_effect(TrackEffect::new(Self::KEY, penalty).for_each(1, die));

        let spent_defence = FatigueEffects {
            reeling: Some(self.spent_penalty),
            cannot_defend: self.spent_defence == SpentDefence::Helpless,
            ..FatigueEffects::default()
        };
        let spent =
            TrackEffect::new(Self::KEY, FatigueEffects { must_rest: true, ..spent_defence });
        table.add_effect(spent.only_if(LevelRange::at_most(die, SPENT)));
        if self.spent_until == SpentUntil::TurnAfter {
            table.set_lingering_effects(spent_defence);
        }
    }
}

fn unless_spent(die: TrackId) -> Transition {
    Transition::new(StaminaRule::KEY).only_if(LevelRange::at_least(die, SPENT + 1))
}

/// One who begins his forced rest goes on defending as a spent fighter, though it gives him a d4.
fn keep_spent_defence(In(turn): In<Declared>, mut fighters: Query<(&mut Stamina, &FighterTable)>) {
    if let Ok((mut stamina, table)) = fighters.get_mut(turn.who.entity)
        && table.lingering_effects.is_some()
        && table.track_named(StaminaRule::KEY).and_then(|die| stamina.level(die)) == Some(SPENT)
    {
        stamina.just_rested = true;
    }
}

fn end_spent_defence_with_his_turn(In(turn): In<TurnBegan>, mut fighters: Query<&mut Stamina>) {
    if let Ok(mut stamina) = fighters.get_mut(turn.who.entity) {
        stamina.just_rested = false;
    }
}

fn end_spent_defence_between_fights(In(rest): In<Happened>, mut fighters: Query<&mut Stamina>) {
    if let Ok(mut stamina) = fighters.get_mut(rest.who.entity) {
        stamina.just_rested = false;
    }
}
