//! Counts what happened in one bout, from its log and from how it left each fighter.
//!
//! No rule is named here: fatigue is read from each fighter's table, so a new rule is measured too.

use std::{
    ops::{Index, IndexMut},
    sync::Arc,
};

use enum_map::{Enum, EnumMap};

use super::lulls::LullCounter;
use crate::combat::{
    Condition, Engine, Event, FatigueStatus, Fighter, FighterId, FpRules, Label, LogEntry,
    ManeuverKind, Presence, Purpose, Roll, Setup, SideId, is_low,
};
use crate::dice::Die;
use crate::table::{FatigueState, FatigueTable, Scale, TrackId};

/// Something that is counted for each fighter, or for the bout as a whole.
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
    totals: EnumMap<Count, u64>,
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
    fn merge(&mut self, other: &Self) {
        let sums = self.totals.values_mut().chain(&mut self.turns_at);
        for (sum, more) in sums.zip(other.totals.values().chain(&other.turns_at)) {
            *sum += more;
        }
        for (cause, fp) in &other.fp_by_cause {
            self.add_fp_cost(cause, *fp);
        }
        self.spent_in = self.spent_in.into_iter().chain(other.spent_in).min();
    }

    fn add_fp_cost(&mut self, cause: &Label, fp: u64) {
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
                if tracker.is_losing_turn && matches!(event, Event::Turn { .. }) {
                    lulls.count_rest(who);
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

/// Follows one fighter through the log.
#[derive(Clone, Default)]
struct FighterTracker {
    table: Arc<FatigueTable>,
    /// Where he stood as of the event being read.
    state: FatigueState,
    /// The rounds of rest that he then owed, on each track.
    owed: Vec<u32>,
    /// Where he stood as his first turn began, and as his latest did.
    at_first_turn: Option<FatigueState>,
    at_latest_turn: FatigueState,
    stunned: bool,
    /// His latest turn was his own choice, and has not yet been counted as a rest.
    may_count_as_rest: bool,
    /// His latest turn was a forced rest, or served rest that he owed.
    is_losing_turn: bool,
    /// He has taken a penalty, owed rest or been spent.
    is_hampered: bool,
}

impl FighterTracker {
    fn reset(&mut self, fatigue: &FatigueStatus) {
        self.table.clone_from(fatigue.table());
        self.state = self.table.fresh();
        self.at_first_turn = None;
        self.owed.clear();
        self.owed.resize(self.table.tracks.len(), 0);
        (self.stunned, self.may_count_as_rest, self.is_hampered) = (false, false, false);
    }

    fn count_event(&mut self, round: u32, event: &Event, fp: &FpRules, counts: &mut Counts) {
        match *event {
            Event::Turn { action, forced, held_back, too_tired, .. } => {
                self.count_turn(action, forced, counts);
                counts[Count::TurnsLost] += u64::from(self.is_losing_turn || too_tired);
                counts[Count::PenalisedTurns] += u64::from(self.is_penalised(fp));
                counts[Count::HeldBack] += u64::from(held_back);
            }
            Event::Rested { .. } => {
                counts[Count::ChosenRests] +=
                    u64::from(std::mem::take(&mut self.may_count_as_rest));
            }
            Event::LevelChanged { track, level, owed, .. } => {
                let Some(details) = self.table.tracks.get(track) else { return };
                let fell = level < self.state.levels[track] && details.scale != Scale::Count;
                counts[Count::NumbersChanged] += 1;
                counts[Count::Setbacks] += u64::from(fell || owed > self.owed[track]);
                (self.state.levels[track], self.owed[track]) = (level, owed);
                if details.is_spent(level) {
                    counts.spent_in.get_or_insert(round);
                }
                self.is_hampered |= owed > 0 || details.is_spent(level);
                self.notice_penalties();
            }
            Event::Hp { change, now, ref cause, .. } => {
                let is_from_a_rule = !Event::HOST_HP_CAUSES.contains(&cause.as_ref());
                counts[Count::NumbersChanged] += u64::from(is_from_a_rule);
                counts[Count::Setbacks] += u64::from(is_from_a_rule && change < 0);
                self.state.hp = now;
                self.notice_penalties();
            }
            Event::Fp { change, now, ref cause, .. } => {
                self.state.fp = now;
                self.notice_penalties();
                counts[Count::NumbersChanged] += 1;
                if change < 0 {
                    counts[Count::FpSpent] += u64::from(change.unsigned_abs());
                    counts.add_fp_cost(cause, change.unsigned_abs().into());
                    if !Event::CHOSEN_FP_COSTS.contains(&cause.as_ref()) {
                        counts[Count::Setbacks] += 1;
                        counts.spent_in = counts.spent_in.or((now <= 0).then_some(round));
                    }
                }
            }
            Event::Roll(Roll { purpose: Purpose::Rule(_), result, .. }) => {
                counts[Count::ExtraDice] += result.dice.len() as u64;
            }
            Event::Roll(ref roll) => counts[Count::Attacks] += u64::from(is_attack(roll)),
            Event::Note(ref note) => counts[Count::ExtraDice] += note.dice_count() as u64,
            Event::Condition { condition: Condition::Stunned, on, .. } => self.stunned = on,
            Event::Entered { .. } => self.stunned = false,
            Event::Out { presence: Presence::Escaped, .. } => {
                counts[Count::Arrivals] += 1;
                counts[Count::BreathOnArrival] += self.percent_of_breath_left();
            }
            _ => {}
        }
    }

    /// On the track where he has least. It is taken before his latest turn, since a rule may refill
    /// a track as he leaves the fight, and against his first, since a rule may count upwards.
    fn percent_of_breath_left(&self) -> u64 {
        let Some(first) = &self.at_first_turn else { return 100 };
        let tracks = self.table.own_tracks().filter(|(_, track)| track.is_shown());
        let lost = tracks.map(|(id, track)| {
            let levels = first[id] - self.at_latest_turn[id];
            100 * if first[id] == track.bottom { -levels } else { levels } / track.top
        });
        (100 - lost.fold(0, i32::max)) as u64
    }

    fn is_penalised(&self, fp: &FpRules) -> bool {
        let full = self.table.track(TrackId::Fp).top;
        self.table.effects_at(&self.state).harm()
            || fp.graded_penalty(full - self.state.fp, full) < 0
            || is_low(self.state.fp, full)
    }

    fn notice_penalties(&mut self) {
        self.is_hampered = self.is_hampered || self.table.effects_at(&self.state).harm();
    }

    fn count_turn(&mut self, action: ManeuverKind, forced: bool, counts: &mut Counts) {
        let made_to_rest =
            forced && (!self.stunned || self.table.effects_at(&self.state).must_rest);
        let owes = self.owed.iter().any(|&rounds| rounds > 0);
        let serves = owes && !forced && action.is_idle();
        self.may_count_as_rest = !forced && !serves;
        self.is_losing_turn = made_to_rest || serves;

        self.at_first_turn.get_or_insert_with(|| self.state.clone());
        self.at_latest_turn.clone_from(&self.state);

        counts[Count::Turns] += 1;
        counts[Count::Moves] += u64::from(action == ManeuverKind::Move);
        counts[Count::ForcedRests] += u64::from(made_to_rest);
        counts[Count::ChosenRests] += u64::from(serves);
        counts[Count::SpentTurns] += u64::from(self.table.is_spent(&self.state));
        let die = self.table.own_tracks().find_map(|(id, track)| track.die_at(self.state[id]));
        if let Some(die) = die.and_then(Die::with_sides) {
            counts.turns_at[die as usize] += 1;
        }
    }
}
