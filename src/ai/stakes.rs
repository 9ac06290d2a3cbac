//! What everything is worth to one fighter, as the bout stands.
//!
//! A fight is a race: each side needs so many rounds to finish the other. Harm is priced by the
//! time that it takes off that race, scaled so that an ordinary turn's attack is worth about 1, and
//! so is an ordinary round of being attacked.

use smallvec::SmallVec;

use super::{
    Doctrine, Tactic,
    appraisal::{Appraisal, LEAST_RATE},
    breath::{HORIZONS, PRESSURES, RungValues, nearest},
    harm::Vigour,
};
use crate::combat::{ActionCost, BoutView, Exertion, Fighter, FighterId};

/// An FP is never quite free, so that none is spent for nothing.
const LEAST_FP_PRICE: f32 = 0.03;
/// Rounds that each later fight of a long day is reckoned to add to the life of a lost FP.
const ROUNDS_A_STAGE: f32 = 4.0;

/// Guards, rests and extra effort make a fight last longer than plain blows would.
const DRAGS_ON: f32 = 1.4;

/// One fighter's part in the race.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Stake {
    pub vigour: Vigour,
    /// The worth of each point of his life.
    pub worth: f32,
    /// The worth of one of his ordinary attacks.
    pub attack: f32,
    /// Rounds that all his foes together would need to finish him.
    rounds: f32,
    /// The share of his foes' lives that he takes in a round.
    danger: f32,
}

pub(super) struct Stakes<'a> {
    pub view: &'a BoutView<'a>,
    pub appraisal: &'a Appraisal,
    pub doctrine: &'a Doctrine,
    pub me: &'a Fighter<'a>,
    /// Those in the fight, without him.
    pub allies: Vec<&'a Fighter<'a>>,
    pub foes: Vec<&'a Fighter<'a>>,
    /// Rounds that his side is likely to last, and his foes.
    pub lasting: [f32; 2],
    by_fighter: SmallVec<[Stake; 8]>,
    horizon: usize,
    /// On his side, and on his foes.
    pressure: [usize; 2],
}

impl<'a> Stakes<'a> {
    pub fn new(
        view: &'a BoutView<'a>,
        appraisal: &'a Appraisal,
        doctrine: &'a Doctrine,
        who: FighterId,
    ) -> Self {
        let me = view.fighter(who);
        let (mut ours, foes): (Vec<&Fighter>, Vec<&Fighter>) =
            view.fighting().partition(|fighter| fighter.side == me.side);
        let mut stakes: SmallVec<[Stake; 8]> =
            SmallVec::from_elem(Stake::default(), view.fighters.len());
        let teams = [(&ours, &foes), (&foes, &ours)];
        for (team, others) in teams {
            for fighter in team {
                stakes[fighter.id.index()].vigour = vigour(view, fighter, team.len(), others);
            }
        }
        let lasting = teams.map(|(team, others)| {
            price_lives(&mut stakes, appraisal, team, others, ours.len() as f32)
        });
        for (team, others) in teams {
            for fighter in team {
                let dealt = others.iter().map(|other| {
                    appraisal.rates(fighter, other).best() * stakes[other.id.index()].worth
                });
                stakes[fighter.id.index()].attack = dealt.sum::<f32>() / others.len().max(1) as f32;
            }
        }
        let pressure = teams.map(|(team, others)| {
            let blows: f32 = others.iter().map(|other| appraisal.of(other.id).accuracy).sum();
            nearest(&PRESSURES, blows / team.len().max(1) as f32)
        });
        ours.retain(|fighter| fighter.id != who);
        let horizon = nearest(&HORIZONS, DRAGS_ON * lasting[0].min(lasting[1]));
        Self {
            view,
            appraisal,
            doctrine,
            me,
            allies: ours,
            foes,
            lasting,
            by_fighter: stakes,
            horizon,
            pressure,
        }
    }

    pub fn of(&self, fighter: &Fighter) -> &Stake {
        &self.by_fighter[fighter.id.index()]
    }

    /// Whether any ally is within a step of a foe.
    pub fn allies_are_engaged(&self) -> bool {
        self.allies.iter().any(|ally| self.foes.iter().any(|foe| foe.distance_to(ally) <= 2))
    }

    /// The scale of a fighter's breath, which guards him as much as it drives his blows.
    fn unit(&self, fighter: &Fighter) -> f32 {
        let team =
            if fighter.side == self.me.side { self.allies.len() + 1 } else { self.foes.len() };
        f32::midpoint(self.of(fighter).attack, (self.allies.len() + 1) as f32 / team as f32)
    }

    pub fn rung_values(&self, fighter: &Fighter, status: usize) -> &RungValues {
        let pressure = self.pressure[usize::from(fighter.side != self.me.side)];
        self.appraisal.of(fighter.id).rung_values(fighter, status, self.horizon, pressure)
    }

