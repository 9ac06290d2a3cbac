//! Moving with a facing: what a path costs, and the cheapest way to every hex.

use std::ops::{Index, IndexMut};

use hexx::Hex;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Facing, Map, Pose, Terrain};

const RANKS_PER_POINT: i32 = 4;

/// What movement costs beyond 1 for a hex forward and 1 for a turn of a hex side.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct HexCosts {
    /// A hex sideways or backwards.
    pub awkward: i32,
    /// Extra for rough ground or mud.
    pub rough: i32,
    /// Extra for water.
    pub water: i32,
}

impl HexCosts {
    /// What entering `terrain` adds.
    pub fn extra(self, terrain: Terrain) -> i32 {
        match terrain {
            Terrain::Rough | Terrain::Mud => self.rough,
            Terrain::Water => self.water,
            _ => 0,
        }
    }

    fn of(self, facing: Facing, stride: PathStride) -> i32 {
        if stride.sidestep {
            self.awkward
        } else {
            // Any of the three front hexes is forward; the others need a turn first.
            facing.sides_to(stride.towards).max(1)
        }
    }
}

/// One hex of a move.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct PathStride {
    pub towards: Facing,
    /// He keeps his facing; otherwise he turns to face the way he goes.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub sidestep: bool,
}

impl PathStride {
    /// A stride that he turns into.
    pub const fn forward(towards: Facing) -> Self {
        Self { towards, sidestep: false }
    }

    /// Where it takes a fighter.
    pub fn from(self, pose: Pose) -> Pose {
        let facing = if self.sidestep { pose.facing } else { self.towards };
        Pose { hex: pose.hex + self.towards.offset(), facing }
    }
}

/// The hexes of a move, in order.
pub type Path = SmallVec<[PathStride; 8]>;

/// Who is standing on a hex, as a mover sees it.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occupancy {
    Free,
    /// He may pass through, but not stop.
    Ally,
    /// He may not enter.
    Foe,
}

/// Where a path ends and what it takes.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Walk {
    /// Where he arrives, before any last turn.
    pub end: Pose,
    /// Movement points spent.
    pub cost: i32,
    pub hexes: i32,
    /// Hexes of water entered.
    pub wades: u8,
    /// Ledges climbed.
    pub climbs: u8,
    /// Whether any stride went sideways or backwards.
    pub sidestepped: bool,
}

impl Walk {
    /// Not having moved.
    pub fn start(end: Pose) -> Self {
        Self { end, ..Self::default() }
    }

    /// One stride further, or `None` into a wall or off the map.
    #[inline]
    pub fn then(self, stride: PathStride, map: &Map, costs: HexCosts) -> Option<Self> {
        let end = stride.from(self.end);
        let terrain = map.terrain(end.hex).filter(|&terrain| terrain != Terrain::Wall)?;
        let climbs = terrain == Terrain::Ledge && map.terrain(self.end.hex) != Some(Terrain::Ledge);
        Some(Self {
            end,
            cost: self.cost + costs.of(self.end.facing, stride) + costs.extra(terrain),
            hexes: self.hexes + 1,
            wades: self.wades.saturating_add((terrain == Terrain::Water).into()),
            climbs: self.climbs.saturating_add(climbs.into()),
            sidestepped: self.sidestepped || stride.sidestep,
        })
    }

    /// Orders walks by their cost, and then by their strenuous hexes.
    fn rank(self) -> i32 {
        self.cost * RANKS_PER_POINT + self.strenuous_hexes().min(RANKS_PER_POINT - 1)
    }

    pub fn strenuous_hexes(self) -> i32 {
        i32::from(self.wades) + i32::from(self.climbs)
    }
}

#[derive(Debug, Clone, Copy)]
struct SearchNode {
    walk: Walk,
    stride: PathStride,
    parent: u32,
    can_stop: bool,
    superseded: bool,
}

impl SearchNode {
    fn origin(start: Pose) -> Self {
        Self {
            walk: Walk::start(start),
            stride: PathStride::forward(start.facing),
            parent: 0,
            can_stop: true,
            superseded: false,
        }
    }
}

