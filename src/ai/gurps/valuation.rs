//! What everything is worth to one fighter, as the bout stands.
//!
//! A fight is a race: each side needs so many rounds to finish the other. Harm is priced by the
//! time that it takes off that race, scaled so that an ordinary turn's attack is worth about 1, and
//! so is an ordinary round of being attacked.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::constants::{
    DRAGS_ON, ENGAGED, LEAD_TO_ODDS, LEAST_CAUTION, LEAST_RATE, LEAST_SHARE, MOST_URGENCY, SHOCK,
    STUNNED, TURN_TO_STAND,
};
use super::{breath::Moment, fighter_stats::MatchupStats, harm::EffectiveHp};
use crate::ai::{
    Doctrine, candidate::Forecast, objective::WinCondition, pacing::Outlook, scorer::Weights,
};
use crate::combat::{ActionCost, BoutView, Fighter, FighterId, SideId};

pub(super) type Fighters<'a> = Vec<&'a Fighter<'a>>;

/// One fighter's part in the race.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct FighterWorth {
    pub hp: EffectiveHp,
    /// The worth of each point of his life.
    pub per_hp: f32,
    /// The worth of one of his ordinary attacks.
    pub attack: f32,
    /// Rounds that all his foes together would need to finish him.
    rounds: f32,
    /// The share of his foes' lives that he takes in a round.
    danger: f32,
}

pub struct Valuation<'a> {
    pub view: &'a BoutView<'a>,
    pub doctrine: &'a Doctrine,
    pub(super) stats: &'a MatchupStats,
    pub(super) me: &'a Fighter<'a>,
    /// Those in the fight, without him.
    pub(super) allies: Fighters<'a>,
    pub(super) foes: Fighters<'a>,
    pub(super) win_condition: WinCondition,
    /// Rounds that his side is likely to last, and his foes.
    pub(super) we_last: f32,
    pub(super) they_last: f32,
    /// How long and hard the fight looks for his side, and for his foes.
    outlooks: [Outlook; 2],
    /// If a side is running for an exit, the turns that the last of it needs.
    pub(super) turns_to_escape: Option<f32>,
    by_fighter: SmallVec<[FighterWorth; 8]>,
    /// The costs that have been priced so far. Most of a turn's candidates share one of a few.
    pub(super) priced: RefCell<SmallVec<[(ActionCost, Moment, Forecast); 8]>>,
}

impl<'a> Valuation<'a> {
    pub fn new(
        view: &'a BoutView<'a>,
        stats: &'a MatchupStats,
        doctrine: &'a Doctrine,
        who: FighterId,
    ) -> Self {
        let me = view.fighter(who);
        let mut ours = Fighters::with_capacity(view.fighters.len());
        let mut foes = Fighters::with_capacity(view.fighters.len());
        for fighter in in_order_of_play(view) {
            if fighter.side == me.side { &mut ours } else { &mut foes }.push(fighter);
        }
        let teams = [(&ours, &foes), (&foes, &ours)];

        let mut by_fighter: SmallVec<[FighterWorth; 8]> =
            SmallVec::from_elem(FighterWorth::default(), view.fighters.len());
        for (team, others) in teams {
            for fighter in team {
                by_fighter[fighter.id.index()].hp = effective_hp(view, fighter, team.len(), others);
            }
        }
        let [we_last, they_last] = teams.map(|(team, others)| {
            price_lives(&mut by_fighter, stats, team, others, ours.len() as f32)
        });
        for (team, others) in teams {
            price_attacks(&mut by_fighter, stats, team, others);
        }
        let outlooks = teams.map(|(team, others)| {
            let blows: f32 = others.iter().map(|other| stats.of(other.id).accuracy).sum();
            Outlook::new(DRAGS_ON * we_last.min(they_last), blows / team.len().max(1) as f32)
        });

        let runners = view.setup.runners();
        let turns_to_escape = runners.map(|side| {
            let running = view.fighting().filter(|fighter| fighter.side == side);
            running.map(|runner| stats.turns_to_exit(runner)).fold(0.0, f32::max)
        });
        ours.retain(|fighter| fighter.id != who);
        Self {
            view,
            doctrine,
            stats,
            me,
            allies: ours,
            foes,
            win_condition: win_condition_of(me.side, view, runners),
            we_last,
            they_last,
            outlooks,
            turns_to_escape,
            by_fighter,
            priced: RefCell::default(),
        }
    }

    /// His doctrine's weights, wherever he stands. However bold he is, his own skin counts for something.
    pub fn weights(&self) -> Weights {
        let Doctrine { caution, pacing, attrition, thrift, .. } = *self.doctrine;
        Weights { caution: caution.max(LEAST_CAUTION), pacing, attrition, thrift }
    }

    pub(super) fn of(&self, fighter: &Fighter) -> &FighterWorth {
        &self.by_fighter[fighter.id.index()]
    }

    pub(super) fn outlook_for(&self, fighter: &Fighter) -> Outlook {
        self.outlooks[usize::from(fighter.side != self.me.side)]
    }

    /// Rounds until one side or the other is likely to be beaten.
    pub(super) fn rounds_left(&self) -> f32 {
        self.we_last.min(self.they_last)
    }

    /// How many fights of a long day come after this one.
    pub(super) fn later_stages(&self) -> usize {
        self.view.setup.stages.len().saturating_sub(self.view.progress.stage + 1)
    }

