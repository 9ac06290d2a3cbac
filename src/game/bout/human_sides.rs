//! Which sides people command.

use bevy::prelude::*;

use crate::combat::{FighterId, LogEntry, Question, SideId};
use crate::game::ui::Screen;
use crate::replay::Playthrough;

/// The sides that people command. Their doctrines play the rest.
#[derive(Resource, Clone, Default, Deref, DerefMut)]
pub struct HumanSides(pub Vec<SideId>);

impl HumanSides {
    pub fn first_side() -> Self {
        Self(vec![SideId::FIRST])
    }

    /// Gives a side to a person, or back to its doctrine.
    pub fn set(&mut self, side: SideId, is_human: bool) {
        self.retain(|&other| other != side);
        self.extend(is_human.then_some(side));
    }

    pub fn has_fighter(&self, who: FighterId, bout: &Playthrough) -> bool {
        self.contains(&bout.setup().entrant(who).side)
    }

    /// Whether a person's side has had a turn, by his choice or by the AI's. Until then he has nothing to lose.
    pub fn have_begun(&self, bout: &Playthrough) -> bool {
        let is_their_turn =
            |entry: &LogEntry| entry.event.turn_of().is_some_and(|who| self.has_fighter(who, bout));
        !self.is_empty() && (bout.has_human_choice() || bout.log().iter().any(is_their_turn))
    }

    /// The bout's open question, if it is for a person to answer.
    pub fn question<'a>(&self, bout: &'a Playthrough) -> Option<&'a Question> {
        bout.engine().question().filter(|question| self.has_fighter(question.who(), bout))
    }

    /// Play and Watch show the same bout, and differ only in whether anyone commands a side.
    pub fn screen(&self) -> Screen {
        if self.is_empty() { Screen::Watch } else { Screen::Play }
    }
}
