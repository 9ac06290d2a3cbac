//! Every place where a house rule's tables name a track.

use super::{AlsoSpec, AmountSpec, ConditionSpec, HouseRule, NumberOr, Sum, TrackKind, WhenSpec};

impl HouseRule {
    /// Has every table that names the track `was` name it `now`.
    pub fn rename_track(&mut self, was: &str, now: &str) {
        for track in self.track_mentions_mut().into_iter().filter(|track| *track == was) {
            now.clone_into(track);
        }
        let rename_in = |sum: &mut Sum| {
            for name in sum.names_mut().filter(|name| **name == Sum::spelling_of(was)) {
                *name = Sum::spelling_of(now);
            }
        };
        let before = self.clone();
        for (_, spec) in &mut self.when.0 {
            spec.sums_mut().for_each(rename_in);
            let Some(ConditionSpec { track, at_least, at_most }) = &mut spec.condition else {
                continue;
            };
            for level in at_least.iter_mut().chain(at_most) {
                if let Some(mut sum) = before.kind_of(track).level_as_sum(level) {
                    rename_in(&mut sum);
                    *level = NumberOr::Text(sum.to_string());
                }
            }
        }
    }

    fn track_mentions_mut(&mut self) -> Vec<&mut String> {
        fn asked_about(condition: &mut Option<ConditionSpec>) -> Option<&mut String> {
            condition.as_mut().map(|condition| &mut condition.track)
        }
        fn also_moved(also: &mut Option<Vec<AlsoSpec>>) -> impl Iterator<Item = &mut String> {
            also.iter_mut().flatten().map(|also| &mut also.track)
        }
        let mut mentions = Vec::new();
        for (_, spec) in &mut self.tracks.0 {
            mentions.extend(&mut spec.capped_by);
        }
        for (_, spec) in &mut self.when.0 {
            mentions.push(&mut spec.track);
            mentions.extend(also_moved(&mut spec.also));
            mentions.extend(asked_about(&mut spec.condition));
        }
        for (_, spec) in &mut self.while_.0 {
            mentions.extend(&mut spec.track);
            mentions.extend(asked_about(&mut spec.condition));
        }
        for (_, spec) in &mut self.may.0 {
            mentions.extend(&mut spec.track);
            mentions.extend(also_moved(&mut spec.also));
            mentions.extend(spec.pay.as_mut().map(|pay| &mut pay.track));
            mentions.extend(asked_about(&mut spec.condition));
        }
        mentions
    }

    /// Whether anything can move `track`.
    pub fn moves(&self, track: &str) -> bool {
        let is_also_moved =
            |also: &Option<Vec<AlsoSpec>>| also.iter().flatten().any(|also| also.track == track);
        let by_its_nature = self.tracks.0.iter().any(|(name, spec)| {
            name == track && (spec.soaks == Some(true) || spec.capped_by.is_some())
        });
        let by_an_event =
            self.when.0.iter().any(|(_, spec)| spec.track == track || is_also_moved(&spec.also));
        let by_an_option = self
            .may
            .0
            .iter()
            .any(|(_, spec)| spec.track.as_deref() == Some(track) || is_also_moved(&spec.also));
        by_its_nature || by_an_event || by_an_option || self.is_paid_for_options(track)
    }

    /// Whether anything depends on his level on `track`.
    pub fn reads(&self, track: &str) -> bool {
        let is_asked_about =
            |condition: &Option<ConditionSpec>| condition.iter().any(|asked| asked.track == track);
        let by_a_track = self.tracks.0.iter().any(|(name, spec)| {
            spec.capped_by.as_deref() == Some(track) || (name == track && spec.soaks == Some(true))
        });
        let by_an_event = self.when.0.iter().any(|(_, spec)| {
            is_asked_about(&spec.condition)
                || spec.is_paid_from(track)
                || spec.names_in_a_sum(track)
        });
        let by_an_effect = self.while_.0.iter().any(|(_, spec)| {
            spec.track.as_deref() == Some(track) || is_asked_about(&spec.condition)
        });
        let by_an_option = self.may.0.iter().any(|(_, spec)| is_asked_about(&spec.condition));
        by_a_track || by_an_event || by_an_effect || by_an_option || self.is_paid_for_options(track)
    }

    fn is_paid_for_options(&self, track: &str) -> bool {
        self.may.0.iter().flat_map(|(_, spec)| &spec.pay).any(|pay| pay.track == track)
    }
}

impl WhenSpec {
    /// Its sums, but for those of its `if`.
    fn sums_mut(&mut self) -> impl Iterator<Item = &mut Sum> {
        let also = self.also.iter_mut().flatten().flat_map(|also| [&mut also.lose, &mut also.gain]);
        let amounts = [&mut self.lose, &mut self.gain].into_iter().chain(also).flatten();
        let numbers = [
            self.every.as_mut().and_then(NumberOr::text_mut),
            self.fails_on.as_mut().and_then(NumberOr::text_mut),
            self.modifier.as_mut().and_then(NumberOr::text_mut),
        ];
        amounts.filter_map(AmountSpec::sum_mut).chain(numbers.into_iter().flatten())
    }

    fn names_in_a_sum(&self, track: &str) -> bool {
        let is_in = |sum: &Sum| sum.names().any(|name| name == Sum::spelling_of(track));
        let levels =
            self.condition.iter().flat_map(|asked| asked.at_least.iter().chain(&asked.at_most));
        levels.filter_map(|level| TrackKind::Pool.level_as_sum(level)).any(|sum| is_in(&sum))
            || self.clone().sums_mut().any(|sum| is_in(sum))
    }

    fn is_paid_from(&self, track: &str) -> bool {
        let is_also = self.also.iter().flatten().any(|also| also.track == track);
        self.must_pay == Some(true) && (self.track == track || is_also)
    }
}
