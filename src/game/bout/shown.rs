//! What a panel needs to know of the bout, as far as the board has shown it.

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{current::CurrentBout, human_sides::HumanSides, playback::Playback};
use crate::ai::Decision;
use crate::combat::d20::Act;
use crate::combat::{Choice, Event, FighterId, LogEntry, Purpose, Question};

/// Reads as the [`CurrentBout`], together with who is playing it and how much has been shown.
#[derive(SystemParam, Deref)]
pub struct ShownBout<'w> {
    #[deref]
    pub current: Res<'w, CurrentBout>,
    pub humans: Res<'w, HumanSides>,
    pub playback: Res<'w, Playback>,
}

impl ShownBout<'_> {
    pub fn shown_log(&self) -> &[LogEntry] {
        &self.log()[..self.playback.shown.min(self.log().len())]
    }

    /// The turns that the AI has chosen and the board has come to, newest first.
    pub fn shown_ai_turns(&self) -> impl Iterator<Item = (FighterId, &Decision)> {
        let shown = self.decisions().rev().filter(|&(entry, _)| entry < self.playback.shown);
        let turns = shown.filter(|&(entry, decision)| match decision.choice {
            // Why he ends his turn is of interest only if he has done nothing else in it.
            Choice::Do(Act::EndTurn) => self.log()[entry].event.turn_of().is_some(),
            Choice::Act(_) | Choice::Do(_) => true,
            _ => false,
        });
        turns.filter_map(|(entry, decision)| Some((self.next_to_act_from(entry)?, decision)))
    }

    pub fn is_caught_up(&self) -> bool {
        self.playback.is_caught_up(self)
    }

    /// The question for a person, once all that led up to it has been shown.
    pub fn human_question(&self) -> Option<&Question> {
        self.humans
            .question(self)
            .filter(|_| self.playback.is_at_end(self) && !self.playback.is_delegated(self))
    }

    pub fn round(&self) -> u32 {
        let shown = self.shown_log().last().map_or(1, |entry| entry.round.max(1));
        self.human_question().map_or(shown, |_| self.engine().progress().round)
    }

    /// Whose turn is on show, unless that is the end of the bout.
    pub fn whose_turn(&self) -> Option<FighterId> {
        let question = self.human_question().filter(|_| self.is_caught_up());
        if let Some(
            Question::Maneuver(_) | Question::Dilemma(_) | Question::Bonus(_) | Question::Soak(_),
        ) = question
        {
            return self.engine().progress().acting();
        }
        self.shown_log().iter().rev().find_map(|entry| match entry.event {
            Event::Turn { who, .. } | Event::TurnBegan { who, .. } => Some(Some(who)),
            // A death save is the whole turn of one who is dying.
            Event::Roll(ref roll) if roll.purpose == Purpose::Death && roll.versus.is_some() => {
                Some(Some(roll.who))
            }
            Event::End { .. } => Some(None),
            _ => None,
        })?
    }
}
