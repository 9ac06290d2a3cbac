//! A house rule in plain words, ready for a house-rules document: a paragraph for each table.

use super::{
    AmountSpec, AmountText, ConditionSpec, HouseRule, LevelSpec, MaySpec, NumberOr, ShowsSpec,
    Takes, TestDice, TrackKind, TrackSpec, WhenSpec, WhileSpec,
};
use crate::combat::Attribute;
use crate::dice::signed;
use crate::table::listed;
use crate::table::{FatigueEffects, key_as_title, key_as_words};

pub fn paragraphs(rule: &HouseRule) -> Vec<String> {
    let titled = |name: &str, words: String| format!("{}. {words}", key_as_title(name));
    let is_on = |enabled: Option<bool>| enabled != Some(false);
    let tracks = rule.tracks.0.iter().map(|(name, spec)| titled(name, track(name, spec)));
    let when = rule.when.0.iter().filter(|(_, spec)| is_on(spec.enabled));
    let while_ = rule.while_.0.iter().filter(|(_, spec)| is_on(spec.enabled));
    let may = rule.may.0.iter().filter(|(_, spec)| is_on(spec.enabled));
    tracks
        .chain(when.map(|(name, spec)| titled(name, rule.when_in_words(spec))))
        .chain(while_.map(|(name, spec)| titled(name, rule.while_in_words(spec))))
        .chain(may.map(|(name, spec)| titled(name, rule.may_in_words(spec))))
        .collect()
}

/// What to call a track in a sentence. The built-in `stamina` is not one that `is_declared`.
pub fn track_name(key: &str, is_declared: bool) -> String {
    match key {
        "fp" | "hp" => key.to_uppercase(),
        "stamina" if !is_declared => "stamina die".to_owned(),
        _ => key_as_words(key),
    }
}

pub fn attribute_name(attribute: Attribute) -> String {
    match attribute {
        Attribute::Will => "Will".to_owned(),
        _ => format!("{attribute:?}").to_uppercase(),
    }
}

impl ShowsSpec {
    pub fn words(self) -> &'static str {
        match self {
            Self::Triple => "a triple",
            Self::Double => "a double",
            Self::Critical => "a critical",
        }
    }
}

fn track(name: &str, spec: &TrackSpec) -> String {
    let name = key_as_words(name);
    match spec {
        TrackSpec { levels: Some(levels), .. } => format!(
            "Each fighter is at a level of {name}. From best to worst they are {}, and he starts at the best.",
            listed(levels, "and")
        ),
        TrackSpec { die: Some(die), .. } => format!(
            "Each fighter's {name} starts as {die}, and is never larger. Below the d4 it is spent."
        ),
        TrackSpec { max, .. } => format!(
            "Each fighter has a pool of {name} equal to {}. It starts full, and stops at 0.",
            max.clone().unwrap_or_default().to_string().replace('*', "×").replace('-', "−")
        ),
    }
}

fn fighter(tag: Option<&str>) -> String {
    tag.map_or_else(|| "a fighter".to_owned(), |tag| format!("a fighter tagged {tag}"))
}

fn ordinal(number: i32) -> String {
    const WORDS: [&str; 5] = ["second", "third", "fourth", "fifth", "sixth"];
    let ending = match number % 10 {
        1..=3 if number % 100 / 10 != 1 => ["st", "nd", "rd"][number as usize % 10 - 1],
        _ => "th",
    };
    WORDS
        .get((number - 2) as usize)
        .map_or_else(|| format!("{number}{ending}"), |&word| word.into())
}

impl HouseRule {
    pub fn track_name(&self, key: &str) -> String {
        track_name(key, self.declares(key))
    }

