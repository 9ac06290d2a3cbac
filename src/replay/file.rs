//! The replay file: one self-contained JSON document, with a line for each input and each event.

use std::{
    io::{self, Write},
    path::Path,
};

use serde::{Deserialize, Serialize, de::IgnoredAny};
use serde_json::{Value, json};

use super::{
    Answers, BoutTally, Playtester, Playthrough,
    input::{BoutInput, ResumePoint, deserialize_design},
};
use crate::{
    combat::{Choice, LogEntry, SideId},
    content::{Design, Problem, Problems},
    platform::files,
};

/// The newest version of the replay format, and the one that is written.
const REPLAY_FORMAT: u64 = 2;
const MAX_REPLAY_BYTES: u64 = 256 << 20;

/// A saved bout, finished or not. It plays with no other file present.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Replay {
    format: u64,
    /// The version of Winded that saved it.
    pub winded: String,
    /// What the player thought of the bout.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub note: String,
    /// Set if it is a playtest's result, even where no question was answered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answers: Option<Answers>,
    /// Who played it, if it is a playtest's result in format 2 or later.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub player: Option<Playtester>,
    /// What that player chose to be called.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub player_name: String,
    /// When he last changed his answers or his note, in seconds since 1970.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub answered_at: Option<u64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub tally: Option<BoutTally>,
    /// Whether a person wound it back past a roll, and chose again.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub second_try: bool,
    /// The sides that people commanded.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub people: Vec<SideId>,
    pub seed: u64,
    /// Which bout of that seed it is.
    pub index: u64,
    /// The design that it began with.
    #[serde(deserialize_with = "deserialize_design")]
    pub design: Design,
    /// Set if the bout once went on from a stored state, because the engine had changed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) resumed_from: Option<ResumePoint>,
    /// The latest state, to go on from if a re-run of the inputs differs from the log.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) state: Option<ResumePoint>,
    /// Which of the inputs the AI chose, if people played too.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) chosen_by_ai: Vec<usize>,
    pub(super) inputs: Vec<BoutInput>,
    pub(super) log: Vec<LogEntry>,
}

impl Playthrough {
    /// The bout up to its current position, ready to be saved.
    pub fn replay(&self) -> Replay {
        let mut replay = Replay {
            format: REPLAY_FORMAT,
            winded: env!("CARGO_PKG_VERSION").to_owned(),
            note: String::new(),
            answers: None,
            player: None,
            player_name: String::new(),
            answered_at: None,
            tally: None,
            second_try: self.is_second_try,
            people: Vec::new(),
            chosen_by_ai: Vec::new(),
            seed: self.seed(),
            index: self.index(),
            design: self.initial_design.clone(),
            resumed_from: self.resumed_from.as_ref().map(|(point, _)| point.clone()),
            state: self.resume_point_here(),
            inputs: self.record[..self.position()]
                .iter()
                .map(|played| played.input.clone())
                .collect(),
            log: self.log().to_vec(),
        };
        if replay.state.is_none() {
            replay.state = replay.resume_point_before_last_turn();
        }
        replay
    }

    /// The same, for a bout in which `people` command these sides.
    pub fn replay_with(&self, people: &[SideId]) -> Replay {
        let positions = (0..self.position()).filter(|_| !people.is_empty());
        let chosen_by_ai = positions.filter(|&at| self.record[at].is_by_ai).collect();
        Replay { people: people.into(), chosen_by_ai, ..self.replay() }
    }

    fn resume_point_here(&self) -> Option<ResumePoint> {
        Some(ResumePoint {
            inputs: self.position(),
            log_len: self.log().len(),
            checkpoint: self.engine().checkpoint()?,
        })
    }
}

impl Replay {
    /// The bout in a file, or the first of several.
    pub fn load(path: &Path) -> Result<Self, Problems> {
        Self::load_all(path).swap_remove(0)
    }

    /// The bout in a replay file, or the bout in each link of any other text, such as a saved message.
    pub fn load_all(path: &Path) -> Vec<Result<Self, Problems>> {
        // A bout that was saved as "war drama" was given its extension unasked.
        let with_extension = path.with_added_extension("json");
        let path = if !files::exists(path) && files::exists(&with_extension) {
            &with_extension
        } else {
            path
        };
        match files::read_text(path, MAX_REPLAY_BYTES) {
            Ok(text) => Self::parse_all(&path.display().to_string(), &text),
            Err(error) => vec![Err(error.into())],
        }
    }

    /// Reads the text of a replay. `name` is what errors call it.
    pub fn parse(name: &str, text: &str) -> Result<Self, Problems> {
        #[derive(Deserialize)]
        struct FormatVersion {
            format: u64,
            #[serde(default)]
            winded: Option<String>,
            /// Only a replay in brief has it.
            fight: Option<IgnoredAny>,
        }

        let unreadable = |error: serde_json::Error| {
            let help =
                if error.is_eof() || (text.starts_with('{') && !text.trim_end().ends_with('}')) {
                    "the file has been cut short"
                } else {
                    "`winded bout SCENARIO --save FILE` writes one"
                };
            Problem::new(format!("{name} cannot be read as a replay: {error}")).help(help)
        };
        let FormatVersion { format, winded, fight } =
            serde_json::from_str(text).map_err(unreadable)?;
        if !(1..=REPLAY_FORMAT).contains(&format) {
            let by =
                winded.map(|version| format!(", saved by Winded {version}")).unwrap_or_default();
            let message = format!(
                "{name} is replay format {format}{by}, and this Winded reads up to format {REPLAY_FORMAT}"
            );
            return Err(Problem::new(message).help("it needs a newer Winded").into());
        }
        let damaged = |fault: String| Problems::new(format!("{name} is damaged: {fault}"));
        if fight.is_some() {
            let brief = serde_json::from_str(text).map_err(unreadable)?;
            return Self::from_brief(brief).map_err(damaged);
        }
        let replay: Self = serde_json::from_str(text).map_err(unreadable)?;
        replay.validate().map_err(damaged)?;
        Ok(replay)
    }

