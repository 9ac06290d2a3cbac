//! Rest owed: incurring it, and serving it or paying it off.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use super::{
    ChoiceTiming, Debtor, Debtors, TriggeredWait, TriplesRule,
    events::{RestLength, TriplesEvent},
};
use crate::combat::{
    Alternative, Answered, Declared, Dilemma, ManeuverKind, Note, Recovered, TurnBegan,
    WaitTriggered,
};
use crate::dice::Stream;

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

impl Debtor<'_> {
    pub(super) fn owe_rest(&mut self, physical: bool) {
        let in_combat = self.bout.progress().in_combat;
        let in_minutes = !physical && !in_combat;
        if self.rule.choose == ChoiceTiming::BeforeTheRoll {
            let (dice, mean) = (self.rule.rest, self.rule.rest.mean().max(0.0) as f32);
            let rest = match (in_minutes, in_combat || self.body.minutes == 0) {
                (true, true) => return self.pay(),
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
                RestOffer::Unrolled { in_minutes },
                "must rest or pay".to_owned(),
                rest,
            );
        }
        match self.roll_length(in_minutes) {
            RestLength::Rounds(0) | RestLength::Minutes(0) => {}
            RestLength::Rounds(rounds) => self.fatigue.debts.push(Debt { rounds, bound: false }),
            RestLength::Minutes(minutes) if minutes > self.body.minutes => self.pay(),
            span @ RestLength::Minutes(minutes) => {
                let rest = Alternative {
                    label: format!("Rest {span}"),
                    minutes: minutes as f32,
                    ..Alternative::default()
                };
                self.offer(RestOffer::Minutes(minutes), format!("owes {span} of rest"), rest);
            }
        }
    }

    fn roll_length(&mut self, in_minutes: bool) -> RestLength {
        let rest = self.rule.rest;
        let (faces, total) = self.dice.roll_expr(self.who, Stream::named(TriplesRule::KEY), rest);
        let length = total.max(0) as u32;
        let span =
            if in_minutes { RestLength::Minutes(length) } else { RestLength::Rounds(length) };
        if length > 0 {
            let may_pay =
                (self.rule.choose == ChoiceTiming::AfterTheRoll).then_some(self.rule.fp_price);
            let dice = faces.into_iter().map(|face| (rest.sides(), face)).collect();
            let note = Note::new(self.who.id, TriplesEvent::RestOwed { span, may_pay, dice });
            self.bout.note(note.forced_if(self.dice.was_loaded()));
        }
        span
    }

    fn offer(&mut self, offer: RestOffer, prompt: String, rest: Alternative) {
        let (who, fp) = (self.who.id, self.rule.fp_price);
        let alternatives =
            vec![rest, Alternative { label: format!("Pay {fp} FP"), fp, ..Alternative::default() }];
        self.fatigue.offers.push(offer);
        self.bout.ask(Dilemma { who, rule: TriplesRule::KEY.into(), prompt, alternatives });
    }

    /// Makes him serve his oldest debt if he is bound to, and otherwise asks: rest or pay?
    fn serve_or_ask(&mut self) {
        let Some(oldest) = self.fatigue.debts.first() else { return };
        if oldest.bound {
            self.fatigue.serving = true;
        } else {
            let span = RestLength::Rounds(oldest.rounds);
            let rest = Alternative {
                label: "Rest this turn".to_owned(),
                idle_turns: oldest.rounds as f32,
                ..Alternative::default()
            };
            let prompt = match (self.fatigue.rounds_owed(), self.fatigue.debts.len()) {
                (_, 1) => format!("owes {span} of rest"),
                (all, debts) => format!(
                    "owes {} of rest, for {debts} triples. Paying clears only the first {span}",
                    RestLength::Rounds(all)
                ),
            };
            self.offer(RestOffer::OldestDebt, prompt, rest);
        }
    }

    fn pay(&mut self) {
        self.bout.change_fp(self.who, -self.rule.fp_price, "skipped_rest");
    }

    fn take_up(&mut self, offer: RestOffer, rests: bool) {
        match (offer, rests) {
            (RestOffer::OldestDebt, true) => self.fatigue.serving = true,
            (RestOffer::OldestDebt, false) => {
                self.fatigue.debts.remove(0);
                self.pay();
                self.serve_or_ask();
            }
            (RestOffer::Minutes(minutes), true) => self.bout.spend_minutes(self.who, minutes),
            (RestOffer::Unrolled { in_minutes }, true) => match self.roll_length(in_minutes) {
                RestLength::Rounds(0) => {}
                RestLength::Rounds(rounds) => self.fatigue.debts.push(Debt { rounds, bound: true }),
                RestLength::Minutes(minutes) => self.bout.spend_minutes(self.who, minutes),
            },
            (RestOffer::Minutes(_) | RestOffer::Unrolled { .. }, false) => self.pay(),
        }
    }

    fn serve_if_idle(&mut self, maneuver: ManeuverKind) {
        let fatigue = &mut *self.fatigue;
        (fatigue.serving, fatigue.wait_left) = (false, None);
        let Some(oldest) = fatigue.debts.first_mut().filter(|_| maneuver.is_idle()) else { return };
        oldest.rounds = oldest.rounds.saturating_sub(1);
        let left = oldest.rounds;
        if left == 0 {
            fatigue.debts.remove(0);
        }
        fatigue.wait_left = (maneuver == ManeuverKind::Wait).then_some(left);
        self.note(TriplesEvent::RestServed { left: self.fatigue.rounds_owed() });
    }
}

