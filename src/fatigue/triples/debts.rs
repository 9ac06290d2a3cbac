//! Rest owed: incurring it, and serving it or paying it off.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    Choose, Fatigue, Table, TriggeredWait, TriplesRule,
    events::{Span, TriplesEvent},
};
use crate::{
    combat::{
        Alternative, Answered, Body, Declared, Dilemma, FatigueRule, ManeuverKind, Note, Recovered,
        Subject, TurnBegan, WaitTriggered,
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
pub(super) enum Offer {
    /// This turn's round of his oldest debt.
    OldestDebt,
    /// Minutes of his time between fights.
    Minutes(u32),
    /// A debt whose length is not rolled yet.
    Unrolled { in_minutes: bool },
}

impl Table<'_> {
    pub(super) fn owe_rest(
        &mut self,
        who: Subject,
        fatigue: &mut Fatigue,
        body: &Body,
        physical: bool,
    ) {
        let in_combat = self.bout.progress().in_combat;
        let in_minutes = !physical && !in_combat;
        if self.rule.choose == Choose::BeforeTheRoll {
            let (dice, mean) = (self.rule.rest, self.rule.rest.mean().max(0.0) as f32);
            let rest = match (in_minutes, in_combat || body.minutes == 0) {
                (true, true) => return self.pay(who),
                (true, false) => Alternative {
                    label: format!("Rest {dice} minutes"),
                    minutes: mean,
                    ..Alternative::default()
                },
                (false, pressed) => Alternative {
                    label: format!("Rest {dice} rounds"),
                    idle_turns: if pressed { mean } else { 0.0 },
                    ..Alternative::default()
                },
            };
            return self.offer(
                who,
                fatigue,
                Offer::Unrolled { in_minutes },
                "must rest or pay".to_owned(),
                rest,
            );
        }
        match self.roll_length(who, in_minutes) {
            Span::Rounds(0) | Span::Minutes(0) => {}
            Span::Rounds(rounds) => fatigue.debts.push(Debt { rounds, bound: false }),
            Span::Minutes(minutes) if minutes > body.minutes => self.pay(who),
            span @ Span::Minutes(minutes) => {
                let rest = Alternative {
                    label: format!("Rest {span}"),
                    minutes: minutes as f32,
                    ..Alternative::default()
                };
                self.offer(
                    who,
                    fatigue,
                    Offer::Minutes(minutes),
                    format!("owes {span} of rest"),
                    rest,
                );
            }
        }
    }

    fn roll_length(&mut self, who: Subject, in_minutes: bool) -> Span {
        let length =
            self.dice.roll_expr(who, Stream::named(TriplesRule::KEY), self.rule.rest).1.max(0)
                as u32;
        let span = if in_minutes { Span::Minutes(length) } else { Span::Rounds(length) };
        if length > 0 {
            let may_pay = (self.rule.choose == Choose::AfterTheRoll).then_some(self.rule.fp_price);
            self.bout.note(
                Note::new(who.id, TriplesEvent::RestOwed { span, may_pay })
                    .forced_if(self.dice.was_loaded()),
            );
        }
        span
    }

    fn offer(
        &mut self,
        who: Subject,
        fatigue: &mut Fatigue,
        offer: Offer,
        prompt: String,
        rest: Alternative,
    ) {
        let fp = self.rule.fp_price;
        let alternatives =
            vec![rest, Alternative { label: format!("Pay {fp} FP"), fp, ..Alternative::default() }];
        fatigue.offers.push(offer);
        self.bout.ask(Dilemma { who: who.id, rule: TriplesRule::KEY.into(), prompt, alternatives });
    }

    /// Holds him to a debt that binds him, or asks about the oldest.
    fn press(&mut self, who: Subject, fatigue: &mut Fatigue) {
        let Some(oldest) = fatigue.debts.first() else { return };
        if oldest.bound {
            fatigue.serving = true;
        } else {
            let span = Span::Rounds(oldest.rounds);
            let rest = Alternative {
                label: "Rest this turn".to_owned(),
                idle_turns: oldest.rounds as f32,
                ..Alternative::default()
            };
            self.offer(who, fatigue, Offer::OldestDebt, format!("owes {span} of rest"), rest);
        }
    }

    fn pay(&mut self, who: Subject) {
        self.bout.change_fp(who, -self.rule.fp_price, "skipped_rest");
    }
}

/// Each turn that he is free to act, a debtor must serve or pay.
pub(super) fn call_in(
    mut turns: MessageReader<TurnBegan>,
    mut fighters: Query<&mut Fatigue>,
    mut table: Table,
) {
    for &TurnBegan { who, forced } in turns.read() {
        if let Ok(mut fatigue) = fighters.get_mut(who.entity)
            && !forced
            && !fatigue.debts.is_empty()
        {
            table.press(who, &mut fatigue);
        }
    }
}

pub(super) fn settle(
    mut answers: MessageReader<Answered>,
    mut fighters: Query<&mut Fatigue>,
    mut table: Table,
) {
    for &Answered { who, pick, .. } in
        answers.read().filter(|answer| answer.rule == TriplesRule::KEY)
    {
        let Ok(mut fatigue) = fighters.get_mut(who.entity) else { continue };
        let Some(offer) = fatigue.offers.pop() else { continue };
        match (offer, pick == REST) {
            (Offer::OldestDebt, true) => fatigue.serving = true,
            (Offer::OldestDebt, false) => {
                fatigue.debts.remove(0);
                table.pay(who);
                table.press(who, &mut fatigue);
            }
            (Offer::Minutes(minutes), true) => table.bout.spend_minutes(who, minutes),
            (Offer::Unrolled { in_minutes }, true) => match table.roll_length(who, in_minutes) {
                Span::Rounds(0) => {}
                Span::Rounds(rounds) => fatigue.debts.push(Debt { rounds, bound: true }),
                Span::Minutes(minutes) => table.bout.spend_minutes(who, minutes),
            },
            (Offer::Minutes(_) | Offer::Unrolled { .. }, false) => table.pay(who),
        }
    }
}

/// Do Nothing, Evaluate or Wait serves a round of the oldest debt, even if it was forced on him.
pub(super) fn serve(
    mut turns: MessageReader<Declared>,
    mut fighters: Query<&mut Fatigue>,
    mut table: Table,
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
        table
            .bout
            .note(Note::new(who.id, TriplesEvent::RestServed { left: fatigue.rounds_owed() }));
    }
}

/// A Wait that triggers was no rest after all.
pub(super) fn charge_for_waiting(
    mut waits: MessageReader<WaitTriggered>,
    mut fighters: Query<&mut Fatigue>,
    mut table: Table,
) {
    for &WaitTriggered { who } in waits.read() {
        if let Ok(mut fatigue) = fighters.get_mut(who.entity)
            && let Some(left) = fatigue.wait_left.take()
            && table.rule.triggered_wait == TriggeredWait::CostsFp
        {
            if left > 0 && !fatigue.debts.is_empty() {
                fatigue.debts.remove(0);
            }
            table.pay(who);
        }
    }
}

/// A minute between fights serves any number of rounds.
pub(super) fn forgive(
    mut breaks: MessageReader<Recovered>,
    mut fighters: Query<&mut Fatigue>,
    mut table: Table,
) {
    for &Recovered { who, .. } in breaks.read() {
        if let Ok(mut fatigue) = fighters.get_mut(who.entity)
            && std::mem::take(&mut *fatigue).rounds_owed() > 0
        {
            table.bout.note(Note::new(who.id, TriplesEvent::RestServed { left: 0 }));
        }
    }
}
