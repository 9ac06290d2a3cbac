//! Where he could go, what each hex is worth, and what he risks there and on the way.

use smallvec::SmallVec;

use super::Situation;
use super::constants::{
    A_HEX_AWAY, A_HEX_IN_A_RACE, A_HEX_MOVED, CAUGHT_IN_MELEE, DRAWS_AS_NEAREST, DRAWS_BUSY_FOE,
    DRAWS_OTHERWISE, FOES_CONSIDERED, MOVING_AFTER_ACTING, MOVING_AT_ALL, PROVOKING, RISK_SHARE,
    RISK_SHARE_IN_FRONT,
};
use super::harm::{Blows, Harm, UsualDamage, blows_of};
use crate::ai::objective::WinCondition;
use crate::board::{Hex, Pose};
use crate::combat::d20::{Reach, Route};
use crate::combat::{Fighter, Orders, Role};

/// How near one who is told to guard another keeps to him.
const GUARDING_DISTANCE: i32 = 2;

/// A hex at which he could stop.
#[derive(Debug, Clone, Copy)]
pub(super) struct Destination {
    pub route: Route,
    /// What he stands to lose there before his next turn.
    pub risk: f32,
    /// What opportunity attacks would cost him on the way, unless he disengages.
    pub risk_on_the_way: f32,
    pub position: f32,
    /// How far it is from where he should be.
    pub distance: i32,
}

/// What one foe could do to him.
pub(super) struct Threat<'a> {
    pub foe: &'a Fighter<'a>,
    melee: f32,
    ranged: f32,
    range: i32,
    reach: i32,
    /// How far off he can strike in melee, after a move.
    pub charge: i32,
    /// How many of his allies are within that foe's reach, and how near the nearest is.
    allies_in_reach: f32,
    nearest_ally: i32,
}

impl Threat<'_> {
    fn is_provoked_by(&self, route: &Route) -> bool {
        route.provokes && self.foe.pose.hex.distance_to(route.hex) > self.reach
    }
}

impl<'a> Situation<'a> {
    pub(super) fn win_condition(&self) -> WinCondition {
        let setup = self.view.setup;
        match setup.runners() {
            Some(runners) if runners == self.me.side => WinCondition::Escape,
            Some(_) => WinCondition::Catch,
            None if setup.victory.survive.is_some() && setup.survivors() == self.me.side => {
                WinCondition::Survive
            }
            None => WinCondition::Defeat,
        }
    }

