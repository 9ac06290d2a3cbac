//! What is counted of a player's bout before he sends it.

use crate::combat::{Question, SideId};
use crate::lab::measures::BoutCounts;
use crate::replay::{BoutTally, Playthrough, Replay};

/// The counts of a finished bout that still plays as it did.
pub fn tally_of(replay: &Replay) -> Option<BoutTally> {
    let reopened = replay.reopen().ok().filter(|reopened| reopened.divergence.is_none())?;
    let mut bout = Some(reopened.bout).filter(|bout| *bout.positions().start() == 0)?;
    bout.is_over().then(|| {
        let is_delegated = is_delegated(&mut bout, &replay.people);
        BoutCounts::of(bout.engine()).tally(is_delegated)
    })
}

/// Whether the AI took most of the turns of `people` in a finished bout, which is played again.
pub(super) fn is_delegated(bout: &mut Playthrough, people: &[SideId]) -> bool {
    let mut own_lead = 0;
    bout.seek(0);
    while !bout.is_over() {
        if is_their_turn(bout, people) {
            own_lead += if bout.human_choice_ahead().is_some() { 1 } else { -1 };
        }
        if !bout.step() {
            break;
        }
    }
    own_lead < 0
}

/// A defence, a bonus or a soak is no turn, since standing orders answer many of those.
pub(super) fn is_their_turn(bout: &Playthrough, people: &[SideId]) -> bool {
    bout.engine().question().is_some_and(|question| {
        people.contains(&bout.setup().entrant(question.who()).side)
            && matches!(question, Question::Maneuver(_) | Question::Dilemma(_))
    })
}
