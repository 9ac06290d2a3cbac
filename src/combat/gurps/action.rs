//! Maneuvers and defences.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::board::{AttackArc, Facing, Path};
use crate::combat::{FighterId, OptionUse};

/// A turn: he moves, turns to `facing`, and then makes his maneuver.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Action {
    pub maneuver: Maneuver,
    /// Where he goes first.
    #[serde(default, skip_serializing_if = "Path::is_empty")]
    pub path: Path,
    /// How he ends up facing; `None` for however the path leaves him.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub facing: Option<Facing>,
}

impl From<Maneuver> for Action {
    /// The maneuver, made without moving or turning.
    fn from(maneuver: Maneuver) -> Self {
        Self { maneuver, path: Path::new(), facing: None }
    }
}

/// What a fighter does with his turn. Weapons, spells and potions are indices into his sheet.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Maneuver {
    /// A step and one attack.
    Attack(ChosenStrike),
    /// Half Move forward and a better attack, with no defence until his next turn.
    AllOutAttack(ChosenStrike, AllOut),
    /// Full Move and a poor attack, with no parry or retreat afterwards.
    MoveAndAttack(ChosenStrike),
    /// A step, and a contest of skill that lowers the foe's defence against the next attack.
    Feint {
        target: FighterId,
        weapon: u8,
    },
    /// A step, and a bonus to one kind of defence.
    AllOutDefence(DefenceKind),
    /// Full Move.
    Move,
    /// A step, and a bonus to next turn's melee attack or feint on that foe.
    Evaluate(FighterId),
    /// A step, and a bonus to the next shot at that foe.
    Aim {
        target: FighterId,
        weapon: u8,
    },
    /// He attacks the first foe who moves within the weapon's reach.
    Wait {
        weapon: u8,
        deceptive: u8,
    },
    /// A step, and a turn of reloading, or of bringing a heavy weapon back after its blow.
    Reload {
        weapon: u8,
    },
    /// A step, and a change from a missile weapon to a melee weapon, or back.
    Draw {
        weapon: u8,
    },
    /// A step, and a potion.
    Drink {
        potion: u8,
    },
    /// A step, and a spell or a psionic power.
    Cast {
        target: FighterId,
        spell: u8,
    },
    /// A step, and a fatigue rule's option that takes a turn.
    Use(OptionUse),
    /// A turn towards getting up.
    StandUp,
    DoNothing,
}

impl Maneuver {
    /// Which maneuver it is, without its particulars.
    pub const fn kind(self) -> ManeuverKind {
        match self {
            Self::Attack(_) => ManeuverKind::Attack,
            Self::AllOutAttack(..) => ManeuverKind::AllOutAttack,
            Self::MoveAndAttack(_) => ManeuverKind::MoveAndAttack,
            Self::Feint { .. } => ManeuverKind::Feint,
            Self::AllOutDefence(_) => ManeuverKind::AllOutDefence,
            Self::Move => ManeuverKind::Move,
            Self::Evaluate(_) => ManeuverKind::Evaluate,
            Self::Aim { .. } => ManeuverKind::Aim,
            Self::Wait { .. } => ManeuverKind::Wait,
            Self::Reload { .. } | Self::Draw { .. } | Self::Drink { .. } | Self::Use(_) => {
                ManeuverKind::Ready
            }
            Self::Cast { .. } => ManeuverKind::Cast,
            Self::StandUp => ManeuverKind::StandUp,
            Self::DoNothing => ManeuverKind::DoNothing,
        }
    }

    /// Whether it does nothing to anyone, and readies nothing.
    pub const fn is_passive(self) -> bool {
        matches!(
            self,
            Self::AllOutDefence(_)
                | Self::Move
                | Self::Evaluate(_)
                | Self::Wait { .. }
                | Self::DoNothing
        )
    }

    pub const fn strike(self) -> Option<ChosenStrike> {
        match self {
            Self::Attack(strike) | Self::AllOutAttack(strike, _) | Self::MoveAndAttack(strike) => {
                Some(strike)
            }
            _ => None,
        }
    }

    /// The attack on his sheet that it uses.
    pub fn weapon(self) -> Option<u8> {
        match self {
            Self::Feint { weapon, .. }
            | Self::Aim { weapon, .. }
            | Self::Wait { weapon, .. }
            | Self::Reload { weapon }
            | Self::Draw { weapon } => Some(weapon),
            _ => self.strike().map(|strike| strike.weapon),
        }
    }

