//! What the log says of a transition that has rolled dice or moved a track.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::{Value, json};
use smallvec::SmallVec;

use super::{
    EventText, Exertion, FatigueEvent, FighterTable, Note, RuleEvent, Tone, TransitionDue,
    cascade::Moves, roll::Thrown,
};
use crate::combat::Bout;
use crate::dice::{Die, SuccessRoll, signed};
use crate::table::{
    FatigueEffects, FatigueState, FatigueTable, OwnRoll, Scale, Test, Track, TrackId, Transition,
    key_as_words,
};

/// A transition has moved a track, or has rolled dice to see whether it does.
///
/// It holds only the facts. They are put into words, by its rule, when somebody reads the log.
#[derive(Debug)]
#[non_exhaustive]
pub struct TrackNote {
    /// His level before.
    pub from: i32,
    /// His level now.
    pub to: i32,
    /// What set the transition off, if an event did.
    pub event: Option<FatigueEvent>,
    pub(crate) track: TrackId,
    /// Whether these are levels that he has bought with FP.
    pub(crate) is_refill: bool,
    /// The event's own roll.
    pub(crate) roll: Option<SuccessRoll>,
    pub(crate) table: Arc<FatigueTable>,
    pub(crate) transition: Arc<Transition>,
    /// The sides and the face of each die.
    thrown: SmallVec<[(u8, u8); 4]>,
    wording: NoteWording,
}

/// How one rule words its notes.
#[derive(Debug, Clone, Copy)]
pub struct NoteWording {
    pub(super) rule: &'static str,
    pub(super) text: fn(&TrackNote) -> EventText,
    pub(super) fields: fn(&TrackNote) -> Value,
}

impl NoteWording {
    /// For a transition that no rule has added, such as the one by which he starts tired.
    pub(super) const OF_NO_RULE: Self =
        Self { rule: "", text: TrackNote::plain_text, fields: TrackNote::plain_fields };
}

/// A move that is to be noted.
struct Noted {
    track: TrackId,
    from: i32,
    to: i32,
    is_refill: bool,
}

/// Logs a note for each move that `due` has made. The last has the dice, and is written for them
/// alone if nothing has moved.
pub(super) fn write_notes(
    due: &TransitionDue,
    table: &FighterTable,
    moves: &Moves,
    thrown: &Thrown,
    state: &FatigueState,
    bout: &mut Bout,
) {
    let transition = &due.transition;
    let mut noted = moves_to_note(table, moves);
    if noted.is_empty() {
        let first_track = transition.changes().map(|change| change.track).next();
        let rolled_for = first_track.filter(|_| !thrown.dice.is_empty());
        let Some(track) = transition.always_noted_on.or(rolled_for) else { return };
        noted.push(Noted { track, from: state[track], to: state[track], is_refill: false });
    }
    let of_its_rule = bout.wordings.iter().find(|wording| wording.rule == transition.rule);
    let wording = of_its_rule.copied().unwrap_or(NoteWording::OF_NO_RULE);
    let roll = if let OwnRoll::Made(roll) = due.occasion.roll { Some(roll) } else { None };

    let last = noted.len() - 1;
    for (place, Noted { track, from, to, is_refill }) in noted.into_iter().enumerate() {
        let note = TrackNote {
            from,
            to,
            event: due.event,
            track,
            is_refill,
            roll,
            table: table.0.clone(),
            transition: transition.clone(),
            thrown: SmallVec::from_slice(if place == last { &thrown.dice } else { &[] }),
            wording,
        };
        bout.note(Note::new(due.who.id, note).forced_if(thrown.any_loaded));
    }
}

/// Each refill, and each move of a track that is shown. The host logs HP and FP itself.
fn moves_to_note(table: &FatigueTable, moves: &Moves) -> SmallVec<[Noted; 2]> {
    let mut noted = SmallVec::new();
    for moved in moves {
        let track = moved.track;
        let details = table.track(track);
        if !matches!(track, TrackId::Own(_)) || !details.is_shown() {
            continue;
        }
        let mut level = moved.from;
        for refill in details.refill.iter().cycle().take(moved.refills as usize) {
            noted.push(Noted { track, from: level, to: level + refill.levels, is_refill: true });
            level += refill.levels;
        }
        if moved.to != level {
            noted.push(Noted { track, from: level, to: moved.to, is_refill: false });
        }
    }
    noted
}

