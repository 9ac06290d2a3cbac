//! What each state of fatigue is worth.
//!
//! A fighter's table, with what each state does to him, is a small decision process: each round he
//! takes one of a few kinds of turn, and then things happen to him. Solving it gives the worth of
//! every state, so the AI paces itself under any rule without naming one. States that play alike get
//! the very same worth, so a rule that can change nothing changes no choice.

mod builder;
mod lapsing;
mod transition_matrix;

use std::sync::{Arc, OnceLock};

pub use self::{
    builder::RoutineBuilder,
    lapsing::what_lasts,
    transition_matrix::{PointPrices, TransitionMatrix},
};
use crate::table::{FatigueState, Outcomes, StateSpace};

/// The lengths of fight, in rounds still to go, for which a routine is solved.
const HORIZONS: [f32; 6] = [1.5, 2.5, 4.0, 6.0, 9.0, 14.0];
/// The numbers of defences a round for which it is solved.
const PRESSURES: [f32; 4] = [0.3, 0.75, 1.4, 2.4];
/// It is solved for this many times the rounds to go.
const SOLVING_ROUNDS: f32 = 3.0;
/// His shortfall is what this many free turns of rest would give him back.
const TURNS_TO_RECOVER: usize = 4;
/// Turns that being out of the fight is reckoned to cost, for each round of it.
pub const OUT_OF_THE_FIGHT: f32 = 3.0;

/// How a fighter usually spends his rounds. Each list of numbers or flags has one for each state.
pub struct Routine {
    pub space: StateSpace,
    /// The kinds of turn that he can take. One must be open to him in every state.
    pub turns: Vec<TurnKind>,
    /// What he may do for free before his turn.
    pub free_options: Vec<TurnKind>,
    pub turn_end: Vec<RoutineEvent>,
    /// What he undergoes for each defence that he is called on to make.
    pub under_attack: Vec<RoutineEvent>,
    /// The end of the round, and the start of his next turn.
    pub round_end: Vec<RoutineEvent>,
    /// The harm that he takes in a round.
    pub harm_taken: Vec<f32>,
    pub is_out: Vec<bool>,
}

pub struct TurnKind {
    /// What it achieves, or `None` where it is not open to him.
    pub gains: Vec<Option<f32>>,
    pub events: Vec<RoutineEvent>,
    pub is_rest: bool,
}

/// Something that his table hears.
#[derive(Clone)]
pub struct RoutineEvent {
    pub matrix: Arc<TransitionMatrix>,
    /// How often it happens. A fraction is a chance.
    pub times: f32,
    /// The states in which it can happen, if not all.
    pub only_in: Option<Arc<[bool]>>,
    /// If set, it is a price that he may choose to pay, and this is what he gets for it.
    pub buys: Option<f32>,
}

impl RoutineEvent {
    /// It happens once, in any state.
    pub fn once(matrix: impl Into<Arc<TransitionMatrix>>) -> Self {
        Self { matrix: matrix.into(), times: 1.0, only_in: None, buys: None }
    }
}

/// How long and how hard a fight is expected to be, to the nearest case that is solved.
#[derive(Debug, Clone, Copy, Hash)]
pub struct Outlook {
    horizon: u8,
    pressure: u8,
}

impl Outlook {
    pub fn new(rounds: f32, defences_a_round: f32) -> Self {
        let nearest = |cases: &[f32], value: f32| {
            cases.windows(2).take_while(|pair| 2.0 * value > pair[0] + pair[1]).count() as u8
        };
        Self {
            horizon: nearest(&HORIZONS, rounds),
            pressure: nearest(&PRESSURES, defences_a_round),
        }
    }

    pub fn rounds(self) -> f32 {
        HORIZONS[usize::from(self.horizon)]
    }
}

/// A routine, with the solutions that have been asked for so far.
pub struct Pacing {
    routine: Routine,
    solved: [[OnceLock<StateValues>; PRESSURES.len()]; HORIZONS.len()],
}