    pub fn target(self) -> Option<FighterId> {
        match self {
            Self::Feint { target, .. }
            | Self::Evaluate(target)
            | Self::Aim { target, .. }
            | Self::Cast { target, .. } => Some(target),
            Self::Use(chosen) => chosen.ally,
            _ => self.strike().map(|strike| strike.target),
        }
    }
}

/// A [`Maneuver`] without its particulars.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "each is described on `Maneuver`")]
pub enum ManeuverKind {
    Attack,
    AllOutAttack,
    MoveAndAttack,
    Feint,
    AllOutDefence,
    Move,
    Evaluate,
    Aim,
    Wait,
    Ready,
    Cast,
    StandUp,
    DoNothing,
}

/// How far a maneuver lets a fighter move.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum MoveAllowance {
    /// Not at all, nor turn.
    Still,
    /// One hex, and any facing.
    Step,
    /// Half Move, forward.
    HalfMove,
    FullMove,
}

impl ManeuverKind {
    /// Its name in the rules.
    pub const fn title(self) -> &'static str {
        match self {
            Self::Attack => "Attack",
            Self::AllOutAttack => "All-Out Attack",
            Self::MoveAndAttack => "Move and Attack",
            Self::Feint => "Feint",
            Self::AllOutDefence => "All-Out Defence",
            Self::Move => "Move",
            Self::Evaluate => "Evaluate",
            Self::Aim => "Aim",
            Self::Wait => "Wait",
            Self::Ready => "Ready",
            Self::Cast => "Cast",
            Self::StandUp => "Stand up",
            Self::DoNothing => "Do Nothing",
        }
    }

    /// How far it lets him move.
    pub const fn allowance(self) -> MoveAllowance {
        match self {
            Self::Move | Self::MoveAndAttack => MoveAllowance::FullMove,
            Self::AllOutAttack => MoveAllowance::HalfMove,
            Self::Wait | Self::StandUp | Self::DoNothing => MoveAllowance::Still,
            _ => MoveAllowance::Step,
        }
    }

    /// Whether he may make it while he is serving a rest that he owes.
    pub const fn is_idle(self) -> bool {
        matches!(self, Self::DoNothing | Self::Evaluate | Self::Wait)
    }
}

/// One attack with a weapon.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ChosenStrike {
    pub target: FighterId,
    /// Which of his attacks he uses.
    pub weapon: u8,
    /// Points taken off the foe's defence, at a price in skill.
    #[serde(default)]
    pub deceptive: u8,
    /// Extra effort: FP for more damage, on a plain Attack.
    #[serde(default)]
    pub effort: bool,
}

impl ChosenStrike {
    /// An attack with no deception and no extra effort.
    pub const fn plain(target: FighterId, weapon: u8) -> Self {
        Self { target, weapon, deceptive: 0, effort: false }
    }
}

/// The options of an All-Out Attack.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AllOut {
    /// A bonus to hit.
    Determined,
    /// A bonus to damage, in melee.
    Strong,
    /// Two attacks on one foe, in melee.
    Double,
}

/// The three defences.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum DefenceKind {
    Dodge,
    Parry,
    Block,
}

impl DefenceKind {
    pub const ALL: [Self; 3] = *Self::VARIANTS.first_chunk().unwrap();

    /// Its name in lower case.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Dodge => "dodge",
            Self::Parry => "parry",
            Self::Block => "block",
        }
    }
}

/// How a fighter meets a blow. A parry uses his best weapon that can.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Defence {
    pub kind: DefenceKind,
    /// The way he gives ground, if he does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub retreat: Option<Facing>,
    /// Extra effort: FP for a bonus.
    #[serde(default)]
    pub effort: bool,
}

impl From<DefenceKind> for Defence {
    /// That defence, standing his ground.
    fn from(kind: DefenceKind) -> Self {
        Self { kind, retreat: None, effort: false }
    }
}

/// An attack on its way to its target: all that a defence and a wound need to know of it.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct IncomingBlow {
    pub attacker: FighterId,
    /// The defender.
    pub target: FighterId,
    /// Where it comes from, as it counts for the defender.
    pub approach: AttackArc,
    /// A missile cannot be parried or retreated from.
    pub missile: bool,
    /// Points off the defence for a deceptive attack.
    pub deceptive: i32,
    /// Points off the defence for a feint.
    pub feint: i32,
    pub damage: crate::combat::Damage,
    /// Added to the damage roll.
    pub bonus: i32,
}
