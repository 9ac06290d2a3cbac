//! What each state of fatigue is worth.
//!
//! A fighter's table, with what each state does to his blows and defences, is a small decision
//! process: each round he attacks, rests or takes an option, and then he is attacked. Solving it
//! gives the worth of every state, so the AI paces itself under any rule without naming one. Values
//! are in turns of the fighter's own fresh attack.

use std::sync::OnceLock;

use super::constants::{HORIZONS, OUT_OF_THE_FIGHT, PRESSURES, SOLVING_ROUNDS, UNDERGONE};
use super::transition_matrix::{PointPrices, TransitionMatrix};
use crate::combat::{ActionCost, Exertion, FatigueEvent, Fighter, RestKind};
use crate::table::{FatigueEffects, FatigueState, LevelRange, Occasion, Outcomes, StateSpace};

/// The index of the entry nearest to `value`.
pub(super) fn nearest(table: &[f32], value: f32) -> usize {
    table.windows(2).take_while(|pair| 2.0 * value > pair[0] + pair[1]).count()
}

/// How well a fighter does in some state, as a multiple of how he does fresh.
#[derive(Debug, Clone, Copy)]
pub(super) struct Form {
    pub deals: f32,
    pub takes: f32,
}

/// How a fighter usually spends his turns, and what he usually meets.
pub(super) struct Habits {
    /// The kinds of turn in which he does harm, each with its share of them and its events.
    pub attacking: Vec<(f32, Vec<FatigueEvent>)>,
    /// The rests that he can choose, each with the attacks that it adds and the harm that it spares.
    pub rests: Vec<(RestKind, Form)>,
    /// The hit points that a wound costs him.
    pub injury: i32,
}

/// One fighter's decision process.
pub(super) struct Pacing {
    space: StateSpace,
    states: Vec<StateFacts>,
    habits: Habits,
    /// For each event that his table hears, a place in `matrices`.
    events: Vec<(FatigueEvent, usize)>,
    matrices: Vec<TransitionMatrix>,
    options: Vec<OwnOption>,
    solved: [[OnceLock<StateValues>; PRESSURES.len()]; HORIZONS.len()],
}

struct StateFacts {
    form: Form,
    can_attack: bool,
    can_defend: bool,
    must_rest: bool,
    is_out: bool,
}

/// An option that helps the one who takes it.
struct OwnOption {
    takes_turn: bool,
    is_open: Vec<bool>,
    matrix: TransitionMatrix,
}

/// The worth of each state, by its number.
pub(super) struct StateValues {
    /// With his turn next.
    pub before_turn: Vec<f32>,
    /// With his maneuver made, and the end of his turn and his foes' turns next.
    pub after_maneuver: Vec<f32>,
}

