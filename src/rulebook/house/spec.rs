//! A house rule's tables, as a file has them.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use strum::VariantArray;

use super::{
    AmountSpec, AmountText, CheckedAttribute, HouseEvent, LevelSpec, MoveSpec, NumberOr, PoolSize,
    Sum, TestDice, TrackKind,
};
use crate::combat::{FatigueRule, d20::RollKind};
use crate::rulebook::{ActionPointsRule, StaminaRule};

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct HouseRule {
    pub tracks: NamedTables<TrackSpec>,
    pub when: NamedTables<WhenSpec>,
    #[serde(rename = "while")]
    pub while_: NamedTables<WhileSpec>,
    pub may: NamedTables<MaySpec>,
}

impl HouseRule {
    /// The tracks that a table may use without declaring them.
    pub const BUILT_IN_TRACKS: [&'static str; 4] =
        [StaminaRule::KEY, ActionPointsRule::KEY, "fp", "hp"];

    pub fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// The name of every track that a table may use, its own first.
    pub fn track_names(&self) -> impl Iterator<Item = &str> + Clone {
        let built_in = Self::BUILT_IN_TRACKS.into_iter().filter(|name| !self.declares(name));
        self.tracks.0.iter().map(|(name, _)| name.as_str()).chain(built_in)
    }

    /// Whether it has a track of its own by this name, which may be that of a rule that is off.
    pub fn declares(&self, track: &str) -> bool {
        self.tracks.0.iter().any(|(name, _)| name.eq_ignore_ascii_case(track))
    }

    /// Whether he starts somewhere other than at the top of `track`, or may do so.
    pub fn has_a_start(&self, track: &str) -> bool {
        self.tracks.0.iter().any(|(name, spec)| name == track && spec.start.is_some())
    }

    /// What the track called `name` counts.
    pub fn kind_of(&self, name: &str) -> TrackKind<'_> {
        match self.tracks.0.iter().find(|(known, _)| known == name) {
            Some((_, TrackSpec { levels: Some(levels), .. })) => TrackKind::Levels(levels),
            Some((_, TrackSpec { die: Some(_), .. })) => TrackKind::Die,
            None if name == StaminaRule::KEY => TrackKind::Die,
            _ => TrackKind::Pool,
        }
    }

    /// Every tag that a `who` names.
    pub fn tags(&self) -> impl Iterator<Item = &str> {
        let when = self.when.0.iter().map(|(_, spec)| &spec.who);
        let while_ = self.while_.0.iter().map(|(_, spec)| &spec.who);
        let may = self.may.0.iter().map(|(_, spec)| &spec.who);
        when.chain(while_).chain(may).flatten().map(String::as_str)
    }
}

/// Tables under the names that their author gave them, in the order of the file.
#[derive(Debug, Clone, PartialEq)]
pub struct NamedTables<T>(pub Vec<(String, T)>);

impl<T> Default for NamedTables<T> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<T: Serialize> Serialize for NamedTables<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_map(self.0.iter().map(|(name, table)| (name, table)))
    }
}

impl<'de, T: de::DeserializeOwned> Deserialize<'de> for NamedTables<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let tables = serde_json::Map::deserialize(deserializer)?.into_iter();
        let read =
            |(name, table)| Ok((name, serde_json::from_value(table).map_err(de::Error::custom)?));
        tables.map(read).collect::<Result<_, _>>().map(Self)
    }
}

