//! A variant's rules in words, for readers who do not have Winded.

use super::Variant;
use crate::content::{Library, SettingSection};

impl Variant {
    /// Each fatigue rule that is on, then every setting that is not at its default.
    pub fn rules_in_words(&self) -> String {
        let rules = &self.setup().rules.fatigue;
        let control = rules.is_empty().then(|| "Nobody gets out of breath.".to_owned());
        let worded = rules.iter().map(|rule| rule.words());
        worded.chain(control).chain(self.changes()).collect::<Vec<_>>().join(" ")
    }

    fn changes(&self) -> Option<String> {
        let defaults = self.design.with_rules(&Library::standard(), "none").ok()?;
        let changed = defaults.differences(&self.design).into_iter().filter_map(|difference| {
            let knob = self.design.setting(&difference.key).ok()?;
            (knob.section == SettingSection::Rules && !knob.key.ends_with(".enabled"))
                .then(|| format!("{} = {}", knob.key, knob.text()))
        });
        let changed: Vec<_> = changed.collect();
        (!changed.is_empty()).then(|| format!("Changed from the defaults: {}.", changed.join(", ")))
    }
}
