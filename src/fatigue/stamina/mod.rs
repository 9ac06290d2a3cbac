//! The cascading stamina die.
//!
//! A fighter rolls his die with every strenuous act, and on a 1 it falls a size. Each size lost is
//! a penalty; falling below the d4 costs him a turn; a turn of rest gives a size back.

mod events;
mod settings;
mod words;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use self::events::StaminaEvent;
pub use self::settings::{SpentDefence, SpentUntil, StaminaRule, Trigger};
use crate::{
    combat::{
        Bout, Exerted, Exertion, FatigueEffects, FatigueRule, HostRules, Level, Note, Recovered,
        RestKind, Rested, RuleSystems, Sheet, Track, TrackState, Transition, TurnBegan,
    },
    dice::{Dice, Die, Stream},
};

/// A fighter's stamina die. It is never above his normal size.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Stamina {
    normal: Die,
    current: Option<Die>,
    /// He has had his forced rest, and the turn after it has not yet begun.
    just_rested: bool,
}

impl Stamina {
    /// His die now, or `None` if he is spent.
    pub fn die(self) -> Option<Die> {
        self.current
    }

    /// How many sizes he is below normal. Being spent is one below the d4.
    pub fn sizes_lost(self) -> usize {
        level_of(Some(self.normal)) - level_of(self.current)
    }

    fn fall(&mut self) {
        self.current = self.current.and_then(Die::smaller);
    }

    /// Rises by `sizes`, and says whether that changed anything.
    fn rise(&mut self, sizes: usize) -> bool {
        let sizes = sizes.min(self.sizes_lost());
        self.current = die_at(level_of(self.current) + sizes);
        sizes > 0
    }
}

fn level_of(die: Option<Die>) -> usize {
    die.map_or(0, |die| die as usize + 1)
}

fn die_at(level: usize) -> Option<Die> {
    Die::LADDER.get(level.checked_sub(1)?).copied()
}

impl FatigueRule for StaminaRule {
    const KEY: &'static str = "stamina";
    const TITLE: &'static str = "Stamina die";
    const DEFAULTS: &'static str = include_str!("../../../assets/rules/stamina.toml");

    type State = Stamina;

    fn equip(&self, sheet: &Sheet, before: Option<Stamina>) -> Stamina {
        let normal = sheet.stamina_die.unwrap_or(Die::D6);
        let Some(before) = before else {
            return Stamina { normal, current: Some(normal), just_rested: false };
        };
        // A smaller normal die caps his own; a larger one lifts it, so that his penalty is the same.
        let lift = (normal as usize).saturating_sub(before.normal as usize);
        let current = before
            .current
            .and_then(|die| die_at((level_of(Some(die)) + lift).min(level_of(Some(normal)))));
        let just_rested = before.just_rested && self.spent_until == SpentUntil::TurnAfter;
        Stamina { normal, current, just_rested }
    }

    fn ladder(&self, sheet: &Sheet, _: &HostRules) -> Track {
        let top = level_of(sheet.stamina_die);
        Track {
            rungs: (0..=top).map(|level| self.level(die_at(level), top - level)).collect(),
            ..Track::default()
        }
    }

    fn read(&self, stamina: &Stamina, track: &Track) -> TrackState {
        let level = level_of(stamina.current);
        let mut effects = track.levels()[level].effects;
        if stamina.just_rested {
            let spent = track.levels()[0].effects;
            (effects.reeling, effects.defenceless) = (spent.reeling, spent.defenceless);
        }
        TrackState { rung: level, effects, ..TrackState::default() }
    }

    fn in_words(&self) -> String {
        words::in_words(self)
    }

    fn plugin(&self, systems: &mut RuleSystems) {
        systems
            .on::<Exerted, _>(roll_and_cascade)
            .on::<Rested, _>(restore_on_rest)
            .on::<Recovered, _>(restore_between_fights);
        if self.spent_until == SpentUntil::TurnAfter {
            systems.on::<TurnBegan, _>(end_spent_defence);
        }
    }
}

impl StaminaRule {
    /// The penalty for being `sizes` below normal.
    pub fn penalty(&self, sizes: usize) -> i32 {
        self.penalty_per_size * sizes as i32
    }

    /// The chance that one roll of `die` makes it fall.
    pub fn fall_chance(&self, die: Die) -> f64 {
        die.chance_at_most(self.drop_on)
    }

