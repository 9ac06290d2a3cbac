//! The settings of action points. Their defaults are in `assets/rules/action_points.toml`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::combat::Exertion;

/// A pool of points that every exertion draws on and rest refills.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "Action points")]
pub struct ActionPointsRule {
    /// Whether fighters spend action points.
    #[schemars(title = "Action points")]
    pub enabled: bool,
    /// The size of the pool, rounded up.
    #[schemars(title = "Pool, % of HT", range(min = 10, max = 300))]
    pub pool_percent: i32,
    /// Hexes that he may move each turn for nothing.
    #[schemars(title = "Free hexes", range(min = 0, max = 10))]
    pub free_hexes: i32,
    /// Each further hex costs this divided by his Move; the total is rounded up.
    #[schemars(title = "Cost of a whole Move", range(min = 0, max = 30))]
    pub full_move: i32,
    /// Moving no further than last turn costs a flat amount. Off, every turn pays in full.
    #[schemars(title = "Holding speed is cheap")]
    pub holding_speed: bool,
    /// What moving no further than last turn costs.
    #[schemars(title = "Cost of holding speed", range(min = 0, max = 10))]
    pub holding_cost: i32,
    /// Points lent for defences until his next turn.
    #[schemars(title = "All-Out Defence lends", range(min = 0, max = 10))]
    pub all_out_defence_lends: i32,
    /// Added to the HT roll to recover, for Do Nothing.
    #[schemars(title = "Do Nothing's bonus", range(min = 0, max = 10))]
    pub do_nothing_bonus: i32,
    /// A recovery roll gives 1 point, and 1 more for each full margin of this.
    #[schemars(title = "Margin for each further point", range(min = 1, max = 10))]
    pub margin_per_point: i32,
    /// What it costs to burn FP for points.
    #[schemars(title = "FP burnt", range(min = 1, max = 5))]
    pub burn_fp: i32,
    /// Points for burning FP, rounded up. With 0, whoever cannot pay must forgo the act.
    #[schemars(title = "A burn gives, % of HT", range(min = 0, max = 100))]
    pub burn_percent: i32,
    /// A wound costs a point for each HP, less the margin of a HT roll.
    #[schemars(title = "Wounds drain points")]
    pub wounds_drain: bool,
    /// What each act costs.
    #[schemars(title = "Costs")]
    pub costs: Costs,
}

/// What each act costs, in points.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Costs {
    /// An attack.
    #[schemars(title = "Attack", range(min = 0, max = 10))]
    pub attack: i32,
    /// An All-Out Attack, of one blow or two.
    #[schemars(title = "All-Out Attack", range(min = 0, max = 10))]
    pub all_out_attack: i32,
    /// A feint.
    #[schemars(title = "Feint", range(min = 0, max = 10))]
    pub feint: i32,
    /// A defence.
    #[schemars(title = "Defence", range(min = 0, max = 10))]
    pub defence: i32,
    /// A retreat, on top of its defence.
    #[schemars(title = "Retreat", range(min = 0, max = 10))]
    pub retreat: i32,
    /// The last turn of a reload.
    #[schemars(title = "Drawing a bow", range(min = 0, max = 10))]
    pub draw: i32,
    /// The last turn of standing up.
    #[schemars(title = "Standing up", range(min = 0, max = 10))]
    pub stand_up: i32,
    /// A try at a ledge, on top of the movement.
    #[schemars(title = "Climbing", range(min = 0, max = 10))]
    pub climb: i32,
    /// A hex of water, on top of the movement.
    #[schemars(title = "Wading", range(min = 0, max = 10))]
    pub wade: i32,
    /// Casting a spell.
    #[schemars(title = "Spell", range(min = 0, max = 10))]
    pub spell: i32,
    /// Using a psionic power.
    #[schemars(title = "Power", range(min = 0, max = 10))]
    pub power: i32,
}

impl Costs {
    /// What `exertion` costs.
    pub fn of(&self, exertion: Exertion) -> i32 {
        match exertion {
            Exertion::Attack => self.attack,
            Exertion::AllOutAttack => self.all_out_attack,
            Exertion::Feint => self.feint,
            Exertion::Defence => self.defence,
            Exertion::Retreat => self.retreat,
            Exertion::Draw => self.draw,
            Exertion::StandUp => self.stand_up,
            Exertion::Climb => self.climb,
            Exertion::Wade => self.wade,
            Exertion::Spell => self.spell,
            Exertion::Power => self.power,
            _ => 0,
        }
    }
}
