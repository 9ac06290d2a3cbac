//! Plans to use a feature that harms or heals.

use smallvec::SmallVec;

use super::Situation;
use super::constants::{A_LIFE, EARLY_HEALING, MARK, ROUNDS_AFTER_REVIVAL};
use super::harm::blows_of_feature;
use super::places::Destination;
use super::turn::{Candidates, Deed, Turn, TurnPlan};
use crate::ai::candidate::{Candidate, Forecast, NEGLIGIBLE};
use crate::board::{Facing, Hex};
use crate::combat::d20::{Aim, AreaShape, Feature, PartOfTurn, hexes};
use crate::combat::{ActionCost, Exertion, Fighter, Presence, RestKind};

/// How many of his best places he tries a cone or a line from.
const PLACES_TRIED: usize = 12;
/// Harm to a friend counts for this many times what it would from a foe, since players resent it.
const FRIENDLY_FIRE: f32 = 2.0;
/// What catching a friend in an area costs besides the harm, since no table does so lightly.
const CATCHING_A_FRIEND: f32 = 2.0;

impl Situation<'_> {
    /// Each feature that he could use now, with each slot that he could give it.
    pub(super) fn open_features(&self) -> impl Iterator<Item = (u8, &Feature, u8)> {
        let me = self.me;
        me.creature().numbered_features().flat_map(move |(index, feature)| {
            let slots = me.slots_for(feature.lowest_slot());
            let open = slots.filter(move |&slot| me.check_feature(index, slot).is_ok());
            open.map(move |slot| (index, feature, slot))
        })
    }

    /// Those whom he might heal.
    pub(super) fn patients(&self) -> impl Iterator<Item = &Fighter<'_>> {
        self.view.fighters.iter().filter(|other| {
            other.side == self.me.side
                && other.body.injury > 0
                && (other.is_fighting() || other.can_be_revived())
        })
    }

    pub(super) fn worth_of_healing(&self, patient: &Fighter, points: f32) -> f32 {
        let points = points.min(patient.body.injury as f32);
        let of_points = points * self.ours.fighters / self.theirs.damage;
        if patient.is_fighting() {
            let hurt = patient.body.injury as f32 / patient.sheet.hp as f32;
            return of_points * if patient.is_bloodied() { hurt } else { EARLY_HEALING * hurt };
        }
        let failed = f32::from(patient.creature_state.death_saves_failed);
        let for_his_life =
            f32::from(patient.body.presence == Presence::Dying) * A_LIFE * (1.0 + failed);
        for_his_life
            + of_points / 2.0
            + ROUNDS_AFTER_REVIVAL.min(self.rounds_left()) * self.turn_of(patient)
    }

    /// What a hostile feature is worth for what it does to `victim`, and the chance that it fells him.
    fn worth_against(&self, user: &Fighter, victim: &Fighter, index: u8, slot: u8) -> (f32, f32) {
        let feature = user.creature().feature(index);
        let is_friend = victim.side == user.side;
        if !victim.is_fighting() {
            return (
                if is_friend { -FRIENDLY_FIRE * A_LIFE - CATCHING_A_FRIEND } else { 0.0 },
                0.0,
            );
        }
        let blows = blows_of_feature(self.view, user, victim, index, slot);
        let harm = blows.against(victim.hp());
        let condition = feature
            .condition
            .map_or(0.0, |own| self.worth_of_condition(victim, own, feature.rounds));
        let lingering = (1.0 - harm.chance_to_fell)
            * blows.chance
            * (condition + MARK * f32::from(feature.marks));
        let worth = self.worth_of(victim, harm) + lingering;
        let if_a_friend =
            -FRIENDLY_FIRE * worth - CATCHING_A_FRIEND * f32::from(worth > NEGLIGIBLE);
        (if is_friend { if_a_friend } else { worth }, harm.chance_to_fell)
    }
}

/// What a fatigue rule may charge for `feature`.
pub(super) fn cost_of(feature: &Feature) -> ActionCost {
    let exertion = feature.exertion();
    ActionCost {
        exertions: exertion.into_iter().collect(),
        rest: (exertion == Some(Exertion::Spell)).then_some(RestKind::Cast),
        ..ActionCost::default()
    }
}

