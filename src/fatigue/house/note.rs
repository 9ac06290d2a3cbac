//! What a house rule writes in the log.

use std::sync::Arc;

use serde::{Serialize, Serializer};
use serde_json::json;
use smallvec::SmallVec;

use crate::combat::{EventText, Exertion, FatigueEvent, Played, RuleEvent, Tone};
use crate::fatigue::{ActionPointsRule, StaminaRule};
use crate::table::{
    FatigueState, FatigueTable, Scale, Test, Track, TrackId, Transition, key_as_words,
};

/// A table has moved a track, or has rolled dice to see whether it does.
#[derive(Debug)]
pub(super) struct TrackNote {
    table: Arc<FatigueTable>,
    /// The key of the table that acted, such as `when.swing`.
    name: Arc<str>,
    /// `None` for an option.
    event: Option<FatigueEvent>,
    track: TrackId,
    from: i32,
    to: i32,
    dice: SmallVec<[(u8, u8); 4]>,
    /// Whether the first of those dice is the one that he is on.
    rolled_own_die: bool,
}

impl TrackNote {
    /// A note for each track that moved. The last has the dice, and is written for them alone if
    /// need be. The host logs HP and FP itself.
    pub fn all(
        table: &Arc<FatigueTable>,
        transition: &Transition,
        event: Option<FatigueEvent>,
        played: &Played,
        state: &FatigueState,
    ) -> SmallVec<[Self; 1]> {
        let note = |track, from, to| Self {
            table: table.clone(),
            name: transition.name.clone(),
            event,
            track,
            from,
            to,
            dice: SmallVec::new(),
            rolled_own_die: matches!(transition.test, Test::OwnDie { .. }),
        };
        let is_told = |track| matches!(track, TrackId::Own(_)) && table.track(track).is_shown();
        let moved = played.moves.iter().filter(|it| it.from != it.to && is_told(it.track));
        let mut notes: SmallVec<[Self; 1]> =
            moved.map(|it| note(it.track, it.from, it.to)).collect();
        if notes.is_empty() && !played.dice.is_empty() {
            let tested = transition.changes().map(|change| change.track).next();
            notes.extend(tested.map(|track| note(track, state[track], state[track])));
        }
        if let Some(last) = notes.last_mut() {
            last.dice.clone_from(&played.dice);
        }
        notes
    }

    fn details(&self) -> &Track {
        self.table.track(self.track)
    }

    /// A die by its sides, with 0 for spent; a named level by its name; and points as they are.
    fn level_json(&self, level: i32) -> serde_json::Value {
        match self.details() {
            track if track.is_die() => track.die_at(level).unwrap_or(0).into(),
            track @ Track { scale: Scale::Levels(_), .. } => track.label(level).into(),
            _ => level.into(),
        }
    }
}

/// A built-in rule's track is logged under that rule's own events, so that a script can follow it.
impl Serialize for TrackNote {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (track, change) = (&*self.details().key, self.to - self.from);
        let name = match track {
            _ if self.details().is_declared() => "track",
            StaminaRule::KEY if self.rolled_own_die => "stamina_roll",
            StaminaRule::KEY if change < 0 => "stamina_dropped",
            StaminaRule::KEY if change > 0 => "stamina_restored",
            ActionPointsRule::KEY if change != 0 => ActionPointsRule::KEY,
            _ => "track",
        };
        let cause = match self.event {
            Some(FatigueEvent::Exertion(act)) if Exertion::ATTACKS.contains(&act) => {
                json!("attack")
            }
            Some(FatigueEvent::Rest(_)) => json!("rest"),
            Some(event) => json!(event),
            None => json!("may"),
        };
        let mut fields =
            json!({ "event": name, "track": track, "table": self.name, "cause": cause });
        if self.details().is_die() {
            fields["die"] = self.level_json(self.from);
        }
        if let Some(&(_, face)) = self.dice.first().filter(|_| self.rolled_own_die) {
            fields["face"] = face.into();
        }
        if self.dice.len() > usize::from(self.rolled_own_die) {
            fields["dice"] = self.dice.iter().map(|&(_, face)| face).collect();
        }
        (fields["change"], fields["now"]) = (change.into(), self.level_json(self.to));
        fields.serialize(serializer)
    }
}

impl RuleEvent for TrackNote {
    fn tell(&self) -> EventText {
        let (track, name) = (self.details(), key_as_words(&self.name));
        let (subject, now, change) =
            (key_as_words(&track.key), track.label(self.to), self.to - self.from);
        let moved = match change {
            0 if !matches!(self.track, TrackId::Own(_)) => {
                return Tone::Quiet.telling(format!("rolls for {name}"));
            }
            0 => format!("{subject} holds at {now}"),
            _ if track.scale == Scale::Points => {
                format!("{subject} {}, now {now}", crate::dice::signed(change))
            }
            ..0 => format!("{subject} falls to {now}"),
            _ => format!("{subject} back to {now}"),
        };
        let [before, after] =
            [self.from, self.to].map(|level| self.table.effects_of(self.track, level));
        let effect = match after.summary() {
            _ if before == after => String::new(),
            Some(summary) => format!(": {summary}"),
            None => ": no penalty".to_owned(),
        };
        let tone = match change {
            0 => Tone::Quiet,
            ..0 if track.is_spent(self.to) && !track.is_spent(self.from) => Tone::Dire,
            ..0 => Tone::Tiring,
            _ => Tone::Good,
        };
        tone.telling(format!("{moved} ({name}){effect}"))
    }

    fn dice(&self) -> Vec<(u8, u8)> {
        self.dice.to_vec()
    }

    fn dice_count(&self) -> usize {
        self.dice.len()
    }
}
