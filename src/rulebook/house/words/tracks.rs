//! A `tracks` table in words.

use crate::rulebook::house::{BurnSpec, HouseRule, SumScope, TrackKind, TrackSpec};
use crate::table::{key_as_words, listed};

impl HouseRule {
    pub(super) fn track_in_words(&self, key: &str, spec: &TrackSpec) -> String {
        let name = key_as_words(key);
        let start =
            spec.start.as_ref().map(|start| self.level_in_words(key, start, SumScope::Sheet));
        let size = |size| self.sum_in_words(&size, key, SumScope::Sheet);
        let what_it_is = match (self.kind_of(key), spec.die, start) {
            (TrackKind::Levels(levels), _, start) => format!(
                "Each fighter is at a level of {name}. From best to worst they are {}, and he starts at {}.",
                listed(levels, "and"),
                start.as_deref().unwrap_or("the best"),
            ),
            (_, Some(die), None) => format!(
                "Each fighter's {name} starts as {die}, and is never larger. Below the d4 it is spent."
            ),
            (_, Some(die), Some(start)) => format!(
                "Each fighter's {name} starts at {start}, and is never larger than {die}. Below the d4 it is spent."
            ),
            (_, None, None) => format!(
                "Each fighter has a pool of {name} equal to {}. It starts full, and stops at 0.",
                size(spec.max.clone().unwrap_or_default().to_sum())
            ),
            (_, None, Some(start)) => format!(
                "Each fighter's {name} runs from 0 to {}, and starts at {start}.",
                size(spec.max.clone().unwrap_or_default().to_sum())
            ),
        };
        let cap = spec.capped_by.as_ref();
        let cap = cap.map(|cap| format!("It is never above his {}.", self.track_name(cap)));
        let soaks = (spec.soaks == Some(true))
            .then(|| match spec.by_choice {
                Some(true) => "When he is hit, he may take as much of the injury off it as he likes, in place of HP.".to_owned(),
                _ => "Injury comes off it before any comes off his HP.".to_owned(),
            });
        let burn = spec.burn.as_ref().map(|BurnSpec { fp, gain }| {
            let gain = size(gain.to_sum());
            format!("When he is short of a price, he burns {fp} FP for {gain} more, as often as it takes.")
        });
        let sentences: Vec<_> =
            [Some(what_it_is), cap, soaks, burn].into_iter().flatten().collect();
        sentences.join(" ")
    }
}
