//! A `while` table in words.

use super::fighter;
use crate::rulebook::house::{HouseRule, SumScope, TrackKind, WhileSpec};
use crate::table::{FatigueEffects, key_as_title, listed};

impl HouseRule {
    pub fn while_in_words(&self, spec: &WhileSpec) -> String {
        let track = spec.track.as_deref();
        let own = track.and_then(|name| {
            self.levels_in_words(
                name,
                [spec.at_least.as_ref(), spec.at_most.as_ref()],
                SumScope::Sheet,
            )
        });
        let mut conditions: Vec<_> = own
            .into_iter()
            .chain(self.condition_in_words(spec.condition.as_ref(), SumScope::Sheet))
            .collect();
        let effects = FatigueEffects::from(spec);
        let mut modifiers = listed(effects.modifiers_in_words(), "and");
        if let Some((track, each)) = track.zip(spec.each) {
            let unit = match self.kind_of(track) {
                TrackKind::Pool => "point",
                TrackKind::Levels(_) => "level",
                TrackKind::Die => "size",
            };
            let steps = if each == 1 { unit.to_owned() } else { format!("{each} {unit}s") };
            let way = if spec.from_bottom == Some(true) { "above 0" } else { "below its best" };
            let lost = format!("his {} is {way}", self.track_name(track));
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
}
