//! Reading a table: every state that an event can lead to, with its exact chance.

use smallvec::{SmallVec, smallvec};

use super::{
    Amount, Change, Check, EventId, FatigueState, FatigueTable, Occasion, OwnRoll, Test,
    TestResult, Transition, Variable,
};
use crate::dice::SuccessRoll;

/// Some different states, each with its chance.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Outcomes(SmallVec<[(FatigueState, f64); 2]>);

type Chances<T> = SmallVec<[(T, f64); 6]>;

impl Outcomes {
    pub fn certain(state: FatigueState) -> Self {
        Self(smallvec![(state, 1.0)])
    }

    pub fn iter(&self) -> impl Iterator<Item = (&FatigueState, f64)> + Clone {
        self.0.iter().map(|(state, chance)| (state, *chance))
    }

    /// The sum of `figure` over the states, each weighted by its chance.
    pub fn mean(&self, figure: impl Fn(&FatigueState) -> f64) -> f64 {
        self.iter().map(|(state, chance)| chance * figure(state)).sum()
    }

    /// The chance of a state for which `holds` is true.
    pub fn chance(&self, holds: impl Fn(&FatigueState) -> bool) -> f64 {
        self.mean(|state| holds(state).into())
    }

    /// What comes of each state going on to `next` of it.
    pub fn then(&self, next: impl Fn(&FatigueState) -> Self) -> Self {
        let mut all = Self::default();
        for (state, chance) in self.iter() {
            all.add(next(state), chance);
        }
        all.merged()
    }

    fn add(&mut self, part: Self, chance: f64) {
        self.0.extend(part.0.into_iter().map(|(state, share)| (state, chance * share)));
    }

    /// The same outcomes in order, with each state listed once.
    fn merged(mut self) -> Self {
        self.0.sort_by(|(one, _), (other, _)| one.cmp(other));
        self.0.dedup_by(|(later, later_chance), (kept, kept_chance)| {
            let is_same = later == kept;
            if is_same {
                *kept_chance += *later_chance;
            }
            is_same
        });
        self
    }
}

impl FatigueTable {
    /// Where `event` leads from each of the states of `from`.
    pub fn after(
        &self,
        from: Outcomes,
        event: impl Into<EventId>,
        occasion: &Occasion,
    ) -> Outcomes {
        let event = event.into();
        let after_each = |from, occasion: &Occasion| {
            let transitions = self.set_off_by(event, occasion);
            transitions.fold(from, |so_far, next| self.after_one(so_far, next, occasion))
        };
        let (OwnRoll::Against(target), true) = (occasion.roll, self.reads_the_roll_of(event))
        else {
            return after_each(from, occasion);
        };
        // The transitions all see the same roll, so it is settled first.
        let mut all = Outcomes::default();
        for (roll, chance) in self.rolls_told_apart(event, occasion, target) {
            let occasion = Occasion { roll: OwnRoll::Made(roll), ..*occasion };
            all.add(after_each(from.clone(), &occasion), chance);
        }
        all.merged()
    }

    /// One roll for each set of rolls that the transitions of `event` all treat alike.
    fn rolls_told_apart(
        &self,
        event: EventId,
        occasion: &Occasion,
        target: i32,
    ) -> Chances<SuccessRoll> {
        let reads_margin = self.on(event).any(|transition| transition.reads(Variable::RollMargin));
        let mut rolls = Chances::new();
        let mut patterns = SmallVec::<[_; 6]>::new();
        for (roll, chance) in self.distinct_rolls(target) {
            let occasion = Occasion { roll: OwnRoll::Made(roll), ..*occasion };
            let set_off = self.set_off_by(event, &occasion).map(std::ptr::from_ref);
            let pattern =
                (set_off.collect::<SmallVec<[_; 4]>>(), reads_margin.then(|| roll.total()));
            if let Some(place) = patterns.iter().position(|known| *known == pattern) {
                rolls[place].1 += chance;
            } else {
                patterns.push(pattern);
                rolls.push((roll, chance));
            }
        }
        rolls
    }

