//! Action points, after Douglas Cole's *The Last Gasp*.
//!
//! Every exertion draws on a pool the size of HT. Rest refills it slowly, and a fighter who cannot
//! pay for an act must burn a fatigue point or forgo it.

mod settings;
mod words;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

pub use self::settings::ActionPointsRule;
use crate::{
    combat::{
        Bout, Declared, EventText, Exerted, Exertion, FatigueRule, FighterRef, FpRefill, HostRules,
        Level, ManeuverKind, MovementCost, Note, Purpose, Recovered, RestKind, Rested, Rolled,
        RuleEvent, RuleSystems, Sheet, Tone, Track, TrackState, Transition, Travelled, Wounded,
    },
    dice::SuccessRoll,
};

const RECOVERY_ROLL: &str = "catch_breath";
const WOUND_ROLL: &str = "absorb_wound";

/// A fighter's action points.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActionPoints {
    points: i32,
    pool: i32,
    /// What burning FP gives him.
    burn: i32,
    /// Lent by All-Out Defence.
    lent: i32,
}

impl ActionPoints {
    /// Gains or loses points, within the pool.
    fn change_by(&mut self, who: FighterRef, change: i32, cause: PointsCause, bout: &mut Bout) {
        let now = (self.points + change).clamp(0, self.pool);
        if now != self.points {
            bout.note(Note::new(who.id, PointsChanged { change: now - self.points, now, cause }));
            self.points = now;
        }
    }

    /// Pays for an act, burning FP if he must. That he can was checked when he chose it.
    fn pay(
        &mut self,
        who: FighterRef,
        cost: i32,
        cause: PointsCause,
        rule: &ActionPointsRule,
        bout: &mut Bout,
    ) {
        while self.points < cost && self.burn > 0 {
            self.points += self.burn;
            bout.note(Note::new(
                who.id,
                PointsChanged { change: self.burn, now: self.points, cause: PointsCause::Burn },
            ));
            bout.change_fp(who, -rule.burn_fp, "action_points");
        }
        self.change_by(who, -cost, cause, bout);
    }
}

impl FatigueRule for ActionPointsRule {
    const KEY: &'static str = "action_points";
    const TITLE: &'static str = "Action points";
    const DEFAULTS: &'static str = include_str!("../../../assets/rules/action_points.toml");

    type State = ActionPoints;

    fn equip(&self, sheet: &Sheet, before: Option<ActionPoints>) -> ActionPoints {
        let share = |percent: i32| (sheet.ht.max(0) * percent + 99) / 100;
        let pool = share(self.pool_percent);
        let (spent, lent) = before
            .map_or((0, 0), |before| (before.pool.saturating_sub(before.points), before.lent));
        ActionPoints {
            points: pool - spent.clamp(0, pool),
            pool,
            burn: share(self.burn_percent),
            lent,
        }
    }

    fn ladder(&self, sheet: &Sheet, host: &HostRules) -> Track {
        let fresh = self.equip(sheet, None);
        let ht = sheet.ht + sheet.fitness.bonus(&host.fp);
        let recovery = |rest| {
            self.recovery_bonus(rest).map_or(Transition::FREE, |bonus| {
                let gains: Vec<_> = SuccessRoll::all(ht + bonus)
                    .map(|roll| self.recovered_by(roll))
                    .filter(|&gain| gain > 0)
                    .collect();
                Transition {
                    chance: gains.len() as f32 / 216.0,
                    rungs: gains.iter().sum::<i32>() as f32 / gains.len() as f32,
                    fp: 0.0,
                }
            })
        };
        let level = Level {
            strains: Exertion::ALL.map(|exertion| Transition::certain(-self.costs.of(exertion))),
            pauses: RestKind::ALL.map(recovery),
            ..Level::default()
        };
        Track {
            rungs: (0..=fresh.pool)
                .map(|points| Level { label: points.to_string(), ..level.clone() })
                .collect(),
            refill: Some(FpRefill { fp: self.burn_fp, rungs: fresh.burn }),
            toll: Some(self.movement_cost()),
        }
    }

    fn read(&self, state: &ActionPoints, _: &Track) -> TrackState {
        TrackState { rung: state.points as usize, lent: state.lent, ..TrackState::default() }
    }

    fn in_words(&self) -> String {
        words::in_words(self)
    }

    fn plugin(&self, systems: &mut RuleSystems) {
        systems
            .on::<Declared, _>(lend_points_for_all_out_defence)
            .on::<Exerted, _>(pay_for_acts)
            .on::<Travelled, _>(pay_for_movement)
            .on::<Rested, _>(roll_to_recover)
            .on::<Wounded, _>(roll_to_absorb)
            .on::<Rolled, _>(apply_rolls)
            .on::<Recovered, _>(refill_between_fights);
    }
}

impl ActionPointsRule {
    fn movement_cost(&self) -> MovementCost {
        MovementCost {
            free_hexes: self.free_hexes,
            full_move: self.full_move,
            holding_speed: self.holding_speed.then_some(self.holding_cost),
        }
    }

    /// What is added to HT to recover during `rest`, if he recovers at all.
    fn recovery_bonus(&self, rest: RestKind) -> Option<i32> {
        match rest {
            RestKind::DoNothing | RestKind::Stunned | RestKind::Forced => {
                Some(self.do_nothing_bonus)
            }
            RestKind::Evaluate | RestKind::Wait => Some(0),
            _ => None,
        }
    }

