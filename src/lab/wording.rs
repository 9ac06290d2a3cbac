//! A ruleset in words, written from its settings so that it is true of a house rule too.

use serde_json::json;

use crate::combat::{FatigueRule, Ruleset};
use crate::content::{Library, Section};
use crate::fatigue::stamina::{SpentDefence, Trigger};
use crate::fatigue::triples::{Cell, Effect};
use crate::fatigue::{ActionPointsRule, StaminaRule, TriplesRule};

use super::Variant;

/// The settings of one rule, if it is on.
pub(super) fn settings_of<R: FatigueRule>(rules: &Ruleset) -> Option<R> {
    let rule = rules.fatigue.iter().find(|rule| rule.key() == R::KEY)?;
    serde_json::from_value(rule.settings()).ok()
}

impl Variant {
    /// Each fatigue rule that is on, then every setting that is not at its default.
    pub fn rules_in_words(&self) -> String {
        let rules = &self.setup().rules;
        let worded = rules.fatigue.iter().map(|rule| {
            let words = match rule.key() {
                StaminaRule::KEY => settings_of(rules).as_ref().map(stamina),
                TriplesRule::KEY => settings_of(rules).as_ref().map(triples),
                ActionPointsRule::KEY => settings_of(rules).as_ref().map(action_points),
                _ => None,
            };
            words.unwrap_or_else(|| format!("{} is on.", rule.title()))
        });
        let control = rules.fatigue.is_empty().then(|| "Nobody gets out of breath.".to_owned());
        worded.chain(control).chain(self.changes()).collect::<Vec<_>>().join(" ")
    }

    fn changes(&self) -> Option<String> {
        let defaults = self.design.with_rules(&Library::standard(), "none").ok()?;
        let changed = defaults.differences(&self.design).into_iter().filter_map(|difference| {
            let knob = self.design.knob(&difference.key).ok()?;
            (knob.section == Section::Rules && !knob.key.ends_with(".enabled"))
                .then(|| format!("{} = {}", knob.key, knob.text()))
        });
        let changed: Vec<_> = changed.collect();
        (!changed.is_empty()).then(|| format!("Changed from the defaults: {}.", changed.join(", ")))
    }
}

fn stamina(rule: &StaminaRule) -> String {
    let triggers = json!(rule.triggers);
    let on = |wanted: Trigger, words: &str| {
        let acts = triggers
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, trigger)| **trigger == json!(wanted));
        let acts: Vec<_> = acts.map(|(act, _)| act.replace('_', " ")).collect();
        let (last, others) = acts.split_last()?;
        let joined = if others.is_empty() {
            last.clone()
        } else {
            format!("{} or {last}", others.join(", "))
        };
        Some(format!("{words} each {joined}."))
    };
    let falls = match rule.drop_on {
        0 => "No roll makes it fall.".into(),
        1 => "On a 1 it falls a size.".into(),
        face => format!("On a {face} or less it falls a size."),
    };
    let defences = if rule.penalty_to_defence { "and defences" } else { "but not defences" };
    let spent = match rule.spent_defence {
        SpentDefence::Penalised => format!("defends at {}", signed(rule.spent_penalty)),
        SpentDefence::Helpless => "cannot defend".into(),
    };
    let sentences = [
        Some("Each fighter has a stamina die, from d4 to d12.".into()),
        on(Trigger::Roll, "He rolls it with"),
        Some(falls),
        on(Trigger::Drop, "It falls with no roll on"),
        on(Trigger::Restore, "It rises a size on"),
        Some(format!("Each size lost is {} to attacks {defences}.", signed(rule.penalty_per_size))),
        Some(format!("Below the d4 he is spent: he {spent} and must rest next turn.")),
        Some(format!(
            "A turn of rest restores {} size{}.",
            rule.rest_restores,
            if rule.rest_restores == 1 { "" } else { "s" }
        )),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn triples(rule: &TriplesRule) -> String {
    let column = rule.physical;
    let cells = [
        ("1-1-1", column.ones),
        ("2s to 5s that succeed", column.success),
        ("2s to 5s that fail", column.failure),
        ("6-6-6", column.sixes),
    ];
    let table = cells.map(|(triple, cell)| format!("{triple}: {}.", outcome(cell))).join(" ");
    format!(
        "Three equal faces on a 3d6 roll tire a fighter. On a physical roll, {table} Whoever owes rest spends {} rounds not acting, or pays {} FP.",
        rule.rest, rule.fp_price,
    )
}

fn outcome(cell: Cell) -> String {
    let parts = [
        (cell.at_once, ""),
        (cell.if_passed, " if he passes a HT roll"),
        (cell.if_failed, " if he fails a HT roll"),
    ];
    let worded = parts.into_iter().filter_map(|(effect, condition)| {
        let effect = match effect {
            Effect::Nothing => return None,
            Effect::RestOwed => "owes rest",
            Effect::LoseFp => "loses 1 FP",
            Effect::RegainFp => "regains 1 FP",
        };
        Some(format!("{effect}{condition}"))
    });
    let worded: Vec<_> = worded.collect();
    if worded.is_empty() { "nothing".into() } else { format!("he {}", worded.join(", and ")) }
}

fn action_points(rule: &ActionPointsRule) -> String {
    format!(
        "Each fighter has action points equal to {}% of his HT. An attack costs {}, a defence {}, and each hex after the first {} costs {} ÷ Move. \
         A turn of rest rolls HT to get some back, and burning {} FP buys {}% of HT in points.",
        rule.pool_percent,
        rule.costs.attack,
        rule.costs.defence,
        rule.free_hexes,
        rule.full_move,
        rule.burn_fp,
        rule.burn_percent,
    )
}

fn signed(modifier: i32) -> String {
    format!("{modifier:+}").replace('-', "−")
}
