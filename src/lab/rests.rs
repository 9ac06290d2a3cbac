//! What counts as a rest under a ruleset. It is read from the table, so it is true of any rule.

use crate::combat::{Host, RestKind, Ruleset, Sheet};
use crate::table::StateSpace;
use crate::table::listed;

/// A sentence that lists the turns by which an ordinary fighter gets anything back, if any does.
pub fn describe_rests(rules: &Ruleset, host: Host) -> Option<String> {
    let table = rules.fatigue_table(&Sheet::new("", 10, 10, 10, 10));
    let space = StateSpace::of(&table);
    let helps = |&kind: &RestKind| {
        table.on(kind).any(|transition| {
            space.states().any(|state| table.improved_by(transition, &state).next().is_some())
        })
    };
    let what_he_does = match host {
        Host::ThreeD6 => what_he_does,
        Host::D20 => what_he_does_under_d20,
    };
    let rests: Vec<_> = RestKind::ALL.into_iter().filter(helps).filter_map(what_he_does).collect();
    (!rests.is_empty()).then(|| format!("A turn counts as a rest if he {}.", listed(rests, "or")))
}

fn what_he_does(kind: RestKind) -> Option<&'static str> {
    Some(match kind {
        RestKind::DoNothing => "does nothing",
        RestKind::Evaluate => "evaluates",
        RestKind::Aim => "aims",
        RestKind::Ready => "readies a weapon",
        RestKind::Walk => "moves no more than half his Move",
        RestKind::AllOutDefence => "takes All-Out Defence",
        RestKind::Wait => "waits and does not strike",
        RestKind::Cast => "casts a spell",
        RestKind::StandUp => "stands up",
        RestKind::Stunned => "is stunned",
        RestKind::Forced => return None,
    })
}

fn what_he_does_under_d20(kind: RestKind) -> Option<&'static str> {
    match kind {
        RestKind::Walk => Some("only moves without a Dash"),
        RestKind::AllOutDefence => Some("takes the Dodge action"),
        RestKind::DoNothing | RestKind::Cast | RestKind::Stunned => what_he_does(kind),
        _ => None,
    }
}
