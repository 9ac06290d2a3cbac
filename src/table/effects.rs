//! What being at a level does to a fighter.

use std::{iter::Sum, ops::AddAssign};

use super::{FatigueState, FatigueTable, Label, LevelRange, Terms, TrackId};
use crate::dice::signed;

/// What fatigue does to a fighter. Build it with `..Default::default()`, since it may gain fields.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct FatigueEffects {
    /// Added to physical actions, such as attacks and climbing.
    pub actions: i32,
    /// Added to his defences.
    pub defences: i32,
    /// Added to the damage that he does.
    pub damage: i32,
    /// Added to the hexes that he can move.
    pub movement: i32,
    /// How many times his Move is then halved, rounding up.
    pub move_halvings: i32,
    /// Added to rolls against an attribute, such as the one to stay conscious.
    pub checks: i32,
    /// Under the d20 host, he has disadvantage on attack rolls.
    pub disadvantage_on_attacks: bool,
    /// Under the d20 host, he has disadvantage on saves.
    pub disadvantage_on_checks: bool,
    /// If set, he cannot retreat, and defends at this penalty or a stun's, whichever is worse.
    /// Under the d20 host he is stunned.
    pub reeling: Option<i32>,
    /// He cannot attack.
    pub cannot_attack: bool,
    /// He cannot defend.
    pub cannot_defend: bool,
    /// He cannot give ground with a defence.
    pub cannot_retreat: bool,
    /// He cannot leave his hex.
    pub cannot_move: bool,
    /// He cannot run.
    pub cannot_run: bool,
    /// His next turn is a forced rest.
    pub must_rest: bool,
    /// This turn he may choose only among the ways of standing idle.
    pub must_idle: bool,
    /// He is out of the fight.
    pub out: bool,
}

impl FatigueEffects {
    fn modifiers(&self, terms: &Terms) -> [(i32, &'static str); 5] {
        [
            (self.actions, "attacks"),
            (self.defences, terms.defences),
            (self.damage, "damage"),
            (self.movement * terms.units_a_hex, terms.movement),
            (self.checks, terms.checks),
        ]
    }

    /// Whether they keep him from attacking.
    pub fn stop_attacks(&self) -> bool {
        self.cannot_attack || self.must_rest || self.out
    }

    /// Whether any of them is bad for him.
    pub fn harm(&self) -> bool {
        self.modifiers(&Terms::USUAL).iter().any(|&(modifier, _)| modifier < 0)
            || self.move_halvings > 0
            || self.with_modifiers_times(0) != Self::default()
    }

    fn with_modifiers_times(self, times: i32) -> Self {
        /// Far past any roll, and far short of overflowing when tables are added up.
        const LARGEST: i32 = 10_000;
        let scaled = |modifier: i32| modifier.saturating_mul(times).clamp(-LARGEST, LARGEST);
        Self {
            actions: scaled(self.actions),
            defences: scaled(self.defences),
            damage: scaled(self.damage),
            movement: scaled(self.movement),
            move_halvings: scaled(self.move_halvings),
            checks: scaled(self.checks),
            ..self
        }
    }

    /// The modifiers as phrases: "−1 to attacks".
    pub fn modifiers_in_words(&self) -> impl Iterator<Item = String> {
        self.modifiers_in(&Terms::USUAL)
    }

    fn modifiers_in(&self, terms: &Terms) -> impl Iterator<Item = String> + use<> {
        let movement = terms.movement;
        let modifiers = self.modifiers(terms).into_iter().filter(|&(modifier, _)| modifier != 0);
        let halved = match self.move_halvings {
            ..=0 => None,
            1 => Some(format!("half {movement}")),
            times => Some(format!("{movement} halved {times} times")),
        };
        modifiers.map(|(modifier, to)| format!("{} to {to}", signed(modifier))).chain(halved)
    }

    /// What he must do and cannot do, as phrases that follow "he".
    pub fn limits_in_words(&self) -> impl Iterator<Item = &'static str> {
        self.limits_in(&Terms::USUAL)
    }

