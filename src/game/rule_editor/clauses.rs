//! The parts that several kinds of sentence share: a track, some of its levels, a change, a tag.

use bevy_egui::egui::Ui;

use super::controls::{optional, pick, pick_or_type, words};
use crate::rulebook::house::{
    AmountSpec, ConditionSpec, HouseRule, LevelSpec, NumberOr, TrackKind,
};

pub const SMALL_NUMBERS: &str = "1,2,3,4,5,6";
const AMOUNTS: &str = "1,2,3,4,5,6,1d4,1d6,2d6,all";

/// Returns whether it was changed.
pub fn track(ui: &mut Ui, rule: &HouseRule, track: &mut String) -> bool {
    let unknown =
        Some(track.as_str()).filter(|&name| rule.track_names().all(|known| known != name));
    let choices: Vec<_> = rule
        .track_names()
        .chain(unknown)
        .map(|track| (track.to_owned(), rule.track_name(track)))
        .collect();
    pick(ui, track, choices)
}

/// A level near the bottom of a track, for a new condition to start from.
pub fn low_level(rule: &HouseRule, track: &str) -> LevelSpec {
    rule.kind_of(track).level_names().pop().map_or(NumberOr::Number(2), NumberOr::Text)
}

/// "his [wind] is [2] or less".
pub fn levels(
    ui: &mut Ui,
    rule: &HouseRule,
    name: &mut String,
    [at_least, at_most]: [&mut Option<LevelSpec>; 2],
) {
    words(ui, "his");
    if track(ui, rule, name) {
        at_least
            .iter_mut()
            .chain(at_most.iter_mut())
            .for_each(|level| *level = low_level(rule, name));
    }
    words(ui, "is");
    let kind = rule.kind_of(name);
    let level = |ui: &mut Ui, level: &mut LevelSpec| {
        if kind == TrackKind::Pool {
            return pick_or_type(ui, level, "0,1,2,3,4,5,6");
        }
        let mut height = kind.level(level);
        let names = kind.level_names();
        let heights = (0..names.len() as i32).rev().map(Some);
        if pick(ui, &mut height, heights.zip(names.iter().cloned())) {
            *level = NumberOr::Text(names[names.len() - 1 - height.unwrap_or(0) as usize].clone());
        }
    };
    let [worse, better] =
        if kind == TrackKind::Pool { ["or less", "or more"] } else { ["or worse", "or better"] };
    if let (Some(least), Some(most)) = (at_least.as_mut(), at_most.as_mut()) {
        words(ui, "from");
        level(ui, least);
        words(ui, "to");
        return level(ui, most);
    }
    at_least.iter_mut().chain(at_most.iter_mut()).for_each(|end| level(ui, end));
    if pick(ui, &mut at_most.is_some(), [(true, worse.into()), (false, better.into())]) {
        std::mem::swap(at_least, at_most);
    }
}

/// "and his [wind] is [2] or less", after `opening`.
pub fn condition(
    ui: &mut Ui,
    rule: &HouseRule,
    opening: &str,
    condition: &mut Option<ConditionSpec>,
) {
    if let Some(ConditionSpec { track, at_least, at_most }) = condition {
        words(ui, opening);
        levels(ui, rule, track, [at_least, at_most]);
    }
}

/// "he", or "a fighter tagged [heavy]".
pub fn subject(ui: &mut Ui, who: &mut Option<String>) {
    match who {
        Some(tag) => {
            words(ui, "a fighter tagged");
            pick_or_type(ui, tag, "heavy,leader");
        }
        None => words(ui, "he"),
    }
}

/// "loses [4] [wind]", or for levels and dice "drops [1] on [vigour]".
pub fn change(
    ui: &mut Ui,
    rule: &HouseRule,
    amount: &mut AmountSpec,
    name: &mut String,
    is_gain: bool,
) {
    let is_pool = rule.kind_of(name) == TrackKind::Pool;
    words(
        ui,
        if is_gain {
            "regains"
        } else if is_pool {
            "loses"
        } else {
            "drops"
        },
    );
    pick_or_type(ui, amount, AMOUNTS);
    let plural = if *amount == NumberOr::Number(1) { "" } else { "s" };
    match rule.kind_of(name) {
        TrackKind::Pool => {}
        TrackKind::Levels(_) => words(ui, &format!("level{plural} on the track of")),
        TrackKind::Die => words(ui, &format!("size{plural} of his")),
    }
    track(ui, rule, name);
}

/// The checkboxes that every kind of table has.
pub fn show_limits(
    ui: &mut Ui,
    rule: &HouseRule,
    who: &mut Option<String>,
    condition: &mut Option<ConditionSpec>,
) {
    optional(ui, "Only for fighters with a tag", who, || "heavy".to_owned());
    optional(ui, "Only at some levels of a track", condition, || {
        let track = rule.track_names().next().unwrap_or_default().to_owned();
        ConditionSpec { at_most: Some(low_level(rule, &track)), at_least: None, track }
    });
}
