//! What the host tells the fatigue rules.

use bevy_ecs::prelude::*;

use super::{FighterId, Label, ManeuverKind, Pause, Purpose, Strain};
use crate::dice::SuccessRoll;

/// The fighter that a message is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Subject {
    /// His name in steps, logs and dice.
    pub id: FighterId,
    /// The entity that has his components.
    pub entity: Entity,
}

impl From<Subject> for FighterId {
    fn from(subject: Subject) -> Self {
        subject.id
    }
}

impl From<Subject> for usize {
    fn from(subject: Subject) -> Self {
        subject.id.index()
    }
}

/// A message that the host sends. Fighters who never tire cause none.
pub trait HostMessage: Message {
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
                pub who: Subject,
                $($(#[$field_doc])* pub $field: $type,)*
            }

            impl HostMessage for $name {
                const CHANNEL: usize = Channel::$name as usize;
            }

            impl From<$name> for Envelope {
                fn from(message: $name) -> Self {
                    Self::$name(message)
                }
            }
        )*

        enum Channel { $($name,)* }

        pub(super) const CHANNELS: usize = [$(Channel::$name,)*].len();

        /// A message on its way from the resolver to the rules.
        #[derive(Debug, Clone)]
        pub(super) enum Envelope { $($name($name),)* }

        impl Envelope {
            /// Posts the message, and has `react` run the systems on its channel.
            pub(super) fn deliver(self, world: &mut World, react: impl FnOnce(usize, &mut World)) {
                match self { $(Self::$name(message) => post(message, world, react),)* }
            }
        }
    };
}

fn post<M: HostMessage>(message: M, world: &mut World, react: impl FnOnce(usize, &mut World)) {
    let mut queue = world.resource_mut::<Messages<M>>();
    queue.clear();
    queue.write(message);
    react(M::CHANNEL, world);
}

messages! {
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

    /// He has done or undergone something that his present rung puts a price on.
    Exerted {
        /// What it was.
        strain: Strain,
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
        /// Whatever was given to [`Bout::check`](super::Bout::check), for a rule's own roll.
        token: i32,
    }

    /// He has spent a turn on nothing strenuous.
    Rested {
        /// What he did instead.
        pause: Pause,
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
