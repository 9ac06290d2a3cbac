//! Fatigue on triples.
//!
//! Three equal faces on any 3d6 success roll look up a table. It may call for a fatigue check, cost
//! or return a fatigue point, or leave the fighter owing rest, which he can serve or pay off.

mod compile;
mod debts;
mod events;
mod settings;
mod words;

use bevy_ecs::{prelude::*, system::SystemParam};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use smallvec::SmallVec;

pub use self::settings::{ChoiceTiming, Effect, TriggeredWait, TripleResult, TriplesRule};
use self::{
    debts::{Debt, RestOffer},
    events::TriplesEvent,
};
use crate::combat::{
    ActiveRule, Answered, Body, Bout, Declared, FatigueStatus, FighterRef, HostRules, Note,
    Purpose, Recovered, Rolled, RuleSystems, Sheet, StateAccess, TurnBegan, WaitTriggered,
};
use crate::dice::Dice;
use crate::table::{FatigueEffects, FatigueTable};

const FATIGUE_CHECK: &str = "fatigue_check";

/// The rest that a fighter owes.
#[derive(Component, Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Fatigue {
    /// Oldest first.
    debts: SmallVec<[Debt; 2]>,
    /// He has chosen, or is bound, to serve a round this turn.
    serving: bool,
    /// What was left of the debt that his present Wait served.
    wait_left: Option<u32>,
    /// The questions put to him, as a stack: the next to be answered is on top.
    #[serde(skip)]
    offers: SmallVec<[RestOffer; 2]>,
    /// The fatigue checks that he is about to roll, as a stack.
    #[serde(skip)]
    checks: SmallVec<[PendingCheck; 2]>,
}

impl Fatigue {
    /// Rounds of rest owed, in all.
    pub fn rounds_owed(&self) -> u32 {
        self.debts.iter().fold(0, |sum, debt| sum.saturating_add(debt.rounds))
    }

    fn owed_and_serving(&self) -> (u32, bool) {
        (self.rounds_owed(), self.serving)
    }

