//! The AI knows a rule only by what it does. One that does nothing changes no bout, and two that do
//! the same play the same bouts, in every style.

use std::fmt::Write;

use strum::IntoEnumIterator;
use winded::internals::{
    ai::{Ai, Doctrine},
    combat::{Engine, Event},
    content::{Design, Library},
    lab::{Measure, Variant},
};

use super::random::Random;
use crate::{cases, house_rules::design_under, spar::play};

const SCENARIOS: [&str; 5] = ["duel", "champion", "cellar", "bridge", "cave-lion"];
const FINER_EFFORTS: [&str; 6] =
    ["melee_attack", "missile_attack", "move", "critical_hit", "dropped", "turn_start"];
const EFFORTS: [&str; 6] = ["attack", "defence", "run", "attacked", "wounded", "round_end"];

/// Every choice and wound of one bout, in the usual style and in each other.
fn bouts_in_every_style(design: Design, seed: u64) -> Vec<Vec<String>> {
    let usual = Variant::new("", design).unwrap();
    let styles = Doctrine::STYLES.map(|name| Library::standard().doctrine(name).unwrap());
    let variants = styles.iter().map(|style| usual.in_style(style)).chain([usual.clone()]);
    let bout = |variant: Variant| {
        let matchup = variant.design.matchup().unwrap();
        let mut engine = Engine::new(matchup.setup.clone());
        engine.start(seed, 0);
        Ai::new(&matchup).play_out(&mut engine);
        let events = engine.log().iter().filter_map(|entry| match &entry.event {
            Event::Turn { who, maneuver, .. } => Some(format!("{who:?} {maneuver:?}")),
            event @ (Event::Moved { .. } | Event::Hp { .. }) => Some(format!("{event:?}")),
            _ => None,
        });
        events.collect()
    };
    variants.map(bout).collect()
}

#[track_caller]
fn assert_plays_alike(scenario: &str, rules: [&str; 2], seed: u64) {
    let [one, other] = rules.map(|text| bouts_in_every_style(design_under(scenario, text), seed));
    assert!(one.iter().all(|bout| bout.len() > 4));
    assert!(one == other, "{scenario} differs under\n{}\nand\n{}", rules[0], rules[1]);
}

impl Random {
    /// A track that all sorts of things move, and that does nothing to anyone.
    fn harmless_rule(&mut self) -> String {
        let track =
            self.of(&["max = 1", "max = 9", "levels = ['fresh', 'tired', 'done']", "die = 'd6'"]);
        let more = self.of(&["", "", ", start = '50%'", ", capped_by = 'hp'"]);
        let mut text = format!("tracks.puff = {{ {track}{more} }}\n");
        for number in 0..=self.below(3) {
            let chance = self.of(&[
                "",
                ", roll = 'd6', fails_on = 2",
                ", check = 'HT'",
                ", every = 2",
                ", every = 'puff'",
                ", turns_without_rest = 2",
                ", check = 'HT', modifier = 'puff - 4'",
                ", also = [{ track = 'puff', gain = 1 }]",
            ]);
            let events = self.of(&[EFFORTS, FINER_EFFORTS]);
            let event = self.of(&events);
            let amount = self.of(&["1", "2", "'1d4'", "'all'", "'ST / 5'", "'puff / 2'", "'50%'"]);
            let _ = writeln!(
                text,
                "when.w{number} = {{ on = '{event}', track = 'puff', lose = {amount}{chance} }}"
            );
        }
        text += self.of(&[
            "",
            "when.resting = { on = 'rest', track = 'puff', gain = 1 }\n",
            "when.resting = { on = 'rest', track = 'puff', gain = 'all' }\n",
            "may.gasp = { takes = 'turn', track = 'puff', gain = 'all' }\n",
        ]);
        text
    }

    /// One rule, written with a track that counts down and with one that counts up.
    fn rule_counted_both_ways(&mut self) -> [String; 2] {
        let max = 2 + self.below(8);
        let blown_at = self.below(max);
        let event = self.of(&EFFORTS);
        let cost = 1 + self.below(2);
        let gain = 1 + self.below(3);
        let effect = self.of(&[
            "attack = -2",
            "attack = -1, defence = -1",
            "damage = -2",
            "move = -2",
            "must_rest = true",
            "cannot = ['attack']",
        ]);
        let rule = |worse, better, limit: String| {
            format!(
                "tracks.wind = {{ max = {max} }}
                when.effort = {{ on = '{event}', track = 'wind', {worse} = {cost} }}
                when.resting = {{ on = 'rest', track = 'wind', {better} = {gain} }}
                while.blown = {{ track = 'wind', {limit}, {effect} }}\n"
            )
        };
        let from_nothing = "when.start = { on = 'fight_start', track = 'wind', lose = 'all' }";
        let upwards = rule("gain", "lose", format!("at_least = {}", max - blown_at));
        let upwards = if self.one_in(2) {
            upwards + from_nothing
        } else {
            upwards.replace("max =", "start = 0, max =")
        };
        [rule("lose", "gain", format!("at_most = {blown_at}")), upwards]
    }
}

