//! A bout's state between turns, from which it can go on without its history.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::{
    Bout, BoutProgress, Engine, Event, FatigueStatus, LogEntry, Maneuver, Question,
    components::FighterBundle, engine::equip, resolve::Step,
};

/// The state of a bout as a fighter is about to choose his maneuver. It holds no dice.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    progress: BoutProgress,
    fighters: Vec<SavedFighter>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct SavedFighter {
    name: String,
    #[serde(flatten)]
    components: FighterBundle,
    rules: BTreeMap<String, Value>,
    /// How far he is below the top of each track that no rule's own state covers.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    tracks: BTreeMap<String, i32>,
}

/// Why a checkpoint cannot be resumed.
#[derive(Debug, thiserror::Error)]
pub enum CheckpointError {
    /// It is of another scenario, or has been damaged.
    #[error("the saved state does not fit its scenario: {0}")]
    Mismatch(&'static str),
    /// A rule cannot read what it stored.
    #[error("the saved state of a fatigue rule cannot be read: {0}")]
    Rule(#[from] serde_json::Error),
}

/// Far past any real wound or loss, and far short of overflowing.
const PLAUSIBLE: std::ops::RangeInclusive<i32> = 0..=1_000_000;

impl Engine {
    /// The bout's state, if the pending question is a maneuver or the bout is over.
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        let (None | Some(Question::Maneuver(_))) = self.question() else { return None };
        let view = self.view();
        let fighters = view.fighters.iter().zip(&self.entities).map(|(fighter, &entity)| {
            let states = self.setup.rules_of(fighter.id).iter().filter_map(|rule| {
                Some((rule.key().to_owned(), (rule.state()?.save)(self.world.entity(entity))?))
            });
            let (rules, mut tracks) =
                (states.collect::<BTreeMap<_, _>>(), fighter.fatigue.losses());
            tracks.retain(|key, _| !rules.contains_key(key));
            let name = fighter.sheet.name.clone();
            SavedFighter { name, components: fighter.into(), rules, tracks }
        });
        Some(Checkpoint { progress: view.progress.clone(), fighters: fighters.collect() })
    }

    /// Goes on from `checkpoint`, with an empty log and the dice of bout `index` of `seed`.
    pub fn resume(
        &mut self,
        checkpoint: &Checkpoint,
        seed: u64,
        index: u64,
    ) -> Result<(), CheckpointError> {
        self.check_matches_setup(checkpoint).map_err(CheckpointError::Mismatch)?;
        self.reset(seed, index);
        for ((saved, who), &entity) in
            checkpoint.fighters.iter().zip(self.setup.ids()).zip(&self.entities)
        {
            let mut fighter = self.world.entity_mut(entity);
            fighter.insert(saved.components.clone());
            if let Some(mut status) = fighter.get_mut::<FatigueStatus>() {
                status.restore_losses(&saved.tracks);
            }
            for rule in self.setup.rules_of(who) {
                if let Some((access, state)) = rule.state().zip(saved.rules.get(rule.key())) {
                    (access.load)(&mut fighter, state)?;
                }
            }
            equip(&mut fighter, &self.setup, who, true);
        }
        let mut bout = self.world.resource_mut::<Bout>();
        bout.progress = checkpoint.progress.clone();
        if let Some(acting) = bout.progress.acting().filter(|_| bout.progress.outcome.is_none()) {
            bout.then([Step::Choose(acting), Step::NextTurn]);
        }
        self.log_levels();
        self.run();
        Ok(())
    }

    /// After [`Engine::resume`], puts the log that led to the checkpoint back before what followed.
    pub fn restore_log(&mut self, mut history: Vec<LogEntry>) {
        let log = &mut self.world.resource_mut::<Bout>().into_inner().log;
        // With its history back, the log needs no reminder of everyone's level.
        history.extend(
            log.drain(..).skip_while(|entry| matches!(entry.event, Event::LevelChanged { .. })),
        );
        *log = history;
    }

    fn check_matches_setup(
        &self,
        Checkpoint { progress, fighters }: &Checkpoint,
    ) -> Result<(), &'static str> {
        let require = |holds: bool, fault| if holds { Ok(()) } else { Err(fault) };
        let setup = &self.setup;
        require(
            fighters
                .iter()
                .map(|fighter| fighter.name.as_str())
                .eq(setup.ids().map(|id| setup.name_of(id))),
            "it has other fighters",
        )?;
        let mut order = progress.order.clone();
        order.sort();
        require(
            order.into_iter().eq(setup.ids())
                && (progress.acting().is_some() || progress.outcome.is_some()),
            "its order of play is broken",
        )?;
        require(
            progress.scores.len() == setup.sides.len()
                && progress.stage < setup.stages.len().max(1),
            "it has other sides or stages",
        )?;
        let is_plausible =
            |&score: &u32| score.try_into().is_ok_and(|score| PLAUSIBLE.contains(&score));
        require(progress.scores.iter().all(is_plausible), "its scores are out of range")?;
        require(
            progress.fight_began.max(progress.last_attack) <= progress.round
                && progress.round <= super::MAX_ROUNDS,
            "its rounds are out of order",
        )?;
        fighters.iter().zip(&setup.entrants).try_for_each(|(saved, entrant)| {
            let FighterBundle { body, turn_state, used_items } = &saved.components;
            require(setup.map.is_ground(body.pose.hex), "a fighter is off the map")?;
            let counts = [
                body.injury,
                body.fp_lost,
                body.fresh_injury,
                body.shock.saturating_neg(),
                turn_state.parries,
                turn_state.hexes_moved,
                turn_state.turns_running.try_into().unwrap_or(i32::MAX),
            ];
            let built_up = [
                turn_state.evaluation,
                turn_state.feint,
                turn_state.aim.map(|(built_up, _)| built_up),
            ];
            let bonuses = built_up.into_iter().flatten().map(|built_up| built_up.bonus);
            require(
                counts.into_iter().chain(bonuses).all(|count| PLAUSIBLE.contains(&count)),
                "a fighter's numbers are out of range",
            )?;
            let used = [
                turn_state.maneuver.and_then(Maneuver::weapon),
                turn_state.attacked_with,
                used_items.in_hand,
            ];
            let items = used_items
                .unloaded
                .iter()
                .chain(&used_items.thrown)
                .chain(&used_items.fired)
                .copied();
            let mut weapons = items.chain(used.into_iter().flatten());
            require(
                weapons.all(|weapon| usize::from(weapon) < entrant.sheet.attacks.len()),
                "a fighter has other weapons",
            )
        })
    }
}