    /// The sizes that `rest` gives back. Only his forced rest helps a spent fighter.
    fn sizes_restored(&self, die: Option<Die>, rest: RestKind) -> usize {
        match die {
            None => usize::from(rest == RestKind::Forced),
            Some(_) if self.rests.include(rest) => self.rest_restores.into(),
            Some(_) => 0,
        }
    }

    fn level(&self, die: Option<Die>, sizes_lost: usize) -> Level {
        let (penalty, spent) = (self.penalty(sizes_lost), die.is_none());
        let transition = |exertion| match (die, self.triggers.on(exertion)) {
            (None, _) | (_, Trigger::Nothing) => Transition::FREE,
            (Some(die), Trigger::Roll) => Transition::risk(self.fall_chance(die) as f32, -1),
            (_, Trigger::Drop) => Transition::certain(-1),
            (_, Trigger::Restore) => Transition::certain(1),
        };
        Level {
            label: die.map_or_else(|| "spent".to_owned(), |die| die.to_string()),
            die,
            effects: FatigueEffects {
                actions: penalty,
                defences: if self.penalty_to_defence { penalty } else { 0 },
                reeling: spent.then_some(self.spent_penalty),
                defenceless: spent && self.spent_defence == SpentDefence::Helpless,
                must_rest: spent,
                must_idle: false,
            },
            strains: Exertion::ALL.map(transition),
            pauses: RestKind::ALL
                .map(|rest| Transition::certain(self.sizes_restored(die, rest) as i32)),
        }
    }
}

/// Rolls the die with a strenuous act, and lets it fall. A spent fighter has none to roll.
fn roll_and_cascade(
    mut acts: MessageReader<Exerted>,
    rule: Res<StaminaRule>,
    mut fighters: Query<&mut Stamina>,
    mut roller: ResMut<Dice>,
    mut bout: ResMut<Bout>,
) {
    const STREAM: Stream = Stream::named(StaminaRule::KEY);
    for &Exerted { who, strain: exertion } in acts.read() {
        let Ok(mut stamina) = fighters.get_mut(who.entity) else { continue };
        let Some(die) = stamina.die() else { continue };
        match rule.triggers.on(exertion) {
            Trigger::Roll => {
                let [face] = roller.roll(who, STREAM, die.sides());
                if face <= rule.drop_on {
                    stamina.fall();
                }
                let note =
                    Note::new(who.id, StaminaEvent::rolled(exertion, die, face, *stamina, &rule));
                bout.note(note.forced_if(roller.was_loaded()));
            }
            Trigger::Drop => {
                stamina.fall();
                bout.note(Note::new(who.id, StaminaEvent::dropped(exertion, die, *stamina, &rule)));
            }
            Trigger::Restore if stamina.rise(1) => {
                bout.note(Note::new(who.id, StaminaEvent::restored(*stamina, &rule)));
            }
            Trigger::Restore | Trigger::Nothing => {}
        }
    }
}

/// A turn of rest restores the die at once.
fn restore_on_rest(
    mut rests: MessageReader<Rested>,
    rule: Res<StaminaRule>,
    mut fighters: Query<&mut Stamina>,
    mut bout: ResMut<Bout>,
) {
    for &Rested { who, pause: rest } in rests.read() {
        let Ok(mut stamina) = fighters.get_mut(who.entity) else { continue };
        let die = stamina.die();
        if stamina.rise(rule.sizes_restored(die, rest)) {
            stamina.just_rested = die.is_none() && rule.spent_until == SpentUntil::TurnAfter;
            bout.note(Note::new(who.id, StaminaEvent::restored(*stamina, &rule)));
        }
    }
}

/// He defends normally again from the turn after his forced rest.
fn end_spent_defence(mut turns: MessageReader<TurnBegan>, mut fighters: Query<&mut Stamina>) {
    for turn in turns.read() {
        if let Ok(mut stamina) = fighters.get_mut(turn.who.entity) {
            stamina.just_rested = false;
        }
    }
}

/// A minute between fights restores the whole die.
fn restore_between_fights(
    mut breaks: MessageReader<Recovered>,
    rule: Res<StaminaRule>,
    mut fighters: Query<&mut Stamina>,
    mut bout: ResMut<Bout>,
) {
    for &Recovered { who, .. } in breaks.read() {
        let Ok(mut stamina) = fighters.get_mut(who.entity) else { continue };
        stamina.just_rested = false;
        if stamina.rise(usize::MAX) {
            bout.note(Note::new(who.id, StaminaEvent::restored(*stamina, &rule)));
        }
    }
}
