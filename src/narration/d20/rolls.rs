//! Putting a d20 roll, and its damage, into words.

use crate::combat::d20::{Edge, Versus};
use crate::combat::{Label, Purpose, Roll, RollTarget, RolledWith, TargetSum};
use crate::narration::{NarrationLine, RolledDice, key_as_words, signed};

pub(in crate::narration) fn roll_line(roll: &Roll, versus: &Versus) -> NarrationLine {
    let face = roll.result.total();
    let save = match roll.using {
        Some(RolledWith::Ability(ability)) => format!("{} save", ability.title()),
        _ => "death save".to_owned(),
    };
    let (subject, measure, passed, failed) = match &roll.purpose {
        Purpose::Attack if roll.result.critical => (None, "AC", "a critical hit", "a natural 1"),
        Purpose::Attack => (None, "AC", "a hit", "a miss"),
        Purpose::Death if face == 20 => (Some(save), "DC", "a natural 20", "a natural 20"),
        Purpose::Death if face == 1 => (Some(save), "DC", "a natural 1", "a natural 1"),
        Purpose::StayUp => (Some(format!("{save} to stay up")), "DC", "still standing", "failed"),
        Purpose::Rule(purpose) => (Some(key_as_words(purpose)), "DC", "saved", "failed"),
        _ => (Some(save), "DC", "saved", "failed"),
    };
    let subject = subject.map(|subject| subject + ", ").unwrap_or_default();
    let outcome = if roll.result.success { passed } else { failed };
    let total = (face + roll.sum.total()).to_string().replace('-', "−");
    let text = format!("{subject}{total} against {measure} {}, {outcome}", versus.dc.total());
    let dice = RolledDice::D20 { kept: face as u8, dropped: versus.dropped };
    let line = NarrationLine::detail(roll.who, text).with_dice(dice).marked_if_forced(roll.forced);
    NarrationLine { modifiers: describe_modifiers(roll, versus), ..line }
}

/// "+5, stamina −1; advantage: pack tactics".
fn describe_modifiers(roll: &Roll, versus: &Versus) -> Option<String> {
    let terms = |first: String, sum: &RollTarget| {
        let modifiers = sum.modifiers.iter();
        let modifiers =
            modifiers.map(|own| format!("{} {}", key_as_words(&own.source), signed(own.value)));
        (!sum.modifiers.is_empty())
            .then(|| [first].into_iter().chain(modifiers).collect::<Vec<_>>().join(", "))
    };
    let reasons = |what: &str, sources: &[Label]| {
        let sources: Vec<_> = sources.iter().map(|source| key_as_words(source)).collect();
        (!sources.is_empty()).then(|| format!("{what}: {}", sources.join(", ")))
    };
    let cancels = versus.edge() == Edge::Plain && !versus.advantage.is_empty();
    let parts = [
        terms(signed(roll.sum.base), &roll.sum),
        terms(format!("AC {}", versus.dc.base), &versus.dc),
        reasons("advantage", &versus.advantage),
        reasons(if cancels { "cancelled by" } else { "disadvantage" }, &versus.disadvantage),
    ];
    let parts: Vec<_> = parts.into_iter().flatten().collect();
    (!parts.is_empty()).then(|| parts.join("; "))
}

/// Damage of which so much is `resisted`, which is below 0 if he is vulnerable. `left` is his HP afterwards.
pub(in crate::narration) fn describe_damage(
    basic: i32,
    resisted: i32,
    soaked: i32,
    left: Option<i32>,
) -> String {
    let taken = basic - resisted;
    let parts = [
        Some(format!("{basic} damage")),
        (resisted > 0 && taken == 0).then(|| "to no effect".to_owned()),
        (resisted > 0 && taken > 0).then(|| format!("resisted to {taken}")),
        (resisted < 0).then(|| format!("doubled to {taken}")),
        (soaked > 0).then(|| format!("{soaked} soaked")),
        left.map(|left| format!("now {left} HP")),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(", ")
}
