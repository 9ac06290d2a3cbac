//! The sentence of a `when` table.

use std::{fmt::Display, str::FromStr};

use bevy_egui::egui::Ui;
use strum::VariantArray;

use super::clauses::{self, SMALL_NUMBERS};
use super::controls::{optional, pick, pick_or_type, switch, words};
use super::open_rule::OpenRule;
use super::sentence::{MODIFIERS, Sentence};
use super::sums::SumChoices;
use crate::dice::DiceExpr;
use crate::rulebook::house::{
    AlsoSpec, CheckedAttribute, NumberOr, RollPattern, RollTotals, ShowsSpec, TestDice,
    TestOutcome, TrackKind, WhenSpec,
};

const HIGH_ROLL: RollTotals = RollTotals { at_least: Some(16), at_most: None };
const NATURAL_ONE: RollTotals = RollTotals { at_least: None, at_most: Some(1) };
/// That of a save which names none.
const USUAL_DC: i32 = 10;

impl Sentence for WhenSpec {
    fn show(&mut self, ui: &mut Ui, rule: &OpenRule) {
        let sums = SumChoices::of_when(rule, self);
        if let Some(every) = &mut self.every {
            words(ui, "Once in every");
            SumChoices::of_sheet(rule).show(ui, every, "2,3,4,5,6,HT,HT / 2");
            words(ui, "times that");
        } else {
            words(ui, "When");
        }
        clauses::subject(ui, &mut self.who);
        clauses::events(ui, rule, &mut self.on, |_| true);
        if let Some(turns) = &mut self.turns_without_rest {
            words(ui, "after");
            SumChoices::of_sheet(rule).show(ui, turns, "1,2,3,4,5,6,HT,HT / 2");
            words(ui, "or more turns in a row with no rest");
        }
        clauses::condition(ui, &sums, "while", &mut self.condition);
        if let Some(shows) = &mut self.shows {
            show_roll(ui, shows, rule);
        }
        show_test(ui, self, &sums);
        show_changes(ui, self, &sums);
        if self.must_pay == Some(true) {
            words(ui, "and cannot do it unless he can pay");
        }
    }

    fn show_parts(&mut self, ui: &mut Ui, rule: &OpenRule) {
        optional(ui, "He loses some", &mut self.lose, Default::default);
        optional(ui, "He regains some", &mut self.gain, Default::default);
        switch(ui, "He must be able to pay", &mut self.must_pay);
        clauses::show_also_buttons(ui, rule, &mut self.also);
        ui.separator();
        let is_die = rule.kind_of(&self.track) == TrackKind::Die;
        let usual = if is_die { TestDice::Own } else { TestDice::Dice(DiceExpr::single(6)) };
        if optional(ui, "He rolls a die first", &mut self.roll, || usual) {
            self.check = None;
        }
        let (label, usual) = rule.by_host(
            ("He rolls against an attribute first", CheckedAttribute::Ht),
            ("He makes a save first", CheckedAttribute::Con),
        );
        if optional(ui, label, &mut self.check, || usual) {
            self.roll = None;
        }
        if self.dc.is_some() && !rule.is_for_d20() {
            optional(ui, "It has a DC", &mut self.dc, || USUAL_DC);
        }
        self.dc.take_if(|_| self.check.is_none());
        self.fails_on.take_if(|_| self.roll.is_none());
        self.fails_high.take_if(|_| self.roll.is_none());
        self.modifier.take_if(|_| self.check.is_none());
        let has_test = self.has_test();
        for change in self.also.iter_mut().flatten() {
            change.only_on.take_if(|_| !has_test);
        }
        ui.separator();
        optional(ui, "Only after some turns with no rest", &mut self.turns_without_rest, || {
            NumberOr::Number(3)
        });
        optional(ui, "Only every few times", &mut self.every, || NumberOr::Number(3));
        let (label, usual) = rule.by_host(
            (
                "Only on some rolls: high, low, doubles, criticals",
                ShowsSpec::Pattern(RollPattern::Double),
            ),
            ("Only on some rolls: high, low, criticals", ShowsSpec::Totals(NATURAL_ONE)),
        );
        optional(ui, label, &mut self.shows, || usual);
        clauses::show_limits(ui, rule, &mut self.who, &mut self.condition);
    }
}

/// "and the roll is [a double]", or "and the roll is [at least] [16]".
fn show_roll(ui: &mut Ui, shows: &mut ShowsSpec, rule: &OpenRule) {
    words(ui, "and the roll is");
    let now = if let ShowsSpec::Totals(totals) = *shows { totals } else { HIGH_ROLL };
    let totals = |at_least, at_most| ShowsSpec::Totals(RollTotals { at_least, at_most });
    let least = now.at_least.or(HIGH_ROLL.at_least);
    let ranges = [
        (totals(least, None), "at least"),
        (totals(None, now.at_most.or(Some(5))), "at most"),
        (totals(now.at_least.or(Some(3)), now.at_most.or(Some(18))), "from"),
    ];
    let needs_three_dice = |pattern| matches!(pattern, RollPattern::Triple | RollPattern::Double);
    let chosen = *shows;
    let patterns = RollPattern::VARIANTS.iter().copied().filter(|&pattern| {
        !(rule.is_for_d20() && needs_three_dice(pattern)) || chosen == ShowsSpec::Pattern(pattern)
    });
    let patterns = patterns.map(|pattern| (ShowsSpec::Pattern(pattern), pattern.words()));
    pick(ui, shows, patterns.chain(ranges).map(|(shows, words)| (shows, words.to_owned())));
    let ShowsSpec::Totals(RollTotals { at_least, at_most }) = shows else { return };
    if let Some(least) = at_least {
        pick_or_type(ui, least, rule.by_host("13,14,15,16,17,18", "15,16,17,18,19,20"));
    }
    if let Some(most) = at_most {
        if at_least.is_some() {
            words(ui, "to");
        }
        pick_or_type(ui, most, rule.by_host("3,4,5,6,7,8", "1,2,3,4,5,10"));
    }
}

