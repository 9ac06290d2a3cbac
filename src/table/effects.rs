//! What being at a level does to a fighter.

use std::ops::AddAssign;

use super::{FatigueState, FatigueTable, Label, LevelRange, TrackId};
use crate::dice::signed;

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub struct FatigueEffects {
    /// Added to physical actions: attacks, feints, climbing, psionics.
    pub actions: i32,
    pub defences: i32,
    pub damage: i32,
    pub movement: i32,
    /// Added to rolls against an attribute, such as HT to stay conscious.
    pub checks: i32,
    /// If set, he cannot retreat, and defends at this penalty or a stun's, whichever is worse.
    pub reeling: Option<i32>,
    pub cannot_attack: bool,
    pub cannot_defend: bool,
    pub cannot_retreat: bool,
    pub cannot_run: bool,
    /// His next turn is a forced rest.
    pub must_rest: bool,
    /// This turn he may only Do Nothing, Evaluate or Wait.
    pub must_idle: bool,
    /// He is out of the fight.
    pub out: bool,
}

impl FatigueEffects {
    fn modifiers(&self) -> [(i32, &'static str); 5] {
        [
            (self.actions, "attacks"),
            (self.defences, "defences"),
            (self.damage, "damage"),
            (self.movement, "Move"),
            (self.checks, "checks"),
        ]
    }

    /// Whether they keep him from attacking.
    pub fn stop_attacks(&self) -> bool {
        self.cannot_attack || self.must_rest || self.out
    }

    /// Whether any of them is bad for him.
    pub fn harm(&self) -> bool {
        self.modifiers().iter().any(|&(modifier, _)| modifier < 0)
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
            checks: scaled(self.checks),
            ..self
        }
    }

    /// The modifiers as phrases: "−1 to attacks".
    pub fn modifiers_in_words(&self) -> impl Iterator<Item = String> {
        let modifiers = self.modifiers().into_iter().filter(|&(modifier, _)| modifier != 0);
        modifiers.map(|(modifier, to)| format!("{} to {to}", signed(modifier)))
    }

    /// What he must do and cannot do, as phrases that follow "he".
    pub fn limits_in_words(&self) -> impl Iterator<Item = &'static str> {
        let limits = [
            (self.out, "is out of the fight"),
            (self.must_rest, "must rest"),
            (self.cannot_attack, "cannot attack"),
            (self.cannot_defend, "cannot defend"),
            (self.cannot_retreat || self.reeling.is_some(), "cannot retreat"),
            (self.cannot_run, "cannot run"),
        ];
        limits.into_iter().filter_map(|(applies, words)| applies.then_some(words))
    }

    /// The gist in a few words, if there is any effect at all.
    pub fn summary(&self) -> Option<String> {
        let phrases: Vec<_> = match self {
            Self { out: true, .. } => vec!["out of the fight".into()],
            Self { must_rest: true, .. } => vec!["loses a turn".into()],
            _ => self.limits_in_words().map(Into::into).chain(self.modifiers_in_words()).collect(),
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
        self.checks += more.checks;
        self.reeling = self.reeling.into_iter().chain(more.reeling).min();
        self.cannot_attack |= more.cannot_attack;
        self.cannot_defend |= more.cannot_defend;
        self.cannot_retreat |= more.cannot_retreat;
        self.cannot_run |= more.cannot_run;
        self.must_rest |= more.must_rest;
        self.must_idle |= more.must_idle;
        self.out |= more.out;
    }
}

/// Effects, and the levels at which a fighter has them.
#[derive(Debug, Clone, PartialEq)]
pub struct TrackEffect {
    /// What a roll's list of modifiers calls it.
    pub source: Label,
    pub conditions: Vec<LevelRange>,
    /// If set, the modifiers count once for every so many whole steps below the top of this track.
    pub each: Option<(TrackId, i32)>,
    pub effects: FatigueEffects,
}

impl TrackEffect {
    /// What it does to a fighter in `state`, if it applies to him.
    pub fn at(&self, table: &FatigueTable, state: &FatigueState) -> Option<FatigueEffects> {
        let times = self.each.map_or(1, |(id, each)| (table.track(id).top - state[id]) / each);
        (times > 0 && LevelRange::all_hold(&self.conditions, state))
            .then(|| self.effects.with_modifiers_times(times))
    }

    /// The track that it is an effect of.
    pub fn track(&self) -> Option<TrackId> {
        self.each.map(|(track, _)| track).or(self.conditions.first().map(|range| range.track))
    }
}
