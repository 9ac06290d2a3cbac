//! What follows from the fighters' numbers and the rules alone, worked out once for a matchup.

use std::sync::OnceLock;

use super::{
    breath::{Form, HORIZONS, PRESSURES, Pacing, RungValues},
    harm::{Arsenal, Rates, Vigour},
};
use crate::{
    board::{Hex, Routes},
    combat::{
        AllOut, Attribute, Body, BonusAgainst, BoutView, ChosenStrike, DefenceKind, Fighter,
        FighterId, FighterTurnState, Maneuver, TrackState, UsedItems,
    },
    dice::success_chance,
};

/// No fighter is reckoned wholly harmless, or the time to beat his foe would be infinite.
pub(super) const LEAST_RATE: f32 = 0.01;
/// Turns of attack that being out of the fight is reckoned to cost, for each round of it.
const OUT_OF_THE_FIGHT: f32 = 3.0;

/// One fighter's standing figures.
pub(super) struct Dossier {
    pub arsenal: Arsenal,
    /// Against each fighter, by id.
    pub rates: Vec<Rates>,
    /// The same, once he has thrown all that he can.
    pub rates_after_throwing: Vec<Rates>,
    /// How dangerous he is, from his numbers alone: what he deals times how long he lasts.
    pub strength: f32,
    /// The chance that his usual attack calls for a defence.
    pub accuracy: f32,
    /// How much more he suffers with no defence, as a share of what he usually does.
    pub openness: f32,
    /// What having lost each number of FP costs him a round, in turns of attack.
    fp_drag: Vec<f32>,
    /// For each gauge.
    pacing: Vec<Pacing>,
    values: Vec<[[OnceLock<RungValues>; PRESSURES.len()]; HORIZONS.len()]>,
}

pub(super) struct Appraisal {
    dossiers: Vec<Dossier>,
    routes: Routes,
}

impl Appraisal {
    /// Appraises a scene in which everyone is fresh.
    pub fn new(view: &BoutView) -> Self {
        let arsenals: Vec<_> = view.fighters.iter().map(Arsenal::of).collect();
        let vigours: Vec<_> =
            view.fighters.iter().map(|fighter| fresh_vigour(view, fighter)).collect();
        let rates = |attacker: &Fighter, defender: &Fighter| {
            arsenals[attacker.id.index()].rates(attacker, defender, vigours[defender.id.index()])
        };
        let any_strike = ChosenStrike::plain(FighterId(0), 0);
        let all_out = FighterTurnState {
            maneuver: Some(Maneuver::AllOutAttack(any_strike, AllOut::Double)),
            ..FighterTurnState::default()
        };
        let dossiers = view.fighters.iter().map(|me| {
            let foes: Vec<_> = view.fighters.iter().filter(|other| other.side != me.side).collect();
            // A few foes spread over the list stand for all, so that a horde takes no longer.
            let sample: Vec<_> = foes.iter().step_by(foes.len().div_ceil(4).max(1)).collect();
            let deals = |me: &Fighter| {
                sample
                    .iter()
                    .map(|foe| rates(me, foe).best() / vigours[foe.id.index()].life)
                    .sum::<f32>()
            };
            let takes = |me: &Fighter| {
                sample.iter().map(|foe| rates(foe, me).best()).sum::<f32>()
                    / vigours[me.id.index()].life
            };
            let (fresh_deals, fresh_takes) = (deals(me).max(1e-4), takes(me).max(1e-4));
            let form = |me: &Fighter| Form {
                deals: deals(me) / fresh_deals,
                takes: takes(me) / fresh_takes,
            };
            let against_each = |me: &Fighter| {
                let against = |other: &Fighter| {
                    if other.side == me.side { Rates::default() } else { rates(me, other) }
                };
                view.fighters.iter().map(against).collect()
            };
            let throwable =
                (0..=u8::MAX).zip(&me.sheet.attacks).filter(|(_, weapon)| weapon.thrown);
            let thrown =
                throwable.flat_map(|(index, _)| std::iter::repeat_n(index, me.weapons_left(index)));
            let all_thrown = UsedItems { thrown: thrown.collect(), ..UsedItems::default() };
            Dossier {
                arsenal: arsenals[me.id.index()].clone(),
                rates: against_each(me),
                rates_after_throwing: against_each(&Fighter { used_items: &all_thrown, ..*me }),
                strength: fresh_deals / fresh_takes,
                accuracy: me
                    .sheet
                    .attacks
                    .iter()
                    .map(|weapon| success_chance(weapon.skill.min(12)))
                    .fold(0.3, f32::max),
                openness: form(&Fighter { turn_state: &all_out, ..*me }).takes - 1.0,
                fp_drag: fp_drag(me, &form),
                pacing: (0..me.fatigue.statuses().len())
                    .map(|status| {
                        pacing(me, status, sample.first().map_or(me.id, |foe| foe.id), &form)
                    })
                    .collect(),
                values: me.fatigue.statuses().iter().map(|_| Default::default()).collect(),
            }
        });
        let routes = Routes::new(&view.setup.map, view.setup.rules.host.combat.hex_costs());
        Self { dossiers: dossiers.collect(), routes }
    }