    /// Whether the file at `path` begins as a replay does.
    pub fn is_replay(path: &Path) -> bool {
        let start = String::from_utf8_lossy(&files::peek(path, 100)).into_owned();
        start.split('"').skip(1).step_by(2).take(2).eq(["format", "winded"])
    }

    /// Whether a file that starts with `header` is a replay with no note and no human player.
    pub fn is_header_of_ai_bout(header: &str) -> bool {
        // `note` and `people` would come before `seed`.
        let quoted: Vec<&str> = header.split('"').skip(1).step_by(2).collect();
        matches!(quoted[..], ["format", "winded", _, "seed", ..])
    }

    /// Writes it, leaving any older file whole if that fails.
    pub fn save(&self, path: &Path) -> Result<(), Problems> {
        Ok(files::write_with(path, |file| self.write_to(file))?)
    }

    /// Writes the file a line at a time: as one JSON value, a long bout would take gigabytes.
    fn write_to(&self, file: &mut dyn Write) -> io::Result<()> {
        let mut size = 0;
        let mut write = |text: &str| {
            size += text.len() as u64;
            if size > MAX_REPLAY_BYTES {
                let limit = MAX_REPLAY_BYTES >> 20;
                return Err(io::Error::other(format!(
                    "the bout is over the limit of {limit} MiB for a replay"
                )));
            }
            file.write_all(text.as_bytes())
        };
        let Value::Object(fields) = json!(self.without_inputs_or_log()) else {
            unreachable!("a replay is a table with text keys")
        };
        for (at, (key, value)) in fields.into_iter().enumerate() {
            write(&format!("{}\n\"{key}\": ", if at == 0 { '{' } else { ',' }))?;
            let items: Box<dyn Iterator<Item = Value>> = match (key.as_str(), value) {
                ("inputs", _) => Box::new(self.inputs.iter().map(|input| json!(input))),
                ("log", _) => Box::new(self.log.iter().map(|entry| json!(entry))),
                (_, Value::Array(items)) => Box::new(items.into_iter()),
                (_, value) => {
                    write(&value.to_string())?;
                    continue;
                }
            };
            write("[\n")?;
            for (at, item) in items.enumerate() {
                write(&format!("{}{item}", if at == 0 { "" } else { ",\n" }))?;
            }
            write("\n]")?;
        }
        write("\n}\n")
    }

    pub(super) fn without_inputs_or_log(&self) -> Self {
        Self {
            winded: self.winded.clone(),
            note: self.note.clone(),
            answers: self.answers.clone(),
            player_name: self.player_name.clone(),
            tally: self.tally.clone(),
            people: self.people.clone(),
            chosen_by_ai: self.chosen_by_ai.clone(),
            design: self.design.clone(),
            resumed_from: self.resumed_from.clone(),
            state: self.state.clone(),
            inputs: Vec::new(),
            log: Vec::new(),
            ..*self
        }
    }

    /// The text of its file.
    pub fn to_json(&self) -> Result<String, Problems> {
        let mut bytes = Vec::new();
        self.write_to(&mut bytes).map_err(|error| Problems::new(error.to_string()))?;
        Ok(String::from_utf8(bytes).expect("JSON is UTF-8"))
    }

    /// Whether the two are one playing of one bout, whatever was said of it afterwards.
    pub fn is_same_bout(&self, other: &Self) -> bool {
        (self.seed, self.index, &self.inputs, &self.people)
            == (other.seed, other.index, &other.inputs, &other.people)
            && self.design.plays_like(&other.design)
    }

    /// Whether it should replace `other`, which is the same bout. The later answers do. Where that is
    /// not known, as in format 1, it is those that say more.
    pub fn corrects(&self, other: &Self) -> bool {
        let rank = |Self { answered_at, answers, note, log, .. }: &Self| {
            (*answered_at, answers.iter().flatten().count(), note.len(), log.len())
        };
        rank(self) > rank(other)
    }

    pub fn has_forced_dice(&self) -> bool {
        self.inputs.iter().any(|input| matches!(input, BoutInput::Dice(_)))
    }

    pub fn has_edits(&self) -> bool {
        self.inputs.iter().any(|input| matches!(input, BoutInput::Edit { .. }))
    }

    pub fn log(&self) -> &[LogEntry] {
        &self.log
    }

    /// A checkpoint cannot be taken in mid-turn, so a bout saved at a defence stores the turn's
    /// start.
    fn resume_point_before_last_turn(&self) -> Option<ResumePoint> {
        let turn = self
            .inputs
            .iter()
            .rposition(|input| matches!(input, BoutInput::Choice(Choice::Act(_) | Choice::Do(_))));
        let mut bout = self.rewound_to(self.resumed_from.as_ref()).ok()?;
        bout.seek(turn?);
        bout.resume_point_here()
    }
}
