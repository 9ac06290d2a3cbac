//! The parts that several kinds of sentence share: a track, some of its levels, a change, a tag.

use bevy_egui::egui::Ui;
use strum::VariantArray;

use super::controls::{optional, pick, pick_or_type, pick_several, words};
use super::open_rule::OpenRule;
use super::sums::SumChoices;
use crate::rulebook::house::{
    AlsoSpec, AmountSpec, ConditionSpec, HouseEvent, HouseRule, LevelSpec, NumberOr, TrackKind,
};

pub const SMALL_NUMBERS: &str = "1,2,3,4,5,6";
const AMOUNTS: &str = "1,2,3,4,5,6,1d4,1d6,2d6,all,50%,DR,ST / 5";

/// Returns whether it was changed.
pub fn track(ui: &mut Ui, rule: &OpenRule, track: &mut String) -> bool {
    let unknown =
        Some(track.as_str()).filter(|&name| rule.track_names().all(|known| known != name));
    let choices: Vec<_> = rule
        .track_names()
        .filter(|&name| rule.has_track(name) || name == track)
        .chain(unknown)
        .map(|track| (track.to_owned(), rule.track_name(track)))
        .collect();
    pick(ui, track, choices)
}

/// A level near the bottom of a track, for a new condition to start from.
pub fn low_level(rule: &HouseRule, track: &str) -> LevelSpec {
    rule.kind_of(track).level_names().pop().map_or(NumberOr::Number(2), NumberOr::Text)
}

/// One level of a track of this `kind`.
pub fn level(ui: &mut Ui, sums: &SumChoices, kind: TrackKind, level: &mut LevelSpec) {
    if kind == TrackKind::Pool {
        return sums.show(ui, level, "0,1,2,3,4,5,6,25%,50%,HT / 2");
    }
    let names = kind.level_names();
    let by_name = kind.level(level).and_then(|height| names.iter().rev().nth(height as usize));
    let shown = by_name.map_or_else(|| level.to_string(), Clone::clone);
    let unnamed = by_name.is_none().then(|| shown.clone());
    let choices = names.iter().cloned().chain(unnamed).map(|name| (name.clone(), name));
    let mut picked = shown;
    if pick(ui, &mut picked, choices) {
        *level = NumberOr::Text(picked);
    }
}

/// Any of the events that are `wanted`. One that is chosen is always listed, to be taken out.
pub fn events(
    ui: &mut Ui,
    rule: &OpenRule,
    events: &mut Vec<HouseEvent>,
    wanted: impl Fn(HouseEvent) -> bool,
) {
    let is_offered = |event| (wanted(event) && rule.can_happen(event)) || events.contains(&event);
    let groups = ["Fighting", "Other acts", "What befalls him", "Rests and time"].map(|heading| {
        let events = HouseEvent::VARIANTS.iter().copied();
        let events = events.filter(|&event| is_offered(event) && heading_of(event) == heading);
        (heading, events.map(|event| (event, rule.words_for(event))).collect::<Vec<_>>())
    });
    let groups: Vec<_> = groups.into_iter().filter(|(_, events)| !events.is_empty()).collect();
    pick_several(ui, events, &groups);
}

fn heading_of(event: HouseEvent) -> &'static str {
    use HouseEvent as Event;
    match event {
        Event::Spell | Event::Power => "Other acts",
        Event::Retreat | Event::AllOutDefence => "Fighting",
        _ if event.can_have_a_bonus() => "Fighting",
        _ if event.is_chosen() => "Other acts",
        Event::Dropped | Event::DeathRollFailed | Event::Revived => "What befalls him",
        _ if event.has_roll() => "What befalls him",
        _ => "Rests and time",
    }
}