    /// What each of his next few FP is worth to him.
    pub fn fp_price(&self, points: i32) -> f32 {
        let (dossier, lost) = (self.appraisal.of(self.me.id), self.me.body.fp_lost);
        let later_stages =
            self.view.setup.stages.len().saturating_sub(self.view.progress.stage + 1);
        let rounds = HORIZONS[self.horizon] + ROUNDS_A_STAGE * later_stages as f32;
        // A point that crosses no threshold still brings the next one nearer.
        let slope = 0.4 * dossier.fp_slope(lost, points.max(1))
            + 0.6 * dossier.fp_slope(lost, points.max(1) + 3);
        self.doctrine.thrift * (LEAST_FP_PRICE + rounds * slope * self.unit(self.me))
    }

    /// What getting back `points` FP is worth to him.
    pub fn fp_regained(&self, points: i32) -> f32 {
        let (dossier, lost) = (self.appraisal.of(self.me.id), self.me.body.fp_lost);
        HORIZONS[self.horizon]
            * self.unit(self.me)
            * (dossier.fp_drag(lost) - dossier.fp_drag(lost - points))
    }

    /// What `action_cost` does to his breath, and what its FP cost him; both are gains.
    pub fn of_cost(&self, action_cost: &ActionCost, on_his_turn: bool) -> (f32, f32) {
        let (mut breath, mut fp) = (0.0, action_cost.fp as f32);
        for (index, status) in self.me.fatigue.statuses().iter().enumerate() {
            let (change, burnt) =
                self.rung_values(self.me, index).of_cost(self.me, status, action_cost, on_his_turn);
            breath += if self.doctrine.allows(Tactic::Resting) || action_cost.rest.is_none() {
                change
            } else {
                change.min(0.0)
            };
            fp += burnt;
        }
        let spent = if fp == 0.0 { 0.0 } else { fp * self.fp_price(fp.ceil() as i32) };
        (self.doctrine.pacing * self.unit(self.me) * breath, -spent)
    }

    /// What it is worth to put `foe` through `exertion`.
    pub fn of_straining(&self, foe: &Fighter, exertion: Exertion) -> f32 {
        let change: f32 = foe
            .fatigue
            .statuses()
            .iter()
            .enumerate()
            .map(|(index, status)| self.rung_values(foe, index).of_strain(status, exertion))
            .sum();
        -self.doctrine.attrition * self.unit(foe) * change
    }

    /// Turns of fighting that `fighter` is down by, for lack of breath and FP, or being floored.
    pub fn handicap(&self, fighter: &Fighter) -> f32 {
        let statuses = fighter.fatigue.statuses().iter().enumerate();
        let breath: f32 = statuses
            .map(|(index, status)| {
                self.rung_values(fighter, index).deficit(status)
                    + 0.2 * status.now.owed.min(2) as f32
            })
            .sum();
        let fp = HORIZONS[self.horizon]
            * self.appraisal.of(fighter.id).fp_drag(fighter.body.fp_lost)
            + 0.15 * fighter.body.fp_lost as f32;
        let floored =
            3.0 * f32::from(fighter.body.stunned) + 1.3 * f32::from(fighter.body.turns_to_stand);
        let shock = -0.14 * fighter.shock_of(fighter.body.fresh_injury) as f32;
        self.unit(fighter) * (breath + fp + floored + shock)
    }
}

fn vigour(view: &BoutView, fighter: &Fighter, team: usize, others: &[&Fighter]) -> Vigour {
    view.setup.victory.touches.map_or_else(
        || Vigour::of(fighter),
        |touches| {
            let conceded = others
                .iter()
                .map(|other| view.progress.scores[other.side.index()])
                .max()
                .unwrap_or(0);
            Vigour::touches(touches.saturating_sub(conceded).max(1) as f32 / team as f32)
        },
    )
}

/// Prices the lives of `team`, and returns the rounds that it is likely to last.
fn price_lives(
    stakes: &mut [Stake],
    appraisal: &Appraisal,
    team: &[&Fighter],
    others: &[&Fighter],
    scale: f32,
) -> f32 {
    let (mut rounds, mut danger) = (0.0, 0.0);
    for fighter in team {
        let taken: f32 = others.iter().map(|other| appraisal.rates(other, fighter).best()).sum();
        let dealt: f32 = others
            .iter()
            .map(|other| {
                appraisal.rates(fighter, other).best() / stakes[other.id.index()].vigour.life
            })
            .sum();
        let stake = &mut stakes[fighter.id.index()];
        (stake.rounds, stake.danger) = (stake.vigour.life / taken.max(LEAST_RATE), dealt.max(1e-4));
        rounds += stake.rounds;
        danger += stake.danger;
    }
    for fighter in team {
        let stake = &mut stakes[fighter.id.index()];
        // Whoever is most dangerous for the time that it takes to fell him should fall first.
        let urgency = ((stake.danger / danger) / (stake.rounds / rounds)).min(3.0);
        stake.worth = scale * stake.rounds / stake.vigour.life * f32::midpoint(1.0, urgency);
    }
    rounds
}