#[test]
fn a_harmless_rule_plays_the_very_bouts_of_no_rule() {
    cases::run(40, |case| {
        let mut random = Random::new(case);
        assert_plays_alike(random.of(&SCENARIOS), [&random.harmless_rule(), ""], case);
    });
}

#[test]
fn a_rule_plays_the_same_bouts_whichever_way_it_counts() {
    cases::run(40, |case| {
        let mut random = Random::new(case);
        let [down, up] = random.rule_counted_both_ways();
        assert_plays_alike(random.of(&SCENARIOS), [&down, &up], case);
    });
}

#[test]
fn a_bonus_or_a_soak_that_nobody_can_ever_have_changes_no_bout() {
    let rule = "tracks.edge = { max = 1 }
        when.clear = { on = 'fight_start', track = 'edge', lose = 'all' }
        while.keen = { track = 'edge', at_least = 1, attack = 1 }
        tracks.luck = { max = 3, start = 0, soaks = true }
        may.push = { takes = 'roll', on = ['attack', 'defence'], bonus = 2, after = true, pay = { track = 'luck', lose = 1 } }";
    for (seed, scenario) in (0..).zip(SCENARIOS) {
        assert_plays_alike(scenario, [rule, ""], seed);
    }
}

#[test]
fn the_change_that_a_rule_makes_shrinks_with_its_effect() {
    let tires_on = |faces: u32| {
        format!(
            "tracks.wind = {{ max = 1 }}
            when.effort = {{ on = 'attack', track = 'wind', roll = 'd100', fails_on = {faces}, lose = 1 }}
            when.resting = {{ on = 'rest', track = 'wind', gain = 1 }}
            while.blown = {{ track = 'wind', at_most = 0, attack = -3 }}"
        )
    };
    let variants = [String::new(), tires_on(1), tires_on(30)]
        .map(|rule| Variant::new("", design_under("duel", &rule)).unwrap());
    let results = play(&variants, 1, 300);
    let [tiny, large] = [1, 2].map(|variant| results.difference(variant, Measure::Lulls).value);
    assert!(tiny.abs() < 0.01 && large > 5.0 * tiny.abs(), "{tiny} and {large}");
}

/// What a rule has a table write down, which is there to be counted even if nothing comes of it.
fn is_bookkeeping(measure: Measure) -> bool {
    use Measure::{
        AtD4, AtD6, AtD8, AtD10, AtD12, AtSpent, Bookkeeping, BreathOnArrival, ExtraDice, Fires,
        NumbersChanged, Spent, SpentBy5, SpentBy10, SpentBy20,
    };
    matches!(measure, ExtraDice | NumbersChanged | Bookkeeping | Fires | BreathOnArrival)
        || matches!(measure, Spent | SpentBy5 | SpentBy10 | SpentBy20)
        || matches!(measure, AtD12 | AtD10 | AtD8 | AtD6 | AtD4 | AtSpent)
}

#[test]
fn a_harmless_track_moves_no_figure_but_its_own_bookkeeping_alone_or_beside_a_real_rule() {
    const REAL_RULE: &str = "tracks.wind = { max = 3 }
        when.effort = { on = 'attack', track = 'wind', lose = 1 }
        when.breather = { on = 'rest', track = 'wind', gain = 2 }
        while.blown = { track = 'wind', at_most = 0, attack = -4 }\n";
    cases::run(24, |case| {
        let mut random = Random::new(case);
        let scenario = random.of(&["duel", "duel", "bridge", "cave-lion"]);
        let without = random.of(&["", REAL_RULE]).to_owned();
        let with = without.clone() + &random.harmless_rule();
        let variants =
            [&without, &with].map(|rule| Variant::new("", design_under(scenario, rule)).unwrap());
        let results = play(&variants, case, 8);
        for measure in Measure::iter().filter(|&measure| !is_bookkeeping(measure)) {
            let [before, after] = [0, 1].map(|variant| results.stats()[variant].get(measure));
            assert_eq!(before, after, "{measure:?} in {scenario} under\n{with}");
        }
    });
}

#[test]
fn a_rest_counts_if_its_track_harms_him_only_by_way_of_another() {
    let rule = "tracks.wind = { max = 2 }
        when.effort = { on = 'attack', track = 'wind', lose = 1 }
        when.breather = { on = 'rest', track = 'wind', gain = 2 }
        when.toil = { on = 'attack', if = { track = 'wind', at_most = 0 }, track = 'hp', lose = 2 }";
    let results = play(&[Variant::new("", design_under("duel", rule)).unwrap()], 1, 20);
    assert!(results.stats()[0].get(Measure::ChosenRests).value > 0.1);
}
