//! Trying choices out on copies of the bout.
//!
//! The copies run on the real engine, with dice of their own that depend only on the position, and
//! the work is counted in questions rather than time. So the choice is the same on any machine.

use smallvec::SmallVec;

use super::{
    Doctrine,
    appraisal::Appraisal,
    constants::{FIRST_LOOK_VARIANCE, LEAD_TO_ODDS, LEAST_VARIANCE, TRIAL_ROUNDS, TURN_AS_CHANCE},
    minds::weigh,
    stakes::Stakes,
};
use crate::combat::{BoutView, Choice, Engine, FighterId, Question, SideId};

#[derive(Debug, Clone, Copy, Default)]
struct Trials {
    /// Sums of the gain over the first choice on the same dice, and of its square.
    gain: f32,
    squares: f32,
    count: f32,
}

impl Trials {
    /// The gain to expect, weighing the trials against what the first look said.
    fn estimate(self, first_look: f32) -> f32 {
        let prior = first_look * TURN_AS_CHANCE;
        if self.count < 2.0 {
            return prior;
        }
        let mean = self.gain / self.count;
        let error =
            ((self.squares / self.count - mean * mean).max(0.0) + LEAST_VARIANCE) / self.count;
        let trust = FIRST_LOOK_VARIANCE / (FIRST_LOOK_VARIANCE + error);
        prior + trust * (mean - prior)
    }
}

/// Revises the worth of `options`, which come best first, by playing them out.
pub(super) fn revise(
    options: &mut [(Choice, f32)],
    engine: &Engine,
    scratch: &mut Engine,
    appraisal: &Appraisal,
    doctrine: &Doctrine,
) {
    let view = engine.view();
    let Some(who) = view.question.map(Question::who).filter(|_| options.len() > 1) else { return };
    let (side, seed, best) = (view.fighter(who).side, fingerprint(&view), options[0].1);
    let mut trials = vec![Trials::default(); options.len()];
    let mut rivals: SmallVec<[usize; 8]> = (1..options.len()).collect();
    let (mut spent, mut dice) = (0, 0);
    // Half the rivals drop out at each third of the budget, so the closest get the most trials.
    for third in 1..=3 {
        while spent < doctrine.budget * third / 3 {
            let mut play = |choice: &Choice| {
                scratch.copy_from(engine, seed, dice);
                play_on(scratch, choice.clone(), who, side, appraisal, doctrine, &mut spent)
            };
            let first = play(&options[0].0);
            for &rival in &rivals {
                let gain = play(&options[rival].0) - first;
                let so_far = trials[rival];
                trials[rival] = Trials {
                    gain: so_far.gain + gain,
                    squares: so_far.squares + gain * gain,
                    count: so_far.count + 1.0,
                };
            }
            dice += 1;
        }
        let estimate = |rival: usize| trials[rival].estimate(options[rival].1 - best);
        rivals.sort_by(|&a, &b| estimate(b).total_cmp(&estimate(a)));
        rivals.truncate(rivals.len().div_ceil(2));
    }
    for (option, trials) in options.iter_mut().zip(trials) {
        option.1 = trials.estimate(option.1 - best) / TURN_AS_CHANCE;
    }
}

/// Plays `choice` and a few rounds after it, and gives `side`'s chance of winning.
fn play_on(
    engine: &mut Engine,
    mut choice: Choice,
    who: FighterId,
    side: SideId,
    appraisal: &Appraisal,
    doctrine: &Doctrine,
    spent: &mut u32,
) -> f32 {
    let until = engine.progress().round + TRIAL_ROUNDS;
    let place = engine.progress().turn;
    loop {
        *spent += 1;
        engine.answer(choice).expect("the AI's choices are legal");
        let view = engine.view();
        let Some(question) = view.question else {
            return engine
                .outcome()
                .and_then(|outcome| outcome.winner)
                .map_or(0.5, |winner| f32::from(winner == side));
        };
        // A race or a siege is not judged by who is the more hurt, so it is played to the end.
        let by_attrition = view.setup.runners().is_none() && view.setup.victory.survive.is_none();
        if by_attrition
            && matches!(question, Question::Maneuver(_))
            && (view.progress.round, view.progress.turn) >= (until, place)
        {
            let judge = view
                .fighting()
                .find(|fighter| fighter.side == side)
                .map_or(who, |fighter| fighter.id);
            return chance_of_winning(
                &Stakes::new(&view, appraisal, doctrine, judge),
                question.who(),
            );
        }
        choice = weigh(&Stakes::new(&view, appraisal, doctrine, question.who()), question);
    }
}

/// Judges the race, with `next` about to act.
fn chance_of_winning(stakes: &Stakes, next: FighterId) -> f32 {
    let me = stakes.me;
    if !me.is_fighting() {
        return 0.0;
    }
    let ours: f32 = stakes.allies.iter().chain([&me]).map(|fighter| stakes.handicap(fighter)).sum();
    let theirs: f32 = stakes.foes.iter().map(|fighter| stakes.handicap(fighter)).sum();
    let tempo = if stakes.view.fighter(next).side == me.side { 0.5 } else { -0.5 };
    let [we_last, they_last] = stakes.lasting;
    let lead = we_last - they_last + (theirs - ours + tempo) / (stakes.allies.len() + 1) as f32;
    1.0 / (1.0 + libm::expf(-LEAD_TO_ODDS * lead / (we_last + they_last).sqrt().max(1.0)))
}

/// A seed that comes from the position alone, so that it says nothing of the bout's own dice.
fn fingerprint(view: &BoutView) -> u64 {
    let facts = view.fighters.iter().flat_map(|fighter| {
        [fighter.pose.hex.x, fighter.pose.hex.y, fighter.body.injury, fighter.body.fp_lost]
    });
    facts.fold(u64::from(view.progress.round), |hash, fact| {
        hash.wrapping_mul(1_000_003).wrapping_add(fact as u64)
    })
}
