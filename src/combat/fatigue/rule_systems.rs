//! The systems that rules add, for what a table cannot say.

use std::any::TypeId;

use bevy_ecs::{prelude::*, system::BoxedSystem};

use super::{
    Answered, Declared, FatigueEvent, Happened, QueuedMessage, RestIncurred, TurnBegan,
    WaitTriggered,
};
use crate::combat::{FighterId, Setup};
use crate::table::EventSet;

/// The rules' own systems, by the message that runs them.
///
/// Each is an ordinary Bevy system that takes its message as `In<_>`. It runs only for a fighter who
/// is under its rule. Systems on one message run in the order of their rules, and not as observers,
/// whose order Bevy does not promise.
#[derive(Default)]
pub struct RuleSystems {
    /// The key of the rule whose turn it is to add.
    rule: &'static str,
    happened: Vec<(EventSet, Listener<Happened>)>,
    turn_began: Vec<Listener<TurnBegan>>,
    declared: Vec<Listener<Declared>>,
    wait_triggered: Vec<Listener<WaitTriggered>>,
    answered: Vec<Listener<Answered>>,
    rest_incurred: Vec<Listener<RestIncurred>>,
}

struct Listener<M: 'static> {
    rule: &'static str,
    /// Tells one system from another, since each fighter's settings may ask for the same one again.
    function: TypeId,
    system: BoxedSystem<In<M>>,
    is_initialised: bool,
}

/// Which messages any system listens for. The host sends no others.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::combat) struct Listening {
    pub events: EventSet,
    pub turn_began: bool,
    pub declared: bool,
    pub wait_triggered: bool,
}

impl RuleSystems {
    /// Runs `system` on each of `events`, after the transitions that hear it.
    pub fn on_events<Marker>(
        &mut self,
        events: impl IntoIterator<Item = impl Into<FatigueEvent>>,
        system: impl IntoSystem<In<Happened>, (), Marker> + 'static,
    ) -> &mut Self {
        let events = EventSet::of(events.into_iter().map(Into::<FatigueEvent>::into));
        let listener = Listener::new(self.rule, system);
        match self.happened.iter_mut().find(|(_, known)| known.is_same_as(&listener)) {
            Some((known_events, _)) => *known_events = known_events.union(events),
            None => self.happened.push((events, listener)),
        }
        self
    }

    /// Runs `system` as each turn begins.
    pub fn on_turn_began<Marker>(
        &mut self,
        system: impl IntoSystem<In<TurnBegan>, (), Marker> + 'static,
    ) -> &mut Self {
        Listener::new(self.rule, system).join(&mut self.turn_began);
        self
    }

    /// Runs `system` as each maneuver is declared.
    pub fn on_declared<Marker>(
        &mut self,
        system: impl IntoSystem<In<Declared>, (), Marker> + 'static,
    ) -> &mut Self {
        Listener::new(self.rule, system).join(&mut self.declared);
        self
    }

    /// Runs `system` when a Wait triggers, before its attack.
    pub fn on_wait_triggered<Marker>(
        &mut self,
        system: impl IntoSystem<In<WaitTriggered>, (), Marker> + 'static,
    ) -> &mut Self {
        Listener::new(self.rule, system).join(&mut self.wait_triggered);
        self
    }

    /// Runs `system` when a question that this rule has [asked](crate::combat::Bout::ask) is answered.
    pub fn on_answered<Marker>(
        &mut self,
        system: impl IntoSystem<In<Answered>, (), Marker> + 'static,
    ) -> &mut Self {
        Listener::new(self.rule, system).join(&mut self.answered);
        self
    }

    pub(crate) fn on_rest_incurred<Marker>(
        &mut self,
        system: impl IntoSystem<In<RestIncurred>, (), Marker> + 'static,
    ) -> &mut Self {
        Listener::new(self.rule, system).join(&mut self.rest_incurred);
        self
    }

