//! Where a fighter can move and retreat to, and how deceptive his attack should be.

use crate::board::{Facing, Hex, Occupancy, ReachableHexes, Terrain};
use crate::combat::{
    AttackStyle, BoutView, ChosenStrike, Fighter, IncomingBlow, MoveAllowance, TargetSum,
};

impl<'a> BoutView<'a> {
    /// Who stands on `hex`. The fallen are not in the way.
    pub fn occupant(&self, hex: Hex) -> Option<&Fighter<'a>> {
        self.fighters.iter().find(|fighter| fighter.pose.hex == hex && fighter.is_fighting())
    }

    /// Whether `mover` may pass or stop on `hex`, terrain aside.
    pub fn occupancy(&self, mover: &Fighter, hex: Hex) -> Occupancy {
        match self.occupant(hex).filter(|other| other.id != mover.id) {
            None => Occupancy::Free,
            Some(other) if other.side == mover.side => Occupancy::Ally,
            Some(_) => Occupancy::Foe,
        }
    }

    /// The movement points that `allowance` gives him. A first hex is allowed whatever it costs.
    pub fn budget(fighter: &Fighter, allowance: MoveAllowance, sidesteps: bool) -> i32 {
        match allowance {
            MoveAllowance::Still | MoveAllowance::Step => 0,
            MoveAllowance::HalfMove => fighter.movement() / 2,
            MoveAllowance::FullMove if fighter.turn_state.turns_running > 0 && !sidesteps => {
                fighter.sprint()
            }
            MoveAllowance::FullMove => fighter.movement(),
        }
    }

    /// The cheapest way to each hex that `allowance` may take him to. A sprint has no sidesteps.
    /// Whether an action along one of these paths is legal is still for [`BoutView::check`] to say.
    pub fn reach(&self, fighter: &Fighter, allowance: MoveAllowance) -> ReachableHexes {
        let budget = Self::budget(fighter, allowance, false);
        let sidesteps =
            allowance == MoveAllowance::FullMove && fighter.turn_state.turns_running == 0;
        let immobile =
            allowance == MoveAllowance::Still || fighter.is_prone() || !fighter.can_move();
        let costs = fighter.rules.combat.hex_costs();
        ReachableHexes::search(&self.setup.map, costs, fighter.pose, budget, sidesteps, |hex| {
            if immobile { Occupancy::Foe } else { self.occupancy(fighter, hex) }
        })
    }

    /// Whether a retreat or a shove can put a fighter on `hex`: it is free, and easy ground.
    pub fn has_room(&self, hex: Hex) -> bool {
        is_easy_ground(self.setup.map.terrain(hex)) && self.occupant(hex).is_none()
    }

    /// The ways in which a fighter at `hex` could give ground before an attacker at `threat`.
    pub fn ways_back(&self, hex: Hex, threat: Hex) -> impl Iterator<Item = Facing> + use<'a, '_> {
        Facing::towards(threat, hex).by_smallest_turn().into_iter().filter(move |way| {
            let back = hex + way.offset();
            back.distance_to(threat) > hex.distance_to(threat) && self.has_room(back)
        })
    }

    /// The ways in which the target of `blow` may retreat from it: none if he may not.
    pub fn retreats(&self, blow: &IncomingBlow) -> impl Iterator<Item = Facing> + use<'a, '_> {
        let target = self.fighter(blow.target);
        let attacker = self.fighter(blow.attacker);
        // A defender who is attacked in the middle of his own move cannot also retreat.
        let allowed = target.may_retreat(blow).is_ok() && self.progress.acting() != Some(target.id);
        self.ways_back(target.pose.hex, attacker.pose.hex).take(if allowed {
            Facing::ALL.len()
        } else {
            0
        })
    }

    /// The deception that gives `strike` its best chance against the foe's best defence.
    pub fn best_deception(
        &self,
        attacker: &Fighter,
        strike: ChosenStrike,
        style: AttackStyle,
    ) -> u8 {
        let foe = self.fighter(strike.target);
        let plain = ChosenStrike { deceptive: 0, ..strike };
        let target: i32 = attacker.attack_target(foe, plain, style);
        let blow = attacker.blow(foe, plain, style, attacker.body.pose.hex);
        let defence = self.best_defence(&blow, attacker.pose.hex).ok().filter(|_| !blow.missile);
        defence.map_or(0, |(_, defence)| attacker.best_deception(target, defence.total()).0)
    }
}

impl Fighter<'_> {
    /// The deception that best gets a melee attack at `target` past `defence`, and its chance.
    pub fn best_deception(&self, target: i32, defence: i32) -> (u8, f32) {
        let cost = self.rules.combat.deceptive_cost;
        let chance = |points: i32| {
            crate::combat::landing_chance(target - cost * points, Some(defence - points))
        };
        let tries = (1..=self.most_deceptive(target)).map(|points| (points, chance(points.into())));
        tries.fold((0, chance(0)), |best, next| if next.1 > best.1 { next } else { best })
    }
}

pub(in crate::combat) fn is_easy_ground(terrain: Option<Terrain>) -> bool {
    matches!(terrain, Some(Terrain::Open | Terrain::Rough | Terrain::Mud | Terrain::Exit))
}
