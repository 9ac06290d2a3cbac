//! Counts what happened in one bout, from its log alone.
//!
//! No rule is named here: breath is read from the gauges, so a new rule is measured for free.

use std::ops::{Index, IndexMut};
use std::sync::Arc;

use crate::combat::{
    Condition, Engine, Event, FatigueEffects, FatigueStatus, FighterId, Label, LogEntry,
    ManeuverKind, Purpose, Roll, RuleStatus, Setup, SideId,
};
use crate::dice::Die;

/// Fatigue points that a fighter chooses to spend whatever the ruleset, so they are no setback.
pub(super) const HOST_COSTS: [&str; 3] = ["extra_effort", "spell", "sprint"];

/// Something that is counted for each fighter, or for the bout as a whole.
#[derive(Clone, Copy)]
pub(super) enum Count {
    Rounds,
    ContactRounds,
    LullRounds,
    Flurries,
    Fighters,
    Wins,
    Losses,
    Turns,
    Attacks,
    ChosenRests,
    ForcedRests,
    TurnsLost,
    SpentTurns,
    FpSpent,
    Setbacks,
    FellFirst,
    ExtraDice,
    NumbersChanged,
    Moves,
    HeldBack,
}

/// The counts of one fighter, one side or everyone.
#[derive(Clone, Debug, Default)]
pub(super) struct Counts {
    totals: [u64; Count::HeldBack as usize + 1],
    pub turns_at: [u64; Die::LADDER.len()],
    pub fp_by_cause: Vec<(Label, u64)>,
    /// The round in which one of them was first spent.
    pub spent_in: Option<u32>,
}

impl Index<Count> for Counts {
    type Output = u64;

    fn index(&self, count: Count) -> &u64 {
        &self.totals[count as usize]
    }
}

impl IndexMut<Count> for Counts {
    fn index_mut(&mut self, count: Count) -> &mut u64 {
        &mut self.totals[count as usize]
    }
}

impl Counts {
    fn include(&mut self, other: &Self) {
        let sums = self.totals.iter_mut().chain(&mut self.turns_at);
        for (sum, more) in sums.zip(other.totals.iter().chain(&other.turns_at)) {
            *sum += more;
        }
        for (cause, fp) in &other.fp_by_cause {
            self.charge(cause, *fp);
        }
        self.spent_in = self.spent_in.into_iter().chain(other.spent_in).min();
    }

    fn charge(&mut self, cause: &Label, fp: u64) {
        match self.fp_by_cause.iter_mut().find(|(known, _)| known == cause) {
            Some((_, total)) => *total += fp,
            None => self.fp_by_cause.push((cause.clone(), fp)),
        }
    }
}

/// One bout's counts. It is filled in afresh for each bout.
pub(super) struct Scorecard {
    setup: Arc<Setup>,
    watches: Vec<Watch>,
    pub winner: Option<SideId>,
    pub rounds: u32,
    pub everyone: Counts,
    pub sides: Vec<Counts>,
    pub fighters: Vec<Counts>,
}

impl Scorecard {
    pub fn new(setup: Arc<Setup>) -> Self {
        Self {
            watches: vec![Watch::default(); setup.entrants.len()],
            winner: None,
            rounds: 0,
            everyone: Counts::default(),
            sides: vec![Counts::default(); setup.sides.len()],
            fighters: vec![Counts::default(); setup.entrants.len()],
            setup,
        }
    }

    /// Counts the bout that `engine` has just played.
    pub fn fill(&mut self, engine: &Engine) {
        let view = engine.view();
        self.everyone = Counts::default();
        self.sides.fill(Counts::default());
        self.fighters.fill(Counts::default());
        for (who, watch) in self.setup.ids().zip(&mut self.watches) {
            watch.reset(view.fighter(who).fatigue);
        }

        let mut tempo = Tempo::default();
        let mut first_to_fall = None;
        for LogEntry { round, event } in engine.log() {
            match event {
                Event::Roll(roll) if is_attack(roll) => tempo.attack(*round, &mut self.everyone),
                Event::Stage { .. } => tempo = Tempo::default(),
                Event::End { winner, .. } => {
                    tempo.quiet_until(*round, &mut self.everyone);
                    (self.winner, self.rounds) = (*winner, *round);
                }
                _ => {}
            }
            if let Some(who) = subject(event) {
                let watch = &mut self.watches[who.index()];
                watch.see(*round, event, &mut self.fighters[who.index()]);
                first_to_fall = first_to_fall.or(watch.has_fallen.then_some(who));
            }
        }
        if let Some(who) = first_to_fall {
            self.fighters[who.index()][Count::FellFirst] = 1;
        }
        self.add_up();
    }

    fn add_up(&mut self) {
        self.everyone[Count::Rounds] = self.rounds.into();
        for (entrant, counts) in self.setup.entrants.iter().zip(&mut self.fighters) {
            counts[Count::Fighters] = 1;
            if let Some(winner) = self.winner {
                counts[if winner == entrant.side { Count::Wins } else { Count::Losses }] = 1;
            }
            self.sides[entrant.side.index()].include(counts);
            self.everyone.include(counts);
        }
    }
}

fn is_attack(roll: &Roll) -> bool {
    matches!(roll.purpose, Purpose::Attack | Purpose::Feint | Purpose::Cast)
        && roll.against.is_some()
}

/// Whose counts an event bears on.
fn subject(event: &Event) -> Option<FighterId> {
    match event {
        Event::Turn { who, .. }
        | Event::Entered { who, .. }
        | Event::Rested { who, .. }
        | Event::LevelChanged { who, .. }
        | Event::Fp { who, .. }
        | Event::Condition { who, .. } => Some(*who),
        Event::Roll(roll) => Some(roll.who),
        Event::Note(note) => Some(note.who),
        _ => None,
    }
}

