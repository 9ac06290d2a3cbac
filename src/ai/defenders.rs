//! Tells a preview how the AI's fighters will defend.

use super::gurps::{drill, ranked_reactions};
use super::{Ai, Method};
use crate::combat::{BoutView, Choice, Defenders, IncomingBlow, Question, SideId};

pub struct AiDefenders<'a> {
    pub ai: &'a Ai,
    /// The sides that people command, whose choices nobody can foresee.
    pub people: &'a [SideId],
}

impl Defenders for AiDefenders<'_> {
    fn answer(&self, view: &BoutView, blow: &IncomingBlow) -> Option<Choice> {
        if self.people.contains(&view.fighter(blow.target).side) {
            return None;
        }
        let question = Question::Defence(*blow);
        let view = BoutView { question: Some(&question), defenders: None, ..view.clone() };
        let doctrine = self.ai.doctrine(blow.target);
        match doctrine.method {
            Method::Drill | Method::PacedDrill => Some(drill::choose(&view, &question, doctrine).0),
            Method::Weigh => {
                let valuation = self.ai.valuation(&view, blow.target)?;
                Some(ranked_reactions(&valuation, &question).swap_remove(0).0)
            }
            Method::LookAhead => None,
        }
    }
}
