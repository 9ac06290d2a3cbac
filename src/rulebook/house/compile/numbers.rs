//! Sums, amounts and levels, worked out for one fighter as far as his sheet allows.

use super::{Compiler, SumPlace};
use crate::rulebook::house::{
    AmountSpec, AmountText, LevelSpec, Meaning, NumberOr, Sum, SumScope, Term,
};
use crate::table::{Amount, Formula, LevelRange, Operator, Variable};

impl Compiler<'_> {
    /// `None` if it names a track that he lacks.
    pub(super) fn formula(&self, sum: &Sum, place: SumPlace) -> Option<Formula> {
        sum.0.substitute(&|term| {
            let name = match term {
                Term::Name(name) => name,
                &Term::Share(percent) => {
                    let share = i64::from(place.top) * i64::from(percent) / 100;
                    return Some(Formula::Number(share.try_into().unwrap_or(i32::MAX)));
                }
            };
            Some(match self.rule.meaning_of(name, place.scope)? {
                Meaning::OnHisSheet(read) => Formula::Number(read(self.sheet)),
                Meaning::Track(track) => {
                    Formula::Name(Variable::Level(self.table.track_named(track)?))
                }
                Meaning::OfTheEvent { variable: Variable::RollMargin, .. } => {
                    Formula::Name(place.margin)
                }
                Meaning::OfTheEvent { variable, .. } => Formula::Name(variable),
            })
        })
    }

    pub(super) fn amount(&self, spec: &AmountSpec, place: SumPlace) -> Option<Amount> {
        Some(match spec {
            NumberOr::Number(levels) => Amount::Fixed(*levels),
            NumberOr::Text(AmountText::Dice(dice)) => (*dice).into(),
            NumberOr::Text(AmountText::Sum(sum)) => self.formula(sum, place)?.into(),
            NumberOr::Text(AmountText::DiceAndSum(dice, sum)) => {
                let place = SumPlace { scope: SumScope::Sheet, ..place };
                dice.plus(self.formula(sum, place)?.constant()?).into()
            }
            NumberOr::Text(AmountText::All) => Amount::All,
        })
    }

    /// The level of `track` that `named` stands for.
    pub(super) fn level(&self, track: &str, named: &LevelSpec, place: SumPlace) -> Option<Formula> {
        let kind = self.rule.kind_of(track);
        match kind.level_as_sum(named) {
            Some(sum) => self.formula(&sum, place),
            None => kind.level(named).map(Formula::Number),
        }
    }

    /// Levels that go only by his sheet.
    pub(super) fn range(
        &self,
        track: &str,
        at_least: Option<&LevelSpec>,
        at_most: Option<&LevelSpec>,
    ) -> Option<LevelRange> {
        let id = self.table.track_named(track)?;
        let place = SumPlace { top: self.table.track(id).top, ..SumPlace::SHEET };
        let level = |named| self.level(track, named, place)?.constant();
        let lowest = at_least.map_or(Some(i32::MIN), level)?;
        let highest = at_most.map_or(Some(i32::MAX), level)?;
        Some(LevelRange { track: id, levels: lowest..=highest })
    }
}

/// How far `left` is above `right`.
pub(super) fn difference(left: Formula, right: Formula) -> Formula {
    Operator::Subtract.of(left, right)
}
