//! The rule in words, written from its settings so that they are true of a house rule too.

use super::settings::{ChoiceTiming, TriggeredWait, TripleColumn};
use super::{Effect, TripleResult, TriplesRule};
use crate::dice::signed;

pub(super) fn in_words(rule: &TriplesRule) -> String {
    let bonus = (rule.check_bonus != 0)
        .then(|| format!("Those HT rolls are at {}.", signed(rule.check_bonus)));
    let cascade = rule.checks_cascade.then(|| {
        format!(
            "A triple on one of those HT rolls counts too, up to {} in a row.",
            rule.cascade_depth
        )
    });
    let choice = match rule.choose {
        ChoiceTiming::AfterTheRoll => "He sees how much he owes, and chooses afresh each turn.",
        ChoiceTiming::BeforeTheRoll => "He chooses before he knows how much, and is bound by it.",
    };
    let wait = match rule.triggered_wait {
        TriggeredWait::CostsFp => "If he waits and then strikes, he pays.",
        TriggeredWait::StillServes => "If he waits and then strikes, it still counts as rest.",
    };
    let sentences = [
        Some("Three equal faces on a 3d6 roll tire a fighter.".to_owned()),
        Some(format!("On a physical roll, {}", outcomes(rule.physical))),
        Some(format!("On a spell, or an IQ or Will roll, {}", outcomes(rule.mental))),
        bonus,
        cascade,
        Some(format!(
            "Whoever owes rest spends {} rounds not acting, or pays {} FP. {choice} {wait}",
            rule.rest, rule.fp_price
        )),
        Some("Outside combat, a roll that is not physical owes minutes instead.".to_owned()),
    ];
    sentences.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn outcomes(column: TripleColumn) -> String {
    let cells = [
        ("1-1-1", column.ones),
        ("2s to 5s that succeed", column.success),
        ("2s to 5s that fail", column.failure),
        ("6-6-6", column.sixes),
    ];
    cells.map(|(triple, cell)| format!("{triple}: {}.", outcome(cell))).join(" ")
}

fn outcome(cell: TripleResult) -> String {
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
