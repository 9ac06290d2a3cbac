//! From all the scored maneuvers to the one that he makes: the cap on idling, and the correction.

use super::{
    constants::{ENGAGED, IDLE_TURNS, SENSIBLE_MARGIN, TURNS_PER_RATING},
    ground::Aim,
    learned::{Network, TurnInputs},
    pack::Muster,
    stakes::Stakes,
    turn::{Candidate, Planner},
};
use crate::board::Terrain;
use crate::combat::{Action, Fighter, RestKind};

impl Planner<'_> {
    /// The candidates that he chooses among, with any learned correction in their scores.
    pub fn corrected_candidates(&self) -> Vec<Candidate> {
        match self.stakes.network {
            Some(network) => self.corrected(self.sensible_candidates(), network),
            None => self.candidates(),
        }
    }

    /// Only play comes through here, so a change to it calls for no new training.
    fn corrected(&self, mut all: Vec<Candidate>, network: &Network) -> Vec<Candidate> {
        if self.stakes.holds_out_untrained() {
            return self.ready_to_flee_again(all);
        }
        // Dawdling costs nothing in training, but nobody would watch it.
        if self.stakes.me.turn_state.idle_turns >= IDLE_TURNS && self.could_be_idle() {
            self.keep_if_any(&mut all, |it| !self.dawdles(it));
        }
        // A runner who can get out does so, whatever his doctrine makes of a parting shot.
        if self.ground.aim == Aim::Escape {
            let map = &self.stakes.view.setup.map;
            self.keep_if_any(&mut all, |it| map.terrain(it.pose.hex) == Some(Terrain::Exit));
        }
        let inputs = TurnInputs::new(self, &all);
        for (candidate, rating) in all.iter_mut().zip(inputs.ratings(network)) {
            candidate.score.learned = TURNS_PER_RATING * rating;
            candidate.total += candidate.score.learned;
        }
        all
    }

    /// The candidates that the correction chooses among: not idle once he has idled enough, out of
    /// reach when that is sure to win, and not far behind the best.
    pub fn sensible_candidates(&self) -> Vec<Candidate> {
        let mut all = self.candidates();
        if self.must_come_to_fight() {
            self.keep_if_any(&mut all, |it| !self.is_idle(it));
        } else if self.stakes.wins_by_keeping_away() {
            self.keep_if_any(&mut all, |it| it.danger.is_out_of_all_reach());
        }
        self.near_the_best(all)
    }

    /// Keeps only the candidates that `fit`, unless none of those is legal.
    fn keep_if_any(&self, all: &mut Vec<Candidate>, fits: impl Fn(&Candidate) -> bool) {
        if all.iter().any(|it| fits(it) && self.action(it).is_some()) {
            all.retain(fits);
        }
    }

    /// Keeps one who wins by keeping away facing the way he went, since turning round costs half a Move.
    fn ready_to_flee_again(&self, mut all: Vec<Candidate>) -> Vec<Candidate> {
        if self.stakes.wins_by_keeping_away() {
            let is_safe = |it: &&mut Candidate| it.danger.is_out_of_all_reach();
            for candidate in all.iter_mut().filter(is_safe).filter(|it| it.walk.hexes > 1) {
                candidate.pose.facing = candidate.walk.end.facing;
            }
        }
        all
    }

    /// Whether `candidate`, far from a foe who Waits and so will not come, is a mere step when he
    /// should come to fight, or a step back that keeps his pack from gathering.
    fn dawdles(&self, candidate: &Candidate) -> bool {
        let (Stakes { appraisal, me, .. }, ground) = (self.stakes, &self.ground);
        let is_far = |goal: &&Fighter| me.distance_to(goal) > ground.striking_distance + ENGAGED;
        let waiting_foe = ground.goal.filter(|goal| goal.turn_state.waiting);
        let Some(goal) = waiting_foe.filter(is_far) else { return false };
        let gained = appraisal.route_gained(me.pose.hex, candidate.pose.hex, goal.pose.hex);
        let is_too_little = if self.must_come_to_fight() {
            gained <= 1 && me.movement() / 2 > 1
        } else {
            gained < 0 && self.waits_for_the_pack()
        };
        candidate.maneuver.is_passive() && is_too_little
    }

    fn near_the_best(&self, mut all: Vec<Candidate>) -> Vec<Candidate> {
        if let Some((best, _)) = self.take_best(&mut all) {
            all.retain(|it| it.total > best.total - SENSIBLE_MARGIN);
            all.push(best);
        }
        all
    }

    /// Whether only the cap on idling keeps him from an idle turn.
    pub fn would_rather_idle(&self) -> bool {
        let Some(network) = self.stakes.network.filter(|_| self.must_come_to_fight()) else {
            return false;
        };
        let picks_idle =
            |mut all| self.take_best(&mut all).is_some_and(|(best, _)| self.is_idle(&best));
        picks_idle(self.corrected(self.near_the_best(self.candidates()), network))
            && !picks_idle(self.corrected_candidates())
    }

    /// Whether he has held off for as long as he may.
    fn must_come_to_fight(&self) -> bool {
        let Stakes { appraisal, me, foes, network, .. } = self.stakes;
        let is_closing = |foe: &&Fighter| {
            foe.turn_state.hexes_moved > 0
                && appraisal.route_gained(foe.turn_state.began_at, foe.pose.hex, me.pose.hex) > 0
        };
        network.is_some()
            && me.turn_state.idle_turns >= IDLE_TURNS
            && self.could_be_idle()
            && !self.waits_for_the_pack()
            // He may hold a door, or his ground, while the foe is coming to him.
            && (self.steps[0].danger.stepping > 0 || !foes.iter().any(is_closing))
    }

    fn waits_for_the_pack(&self) -> bool {
        let pack = self.ground.pack.as_ref().filter(|pack| pack.muster == Muster::Gathering);
        pack.is_some_and(|pack| !pack.is_straggler(self.stakes.me))
    }

    /// Whether he has no reason to hold off: he wins by fighting, has nothing to recover, and is
    /// neither shooting from behind his friends nor about to faint.
    pub fn could_be_idle(&self) -> bool {
        let me = self.stakes.me;
        self.ground.aim == Aim::Win
            && !self.ground.is_screened()
            && !me.fatigue.gains_from(RestKind::DoNothing)
            && me.fatigue.owed() == 0
            && me.is_fit_to_attack()
            && me.hp() > 0
            && !me.is_exhausted()
    }

    /// Whether `candidate` neither works towards a blow nor brings him nearer to his foe.
    pub fn is_idle(&self, candidate: &Candidate) -> bool {
        let Stakes { appraisal, me, .. } = self.stakes;
        let is_nearer = self.ground.goal.is_some_and(|goal| {
            appraisal.route_gained(me.pose.hex, candidate.pose.hex, goal.pose.hex) > 0
        });
        candidate.maneuver.is_passive() && !is_nearer
    }

    /// Takes the best legal candidate out of `all`.
    pub fn take_best(&self, all: &mut Vec<Candidate>) -> Option<(Candidate, Action)> {
        while !all.is_empty() {
            let best = (1..all.len())
                .fold(0, |best, at| if all[at].total > all[best].total { at } else { best });
            let candidate = all.swap_remove(best);
            if let Some(action) = self.action(&candidate) {
                return Some((candidate, action));
            }
        }
        None
    }
}
