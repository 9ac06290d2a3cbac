//! A whole bout in a few lines: who tired when, what it cost, and how the dice fell.

use std::{borrow::Cow, sync::Arc};

use super::deciding_blow::describe_deciding_blow;
use super::{Narrator, count_with_noun};
use crate::table::listed;
use crate::{
    combat::{
        Condition, Event, FighterId, Host, LogEntry, Presence, Purpose, Roll, Setup,
        is_fatigue_modifier, with_bonus,
    },
    replay::Playthrough,
    table::FatigueTable,
};

const MAX_LISTED: usize = 3;

/// What one fighter did and underwent.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct FighterSummary {
    pub attacks: u32,
    /// Attack rolls that succeeded.
    pub hits: u32,
    /// Turns that a fatigue rule counted as a rest, forced or not.
    pub rests: u32,
    /// Turns that a fatigue rule made him rest, or kept him from attacking in.
    pub turns_lost: u32,
    /// Rolls that he failed, and would have made but for a fatigue rule's penalty.
    pub spoilt_rolls: u32,
    /// The round in which he was first tired.
    pub first_tired_round: Option<u32>,
    pub fp_lost: u32,
    pub hp_lost: u32,
    /// How and in which round he left the fight.
    pub out: Option<(Presence, u32)>,
    /// Successful attacks and defences, less the number that the odds predicted.
    pub luck: f32,
    /// The part of `fp_lost` that he did not choose to spend.
    fp_to_fatigue: u32,
    /// The entry of the log at which he was first tired, which orders two who tired in one round.
    first_tired_entry: usize,
    luck_variance: f32,
    stunned: bool,
}

#[derive(Debug, Clone, PartialEq)]
pub struct BoutSummary {
    /// How it ended, or how far it has got.
    pub headline: String,
    /// The blow that felled the last of the losers, if one did.
    pub deciding_blow: Option<String>,
    /// A sentence on each of: who tired, what it cost, who fell, and luck.
    pub sentences: Vec<String>,
    /// By [`FighterId`].
    pub fighters: Vec<FighterSummary>,
}

impl BoutSummary {
    /// Summarises a bout, finished or not.
    pub fn of(bout: &Playthrough) -> Self {
        Self::of_log(bout.setups(), bout.log())
    }

    /// `setups` are those of [`Playthrough::setups`].
    pub(super) fn of_log(setups: &[(usize, Arc<Setup>)], log: &[LogEntry]) -> Self {
        let setup = &*setups[setups.len() - 1].1;
        let fighters = summarise_fighters(setups, log);
        let rounds = count_with_noun(log.last().map_or(0, |last| last.round), "round", "rounds");
        let ending = log.iter().rev().find_map(|entry| match entry.event {
            Event::End { winner, ending } => {
                Some(Narrator::new(setup, log).describe_ending(winner, ending))
            }
            _ => None,
        });
        let headline = format!("{}, after {rounds}.", ending.as_deref().unwrap_or("Undecided"));
        let writer = SummaryWriter { setup, fighters: &fighters };
        let sentences = [writer.describe_who_tired()]
            .into_iter()
            .chain(writer.describe_costs())
            .chain(writer.describe_who_left())
            .chain([writer.describe_luck()])
            .collect();
        Self { headline, deciding_blow: describe_deciding_blow(setup, log), sentences, fighters }
    }
}

fn summarise_fighters(setups: &[(usize, Arc<Setup>)], log: &[LogEntry]) -> Vec<FighterSummary> {
    let mut fighters = vec![FighterSummary::default(); setups[0].1.entrants.len()];
    let mut setups = setups.iter().peekable();
    let mut tables = Vec::new();
    for (at, &LogEntry { round, ref event }) in log.iter().enumerate() {
        while let Some((_, setup)) = setups.next_if(|(from, _)| *from <= at) {
            tables = setup.ids().map(|who| setup.fatigue_table(who)).collect();
        }
        match *event {
            Event::Roll(ref roll) => {
                fighters[roll.who.index()].count_roll(roll, &tables[roll.who.index()]);
            }
            Event::Rested { who, .. } => fighters[who.index()].rests += 1,
            Event::Entered { who, .. } => fighters[who.index()].stunned = false,
            Event::Condition { who, condition: Condition::Stunned, on } => {
                fighters[who.index()].stunned = on;
            }
            Event::Revived { who } => fighters[who.index()].out = None,
            Event::Turn { who, forced, too_tired, .. }
            | Event::TurnBegan { who, forced, too_tired }
                if too_tired || (forced && !fighters[who.index()].stunned) =>
            {
                fighters[who.index()].turns_lost += 1;
            }
            Event::LevelChanged { who, .. }
                if fighters[who.index()].first_tired_round.is_none()
                    && shows_tiredness(event, |who| Cow::Borrowed(&tables[who.index()])) =>
            {
                fighters[who.index()].first_tired_round = Some(round);
                fighters[who.index()].first_tired_entry = at;
            }
            Event::Fp { who, change: change @ ..0, ref cause, .. } => {
                let fighter = &mut fighters[who.index()];
                fighter.fp_lost = fighter.fp_lost.saturating_add(change.unsigned_abs());
                if !Event::CHOSEN_FP_COSTS.contains(&cause.as_ref()) {
                    fighter.fp_to_fatigue =
                        fighter.fp_to_fatigue.saturating_add(change.unsigned_abs());
                }
            }
            Event::Hp { who, change: change @ ..0, .. } => {
                let lost = &mut fighters[who.index()].hp_lost;
                *lost = lost.saturating_add(change.unsigned_abs());
            }
            Event::Out { who, presence } => fighters[who.index()].out = Some((presence, round)),
            _ => {}
        }
    }
    fighters
}

