//! The one list of the components that hold a fighter's state in the host game.
//!
//! Spawning, resetting, look-ahead, saves and the resolver all use the types made from it.

use std::hash::{Hash, Hasher};

use bevy_ecs::{prelude::*, query::QueryData};
use serde::{Deserialize, Serialize};

use super::{Body, FatigueStatus, Fighter, FighterId, FighterTurnState, Setup, UsedItems};

macro_rules! fighter_components {
    ($($field:ident: $component:ident stored as $key:literal,)*) => {
        /// A fighter's components, owned.
        #[derive(Bundle, Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
        pub(super) struct FighterBundle {
            $(#[serde(rename = $key)] pub $field: $component,)*
        }

        /// A fighter's components, borrowed.
        #[derive(QueryData)]
        #[query_data(mutable)]
        pub(super) struct FighterQuery {
            pub entity: Entity,
            pub id: &'static FighterId,
            pub fatigue: &'static mut FatigueStatus,
            $(pub $field: &'static mut $component,)*
        }

        impl From<&Fighter<'_>> for FighterBundle {
            fn from(fighter: &Fighter) -> Self {
                Self { $($field: fighter.$field.clone(),)* }
            }
        }

        /// Tells apart the states of one fighter of one setup.
        impl Hash for Fighter<'_> {
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                (self.pose, self.fatigue, $(self.$field,)*).hash(hasher);
            }
        }

        impl<'w> FighterQueryReadOnlyItem<'w, '_> {
            pub fn view(self, setup: &'w Setup) -> Fighter<'w> {
                fighter_components!(@view self, setup, fatigue: self.fatigue, $($field: self.$field,)*)
            }
        }

        impl FighterQueryItem<'_, '_> {
            pub fn view<'a>(&'a self, setup: &'a Setup) -> Fighter<'a> {
                fighter_components!(@view self, setup, fatigue: &self.fatigue, $($field: &self.$field,)*)
            }
        }
    };
    (@view $item:ident, $setup:ident, $($components:tt)*) => {
        Fighter {
            id: *$item.id,
            side: $setup.entrant(*$item.id).side,
            sheet: &$setup.entrant(*$item.id).sheet,
            rules: &$setup.rules.host,
            pose: $item.body.pose,

            $($components)*
        }
    };
}

fighter_components! {
    body: Body stored as "body",
    turn_state: FighterTurnState stored as "stance",
    used_items: UsedItems stored as "kit",
}
