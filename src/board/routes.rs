//! How far it is from here to there, going round walls.

use std::collections::VecDeque;

use hexx::Hex;

use super::{Facing, Map, MoveCosts, Terrain};

/// Distances that no walk can make up.
const UNREACHABLE: u16 = 10_000;
/// The most distances kept at once, which bounds memory on the largest maps.
const CACHE_LIMIT: usize = 4 << 20;

/// Walking distances over a map, ignoring fighters and facing, worked out as they are asked for.
#[derive(Debug, Clone)]
pub struct Routes {
    map: Map,
    costs: MoveCosts,
    fields: Vec<Option<Box<[u16]>>>,
    exits: Box<[u16]>,
    kept: usize,
}

impl Routes {
    /// Routes over `map`.
    pub fn new(map: &Map, costs: MoveCosts) -> Self {
        let exits =
            map.hexes().filter(|&(_, terrain)| terrain == Terrain::Exit).map(|(hex, _)| hex);
        Self {
            map: map.clone(),
            costs,
            fields: vec![None; map.cell_count()],
            exits: flood(map, costs, exits),
            kept: 0,
        }
    }

    /// Movement points from `from` to the nearest exit.
    pub fn to_exit(&self, from: Hex) -> i32 {
        self.map.cell(from).map_or(UNREACHABLE, |cell| self.exits[cell]).into()
    }

    /// Movement points from `from` to `goal`.
    pub fn between(&mut self, from: Hex, goal: Hex) -> i32 {
        let (Some(start), Some(end)) = (self.map.cell(from), self.map.cell(goal)) else {
            return UNREACHABLE.into();
        };
        if self.fields[end].is_none() {
            if self.kept > CACHE_LIMIT {
                self.fields.fill(None);
                self.kept = 0;
            }
            self.kept += self.map.cell_count();
        }
        self.fields[end].get_or_insert_with(|| flood(&self.map, self.costs, [goal]))[start].into()
    }
}

fn flood(map: &Map, costs: MoveCosts, goals: impl IntoIterator<Item = Hex>) -> Box<[u16]> {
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
