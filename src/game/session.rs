//! The bout on the table, and who is playing each side of it.

use bevy::prelude::*;

use crate::ai::Decision;
use crate::combat::{
    BoutView, Choice, Engine, Event, FighterId, LogEntry, Maneuver, Question, Refusal, Setup,
    SideId,
};
use crate::content::{Design, Problems};
use crate::replay::{EditTiming, Playthrough};

/// The one bout that every panel shows.
#[derive(Resource)]
pub struct Session {
    playthrough: Playthrough,
    /// The sides that people command. Their doctrines play the rest.
    people: Vec<SideId>,
    /// While paused the AI waits, and nothing more of the log is played.
    pub paused: bool,
    opened: u32,
    revision: u32,
    /// Before each Move that a person has made: the position, and the length of the log.
    moves: Vec<(usize, usize)>,
}

impl Session {
    pub fn new(playthrough: Playthrough, people: Vec<SideId>) -> Self {
        Self { playthrough, people, paused: false, opened: 0, revision: 0, moves: Vec::new() }
    }

    pub fn playthrough(&self) -> &Playthrough {
        &self.playthrough
    }

    /// For anything that only adds to the log, such as loading the dice.
    pub fn playthrough_mut(&mut self) -> &mut Playthrough {
        &mut self.playthrough
    }

    pub fn design(&self) -> &Design {
        self.playthrough.design()
    }

    pub fn engine(&self) -> &Engine {
        self.playthrough.engine()
    }

    pub fn setup(&self) -> &Setup {
        self.engine().setup()
    }

    pub fn view(&self) -> BoutView<'_> {
        self.engine().view()
    }

    pub fn log(&self) -> &[LogEntry] {
        self.engine().log()
    }

    /// Goes up each time [`Self::open`] puts another scenario on the table.
    pub fn opened(&self) -> u32 {
        self.opened
    }

    /// Goes up whenever the log is replaced or cut short, so what was built from it is stale.
    pub fn revision(&self) -> u32 {
        self.revision
    }

    /// Starts on another scenario.
    pub fn open(&mut self, playthrough: Playthrough, people: Vec<SideId>) {
        self.opened += 1;
        self.people = people;
        self.replace(playthrough);
    }

    /// Starts another bout of the scenario being tuned, with the same people playing.
    pub fn replace(&mut self, playthrough: Playthrough) {
        self.playthrough = playthrough;
        self.paused = false;
        self.revision += 1;
        self.moves.clear();
    }

    /// Starts bout `index` of `seed` under `design`.
    pub fn restart(&mut self, design: Design, seed: u64, index: u64) -> Result<(), Problems> {
        self.replace(Playthrough::new(design, seed, index)?);
        Ok(())
    }

    /// Starts the seed's next bout.
    pub fn rematch(&mut self) -> Result<(), Problems> {
        let (seed, index) = (self.playthrough.seed(), self.playthrough.index());
        self.restart(self.design().clone(), seed, index.wrapping_add(1))
    }

    /// Changes the rules of the running bout.
    pub fn retune(&mut self, design: Design) -> Result<EditTiming, Problems> {
        self.playthrough.edit_design(design)
    }

    /// For anything that cuts the log short, such as a rewind.
    pub fn rewrite<T>(&mut self, change: impl FnOnce(&mut Playthrough) -> T) -> T {
        self.revision += 1;
        self.moves.clear();
        change(&mut self.playthrough)
    }

    pub fn people(&self) -> &[SideId] {
        &self.people
    }

    pub fn is_person(&self, side: SideId) -> bool {
        self.people.contains(&side)
    }

    /// Gives a side to a person, or back to its doctrine.
    pub fn set_person(&mut self, side: SideId, is_person: bool) {
        self.people.retain(|&other| other != side);
        self.people.extend(is_person.then_some(side));
    }

    /// The open question, if it is for a person to answer.
    pub fn question_for_person(&self) -> Option<&Question> {
        let question = self.engine().question()?;
        self.is_person(self.setup().entrant(question.who()).side).then_some(question)
    }

    /// Whether the bout is waiting for the AI.
    pub fn is_for_the_ai(&self) -> bool {
        !self.playthrough.is_over() && self.question_for_person().is_none()
    }

    /// The AI answers, as it did before if the bout has been wound back.
    pub fn let_ai_choose(&mut self) {
        self.playthrough.step();
    }

    /// The AI answers for a person.
    pub fn delegate(&mut self) {
        self.playthrough.drop_inputs_ahead();
        self.playthrough.step();
    }

    /// A person answers.
    pub fn answer(&mut self, choice: Choice) -> Result<(), Refusal> {
        let before = (self.playthrough.position(), self.log().len());
        let (is_turn, is_move) = match &choice {
            Choice::Act(action) => (true, action.maneuver == Maneuver::Move),
            _ => (false, false),
        };
        self.playthrough.answer(choice)?;
        if is_move {
            self.moves.push(before);
        } else if is_turn {
            self.moves.clear();
        }
        self.paused = false;
        Ok(())
    }

    /// Whether a person's last Move has been followed by no die and no change of the rules.
    pub fn can_take_back(&self) -> bool {
        let is_final = |entry: &LogEntry| match &entry.event {
            Event::Roll(_) | Event::Hp { .. } | Event::Edit { .. } => true,
            Event::Note(note) => note.die().is_some(),
            _ => false,
        };
        self.moves
            .last()
            .is_some_and(|&(_, entries)| !self.log().iter().skip(entries).any(is_final))
    }

    pub fn take_back(&mut self) -> Result<(), &'static str> {
        if self.moves.is_empty() {
            return Err("There is no move to take back");
        }
        let allowed = self.can_take_back();
        let (position, _) =
            self.moves.pop_if(|_| allowed).ok_or("A die has been rolled since that move")?;
        self.playthrough.seek(position);
        self.playthrough.drop_inputs_ahead();
        self.revision += 1;
        Ok(())
    }

    /// Who takes the first turn at or after this entry of the log.
    pub fn actor_from(&self, entry: usize) -> Option<FighterId> {
        self.log().iter().skip(entry).find_map(|entry| match entry.event {
            Event::Turn { who, .. } => Some(who),
            _ => None,
        })
    }

    /// Whose turn it is after so many entries of the log, unless the bout is over by then.
    pub fn actor_before(&self, entries: usize) -> Option<FighterId> {
        let latest = self.log().iter().take(entries).rev().find_map(|entry| match entry.event {
            Event::Turn { who, .. } => Some(Some(who)),
            Event::End { .. } => Some(None),
            _ => None,
        });
        latest.flatten()
    }

    /// The AI's choice that led straight to this entry of the log, if one did.
    pub fn reason_for(&self, entry: usize) -> Option<&Decision> {
        let (first, decision) =
            self.playthrough.decisions().rev().find(|&(first, _)| first <= entry)?;
        let is_deed = |entry: &LogEntry| {
            matches!(entry.event, Event::Turn { .. } | Event::Roll(_) | Event::Undefended { .. })
        };
        (!self.log()[first..entry].iter().any(is_deed)).then_some(decision)
    }

    /// The last turn that the AI chose for this fighter.
    pub fn last_plan_of(&self, who: FighterId) -> Option<&Decision> {
        let mut turns = self
            .playthrough
            .decisions()
            .rev()
            .filter(|(_, decision)| matches!(decision.choice, Choice::Act(_)));
        turns.find(|&(entry, _)| self.actor_from(entry) == Some(who)).map(|(_, decision)| decision)
    }
}
