//! Sampling a table: playing one of its transitions with the bout's own dice.

use bevy_ecs::{prelude::*, system::SystemParam};
use smallvec::SmallVec;

use super::messages::FighterRef;
use crate::combat::{Bout, Label, Purpose, RollTarget, TargetSum};
use crate::dice::{Dice, DiceExpr, SuccessRoll};
use crate::table::{
    Amount, FatigueState, FatigueTable, Occasion, Test, TestResult, TrackMove, Transition,
};

#[derive(SystemParam)]
pub struct TableRoller<'w> {
    dice: ResMut<'w, Dice>,
    pub bout: ResMut<'w, Bout>,
}

/// What came of one transition.
#[derive(Debug, Clone, Default)]
pub struct Played {
    /// The sides and the face of each die rolled, the test's first. A check is logged by itself.
    pub dice: SmallVec<[(u8, u8); 4]>,
    /// Whether any of those dice was loaded.
    pub forced: bool,
    pub moves: SmallVec<[TrackMove; 1]>,
}

impl TableRoller<'_> {
    /// Plays `transition` on `state`. `None` if it does not come to its test this time.
    pub fn play(
        &mut self,
        who: FighterRef,
        table: &FatigueTable,
        transition: &Transition,
        state: &mut FatigueState,
        occasion: &Occasion,
    ) -> Option<Played> {
        if !table.count(transition, state, occasion) {
            return None;
        }
        let mut played = Played::default();
        let result = match transition.test {
            Test::None => TestResult::default(),
            Test::Dice { ref dice, fails_on } => {
                TestResult::new(self.roll(who, transition, dice.dice, &mut played) > fails_on)
            }
            Test::OwnDie { track, fails_on } => {
                let die = DiceExpr::single(table.track(track).die_at(state[track])?);
                TestResult::new(self.roll(who, transition, die, &mut played) > fails_on)
            }
            Test::Check { attribute, modifier, fitness } => {
                let mut target = RollTarget::of(attribute);
                if let Some(fitness) = fitness {
                    target.add("fitness", fitness);
                    target.add("fatigue", occasion.check_penalty);
                }
                TestResult::of_check(self.check(who, transition, target, modifier))
            }
        };
        for change in transition.changes_after(result) {
            let levels = match &change.amount {
                Amount::Rolled(odds) => self.roll(who, transition, odds.dice, &mut played),
                _ => table.most_levels(change, state, occasion, result),
            };
            played.moves.push(table.apply(transition, change, levels, state));
        }
        Some(played)
    }

    fn roll(
        &mut self,
        who: FighterRef,
        transition: &Transition,
        dice: DiceExpr,
        played: &mut Played,
    ) -> i32 {
        let (faces, total) = self.dice.roll_expr(who, transition.stream, dice);
        played.dice.extend(faces.into_iter().map(|face| (dice.sides(), face)));
        played.forced |= self.dice.was_loaded();
        total
    }

    fn check(
        &mut self,
        who: FighterRef,
        transition: &Transition,
        mut target: RollTarget,
        modifier: i32,
    ) -> SuccessRoll {
        let name = Label::Owned(transition.name.to_string());
        target.add_from(&name, modifier);
        let result = self.dice.roll_against(who, transition.stream, target.total());
        self.bout.record_check(who, Purpose::Rule(name), result, target, self.dice.was_loaded());
        result
    }
}
