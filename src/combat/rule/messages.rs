//! What the host tells the fatigue rules.

use bevy_ecs::prelude::*;

use super::{Exertion, FatigueEvent, RestKind};
use crate::{
    combat::{FighterId, Label, ManeuverKind, Purpose},
    dice::SuccessRoll,
    table::Occasion,
};

/// The fighter that a message is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct FighterRef {
    /// His number in steps, logs and dice.
    pub id: FighterId,
    /// The entity that has his components.
    pub entity: Entity,
}

impl From<FighterRef> for FighterId {
    fn from(fighter: FighterRef) -> Self {
        fighter.id
    }
}

impl From<FighterRef> for usize {
    fn from(fighter: FighterRef) -> Self {
        fighter.id.index()
    }
}

/// A message that the host sends. Fighters who never tire cause none.
pub trait CombatMessage: Message {
    #[doc(hidden)]
    const CHANNEL: usize;
}

macro_rules! messages {
    ($($(#[$doc:meta])* $name:ident { $($(#[$field_doc:meta])* $field:ident: $type:ty,)* })*) => {
        $(
            $(#[$doc])*
            #[derive(Message, Debug, Clone, PartialEq)]
            #[non_exhaustive]
            pub struct $name {
                /// Whom it is about.
                pub who: FighterRef,
                $($(#[$field_doc])* pub $field: $type,)*
            }

            impl CombatMessage for $name {
                const CHANNEL: usize = Channel::$name as usize;
            }

            impl From<$name> for QueuedMessage {
                fn from(message: $name) -> Self {
                    Self::$name(message)
                }
            }
        )*

        enum Channel { $($name,)* }

        pub(in crate::combat) const CHANNELS: usize = [$(Channel::$name,)*].len();

        /// A message on its way from the resolver to the rules.
        #[derive(Debug, Clone)]
        pub(in crate::combat) enum QueuedMessage { $($name($name),)* }

        impl QueuedMessage {
            /// Writes the message, and calls `run_systems` with its channel.
            pub(in crate::combat) fn deliver(self, world: &mut World, run_systems: impl FnOnce(usize, &mut World)) {
                match self { $(Self::$name(message) => write_and_run(message, world, run_systems),)* }
            }
        }
    };
}

fn write_and_run<M: CombatMessage>(
    message: M,
    world: &mut World,
    run_systems: impl FnOnce(usize, &mut World),
) {
    let mut queue = world.resource_mut::<Messages<M>>();
    queue.clear();
    queue.write(message);
    run_systems(M::CHANNEL, world);
}

messages! {
    /// Something has happened to him that his table has a transition for.
    Happened {
        event: FatigueEvent,
        occasion: Occasion,
    }
    /// He has taken one of his table's options.
    OptionTaken {
        /// Its place in the table.
        option: usize,
        ally: Option<FighterRef>,
    }
    /// His turn has come, and he has not yet chosen what to do.
    TurnBegan {
        /// He will have no choice: he is stunned, or must rest.
        forced: bool,
    }

    /// He has chosen his maneuver, or had Do Nothing forced on him.
    Declared {
        /// The maneuver.
        maneuver: ManeuverKind,
    }

    /// He has done or undergone something that a rule may make tiring.
    Exerted {
        /// What it was.
        strain: Exertion,
    }

    /// He has finished moving for this turn.
    Travelled {
        /// How far he went.
        hexes: i32,
        /// His Move.
        movement: i32,
        /// How far he went the turn before.
        last_turn: i32,
    }

    /// He has made a 3d6 success roll.
    Rolled {
        /// What for.
        purpose: Purpose,
        /// Whether it counts as physical.
        physical: bool,
        /// The faces and the target.
        result: SuccessRoll,
        /// Whatever was given to [`Bout::check`](crate::combat::Bout::check), for a rule's own roll.
        token: i32,
    }

    /// He has spent a turn on nothing strenuous.
    Rested {
        /// What he did instead.
        pause: RestKind,
    }

    /// He has lost hit points to a blow.
    Wounded {
        /// How many.
        injury: i32,
    }

    /// His Wait has triggered.
    WaitTriggered {}

    /// He has answered a rule's dilemma.
    Answered {
        /// The key of the rule that asked.
        rule: Label,
        /// The index of the alternative that he picked.
        pick: usize,
    }

    /// He has rested between fights.
    Recovered {
        /// For how long.
        minutes: u32,
    }
}
