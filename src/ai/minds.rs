//! Answers a question of the engine with a choice.

use std::sync::Arc;

use super::{
    Decision, Doctrine, Method, Rated,
    appraisal::Appraisal,
    cache::Cache,
    constants::WORTH_A_TRIAL,
    drill, lookahead,
    options::{best_free_option, option_reason},
    reactions, reasons,
    stakes::Stakes,
    turn::{Candidate, Planner},
    words,
};
use crate::combat::{BoutView, Choice, Engine, FighterId, Maneuver, Outcome, Question, Setup};

/// How many choices are kept for looking ahead, and how many runners-up are given.
const SHORTLIST: usize = 7;
const RUNNERS_UP: usize = 3;
/// About 1 MB of them.
const OPENINGS_KEPT: usize = 7_000;
/// A runner-up this close, in turns, shows as a tie and so explains nothing.
const TIE: f32 = 0.005;

/// A scenario under a ruleset, with a doctrine for each fighter.
#[derive(Debug, Clone)]
pub struct Matchup {
    /// What is played.
    pub setup: Arc<Setup>,
    /// Each fighter's doctrine, by [`FighterId`](crate::combat::FighterId).
    pub doctrines: Vec<Arc<Doctrine>>,
}

/// The AI of every fighter in a matchup. What it caches never changes a choice.
pub struct Ai {
    doctrines: Vec<Arc<Doctrine>>,
    appraisal: Appraisal,
    /// Maneuvers by position. Few dice are rolled before the first blow, so bouts open alike.
    openings: Cache<Choice>,
    /// For looking ahead.
    scratch: Engine,
}

impl Ai {
    /// Minds for `matchup`, whose setup must be the one that the engine is playing.
    pub fn new(matchup: &Matchup) -> Self {
        let scratch = Engine::new(matchup.setup.clone());
        let appraisal = Appraisal::new(&scratch.view());
        let openings = Cache::new(OPENINGS_KEPT);
        Self { doctrines: matchup.doctrines.clone(), appraisal, openings, scratch }
    }

    pub(super) fn doctrine(&self, who: FighterId) -> &Doctrine {
        &self.doctrines[who.index()]
    }

    pub(super) fn stakes<'a>(&'a self, view: &'a BoutView, who: FighterId) -> Stakes<'a> {
        Stakes::new(view, &self.appraisal, self.doctrine(who), who)
    }

    /// The answer to the engine's question, which is always legal. Panics if the bout is over.
    pub fn choose(&mut self, engine: &Engine) -> Choice {
        self.appraisal.trim();
        let view = engine.view();
        let question = view.question.expect("the bout is not over");
        let doctrine = &self.doctrines[question.who().index()];
        match doctrine.method {
            Method::Drill | Method::PacedDrill => {
                drill::choose(&view, question, doctrine.method == Method::PacedDrill).0
            }
            Method::Weigh => {
                let choose = || weigh(&self.stakes(&view, question.who()), question);
                match question {
                    Question::Maneuver(who) if view.progress.last_attack <= 1 => {
                        self.openings.get((who, view.progress, &view.fighters), choose)
                    }
                    _ => choose(),
                }
            }
            Method::LookAhead => self.explain(engine).choice,
        }
    }