    pub fn of(&self, id: FighterId) -> &Dossier {
        &self.dossiers[id.index()]
    }

    pub fn rates(&self, attacker: &Fighter, defender: &Fighter) -> Rates {
        let (dossier, defender) = (self.of(attacker.id), defender.id.index());
        match dossier.rates[defender].melee {
            Some((weapon, _)) if !attacker.has_weapon(weapon) => {
                dossier.rates_after_throwing[defender]
            }
            _ => dossier.rates[defender],
        }
    }

    /// Movement points from one hex to another.
    pub fn route(&self, from: Hex, to: Hex) -> i32 {
        self.routes.between(from, to)
    }

    pub fn trim(&mut self) {
        self.routes.trim();
    }

    pub fn route_to_exit(&self, from: Hex) -> i32 {
        self.routes.to_exit(from)
    }
}

impl Dossier {
    /// The worth of the rungs of one of his gauges, solved on first use.
    pub fn rung_values(
        &self,
        fighter: &Fighter,
        status: usize,
        horizon: usize,
        pressure: usize,
    ) -> &RungValues {
        self.values[status][horizon][pressure].get_or_init(|| {
            let fp =
                HORIZONS[horizon] * self.fp_slope(fighter.sheet.fp / 4, fighter.sheet.fp / 3 + 1);
            RungValues::solve(
                fighter.fatigue.statuses()[status].track(),
                &self.pacing[status],
                HORIZONS[horizon],
                PRESSURES[pressure],
                fp,
            )
        })
    }

    pub fn fp_drag(&self, lost: i32) -> f32 {
        self.fp_drag[(lost.max(0) as usize).min(self.fp_drag.len() - 1)]
    }

    /// What each of the next `points` FP would cost him a round, having lost `lost`.
    pub fn fp_slope(&self, lost: i32, points: i32) -> f32 {
        (self.fp_drag(lost + points) - self.fp_drag(lost)) / points as f32
    }
}

fn fresh_vigour(view: &BoutView, fighter: &Fighter) -> Vigour {
    view.setup
        .victory
        .touches
        .map_or_else(|| Vigour::of(fighter), |touches| Vigour::touches(touches as f32))
}

fn fp_drag(me: &Fighter, form: &impl Fn(&Fighter) -> Form) -> Vec<f32> {
    let mut known: Option<((i32, i32), Form)> = None;
    let drag = (0..=2 * me.sheet.fp.max(0)).map(|fp_lost| {
        let body = Body { fp_lost, ..*me.body };
        let tired = Fighter { body: &body, ..*me };
        // Most points of FP change no number, and his form need not be worked out again.
        let numbers = (tired.fp_penalty(), tired.halved_when_low(4));
        let Form { deals, takes } = known
            .filter(|(same, _)| *same == numbers)
            .map_or_else(|| form(&tired), |(_, form)| form);
        known = Some((numbers, Form { deals, takes }));
        let halved_when_low = 0.1 * (4 - numbers.1) as f32;
        let collapses = if tired.is_exhausted() {
            1.0 - success_chance(tired.check_target(Attribute::Will))
        } else {
            0.0
        };
        let bleeds = (-tired.fp()).max(0) as f32 / me.sheet.hp as f32;
        (1.0 - deals) + (takes - 1.0) + halved_when_low + OUT_OF_THE_FIGHT * (collapses + bleeds)
    });
    drag.collect()
}

fn pacing(me: &Fighter, status: usize, foe: FighterId, form: &impl Fn(&Fighter) -> Form) -> Pacing {
    let mut fatigue = me.fatigue.clone();
    let forms =
        me.fatigue.statuses()[status].track().levels().iter().enumerate().map(|(level, on)| {
            fatigue.gauges[status].now =
                TrackState { rung: level, effects: on.effects, ..TrackState::default() };
            form(&Fighter { fatigue: &fatigue, ..*me })
        });
    let in_stance =
        |turn_state: FighterTurnState| form(&Fighter { turn_state: &turn_state, ..*me });
    let hunkered = DefenceKind::ALL.map(|kind| {
        in_stance(FighterTurnState {
            maneuver: Some(Maneuver::AllOutDefence(kind)),
            ..FighterTurnState::default()
        })
        .takes
    });
    let bonus = me.rules.combat.evaluate_limit.min(1);
    Pacing {
        forms: forms.collect(),
        evaluating: in_stance(FighterTurnState {
            evaluation: Some(BonusAgainst { against: foe, bonus }),
            ..FighterTurnState::default()
        })
        .deals
            - 1.0,
        hunkering: 1.0 - hunkered.into_iter().fold(1.0, f32::min),
    }
}
