//! The last link of the chain: keeping the log in step with each fighter's levels.

use bevy_ecs::prelude::*;
use smallvec::SmallVec;

use super::{Fatigue, FighterTable, Penalties, Stamina};
use crate::combat::{Bout, Event, FighterId};
use crate::table::{FatigueTable, Levels, Scale, TrackId};

/// Where one who has read only the log takes this fighter to be.
#[derive(Component, Debug, Default)]
pub(in crate::combat) struct LoggedLevels {
    levels: Levels,
    owed: u32,
}

impl LoggedLevels {
    pub fn of(stamina: &Stamina, fatigue: &Fatigue) -> Self {
        Self { levels: Levels::from_slice(&stamina.levels), owed: fatigue.owed() }
    }
}

/// Logs each level that has changed, whoever changed it. One whom it puts out of the fight collapses.
pub(super) fn log_levels(
    mut fighters: Query<
        (&FighterId, &mut LoggedLevels, &FighterTable, &Stamina, &Fatigue, &Penalties),
        Or<(Changed<Stamina>, Changed<Fatigue>)>,
    >,
    mut bout: ResMut<Bout>,
) {
    let mut changed: SmallVec<[_; 2]> = fighters.iter_mut().collect();
    // Query order must decide nothing.
    changed.sort_unstable_by_key(|(who, ..)| **who);

    for (&who, mut logged, table, stamina, fatigue, penalties) in changed {
        for (index, track) in table.tracks.iter().enumerate() {
            let has_changed = logged.levels[index] != stamina.levels[index]
                || (track.scale == Scale::Debt && logged.owed != fatigue.owed());
            if has_changed {
                bout.record(level_changed(who, index, table, stamina, fatigue));
                if penalties.total.out {
                    bout.collapse(who);
                }
            }
        }
        *logged = LoggedLevels::of(stamina, fatigue);
    }
}

/// The log's record of where he is on one track.
pub(in crate::combat) fn level_changed(
    who: FighterId,
    track: usize,
    table: &FatigueTable,
    stamina: &Stamina,
    fatigue: &Fatigue,
) -> Event {
    let owed = fatigue.owed_on(table, TrackId::Own(track));
    Event::LevelChanged { who, track, level: stamina.levels[track], owed }
}
