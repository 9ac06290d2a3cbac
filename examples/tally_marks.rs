//! A fourth fatigue rule, from outside the crate.
//!
//! Each attack or defence makes a mark on the fighter's sheet. Every few marks are −1 to his
//! attacks, and a turn of rest rubs some out. This is the whole of Winded with that rule added:
//!
//! ```sh
//! cargo run --example tally_marks -- compare duel --rules none --variant tally.enabled=true
//! cargo run --example tally_marks -- play duel --rules none --set tally.enabled=true
//! ```

use bevy_ecs::prelude::*;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use winded::rule::{
    Exerted, Exertion, FatigueRule, HostRules, LevelSummary, MeanChange, Recovered, RestKind,
    Rested, RuleStatuses, RuleSystems, Rulebook, Sheet, TrackState, TrackSummary,
};

fn main() -> std::process::ExitCode {
    winded::run_with(Rulebook::standard().with::<TallyRule>())
}

/// Marks for exertion, which add up to a penalty.
// The comments, titles and ranges become the tooltips, the sliders and the checks on files.
#[derive(Resource, Debug, Clone, Serialize, Deserialize, JsonSchema)]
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

#[derive(Component, Clone, Default, Serialize, Deserialize)]
struct Marks(usize);

const MOST_MARKS: usize = 12;

impl FatigueRule for TallyRule {
    const KEY: &'static str = "tally";
    const TITLE: &'static str = "Tally marks";
    const DEFAULTS: &'static str = "enabled = false\nper_penalty = 3\nrest_removes = 4";

    type State = Marks;

    fn equip(&self, _: &Sheet, before: Option<Marks>) -> Marks {
        before.unwrap_or_default()
    }

    /// This is all that penalties, previews, badges and the AI know of the rule.
    fn ladder(&self, _: &Sheet, _: &HostRules) -> TrackSummary {
        let level = |marks: usize| {
            let mut level = LevelSummary { label: marks.to_string(), ..LevelSummary::default() };
            level.effects.actions = -(marks as i32 / self.per_penalty);
            for act in [
                Exertion::Attack,
                Exertion::AllOutAttack,
                Exertion::SecondAttack,
                Exertion::Defence,
            ] {
                level[act] = MeanChange::certain(-1);
            }
            for rest in [RestKind::DoNothing, RestKind::Evaluate, RestKind::AllOutDefence] {
                level[rest] = MeanChange::certain(self.rest_removes);
            }
            level
        };
        TrackSummary {
            rungs: (0..=MOST_MARKS).rev().map(level).collect(),
            ..TrackSummary::default()
        }
    }

    fn read(&self, marks: &Marks, track: &TrackSummary) -> TrackState {
        let level = MOST_MARKS.saturating_sub(marks.0);
        TrackState { rung: level, effects: track.levels()[level].effects, ..TrackState::default() }
    }

    fn plugin(&self, systems: &mut RuleSystems) {
        systems
            .on::<Exerted, _>(add_mark)
            .on::<Rested, _>(remove_marks)
            .on::<Recovered, _>(clear_between_fights);
    }
}

/// Moves him as his present level says that he would be moved.
fn apply(
    (mut marks, fatigue): (Mut<Marks>, &RuleStatuses),
    transition: impl Fn(&LevelSummary) -> MeanChange,
) {
    if let Some(status) = fatigue.gauges.iter().find(|status| status.rule == TallyRule::KEY) {
        let regained = transition(status.level()).rungs as isize;
        marks.0 = marks.0.saturating_add_signed(-regained).min(MOST_MARKS);
    }
}

fn add_mark(mut acts: MessageReader<Exerted>, mut fighters: Query<(&mut Marks, &RuleStatuses)>) {
    for act in acts.read() {
        if let Ok(fighter) = fighters.get_mut(act.who.entity) {
            apply(fighter, |level| level[act.strain]);
        }
    }
}

fn remove_marks(
    mut rests: MessageReader<Rested>,
    mut fighters: Query<(&mut Marks, &RuleStatuses)>,
) {
    for rest in rests.read() {
        if let Ok(fighter) = fighters.get_mut(rest.who.entity) {
            apply(fighter, |level| level[rest.pause]);
        }
    }
}

/// A break between fights clears the tally.
fn clear_between_fights(mut breaks: MessageReader<Recovered>, mut fighters: Query<&mut Marks>) {
    for recovered in breaks.read() {
        if let Ok(mut marks) = fighters.get_mut(recovered.who.entity) {
            marks.0 = 0;
        }
    }
}

#[test]
fn the_rule_gets_knobs_and_tells_in_a_comparison()
-> Result<(), winded::internals::content::Problems> {
    use pollster::FutureExt;
    use winded::internals::content::{Library, SettingKind};
    use winded::internals::lab::{Batch, Measure, RunProgress, Variant};

    winded::internals::content::use_rulebook(Rulebook::standard().with::<TallyRule>());
    let library = Library::standard();
    let none = Variant::new("none", library.scenario("duel")?.with_rules(&library, "none")?)?;
    assert_eq!(
        none.design.setting("tally.per_penalty")?.kind,
        SettingKind::Integer { min: 1, max: 12 }
    );
    assert!(none.with("tally.per_penalty", "0").is_err());

    let tally = none.with_all(&[("tally.enabled", "true"), ("tally.per_penalty", "1")])?;
    let results = Batch::new(1, 60).play(&[none, tally], &RunProgress::default()).block_on();
    assert!(results.difference(1, Measure::ChosenRests).low > 0.0, "the AI learns to rest");
    Ok(())
}