fn show_test(ui: &mut Ui, spec: &mut WhenSpec, sums: &SumChoices) {
    if let Some(dice) = &mut spec.roll {
        words(ui, if *dice == TestDice::Own { "he rolls his" } else { "he rolls" });
        pick_or_type(ui, dice, "own,d4,d6,d8,d10,d12,d20,2d6");
        words(ui, if *dice == TestDice::Own { "die, which fails on" } else { "which fails on" });
        show_number(ui, sums, &mut spec.fails_on, &NumberOr::Number(1), SMALL_NUMBERS);
        let mut fails_high = spec.fails_high == Some(true);
        if pick(ui, &mut fails_high, [(false, "or less".into()), (true, "or more".into())]) {
            spec.fails_high = fails_high.then_some(true);
            spec.fails_on.get_or_insert_default();
        }
    } else if spec.check.is_some() {
        show_check(ui, spec, sums);
    }
}

/// "he rolls against [HT]", or "he makes a [Con] save against DC [10]", and its modifier.
fn show_check(ui: &mut Ui, spec: &mut WhenSpec, sums: &SumChoices) {
    let rule = sums.rule;
    words(ui, rule.by_host("he rolls against", "he makes a"));
    if let Some(attribute) = &mut spec.check {
        pick_attribute(ui, attribute, rule);
    }
    if rule.is_for_d20() || spec.dc.is_some() {
        words(ui, "save against DC");
        let mut dc = spec.dc.unwrap_or(USUAL_DC);
        pick_or_type(ui, &mut dc, "8,10,12,13,15,18,20");
        spec.dc = (dc != USUAL_DC || spec.dc.is_some()).then_some(dc);
    }
    words(ui, "with a modifier of");
    show_number(ui, sums, &mut spec.modifier, &NumberOr::Number(0), MODIFIERS);
}

/// One that was written by the other game's name is shown by this game's, and is left as written.
fn pick_attribute(ui: &mut Ui, attribute: &mut CheckedAttribute, rule: &OpenRule) {
    use CheckedAttribute::{Cha, Con, Dex, Dx, Ht, Int, Iq, St, Str, Will, Wis};

    let alike = [
        [(Ht, "HT"), (Con, "Con")],
        [(St, "ST"), (Str, "Str")],
        [(Dx, "DX"), (Dex, "Dex")],
        [(Iq, "IQ"), (Int, "Int")],
        [(Will, "Will"), (Wis, "Wis")],
    ];
    let written = *attribute;
    let choices = alike.map(|[under_3d6, under_d20]| {
        let (own, name) = rule.by_host(under_3d6, under_d20);
        (if [under_3d6.0, under_d20.0].contains(&written) { written } else { own }, name)
    });
    let charisma = (rule.is_for_d20() || written == Cha).then_some((Cha, "Cha"));
    let choices = choices.into_iter().chain(charisma);
    pick(ui, attribute, choices.map(|(choice, name)| (choice, name.to_owned())));
}

/// A number that is left out of the file until it is changed from `if_none`.
fn show_number<T: FromStr<Err: Display> + Display + Clone + PartialEq>(
    ui: &mut Ui,
    sums: &SumChoices,
    value: &mut Option<T>,
    if_none: &T,
    usual: &str,
) {
    let mut number = value.clone().unwrap_or_else(|| if_none.clone());
    sums.show(ui, &mut number, usual);
    if number != *if_none || value.is_some() {
        *value = Some(number);
    }
}

fn show_changes(ui: &mut Ui, spec: &mut WhenSpec, sums: &SumChoices) {
    let has_test = spec.has_test();
    if has_test {
        for (amount, is_gain) in [(&mut spec.lose, false), (&mut spec.gain, true)] {
            if let Some(amount) = amount {
                words(ui, if is_gain { "and if he succeeds, he" } else { "and if he fails, he" });
                clauses::change(ui, sums, amount, &mut spec.track, is_gain);
            }
        }
    } else if spec.lose.is_some() || spec.gain.is_some() {
        words(ui, "he");
        clauses::change_either_way(ui, sums, [&mut spec.lose, &mut spec.gain], &mut spec.track);
    }
    let mut is_first = spec.lose.is_none() && spec.gain.is_none();
    for change in spec.also.iter_mut().flatten() {
        if !std::mem::take(&mut is_first) {
            words(ui, "and");
        }
        if has_test {
            show_outcome(ui, change);
        }
        words(ui, "he");
        clauses::change_either_way(
            ui,
            sums,
            [&mut change.lose, &mut change.gain],
            &mut change.track,
        );
    }
}

/// "[if he fails]".
fn show_outcome(ui: &mut Ui, change: &mut AlsoSpec) {
    if change.only_on.is_none() && change.amounts().count() > 1 {
        return words(ui, "as he fails or succeeds,");
    }
    let mut outcome = change.outcome_of(change.gain.is_some());
    let outcomes =
        [(TestOutcome::Failure, "if he fails"), (TestOutcome::Success, "if he succeeds")];
    if pick(ui, &mut outcome, outcomes.map(|(outcome, words)| (outcome, words.to_owned()))) {
        change.only_on = Some(outcome);
    }
}