/// What a fighter keeps count of. Give one of `max`, `levels` and `die`.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct TrackSpec {
    /// A pool of this many points: a number, or a sum such as `"ST + HT"` or `"2 * HT"`.
    #[schemars(title = "Size of the pool")]
    pub max: Option<PoolSize>,
    /// Named levels, best first.
    pub levels: Option<Vec<String>>,
    /// A die that falls a size at a time: this one, or the `stamina_die` on his sheet.
    pub die: Option<TrackDie>,
    /// Where he starts: a number, a sum, a share such as `"50%"`, or a level's name. The top if left out.
    #[schemars(title = "Starts at")]
    pub start: Option<LevelSpec>,
    /// It is never above this other track, and falls with it.
    pub capped_by: Option<String>,
    /// Injury comes off it, a point for a point, before any comes off his HP.
    pub soaks: Option<bool>,
    /// With `soaks`, he chooses how much of each wound it takes, once he has seen the damage.
    pub by_choice: Option<bool>,
    /// When he is short of what a `must_pay` table takes from this pool, he burns FP for more.
    pub burn: Option<BurnSpec>,
}

/// Buying points with FP, as often as it takes to pay for an act.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BurnSpec {
    /// The FP that he burns each time.
    #[schemars(title = "FP", range(min = 1, max = 20))]
    pub fp: i32,
    /// The points that he gets for them: a number, a sum or a share.
    pub gain: PoolSize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum TrackDie {
    D4,
    D6,
    D8,
    D10,
    D12,
    D20,
    StaminaDie,
}

impl TrackDie {
    /// `None` for the die on his sheet.
    pub fn sides(self) -> Option<u8> {
        crate::table::DIE_SIZES.get(self as usize).copied()
    }
}

impl fmt::Display for TrackDie {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.sides() {
            Some(sides) => write!(f, "a d{sides}"),
            None => f.write_str("the stamina die on his sheet"),
        }
    }
}

/// What moves a track.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WhenSpec {
    /// With `false`, the table is passed over.
    pub enabled: Option<bool>,
    /// The events that set it off.
    pub on: Vec<HouseEvent>,
    /// It acts on only one in so many of those events. Each fighter has one count for the table.
    pub every: Option<NumberOr<Sum, 1, 100>>,
    /// It acts only once he has finished so many turns in a row, in this fight, that were not rests.
    pub turns_without_rest: Option<NumberOr<Sum, 1, 100>>,
    /// The track that it moves.
    pub track: String,
    /// How far it falls: a number, dice, a sum, a share, or `"all"`. With a test, only on a failure.
    #[schemars(title = "Amount lost")]
    pub lose: Option<AmountSpec>,
    /// How far it rises: a number, dice, a sum, a share, or `"all"`. With a test, only on a success.
    #[schemars(title = "Amount gained")]
    pub gain: Option<AmountSpec>,
    /// Further changes, which go by the same test.
    pub also: Option<Vec<AlsoSpec>>,
    /// A test with dice, such as `"d20"`, or with his `"own"` die on this track.
    pub roll: Option<TestDice>,
    /// The `roll` fails on this or lower. 1 if left out.
    pub fails_on: Option<NumberOr<Sum, 0, 1000>>,
    /// The `roll` fails on `fails_on` or higher instead.
    pub fails_high: Option<bool>,
    /// A test by a success roll against this attribute, with no bonus or penalty but `modifier`. Under the d20 host it is a save.
    pub check: Option<CheckedAttribute>,
    /// Under the d20 host, the DC of the `check`. 10 if left out.
    #[schemars(title = "DC", range(min = 0, max = 40))]
    pub dc: Option<i32>,
    /// Added to the attribute of the `check`.
    pub modifier: Option<NumberOr<Sum, -20, 20>>,
    /// It acts only if the event's own roll showed this, or a total within `{ at_least = 16, at_most = 18 }`, of which one may be left out. Being attacked, hit or wounded goes by the attacker's roll.
    pub shows: Option<ShowsSpec>,
    /// He cannot choose the act unless he has the most that the table could take.
    pub must_pay: Option<bool>,
    /// It is only for fighters with this tag.
    pub who: Option<String>,
    /// It acts only at these levels.
    #[serde(rename = "if")]
    #[schemars(title = "Only if")]
    pub condition: Option<ConditionSpec>,
}

