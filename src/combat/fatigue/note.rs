//! Events that fatigue rules write in the log, and word for themselves.

use std::{fmt, sync::Arc};

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::{combat::FighterId, dice::Die};

/// How an event bears on the fighter that it is about.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    /// Nothing changed.
    #[default]
    Quiet,
    /// He is less tired.
    Good,
    /// He is more tired.
    Tiring,
    /// It will cost him turns.
    Dire,
}

impl Tone {
    /// Words in this tone.
    pub fn telling(self, text: impl Into<String>) -> EventText {
        EventText { text: text.into(), tone: self }
    }
}

/// A rule's event in words.
#[derive(Debug, Clone, PartialEq, Eq, Default, Serialize, Deserialize)]
pub struct EventText {
    /// A phrase that stands by itself under the fighter's name: "d6 falls to d4, −1".
    pub text: String,
    /// How it bears on him.
    pub tone: Tone,
}

/// An event of a fatigue rule's own. It serialises as a table with an `event` name and its fields.
pub trait RuleEvent: fmt::Debug + Send + Sync + 'static {
    /// The event in words. This is only called when somebody reads the log.
    fn tell(&self) -> EventText;

    /// The die that was rolled for it, if any, and its face.
    fn die(&self) -> Option<(Die, u8)> {
        None
    }

    /// The sides and the face of every die that was rolled for it, where [`Self::die`] is not all.
    fn dice(&self) -> Vec<(u8, u8)> {
        Vec::from_iter(self.die().map(|(die, face)| (die.sides(), face)))
    }

    /// How many dice those are. The lab asks this of every event, so it should be quick.
    fn dice_count(&self) -> usize {
        self.die().map_or_else(|| self.dice().len(), |_| 1)
    }
}

trait StorableEvent: RuleEvent {
    fn fields(&self) -> Map<String, Value>;
}

impl<T: RuleEvent + Serialize> StorableEvent for T {
    fn fields(&self) -> Map<String, Value> {
        match serde_json::to_value(self) {
            Ok(Value::Object(fields)) => fields,
            _ => Map::new(),
        }
    }
}

/// A [`RuleEvent`] in the log. Once stored it can be read back without the rule that wrote it.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(from = "StoredNote", into = "StoredNote")]
pub struct Note {
    /// Whom it is about.
    pub who: FighterId,
    /// Whether its die was loaded.
    pub forced: bool,
    event: Arc<dyn StorableEvent>,
}

impl Note {
    /// Wraps a rule's event.
    pub fn new(who: FighterId, event: impl RuleEvent + Serialize) -> Self {
        Self { who, forced: false, event: Arc::new(event) }
    }

    /// Marks it as having come from loaded dice, if it did.
    pub fn forced_if(self, forced: bool) -> Self {
        Self { forced, ..self }
    }

    /// The event in words.
    pub fn tell(&self) -> EventText {
        self.event.tell()
    }

    /// The die that was rolled for it, if any, and its face.
    pub fn die(&self) -> Option<(Die, u8)> {
        self.event.die()
    }

    /// The sides and the face of every die that was rolled for it.
    pub fn dice(&self) -> Vec<(u8, u8)> {
        self.event.dice()
    }

    pub(crate) fn dice_count(&self) -> usize {
        self.event.dice_count()
    }

    /// Its `event` name and its fields, as `bout --json` prints them.
    pub fn fields(&self) -> Map<String, Value> {
        self.event.fields()
    }
}

impl PartialEq for Note {
    fn eq(&self, other: &Self) -> bool {
        self.who == other.who && self.fields() == other.fields()
    }
}

#[derive(Debug, Serialize, Deserialize)]
struct StoredNote {
    who: FighterId,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    forced: bool,
    #[serde(flatten)]
    text: EventText,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    die: Option<(Die, u8)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    dice: Vec<(u8, u8)>,
    fields: Map<String, Value>,
}

#[derive(Debug, Serialize)]
#[serde(transparent)]
struct LoadedEvent {
    fields: Map<String, Value>,
    #[serde(skip)]
    text: EventText,
    #[serde(skip)]
    die: Option<(Die, u8)>,
    #[serde(skip)]
    dice: Vec<(u8, u8)>,
}

impl RuleEvent for LoadedEvent {
    fn tell(&self) -> EventText {
        self.text.clone()
    }

    fn die(&self) -> Option<(Die, u8)> {
        self.die
    }

    fn dice(&self) -> Vec<(u8, u8)> {
        self.die.map_or_else(|| self.dice.clone(), |(die, face)| vec![(die.sides(), face)])
    }
}

impl From<Note> for StoredNote {
    fn from(note: Note) -> Self {
        Self {
            who: note.who,
            forced: note.forced,
            text: note.tell(),
            die: note.die(),
            dice: if note.die().is_some() { Vec::new() } else { note.dice() },
            fields: note.fields(),
        }
    }
}

impl From<StoredNote> for Note {
    fn from(StoredNote { who, forced, text, die, dice, fields }: StoredNote) -> Self {
        Self { forced, ..Self::new(who, LoadedEvent { fields, text, die, dice }) }
    }
}
