//! The rule in words, written from its settings so that they are true of a house rule too.

use serde_json::json;

use super::{SpentDefence, StaminaRule, Trigger};
use crate::dice::signed;
use crate::table::{count_with_noun, listed};

pub(super) fn in_words(rule: &StaminaRule) -> String {
    let triggers = json!(rule.triggers);
    let on = |wanted: Trigger, words: &str| {
        let acts = triggers
            .as_object()
            .into_iter()
            .flatten()
            .filter(|(_, trigger)| **trigger == json!(wanted));
        let acts: Vec<_> = acts.map(|(act, _)| act.replace('_', " ")).collect();
        (!acts.is_empty()).then(|| format!("{words} each {}.", listed(acts, "or")))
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
            "A turn of rest restores {}.",
            count_with_noun(rule.rest_restores, "size", "sizes")
        )),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}