    pub(super) fn begin_rule(&mut self, key: &'static str) {
        self.rule = key;
    }

    /// The systems of every rule of `setup`, under the ruleset's settings and each fighter's own.
    pub(in crate::combat) fn of(setup: &Setup) -> Self {
        let mut systems = Self::default();
        let own_rules = setup.entrants.iter().filter_map(|entrant| entrant.own_rules.as_ref());
        for rule in &setup.rules.fatigue {
            rule.add_to_systems(&mut systems);
            for own in own_rules.clone().flatten().filter(|own| own.key() == rule.key()) {
                own.add_to_systems(&mut systems);
            }
        }
        systems
    }

    pub(in crate::combat) fn listening(&self) -> Listening {
        let events = self.happened.iter().map(|&(events, _)| events);
        Listening {
            events: events.fold(EventSet::NONE, EventSet::union),
            turn_began: !self.turn_began.is_empty(),
            declared: !self.declared.is_empty(),
            wait_triggered: !self.wait_triggered.is_empty(),
        }
    }

    /// Runs the systems that listen for `message`, if it is one of theirs.
    pub(in crate::combat) fn run(
        &mut self,
        message: QueuedMessage,
        setup: &Setup,
        world: &mut World,
    ) {
        match message {
            QueuedMessage::Happened(happened) => {
                let hearing =
                    self.happened.iter_mut().filter(|(events, _)| events.contains(happened.event));
                let listeners = hearing.map(|(_, listener)| listener);
                run_each(listeners, happened.who.id, happened, setup, world);
            }
            QueuedMessage::TurnBegan(turn) => {
                run_each(&mut self.turn_began, turn.who.id, turn, setup, world);
            }
            QueuedMessage::Declared(turn) => {
                run_each(&mut self.declared, turn.who.id, turn, setup, world);
            }
            QueuedMessage::WaitTriggered(wait) => {
                run_each(&mut self.wait_triggered, wait.who.id, wait, setup, world);
            }
            QueuedMessage::Answered(answer) => {
                let rule = answer.rule.clone();
                let askers = self.answered.iter_mut().filter(|listener| listener.rule == rule);
                run_each(askers, answer.who.id, *answer, setup, world);
            }
            QueuedMessage::RestIncurred(debt) => {
                run_each(&mut self.rest_incurred, debt.who.id, debt, setup, world);
            }
            QueuedMessage::TransitionDue(_)
            | QueuedMessage::PointsChanged
            | QueuedMessage::Request(_) => {}
        }
    }
}

fn run_each<'a, M: Clone + 'static>(
    listeners: impl IntoIterator<Item = &'a mut Listener<M>>,
    who: FighterId,
    message: M,
    setup: &Setup,
    world: &mut World,
) {
    for listener in listeners {
        if setup.rules_of(who).iter().any(|rule| rule.key() == listener.rule) {
            listener.run(message.clone(), world);
        }
    }
}

impl<M: 'static> Listener<M> {
    fn new<S: IntoSystem<In<M>, (), Marker> + 'static, Marker>(
        rule: &'static str,
        system: S,
    ) -> Self {
        let system = Box::new(IntoSystem::into_system(system));
        Self { rule, function: TypeId::of::<S>(), system, is_initialised: false }
    }

    fn is_same_as(&self, other: &Self) -> bool {
        self.rule == other.rule && self.function == other.function
    }

    fn join(self, listeners: &mut Vec<Self>) {
        if !listeners.iter().any(|known| known.is_same_as(&self)) {
            listeners.push(self);
        }
    }

    fn run(&mut self, message: M, world: &mut World) {
        if !std::mem::replace(&mut self.is_initialised, true) {
            self.system.initialize(world);
        }
        match self.system.run(message, world) {
            Ok(()) | Err(bevy_ecs::system::RunSystemError::Skipped(_)) => {}
            Err(error) => panic!("a system of the rule `{}` cannot run: {error}", self.rule),
        }
    }
}
