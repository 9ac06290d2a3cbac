//! Phrases that more than one panel shows.

/// What a level of fatigue does to a fighter, if anything.
pub fn describe_effects(effects: FatigueEffects) -> Option<String> {
    let (actions, defences) = (signed(effects.actions), signed(effects.defences));
    Some(match effects {
        FatigueEffects { must_rest: true, .. } => "loses a turn".to_owned(),
        FatigueEffects { actions: 0, defences: 0, .. } => return None,
        FatigueEffects { defences: 0, .. } => format!("{actions} to attacks"),
        _ if actions == defences => format!("{actions} to hit, defend"),
        _ => format!("{actions} hit, {defences} defend"),
    })
}

/// Why the AI chose as it did, and what else it thought of.
pub fn explain_decision(decision: &Decision) -> String {
    let rivals = decision
        .runners_up
        .iter()
        .map(|rival| format!("\nPassed over: {} ({:.2} turns worse)", rival.label, rival.behind));
    format!("Why: {}.{}", decision.reason, rivals.collect::<String>())
}

use crate::{ai::Decision, combat::FatigueEffects, dice::signed};
