//! A result in brief, for a link that must fit a chat message.
//!
//! It has no log, since playing its inputs again gives that. A checksum says whether they still give
//! the same one. If they do not, its tally is all that can be counted.

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::{Playthrough, Replay, input::BoutInput};
use crate::combat::{Choice, Event, LogEntry};
use crate::content::{Library, Link, LinkKind, Problems};

#[derive(Serialize, Deserialize)]
pub(super) struct BriefReplay {
    /// The design, as a scenario file that stands alone.
    fight: String,
    /// Each different choice, and whether the AI made it.
    choices: Vec<(Choice, bool)>,
    /// The inputs, by their places in `choices`.
    order: Vec<usize>,
    checksum: u32,
    /// The keys of a whole replay that say who played it, on what dice, and what he thought.
    #[serde(flatten)]
    heading: serde_json::Map<String, Value>,
}

/// The keys of a whole replay that one in brief does without.
const LEFT_OUT: [&str; 5] = ["design", "state", "chosen_by_ai", "inputs", "log"];

impl Replay {
    /// The address that brings it to `site`. It holds the replay in brief, unless that would lose something.
    pub fn link(&self, site: &str) -> Result<String, Problems> {
        let brief = self.to_brief().map(|brief| json!(brief).to_string());
        let is_faithful = |text: &String| {
            Self::parse("", text).is_ok_and(|read| read.is_same_bout(self) && read.log == self.log)
        };
        let text = brief.filter(is_faithful).map_or_else(|| self.to_json(), Ok)?;
        Link { kind: LinkKind::Result, text }.address(site)
    }

    /// `None` if anything but a choice went into it.
    fn to_brief(&self) -> Option<BriefReplay> {
        let mut choices = Vec::new();
        let mut order = Vec::new();
        for (position, input) in self.inputs.iter().enumerate() {
            let BoutInput::Choice(choice) = input else { return None };
            let made = (choice.clone(), self.chosen_by_ai.binary_search(&position).is_ok());
            order.push(choices.iter().position(|known| *known == made).unwrap_or_else(|| {
                choices.push(made);
                choices.len() - 1
            }));
        }
        let Value::Object(mut heading) = json!(self.without_inputs_or_log()) else { return None };
        heading.retain(|key, _| !LEFT_OUT.contains(&key.as_str()));
        let fight = self.design.scenario_toml();
        Some(BriefReplay { fight, choices, order, checksum: checksum(&self.log), heading })
    }

    /// If the bout does not come out as it did, the replay has its inputs and no log.
    pub(super) fn from_brief(brief: BriefReplay) -> Result<Self, String> {
        let BriefReplay { fight, choices, order, checksum: wanted, mut heading } = brief;
        let design =
            Library::standard().shared_scenario(&fight).map_err(|problems| problems.to_string())?;
        let made = order.iter().map(|&place| choices.get(place)).collect::<Option<Vec<_>>>();
        let made = made.ok_or("it names a choice that it does not have")?;
        let inputs: Vec<_> =
            made.iter().map(|(choice, _)| BoutInput::Choice(choice.clone())).collect();
        let by_ai: Vec<_> = (0..made.len()).filter(|&position| made[position].1).collect();
        let values = [json!(design), Value::Null, json!(by_ai), json!(inputs), json!([])];
        heading.extend(LEFT_OUT.map(String::from).into_iter().zip(values));
        let mut replay =
            Self::deserialize(Value::Object(heading)).map_err(|error| error.to_string())?;
        replay.validate()?;

        let mut bout: Playthrough =
            replay.rewound_to(None).map_err(|problems| problems.to_string())?;
        bout.seek(usize::MAX);
        if !bout.has_inputs_ahead() && checksum(bout.log()) == wanted {
            let whole = bout.replay();
            replay.log = whole.log;
            replay.state = whole.state;
        }
        Ok(replay)
    }
}

/// Covers only rolls, wounds and the ending, so that an event added by a later version does not
/// make the bout pass for another.
fn checksum(log: &[LogEntry]) -> u32 {
    let mut hasher = crc32fast::Hasher::new();
    for LogEntry { round, event } in log {
        let figures = match *event {
            Event::Roll(ref roll) => [roll.result.total(), roll.result.target],
            Event::Hp { change, now, .. } | Event::Fp { change, now, .. } => [change, now],
            Event::End { winner, .. } => [*round as i32, winner.map_or(-1, |side| side.0.into())],
            _ => continue,
        };
        hasher.update(figures.map(i32::to_le_bytes).as_flattened());
    }
    hasher.finalize()
}
