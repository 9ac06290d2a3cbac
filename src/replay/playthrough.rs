//! One bout, played an input at a time, that can be wound back to any of them.

use super::record::{Foothold, Input};
use crate::{
    ai::{Ai, Decision, Matchup},
    combat::{Choice, Engine, LogEntry, Refusal, Setup},
    content::{Design, Problems, value_text},
    dice::LoadedRoll,
};

/// A bout with its record: every choice, edit and forced die so far.
///
/// Its *position* counts the inputs played. Seeking back keeps the later ones, to be played again,
/// until something different is done in their place.
///
/// ```
/// use winded::internals::{content::Library, lab::replay::Playthrough};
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
    pub(super) opening: Design,
    first_matchup: Matchup,
    seed: u64,
    index: u64,
    /// Set if what came before it could not be re-run, and is known only from its log.
    pub(super) foothold: Option<(Foothold, Vec<LogEntry>)>,
    pub(super) record: Vec<Recorded>,
    position: usize,
    design: Design,
    matchup: Matchup,
    engine: Engine,
    ai: Ai,
}

pub(super) struct Recorded {
    pub input: Input,
    /// How long the log was before it.
    pub entries: usize,
    /// The AI's thinking, if the AI chose.
    pub decision: Option<Decision>,
}

/// When an edit takes effect.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Timing {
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
        let (opening, first_matchup) = (design.clone(), matchup.clone());
        Ok(Self {
            opening,
            first_matchup,
            seed,
            index,
            foothold: None,
            record: Vec::new(),
            position: 0,
            design,
            matchup,
            engine,
            ai,
        })
    }

    /// The design as last edited, including whatever waits for the next bout.
    pub fn design(&self) -> &Design {
        &self.design
    }

    /// The design that the bout began with.
    pub fn opening(&self) -> &Design {
        &self.opening
    }

    /// The seed of its dice.
    pub fn seed(&self) -> u64 {
        self.seed
    }

    /// Which bout of that seed it is.
    pub fn index(&self) -> u64 {
        self.index
    }

    /// The bout as it stands.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// What is being played now.
    pub fn setup(&self) -> &Setup {
        self.engine.setup()
    }

    /// All that has happened up to the current position.
    pub fn log(&self) -> &[LogEntry] {
        self.engine.log()
    }

    /// Whether the bout has ended.
    pub fn is_over(&self) -> bool {
        self.engine.question().is_none()
    }

    /// What the AI would answer to the pending question, and why.
    pub fn advice(&mut self) -> Option<Decision> {
        (!self.is_over()).then(|| self.ai.explain(&self.engine))
    }

    /// Each choice that the AI has made so far, with the index of the first log entry that followed.
    pub fn decisions(&self) -> impl DoubleEndedIterator<Item = (usize, &Decision)> {
        self.record[..self.position]
            .iter()
            .filter_map(|played| Some((played.entries, played.decision.as_ref()?)))
    }

    /// Whether any question so far has been answered by someone other than the AI.
    pub fn has_a_persons_choice(&self) -> bool {
        let mut played = self.record[..self.position].iter();
        played.any(|it| matches!(it.input, Input::Choice(_)) && it.decision.is_none())
    }

    /// Answers the pending question. A refusal changes nothing.
    pub fn answer(&mut self, choice: Choice) -> Result<(), Refusal> {
        self.choose(choice, None)
    }

    /// Plays the next recorded input, or else lets the AI answer. False once nothing is left to do.
    pub fn step(&mut self) -> bool {
        self.redo()
            || self.advice().is_some_and(|decision| {
                self.choose(decision.choice.clone(), Some(decision)).is_ok()
            })
    }

    /// Steps to the end of the bout.
    pub fn play_out(&mut self) {
        while self.step() {}
    }

    /// Goes on under `design`, and writes in the log what changed. A bad design changes nothing.
    pub fn retune(&mut self, design: Design) -> Result<Timing, Problems> {
        let wanted = design.matchup()?;
        if self.is_over() || design == self.design {
            let timing = if design == self.design { Timing::Now } else { Timing::NextBout };
            self.design = design;
            return Ok(timing);
        }
        let changes = changes(&self.design, &design);
        let entries = self.log().len();
        let timing = self.edit(&changes, &design, &wanted);
        self.branch(Recorded { input: Input::Edit { changes, design }, entries, decision: None });
        Ok(timing)
    }

    /// Fixes the faces of a coming roll, which the log will mark as forced.
    pub fn force(&mut self, loaded: LoadedRoll) {
        self.engine.load_dice(loaded.clone());
        self.branch(Recorded {
            input: Input::Dice(loaded),
            entries: self.log().len(),
            decision: None,
        });
    }

    /// How many inputs have been played.
    pub fn position(&self) -> usize {
        self.position
    }

    /// The positions that [`Self::seek`] can reach.
    pub fn positions(&self) -> std::ops::RangeInclusive<usize> {
        self.foothold.as_ref().map_or(0, |(foothold, _)| foothold.inputs)..=self.record.len()
    }

    /// Whether inputs lie ahead that have been played before.
    pub fn has_future(&self) -> bool {
        self.position < self.record.len()
    }

    /// Forgets the inputs that lie ahead, so that [`Self::step`] asks the AI afresh.
    pub fn forget_future(&mut self) {
        self.record.truncate(self.position);
    }

    /// The latest position at which log entry number `entry` had yet to happen.
    pub fn position_before(&self, entry: usize) -> usize {
        let reached = self.record.partition_point(|recorded| recorded.entries <= entry);
        let is_at_the_end = !self.has_future() && self.log().len() <= entry;
        if is_at_the_end {
            self.position
        } else {
            reached.saturating_sub(1).max(*self.positions().start())
        }
    }

    /// Goes back, or forward again, to the nearest reachable position. The dice stay the same.
    pub fn seek(&mut self, position: usize) {
        if position < self.position {
            self.restart().expect("a start that has been made once can be made again");
        }
        while self.position < position && self.redo() {}
    }

    fn choose(&mut self, choice: Choice, decision: Option<Decision>) -> Result<(), Refusal> {
        let entries = self.log().len();
        self.engine.answer(choice.clone())?;
        self.branch(Recorded { input: Input::Choice(choice), entries, decision });
        Ok(())
    }

    /// Records an input that has just been played, in place of whatever lay ahead.
    fn branch(&mut self, played: Recorded) {
        self.forget_future();
        self.record.push(played);
        self.position += 1;
    }

    fn redo(&mut self) -> bool {
        self.try_redo().is_ok_and(|played| played)
    }

    /// Plays the next recorded input, if there is one. Only a record from a file can be refused.
    pub(super) fn try_redo(&mut self) -> Result<bool, Problems> {
        let entries = self.log().len();
        let Some(next) = self.record.get_mut(self.position) else { return Ok(false) };
        next.entries = entries;
        match next.input.clone() {
            Input::Choice(choice) => {
                self.engine.answer(choice).map_err(|refusal| Problems::new(refusal.to_string()))?;
            }
            Input::Edit { changes, design } => {
                self.edit(&changes, &design, &design.matchup()?);
            }
            Input::Dice(loaded) => self.engine.load_dice(loaded),
        }
        self.position += 1;
        Ok(true)
    }

    fn edit(&mut self, changes: &[String], design: &Design, wanted: &Matchup) -> Timing {
        for change in changes {
            self.engine.record_edit(change);
        }
        let whole = self.engine.retune(wanted.setup.clone());
        // Whoever the edit has removed fights on to the end of this bout, as he did before.
        for id in self.setup().ids() {
            if let Some(same) = wanted.setup.fighter_named(self.setup().name_of(id)) {
                self.matchup.doctrines[id.index()] = wanted.doctrines[same.index()].clone();
            }
        }
        self.matchup.setup = self.engine.setup().clone();
        self.ai = Ai::new(&self.matchup);
        self.design = design.clone();
        if whole { Timing::Now } else { Timing::NextBout }
    }

    /// Goes back to the earliest position.
    pub(super) fn restart(&mut self) -> Result<(), Problems> {
        (self.design, self.matchup, self.position) =
            (self.opening.clone(), self.first_matchup.clone(), 0);
        self.engine = Engine::new(self.matchup.setup.clone());
        self.engine.start(self.seed, self.index);
        self.ai = Ai::new(&self.matchup);
        let Some((foothold, history)) = self.foothold.clone() else { return Ok(()) };
        for earlier in 0..foothold.inputs {
            if let Input::Edit { design, .. } = self.record[earlier].input.clone() {
                self.edit(&[], &design, &design.matchup()?);
            }
        }
        // A checkpoint holds no dice, and the bout's own would repeat its opening rolls.
        let index = self.index ^ (foothold.entries as u64).rotate_right(32);
        self.engine
            .resume(&foothold.checkpoint, self.seed, index)
            .map_err(|error| Problems::new(error.to_string()))?;
        self.engine.restore_log(history);
        self.position = foothold.inputs;
        Ok(())
    }
}

/// The lines that an edit writes in the log.
fn changes(before: &Design, after: &Design) -> Vec<String> {
    /// Another ruleset, say, differs in more settings than anyone would read.
    const LISTED: usize = 6;

    let differences = before.differences(after);
    let listed = differences
        .iter()
        .take(LISTED)
        .map(|it| format!("{} from {} to {}", it.key, value_text(&it.from), value_text(&it.to)));
    let rest = (differences.len() > LISTED)
        .then(|| format!("{} more settings", differences.len() - LISTED));
    listed.chain(rest).collect()
}