    /// "he loses 4 wind", where the fighter is `(he, his)`.
    fn change(
        &self,
        (he, his): (&str, &str),
        track: &str,
        amount: &AmountSpec,
        is_gain: bool,
    ) -> String {
        let name = self.track_name(track);
        let is_all = *amount == NumberOr::Text(AmountText::All);
        let plural = if *amount == NumberOr::Number(1) { "" } else { "s" };
        match (self.kind_of(track), is_gain, is_all) {
            (TrackKind::Pool, false, false) => format!("{he} loses {amount} {name}"),
            (TrackKind::Pool, true, false) => format!("{he} regains {amount} {name}"),
            (TrackKind::Pool, false, true) => format!("{he} loses all {name}"),
            (TrackKind::Pool, true, true) => format!("{he} regains all {name}"),
            (TrackKind::Levels(_), false, false) => {
                format!("{his} {name} gets {amount} level{plural} worse")
            }
            (TrackKind::Levels(_), true, false) => {
                format!("{his} {name} gets {amount} level{plural} better")
            }
            (TrackKind::Levels(_), false, true) => format!("{his} {name} goes to the worst level"),
            (TrackKind::Levels(_), true, true) => {
                format!("{his} {name} goes back to the best level")
            }
            (TrackKind::Die, false, false) => format!("{his} {name} falls {amount} size{plural}"),
            (TrackKind::Die, true, false) => format!("{his} {name} rises {amount} size{plural}"),
            (TrackKind::Die, false, true) => format!("{his} {name} is spent"),
            (TrackKind::Die, true, true) => format!("{his} {name} goes back to its full size"),
        }
    }

    /// "his wind is at 2 or less"; `None` for every level.
    fn levels(
        &self,
        track: &str,
        least: Option<&LevelSpec>,
        most: Option<&LevelSpec>,
    ) -> Option<String> {
        let kind = self.kind_of(track);
        let names = kind.level_names();
        let label = |named: &LevelSpec| {
            let name = kind.level(named).and_then(|level| names.iter().rev().nth(level as usize));
            name.cloned().unwrap_or_else(|| named.to_string().replace('-', "−"))
        };
        let (worse, better) =
            if kind == TrackKind::Pool { ("less", "more") } else { ("worse", "better") };
        let is_bottom = |named| kind.level(named) == Some(0) && !matches!(track, "fp" | "hp");
        let levels = match (least, most) {
            (None, None) => return None,
            (None, Some(most)) if is_bottom(most) => label(most),
            (None, Some(most)) => format!("{} or {worse}", label(most)),
            (Some(least), None) => format!("{} or {better}", label(least)),
            (Some(least), Some(most)) if least == most => label(most),
            (Some(least), Some(most)) => format!("from {} to {}", label(least), label(most)),
        };
        Some(format!("his {} is {levels}", self.track_name(track)))
    }

    fn condition(&self, condition: Option<&ConditionSpec>) -> Option<String> {
        let ConditionSpec { track, at_least, at_most } = condition?;
        self.levels(track, at_least.as_ref(), at_most.as_ref())
    }

    pub fn when_in_words(&self, spec: &WhenSpec) -> String {
        let every = spec.every.filter(|&every| every > 1);
        let opening =
            every.map_or("When".into(), |every| format!("Every {} time that", ordinal(every)));
        let events = listed(spec.on.iter().map(|event| event.words()), "or");
        let condition =
            self.condition(spec.condition.as_ref()).map(|condition| format!(" while {condition}"));
        let shows = spec.shows.map(|shows| format!(" and the roll is {}", shows.words()));
        let [condition, shows] = [condition, shows].map(Option::unwrap_or_default);

        let change = |amount: &Option<_>, is_gain| {
            amount.as_ref().map(|amount| self.change(("he", "his"), &spec.track, amount, is_gain))
        };
        let loss = change(&spec.lose, false);
        let gain = change(&spec.gain, true);
        let fails_on = spec.fails_on.unwrap_or(1);
        let test = match (spec.roll, spec.check) {
            (Some(dice), _) => {
                let dice = match dice {
                    TestDice::Own => format!("his {}", self.track_name(&spec.track)),
                    TestDice::Dice(_) => dice.to_string(),
                };
                let failure =
                    if fails_on == 1 { "a 1".into() } else { format!("{fails_on} or less") };
                Some((dice, failure, format!("{} or more", fails_on + 1)))
            }
            (None, Some(attribute)) => {
                let modifier =
                    spec.modifier.filter(|&modifier| modifier != 0).map(signed).unwrap_or_default();
                let roll = format!("against {}{modifier}", attribute_name(attribute));
                Some((roll, "a failure".into(), "a success".into()))
            }
            (None, None) => None,
        };
        let outcome = match test {
            None => format!("{}.", listed(loss.into_iter().chain(gain), "and then")),
            Some((roll, failure, success)) => {
                let results = [(failure, loss), (success, gain)].into_iter();
                let results =
                    results.filter_map(|(on, what)| Some(format!(" On {on}, {}.", what?)));
                format!("he rolls {roll}.{}", results.collect::<String>())
            }
        };
        let price = if spec.must_pay == Some(true) {
            " He cannot do it unless he can pay in full."
        } else {
            ""
        };
        format!(
            "{opening} {} {events}{condition}{shows}, {outcome}{price}",
            fighter(spec.who.as_deref())
        )
    }

