//! What the fatigue rules tell everyone else.
//!
//! Each rule describes a fighter's breath as a ladder: what standing on each rung does to him,
//! and what each act is likely to do to his place on it. Legality, previews, the window and the
//! AI read only this, so they serve a new rule without knowing of it.

use std::{
    borrow::Cow,
    ops::{Index, IndexMut},
};

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};

use crate::dice::Die;

/// A short fixed name: a rule's key, a roll's purpose, a modifier's source.
pub type Label = Cow<'static, str>;

/// Something that a fighter does or undergoes, which may cost breath.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Strain {
    /// An attack roll, unless it is part of an All-Out Attack.
    Attack,
    /// The first attack roll of an All-Out Attack.
    AllOutAttack,
    /// The second attack roll of a double All-Out Attack.
    SecondAttack,
    /// Making a feint.
    Feint,
    /// Each defence that is rolled.
    Defence,
    /// Giving ground with a defence.
    Retreat,
    /// A turn of more than half Move.
    Run,
    /// Each try at a ledge, or a strenuous trial.
    Climb,
    /// Each hex of water.
    Wade,
    /// Getting to his feet.
    StandUp,
    /// Finishing a reload.
    Draw,
    /// Casting a spell.
    Spell,
    /// Using a psionic power.
    Power,
    /// Being the target of an attack roll.
    Attacked,
    /// Being hit.
    Hit,
    /// Losing hit points to a blow.
    Wounded,
    /// A critical failure on an attack.
    CriticalMiss,
    /// Putting a foe out of the fight.
    FellingAFoe,
    /// The end of each round.
    RoundEnd,
}

impl Strain {
    /// Every strain.
    pub const ALL: [Self; 19] = [
        Self::Attack,
        Self::AllOutAttack,
        Self::SecondAttack,
        Self::Feint,
        Self::Defence,
        Self::Retreat,
        Self::Run,
        Self::Climb,
        Self::Wade,
        Self::StandUp,
        Self::Draw,
        Self::Spell,
        Self::Power,
        Self::Attacked,
        Self::Hit,
        Self::Wounded,
        Self::CriticalMiss,
        Self::FellingAFoe,
        Self::RoundEnd,
    ];
}

/// A way of spending a turn with nothing strenuous in it. Each rule decides which are rests.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "most are named for their maneuver")]
pub enum Pause {
    DoNothing,
    Evaluate,
    Aim,
    Ready,
    /// A Move of half Move or less.
    Walk,
    AllOutDefence,
    /// A Wait that never triggered.
    Wait,
    Cast,
    StandUp,
    /// A turn lost to a wound's stun.
    Stunned,
    /// A turn that a rule made him rest.
    Forced,
}

impl Pause {
    /// Every pause.
    pub const ALL: [Self; 11] = [
        Self::DoNothing,
        Self::Evaluate,
        Self::Aim,
        Self::Ready,
        Self::Walk,
        Self::AllOutDefence,
        Self::Wait,
        Self::Cast,
        Self::StandUp,
        Self::Stunned,
        Self::Forced,
    ];
}

/// What an act is likely to do to a fighter's breath.
#[derive(Debug, Clone, Copy, PartialEq, Default)]
pub struct Price {
    /// The chance that he moves on the ladder.
    pub chance: f32,
    /// How far he then moves, on average: down is negative.
    pub rungs: f32,
    /// Fatigue points that it costs besides, on average.
    pub fp: f32,
}

impl Price {
    /// Nothing happens.
    pub const FREE: Self = Self { chance: 0.0, rungs: 0.0, fp: 0.0 };

    /// He is sure to move this many rungs.
    pub fn certain(rungs: i32) -> Self {
        Self::risk(f32::from(rungs != 0), rungs)
    }

    /// He may move this many rungs.
    pub fn risk(chance: f32, rungs: i32) -> Self {
        Self { chance, rungs: rungs as f32, fp: 0.0 }
    }

    /// The mean number of rungs moved.
    pub fn mean(self) -> f32 {
        self.chance * self.rungs
    }
}

/// What being out of breath does to a fighter.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Effects {
    /// Added to physical actions: attacks, feints, climbing, psionics.
    pub actions: i32,
    /// Added to defences.
    pub defences: i32,
    /// He is reeling: he cannot retreat, and this replaces a stun's penalty if it is worse.
    pub reeling: Option<i32>,
    /// He cannot defend at all.
    pub defenceless: bool,
    /// His next turn is a forced rest.
    pub must_rest: bool,
    /// This turn he may only Do Nothing, Evaluate or Wait.
    pub must_idle: bool,
}

