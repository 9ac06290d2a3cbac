//! Putting each event into words.

use std::ops::Range;

use super::{NarrationLine, RolledDice, count_with_noun, key_as_words, signed};
use crate::combat::{
    Condition, Ending, Event, EventText, FighterId, Host, LogEntry, Maneuver, MoveKind, Presence,
    Setup, SideId, Tone, Undefended,
};

/// Narrates any part of a log, so that the window need narrate only the lines in view.
#[derive(Debug, Clone, Copy)]
pub struct Narrator<'a> {
    pub(super) setup: &'a Setup,
    pub(super) log: &'a [LogEntry],
}

impl<'a> Narrator<'a> {
    pub fn new(setup: &'a Setup, log: &'a [LogEntry]) -> Self {
        Self { setup, log }
    }

    pub fn all(self) -> impl DoubleEndedIterator<Item = NarrationLine> + 'a {
        self.lines(0..self.log.len())
    }

    /// The lines for these entries of the log. An entry may have none, or a heading and a detail.
    pub fn lines(
        self,
        entries: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = NarrationLine> + 'a {
        entries.flat_map(move |entry| {
            let round = self.log[entry].round;
            let lines = [
                self.heading(entry),
                self.detail(entry).map(|line| self.with_name_if_unclear(line, entry)),
            ];
            lines.into_iter().flatten().map(move |line| NarrationLine {
                entry,
                round,
                host: self.setup.host(),
                ..line
            })
        })
    }

    /// Starts a detail with its fighter's name, unless this round's last heading and the line
    /// before are both about him.
    fn with_name_if_unclear(self, line: NarrationLine, entry: usize) -> NarrationLine {
        let mut this_round = (0..=entry)
            .rev()
            .take_while(|&earlier| self.log[earlier].round == self.log[entry].round);
        let last_heading = this_round.clone().find_map(|earlier| self.heading(earlier));
        let last_line = |earlier| self.detail(earlier).or_else(|| self.heading(earlier));
        let line_above =
            self.heading(entry).or_else(|| (0..=this_round.nth(1)?).rev().find_map(last_line));
        let subjects = [last_heading, line_above].map(|above| above?.who);
        match line.who {
            Some(who) if subjects != [Some(who); 2] => {
                NarrationLine { text: format!("{}: {}", self.name(who), line.text), ..line }
            }
            _ => line,
        }
    }

    fn heading(self, entry: usize) -> Option<NarrationLine> {
        let about = |who: FighterId, phrase: String| {
            NarrationLine::heading(who, format!("{} {phrase}", self.name(who)))
        };
        Some(match &self.log[entry].event {
            Event::Stage { stage } => {
                NarrationLine::banner(self.setup.stages.get(*stage)?.name.clone())
            }
            Event::Turn { who, forced: true, .. } if self.is_stunned(*who, entry) => {
                about(*who, "is stunned, and loses the turn".into())
            }
            Event::Turn { who, maneuver: Maneuver::DoNothing, forced: true, .. } => {
                about(*who, "must rest".into()).with_tone(Tone::Dire)
            }
            Event::Turn { who, maneuver, hexes, .. } => {
                about(*who, self.describe_maneuver(*who, *maneuver, *hexes, entry))
            }
            Event::Roll(roll) => about(roll.who, self.roll_heading(roll, entry)?),
            Event::WaitTriggered { who, against } => {
                about(*who, self.describe_triggered_wait(*who, *against, entry))
            }
            Event::OptionTaken { who, name, free: true, ally } => {
                about(*who, format!("uses {}", self.describe_option(name, *ally)))
                    .with_tone(Tone::Good)
            }
            Event::Recovered { who, minutes: minutes @ (60 | 480) }
                if self.setup.host() == Host::D20 =>
            {
                about(
                    *who,
                    format!("takes a {} rest", if *minutes == 60 { "short" } else { "long" }),
                )
            }
            Event::Recovered { who, minutes } => {
                about(*who, format!("rests for {}", count_with_noun(*minutes, "minute", "minutes")))
            }
            Event::Edit { change, words } => {
                NarrationLine::banner(format!("Changed: {}", words.as_ref().unwrap_or(change)))
            }
            Event::End { winner, ending } => {
                NarrationLine::banner(self.describe_ending(*winner, *ending))
            }
            _ => return self.d20_heading(entry),
        })
    }

    fn detail(self, entry: usize) -> Option<NarrationLine> {
        let about = |who: FighterId, text: &str| NarrationLine::detail(who, text);
        let points = |unit: &str, change: i32, now: i32, cause: &str| {
            format!("{} {unit} ({}), {}", signed(change), key_as_words(cause), now_at(now))
        };
        Some(match self.log[entry].event {
            Event::Roll(ref roll) => Self::roll_line(roll),
            Event::Note(ref note) => {
                let EventText { text, tone } = note.tell();
                let dice = Some(note.dice()).filter(|dice| !dice.is_empty());
                let line = about(note.who, &text)
                    .with_dice(dice.map(RolledDice::Fatigue).unwrap_or_default());
                line.with_tone(tone).marked_if_forced(note.forced)
            }
            Event::BonusBought { who, ref name, bonus, after } => {
                let words = if after {
                    format!("saw it fail, and paid for {} ({})", signed(bonus), key_as_words(name))
                } else {
                    format!(
                        "had paid for {} before rolling ({})",
                        signed(bonus),
                        key_as_words(name)
                    )
                };
                about(who, &words).with_tone(Tone::Good)
            }
            Event::Moved { who, how: MoveKind::Retreat, .. } => about(who, "gives ground"),
            Event::Undefended { who, why } => about(who, describe_undefended(why)),
            Event::Feinted { who, margin: 0, .. } => about(who, "the feint fools nobody"),
            Event::Feinted { against, margin, .. } => {
                about(against, &format!("fooled, {} to defend", signed(-margin)))
            }
            Event::Touch { who, score, .. } => match self.setup.victory.touches {
                Some(needed) => about(who, &format!("a touch, {score} of {needed}")),
                None => about(who, &format!("a touch, {score} so far")),
            },
            Event::Damage { who, ref dice, basic, dr, soaked, injury, .. } => {
                about(who, &self.describe_damage(entry, basic, dr, soaked, injury))
                    .with_dice(RolledDice::Damage(dice.to_vec()))
            }
            // The hit points lost to a wound are on the line for its damage.
            Event::Hp { who, change, now, ref cause } if cause != "wound" => {
                about(who, &points("HP", change, now, cause))
            }
            Event::Fp { who, change, now, ref cause } => {
                let tone = if change > 0 { Tone::Good } else { Tone::Tiring };
                about(who, &points("FP", change, now, cause)).with_tone(tone)
            }
            // His act has said as much.
            Event::Condition { condition: Condition::Prone, on: false, .. }
                if self.setup.host() == Host::D20 =>
            {
                return None;
            }
            Event::Condition { who, condition, on } => match (condition, on) {
                (Condition::Stunned, true) => about(who, "stunned"),
                (Condition::Stunned, false) => about(who, "no longer stunned"),
                (Condition::Prone, true) => about(who, "knocked down"),
                (Condition::Prone, false) => about(who, "up again"),
                (Condition::Poisoned, true) => about(who, "poisoned"),
                (Condition::Poisoned, false) => about(who, "no longer poisoned"),
            },
            Event::Out { who, presence: Presence::Unconscious }
                if self.setup.host() == Host::D20 =>
            {
                about(who, "is stable")
            }
            Event::Out { who, presence } => {
                about(who, describe_leaving(presence)?).with_tone(Tone::Dire)
            }
            _ => return self.d20_detail(entry),
        })
    }

    fn describe_damage(
        self,
        entry: usize,
        basic: i32,
        dr: i32,
        soaked: i32,
        injury: i32,
    ) -> String {
        let armour = if dr > 0 { format!(" less DR {dr}") } else { String::new() };
        let left = match self.log.get(entry + 1).map(|next| &next.event) {
            Some(Event::Hp { now, cause, .. }) if cause == "wound" => Some(*now),
            _ => None,
        };
        if self.setup.host() == Host::D20 {
            return super::d20::describe_damage(basic, dr, soaked, left);
        }
        let left = left.map(|now| format!(", {}", now_at(now))).unwrap_or_default();
        let wound = soaked + injury;
        let wounding = match basic - dr {
            through if wound == through => "",
            through if wound < through => ", ×½",
            through if wound < 2 * through => ", ×1½",
            _ => ", ×2",
        };
        let harm = match (soaked, injury) {
            (0, 0) => return format!("{basic} damage{armour}, unhurt"),
            (0, _) => format!("{} HP{left}", signed(-injury)),
            (_, 0) => "all soaked".to_owned(),
            _ => format!("{soaked} soaked, {} HP{left}", signed(-injury)),
        };
        format!("{basic} damage{armour}{wounding}, {harm}")
    }

    /// How the bout ended, as a sentence.
    pub fn describe_ending(self, winner: Option<SideId>, ending: Ending) -> String {
        let Some(side) = winner.and_then(|side| self.setup.sides.get(side.index())) else {
            return if ending == Ending::RoundLimit { "A draw: time is up" } else { "A draw" }
                .to_owned();
        };
        let how = match ending {
            Ending::LastStanding
                if self.setup.runners().is_some_and(|runners| Some(runners) != winner) =>
            {
                "by stopping the escape"
            }
            Ending::LastStanding => "the last side standing",
            Ending::Touches => "on touches",
            Ending::Escaped => "by getting out",
            Ending::Survived => "by holding out",
            Ending::RoundLimit => "at the round limit",
        };
        format!("Victory for {side}, {how}")
    }

    pub(super) fn is_stunned(self, fighter: FighterId, entry: usize) -> bool {
        let latest = self.log[..entry].iter().rev().find_map(|earlier| match earlier.event {
            Event::Condition { who, condition: Condition::Stunned, on } if who == fighter => {
                Some(on)
            }
            Event::Entered { who, .. }
            | Event::Revived { who }
            | Event::Turn { who, forced: false, .. }
            | Event::TurnBegan { who, forced: false, .. }
                if who == fighter =>
            {
                Some(false)
            }
            _ => None,
        });
        latest.unwrap_or(false)
    }

    pub(super) fn name(self, who: FighterId) -> &'a str {
        self.setup.name_of(who)
    }
}

fn now_at(points: i32) -> String {
    format!("now {points}").replace('-', "−")
}

fn describe_undefended(why: Undefended) -> &'static str {
    match why {
        Undefended::Critical => "no defence against a critical hit",
        Undefended::FromBehind => "no defence from behind",
        Undefended::AllOut => "no defence after an All-Out Attack",
        Undefended::TooTired => "no breath left to defend",
        Undefended::Declined => "takes the blow by choice",
    }
}

pub(super) fn describe_leaving(presence: Presence) -> Option<&'static str> {
    match presence {
        Presence::Offstage | Presence::Fighting => None,
        Presence::Escaped => Some("gets away"),
        Presence::Quit => Some("has had enough, and gives up"),
        Presence::Collapsed => Some("collapses from exhaustion"),
        Presence::Dying => Some("drops, and is dying"),
        Presence::Unconscious => Some("is knocked out"),
        Presence::Dead => Some("is killed"),
    }
}
