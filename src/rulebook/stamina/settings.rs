//! The stamina die's settings. Their defaults are in `assets/rules/stamina.toml`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::combat::{Exertion, RestKind};

/// A die rolled with every strenuous act, which falls a size on a low roll.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Stamina die")]
pub struct StaminaRule {
    /// Whether fighters roll a stamina die.
    #[schemars(title = "Stamina die")]
    pub enabled: bool,
    /// The die falls a size on this face or lower.
    #[schemars(title = "Drops on", range(min = 0, max = 12))]
    pub drop_on: u8,
    /// Added to physical actions for each size below his normal die.
    #[schemars(title = "Penalty for each size", range(min = -5, max = 0))]
    pub penalty_per_size: i32,
    /// Sizes that a turn of rest gives back.
    #[schemars(title = "Sizes regained by rest", range(min = 0, max = 5))]
    pub rest_restores: u8,
    /// Whether the penalty applies to defences too.
    #[schemars(title = "Penalty also hits defences")]
    pub penalty_to_defence: bool,
    /// How a spent fighter defends.
    #[schemars(title = "Defence when spent")]
    pub spent_defence: SpentDefence,
    /// Added to a spent fighter's defences.
    #[schemars(title = "Penalty when spent", range(min = -10, max = 0))]
    pub spent_penalty: i32,
    /// When a spent fighter defends normally again.
    #[schemars(title = "Spent defence lasts until")]
    pub spent_until: SpentUntil,
    /// What each act or event does to the die.
    #[schemars(title = "What moves the die")]
    pub triggers: Triggers,
    /// Which ways of spending a turn restore the die.
    #[schemars(title = "What counts as a rest")]
    pub rests: Rests,
}

/// How a spent fighter defends.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SpentDefence {
    /// At a penalty, as if stunned.
    Penalised,
    /// Not at all.
    Helpless,
}

/// When a spent fighter defends normally again.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum SpentUntil {
    /// As his forced rest begins.
    RestBegins,
    /// As the turn after it begins.
    TurnAfter,
}

/// What something does to the die.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Trigger {
    /// It leaves the die alone.
    Nothing,
    /// The die is rolled, and may fall.
    Roll,
    /// The die falls a size, with no roll.
    Drop,
    /// The die rises a size.
    Restore,
}

/// What each act or event does to the die.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Triggers {
    /// Each attack that he makes.
    #[schemars(title = "Attacking")]
    pub attack: Trigger,
    /// Each feint that he makes.
    #[schemars(title = "Feinting")]
    pub feint: Trigger,
    /// Each defence that he rolls.
    #[schemars(title = "Defending")]
    pub defence: Trigger,
    /// A turn in which he spends more than half his Move.
    #[schemars(title = "Running")]
    pub run: Trigger,
    /// Each try at a ledge, and each strenuous trial.
    #[schemars(title = "Climbing")]
    pub climb: Trigger,
    /// Each hex of water that he enters.
    #[schemars(title = "Wading")]
    pub wade: Trigger,
    /// Each attack made on him, hit or miss.
    #[schemars(title = "Being attacked")]
    pub attacked: Trigger,
    /// Each blow that lands on him.
    #[schemars(title = "Being hit")]
    pub hit: Trigger,
    /// Each blow that costs him hit points.
    #[schemars(title = "Being wounded")]
    pub wounded: Trigger,
    /// Each of his attacks that fails critically.
    #[schemars(title = "A critical miss")]
    pub critical_miss: Trigger,
    /// Each spell that he casts.
    #[schemars(title = "Casting a spell")]
    pub spell: Trigger,
    /// Each psionic power that he uses.
    #[schemars(title = "Using a power")]
    pub power: Trigger,
    /// Each foe whom his blow puts out of the fight.
    #[schemars(title = "Felling a foe")]
    pub felling_a_foe: Trigger,
    /// The end of every round.
    #[schemars(title = "A round's end")]
    pub round_end: Trigger,
}

impl Triggers {
    /// What `exertion` does to the die.
    pub fn on(&self, exertion: Exertion) -> Trigger {
        match exertion {
            Exertion::Attack | Exertion::AllOutAttack | Exertion::SecondAttack => self.attack,
            Exertion::Feint => self.feint,
            Exertion::Defence => self.defence,
            Exertion::Run => self.run,
            Exertion::Climb => self.climb,
            Exertion::Wade => self.wade,
            Exertion::Attacked => self.attacked,
            Exertion::Hit => self.hit,
            Exertion::Wounded => self.wounded,
            Exertion::CriticalMiss => self.critical_miss,
            Exertion::Spell => self.spell,
            Exertion::Power => self.power,
            Exertion::FellingAFoe => self.felling_a_foe,
            Exertion::RoundEnd => self.round_end,
            Exertion::Retreat | Exertion::StandUp | Exertion::Draw => Trigger::Nothing,
        }
    }
}

/// Which ways of spending a turn are rests.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rests {
    /// A turn of Do Nothing.
    #[schemars(title = "Do Nothing")]
    pub do_nothing: bool,
    /// A turn of Evaluate.
    #[schemars(title = "Evaluate")]
    pub evaluate: bool,
    /// A turn of Aim.
    #[schemars(title = "Aim")]
    pub aim: bool,
    /// A turn of reloading or drinking.
    #[schemars(title = "Ready")]
    pub ready: bool,
    /// A Move of no more than half his Move.
    #[schemars(title = "Walking")]
    pub walk: bool,
    /// A turn of All-Out Defence.
    #[schemars(title = "All-Out Defence")]
    pub all_out_defence: bool,
    /// A Wait that never triggers.
    #[schemars(title = "Wait")]
    pub wait: bool,
    /// A turn lost to a wound's stun.
    #[schemars(title = "Being stunned")]
    pub stunned: bool,
    /// A turn of casting.
    #[schemars(title = "Cast")]
    pub cast: bool,
    /// A turn of getting up.
    #[schemars(title = "Stand up")]
    pub stand_up: bool,
}

impl Rests {
    /// Whether `rest` is a rest. A forced rest always is.
    pub fn include(&self, rest: RestKind) -> bool {
        match rest {
            RestKind::DoNothing => self.do_nothing,
            RestKind::Evaluate => self.evaluate,
            RestKind::Aim => self.aim,
            RestKind::Ready => self.ready,
            RestKind::Walk => self.walk,
            RestKind::AllOutDefence => self.all_out_defence,
            RestKind::Wait => self.wait,
            RestKind::Stunned => self.stunned,
            RestKind::Cast => self.cast,
            RestKind::StandUp => self.stand_up,
            RestKind::Forced => true,
        }
    }
}
