//! The d20 host's one ruling that a ruleset can change. Its default is in `assets/rules/d20.toml`.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::combat::Exertion;

/// How the d20 host meets a fatigue rule.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "d20 rulings")]
pub struct D20Rules {
    /// A defender rolls nothing on a d20, so this says when being attacked in melee counts as defending. It decides whether a pack can tire a foe. Only `for_every_swing` also counts each of his own swings, and not once for the whole Attack action.
    #[schemars(title = "Defending counts")]
    pub defence: DefenceRuling,
}

impl D20Rules {
    pub const DEFAULTS: &str = include_str!("../../../assets/rules/d20.toml");
}

/// When one who is attacked in melee has defended himself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum DefenceRuling {
    Never,
    WhenHit,
    ForEachFoe,
    ForEverySwing,
}

impl DefenceRuling {
    /// What a swing of his own is to a fatigue rule. An Attack action is one flurry, so the swings
    /// after its first are nothing, unless every swing counts.
    pub fn exertion_of_swing(self, begins_action: bool) -> Option<Exertion> {
        if begins_action {
            Some(Exertion::Attack)
        } else {
            (self == Self::ForEverySwing).then_some(Exertion::SecondAttack)
        }
    }

    /// The ruling as a sentence, for a verdict to name.
    pub const fn in_words(self) -> &'static str {
        match self {
            Self::Never => "Being attacked never counts as defending.",
            Self::WhenHit => "Each melee attack that hits him counts as defending.",
            Self::ForEachFoe => {
                "Each foe who attacks him in melee counts as defending once a turn, hit or miss."
            }
            Self::ForEverySwing => {
                "Each melee attack on him counts as defending, hit or miss, and each swing of his own counts as attacking."
            }
        }
    }
}
