//! Finds the room that a side starts in, and who should hold each of its doors.

use std::collections::HashSet;

use super::constants::{LARGEST_ROOM, TURNS_TO_A_DOOR};
use super::fighter_stats::FighterStats;
use crate::board::{Facing, Hex, Map, Routes};
use crate::combat::{FighterId, Role, Setup, SideId};

/// Ground that foes can enter only through gaps one hex wide.
pub struct Room {
    floor: HashSet<Hex, foldhash::fast::FixedState>,
    /// The inner hex of each doorway, and who is to stand on it.
    posts: Vec<(FighterId, Hex)>,
}

impl Room {
    /// The room of `side`, if no foe starts in it, and each door has a front-line fighter near it.
    pub fn of(
        setup: &Setup,
        side: SideId,
        stats: &[FighterStats],
        routes: &Routes,
    ) -> Option<Self> {
        let start = |id: FighterId| setup.entrant(id).pose.hex;
        let (own, foes): (Vec<_>, Vec<_>) =
            setup.ids().partition(|&id| setup.entrant(id).side == side);
        let mut room = Self { floor: HashSet::default(), posts: Vec::new() };
        let mut doors = room.flood(&setup.map, own.iter().map(|&id| start(id)).collect())?;
        if foes.iter().any(|&foe| room.contains(start(foe))) {
            return None;
        }
        // A gap between a pillar and the wall leads nowhere new.
        doors.retain(|door| {
            let mut beyond = door.all_neighbors().into_iter();
            beyond.any(|hex| setup.map.is_ground(hex) && !room.contains(hex))
        });

        let mut free = own;
        free.retain(|id| stats[id.index()].role == Role::Front);
        while !doors.is_empty() {
            let pairs = free.iter().flat_map(|&id| doors.iter().map(move |&door| (id, door)));
            let (holder, door) = pairs.min_by_key(|&(id, door)| routes.between(start(id), door))?;
            if routes.between(start(holder), door)
                > TURNS_TO_A_DOOR * setup.entrant(holder).sheet.movement
            {
                return None;
            }
            room.posts.push((holder, door));
            free.retain(|&id| id != holder);
            doors.retain(|&other| other != door);
        }
        (!room.posts.is_empty()).then_some(room)
    }

    /// Fills the floor outwards from `to_visit`, and gives the doorways at which that stopped.
    /// There is no room if it grows too large to hold.
    fn flood(&mut self, map: &Map, mut to_visit: Vec<Hex>) -> Option<Vec<Hex>> {
        let mut doors = Vec::new();
        while let Some(hex) = to_visit.pop() {
            if !map.is_ground(hex) || doors.contains(&hex) {
                continue;
            }
            if is_doorway(map, hex) {
                doors.push(hex);
            } else if self.floor.insert(hex) {
                to_visit.extend(hex.all_neighbors());
            }
            if self.floor.len() > LARGEST_ROOM {
                return None;
            }
        }
        Some(doors)
    }

    pub fn contains(&self, hex: Hex) -> bool {
        self.floor.contains(&hex)
    }

    pub fn post_of(&self, who: FighterId) -> Option<Hex> {
        self.posts.iter().find(|(holder, _)| *holder == who).map(|&(_, hex)| hex)
    }
}

/// Whether walls split the ground around `hex` in two.
fn is_doorway(map: &Map, hex: Hex) -> bool {
    let is_open = |side: Facing| map.is_ground(hex + side.offset());
    let stretches =
        Facing::ALL.into_iter().filter(|&side| is_open(side) && !is_open(side.turned(1)));
    stretches.count() > 1
}
