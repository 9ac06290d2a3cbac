//! How far it is from here to there, going round walls.

use std::{
    collections::VecDeque,
    sync::{
        OnceLock,
        atomic::{AtomicUsize, Ordering},
    },
};

use hexx::Hex;

use super::{Facing, HexCosts, Map, Terrain};

/// Distances that no walk can make up.
const UNREACHABLE: u16 = 10_000;
/// The most distances kept at once, which bounds memory on the largest maps.
const CACHE_LIMIT: usize = 4 << 20;

/// Walking distances over a map, ignoring fighters and facing, worked out as they are asked for.
#[derive(Debug)]
pub struct Routes {
    map: Map,
    costs: HexCosts,
    fields: Vec<OnceLock<Box<[u16]>>>,
    exits: Box<[u16]>,
    kept: AtomicUsize,
}

impl Routes {
    /// Routes over `map`.
    pub fn new(map: &Map, costs: HexCosts) -> Self {
        let exits =
            map.hexes().filter(|&(_, terrain)| terrain == Terrain::Exit).map(|(hex, _)| hex);
        Self {
            map: map.clone(),
            costs,
            fields: vec![OnceLock::new(); map.cell_count()],
            exits: distances_to(map, costs, exits),
            kept: AtomicUsize::new(0),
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
        let field = self.fields[end].get_or_init(|| {
            self.kept.fetch_add(self.map.cell_count(), Ordering::Relaxed);
            distances_to(&self.map, self.costs, [goal])
        });
        field[start].into()
    }

    /// Whether there is any way from one hex to the other.
    pub fn connects(&self, from: Hex, goal: Hex) -> bool {
        self.between(from, goal) < UNREACHABLE.into()
    }

    /// Forgets what has been worked out, if it has grown large.
    pub fn trim(&mut self) {
        if *self.kept.get_mut() > CACHE_LIMIT {
            self.fields.fill(OnceLock::new());
            *self.kept.get_mut() = 0;
        }
    }
}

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