/// The worth of each state, by its number.
pub struct StateValues {
    /// With his turn next.
    pub before_turn: Vec<f32>,
    /// With his maneuver made, and the end of his turn and his foes' turns next.
    pub after_maneuver: Vec<f32>,
    /// How much better off he would be in the best state that rest can get him back to.
    pub shortfall: Vec<f32>,
}

impl Pacing {
    pub fn new(routine: Routine) -> Self {
        Self { routine, solved: Default::default() }
    }

    pub fn index(&self, state: &FatigueState) -> usize {
        self.routine.space.index(state)
    }

    /// The mean of `values` over `outcomes`, less its value at `from`.
    pub fn change(&self, values: &[f32], from: &FatigueState, outcomes: &Outcomes) -> f32 {
        let space = &self.routine.space;
        let before = values[space.index(from)];
        let changes = outcomes
            .iter()
            .map(|(to, chance)| chance as f32 * (values[space.index_after(from, to)] - before));
        changes.sum()
    }

    /// The worth of every state, solved on first use.
    pub fn values(&self, outlook: Outlook, prices: impl Fn() -> PointPrices) -> &StateValues {
        let pressure = usize::from(outlook.pressure);
        self.solved[usize::from(outlook.horizon)][pressure].get_or_init(|| {
            let solver =
                Solver { routine: &self.routine, rounds: outlook.rounds(), prices: prices() };
            solver.solve(PRESSURES[pressure])
        })
    }
}

struct Solver<'a> {
    routine: &'a Routine,
    rounds: f32,
    prices: PointPrices,
}

