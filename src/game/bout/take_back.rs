//! Taking back a Move, or an act of a d20 turn, for as long as nothing has come of it.

use bevy::prelude::*;

use crate::combat::d20::Act;
use crate::combat::{Choice, Event, LogEntry, Maneuver, Refusal};
use crate::replay::Playthrough;

/// Where the bout stood before each of the Moves that a person has made in a row.
#[derive(Resource, Default)]
pub struct MoveHistory(Vec<BeforeMove>);

struct BeforeMove {
    position: usize,
    log_length: usize,
}

impl MoveHistory {
    /// Gives the bout a person's answer, and remembers it if it is a Move.
    pub fn answer(&mut self, bout: &mut Playthrough, choice: Choice) -> Result<(), Refusal> {
        let before = BeforeMove { position: bout.position(), log_length: bout.log().len() };
        bout.answer(choice.clone())?;
        match choice {
            Choice::Act(action) if action.maneuver == Maneuver::Move => self.0.push(before),
            Choice::Act(_) | Choice::Do(Act::EndTurn) => self.0.clear(),
            Choice::Do(_) => self.0.push(before),
            _ => {}
        }
        Ok(())
    }

    /// The same for a later act of one order, which is taken back together with the first.
    pub fn follow_up(&mut self, bout: &mut Playthrough, choice: Choice) -> Result<(), Refusal> {
        let remembered = self.0.len();
        self.answer(bout, choice)?;
        self.0.truncate(remembered);
        Ok(())
    }

    /// Whether the last Move has been followed by no die and no change of the rules.
    pub fn can_take_back(&self, bout: &Playthrough) -> bool {
        let is_final = |LogEntry { event, .. }: &LogEntry| {
            event.rolls_dice()
                || matches!(
                    event,
                    Event::Hp { .. } | Event::Edit { .. } | Event::Act { act: Act::EndTurn, .. }
                )
        };
        self.0.last().is_some_and(|last| !bout.log().iter().skip(last.log_length).any(is_final))
    }

    /// Cuts the log short, so on success the caller triggers `LogReplaced`.
    pub fn take_back(&mut self, bout: &mut Playthrough) -> Result<(), &'static str> {
        if self.0.is_empty() {
            return Err("There is no move to take back");
        }
        let is_allowed = self.can_take_back(bout);
        let last = self.0.pop_if(|_| is_allowed).ok_or("A die has been rolled since that move")?;
        bout.seek(last.position);
        bout.drop_inputs_ahead();
        Ok(())
    }
}
