//! Hands each question to the host game's side of the AI.

use super::deliberation::{Chooser, Deliberation, deliberate};
use super::{Decision, Doctrine, d20, gurps};
use crate::combat::d20::Act;
use crate::combat::{BoutView, Choice, Host, Maneuver, Question};

/// What the AI works out once for a matchup.
pub enum HostStats {
    ThreeD6(gurps::MatchupStats),
    D20(d20::MatchupStats),
}

/// His answer to the question of what he does next, and the deliberation behind it if there was one.
pub struct Answer {
    pub choice: Choice,
    pub deliberation: Option<Deliberation<()>>,
}

impl HostStats {
    pub fn new(view: &BoutView) -> Self {
        match view.setup.host() {
            Host::ThreeD6 => Self::ThreeD6(gurps::MatchupStats::new(view)),
            Host::D20 => Self::D20(d20::MatchupStats::new(view)),
        }
    }

    pub fn trim(&mut self) {
        match self {
            Self::ThreeD6(stats) => stats.trim(),
            Self::D20(stats) => stats.trim(),
        }
    }

    pub fn drill(
        &self,
        view: &BoutView,
        question: &Question,
        doctrine: &Doctrine,
    ) -> (Choice, &'static str) {
        match self {
            Self::ThreeD6(_) => gurps::drill::choose(view, question, doctrine),
            Self::D20(_) => d20::drill::choose(view, question, doctrine),
        }
    }

    /// The answer to `question` at first look.
    pub fn answer(
        &self,
        view: &BoutView,
        question: &Question,
        doctrine: &Doctrine,
        chooser: Chooser,
    ) -> Choice {
        match self {
            Self::ThreeD6(stats) => chooser
                .answer(&gurps::Valuation::new(view, stats, doctrine, question.who()), question),
            Self::D20(stats) => {
                let situation = d20::Situation::new(view, stats, doctrine, question.who());
                if !matches!(question, Question::Maneuver(_)) {
                    return situation.ranked_reactions(question).swap_remove(0).0;
                }
                situation.prelude().map_or_else(
                    || {
                        deliberate(&d20::Turn::new(&situation), chooser)
                            .into_choice(Choice::Do(Act::EndTurn))
                    },
                    |(choice, _)| choice,
                )
            }
        }
    }

    /// The same for the question of what he does next, with what training needs to know of it.
    pub fn answer_in_training(
        &self,
        view: &BoutView,
        doctrine: &Doctrine,
        chooser: Chooser,
    ) -> Answer {
        let who = view.question.expect("the bout is not over").who();
        let at_once = |choice| Answer { choice, deliberation: None };
        let (deliberation, otherwise) = match self {
            Self::ThreeD6(stats) => {
                let valuation = gurps::Valuation::new(view, stats, doctrine, who);
                let turn = gurps::Turn::new(&valuation);
                let deliberation = deliberate(&turn, chooser);
                if let Some(option) = chooser.free_option(&turn, &deliberation) {
                    return at_once(Choice::Use(option));
                }
                (deliberation.without_actions(), Choice::Act(Maneuver::DoNothing.into()))
            }
            Self::D20(stats) => {
                let situation = d20::Situation::new(view, stats, doctrine, who);
                if let Some((choice, _)) = situation.prelude() {
                    return at_once(choice);
                }
                let deliberation = deliberate(&d20::Turn::new(&situation), chooser);
                (deliberation.without_actions(), Choice::Do(Act::EndTurn))
            }
        };
        let choice = deliberation.picked.as_ref().map_or(otherwise, |(_, choice)| choice.clone());
        Answer { choice, deliberation: Some(deliberation) }
    }
}

/// The answer that [`HostStats::answer`] gives in a d20 bout, with the reasons for it.
pub fn explain_d20(situation: &d20::Situation, question: &Question, chooser: Chooser) -> Decision {
    if !matches!(question, Question::Maneuver(_)) {
        let choice = situation.ranked_reactions(question).swap_remove(0).0;
        let reason = d20::Situation::reason_for_reaction(question, &choice);
        return Decision::plain(choice, reason.to_owned());
    }
    if let Some((choice, reason)) = situation.prelude() {
        return Decision::plain(choice, reason.to_owned());
    }
    let turn = d20::Turn::new(situation);
    turn.explain(&deliberate(&turn, chooser))
}
