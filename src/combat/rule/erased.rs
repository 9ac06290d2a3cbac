//! What the engine does with a rule without knowing its type.

use std::fmt::Debug;

use bevy_ecs::prelude::*;
use serde_json::Value;

use super::{FatigueRule, FatigueStatus, RuleStatus, RuleSystemSet, RuleSystems};
use crate::combat::{Bout, Event, FighterId, HostRules, Sheet};

/// Any [`FatigueRule`] that is on, as a trait object, so that a ruleset can list it.
pub trait ActiveRule: Debug + Send + Sync {
    /// The name of its table in a ruleset.
    fn key(&self) -> &'static str;
    /// Its name.
    fn title(&self) -> &'static str;
    /// Its settings.
    fn settings(&self) -> Value;
    /// What [`FatigueRule::in_words`] says.
    fn words(&self) -> String;
    /// A fresh fighter's status under it.
    fn fresh_status(&self, sheet: &Sheet, host: &HostRules) -> RuleStatus;
    /// Adds its settings and messages to `world`, and builds its systems.
    fn install(&self, world: &mut World) -> RuleSystems;
    /// Gives a fighter the rule's state, carrying over what he had if `keep`.
    fn insert_state(&self, fighter: &mut EntityWorldMut, sheet: &Sheet, keep: bool);
    /// Takes the rule's state off a fighter.
    fn remove_state(&self, fighter: &mut EntityWorldMut);
    /// Copies the rule's state from a fighter in one world to the same fighter in another.
    fn copy_state(&self, from: EntityRef, to: &mut EntityWorldMut);
    /// A fighter's state, as a save stores it.
    fn save_state(&self, fighter: EntityRef) -> Option<Value>;
    /// Gives a fighter the state that a save stored.
    fn load_state(&self, fighter: &mut EntityWorldMut, saved: &Value) -> serde_json::Result<()>;
}

impl<R: FatigueRule> ActiveRule for R {
    fn key(&self) -> &'static str {
        R::KEY
    }

    fn title(&self) -> &'static str {
        R::TITLE
    }

    fn settings(&self) -> Value {
        serde_json::to_value(self).unwrap_or_default()
    }

    fn words(&self) -> String {
        self.in_words()
    }

    fn fresh_status(&self, sheet: &Sheet, host: &HostRules) -> RuleStatus {
        let track = self.ladder(sheet, host);
        let now = self.read(&self.equip(sheet, None), &track);
        RuleStatus { rule: R::KEY, title: R::TITLE, ladder: track, now }
    }

    fn install(&self, world: &mut World) -> RuleSystems {
        world.insert_resource(self.clone());
        let mut systems = RuleSystems::default();
        self.plugin(&mut systems);
        for set_up_message in systems.message_setups.drain(..) {
            set_up_message(world);
        }
        for schedule in systems.schedules.iter_mut().flatten() {
            schedule.add_systems(update_fatigue_status::<R>.after(RuleSystemSet));
        }
        systems
    }

    fn insert_state(&self, fighter: &mut EntityWorldMut, sheet: &Sheet, keep: bool) {
        let state = self.equip(sheet, fighter.get::<R::State>().filter(|_| keep).cloned());
        if let Some(mut fatigue) = fighter.get_mut::<FatigueStatus>()
            && let Some(status) = fatigue.gauges.iter_mut().find(|status| status.rule == R::KEY)
        {
            status.now = self.read(&state, status.track());
        }
        fighter.insert(state);
    }

    fn remove_state(&self, fighter: &mut EntityWorldMut) {
        fighter.remove::<R::State>();
    }

    fn copy_state(&self, from: EntityRef, to: &mut EntityWorldMut) {
        if let Some((state, mut copy)) = from.get::<R::State>().zip(to.get_mut::<R::State>()) {
            copy.clone_from(state);
        }
    }

    fn save_state(&self, fighter: EntityRef) -> Option<Value> {
        serde_json::to_value(fighter.get::<R::State>()?).ok()
    }

    fn load_state(&self, fighter: &mut EntityWorldMut, saved: &Value) -> serde_json::Result<()> {
        fighter.insert(serde_json::from_value::<R::State>(saved.clone())?);
        Ok(())
    }
}

/// Copies each changed state into its fighter's [`FatigueStatus`], and logs a change of level.
fn update_fatigue_status<R: FatigueRule>(
    rule: Res<R>,
    mut fighters: Query<(&FighterId, &R::State, &mut FatigueStatus), Changed<R::State>>,
    mut bout: ResMut<Bout>,
) {
    for (&who, state, mut fatigue) in &mut fighters {
        let mut statuses = fatigue.gauges.iter_mut().enumerate();
        if let Some((index, status)) = statuses.find(|(_, status)| status.rule == R::KEY) {
            let now = rule.read(state, status.track());
            if (now.rung, now.owed) != (status.level_index(), status.now.owed) {
                bout.record(Event::LevelChanged {
                    who,
                    rule: index,
                    level: now.rung,
                    owed: now.owed,
                });
            }
            status.now = now;
        }
    }
}