/// A value for each hex that a search could reach.
struct SearchGrid<T> {
    centre: Hex,
    radius: i32,
    cells: Vec<T>,
}

impl<T: Clone> SearchGrid<T> {
    fn around(centre: Hex, budget: i32, value: T) -> Self {
        let radius = budget.clamp(1, 2 * super::MAX_MAP_SIDE as i32);
        Self { centre, radius, cells: vec![value; (2 * radius as usize + 1).pow(2)] }
    }

    fn slot(&self, hex: Hex) -> usize {
        let Hex { x, y } = hex - self.centre + Hex::splat(self.radius);
        (y * (2 * self.radius + 1) + x) as usize
    }
}

impl<T: Clone> Index<Hex> for SearchGrid<T> {
    type Output = T;

    fn index(&self, hex: Hex) -> &T {
        &self.cells[self.slot(hex)]
    }
}

impl<T: Clone> IndexMut<Hex> for SearchGrid<T> {
    fn index_mut(&mut self, hex: Hex) -> &mut T {
        let slot = self.slot(hex);
        &mut self.cells[slot]
    }
}

/// The cheapest way to each hex within a budget of movement points.
///
/// A hex is kept once for each facing in which it can be reached at its lowest cost. Arriving a
/// point later with a better facing gains nothing, since that point would pay for the turn.
#[derive(Debug, Clone)]
pub struct ReachableHexes {
    nodes: Vec<SearchNode>,
}

impl ReachableHexes {
    /// Searches outward from `start`. The first hex is always in reach, whatever it costs.
    pub fn search(
        map: &Map,
        costs: HexCosts,
        start: Pose,
        budget: i32,
        sidesteps: bool,
        occupancy: impl Fn(Hex) -> Occupancy,
    ) -> Self {
        // For each hex: its lowest rank so far, and the facings reached at that rank.
        let mut best = SearchGrid::around(start.hex, budget, (i32::MAX, 0_u8));
        best[start.hex].0 = 0;
        let mut nodes = vec![SearchNode::origin(start)];
        // A queue rather than a heap: costs are so even that few hexes are ever improved on.
        let mut at = 0;
        while let Some(&SearchNode { walk: here, .. }) = nodes.get(at) {
            let open = (at == 0 || here.cost < budget)
                && here.hexes < best.radius
                && best[here.end.hex].0 == here.rank();
            for towards in Facing::ALL.into_iter().filter(|_| open) {
                if best[here.end.hex + towards.offset()].0 < here.rank() {
                    continue;
                }
                let behind = here.end.facing.sides_to(towards) > 1;
                for sidestep in
                    [false, true].into_iter().take(if sidesteps && behind { 2 } else { 1 })
                {
                    let stride = PathStride { towards, sidestep };
                    let Some(walk) =
                        here.then(stride, map, costs).filter(|walk| walk.cost <= budget || at == 0)
                    else {
                        continue;
                    };
                    let (lowest, facings) = &mut best[walk.end.hex];
                    let facing = 1 << walk.end.facing as u8;
                    if walk.rank() > *lowest || (walk.rank() == *lowest && *facings & facing != 0) {
                        continue;
                    }
                    let occupancy = occupancy(walk.end.hex);
                    if occupancy != Occupancy::Foe {
                        let superseded = walk.rank() == *lowest;
                        *facings = facing | if superseded { *facings } else { 0 };
                        *lowest = walk.rank();
                        nodes.push(SearchNode {
                            walk,
                            stride,
                            parent: at as u32,
                            can_stop: occupancy == Occupancy::Free,
                            superseded,
                        });
                    }
                }
            }
            at += 1;
        }
        for node in &mut nodes {
            node.superseded |= best[node.walk.end.hex].0 != node.walk.rank();
        }
        Self { nodes }
    }