/// Whether `event` shows a fighter who is tired.
pub fn is_tiring(setup: &Setup, event: &Event) -> bool {
    shows_tiredness(event, |who| Cow::Owned(setup.fatigue_table(who)))
}

fn shows_tiredness<'a>(
    event: &Event,
    table_of: impl Fn(FighterId) -> Cow<'a, FatigueTable>,
) -> bool {
    let Event::LevelChanged { who, track, level, owed } = *event else { return false };
    // The rules may have been changed since, so the track may be gone.
    owed > 0 || table_of(who).tracks.get(track).is_none_or(|track| track.is_tired(level))
}

impl FighterSummary {
    fn count_roll(&mut self, roll: &Roll, table: &FatigueTable) {
        let modifiers = roll.sum.modifiers.iter();
        let from_fatigue =
            modifiers.filter(|modifier| is_fatigue_modifier(&modifier.source, table));
        let penalty: i32 = from_fatigue.map(|modifier| modifier.value).sum();
        let fresh = with_bonus(roll.result, -penalty);
        self.spoilt_rolls += u32::from(!roll.result.success && fresh.success);
        if roll.purpose == Purpose::Attack {
            self.attacks += 1;
            self.hits += u32::from(roll.result.success);
        }
        if matches!(roll.purpose, Purpose::Attack | Purpose::Defence) && !roll.forced {
            let chance = roll.chance();
            self.luck += f32::from(roll.as_thrown().success) - chance;
            self.luck_variance += chance * (1.0 - chance);
        }
    }
}

struct SummaryWriter<'a> {
    setup: &'a Setup,
    fighters: &'a [FighterSummary],
}

