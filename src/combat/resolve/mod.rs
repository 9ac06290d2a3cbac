//! The resolver: one system that pops steps and plays each out.

mod bonuses;
mod d20;
mod ending;
mod fatigue;
mod gurps;
mod rolling;
mod stages;
mod step;
mod turn;
mod wounds;

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

pub(super) use self::{
    bonuses::RollInProgress,
    step::{Step, TurnInProgress},
};
use self::{gurps::Check, rolling::PendingRoll};
use super::{
    Body, Bout, BoutView, Choice, Event, Fighter, FighterId, FighterTurnState, Host, MoveKind,
    Presence, Refusal, Setup, UsedItems,
    components::{FighterQuery, FighterQueryItem},
    fatigue::QueuedMessage,
    setup::CurrentSetup,
};
use crate::board::Pose;
use crate::dice::{DiceExpr, Generators, Stream};

const ATTACK: Stream = Stream::named("attack");
const DEFENCE: Stream = Stream::named("defence");
const DAMAGE: Stream = Stream::named("damage");
const CHECK: Stream = Stream::named("check");

/// Everything that a host has a fighter roll for.
pub(super) fn streams_of(host: Host) -> &'static [Stream] {
    match host {
        Host::ThreeD6 => &[ATTACK, DEFENCE, DAMAGE, CHECK],
        Host::D20 => &d20::STREAMS,
    }
}

/// All that resolving a step may read or change.
struct Resolver<'a, 'w> {
    setup: &'a Setup,
    bout: &'a mut Bout,
    dice: Generators<'a, 'a>,
    /// By [`FighterId`].
    fighters: &'a mut [FighterQueryItem<'w, 'w>],
}

/// Why the resolver has stopped.
pub(super) enum Stop {
    /// The fatigue rules must hear this first.
    ForTheRules(QueuedMessage),
    /// It has asked a question, or the bout is over.
    ForAnAnswer,
    /// The answer that it was given is not legal, and nothing has changed.
    Refused(Refusal),
}

/// Takes the answer to the pending question, if it is given one, and resolves steps while it can.
pub(super) fn resolve_steps(
    In(answer): In<Option<Choice>>,
    setup: Res<CurrentSetup>,
    mut bout: ResMut<Bout>,
    dice: Generators,
    mut query: Query<FighterQuery>,
) -> Stop {
    if let Some(message) = bout.messages.pop_front() {
        return Stop::ForTheRules(message);
    }
    let mut fighters = SmallVec::<[FighterQueryItem; 6]>::new();
    fighters.extend(query.iter_mut());
    // Query order must decide nothing.
    fighters.sort_unstable_by_key(|fighter| *fighter.id);

    let bout = &mut *bout;
    while let Some(request) = bout.requests.pop() {
        bout.steps.push(request);
    }
    let mut resolver = Resolver { setup: &setup, bout, dice, fighters: &mut fighters };
    if let Some(Err(refusal)) = answer.map(|choice| resolver.take_answer(choice)) {
        return Stop::Refused(refusal);
    }
    while resolver.rules_have_heard_all()
        && resolver.bout.question.is_none()
        && let Some(step) = resolver.bout.steps.pop()
    {
        resolver.resolve(step);
    }
    resolver.bout.messages.pop_front().map_or(Stop::ForAnAnswer, Stop::ForTheRules)
}

impl Resolver<'_, '_> {
    fn fighter(&self, id: FighterId) -> Fighter<'_> {
        self.fighters[id.index()].view(self.setup)
    }

    fn view(&self) -> BoutView<'_> {
        BoutView {
            setup: self.setup,
            progress: &self.bout.progress,
            question: None,
            defenders: None,
            fighters: self.setup.ids().map(|id| self.fighter(id)).collect(),
        }
    }

    fn take_answer(&mut self, choice: Choice) -> Result<(), Refusal> {
        let view = BoutView { question: self.bout.question.as_ref(), ..self.view() };
        view.check(&choice)?;
        let held_back = gurps::holds_back(&view, &choice);
        self.bout.accept(choice, held_back);
        Ok(())
    }

    /// Whether the next step can follow at once, with no trip through the stack.
    fn rules_have_heard_all(&self) -> bool {
        self.bout.messages.is_empty()
    }

    fn body(&mut self, id: FighterId) -> &mut Body {
        &mut self.fighters[id.index()].body
    }

    fn turn_state(&mut self, id: FighterId) -> &mut FighterTurnState {
        &mut self.fighters[id.index()].turn_state
    }

    fn used_items(&mut self, id: FighterId) -> &mut UsedItems {
        &mut self.fighters[id.index()].used_items
    }

    fn is_fighting(&self, id: FighterId) -> bool {
        self.fighters[id.index()].body.presence == Presence::Fighting
    }

    /// Whether he is fighting, or dying and so still taking turns.
    fn is_in_play(&self, id: FighterId) -> bool {
        matches!(self.fighters[id.index()].body.presence, Presence::Fighting | Presence::Dying)
    }

    /// Whether he can go on with what he was doing.
    fn can_act(&self, id: FighterId) -> bool {
        self.is_fighting(id) && !self.fighter(id).body.stunned
    }

    fn place(&mut self, who: FighterId, pose: Pose, how: MoveKind) {
        self.body(who).pose = pose;
        self.bout.record(Event::Moved { who, pose, how });
    }

    /// Rolls damage or healing, and returns the faces and their total.
    fn roll_amount(&mut self, who: FighterId, dice: DiceExpr) -> (SmallVec<[u8; 8]>, i32) {
        self.dice.roll_on(self.fighters[who.index()].streams, DAMAGE, dice)
    }
}
