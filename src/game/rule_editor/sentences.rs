//! Each kind of table as a sentence, and as a menu of the parts that the sentence may have.

use bevy_egui::egui::Ui;
use strum::VariantArray;

use super::clauses::{self, SMALL_NUMBERS};
use super::controls::{optional, pick, pick_or_type, pick_several, switch, text_field, words};
use crate::combat::Attribute;
use crate::dice::DiceExpr;
use crate::rulebook::house::{
    Forbidden, HouseEvent, HouseRule, MaySpec, NumberOr, PaySpec, ShowsSpec, Takes, TestDice,
    TrackDie, TrackKind, TrackSpec, WhenSpec, WhileSpec, words::attribute_name,
};

const MODIFIERS: &str = "-4,-3,-2,-1,0,1,2,4";

/// One table of a house rule. `rule` is the whole rule, for the names of its tracks and levels.
pub trait Sentence {
    fn show(&mut self, ui: &mut Ui, rule: &HouseRule);

    /// The checkboxes that add parts to the sentence.
    fn show_parts(&mut self, ui: &mut Ui, rule: &HouseRule);
}

impl Sentence for TrackSpec {
    fn show(&mut self, ui: &mut Ui, _: &HouseRule) {
        words(ui, "Each fighter has");
        if let Some(max) = &mut self.max {
            words(ui, "a pool of");
            pick_or_type(ui, max, "6,10,20,HT,2 * HT,ST + HT,HT - DR");
            words(ui, "points");
        } else if let Some(die) = &mut self.die {
            pick(ui, die, TrackDie::VARIANTS.iter().map(|&die| (die, die.to_string())));
            words(ui, "that falls a size at a time");
        } else if let Some(levels) = &mut self.levels {
            words(ui, "these levels, best first:");
            if let Some(typed) = text_field(ui, &levels.join(", "), 340.0) {
                let names = typed.split(',').map(str::trim).filter(|name| !name.is_empty());
                *levels = names.map(str::to_owned).collect();
            }
        }
    }

    fn show_parts(&mut self, ui: &mut Ui, _: &HouseRule) {
        let levels = ["fresh", "tired", "exhausted"].map(String::from).into();
        for (label, is_now, spec) in [
            (
                "A pool of points",
                self.max.is_some(),
                Self { max: Some(NumberOr::Number(10)), ..Self::default() },
            ),
            (
                "Named levels",
                self.levels.is_some(),
                Self { levels: Some(levels), ..Self::default() },
            ),
            (
                "A die that falls",
                self.die.is_some(),
                Self { die: Some(TrackDie::D8), ..Self::default() },
            ),
        ] {
            if ui.radio(is_now, label).clicked() && !is_now {
                *self = spec;
            }
        }
    }
}

impl Sentence for WhenSpec {
    fn show(&mut self, ui: &mut Ui, rule: &HouseRule) {
        if let Some(every) = &mut self.every {
            words(ui, "Once in every");
            pick_or_type(ui, every, "2,3,4,5,6");
            words(ui, "times that");
        } else {
            words(ui, "When");
        }
        clauses::subject(ui, &mut self.who);
        pick_several(
            ui,
            &mut self.on,
            &HouseEvent::VARIANTS.iter().map(|&event| (event, event.words())).collect::<Vec<_>>(),
        );
        clauses::condition(ui, rule, "while", &mut self.condition);
        if let Some(shows) = &mut self.shows {
            words(ui, "and the roll is");
            pick(
                ui,
                shows,
                ShowsSpec::VARIANTS.iter().map(|&shows| (shows, shows.words().to_owned())),
            );
        }
        let has_test = show_test(ui, self);
        if let Some(lose) = &mut self.lose {
            words(ui, if has_test { "If he fails, he" } else { "he" });
            clauses::change(ui, rule, lose, &mut self.track, false);
        }
        if let Some(gain) = &mut self.gain {
            words(
                ui,
                if has_test {
                    "If he succeeds, he"
                } else if self.lose.is_some() {
                    "and"
                } else {
                    "he"
                },
            );
            clauses::change(ui, rule, gain, &mut self.track, true);
        }
        if self.must_pay == Some(true) {
            words(ui, "and cannot do it unless he can pay");
        }
    }

    fn show_parts(&mut self, ui: &mut Ui, rule: &HouseRule) {
        optional(ui, "He loses some", &mut self.lose, Default::default);
        optional(ui, "He regains some", &mut self.gain, Default::default);
        switch(ui, "He must be able to pay", &mut self.must_pay);
        ui.separator();
        let is_die = rule.kind_of(&self.track) == TrackKind::Die;
        let usual = if is_die { TestDice::Own } else { TestDice::Dice(DiceExpr::single(6)) };
        if optional(ui, "He rolls a die first", &mut self.roll, || usual) {
            self.check = None;
        }
        if optional(ui, "He rolls against an attribute first", &mut self.check, || Attribute::Ht) {
            self.roll = None;
        }
        self.fails_on = self.fails_on.filter(|_| self.roll.is_some());
        self.modifier = self.modifier.filter(|_| self.check.is_some());
        ui.separator();
        optional(ui, "Only every few times", &mut self.every, || 3);
        optional(ui, "Only on a triple, a double or a critical", &mut self.shows, || {
            ShowsSpec::Double
        });
        clauses::show_limits(ui, rule, &mut self.who, &mut self.condition);
    }
}

