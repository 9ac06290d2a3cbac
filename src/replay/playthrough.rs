//! One bout, played an input at a time, that can be rewound to any of them.

use std::sync::Arc;

use super::input::{BoutInput, ResumePoint};
use crate::{
    ai::{Ai, AiDefenders, Decision, Matchup},
    combat::{Choice, Engine, LogEntry, Refusal, Setup, SideId},
    content::{Design, Problems},
    dice::{LoadedRoll, Stream},
};

/// A bout with its record: every choice, edit and forced die so far.
///
/// Its *position* counts the inputs played. Seeking back keeps the later ones, to be played again,
/// until something different is done in their place.
///
/// ```
/// use winded::internals::{content::Library, replay::Playthrough};
///
/// let mut bout = Playthrough::new(Library::standard().scenario("duel")?, 7, 0)?;
/// bout.play_out();
/// let whole = bout.log().to_vec();
/// bout.seek(3);
/// bout.play_out();
/// assert_eq!(bout.log(), whole);
/// # Ok::<(), winded::internals::content::Problems>(())
/// ```
pub struct Playthrough {
    pub(super) initial_design: Design,
    initial_matchup: Matchup,
    seed: u64,
    index: u64,
    /// Set if the bout's start could not be re-run: where it goes on from, and the log until then.
    pub(super) resumed_from: Option<(ResumePoint, Vec<LogEntry>)>,
    pub(super) record: Vec<RecordedInput>,
    position: usize,
    /// The furthest position from which it has been wound back past a roll.
    dice_seen_until: usize,
    /// Whether a person has made a choice with dice to come that he had seen already.
    pub(super) is_second_try: bool,
    design: Design,
    pub(super) matchup: Matchup,
    /// The setup at the start and after each edit, with the first entry of the log that it holds for.
    setups: Vec<(usize, Arc<Setup>)>,
    engine: Engine,
    ai: Ai,
}

pub(super) struct RecordedInput {
    pub input: BoutInput,
    /// How long the log was before this input.
    pub log_len: usize,
    pub is_by_ai: bool,
    /// The AI's reasons, if the AI chose. A file does not keep them.
    pub decision: Option<Decision>,
}

impl RecordedInput {
    pub fn new(input: BoutInput, log_len: usize) -> Self {
        Self { input, log_len, is_by_ai: false, decision: None }
    }
}

/// When an edit takes effect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum EditTiming {
    /// All of it, at the next step.
    Now,
    /// Some or all of it waits for the next bout: a head count, say, or the map.
    NextBout,
}

impl Playthrough {
    /// Begins bout `index` of `seed`: the very bout that a simulation plays under that number.
    pub fn new(design: Design, seed: u64, index: u64) -> Result<Self, Problems> {
        let matchup = design.matchup()?;
        let mut engine = Engine::new(matchup.setup.clone());
        engine.start(seed, index);
        let ai = Ai::new(&matchup);
        let initial_design = design.clone();
        let initial_matchup = matchup.clone();
        Ok(Self {
            initial_design,
            initial_matchup,
            seed,
            index,
            resumed_from: None,
            record: Vec::new(),
            position: 0,
            dice_seen_until: 0,
            is_second_try: false,
            design,
            setups: vec![(0, matchup.setup.clone())],
            matchup,
            engine,
            ai,
        })
    }

    /// The design as last edited, including whatever waits for the next bout.
    pub fn design(&self) -> &Design {
        &self.design
    }

    pub fn initial_design(&self) -> &Design {
        &self.initial_design
    }

    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Which bout of that seed it is.
    pub fn index(&self) -> u64 {
        self.index
    }

    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    pub fn setup(&self) -> &Setup {
        self.engine.setup()
    }

    /// Each setup that has been in force, with the first entry of the log that it holds for.
    pub fn setups(&self) -> &[(usize, Arc<Setup>)] {
        &self.setups
    }

    /// The setup that was in force at this entry of the log.
    pub fn setup_at(&self, entry: usize) -> &Setup {
        self.setups
            .iter()
            .rfind(|(from, _)| *from <= entry)
            .map_or(self.setup(), |(_, setup)| setup)
    }

    /// All that has happened up to the current position.
    pub fn log(&self) -> &[LogEntry] {
        self.engine.log()
    }

    pub fn is_over(&self) -> bool {
        self.engine.question().is_none()
    }

    /// How those who are not on the sides of `people` will defend.
    pub fn defenders<'a>(&'a self, people: &'a [SideId]) -> AiDefenders<'a> {
        AiDefenders { ai: &self.ai, people }
    }

    /// What the AI would answer to the pending question, and why.
    pub fn ai_decision(&mut self) -> Option<Decision> {
        (!self.is_over()).then(|| self.ai.explain(&self.engine))
    }

