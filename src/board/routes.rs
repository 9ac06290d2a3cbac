//! How far it is from here to there, going round walls.

use std::{
    cmp::Reverse,
    collections::VecDeque,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use hexx::Hex;

use super::{Facing, HexCosts, Map, Terrain};

/// The distance to a hex that cannot be reached.
const UNREACHABLE: u16 = 10_000;
/// How many goals are remembered: enough for every fighter of the largest bout to have moved once.
/// On the largest map that is 20 MB.
const GOALS_KEPT: usize = 400;

/// Walking distances over a map, ignoring fighters and facing, worked out as they are asked for.
#[derive(Debug)]
pub struct Routes {
    map: Map,
    costs: HexCosts,
    /// For each cell.
    goals: Vec<DistancesToGoal>,
    exits: Box<[u16]>,
    goals_kept: AtomicUsize,
    /// How often [`Self::trim`] has been called.
    clock: usize,
}

#[derive(Debug, Default)]
struct DistancesToGoal {
    /// From each cell.
    distances: OnceLock<Box<[u16]>>,
    last_used: AtomicUsize,
}

impl Routes {
    pub fn new(map: &Map, costs: HexCosts) -> Self {
        let exits = map.exits();
        Self {
            map: map.clone(),
            costs,
            goals: (0..map.cell_count()).map(|_| DistancesToGoal::default()).collect(),
            exits: distances_to(map, costs, exits),
            goals_kept: AtomicUsize::new(0),
            clock: 0,
        }
    }

    /// Movement points from `from` to the nearest exit.
    pub fn to_exit(&self, from: Hex) -> i32 {
        self.map.cell(from).map_or(UNREACHABLE, |cell| self.exits[cell]).into()
    }

    /// Movement points from `from` to `goal`.
    pub fn between(&self, from: Hex, goal: Hex) -> i32 {
        let (Some(start), Some(end)) = (self.map.cell(from), self.map.cell(goal)) else {
            return UNREACHABLE.into();
        };
        self.goals[end].last_used.store(self.clock, Ordering::Relaxed);
        let distances = self.goals[end].distances.get_or_init(|| {
            self.goals_kept.fetch_add(1, Ordering::Relaxed);
            distances_to(&self.map, self.costs, [goal])
        });
        distances[start].into()
    }

    /// Whether there is any way from one hex to the other.
    pub fn connects(&self, from: Hex, goal: Hex) -> bool {
        self.between(from, goal) < UNREACHABLE.into()
    }

    /// If too many goals are kept, forgets those that have gone longest unused.
    pub fn trim(&mut self) {
        self.clock += 1;
        if *self.goals_kept.get_mut() > GOALS_KEPT {
            let mut kept: Vec<_> =
                self.goals.iter_mut().filter(|goal| goal.distances.get().is_some()).collect();
            kept.sort_by_key(|goal| Reverse(goal.last_used.load(Ordering::Relaxed)));
            for goal in kept.drain(GOALS_KEPT * 3 / 4..) {
                goal.distances.take();
            }
            *self.goals_kept.get_mut() = kept.len();
        }
    }
}

/// The distance from each cell to the nearest of `goals`.
fn distances_to(map: &Map, costs: HexCosts, goals: impl IntoIterator<Item = Hex>) -> Box<[u16]> {
    let mut distances = vec![UNREACHABLE; map.cell_count()].into_boxed_slice();
    let mut queue: VecDeque<(Hex, u16)> = goals.into_iter().map(|hex| (hex, 0)).collect();
    while let Some((hex, distance)) = queue.pop_front() {
        let (Some(cell), Some(terrain)) = (map.cell(hex), map.terrain(hex)) else { continue };
        if terrain != Terrain::Wall && distance < distances[cell] {
            distances[cell] = distance;
            // A climb may fail, so it is reckoned as a hex lost.
            let entering = 1 + costs.extra(terrain) as u16 + u16::from(terrain == Terrain::Ledge);
            queue.extend(Facing::ALL.map(|facing| (hex + facing.offset(), distance + entering)));
        }
    }
    distances
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_cache_keeps_the_goals_in_use_and_drops_only_stale_ones() {
        let map = Map::open(18);
        let mut routes = Routes::new(&map, HexCosts { awkward: 2, rough: 1, water: 1 });
        let hexes: Vec<_> = map.hexes().map(|(hex, _)| hex).collect();
        let (in_use, passing) = hexes.split_at(200);
        for &stale in passing {
            for &goal in in_use.iter().chain([&stale]) {
                assert_eq!(routes.between(Hex::ZERO, goal), goal.length());
            }
            routes.trim();
            let is_kept =
                |hex: &Hex| routes.goals[map.cell(*hex).unwrap()].distances.get().is_some();
            assert!(in_use.iter().all(is_kept));
            assert!(hexes.iter().filter(|hex| is_kept(hex)).count() <= GOALS_KEPT);
        }
    }
}
