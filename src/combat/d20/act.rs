//! What a creature may do in its turn, and the reactions that it is offered.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Steps;
use crate::board::Hex;
use crate::combat::{FighterId, ManeuverKind, OptionUse};

/// One part of a turn. He is asked for another until he ends the turn.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Act {
    Move(Steps),
    StandUp,
    /// One attack. It is part of the Attack action that he has begun, if it can be.
    Attack {
        attack: u8,
        target: FighterId,
    },
    /// One of his features, with a slot of this level, or 0 if it needs none.
    Use {
        feature: u8,
        slot: u8,
        aim: Aim,
    },
    /// It takes his bonus action if a trait allows that, and otherwise his action.
    Basic(BasicAction),
    /// A fatigue rule's option that takes his action.
    Option(OptionUse),
    EndTurn,
}

impl Act {
    /// The nearest thing to it that a fatigue rule's systems know of.
    pub const fn kind(&self) -> ManeuverKind {
        match self {
            Self::Move(_) | Self::Basic(BasicAction::Dash | BasicAction::Disengage) => {
                ManeuverKind::Move
            }
            Self::StandUp => ManeuverKind::StandUp,
            Self::Attack { .. } => ManeuverKind::Attack,
            Self::Use { .. } => ManeuverKind::Cast,
            Self::Basic(BasicAction::Dodge) => ManeuverKind::AllOutDefence,
            Self::Option(_) => ManeuverKind::Ready,
            Self::EndTurn => ManeuverKind::DoNothing,
        }
    }

    pub const fn target(&self) -> Option<FighterId> {
        match *self {
            Self::Attack { target, .. } | Self::Use { aim: Aim::Fighter(target), .. } => {
                Some(target)
            }
            Self::Option(chosen) => chosen.ally,
            _ => None,
        }
    }
}

/// The actions that everyone has.
#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    JsonSchema,
    VariantArray,
    strum::Display,
)]
#[serde(rename_all = "snake_case")]
pub enum BasicAction {
    Dash,
    Disengage,
    Dodge,
}

/// Where a feature goes: an area to a hex, and anything else to a fighter, who may be himself.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Aim {
    Fighter(FighterId),
    Hex(#[serde(with = "crate::board::axial")] Hex),
}

/// One attack roll, or one dart that needs none.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Strike {
    pub attacker: FighterId,
    pub target: FighterId,
    pub with: StrikeWith,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum StrikeWith {
    Attack(u8),
    Feature { feature: u8, slot: u8 },
}

/// A strike that has hit.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Hit {
    pub strike: Strike,
    pub is_melee: bool,
    pub is_critical: bool,
    /// By how much it beat his AC.
    pub margin: i32,
    pub edge: super::Edge,
}

/// A chance to use his reaction.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct ReactionOffer {
    pub who: FighterId,
    pub trigger: ReactionTrigger,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ReactionTrigger {
    /// A foe is leaving his reach, and he may make this attack.
    Opportunity(Strike),
    /// He has been hit, and may use the reaction at this place on his sheet.
    Hit(Hit, u8),
}
