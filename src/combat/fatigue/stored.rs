//! A fighter's fatigue as a checkpoint stores it.
//!
//! The built-in rules' tracks have entries of their own, under `rules`. Every other track is stored
//! as the levels lost from it, which keeps its meaning if its top is changed.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{RestOwed, Stamina};
use crate::combat::{Event, Fighter, FighterId, LogEntry};
use crate::dice::Die;
use crate::table::{FatigueTable, Scale, Track};

const STAMINA_DIE: &str = "stamina";
const ACTION_POINTS: &str = "action_points";

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
pub(in crate::combat) struct StoredFatigue {
    rules: StoredRules,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    tracks: BTreeMap<String, i32>,
}

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
struct StoredRules {
    #[serde(skip_serializing_if = "Option::is_none")]
    action_points: Option<StoredPool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stamina: Option<StoredDie>,
    #[serde(skip_serializing_if = "Option::is_none")]
    triples: Option<RestOwed>,
    /// In a file of format 1, a rule from another crate has its state here, in a shape of its own.
    #[serde(flatten)]
    others: BTreeMap<String, Value>,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct StoredDie {
    normal: Die,
    /// `None` while he is spent.
    current: Option<Die>,
    just_rested: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
struct StoredPool {
    points: i32,
    pool: i32,
    lent: i32,
}

impl StoredFatigue {
    pub fn of(fighter: &Fighter) -> Self {
        let Stamina { ref levels, lent, just_rested } = *fighter.stamina;
        let mut stored = Self::default();
        for (track, &level) in fighter.table.tracks.iter().zip(levels) {
            let die_at = |level| track.die_at(level).and_then(Die::with_sides);
            match (track.rule, die_at(track.top)) {
                (STAMINA_DIE, Some(normal)) => {
                    stored.rules.stamina =
                        Some(StoredDie { normal, current: die_at(level), just_rested });
                }
                (ACTION_POINTS, _) => {
                    stored.rules.action_points =
                        Some(StoredPool { points: level, pool: track.top, lent });
                }
                _ if track.scale == Scale::Debt => {
                    stored.rules.triples = Some(fighter.fatigue.rest.clone());
                }
                _ if level < track.top => {
                    stored.tracks.insert(track.key.to_string(), track.top - level);
                }
                _ => {}
            }
        }
        stored
    }

    pub fn stamina(&self, table: &FatigueTable) -> Stamina {
        let lent = self.rules.action_points.map_or(0, |pool| pool.lent);
        let just_rested = self.rules.stamina.is_some_and(|die| die.just_rested);
        Stamina {
            levels: table.tracks.iter().map(|track| self.level_on(track)).collect(),
            lent: lent.clamp(0, table.loan),
            just_rested: just_rested && table.lingering_effects.is_some(),
        }
    }

    pub fn rest_owed(&self, table: &FatigueTable) -> RestOwed {
        self.rules.triples.clone().filter(|_| table.can_owe_rest()).unwrap_or_default()
    }

    fn level_on(&self, track: &Track) -> i32 {
        let level_of = |die: Die| die as i32 + 1;
        match (track.rule, self.rules.stamina, self.rules.action_points) {
            (STAMINA_DIE, Some(die), _) => {
                track.level_after_resizing(level_of(die.normal), die.current.map_or(0, level_of))
            }
            (ACTION_POINTS, _, Some(pool)) => track.level_after_resizing(pool.pool, pool.points),
            _ => {
                let lost = self.tracks.get(&*track.key).copied().unwrap_or(0);
                track.top - lost.clamp(0, track.top)
            }
        }
    }

    /// Only the rule that wrote a state of its own shape could read it. The log has his level too.
    pub fn take_unreadable_levels_from(
        &mut self,
        log: &[LogEntry],
        fighter: FighterId,
        table: &FatigueTable,
    ) {
        for (place, details) in table.tracks.iter().enumerate() {
            if self.rules.others.remove(details.rule).is_none() {
                continue;
            }
            let latest = log.iter().rev().find_map(|entry| match entry.event {
                Event::LevelChanged { who, track, level, .. } => {
                    (who == fighter && track == place).then_some(level)
                }
                _ => None,
            });
            let lost = latest.map(|level| (details.key.to_string(), details.top - level));
            self.tracks.extend(lost);
        }
    }
}
