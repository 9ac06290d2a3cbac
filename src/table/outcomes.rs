//! Reading a table: every state that an event can lead to, with its exact chance.

use smallvec::{SmallVec, smallvec};

use super::{
    Amount, Change, EventId, FatigueState, FatigueTable, Occasion, OwnRoll, Test, TestResult,
    Transition,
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
        self.iter().for_each(|(state, chance)| all.add(next(state), chance));
        all.merged()
    }

    fn add(&mut self, part: Self, chance: f64) {
        self.0.extend(part.0.into_iter().map(|(state, share)| (state, chance * share)));
    }

    fn merged(mut self) -> Self {
        self.0.sort_by(|a, b| a.0.cmp(&b.0));
        self.0.dedup_by(|later, first| {
            let is_same = later.0 == first.0;
            first.1 += if is_same { later.1 } else { 0.0 };
            is_same
        });
        self
    }
}

impl FatigueTable {
    /// Where `event` leads from each of the states of `from`.
    pub fn after(&self, from: Outcomes, event: impl Into<EventId>, on: &Occasion) -> Outcomes {
        let event = event.into();
        if !self.heard().contains(event) {
            return from;
        }
        let in_order = |from, on: &Occasion| {
            self.on(event).fold(from, |so_far, transition| self.after_one(so_far, transition, on))
        };
        let shown = self.on(event).filter_map(|transition| transition.shows);
        let (OwnRoll::Against(target), Some(_)) = (on.roll, shown.clone().next()) else {
            return in_order(from, on);
        };
        // The transitions all see the same roll, so it is settled first. Rolls that none of them
        // tells apart are followed as one.
        let mut kinds: SmallVec<[(u128, SuccessRoll, f64); 6]> = SmallVec::new();
        for (roll, chance) in SuccessRoll::kinds(target) {
            let matches =
                shown.clone().fold(0, |bits, shows| bits << 1 | u128::from(shows.matches(roll)));
            match kinds.iter_mut().find(|kind| kind.0 == matches) {
                Some(kind) => kind.2 += chance,
                None => kinds.push((matches, roll, chance)),
            }
        }
        let mut all = Outcomes::default();
        for (_, roll, chance) in kinds {
            all.add(in_order(from.clone(), &Occasion { roll: OwnRoll::Made(roll), ..*on }), chance);
        }
        all.merged()
    }

    /// Where one transition leads from each of the states of `from`.
    pub fn after_one(&self, from: Outcomes, transition: &Transition, on: &Occasion) -> Outcomes {
        if from.iter().all(|(state, _)| !transition.applies(state, on)) {
            return from;
        }
        let mut all = Outcomes::default();
        for (mut state, chance) in from.0 {
            let is_due = self.count(transition, &mut state, on);
            let Some(results) = is_due.then(|| self.results(transition, &state, on)).flatten()
            else {
                all.0.push((state, chance));
                continue;
            };
            for (result, share) in results.into_iter().filter(|&(_, share)| share > 0.0) {
                let first = all.0.len();
                all.0.push((state.clone(), chance * share));
                for change in transition.changes_after(result) {
                    for at in first..all.0.len() {
                        let sizes = self.sizes(change, &all.0[at].0, on, result);
                        for &(levels, share) in &sizes[1..] {
                            let (mut state, chance) = all.0[at].clone();
                            self.apply(transition, change, levels, &mut state);
                            all.0.push((state, chance * share));
                        }
                        self.apply(transition, change, sizes[0].0, &mut all.0[at].0);
                        all.0[at].1 *= sizes[0].1;
                    }
                }
            }
        }
        all.merged()
    }

    /// The ways in which a transition's test can go, or `None` if he has no die to roll.
    fn results(
        &self,
        transition: &Transition,
        state: &FatigueState,
        on: &Occasion,
    ) -> Option<Chances<TestResult>> {
        let either = |failure: f64| {
            smallvec![(TestResult::new(false), failure), (TestResult::new(true), 1.0 - failure)]
        };
        Some(match transition.test {
            Test::None => smallvec![(TestResult::default(), 1.0)],
            Test::Dice { ref dice, fails_on } if fails_on >= dice.dice.highest() => either(1.0),
            Test::Dice { ref dice, fails_on } => {
                let failures = dice.totals().iter().take_while(|&&(total, _)| total <= fails_on);
                either(failures.map(|(_, chance)| chance).sum())
            }
            Test::OwnDie { track, fails_on } => {
                let sides = i32::from(self.track(track).die_at(state[track])?);
                either(f64::from(fails_on.clamp(0, sides)) / f64::from(sides))
            }
            Test::Check { attribute, modifier, fitness } => {
                let condition = fitness.map_or(0, |fitness| fitness + on.check_penalty);
                let reads_margin =
                    transition.changes().any(|it| matches!(it.amount, Amount::Computed(_)));
                let rolls = SuccessRoll::kinds(attribute + modifier + condition);
                let result = |roll: SuccessRoll| {
                    if reads_margin {
                        TestResult::of_check(roll)
                    } else {
                        TestResult::new(roll.succeeded())
                    }
                };
                sum_runs(rolls.map(|(roll, chance)| (result(roll), chance)))
            }
        })
    }

    /// How many levels `change` can move, each with its chance. It is never empty.
    fn sizes(
        &self,
        change: &Change,
        state: &FatigueState,
        on: &Occasion,
        result: TestResult,
    ) -> Chances<i32> {
        match &change.amount {
            Amount::Rolled(odds) => {
                let track = self.track(change.track);
                let within = |total: i32| total.clamp(0, track.top - track.bottom);
                sum_runs(odds.totals().iter().map(|&(total, chance)| (within(total), chance)))
            }
            Amount::Estimated { track, by_level } => {
                let (moves, mean) = by_level[state[*track] as usize];
                let (moves, whole, part) = (f64::from(moves), mean as i32, f64::from(mean.fract()));
                let sizes =
                    [(0, 1.0 - moves), (whole, moves * (1.0 - part)), (whole + 1, moves * part)];
                sum_runs(sizes.into_iter().filter(|&(_, chance)| chance > 0.0))
            }
            _ => smallvec![(self.most_levels(change, state, on, result), 1.0)],
        }
    }
}

/// Adds up the chances of equal neighbours.
fn sum_runs<T: PartialEq>(chances: impl Iterator<Item = (T, f64)>) -> Chances<T> {
    let mut sums = Chances::<T>::new();
    for (value, chance) in chances {
        match sums.last_mut().filter(|last| last.0 == value) {
            Some(last) => last.1 += chance,
            None => sums.push((value, chance)),
        }
    }
    sums
}
