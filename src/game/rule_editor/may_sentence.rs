//! The sentence of a `may` table.

use bevy_egui::egui::Ui;

use super::clauses::{self, SMALL_NUMBERS};
use super::controls::{optional, pick, pick_or_type, words};
use super::open_rule::OpenRule;
use super::sentence::Sentence;
use super::sums::SumChoices;
use crate::rulebook::house::{HouseEvent, MaySpec, NumberOr, PaySpec, Takes};

impl Sentence for MaySpec {
    fn show(&mut self, ui: &mut Ui, rule: &OpenRule) {
        let sums = SumChoices::of_sheet(rule);
        show_timing(ui, self, rule);
        if let Some(events) = &mut self.on {
            words(ui, "when he");
            let is_rolled = |event| !(rule.is_for_d20() && event == HouseEvent::Defence);
            clauses::events(ui, rule, events, |event| event.can_have_a_bonus() && is_rolled(event));
        }
        if let Some(uses) = &mut self.uses {
            pick_or_type(ui, uses, SMALL_NUMBERS);
            words(ui, if *uses == 1 { "time a fight," } else { "times a fight," });
        }
        clauses::condition(ui, &sums, "while", &mut self.condition);
        clauses::subject(ui, &mut self.who);
        words(ui, "may choose this:");
        if let Some(PaySpec { track, lose }) = &mut self.pay {
            words(ui, "he");
            clauses::change(ui, &sums, lose, track, false);
            words(ui, "and");
        }
        show_bonus(ui, self);
        show_gain(ui, self, &sums);
        for change in self.also.iter_mut().flatten() {
            words(ui, "and he");
            clauses::change_either_way(
                ui,
                &sums,
                [&mut change.lose, &mut change.gain],
                &mut change.track,
            );
        }
    }

    fn show_parts(&mut self, ui: &mut Ui, rule: &OpenRule) {
        optional(ui, "Only so many times a fight", &mut self.uses, || 1);
        optional(ui, "It has a price", &mut self.pay, || PaySpec {
            track: rule.track_to_pay_from(),
            lose: NumberOr::Number(1),
        });
        if self.takes != Takes::Roll {
            optional(ui, "It helps an ally", &mut self.ally_within, || 5);
        } else if self.after == Some(true) {
            optional(
                ui,
                "He can pay only so many times for one roll",
                &mut self.times_a_roll,
                || 1,
            );
        }
        clauses::show_also_buttons(ui, rule, &mut self.also);
        clauses::show_limits(ui, rule, &mut self.who, &mut self.condition);
    }
}

/// When he may take it. Going to or from a roll swaps the parts that only one kind of option has.
fn show_timing(ui: &mut Ui, spec: &mut MaySpec, rule: &OpenRule) {
    let timings = [
        ((Takes::Turn, false), rule.by_host("As his maneuver", "As his action")),
        ((Takes::Nothing, false), rule.by_host("Before his maneuver", "Freely, once a turn")),
        ((Takes::Roll, false), "Before a roll"),
        ((Takes::Roll, true), "After a failed roll"),
    ];
    let mut timing = (spec.takes, spec.takes == Takes::Roll && spec.after == Some(true));
    if !pick(ui, &mut timing, timings.map(|(timing, words)| (timing, words.to_owned()))) {
        return;
    }
    let (takes, after) = timing;
    let was = std::mem::take(spec);
    let paid_from = was.pay.as_ref().map(|pay| pay.track.clone());
    let first_track = rule.track_names().next().map(str::to_owned);
    let track = was.track.clone().or(paid_from).or(first_track).unwrap_or_default();
    *spec = match (was.takes == Takes::Roll, takes == Takes::Roll) {
        (false, true) => MaySpec {
            on: Some(vec![HouseEvent::Attack]),
            bonus: Some(1),
            pay: was.pay.or(Some(PaySpec { track, lose: NumberOr::Number(1) })),
            uses: None,
            track: None,
            gain: None,
            lose: None,
            ally_within: None,
            ..was
        },
        (true, false) => MaySpec {
            track: Some(track),
            gain: Some(NumberOr::Number(2)),
            uses: was.uses.or(Some(1)),
            on: None,
            bonus: None,
            ..was
        },
        _ => was,
    };
    spec.takes = takes;
    spec.after = after.then_some(true);
    spec.times_a_roll.take_if(|_| !after);
}

fn show_bonus(ui: &mut Ui, spec: &mut MaySpec) {
    let has_no_limit = spec.most_times_a_roll().is_none();
    let Some(bonus) = &mut spec.bonus else { return };
    words(ui, "he has a bonus of");
    pick_or_type(ui, bonus, SMALL_NUMBERS);
    words(ui, "to that roll");
    if let Some(times) = &mut spec.times_a_roll {
        words(ui, "at most");
        pick_or_type(ui, times, SMALL_NUMBERS);
        words(ui, if *times == 1 { "time over" } else { "times over" });
    } else if has_no_limit {
        words(ui, "as many times over as it takes");
    }
}

fn show_gain(ui: &mut Ui, spec: &mut MaySpec, sums: &SumChoices) {
    let Some(track) = &mut spec.track else { return };
    if let Some(hexes) = &mut spec.ally_within {
        words(ui, "an ally within");
        pick_or_type(ui, hexes, "1,2,3,5,10");
        words(ui, if *hexes == 1 { "hex" } else { "hexes" });
    } else {
        words(ui, "he");
    }
    clauses::change_either_way(ui, sums, [&mut spec.lose, &mut spec.gain], track);
}