    /// The same answer as [`Ai::choose`] gives, with the reasons for it.
    pub fn explain(&mut self, engine: &Engine) -> Decision {
        self.appraisal.trim();
        let view = engine.view();
        let question = view.question.expect("the bout is not over");
        let doctrine = &self.doctrines[question.who().index()];
        if let Method::Drill | Method::PacedDrill = doctrine.method {
            let (choice, reason) =
                drill::choose(&view, question, doctrine.method == Method::PacedDrill);
            return Decision::plain(choice, reason.to_owned());
        }
        let stakes = Stakes::new(&view, &self.appraisal, doctrine, question.who());
        let is_turn = matches!(question, Question::Maneuver(_));
        if let Some(chosen) = is_turn.then(|| best_free_option(&stakes)).flatten() {
            return Decision::plain(Choice::Use(chosen), option_reason(&stakes, chosen));
        }
        let planner = is_turn.then(|| Planner::new(&stakes));
        let (candidates, mut options) = planner
            .as_ref()
            .map_or_else(|| (Vec::new(), reactions_to(&stakes, question)), shortlist);
        if doctrine.method == Method::LookAhead {
            // A reaction that is far behind at first look is not worth the trials.
            let best = options[0].1;
            let close = options
                .iter()
                .take_while(|option| planner.is_some() || option.1 > best - WORTH_A_TRIAL)
                .count();
            // Where the stakes are vast, rounding leaves even the best no closer than the rest.
            options.truncate(close.max(1));
            lookahead::revise(&mut options, engine, &mut self.scratch, &self.appraisal, doctrine);
        }
        let mut ranking: Vec<_> = (0..options.len()).collect();
        ranking.sort_by(|&a, &b| options[b].1.total_cmp(&options[a].1));
        let (choice, best) = options[ranking[0]].clone();

        let mut rivals: Vec<(usize, Rated)> = Vec::new();
        for &at in &ranking[1..] {
            let label = words::label(&view, &options[at].0);
            if label != words::label(&view, &choice)
                && rivals.iter().all(|(_, it)| it.label != label)
            {
                rivals.push((at, Rated { label, behind: best - options[at].1 }));
            }
        }
        let chosen = planner.as_ref().zip(candidates.get(ranking[0]));
        let mut reason = match (chosen, question, &choice) {
            (Some((planner, chosen)), ..) => {
                let rival = rivals.iter().find(|(_, rated)| rated.behind > TIE);
                let rival = rival.map(|(at, rated)| (&candidates[*at], rated.label.as_str()));
                reasons::turn_reason(planner, chosen, rival)
            }
            (_, Question::Defence(blow), Choice::Defend(defence)) => {
                reasons::defence_reason(&stakes, blow, *defence).to_owned()
            }
            (_, Question::Dilemma(dilemma), Choice::Pick(pick))
                if dilemma.alternatives[*pick].fp > 0 =>
            {
                "the time is worth more than the FP".to_owned()
            }
            _ => "the FP is worth more than the time".to_owned(),
        };
        if ranking[0] > 0 {
            reason += "; it did best when played out";
        }
        let runners_up = rivals.into_iter().take(RUNNERS_UP).map(|(_, rated)| rated).collect();
        let role = chosen.and_then(|(planner, chosen)| words::role(planner, chosen));
        Decision {
            choice,
            reason,
            runners_up,
            role,
            quarry: role
                .and(planner.as_ref())
                .and_then(|planner| planner.ground.pack.as_ref())
                .map(|pack| pack.quarry.id),
        }
    }

    /// Answers every question until the bout is over, or `should_stop` says so first.
    pub fn play_until(
        &mut self,
        engine: &mut Engine,
        should_stop: impl Fn() -> bool,
    ) -> Option<Outcome> {
        while engine.question().is_some() && !should_stop() {
            let choice = self.choose(engine);
            engine.answer(choice).expect("the AI's choices are legal");
        }
        engine.outcome()
    }

    #[cfg(feature = "internals")]
    pub fn play_out(&mut self, engine: &mut Engine) -> Outcome {
        self.play_until(engine, || false).expect("nothing stopped the bout")
    }
}

/// The best answer at first look.
pub(super) fn weigh(stakes: &Stakes, question: &Question) -> Choice {
    if let Question::Maneuver(_) = question {
        if let Some(chosen) = best_free_option(stakes) {
            return Choice::Use(chosen);
        }
        let planner = Planner::new(stakes);
        Choice::Act(
            planner
                .take_best(&mut planner.corrected_candidates())
                .map_or_else(|| Maneuver::DoNothing.into(), |(_, action)| action),
        )
    } else {
        reactions_to(stakes, question).swap_remove(0).0
    }
}

/// The answers to a defence or a dilemma with their worth, best first.
fn reactions_to(stakes: &Stakes, question: &Question) -> Vec<(Choice, f32)> {
    let mut options: Vec<_> = match question {
        Question::Defence(blow) => reactions::defences(stakes, blow)
            .into_iter()
            .map(|(defence, worth)| (Choice::Defend(defence), worth))
            .collect(),
        Question::Dilemma(dilemma) => {
            (0..).map(Choice::Pick).zip(reactions::alternatives(stakes, dilemma)).collect()
        }
        Question::Maneuver(_) => Vec::new(),
    };
    options.sort_by(|a, b| b.1.total_cmp(&a.1));
    options
}

/// The best few legal maneuvers, best first, with no more than two of a kind so that they differ.
fn shortlist(planner: &Planner) -> (Vec<Candidate>, Vec<(Choice, f32)>) {
    let mut all = planner.corrected_candidates();
    let (mut candidates, mut options) = (Vec::<Candidate>::new(), Vec::new());
    while candidates.len() < SHORTLIST
        && let Some((candidate, action)) = planner.take_best(&mut all)
    {
        let alike = candidates
            .iter()
            .filter(|known| known.maneuver.kind() == candidate.maneuver.kind())
            .count();
        if alike
            < if candidate.maneuver.kind()
                == candidates.first().unwrap_or(&candidate).maneuver.kind()
            {
                2
            } else {
                1
            }
        {
            candidates.push(candidate);
            options.push((Choice::Act(action), candidate.total));
        }
    }
    (candidates, options)
}