    pub fn while_in_words(&self, spec: &WhileSpec) -> String {
        let track = spec.track.as_deref();
        let own =
            track.and_then(|name| self.levels(name, spec.at_least.as_ref(), spec.at_most.as_ref()));
        let mut conditions: Vec<_> =
            own.into_iter().chain(self.condition(spec.condition.as_ref())).collect();
        let effects = FatigueEffects::from(spec);
        let mut modifiers = listed(effects.modifiers_in_words(), "and");
        if let Some((track, each)) = track.zip(spec.each) {
            let unit = match self.kind_of(track) {
                TrackKind::Pool => "point",
                TrackKind::Levels(_) => "level",
                TrackKind::Die => "size",
            };
            let steps = if each == 1 { unit.to_owned() } else { format!("{each} {unit}s") };
            let lost = format!("his {} is below its best", self.track_name(track));
            if effects.limits_in_words().next().is_some() {
                let one = if each == 1 { "1 " } else { "" };
                conditions.push(lost.replace(" is ", &format!(" is at least {one}{steps} ")));
            }
            if !modifiers.is_empty() {
                modifiers = format!("{modifiers} for every {steps} that {lost}");
            }
        }
        let modifiers = (!modifiers.is_empty()).then(|| format!("has {modifiers}"));
        let effects = listed(effects.limits_in_words().map(String::from).chain(modifiers), "and");
        let effects = if effects.is_empty() { "is none the worse".to_owned() } else { effects };
        let subject = key_as_title(&fighter(spec.who.as_deref()));
        let conditions = listed(conditions, "and");
        if conditions.is_empty() {
            format!("{subject} {effects}.")
        } else {
            format!("{subject} {effects} while {conditions}.")
        }
    }

    pub fn may_in_words(&self, spec: &MaySpec) -> String {
        let how = match spec.takes {
            Takes::Turn => "may spend his turn on this",
            Takes::Nothing => "may do this for free before his maneuver",
        };
        let uses = match spec.uses {
            None if spec.takes == Takes::Nothing => ", once a turn".to_owned(),
            None => String::new(),
            Some(1) => ", once a fight".to_owned(),
            Some(uses) => format!(", {uses} times a fight"),
        };
        let condition =
            self.condition(spec.condition.as_ref()).map(|condition| format!(", while {condition}"));
        let price =
            spec.pay.as_ref().map(|pay| self.change(("he", "his"), &pay.track, &pay.lose, false));
        let (ally, gain) = match spec.ally_within {
            Some(hexes) => (
                Some(format!(
                    "he picks an ally within {hexes} {}",
                    if hexes == 1 { "hex" } else { "hexes" }
                )),
                self.change(("that ally", "that ally's"), &spec.track, &spec.gain, true),
            ),
            None => (None, self.change(("he", "his"), &spec.track, &spec.gain, true)),
        };
        format!(
            "{} {how}{uses}{}: {}.",
            key_as_title(&fighter(spec.who.as_deref())),
            condition.unwrap_or_default(),
            listed(price.into_iter().chain(ally).chain([gain]), "and"),
        )
    }
}