    fn limits_in(&self, terms: &Terms) -> impl Iterator<Item = &'static str> + use<> {
        let limits = [
            (self.out, "is out of the fight"),
            (self.must_rest, "must rest"),
            (self.cannot_attack, "cannot attack"),
            (self.cannot_defend, "cannot defend"),
            (self.cannot_retreat || self.reeling.is_some(), terms.cannot_retreat),
            (self.cannot_move, "cannot move"),
            (self.cannot_run, terms.cannot_run),
            (self.disadvantage_on_attacks, "has disadvantage on attacks"),
            (self.disadvantage_on_checks, "has disadvantage on saves"),
        ];
        limits.into_iter().filter_map(|(applies, words)| applies.then_some(words))
    }

    /// The gist in a few words, if there is any effect at all.
    pub fn summary(&self) -> Option<String> {
        self.summary_in(&Terms::USUAL)
    }

    pub(crate) fn summary_in(&self, terms: &Terms) -> Option<String> {
        let phrases: Vec<_> = match self {
            Self { out: true, .. } => vec!["out of the fight".into()],
            Self { must_rest: true, .. } => vec!["loses a turn".into()],
            _ => self.limits_in(terms).map(Into::into).chain(self.modifiers_in(terms)).collect(),
        };
        (!phrases.is_empty()).then(|| phrases.join(", "))
    }
}

impl AddAssign for FatigueEffects {
    fn add_assign(&mut self, more: Self) {
        self.actions += more.actions;
        self.defences += more.defences;
        self.damage += more.damage;
        self.movement += more.movement;
        self.move_halvings += more.move_halvings;
        self.checks += more.checks;
        self.disadvantage_on_attacks |= more.disadvantage_on_attacks;
        self.disadvantage_on_checks |= more.disadvantage_on_checks;
        self.reeling = self.reeling.into_iter().chain(more.reeling).min();
        self.cannot_attack |= more.cannot_attack;
        self.cannot_defend |= more.cannot_defend;
        self.cannot_retreat |= more.cannot_retreat;
        self.cannot_move |= more.cannot_move;
        self.cannot_run |= more.cannot_run;
        self.must_rest |= more.must_rest;
        self.must_idle |= more.must_idle;
        self.out |= more.out;
    }
}

impl Sum for FatigueEffects {
    fn sum<I: Iterator<Item = Self>>(all: I) -> Self {
        let mut total = Self::default();
        all.for_each(|effects| total += effects);
        total
    }
}

/// Effects, and the levels at which a fighter has them.
#[derive(Debug, Clone, PartialEq)]
pub struct TrackEffect {
    pub(crate) source: Label,
    pub(crate) conditions: Vec<LevelRange>,
    pub(crate) each: Option<Each>,
    pub(crate) effects: FatigueEffects,
}

/// The modifiers of an effect count once for every so many whole levels of a track.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) struct Each {
    pub track: TrackId,
    pub levels: i32,
    /// They are counted up from 0, and not down from the top.
    pub from_bottom: bool,
}

impl TrackEffect {
    /// Effects that he always has. `source` is what a roll's list of modifiers calls them.
    pub fn new(source: impl Into<Label>, effects: FatigueEffects) -> Self {
        Self { source: source.into(), conditions: Vec::new(), each: None, effects }
    }

    /// He has them only while he is within `range`.
    pub fn only_if(mut self, range: LevelRange) -> Self {
        self.conditions.push(range);
        self
    }

    /// The modifiers count once for every so many `levels` that he has lost from `track`.
    pub fn for_each(self, levels: i32, track: TrackId) -> Self {
        Self { each: Some(Each { track, levels: levels.max(1), from_bottom: false }), ..self }
    }

    /// The modifiers count once for every so many `levels` that he has on `track`.
    pub fn for_each_held(self, levels: i32, track: TrackId) -> Self {
        Self { each: Some(Each { track, levels: levels.max(1), from_bottom: true }), ..self }
    }

    /// What it does to a fighter in `state`, if it applies to him.
    pub(crate) fn at(&self, table: &FatigueTable, state: &FatigueState) -> Option<FatigueEffects> {
        let times = self.each.map_or(1, |Each { track, levels, from_bottom }| {
            let counted =
                if from_bottom { state[track] } else { table.track(track).top - state[track] };
            counted / levels
        });
        (times > 0 && LevelRange::all_hold(&self.conditions, state))
            .then(|| self.effects.with_modifiers_times(times))
    }

    /// The track that it is an effect of.
    pub(crate) fn track(&self) -> Option<TrackId> {
        self.tracks_read().next()
    }

    /// Every track whose level decides it.
    pub(crate) fn tracks_read(&self) -> impl Iterator<Item = TrackId> {
        let counted = self.each.map(|each| each.track);
        counted.into_iter().chain(self.conditions.iter().map(|range| range.track))
    }
}
