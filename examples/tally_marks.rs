//! A fourth fatigue rule, from outside the crate.
//!
//! Each attack or defence makes a mark on the fighter's sheet. Every few marks are −1 to his
//! attacks, and a turn of rest rubs some out. This is the whole of Winded with that rule added:
//!
//! ```sh
//! cargo run --example tally_marks -- compare duel --rules none --variant tally.enabled=true
//! cargo run --example tally_marks -- play duel --rules none --set tally.enabled=true
//! ```

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use winded::rule::{
    Amount, Exertion, FatigueEffects, FatigueEvent, FatigueRule, RestKind, Rulebook, Sheet,
    TableBuilder, Track, TrackEffect, Transition,
};

fn main() -> std::process::ExitCode {
    winded::run_with(Rulebook::standard().with::<TallyRule>())
}

/// Marks for exertion, which add up to a penalty.
// The comments, titles and ranges become the tooltips, the sliders and the checks on files.
#[derive(Debug, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
struct TallyRule {
    /// Whether fighters keep a tally.
    #[schemars(title = "Tally marks")]
    enabled: bool,
    /// How many marks make −1 to attacks.
    #[schemars(title = "Marks for each −1", range(min = 1, max = 12))]
    per_penalty: i32,
    /// How many marks a turn of rest rubs out.
    #[schemars(title = "Marks that a rest removes", range(min = 0, max = 12))]
    rest_removes: i32,
}

const MOST_MARKS: i32 = 12;

impl FatigueRule for TallyRule {
    const KEY: &'static str = "tally";
    const TITLE: &'static str = "Tally marks";
    const DEFAULTS: &'static str = "enabled = false\nper_penalty = 3\nrest_removes = 4";

    fn build_table(&self, _: &Sheet, table: &mut TableBuilder) {
        // A fighter starts at the top of a track, so each mark takes him a level down.
        let marks: Vec<_> = (0..=MOST_MARKS).map(|marks| marks.to_string()).collect();
        let tally = table.add_track(Track::levels(Self::KEY, &marks).titled(Self::TITLE));

        let exertion = Transition::new("exertion").on(Exertion::ATTACKS).on([Exertion::Defence]);
        table.add_transition(exertion.lose(tally, 1));

        let rests = [RestKind::DoNothing, RestKind::Evaluate, RestKind::AllOutDefence];
        table.add_transition(Transition::new("rest").on(rests).gain(tally, self.rest_removes));

        let long_break = Transition::new("break").on([FatigueEvent::BetweenFights]);
        table.add_transition(long_break.gain(tally, Amount::All));

        let penalty = FatigueEffects { actions: -1, ..FatigueEffects::default() };
        table.add_effect(TrackEffect::new(Self::KEY, penalty).for_each(self.per_penalty, tally));
    }

    fn in_words(&self) -> String {
        let Self { per_penalty, rest_removes, .. } = self;
        format!(
            "Each attack or defence makes a mark, and every {per_penalty} marks are −1 to attacks. \
             A turn of rest rubs out {rest_removes}."
        )
    }
}

#[test]
fn the_rule_gets_settings_exact_odds_and_an_ai_that_rests()
-> Result<(), winded::internals::content::Problems> {
    use pollster::FutureExt;
    use winded::internals::content::{Library, SettingKind};
    use winded::internals::lab::{Batch, ExactOdds, Measure, RunProgress, Variant};

    winded::internals::content::use_rulebook(Rulebook::standard().with::<TallyRule>());
    let library = Library::standard();
    let none = Variant::new("none", library.scenario("duel")?.with_rules(&library, "none")?)?;
    assert_eq!(
        none.design.setting("tally.per_penalty")?.kind,
        SettingKind::Integer { min: 1, max: 12 }
    );
    assert!(none.with("tally.per_penalty", "0").is_err());
    let tally = none.with_all(&[("tally.enabled", "true"), ("tally.per_penalty", "1")])?;

    let setup = tally.design.matchup()?.setup;
    let odds = ExactOdds::new(&setup.rules, &setup.entrants[0].sheet, 12, 10)?;
    let attack = &odds.table.expect("its table is exact").events[0];
    assert!((attack.mean_change + 1.0).abs() < 1e-9);

    let spared = tally.with("fighters.Fi Tor.tally.enabled", "false")?;
    let setup = spared.design.matchup()?.setup;
    let tracks = setup.ids().map(|who| setup.fatigue_table(who).tracks.len());
    assert_eq!(tracks.collect::<Vec<_>>(), [0, 1], "a fighter may have settings of his own");

    let results = Batch::new(1, 60).play(&[none, tally], &RunProgress::default()).block_on();
    assert!(results.difference(1, Measure::ChosenRests).low > 0.0, "the AI learns to rest");
    Ok(())
}
