//! Everything that is settled before the first die is rolled.

use std::{ops::Deref, sync::Arc};

use bevy_ecs::prelude::{Component, Resource};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{ActiveRule, Attribute, Damage, Host, HostRules, Sheet, compile_table, sheet::one};
use crate::{
    board::{Map, Pose},
    table::FatigueTable,
};

/// The most fighters that a bout may have.
pub const MAX_FIGHTERS: usize = 200;
/// The most rounds that a bout may last.
pub const MAX_ROUNDS: u32 = 10_000;

/// A fighter's place in [`Setup::entrants`].
#[derive(
    Component, Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct FighterId(pub u8);

impl FighterId {
    /// That place, for indexing.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A side's place in [`Setup::sides`].
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct SideId(pub u8);

impl SideId {
    /// The side that a player commands, that figures are quoted for, and that goes through stages.
    pub const FIRST: Self = Self(0);

    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A scenario under a ruleset, ready to play.
#[derive(Debug, Clone)]
pub struct Setup {
    pub name: String,
    /// The question that it asks.
    pub question: String,
    pub map: Map,
    /// The sides' names, in file order.
    pub sides: Vec<String>,
    /// The fighters, sorted by name, so that the order of a file decides nothing.
    pub entrants: Vec<Entrant>,
    /// How it ends.
    pub victory: Victory,
    /// The stages of a long day; none for a single fight.
    pub stages: Vec<Stage>,
    pub rules: Ruleset,
}

/// The setup that an engine is playing, for its systems.
#[derive(Resource)]
pub(super) struct CurrentSetup(pub Arc<Setup>);

impl Deref for CurrentSetup {
    type Target = Setup;

    fn deref(&self) -> &Setup {
        &self.0
    }
}

impl Setup {
    /// The game that it is played in, which is that of every fighter in it.
    pub fn host(&self) -> Host {
        self.entrants.first().map_or_else(Host::default, |entrant| entrant.sheet.host())
    }

    pub fn ids(&self) -> impl DoubleEndedIterator<Item = FighterId> + use<> {
        (0..self.entrants.len() as u8).map(FighterId)
    }

    /// The fighters as a reader expects them: side by side in file order, and then by name.
    pub fn ids_by_side(&self) -> impl Iterator<Item = FighterId> + use<> {
        let mut ids: Vec<_> = self.ids().collect();
        ids.sort_by_key(|&id| self.entrant(id).side);
        ids.into_iter()
    }

    pub fn entrant(&self, id: FighterId) -> &Entrant {
        &self.entrants[id.index()]
    }

    /// The fatigue rules that apply to a fighter: none if he never tires.
    pub fn rules_of(&self, id: FighterId) -> &[Arc<dyn ActiveRule>] {
        let Entrant { sheet, own_rules, .. } = self.entrant(id);
        if sheet.tires() { own_rules.as_ref().unwrap_or(&self.rules.fatigue) } else { &[] }
    }

    /// Those rules, compiled for him.
    pub fn fatigue_table(&self, id: FighterId) -> FatigueTable {
        compile_table(self.rules_of(id), &self.entrant(id).sheet, &self.rules.host)
    }

    pub fn name_of(&self, id: FighterId) -> &str {
        &self.entrant(id).sheet.name
    }

    pub fn fighter_named(&self, name: &str) -> Option<FighterId> {
        self.ids().find(|&id| self.name_of(id) == name)
    }

    pub fn side_named(&self, name: &str) -> Option<SideId> {
        self.sides.iter().position(|side| side == name).map(|at| SideId(at as u8))
    }

    /// The side that is running for the exits, if there is one.
    pub fn runners(&self) -> Option<SideId> {
        self.side_named(self.victory.escape.as_deref()?)
    }

