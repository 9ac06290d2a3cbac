//! The story of a whole bout in a few lines: who tired when, what it cost, and how the dice fell.

use super::{Narrator, counted};
use crate::{
    combat::{Condition, Event, FighterId, LogEntry, Presence, Purpose, Roll, Setup},
    dice::{SuccessRoll, success_chance},
    lab::scorecard::HOST_COSTS,
};

/// The most fighters that one sentence names.
const NAMED: usize = 3;

/// What one fighter did and underwent.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Account {
    /// Attack rolls made.
    pub attacks: u32,
    /// Attack rolls that succeeded.
    pub hits: u32,
    /// Turns that gave him breath back, forced or not.
    pub rests: u32,
    /// Turns that he had no say in, for want of breath.
    pub turns_lost: u32,
    /// Rolls that he failed, and would have made but for a fatigue rule's penalty.
    pub spoilt_rolls: u32,
    /// The round in which he first lost breath or owed rest.
    pub tired_in: Option<u32>,
    /// Fatigue points lost.
    pub fp_lost: i32,
    /// Hit points lost.
    pub injury: i32,
    /// How and in which round he left the fight.
    pub out: Option<(Presence, u32)>,
    /// Attacks and defences made, less the number that his odds promised.
    pub luck: f32,
    /// Of the points lost, those that he did not choose to spend on effort or spells.
    fp_to_fatigue: u32,
    variance: f32,
    stunned: bool,
}

/// A bout, added up.
#[derive(Debug, Clone, PartialEq)]
pub struct Summary {
    /// How it ended, or how far it has got.
    pub headline: String,
    /// The story, a sentence or two on each subject.
    pub sentences: Vec<String>,
    /// Each fighter's account, by [`FighterId`].
    pub accounts: Vec<Account>,
}

impl Summary {
    /// Adds up a log, finished or not.
    pub fn of(setup: &Setup, log: &[LogEntry]) -> Self {
        let accounts = accounts(setup, log);
        let rounds = counted(log.last().map_or(0, |last| last.round), "round", "rounds");
        let ending = log.iter().rev().find_map(|entry| match entry.event {
            Event::End { winner, ending } => {
                Some(Narrator::new(setup, log).verdict(winner, ending))
            }
            _ => None,
        });
        let headline = format!("{}, after {rounds}.", ending.as_deref().unwrap_or("Undecided"));
        let story = Story { setup, accounts: &accounts };
        let sentences = [story.tiring()]
            .into_iter()
            .chain(story.costs())
            .chain(story.fallen())
            .chain([story.luck()])
            .collect();
        Self { headline, sentences, accounts }
    }
}

fn accounts(setup: &Setup, log: &[LogEntry]) -> Vec<Account> {
    let mut accounts = vec![Account::default(); setup.entrants.len()];
    for &LogEntry { round, ref event } in log {
        match *event {
            Event::Roll(ref roll) => accounts[roll.who.index()].rolled(roll, setup),
            Event::Rested { who, .. } => accounts[who.index()].rests += 1,
            Event::Entered { who, .. } => accounts[who.index()].stunned = false,
            Event::Condition { who, condition: Condition::Stunned, on } => {
                accounts[who.index()].stunned = on;
            }
            Event::Turn { who, forced: true, .. } if !accounts[who.index()].stunned => {
                accounts[who.index()].turns_lost += 1;
            }
            Event::LevelChanged { who, .. }
                if accounts[who.index()].tired_in.is_none() && is_tiring(setup, event) =>
            {
                accounts[who.index()].tired_in = Some(round);
            }
            Event::Fp { who, change: change @ ..0, ref cause, .. } => {
                let account = &mut accounts[who.index()];
                account.fp_lost = account.fp_lost.saturating_sub(change);
                if !HOST_COSTS.contains(&cause.as_ref()) {
                    account.fp_to_fatigue =
                        account.fp_to_fatigue.saturating_add(change.unsigned_abs());
                }
            }
            Event::Hp { who, change: change @ ..0, .. } => {
                let lost = &mut accounts[who.index()].injury;
                *lost = lost.saturating_sub(change);
            }
            Event::Out { who, presence } => accounts[who.index()].out = Some((presence, round)),
            _ => {}
        }
    }
    accounts
}

/// Whether `event` shows somebody short of breath. A change of rules logs fresh fighters' gauges too.
pub fn is_tiring(setup: &Setup, event: &Event) -> bool {
    let Event::LevelChanged { who, rule, level, owed } = *event else { return false };
    let fresh = setup
        .rules
        .fatigue
        .get(rule)
        .map(|rule| rule.fresh_status(&setup.entrant(who).sheet, &setup.rules.host));
    owed > 0 || fresh.is_none_or(|fresh| level < fresh.level_index())
}

