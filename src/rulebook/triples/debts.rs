//! Rest owed: incurring it, and serving it or paying it off.

use bevy_ecs::{prelude::*, system::SystemParam};

use super::{
    ChoiceTiming, TriggeredWait, TriplesRule,
    notes::{RestLength, TriplesNote},
};
use crate::combat::Dice;
use crate::combat::{
    Alternative, Answered, Body, Bout, Debt, Declared, Dilemma, Fatigue, FatigueRule, FighterRef,
    Happened, ManeuverKind, Note, RestIncurred, RestOwed, Settings, TurnBegan, WaitTriggered,
};

// What "rest or pay?" may be asked about.
/// This turn's round of his oldest debt.
const OLDEST_DEBT: &str = "oldest debt";
/// So many minutes of his time between fights.
const MINUTES: &str = "minutes";
const UNROLLED_ROUNDS: &str = "rounds not yet rolled";
const UNROLLED_MINUTES: &str = "minutes not yet rolled";

/// The first alternative is always to rest, and the second to pay.
const REST: usize = 0;

/// Outside combat, a roll that was not physical costs minutes. Any other costs rounds.
pub(super) fn incur_debt(In(debt): In<RestIncurred>, mut debtors: Debtors) {
    let Some(mut debtor) = debtors.get(debt.who) else { return };
    let in_minutes = !debt.physical && !debtor.bout.progress().in_combat;
    match debtor.rule.choose {
        ChoiceTiming::BeforeTheRoll => debtor.ask_before_rolling(in_minutes),
        ChoiceTiming::AfterTheRoll => debtor.roll_and_owe(in_minutes),
    }
}

/// Each turn that he is free to act, a debtor must serve a round or pay.
pub(super) fn ask_rest_or_pay(In(turn): In<TurnBegan>, mut debtors: Debtors) {
    if let Some(mut debtor) = debtors.get(turn.who).filter(|_| !turn.forced) {
        debtor.serve_or_ask();
    }
}

pub(super) fn rest_or_pay(In(answer): In<Answered>, mut debtors: Debtors) {
    let Some(mut debtor) = debtors.get(answer.who) else { return };
    match (answer.topic, answer.pick) {
        (OLDEST_DEBT, REST) => debtor.fatigue.rest.serving = true,
        (OLDEST_DEBT, _) => {
            debtor.forget_oldest_debt();
            debtor.pay();
            debtor.serve_or_ask();
        }
        (MINUTES, REST) => debtor.bout.spend_minutes(answer.who, answer.picked.minutes as u32),
        (_, REST) => debtor.roll_and_be_bound(answer.topic == UNROLLED_MINUTES),
        _ => debtor.pay(),
    }
}

/// Do Nothing, Evaluate or Wait serves a round of the oldest debt, even if it was forced on him.
pub(super) fn serve_a_round(In(turn): In<Declared>, mut debtors: Debtors) {
    let Some(mut debtor) = debtors.get(turn.who) else { return };
    let rest = &mut debtor.fatigue.rest;
    rest.serving = false;
    rest.wait_left = None;
    let Some(oldest) = rest.debts.first_mut().filter(|_| turn.maneuver.is_idle()) else { return };

    oldest.rounds = oldest.rounds.saturating_sub(1);
    let rounds_left = oldest.rounds;
    rest.wait_left = (turn.maneuver == ManeuverKind::Wait).then_some(rounds_left);
    if rounds_left == 0 {
        debtor.forget_oldest_debt();
    }
    debtor.note_rest_served();
}

/// A Wait that triggers was no rest after all, so he pays for the debt that it served.
pub(super) fn charge_for_triggered_wait(In(wait): In<WaitTriggered>, mut debtors: Debtors) {
    if let Some(mut debtor) = debtors.get(wait.who)
        && let Some(rounds_left) = debtor.fatigue.rest.wait_left.take()
        && debtor.rule.triggered_wait == TriggeredWait::CostsFp
    {
        if rounds_left > 0 {
            debtor.forget_oldest_debt();
        }
        debtor.pay();
    }
}

/// A minute between fights serves any number of rounds.
pub(super) fn clear_debts(In(rest): In<Happened>, mut debtors: Debtors) {
    let Some(mut debtor) = debtors.get(rest.who) else { return };
    let owed = debtor.fatigue.owed();
    debtor.fatigue.rest = RestOwed::default();
    if owed > 0 {
        debtor.note_rest_served();
    }
}

/// The fighters who are under this rule, and all that its systems work with.
#[derive(SystemParam)]
pub(super) struct Debtors<'w, 's> {
    fighters: Query<'w, 's, (&'static mut Fatigue, &'static Settings<TriplesRule>, &'static Body)>,
    dice: Dice<'w, 's>,
    bout: ResMut<'w, Bout>,
}

/// One of those fighters, with the rule as his own settings have it.
struct Debtor<'a, 'w, 's> {
    who: FighterRef,
    fatigue: Mut<'a, Fatigue>,
    rule: &'a TriplesRule,
    /// Minutes that he has left to rest before the next fight.
    minutes: u32,
    dice: &'a mut Dice<'w, 's>,
    bout: &'a mut Bout,
}

