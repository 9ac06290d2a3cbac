//! What may tire a fighter, and how he may rest.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

/// Something that a fighter does or undergoes, which a rule may make tiring.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum Exertion {
    /// An attack roll, unless it is part of an All-Out Attack.
    Attack,
    /// The first attack roll of an All-Out Attack.
    AllOutAttack,
    /// The second attack roll of a double All-Out Attack.
    SecondAttack,
    /// Making a feint.
    Feint,
    /// Each defence that is rolled.
    Defence,
    /// Giving ground with a defence.
    Retreat,
    /// A turn of more than half Move.
    Run,
    /// Each try at a ledge, or a strenuous trial.
    Climb,
    /// Each hex of water.
    Wade,
    /// Getting to his feet.
    StandUp,
    /// Finishing a reload.
    Draw,
    /// Casting a spell.
    Spell,
    /// Using a psionic power.
    Power,
    /// Being the target of an attack roll.
    Attacked,
    /// Being hit.
    Hit,
    /// Losing hit points to a blow.
    Wounded,
    /// A critical failure on an attack.
    CriticalMiss,
    /// Putting a foe out of the fight.
    FellingAFoe,
    /// The end of each round.
    RoundEnd,
}

impl Exertion {
    /// Every exertion.
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();
}

/// A way of spending a turn with nothing strenuous in it. Each rule decides which of them help.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "most are named for their maneuver")]
pub enum RestKind {
    DoNothing,
    Evaluate,
    Aim,
    Ready,
    /// A Move of half Move or less.
    Walk,
    AllOutDefence,
    /// A Wait that never triggered.
    Wait,
    Cast,
    StandUp,
    /// A turn lost to a wound's stun.
    Stunned,
    /// A turn that a rule made him rest.
    Forced,
}

impl RestKind {
    /// Every kind of rest.
    pub const ALL: [Self; Self::VARIANTS.len()] = *Self::VARIANTS.first_chunk().unwrap();
}