    fn distinct_rolls(&self, target: i32) -> impl Iterator<Item = (SuccessRoll, f64)> {
        let dice = self.host.dice;
        let throws = dice.distinct_throws().iter();
        throws.map(move |&(faces, chance)| (dice.judge(faces, target), chance))
    }

    /// Where one transition leads from each of the states of `from`.
    pub fn after_one(
        &self,
        from: Outcomes,
        transition: &Transition,
        occasion: &Occasion,
    ) -> Outcomes {
        if from.iter().all(|(state, _)| !self.applies(transition, state, occasion)) {
            return from;
        }
        let mut all = Outcomes::default();
        for (mut state, chance) in from.0 {
            let is_due = self.count(transition, &mut state, occasion);
            let results = is_due.then(|| self.results(transition, &state, occasion)).flatten();
            let Some(results) = results else {
                all.0.push((state, chance));
                continue;
            };
            for (result, share) in results.into_iter().filter(|&(_, share)| share > 0.0) {
                self.add_changes(&mut all, (&state, chance * share), transition, occasion, result);
            }
        }
        all.merged()
    }

    /// Adds to `all` each state that the changes after `result` can make of `before`.
    fn add_changes(
        &self,
        all: &mut Outcomes,
        (before, chance): (&FatigueState, f64),
        transition: &Transition,
        occasion: &Occasion,
        result: TestResult,
    ) {
        let first = all.0.len();
        all.0.push((before.clone(), chance));
        for change in transition.changes_after(result) {
            let sizes = self.sizes(change, before, occasion, result);
            for place in first..all.0.len() {
                // Most changes have one size, so the first is made in place and only the rest in copies.
                for &(levels, share) in &sizes[1..] {
                    let (mut state, chance) = all.0[place].clone();
                    self.apply(transition, change, levels, &mut state);
                    all.0.push((state, chance * share));
                }
                let (levels, share) = sizes[0];
                let (state, chance) = &mut all.0[place];
                self.apply(transition, change, levels, state);
                *chance *= share;
            }
        }
        for (state, _) in &mut all.0[first..] {
            self.settle_caps(state);
        }
    }

    /// The ways in which a transition's test can go, or `None` if he has no die to roll.
    fn results(
        &self,
        transition: &Transition,
        state: &FatigueState,
        occasion: &Occasion,
    ) -> Option<Chances<TestResult>> {
        let failing = |chance: f64| {
            smallvec![(TestResult::new(false), chance), (TestResult::new(true), 1.0 - chance)]
        };
        let modifier = self.test_modifier(transition, state, occasion);
        let is_read_by_total = transition.fails_high || transition.reads_test_margin();
        Some(match transition.test {
            Test::None => smallvec![(TestResult::UNTESTED, 1.0)],
            Test::Dice { ref dice, fails_on } => {
                let fails_on = fails_on + modifier;
                let totals = dice.totals().iter().copied();
                if is_read_by_total {
                    results_of_totals(transition, totals, fails_on)
                } else if fails_on >= dice.dice.highest() {
                    failing(1.0)
                } else {
                    let failures = totals.take_while(|&(total, _)| total <= fails_on);
                    failing(failures.map(|(_, chance)| chance).sum())
                }
            }
            Test::OwnDie { track, fails_on } => {
                let fails_on = fails_on + modifier;
                let sides = i32::from(self.track(track).die_at(state[track])?);
                if is_read_by_total {
                    let faces = (1..=sides).map(|face| (face, 1.0 / f64::from(sides)));
                    results_of_totals(transition, faces, fails_on)
                } else {
                    failing(f64::from(fails_on.clamp(0, sides)) / f64::from(sides))
                }
            }
            Test::Check(ref check) => self.results_of_check(check, modifier, transition, occasion),
        })
    }

    fn results_of_check(
        &self,
        check: &Check,
        modifier: i32,
        transition: &Transition,
        occasion: &Occasion,
    ) -> Chances<TestResult> {
        let condition = if check.counts_condition { occasion.condition_modifier } else { 0 };
        let reads_margin = transition.reads_test_margin();
        let result_of = |roll: SuccessRoll| {
            if reads_margin { self.result_of_check(roll) } else { TestResult::new(roll.success) }
        };
        let rolls = self.distinct_rolls(check.attribute + check.modifier + condition + modifier);
        sum_runs(rolls.map(|(roll, chance)| (result_of(roll), chance)))
    }

