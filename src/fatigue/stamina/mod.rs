//! The cascading stamina die.
//!
//! A fighter rolls his die with every strenuous act, and on a 1 it falls a size. Each size lost is
//! a penalty; falling below the d4 costs him a turn; a turn of rest gives a size back.

mod compile;
mod events;
mod settings;
mod words;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use self::events::StaminaEvent;
pub use self::settings::{SpentDefence, SpentUntil, StaminaRule, Trigger};
use crate::combat::{
    ActiveRule, Bout, FatigueEvent, FatigueStatus, FighterRef, Happened, HostRules, Note, Played,
    RestKind, RuleSystems, Sheet, StateAccess, TableRoller, TurnBegan,
};
use crate::dice::Die;
use crate::table::{FatigueEffects, FatigueTable, TrackId};

/// A fighter's stamina die. It is never above his normal size.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamina {
    normal: Die,
    /// `None` while he is spent.
    current: Option<Die>,
    /// He has had his forced rest, and the turn after it has not yet begun.
    just_rested: bool,
    /// Whether he goes on defending as one who is spent until that turn. It comes from the settings.
    #[serde(skip)]
    stays_spent: bool,
}

/// What his table says has become of a fighter's die.
struct DieResult {
    who: FighterRef,
    event: FatigueEvent,
    played: Played,
    level: i32,
}

/// Rolls the die, if his table calls for that, and looks up where the event leaves it.
fn roll_die(
    mut events: MessageReader<Happened>,
    fighters: Query<&FatigueStatus, With<Stamina>>,
    mut roller: TableRoller,
) -> Option<DieResult> {
    let &Happened { who, event, ref occasion } = events.read().next()?;
    let status = fighters.get(who.entity).ok()?;
    let (table, mut state) = (status.table(), status.state().clone());
    let mut transitions = table.on(event).filter(|transition| transition.rule == StaminaRule::KEY);
    let played = transitions.find_map(|it| roller.play(who, table, it, &mut state, occasion))?;
    Some(DieResult { who, event, played, level: state[TRACK] })
}

/// Lets the die fall a size, or rise.
fn cascade(
    In(result): In<Option<DieResult>>,
    mut fighters: Query<(&mut Stamina, &FatigueStatus)>,
    mut bout: ResMut<Bout>,
) -> Option<FighterRef> {
    let DieResult { who, event, played, level } = result?;
    let (mut stamina, status) = fighters.get_mut(who.entity).ok()?;
    let before = *stamina;
    stamina.set_level(level);
    stamina.just_rested = match event {
        FatigueEvent::Rest(RestKind::Forced) => stamina.stays_spent && before.current.is_none(),
        FatigueEvent::BetweenFights => false,
        _ => stamina.just_rested,
    };
    let penalty = status.table().effects_of(TRACK, level).actions;
    if let Some(told) = StaminaEvent::of(event, before.current, stamina.current, &played, penalty) {
        bout.note(Note::new(who.id, told).forced_if(played.forced));
    }
    (*stamina != before).then_some(who)
}

/// Gives him what his table has for the die that he is on: a penalty for each size lost, and a
/// forced rest next turn if he is spent.
fn penalise_and_schedule_rest(
    In(who): In<Option<FighterRef>>,
    mut fighters: Query<(&Stamina, &mut FatigueStatus)>,
    mut bout: ResMut<Bout>,
) {
    if let Some(who) = who
        && let Ok((stamina, mut status)) = fighters.get_mut(who.entity)
    {
        status.update(who, TRACK, &mut bout, |status| stamina.report_to(status));
    }
}

/// He defends normally again from the turn after his forced rest.
fn end_spent_defence(
    mut turns: MessageReader<TurnBegan>,
    mut fighters: Query<&mut Stamina>,
) -> Option<FighterRef> {
    let who = turns.read().next()?.who;
    std::mem::take(&mut fighters.get_mut(who.entity).ok()?.just_rested).then_some(who)
}

/// The stamina die is the first rule to act, so its track is the first in a table.
const TRACK: TrackId = TrackId::Own(0);

impl Stamina {
    /// Puts the die at a level of its track: 0 is spent, and 1 the d4.
    pub(super) fn set_level(&mut self, level: i32) {
        self.current = Die::LADDER.get((level - 1) as usize).copied();
    }

    fn report_to(self, status: &mut FatigueStatus) {
        status.set_level(TRACK, level_of(self.current));
        if self.just_rested {
            let FatigueEffects { reeling, cannot_defend, .. } = status.table().effects_of(TRACK, 0);
            let defence = FatigueEffects { reeling, cannot_defend, ..FatigueEffects::default() };
            status.impose(TRACK, "spent", defence, 0);
        } else {
            status.release(TRACK);
        }
    }
}

fn level_of(die: Option<Die>) -> i32 {
    die.map_or(0, |die| die as i32 + 1)
}

impl StaminaRule {
    pub const KEY: &'static str = "stamina";
    pub const TITLE: &'static str = "Stamina die";
    pub const DEFAULTS: &'static str = include_str!("../../../assets/rules/stamina.toml");
}

impl ActiveRule for StaminaRule {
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

    fn compile(&self, sheet: &Sheet, _: &HostRules, table: &mut FatigueTable) {
        compile::add_die(self, sheet.stamina_die.unwrap_or(Die::D6), table);
    }

    fn add_systems(&self, _: &mut World, systems: &mut RuleSystems) {
        systems.on::<Happened, _>(roll_die.pipe(cascade).pipe(penalise_and_schedule_rest));
        if self.spent_until == SpentUntil::TurnAfter {
            systems.on::<TurnBegan, _>(end_spent_defence.pipe(penalise_and_schedule_rest));
        }
    }

    fn state(&self) -> Option<StateAccess> {
        Some(StateAccess::of::<Stamina>())
    }

    fn equip(&self, fighter: &mut EntityWorldMut, sheet: &Sheet, _: &HostRules, keep: bool) {
        let normal = sheet.stamina_die.unwrap_or(Die::D6);
        let stays_spent = self.spent_until == SpentUntil::TurnAfter;
        let mut stamina =
            Stamina { normal, current: Some(normal), just_rested: false, stays_spent };
        if let Some(before) = fighter.get::<Stamina>().filter(|_| keep) {
            // A smaller normal die caps his own; a larger one lifts it, so that his penalty is the same.
            let lift = (normal as i32 - before.normal as i32).max(0);
            let lifted = |die| (level_of(Some(die)) + lift).min(level_of(Some(normal)));
            stamina.set_level(before.current.map_or(0, lifted));
            stamina.just_rested = before.just_rested && stays_spent;
        }
        if let Some(mut status) = fighter.get_mut::<FatigueStatus>() {
            stamina.report_to(&mut status);
        }
        fighter.insert(stamina);
    }
}
