//! The log, sorted into a cell for each fighter and round.

use crate::combat::{Event, FighterId, LogEntry, Presence, Purpose};

/// How one fighter fared in one round.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub fighting: bool,
    /// The rung he ended it on. `None` until he first leaves the top.
    pub level: Option<usize>,
    pub owed: u32,
    pub fp_lost: i32,
    pub fp_change: i32,
    pub attacks: u8,
    pub rested: bool,
    pub left: Option<Presence>,
}

#[derive(Debug, PartialEq)]
pub struct Round {
    pub number: u32,
    /// Where it starts in the log, and how many entries it has.
    pub first_entry: usize,
    pub entries: usize,
    pub cells: Vec<Cell>,
    /// Whether blows had been struck earlier in this fight.
    joined: bool,
}

impl Round {
    fn has_blows(&self) -> bool {
        self.cells.iter().any(|cell| cell.attacks > 0)
    }
}

#[derive(Debug, Default)]
pub struct Timeline {
    pub rounds: Vec<Round>,
    /// For each fighter, the gauge that is charted.
    statuses: Vec<Option<usize>>,
    read: usize,
}

impl Timeline {
    pub fn new(statuses: Vec<Option<usize>>) -> Self {
        Self { statuses, ..Self::default() }
    }

    pub fn charts(&self, statuses: &[Option<usize>]) -> bool {
        self.statuses == statuses
    }

    /// How many entries have been taken in.
    pub fn read(&self) -> usize {
        self.read
    }

    /// Takes in whatever part of `log` is new.
    pub fn extend(&mut self, log: &[LogEntry]) {
        for entry in log.iter().skip(self.read) {
            if self.rounds.last().is_none_or(|round| round.number < entry.round) {
                self.begin(entry.round.max(1));
            }
            self.note(&entry.event);
            self.read += 1;
        }
    }

    /// A finished round in which nobody struck, once the fight had been joined.
    pub fn is_lull(&self, column: usize) -> bool {
        column + 1 < self.rounds.len()
            && self.rounds[column].joined
            && !self.rounds[column].has_blows()
    }

    /// The place on the chart, in columns, that is so many entries into the log.
    pub fn column_of(&self, entries: usize) -> f32 {
        let column =
            self.rounds.partition_point(|round| round.first_entry < entries).saturating_sub(1);
        self.rounds.get(column).map_or(0.0, |round| {
            column as f32 + ((entries - round.first_entry) as f32 / round.entries as f32).min(1.0)
        })
    }

    /// The inverse of [`Self::column_of`].
    pub fn entries_at(&self, column: f32) -> usize {
        let column = column.max(0.0);
        let round = self.rounds.get(column as usize);
        round.map_or(self.read, |round| {
            round.first_entry + (column.fract() * round.entries as f32).round() as usize
        })
    }

    fn begin(&mut self, number: u32) {
        let carried = |cell: &Cell| Cell {
            fighting: cell.fighting && cell.left.is_none(),
            level: cell.level,
            owed: cell.owed,
            fp_lost: cell.fp_lost,
            ..Cell::default()
        };
        let last = self.rounds.last();
        let cells = last.map_or_else(
            || vec![Cell::default(); self.statuses.len()],
            |round| round.cells.iter().map(carried).collect(),
        );
        let joined = last.is_some_and(|round| round.joined || round.has_blows());
        self.rounds.push(Round { number, first_entry: self.read, entries: 0, cells, joined });
    }

    fn note(&mut self, event: &Event) {
        let Some(round) = self.rounds.last_mut() else { return };
        round.entries += 1;
        let cells = &mut round.cells;
        match *event {
            Event::Stage { .. } => round.joined = false,
            Event::Entered { who, .. } => cells[who.index()].fighting = true,
            Event::Roll(ref roll) if matches!(roll.purpose, Purpose::Attack | Purpose::Cast) => {
                cells[roll.who.index()].attacks += 1;
            }
            Event::Rested { who, .. } => cells[who.index()].rested = true,
            Event::Out { who, presence } => cells[who.index()].left = Some(presence),
            Event::Fp { who, change, .. } => {
                cells[who.index()].fp_lost -= change;
                cells[who.index()].fp_change += change;
            }
            Event::LevelChanged { who: FighterId(who), rule, level, owed } => {
                let cell = &mut cells[usize::from(who)];
                if self.statuses[usize::from(who)] == Some(rule) {
                    cell.level = Some(level);
                } else {
                    cell.owed = owed;
                }
            }
            _ => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{content::Library, replay::Playthrough};

    /// Two fighters in reach who tire quickly and rest whenever they do.
    fn paced_bout() -> (Playthrough, Timeline) {
        let library = Library::standard();
        let mut design =
            library.scenario_from_text(include_str!("../../../benches/spar.toml")).unwrap();
        for side in ["Red", "Blue"] {
            design = design.with_ai(&library, side, "paced-drill").unwrap();
        }
        design.set("stamina.drop_on", "3").unwrap();
        let mut bout = Playthrough::new(design, 5, 0).unwrap();
        let mut timeline = Timeline::new(vec![Some(0); 2]);
        while bout.step() {
            timeline.extend(bout.log());
        }
        (bout, timeline)
    }

    #[test]
    fn a_lull_is_a_round_after_first_contact_in_which_nobody_attacks() {
        let (bout, timeline) = paced_bout();
        let attacked_in = |round| {
            bout.log().iter().any(|entry| {
                entry.round == round
                    && matches!(&entry.event, Event::Roll(roll) if roll.purpose == Purpose::Attack)
            })
        };
        let columns = 0..timeline.rounds.len();
        assert!(columns.clone().any(|column| timeline.is_lull(column)));
        for column in columns {
            assert_eq!(timeline.is_lull(column), !attacked_in(column as u32 + 1));
        }
    }

    #[test]
    fn every_moment_of_the_log_has_its_own_place_on_the_chart() {
        let (bout, timeline) = paced_bout();
        for entries in 0..=bout.log().len() {
            assert_eq!(timeline.entries_at(timeline.column_of(entries)), entries);
        }
    }
}