impl TrackNote {
    /// The track that it is about.
    pub fn track(&self) -> &Track {
        self.table.track(self.track)
    }

    /// The name of the transition.
    pub fn cause(&self) -> &str {
        &self.transition.name
    }

    /// What this track alone does to him at `level`.
    pub fn effects_at(&self, level: i32) -> FatigueEffects {
        self.table.effects_of(self.track, level)
    }

    /// The face of the die that he was on, if that is what he rolled.
    pub fn face_of_own_die(&self) -> Option<u8> {
        let is_own_die = matches!(self.transition.test, Test::OwnDie { .. });
        self.thrown.first().filter(|_| is_own_die).map(|&(_, face)| face)
    }

    /// Words that suit any rule: "wind −3, now 4 (swing): −2 to defences".
    pub fn plain_text(&self) -> EventText {
        let track = self.track();
        let cause = key_as_words(self.cause());
        let subject = key_as_words(&track.key);
        let now = track.label(self.to);
        let change = self.to - self.from;
        let [number_before, number_now] =
            [self.from, self.to].map(|level| track.label(level).parse::<i32>().ok());
        let counts_upwards = number_before.is_some() && number_now > number_before;
        let moved = match change {
            0 if !matches!(self.track, TrackId::Own(_)) => {
                return Tone::Quiet.telling(format!("rolls for {cause}"));
            }
            _ if self.is_refill => {
                return Tone::Dire.telling(format!("burns FP for {change} {subject} ({cause})"));
            }
            0 => format!("{subject} holds at {now}"),
            _ if track.scale == Scale::Points => format!("{subject} {}, now {now}", signed(change)),
            ..0 if counts_upwards => format!("{subject} rises to {now}"),
            ..0 => format!("{subject} falls to {now}"),
            _ => format!("{subject} back to {now}"),
        };
        let effects = self.effects_at(self.to);
        let new_effects = match self.table.summary_of(&effects) {
            _ if effects == self.effects_at(self.from) => String::new(),
            Some(summary) => format!(": {summary}"),
            None => ": no penalty".to_owned(),
        };
        let tone = match track.height(self.to) - track.height(self.from) {
            0 => Tone::Quiet,
            ..0 if track.is_spent(self.to) && !track.is_spent(self.from) => Tone::Dire,
            ..0 => Tone::Tiring,
            _ => Tone::Good,
        };
        tone.telling(format!("{moved} ({cause}){new_effects}"))
    }

    /// The `track` event of `bout --json`.
    pub fn plain_fields(&self) -> Value {
        let cause = match self.event {
            Some(FatigueEvent::Exertion(act)) if Exertion::ATTACKS.contains(&act) => {
                json!("attack")
            }
            Some(FatigueEvent::Rest(_)) => json!("rest"),
            Some(event) => json!(event),
            None if self.cause().starts_with("may.") => json!("may"),
            None => json!(self.cause()),
        };
        let track = self.track();
        let mut fields =
            json!({ "event": "track", "track": track.key, "table": self.cause(), "cause": cause });
        if track.is_die() {
            fields["die"] = self.level_json(self.from);
        }
        let own_face = self.face_of_own_die();
        if let Some(face) = own_face {
            fields["face"] = face.into();
        }
        if self.thrown.len() > usize::from(own_face.is_some()) {
            fields["dice"] = self.thrown.iter().map(|&(_, face)| face).collect();
        }
        fields["change"] = (self.to - self.from).into();
        fields["now"] = self.level_json(self.to);
        fields
    }

    /// A die by its sides, with 0 for spent; a named level by its name; and points as they are.
    fn level_json(&self, level: i32) -> Value {
        match self.track() {
            track if track.is_die() => track.die_at(level).unwrap_or(0).into(),
            track @ Track { scale: Scale::Levels(_), .. } => track.label(level).into(),
            _ => level.into(),
        }
    }
}

impl Serialize for TrackNote {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.wording.fields)(self).serialize(serializer)
    }
}

impl RuleEvent for TrackNote {
    fn tell(&self) -> EventText {
        (self.wording.text)(self)
    }

    fn die(&self) -> Option<(Die, u8)> {
        let [(sides, _)] = self.thrown[..] else { return None };
        Die::with_sides(sides).zip(self.face_of_own_die())
    }

    fn dice(&self) -> Vec<(u8, u8)> {
        self.thrown.to_vec()
    }

    fn dice_count(&self) -> usize {
        self.thrown.len()
    }
}