impl Pacing {
    pub fn new(me: &Fighter, habits: Habits, form: impl Fn(&Fighter) -> Form) -> Self {
        let (table, space) = (me.fatigue.table(), StateSpace::of(me.fatigue.table()));
        let mut forms: Vec<((FatigueEffects, bool), Form)> = Vec::new();
        let states = space.states().map(|state| {
            let fatigue = me.fatigue.at(state);
            let (tired, effects) = (Fighter { fatigue: &fatigue, ..*me }, *fatigue.effects());
            let can_pay = tired.fp_to_pay(&ActionCost::of(Exertion::Defence)).is_some();
            // Neighbouring states mostly have the same effects, and a form is slow to work out.
            let known = forms.iter().rev().take(64).find(|(key, _)| *key == (effects, can_pay));
            let known = known.map(|&(_, form)| form);
            let form = known.unwrap_or_else(|| {
                let fatigue = if can_pay { fatigue.clone() } else { fatigue.defenceless() };
                forms.push(((effects, can_pay), form(&Fighter { fatigue: &fatigue, ..*me })));
                forms[forms.len() - 1].1
            });
            StateFacts {
                form,
                can_attack: tired.is_fit_to_attack(),
                can_defend: can_pay && !effects.cannot_defend,
                must_rest: effects.must_rest,
                is_out: effects.out,
            }
        });
        let states = states.collect();

        let attacking = habits.attacking.iter().flat_map(|(_, events)| events.iter().copied());
        let rests = habits.rests.iter().map(|&(rest, _)| rest).chain([RestKind::Forced]);
        let others = UNDERGONE.map(|(it, _)| it).into_iter().chain([Exertion::RoundEnd]);
        let used = attacking.chain(rests.map(Into::into)).chain(others.map(Into::into));
        let (mut events, mut matrices) = (Vec::<(FatigueEvent, usize)>::new(), Vec::new());
        for event in used.chain([FatigueEvent::TurnEnd]).filter(|&it| table.heard().contains(it)) {
            let occasion = |event| Occasion {
                injury: habits.injury,
                ..me.occasion(event, &ActionCost::default())
            };
            let transitions = |event: FatigueEvent| table.on(event).map(std::ptr::from_ref);
            let alike = events.iter().find(|&&(other, _)| {
                occasion(other) == occasion(event) && transitions(other).eq(transitions(event))
            });
            let at = alike.map_or(matrices.len(), |&(_, at)| at);
            if at == matrices.len() {
                let occasion = occasion(event);
                matrices.push(TransitionMatrix::new(&space, |state| {
                    table.after(Outcomes::certain(state.clone()), event, &occasion)
                }));
            }
            events.push((event, at));
        }

        let options = table.options.iter().filter(|option| option.gift.is_none()).map(|option| {
            let is_open = |state: FatigueState| {
                LevelRange::all_hold(&option.transition.conditions, &state)
                    && option.is_affordable(table, &state)
            };
            OwnOption {
                takes_turn: option.takes_turn,
                is_open: space.states().map(is_open).collect(),
                matrix: TransitionMatrix::new(&space, |state| {
                    table.after_one(
                        Outcomes::certain(state.clone()),
                        &option.transition,
                        &Occasion::default(),
                    )
                }),
            }
        });
        let options = options.collect();
        Self { space, states, habits, events, matrices, options, solved: Default::default() }
    }

    /// The mean of `values` over `outcomes`, less its value at `from`.
    pub fn change(&self, values: &[f32], from: &FatigueState, outcomes: &Outcomes) -> f32 {
        let before = values[self.space.index(from)];
        let changes = outcomes.iter().map(|(to, chance)| {
            chance as f32 * (values[self.space.index_after(from, to)] - before)
        });
        changes.sum()
    }

    /// The worth of every state, solved on first use.
    pub fn values(
        &self,
        horizon: usize,
        pressure: usize,
        prices: impl Fn() -> PointPrices,
    ) -> &StateValues {
        self.solved[horizon][pressure]
            .get_or_init(|| self.solve(HORIZONS[horizon], PRESSURES[pressure], prices()))
    }

    fn solve(&self, horizon: f32, defences: f32, prices: PointPrices) -> StateValues {
        let before = |event: FatigueEvent, after: &[f32]| match self
            .events
            .iter()
            .find(|&&(known, _)| known == event)
        {
            Some(&(_, at)) => self.matrices[at].worth_before(after, prices),
            None => after.to_vec(),
        };
        let goes_on = 1.0 - 1.0 / horizon;
        let hold_the_fallen = |values: &mut [f32]| {
            let fallen = values.iter_mut().zip(&self.states).filter(|(_, facts)| facts.is_out);
            fallen.for_each(|(value, _)| *value = -OUT_OF_THE_FIGHT * horizon);
        };
        let zeros = vec![0.0; self.states.len()];
        let mut values = StateValues { before_turn: zeros.clone(), after_maneuver: zeros };
        for _ in 0..(SOLVING_ROUNDS * horizon) as usize {
            let mut worth = before(Exertion::RoundEnd.into(), &values.before_turn);
            for (exertion, times) in UNDERGONE.into_iter().rev() {
                let times = times * defences;
                for time in 0..times.ceil() as usize {
                    hold_the_fallen(&mut worth);
                    let (undergone, chance) =
                        (before(exertion.into(), &worth), (times - time as f32).min(1.0));
                    for ((worth, undergone), facts) in
                        worth.iter_mut().zip(undergone).zip(&self.states)
                    {
                        if exertion != Exertion::Defence || facts.can_defend {
                            *worth += chance * (undergone - *worth);
                        }
                    }
                }
            }
            for (worth, facts) in worth.iter_mut().zip(&self.states) {
                *worth = goes_on * *worth - facts.form.takes;
            }
            hold_the_fallen(&mut worth);
            values.after_maneuver = before(FatigueEvent::TurnEnd, &worth);
            hold_the_fallen(&mut values.after_maneuver);
            values.before_turn = self.best_turns(&values.after_maneuver, prices, before);
            hold_the_fallen(&mut values.before_turn);
        }
        values
    }

