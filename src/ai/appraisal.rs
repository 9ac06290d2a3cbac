//! What follows from the fighters' numbers and the rules alone, worked out once for a matchup.

use std::sync::Arc;

use super::{
    cache::Cache,
    constants::{
        LEAST_ACCURACY, LEAST_SHARE, LOW_FP_SLOWING, OUT_OF_THE_FIGHT, SAMPLED_FOES,
        UNDECEPTIVE_SKILL,
    },
    harm::{Arsenal, Rates, Vigour},
    pacing::{Form, Habits, Pacing},
    stakes::Forecast,
};
use crate::{
    board::{Hex, Routes},
    combat::{
        AllOut, Attribute, Body, BonusAgainst, BoutView, ChosenStrike, DefenceKind, Entrant,
        Exertion, Fighter, FighterId, FighterTurnState, Maneuver, RestKind, Sheet, UsedItems,
    },
    dice::success_chance,
    table::FatigueState,
};

/// About 2 MB of them.
const FORECASTS_KEPT: usize = 50_000;

/// One fighter's standing figures.
pub(super) struct Dossier {
    pub arsenal: Arsenal,
    /// Against each fighter, by id.
    pub rates: Vec<Rates>,
    /// The same, once he has thrown all that he can.
    pub rates_after_throwing: Vec<Rates>,
    /// How dangerous he is, from his numbers alone: what he deals times how long he lasts.
    pub strength: f32,
    /// The hit points that he is likely to last for, when unhurt.
    pub life: f32,
    /// The chance that his usual attack calls for a defence.
    pub accuracy: f32,
    /// How much more he suffers with no defence, as a share of what he usually does.
    pub openness: f32,
    /// What having lost each number of FP costs him a round, in turns of attack.
    fp_drag: Vec<f32>,
    /// The chance that he collapses each turn with no FP left.
    pub collapses: f32,
    /// Copies of one fighter share this.
    pub pacing: Arc<Pacing>,
}

pub(super) struct Appraisal {
    dossiers: Vec<Dossier>,
    routes: Routes,
    pub forecasts: Cache<Forecast>,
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
        let mut previous: Option<(&Entrant, Arc<Pacing>)> = None;
        let dossiers = view.fighters.iter().map(|me| {
            let foes: Vec<_> = view.fighters.iter().filter(|other| other.side != me.side).collect();
            // A few foes spread over the list stand for all, so that a horde takes no longer.
            let sample: Vec<_> =
                foes.iter().step_by(foes.len().div_ceil(SAMPLED_FOES).max(1)).collect();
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
            let (fresh_deals, fresh_takes) =
                (deals(me).max(LEAST_SHARE), takes(me).max(LEAST_SHARE));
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
            let entrant = view.setup.entrant(me.id);
            let pacing = if let Some((_, pacing)) =
                previous.take().filter(|(other, _)| are_copies(other, entrant))
            {
                pacing
            } else {
                let foe = sample.first().map_or(me, |foe| foe);
                Arc::new(Pacing::new(me, habits(me, foe, rates(me, foe), &form), form))
            };
            previous = Some((entrant, pacing.clone()));
            Dossier {
                arsenal: arsenals[me.id.index()].clone(),
                rates: against_each(me),
                rates_after_throwing: against_each(&Fighter { used_items: &all_thrown, ..*me }),
                strength: fresh_deals / fresh_takes,
                life: Vigour::of(me).life,
                accuracy: me
                    .sheet
                    .attacks
                    .iter()
                    .map(|weapon| success_chance(weapon.skill.min(UNDECEPTIVE_SKILL)))
                    .fold(LEAST_ACCURACY, f32::max),
                openness: form(&Fighter { turn_state: &all_out, ..*me }).takes - 1.0,
                fp_drag: fp_drag(me, &form),
                collapses: 1.0 - success_chance(me.sheet.will),
                pacing,
            }
        });
        let routes = Routes::new(&view.setup.map, view.setup.rules.host.combat.hex_costs());
        Self { dossiers: dossiers.collect(), routes, forecasts: Cache::new(FORECASTS_KEPT) }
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

    /// How much shorter the route to `goal` is from `to` than from `from`.
    pub fn route_gained(&self, from: Hex, to: Hex, goal: Hex) -> i32 {
        self.route(from, goal) - self.route(to, goal)
    }

