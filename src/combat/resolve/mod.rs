//! The resolver: one system that pops steps and plays each out.

mod attack;
mod casting;
mod checks;
mod ending;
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
    step::{Plan, Step},
};
use super::{
    Body, Bout, Event, Exerted, Fighter, FighterId, HostMessage, Kit, Outlook, Price, Purpose,
    Roll, Rolled, Scene, Setup, Stance, Strain, Subject, Tally, Target, Using, messages::Envelope,
};
use crate::dice::{Dice, Stream, SuccessRoll};

#[derive(Resource)]
pub(super) struct CurrentSetup(pub Arc<Setup>);

/// One fighter's components, borrowed for a pass.
struct Parts<'a> {
    who: Subject,
    body: &'a mut Body,
    stance: &'a mut Stance,
    kit: &'a mut Kit,
    outlook: &'a Outlook,
}

struct Resolver<'a> {
    setup: &'a Setup,
    bout: &'a mut Bout,
    dice: &'a mut Dice,
    fighters: SmallVec<[Parts<'a>; 6]>,
}

/// Resolves steps until one sends a message, a question is asked, or none is left.
pub(super) fn resolve_steps(
    setup: Res<CurrentSetup>,
    mut bout: ResMut<Bout>,
    mut dice: ResMut<Dice>,
    mut fighters: Query<(Entity, &FighterId, &mut Body, &mut Stance, &mut Kit, &Outlook)>,
) {
    let mut parts: SmallVec<[Parts; 6]> = SmallVec::new();
    for (entity, &id, body, stance, kit, outlook) in &mut fighters {
        parts.push(Parts {
            who: Subject { id, entity },
            body: body.into_inner(),
            stance: stance.into_inner(),
            kit: kit.into_inner(),
            outlook,
        });
    }
    // Query order must decide nothing.
    parts.sort_unstable_by_key(|parts| parts.who.id);
    let bout = &mut *bout;
    bout.steps.extend(bout.requests.drain(..).rev());
    let mut resolver = Resolver { setup: &setup.0, bout, dice: &mut dice, fighters: parts };
    while resolver.bout.outbox.is_empty()
        && resolver.bout.question.is_none()
        && let Some(step) = resolver.bout.steps.pop()
    {
        resolver.resolve(step);
    }
}

/// A 3d6 roll that is about to be made.
struct Attempt {
    who: FighterId,
    purpose: Purpose,
    target: Target,
    physical: bool,
    against: Option<FighterId>,
    using: Option<Using>,
    strain: Option<Strain>,
    token: i32,
}

impl Attempt {
    fn physical(who: FighterId, purpose: Purpose, target: Target) -> Self {
        Self {
            who,
            purpose,
            target,
            physical: true,
            against: None,
            using: None,
            strain: None,
            token: 0,
        }
    }

    fn against(self, foe: FighterId, using: Using, strain: Strain) -> Self {
        Self { against: Some(foe), using: Some(using), strain: Some(strain), ..self }
    }
}

impl Resolver<'_> {
    fn fighter(&self, id: FighterId) -> Fighter<'_> {
        let (Parts { body, stance, kit, outlook, .. }, entrant) =
            (&self.fighters[id.index()], self.setup.entrant(id));
        Fighter {
            id,
            side: entrant.side,
            pose: body.pose,
            sheet: &entrant.sheet,
            body,
            stance,
            kit,
            outlook,
            rules: &self.setup.rules.host,
        }
    }

    fn scene(&self) -> Scene<'_> {
        Scene {
            setup: self.setup,
            progress: &self.bout.progress,
            question: None,
            fighters: self.setup.ids().map(|id| self.fighter(id)).collect(),
        }
    }

    fn body(&mut self, id: FighterId) -> &mut Body {
        self.fighters[id.index()].body
    }

    fn stance(&mut self, id: FighterId) -> &mut Stance {
        self.fighters[id.index()].stance
    }

    fn kit(&mut self, id: FighterId) -> &mut Kit {
        self.fighters[id.index()].kit
    }

    fn is_fighting(&self, id: FighterId) -> bool {
        self.fighter(id).is_fighting()
    }

    /// Whether he can go on with what he was doing.
    fn is_able(&self, id: FighterId) -> bool {
        self.is_fighting(id) && !self.fighter(id).body.stunned
    }

    fn send<M: HostMessage + Into<Envelope>>(
        &mut self,
        id: FighterId,
        message: impl FnOnce(Subject) -> M,
    ) {
        let parts = &self.fighters[id.index()];
        if self.bout.heard[M::CHANNEL] && !parts.outlook.gauges.is_empty() {
            self.bout.outbox.push(message(parts.who).into());
        }
    }

    /// Tells the rules of a strain, unless none of them would care.
    fn exert(&mut self, id: FighterId, strain: Strain) {
        let fighter = self.fighter(id);
        if fighter.is_fighting()
            && fighter.outlook.gauges.iter().any(|gauge| gauge.rung()[strain] != Price::FREE)
        {
            self.send(id, |who| Exerted { who, strain });
        }
    }

    /// Rolls, logs and announces. Whatever follows from the result belongs in a step, so that the
    /// fatigue rules have their say first.
    fn roll(&mut self, attempt: Attempt) -> SuccessRoll {
        const ATTACK: Stream = Stream::named("attack");
        const DEFENCE: Stream = Stream::named("defence");
        const CHECK: Stream = Stream::named("check");
        let Attempt { who, purpose, target, physical, against, using, strain, token } = attempt;
        let stream = match &purpose {
            Purpose::Attack => ATTACK,
            Purpose::Defence => DEFENCE,
            Purpose::Rule(name) => Stream::named(name),
            _ => CHECK,
        };
        let result = SuccessRoll { dice: self.dice.roll(who, stream, 6), target: target.total() };
        if let Some(strain) = strain {
            self.exert(who, strain);
        }
        self.send(who, |who| Rolled { who, purpose: purpose.clone(), physical, result, token });
        let (success, critical) =
            (result.succeeded(), result.is_critical_success() || result.is_critical_failure());
        let forced = self.dice.was_loaded();
        self.bout.record(Event::Roll(Roll {
            who,
            purpose,
            physical,
            result,
            success,
            critical,
            sum: target,
            against,
            using,
            forced,
        }));
        result
    }
}
