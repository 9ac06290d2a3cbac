//! Action points, after Douglas Cole's *The Last Gasp*.
//!
//! Every exertion draws on a pool the size of HT. Rest refills it slowly, and a fighter who cannot
//! pay for an act must burn a fatigue point or forgo it.

mod compile;
mod events;
mod settings;
mod words;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::events::{PointsCause, PointsChanged};
pub use self::settings::ActionPointsRule;
use crate::combat::{
    ActiveRule, Declared, FatigueEvent, FatigueStatus, Happened, HostRules, ManeuverKind, Note,
    RuleSystems, Sheet, StateAccess, TableRoller,
};
use crate::table::{FatigueTable, TrackMove};

/// A fighter's action points.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct ActionPoints {
    pub(super) points: i32,
    pool: i32,
    /// Lent by All-Out Defence, until his next turn.
    lent: i32,
    /// What All-Out Defence lends him. It comes from the settings.
    #[serde(skip)]
    loan: i32,
}

/// Pays for an act, burning FP if he must; or rolls to recover, or to absorb a wound.
fn spend_and_recover_points(
    mut events: MessageReader<Happened>,
    mut fighters: Query<(&mut ActionPoints, &mut FatigueStatus)>,
    mut roller: TableRoller,
) {
    for &Happened { who, event, ref occasion } in events.read() {
        let Ok((mut pool, mut status)) = fighters.get_mut(who.entity) else { continue };
        let (table, mut state) = (status.table(), status.state().clone());
        let own = table.on(event).find(|transition| transition.rule == ActionPointsRule::KEY);
        let played = own.and_then(|it| roller.play(who, table, it, &mut state, occasion));
        let Some(&TrackMove { track, from, to, refills }) =
            played.as_ref().and_then(|it| it.moves.first())
        else {
            continue;
        };
        let (bout, mut now) = (&mut *roller.bout, from);
        for burn in table.track(track).refill.iter().cycle().take(refills as usize) {
            now += burn.rungs;
            let cause = PointsCause::Burn;
            bout.note(Note::new(who.id, PointsChanged { change: burn.rungs, now, cause }));
            bout.change_fp(who, -burn.fp, ActionPointsRule::KEY);
        }
        if to != now {
            let cause = event.into();
            bout.note(Note::new(who.id, PointsChanged { change: to - now, now: to, cause }));
        }
        pool.points = to;
        pool.lent = if event == FatigueEvent::BetweenFights { 0 } else { state.lent };
        status.update(who, track, bout, |status| pool.report_to(status));
    }
}

fn lend_points_for_all_out_defence(
    mut turns: MessageReader<Declared>,
    mut fighters: Query<(&mut ActionPoints, &mut FatigueStatus)>,
) {
    for &Declared { who, maneuver } in turns.read() {
        if let Ok((mut pool, mut status)) = fighters.get_mut(who.entity) {
            pool.lent = if maneuver == ManeuverKind::AllOutDefence { pool.loan } else { 0 };
            status.set_lent(pool.lent);
        }
    }
}

impl ActionPoints {
    fn report_to(self, status: &mut FatigueStatus) {
        if let Some(track) = status.table().track_named(ActionPointsRule::KEY) {
            status.set_level(track, self.points);
            status.set_lent(self.lent);
        }
    }
}

impl ActionPointsRule {
    pub const KEY: &'static str = "action_points";
    pub const TITLE: &'static str = "Action points";
    pub const DEFAULTS: &'static str = include_str!("../../../assets/rules/action_points.toml");
}

impl ActiveRule for ActionPointsRule {
    fn key(&self) -> &'static str {
        Self::KEY
    }

    fn title(&self) -> &'static str {
        Self::TITLE
    }

    fn settings(&self) -> Value {
        json!(self)
    }

    fn words(&self) -> String {
        words::in_words(self)
    }

    fn compile(&self, sheet: &Sheet, host: &HostRules, table: &mut FatigueTable) {
        compile::add_pool(self, sheet, host, table);
    }

    fn add_systems(&self, _: &mut World, systems: &mut RuleSystems) {
        systems
            .on::<Happened, _>(spend_and_recover_points)
            .on::<Declared, _>(lend_points_for_all_out_defence);
    }

    fn state(&self) -> Option<StateAccess> {
        Some(StateAccess::of::<ActionPoints>())
    }

    fn equip(&self, fighter: &mut EntityWorldMut, sheet: &Sheet, _: &HostRules, keep: bool) {
        let (pool, loan) = (share_of_ht(sheet, self.pool_percent), self.all_out_defence_lends);
        let before = fighter.get::<ActionPoints>().filter(|_| keep);
        let (spent, lent) =
            before.map_or((0, 0), |it| (it.pool.saturating_sub(it.points), it.lent));
        let points = pool - spent.clamp(0, pool);
        let state = ActionPoints { points, pool, lent: lent.clamp(0, loan), loan };
        if let Some(mut status) = fighter.get_mut::<FatigueStatus>() {
            state.report_to(&mut status);
        }
        fighter.insert(state);
    }
}

/// Rounded up.
fn share_of_ht(sheet: &Sheet, percent: i32) -> i32 {
    (sheet.ht.max(0) * percent + 99) / 100
}