    fn recovered_by(&self, roll: SuccessRoll) -> i32 {
        if roll.succeeded() { 1 + roll.margin().max(0) / self.margin_per_point.max(1) } else { 0 }
    }
}

fn lend_points_for_all_out_defence(
    mut turns: MessageReader<Declared>,
    rule: Res<ActionPointsRule>,
    mut fighters: Query<&mut ActionPoints>,
) {
    for &Declared { who, maneuver } in turns.read() {
        if let Ok(mut pool) = fighters.get_mut(who.entity) {
            pool.lent = if maneuver == ManeuverKind::AllOutDefence {
                rule.all_out_defence_lends
            } else {
                0
            };
        }
    }
}

fn pay_for_acts(
    mut acts: MessageReader<Exerted>,
    rule: Res<ActionPointsRule>,
    mut fighters: Query<&mut ActionPoints>,
    mut bout: ResMut<Bout>,
) {
    for &Exerted { who, strain: exertion } in acts.read() {
        let Ok(mut pool) = fighters.get_mut(who.entity) else { continue };
        let cost = rule.costs.of(exertion);
        let borrowed = if matches!(exertion, Exertion::Defence | Exertion::Retreat) {
            cost.min(pool.lent)
        } else {
            0
        };
        pool.lent -= borrowed;
        pool.pay(who, cost - borrowed, PointsCause::Act(exertion), &rule, &mut bout);
    }
}

fn pay_for_movement(
    mut moves: MessageReader<Travelled>,
    rule: Res<ActionPointsRule>,
    mut fighters: Query<&mut ActionPoints>,
    mut bout: ResMut<Bout>,
) {
    for &Travelled { who, hexes, movement, last_turn } in moves.read() {
        if let Ok(mut pool) = fighters.get_mut(who.entity) {
            pool.pay(
                who,
                rule.movement_cost().of(hexes, movement, last_turn),
                PointsCause::Move,
                &rule,
                &mut bout,
            );
        }
    }
}

fn roll_to_recover(
    mut rests: MessageReader<Rested>,
    rule: Res<ActionPointsRule>,
    fighters: Query<&ActionPoints>,
    mut bout: ResMut<Bout>,
) {
    for &Rested { who, pause: rest } in rests.read() {
        if let Some(bonus) = rule.recovery_bonus(rest)
            && fighters.get(who.entity).is_ok_and(|pool| pool.points < pool.pool)
        {
            bout.check(who, RECOVERY_ROLL, bonus, 0);
        }
    }
}

fn roll_to_absorb(
    mut wounds: MessageReader<Wounded>,
    rule: Res<ActionPointsRule>,
    fighters: Query<&ActionPoints>,
    mut bout: ResMut<Bout>,
) {
    for &Wounded { who, injury } in wounds.read() {
        if rule.wounds_drain && fighters.get(who.entity).is_ok_and(|pool| pool.points > 0) {
            bout.check(who, WOUND_ROLL, 0, injury);
        }
    }
}

fn apply_rolls(
    mut rolls: MessageReader<Rolled>,
    rule: Res<ActionPointsRule>,
    mut fighters: Query<&mut ActionPoints>,
    mut bout: ResMut<Bout>,
) {
    for &Rolled { who, ref purpose, result, token: injury, .. } in rolls.read() {
        let (Purpose::Rule(name), Ok(mut pool)) = (purpose, fighters.get_mut(who.entity)) else {
            continue;
        };
        match &**name {
            RECOVERY_ROLL => {
                pool.change_by(who, rule.recovered_by(result), PointsCause::Rest, &mut bout)
            }
            WOUND_ROLL => {
                let absorbed =
                    if result.succeeded() { result.margin().clamp(0, injury) } else { 0 };
                pool.change_by(who, absorbed - injury, PointsCause::Wound, &mut bout);
            }
            _ => {}
        }
    }
}

/// A minute between fights refills the pool.
fn refill_between_fights(
    mut breaks: MessageReader<Recovered>,
    mut fighters: Query<&mut ActionPoints>,
    mut bout: ResMut<Bout>,
) {
    for &Recovered { who, .. } in breaks.read() {
        if let Ok(mut pool) = fighters.get_mut(who.entity) {
            let full = pool.pool;
            pool.lent = 0;
            pool.change_by(who, full, PointsCause::Rest, &mut bout);
        }
    }
}

#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
enum PointsCause {
    Move,
    Wound,
    Rest,
    Burn,
    #[serde(untagged)]
    Act(Exertion),
}

#[derive(Debug, Serialize)]
#[serde(tag = "event", rename = "action_points")]
struct PointsChanged {
    change: i32,
    now: i32,
    cause: PointsCause,
}

impl RuleEvent for PointsChanged {
    fn tell(&self) -> EventText {
        let (points, now) = (self.change.abs(), self.now);
        match self.cause {
            PointsCause::Burn => {
                Tone::Dire.telling(format!("out of breath: burns FP for {points} AP"))
            }
            PointsCause::Rest => Tone::Good.telling(format!("regains {points} AP, now {now}")),
            PointsCause::Wound => {
                Tone::Tiring.telling(format!("the wound costs {points} AP, {now} left"))
            }
            PointsCause::Move => Tone::Tiring.telling(format!("{points} AP to move, {now} left")),
            PointsCause::Act(Exertion::Retreat) => {
                Tone::Tiring.telling(format!("{points} AP to retreat, {now} left"))
            }
            PointsCause::Act(_) => Tone::Tiring.telling(format!("spends {points} AP, {now} left")),
        }
    }
}
