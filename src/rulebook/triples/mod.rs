//! Fatigue on triples.
//!
//! Three equal faces on any success roll look up a table. It may call for a fatigue check, cost
//! or return a fatigue point, or leave the fighter owing rest, which he can serve or pay off.

mod debts;
mod notes;
mod settings;
mod words;

use serde_json::{Value, json};

use self::notes::TriplesNote;
pub use self::settings::{ChoiceTiming, Effect, TriggeredWait, TripleResult, TriplesRule};
use crate::combat::{
    EventText, FatigueEvent, FatigueRule, RuleEvent, RuleSystems, Sheet, TrackNote,
};
use crate::table::{Change, Check, Scale, TableBuilder, Test, Track, TrackId, Transition};

impl FatigueRule for TriplesRule {
    const KEY: &'static str = "triples";
    const TITLE: &'static str = "Triples";
    const DEFAULTS: &'static str = include_str!("../../../assets/rules/triples.toml");

    fn build_table(&self, sheet: &Sheet, table: &mut TableBuilder) {
        let debts = table.add_track(Track::new(Self::KEY, Scale::Debt, 0));
        if self.checks_cascade {
            table.set_most_checks_in_a_row(self.cascade_depth);
        }
        let check = Check::new("fatigue_check", sheet.ht).counting_condition();
        let check = Test::Check(check.with_modifier(self.check_bonus));
        let columns =
            [(FatigueEvent::PhysicalRoll, self.physical), (FatigueEvent::MentalRoll, self.mental)];
        for (roll, column) in columns {
            for (triple, cell) in column.cells() {
                let on_triple = || Transition::new(Self::KEY).on([roll]).showing(triple);
                let does_anything = cell.has_check() || cell.at_once != Effect::Nothing;
                table.add_transition(Transition {
                    on_failure: self.changes(cell.at_once),
                    always_noted_on: does_anything.then_some(debts),
                    ..on_triple()
                });
                if cell.has_check() {
                    table.add_transition(Transition {
                        on_failure: self.changes(cell.if_failed),
                        on_success: self.changes(cell.if_passed),
                        ..on_triple().tested_by(check.clone())
                    });
                }
            }
        }
    }

    fn in_words(&self) -> String {
        words::in_words(self)
    }

    fn add_systems(&self, systems: &mut RuleSystems) {
        systems
            .on_rest_incurred(debts::incur_debt)
            .on_turn_began(debts::ask_rest_or_pay)
            .on_answered(debts::rest_or_pay)
            .on_declared(debts::serve_a_round)
            .on_wait_triggered(debts::charge_for_triggered_wait)
            .on_events([FatigueEvent::BetweenFights], debts::clear_debts);
    }

    fn note_text(note: &TrackNote) -> EventText {
        TriplesNote::of(note).tell()
    }

    fn note_fields(note: &TrackNote) -> Value {
        json!(TriplesNote::of(note))
    }
}

impl TriplesRule {
    fn changes(&self, effect: Effect) -> Vec<Change> {
        match effect {
            Effect::Nothing => Vec::new(),
            Effect::LoseFp => vec![Change::lose(TrackId::Fp, 1)],
            Effect::RegainFp => vec![Change::gain(TrackId::Fp, 1)],
            Effect::RestOwed => {
                vec![Change { is_price_of_rest: true, ..Change::lose(TrackId::Fp, self.fp_price) }]
            }
        }
    }
}