/// Splits a fight into flurries and lulls.
#[derive(Default)]
struct Tempo {
    last_attack: Option<u32>,
}

impl Tempo {
    fn attack(&mut self, round: u32, counts: &mut Counts) {
        if self.last_attack != Some(round) {
            self.quiet_until(round, counts);
            counts[Count::ContactRounds] += 1;
            counts[Count::Flurries] +=
                u64::from(self.last_attack.is_none_or(|last| last + 1 < round));
            self.last_attack = Some(round);
        }
    }

    fn quiet_until(&self, round: u32, counts: &mut Counts) {
        let quiet = self.last_attack.map_or(0, |last| round.saturating_sub(last + 1));
        counts[Count::LullRounds] += u64::from(quiet);
        counts[Count::ContactRounds] += u64::from(quiet);
    }
}

/// Follows one fighter through the log.
#[derive(Clone, Default)]
struct Watch {
    /// His gauges, wound back to the event being read.
    statuses: Vec<RuleStatus>,
    stunned: bool,
    /// His latest turn has not yet been counted as a rest, and could be.
    may_rest: bool,
    /// Breath has cost him something: a penalty, a debt, or the last of a pool.
    has_fallen: bool,
}

impl Watch {
    fn reset(&mut self, fatigue: &FatigueStatus) {
        // Ladders are the same in every bout, so they are copied only once.
        if self.statuses.is_empty() {
            self.statuses.clone_from(&fatigue.gauges);
        }
        for status in &mut self.statuses {
            (status.now.rung, status.now.owed) = (status.track().top(), 0);
        }
        (self.stunned, self.may_rest, self.has_fallen) = (false, false, false);
    }

    fn see(&mut self, round: u32, event: &Event, counts: &mut Counts) {
        match *event {
            Event::Turn { action, forced, held_back, .. } => {
                self.begin_turn(action, forced, counts);
                counts[Count::HeldBack] += u64::from(held_back);
            }
            Event::Rested { .. } => {
                counts[Count::ChosenRests] += u64::from(std::mem::take(&mut self.may_rest));
            }
            Event::LevelChanged { rule, level, owed, .. } => {
                let status = &mut self.statuses[rule];
                counts[Count::NumbersChanged] += 1;
                counts[Count::Setbacks] +=
                    u64::from(level < status.level_index() || owed > status.now.owed);
                // The length of a new debt is a roll of its own.
                counts[Count::ExtraDice] += u64::from(owed > status.now.owed);
                (status.now.rung, status.now.owed) = (level, owed);
                if is_spent(status) {
                    counts.spent_in.get_or_insert(round);
                }
                self.has_fallen |= owed > 0
                    || is_spent(status)
                    || status.level().effects != FatigueEffects::default();
            }
            Event::Fp { change, ref cause, .. } => {
                counts[Count::NumbersChanged] += 1;
                if change < 0 {
                    counts[Count::FpSpent] += u64::from(change.unsigned_abs());
                    counts.charge(cause, change.unsigned_abs().into());
                    counts[Count::Setbacks] += u64::from(!HOST_COSTS.contains(&cause.as_ref()));
                }
            }
            Event::Roll(Roll { purpose: Purpose::Rule(_), .. }) => counts[Count::ExtraDice] += 3,
            Event::Roll(ref roll) => counts[Count::Attacks] += u64::from(is_attack(roll)),
            Event::Note(ref note) => counts[Count::ExtraDice] += u64::from(note.die().is_some()),
            Event::Condition { condition: Condition::Stunned, on, .. } => self.stunned = on,
            Event::Entered { .. } => self.stunned = false,
            _ => {}
        }
    }

    fn begin_turn(&mut self, action: ManeuverKind, forced: bool, counts: &mut Counts) {
        use ManeuverKind::{DoNothing, Evaluate, Move, Wait};

        let must_rest = self.statuses.iter().any(|status| status.level().effects.must_rest);
        let made_to_rest = forced && (must_rest || !self.stunned);
        let owes = self.statuses.iter().any(|status| status.now.owed > 0);
        let serves = owes && !forced && matches!(action, DoNothing | Evaluate | Wait);
        self.may_rest = !forced && !serves;

        counts[Count::Turns] += 1;
        counts[Count::Moves] += u64::from(action == Move);
        counts[Count::ForcedRests] += u64::from(made_to_rest);
        counts[Count::ChosenRests] += u64::from(serves);
        counts[Count::TurnsLost] += u64::from(made_to_rest || serves);
        counts[Count::SpentTurns] += u64::from(self.statuses.iter().any(is_spent));
        if let Some(die) = self.statuses.iter().find_map(|status| status.level().die) {
            counts.turns_at[die as usize] += 1;
        }
    }
}

/// At the foot of a ladder: below the d4, or out of points.
fn is_spent(status: &RuleStatus) -> bool {
    status.level_index() == 0 && status.track().top() > 0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lull_is_a_whole_round_after_first_contact_with_no_attack() {
        let (mut tempo, mut counts) = (Tempo::default(), Counts::default());
        for round in [4, 4, 5, 8, 9, 10] {
            tempo.attack(round, &mut counts);
        }
        tempo.quiet_until(12, &mut counts);
        let seen =
            [Count::LullRounds, Count::ContactRounds, Count::Flurries].map(|count| counts[count]);
        assert_eq!(seen, [3, 8, 2]);
    }
}
