//! A bout's state between turns, from which it can go on without its history.

use serde::{Deserialize, Serialize};

use super::{
    Body, Bout, BoutProgress, Engine, Event, Fatigue, Fighter, FighterTable, FighterTurnState,
    LogEntry, Maneuver, Question, Setup, UsedItems, components::FighterBundle, d20::CreatureState,
    fatigue::StoredFatigue, fighter::is_zero, resolve::Step,
};

/// The state of a bout as a fighter is about to choose his maneuver. It holds no dice.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Checkpoint {
    progress: BoutProgress,
    fighters: Vec<StoredFighter>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct StoredFighter {
    name: String,
    body: StoredBody,
    #[serde(rename = "stance")]
    turn_state: FighterTurnState,
    #[serde(rename = "kit")]
    used_items: UsedItems,
    #[serde(default, skip_serializing_if = "is_zero", rename = "creature")]
    creature_state: CreatureState,
    #[serde(flatten)]
    fatigue: StoredFatigue,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
struct StoredBody {
    #[serde(flatten)]
    body: Body,
    #[serde(default)]
    fp_lost: i32,
}

impl StoredFighter {
    fn of(fighter: &Fighter) -> Self {
        Self {
            name: fighter.sheet.name.clone(),
            body: StoredBody { body: *fighter.body, fp_lost: fighter.fatigue.fp_lost },
            turn_state: *fighter.turn_state,
            used_items: fighter.used_items.clone(),
            creature_state: fighter.creature_state.clone(),
            fatigue: StoredFatigue::of(fighter),
        }
    }

    fn components(&self, table: &FighterTable) -> FighterBundle {
        FighterBundle {
            body: self.body.body,
            turn_state: self.turn_state,
            used_items: self.used_items.clone(),
            creature_state: self.creature_state.clone(),
            stamina: self.fatigue.stamina(table),
            fatigue: Fatigue { fp_lost: self.body.fp_lost, rest: self.fatigue.rest_owed(table) },
        }
    }
}

impl Checkpoint {
    /// The same, with the levels that it stores in no readable shape taken from the `log` before it.
    pub fn completed_from(&self, log: &[LogEntry], setup: &Setup) -> Self {
        let mut checkpoint = self.clone();
        for (fighter, who) in checkpoint.fighters.iter_mut().zip(setup.ids()) {
            fighter.fatigue.take_unreadable_levels_from(log, who, &setup.fatigue_table(who));
        }
        checkpoint
    }
}

/// A checkpoint is of another scenario, or has been damaged.
#[derive(Debug, thiserror::Error)]
#[error("the saved state does not fit its scenario: {0}")]
pub struct CheckpointError(&'static str);

/// Far past any real wound or loss, and far short of overflowing.
const PLAUSIBLE: std::ops::RangeInclusive<i32> = 0..=1_000_000;

impl Engine {
    /// The bout's state, if the pending question is a maneuver or the bout is over.
    pub fn checkpoint(&self) -> Option<Checkpoint> {
        let (None | Some(Question::Maneuver(_))) = self.question() else { return None };
        let view = self.view();
        let fighters = view.fighters.iter().map(StoredFighter::of).collect();
        Some(Checkpoint { progress: view.progress.clone(), fighters })
    }

    /// Goes on from `checkpoint`, with an empty log and the dice of bout `index` of `seed`.
    pub fn resume(
        &mut self,
        checkpoint: &Checkpoint,
        seed: u64,
        index: u64,
    ) -> Result<(), CheckpointError> {
        self.check_matches_setup(checkpoint).map_err(CheckpointError)?;
        self.reset(seed, index);
        let stored = checkpoint.fighters.iter().zip(self.setup.ids());
        let states = stored.map(|(fighter, who)| fighter.components(self.component(who)));
        self.set_fighters(states.collect::<Vec<_>>());

        let mut bout = self.world.resource_mut::<Bout>();
        bout.progress = checkpoint.progress.clone();
        if let Some(acting) = bout.progress.acting().filter(|_| bout.progress.outcome.is_none()) {
            bout.then([Step::Choose(acting), Step::NextTurn]);
        }
        self.log_all_levels();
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
            let StoredFighter {
                body: StoredBody { body, fp_lost }, turn_state, used_items, ..
            } = saved;
            require(
                saved.creature_state.fits(entrant.sheet.creature.as_deref(), fighters.len()),
                "a fighter has other attacks or features",
            )?;
            require(setup.map.is_ground(body.pose.hex), "a fighter is off the map")?;
            let counts = [
                body.injury,
                *fp_lost,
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