    /// What each foe could do to `me`, who may be himself in another state.
    pub(super) fn threats_to(&self, me: &Fighter) -> Vec<Threat<'a>> {
        let worth = |damage: f32| {
            let hp = damage.min(me.hp().max(1) as f32);
            self.worth_of(me, Harm { hp, chance_to_fell: hp / me.hp().max(1) as f32 })
        };
        let threat = |&foe: &&'a Fighter<'a>| {
            let can_act = f32::from(foe.is_able() && !foe.must_rest);
            let usual = UsualDamage::of(self.view, foe, me);
            let reach = foe.creature().melee_reach();
            let distances = self.view.allies_of(me).map(|ally| ally.distance_to(foe));
            Threat {
                foe,
                melee: can_act * worth(usual.melee),
                ranged: can_act * worth(usual.ranged),
                range: usual.range + foe.movement(),
                reach,
                charge: reach + foe.movement(),
                allies_in_reach: distances.clone().filter(|&distance| distance <= reach).count()
                    as f32,
                nearest_ally: distances.min().unwrap_or(i32::MAX),
            }
        };
        self.foes.iter().map(threat).collect()
    }

    /// The hex that his orders keep him at, and how far he may stray from it.
    pub(super) fn post(&self) -> Option<(Hex, i32)> {
        let orders = &self.me.sheet.orders;
        let ward = orders.guard.as_ref().and_then(|name| {
            self.view.allies_of(self.me).find(|ally| Orders::means(name, &ally.sheet.name))
        });
        orders
            .held_hex()
            .map(|hex| (hex, 0))
            .or(ward.map(|ward| (ward.pose.hex, GUARDING_DISTANCE)))
    }

    /// The foe whom he is making for.
    fn mark(&self) -> Option<&'a Fighter<'a>> {
        let route = |foe: &Fighter| self.stats.routes.between(self.me.pose.hex, foe.pose.hex);
        let is_beside_him = |foe: &Fighter| self.me.distance_to(foe) <= 1;
        self.foes.iter().copied().min_by_key(|foe| {
            let is_wanted = is_beside_him(foe) || self.quarry.is_none_or(|quarry| quarry == foe.id);
            (!self.is_ordered_target(foe), !is_wanted, route(foe))
        })
    }

    /// Each hex of `reach`, with what it is worth.
    pub(super) fn places(&self, reach: &Reach, threats: &[Threat]) -> Vec<Destination> {
        let win_condition = self.win_condition();
        let post = self.post();
        let mark = self.mark();
        let stats = self.stats.of(self.me);
        let routes = &self.stats.routes;
        let map = &self.view.setup.map;
        let distance = |hex: Hex| match (win_condition, post, mark) {
            (WinCondition::Escape, ..) => routes.to_exit(hex),
            (_, Some((post, leeway)), _) => (routes.between(hex, post) - leeway).max(0),
            (WinCondition::Survive, ..) | (.., None) => 0,
            (.., Some(foe)) => {
                let straight = hex.distance_to(foe.pose.hex);
                let walk = routes.between(hex, foe.pose.hex);
                // Looking is slow, and needless where nothing makes the walk longer.
                let can_strike = straight <= stats.range
                    && (walk == straight || map.in_sight(hex, foe.pose.hex));
                let is_near_another =
                    || self.foes.iter().any(|other| other.pose.hex.distance_to(hex) <= 1);
                if can_strike || !self.is_ordered_target(foe) && is_near_another() {
                    0
                } else {
                    (walk - stats.range.min(straight - 1)).max(walk / 2).max(1)
                }
            }
        };
        let a_hex = if win_condition.is_a_race() { A_HEX_IN_A_RACE } else { A_HEX_AWAY };
        let has_acted = self.me.creature_state.turn.has_fought;
        let moving = if has_acted { MOVING_AFTER_ACTING } else { MOVING_AT_ALL };
        let is_in_front = stats.role == Role::Front && win_condition.is_to_fight();
        let risk_share = if is_in_front { RISK_SHARE_IN_FRONT } else { RISK_SHARE };
        let opportunities: SmallVec<[f32; FOES_CONSIDERED]> = threats
            .iter()
            .map(|threat| self.worth_of_blows(self.me, self.opportunity_attack_of(threat.foe)))
            .collect();
        let place = |route: &Route| {
            let distance = distance(route.hex);
            let is_in_melee =
                threats.iter().any(|own| own.foe.pose.hex.distance_to(route.hex) <= 1);
            let provoked = threats
                .iter()
                .zip(&opportunities)
                .filter(|(threat, _)| threat.is_provoked_by(route));
            let risk_on_the_way: f32 = provoked.map(|(_, worth)| worth).sum();
            // A route may provoke one whom he only passes.
            let least = if route.provokes {
                threats.first().map_or(0.0, |own| own.melee / 2.0)
            } else {
                0.0
            };
            Destination {
                route: *route,
                risk: risk_share * risk_at(route.hex, threats),
                risk_on_the_way: risk_on_the_way.max(least) + PROVOKING * f32::from(route.provokes),
                position: -a_hex * distance as f32
                    - moving * f32::from(route.hexes > 0)
                    - A_HEX_MOVED * route.cost as f32
                    - CAUGHT_IN_MELEE * f32::from(is_in_melee && stats.role != Role::Front),
                distance,
            }
        };
        reach.routes().map(place).collect()
    }

    /// The chance that opportunity attacks fell him before he gets to the end of `route`.
    pub(super) fn chance_to_fall_on(&self, route: &Route, threats: &[Threat]) -> f32 {
        let provoked = threats.iter().filter(|threat| threat.is_provoked_by(route));
        let blows = Blows::together(provoked.map(|threat| self.opportunity_attack_of(threat.foe)));
        blows.against(self.me.hp()).chance_to_fell
    }

    /// What `foe` would do to him if he left the hex that he is on.
    fn opportunity_attack_of(&self, foe: &Fighter) -> Blows {
        let attack =
            foe.creature().best_melee_attack(foe.distance_to(self.me)).filter(|_| foe.can_react());
        attack.map(|own| blows_of(self.view, foe, self.me, &[own])).unwrap_or_default()
    }

    pub(super) fn me_at(&self, place: &Destination) -> Fighter<'a> {
        self.me.at(Pose { hex: place.route.hex, ..self.me.pose })
    }
}

/// What he stands to lose at `hex`, by how likely each foe is to go for him there.
pub(super) fn risk_at(hex: Hex, threats: &[Threat]) -> f32 {
    let from = |threat: &Threat| {
        let distance = threat.foe.pose.hex.distance_to(hex);
        if distance <= threat.reach {
            return threat.melee / (1.0 + threat.allies_in_reach);
        }
        let melee = if distance <= threat.charge { threat.melee } else { 0.0 };
        let ranged = if distance <= threat.range { threat.ranged } else { 0.0 };
        let draws = match () {
            () if threat.nearest_ally == i32::MAX => 1.0,
            () if threat.allies_in_reach > 0.0 => DRAWS_BUSY_FOE,
            () if distance < threat.nearest_ally => DRAWS_AS_NEAREST,
            () => DRAWS_OTHERWISE,
        };
        draws * melee.max(ranged)
    };
    threats.iter().map(from).sum()
}
