//! The host game's events, which a fatigue table may hear.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::table::EventId;

/// Anything that may move one of a fighter's tracks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum FatigueEvent {
    /// He has finished moving for this turn, however far he went.
    Move,
    /// His turn has come, and he has not yet chosen what to do.
    TurnStart,
    /// He has chosen All-Out Defence. If the turn is a rest, that follows later.
    AllOutDefence,
    /// A wound has taken him to 0 HP or less.
    Dropped,
    /// He has failed a roll against death.
    DeathRollFailed,
    /// His turn is over.
    TurnEnd,
    /// A fight begins.
    FightStart,
    /// His fight is over.
    FightEnd,
    /// A minute or more of rest between fights.
    BetweenFights,
    /// Any physical success roll of his, whatever it is for. It follows the event of the act.
    PhysicalRoll,
    /// Any other success roll of his.
    MentalRoll,
    /// An attack with a melee weapon. This and the next three are cases of an attack or a defence,
    /// so transitions can hear them, but systems cannot.
    MeleeAttack,
    /// An attack with a missile weapon.
    MissileAttack,
    /// An attack whose roll is a critical success.
    CriticalHit,
    /// An attack or a defence with extra effort.
    ExtraEffort,
    /// A break between fights of an hour or more, and less than eight.
    ShortRest,
    /// A break between fights of eight hours or more.
    LongRest,
    /// He has come round from 0 HP, under the d20 host.
    Revived,
    /// Something that he does or undergoes.
    #[serde(untagged)]
    Exertion(Exertion),
    /// A turn with nothing strenuous in it.
    #[serde(untagged)]
    Rest(RestKind),
}

impl FatigueEvent {
    /// Every exertion and every rest.
    pub(crate) fn exertions_and_rests() -> impl Iterator<Item = Self> {
        Exertion::ALL.map(Self::Exertion).into_iter().chain(RestKind::ALL.map(Self::Rest))
    }

    pub(crate) fn is_roll(self) -> bool {
        matches!(self, Self::PhysicalRoll | Self::MentalRoll)
    }
}

impl From<FatigueEvent> for EventId {
    fn from(event: FatigueEvent) -> Self {
        const RESTS: u8 = Exertion::ALL.len() as u8;
        const OTHERS: u8 = RESTS + RestKind::ALL.len() as u8;
        Self(match event {
            FatigueEvent::Exertion(exertion) => exertion as u8,
            FatigueEvent::Rest(rest) => RESTS + rest as u8,
            FatigueEvent::Move => OTHERS,
            FatigueEvent::TurnEnd => OTHERS + 1,
            FatigueEvent::FightStart => OTHERS + 2,
            FatigueEvent::FightEnd => OTHERS + 3,
            FatigueEvent::BetweenFights => OTHERS + 4,
            FatigueEvent::PhysicalRoll => OTHERS + 5,
            FatigueEvent::MentalRoll => OTHERS + 6,
            FatigueEvent::TurnStart => OTHERS + 7,
            FatigueEvent::AllOutDefence => OTHERS + 8,
            FatigueEvent::Dropped => OTHERS + 9,
            FatigueEvent::DeathRollFailed => OTHERS + 10,
            FatigueEvent::MeleeAttack => OTHERS + 11,
            FatigueEvent::MissileAttack => OTHERS + 12,
            FatigueEvent::CriticalHit => OTHERS + 13,
            FatigueEvent::ExtraEffort => OTHERS + 14,
            FatigueEvent::ShortRest => OTHERS + 15,
            FatigueEvent::LongRest => OTHERS + 16,
            FatigueEvent::Revived => OTHERS + 17,
        })
    }
}

macro_rules! is_an_event {
    ($kind:ident as $variant:ident) => {
        impl From<$kind> for FatigueEvent {
            fn from(event: $kind) -> Self {
                Self::$variant(event)
            }
        }

        impl From<$kind> for EventId {
            fn from(event: $kind) -> Self {
                FatigueEvent::from(event).into()
            }
        }
    };
}
is_an_event!(Exertion as Exertion);
is_an_event!(RestKind as Rest);

/// Something that a fighter does or undergoes, which a rule may make tiring.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Exertion {
    /// An attack roll, unless it is part of an All-Out Attack. Under the d20 host, the first of an
    /// Attack action, or an opportunity attack.
    Attack,
    /// The first attack roll of an All-Out Attack.
    AllOutAttack,
    /// The second attack roll of a double All-Out Attack, or any further one of a d20 turn.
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

    /// Every kind of attack roll.
    pub const ATTACKS: [Self; 3] = [Self::Attack, Self::AllOutAttack, Self::SecondAttack];

    /// Whether he chooses it, and so can be kept from it by its price.
    pub(crate) fn is_chosen(self) -> bool {
        self as u8 <= Self::Power as u8
    }

    /// Whether it comes with a success roll: his own, or that of the attack on him.
    pub(crate) fn has_roll(self) -> bool {
        use Exertion::{Draw, Retreat, RoundEnd, Run, StandUp, Wade};
        !matches!(self, Retreat | Run | Wade | StandUp | Draw | RoundEnd)
    }
}

/// A way of spending a turn with nothing strenuous in it. Each rule decides which of them help.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize, VariantArray)]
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