    /// A search several times faster, which keeps one forward way to each hex. Round obstacles
    /// it may now and then spend a point more than it needs to.
    pub fn search_roughly(
        map: &Map,
        costs: HexCosts,
        start: Pose,
        budget: i32,
        occupancy: impl Fn(Hex) -> Occupancy,
    ) -> Self {
        let mut grid = SearchGrid::around(start.hex, budget, i32::MAX);
        grid[start.hex] = 0;
        let mut nodes = Vec::with_capacity(grid.cells.len());
        nodes.push(SearchNode::origin(start));
        let mut at = 0;
        while let Some(&SearchNode { walk: here, .. }) = nodes.get(at) {
            if here.cost < budget && here.hexes < grid.radius && grid[here.end.hex] == here.rank() {
                // Straight on first, since a path that keeps its line can still bend either way.
                // Any hex behind him is beside the last one, and was cheaper from there.
                let ways = if at == 0 { Facing::ALL.len() } else { 3 };
                for &towards in &here.end.facing.by_smallest_turn()[..ways] {
                    let lowest = &mut grid[here.end.hex + towards.offset()];
                    if *lowest <= here.rank() + RANKS_PER_POINT {
                        continue;
                    }
                    let stride = PathStride::forward(towards);
                    let Some(walk) = here
                        .then(stride, map, costs)
                        .filter(|walk| walk.cost <= budget && walk.rank() < *lowest)
                    else {
                        continue;
                    };
                    let occupancy = occupancy(walk.end.hex);
                    *lowest = walk.rank();
                    if occupancy != Occupancy::Foe {
                        nodes.push(SearchNode {
                            walk,
                            stride,
                            parent: at as u32,
                            can_stop: occupancy == Occupancy::Free,
                            superseded: false,
                        });
                    }
                }
            }
            at += 1;
        }
        for node in &mut nodes {
            node.superseded = grid[node.walk.end.hex] != node.walk.rank();
        }
        Self { nodes }
    }

    /// One cheapest walk to each hex where he may stop, his own included.
    pub fn stops(&self) -> impl Iterator<Item = &Walk> {
        self.nodes.iter().filter(|node| node.can_stop && !node.superseded).map(|node| &node.walk)
    }

    /// The cheapest walk to `hex` and its path, arriving as near to `facing` as such a walk can.
    pub fn path_to(&self, hex: Hex, facing: Facing) -> Option<(Walk, Path)> {
        let arrivals = self.nodes.iter().filter(|node| node.can_stop && node.walk.end.hex == hex);
        let last = arrivals.min_by_key(|node| {
            (node.walk.cost, node.walk.strenuous_hexes(), node.walk.end.facing.sides_to(facing))
        })?;
        let back =
            std::iter::successors(Some(last), |node| Some(&self.nodes[node.parent as usize]));
        let mut path: Path = back.take(last.walk.hexes as usize).map(|node| node.stride).collect();
        path.reverse();
        Some((last.walk, path))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const COSTS: HexCosts = HexCosts { awkward: 2, rough: 1, water: 1 };

    #[test]
    fn every_path_found_costs_what_the_search_says() {
        let patches = [(Hex::new(1, 0), Terrain::Wall), (Hex::new(1, -1), Terrain::Mud)];
        let map = Map::new(Map::open(5).hexes().chain(patches));
        let reach =
            ReachableHexes::search(&map, COSTS, Pose::default(), 5, true, |_| Occupancy::Free);
        for stop in reach.stops() {
            let (walk, path) = reach.path_to(stop.end.hex, Facing::East).unwrap();
            let walked = path
                .iter()
                .try_fold(Walk::default(), |walk, &stride| walk.then(stride, &map, COSTS));
            assert_eq!((walked, walk.cost), (Some(walk), stop.cost));
        }
        let cost = |q, r| reach.path_to(Hex::new(q, r), Facing::East).map(|(walk, _)| walk.cost);
        assert_eq!(
            [cost(1, 0), cost(1, -1), cost(2, 0), cost(-1, 0)],
            [None, Some(2), Some(3), Some(2)]
        );
    }
}