/// "his [wind] is [2] or less".
pub fn levels(
    ui: &mut Ui,
    sums: &SumChoices,
    name: &mut String,
    [at_least, at_most]: [&mut Option<LevelSpec>; 2],
) {
    let rule = sums.rule;
    words(ui, "his");
    if track(ui, rule, name) {
        at_least
            .iter_mut()
            .chain(at_most.iter_mut())
            .for_each(|level| *level = low_level(rule, name));
    }
    words(ui, "is");
    let kind = rule.kind_of(name);
    let level = |ui: &mut Ui, end: &mut LevelSpec| level(ui, sums, kind, end);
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
    sums: &SumChoices,
    opening: &str,
    condition: &mut Option<ConditionSpec>,
) {
    if let Some(ConditionSpec { track, at_least, at_most }) = condition {
        words(ui, opening);
        levels(ui, sums, track, [at_least, at_most]);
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
    sums: &SumChoices,
    amount: &mut AmountSpec,
    name: &mut String,
    is_gain: bool,
) {
    words(ui, verb(sums.rule, name, is_gain));
    amount_of_track(ui, sums, amount, name);
}

fn verb(rule: &OpenRule, track: &str, is_gain: bool) -> &'static str {
    match (rule.kind_of(track), is_gain) {
        (_, true) if rule.has_a_start(track) => "gains",
        (_, true) => "regains",
        (TrackKind::Pool, false) => "loses",
        (_, false) => "drops",
    }
}

/// The same, with a choice between losing and gaining. Both are shown if it has both.
pub fn change_either_way(
    ui: &mut Ui,
    sums: &SumChoices,
    [lose, gain]: [&mut Option<AmountSpec>; 2],
    name: &mut String,
) {
    if let (Some(lose), Some(gain)) = (lose.as_mut(), gain.as_mut()) {
        change(ui, sums, lose, name, false);
        words(ui, "and");
        return change(ui, sums, gain, name, true);
    }
    let verbs = [false, true].map(|is_gain| (is_gain, verb(sums.rule, name, is_gain).to_owned()));
    if pick(ui, &mut gain.is_some(), verbs) {
        std::mem::swap(lose, gain);
    }
    if let Some(amount) = lose.as_mut().or(gain.as_mut()) {
        amount_of_track(ui, sums, amount, name);
    }
}

/// The buttons that add a further change to a sentence, and take the last one out.
pub fn show_also_buttons(ui: &mut Ui, rule: &OpenRule, also: &mut Option<Vec<AlsoSpec>>) {
    if ui.button("Change another track too").clicked() {
        let track = rule.track_to_pay_from();
        let change = AlsoSpec { track, lose: Some(NumberOr::Number(1)), ..AlsoSpec::default() };
        also.get_or_insert_default().push(change);
        ui.close();
    }
    if also.is_some() && ui.button("Take out the last such change").clicked() {
        also.as_mut().and_then(Vec::pop);
        also.take_if(|changes| changes.is_empty());
    }
}

fn amount_of_track(ui: &mut Ui, sums: &SumChoices, amount: &mut AmountSpec, name: &mut String) {
    let rule = sums.rule;
    let particulars: Vec<_> = sums.particulars().into_iter().map(|(name, _)| name).collect();
    let usual = format!("{AMOUNTS},{}", particulars.join(","));
    if rule.kind_of(name) == TrackKind::Pool && amount.sum_mut().is_some_and(|sum| !sum.has_share())
    {
        track(ui, rule, name);
        words(ui, "equal to");
        return sums.show(ui, amount, &usual);
    }
    sums.show(ui, amount, &usual);
    let plural = if *amount == NumberOr::Number(1) { "" } else { "s" };
    match rule.kind_of(name) {
        TrackKind::Pool if amount.sum_mut().is_some() => words(ui, "of his"),
        TrackKind::Pool => {}
        TrackKind::Levels(_) => words(ui, &format!("level{plural} on the track of")),
        TrackKind::Die => words(ui, &format!("size{plural} of his")),
    }
    track(ui, rule, name);
}

/// The checkboxes that every kind of table has.
pub fn show_limits(
    ui: &mut Ui,
    rule: &OpenRule,
    who: &mut Option<String>,
    condition: &mut Option<ConditionSpec>,
) {
    optional(ui, "Only for fighters with a tag", who, || "heavy".to_owned());
    optional(ui, "Only at some levels of a track", condition, || {
        let track = rule.track_names().next().unwrap_or_default().to_owned();
        ConditionSpec { at_most: Some(low_level(rule, &track)), at_least: None, track }
    });
}