impl SummaryWriter<'_> {
    fn with_ids(&self) -> impl Iterator<Item = (FighterId, &FighterSummary)> {
        self.setup.ids_by_side().map(|id| (id, &self.fighters[id.index()]))
    }

    fn fighters_on_side(&self, side: usize) -> impl Iterator<Item = &FighterSummary> {
        self.with_ids()
            .filter(move |(id, _)| self.setup.entrant(*id).side.index() == side)
            .map(|(_, fighter)| fighter)
    }

    fn describe_who_tired(&self) -> String {
        let mut tired: Vec<_> = self
            .with_ids()
            .filter_map(|(id, fighter)| Some((fighter.first_tired_round?, id)))
            .collect();
        tired.sort_unstable_by_key(|&(_, id)| self.fighters[id.index()].first_tired_entry);
        let Some(((round, first), others)) = tired.split_first() else {
            return "Nobody ran short of breath.".to_owned();
        };
        let others = others
            .iter()
            .map(|(round, id)| format!("{} in round {round}", self.setup.name_of(*id)));
        let then = join_with_and(others.collect())
            .map(|others| format!("; then {others}"))
            .unwrap_or_default();
        format!("{} tired first, in round {round}{then}.", self.setup.name_of(*first))
    }

    fn describe_costs(&self) -> impl Iterator<Item = String> {
        self.setup.sides.iter().enumerate().filter_map(|(side, name)| {
            let total = |of: fn(&FighterSummary) -> u32| {
                self.fighters_on_side(side).map(of).fold(0, u32::saturating_add)
            };
            let costs = [
                (
                    total(|fighter| fighter.spoilt_rolls),
                    "roll that would have succeeded",
                    "rolls that would have succeeded",
                ),
                (total(|fighter| fighter.turns_lost), "lost turn", "lost turns"),
                (total(|fighter| fighter.fp_to_fatigue), "FP", "FP"),
            ];
            let costs = costs
                .into_iter()
                .filter(|(count, ..)| *count > 0)
                .map(|(count, one, many)| count_with_noun(count, one, many));
            let mut fighters =
                self.with_ids().filter(|&(id, _)| self.setup.entrant(id).side.index() == side);
            let name = match (fighters.next(), fighters.next()) {
                (Some((alone, _)), None) => self.setup.name_of(alone),
                _ => name,
            };
            Some(format!("Fatigue cost {name} {}.", join_with_and(costs.collect())?))
        })
    }

    fn describe_who_left(&self) -> Option<String> {
        let mut gone: Vec<_> =
            self.with_ids().filter_map(|(id, fighter)| Some((fighter.out?, id))).collect();
        gone.sort_by_key(|&((_, round), id)| (round, id));
        let fates = gone.into_iter().filter_map(|((presence, round), id)| {
            let fate = match presence {
                Presence::Escaped => "got away",
                Presence::Quit => "gave up",
                Presence::Collapsed => "collapsed",
                Presence::Dying | Presence::Unconscious => "was knocked out",
                Presence::Dead => "was killed",
                Presence::Offstage | Presence::Fighting => return None,
            };
            Some(format!("{} {fate} in round {round}", self.setup.name_of(id)))
        });
        join_with_and(fates.collect()).map(|fates| fates + ".")
    }

    /// Luck within one standard deviation of the odds is not mentioned.
    fn describe_luck(&self) -> String {
        let phrases = self.setup.sides.iter().enumerate().filter_map(|(side, name)| {
            let luck: f32 = self.fighters_on_side(side).map(|fighter| fighter.luck).sum();
            let spread = self
                .fighters_on_side(side)
                .map(|fighter| fighter.luck_variance)
                .sum::<f32>()
                .sqrt();
            let (kindness, more) = if luck > 0.0 { ("kind", "more") } else { ("unkind", "fewer") };
            let rolls = match self.setup.host() {
                Host::ThreeD6 => "good attack and defence rolls",
                Host::D20 => "hits",
            };
            (luck.abs() > spread.max(1.0)).then(|| {
                format!(
                    "{kindness} to {name} ({:.1} {more} {rolls} than the odds gave)",
                    luck.abs()
                )
            })
        });
        match join_with_and(phrases.collect()) {
            Some(phrases) => format!("The dice were {phrases}."),
            None => "The dice fell about as the odds said.".to_owned(),
        }
    }
}

/// "a, b and c", or "a, b, c and 4 more"; `None` for nothing.
fn join_with_and(mut items: Vec<String>) -> Option<String> {
    if items.len() > MAX_LISTED + 1 {
        let more = items.split_off(MAX_LISTED).len();
        items.push(format!("{more} more"));
    }
    (!items.is_empty()).then(|| listed(items, "and"))
}

/// Every way in which a bout can end.
pub fn describe_endings(setup: &Setup) -> String {
    let victory = &setup.victory;
    let survivors = &setup.sides[setup.survivors().index()];
    let ways = [
        victory.touches.map(|touches| match touches {
            1 => "The first touch wins.".to_owned(),
            _ => format!("The first side to {touches} touches wins."),
        }),
        victory.escape.as_ref().map(|side| format!("{side} can win by reaching the exits.")),
        victory.survive.map(|rounds| format!("{survivors} can win by lasting {rounds} rounds.")),
        victory.touches.is_none().then(|| "The last side standing wins.".to_owned()),
        Some(format!("After {} rounds it is a draw.", victory.round_limit)),
    ];
    ways.into_iter().flatten().collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Library;

    #[test]
    fn of_two_who_tire_in_one_round_the_earlier_is_said_to_be_first() {
        let mut design = Library::standard().scenario("duel").unwrap();
        design.set("stamina.drop_on", "4").unwrap();
        for index in 0..30 {
            let mut bout = Playthrough::new(design.clone(), 1, index).unwrap();
            bout.play_out();
            let first = bout.log().iter().find_map(|entry| match entry.event {
                Event::LevelChanged { who, .. } if is_tiring(bout.setup(), &entry.event) => {
                    Some(who)
                }
                _ => None,
            });
            let expected = format!("{} tired first", bout.setup().name_of(first.unwrap()));
            assert!(BoutSummary::of(&bout).sentences[0].starts_with(&expected), "bout {index}");
        }
    }
}