    /// Whole rounds of this fight that have gone by.
    pub(super) fn rounds_fought(&self) -> u32 {
        self.view.progress.round - self.view.progress.fight_began
    }

    /// The rounds still to go, this one included, if a side wins by lasting them out.
    pub(super) fn rounds_to_survive(&self) -> Option<f32> {
        let rounds = self.view.setup.victory.survive?;
        Some(rounds.saturating_sub(self.rounds_fought()).max(1) as f32)
    }

    /// Whether any ally is within a step of a foe.
    pub(super) fn allies_are_engaged(&self) -> bool {
        self.allies.iter().any(|ally| self.foes.iter().any(|foe| foe.distance_to(ally) <= ENGAGED))
    }

    /// Whether he need only survive, has nobody to stand by, and is faster than every foe.
    pub(super) fn can_keep_away(&self) -> bool {
        self.win_condition == WinCondition::Survive
            && self.allies.is_empty()
            && self.foes.iter().all(|foe| foe.sprint() < self.me.movement())
    }

    /// The chance that his side wins the race, with `next` about to act.
    pub fn chance_of_winning(&self, next: FighterId) -> f32 {
        let ours = self.allies.iter().chain([&self.me]);
        let our_handicap: f32 = ours.map(|fighter| self.handicap(fighter)).sum();
        let their_handicap: f32 = self.foes.iter().map(|fighter| self.handicap(fighter)).sum();
        let tempo = if self.view.fighter(next).side == self.me.side { 0.5 } else { -0.5 };
        let turns_ahead = (their_handicap - our_handicap + tempo) / (self.allies.len() + 1) as f32;
        let lead = self.we_last - self.they_last + turns_ahead;
        let spread = (self.we_last + self.they_last).sqrt().max(1.0);
        1.0 / (1.0 + libm::expf(-LEAD_TO_ODDS * lead / spread))
    }

    /// Turns of fighting that `fighter` is down by, for lack of breath and FP, or being floored.
    fn handicap(&self, fighter: &Fighter) -> f32 {
        let floored = STUNNED * f32::from(fighter.body.stunned)
            + TURN_TO_STAND * f32::from(fighter.body.turns_to_stand);
        let shock = -SHOCK * fighter.shock_of(fighter.body.fresh_injury) as f32;
        self.shortfall(fighter)
            + self.fp_regained(fighter, fighter.fatigue.fp_lost)
            + self.turn_of(fighter) * (floored + shock)
    }
}

fn win_condition_of(side: SideId, view: &BoutView, runners: Option<SideId>) -> WinCondition {
    if runners == Some(side) {
        WinCondition::Escape
    } else if view.setup.victory.survive.is_some() && view.setup.survivors() == side {
        WinCondition::Survive
    } else if runners.is_some() {
        WinCondition::Catch
    } else {
        WinCondition::Defeat
    }
}

/// Those in the fight. The first of equals is the one picked, so names must not decide who is first.
fn in_order_of_play<'a>(view: &'a BoutView) -> impl Iterator<Item = &'a Fighter<'a>> {
    let in_order = view.progress.order.iter().map(|&id| view.fighter(id));
    in_order.filter(|fighter| fighter.is_fighting())
}

fn effective_hp(
    view: &BoutView,
    fighter: &Fighter,
    team: usize,
    others: &[&Fighter],
) -> EffectiveHp {
    let Some(touches) = view.setup.victory.touches else { return EffectiveHp::of(fighter) };
    let scores = others.iter().map(|other| view.progress.scores[other.side.index()]);
    let left = touches.saturating_sub(scores.max().unwrap_or(0)).max(1);
    EffectiveHp::touches(left as f32 / team as f32)
}

/// Prices the lives of `team`, and returns the rounds that it is likely to last.
fn price_lives(
    by_fighter: &mut [FighterWorth],
    stats: &MatchupStats,
    team: &[&Fighter],
    others: &[&Fighter],
    scale: f32,
) -> f32 {
    let mut team_rounds = 0.0;
    let mut team_danger = 0.0;
    for fighter in team {
        let taken: f32 = others.iter().map(|other| stats.rates(other, fighter).best()).sum();
        let dealt = others
            .iter()
            .map(|other| stats.rates(fighter, other).best() / by_fighter[other.id.index()].hp.life);
        let dealt: f32 = dealt.sum();
        let worth = &mut by_fighter[fighter.id.index()];
        worth.rounds = worth.hp.life / taken.max(LEAST_RATE);
        worth.danger = dealt.max(LEAST_SHARE);
        team_rounds += worth.rounds;
        team_danger += worth.danger;
    }
    for fighter in team {
        let worth = &mut by_fighter[fighter.id.index()];
        // Whoever is most dangerous for the time that it takes to fell him should fall first.
        let urgency =
            ((worth.danger / team_danger) / (worth.rounds / team_rounds)).min(MOST_URGENCY);
        worth.per_hp = scale * worth.rounds / worth.hp.life * f32::midpoint(1.0, urgency);
    }
    team_rounds
}

fn price_attacks(
    by_fighter: &mut [FighterWorth],
    stats: &MatchupStats,
    team: &[&Fighter],
    others: &[&Fighter],
) {
    for fighter in team {
        let dealt = others
            .iter()
            .map(|other| stats.rates(fighter, other).best() * by_fighter[other.id.index()].per_hp);
        by_fighter[fighter.id.index()].attack = dealt.sum::<f32>() / others.len().max(1) as f32;
    }
}
