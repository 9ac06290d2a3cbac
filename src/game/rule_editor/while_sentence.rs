//! The sentence of a `while` table.

use bevy_egui::egui::Ui;

use super::clauses::{self, SMALL_NUMBERS};
use super::controls::{optional, pick, pick_or_type, pick_several, switch, words};
use super::open_rule::OpenRule;
use super::sentence::{MODIFIERS, Sentence};
use super::sums::SumChoices;
use crate::combat::d20::RollKind;
use crate::rulebook::house::{Forbidden, NumberOr, ScaledMove, WhileSpec};

impl WhileSpec {
    fn modifiers_mut(&mut self, rule: &OpenRule) -> [(&mut Option<i32>, &'static str); 4] {
        [
            (&mut self.attack, "attacks"),
            (&mut self.defence, rule.by_host("defences", "AC")),
            (&mut self.damage, "damage"),
            (&mut self.checks, rule.by_host("checks", "saves")),
        ]
    }
}

impl Sentence for WhileSpec {
    fn show(&mut self, ui: &mut Ui, rule: &OpenRule) {
        let sums = SumChoices::of_sheet(rule);
        let has_range = self.at_least.is_some() || self.at_most.is_some();
        if let Some(track) = self.track.as_mut().filter(|_| has_range) {
            words(ui, "While");
            clauses::levels(ui, &sums, track, [&mut self.at_least, &mut self.at_most]);
        }
        if let Some((track, each)) = self.track.as_mut().zip(self.each.as_mut()) {
            words(ui, if has_range { "for every" } else { "For every" });
            pick_or_type(ui, each, SMALL_NUMBERS);
            let ends = [(false, "below the top"), (true, "above the bottom")];
            let mut from_bottom = self.from_bottom == Some(true);
            if pick(ui, &mut from_bottom, ends.map(|(is_bottom, words)| (is_bottom, words.into())))
            {
                self.from_bottom = from_bottom.then_some(true);
            }
            words(ui, "of his");
            clauses::track(ui, rule, track);
        }
        let is_limited = has_range || self.each.is_some();
        clauses::condition(
            ui,
            &sums,
            if is_limited { "and while" } else { "While" },
            &mut self.condition,
        );
        if !is_limited && self.condition.is_none() {
            words(ui, "At all times");
        }
        clauses::subject(ui, &mut self.who);
        let mut joins = [""].into_iter().chain(std::iter::repeat("and "));
        let mut next = |ui: &mut Ui, text: &str| {
            words(ui, &format!("{}{text}", joins.next().unwrap_or_default()));
        };
        for (modifier, to) in self.modifiers_mut(rule) {
            if let Some(modifier) = modifier {
                next(ui, "has");
                pick_or_type(ui, modifier, MODIFIERS);
                words(ui, &format!("to {to}"));
            }
        }
        if let Some(movement) = &mut self.movement {
            next(ui, "has");
            pick_or_type(ui, movement, "half,none,-3,-2,-1,1,2");
            words(
                ui,
                match movement {
                    NumberOr::Number(_) => rule.by_host("to Move", "hexes to his speed"),
                    NumberOr::Text(_) => rule.by_host("of his Move", "of his speed"),
                },
            );
        }
        if let Some(rolls) = &mut self.disadvantage {
            next(ui, "has disadvantage on");
            let kinds = vec![(RollKind::Attack, "attacks"), (RollKind::Checks, "saves")];
            pick_several(ui, rolls, &[("", kinds)]);
        }
        if let Some(cannot) = &mut self.cannot {
            use Forbidden::{Attack, Defence, Retreat, Run};
            next(ui, "cannot");
            let acts = vec![
                (Attack, "attack"),
                (Defence, "defend"),
                (Retreat, rule.by_host("retreat", "Disengage")),
                (Run, rule.by_host("run", "Dash")),
            ];
            pick_several(ui, cannot, &[("", acts)]);
        }
        for (flag, text) in [(self.must_rest, "must rest"), (self.out, "is out of the fight")] {
            if flag == Some(true) {
                next(ui, text);
            }
        }
    }

    fn show_parts(&mut self, ui: &mut Ui, rule: &OpenRule) {
        for (modifier, to) in self.modifiers_mut(rule) {
            optional(ui, &format!("A modifier to {to}"), modifier, || -1);
        }
        let slowing = rule.by_host(
            "Half Move, no Move, or a modifier to it",
            "Half speed, no speed, or a modifier to it",
        );
        optional(ui, slowing, &mut self.movement, || NumberOr::Text(ScaledMove::Half));
        if rule.is_for_d20() || self.disadvantage.is_some() {
            optional(ui, "Disadvantage", &mut self.disadvantage, || vec![RollKind::Attack]);
        }
        optional(ui, "Acts that he cannot choose", &mut self.cannot, || vec![Forbidden::Run]);
        switch(ui, "He must rest", &mut self.must_rest);
        switch(ui, "He is out of the fight", &mut self.out);
        ui.separator();
        let track =
            self.track.clone().or(rule.track_names().next().map(str::to_owned)).unwrap_or_default();
        optional(ui, "From a level down", &mut self.at_most, || clauses::low_level(rule, &track));
        optional(ui, "From a level up", &mut self.at_least, || clauses::low_level(rule, &track));
        optional(ui, "For every step along a track", &mut self.each, || 1);
        self.from_bottom.take_if(|_| self.each.is_none());
        self.track = (self.at_most.is_some() || self.at_least.is_some() || self.each.is_some())
            .then_some(track);
        clauses::show_limits(ui, rule, &mut self.who, &mut self.condition);
    }
}