impl Account {
    fn rolled(&mut self, roll: &Roll, setup: &Setup) {
        let is_fatigue = |source: &str| setup.rules.fatigue.iter().any(|rule| rule.key() == source);
        let penalty: i32 =
            roll.sum.modifiers.iter().filter(|it| is_fatigue(&it.source)).map(|it| it.value).sum();
        let fresh = SuccessRoll { target: roll.result.target - penalty, ..roll.result };
        self.spoilt_rolls += u32::from(!roll.success && fresh.succeeded());
        if roll.purpose == Purpose::Attack {
            self.attacks += 1;
            self.hits += u32::from(roll.success);
        }
        if matches!(roll.purpose, Purpose::Attack | Purpose::Defence) && !roll.forced {
            let chance = success_chance(roll.result.target);
            self.luck += f32::from(roll.success) - chance;
            self.variance += chance * (1.0 - chance);
        }
    }
}

struct Story<'a> {
    setup: &'a Setup,
    accounts: &'a [Account],
}

impl Story<'_> {
    fn fighters(&self) -> impl Iterator<Item = (FighterId, &Account)> {
        self.setup.ids().zip(self.accounts)
    }

    fn side(&self, side: usize) -> impl Iterator<Item = &Account> {
        self.fighters()
            .filter(move |(id, _)| self.setup.entrant(*id).side.index() == side)
            .map(|(_, account)| account)
    }

    fn tiring(&self) -> String {
        let mut tired: Vec<_> =
            self.fighters().filter_map(|(id, account)| Some((account.tired_in?, id))).collect();
        tired.sort_unstable();
        let Some(((round, first), others)) = tired.split_first() else {
            return "Nobody ran short of breath.".to_owned();
        };
        let others = others
            .iter()
            .map(|(round, id)| format!("{} in round {round}", self.setup.name_of(*id)));
        let then =
            listed(others.collect()).map(|others| format!("; then {others}")).unwrap_or_default();
        format!("{} tired first, in round {round}{then}.", self.setup.name_of(*first))
    }

    fn costs(&self) -> impl Iterator<Item = String> {
        self.setup.sides.iter().enumerate().filter_map(|(side, name)| {
            let total =
                |of: fn(&Account) -> u32| self.side(side).map(of).fold(0, u32::saturating_add);
            let costs = [
                (
                    total(|it| it.spoilt_rolls),
                    "roll that would have succeeded",
                    "rolls that would have succeeded",
                ),
                (total(|it| it.turns_lost), "turn of forced rest", "turns of forced rest"),
                (total(|it| it.fp_to_fatigue), "FP", "FP"),
            ];
            let costs = costs
                .into_iter()
                .filter(|(count, ..)| *count > 0)
                .map(|(count, one, many)| counted(count, one, many));
            Some(format!("Fatigue cost {name} {}.", listed(costs.collect())?))
        })
    }

    fn fallen(&self) -> Option<String> {
        let mut gone: Vec<_> =
            self.fighters().filter_map(|(id, account)| Some((account.out?, id))).collect();
        gone.sort_by_key(|&((_, round), id)| (round, id));
        let fates = gone.into_iter().filter_map(|((presence, round), id)| {
            let fate = match presence {
                Presence::Escaped => "got away",
                Presence::Collapsed => "collapsed",
                Presence::Unconscious => "was knocked out",
                Presence::Dead => "was killed",
                Presence::Offstage | Presence::Fighting => return None,
            };
            Some(format!("{} {fate} in round {round}", self.setup.name_of(id)))
        });
        listed(fates.collect()).map(|fates| fates + ".")
    }

    /// Luck within a standard deviation of the odds is no luck to speak of.
    fn luck(&self) -> String {
        let remarks = self.setup.sides.iter().enumerate().filter_map(|(side, name)| {
            let luck: f32 = self.side(side).map(|it| it.luck).sum();
            let spread = self.side(side).map(|it| it.variance).sum::<f32>().sqrt();
            let (temper, more) = if luck > 0.0 { ("kind", "more") } else { ("unkind", "fewer") };
            (luck.abs() > spread.max(1.0)).then(|| format!("{temper} to {name} ({:.1} {more} good attack and defence rolls than the odds gave)", luck.abs()))
        });
        match listed(remarks.collect()) {
            Some(remarks) => format!("The dice were {remarks}."),
            None => "The dice fell about as the odds said.".to_owned(),
        }
    }
}

/// "a, b and c", or "a, b, c and 4 more"; `None` for nothing.
fn listed(mut items: Vec<String>) -> Option<String> {
    if items.len() > NAMED + 1 {
        let more = items.split_off(NAMED).len();
        items.push(format!("{more} more"));
    }
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) })
}
