//! What one foe could do to a fighter on his next turn.

use smallvec::SmallVec;

use super::constants::{
    ALLY_FURTHER_OFF, ALLY_IN_REACH, ALLY_OPEN, ENGAGED, LEAST_REPLY, MOST_OPENNESS, SECOND_CHOICE,
};
use super::stakes::Stakes;
use crate::{
    board::{Facing, Hex},
    combat::{AttackStyle, Body, BoutView, ChosenStrike, Fighter, Maneuver},
    dice::success_chance,
};

/// What one foe can do.
pub(super) struct Menace<'a> {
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

impl<'a> Menace<'a> {
    pub fn new(stakes: &Stakes<'a>, foe: &'a Fighter<'a>) -> Self {
        let Stakes { view, appraisal, me, .. } = *stakes;
        let (rates, mine) = (appraisal.rates(foe, me), stakes.of(me));
        let next_turn = Body { shock: foe.shock_of(foe.body.fresh_injury), ..*foe.body };
        let then = Fighter { body: &next_turn, ..*foe };
        let stays_up =
            if foe.hp() <= 0 { success_chance(foe.stay_up_target(foe.hp())) } else { 1.0 };
        let mut hinders = 0.0;
        let melee = rates.melee.map(|(weapon, _)| {
            let harm = appraisal.of(foe.id).arsenal.weapons[usize::from(weapon)].harm(
                foe.fatigue.effects().damage,
                me,
                mine.vigour,
            );
            hinders = harm.hinders;
            let attacks = 1.0 + f32::from(foe.extra_attacks(weapon));
            let worth = stays_up * attacks * (harm.life * mine.worth + harm.hinders * mine.attack);
            (
                weapon,
                then.attack_target(me, ChosenStrike::plain(me.id, weapon), AttackStyle::Plain),
                worth,
            )
        });
        let mut steps: SmallVec<[Hex; 7]> = smallvec::smallvec![foe.pose.hex];
        if !foe.is_prone() && foe.sheet.movement > 0 {
            let free = |hex: &Hex| {
                view.setup.map.is_ground(*hex)
                    && view.occupant(*hex).is_none_or(|other| other.id == me.id)
            };
            steps.extend(foe.pose.hex.all_neighbors().into_iter().filter(free));
        }
        let reach = rates.melee.map_or(0, |(weapon, _)| foe.weapon(weapon).reach.farthest + 1);
        let (mut elsewhere, mut punishers) = (0.0_f32, mine.attack);
        for ally in stakes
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
                appraisal.rates(foe, ally).best()
                    * stakes.of(ally).worth
                    * handy
                    * if open { ALLY_OPEN } else { 1.0 },
            );
            punishers +=
                if ally.distance_to(foe) <= ENGAGED { stakes.of(ally).attack } else { 0.0 };
        }
        // Each of his side can punish only one foe, however many lay themselves open.
        let outnumbered = (stakes.foes.len() as f32 / (stakes.allies.len() + 1) as f32).max(1.0);
        let exposure = appraisal.of(foe.id).openness.min(MOST_OPENNESS) * punishers / outnumbered;
        Self {
            foe,
            melee,
            shot: stays_up * rates.ranged * mine.worth,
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
        let (mut sides, allowance) = (0, self.half_move + reach);
        for side in Facing::ALL {
            // Going right round to the far side takes a turn as well as the hexes.
            let (there, detour) = (hex + side.offset(), (side.sides_to(home) - 1).max(0));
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
    pub fn either(&self, loss: f32) -> f32 {
        loss.max(self.elsewhere) + SECOND_CHOICE * loss.min(self.elsewhere)
    }
}
