//! Phrases that more than one panel shows.

use crate::ai::Decision;

/// Why the AI chose as it did, and what else it thought of.
pub fn explain_decision(decision: &Decision) -> String {
    let rivals = decision.runners_up.iter().map(|rival| format!("\nPassed over: {rival}"));
    format!("Why: {}.{}", decision.reason, rivals.collect::<String>())
}
