//! Counts what happened in one bout, from its log and from how it left each fighter.
//!
//! No rule is named here: fatigue is read from each fighter's table, so a new rule is measured too.

use super::counts::{Count, Counts};
use super::{fighter_tracker::FighterTracker, lulls::LullCounter};
use crate::combat::{Engine, Event, Fighter, FighterId, LogEntry, Presence, Setup, SideId};

pub struct BoutCounts {
    pub winner: Option<SideId>,
    pub rounds: u32,
    pub everyone: Counts,
    pub sides: Vec<Counts>,
    pub fighters: Vec<Counts>,
}

impl BoutCounts {
    /// Counts the bout that `engine` has just played.
    pub fn of(engine: &Engine) -> Self {
        let view = engine.view();
        let setup = engine.setup();
        let tables = view.fighters.iter().map(|fighter| &**fighter.table);
        let mut trackers: Vec<_> = tables.map(FighterTracker::new).collect();
        let mut bout = Self {
            winner: None,
            rounds: 0,
            everyone: Counts::default(),
            sides: vec![Counts::default(); setup.sides.len()],
            fighters: vec![Counts::default(); setup.entrants.len()],
        };
        let mut lulls = LullCounter::new(setup.entrants.len());
        let mut first_hampered = None;
        for LogEntry { round, event } in engine.log() {
            lulls.count_event(*round, event);
            if let Event::End { winner, .. } = *event {
                bout.winner = winner;
                bout.rounds = *round;
            }
            if let Some(who) = fighter_affected(event) {
                let tracker = &mut trackers[who.index()];
                let counts = &mut bout.fighters[who.index()];
                tracker.count_event(*round, event, &setup.rules.host.fp, counts);
                if let Some(rest) = tracker.rest_in(event) {
                    lulls.count_rest(who, rest);
                }
                first_hampered = first_hampered.or(tracker.is_hampered.then_some(who));
            }
        }
        if let Some(who) = first_hampered {
            bout.fighters[who.index()][Count::HamperedFirst] = 1;
        }
        for (fighter, counts) in view.fighters.iter().zip(&mut bout.fighters) {
            count_harm(fighter, counts);
            lulls.write_for_fighter(fighter.id, counts);
        }
        bout.sum_sides(setup);
        lulls.write_for_bout(&mut bout.everyone);
        bout
    }

    fn sum_sides(&mut self, setup: &Setup) {
        self.everyone[Count::Rounds] = self.rounds.into();
        for (entrant, counts) in setup.entrants.iter().zip(&mut self.fighters) {
            counts[Count::Fighters] = 1;
            if let Some(winner) = self.winner {
                counts[if winner == entrant.side { Count::Wins } else { Count::Losses }] = 1;
            }
            self.sides[entrant.side.index()].merge(counts);
            self.everyone.merge(counts);
        }
    }
}

fn count_harm(fighter: &Fighter, counts: &mut Counts) {
    let presence = fighter.body.presence;
    counts[Count::Deaths] = (presence == Presence::Dead).into();
    counts[Count::Quits] = (presence == Presence::Quit).into();
    counts[Count::HpLeft] = fighter.hp().max(0) as u64;
    counts[Count::FullHp] = fighter.sheet.hp as u64;
}

/// The fighter whose counts an event changes.
fn fighter_affected(event: &Event) -> Option<FighterId> {
    match event {
        Event::Turn { who, .. }
        | Event::TurnBegan { who, .. }
        | Event::Revived { who }
        | Event::Entered { who, .. }
        | Event::Out { who, .. }
        | Event::Rested { who, .. }
        | Event::LevelChanged { who, .. }
        | Event::Fp { who, .. }
        | Event::Hp { who, .. }
        | Event::Condition { who, .. } => Some(*who),
        Event::Roll(roll) => Some(roll.who),
        Event::Note(note) => Some(note.who),
        _ => None,
    }
}
