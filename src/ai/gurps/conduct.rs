//! Tells the [`Objective`] what it needs to know of a fighter's position and of each candidate.

use super::constants::ENGAGED;
use super::duty::{PostKind, can_heal};
use super::positioning::Positioning;
use super::turn::{Candidates, PlannedAction, Turn};
use super::valuation::Valuation;
use crate::ai::candidate::Candidate;
use crate::ai::noise::Noise;
use crate::ai::objective::{Circumstances, Objective, WinCondition};
use crate::board::{Hex, Terrain};
use crate::combat::{Fighter, Maneuver, Role};

impl Turn<'_> {
    pub fn objective(&self, noise: Noise) -> Objective {
        let Valuation { me, win_condition, doctrine, .. } = *self.valuation;
        let circumstances = Circumstances {
            idle_turns: me.turn_state.idle_turns,
            rests_in_vain: me.turn_state.idle_turns > 0 && self.valuation.shortfall(me) <= 0.0,
            is_engaged: self.is_engaged(),
            has_leave_to_stand: self.has_leave_to_stand(),
            is_racing_for_a_door: self.here().to_go > 0
                && self
                    .positioning
                    .duty
                    .post
                    .is_some_and(|post| matches!(post.kind, PostKind::Door)),
            can_keep_away: self.valuation.can_keep_away(),
        };
        Objective::new(win_condition, circumstances, doctrine, noise)
    }

    /// Whether he is within a step of blows. A pursuer never is, since his prey will have moved on.
    /// Nor is a runner, until he is at bay.
    pub(super) fn is_engaged(&self) -> bool {
        let Valuation { me, foes, win_condition, .. } = self.valuation;
        let reach =
            if self.positioning.shoots { ENGAGED } else { self.positioning.striking_distance };
        let could_strike =
            || self.here().to_go == 0 && foes.iter().any(|foe| foe.distance_to(me) <= reach);
        match win_condition {
            WinCondition::Catch => false,
            WinCondition::Escape => self.here().danger.stepping > 0 && self.is_at_bay(),
            WinCondition::Defeat | WinCondition::Survive => {
                self.here().danger.stepping > 0 || could_strike()
            }
        }
    }

    /// Whether he is too badly wounded to run, or a foe near him stands between him and the exit.
    fn is_at_bay(&self) -> bool {
        let Valuation { stats, me, foes, .. } = self.valuation;
        let bars_the_way = |foe: &&Fighter| {
            foe.distance_to(me) <= ENGAGED
                && stats.route_to_exit(foe.pose.hex) < stats.route_to_exit(me.pose.hex)
        };
        me.is_badly_wounded() || foes.iter().any(bars_the_way)
    }

    pub(super) fn has_leave_to_stand(&self) -> bool {
        let Valuation { me, allies, .. } = self.valuation;
        let duty = &self.positioning.duty;
        // Any maneuver calls for a roll to stay up, so he may keep still until he is healed.
        let is_awaiting_a_cure = me.hp() <= 0
            && allies.iter().any(|ally| {
                self.valuation.stats.of(ally.id).role == Role::Healer
                    && ally.hp() > 0
                    && can_heal(ally)
            });
        let pack = self.positioning.pack.as_ref();
        let is_gathering = pack.is_some_and(|pack| pack.is_gathering && !pack.is_straggler(me));
        let has_a_place_to_be = duty.post.is_some() || duty.patient_to_reach().is_some();
        let is_in_reserve = self.positioning.screen.is_some() && self.here().to_go == 0;
        let is_waiting = (is_gathering || duty.holds_ground || is_in_reserve) && !has_a_place_to_be;
        is_awaiting_a_cure || (is_waiting && !self.is_engaged() && !self.positioning.shoots)
    }

    pub(super) fn judge_conduct(&self, candidates: &mut Candidates) {
        let Valuation { view, stats, me, win_condition, .. } = *self.valuation;
        let duty = &self.positioning.duty;
        // Such a fighter can lose only by collapsing.
        let cannot_be_hurt = win_condition == WinCondition::Defeat
            && self.valuation.foes.iter().all(|foe| stats.rates(foe, me).best() <= 0.0);
        let has_own_post = duty.post.is_some_and(|post| !matches!(post.kind, PostKind::Door));
        let can_go_for_target = duty.ordered_target.is_some_and(|target| {
            candidates.iter().any(|candidate| {
                candidate.action.maneuver.target() == Some(target.id)
                    || candidate.conduct.progress > 0
            })
        });
        let has_a_cure = candidates.iter().any(|candidate| self.is_cure(candidate.action.maneuver));

        for Candidate { action, conduct, .. } in candidates {
            let leaves_post = self.leaves_post(action);
            conduct.is_passive = action.maneuver.is_passive();
            conduct.runs = me.runs(&action.walk);
            conduct.comes_within_a_charge =
                conduct.progress > 0 && self.is_within_a_charge(action.pose.hex);
            conduct.meets_a_charge = self.meets_a_charge(action.maneuver);
            conduct.takes_an_exit = win_condition == WinCondition::Escape
                && view.setup.map.terrain(action.pose.hex) == Some(Terrain::Exit);
            conduct.is_out_of_all_reach = action.danger.is_out_of_all_reach();
            conduct.breaks_orders = (leaves_post && has_own_post)
                || !self.valuation.may_pay(|| me.action_cost(action.maneuver, &action.walk))
                || (can_go_for_target && self.passes_over_target(action.maneuver));
            conduct.breaks_role = leaves_post
                || self.neglects_patient(action.maneuver, has_a_cure)
                || self.goes_to_the_front(action)
                || self.backs_away(action)
                || (cannot_be_hurt && self.takes_his_last_fp(action));
        }
    }

    fn takes_his_last_fp(&self, action: &PlannedAction) -> bool {
        let me = self.valuation.me;
        let price = me.fp_to_pay(&me.action_cost(action.maneuver, &action.walk));
        price.is_some_and(|price| price > 0 && price >= me.fp())
    }

    /// The foe whom `maneuver` would attack, or prepare an attack on.
    fn foe_of(&self, maneuver: Maneuver) -> Option<&Fighter<'_>> {
        let subject = self.valuation.view.fighter(maneuver.target()?);
        (subject.side != self.valuation.me.side).then_some(subject)
    }

    fn is_cure(&self, maneuver: Maneuver) -> bool {
        matches!(maneuver, Maneuver::Cast { .. }) && self.foe_of(maneuver).is_none()
    }

    /// Whether half a Move from `hex` would let him strike the foe whom he has come to fight.
    fn is_within_a_charge(&self, hex: Hex) -> bool {
        let Valuation { stats, me, win_condition, .. } = *self.valuation;
        let Positioning { main_foe, shoots, screen, ref duty, .. } = self.positioning;
        let has_a_place =
            duty.post.is_some() || duty.patient_to_reach().is_some() || screen.is_some();
        main_foe
            .filter(|_| win_condition == WinCondition::Defeat && !shoots && !has_a_place)
            .is_some_and(|foe| {
                stats.route(hex, foe.pose.hex)
                    <= stats.rates(me, foe).melee_reach + me.movement() / 2
            })
    }

    fn meets_a_charge(&self, maneuver: Maneuver) -> bool {
        let Valuation { stats, me, allies, foes, .. } = self.valuation;
        let danger = self.here().danger;
        let is_charging = |foe: &&Fighter| {
            foe.turn_state.turns_running > 0 && stats.is_closing_on(foe, me.pose.hex)
        };
        // The larger side does the charging, and so does one who is being shot at.
        matches!(maneuver, Maneuver::Wait { .. })
            && allies.len() < foes.len()
            && danger.can_be_reached()
            && !danger.is_shot_at
            && foes.iter().any(is_charging)
    }

    fn passes_over_target(&self, maneuver: Maneuver) -> bool {
        let targets = &self.valuation.stats.of(self.valuation.me.id).ordered_targets;
        self.foe_of(maneuver).is_some_and(|foe| !targets.contains(&foe.id))
    }

    /// Whether it ends too far from his post, and is not on the way back. If he has been caught on
    /// the way, he may stand and fight.
    fn leaves_post(&self, action: &PlannedAction) -> bool {
        let Some(post) = self.positioning.duty.post else { return false };
        let is_near = |hex: Hex| post.is_held_from(hex);
        let defends_ward = matches!(post.kind, PostKind::Guarding(_))
            && action.maneuver.strike().is_some()
            && self.foe_of(action.maneuver).is_some_and(|foe| is_near(foe.pose.hex));
        if is_near(action.pose.hex) || defends_ward {
            return false;
        }
        let Valuation { stats, me, .. } = self.valuation;
        let gained = stats.route_gained(me.pose.hex, action.pose.hex, post.hex);
        is_near(me.pose.hex) || gained < i32::from(self.here().danger.stepping == 0)
    }

    /// Whether he has had a round to choose his ground, and gives it up before anyone has reached him.
    fn backs_away(&self, action: &PlannedAction) -> bool {
        let Valuation { me, foes, win_condition, .. } = self.valuation;
        let duty = &self.positioning.duty;
        let gap = |hex: Hex| foes.iter().map(|foe| foe.pose.hex.distance_to(hex)).min();
        duty.holds_ground
            && duty.role == Role::Front
            && duty.post.is_none()
            && *win_condition == WinCondition::Defeat
            && self.valuation.rounds_fought() > 0
            && self.here().danger.stepping == 0
            && gap(action.pose.hex) > gap(me.pose.hex)
    }

    /// Whether he is a healer who could heal the worst hurt, or go to him, and does something else.
    fn neglects_patient(&self, maneuver: Maneuver, has_a_cure: bool) -> bool {
        match self.positioning.duty.patient_to_reach() {
            None => false,
            Some(_) if has_a_cure => !self.is_cure(maneuver),
            Some(_) => self.here().danger.stepping == 0 && self.foe_of(maneuver).is_some(),
        }
    }

    /// Whether his place is at the back, and he goes up to the foe or ahead of his friends, or
    /// hits out with a weapon while he has spells to cast.
    fn goes_to_the_front(&self, action: &PlannedAction) -> bool {
        let Valuation { stats, me, foes, .. } = self.valuation;
        let positioning = &self.positioning;
        let Some(foe) = positioning.main_foe else { return false };
        let has_spells_to_cast = positioning.shoots && stats.rates(me, foe).missile.is_none();
        if has_spells_to_cast && action.maneuver.weapon().is_some() {
            return true;
        }
        let has_errand =
            positioning.duty.post.is_some() || positioning.duty.patient_to_reach().is_some();
        let Some(screen) = positioning.screen.filter(|_| !has_errand) else { return false };
        let gap = |hex: Hex| foes.iter().map(|foe| foe.pose.hex.distance_to(hex)).min();
        let is_ahead = stats.route(action.pose.hex, foe.pose.hex) <= screen;
        let is_stepping_to_strike =
            action.walk.hexes == 1 && self.foe_of(action.maneuver).is_some();
        gap(action.pose.hex) < gap(me.pose.hex)
            && (is_ahead || gap(action.pose.hex) <= Some(ENGAGED))
            && !(is_stepping_to_strike && self.here().danger.stepping > 0)
    }
}
