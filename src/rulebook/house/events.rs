//! The events that a `when` table can name.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::combat::{Exertion, FatigueEvent, Host, RestKind};
use crate::table::Variable;

/// Declares each event once: its words, and the host's events that it stands for.
macro_rules! house_events {
    ($($name:ident $words:literal => [$($event:expr),+];)*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, VariantArray)]
        #[serde(rename_all = "snake_case")]
        pub enum HouseEvent {
            $($name,)*
        }

        impl HouseEvent {
            /// What it is, to follow "he".
            pub fn words(self) -> &'static str {
                match self { $(Self::$name => $words,)* }
            }

            pub fn host_events(self) -> Vec<FatigueEvent> {
                match self { $(Self::$name => vec![$($event.into()),+],)* }
            }
        }
    };
}

house_events! {
    Attack "attacks" => [Exertion::Attack, Exertion::AllOutAttack, Exertion::SecondAttack];
    MeleeAttack "attacks in melee" => [FatigueEvent::MeleeAttack];
    MissileAttack "shoots or throws" => [FatigueEvent::MissileAttack];
    Defence "defends" => [Exertion::Defence];
    Rest "rests for a turn" => [
        RestKind::DoNothing, RestKind::Evaluate, RestKind::Aim, RestKind::Ready, RestKind::Walk,
        RestKind::AllOutDefence, RestKind::Wait, RestKind::Stunned, RestKind::Forced
    ];
    TurnStart "starts a turn" => [FatigueEvent::TurnStart];
    TurnEnd "ends a turn" => [FatigueEvent::TurnEnd];
    RoundEnd "ends a round" => [Exertion::RoundEnd];
    Move "moves" => [FatigueEvent::Move];
    Run "runs" => [Exertion::Run];
    Feint "feints" => [Exertion::Feint];
    AllOutAttack "makes an All-Out Attack" => [Exertion::AllOutAttack];
    PlainAttack "attacks without going all out" => [Exertion::Attack];
    AllOutDefence "goes on All-Out Defence" => [FatigueEvent::AllOutDefence];
    ExtraEffort "uses extra effort" => [FatigueEvent::ExtraEffort];
    Retreat "retreats" => [Exertion::Retreat];
    Climb "climbs" => [Exertion::Climb];
    Wade "wades a hex" => [Exertion::Wade];
    StandUp "stands up" => [Exertion::StandUp];
    Reload "finishes reloading" => [Exertion::Draw];
    Spell "casts a spell" => [Exertion::Spell];
    Power "uses a power" => [Exertion::Power];
    Attacked "is attacked" => [Exertion::Attacked];
    Hit "is hit" => [Exertion::Hit];
    Wounded "is wounded" => [Exertion::Wounded];
    Dropped "drops to 0 HP" => [FatigueEvent::Dropped];
    DeathRollFailed "fails a roll against death" => [FatigueEvent::DeathRollFailed];
    CriticalHit "hits critically" => [FatigueEvent::CriticalHit];
    CriticalMiss "misses critically" => [Exertion::CriticalMiss];
    FellingAFoe "fells a foe" => [Exertion::FellingAFoe];
    DoNothing "does nothing for a turn" => [RestKind::DoNothing, RestKind::Stunned, RestKind::Forced];
    Evaluate "evaluates a foe" => [RestKind::Evaluate];
    Wait "waits in vain" => [RestKind::Wait];
    FightStart "starts a fight" => [FatigueEvent::FightStart];
    FightEnd "finishes a fight" => [FatigueEvent::FightEnd];
    BetweenFights "takes a break between fights" => [FatigueEvent::BetweenFights];
    ShortRest "takes a short rest" => [FatigueEvent::ShortRest];
    LongRest "takes a long rest" => [FatigueEvent::LongRest];
    Revived "comes round from 0 HP" => [FatigueEvent::Revived];
}

impl HouseEvent {
    /// If it never happens under `host`, the nearest event that does.
    pub fn stand_in_under(self, host: Host) -> Option<Self> {
        match (host, self) {
            (Host::D20, Self::Feint | Self::AllOutAttack | Self::ExtraEffort) => Some(Self::Attack),
            (Host::D20, Self::Reload) => Some(Self::MissileAttack),
            (Host::D20, Self::Evaluate | Self::Wait) => Some(Self::Rest),
            (Host::ThreeD6, Self::Revived) => Some(Self::Dropped),
            _ => None,
        }
    }

    fn is_exertion_that(self, holds: fn(Exertion) -> bool) -> bool {
        matches!(self.host_events()[0], FatigueEvent::Exertion(exertion) if holds(exertion))
    }

    /// Whether it is an act that its price could keep him from.
    pub fn is_chosen(self) -> bool {
        matches!(self, Self::Move | Self::AllOutDefence)
            || self.can_have_a_bonus()
            || self.is_exertion_that(Exertion::is_chosen)
    }

    pub fn has_roll(self) -> bool {
        self == Self::CriticalHit
            || self.can_have_a_bonus()
            || self.is_exertion_that(Exertion::has_roll)
    }

    /// Whether a `may` table can sell a bonus for its roll.
    pub fn can_have_a_bonus(self) -> bool {
        matches!(
            self,
            Self::Attack
                | Self::MeleeAttack
                | Self::MissileAttack
                | Self::PlainAttack
                | Self::AllOutAttack
                | Self::ExtraEffort
                | Self::Defence
                | Self::Feint
                | Self::Spell
                | Self::Power
        )
    }

    /// Whether a sum's `variable` says anything of it.
    pub fn tells(self, variable: Variable) -> bool {
        match variable {
            Variable::Injury => matches!(self, Self::Wounded | Self::Dropped),
            Variable::Hexes | Variable::LastHexes => matches!(self, Self::Move | Self::Run),
            Variable::Minutes => self == Self::BetweenFights,
            Variable::RollMargin => self.has_roll(),
            _ => true,
        }
    }
}