    pub fn result_of_check(&self, roll: SuccessRoll) -> TestResult {
        TestResult::with_lead(roll.success, self.host.dice.margin(roll))
    }

    /// How many levels `change` can move, each with its chance. It is never empty.
    fn sizes(
        &self,
        change: &Change,
        state: &FatigueState,
        occasion: &Occasion,
        result: TestResult,
    ) -> Chances<i32> {
        let Amount::Rolled(odds) = &change.amount else {
            return smallvec![(self.most_levels(change, state, occasion, result), 1.0)];
        };
        let track = self.track(change.track);
        let within_track = |total: i32| total.clamp(0, track.span());
        sum_runs(odds.totals().iter().map(|&(total, chance)| (within_track(total), chance)))
    }
}

fn results_of_totals(
    transition: &Transition,
    totals: impl Iterator<Item = (i32, f64)>,
    fails_on: i32,
) -> Chances<TestResult> {
    let reads_margin = transition.reads_test_margin();
    sum_runs(totals.map(|(total, chance)| {
        let result = transition.result_of(total, fails_on);
        (if reads_margin { result } else { result.without_margin() }, chance)
    }))
}

/// Adds up the chances of equal neighbours.
fn sum_runs<T: PartialEq>(chances: impl Iterator<Item = (T, f64)>) -> Chances<T> {
    let mut sums = Chances::<T>::new();
    for (value, chance) in chances {
        match sums.last_mut() {
            Some((last, sum)) if *last == value => *sum += chance,
            _ => sums.push((value, chance)),
        }
    }
    sums
}

#[cfg(test)]
mod tests {
    use std::sync::LazyLock;

    use super::*;
    use crate::dice::{DiceExpr, Faces, SuccessDice};
    use crate::table::{EventSet, Shows, TableBuilder, TableHost, Track, TrackId};

    /// One twenty-sided die, which must reach its target.
    #[derive(Debug)]
    struct RollHigh;

    impl SuccessDice for RollHigh {
        fn dice(&self) -> DiceExpr {
            DiceExpr::single(20)
        }

        fn judge(&self, faces: Faces, target: i32) -> SuccessRoll {
            let critical = matches!(faces.total(), 1 | 20);
            SuccessRoll { dice: faces, target, success: faces.total() >= target, critical }
        }

        fn margin(&self, roll: SuccessRoll) -> i32 {
            roll.total() - roll.target
        }

        fn distinct_throws(&self) -> &[(Faces, f64)] {
            static THROWS: LazyLock<Vec<(Faces, f64)>> = LazyLock::new(|| {
                (1..=20).map(|face| (Faces::new(&[face]).unwrap(), 0.05)).collect()
            });
            &THROWS
        }

        fn narrowest(&self, target: i32, succeeds: bool) -> Faces {
            Faces::new(&[target as u8 - u8::from(!succeeds)]).unwrap()
        }
    }

    #[test]
    fn a_table_is_read_with_the_dice_and_the_points_of_whatever_host_it_is_given() {
        let attack = EventId(0);
        let mut table = TableBuilder::new(TableHost {
            hp: Track::points("hp", 10),
            fp: Track { bottom: -5, ..Track::points("fp", 0) },
            terms: &crate::table::Terms::USUAL,
            dice: &RollHigh,
            attack,
            rolls: Vec::new(),
            rests: EventSet::NONE,
            finer_events: Vec::new(),
        });
        let save = Test::Check(Check::new("save", 15));
        let on_a_critical = Transition::new("overreach").on([attack]).showing(Shows::Critical);
        table.add_transition(on_a_critical.tested_by(save).lose(TrackId::Fp, 1));
        let table = table.finish();

        let occasion = Occasion { roll: OwnRoll::Against(12), ..Occasion::default() };
        let outcomes = table.after(Outcomes::certain(table.fresh()), attack, &occasion);
        assert!((outcomes.chance(|state| state.fp == -1) - 0.1 * 0.7).abs() < 1e-12);
        assert!(outcomes.iter().all(|(state, _)| state.hp == 10), "this host's FP cost no HP");
    }
}
