//! The resolver: one system that pops steps and plays each out.

mod attack;
mod casting;
mod checks;
mod ending;
mod fatigue;
mod movement;
mod stages;
mod step;
mod turn;
mod wounds;

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use self::checks::Check;
pub(super) use self::step::{Step, TurnInProgress};
use super::{
    Body, Bout, BoutView, Choice, Event, Exertion, FatigueEvent, Fighter, FighterId,
    FighterTurnState, Presence, Purpose, Refusal, Roll, RollTarget, RolledWith, Setup, TargetSum,
    ThreeD6, UsedItems,
    components::{FighterQuery, FighterQueryItem},
    fatigue::QueuedMessage,
    setup::CurrentSetup,
};
use crate::dice::{DiceExpr, Generators, Stream, SuccessRoll};

const ATTACK: Stream = Stream::named("attack");
const DEFENCE: Stream = Stream::named("defence");
const DAMAGE: Stream = Stream::named("damage");
const CHECK: Stream = Stream::named("check");
pub(super) const HOST_STREAMS: [Stream; 4] = [ATTACK, DEFENCE, DAMAGE, CHECK];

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

/// A success roll that is about to be made.
struct PendingRoll {
    who: FighterId,
    purpose: Purpose,
    target: RollTarget,
    physical: bool,
    against: Option<FighterId>,
    using: Option<RolledWith>,
    exertion: Option<Exertion>,
}

impl PendingRoll {
    fn physical(who: FighterId, purpose: Purpose, target: RollTarget) -> Self {
        Self { who, purpose, target, physical: true, against: None, using: None, exertion: None }
    }

    fn against(self, foe: FighterId, using: RolledWith, exertion: Exertion) -> Self {
        Self { against: Some(foe), using: Some(using), exertion: Some(exertion), ..self }
    }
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
        let held_back = movement::holds_back(&view, &choice);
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

    /// Whether he can go on with what he was doing.
    fn can_act(&self, id: FighterId) -> bool {
        self.is_fighting(id) && !self.fighter(id).body.stunned
    }

    /// Rolls, logs, and tells the rules. What follows from the result belongs in a later step, so
    /// that the fatigue rules act first.
    fn roll(&mut self, pending: PendingRoll) -> SuccessRoll {
        let PendingRoll { who, purpose, target, physical, against, using, exertion } = pending;
        let stream = match purpose {
            Purpose::Attack => ATTACK,
            Purpose::Defence => DEFENCE,
            _ => CHECK,
        };
        let roller = self.fighters[who.index()].streams;
        let result = self.dice.roll_against(roller, stream, &ThreeD6, target.total());
        if matches!(purpose, Purpose::Attack | Purpose::Cast) {
            self.bout.current_turn.attack_roll = Some(result);
        }
        let forced = self.dice.was_loaded();
        let roll = Roll::new(who, purpose, result, target);
        self.bout.record(Event::Roll(Roll { physical, against, using, forced, ..roll }));

        if let Some(exertion) = exertion {
            self.announce_roll(who, exertion.into(), result);
        }
        let any_roll = if physical { FatigueEvent::PhysicalRoll } else { FatigueEvent::MentalRoll };
        self.announce_roll(who, any_roll, result);
        result
    }

    /// Rolls damage or healing, and returns the faces and their total.
    fn roll_amount(&mut self, who: FighterId, dice: DiceExpr) -> (SmallVec<[u8; 8]>, i32) {
        self.dice.roll_on(self.fighters[who.index()].streams, DAMAGE, dice)
    }
}
