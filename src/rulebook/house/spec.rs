//! A house rule's tables, as a file has them.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};
use strum::VariantArray;

use super::{AmountSpec, HouseEvent, LevelSpec, NumberOr, PoolSize, TestDice};
use crate::combat::{Attribute, FatigueRule};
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

    /// Every mention of a track in a table, to change.
    pub fn track_mentions_mut(&mut self) -> impl Iterator<Item = &mut String> {
        fn of(condition: &mut Option<ConditionSpec>) -> Option<&mut String> {
            condition.as_mut().map(|condition| &mut condition.track)
        }
        let when = self
            .when
            .0
            .iter_mut()
            .map(|(_, spec)| [Some(&mut spec.track), of(&mut spec.condition), None]);
        let while_ = self
            .while_
            .0
            .iter_mut()
            .map(|(_, spec)| [spec.track.as_mut(), of(&mut spec.condition), None]);
        let may = self.may.0.iter_mut().map(|(_, spec)| {
            [
                Some(&mut spec.track),
                of(&mut spec.condition),
                spec.pay.as_mut().map(|pay| &mut pay.track),
            ]
        });
        when.chain(while_).chain(may).flatten().flatten()
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TrackKind<'a> {
    Pool,
    /// Best first.
    Levels(&'a [String]),
    Die,
}

impl TrackKind<'_> {
    /// The levels that have names, best first.
    pub fn level_names(self) -> Vec<String> {
        match self {
            Self::Pool => Vec::new(),
            Self::Levels(levels) => levels.to_vec(),
            Self::Die => {
                let dice = crate::table::DIE_SIZES.iter().rev().map(|sides| format!("d{sides}"));
                dice.chain(["spent".to_owned()]).collect()
            }
        }
    }

    /// The level that `named` stands for, counted from 0 at the bottom. For a die, a number is its
    /// sides, with 0 for spent.
    pub fn level(self, named: &LevelSpec) -> Option<i32> {
        let levels = self.level_names();
        let find =
            |name: &str| levels.iter().rev().position(|known| known == name).map(|at| at as i32);
        match (self, named) {
            (_, NumberOr::Text(name)) => find(name),
            (Self::Pool, &NumberOr::Number(level)) | (Self::Die, &NumberOr::Number(level @ 0)) => {
                Some(level)
            }
            (Self::Die, NumberOr::Number(sides)) => find(&format!("d{sides}")),
            (Self::Levels(_), &NumberOr::Number(level)) => {
                find(&level.to_string())
                    .or((0..levels.len() as i32).contains(&level).then_some(level))
            }
        }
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
    #[schemars(range(min = 1, max = 100))]
    pub every: Option<i32>,
    /// The track that it moves.
    pub track: String,
    /// How far it falls: a number, dice, or `"all"`. With a test, only on a failure.
    pub lose: Option<AmountSpec>,
    /// How far it rises: a number, dice, or `"all"`. With a test, only on a success.
    pub gain: Option<AmountSpec>,
    /// A test with dice, such as `"d20"`, or with his `"own"` die on this track.
    pub roll: Option<TestDice>,
    /// The `roll` fails on this or lower. 1 if left out.
    #[schemars(range(min = 0, max = 1000))]
    pub fails_on: Option<i32>,
    /// A test by a success roll against this attribute, with no bonus or penalty but `modifier`.
    pub check: Option<Attribute>,
    /// Added to the attribute of the `check`.
    #[schemars(range(min = -20, max = 20))]
    pub modifier: Option<i32>,
    /// It acts only if the event's own roll showed this. Being attacked, hit or wounded goes by the attacker's roll.
    pub shows: Option<ShowsSpec>,
    /// He cannot choose the act unless he has the most that `lose` could take.
    pub must_pay: Option<bool>,
    /// It is only for fighters with this tag.
    pub who: Option<String>,
    /// It acts only at these levels.
    #[serde(rename = "if")]
    pub condition: Option<ConditionSpec>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum ShowsSpec {
    Triple,
    Double,
    Critical,
}

/// Some levels of a track. Lower is worse.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ConditionSpec {
    /// The track that it asks about.
    pub track: String,
    /// This level or a worse one: a number or a level's name.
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
    /// It applies at this level and worse ones: a number or a level's name.
    pub at_most: Option<LevelSpec>,
    /// It applies at this level and better ones.
    pub at_least: Option<LevelSpec>,
    /// Its modifiers count once for every so many whole steps below the top.
    #[schemars(range(min = 1, max = 1000))]
    pub each: Option<i32>,
    /// Added to attacks, feints, climbs and psionic powers.
    #[schemars(range(min = -20, max = 20))]
    pub attack: Option<i32>,
    /// Added to defences.
    #[schemars(range(min = -20, max = 20))]
    pub defence: Option<i32>,
    /// Added to the damage of his weapons.
    #[schemars(range(min = -20, max = 20))]
    pub damage: Option<i32>,
    /// Added to Move, which never falls below 1.
    #[serde(rename = "move")]
    #[schemars(range(min = -20, max = 20))]
    pub movement: Option<i32>,
    /// Added to the host's rolls against an attribute, such as HT to stay conscious.
    #[schemars(range(min = -20, max = 20))]
    pub checks: Option<i32>,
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
    /// `turn`: it is his maneuver. `nothing`: it is free, at most once a turn, before his maneuver.
    pub takes: Takes,
    /// Times in a fight. No limit if left out.
    #[schemars(range(min = 0, max = 100))]
    pub uses: Option<i32>,
    /// The track that it raises.
    pub track: String,
    /// How far: a number, dice, or `"all"`.
    pub gain: AmountSpec,
    /// What it costs.
    pub pay: Option<PaySpec>,
    /// The gain goes to an ally within this many hexes, and not to him.
    #[schemars(range(min = 1, max = 200))]
    pub ally_within: Option<i32>,
    /// It is only for fighters with this tag.
    pub who: Option<String>,
    /// He may take it only at these levels.
    #[serde(rename = "if")]
    pub condition: Option<ConditionSpec>,
}

#[derive(
    Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize, JsonSchema, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Takes {
    #[default]
    Turn,
    Nothing,
}

/// What an option costs.
#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct PaySpec {
    /// The track that he pays from. He must have enough, except of FP and HP.
    pub track: String,
    /// How much: a number, dice, or `"all"`.
    pub lose: AmountSpec,
}
