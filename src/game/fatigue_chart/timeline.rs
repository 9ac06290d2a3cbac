//! The log, sorted into a cell for each row of the chart and each round.

use crate::combat::{Event, FighterId, LogEntry, Presence, Purpose};

/// A fighter has a row for each of his tracks, or one for his FP if he has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChartRow {
    pub who: FighterId,
    /// The track's place in his table.
    pub track: Option<usize>,
    /// Whether it is his first row, which also marks what he did.
    pub is_first: bool,
}

/// How one fighter fared in one round.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RoundCell {
    pub fighting: bool,
    /// The level at the end of the round. `None` until the fighter first leaves the top.
    pub level: Option<i32>,
    pub owed: u32,
    /// The track that rest was last owed on.
    owed_on: usize,
    pub fp_lost: i32,
    pub fp_change: i32,
    pub attacks: u8,
    pub rested: bool,
    pub left: Option<Presence>,
}

#[derive(Debug, PartialEq)]
pub struct TimelineRound {
    pub number: u32,
    /// Where it starts in the log, and how many entries it has.
    pub first_entry: usize,
    pub entries: usize,
    pub cells: Vec<RoundCell>,
    /// Whether blows had been struck earlier in this fight.
    after_first_blow: bool,
}

impl TimelineRound {
    fn has_blows(&self) -> bool {
        self.cells.iter().any(|cell| cell.attacks > 0)
    }
}

#[derive(bevy::prelude::Resource, Debug, Default)]
pub struct Timeline {
    pub rounds: Vec<TimelineRound>,
    /// In the order of the fighters, and of each round's cells.
    pub rows: Vec<ChartRow>,
    entries_read: usize,
}

impl Timeline {
    pub fn new(rows: Vec<ChartRow>) -> Self {
        Self { rows, ..Self::default() }
    }

    /// How many entries have been taken in.
    pub fn entries_read(&self) -> usize {
        self.entries_read
    }

    /// Takes in whatever part of `log` is new.
    pub fn extend(&mut self, log: &[LogEntry]) {
        for entry in log.iter().skip(self.entries_read) {
            if self.rounds.last().is_none_or(|round| round.number < entry.round) {
                self.begin_round(entry.round.max(1));
            }
            self.apply_event(&entry.event);
            self.entries_read += 1;
        }
    }

    /// A finished round in which nobody struck, once the fight had been joined.
    pub fn is_lull(&self, column: usize) -> bool {
        column + 1 < self.rounds.len()
            && self.rounds[column].after_first_blow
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
        round.map_or(self.entries_read, |round| {
            round.first_entry + (column.fract() * round.entries as f32).round() as usize
        })
    }

    fn begin_round(&mut self, number: u32) {
        let carried = |cell: &RoundCell| RoundCell {
            fighting: cell.fighting && cell.left.is_none(),
            level: cell.level,
            owed: cell.owed,
            owed_on: cell.owed_on,
            fp_lost: cell.fp_lost,
            ..RoundCell::default()
        };
        let last = self.rounds.last();
        let cells = last.map_or_else(
            || vec![RoundCell::default(); self.rows.len()],
            |round| round.cells.iter().map(carried).collect(),
        );
        let after_first_blow =
            last.is_some_and(|round| round.after_first_blow || round.has_blows());
        let first_entry = self.entries_read;
        self.rounds.push(TimelineRound {
            number,
            first_entry,
            entries: 0,
            cells,
            after_first_blow,
        });
    }

    fn apply_event(&mut self, event: &Event) {
        let Some(round) = self.rounds.last_mut() else { return };
        round.entries += 1;
        let who = match *event {
            Event::Stage { .. } => return round.after_first_blow = false,
            Event::Roll(ref roll) => roll.who,
            Event::Entered { who, .. }
            | Event::Rested { who, .. }
            | Event::Out { who, .. }
            | Event::Fp { who, .. }
            | Event::LevelChanged { who, .. } => who,
            _ => return,
        };
        let own = || self.rows.iter().filter(|row| row.who == who);
        for (row, cell) in
            own().zip(&mut round.cells[self.rows.partition_point(|row| row.who < who)..])
        {
            match *event {
                Event::Entered { .. } => cell.fighting = true,
                Event::Roll(ref roll)
                    if matches!(roll.purpose, Purpose::Attack | Purpose::Cast) =>
                {
                    cell.attacks += 1;
                }
                Event::Rested { .. } => cell.rested = true,
                Event::Out { presence, .. } => cell.left = Some(presence),
                Event::Fp { change, .. } => {
                    cell.fp_lost -= change;
                    cell.fp_change += change;
                }
                Event::LevelChanged { track, level, .. } if row.track == Some(track) => {
                    cell.level = Some(level);
                }
                // Another track that owes nothing says nothing of the one that is owed on.
                Event::LevelChanged { track, owed, .. } if owed > 0 || cell.owed_on == track => {
                    (cell.owed, cell.owed_on) = (owed, track);
                }
                _ => {}
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Library;
    use crate::replay::Playthrough;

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
        let mut timeline = Timeline::new(
            [0, 1].map(|id| ChartRow { who: FighterId(id), track: Some(0), is_first: true }).into(),
        );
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
