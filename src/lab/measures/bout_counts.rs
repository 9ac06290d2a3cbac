//! Counts what happened in one bout, from its log and from how it left each fighter.
//!
//! No rule is named here: fatigue is read from each fighter's table, so a new rule is measured too.

use std::ops::{Index, IndexMut};

use enum_map::{Enum, EnumMap};

use super::{fighter_tracker::FighterTracker, lulls::LullCounter};
use crate::combat::{
    Engine, Event, Fighter, FighterId, Label, LogEntry, Presence, Purpose, Roll, Setup, SideId,
};
use crate::dice::Die;

/// Something that is counted for each fighter, or for the bout as a whole. Results that players have
/// sent list these by their order, so a new one goes last.
#[derive(Clone, Copy, Debug, Enum)]
pub enum Count {
    Rounds,
    ContactRounds,
    LullRounds,
    Flurries,
    /// Each fighter's own rounds in contact and in lulls, which add up for everyone too.
    OwnContactRounds,
    OwnLullRounds,
    PauseRounds,
    StandOffRounds,
    Fighters,
    Wins,
    Losses,
    Downs,
    Deaths,
    Quits,
    HpLeft,
    FullHp,
    Turns,
    Attacks,
    ChosenRests,
    ForcedRests,
    TurnsLost,
    SpentTurns,
    PenalisedTurns,
    FpSpent,
    /// Anything that a fatigue rule took: a level, a round of rest or an FP.
    Setbacks,
    /// 1 if this was the first fighter whom fatigue hampered.
    HamperedFirst,
    ExtraDice,
    NumbersChanged,
    Moves,
    HeldBack,
    Arrivals,
    /// In hundredths of his breath.
    BreathOnArrival,
}

/// The counts of one fighter, one side or everyone.
#[derive(Clone, Debug, Default)]
pub struct Counts {
    pub totals: EnumMap<Count, u64>,
    pub turns_at: [u64; Die::LADDER.len()],
    pub fp_by_cause: Vec<(Label, u64)>,
    /// The round in which one of them was first spent.
    pub spent_in: Option<u32>,
}

impl Index<Count> for Counts {
    type Output = u64;

    fn index(&self, count: Count) -> &u64 {
        &self.totals[count]
    }
}

impl IndexMut<Count> for Counts {
    fn index_mut(&mut self, count: Count) -> &mut u64 {
        &mut self.totals[count]
    }
}

impl Counts {
    pub fn merge(&mut self, other: &Self) {
        let sums = self.totals.values_mut().chain(&mut self.turns_at);
        for (sum, more) in sums.zip(other.totals.values().chain(&other.turns_at)) {
            *sum += more;
        }
        for (cause, fp) in &other.fp_by_cause {
            self.add_fp_cost(cause, *fp);
        }
        self.spent_in = self.spent_in.into_iter().chain(other.spent_in).min();
    }

    pub fn add_fp_cost(&mut self, cause: &Label, fp: u64) {
        match self.fp_by_cause.iter_mut().find(|(known, _)| known == cause) {
            Some((_, total)) => *total += fp,
            None => self.fp_by_cause.push((cause.clone(), fp)),
        }
    }
}

pub struct BoutCounts {
    pub winner: Option<SideId>,
    pub rounds: u32,
    pub everyone: Counts,
    pub sides: Vec<Counts>,
    pub fighters: Vec<Counts>,
}

/// Counts the bouts of one engine.
#[derive(Default)]
pub struct BoutCounter(Vec<FighterTracker>);

impl BoutCounter {
    /// Counts the bout that `engine` has just played.
    pub fn count(&mut self, engine: &Engine) -> BoutCounts {
        let (view, setup) = (engine.view(), engine.setup());
        self.0.resize_with(setup.entrants.len(), FighterTracker::default);
        for (who, tracker) in setup.ids().zip(&mut self.0) {
            tracker.reset(view.fighter(who).fatigue);
        }
        let mut bout = BoutCounts {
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
                (bout.winner, bout.rounds) = (winner, *round);
            }
            if let Some(who) = fighter_affected(event) {
                let tracker = &mut self.0[who.index()];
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
}

impl BoutCounts {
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
    counts[Count::Downs] = presence.has_fallen().into();
    counts[Count::Deaths] = (presence == Presence::Dead).into();
    counts[Count::Quits] = (presence == Presence::Quit).into();
    counts[Count::HpLeft] = fighter.hp().max(0) as u64;
    counts[Count::FullHp] = fighter.sheet.hp as u64;
}

pub fn is_attack(roll: &Roll) -> bool {
    matches!(roll.purpose, Purpose::Attack | Purpose::Feint | Purpose::Cast)
        && roll.against.is_some()
}

/// The fighter whose counts an event changes.
fn fighter_affected(event: &Event) -> Option<FighterId> {
    match event {
        Event::Turn { who, .. }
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
