//! Sorts the rounds of a bout, and of each fighter in it, into flurries and lulls.

use super::counts::{Count, Counts};
use crate::combat::d20::{Act, BasicAction};
use crate::combat::{Event, FighterId, ManeuverKind, Purpose, RestKind, Roll};

pub struct LullCounter {
    round: u32,
    bout: RoundTally,
    fighters: Vec<RoundTally>,
}

/// The rounds of one fighter, or of the whole bout, from the first attack on.
#[derive(Clone, Default)]
struct RoundTally {
    is_in_contact: bool,
    this_round: RoundActivity,
    last_round: RoundActivity,
    contact_rounds: u64,
    lulls: u64,
    flurries: u64,
    pauses: u64,
    stand_offs: u64,
}

/// What was done in a round. Each outranks those before it.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
enum RoundActivity {
    #[default]
    Other,
    HoldingOff,
    Resting,
    /// Attacking, or being attacked.
    Fighting,
}

impl LullCounter {
    pub fn new(fighters: usize) -> Self {
        Self {
            round: 0,
            bout: RoundTally::default(),
            fighters: vec![RoundTally::default(); fighters],
        }
    }

    pub fn count_event(&mut self, round: u32, event: &Event) {
        use ManeuverKind::{AllOutDefence, DoNothing, Evaluate, Wait};

        // A stage is logged in the round after the last fight's, which was cut short.
        if matches!(event, Event::Stage { .. }) {
            self.tallies().for_each(RoundTally::leave_fight);
        }
        if std::mem::replace(&mut self.round, round) != round {
            self.tallies().for_each(RoundTally::end_round);
        }
        match *event {
            Event::Roll(ref roll @ Roll { who, against: Some(foe), .. })
                if roll.is_attack() || roll.purpose == Purpose::Save =>
            {
                self.count_blow(who, foe);
            }
            // Some d20 spells need no roll.
            Event::Damage { who, by: Some(foe), .. } => self.count_blow(who, foe),
            Event::Act { who, act: Act::Basic(BasicAction::Dodge) }
            | Event::Turn {
                who,
                action: AllOutDefence | DoNothing | Evaluate | Wait,
                forced: false,
                ..
            } => {
                self.fighters[who.index()].notice(RoundActivity::HoldingOff);
            }
            Event::Out { who, .. } => self.fighters[who.index()].leave_fight(),
            Event::End { .. } => self.tallies().for_each(RoundTally::leave_fight),
            _ => {}
        }
    }

    fn count_blow(&mut self, one: FighterId, other: FighterId) {
        self.bout.notice(RoundActivity::Fighting);
        for fighter in [one, other] {
            self.fighters[fighter.index()].notice(RoundActivity::Fighting);
        }
    }

    /// Notes that the event just counted was a rest.
    pub fn count_rest(&mut self, who: FighterId, kind: RestKind) {
        let tally = &mut self.fighters[who.index()];
        match kind {
            // A Wait is known to have been a rest only when his next turn begins.
            RestKind::Wait => tally.count_last_round_as_rest(),
            RestKind::Stunned => {}
            _ => tally.notice(RoundActivity::Resting),
        }
    }

    pub fn write_for_fighter(&self, who: FighterId, counts: &mut Counts) {
        let tally = &self.fighters[who.index()];
        tally.write(counts);
        counts[Count::OwnContactRounds] = tally.contact_rounds;
        counts[Count::OwnLullRounds] = tally.lulls;
        counts[Count::PauseRounds] = tally.pauses;
        counts[Count::StandOffRounds] = tally.stand_offs;
    }

    /// The bout's lulls are those in which everyone was quiet, so they replace the fighters' sum.
    pub fn write_for_bout(&self, counts: &mut Counts) {
        self.bout.write(counts);
    }

    fn tallies(&mut self) -> impl Iterator<Item = &mut RoundTally> {
        self.fighters.iter_mut().chain([&mut self.bout])
    }
}

impl RoundTally {
    fn notice(&mut self, activity: RoundActivity) {
        self.is_in_contact |= activity == RoundActivity::Fighting;
        if activity > self.this_round {
            self.this_round = activity;
        }
    }

    fn end_round(&mut self) {
        use RoundActivity::{Fighting, HoldingOff, Resting};

        let activity = std::mem::take(&mut self.this_round);
        if self.is_in_contact {
            self.contact_rounds += 1;
            self.flurries += u64::from(activity == Fighting && self.last_round != Fighting);
            self.lulls += u64::from(activity != Fighting);
            self.pauses += u64::from(activity == Resting);
            self.stand_offs += u64::from(activity == HoldingOff);
            self.last_round = activity;
        }
    }

    fn count_last_round_as_rest(&mut self) {
        if self.last_round == RoundActivity::HoldingOff {
            self.stand_offs -= 1;
            self.pauses += 1;
            self.last_round = RoundActivity::Resting;
        }
    }

    /// A round that is cut short is no lull, since an attack might yet have come in it.
    fn leave_fight(&mut self) {
        self.is_in_contact = self.this_round == RoundActivity::Fighting;
        self.end_round();
        self.is_in_contact = false;
        self.last_round = RoundActivity::Other;
    }

    fn write(&self, counts: &mut Counts) {
        counts[Count::ContactRounds] = self.contact_rounds;
        counts[Count::LullRounds] = self.lulls;
        counts[Count::Flurries] = self.flurries;
    }
}

#[cfg(test)]
mod tests {
    use super::RoundActivity::{Fighting, HoldingOff, Other, Resting};
    use super::*;

    #[test]
    fn a_lull_is_a_whole_round_after_first_contact_with_no_attack() {
        let rounds: [&[_]; _] = [
            &[HoldingOff],
            &[Fighting, Resting],
            &[Fighting],
            &[HoldingOff, Resting],
            &[HoldingOff],
            &[Other],
            &[Fighting],
        ];
        let mut tally = RoundTally::default();
        for round in rounds {
            for &activity in round {
                tally.notice(activity);
            }
            tally.end_round();
        }
        tally.notice(HoldingOff);
        tally.end_round();
        tally.count_last_round_as_rest();
        tally.notice(HoldingOff);
        tally.leave_fight();
        let RoundTally { contact_rounds, lulls, flurries, pauses, stand_offs, .. } = tally;
        assert_eq!([contact_rounds, lulls, flurries, pauses, stand_offs], [7, 4, 2, 2, 1]);
    }
}
