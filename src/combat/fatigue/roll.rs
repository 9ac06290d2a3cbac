//! The first link of the chain: rolling whatever dice a transition calls for.

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::{FatigueEvent, TransitionDue};
use crate::combat::{
    Bout, Event, Fighter, Host, Purpose, Roll, RollTarget, TargetSum,
    components::FighterQueryReadOnly,
    d20::{D20, Versus},
    setup::CurrentSetup,
};
use crate::dice::{DiceExpr, Generators, Streams};
use crate::table::{Amount, Check, FatigueState, Test, TestResult};

/// A transition applies to a fighter, and its dice have been rolled.
pub(super) struct TransitionRolled {
    pub due: TransitionDue,
    /// `None` if it only counts this event, or he has no die to roll.
    pub result: Option<TestResult>,
    pub thrown: Thrown,
}

/// The dice of one transition. A check is not among them, since it is logged as a roll of its own.
#[derive(Default)]
pub(super) struct Thrown {
    /// The sides and the face of each die, the test's first.
    pub dice: SmallVec<[(u8, u8); 4]>,
    /// The total of each amount that is rolled, in the order of the changes.
    pub amounts: SmallVec<[i32; 2]>,
    pub any_loaded: bool,
}

/// If the transition applies to him, rolls its test and the dice of the changes that follow from it.
pub(super) fn roll(
    In(due): In<TransitionDue>,
    fighters: Query<FighterQueryReadOnly>,
    setup: Res<CurrentSetup>,
    mut dice: Generators,
    mut bout: ResMut<Bout>,
) -> Option<TransitionRolled> {
    let components = fighters.get(due.who.entity).ok()?;
    let streams = components.streams;
    let fighter = components.view(&setup);
    let mut state = fighter.fatigue_state();
    bout.add_requested_changes(fighter.id, fighter.table, &mut state);
    if !fighter.table.applies(&due.transition, &state, &due.occasion) {
        return None;
    }
    let mut own_dice =
        TransitionDice { due: &due, fighter, streams, dice: &mut dice, thrown: Thrown::default() };
    let result = own_dice.roll_test(&state, &mut bout);
    if let Some(result) = result {
        own_dice.roll_amounts(result);
    }
    Some(TransitionRolled { thrown: own_dice.thrown, due, result })
}

/// Rolls for one transition of one fighter.
struct TransitionDice<'a, 'w, 's> {
    due: &'a TransitionDue,
    fighter: Fighter<'a>,
    streams: &'a Streams,
    dice: &'a mut Generators<'w, 's>,
    thrown: Thrown,
}

impl TransitionDice<'_, '_, '_> {
    fn roll_test(&mut self, state: &FatigueState, bout: &mut Bout) -> Option<TestResult> {
        let transition = &self.due.transition;
        let table = self.fighter.table;
        if !table.is_due(transition, state) {
            return None;
        }
        let modifier = table.test_modifier(transition, state, &self.due.occasion);
        Some(match transition.test {
            Test::None => TestResult::UNTESTED,
            Test::Dice { ref dice, fails_on } => {
                transition.result_of(self.throw(dice.dice), fails_on + modifier)
            }
            Test::OwnDie { track, fails_on } => {
                let sides = table.track(track).die_at(state[track])?;
                transition.result_of(self.throw_one(sides), fails_on + modifier)
            }
            Test::Check(ref check) => self.roll_check(check, modifier, bout),
        })
    }

    fn roll_amounts(&mut self, result: TestResult) {
        for change in self.due.transition.changes_after(result) {
            if let Amount::Rolled(odds) = &change.amount {
                let total = self.throw(odds.dice);
                self.thrown.amounts.push(total);
            }
        }
    }

    fn throw(&mut self, dice: DiceExpr) -> i32 {
        let (faces, total) = self.dice.roll_on(self.streams, self.due.transition.stream, dice);
        self.thrown.dice.extend(faces.into_iter().map(|face| (dice.sides(), face)));
        self.thrown.any_loaded |= self.dice.was_loaded();
        total
    }

    fn throw_one(&mut self, sides: u8) -> i32 {
        let mut face = [0];
        self.dice.throw(self.streams, self.due.transition.stream, sides, &mut face);
        self.thrown.dice.push((sides, face[0]));
        self.thrown.any_loaded |= self.dice.was_loaded();
        face[0].into()
    }

    /// A check is a success roll like any of the host's, so it is logged and the rules hear of it.
    fn roll_check(&mut self, check: &Check, modifier: i32, bout: &mut Bout) -> TestResult {
        let TransitionDue { who, ref transition, event, checks_in_a_row, .. } = *self.due;
        let table = self.fighter.table;
        // A d20 roll is logged as a bonus against a DC.
        let dc = (self.fighter.sheet.host() == Host::D20).then_some(check.dc);
        let before_bonus = dc.map_or(0, |dc| D20::target(0, dc));
        let mut target = RollTarget::of(check.attribute - before_bonus);
        if check.counts_condition {
            self.fighter.add_condition_to_check(&mut target);
        }
        target.add_from(&check.purpose, check.modifier + modifier);
        let dice = self.fighter.sheet.host().dice();
        let number = before_bonus + target.total();
        let result = self.dice.roll_against(self.streams, transition.stream, dice, number);

        let roll = Roll::new(who.id, Purpose::Rule(check.purpose.clone()), result, target);
        let versus = dc.map(|dc| Box::new(Versus::dc(dc)));
        bout.record(Event::Roll(Roll { forced: self.dice.was_loaded(), versus, ..roll }));

        // A check that a roll has called for could call for another, and so on without end.
        let checks_in_a_row = checks_in_a_row + i32::from(event.is_some_and(FatigueEvent::is_roll));
        if checks_in_a_row <= table.most_checks_in_a_row {
            bout.announce_check(who, table, result, checks_in_a_row);
        }
        table.result_of_check(result)
    }
}