/// One level of breath.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Rung {
    /// What to call it: "d6", "spent", "7".
    pub label: String,
    /// The die to draw for it, if it is one.
    pub die: Option<Die>,
    /// What standing on it does to him.
    pub effects: Effects,
    /// The price of each [`Strain`], also reached as `rung[strain]`.
    pub strains: [Price; Strain::ALL.len()],
    /// What each [`Pause`] gives back, also reached as `rung[pause]`.
    pub pauses: [Price; Pause::ALL.len()],
}

macro_rules! index_prices {
    ($key:ty, $field:ident) => {
        impl Index<$key> for Rung {
            type Output = Price;

            fn index(&self, key: $key) -> &Price {
                &self.$field[key as usize]
            }
        }

        impl IndexMut<$key> for Rung {
            fn index_mut(&mut self, key: $key) -> &mut Price {
                &mut self.$field[key as usize]
            }
        }
    };
}
index_prices!(Strain, strains);
index_prices!(Pause, pauses);

/// How to climb back from the foot of a ladder that may not be overdrawn.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Refill {
    /// Fatigue points burnt each time.
    pub fp: i32,
    /// Rungs gained each time. With 0, an act that he cannot pay for is forbidden.
    pub rungs: i32,
}

/// What movement costs on a ladder, in rungs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Toll {
    /// Hexes that are free.
    pub free_hexes: i32,
    /// Each further hex costs this much divided by his Move, and the total is rounded up.
    pub full_move: i32,
    /// What moving no further than last turn costs instead, if that is less.
    pub holding_speed: Option<i32>,
}

impl Toll {
    /// The cost of moving `hexes` at this Move, having moved `last_turn` the turn before.
    pub fn of(self, hexes: i32, movement: i32, last_turn: i32) -> i32 {
        let cost = |hexes: i32| {
            (self.full_move * (hexes - self.free_hexes).max(0) + movement.max(1) - 1)
                / movement.max(1)
        };
        match self.holding_speed {
            Some(holding) if hexes <= last_turn => cost(hexes).min(holding),
            _ => cost(hexes),
        }
    }
}

/// One rule's account of one fighter's breath. It changes only when the settings do.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Ladder {
    /// From the worst to the best, where he starts; never empty. A rule with no levels has one.
    pub rungs: Vec<Rung>,
    /// Set if acts must be paid for in full. Otherwise he simply stops at the lowest rung.
    pub refill: Option<Refill>,
    /// Set if movement is paid for by the hex.
    pub toll: Option<Toll>,
}

impl Ladder {
    /// The index of the best rung.
    pub fn top(&self) -> usize {
        self.rungs.len() - 1
    }
}

/// Where a fighter stands under one rule.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Default)]
pub struct Reading {
    /// His rung.
    pub rung: usize,
    /// What the rule is doing to him now: as a rule, that rung's effects.
    pub effects: Effects,
    /// Rounds of rest that he owes.
    pub owed: u32,
    /// Rungs lent to him for defences.
    pub lent: i32,
}

/// A fighter's breath under one rule.
#[derive(Debug, Clone, PartialEq)]
pub struct Gauge {
    /// The rule's key, which is also the source of its modifiers.
    pub rule: &'static str,
    /// The rule's name.
    pub title: &'static str,
    /// The levels that he can be at.
    pub ladder: Ladder,
    /// Where he is.
    pub now: Reading,
}

impl Gauge {
    /// The rung that he is on.
    pub fn rung(&self) -> &Rung {
        &self.ladder.rungs[self.now.rung]
    }

    /// How many rungs he is below his best.
    pub fn below_top(&self) -> usize {
        self.ladder.top() - self.now.rung
    }
}

/// A fighter's gauges: one for each rule that is on, in the ruleset's order, or none if he never
/// tires.
#[derive(Component, Debug, Clone, PartialEq, Default)]
pub struct Outlook {
    /// The gauges.
    pub gauges: Vec<Gauge>,
}

impl Outlook {
    /// Whether any rule has this effect on him.
    pub fn any(&self, effect: impl Fn(&Effects) -> bool) -> bool {
        self.gauges.iter().any(|gauge| effect(&gauge.now.effects))
    }

    /// Whether his next turn is a forced rest.
    pub fn must_rest(&self) -> bool {
        self.any(|effects| effects.must_rest)
    }

    /// Rounds of rest that he owes, in all.
    pub fn owed(&self) -> u32 {
        self.gauges.iter().map(|gauge| gauge.now.owed).sum()
    }

    /// Whether `pause` is a rest that he has a use for.
    pub fn gains_from(&self, pause: Pause) -> bool {
        self.gauges.iter().any(|gauge| gauge.below_top() > 0 && gauge.rung()[pause].mean() > 0.0)
    }
}
