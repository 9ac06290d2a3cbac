//! The `tracks` tables.

use super::{Compiler, SumPlace};
use crate::dice::Die;
use crate::rulebook::house::{PoolSize, TrackSpec};
use crate::table::{FpRefill, Track};

impl Compiler<'_> {
    pub(super) fn add_tracks(&mut self) {
        for (name, spec) in &self.rule.tracks.0 {
            let track = self.track(name, spec);
            self.table.add_track(track);
        }
        // A cap may come later in the file than the track that it caps.
        for (name, spec) in &self.rule.tracks.0 {
            let cap = spec.capped_by.as_ref().and_then(|cap| self.table.track_named(cap));
            if let Some((track, cap)) = self.table.track_named(name).zip(cap) {
                self.table.cap_track(track, cap);
            }
        }
    }

    fn track(&self, name: &str, spec: &TrackSpec) -> Track {
        let mut track = self.plain_track(name.to_owned(), spec);
        let place = SumPlace { top: track.top, ..SumPlace::SHEET };
        let start =
            spec.start.as_ref().and_then(|start| self.level(name, start, place)?.constant());
        if let Some(start) = start {
            track = track.starting_at(start);
        }
        if spec.soaks == Some(true) {
            track = Track { soaks_by_choice: spec.by_choice == Some(true), ..track.soaking() };
        }
        let refill = spec
            .burn
            .as_ref()
            .map(|burn| FpRefill { fp: burn.fp, levels: self.size(&burn.gain, place) });
        Track { refill, ..track }
    }

    fn plain_track(&self, key: String, spec: &TrackSpec) -> Track {
        if let Some(levels) = &spec.levels {
            return Track::levels(key, levels);
        }
        if let Some(die) = spec.die {
            let on_his_sheet = self.sheet.stamina_die.unwrap_or(Die::D6).sides();
            return Track::die(key, die.sides().unwrap_or(on_his_sheet));
        }
        Track::points(key, spec.max.as_ref().map_or(0, |max| self.size(max, SumPlace::SHEET)))
    }

    /// It is at least 1.
    fn size(&self, size: &PoolSize, place: SumPlace) -> i32 {
        self.formula(&size.to_sum(), place).and_then(|size| size.constant()).unwrap_or(1).max(1)
    }
}