/// Returns whether the table has a test.
fn show_test(ui: &mut Ui, spec: &mut WhenSpec) -> bool {
    let number = |ui: &mut Ui, value: &mut Option<i32>, if_none: i32, usual| {
        let mut number = value.unwrap_or(if_none);
        pick_or_type(ui, &mut number, usual);
        *value = Some(number).filter(|&number| number != if_none || value.is_some());
    };
    if let Some(dice) = &mut spec.roll {
        words(ui, if *dice == TestDice::Own { "he rolls his" } else { "he rolls" });
        pick_or_type(ui, dice, "own,d4,d6,d8,d10,d12,d20,2d6");
        words(ui, if *dice == TestDice::Own { "die, which fails on" } else { "which fails on" });
        number(ui, &mut spec.fails_on, 1, SMALL_NUMBERS);
        words(ui, "or less.");
    } else if let Some(attribute) = &mut spec.check {
        use Attribute::{Dx, Ht, Iq, St, Will};
        words(ui, "he rolls against");
        pick(
            ui,
            attribute,
            [Ht, St, Dx, Iq, Will].map(|attribute| (attribute, attribute_name(attribute))),
        );
        words(ui, "with a modifier of");
        number(ui, &mut spec.modifier, 0, MODIFIERS);
    }
    spec.roll.is_some() || spec.check.is_some()
}

impl WhileSpec {
    fn modifiers_mut(&mut self) -> [(&mut Option<i32>, &'static str); 5] {
        [
            (&mut self.attack, "attacks"),
            (&mut self.defence, "defences"),
            (&mut self.damage, "damage"),
            (&mut self.movement, "Move"),
            (&mut self.checks, "checks"),
        ]
    }
}

impl Sentence for WhileSpec {
    fn show(&mut self, ui: &mut Ui, rule: &HouseRule) {
        let has_range = self.at_least.is_some() || self.at_most.is_some();
        if let Some(track) = self.track.as_mut().filter(|_| has_range) {
            words(ui, "While");
            clauses::levels(ui, rule, track, [&mut self.at_least, &mut self.at_most]);
        }
        if let Some((track, each)) = self.track.as_mut().zip(self.each.as_mut()) {
            words(ui, if has_range { "for every" } else { "For every" });
            pick_or_type(ui, each, SMALL_NUMBERS);
            words(ui, "below the top of his");
            clauses::track(ui, rule, track);
        }
        let is_limited = has_range || self.each.is_some();
        clauses::condition(
            ui,
            rule,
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
        for (modifier, to) in self.modifiers_mut() {
            if let Some(modifier) = modifier {
                next(ui, "has");
                pick_or_type(ui, modifier, MODIFIERS);
                words(ui, &format!("to {to}"));
            }
        }
        if let Some(cannot) = &mut self.cannot {
            use Forbidden::{Attack, Defence, Retreat, Run};
            next(ui, "cannot");
            pick_several(
                ui,
                cannot,
                &[(Attack, "attack"), (Defence, "defend"), (Retreat, "retreat"), (Run, "run")],
            );
        }
        for (flag, text) in [(self.must_rest, "must rest"), (self.out, "is out of the fight")] {
            if flag == Some(true) {
                next(ui, text);
            }
        }
    }

    fn show_parts(&mut self, ui: &mut Ui, rule: &HouseRule) {
        for (modifier, to) in self.modifiers_mut() {
            optional(ui, &format!("A modifier to {to}"), modifier, || -1);
        }
        optional(ui, "Acts that he cannot choose", &mut self.cannot, || vec![Forbidden::Run]);
        switch(ui, "He must rest", &mut self.must_rest);
        switch(ui, "He is out of the fight", &mut self.out);
        ui.separator();
        let track =
            self.track.clone().or(rule.track_names().next().map(str::to_owned)).unwrap_or_default();
        optional(ui, "From a level down", &mut self.at_most, || clauses::low_level(rule, &track));
        optional(ui, "From a level up", &mut self.at_least, || clauses::low_level(rule, &track));
        optional(ui, "For every step below the top", &mut self.each, || 1);
        self.track = (self.at_most.is_some() || self.at_least.is_some() || self.each.is_some())
            .then_some(track);
        clauses::show_limits(ui, rule, &mut self.who, &mut self.condition);
    }
}

impl Sentence for MaySpec {
    fn show(&mut self, ui: &mut Ui, rule: &HouseRule) {
        pick(
            ui,
            &mut self.takes,
            [(Takes::Turn, "As his maneuver".into()), (Takes::Nothing, "For free".into())],
        );
        if let Some(uses) = &mut self.uses {
            pick_or_type(ui, uses, SMALL_NUMBERS);
            words(ui, if *uses == 1 { "time a fight," } else { "times a fight," });
        }
        clauses::condition(ui, rule, "while", &mut self.condition);
        clauses::subject(ui, &mut self.who);
        words(ui, "may choose this:");
        if let Some(PaySpec { track, lose }) = &mut self.pay {
            words(ui, "he");
            clauses::change(ui, rule, lose, track, false);
            words(ui, "and");
        }
        if let Some(hexes) = &mut self.ally_within {
            words(ui, "an ally within");
            pick_or_type(ui, hexes, "1,2,3,5,10");
            words(ui, if *hexes == 1 { "hex" } else { "hexes" });
        } else {
            words(ui, "he");
        }
        clauses::change(ui, rule, &mut self.gain, &mut self.track, true);
    }

    fn show_parts(&mut self, ui: &mut Ui, rule: &HouseRule) {
        optional(ui, "Only so many times a fight", &mut self.uses, || 1);
        optional(ui, "It has a price", &mut self.pay, || PaySpec {
            track: "fp".into(),
            lose: NumberOr::Number(1),
        });
        optional(ui, "It helps an ally", &mut self.ally_within, || 5);
        clauses::show_limits(ui, rule, &mut self.who, &mut self.condition);
    }
}
