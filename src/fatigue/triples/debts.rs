//! Rest owed: incurring it, and serving it or paying it off.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    ChoiceTiming, Fatigue, RuleContext, TriggeredWait, TriplesRule,
    events::{RestLength, TriplesEvent},
};
use crate::{
    combat::{
        Alternative, Answered, Body, Declared, Dilemma, FatigueRule, FighterRef, ManeuverKind,
        Note, Recovered, TurnBegan, WaitTriggered,
    },
    dice::Stream,
};

/// A dilemma's first alternative is to rest, and its second to pay.
const REST: usize = 0;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Debt {
    pub rounds: u32,
    /// He chose to rest before it was rolled, and may not pay it off.
    bound: bool,
}

/// What "rest or pay?" is being asked about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum RestOffer {
    /// This turn's round of his oldest debt.
    OldestDebt,
    /// Minutes of his time between fights.
    Minutes(u32),
    /// A debt whose length is not rolled yet.
    Unrolled { in_minutes: bool },
}

impl RuleContext<'_> {
    pub(super) fn owe_rest(
        &mut self,
        who: FighterRef,
        fatigue: &mut Fatigue,
        body: &Body,
        physical: bool,
    ) {
        let in_combat = self.bout.progress().in_combat;
        let in_minutes = !physical && !in_combat;
        if self.rule.choose == ChoiceTiming::BeforeTheRoll {
            let (dice, mean) = (self.rule.rest, self.rule.rest.mean().max(0.0) as f32);
            let rest = match (in_minutes, in_combat || body.minutes == 0) {
                (true, true) => return self.pay(who),
                (true, false) => Alternative {
                    label: format!("Rest {dice} minutes"),
                    minutes: mean,
                    ..Alternative::default()
                },
                (false, costs_turns) => Alternative {
                    label: format!("Rest {dice} rounds"),
                    idle_turns: if costs_turns { mean } else { 0.0 },
                    ..Alternative::default()
                },
            };
            return self.offer(
                who,
                fatigue,
                RestOffer::Unrolled { in_minutes },
                "must rest or pay".to_owned(),
                rest,
            );
        }
        match self.roll_length(who, in_minutes) {
            RestLength::Rounds(0) | RestLength::Minutes(0) => {}
            RestLength::Rounds(rounds) => fatigue.debts.push(Debt { rounds, bound: false }),
            RestLength::Minutes(minutes) if minutes > body.minutes => self.pay(who),
            span @ RestLength::Minutes(minutes) => {
                let rest = Alternative {
                    label: format!("Rest {span}"),
                    minutes: minutes as f32,
                    ..Alternative::default()
                };
                self.offer(
                    who,
                    fatigue,
                    RestOffer::Minutes(minutes),
                    format!("owes {span} of rest"),
                    rest,
                );
            }
        }
    }

    fn roll_length(&mut self, who: FighterRef, in_minutes: bool) -> RestLength {
        let length =
            self.dice.roll_expr(who, Stream::named(TriplesRule::KEY), self.rule.rest).1.max(0)
                as u32;
        let span =
            if in_minutes { RestLength::Minutes(length) } else { RestLength::Rounds(length) };
        if length > 0 {
            let may_pay =
                (self.rule.choose == ChoiceTiming::AfterTheRoll).then_some(self.rule.fp_price);
            self.bout.note(
                Note::new(who.id, TriplesEvent::RestOwed { span, may_pay })
                    .forced_if(self.dice.was_loaded()),
            );
        }
        span
    }

    fn offer(
        &mut self,
        who: FighterRef,
        fatigue: &mut Fatigue,
        offer: RestOffer,
        prompt: String,
        rest: Alternative,
    ) {
        let fp = self.rule.fp_price;
        let alternatives =
            vec![rest, Alternative { label: format!("Pay {fp} FP"), fp, ..Alternative::default() }];
        fatigue.offers.push(offer);
        self.bout.ask(Dilemma { who: who.id, rule: TriplesRule::KEY.into(), prompt, alternatives });
    }

    /// Makes him serve his oldest debt if he is bound to, and otherwise asks: rest or pay?
    fn serve_or_ask(&mut self, who: FighterRef, fatigue: &mut Fatigue) {
        let Some(oldest) = fatigue.debts.first() else { return };
        if oldest.bound {
            fatigue.serving = true;
        } else {
            let span = RestLength::Rounds(oldest.rounds);
            let rest = Alternative {
                label: "Rest this turn".to_owned(),
                idle_turns: oldest.rounds as f32,
                ..Alternative::default()
            };
            self.offer(who, fatigue, RestOffer::OldestDebt, format!("owes {span} of rest"), rest);
        }
    }

    fn pay(&mut self, who: FighterRef) {
        self.bout.change_fp(who, -self.rule.fp_price, "skipped_rest");
    }
}

