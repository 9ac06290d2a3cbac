//! Moving with no facing: what a hex costs, who may strike at one who leaves it, and where he can get to.

use std::collections::VecDeque;

use smallvec::SmallVec;

use crate::board::{Facing, Hex, Map, Occupancy, Terrain};
use crate::combat::{BoutView, Fighter, Presence};

/// The hexes of a move, each as the way that he goes.
pub type Steps = SmallVec<[Facing; 16]>;

/// The movement that a step from `from` to `to` takes. `None` for a wall, or off the map.
pub fn cost_to_enter(map: &Map, from: Hex, to: Hex, is_prone: bool) -> Option<i32> {
    let is_difficult = match map.terrain(to)? {
        Terrain::Wall => return None,
        Terrain::Rough | Terrain::Mud | Terrain::Water => true,
        Terrain::Ledge => map.terrain(from) != Some(Terrain::Ledge),
        _ => false,
    };
    Some(1 + i32::from(is_difficult) + i32::from(is_prone))
}

impl Fighter<'_> {
    /// Whether he is at 0 HP, and healing would bring him back.
    pub fn can_be_revived(&self) -> bool {
        matches!(self.body.presence, Presence::Dying | Presence::Unconscious)
    }

    /// Whether he may strike at a foe who steps from `from` to `to`.
    pub fn has_opportunity(&self, from: Hex, to: Hex) -> bool {
        let reach = self.creature().melee_reach();
        self.pose.hex.distance_to(from) <= reach
            && self.pose.hex.distance_to(to) > reach
            && self.can_react()
            && !self.effects().stop_attacks()
    }
}

/// The way to one hex.
#[derive(Debug, Clone, Copy)]
pub struct Route {
    pub hex: Hex,
    pub cost: i32,
    pub hexes: i32,
    /// Whether a foe may strike at him on the way.
    pub provokes: bool,
    can_stop: bool,
    last_step: Facing,
    /// The place of the route that this one goes on from.
    parent: usize,
}

/// Every hex that he can get to, by a way that provokes no attack if there is one.
pub struct Reach {
    /// The first is to where he stands.
    routes: Vec<Route>,
    /// The place of the best route to each hex on which he may stop.
    best: Vec<usize>,
}

impl Reach {
    pub fn routes(&self) -> impl Iterator<Item = &Route> + Clone {
        self.best.iter().map(|&place| &self.routes[place])
    }

    pub fn route_to(&self, hex: Hex) -> Option<&Route> {
        self.routes().find(|route| route.hex == hex)
    }

    pub fn steps(&self, route: &Route) -> Steps {
        let back = std::iter::successors(Some(route), |later| Some(&self.routes[later.parent]));
        let mut steps: Steps = back.take(route.hexes as usize).map(|own| own.last_step).collect();
        steps.reverse();
        steps
    }
}

impl<'a> BoutView<'a> {
    /// Whether `mover` may pass or stop on `hex`. One who may yet get up keeps his hex.
    pub fn room_for(&self, mover: &Fighter, hex: Hex) -> Occupancy {
        let others = self.fighters.iter().filter(|other| other.pose.hex == hex);
        let mut occupancies = others.filter_map(|other| occupancy_by(other, mover));
        occupancies.next().unwrap_or(Occupancy::Free)
    }

    /// Those who may strike at `mover` if he takes these `steps`.
    pub fn provoked_by<'v>(
        &'v self,
        mover: &'v Fighter,
        steps: &'v [Facing],
    ) -> impl Iterator<Item = &'v Fighter<'a>> {
        self.foes_of(mover).filter(move |foe| {
            let mut hex = mover.pose.hex;
            !mover.creature_state.turn.has_disengaged
                && steps.iter().any(|step| {
                    let from = hex;
                    hex += step.offset();
                    foe.has_opportunity(from, hex)
                })
        })
    }

    /// Where `mover` can get to with so much `movement`.
    pub fn reach_of(&self, mover: &Fighter, movement: i32) -> Reach {
        let start = mover.pose.hex;
        let radius = movement.clamp(0, 2 * crate::board::MAX_MAP_SIDE as i32);
        let side = 2 * radius + 1;
        let cell = |hex: Hex| {
            let Hex { x, y } = hex - start + Hex::splat(radius);
            (y * side + x) as usize
        };
        let is_near = |other: &&Fighter| other.pose.hex.distance_to(start) <= radius;
        let mut occupancies = vec![Occupancy::Free; (side * side) as usize];
        for other in self.fighters.iter().filter(is_near) {
            if let Some(occupancy) = occupancy_by(other, mover) {
                occupancies[cell(other.pose.hex)] = occupancy;
            }
        }
        let watchers: SmallVec<[&Fighter; 8]> = (self.foes_of(mover))
            .filter(|foe| foe.distance_to(mover) < radius + foe.creature().melee_reach())
            .filter(|_| !mover.creature_state.turn.has_disengaged)
            .collect();

        // For each cell, the place of the cheapest route that is safe, and of the cheapest that is not.
        let mut cheapest = vec![[None::<usize>; 2]; occupancies.len()];
        cheapest[cell(start)][0] = Some(0);
        let mut routes = vec![Route {
            hex: start,
            cost: 0,
            hexes: 0,
            provokes: false,
            can_stop: true,
            last_step: mover.pose.facing,
            parent: 0,
        }];
        let mut queue = VecDeque::from([0]);
        while let Some(parent) = queue.pop_front() {
            let here = routes[parent];
            if here.cost >= radius {
                continue;
            }
            for step in here.last_step.by_smallest_turn() {
                let hex = here.hex + step.offset();
                let known = cheapest[cell(hex)];
                let is_beaten =
                    |kind: usize, cost| known[kind].is_some_and(|at| routes[at].cost <= cost);
                if is_beaten(0, here.cost + 1) || occupancies[cell(hex)] == Occupancy::Foe {
                    continue;
                }
                let cost = cost_to_enter(&self.setup.map, here.hex, hex, mover.is_prone());
                let Some(cost) = cost.map(|cost| here.cost + cost).filter(|&cost| cost <= radius)
                else {
                    continue;
                };
                let provokes =
                    here.provokes || watchers.iter().any(|foe| foe.has_opportunity(here.hex, hex));
                if is_beaten(0, cost) || is_beaten(provokes.into(), cost) {
                    continue;
                }
                cheapest[cell(hex)][usize::from(provokes)] = Some(routes.len());
                queue.push_back(routes.len());
                let can_stop = occupancies[cell(hex)] == Occupancy::Free;
                let hexes = here.hexes + 1;
                routes.push(Route {
                    hex,
                    cost,
                    hexes,
                    provokes,
                    can_stop,
                    last_step: step,
                    parent,
                });
            }
        }
        let is_best = |&place: &usize| {
            let [safe, provoking] = cheapest[cell(routes[place].hex)];
            routes[place].can_stop && safe.or(provoking) == Some(place)
        };
        Reach { best: (0..routes.len()).filter(is_best).collect(), routes }
    }
}

/// What `other` makes of his hex for `mover`, if he is in the way at all.
fn occupancy_by(other: &Fighter, mover: &Fighter) -> Option<Occupancy> {
    if other.is_fighting() && other.side != mover.side {
        Some(Occupancy::Foe)
    } else {
        (other.id != mover.id && (other.is_fighting() || other.can_be_revived()))
            .then_some(Occupancy::Ally)
    }
}
