//! A scenario as a file describes it, with the files that it names already taken in.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{fighter::FighterSpec, map::MapSpec};
use crate::combat::{Host, MAX_FIGHTERS, Stage, Victory};
use crate::content::values::{Problem, index_of_name};

/// The doctrine of a side that names none.
pub const DEFAULT_DOCTRINE: &str = "duelist";

/// The bout behind the start screen, and the one that is narrated where there is no window.
pub const FIRST_SCENARIO: &str = "champion";

/// Who fights whom, where, and how it ends.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Scenario {
    /// Its title. The file's name if left out.
    pub name: String,
    /// The game that it is played in. Every fighter must be of that game.
    #[serde(skip_serializing_if = "is_default_host")]
    pub host: Host,
    /// The question about the rules that it is meant to answer.
    pub question: String,
    /// The figure that answers its question, which a verdict gives first.
    #[schemars(title = "Measure to give first")]
    pub measure: HeadlineMeasure,
    /// The ground: a radius, or a drawing.
    pub map: MapSpec,
    /// How a bout ends. The last side standing always wins.
    pub victory: Victory,
    /// The stages of a long day. Leave them out for a single fight.
    pub stages: Vec<Stage>,
    /// Two or more sides. A player commands the first, and figures are quoted for it.
    pub sides: Vec<Side>,
}

/// The lab's measures that a scenario's question can be about.
#[derive(
    Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum HeadlineMeasure {
    #[default]
    Wins,
    AnyoneDown,
    AnyoneDead,
    HpLeft,
    Rounds,
    Lulls,
    Pauses,
    TurnsLost,
    FpSpent,
    HeldBack,
    BreathOnArrival,
}

/// Fighters who win or lose together.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Side {
    /// What the side is called.
    pub name: String,
    /// The doctrine that its fighters follow, by name or path.
    #[serde(default = "default_doctrine")]
    #[schemars(title = "Doctrine")]
    pub ai: String,
    /// Its fighters, in any order.
    #[serde(default)]
    pub fighters: Vec<FighterSpec>,
}

#[expect(clippy::trivially_copy_pass_by_ref, reason = "serde's signature")]
fn is_default_host(host: &Host) -> bool {
    *host == Host::default()
}

fn default_doctrine() -> String {
    DEFAULT_DOCTRINE.to_owned()
}

impl Side {
    /// A side with nobody on it yet.
    pub fn new(name: impl Into<String>) -> Self {
        Self { name: name.into(), ai: default_doctrine(), fighters: Vec::new() }
    }
}

impl Scenario {
    /// Every side's fighters, in file order.
    pub fn fighters(&self) -> impl Iterator<Item = &FighterSpec> {
        self.sides.iter().flat_map(|side| &side.fighters)
    }

    /// Every side's fighters, to change.
    pub fn fighters_mut(&mut self) -> impl Iterator<Item = &mut FighterSpec> {
        self.sides.iter_mut().flat_map(|side| &mut side.fighters)
    }

    /// The name of every doctrine that a side or a fighter follows.
    pub fn doctrine_names(&self) -> impl Iterator<Item = &str> {
        let own = self.fighters().filter_map(|fighter| fighter.ai.as_deref());
        self.sides.iter().map(|side| side.ai.as_str()).chain(own)
    }

    pub(crate) fn side_index(&self, name: &str) -> Result<usize, Problem> {
        index_of_name("side", name, self.sides.iter().map(|side| side.name.as_str()))
    }
}

pub fn too_many_fighters() -> Problem {
    Problem::new(format!("there are more fighters than the limit of {MAX_FIGHTERS}"))
}

/// Refuses the fighter with this `name`, who is of one host, in a fight of another.
pub fn check_host(name: &str, own: Host, wanted: Host) -> Result<(), Problem> {
    if own == wanted {
        return Ok(());
    }
    let problem = Problem::new(format!("{name} is a {own} fighter, and this is a {wanted} fight"));
    Err(problem.help(format!("use a {wanted} fighter, or give the scenario `host = \"{own}\"`")))
}
