//! The rule in words, written from its settings so that they are true of a house rule too.

use super::{Effect, TripleResult, TriplesRule};

pub(super) fn in_words(rule: &TriplesRule) -> String {
    let column = rule.physical;
    let cells = [
        ("1-1-1", column.ones),
        ("2s to 5s that succeed", column.success),
        ("2s to 5s that fail", column.failure),
        ("6-6-6", column.sixes),
    ];
    let outcomes = cells.map(|(triple, cell)| format!("{triple}: {}.", outcome(cell))).join(" ");
    format!(
        "Three equal faces on a 3d6 roll tire a fighter. On a physical roll, {outcomes} Whoever owes rest spends {} rounds not acting, or pays {} FP.",
        rule.rest, rule.fp_price,
    )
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
