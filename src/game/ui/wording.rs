//! Phrases that more than one panel shows.

use crate::ai::Decision;

/// Why the AI chose as it did, and what else it thought of.
pub fn explain_decision(decision: &Decision) -> String {
    let rivals = decision.runners_up.iter().map(|rival| format!("\nPassed over: {rival}"));
    format!("Why: {}.{}", decision.reason, rivals.collect::<String>())
}

/// A line of narration or of costs, without what it has in brackets at its end.
pub fn without_brackets(line: &str) -> &str {
    line.split_once(" (").map_or(line, |(words, _)| words)
}
