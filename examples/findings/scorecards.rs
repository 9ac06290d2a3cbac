//! The scorecards that every finding is read from.

use std::collections::BTreeMap;

use enum_map::EnumMap;
use pollster::FutureExt;
use serde_json::Value;
use winded::internals::combat::Host;
use winded::internals::content::{Cause, Design, Goal, Library, Problems, ScoredMeasure};
use winded::internals::lab::{
    Batch, FightRole, Measure, NamedFight, RunProgress, Scorecard, ScoredRule,
};

pub const LULLS: &str = "Lulls added";
pub const MOB_GAMING: &str = "Wins that the mob gains by gaming it";

/// The JSON of a scorecard of `rules`, in every style. Two more figures are added to its lines.
pub fn play(host: Host, rules: &str, bouts: u64) -> Result<Vec<Value>, Problems> {
    eprintln!("{host}: {rules}");
    let fights = EnumMap::from_fn(|role| NamedFight::usual(role, host));
    let mut mob_first = fights[FightRole::Outnumbered].design.clone();
    mob_first.scenario_mut().sides.reverse();
    let goals = vec![
        any_target(&fights[FightRole::Duel].design, Measure::Lulls, None),
        any_target(&mob_first, Measure::Wins, Some(Cause::Gaming)),
    ];
    let rule = ScoredRule { spec: Library::standard().rules(rules)?, flags: None };
    let mut card = Scorecard::new(rule, &fights, goals, Vec::new())?;
    card.plays_built_in_rules = false;
    let json = card.play(Batch::new(1, bouts), &RunProgress::default(), |_| {}).block_on().json();

    let mut lines = json["lines"].as_array().cloned().unwrap_or_default();
    for (at, name) in [LULLS, MOB_GAMING].into_iter().enumerate() {
        let mut line = json["goals"][at].clone();
        line["name"] = name.into();
        lines.push(line);
    }
    Ok(lines)
}

/// A goal that is only there to have a difference measured: the rule's, or that of a `cause`.
fn any_target(fight: &Design, measure: Measure, effect_of: Option<Cause>) -> (Goal, Design) {
    let scenario = fight.scenario().name.clone();
    let scored = ScoredMeasure { scenario, measure, change: effect_of.is_none(), effect_of };
    (Goal::with_bounds(scored, [Some(0.0), None]), fight.clone())
}

/// A checksum of a few bouts of each scorecard.
pub fn fingerprint() -> Result<BTreeMap<String, u32>, Problems> {
    /// A line records little more than who won, so it takes this many to show a small change of play.
    const FEW_BOUTS: u64 = 30;

    let checksum = |(host, rules)| {
        let lines = Value::from(play(host, rules, FEW_BOUTS)?).to_string();
        Ok((format!("{host}, {rules}"), crc32fast::hash(lines.as_bytes())))
    };
    crate::questions::scorecards().into_iter().map(checksum).collect()
}
