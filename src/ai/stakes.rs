//! What everything is worth to one fighter, as the bout stands.
//!
//! A fight is a race: each side needs so many rounds to finish the other. Harm is priced by the
//! time that it takes off that race, scaled so that an ordinary turn's attack is worth about 1, and
//! so is an ordinary round of being attacked.

use std::cell::RefCell;

use smallvec::SmallVec;

use super::{
    Doctrine, Tactic,
    appraisal::{Appraisal, LEAST_RATE},
    harm::Vigour,
    pacing::{HORIZONS, PRESSURES, StateValues, nearest},
    transition_matrix::PointPrices,
};
use crate::combat::{ActionCost, BoutView, Exertion, FatigueEvent, Fighter, FighterId};
use crate::table::{FatigueState, Outcomes};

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
    /// What [`Self::of_cost`] has worked out so far. Most candidates cost what another does.
    known_costs: RefCell<Vec<(ActionCost, (f32, f32))>>,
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
            known_costs: RefCell::default(),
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

    fn values(&self, fighter: &Fighter) -> &StateValues {
        let (dossier, horizon) = (self.appraisal.of(fighter.id), HORIZONS[self.horizon]);
        let pressure = self.pressure[usize::from(fighter.side != self.me.side)];
        dossier.pacing.values(self.horizon, pressure, || PointPrices {
            fp: horizon * dossier.fp_slope(fighter.sheet.fp / 4, fighter.sheet.fp / 3 + 1),
            hp: horizon / DRAGS_ON / dossier.life,
        })
    }

    /// What it is worth to `fighter` to go on to `outcomes`, before his turn or after his maneuver.
    pub fn of_change(&self, fighter: &Fighter, outcomes: &Outcomes, after_maneuver: bool) -> f32 {
        let values = self.values(fighter);
        let values = if after_maneuver { &values.after_maneuver } else { &values.before_turn };
        let pacing = &self.appraisal.of(fighter.id).pacing;
        self.unit(fighter) * pacing.change(values, fighter.fatigue.state(), outcomes)
    }

    /// How much worse off `fighter` is for fatigue than he would be in the state `better`.
    pub fn shortfall(&self, fighter: &Fighter, better: FatigueState) -> f32 {
        self.of_change(fighter, &Outcomes::certain(better), false)
    }

    /// What the HP and FP that `outcomes` give or take, and `more_fp` besides, are worth to him.
    pub fn of_points(&self, outcomes: &Outcomes, more_fp: i32) -> f32 {
        let now = self.me.fatigue.state();
        let fp = more_fp as f32 + outcomes.mean(|state| (now.fp - state.fp).into()) as f32;
        let hp = outcomes.mean(|state| (now.hp - state.hp).into()) as f32;
        let hp_price = match self.view.setup.victory.touches {
            Some(_) => HORIZONS[self.horizon] / DRAGS_ON / self.appraisal.of(self.me.id).life,
            None => self.doctrine.caution.max(0.5) * self.of(self.me).worth,
        };
        -hp * hp_price - if fp == 0.0 { 0.0 } else { fp * self.fp_price(fp.ceil() as i32) }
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

    /// What getting back `points` FP is worth to `fighter`.
    pub fn fp_regained(&self, fighter: &Fighter, points: i32) -> f32 {
        let (dossier, lost) = (self.appraisal.of(fighter.id), fighter.body.fp_lost);
        HORIZONS[self.horizon]
            * self.unit(fighter)
            * (dossier.fp_drag(lost) - dossier.fp_drag(lost - points))
    }

    /// What `cost` does to his breath, and what its FP and HP cost him; both are gains.
    pub fn of_cost(&self, mut cost: ActionCost, on_his_turn: bool) -> (f32, f32) {
        let table = self.me.fatigue.table();
        if !table.heard().contains(FatigueEvent::Move) {
            cost.hexes = 0;
        }
        if let Some(&(_, known)) = self.known_costs.borrow().iter().find(|(it, _)| *it == cost) {
            return known;
        }
        let outcomes = self.me.forecast(&cost);
        let change = self.doctrine.pacing * self.of_change(self.me, &outcomes, on_his_turn);
        let may_gain = self.doctrine.allows(Tactic::Resting) || cost.rest.is_none();
        let worth =
            (if may_gain { change } else { change.min(0.0) }, self.of_points(&outcomes, cost.fp));
        self.known_costs.borrow_mut().push((cost, worth));
        worth
    }

    /// What it is worth to put `foe` through `exertion`.
    pub fn of_straining(&self, foe: &Fighter, exertion: Exertion) -> f32 {
        if !foe.fatigue.table().heard().contains(exertion) || !foe.fatigue.table().has_levels() {
            return 0.0;
        }
        -self.doctrine.attrition
            * self.of_change(foe, &foe.forecast(&ActionCost::of(exertion)), false)
    }

    /// Turns of fighting that `fighter` is down by, for lack of breath and FP, or being floored.
    pub fn handicap(&self, fighter: &Fighter) -> f32 {
        let owed = 0.2 * fighter.fatigue.owed().min(2) as f32;
        let fp = HORIZONS[self.horizon]
            * self.appraisal.of(fighter.id).fp_drag(fighter.body.fp_lost)
            + 0.15 * fighter.body.fp_lost as f32;
        let floored =
            3.0 * f32::from(fighter.body.stunned) + 1.3 * f32::from(fighter.body.turns_to_stand);
        let shock = -0.14 * fighter.shock_of(fighter.body.fresh_injury) as f32;
        self.shortfall(fighter, fighter.fatigue.table().fresh())
            + self.unit(fighter) * (owed + fp + floored + shock)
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
