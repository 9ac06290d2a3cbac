//! Putting each event into words.

use std::ops::Range;

use super::{Faces, Line, Role, counted, signed, spaced};
use crate::combat::{
    AllOut, Condition, Ending, Event, FighterId, LogEntry, Maneuver, Motion, Presence, Setup,
    SideId, Strike, Tone, Undefended, Weapon,
};

/// Tells any part of a log. It keeps no state, so a window need tell only the lines in view.
#[derive(Debug, Clone, Copy)]
pub struct Narrator<'a> {
    pub(super) setup: &'a Setup,
    pub(super) log: &'a [LogEntry],
}

impl<'a> Narrator<'a> {
    /// A narrator of `log`, which names things as `setup` does.
    pub fn new(setup: &'a Setup, log: &'a [LogEntry]) -> Self {
        Self { setup, log }
    }

    /// The whole log.
    pub fn all(self) -> impl DoubleEndedIterator<Item = Line> + 'a {
        self.lines(0..self.log.len())
    }

    /// The lines for these entries of the log. An entry may have none, or a heading and a detail.
    pub fn lines(self, entries: Range<usize>) -> impl DoubleEndedIterator<Item = Line> + 'a {
        entries.flat_map(move |entry| {
            let round = self.log[entry].round;
            let lines =
                [self.heading(entry), self.detail(entry).map(|line| self.attributed(line, entry))];
            lines.into_iter().flatten().map(move |line| Line { entry, round, ..line })
        })
    }

    /// Names a detail's fighter unless it comes under a heading about him, in the same round,
    /// and the line before is about him too.
    fn attributed(self, line: Line, entry: usize) -> Line {
        let mut this_round = (0..=entry)
            .rev()
            .take_while(|&earlier| self.log[earlier].round == self.log[entry].round);
        let above = this_round.clone().find_map(|earlier| self.heading(earlier));
        let just_above = self.heading(entry).or_else(|| {
            this_round.nth(1).and_then(|before| {
                (0..=before)
                    .rev()
                    .find_map(|earlier| self.detail(earlier).or_else(|| self.heading(earlier)))
            })
        });
        let is_understood = |who| {
            [&above, &just_above]
                .iter()
                .all(|line| line.as_ref().is_some_and(|line| line.who == Some(who)))
        };
        match line.who {
            Some(who) if line.role == Role::Detail && !is_understood(who) => {
                Line { text: format!("{}: {}", self.name(who), line.text), ..line }
            }
            _ => line,
        }
    }

    fn heading(self, entry: usize) -> Option<Line> {
        let about =
            |who: FighterId, deed: String| Line::heading(who, format!("{} {deed}", self.name(who)));
        Some(match &self.log[entry].event {
            Event::Stage { stage } => Line::banner(self.setup.stages.get(*stage)?.name.clone()),
            Event::Turn { who, forced: true, .. } if self.is_stunned(*who, entry) => {
                about(*who, "is stunned, and loses the turn".into())
            }
            Event::Turn { who, maneuver: Maneuver::DoNothing, forced: true, .. } => {
                about(*who, "must rest".into()).toned(Tone::Dire)
            }
            Event::Turn { who, maneuver, hexes, .. } => {
                about(*who, self.deed(*who, *maneuver, *hexes, entry))
            }
            Event::Roll(roll) => about(roll.who, self.occasion(roll, entry)?),
            Event::WaitTriggered { who, against } => {
                about(*who, format!("was waiting, and strikes at {}", self.name(*against)))
            }
            Event::Recovered { who, minutes } => {
                about(*who, format!("rests for {}", counted(*minutes, "minute", "minutes")))
            }
            Event::Edit { change } => Line::banner(format!("Changed: {change}")),
            Event::End { winner, ending } => Line::banner(self.verdict(*winner, *ending)),
            _ => return None,
        })
    }

    fn detail(self, entry: usize) -> Option<Line> {
        Some(match &self.log[entry].event {
            Event::Roll(roll) => Self::roll(roll),
            Event::Note(note) => {
                let telling = note.tell();
                let faces = note.die().map_or(Faces::None, |(die, face)| Faces::Breath(die, face));
                Line::detail(note.who, telling.text)
                    .toned(telling.tone)
                    .showing(faces)
                    .loaded(note.forced)
            }
            Event::Moved { who, how: Motion::Retreat, .. } => Line::detail(*who, "gives ground"),
            Event::Undefended { who, why } => Line::detail(*who, no_defence(*why)),
            Event::Feinted { who, margin: 0, .. } => Line::detail(*who, "the feint fools nobody"),
            Event::Feinted { against, margin, .. } => {
                Line::detail(*against, format!("fooled, {} to defend", signed(-margin)))
            }
            Event::Touch { who, score, .. } => Line::detail(
                *who,
                match self.setup.victory.touches {
                    Some(needed) => format!("a touch, {score} of {needed}"),
                    None => format!("a touch, {score} so far"),
                },
            ),
            Event::Damage { who, dice, basic, dr, injury, .. } => {
                Line::detail(*who, self.wound(*who, *basic, *dr, *injury, entry))
                    .showing(Faces::Damage(dice.to_vec()))
            }
            // A wound's hit points are told with its damage.
            Event::Hp { who, change, now, cause } if cause != "wound" => Line::detail(
                *who,
                format!("{} HP ({}), {}", signed(*change), spaced(cause), now_at(*now)),
            ),
            Event::Fp { who, change, now, cause } => {
                let tone = if *change > 0 { Tone::Good } else { Tone::Tiring };
                Line::detail(
                    *who,
                    format!("{} FP ({}), {}", signed(*change), spaced(cause), now_at(*now)),
                )
                .toned(tone)
            }
            Event::Condition { who, condition, on } => Line::detail(
                *who,
                match (condition, on) {
                    (Condition::Stunned, true) => "stunned",
                    (Condition::Stunned, false) => "no longer stunned",
                    (Condition::Prone, true) => "knocked down",
                    (Condition::Prone, false) => "up again",
                },
            ),
            Event::Out { who, presence } => {
                Line::detail(*who, departure(*presence)?).toned(Tone::Dire)
            }
            _ => return None,
        })
    }

    fn deed(self, who: FighterId, maneuver: Maneuver, hexes: i32, entry: usize) -> String {
        let sheet = &self.setup.entrant(who).sheet;
        let deed = match maneuver {
            Maneuver::Attack(strike) => self.strike(who, strike, None),
            Maneuver::MoveAndAttack(strike) => self.strike(who, strike, Some("on the move")),
            Maneuver::AllOutAttack(strike, option) => self.strike(
                who,
                strike,
                Some(match option {
                    AllOut::Determined => "all-out",
                    AllOut::Strong => "all-out, for damage",
                    AllOut::Double => "all-out, twice",
                }),
            ),
            Maneuver::Feint { target, .. } => format!("feints at {}", self.name(target)),
            Maneuver::AllOutDefence(kind) => format!("hunkers down to {}", kind.name()),
            Maneuver::Move if hexes == 0 => "turns on the spot".to_owned(),
            Maneuver::Move => {
                return format!("{} {}", self.gait(who, entry), counted(hexes, "hex", "hexes"));
            }
            Maneuver::Evaluate(target) => format!("sizes up {}", self.name(target)),
            Maneuver::Aim { target, .. } => format!("aims at {}", self.name(target)),
            Maneuver::Wait { .. } => "waits for a foe to close".to_owned(),
            Maneuver::Reload { weapon } => format!("reloads {}", self.weapon(who, weapon)),
            Maneuver::Drink { potion } => format!(
                "drinks {}",
                sheet.potions.get(usize::from(potion)).map_or("a potion", |it| &it.name)
            ),
            Maneuver::Cast { target, spell } => {
                let spell = sheet.spells.get(usize::from(spell)).map_or("a spell", |it| &it.name);
                if target == who {
                    format!("casts {spell}")
                } else {
                    format!("casts {spell} on {}", self.name(target))
                }
            }
            Maneuver::StandUp => "struggles up".to_owned(),
            Maneuver::DoNothing
                if self.turn(entry).any(|event| matches!(event, Event::Rested { .. })) =>
            {
                "rests".to_owned()
            }
            Maneuver::DoNothing => "does nothing".to_owned(),
        };
        match hexes {
            0 => deed,
            1 => format!("steps and {deed}"),
            _ => format!("{} {hexes} hexes and {deed}", self.gait(who, entry)),
        }
    }

    fn strike(self, who: FighterId, strike: Strike, manner: Option<&str>) -> String {
        let weapon = self.setup.entrant(who).sheet.attacks.get(usize::from(strike.weapon));
        let verb = if weapon.is_some_and(Weapon::is_missile) { "shoots at" } else { "attacks" };
        let deceptive = (strike.deceptive > 0).then_some("deceptive");
        let particulars = [
            Some(self.weapon(who, strike.weapon)),
            manner,
            deceptive,
            strike.effort.then_some("extra effort"),
        ];
        format!(
            "{verb} {} ({})",
            self.name(strike.target),
            particulars.into_iter().flatten().collect::<Vec<_>>().join(", ")
        )
    }

    fn wound(self, who: FighterId, basic: i32, dr: i32, injury: i32, entry: usize) -> String {
        let armour = if dr > 0 { format!(" less DR {dr}") } else { String::new() };
        let left = match self.log.get(entry + 1).map(|next| &next.event) {
            Some(Event::Hp { who: hurt, now, .. }) if *hurt == who => {
                format!(", {}", now_at(*now))
            }
            _ => String::new(),
        };
        let wounding = match basic - dr {
            through if injury == through => "",
            through if injury < through => ", ×½",
            through if injury < 2 * through => ", ×1½",
            _ => ", ×2",
        };
        match injury {
            0 => format!("{basic} damage{armour}, unhurt"),
            _ => format!("{basic} damage{armour}{wounding}, {} HP{left}", signed(-injury)),
        }
    }

    /// How the bout ended, as a sentence.
    pub fn verdict(self, winner: Option<SideId>, ending: Ending) -> String {
        let Some(side) = winner.and_then(|side| self.setup.sides.get(side.index())) else {
            return if ending == Ending::RoundLimit { "A draw: time is up" } else { "A draw" }
                .to_owned();
        };
        let how = match ending {
            Ending::LastStanding => "the last side standing",
            Ending::Touches => "on touches",
            Ending::Escaped => "by getting out",
            Ending::Survived => "by holding out",
            Ending::RoundLimit => "at the round limit",
        };
        format!("Victory for {side}, {how}")
    }

    /// The events that follow a turn's first, up to the next turn.
    fn turn(self, entry: usize) -> impl Iterator<Item = &'a Event> {
        self.log[entry + 1..]
            .iter()
            .map(|later| &later.event)
            .take_while(|event| !matches!(event, Event::Turn { .. }))
    }

    fn gait(self, mover: FighterId, entry: usize) -> &'static str {
        let ran = self.turn(entry).any(
            |event| matches!(event, Event::Moved { who, how: Motion::Run, .. } if *who == mover),
        );
        if ran { "runs" } else { "moves" }
    }

    fn is_stunned(self, fighter: FighterId, entry: usize) -> bool {
        let latest = self.log[..entry].iter().rev().find_map(|earlier| match earlier.event {
            Event::Condition { who, condition: Condition::Stunned, on } if who == fighter => {
                Some(on)
            }
            Event::Entered { who, .. } | Event::Turn { who, forced: false, .. }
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

    /// An edit may since have taken the weapon off his sheet.
    fn weapon(self, who: FighterId, weapon: u8) -> &'a str {
        self.setup
            .entrant(who)
            .sheet
            .attacks
            .get(usize::from(weapon))
            .map_or("a weapon", |it| &it.name)
    }
}

fn now_at(points: i32) -> String {
    format!("now {points}").replace('-', "−")
}

fn no_defence(why: Undefended) -> &'static str {
    match why {
        Undefended::Critical => "no defence against a critical hit",
        Undefended::FromBehind => "no defence from behind",
        Undefended::AllOut => "no defence after an All-Out Attack",
        Undefended::TooTired => "no breath left to defend",
        Undefended::Declined => "takes the blow",
    }
}

fn departure(presence: Presence) -> Option<&'static str> {
    match presence {
        Presence::Offstage | Presence::Fighting => None,
        Presence::Escaped => Some("gets away"),
        Presence::Collapsed => Some("collapses from exhaustion"),
        Presence::Unconscious => Some("is knocked out"),
        Presence::Dead => Some("is killed"),
    }
}