    pub fn route_to_exit(&self, from: Hex) -> i32 {
        self.routes.to_exit(from)
    }
}

impl Dossier {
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
    let mut known: Option<(_, Form)> = None;
    let drag = (0..=2 * me.sheet.fp.max(0)).map(|fp_lost| {
        let body = Body { fp_lost, ..*me.body };
        let fatigue =
            me.fatigue.at(FatigueState { fp: me.sheet.fp - fp_lost, ..me.fatigue.state().clone() });
        let tired = Fighter { body: &body, fatigue: &fatigue, ..*me };
        // Most points of FP change no number, and his form need not be worked out again.
        let numbers = (tired.fp_penalty(), tired.halved_when_low(4), *fatigue.effects());
        let Form { deals, takes } = known
            .filter(|(same, _)| *same == numbers)
            .map_or_else(|| form(&tired), |(_, form)| form);
        known = Some((numbers, Form { deals, takes }));
        let halved_when_low = LOW_FP_SLOWING * (4 - numbers.1) as f32;
        let collapses = if fatigue.effects().stop_attacks() {
            1.0
        } else if tired.is_exhausted() {
            1.0 - success_chance(tired.check_target(Attribute::Will))
        } else {
            0.0
        };
        let bleeds = (-tired.fp()).max(0) as f32 / me.sheet.hp as f32;
        (1.0 - deals) + (takes - 1.0) + halved_when_low + OUT_OF_THE_FIGHT * (collapses + bleeds)
    });
    drag.collect()
}

fn are_copies(one: &Entrant, other: &Entrant) -> bool {
    (one.side, &one.own_rules) == (other.side, &other.own_rules)
        && one.sheet == Sheet { name: one.sheet.name.clone(), ..other.sheet.clone() }
}

fn habits(me: &Fighter, foe: &Fighter, rates: Rates, form: &impl Fn(&Fighter) -> Form) -> Habits {
    let in_stance =
        |turn_state: FighterTurnState| form(&Fighter { turn_state: &turn_state, ..*me });
    let hunkered = DefenceKind::ALL.map(|kind| {
        let maneuver = Some(Maneuver::AllOutDefence(kind));
        in_stance(FighterTurnState { maneuver, ..FighterTurnState::default() }).takes
    });
    let evaluation =
        Some(BonusAgainst { against: foe.id, bonus: me.rules.combat.evaluate_limit.min(1) });
    let evaluating =
        in_stance(FighterTurnState { evaluation, ..FighterTurnState::default() }).deals - 1.0;
    let benefit = |deals, takes| Form { deals, takes };
    let mut rests = vec![
        (RestKind::Evaluate, benefit(evaluating, 0.0)),
        (RestKind::AllOutDefence, benefit(0.0, 1.0 - hunkered.into_iter().fold(1.0, f32::min))),
    ];
    let missile = me.sheet.attacks.iter().find(|weapon| weapon.is_missile());
    let others = [RestKind::DoNothing, RestKind::Walk, RestKind::Wait].into_iter();
    rests
        .extend(others.chain(missile.map(|_| RestKind::Aim)).map(|rest| (rest, benefit(0.0, 0.0))));

    let bolt = me.sheet.spells.iter().find(|spell| spell.damage.is_some());
    let attacking = match (rates.prefers_range(), missile, bolt) {
        (true, Some(weapon), _) => {
            let shooting = 1.0 / f32::from(weapon.reload + 1);
            let reloading = vec![Exertion::Draw.into(), RestKind::Ready.into()];
            vec![(shooting, vec![Exertion::Attack.into()]), (1.0 - shooting, reloading)]
        }
        (true, _, Some(bolt)) => {
            let casting = if bolt.psionic { Exertion::Power } else { Exertion::Spell };
            vec![(1.0, vec![casting.into(), RestKind::Cast.into()])]
        }
        _ => vec![(1.0, vec![Exertion::Attack.into(); 1 + usize::from(me.sheet.extra_attacks)])],
    };
    let injury = foe.sheet.attacks.first().map_or(1, |weapon| {
        weapon.damage.injury(weapon.damage.dice.mean().ceil() as i32, me.sheet.dr).max(1)
    });
    Habits { attacking, rests, injury }
}
