//! The sentence of a `tracks` table.

use bevy_egui::egui::Ui;
use strum::VariantArray;

use super::controls::{optional, pick, pick_or_type, switch, words};
use super::open_rule::OpenRule;
use super::sentence::Sentence;
use super::{clauses, sums::SumChoices};
use crate::game::ui::widgets;
use crate::rulebook::house::{BurnSpec, NumberOr, TrackDie, TrackKind, TrackSpec};

impl Sentence for TrackSpec {
    fn show(&mut self, ui: &mut Ui, rule: &OpenRule) {
        let sums = SumChoices::of_sheet(rule);
        show_kind(ui, self, &sums);
        let kind = match (&self.levels, self.die) {
            (Some(levels), _) => TrackKind::Levels(levels),
            (None, Some(_)) => TrackKind::Die,
            (None, None) => TrackKind::Pool,
        };
        if let Some(start) = &mut self.start {
            words(ui, "and starts at");
            clauses::level(ui, &sums, kind, start);
        }
        if let Some(cap) = &mut self.capped_by {
            words(ui, "and never has more than his");
            clauses::track(ui, rule, cap);
        }
        if self.soaks == Some(true) {
            words(ui, "and when he is hit, he");
            let mut by_choice = self.by_choice == Some(true);
            if pick(ui, &mut by_choice, [(false, "must".into()), (true, "may choose to".into())]) {
                self.by_choice = by_choice.then_some(true);
            }
            words(ui, "lose these in place of HP");
        }
        if let Some(BurnSpec { fp, gain }) = &mut self.burn {
            words(ui, "and when he cannot pay, burns");
            pick_or_type(ui, fp, "1,2,3");
            words(ui, "FP for");
            sums.show(ui, gain, "2,3,4,5,50%,HT / 2");
            words(ui, "more");
        }
    }

    fn show_parts(&mut self, ui: &mut Ui, rule: &OpenRule) {
        show_kinds(ui, self);
        ui.separator();
        let low = match (&self.levels, self.die) {
            (Some(levels), _) => NumberOr::Text(levels.get(1).cloned().unwrap_or_default()),
            (None, Some(_)) => NumberOr::Text("d4".into()),
            (None, None) => NumberOr::Number(0),
        };
        optional(ui, "He starts below its top", &mut self.start, || low);
        switch(ui, "It can stop damage, in place of HP", &mut self.soaks);
        self.by_choice.take_if(|_| self.soaks.is_none());
        let mut others = rule.tracks.0.iter().filter(|(_, spec)| spec != self);
        let other = others.next().map_or(rule.by_host("fp", "hp"), |(name, _)| name).to_owned();
        optional(ui, "It is never above another track", &mut self.capped_by, || other);
        if self.max.is_some() && (rule.has_track("fp") || self.burn.is_some()) {
            let usual = || BurnSpec { fp: 1, gain: NumberOr::Number(5) };
            optional(ui, "He burns FP for more when he cannot pay", &mut self.burn, usual);
        }
    }
}

fn show_kind(ui: &mut Ui, spec: &mut TrackSpec, sums: &SumChoices) {
    words(ui, "Each fighter has");
    if let Some(max) = &mut spec.max {
        words(ui, "a pool of");
        sums.show(ui, max, "6,10,20,HT,2 * HT,ST + HT,HT - DR");
        words(ui, "points");
    } else if let Some(die) = &mut spec.die {
        pick(ui, die, TrackDie::VARIANTS.iter().map(|&die| (die, die.to_string())));
        words(ui, "that falls a size at a time");
    } else if let Some(levels) = &mut spec.levels {
        words(ui, "these levels, best first:");
        if let Some(typed) = widgets::name_field(ui, &levels.join(", "), 340.0) {
            let names = typed.split(',').map(str::trim).filter(|name| !name.is_empty());
            *levels = names.map(str::to_owned).collect();
        }
    }
}

fn show_kinds(ui: &mut Ui, track: &mut TrackSpec) {
    let levels = ["fresh", "tired", "exhausted"].map(String::from).into();
    for (label, is_now, spec) in [
        (
            "A pool of points",
            track.max.is_some(),
            TrackSpec { max: Some(NumberOr::Number(10)), ..TrackSpec::default() },
        ),
        (
            "Named levels",
            track.levels.is_some(),
            TrackSpec { levels: Some(levels), ..TrackSpec::default() },
        ),
        (
            "A die that falls",
            track.die.is_some(),
            TrackSpec { die: Some(TrackDie::D8), ..TrackSpec::default() },
        ),
    ] {
        if ui.radio(is_now, label).clicked() && !is_now {
            *track = TrackSpec {
                capped_by: track.capped_by.take(),
                soaks: track.soaks,
                by_choice: track.by_choice,
                ..spec
            };
        }
    }
}