impl<'w, 's> Debtors<'w, 's> {
    fn get(&mut self, who: FighterRef) -> Option<Debtor<'_, 'w, 's>> {
        let (fatigue, rule, body) = self.fighters.get_mut(who.entity).ok()?;
        let minutes = body.minutes;
        Some(Debtor { who, fatigue, rule, minutes, dice: &mut self.dice, bout: &mut self.bout })
    }
}

impl Debtor<'_, '_, '_> {
    fn ask_before_rolling(&mut self, in_minutes: bool) {
        let dice = self.rule.rest;
        let mean = dice.mean().max(0.0) as f32;
        let has_time = !self.bout.progress().in_combat && self.minutes > 0;
        let prompt = "must rest or pay".to_owned();
        if !in_minutes {
            let label = format!("Rest {dice} rounds");
            let idle_turns = if has_time { 0.0 } else { mean };
            let rest = Alternative { label, idle_turns, ..Alternative::default() };
            self.ask(UNROLLED_ROUNDS, prompt, rest);
        } else if has_time {
            let label = format!("Rest {dice} minutes");
            let rest = Alternative { label, minutes: mean, ..Alternative::default() };
            self.ask(UNROLLED_MINUTES, prompt, rest);
        } else {
            self.pay();
        }
    }

    fn roll_and_owe(&mut self, in_minutes: bool) {
        match self.roll_length(in_minutes) {
            RestLength::Rounds(0) | RestLength::Minutes(0) => {}
            RestLength::Rounds(rounds) => {
                self.fatigue.rest.debts.push(Debt { rounds, bound: false });
            }
            RestLength::Minutes(minutes) if minutes > self.minutes => self.pay(),
            length @ RestLength::Minutes(minutes) => {
                let label = format!("Rest {length}");
                let rest = Alternative { label, minutes: minutes as f32, ..Alternative::default() };
                self.ask(MINUTES, format!("owes {length} of rest"), rest);
            }
        }
    }

    /// He chose to rest before rolling. If he owes more minutes than he has left, he loses them all.
    fn roll_and_be_bound(&mut self, in_minutes: bool) {
        match self.roll_length(in_minutes) {
            RestLength::Rounds(0) => {}
            RestLength::Rounds(rounds) => {
                self.fatigue.rest.debts.push(Debt { rounds, bound: true });
            }
            RestLength::Minutes(minutes) => self.bout.spend_minutes(self.who, minutes),
        }
    }

    fn roll_length(&mut self, in_minutes: bool) -> RestLength {
        let (faces, total) = self.dice.roll_for::<TriplesRule>(self.who, self.rule.rest);
        let count = total.max(0) as u32;
        let length =
            if in_minutes { RestLength::Minutes(count) } else { RestLength::Rounds(count) };
        if count > 0 {
            let may_pay =
                (self.rule.choose == ChoiceTiming::AfterTheRoll).then_some(self.rule.fp_price);
            let dice = faces.into_iter().map(|face| (self.rule.rest.sides(), face)).collect();
            let note = Note::new(self.who.id, TriplesNote::RestOwed { length, may_pay, dice });
            self.bout.note(note.forced_if(self.dice.was_loaded()));
        }
        length
    }

    /// Makes him serve his oldest debt if he is bound to, and otherwise asks: rest or pay?
    fn serve_or_ask(&mut self) {
        let Some(&oldest) = self.fatigue.rest.debts.first() else { return };
        if oldest.bound {
            self.fatigue.rest.serving = true;
            return;
        }
        let length = RestLength::Rounds(oldest.rounds);
        let in_all = RestLength::Rounds(self.fatigue.owed());
        let prompt = match self.fatigue.rest.debts.len() {
            1 => format!("owes {length} of rest"),
            debts => format!(
                "owes {in_all} of rest, for {debts} triples. Paying clears only the first {length}"
            ),
        };
        let rest = Alternative {
            label: "Rest this turn".to_owned(),
            idle_turns: oldest.rounds as f32,
            ..Alternative::default()
        };
        self.ask(OLDEST_DEBT, prompt, rest);
    }

    fn ask(&mut self, topic: &'static str, prompt: String, rest: Alternative) {
        let fp = self.rule.fp_price;
        let pay = Alternative { label: format!("Pay {fp} FP"), fp, ..Alternative::default() };
        self.bout.ask(Dilemma {
            who: self.who.id,
            rule: TriplesRule::KEY.into(),
            topic,
            prompt,
            alternatives: vec![rest, pay],
        });
    }

    fn pay(&mut self) {
        self.bout.change_fp(self.who, -self.rule.fp_price, "skipped_rest");
    }

    fn forget_oldest_debt(&mut self) {
        if !self.fatigue.rest.debts.is_empty() {
            self.fatigue.rest.debts.remove(0);
        }
    }

    fn note_rest_served(&mut self) {
        let note = TriplesNote::RestServed { left: self.fatigue.owed() };
        self.bout.note(Note::new(self.who.id, note));
    }
}
