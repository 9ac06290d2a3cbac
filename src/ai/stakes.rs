//! What everything is worth to one fighter, as the bout stands.
//!
//! A fight is a race: each side needs so many rounds to finish the other. Harm is priced by the
//! time that it takes off that race, scaled so that an ordinary turn's attack is worth about 1, and
//! so is an ordinary round of being attacked.

use smallvec::SmallVec;

use super::{
    Doctrine, Network, Tactic,
    appraisal::Appraisal,
    constants::{
        DRAGS_ON, ENGAGED, HORIZONS, LATER_FP, LATER_FP_COUNT, LEAST_CAUTION, LEAST_FP_PRICE,
        LEAST_RATE, LEAST_SHARE, LOST_FP, MOST_URGENCY, NEXT_FP, OUT_OF_THE_FIGHT, OWED_ROUND,
        POINT_OF_SHOCK, PRESSURES, ROUNDS_A_STAGE, STUNNED, TURN_TO_STAND,
    },
    harm::Vigour,
    learned::Correction,
    pacing::{StateValues, nearest},
    transition_matrix::PointPrices,
};
use crate::combat::{ActionCost, BoutView, Exertion, FatigueEvent, Fighter, FighterId};
use crate::table::{FatigueState, Outcomes};

/// The mean effect of a cost on the fighter who pays it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Forecast {
    /// The change in the solved worth of his state.
    worth: f32,
    fp_lost: f32,
    hp_lost: f32,
}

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
    /// What he has learned, if he plays with a correction.
    pub network: Option<&'a Network>,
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
            in_order_of_play(view).partition(|fighter| fighter.side == me.side);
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
        let stakes = Self {
            view,
            appraisal,
            doctrine,
            network: doctrine.network(),
            me,
            allies: ours,
            foes,
            lasting,
            by_fighter: stakes,
            horizon,
            pressure,
        };
        if stakes.holds_out_untrained() && !stakes.wins_by_keeping_away() {
            return Self { network: None, ..stakes };
        }
        stakes
    }

    pub fn need_only_survive(&self) -> bool {
        let setup = self.view.setup;
        setup.victory.survive.is_some()
            && setup.survivors() == self.me.side
            && setup.runners() != Some(self.me.side)
    }

    /// General training holds out worse than the hand-weighted play does, as `bridge` shows.
    pub fn holds_out_untrained(&self) -> bool {
        self.need_only_survive() && !matches!(self.doctrine.correction, Correction::Trained(_))
    }

    /// Whether he need only survive, has nobody to stand by, and is faster than every foe.
    pub fn wins_by_keeping_away(&self) -> bool {
        self.need_only_survive()
            && self.allies.is_empty()
            && self.foes.iter().all(|foe| foe.sprint() < self.me.movement())
    }

    pub fn with_network(self, network: &'a Network) -> Self {
        Self { network: Some(network), ..self }
    }

    pub fn of(&self, fighter: &Fighter) -> &Stake {
        &self.by_fighter[fighter.id.index()]
    }

    /// How many fights of a long day come after this one.
    pub fn later_stages(&self) -> usize {
        self.view.setup.stages.len().saturating_sub(self.view.progress.stage + 1)
    }

    /// The rounds still to go, this one included, if a side wins by lasting them out.
    pub fn rounds_to_survive(&self) -> Option<f32> {
        let BoutView { setup, progress, .. } = self.view;
        let gone = progress.round - progress.fight_began;
        setup.victory.survive.map(|rounds| rounds.saturating_sub(gone).max(1) as f32)
    }

    /// Whether any ally is within a step of a foe.
    pub fn allies_are_engaged(&self) -> bool {
        self.allies.iter().any(|ally| self.foes.iter().any(|foe| foe.distance_to(ally) <= ENGAGED))
    }

    /// The scale of a fighter's breath, which guards him as much as it drives his blows.
    fn unit(&self, fighter: &Fighter) -> f32 {
        let team =
            if fighter.side == self.me.side { self.allies.len() + 1 } else { self.foes.len() };
        f32::midpoint(self.of(fighter).attack, (self.allies.len() + 1) as f32 / team as f32)
    }

    fn pressure_on(&self, fighter: &Fighter) -> usize {
        self.pressure[usize::from(fighter.side != self.me.side)]
    }

    fn values(&self, fighter: &Fighter) -> &StateValues {
        let (dossier, horizon) = (self.appraisal.of(fighter.id), HORIZONS[self.horizon]);
        dossier.pacing.values(self.horizon, self.pressure_on(fighter), || PointPrices {
            fp: horizon * dossier.fp_slope(fighter.sheet.fp / 4, fighter.sheet.fp / 3 + 1),
            hp: horizon / DRAGS_ON / dossier.life,
        })
    }

    /// What it does to `fighter` to go on to `outcomes`, before his turn or after his maneuver.
    fn mean_of(&self, fighter: &Fighter, outcomes: &Outcomes, after_maneuver: bool) -> Forecast {
        let (values, now) = (self.values(fighter), fighter.fatigue.state());
        let values = if after_maneuver { &values.after_maneuver } else { &values.before_turn };
        Forecast {
            worth: self.appraisal.of(fighter.id).pacing.change(values, now, outcomes),
            fp_lost: outcomes.mean(|state| (now.fp - state.fp).into()) as f32,
            hp_lost: outcomes.mean(|state| (now.hp - state.hp).into()) as f32,
        }
    }

    /// The same, for all that `cost` can lead to.
    fn forecast(&self, fighter: &Fighter, cost: &ActionCost, after_maneuver: bool) -> Forecast {
        let pace = (cost.hexes > 0).then(|| (fighter.movement(), fighter.turn_state.hexes_moved));
        let condition = (fighter.fatigue.state(), fighter.fp_penalty(), pace);
        let values = (self.horizon, self.pressure_on(fighter), after_maneuver);
        self.appraisal.forecasts.get((fighter.id, cost, condition, values), || {
            self.mean_of(fighter, &fighter.forecast(cost), after_maneuver)
        })
    }

    /// What it is worth to `fighter` to go on to `outcomes`, the HP and FP aside.
    pub fn of_change(&self, fighter: &Fighter, outcomes: &Outcomes, after_maneuver: bool) -> f32 {
        self.unit(fighter) * self.mean_of(fighter, outcomes, after_maneuver).worth
    }

    /// How much worse off `fighter` is for fatigue than he would be in the state `better`.
    pub fn shortfall(&self, fighter: &Fighter, better: FatigueState) -> f32 {
        self.of_change(fighter, &Outcomes::certain(better), false)
    }

    pub fn shortfall_from_fresh(&self, fighter: &Fighter) -> f32 {
        let table = fighter.fatigue.table();
        if table.tracks.is_empty() { 0.0 } else { self.shortfall(fighter, table.fresh()) }
    }

    /// What losing so many HP and FP is worth to him.
    fn of_losing(&self, hp: f32, fp: f32) -> f32 {
        let hp_price = match self.view.setup.victory.touches {
            Some(_) => HORIZONS[self.horizon] / DRAGS_ON / self.appraisal.of(self.me.id).life,
            None => self.doctrine.caution.max(LEAST_CAUTION) * self.of(self.me).worth,
        };
        -hp * hp_price - if fp == 0.0 { 0.0 } else { fp * self.fp_price(fp.ceil() as i32) }
    }

    /// What each of his next few FP is worth to him.
    pub fn fp_price(&self, points: i32) -> f32 {
        let (dossier, lost) = (self.appraisal.of(self.me.id), self.me.body.fp_lost);

        let rounds = HORIZONS[self.horizon] + ROUNDS_A_STAGE * self.later_stages() as f32;
        // A point that crosses no threshold still brings the next one nearer.
        let slope = NEXT_FP * dossier.fp_slope(lost, points.max(1))
            + LATER_FP * dossier.fp_slope(lost, points.max(1) + LATER_FP_COUNT);
        // A collapse loses the fight, which costs one who is far ahead more than the rounds still to go.
        let (stake, unit) = (self.of(self.me), self.unit(self.me));
        let lead = (stake.worth * stake.vigour.life - OUT_OF_THE_FIGHT * rounds * unit).max(0.0);
        let risked = if self.me.fp() <= points.max(1) { lead * dossier.collapses } else { 0.0 };
        self.doctrine.thrift * (LEAST_FP_PRICE + rounds * slope * unit) + risked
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
        if !self.me.fatigue.table().heard().contains(FatigueEvent::Move) {
            cost.hexes = 0;
        }
        let Forecast { worth, fp_lost, hp_lost } = self.forecast(self.me, &cost, on_his_turn);
        let change = self.doctrine.pacing * self.unit(self.me) * worth;
        let may_gain = self.doctrine.allows(Tactic::Resting) || cost.rest.is_none();
        let points = self.of_losing(hp_lost, fp_lost + cost.fp as f32);
        (if may_gain { change } else { change.min(0.0) }, points)
    }

    /// What it is worth to put `foe` through `exertion`.
    pub fn of_straining(&self, foe: &Fighter, exertion: Exertion) -> f32 {
        if !foe.fatigue.table().heard().contains(exertion) || !foe.fatigue.table().has_levels() {
            return 0.0;
        }
        let forecast = self.forecast(foe, &ActionCost::of(exertion), false);
        -self.doctrine.attrition * self.unit(foe) * forecast.worth
    }

    /// Turns of fighting that `fighter` is down by, for lack of breath and FP, or being floored.
    pub fn handicap(&self, fighter: &Fighter) -> f32 {
        let owed = OWED_ROUND * fighter.fatigue.owed().min(2) as f32;
        let fp = HORIZONS[self.horizon]
            * self.appraisal.of(fighter.id).fp_drag(fighter.body.fp_lost)
            + LOST_FP * fighter.body.fp_lost as f32;
        let floored = STUNNED * f32::from(fighter.body.stunned)
            + TURN_TO_STAND * f32::from(fighter.body.turns_to_stand);
        let shock = -POINT_OF_SHOCK * fighter.shock_of(fighter.body.fresh_injury) as f32;
        self.shortfall_from_fresh(fighter) + self.unit(fighter) * (owed + fp + floored + shock)
    }
}

/// Those in the fight. The first of equals is the one picked, so names must not decide who is first.
fn in_order_of_play<'a>(view: &'a BoutView) -> impl Iterator<Item = &'a Fighter<'a>> {
    let in_combat = view.progress.in_combat;
    let order = view.progress.order.iter().filter(move |_| in_combat).map(|&id| view.fighter(id));
    order.filter(|fighter| fighter.is_fighting()).chain(view.fighting().filter(move |_| !in_combat))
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
        (stake.rounds, stake.danger) =
            (stake.vigour.life / taken.max(LEAST_RATE), dealt.max(LEAST_SHARE));
        rounds += stake.rounds;
        danger += stake.danger;
    }
    for fighter in team {
        let stake = &mut stakes[fighter.id.index()];
        // Whoever is most dangerous for the time that it takes to fell him should fall first.
        let urgency = ((stake.danger / danger) / (stake.rounds / rounds)).min(MOST_URGENCY);
        stake.worth = scale * stake.rounds / stake.vigour.life * f32::midpoint(1.0, urgency);
    }
    rounds
}