impl WhenSpec {
    pub fn has_test(&self) -> bool {
        self.roll.is_some() || self.check.is_some()
    }

    /// Its own change, and then those under `also`.
    pub fn changes(&self) -> impl Iterator<Item = AlsoSpec> {
        let Self { track, lose, gain, also, .. } = self.clone();
        [AlsoSpec { track, lose, gain, only_on: None }]
            .into_iter()
            .chain(also.into_iter().flatten())
    }
}

/// One more change that a table makes.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AlsoSpec {
    /// The track that it moves.
    pub track: String,
    /// How far that falls.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(title = "Amount lost")]
    pub lose: Option<AmountSpec>,
    /// How far that rises.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(title = "Amount gained")]
    pub gain: Option<AmountSpec>,
    /// Which result of the test it follows. If left out, a loss follows a failure and a gain a success.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub only_on: Option<TestOutcome>,
}

impl AlsoSpec {
    /// Its loss and then its gain, each with whether it is the gain.
    pub fn amounts(&self) -> impl Iterator<Item = (&AmountSpec, bool)> {
        let loss = self.lose.iter().map(|lose| (lose, false));
        loss.chain(self.gain.iter().map(|gain| (gain, true)))
    }

    /// The result of a test that its gain follows, or else its loss.
    pub fn outcome_of(&self, is_gain: bool) -> TestOutcome {
        self.only_on.unwrap_or(if is_gain { TestOutcome::Success } else { TestOutcome::Failure })
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TestOutcome {
    Success,
    Failure,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
pub enum ShowsSpec {
    Pattern(RollPattern),
    Totals(RollTotals),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum RollPattern {
    Triple,
    Double,
    Critical,
    NoCriticalSuccess,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct RollTotals {
    /// The lowest total that counts.
    #[schemars(range(min = 1, max = 20))]
    pub at_least: Option<i32>,
    /// The highest total that counts.
    #[schemars(range(min = 1, max = 20))]
    pub at_most: Option<i32>,
}

/// Some levels of a track. Lower is worse.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ConditionSpec {
    /// The track that it asks about.
    pub track: String,
    /// This level or a worse one: a number, a sum, a share such as `"50%"`, or a level's name.
    pub at_most: Option<LevelSpec>,
    /// This level or a better one.
    pub at_least: Option<LevelSpec>,
}

/// What a track does to him.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct WhileSpec {
    /// With `false`, the table is passed over.
    pub enabled: Option<bool>,
    /// The track that it goes by. With none, it always applies.
    pub track: Option<String>,
    /// It applies at this level and worse ones: a number, a sum, a share such as `"50%"`, or a level's name.
    pub at_most: Option<LevelSpec>,
    /// It applies at this level and better ones.
    pub at_least: Option<LevelSpec>,
    /// Its modifiers count once for every so many whole steps below the top.
    #[schemars(range(min = 1, max = 1000))]
    pub each: Option<i32>,
    /// `each` counts the steps above the bottom instead, for a track that counts up.
    pub from_bottom: Option<bool>,
    /// Added to attacks, feints, climbs and psionic powers.
    #[schemars(range(min = -20, max = 20))]
    pub attack: Option<i32>,
    /// Added to defences, or under the d20 host to AC.
    #[schemars(range(min = -20, max = 20))]
    pub defence: Option<i32>,
    /// Added to the damage of his weapons.
    #[schemars(range(min = -20, max = 20))]
    pub damage: Option<i32>,
    /// Added to Move, which never falls below 1. `"half"` halves it, rounding up, and with `"none"` he cannot leave his hex.
    #[serde(rename = "move")]
    pub movement: Option<MoveSpec>,
    /// Added to the host's rolls against an attribute, such as HT to stay conscious, or under the d20 host to saves.
    #[schemars(range(min = -20, max = 20))]
    pub checks: Option<i32>,
    /// Under the d20 host, the rolls on which he has disadvantage.
    pub disadvantage: Option<Vec<RollKind>>,
    /// Acts that he may not choose.
    pub cannot: Option<Vec<Forbidden>>,
    /// His turn is a forced rest.
    pub must_rest: Option<bool>,
    /// He is out of the fight.
    pub out: Option<bool>,
    /// It is only for fighters with this tag.
    pub who: Option<String>,
    /// It applies only at these levels too.
    #[serde(rename = "if")]
    #[schemars(title = "Only if")]
    pub condition: Option<ConditionSpec>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Forbidden {
    Attack,
    Defence,
    Retreat,
    Run,
}

/// What he may choose to do.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct MaySpec {
    /// With `false`, the table is passed over.
    pub enabled: Option<bool>,
    /// `turn`: it is his maneuver. `nothing`: it is free, at most once a turn, before his maneuver. `roll`: it buys a `bonus` for one roll.
    pub takes: Takes,
    /// Times in a fight. No limit if left out.
    #[schemars(range(min = 0, max = 100))]
    pub uses: Option<i32>,
    /// The track that it moves, unless it takes a roll.
    pub track: Option<String>,
    /// How far that rises: a number, dice, a sum, a share, or `"all"`.
    #[schemars(title = "Amount gained")]
    pub gain: Option<AmountSpec>,
    /// How far that falls, for a track that counts up.
    #[schemars(title = "Amount lost")]
    pub lose: Option<AmountSpec>,
    /// Further changes to his own tracks.
    pub also: Option<Vec<AlsoSpec>>,
    /// The acts whose rolls he may buy the bonus for: attacks of any kind, defences, feints, spells and powers.
    pub on: Option<Vec<HouseEvent>>,
    /// Added to the number that he must roll.
    #[schemars(range(min = 1, max = 20))]
    pub bonus: Option<i32>,
    /// He decides once he has seen the roll fail, and pays as many times as it takes to succeed.
    pub after: Option<bool>,
    /// With `after`, the most times that he may pay for one roll.
    #[schemars(range(min = 1, max = 20))]
    pub times_a_roll: Option<i32>,
    /// What it costs.
    #[schemars(title = "Price")]
    pub pay: Option<PaySpec>,
    /// The gain goes to an ally within this many hexes, and not to him.
    #[schemars(range(min = 1, max = 200))]
    pub ally_within: Option<i32>,
    /// It is only for fighters with this tag.
    pub who: Option<String>,
    /// He may take it only at these levels.
    #[serde(rename = "if")]
    #[schemars(title = "Only if")]
    pub condition: Option<ConditionSpec>,
}

impl MaySpec {
    /// What it does to the tracks of the one who takes it, besides its price.
    pub fn own_changes(&self) -> impl Iterator<Item = AlsoSpec> {
        let Self { track, lose, gain, also, ally_within, .. } = self.clone();
        let track = track.filter(|_| ally_within.is_none());
        let first = track.map(|track| AlsoSpec { track, lose, gain, only_on: None });
        first.into_iter().chain(also.into_iter().flatten())
    }

    /// The most times that he can pay for one roll, if there is a limit. Only a price that is known
    /// beforehand can be paid several times over.
    pub fn most_times_a_roll(&self) -> Option<i32> {
        let is_known = |pay: &PaySpec| {
            matches!(pay.lose, NumberOr::Number(1..) | NumberOr::Text(AmountText::Sum(_)))
        };
        let can_repeat = self.after == Some(true) && self.pay.as_ref().is_some_and(is_known);
        if can_repeat { self.times_a_roll } else { Some(1) }
    }
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize, JsonSchema, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Takes {
    #[default]
    Turn,
    Nothing,
    Roll,
}

/// What an option costs.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PaySpec {
    /// The track that he pays from. He must have enough, except of FP and HP.
    pub track: String,
    /// How much: a number, dice, a sum, a share, or `"all"`.
    #[schemars(title = "Amount")]
    pub lose: AmountSpec,
}
