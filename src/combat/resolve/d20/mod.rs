//! The steps of the d20 host, and which function resolves each.

mod acts;
mod attack;
mod features;
mod initiative;
mod movement;
mod rests;
mod rolling;
mod turn;
mod wounds;

use smallvec::SmallVec;

use super::{Resolver, Step};
use crate::combat::d20::{Act, CreatureState, DamageType, Hit, ReactionOffer, Steps, Strike};
use crate::combat::{Exertion, FighterId};
use crate::dice::Stream;

/// The second die of advantage has a stream of its own, so that the first is the same without it.
const SECOND_DIE: Stream = Stream::named("second_die");
const INITIATIVE: Stream = Stream::named("initiative");
const RECHARGE: Stream = Stream::named("recharge");
pub(super) const STREAMS: [Stream; 6] =
    [super::ATTACK, super::DAMAGE, super::CHECK, SECOND_DIE, INITIATIVE, RECHARGE];

#[derive(Debug, Clone)]
pub(in crate::combat) enum D20Step {
    Act(FighterId, Act),
    /// He is about to take the first of these steps, from the hex that he has got to.
    Leave(FighterId, crate::board::Hex, Steps),
    Enter(FighterId, crate::board::Hex, Steps),
    Offer(ReactionOffer),
    React(ReactionOffer, bool),
    Strike(Strike, Option<Exertion>),
    /// So many rays are left, of which only the first of all has an exertion.
    Rays(Strike, u8, Option<Exertion>),
    OfferToDefend(Hit),
    Land {
        hit: Hit,
        is_halved: bool,
    },
    Rider(Hit, u8),
    Blast {
        by: FighterId,
        feature: u8,
        victim: FighterId,
        damage: RolledParts,
    },
    DeathSave(FighterId),
    /// Once the fight is over, he is tended if his side has won, and otherwise saves alone.
    Settle {
        who: FighterId,
        is_tended: bool,
    },
    Rest(FighterId),
    EndTurn(FighterId),
}

impl From<D20Step> for Step {
    fn from(step: D20Step) -> Self {
        Self::D20(step)
    }
}

/// Dice of damage that have been rolled, before any save or resistance.
#[derive(Debug, Clone, Default)]
pub(in crate::combat) struct RolledParts {
    faces: SmallVec<[u8; 8]>,
    amounts: SmallVec<[(i32, DamageType); 2]>,
}

/// What a wound needs to know of the damage that has just been dealt.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::combat) struct LatestDamage {
    is_critical: bool,
    /// It is of a type that stops the victim regenerating and staying up.
    stops_traits: bool,
}

impl Resolver<'_, '_> {
    pub(super) fn resolve_d20(&mut self, step: D20Step) {
        match step {
            D20Step::Act(who, act) => self.act(who, act),
            D20Step::Leave(who, from, steps) => self.leave_hex(who, from, steps),
            D20Step::Enter(who, from, steps) => self.enter_hex(who, from, steps),
            D20Step::Offer(offer) => self.offer_reaction(offer),
            D20Step::React(offer, does) => self.react(offer, does),
            D20Step::Strike(strike, exertion) => self.roll_to_hit(strike, exertion),
            D20Step::Rays(strike, left, exertion) => self.send_ray(strike, left, exertion),
            D20Step::OfferToDefend(hit) => self.offer_to_defend(hit),
            D20Step::Land { hit, is_halved } => self.land_hit(hit, is_halved),
            D20Step::Rider(hit, rider) => self.apply_rider(hit, rider),
            D20Step::Blast { by, feature, victim, damage } => {
                self.blast(by, feature, victim, damage);
            }
            D20Step::DeathSave(who) => self.death_save(who),
            D20Step::Settle { who, is_tended } => self.settle(who, is_tended),
            D20Step::Rest(who) => self.rest_if_turn_was_easy(who),
            D20Step::EndTurn(who) => self.end_d20_turn(who),
        }
    }

    fn creature_state(&mut self, id: FighterId) -> &mut CreatureState {
        &mut self.fighters[id.index()].creature_state
    }

    fn creature(&self, id: FighterId) -> &crate::combat::d20::Creature {
        self.fighter(id).creature()
    }
}
