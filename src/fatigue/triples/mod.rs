//! Fatigue on triples.
//!
//! Three equal faces on any 3d6 success roll look up a table. It may call for a fatigue check, cost
//! or return a fatigue point, or leave the fighter owing rest, which he can serve or pay off.

mod debts;
mod events;
mod settings;
mod words;

use bevy_ecs::{prelude::*, system::SystemParam};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

pub use self::settings::{ChoiceTiming, Effect, TriggeredWait, TripleResult, TriplesRule};
use self::{
    debts::{Debt, RestOffer},
    events::TriplesEvent,
};
use crate::{
    combat::{
        Answered, Body, Bout, Declared, Exertion, FatigueEffects, FatigueRule, FighterRef,
        HostRules, Level, Note, Purpose, Recovered, Rolled, RuleSystems, Sheet, Track, TrackState,
        TurnBegan, WaitTriggered,
    },
    dice::{Dice, SuccessRoll, success_chance},
};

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
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
struct PendingCheck {
    cell: TripleResult,
    /// Whether the roll that caused it was physical.
    physical: bool,
}

impl FatigueRule for TriplesRule {
    const KEY: &'static str = "triples";
    const TITLE: &'static str = "Triples";
    const DEFAULTS: &'static str = include_str!("../../../assets/rules/triples.toml");

    type State = Fatigue;

    fn equip(&self, _: &Sheet, before: Option<Fatigue>) -> Fatigue {
        before.unwrap_or_default()
    }

    /// One level, at which each roll has a small mean cost in FP.
    fn ladder(&self, sheet: &Sheet, _: &HostRules) -> Track {
        let skill = sheet.attacks.first().map_or(sheet.dx, |weapon| weapon.skill);
        let mut level = Level::default();
        let physical = self.mean_fp(skill, sheet.ht, true) as f32;
        for exertion in [
            Exertion::Attack,
            Exertion::AllOutAttack,
            Exertion::SecondAttack,
            Exertion::Feint,
            Exertion::Climb,
            Exertion::Power,
        ] {
            level[exertion].fp = physical;
        }
        level[Exertion::Defence].fp = self.mean_fp(sheet.dodge, sheet.ht, true) as f32;
        level[Exertion::Spell].fp = self.mean_fp(sheet.iq, sheet.ht, false) as f32;
        Track { rungs: vec![level], ..Track::default() }
    }

    fn read(&self, fatigue: &Fatigue, _: &Track) -> TrackState {
        TrackState {
            owed: fatigue.rounds_owed(),
            effects: FatigueEffects { must_idle: fatigue.serving, ..FatigueEffects::default() },
            ..TrackState::default()
        }
    }

    fn in_words(&self) -> String {
        words::in_words(self)
    }

    fn plugin(&self, systems: &mut RuleSystems) {
        systems
            .on::<Rolled, _>(apply_triples)
            .on::<TurnBegan, _>(debts::ask_for_rest_owed)
            .on::<Answered, _>(debts::apply_rest_or_pay)
            .on::<Declared, _>(debts::serve_rest_owed)
            .on::<WaitTriggered, _>(debts::charge_for_triggered_wait)
            .on::<Recovered, _>(debts::clear_debts_between_fights);
    }
}

impl TriplesRule {
    /// The mean FP that one roll against `target` costs a fighter who rolls fatigue checks against
    /// `ht` and pays off every rest. Triples on the checks themselves are left out.
    pub fn mean_fp(&self, target: i32, ht: i32, physical: bool) -> f64 {
        let fp = |effect| match effect {
            Effect::Nothing => 0.0,
            Effect::RestOwed => f64::from(self.fp_price),
            Effect::LoseFp => 1.0,
            Effect::RegainFp => -1.0,
        };
        let pass = f64::from(success_chance(ht + self.check_bonus));
        let cells = SuccessRoll::all(target).filter_map(|roll| self.cell(roll, physical));
        cells
            .map(|cell| {
                fp(cell.at_once) + pass * fp(cell.if_passed) + (1.0 - pass) * fp(cell.if_failed)
            })
            .sum::<f64>()
            / 216.0
    }
}

/// What every system of this rule works with.
#[derive(SystemParam)]
struct RuleContext<'w> {
    rule: Res<'w, TriplesRule>,
    dice: ResMut<'w, Dice>,
    bout: ResMut<'w, Bout>,
}

impl RuleContext<'_> {
    fn apply(
        &mut self,
        effect: Effect,
        who: FighterRef,
        fatigue: &mut Fatigue,
        body: &Body,
        physical: bool,
    ) {
        match effect {
            Effect::Nothing => {}
            Effect::LoseFp => self.bout.change_fp(who, -1, TriplesRule::KEY),
            Effect::RegainFp => self.bout.change_fp(who, 1, TriplesRule::KEY),
            Effect::RestOwed => self.owe_rest(who, fatigue, body, physical),
        }
    }
}

/// Finishes a fatigue check, and looks up any roll that is a triple.
///
/// A check's token is how many checks deep it is, so the host's own rolls have 0.
fn apply_triples(
    mut rolls: MessageReader<Rolled>,
    mut fighters: Query<(&mut Fatigue, &Body)>,
    mut context: RuleContext,
) {
    for &Rolled { who, ref purpose, physical, result, token } in rolls.read() {
        let Ok((mut fatigue, body)) = fighters.get_mut(who.entity) else { continue };
        let (mut depth, offers_before) = (0, fatigue.offers.len());
        if matches!(purpose, Purpose::Rule(name) if name == FATIGUE_CHECK) {
            depth = token;
            if let Some(PendingCheck { cell, physical }) = fatigue.checks.pop() {
                let effect = if result.succeeded() { cell.if_passed } else { cell.if_failed };
                context.apply(effect, who, &mut fatigue, body, physical);
            }
        }
        let counts =
            depth == 0 || (context.rule.checks_cascade && depth <= context.rule.cascade_depth);
        let Some(cell) = context.rule.cell(result, physical).filter(|_| counts) else { continue };
        if cell.has_check() || cell.at_once != Effect::Nothing {
            context.bout.note(Note::new(
                who.id,
                TriplesEvent::Triple { face: result.dice[0], check: cell.has_check() },
            ));
        }
        context.apply(cell.at_once, who, &mut fatigue, body, physical);
        // A check and its own triple may each ask a question; the check's is asked first.
        fatigue.offers[offers_before..].reverse();
        if cell.has_check() {
            fatigue.checks.push(PendingCheck { cell, physical });
            context.bout.check(who, FATIGUE_CHECK, context.rule.check_bonus, depth + 1);
        }
    }
}