impl Turn<'_> {
    pub(super) fn add_features(&self, candidates: &mut Candidates) {
        for (index, feature, slot) in self.situation.open_features() {
            let range = hexes(feature.range);
            if feature.area.is_some() {
                candidates.extend(self.best_area(index, slot));
            } else if feature.is_hostile() {
                for &foe in &self.situation.foes {
                    let place = match feature.to_hit {
                        Some(_) => self.place_to_shoot_from(range, foe),
                        None => self.place_within(range, foe),
                    };
                    candidates.extend(place.map(|place| {
                        let me = self.situation.me_at(&place);
                        let (worth, chance_to_fell) =
                            self.situation.worth_against(&me, foe, index, slot);
                        let mut candidate =
                            self.plan_to_use(place, index, slot, Aim::Fighter(foe.id), worth);
                        candidate.action.chance_to_fell = chance_to_fell;
                        candidate
                    }));
                }
            } else if let Some(dice) =
                feature.healing_with(slot).filter(|_| feature.takes == PartOfTurn::Action)
            {
                for patient in self.situation.patients() {
                    let is_himself = patient.id == self.situation.me.id;
                    let place = if is_himself {
                        Some(self.places[0])
                    } else {
                        self.place_within(range, patient)
                    };
                    let worth = self.situation.worth_of_healing(patient, dice.mean() as f32);
                    let aim = Aim::Fighter(patient.id);
                    candidates.extend(
                        place.map(|place| self.plan_to_use(place, index, slot, aim, worth)),
                    );
                }
            }
        }
    }

    fn plan_to_use(
        &self,
        place: Destination,
        feature: u8,
        slot: u8,
        aim: Aim,
        worth: f32,
    ) -> Candidate<TurnPlan> {
        let price = self.situation.price_of_feature(feature, slot);
        let gain = Forecast { offence: worth, fp: -price, ..Forecast::default() };
        let cost = cost_of(self.situation.me.creature().feature(feature));
        self.plan(place, Deed::Use { feature, slot, aim }, gain, cost)
    }

    /// The best place to send an area from, and the best way to aim it.
    fn best_area(&self, index: u8, slot: u8) -> Option<Candidate<TurnPlan>> {
        let situation = self.situation;
        let Situation { view, me, .. } = *situation;
        let feature = me.creature().feature(index);
        let size = hexes(feature.size);
        let is_sphere = feature.area == Some(AreaShape::Sphere);
        let is_near_a_foe = |place: &&Destination| {
            situation.foes.iter().any(|foe| foe.pose.hex.distance_to(place.route.hex) <= size)
        };
        let places: SmallVec<[&Destination; PLACES_TRIED]> = if is_sphere {
            [&self.here, &self.places[0]].into_iter().collect()
        } else {
            self.places.iter().filter(is_near_a_foe).take(PLACES_TRIED).collect()
        };
        if places.is_empty() {
            return None;
        }
        let present =
            view.fighters.iter().filter(|other| other.is_fighting() || other.can_be_revived());
        let victims: Vec<_> =
            present.map(|own| (own, situation.worth_against(me, own, index, slot).0)).collect();

        let caution = situation.doctrine.caution;
        let mut best: Option<(f32, Destination, Hex, f32)> = None;
        for &place in places {
            let from = situation.me_at(&place);
            let origin = place.route.hex;
            let chance_to_arrive = self.chance_to_arrive(&place);
            for aim in self.aims(origin, size, is_sphere) {
                let hex_of =
                    |victim: &Fighter| if victim.id == me.id { origin } else { victim.pose.hex };
                let caught = victims
                    .iter()
                    .filter(|(own, _)| feature.covers(&view.setup.map, origin, aim, hex_of(own)));
                let worth: f32 = caught.map(|(_, worth)| worth).sum();
                let score = worth * chance_to_arrive + place.position
                    - caution * (place.risk + place.risk_on_the_way);
                if worth > NEGLIGIBLE
                    && best.is_none_or(|(highest, ..)| score > highest)
                    && view.check_aim(&from, index, Aim::Hex(aim)).is_ok()
                {
                    best = Some((score, place, aim, worth));
                }
            }
        }
        best.map(|(_, place, aim, worth)| {
            self.plan_to_use(place, index, slot, Aim::Hex(aim), worth)
        })
    }

    /// At each foe. A sphere may also go behind him, so that its edge falls between him and the others.
    fn aims(&self, origin: Hex, size: i32, is_sphere: bool) -> impl Iterator<Item = Hex> {
        let foes = self.situation.foes.iter().map(|foe| foe.pose.hex);
        foes.filter(move |hex| is_sphere || hex.distance_to(origin) <= size).flat_map(move |hex| {
            let away = Facing::towards(origin, hex).offset();
            let behind = [size / 2, size].map(|hexes| hex + away * hexes);
            [hex].into_iter().chain(behind.into_iter().filter(move |_| is_sphere))
        })
    }
}