    /// Each choice that the AI has made so far, with the index of the first log entry that followed.
    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = (usize, &Decision)> {
        self.record[..self.position]
            .iter()
            .filter_map(|played| Some((played.log_len, played.decision.as_ref()?)))
    }

    /// Whether any question so far has been answered by someone other than the AI.
    pub fn has_human_choice(&self) -> bool {
        self.human_choices() > 0
    }

    pub fn human_choices(&self) -> usize {
        let played = self.record[..self.position].iter();
        played
            .filter(|input| matches!(input.input, BoutInput::Choice(_)) && !input.is_by_ai)
            .count()
    }

    /// The recorded answer to the pending question, unless there is none or it was the AI's.
    pub fn human_choice_ahead(&self) -> Option<&Choice> {
        match self.record.get(self.position)? {
            RecordedInput { input: BoutInput::Choice(choice), is_by_ai: false, .. } => Some(choice),
            _ => None,
        }
    }

    /// Answers the pending question. A refusal changes nothing.
    pub fn answer(&mut self, choice: Choice) -> Result<(), Refusal> {
        self.answer_and_record(choice, None)?;
        self.is_second_try |= self.position <= self.dice_seen_until;
        Ok(())
    }

    /// Plays the next recorded input, or else lets the AI answer. False once nothing is left to do.
    pub fn step(&mut self) -> bool {
        self.redo() || self.ai_decision().is_some_and(|decision| self.follow(decision).is_ok())
    }

    /// Plays a decision that an [`Adviser`](super::Adviser) made on the pending question.
    pub fn follow(&mut self, decision: Decision) -> Result<(), Refusal> {
        self.answer_and_record(decision.choice.clone(), Some(decision))
    }

    pub fn play_out(&mut self) {
        while self.step() {}
    }

    /// Goes on under `design`, and writes in the log what changed. A bad design changes nothing.
    pub fn edit_design(&mut self, design: Design) -> Result<EditTiming, Problems> {
        let wanted = design.matchup()?;
        if self.is_over() || design == self.design {
            let timing = if design == self.design { EditTiming::Now } else { EditTiming::NextBout };
            self.design = design;
            return Ok(timing);
        }
        let (changes, words) = describe_changes(&self.design, &design);
        let log_len = self.log().len();
        self.log_changes(&changes, &words);
        let timing = self.apply_edit(&design, &wanted, log_len);
        self.record_input(RecordedInput::new(BoutInput::Edit { changes, words, design }, log_len));
        Ok(timing)
    }

    /// Fixes the faces of a coming roll, which the log will mark as forced.
    pub fn force(&mut self, loaded: LoadedRoll) {
        self.engine.load_dice(loaded.clone());
        self.record_input(RecordedInput::new(BoutInput::Dice(loaded), self.log().len()));
    }

    /// Takes back the forced roll that is waiting on `stream`, if one is.
    pub fn unforce(&mut self, stream: Option<Stream>) {
        let (unwanted, kept): (Vec<_>, Vec<_>) =
            self.engine.still_loaded().iter().cloned().partition(|loaded| loaded.stream == stream);
        if !unwanted.is_empty() {
            self.engine.unload_dice();
            self.record_input(RecordedInput::new(BoutInput::UnloadDice, self.log().len()));
            for loaded in kept {
                self.force(loaded);
            }
        }
    }

    /// How long the log was when a roll was last forced, if one has been.
    pub fn log_length_when_last_forced(&self) -> Option<usize> {
        let mut played = self.record[..self.position].iter();
        played
            .rfind(|played| matches!(played.input, BoutInput::Dice(_)))
            .map(|played| played.log_len)
    }

    /// How many inputs have been played.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The positions that [`Self::seek`] can reach.
    pub fn positions(&self) -> std::ops::RangeInclusive<usize> {
        self.resumed_from.as_ref().map_or(0, |(point, _)| point.inputs)..=self.record.len()
    }

    /// Whether it has been rewound, so that recorded inputs wait to be played again.
    pub fn has_inputs_ahead(&self) -> bool {
        self.position < self.record.len()
    }

    /// Makes [`Self::step`] ask the AI afresh after a rewind.
    pub fn drop_inputs_ahead(&mut self) {
        self.record.truncate(self.position);
    }

    /// The latest position at which log entry number `entry` had yet to happen.
    pub fn position_before(&self, entry: usize) -> usize {
        let reached = self.record.partition_point(|recorded| recorded.log_len <= entry);
        let is_at_the_end = !self.has_inputs_ahead() && self.log().len() <= entry;
        if is_at_the_end {
            self.position
        } else {
            reached.saturating_sub(1).max(*self.positions().start())
        }
    }

