//! Trying choices out on copies of the bout.
//!
//! The copies run on the real engine, with dice of their own that depend only on the position, and
//! the work is counted in questions rather than time. So the choice is the same on any machine.

use smallvec::SmallVec;

use super::gurps::{MatchupStats, Valuation};
use super::{Doctrine, deliberation::Chooser, noise::Noise};
use crate::combat::{BoutView, Choice, Engine, Question, SideId};
use crate::dice::mix;

/// Rounds that a trial is played on for, before the position is judged.
const TRIAL_ROUNDS: u32 = 3;
/// How far the first look is trusted: the variance of its errors, in chance of winning.
const FIRST_LOOK_VARIANCE: f32 = 0.025 * 0.025;
/// Trials that happen to agree are still reckoned to vary by this much.
const LEAST_VARIANCE: f32 = 0.002;
/// The chance of winning that a turn of ordinary fighting is worth.
const TURN_AS_CHANCE: f32 = 0.08;

pub struct LookAhead<'a> {
    pub engine: &'a Engine,
    /// Where the trials are played.
    pub scratch: &'a mut Engine,
    pub stats: &'a MatchupStats,
    pub doctrine: &'a Doctrine,
}

#[derive(Debug, Clone, Copy, Default)]
struct Trials {
    /// Sums of the gain over the first choice on the same dice, and of its square.
    gain: f32,
    squares: f32,
    count: f32,
}

impl Trials {
    fn add(&mut self, gain: f32) {
        self.gain += gain;
        self.squares += gain * gain;
        self.count += 1.0;
    }

    /// The gain to expect, weighing the trials against what the first look said.
    fn estimate(self, first_look: f32) -> f32 {
        let prior = first_look * TURN_AS_CHANCE;
        if self.count < 2.0 {
            return prior;
        }
        let mean = self.gain / self.count;
        let variance = (self.squares / self.count - mean * mean).max(0.0) + LEAST_VARIANCE;
        let trust = FIRST_LOOK_VARIANCE / (FIRST_LOOK_VARIANCE + variance / self.count);
        prior + trust * (mean - prior)
    }
}

impl LookAhead<'_> {
    /// Revises the scores of `options` by playing them out. Each is then its lead over the first.
    pub fn revise(mut self, options: &mut [(Choice, f32)]) {
        let view = self.engine.view();
        let Some(question) = view.question.filter(|_| options.len() > 1) else { return };
        let side = view.fighter(question.who()).side;
        let seed = fingerprint(&view);
        let first_score = options[0].1;

        let mut trials = vec![Trials::default(); options.len()];
        let mut rivals: SmallVec<[usize; 8]> = (1..options.len()).collect();
        let mut questions = 0;
        let mut trial = 0;
        // Half the rivals drop out at each third of the budget, so the closest get the most trials.
        for third in 1..=3 {
            while questions < self.doctrine.budget * third / 3 {
                let mut play = |choice: &Choice| {
                    self.scratch.copy_from(self.engine, seed, trial);
                    self.play_on(choice.clone(), side, mix(seed, trial), &mut questions)
                };
                let first = play(&options[0].0);
                for &rival in &rivals {
                    trials[rival].add(play(&options[rival].0) - first);
                }
                trial += 1;
            }
            let estimate = |rival: usize| trials[rival].estimate(options[rival].1 - first_score);
            rivals.sort_by(|&a, &b| estimate(b).total_cmp(&estimate(a)));
            rivals.truncate(rivals.len().div_ceil(2));
        }
        for (option, trials) in options.iter_mut().zip(trials) {
            option.1 = trials.estimate(option.1 - first_score) / TURN_AS_CHANCE;
        }
    }

    /// Plays `choice` and a few rounds after it, and gives the chance that `side` wins. The choices
    /// take their noise from `seed`, since the bout's own would tell him what his foe will do.
    fn play_on(&mut self, mut choice: Choice, side: SideId, seed: u64, questions: &mut u32) -> f32 {
        let engine = &mut *self.scratch;
        let until = (engine.progress().round + TRIAL_ROUNDS, engine.progress().turn);
        loop {
            *questions += 1;
            engine.answer(choice).expect("the AI's choices are legal");
            let view = engine.view();
            let Some(question) = view.question else {
                let winner = engine.outcome().and_then(|outcome| outcome.winner);
                return winner.map_or(0.5, |winner| f32::from(winner == side));
            };
            let who = question.who();
            // A race or a siege is not judged by who is the more hurt, so it is played to the end.
            let can_be_judged = view.setup.runners().is_none()
                && view.setup.victory.survive.is_none()
                && matches!(question, Question::Maneuver(_));
            if can_be_judged && (view.progress.round, view.progress.turn) >= until {
                let judge = view.fighting().find(|fighter| fighter.side == side);
                return judge.map_or(0.0, |judge| {
                    Valuation::new(&view, self.stats, self.doctrine, judge.id)
                        .chance_of_winning(who)
                });
            }
            let noise = Noise::new(mix(seed, who.0.into()), view.progress.round);
            choice = Chooser::in_play(self.doctrine.network(view.setup.host()), noise)
                .answer(&Valuation::new(&view, self.stats, self.doctrine, who), question);
        }
    }
}

/// A seed that comes from the position alone, so that it says nothing of the bout's own dice.
fn fingerprint(view: &BoutView) -> u64 {
    let facts = view.fighters.iter().flat_map(|fighter| {
        [fighter.pose.hex.x, fighter.pose.hex.y, fighter.body.injury, fighter.fatigue.fp_lost]
    });
    facts.fold(view.progress.round.into(), |hash, fact| mix(hash, fact as u64))
}
