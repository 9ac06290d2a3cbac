//! A house rule's part of a fighter's table.
//!
//! A table is left out for a fighter who lacks its tag, or a track that it names.

mod effects;
mod events;
mod numbers;
mod options;
mod tracks;

use super::{AlsoSpec, ConditionSpec, HouseRule, SumScope, TestOutcome};
use crate::combat::Sheet;
use crate::table::{Change, LevelRange, TableBuilder, Track, TrackId, Transition, Variable};

pub(super) fn add_house_rule(rule: &HouseRule, sheet: &Sheet, table: &mut TableBuilder) {
    let mut compiler = Compiler { rule, sheet, table };
    compiler.add_tracks();
    for (name, spec) in &rule.when.0 {
        compiler.add_when(&format!("when.{name}"), spec);
    }
    for (name, spec) in &rule.while_.0 {
        compiler.add_while(format!("while.{name}"), spec);
    }
    for (name, spec) in &rule.may.0 {
        compiler.add_may(&format!("may.{name}"), spec);
    }
}

struct Compiler<'a> {
    rule: &'a HouseRule,
    sheet: &'a Sheet,
    table: &'a mut TableBuilder,
}

/// Where a sum stands.
#[derive(Clone, Copy)]
struct SumPlace {
    scope: SumScope,
    /// The top of the track that a share is of.
    top: i32,
    /// What `margin` stands for.
    margin: Variable,
}

impl SumPlace {
    const SHEET: Self = Self { scope: SumScope::Sheet, top: 0, margin: Variable::RollMargin };
    const EVENT: Self = Self { scope: SumScope::Event, ..Self::SHEET };
}

impl Compiler<'_> {
    fn is_for_him(&self, enabled: Option<bool>, who: Option<&str>) -> bool {
        enabled != Some(false) && who.is_none_or(|tag| self.sheet.has_tag(tag))
    }

    /// The levels of an `if` that goes only by his sheet. `None` if he lacks its track.
    fn conditions(&self, condition: Option<&ConditionSpec>) -> Option<Vec<LevelRange>> {
        let range = |ConditionSpec { track, at_least, at_most }: &ConditionSpec| {
            self.range(track, at_least.as_ref(), at_most.as_ref())
        };
        condition.into_iter().map(range).collect()
    }

    fn add_count(&mut self, key: &str, top: i32) -> TrackId {
        self.table.add_track(Track::count(key.to_owned(), top))
    }

    /// The loss and the gain that `spec` gives, in that order.
    fn changes(&self, spec: &AlsoSpec, place: SumPlace) -> Option<Vec<Change>> {
        let track = self.table.track_named(&spec.track)?;
        let place = SumPlace { top: self.table.track(track).top, ..place };
        let loss =
            spec.lose.iter().map(|lose| Some(Change::lose(track, self.amount(lose, place)?)));
        let gain =
            spec.gain.iter().map(|gain| Some(Change::gain(track, self.amount(gain, place)?)));
        loss.chain(gain).collect()
    }

    /// Has `transition` make the changes of `spec`, each after the result that it follows.
    fn add_changes(
        &self,
        transition: &mut Transition,
        spec: &AlsoSpec,
        place: SumPlace,
    ) -> Option<()> {
        for change in self.changes(spec, place)? {
            if spec.outcome_of(change.is_gain) == TestOutcome::Success {
                transition.on_success.push(change);
            } else {
                transition.on_failure.push(change);
            }
        }
        Some(())
    }
}