    fn report_to(&self, status: &mut FatigueStatus) {
        if let Some(track) = status.table().track_named(TriplesRule::KEY) {
            let effects = FatigueEffects { must_idle: self.serving, ..FatigueEffects::default() };
            status.impose(track, TriplesRule::KEY, effects, self.rounds_owed());
        }
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct PendingCheck {
    cell: TripleResult,
    /// Whether the roll that caused it was physical.
    physical: bool,
}

/// Finishes a fatigue check, and looks up any roll that is a triple.
///
/// A check's token is how many checks deep it is, so the host's own rolls have 0.
fn apply_triples(mut rolls: MessageReader<Rolled>, mut fighters: Debtors) {
    for &Rolled { who, ref purpose, physical, result, token } in rolls.read() {
        let is_check = matches!(purpose, Purpose::Rule(name) if name == FATIGUE_CHECK);
        fighters.with(who, |debtor| {
            let (depth, offers_before) =
                (if is_check { token } else { 0 }, debtor.fatigue.offers.len());
            if let Some(PendingCheck { cell, physical }) =
                is_check.then(|| debtor.fatigue.checks.pop()).flatten()
            {
                debtor.suffer(
                    if result.succeeded() { cell.if_passed } else { cell.if_failed },
                    physical,
                );
            }
            let rule = debtor.rule;
            let counts = depth == 0 || (rule.checks_cascade && depth <= rule.cascade_depth);
            let Some(cell) = rule.cell(result, physical).filter(|_| counts) else { return };
            if cell.has_check() || cell.at_once != Effect::Nothing {
                debtor.note(TriplesEvent::Triple { face: result.dice[0], check: cell.has_check() });
            }
            debtor.suffer(cell.at_once, physical);
            // A check and its own triple may each ask a question; the check's is asked first.
            debtor.fatigue.offers[offers_before..].reverse();
            if cell.has_check() {
                debtor.fatigue.checks.push(PendingCheck { cell, physical });
                debtor.bout.check(who, FATIGUE_CHECK, rule.check_bonus, depth + 1);
            }
        });
    }
}

/// The fighters who are under this rule, and all that its systems work with.
#[derive(SystemParam)]
struct Debtors<'w, 's> {
    fighters: Query<
        'w,
        's,
        (&'static mut Fatigue, &'static mut FatigueStatus, &'static TriplesRule, &'static Body),
    >,
    dice: ResMut<'w, Dice>,
    bout: ResMut<'w, Bout>,
}

/// One of those fighters, with the rule as his own settings have it.
struct Debtor<'a> {
    who: FighterRef,
    fatigue: &'a mut Fatigue,
    rule: &'a TriplesRule,
    body: &'a Body,
    dice: &'a mut Dice,
    bout: &'a mut Bout,
}

impl Debtors<'_, '_> {
    /// Does something to one fighter, and then tells his status what rest he owes.
    fn with(&mut self, who: FighterRef, act: impl FnOnce(&mut Debtor)) {
        let Ok((mut fatigue, mut status, rule, body)) = self.fighters.get_mut(who.entity) else {
            return;
        };
        let (dice, bout, before) = (&mut *self.dice, &mut *self.bout, fatigue.owed_and_serving());
        act(&mut Debtor { who, fatigue: &mut fatigue, rule, body, dice, bout });
        if fatigue.owed_and_serving() != before
            && let Some(track) = status.table().track_named(TriplesRule::KEY)
        {
            status.update(who, track, bout, |status| fatigue.report_to(status));
        }
    }
}

impl Debtor<'_> {
    fn suffer(&mut self, effect: Effect, physical: bool) {
        match effect {
            Effect::Nothing => {}
            Effect::LoseFp => self.bout.change_fp(self.who, -1, TriplesRule::KEY),
            Effect::RegainFp => self.bout.change_fp(self.who, 1, TriplesRule::KEY),
            Effect::RestOwed => self.owe_rest(physical),
        }
    }

    fn note(&mut self, event: TriplesEvent) {
        self.bout.note(Note::new(self.who.id, event));
    }
}

impl TriplesRule {
    pub const KEY: &'static str = "triples";
    pub const TITLE: &'static str = "Triples";
    pub const DEFAULTS: &'static str = include_str!("../../../assets/rules/triples.toml");
}

impl ActiveRule for TriplesRule {
    fn key(&self) -> &'static str {
        Self::KEY
    }

    fn title(&self) -> &'static str {
        Self::TITLE
    }

    fn settings(&self) -> Value {
        json!(self)
    }

    fn words(&self) -> String {
        words::in_words(self)
    }

    fn compile(&self, sheet: &Sheet, host: &HostRules, table: &mut FatigueTable) {
        compile::add_triples(self, sheet, host, table);
    }

    fn add_systems(&self, _: &mut World, systems: &mut RuleSystems) {
        systems
            .on::<Rolled, _>(apply_triples)
            .on::<TurnBegan, _>(debts::ask_for_rest_owed)
            .on::<Answered, _>(debts::apply_rest_or_pay)
            .on::<Declared, _>(debts::serve_rest_owed)
            .on::<WaitTriggered, _>(debts::charge_for_triggered_wait)
            .on::<Recovered, _>(debts::clear_debts_between_fights);
    }

    fn state(&self) -> Option<StateAccess> {
        Some(StateAccess::of::<Fatigue>())
    }

    fn equip(&self, fighter: &mut EntityWorldMut, _: &Sheet, _: &HostRules, keep: bool) {
        let fatigue = fighter.get::<Fatigue>().filter(|_| keep).cloned().unwrap_or_default();
        if let Some(mut status) = fighter.get_mut::<FatigueStatus>() {
            fatigue.report_to(&mut status);
        }
        fighter.insert((fatigue, self.clone()));
    }
}