/// Each turn that he is free to act, a debtor must serve or pay.
pub(super) fn ask_for_rest_owed(
    mut turns: MessageReader<TurnBegan>,
    mut fighters: Query<&mut Fatigue>,
    mut context: RuleContext,
) {
    for &TurnBegan { who, forced } in turns.read() {
        if let Ok(mut fatigue) = fighters.get_mut(who.entity)
            && !forced
            && !fatigue.debts.is_empty()
        {
            context.serve_or_ask(who, &mut fatigue);
        }
    }
}

pub(super) fn apply_rest_or_pay(
    mut answers: MessageReader<Answered>,
    mut fighters: Query<&mut Fatigue>,
    mut context: RuleContext,
) {
    for &Answered { who, pick, .. } in
        answers.read().filter(|answer| answer.rule == TriplesRule::KEY)
    {
        let Ok(mut fatigue) = fighters.get_mut(who.entity) else { continue };
        let Some(offer) = fatigue.offers.pop() else { continue };
        match (offer, pick == REST) {
            (RestOffer::OldestDebt, true) => fatigue.serving = true,
            (RestOffer::OldestDebt, false) => {
                fatigue.debts.remove(0);
                context.pay(who);
                context.serve_or_ask(who, &mut fatigue);
            }
            (RestOffer::Minutes(minutes), true) => context.bout.spend_minutes(who, minutes),
            (RestOffer::Unrolled { in_minutes }, true) => {
                match context.roll_length(who, in_minutes) {
                    RestLength::Rounds(0) => {}
                    RestLength::Rounds(rounds) => fatigue.debts.push(Debt { rounds, bound: true }),
                    RestLength::Minutes(minutes) => context.bout.spend_minutes(who, minutes),
                }
            }
            (RestOffer::Minutes(_) | RestOffer::Unrolled { .. }, false) => context.pay(who),
        }
    }
}

/// Do Nothing, Evaluate or Wait serves a round of the oldest debt, even if it was forced on him.
pub(super) fn serve_rest_owed(
    mut turns: MessageReader<Declared>,
    mut fighters: Query<&mut Fatigue>,
    mut context: RuleContext,
) {
    for &Declared { who, maneuver } in turns.read() {
        let Ok(mut fatigue) = fighters.get_mut(who.entity) else { continue };
        (fatigue.serving, fatigue.wait_left) = (false, None);
        let Some(oldest) = fatigue.debts.first_mut().filter(|_| maneuver.is_idle()) else {
            continue;
        };
        oldest.rounds = oldest.rounds.saturating_sub(1);
        let left = oldest.rounds;
        if left == 0 {
            fatigue.debts.remove(0);
        }
        fatigue.wait_left = (maneuver == ManeuverKind::Wait).then_some(left);
        context
            .bout
            .note(Note::new(who.id, TriplesEvent::RestServed { left: fatigue.rounds_owed() }));
    }
}

/// A Wait that triggers was no rest after all.
pub(super) fn charge_for_triggered_wait(
    mut waits: MessageReader<WaitTriggered>,
    mut fighters: Query<&mut Fatigue>,
    mut context: RuleContext,
) {
    for &WaitTriggered { who } in waits.read() {
        if let Ok(mut fatigue) = fighters.get_mut(who.entity)
            && let Some(left) = fatigue.wait_left.take()
            && context.rule.triggered_wait == TriggeredWait::CostsFp
        {
            if left > 0 && !fatigue.debts.is_empty() {
                fatigue.debts.remove(0);
            }
            context.pay(who);
        }
    }
}

/// A minute between fights serves any number of rounds.
pub(super) fn clear_debts_between_fights(
    mut breaks: MessageReader<Recovered>,
    mut fighters: Query<&mut Fatigue>,
    mut context: RuleContext,
) {
    for &Recovered { who, .. } in breaks.read() {
        if let Ok(mut fatigue) = fighters.get_mut(who.entity)
            && std::mem::take(&mut *fatigue).rounds_owed() > 0
        {
            context.bout.note(Note::new(who.id, TriplesEvent::RestServed { left: 0 }));
        }
    }
}
