//! A long day: trials and rest between fights, and starting each fight.

use super::{PendingRoll, Resolver, Step};
use crate::combat::{
    Body, Event, Exertion, FatigueEvent, FighterId, FighterTurnState, Host, Presence, Purpose,
    Rest, RollTarget, RolledWith, SideId, TargetSum, Trial,
};

impl<'a> Resolver<'a, '_> {
    pub(super) fn begin_stage(&mut self, stage: usize) {
        let setup = self.setup;
        self.bout.progress.stage = stage;
        self.bout.progress.round += u32::from(stage > 0);
        self.bout.then([Step::BeginFight]);
        let Some(details) = setup.stages.get(stage) else { return };
        self.bout.record(Event::Stage { stage });
        let mut party = Vec::new();
        for who in setup.ids() {
            let entrant = setup.entrant(who);
            if setup.host() == Host::D20 && entrant.side == SideId::FIRST {
                self.bring_round(who);
            }
            let presence = self.body(who).presence;
            if entrant.side != SideId::FIRST {
                // Foes whom the party has outlasted or outrun stay behind.
                self.fall(who, Presence::Escaped, None);
            } else if entrant.stage <= stage && !presence.has_fallen() && presence != Presence::Quit
            {
                self.enter_fight(who);
                self.body(who).minutes = details.minutes_before();
                party.push(who);
            }
        }
        self.bout.steps.extend(party.iter().rev().map(|&who| Step::Recover(who)));
        for (index, trial) in details.trials.iter().enumerate().rev() {
            let best =
                party.iter().copied().min_by_key(|&who| -self.trial_target::<i32>(who, trial));
            let rollers = party.iter().rev().filter(|&&who| trial.everyone || Some(who) == best);
            self.bout.steps.extend(rollers.map(|&who| Step::Trial {
                who,
                trial: index,
                tries_left: trial.tries,
            }));
        }
    }

    /// Puts him on his starting hex, on his feet, with only his wounds and fatigue carried over.
    fn enter_fight(&mut self, who: FighterId) {
        let pose = self.setup.entrant(who).pose;
        let body = self.body(who);
        *body = Body { pose, presence: Presence::Fighting, injury: body.injury, ..Body::default() };
        *self.turn_state(who) =
            FighterTurnState { began_at: pose.hex, ..FighterTurnState::default() };
        let in_hand = self.setup.entrant(who).sheet.first_in_hand();
        let used_items = self.used_items(who);
        used_items.in_hand = in_hand;
        used_items.unloaded.clear();
        used_items.thrown.clear();
        used_items.fired.clear();
        self.bout.record(Event::Entered { who, pose });
    }

    fn trial_at(&self, index: usize) -> &'a Trial {
        &self.setup.stages[self.bout.progress.stage].trials[index]
    }

    fn trial_target<T: TargetSum>(&self, who: FighterId, trial: &Trial) -> T {
        let fighter = self.fighter(who);
        let mut target: T = fighter.check_target(trial.attribute);
        target.add("difficulty", trial.modifier);
        if trial.attribute.is_physical() && trial.attribute != crate::combat::Attribute::Ht {
            fighter.add_fatigue(&mut target, |effects| effects.actions);
        }
        target
    }

    pub(super) fn trial(&mut self, who: FighterId, index: usize, tries_left: u8) {
        if tries_left == 0 || !self.is_fighting(who) {
            return;
        }
        let trial = self.trial_at(index);
        self.spend_minutes(who, trial.minutes.into());
        let pending =
            PendingRoll::physical(who, Purpose::Trial, self.trial_target::<RollTarget>(who, trial));
        let exertion = trial.strenuous.then_some(Exertion::Climb);
        if !self
            .roll(PendingRoll {
                physical: trial.attribute.is_physical(),
                using: Some(RolledWith::Trial(index)),
                exertion,
                ..pending
            })
            .success
        {
            self.bout.then([
                Step::TrialDamage(who, index),
                Step::Trial { who, trial: index, tries_left: tries_left - 1 },
            ]);
        }
    }

    pub(super) fn trial_damage(&mut self, who: FighterId, index: usize) {
        if let Some(damage) = self.trial_at(index).damage.filter(|_| self.is_fighting(who)) {
            self.damage(who, None, damage, 0);
        }
    }

    pub(super) fn spend_minutes(&mut self, who: FighterId, minutes: u32) {
        let body = self.body(who);
        body.minutes = body.minutes.saturating_sub(minutes);
    }

    pub(super) fn recover(&mut self, who: FighterId) {
        let minutes = std::mem::take(&mut self.body(who).minutes);
        if minutes > 0 && self.is_fighting(who) {
            self.bout.record(Event::Recovered { who, minutes });
            let fitness = self.setup.entrant(who).sheet.fitness;
            let regained = fitness.fp_regained(minutes as f32, &self.setup.rules.host.fp);
            self.change_fp(who, regained as i32, "recovery".into());
            self.announce_with(who, FatigueEvent::BetweenFights, |occasion| {
                occasion.minutes = minutes as i32;
            });
            if let Some(rest) = Rest::in_minutes(minutes) {
                self.take_named_rest(who, rest);
            }
        }
    }

    fn take_named_rest(&mut self, who: FighterId, rest: Rest) {
        if self.setup.host() == Host::D20 {
            self.take_d20_rest(who, rest);
        }
        let event = match rest {
            Rest::Short => FatigueEvent::ShortRest,
            Rest::Long => FatigueEvent::LongRest,
        };
        self.announce(who, event);
    }

    pub(super) fn begin_fight(&mut self) {
        for who in self.setup.ids() {
            let stage = self.bout.progress.stage;
            let body = *self.body(who);
            let due = body.presence == Presence::Offstage && self.setup.entrant(who).stage <= stage;
            // Whoever took a fall in a trial is up again by now.
            if due || (body.presence == Presence::Fighting && body.fresh_injury > 0) {
                self.enter_fight(who);
            }
        }
        let progress = &mut self.bout.progress;
        progress.in_combat = true;
        progress.fight_began = progress.round;
        progress.last_attack = progress.round;
        progress.scores.fill(0);
        if !self.end_fight_if_decided() {
            if self.setup.host() == Host::D20 {
                self.roll_initiative();
            }
            self.bout.then([Step::BeginRound]);
            self.setup.ids().for_each(|who| self.announce(who, FatigueEvent::FightStart));
        }
    }
}
