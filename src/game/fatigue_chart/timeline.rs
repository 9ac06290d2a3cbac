//! The log, sorted into a cell for each row of the chart and each round.

use crate::combat::d20::Act;
use crate::combat::{Event, FighterId, Presence, Purpose, Setup};
use crate::game::board::{FatigueIndicator, Figure, PointPool};
use crate::replay::Playthrough;

/// A fighter has a row for each of his tracks, or one for his FP if he has none.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChartRow {
    pub who: FighterId,
    /// Which of his indicators it shows. His first row also marks what he did.
    pub indicator: usize,
}

/// How one fighter fared in one round.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RoundCell {
    pub fighting: bool,
    /// Each state that he was in, with how many entries into the round it began.
    pub states: Vec<(usize, BreathState)>,
    pub fp_change: i32,
    pub attacks: u8,
    pub rested: bool,
    pub lost_turn: bool,
    pub left: Option<Presence>,
}

/// What a row shows at one moment, under the rules that were then in force.
#[derive(Clone, Debug, PartialEq)]
pub struct BreathState {
    pub indicator: Option<FatigueIndicator>,
    pub has_rule: bool,
    pub owed: u32,
    pub fp: PointPool,
}

impl BreathState {
    fn of(figure: &Figure, row: ChartRow) -> Self {
        let indicator = figure.indicators.get(row.indicator).cloned();
        Self { indicator, has_rule: figure.has_rule, owed: figure.owed(), fp: figure.fp }
    }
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
    /// The fighters as they stand after the entries that have been taken in.
    figures: Vec<Figure>,
    /// How many of the bout's setups the rows allow for.
    setups: usize,
    entries_read: usize,
}

impl Timeline {
    /// An empty one, with rows for every track that `bout` has had.
    fn new(bout: &Playthrough) -> Self {
        let rows_of = |who| {
            let tracks =
                bout.setups().iter().map(|(_, setup)| Figure::fresh(who, setup).indicators.len());
            (0..tracks.fold(1, usize::max)).map(move |indicator| ChartRow { who, indicator })
        };
        Self {
            rows: bout.setup().ids().flat_map(rows_of).collect(),
            figures: bout.setup().ids().map(|who| Figure::fresh(who, bout.setup_at(0))).collect(),
            setups: bout.setups().len(),
            ..Self::default()
        }
    }

    /// How many entries have been taken in.
    pub fn entries_read(&self) -> usize {
        self.entries_read
    }

