//! This host's settings. Their defaults are in `assets/rules`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::DefenceKind;
use crate::board::HexCosts;

/// The numbers of the host game.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Combat")]
pub struct CombatRules {
    /// Added to a defence against an attack from a side hex.
    #[schemars(title = "Defence from the side", range(min = -10, max = 0))]
    pub side_defence: i32,
    /// Added to a parry for each earlier one since his last turn.
    #[schemars(title = "Each further parry", range(min = -10, max = 0))]
    pub repeated_parry: i32,
    /// Added to a dodge by a retreat.
    #[schemars(title = "Retreat, dodging", range(min = 0, max = 10))]
    pub retreat_dodge: i32,
    /// Added to a parry or a block by a retreat.
    #[schemars(title = "Retreat, otherwise", range(min = 0, max = 10))]
    pub retreat_other: i32,
    /// Added to a stunned fighter's defences.
    #[schemars(title = "Defence when stunned", range(min = -10, max = 0))]
    pub stunned_defence: i32,
    /// Added to a prone fighter's defences.
    #[schemars(title = "Defence when prone", range(min = -10, max = 0))]
    pub prone_defence: i32,
    /// Added to a prone fighter's attacks.
    #[schemars(title = "Attack when prone", range(min = -10, max = 0))]
    pub prone_attack: i32,
    /// No attack may be made at a target below this.
    #[schemars(title = "Lowest attack target", range(min = 0, max = 10))]
    pub lowest_attack: i32,
    /// Skill given up for each point taken off the foe's defence.
    #[schemars(title = "Deceptive attack's cost", range(min = 1, max = 6))]
    pub deceptive_cost: i32,
    /// A deceptive attack may not bring the target below this.
    #[schemars(title = "Deceptive attack's floor", range(min = 3, max = 20))]
    pub deceptive_floor: i32,
    /// Added to a determined All-Out Attack in melee.
    #[schemars(title = "All-Out Attack, to hit", range(min = 0, max = 10))]
    pub all_out_melee: i32,
    /// Added to a determined All-Out Attack with a missile.
    #[schemars(title = "All-Out Attack, missiles", range(min = 0, max = 10))]
    pub all_out_missile: i32,
    /// Added to the damage of a strong All-Out Attack, or 1 a die if that is more.
    #[schemars(title = "All-Out Attack, damage", range(min = 0, max = 10))]
    pub all_out_damage: i32,
    /// Added to the chosen kind of defence.
    #[schemars(title = "All-Out Defence", range(min = 0, max = 10))]
    pub all_out_defence: i32,
    /// Added to the attack of a Move and Attack.
    #[schemars(title = "Move and Attack", range(min = -10, max = 0))]
    pub moving_attack: i32,
    /// The highest target for a Move and Attack.
    #[schemars(title = "Move and Attack's cap", range(min = 3, max = 20))]
    pub moving_attack_cap: i32,
    /// The most that turns of Evaluate add to an attack, at 1 a turn.
    #[schemars(title = "Evaluate's limit", range(min = 0, max = 10))]
    pub evaluate_limit: i32,
    /// He can Evaluate only a foe whom a Move and Attack could reach. Off, any foe in sight will do.
    #[schemars(title = "Evaluate needs a near foe")]
    pub evaluate_needs_reach: bool,
    /// Changing between a missile weapon and a melee weapon takes a Ready. Off, it is free.
    #[schemars(title = "Changing weapons takes a Ready")]
    pub ready_to_change_weapons: bool,
    /// The most that further turns of Aim add to Accuracy, at 1 a turn.
    #[schemars(title = "Aim's limit", range(min = 0, max = 10))]
    pub aim_limit: i32,
    /// The most that wounds take off his next turn's rolls.
    #[schemars(title = "Shock's limit", range(min = 0, max = 10))]
    pub shock_limit: i32,
    /// Added to a major wound's HT roll by High Pain Threshold.
    #[schemars(title = "High Pain Threshold", range(min = 0, max = 10))]
    pub high_pain_threshold: i32,
    /// Failing a major wound's HT roll by this much, or critically, knocks him out.
    #[schemars(title = "Knock-out margin", range(min = 1, max = 20))]
    pub knockout_margin: i32,
    /// He dies at minus this many times his HP, and rolls HT at each multiple before it.
    #[schemars(title = "Certain death", range(min = 1, max = 20))]
    pub certain_death: i32,
    /// Turns of Stand up that end being prone.
    #[schemars(title = "Turns to stand up", range(min = 1, max = 5))]
    pub stand_up_turns: u8,
    /// Added to Move from the second turn of running: at least one hex, unless this is 0.
    #[schemars(title = "Sprint bonus, %", range(min = 0, max = 100))]
    pub sprint_percent: i32,
    /// After each so many turns of sprinting he rolls HT or loses 1 FP. With 0 he never does.
    #[schemars(title = "Turns of sprint a roll", range(min = 0, max = 100))]
    pub sprint_turns: u32,
    /// Movement points for a hex sideways or backwards.
    #[schemars(title = "Sidestep's cost", range(min = 1, max = 5))]
    pub awkward_move: i32,
    /// Extra movement points for a hex of rough ground or mud.
    #[schemars(title = "Rough ground's cost", range(min = 0, max = 5))]
    pub rough_move: i32,
    /// Extra movement points for a hex of water.
    #[schemars(title = "Water's cost", range(min = 0, max = 5))]
    pub water_move: i32,
}

