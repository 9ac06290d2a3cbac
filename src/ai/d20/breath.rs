//! What breath is worth. Every figure here is a difference of solved worths, so it goes to zero as
//! the rule's effect does.

use super::Situation;
use super::constants::{DODGE_SAVES, RISK_SHARE, ROUNDS_A_LATER_FIGHT, USUAL_HIT};
use super::harm::{UsualDamage, routines};
use crate::ai::candidate::Forecast;
use crate::ai::pacing::{
    Outlook, Pacing, PointPrices, Routine, RoutineBuilder, RoutineEvent, StateValues, TurnKind,
    what_lasts,
};
use crate::combat::d20::DefenceRuling;
use crate::combat::{ActionCost, BoutView, Exertion, Fighter, Rest, RestKind, Role};
use crate::table::{EventSet, Outcomes};

/// The mean effect of something on the fighter whom it happens to.
#[derive(Debug, Clone, Copy, Default)]
pub struct BreathEffect {
    /// The change in the solved worth of his state.
    worth: f32,
    /// What he loses of his HP, and of the tracks that soak injury.
    points_lost: f32,
}

/// How `me`, who with no rule would be `untired`, usually spends a round against `foes`.
pub(super) fn pacing_of(
    view: &BoutView,
    me: &Fighter,
    untired: &Fighter,
    foes: &[&Fighter],
) -> Pacing {
    let exchange = |me: &Fighter| {
        let deals = foes.iter().map(|foe| UsualDamage::of(view, me, foe).best()).sum::<f32>();
        (deals, foes.iter().map(|foe| UsualDamage::of(view, foe, me).best()).sum::<f32>())
    };
    let (deals, takes) = exchange(untired);
    let share = |now: f32, usual: f32| if usual > 0.0 { now / usual } else { 1.0 };
    let mut builder =
        RoutineBuilder::new(me, (takes / foes.len().max(1) as f32 / USUAL_HIT) as i32);
    builder.is_missile = me.sheet.role() != Role::Front;
    // Neighbouring states mostly have the same effects.
    let mut last = None;
    let rates = builder.in_each_state(|tired| {
        let known = last.filter(|(effects, _)| effects == tired.effects());
        let (_, now) = *last.insert(known.unwrap_or_else(|| (*tired.effects(), exchange(tired))));
        (share(now.0, deals), share(now.1, takes))
    });

    let casts = matches!(me.sheet.role(), Role::Caster | Role::Healer);
    let can_attack = builder.in_each_state(|tired| casts || tired.is_fit_to_attack());
    let gains = rates.iter().zip(can_attack).map(|(rates, can)| can.then_some(rates.0)).collect();
    let mut times = |exertion: Exertion, times: f32| {
        builder.event(exertion).map(|event| RoutineEvent { times, ..event })
    };
    let attacking = if casts {
        [times(Exertion::Spell, 1.0), None]
    } else {
        let later_swing = me.rules.d20.defence.exertion_of_swing(false);
        let later_swings = later_swing.and_then(|swing| times(swing, swings_of(me) - 1.0));
        [times(Exertion::Attack, 1.0), later_swings]
    };
    let swings = foes.first().map_or(1.0, |foe| swings_of(foe));
    let under_attack = [
        times(Exertion::Attacked, swings),
        times(Exertion::Defence, defences_called_for(me, swings, USUAL_HIT)),
        times(Exertion::Hit, swings * USUAL_HIT),
        times(Exertion::Wounded, swings * USUAL_HIT),
    ];
    let dodging = rates.iter().map(|rates| Some(RISK_SHARE * DODGE_SAVES * rates.1)).collect();
    let turns = vec![
        TurnKind { gains, events: attacking.into_iter().flatten().collect(), is_rest: false },
        builder.rest(RestKind::AllOutDefence, dodging),
        builder.rest(RestKind::DoNothing, vec![Some(0.0); rates.len()]),
    ];
    Pacing::new(Routine {
        under_attack: under_attack.into_iter().flatten().collect(),
        harm_taken: rates.iter().map(|rates| rates.1).collect(),
        ..builder.finish(turns)
    })
}

fn swings_of(fighter: &Fighter) -> f32 {
    routines(fighter.creature()).map(|routine| routine.len()).max().unwrap_or(1) as f32
}

/// How often one foe's `swings` in melee count as `defender` defending himself.
fn defences_called_for(defender: &Fighter, swings: f32, chance_to_hit: f32) -> f32 {
    match defender.rules.d20.defence {
        DefenceRuling::Never => 0.0,
        DefenceRuling::WhenHit => swings * chance_to_hit,
        DefenceRuling::ForEachFoe => 1.0,
        DefenceRuling::ForEverySwing => swings,
    }
}

