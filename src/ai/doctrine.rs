//! A way of fighting, as named weights. The built-in ones are in `assets/doctrines`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Correction, Network};
use crate::combat::Host;

/// A way of fighting.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Doctrine {
    /// A line saying how it fights.
    pub description: String,
    /// How a choice is made. The drills ignore the weights.
    #[schemars(title = "Method")]
    pub method: Method,
    /// What harm taken counts for, against 1 for harm dealt.
    #[schemars(title = "Caution", range(min = 0.0, max = 3.0))]
    pub caution: f32,
    /// What his own breath counts for. At 0 he gives it no thought.
    #[schemars(title = "Pacing", range(min = 0.0, max = 3.0))]
    pub pacing: f32,
    /// What the breath that he costs a foe counts for.
    #[schemars(title = "Attrition", range(min = 0.0, max = 5.0))]
    pub attrition: f32,
    /// What his fatigue points count for.
    #[schemars(title = "Thrift", range(min = 0.0, max = 3.0))]
    pub thrift: f32,
    /// Turns in a row that he may spend with no attack before he must come to fight, unless he is resting.
    #[schemars(title = "Patience", range(min = 0.0, max = 10.0))]
    pub patience: f32,
    /// How much he prefers the strongest foe to any other. At 0 his side has no quarry.
    #[schemars(title = "Focus on the strongest", range(min = 0.0, max = 5.0))]
    pub focus: f32,
    /// How hard he tries not to reach the quarry before the others can.
    #[schemars(title = "Arrive together", range(min = 0.0, max = 3.0))]
    pub muster: f32,
    /// How hard he tries to stand across the quarry from his allies.
    #[schemars(title = "Surround", range(min = 0.0, max = 3.0))]
    pub surround: f32,
    /// Extra caution for whoever the quarry is facing, until the quarry is worn down.
    #[schemars(title = "Wear down first", range(min = 0.0, max = 3.0))]
    pub wear_down: f32,
    /// For looking ahead: how many questions he may play through for one choice.
    #[schemars(title = "Look-ahead budget", range(min = 0, max = 1_000_000))]
    pub budget: u32,
    /// Options that he never takes, to measure what they are worth.
    #[schemars(title = "Forbidden")]
    pub forbid: Vec<Tactic>,
    /// What he has learned by self-play: `standard`, `alternate`, `none`, or weights that `tactics` has saved.
    #[serde(default)]
    pub correction: Correction,
}

impl Doctrine {
    /// Every setting's default, as TOML. It is the `duelist`.
    pub const DEFAULTS: &str = include_str!("../../assets/doctrines/duelist.toml");

    /// The built-in doctrines by name, as TOML that lists only what differs from the defaults.
    pub const BUILT_IN: [(&str, &str); 14] = [
        ("duelist", Self::DEFAULTS),
        ("pack", include_str!("../../assets/doctrines/pack.toml")),
        ("rush", include_str!("../../assets/doctrines/rush.toml")),
        ("steady", include_str!("../../assets/doctrines/steady.toml")),
        ("reckless", include_str!("../../assets/doctrines/reckless.toml")),
        ("careful", include_str!("../../assets/doctrines/careful.toml")),
        ("heedless", include_str!("../../assets/doctrines/heedless.toml")),
        ("classic", include_str!("../../assets/doctrines/classic.toml")),
        ("bold", include_str!("../../assets/doctrines/bold.toml")),
        ("wary", include_str!("../../assets/doctrines/wary.toml")),
        ("alternate", include_str!("../../assets/doctrines/alternate.toml")),
        ("tactician", include_str!("../../assets/doctrines/tactician.toml")),
        ("drill", include_str!("../../assets/doctrines/drill.toml")),
        ("paced-drill", include_str!("../../assets/doctrines/paced-drill.toml")),
    ];

    /// The other kinds of player, by which a verdict is checked.
    pub const STYLES: [&str; 4] = ["steady", "reckless", "careful", "heedless"];

    /// This doctrine's team plan and forbidden options, with its choices weighed as `style` weighs
    /// them. A drill stays as it is.
    pub fn in_style(self, style: &Self) -> Self {
        if self.is_drill() {
            return self;
        }
        let Self { focus, muster, surround, wear_down, forbid, .. } = self;
        // Whether to tire the quarry is a pack's plan, unless the style gives no thought to breath.
        let is_planned = focus > 0.0 && style.attrition > 0.0;
        let attrition = if is_planned { self.attrition } else { style.attrition };
        Self { attrition, focus, muster, surround, wear_down, forbid, ..style.clone() }
    }

    pub fn is_drill(&self) -> bool {
        matches!(self.method, Method::Drill | Method::PacedDrill)
    }

    /// What he has learned, if he plays with that. A drill does not.
    pub fn network(&self, host: Host) -> Option<&Network> {
        self.correction.network(host).filter(|_| !self.is_drill())
    }

    pub(super) fn allows(&self, tactic: Tactic) -> bool {
        !self.forbid.contains(&tactic)
    }
}

/// How a choice is made.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Method {
    /// Scores every sensible choice by the weights, and takes one of the best.
    Weigh,
    /// Plays the best few choices out on copies of the bout, and takes what did best. Under the d20 host he only weighs.
    LookAhead,
    /// Stands still and attacks, for measuring.
    Drill,
    /// A drill that rests whenever its die is below normal or it owes rest.
    PacedDrill,
}

/// An option that a doctrine can be forbidden.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Tactic {
    /// Spending a turn to get breath back or to serve a rest, when he has a choice.
    Resting,
    /// Choosing to give FP to a fatigue rule: instead of a rest, for more points, or for an option.
    PayingFp,
    /// Giving ground with a defence.
    Retreating,
    /// Extra effort.
    ExtraEffort,
    /// All-Out Attack.
    AllOutAttack,
    /// Deceptive attacks.
    Deception,
    /// Feints.
    Feinting,
}