impl CombatRules {
    /// Every setting's default, as TOML.
    pub const DEFAULTS: &str = include_str!("../../../assets/rules/combat.toml");

    /// What a retreat adds to a defence of this kind.
    pub fn retreat_bonus(&self, kind: DefenceKind) -> i32 {
        if kind == DefenceKind::Dodge { self.retreat_dodge } else { self.retreat_other }
    }

    /// What movement costs.
    pub fn hex_costs(&self) -> HexCosts {
        HexCosts { awkward: self.awkward_move, rough: self.rough_move, water: self.water_move }
    }
}

/// Fatigue points, which every fatigue rule shares.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Fatigue points")]
pub struct FpRules {
    /// Lost FP lower DX, IQ and HT rolls, and defences by half as much. Off, only the thresholds apply.
    #[schemars(title = "Graded penalty")]
    pub graded: bool,
    /// The share of his FP that he must lose for each −1 of the graded penalty.
    #[schemars(title = "FP lost for each −1, %", range(min = 5, max = 100))]
    pub graded_percent: i32,
    /// Added to HT rolls for being fit, twice for very fit, and taken off likewise for the unfit.
    #[schemars(title = "Bonus for each level of fitness", range(min = 0, max = 5))]
    pub fitness_step: i32,
    /// A long fight costs FP when it ends, and 1 more for each level of encumbrance.
    #[schemars(title = "A long fight costs FP")]
    pub after_fight: bool,
    /// A fight is long if it lasts more rounds than this.
    #[schemars(title = "Rounds that make a fight long", range(min = 0, max = 100))]
    pub long_fight: u32,
    /// What a long fight costs, before encumbrance.
    #[schemars(title = "FP for a long fight", range(min = 0, max = 10))]
    pub after_fight_cost: i32,
    /// FP for one extra effort.
    #[schemars(title = "Extra effort's cost", range(min = 0, max = 10))]
    pub effort_cost: i32,
    /// Added to one defence by extra effort. With 0 it cannot be used so.
    #[schemars(title = "Extra effort, defence", range(min = 0, max = 10))]
    pub effort_defence: i32,
    /// Added to the damage of a plain melee Attack by extra effort. With 0 it cannot be used so.
    #[schemars(title = "Extra effort, damage", range(min = 0, max = 10))]
    pub effort_damage: i32,
    /// The most that a spell or a power costs when its roll fails.
    #[schemars(title = "FP for a failed spell", range(min = 0, max = 20))]
    pub failed_cast: i32,
    /// Minutes of rest between fights for each FP regained. The fit need half as long, and the very unfit twice.
    #[schemars(title = "Minutes to regain 1 FP", range(min = 1, max = 60))]
    pub recovery_minutes: u32,
}

impl FpRules {
    /// The graded penalty, 0 or less, for having `lost` so many of `full` FP.
    pub fn graded_penalty(&self, lost: i32, full: i32) -> i32 {
        if lost == 0 || !self.graded || full <= 0 {
            return 0;
        }
        -(lost * 100 / (full * self.graded_percent))
    }

    /// Every setting's default, as TOML.
    pub const DEFAULTS: &str = include_str!("../../../assets/rules/fp.toml");

    /// Whether FP can buy a better defence or a harder blow.
    pub fn allows_extra_effort(&self) -> bool {
        self.effort_defence > 0 || self.effort_damage > 0
    }
}
