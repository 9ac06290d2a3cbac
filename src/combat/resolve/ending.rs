//! Who has won, and what a fight costs when it is over.

use super::{Resolver, Step};
use crate::combat::{Ending, Event, FatigueEvent, FighterId, Outcome, Presence, SideId};

impl Resolver<'_, '_> {
    /// Ends the fight if a touch, a fall or an escape has decided it.
    pub(super) fn end_fight_if_decided(&mut self) -> bool {
        let may_end = self.bout.progress.in_combat && !self.bout.current_turn.is_round_ending;
        let decided_result = self.decided_result().filter(|_| may_end);
        decided_result.inspect(|&(winner, ending)| self.end_fight(winner, ending)).is_some()
    }

    /// Ends the fight if the round just finished was its last.
    pub(super) fn end_fight_if_last_round(&mut self) -> bool {
        if self.end_fight_if_decided() {
            return true;
        }
        let progress = &self.bout.progress;
        let victory = &self.setup.victory;
        let survivors = self.setup.survivors();
        let lasted = victory
            .survive
            .is_some_and(|rounds| progress.round - progress.fight_began + 1 >= rounds);
        if lasted && self.count(survivors, Presence::Fighting) > 0 {
            self.end_fight(Some(survivors), Ending::Survived);
        } else if progress.round >= victory.round_limit {
            self.end_fight(None, Ending::RoundLimit);
        } else {
            return false;
        }
        true
    }

    fn count(&self, side: SideId, presence: Presence) -> u32 {
        self.setup
            .ids()
            .filter(|&id| {
                self.setup.entrant(id).side == side
                    && self.fighters[id.index()].body.presence == presence
            })
            .count() as u32
    }

    fn decided_result(&self) -> Option<(Option<SideId>, Ending)> {
        let victory = &self.setup.victory;
        let sides = (0..self.setup.sides.len()).map(|side| SideId(side as u8));
        let scored_enough = |side: &SideId| {
            victory
                .touches
                .is_some_and(|touches| self.bout.progress.scores[side.index()] >= touches)
        };
        if let Some(side) = sides.clone().find(scored_enough) {
            return Some((Some(side), Ending::Touches));
        }
        let mut beaten = None;
        if let Some(runners) = self.setup.runners() {
            let out = self.count(runners, Presence::Escaped);
            let left = self.count(runners, Presence::Fighting);
            let all = self
                .setup
                .entrants
                .iter()
                .filter(|entrant| {
                    entrant.side == runners && entrant.stage <= self.bout.progress.stage
                })
                .count() as u32;
            let needed = victory.escapees.unwrap_or(all).min(all);
            if out >= needed.max(1) {
                return Some((Some(runners), Ending::Escaped));
            }
            beaten = (out + left < needed).then_some(runners);
        }
        let mut standing =
            sides.filter(|&side| Some(side) != beaten && self.count(side, Presence::Fighting) > 0);
        let last = standing.next();
        standing.next().is_none().then_some((last, Ending::LastStanding))
    }

    fn end_fight(&mut self, winner: Option<SideId>, ending: Ending) {
        let setup = self.setup;
        let progress = &mut self.bout.progress;
        progress.in_combat = false;
        let rounds = progress.round;
        let next_stage = progress.stage + 1;
        self.bout.steps.clear();
        self.bout.then([
            match (
                winner == Some(SideId::FIRST) && next_stage < setup.stages.len(),
                rounds < setup.victory.round_limit,
            ) {
                (true, true) => Step::BeginStage(next_stage),
                (true, false) => {
                    Step::Finish(Outcome { winner: None, ending: Ending::RoundLimit, rounds })
                }
                (false, _) => Step::Finish(Outcome { winner, ending, rounds }),
            },
        ]);
        self.queue_fate_of_the_dying(winner);
        setup.ids().rev().for_each(|who| self.queue_end_of_fight(who));
    }

    /// Queues what follows for a fighter whose fight is over, such as the FP that a long one costs.
    pub(super) fn queue_end_of_fight(&mut self, who: FighterId) {
        self.bout.then([Step::Announce(who, FatigueEvent::FightEnd)]);
        let fp = &self.setup.rules.host.fp;
        let progress = &self.bout.progress;
        let sheet = &self.setup.entrant(who).sheet;
        let was_long = progress.round - progress.fight_began + 1 > fp.long_fight;
        if fp.after_fight && was_long && sheet.tires() {
            let change = -(fp.after_fight_cost + sheet.encumbrance);
            self.bout.then([Step::ChangeFp { who, change, cause: "long_fight".into() }]);
        }
    }

    pub(super) fn finish(&mut self, outcome: Outcome) {
        self.bout.progress.outcome = Some(outcome);
        self.bout.record(Event::End { winner: outcome.winner, ending: outcome.ending });
    }
}