    /// Takes in whatever is new of the first so many `entries` of the log.
    pub fn extend(&mut self, bout: &Playthrough, mut entries: usize) {
        if self.setups != bout.setups().len() {
            entries = entries.max(self.entries_read);
            *self = Self::new(bout);
        }
        for (at, entry) in bout.log().iter().enumerate().take(entries).skip(self.entries_read) {
            if self.rounds.last().is_none_or(|round| round.number < entry.round) {
                self.begin_round(entry.round.max(1));
            }
            if let Event::Edit { .. } = entry.event {
                self.figures.iter_mut().for_each(|figure| figure.adopt(bout.setup_at(at)));
            }
            self.apply_event(&entry.event, bout.setup_at(at));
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
        let last = self.rounds.last();
        let carried = |(at, &row): (usize, &ChartRow)| RoundCell {
            fighting: last
                .is_some_and(|round| round.cells[at].fighting && round.cells[at].left.is_none()),
            states: vec![(0, BreathState::of(&self.figures[row.who.index()], row))],
            ..RoundCell::default()
        };
        let cells = self.rows.iter().enumerate().map(carried).collect();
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

    fn apply_event(&mut self, event: &Event, setup: &Setup) {
        let Some(round) = self.rounds.last_mut() else { return };
        round.entries += 1;
        if let Some(who) = Figure::changed_by(event) {
            self.figures[who.index()].apply(event);
        }
        let who = match *event {
            Event::Stage { .. } => return round.after_first_blow = false,
            Event::Roll(ref roll) => roll.who,
            Event::Rested { who, .. } => who,
            _ => match Figure::changed_by(event) {
                Some(who) => who,
                None => return,
            },
        };
        let figure = &self.figures[who.index()];
        for (&row, cell) in self.rows.iter().zip(&mut round.cells).filter(|(row, _)| row.who == who)
        {
            match *event {
                Event::Entered { .. } => cell.fighting = true,
                Event::Revived { .. } => {
                    cell.fighting = true;
                    cell.left = None;
                }
                _ if is_attack(event, setup) => cell.attacks = cell.attacks.saturating_add(1),
                Event::Turn { forced, too_tired, .. }
                | Event::TurnBegan { forced, too_tired, .. }
                    if too_tired || (forced && !figure.stunned) =>
                {
                    cell.lost_turn = true;
                }
                Event::Rested { .. } => cell.rested = true,
                Event::Out { presence, .. } => cell.left = Some(presence),
                Event::Fp { change, .. } => cell.fp_change += change,
                _ => {}
            }
            let state = BreathState::of(figure, row);
            if cell.states.last().is_none_or(|(_, last)| *last != state) {
                cell.states.push((round.entries, state));
            }
        }
    }
}

/// A roll to hit or to cast, or a d20 feature that does harm with no such roll.
fn is_attack(event: &Event, setup: &Setup) -> bool {
    match *event {
        Event::Roll(ref roll) => matches!(roll.purpose, Purpose::Attack | Purpose::Cast),
        Event::Act { who, act: Act::Use { feature, .. } } => {
            let creature = setup.entrant(who).sheet.creature.as_deref();
            let feature = creature.and_then(|own| own.features.get(usize::from(feature)));
            feature.is_some_and(|feature| feature.is_hostile() && feature.to_hit.is_none())
        }
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{content::Library, narration::BoutSummary};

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
        let mut timeline = Timeline::default();
        while bout.step() {
            timeline.extend(&bout, bout.log().len());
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

    fn whole_timeline(bout: &Playthrough) -> Timeline {
        let mut timeline = Timeline::default();
        timeline.extend(bout, bout.log().len());
        timeline
    }

    #[test]
    fn a_fighter_who_is_spent_and_recovers_within_a_round_shows_it() {
        let mut design = Library::standard().scenario("duel").unwrap();
        design.set("stamina.drop_on", "3").unwrap();
        let mut bout = Playthrough::new(design, 1, 0).unwrap();
        bout.play_out();
        let timeline = whole_timeline(&bout);
        let is_spent =
            |(_, state): &(usize, BreathState)| state.indicator.as_ref().unwrap().is_spent;
        let lost: Vec<_> = timeline
            .rounds
            .iter()
            .flat_map(|round| &round.cells)
            .filter(|cell| cell.lost_turn)
            .collect();
        assert!(lost.iter().all(|cell| cell.states.iter().any(is_spent)));
        assert!(lost.iter().any(|cell| !is_spent(cell.states.last().unwrap())));
    }

    #[test]
    fn changing_the_rules_in_mid_bout_leaves_the_past_and_its_summary_as_they_were() {
        let library = Library::standard();
        let mut duel = library.scenario("duel").unwrap();
        // However the AI plays, somebody tires and the bout goes on.
        duel.set("victory.touches", "50").unwrap();
        duel.set("stamina.drop_on", "3").unwrap();
        let mut bout = Playthrough::new(duel, 1, 0).unwrap();
        while bout.engine().progress().round < 12 && bout.step() {}
        let first_tired = |bout: &Playthrough| {
            BoutSummary::of(bout)
                .fighters
                .iter()
                .filter_map(|fighter| fighter.first_tired_round)
                .min()
        };
        let before = whole_timeline(&bout);
        let tired = first_tired(&bout);
        bout.edit_design(bout.design().with_rules(&library, "action-points").unwrap()).unwrap();
        assert!(!bout.is_over() && tired.is_some());
        assert_eq!(whole_timeline(&bout).rounds[..10], before.rounds[..10]);
        assert_eq!(first_tired(&bout), tired);
    }

    #[test]
    fn every_moment_of_the_log_has_its_own_place_on_the_chart() {
        let (bout, timeline) = paced_bout();
        for entries in 0..=bout.log().len() {
            assert_eq!(timeline.entries_at(timeline.column_of(entries)), entries);
        }
    }
}