impl Situation<'_> {
    fn outlook_for(&self, fighter: &Fighter) -> Outlook {
        let pressing = self.view.foes_of(fighter).filter(|foe| foe.distance_to(fighter) <= 1);
        let is_ours = fighter.side == self.me.side;
        let later = if is_ours { self.later_fights(Rest::Short.minutes()) } else { 0.0 };
        Outlook::new(self.rounds_left() + ROUNDS_A_LATER_FIGHT * later, pressing.count() as f32)
    }

    fn values_for(&self, fighter: &Fighter, outlook: Outlook) -> &StateValues {
        self.stats.of(fighter).pacing.values(outlook, || {
            let hp = outlook.rounds() / fighter.sheet.hp as f32;
            PointPrices { fp: 0.0, hp, soak: hp }
        })
    }

    fn effect_of(
        &self,
        fighter: &Fighter,
        outcomes: &Outcomes,
        is_before_his_act: bool,
    ) -> BreathEffect {
        let now = &fighter.fatigue_state();
        let values = self.values_for(fighter, self.outlook_for(fighter));
        let values = if is_before_his_act { &values.before_turn } else { &values.after_maneuver };
        let hp_lost = outcomes.mean(|state| (now.hp - state.hp).into());
        BreathEffect {
            worth: self.stats.of(fighter).pacing.change(values, now, outcomes),
            points_lost: (hp_lost - fighter.table.mean_soak_gained(now, outcomes)) as f32,
        }
    }

    fn effect_of_cost(&self, fighter: &Fighter, cost: &ActionCost) -> BreathEffect {
        let is_his_turn = self.view.progress.acting() == Some(fighter.id);
        let condition =
            (&fighter.stamina.levels, fighter.body.injury, fighter.turn_state.hexes_moved);
        let depends_on = (fighter.id, cost, condition, self.outlook_for(fighter), is_his_turn);
        self.stats.breath_effects.get(depends_on, || {
            let mut outcomes = fighter.forecast(cost);
            if cost.rest.is_some() || cost.is_all_out_defence {
                outcomes = what_lasts(fighter.table, &fighter.fatigue_state(), outcomes);
            }
            self.effect_of(fighter, &outcomes, !is_his_turn)
        })
    }

    fn forecast_of(&self, fighter: &Fighter, effect: BreathEffect) -> Forecast {
        Forecast {
            breath: self.turn_of(fighter) * effect.worth,
            health: -self.hp_price(fighter) * effect.points_lost,
            ..Forecast::default()
        }
    }

    /// What paying `cost` does to him.
    pub(super) fn of_cost(&self, cost: &ActionCost) -> Forecast {
        if self.me.table.heard() == EventSet::NONE && cost.option.is_none() {
            return Forecast::default();
        }
        self.forecast_of(self.me, self.effect_of_cost(self.me, cost))
    }

    /// What it does to `fighter` to go on to `outcomes`, with his next act still to come.
    pub(super) fn of_outcomes(&self, fighter: &Fighter, outcomes: &Outcomes) -> Forecast {
        self.forecast_of(fighter, self.effect_of(fighter, outcomes, true))
    }

    /// What the breath is worth that so many `swings` cost `foe`.
    pub(super) fn attrition(&self, foe: &Fighter, swings: f32, chance: f32, is_melee: bool) -> f32 {
        let has_pressed_him = self.me.creature_state.turn.foes_pressed.contains(&foe.id)
            && foe.rules.d20.defence == DefenceRuling::ForEachFoe;
        let defends = is_melee && !has_pressed_him;
        let events = [
            (Exertion::Attacked, swings),
            (Exertion::Defence, f32::from(defends) * defences_called_for(foe, swings, chance)),
            (Exertion::Hit, swings * chance),
        ];
        let heard =
            events.into_iter().filter(|&(exertion, _)| foe.table.heard().contains(exertion));
        let lost =
            heard.map(|(own, times)| -times * self.effect_of_cost(foe, &ActionCost::of(own)).worth);
        self.turn_of(foe) * lost.sum::<f32>()
    }

    /// How much better off rest could make him.
    pub(super) fn shortfall(&self) -> f32 {
        if self.me.table.tracks.is_empty() {
            return 0.0;
        }
        let state = self.stats.of(self.me).pacing.index(&self.me.fatigue_state());
        self.values_for(self.me, self.outlook_for(self.me)).shortfall[state]
    }
}
