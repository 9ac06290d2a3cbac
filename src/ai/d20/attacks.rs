//! Plans to attack with a weapon.

use smallvec::{SmallVec, smallvec};

use super::constants::A_POINT_TO_SPARE;
use super::harm::{Routine, blows_of, ranges_of, routines};
use super::places::Destination;
use super::turn::{Candidates, Deed, Turn};
use crate::ai::candidate::Forecast;
use crate::combat::d20::{PartOfTurn, StrikeWith};
use crate::combat::{ActionCost, Fighter};

impl Turn<'_> {
    pub(super) fn add_attacks(&self, candidates: &mut Candidates) {
        let me = self.situation.me;
        if me.effects().cannot_attack {
            return;
        }
        for &foe in &self.situation.foes {
            for routine in self.routines_left(foe) {
                for place in self.places_to_attack_from(foe, &routine) {
                    self.add_attack(candidates, foe, &routine, place);
                }
            }
        }
    }

    /// Each single attack that he can still make for free, or else each way to spend his action.
    fn routines_left(&self, foe: &Fighter) -> SmallVec<[Routine; 4]> {
        let me = self.situation.me;
        let creature = me.creature();
        let free = (0..creature.attacks.len() as u8)
            .filter(|&attack| me.part_taken_by_attack(attack, foe.id) != PartOfTurn::Action);
        let mut left: SmallVec<[Routine; 4]> = free.map(|attack| smallvec![attack]).collect();
        if left.is_empty() && me.has_left(PartOfTurn::Action) {
            left.extend(routines(creature));
        }
        if let Some(ordered) = me.sheet.ordered_attack()
            && left.iter().any(|routine| routine.contains(&ordered))
        {
            left.retain(|routine| routine.contains(&ordered));
        }
        left
    }

    /// The best hex for making `routine` in melee, and the best for making it from a distance.
    fn places_to_attack_from(
        &self,
        foe: &Fighter,
        routine: &[u8],
    ) -> impl Iterator<Item = Destination> + use<> {
        let creature = self.situation.me.creature();
        let (reach, range) = ranges_of(creature, routine);
        let farthest =
            routine.iter().map(|&attack| creature.attack(attack).farthest()).min().unwrap_or(0);
        let in_melee = (reach > 0).then(|| self.place_within(reach, foe)).flatten();
        let from_afar = (range > reach)
            .then(|| {
                self.place_to_shoot_from(range, foe).or_else(|| self.place_within(farthest, foe))
            })
            .flatten()
            .filter(|place| place.route.hex.distance_to(foe.pose.hex) > reach);
        in_melee.into_iter().chain(from_afar)
    }

    pub(super) fn place_within(&self, range: i32, other: &Fighter) -> Option<Destination> {
        let map = &self.situation.view.setup.map;
        self.best_place(|hex| {
            let distance = hex.distance_to(other.pose.hex);
            distance <= range && (distance <= 1 || map.in_sight(hex, other.pose.hex))
        })
    }

    /// The best hex within `range`. One with no foe beside it is preferred, if that provokes nobody.
    pub(super) fn place_to_shoot_from(&self, range: i32, foe: &Fighter) -> Option<Destination> {
        let best = self.place_within(range, foe)?;
        let is_clear = |place: &Destination| {
            self.situation.foes.iter().all(|other| other.pose.hex.distance_to(place.route.hex) > 1)
        };
        if is_clear(&best) {
            return Some(best);
        }
        let map = &self.situation.view.setup.map;
        let clear = self.places.iter().find(|place| {
            let hex = place.route.hex;
            !place.route.provokes
                && is_clear(place)
                && hex.distance_to(foe.pose.hex) <= range
                && map.in_sight(hex, foe.pose.hex)
        });
        Some(clear.copied().unwrap_or(best))
    }

    fn add_attack(
        &self,
        candidates: &mut Candidates,
        foe: &Fighter,
        routine: &[u8],
        place: Destination,
    ) {
        let situation = self.situation;
        let me = situation.me_at(&place);
        let attack = routine[0];
        let is_melee = me.is_melee(foe, StrikeWith::Attack(attack));
        let blows = blows_of(situation.view, &me, foe, routine);
        let harm = blows.against(foe.hp());
        let survives = 1.0 - harm.chance_to_fell;
        let riders = routine.iter().flat_map(|&own| &me.creature().attack(own).riders);
        let conditions = riders.filter(|rider| me.brings(rider, foe, true)).filter_map(|rider| {
            let saves = rider
                .save
                .map_or(0.0, |own| foe.save_test::<i32>(Some(own), rider.dc).chance_to_save());
            Some((1.0 - saves) * situation.worth_of_condition(foe, rider.condition?, rider.rounds))
        });
        let gain = Forecast {
            offence: situation.worth_of(foe, harm) + A_POINT_TO_SPARE * blows.mean(),
            setup: survives * blows.chance * conditions.sum::<f32>(),
            attrition: survives
                * situation.attrition(foe, routine.len() as f32, blows.chance, is_melee),
            ..Forecast::default()
        };
        let begins_action = me.part_taken_by_attack(attack, foe.id) == PartOfTurn::Action;
        let exertion = |swing| me.rules.d20.defence.exertion_of_swing(swing == 0 && begins_action);
        let cost = ActionCost {
            exertions: (0..routine.len()).filter_map(exertion).collect(),
            is_missile: !is_melee,
            ..ActionCost::default()
        };
        let mut candidate = self.plan(place, Deed::Attack { attack, target: foe.id }, gain, cost);
        candidate.action.chance_to_fell = harm.chance_to_fell;
        candidates.push(candidate);
    }
}