    /// The worth of each state as his turn comes, if he makes the best of it.
    fn best_turns(
        &self,
        after: &[f32],
        prices: PointPrices,
        before: impl Fn(FatigueEvent, &[f32]) -> Vec<f32>,
    ) -> Vec<f32> {
        let can_attack =
            |facts: &StateFacts| if facts.can_attack { facts.form.deals } else { f32::MIN };
        let mut best: Vec<f32> = self.states.iter().map(can_attack).collect();
        for (share, events) in &self.habits.attacking {
            let worth =
                events.iter().rev().fold(after.to_vec(), |worth, &event| before(event, &worth));
            best.iter_mut().zip(worth).for_each(|(best, worth)| *best += share * worth);
        }
        for &(rest, benefit) in &self.habits.rests {
            for ((best, worth), facts) in
                best.iter_mut().zip(before(rest.into(), after)).zip(&self.states)
            {
                *best = best.max(worth + benefit.deals + benefit.takes * facts.form.takes);
            }
        }
        let take_options = |best: &mut [f32], takes_turn: bool, after: &[f32]| {
            for option in self.options.iter().filter(|option| option.takes_turn == takes_turn) {
                let worth =
                    option.matrix.worth_before(after, prices).into_iter().zip(&option.is_open);
                for (best, (worth, _)) in
                    best.iter_mut().zip(worth).filter(|(_, (_, is_open))| **is_open)
                {
                    *best = best.max(worth);
                }
            }
        };
        take_options(&mut best, true, after);
        for ((best, worth), facts) in
            best.iter_mut().zip(before(RestKind::Forced.into(), after)).zip(&self.states)
        {
            *best = if facts.must_rest { worth } else { *best };
        }
        let with_no_free_option = best.clone();
        take_options(&mut best, false, &with_no_free_option);
        best
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::table::{Amount, Change, EventSet, FatigueTable, Scale, Track, Transition};

    /// A pool of 10. Attacking and defending cost a point each, and a rest gives 2 back.
    fn pool() -> Pacing {
        let mut table = FatigueTable::default();
        let track = table.add_track(Track::new("pool", "Pool", Scale::Points, 10));
        let changes: [(FatigueEvent, _); 3] = [
            (Exertion::Attack.into(), Change::lose(track, Amount::Fixed(1))),
            (Exertion::Defence.into(), Change::lose(track, Amount::Fixed(1))),
            (RestKind::DoNothing.into(), Change::gain(track, Amount::Fixed(2))),
        ];
        let space = StateSpace::of(&table);
        let matrices = changes.iter().map(|(_, change)| {
            let blank = Transition::new("test", "test", EventSet::default());
            let transition = Transition { on_failure: vec![change.clone()], ..blank };
            TransitionMatrix::new(&space, |state| {
                table.after_one(Outcomes::certain(state.clone()), &transition, &Occasion::default())
            })
        });
        let facts = |has_points: bool| StateFacts {
            form: Form { deals: 1.0, takes: if has_points { 1.0 } else { 2.0 } },
            can_attack: has_points,
            can_defend: has_points,
            must_rest: false,
            is_out: false,
        };
        Pacing {
            states: space.states().map(|state| facts(state[track] > 0)).collect(),
            habits: Habits {
                attacking: vec![(1.0, vec![Exertion::Attack.into()])],
                rests: vec![(RestKind::DoNothing, Form { deals: 0.0, takes: 0.0 })],
                injury: 3,
            },
            events: changes.iter().map(|&(event, _)| event).zip(0..).collect(),
            matrices: matrices.collect(),
            options: Vec::new(),
            solved: Default::default(),
            space,
        }
    }

    #[test]
    fn more_points_are_never_worth_less_however_hard_he_is_pressed() {
        for defences in PRESSURES {
            let values = pool().solve(14.0, defences, PointPrices { fp: 0.5, hp: 0.5 }).before_turn;
            assert!(values[0] < values[10], "{values:?}");
            assert!(values.windows(2).all(|pair| pair[1] > pair[0] - 1e-3), "{values:?}");
        }
    }
}
