//! What a fighter's role and orders ask of him on this turn.

use super::constants::{AT_THE_DOOR, ENGAGED, MORE_THAN_A_SCRATCH, ROUNDS_TO_GATHER};
use super::valuation::Valuation;
use crate::ai::objective::WinCondition;
use crate::board::Hex;
use crate::combat::{Fighter, FighterId, Role, Spell};

pub struct Duty<'a> {
    pub role: Role,
    pub post: Option<Post<'a>>,
    /// The nearest of the foes whom he was told to go for.
    pub ordered_target: Option<&'a Fighter<'a>>,
    /// The worst hurt of his side, if that is more than a scratch and he has the FP to heal it.
    pub patient: Option<&'a Fighter<'a>>,
    /// His side is outnumbered, and lets the foe come to it.
    pub holds_ground: bool,
}

/// A hex that he is to stay near.
#[derive(Clone, Copy)]
pub struct Post<'a> {
    pub hex: Hex,
    pub kind: PostKind<'a>,
}

#[derive(Clone, Copy)]
pub enum PostKind<'a> {
    Ordered,
    Door,
    Guarding(&'a Fighter<'a>),
}

impl Post<'_> {
    /// How many hexes from it he may go.
    pub fn radius(self) -> i32 {
        match self.kind {
            PostKind::Door => 0,
            PostKind::Ordered => 1,
            PostKind::Guarding(_) => ENGAGED,
        }
    }

    pub fn is_held_from(self, hex: Hex) -> bool {
        hex.distance_to(self.hex) <= self.radius()
    }
}

impl<'a> Duty<'a> {
    pub fn new(valuation: &Valuation<'a>) -> Self {
        let Valuation { stats, me, .. } = *valuation;
        let own = stats.of(me.id);
        let nearest_of = |named: &[FighterId], among: &[&'a Fighter<'a>]| {
            let standing = among.iter().copied().filter(|other| named.contains(&other.id));
            standing.min_by_key(|other| stats.route(me.pose.hex, other.pose.hex))
        };
        let ordered_target = nearest_of(&own.ordered_targets, &valuation.foes);
        let is_on_the_defensive = is_on_the_defensive(valuation) && ordered_target.is_none();

        let ordered = me.sheet.orders.held_hex().map(|hex| Post { hex, kind: PostKind::Ordered });
        let guarding = nearest_of(&own.wards, &valuation.allies)
            .map(|ward| Post { hex: ward.pose.hex, kind: PostKind::Guarding(ward) });
        let door = || door_to_hold(valuation, me).map(|hex| Post { hex, kind: PostKind::Door });
        Self {
            role: own.role,
            post: ordered.or(guarding).or_else(|| is_on_the_defensive.then(door).flatten()),
            ordered_target,
            patient: patient(valuation),
            holds_ground: is_on_the_defensive && holds_ground(valuation),
        }
    }

    /// The ally whom he is to go to and heal. Only a healer leaves his place for that.
    pub fn patient_to_reach(&self) -> Option<&'a Fighter<'a>> {
        self.patient.filter(|_| self.role == Role::Healer)
    }
}

/// Whether he can pay for `spell`, and have FP left to stand on.
pub fn can_afford(caster: &Fighter, spell: &Spell) -> bool {
    spell.cost == 0 || spell.cost < caster.fp()
}

pub fn can_heal(caster: &Fighter) -> bool {
    caster.sheet.spells.iter().any(|spell| spell.heals.is_some() && can_afford(caster, spell))
}

fn patient<'a>(valuation: &Valuation<'a>) -> Option<&'a Fighter<'a>> {
    let me = Some(valuation.me).filter(|me| can_heal(me))?;
    let share_lost = |fighter: &Fighter| fighter.body.injury as f32 / fighter.sheet.hp as f32;
    let side = valuation.allies.iter().copied().chain([me]);
    let worst = side.max_by(|a, b| share_lost(a).total_cmp(&share_lost(b)));
    worst.filter(|worst| share_lost(worst) >= MORE_THAN_A_SCRATCH)
}

/// Whether his side does better to wait for the foe: it is outnumbered, and is not being outshot.
pub fn is_on_the_defensive(valuation: &Valuation) -> bool {
    let Valuation { stats, me, allies, foes, win_condition, .. } = valuation;
    let Some(first) = foes.first().filter(|_| !win_condition.is_a_race()) else { return false };
    let is_outnumbered =
        foes.iter().filter(|foe| foe.side == first.side).count() > allies.len() + 1;
    let is_besieging =
        valuation.rounds_to_survive().is_some() && *win_condition != WinCondition::Survive;
    let shoots = |one: &Fighter, other: &Fighter| stats.rates(one, other).is_ranged();
    is_outnumbered && !is_besieging && {
        let our_shooters = allies.iter().chain([me]).filter(|ally| shoots(ally, first)).count();
        our_shooters >= foes.iter().filter(|foe| shoots(foe, me)).count()
    }
}

/// Whether foes are coming to `hex`, or it is too soon to tell.
fn expects_foes_at(valuation: &Valuation, hex: Hex) -> bool {
    valuation.rounds_fought() < ROUNDS_TO_GATHER
        || valuation.foes.iter().any(|foe| valuation.stats.is_closing_on(foe, hex))
}

fn holds_ground(valuation: &Valuation) -> bool {
    expects_foes_at(valuation, valuation.me.pose.hex) && !valuation.allies_are_engaged()
}

/// The door that `holder` has, for as long as no foe has got in and it needs holding.
pub fn door_to_hold(valuation: &Valuation, holder: &Fighter) -> Option<Hex> {
    let Valuation { stats, foes, .. } = valuation;
    let room = stats.room(holder.side)?;
    let door = room.post_of(holder.id)?;
    let is_breached = foes.iter().any(|foe| room.contains(foe.pose.hex));
    let is_beset = foes.iter().any(|foe| stats.route(foe.pose.hex, door) <= AT_THE_DOOR);
    (!is_breached && (is_beset || expects_foes_at(valuation, door))).then_some(door)
}