impl Solver<'_> {
    /// Value iteration, working back from the end of each round to its start.
    fn solve(&self, defences: f32) -> StateValues {
        let routine = self.routine;
        let goes_on = 1.0 - 1.0 / self.rounds;
        let mut before_turn = vec![0.0; routine.is_out.len()];
        let mut after_maneuver = before_turn.clone();
        for _ in 0..(SOLVING_ROUNDS * self.rounds) as usize {
            let worth = self.before(&routine.round_end, 1.0, before_turn);
            let mut worth = self.before(&routine.under_attack, defences, worth);
            for (worth, harm) in worth.iter_mut().zip(&routine.harm_taken) {
                *worth = goes_on * *worth - harm;
            }
            after_maneuver = self.before(&routine.turn_end, 1.0, self.with_the_fallen(worth));
            before_turn = self.best_turns(&after_maneuver);
        }
        StateValues { shortfall: self.shortfall(&before_turn), before_turn, after_maneuver }
    }

    /// The worth of each state as his turn comes, if he makes the best of it.
    fn best_turns(&self, after_maneuver: &[f32]) -> Vec<f32> {
        let mut best = vec![f32::MIN; after_maneuver.len()];
        for turn in &self.routine.turns {
            self.raise_to(turn, after_maneuver, 1.0, &mut best);
        }
        let with_no_option = best.clone();
        for option in &self.routine.free_options {
            self.raise_to(option, &with_no_option, 1.0, &mut best);
        }
        self.with_the_fallen(best)
    }

    fn shortfall(&self, before_turn: &[f32]) -> Vec<f32> {
        let mut rested = before_turn.to_vec();
        for _ in 0..TURNS_TO_RECOVER {
            let after_rest = self.before(&self.routine.turn_end, 1.0, rested.clone());
            for rest in self.routine.turns.iter().filter(|turn| turn.is_rest) {
                self.raise_to(rest, &after_rest, 0.0, &mut rested);
            }
        }
        rested.iter().zip(before_turn).map(|(rested, now)| rested - now).collect()
    }

    /// Raises `best` wherever `turn` is open and worth more, counting that `share` of its own gain.
    fn raise_to(&self, turn: &TurnKind, after: &[f32], share: f32, best: &mut [f32]) {
        let worth = self.before(&turn.events, 1.0, after.to_vec());
        for ((best, worth), gain) in best.iter_mut().zip(worth).zip(&turn.gains) {
            if let Some(gain) = gain {
                *best = best.max(worth + share * gain);
            }
        }
    }

    /// The worth of each state before `events` happen `scale` times over, given its `worth` after.
    fn before(&self, events: &[RoutineEvent], scale: f32, mut worth: Vec<f32>) -> Vec<f32> {
        for event in events.iter().rev() {
            let times = event.times * scale;
            for time in 0..times.ceil() as usize {
                let chance = (times - time as f32).min(1.0);
                let gains = event.matrix.gains(&worth, self.prices).enumerate();
                let earlier = gains.map(|(state, gain)| {
                    let happens = event.only_in.as_ref().is_none_or(|states| states[state]);
                    // The more often he has to defend, the less of his round's harm rides on each.
                    let gain = event.buys.map_or(gain, |bought| (gain + bought / scale).max(0.0));
                    if happens { worth[state] + chance * gain } else { worth[state] }
                });
                worth = self.with_the_fallen(earlier.collect());
            }
        }
        worth
    }

    /// One who is out stays out, whatever the table would go on to do.
    fn with_the_fallen(&self, mut worth: Vec<f32>) -> Vec<f32> {
        for (worth, _) in worth.iter_mut().zip(&self.routine.is_out).filter(|(_, is_out)| **is_out)
        {
            *worth = -OUT_OF_THE_FIGHT * self.rounds;
        }
        worth
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::combat::ThreeD6;
    use crate::table::{
        Amount, Change, EventId, EventSet, Occasion, TableBuilder, TableHost, Track, Transition,
    };

    const PRICES: PointPrices = PointPrices { fp: 0.5, hp: 0.5, soak: 0.5 };

    /// A pool of 10. Attacking and defending cost a point each, and a rest gives 2 back. With none
    /// left, his blows count for `spent_blow`.
    fn pool(spent_blow: f32) -> Pacing {
        let mut table = TableBuilder::new(TableHost {
            hp: Track::points("hp", 1),
            fp: Track::points("fp", 0),
            terms: &crate::table::Terms::USUAL,
            dice: &ThreeD6,
            attack: EventId(0),
            rolls: Vec::new(),
            rests: EventSet::NONE,
            finer_events: Vec::new(),
        });
        let track = table.add_track(Track::points("pool", 10));
        let table = table.finish();
        let space = StateSpace::of(&table);
        let event = |change: Change| {
            let transition = Transition { on_failure: vec![change], ..Transition::new("test") };
            let matrix = TransitionMatrix::new(&table, &space, |state| {
                table.after_one(Outcomes::certain(state.clone()), &transition, &Occasion::default())
            });
            vec![RoutineEvent::once(matrix)]
        };
        let effort = event(Change::lose(track, Amount::Fixed(1)));
        let blows =
            space.states().map(|state| Some(if state[track] > 0 { 1.0 } else { spent_blow }));
        let attack = TurnKind { gains: blows.collect(), events: effort.clone(), is_rest: false };
        let breather = event(Change::gain(track, Amount::Fixed(2)));
        let rest = TurnKind { gains: vec![Some(0.0); 11], events: breather, is_rest: true };
        Pacing::new(Routine {
            turns: vec![attack, rest],
            free_options: Vec::new(),
            turn_end: Vec::new(),
            under_attack: effort,
            round_end: Vec::new(),
            harm_taken: vec![1.0; 11],
            is_out: vec![false; 11],
            space,
        })
    }

    #[test]
    fn more_points_are_never_worth_less_however_hard_he_is_pressed() {
        for defences in PRESSURES {
            let pacing = pool(0.0);
            let values = pacing.values(Outlook::new(14.0, defences), || PRICES);
            let worth = &values.before_turn;
            assert!(worth[0] < worth[10], "{worth:?}");
            assert!(worth.windows(2).all(|pair| pair[1] > pair[0] - 1e-3), "{worth:?}");
            assert!(values.shortfall[0] > 0.5 && values.shortfall[10] < 1e-3);
        }
    }

    #[test]
    fn states_that_play_alike_have_the_very_same_worth() {
        let pacing = pool(1.0);
        let values = pacing.values(Outlook::new(9.0, 1.4), || PRICES);
        assert_eq!(values.before_turn, [values.before_turn[0]; 11]);
        assert_eq!(values.shortfall, [0.0; 11]);
    }
}
