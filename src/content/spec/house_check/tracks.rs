//! The `tracks` tables.

use super::{Checker, Fault, numbers::Allowed};
use crate::content::values::KeyPath;
use crate::rulebook::house::{NamedTables, NumberOr, TrackSpec};

impl Checker<'_> {
    pub(super) fn track(&mut self, path: &KeyPath, name: &str, spec: &mut TrackSpec) {
        let kinds = [spec.max.is_some(), spec.levels.is_some(), spec.die.is_some()];
        if kinds.into_iter().filter(|&is_given| is_given).count() != 1 {
            let help = "`max` makes a pool, `levels` named levels, and `die` a die that falls";
            self.refuse(path, "a track needs exactly one of `max`, `levels` and `die`", help);
        }
        if let Some(levels) = &spec.levels {
            self.level_names(&path.key("levels"), levels);
        }
        if let Some(NumberOr::Text(sum)) = &mut spec.max {
            self.sum(&path.key("max"), sum, Allowed { shares: false, ..Allowed::SHEET });
        }
        if let Some(sum) = spec.burn.as_mut().and_then(|burn| burn.gain.text_mut()) {
            self.sum(&path.key("burn").key("gain"), sum, Allowed::SHEET);
        }
        if let Some(cap) = &mut spec.capped_by {
            self.find_track(&path.key("capped_by"), cap);
        }
        let start = spec.start.as_mut();
        let start = start
            .and_then(|start| self.find_level(&path.key("start"), name, start, Allowed::SHEET));
        let faults = [
            Fault {
                is_so: matches!((start, &spec.max), (Some(start), Some(NumberOr::Number(max))) if start > *max),
                key: "start",
                message: "`start` is above the top of the track",
                help: "lower it, or raise `max`",
            },
            Fault {
                is_so: spec.by_choice == Some(true) && spec.soaks.is_none(),
                key: "by_choice",
                message: "`by_choice` needs `soaks`",
                help: "add soaks = true, or take it out",
            },
            Fault {
                is_so: spec.burn.is_some() && spec.max.is_none(),
                key: "burn",
                message: "only a pool can be refilled by burning FP",
                help: "give the track a `max`, or take `burn` out",
            },
        ];
        self.refuse_faults(path, faults);
    }

    fn level_names(&mut self, path: &KeyPath, levels: &[String]) {
        if levels.len() < 2 {
            let help = "list them best first, as in levels = [\"fresh\", \"tired\"]";
            self.refuse(path, "a track needs at least two levels", help);
        }
        for (at, level) in levels.iter().enumerate() {
            self.name(&path.item(at), level, &levels[..at]);
        }
    }

    pub(super) fn refuse_circle_of_caps(&mut self, tracks: &NamedTables<TrackSpec>) {
        let cap_of = |name: &&String| {
            tracks.0.iter().find(|(known, _)| known == *name)?.1.capped_by.as_ref()
        };
        for (name, _) in &tracks.0 {
            let caps: Vec<_> =
                std::iter::successors(cap_of(&name), cap_of).take(tracks.0.len()).collect();
            let Some(last) = caps.iter().position(|cap| *cap == name) else { continue };
            let circle: Vec<_> = caps[..=last].iter().map(|cap| format!("`{cap}`")).collect();
            let message = format!(
                "the caps go round in a circle: `{name}` is capped by {}",
                circle.join(", which is capped by ")
            );
            let path = KeyPath::of("tracks").key(name).key("capped_by");
            return self.refuse(&path, message, "take one `capped_by` out");
        }
    }
}
