//! Building a fighter's routine from his table. Each host adds its own kinds of turn.

use std::sync::Arc;

use super::{Routine, RoutineEvent, TransitionMatrix, TurnKind, what_lasts};
use crate::combat::{ActionCost, Exertion, FatigueEvent, Fighter, RestKind};
use crate::table::{
    FatigueOption, FatigueState, FatigueTable, Occasion, Outcomes, StateSpace, Timing,
};

pub struct RoutineBuilder<'a> {
    pub me: &'a Fighter<'a>,
    pub table: &'a FatigueTable,
    pub space: StateSpace,
    /// The hit points that a wound costs him.
    pub injury: i32,
    /// Whether his usual attack is with a missile.
    pub is_missile: bool,
    /// Those made so far, since many events have the same transitions and can share one.
    matrices: Vec<(FatigueEvent, Arc<TransitionMatrix>)>,
}

impl<'a> RoutineBuilder<'a> {
    pub fn new(me: &'a Fighter<'a>, injury: i32) -> Self {
        let table = me.table;
        Self {
            me,
            table,
            space: StateSpace::of(table),
            injury,
            is_missile: false,
            matrices: Vec::new(),
        }
    }

    /// A state stands for a whole band of HP and FP, so it gives him its effects but not its points.
    pub fn in_state<T>(&self, state: &FatigueState, fact: impl FnOnce(&Fighter) -> T) -> T {
        let supposed = self.me.fatigue_at(state);
        fact(&Fighter { fatigue: self.me.fatigue, ..self.me.with_fatigue(&supposed) })
    }

    pub fn in_each_state<T>(&self, mut fact: impl FnMut(&Fighter) -> T) -> Vec<T> {
        self.space.states().map(|state| self.in_state(&state, &mut fact)).collect()
    }

    /// `event`, happening once, if his table hears it.
    pub fn event(&mut self, event: impl Into<FatigueEvent>) -> Option<RoutineEvent> {
        let event = event.into();
        if !self.table.heard().contains(event) {
            return None;
        }
        let occasion = |event| Occasion {
            injury: self.injury,
            condition_modifier: self.me.sheet.fitness.bonus(&self.me.rules.fp),
            ..self.me.occasion(
                event,
                &ActionCost { is_missile: self.is_missile, ..ActionCost::default() },
            )
        };
        let transitions = |event: FatigueEvent| self.table.on(event).map(std::ptr::from_ref);
        let is_passive =
            |event| matches!(event, FatigueEvent::AllOutDefence | FatigueEvent::Rest(_));
        let alike = self.matrices.iter().find(|(other, _)| {
            is_passive(*other) == is_passive(event)
                && occasion(*other) == occasion(event)
                && transitions(*other).eq(transitions(event))
        });
        let work_out = || {
            let occasion = occasion(event);
            Arc::new(TransitionMatrix::new(self.table, &self.space, |state| {
                let outcomes = self.table.after(Outcomes::certain(state.clone()), event, &occasion);
                if is_passive(event) { what_lasts(self.table, state, outcomes) } else { outcomes }
            }))
        };
        let matrix = alike.map_or_else(work_out, |(_, matrix)| matrix.clone());
        self.matrices.push((event, matrix.clone()));
        Some(RoutineEvent::once(matrix))
    }

    pub fn rest(&mut self, rest: RestKind, gains: Vec<Option<f32>>) -> TurnKind {
        let guarding =
            (rest == RestKind::AllOutDefence).then(|| self.event(FatigueEvent::AllOutDefence));
        let events = guarding.flatten().into_iter().chain(self.event(rest));
        TurnKind { gains, events: events.collect(), is_rest: true }
    }

    /// His options that help himself, and that have this `timing`.
    fn options(&self, timing: Timing) -> impl Iterator<Item = TurnKind> {
        let own = self.table.options.iter().filter(|option| option.gift.is_none());
        own.filter(move |option| option.timing == timing).map(move |option| {
            let is_open = self.space.states().map(|state| option.is_open(self.table, &state));
            TurnKind {
                gains: is_open.map(|is_open| is_open.then_some(0.0)).collect(),
                events: vec![self.taking(option)],
                is_rest: option.takes_turn(),
            }
        })
    }

    /// A routine in which nobody attacks him. To `turns` it adds his options and his forced rests.
    pub fn finish(mut self, mut turns: Vec<TurnKind>) -> Routine {
        turns.extend(self.options(Timing::Turn));
        let must_rest = self.in_each_state(|tired| tired.must_rest);
        for turn in &mut turns {
            for (gain, _) in turn.gains.iter_mut().zip(&must_rest).filter(|(_, must)| **must) {
                *gain = None;
            }
        }
        let forced = must_rest.iter().map(|must| must.then_some(0.0)).collect();
        turns.push(self.rest(RestKind::Forced, forced));
        let free_options = self.options(Timing::Free).collect();
        Routine {
            turns,
            free_options,
            turn_end: Vec::from_iter(self.event(FatigueEvent::TurnEnd)),
            under_attack: Vec::new(),
            round_end: self
                .event(Exertion::RoundEnd)
                .into_iter()
                .chain(self.event(FatigueEvent::TurnStart))
                .collect(),
            harm_taken: vec![0.0; must_rest.len()],
            is_out: self.in_each_state(|tired| tired.effects().out),
            space: self.space,
        }
    }

    pub fn taking(&self, option: &FatigueOption) -> RoutineEvent {
        RoutineEvent::once(TransitionMatrix::new(self.table, &self.space, |state| {
            let from = Outcomes::certain(state.clone());
            self.table.after_one(from, &option.transition, &Occasion::default())
        }))
    }
}
