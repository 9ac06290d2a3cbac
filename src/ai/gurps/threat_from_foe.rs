//! What one foe could do to a fighter on his next turn.

use smallvec::SmallVec;

use super::constants::{
    ALLY_FURTHER_OFF, ALLY_IN_REACH, ALLY_OPEN, ENGAGED, LEAST_REPLY, MOST_OPENNESS, SECOND_CHOICE,
};
use super::valuation::Valuation;
use crate::{
    board::{Facing, Hex},
    combat::{AttackStyle, Body, BoutView, ChosenStrike, Fighter, Maneuver, success_chance},
};

/// What one foe can do.
pub struct ThreatFromFoe<'a> {
    pub foe: &'a Fighter<'a>,
    /// His melee weapon, its target next turn, and the worth of its landing.
    pub melee: Option<(u8, i32, f32)>,
    /// The worth of a turn of his missiles, and how far they carry.
    pub shot: f32,
    pub range: i32,
    pub half_move: i32,
    /// The hexes that he can attack from with a step.
    pub steps: SmallVec<[Hex; 7]>,
    /// What an All-Out Attack would lay him open to.
    pub exposure: f32,
    /// The share of the fighter's next attack that one of his blows takes away.
    hinders: f32,
    /// The most that he could do to an ally instead.
    pub elsewhere: f32,
}

impl<'a> ThreatFromFoe<'a> {
    pub fn new(valuation: &Valuation<'a>, foe: &'a Fighter<'a>) -> Self {
        let Valuation { view, stats, me, .. } = *valuation;
        let rates = stats.rates(foe, me);
        let mine = valuation.of(me);
        let next_turn = Body { shock: foe.shock_of(foe.body.fresh_injury), ..*foe.body };
        let then = Fighter { body: &next_turn, ..*foe };
        let stays_up =
            if foe.hp() <= 0 { success_chance(foe.stay_up_target(foe.hp())) } else { 1.0 };
        let mut hinders = 0.0;
        let melee =
            rates.melee.filter(|&(weapon, _)| is_to_hand(foe, weapon)).map(|(weapon, _)| {
                let harm = stats.of(foe.id).arsenal.weapons[usize::from(weapon)].harm(
                    foe.effects().damage,
                    me,
                    mine.hp,
                );
                hinders = harm.hinders;
                let attacks = 1.0 + f32::from(foe.extra_attacks(weapon));
                let worth =
                    stays_up * attacks * (harm.life * mine.per_hp + harm.hinders * mine.attack);
                (
                    weapon,
                    then.attack_target(me, ChosenStrike::plain(me.id, weapon), AttackStyle::Plain),
                    worth,
                )
            });
        let mut steps: SmallVec<[Hex; 7]> = smallvec::smallvec![foe.pose.hex];
        if !foe.is_prone() && foe.can_move() {
            let free = |hex: &Hex| {
                view.setup.map.is_ground(*hex)
                    && view.occupant(*hex).is_none_or(|other| other.id == me.id)
            };
            steps.extend(foe.pose.hex.all_neighbors().into_iter().filter(free));
        }
        let reach = rates.melee_reach + 1;
        let mut elsewhere = 0.0_f32;
        let mut punishers = mine.attack;
        for ally in valuation
            .allies
            .iter()
            .filter(|ally| ally.distance_to(foe) <= (reach + foe.movement() / 2).max(rates.range))
        {
            let open = matches!(ally.turn_state.maneuver, Some(Maneuver::AllOutAttack(..)))
                || ally.body.stunned;
            let handy = if ally.distance_to(foe) <= reach.max(rates.range) {
                ALLY_IN_REACH
            } else {
                ALLY_FURTHER_OFF
            };
            elsewhere = elsewhere.max(
                stats.rates(foe, ally).best()
                    * valuation.of(ally).per_hp
                    * handy
                    * if open { ALLY_OPEN } else { 1.0 },
            );
            punishers +=
                if ally.distance_to(foe) <= ENGAGED { valuation.of(ally).attack } else { 0.0 };
        }
        // Each of his side can punish only one foe, however many lay themselves open.
        let outnumbered =
            (valuation.foes.len() as f32 / (valuation.allies.len() + 1) as f32).max(1.0);
        let exposure = stats.of(foe.id).openness.min(MOST_OPENNESS) * punishers / outnumbered;
        let can_shoot = rates.missile.is_none_or(|missile| foe.is_in_hand(missile));
        Self {
            foe,
            melee,
            shot: if can_shoot { stays_up * rates.ranged * mine.per_hp } else { 0.0 },
            range: rates.range,
            half_move: foe.movement() / 2,
            steps,
            exposure,
            hinders,
            elsewhere,
        }
    }

    /// The sides of `hex` that half his Move would take him to.
    pub fn lunges(&self, view: &BoutView, hex: Hex, home: Facing, reach: i32) -> u8 {
        let mut sides = 0;
        let allowance = self.half_move + reach;
        for side in Facing::ALL {
            // Going right round to the far side takes a turn as well as the hexes.
            let there = hex + side.offset();
            let detour = (side.sides_to(home) - 1).max(0);
            if self.foe.pose.hex.distance_to(there) + detour < allowance
                && view.setup.map.is_ground(there)
            {
                sides |= 1 << side as u8;
            }
        }
        sides
    }

    /// What he nets from an All-Out Attack that lands `blows` on average, each worth `worth`. The
    /// more it hurts, the less he has to fear in return.
    pub fn all_out(&self, worth: f32, blows: f32) -> f32 {
        worth * blows - self.exposure * (1.0 - self.hinders * blows).max(LEAST_REPLY)
    }

    /// What he does, given a choice of this much to the fighter or something to an ally.
    pub fn either(&self, risk: f32) -> f32 {
        risk.max(self.elsewhere) + SECOND_CHOICE * risk.min(self.elsewhere)
    }
}

/// Whether `foe` could strike with `weapon` on his next turn, with no Ready first.
fn is_to_hand(foe: &Fighter, weapon: u8) -> bool {
    foe.is_in_hand(weapon) && foe.is_loaded(weapon)
}