/// Each turn that he is free to act, a debtor must serve or pay.
pub(super) fn ask_for_rest_owed(mut turns: MessageReader<TurnBegan>, mut fighters: Debtors) {
    for turn in turns.read().filter(|turn| !turn.forced) {
        #[expect(clippy::redundant_closure_for_method_calls, reason = "it needs any lifetime")]
        fighters.with(turn.who, |debtor| debtor.serve_or_ask());
    }
}

pub(super) fn apply_rest_or_pay(mut answers: MessageReader<Answered>, mut fighters: Debtors) {
    for answer in answers.read().filter(|answer| answer.rule == TriplesRule::KEY) {
        fighters.with(answer.who, |debtor| {
            if let Some(offer) = debtor.fatigue.offers.pop() {
                debtor.take_up(offer, answer.pick == REST);
            }
        });
    }
}

/// Do Nothing, Evaluate or Wait serves a round of the oldest debt, even if it was forced on him.
pub(super) fn serve_rest_owed(mut turns: MessageReader<Declared>, mut fighters: Debtors) {
    for turn in turns.read() {
        fighters.with(turn.who, |debtor| debtor.serve_if_idle(turn.maneuver));
    }
}

/// A Wait that triggers was no rest after all.
pub(super) fn charge_for_triggered_wait(
    mut waits: MessageReader<WaitTriggered>,
    mut fighters: Debtors,
) {
    for wait in waits.read() {
        fighters.with(wait.who, |debtor| {
            if let Some(left) = debtor.fatigue.wait_left.take()
                && debtor.rule.triggered_wait == TriggeredWait::CostsFp
            {
                if left > 0 && !debtor.fatigue.debts.is_empty() {
                    debtor.fatigue.debts.remove(0);
                }
                debtor.pay();
            }
        });
    }
}

/// A minute between fights serves any number of rounds.
pub(super) fn clear_debts_between_fights(
    mut breaks: MessageReader<Recovered>,
    mut fighters: Debtors,
) {
    for recovered in breaks.read() {
        fighters.with(recovered.who, |debtor| {
            if std::mem::take(debtor.fatigue).rounds_owed() > 0 {
                debtor.note(TriplesEvent::RestServed { left: 0 });
            }
        });
    }
}