    /// Rewinds, or replays, to the nearest reachable position. The dice stay the same.
    pub fn seek(&mut self, position: usize) {
        if position < self.position {
            let mut undone = self.log().iter().skip(self.record[position].log_len);
            if undone.any(|entry| entry.event.rolls_dice()) {
                self.dice_seen_until = self.dice_seen_until.max(self.position);
            }
            self.restart().expect("a start that has been made once can be made again");
        }
        while self.position < position && self.redo() {}
    }

    fn answer_and_record(
        &mut self,
        choice: Choice,
        decision: Option<Decision>,
    ) -> Result<(), Refusal> {
        let log_len = self.log().len();
        self.engine.answer(choice.clone())?;
        self.record_input(RecordedInput {
            input: BoutInput::Choice(choice),
            log_len,
            is_by_ai: decision.is_some(),
            decision,
        });
        Ok(())
    }

    /// Records an input that has just been played, in place of whatever lay ahead.
    fn record_input(&mut self, played: RecordedInput) {
        self.drop_inputs_ahead();
        self.record.push(played);
        self.position += 1;
    }

    /// Whether a recorded input was played.
    fn redo(&mut self) -> bool {
        self.try_redo().unwrap_or(false)
    }

    /// Plays the next recorded input, if there is one. Only a record from a file can be refused.
    pub(super) fn try_redo(&mut self) -> Result<bool, Problems> {
        let log_len = self.log().len();
        let Some(next) = self.record.get_mut(self.position) else { return Ok(false) };
        next.log_len = log_len;
        match next.input.clone() {
            BoutInput::Choice(choice) => {
                self.engine.answer(choice).map_err(|refusal| Problems::new(refusal.to_string()))?;
            }
            BoutInput::Edit { changes, words, design } => {
                let wanted = design.matchup()?;
                self.log_changes(&changes, &words);
                self.apply_edit(&design, &wanted, log_len);
            }
            BoutInput::Dice(loaded) => self.engine.load_dice(loaded),
            BoutInput::UnloadDice => self.engine.unload_dice(),
        }
        self.position += 1;
        Ok(true)
    }

    fn log_changes(&mut self, changes: &[String], words: &[String]) {
        for (at, change) in changes.iter().enumerate() {
            self.engine.record_edit(change, words.get(at).map(String::as_str));
        }
    }

    fn apply_edit(&mut self, design: &Design, wanted: &Matchup, log_len: usize) -> EditTiming {
        let applied_in_full = self.engine.retune(wanted.setup.clone());
        // A fighter whom the edit removes keeps his doctrine, and fights on until this bout ends.
        for id in self.setup().ids() {
            if let Some(same) = wanted.setup.fighter_named(self.setup().name_of(id)) {
                self.matchup.doctrines[id.index()] = wanted.doctrines[same.index()].clone();
            }
        }
        self.matchup.setup = self.engine.setup().clone();
        self.setups.push((log_len, self.matchup.setup.clone()));
        self.ai = Ai::new(&self.matchup);
        self.design = design.clone();
        if applied_in_full { EditTiming::Now } else { EditTiming::NextBout }
    }

    /// Goes back to the earliest position.
    pub(super) fn restart(&mut self) -> Result<(), Problems> {
        self.design = self.initial_design.clone();
        self.matchup = self.initial_matchup.clone();
        self.position = 0;
        self.setups.truncate(1);
        self.engine = Engine::new(self.matchup.setup.clone());
        self.engine.start(self.seed, self.index);
        self.ai = Ai::new(&self.matchup);
        let Some((point, history)) = self.resumed_from.clone() else { return Ok(()) };
        for earlier in 0..point.inputs {
            if let BoutInput::Edit { design, .. } = self.record[earlier].input.clone() {
                self.apply_edit(&design, &design.matchup()?, self.record[earlier].log_len);
            }
        }
        // A checkpoint does not store the dice streams, and the bout's own index would repeat its
        // first rolls.
        let index = self.index ^ (point.log_len as u64).rotate_right(32);
        let checkpoint = point.checkpoint.completed_from(&history, self.engine.setup());
        self.engine
            .resume(&checkpoint, self.seed, index)
            .map_err(|error| Problems::new(error.to_string()))?;
        self.engine.restore_log(history);
        self.position = point.inputs;
        Ok(())
    }
}

/// The lines that an edit writes in the log: with keys, and in words.
fn describe_changes(before: &Design, after: &Design) -> (Vec<String>, Vec<String>) {
    /// A change of ruleset can differ in more settings than anyone would read.
    const MAX_LISTED: usize = 6;

    let differences = before.differences(after);
    let listed = differences.iter().take(MAX_LISTED);
    let listed =
        listed.map(|difference| (difference.to_string(), difference.in_words().join(". ")));
    let rest = (differences.len() > MAX_LISTED)
        .then(|| format!("{} more settings", differences.len() - MAX_LISTED));
    listed.chain(rest.map(|rest| (rest.clone(), rest))).unzip()
}
