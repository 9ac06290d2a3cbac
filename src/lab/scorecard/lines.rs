//! The fights of a scorecard, and the figure that each of its lines takes from one of them.

use enum_map::{Enum, EnumMap};
use serde::{Deserialize, Serialize};

use crate::combat::Host;
use crate::content::{Cause, Design, Goal, Library, ScoredMeasure};
use crate::lab::Measure;

/// The part that a fight plays in a scorecard. Its figures are the first side's.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Enum,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
)]
#[strum(serialize_all = "snake_case", ascii_case_insensitive)]
#[serde(rename_all = "snake_case")]
pub enum FightRole {
    Duel,
    Outnumbered,
    Armoured,
    Party,
    Chase,
    Day,
}

impl FightRole {
    /// The built-in fight that plays it.
    pub fn usual_fight(self, host: Host) -> &'static str {
        let [under_3d6, under_d20] = match self {
            Self::Duel => ["duel", "d20-duel"],
            Self::Outnumbered => ["champion", "d20-pack"],
            Self::Armoured => ["plate-and-leather", "d20-armour"],
            Self::Party => ["cellar", "d20-party"],
            Self::Chase => ["cave-lion", "d20-chase"],
            Self::Day => ["gauntlet", "d20-day"],
        };
        EnumMap::from_array([under_3d6, under_d20])[host]
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Duel => "A duel",
            Self::Outnumbered => "One against many",
            Self::Armoured => "Heavy armour against light",
            Self::Party => "A party",
            Self::Chase => "A chase",
            Self::Day => "A long day",
        }
    }

    /// Whether its bouts take several times as long as a duel's.
    pub(super) fn is_slow(self) -> bool {
        matches!(self, Self::Party | Self::Chase | Self::Day)
    }
}

/// A fight, and what a goal calls it.
#[derive(Clone, Debug)]
pub struct NamedFight {
    pub name: String,
    pub design: Design,
}

impl NamedFight {
    pub fn usual(role: FightRole, host: Host) -> Self {
        let name = role.usual_fight(host);
        Self {
            name: name.into(),
            design: Library::standard().scenario(name).expect("it is built in"),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct ScorecardLine {
    pub question: &'static str,
    pub name: String,
    pub role: FightRole,
    pub scored: ScoredMeasure,
}

impl ScorecardLine {
    /// A target that a designer might well want for it, as a start for his own.
    pub fn suggested_goal(&self) -> Goal {
        let bounds = match (self.scored.measure, self.scored.effect_of) {
            (_, Some(Cause::StartingTired)) => [Some(-0.1), None],
            (_, Some(Cause::Resting)) => [Some(0.05), None],
            (Measure::AnyoneDead, _) | (_, Some(Cause::Gaming)) => [None, Some(0.05)],
            (Measure::Wins, _) => [Some(-0.05), None],
            (Measure::BreatherEvery, _) => [Some(4.0), Some(6.0)],
            (Measure::Penalised, _) => [None, Some(0.25)],
            _ => [None, Some(1.0)],
        };
        Goal::with_bounds(self.scored.clone(), bounds)
    }
}

/// The lines of a scorecard that is played in the usual fights of `host`.
#[cfg(feature = "window")]
pub fn usual_lines(host: Host) -> &'static [ScorecardLine] {
    use std::sync::LazyLock;

    static LINES: LazyLock<EnumMap<Host, Vec<ScorecardLine>>> = LazyLock::new(|| {
        EnumMap::from_fn(|host| {
            scorecard_lines(&EnumMap::from_fn(|role| NamedFight::usual(role, host)))
        })
    });
    &LINES[host]
}

/// Every line of a scorecard that is played in `fights`.
pub fn scorecard_lines(fights: &EnumMap<FightRole, NamedFight>) -> Vec<ScorecardLine> {
    use FightRole::{Armoured, Chase, Day, Duel, Outnumbered, Party};

    const BREATH: &str = "How often does he stop for breath, and how long is he tired?";
    const WHO_PAYS: &str = "Who pays? Each is the change from having no rule";
    const FIRST: &str = "Does whoever tires first lose?";
    const CHOICES: &str = "Is resting a real choice, and what does gaming the rule pay?";
    const BOOKKEEPING: &str = "How much bookkeeping is it?";

    let line = |question, name: &str, role: FightRole, measure, change, effect_of| {
        let scored =
            ScoredMeasure { scenario: fights[role].name.clone(), measure, change, effect_of };
        ScorecardLine { question, name: name.into(), role, scored }
    };
    let in_duel =
        |question, measure: Measure| line(question, measure.title(), Duel, measure, false, None);
    let cost = |name, role, measure| line(WHO_PAYS, name, role, measure, true, None);
    let effect =
        |question, name, role, cause| line(question, name, role, Measure::Wins, false, Some(cause));
    // A d20 party nearly always wins its day, and what it fears is a death.
    let of_the_day = if Measure::from(fights[Day].design.scenario().measure) == Measure::AnyoneDead
    {
        cost("Long days with a death", Day, Measure::AnyoneDead)
    } else {
        cost("Wins over a long day", Day, Measure::Wins)
    };
    vec![
        in_duel(BREATH, Measure::BreatherEvery),
        in_duel(BREATH, Measure::Penalised),
        cost("Wins for one against many", Outnumbered, Measure::Wins),
        cost("Wins for the armoured", Armoured, Measure::Wins),
        cost("Wins for a party", Party, Measure::Wins),
        cost("Escapes from a chase", Chase, Measure::Wins),
        of_the_day,
        effect(FIRST, "Wins if he starts tired", Duel, Cause::StartingTired),
        effect(CHOICES, "Wins gained by resting", Duel, Cause::Resting),
        effect(CHOICES, "Wins gained by gaming it", Duel, Cause::Gaming),
        effect(CHOICES, "Escapes gained by gaming it", Chase, Cause::Gaming),
        in_duel(BOOKKEEPING, Measure::ExtraDice),
        in_duel(BOOKKEEPING, Measure::NumbersChanged),
    ]
}
