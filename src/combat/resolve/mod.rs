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

use std::sync::Arc;

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

pub(super) use self::{
    checks::Check,
    movement::holds_back,
    step::{Step, TurnInProgress},
};
use super::{
    Body, Bout, BoutView, Event, Exertion, Fighter, FighterId, FighterTurnState, Presence, Purpose,
    Roll, RollTarget, Rolled, RolledWith, Setup, TargetSum, UsedItems,
    components::{FighterQuery, FighterQueryItem},
};
use crate::dice::{Dice, Stream, SuccessRoll};

#[derive(Resource)]
pub(super) struct CurrentSetup(pub Arc<Setup>);

/// All that resolving a step may read or change.
struct Resolver<'a> {
    setup: &'a Setup,
    bout: &'a mut Bout,
    dice: &'a mut Dice,
    fighters: SmallVec<[FighterQueryItem<'a, 'a>; 6]>,
}

/// Resolves steps until one sends a message, a question is asked, or none is left.
pub(super) fn resolve_steps(
    setup: Res<CurrentSetup>,
    mut bout: ResMut<Bout>,
    mut dice: ResMut<Dice>,
    mut fighters: Query<FighterQuery>,
) {
    let mut fighters: SmallVec<_> = fighters.iter_mut().collect();
    // Query order must decide nothing.
    fighters.sort_unstable_by_key(|fighter: &FighterQueryItem| *fighter.id);

    let bout = &mut *bout;
    bout.steps.extend(bout.requests.drain(..).rev());
    let mut resolver = Resolver { setup: &setup.0, bout, dice: &mut dice, fighters };
    while resolver.bout.queued_messages.is_empty()
        && resolver.bout.question.is_none()
        && let Some(step) = resolver.bout.steps.pop()
    {
        resolver.resolve(step);
    }
}

/// A 3d6 roll that is about to be made.
struct PendingRoll {
    who: FighterId,
    purpose: Purpose,
    target: RollTarget,
    physical: bool,
    against: Option<FighterId>,
    using: Option<RolledWith>,
    exertion: Option<Exertion>,
    token: i32,
}

impl PendingRoll {
    fn physical(who: FighterId, purpose: Purpose, target: RollTarget) -> Self {
        Self {
            who,
            purpose,
            target,
            physical: true,
            against: None,
            using: None,
            exertion: None,
            token: 0,
        }
    }

    fn against(self, foe: FighterId, using: RolledWith, exertion: Exertion) -> Self {
        Self { against: Some(foe), using: Some(using), exertion: Some(exertion), ..self }
    }
}

impl Resolver<'_> {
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
        const ATTACK: Stream = Stream::named("attack");
        const DEFENCE: Stream = Stream::named("defence");
        const CHECK: Stream = Stream::named("check");
        let PendingRoll { who, purpose, target, physical, against, using, exertion, token } =
            pending;
        let stream = match &purpose {
            Purpose::Attack => ATTACK,
            Purpose::Defence => DEFENCE,
            Purpose::Rule(name) => Stream::named(name),
            _ => CHECK,
        };
        let result = self.dice.roll_against(who, stream, target.total());
        if matches!(purpose, Purpose::Attack | Purpose::Cast) {
            self.bout.current_turn.attack_roll = Some(result);
        }
        if let Some(exertion) = exertion {
            self.exert_with(who, exertion, Some(result));
        }
        self.send(who, |who| Rolled { who, purpose: purpose.clone(), physical, result, token });
        let (roll, forced) = (Roll::new(who, purpose, result, target), self.dice.was_loaded());
        self.bout.record(Event::Roll(Roll { physical, against, using, forced, ..roll }));
        result
    }
}