    /// The side that wins by lasting [`Victory::survive`] rounds.
    pub fn survivors(&self) -> SideId {
        self.victory
            .survivor
            .as_deref()
            .and_then(|name| self.side_named(name))
            .unwrap_or(SideId::FIRST)
    }
}

/// A fighter, and where and when he comes on.
#[derive(Debug, Clone, PartialEq)]
pub struct Entrant {
    pub sheet: Sheet,
    pub side: SideId,
    /// Where he starts each fight.
    pub pose: Pose,
    /// The stage in which he comes on, counted from 0.
    pub stage: usize,
    /// The fatigue rules as his own settings have them, if he has any.
    pub own_rules: Option<Vec<Arc<dyn ActiveRule>>>,
}

/// The host's settings, and the fatigue rules that are on.
#[derive(Debug, Clone)]
pub struct Ruleset {
    pub name: String,
    pub host: HostRules,
    /// The fatigue rules that are on, in the order in which they act.
    pub fatigue: Vec<Arc<dyn ActiveRule>>,
}

impl Ruleset {
    /// The fatigue rules, compiled for the fighter on `sheet`.
    pub fn fatigue_table(&self, sheet: &Sheet) -> FatigueTable {
        compile_table(&self.fatigue, sheet, &self.host)
    }
}

/// How a bout ends. The last side standing always wins.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Victory {
    /// The first side to this many touches wins, and hits do no harm.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 1000))]
    pub touches: Option<u32>,
    /// The name of a side that wins by leaving through the exits.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub escape: Option<String>,
    /// How many of that side must get out. All of them if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 200))]
    pub escapees: Option<u32>,
    /// A side wins by lasting this many rounds.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(range(min = 1, max = 10000))]
    pub survive: Option<u32>,
    /// The name of the side that has to last. The first side if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub survivor: Option<String>,
    /// The bout is a draw after this many rounds.
    #[schemars(range(min = 1, max = 10000))]
    pub round_limit: u32,
}

impl Default for Victory {
    fn default() -> Self {
        Self {
            touches: None,
            escape: None,
            escapees: None,
            survive: None,
            survivor: None,
            round_limit: 100,
        }
    }
}

/// One part of a long day: the first side makes its trials, rests, then fights whoever comes on.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Stage {
    /// What the log calls it.
    pub name: String,
    /// Minutes before its fight. What the trials leave is spent resting.
    #[serde(default)]
    #[schemars(range(min = 0, max = 10000))]
    pub minutes: u32,
    /// A `short` rest adds an hour to those minutes, and a `long` one eight.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub rest: Option<Rest>,
    /// Stressful rolls made outside combat. The d20 host has none.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub trials: Vec<Trial>,
}

impl Stage {
    /// All the minutes before its fight.
    pub fn minutes_before(&self) -> u32 {
        self.minutes + self.rest.map_or(0, Rest::minutes)
    }
}

/// A break between fights that is long enough to have a name.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Rest {
    Short,
    Long,
}

impl Rest {
    pub const fn minutes(self) -> u32 {
        match self {
            Self::Short => 60,
            Self::Long => 480,
        }
    }

    /// The longer of the two that fits in so many `minutes`, if either does.
    pub fn in_minutes(minutes: u32) -> Option<Self> {
        [Self::Long, Self::Short].into_iter().find(|rest| rest.minutes() <= minutes)
    }
}

/// A stressful roll outside combat.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Trial {
    /// What the log calls it, such as "Pick the lock".
    pub name: String,
    /// What is rolled against. IQ and Will rolls are not physical.
    pub attribute: Attribute,
    /// Added to the attribute.
    #[serde(default)]
    #[schemars(range(min = -20, max = 20))]
    pub modifier: i32,
    /// Everyone rolls; otherwise only whoever is best at it.
    #[serde(default)]
    pub everyone: bool,
    /// It is as strenuous as a climb.
    #[serde(default)]
    pub strenuous: bool,
    /// How often he may roll before giving up.
    #[serde(default = "one")]
    #[schemars(range(min = 1, max = 20))]
    pub tries: u8,
    /// Minutes that each try takes out of his rest.
    #[serde(default = "one")]
    #[schemars(range(min = 0, max = 120))]
    pub minutes: u8,
    /// What each failure does to him.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub damage: Option<Damage>,
}
