//! Counts one fighter's turns, rests and fatigue as the log is read.

use super::counts::{Count, Counts};
use crate::combat::{
    Condition, Event, FpRules, ManeuverKind, Presence, Purpose, RestKind, Roll, is_low,
};
use crate::dice::Die;
use crate::table::{FatigueEffects, FatigueState, FatigueTable, Scale, TrackId};

/// Follows one fighter through the log.
pub(super) struct FighterTracker<'a> {
    table: &'a FatigueTable,
    /// Where he stood as of the event being read.
    state: FatigueState,
    /// What that did to him.
    effects: FatigueEffects,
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
    /// The number of the last of his turns on which he rested for breath.
    last_rested_on: Option<u64>,
    /// He has taken a penalty, owed rest or been spent.
    pub is_hampered: bool,
}

impl<'a> FighterTracker<'a> {
    pub fn new(table: &'a FatigueTable) -> Self {
        Self {
            table,
            state: table.fresh(),
            effects: table.effects_at(&table.fresh()),
            owed: vec![0; table.tracks.len()],
            at_first_turn: None,
            at_latest_turn: table.fresh(),
            stunned: false,
            may_count_as_rest: false,
            is_losing_turn: false,
            last_rested_on: None,
            is_hampered: false,
        }
    }

    pub fn count_event(&mut self, round: u32, event: &Event, fp: &FpRules, counts: &mut Counts) {
        match *event {
            Event::Turn { action, forced, held_back, too_tired, .. } => {
                self.count_turn(action, forced, counts);
                counts[Count::TurnsLost] += u64::from(self.is_losing_turn || too_tired);
                counts[Count::PenalisedTurns] += u64::from(self.is_penalised(fp));
                counts[Count::HeldBack] += u64::from(held_back);
            }
            Event::TurnBegan { forced, too_tired, .. } => {
                self.count_turn(ManeuverKind::Ready, forced, counts);
                counts[Count::TurnsLost] += u64::from(self.is_losing_turn || too_tired);
                counts[Count::PenalisedTurns] += u64::from(self.is_penalised(fp));
            }
            Event::Rested { pause, .. } if self.may_count_as_rest && self.needs(pause) => {
                self.may_count_as_rest = false;
                counts[Count::ChosenRests] += 1;
                self.count_breather(counts);
            }
            Event::LevelChanged { track, level, owed, .. } => {
                let Some(details) = self.table.tracks.get(track) else { return };
                let fell = details.height(level) < details.height(self.state.levels[track])
                    && details.scale != Scale::Count;
                counts[Count::NumbersChanged] += 1;
                counts[Count::Setbacks] += u64::from(fell || owed > self.owed[track]);
                self.state.levels[track] = level;
                self.owed[track] = owed;
                if details.is_spent(level) {
                    counts.spent_in.get_or_insert(round);
                }
                let matters = self.table.tracks_that_matter().contains(&TrackId::Own(track));
                self.is_hampered |= owed > 0 || (matters && details.is_spent(level));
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
            Event::Roll(ref roll) => counts[Count::Attacks] += u64::from(roll.is_attack()),
            Event::Note(ref note) => counts[Count::ExtraDice] += note.dice_count() as u64,
            Event::Condition { condition: Condition::Stunned, on, .. } => self.stunned = on,
            Event::Entered { .. } | Event::Revived { .. } => self.stunned = false,
            Event::Out { presence, .. } if presence.has_fallen() => counts[Count::Downs] = 1,
            Event::Out { presence: Presence::Escaped, .. } => {
                counts[Count::Arrivals] += 1;
                counts[Count::BreathOnArrival] += self.percent_of_breath_left();
            }
            _ => {}
        }
    }

    /// The rest that `event` is, if it is one.
    pub fn rest_in(&self, event: &Event) -> Option<RestKind> {
        match *event {
            Event::Turn { .. } | Event::TurnBegan { .. } if self.is_losing_turn => {
                Some(RestKind::Forced)
            }
            Event::Rested { pause, .. } if self.needs(pause) => Some(pause),
            _ => None,
        }
    }

    /// Whether `rest` could give him back anything that he is the better for.
    fn needs(&self, rest: RestKind) -> bool {
        let mut improved = rest.tracks_improved(self.table, &self.state);
        improved.any(|track| self.table.tracks_that_matter().contains(&track))
    }

    /// On the track where he has least. It is taken before his latest turn, since a rule may refill
    /// a track as he leaves the fight, and against his first, since a rule may count upwards.
    fn percent_of_breath_left(&self) -> u64 {
        let Some(first) = &self.at_first_turn else { return 100 };
        let tracks = self.table.own_tracks().filter(|(_, track)| track.is_shown());
        let lost = tracks.map(|(id, track)| {
            let levels = first[id] - self.at_latest_turn[id];
            100 * if track.counts_up || first[id] == track.bottom { -levels } else { levels }
                / track.top
        });
        (100 - lost.fold(0, i32::max)) as u64
    }

    fn is_penalised(&self, fp: &FpRules) -> bool {
        let full = self.table.track(TrackId::Fp).top;
        self.effects.harm()
            || fp.graded_penalty(full - self.state.fp, full) < 0
            || is_low(self.state.fp, full)
    }

    fn notice_penalties(&mut self) {
        self.effects = self.table.effects_at(&self.state);
        self.is_hampered |= self.effects.harm();
    }

    /// Counts his latest turn as a breather, unless it only carries on the one before.
    fn count_breather(&mut self, counts: &mut Counts) {
        let turn = counts[Count::Turns];
        let carries_on = self.last_rested_on.replace(turn).is_some_and(|last| last + 1 >= turn);
        counts[Count::Breathers] += u64::from(!carries_on);
    }

    fn count_turn(&mut self, action: ManeuverKind, forced: bool, counts: &mut Counts) {
        let made_to_rest = forced && (!self.stunned || self.effects.must_rest);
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
        if self.is_losing_turn {
            self.count_breather(counts);
        }
        counts[Count::SpentTurns] += u64::from(self.table.is_spent(&self.state));
        let die = self.table.own_tracks().find_map(|(id, track)| track.die_at(self.state[id]));
        if let Some(die) = die.and_then(Die::with_sides) {
            counts.turns_at[die as usize] += 1;
        }
    }
}
