//! What a fighter's side is after, and the limits on how he may go about it.
//!
//! Whoever closes is struck first, so two players who cared only about winning would stand off for
//! twenty rounds, which no table does. These limits keep play to what a table would see.

use super::candidate::{Candidate, NEGLIGIBLE};
use super::{Doctrine, Tactic, noise::Noise};

/// A rest that is worth this many turns always excuses him from fighting. One that is worth less
/// excuses him with a chance in proportion, so a rule with a tiny effect makes a tiny change.
const SURE_EXCUSE: f32 = 0.25;
/// Moving at speed is making this share of the most progress that he could.
const AT_SPEED: f32 = 0.75;
/// The share of it that he must still make when he slows down to save breath.
const AT_A_WALK: f32 = 0.3;
/// The key of the noise that settles how much a rest must be worth.
const EXCUSE_KEY: u64 = u64::MAX;

/// How his side wins.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum WinCondition {
    Defeat,
    /// Stop foes who are running for an exit.
    Catch,
    Escape,
    Survive,
}

impl WinCondition {
    pub fn is_to_fight(self) -> bool {
        matches!(self, Self::Defeat | Self::Catch)
    }

    pub fn is_a_race(self) -> bool {
        matches!(self, Self::Catch | Self::Escape)
    }
}

/// What the host sees of his position that bears on the limits.
#[derive(Debug, Clone, Copy)]
pub struct Circumstances {
    /// His passive turns in a row, up to this one.
    pub idle_turns: u8,
    /// He has held off, and to go on resting would leave him no fresher than he is.
    pub rests_in_vain: bool,
    /// A foe could strike him, or he a foe, with no more than a step.
    pub is_engaged: bool,
    /// He is holding a place, gathering his pack, or waiting to be healed.
    pub has_leave_to_stand: bool,
    /// He is on his way to a door, which is lost if the foe gets there first.
    pub is_racing_for_a_door: bool,
    /// He has nobody to stand by, and is faster than every foe.
    pub can_keep_away: bool,
}

pub struct Objective {
    win_condition: WinCondition,
    circumstances: Circumstances,
    may_rest: bool,
    is_out_of_patience: bool,
    /// The breath, in turns, that excuses him from fighting or hurrying on this turn.
    excuse: f32,
}

impl Objective {
    pub fn new(
        win_condition: WinCondition,
        circumstances: Circumstances,
        doctrine: &Doctrine,
        noise: Noise,
    ) -> Self {
        let excuse = NEGLIGIBLE + SURE_EXCUSE * noise.uniform(EXCUSE_KEY);
        Self {
            win_condition,
            circumstances,
            may_rest: doctrine.allows(Tactic::Resting),
            is_out_of_patience: f32::from(circumstances.idle_turns) >= doctrine.patience,
            // This is infinite for one who gives no thought to his breath.
            excuse: excuse / doctrine.pacing,
        }
    }

    /// Keeps the candidates that are within the limits. A limit that no legal candidate meets is
    /// waived, so each gives way to those before it.
    pub fn restrict<A>(
        &self,
        candidates: &mut Vec<Candidate<A>>,
        is_legal: impl Fn(&Candidate<A>) -> bool,
    ) {
        let mut candidates = Shortlist { candidates, is_legal };
        let Circumstances { is_engaged, has_leave_to_stand, can_keep_away, .. } =
            self.circumstances;

        candidates.require(|candidate| candidate.conduct.takes_an_exit);
        candidates.require(|candidate| !candidate.conduct.breaks_orders);
        candidates.require(|candidate| !candidate.conduct.breaks_role);
        if !self.may_rest && candidates.any(|candidate| is_active(candidate) && !is_rest(candidate))
        {
            candidates.require(|candidate| !is_rest(candidate));
        }
        if self.win_condition == WinCondition::Survive {
            if can_keep_away {
                candidates.require(|candidate| candidate.conduct.is_out_of_all_reach);
            }
            return;
        }
        if has_leave_to_stand {
            return;
        }
        if !is_engaged {
            self.require_speed(&mut candidates);
        }
        if self.is_out_of_patience && candidates.any(is_active) {
            candidates.require(|candidate| is_active(candidate) || self.is_excused(candidate));
        }
    }

    /// One who is not yet where he should be goes there at speed, unless breath is a reason not to.
    /// He may stop to attack, unless he is running away, and he may pull up a charge short of his foe.
    fn require_speed<A>(&self, candidates: &mut Shortlist<A, impl Fn(&Candidate<A>) -> bool>) {
        let Some(fastest) = candidates.fastest_move() else { return };
        let most_progress = fastest.conduct.progress as f32;
        let recovery_at_speed = fastest.forecast.recovery();
        let may_save_breath = !self.circumstances.is_racing_for_a_door;
        candidates.require(|candidate| {
            let pace = candidate.conduct.progress as f32 / most_progress;
            let saved = candidate.forecast.recovery() - recovery_at_speed;
            let saves_breath =
                (pace >= AT_A_WALK && saved > self.excuse) || self.is_excused(candidate);
            (!candidate.conduct.is_passive && self.win_condition != WinCondition::Escape)
                || pace >= AT_SPEED
                || candidate.conduct.comes_within_a_charge
                || (saves_breath && may_save_breath)
                || (candidate.conduct.meets_a_charge && !self.is_out_of_patience)
        });
    }

    fn is_excused<A>(&self, candidate: &Candidate<A>) -> bool {
        candidate.conduct.is_passive
            && candidate.forecast.recovery() > self.excuse
            && !(self.is_out_of_patience && self.circumstances.rests_in_vain)
    }

    /// Whether `candidate` holds off with no reason to. Training puts a small price on that.
    pub fn is_idle<A>(&self, candidate: &Candidate<A>) -> bool {
        self.win_condition.is_to_fight()
            && !self.circumstances.has_leave_to_stand
            && !is_active(candidate)
            && !self.is_excused(candidate)
    }
}

/// Whether it works towards a blow, or brings him nearer to where he should be.
fn is_active<A>(candidate: &Candidate<A>) -> bool {
    !candidate.conduct.is_passive || candidate.conduct.progress > 0
}

fn is_rest<A>(candidate: &Candidate<A>) -> bool {
    candidate.conduct.is_passive
        && !candidate.conduct.runs
        && candidate.forecast.recovery() > NEGLIGIBLE
}

/// The candidates that are still allowed. Legality is slow to check, so it is asked of few.
struct Shortlist<'a, A, F> {
    candidates: &'a mut Vec<Candidate<A>>,
    is_legal: F,
}

impl<A, F: Fn(&Candidate<A>) -> bool> Shortlist<'_, A, F> {
    /// Whether a legal candidate `fits`.
    fn any(&self, fits: impl Fn(&Candidate<A>) -> bool) -> bool {
        self.candidates.iter().any(|candidate| fits(candidate) && (self.is_legal)(candidate))
    }

    fn require(&mut self, fits: impl Fn(&Candidate<A>) -> bool) {
        if !self.candidates.iter().all(&fits) && self.any(&fits) {
            self.candidates.retain(fits);
        }
    }

    /// The passive candidate that makes the most progress, if any makes some.
    fn fastest_move(&self) -> Option<&Candidate<A>> {
        let moves = self.candidates.iter().filter(|candidate| candidate.conduct.is_passive);
        let fastest = moves.max_by_key(|candidate| candidate.conduct.progress);
        fastest.filter(|candidate| candidate.conduct.progress > 0)
    }
}
