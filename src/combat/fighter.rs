//! What a bout changes about a fighter, and the numbers that follow from it.

use std::sync::Arc;

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::d20::CreatureState;
use super::{Fatigue, FighterId, HostRules, Maneuver, Penalties, Sheet, SideId, Stamina};
use crate::{
    board::{Hex, Pose},
    table::FatigueTable,
};

/// The most that a file can give, which a bonus from a house rule does not pass.
const MAX_MOVE: i32 = 100;

/// Whether a fighter is in the fight, and if not, why not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    /// His stage has not come yet.
    #[default]
    Offstage,
    /// On the board and in the fight.
    Fighting,
    /// Left by an exit.
    Escaped,
    /// Gave up at the wound that his sheet names.
    Quit,
    /// Too exhausted to go on.
    Collapsed,
    /// At 0 HP, and making death saves.
    Dying,
    Unconscious,
    Dead,
}

impl Presence {
    /// Whether he is down: collapsed, dying, knocked out or killed.
    pub const fn has_fallen(self) -> bool {
        matches!(self, Self::Collapsed | Self::Dying | Self::Unconscious | Self::Dead)
    }
}

/// Where a fighter stands and what shape he is in.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Body {
    pub pose: Pose,
    pub presence: Presence,
    /// Hit points lost. The loss is kept, so that changing his HP in mid-bout keeps it.
    pub injury: i32,
    /// He does nothing until he makes a HT roll.
    pub stunned: bool,
    /// Turns of Stand up that he still needs; 0 when on his feet.
    pub turns_to_stand: u8,
    /// The shock that applies to this turn.
    pub shock: i32,
    /// Hit points lost since this turn began, which are the shock of his next.
    pub fresh_injury: i32,
    /// Minutes left for rest before the next fight.
    pub minutes: u32,
}

/// A bonus built up against one foe.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct BonusAgainst {
    pub against: FighterId,
    pub bonus: i32,
}

impl BonusAgainst {
    pub fn over(bonus: Option<Self>, foe: FighterId) -> i32 {
        bonus.filter(|bonus| bonus.against == foe).map_or(0, |bonus| bonus.bonus)
    }
}

/// What a fighter's last turn left behind, and what he has used up since.
#[derive(Component, Debug, Clone, Copy, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct FighterTurnState {
    pub maneuver: Option<Maneuver>,
    /// Where he began that turn.
    #[serde(with = "crate::board::axial")]
    pub began_at: Hex,
    /// Hexes that he moved in it.
    pub hexes_moved: i32,
    /// Turns in a row that he has run.
    pub turns_running: u32,
    /// Whether he went faster than his Move in it.
    pub sprinted: bool,
    /// He shook off a stun as it ended, and defends as if stunned until his next.
    pub was_stunned: bool,
    /// His Wait has not triggered yet.
    pub waiting: bool,
    /// The weapon he attacked with.
    #[serde(rename = "swung")]
    pub attacked_with: Option<u8>,
    /// Parries since that turn.
    pub parries: i32,
    /// Whether he has blocked since that turn.
    pub blocked: bool,
    /// The foe he has retreated from since that turn.
    pub retreated_from: Option<FighterId>,
    /// Whether he has rolled to stay conscious since that turn began.
    pub stayed_up: bool,
    pub evaluation: Option<BonusAgainst>,
    /// Built up by Aim, with the weapon aimed.
    pub aim: Option<(BonusAgainst, u8)>,
    pub feint: Option<BonusAgainst>,
    /// A bit for each free option that he has taken before the maneuver now being chosen.
    #[serde(skip_serializing_if = "is_zero")]
    pub options_taken: u64,
    /// Turns in a row, that one included, in which his maneuver was passive.
    #[serde(skip_serializing_if = "is_zero")]
    pub idle_turns: u8,
}

pub(super) fn is_zero<T: Default + PartialEq>(number: &T) -> bool {
    *number == T::default()
}

/// What a fighter has used of what he carries.
#[derive(Component, Debug, Clone, PartialEq, Eq, Hash, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct UsedItems {
    /// For each turn of reloading still needed, the weapon that needs it.
    pub unloaded: SmallVec<[u8; 8]>,
    /// For each weapon thrown in this fight, the attack that threw it.
    pub thrown: SmallVec<[u8; 8]>,
    /// For each counted shot since its weapon was last full, the attack that fired it.
    #[serde(skip_serializing_if = "SmallVec::is_empty")]
    pub fired: SmallVec<[u8; 8]>,
    pub drunk: SmallVec<[u8; 8]>,
    /// The attack whose weapon he last took up.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub in_hand: Option<u8>,
}

/// A read-only view of one fighter. Copy it and swap a field to ask "what if?".
#[derive(Debug, Clone, Copy)]
pub struct Fighter<'a> {
    pub id: FighterId,
    pub side: SideId,
    pub pose: Pose,
    pub sheet: &'a Sheet,
    pub body: &'a Body,
    pub turn_state: &'a FighterTurnState,
    pub used_items: &'a UsedItems,
    pub creature_state: &'a CreatureState,
    pub table: &'a Arc<FatigueTable>,
    pub stamina: &'a Stamina,
    pub fatigue: &'a Fatigue,
    pub penalties: &'a Penalties,
    /// Whether he has a [`ForcedRest`](super::ForcedRest).
    pub must_rest: bool,
    pub rules: &'a HostRules,
}

impl Fighter<'_> {
    /// The same fighter, standing somewhere else.
    pub fn at(&self, pose: Pose) -> Self {
        Self { pose, ..*self }
    }

    /// Whether he is on the board and in the fight.
    pub fn is_fighting(&self) -> bool {
        self.body.presence == Presence::Fighting
    }

    /// Whether he is on the ground.
    pub fn is_prone(&self) -> bool {
        self.body.turns_to_stand > 0
    }

    /// Hit points left.
    pub fn hp(&self) -> i32 {
        self.sheet.hp - self.body.injury
    }

    /// Fatigue points left.
    pub fn fp(&self) -> i32 {
        self.sheet.fp - self.fatigue.fp_lost
    }

    /// Whether he has run out of FP, so that acting takes a Will roll and more FP cost HP.
    pub fn is_exhausted(&self) -> bool {
        self.sheet.fp > 0 && self.fp() <= 0
    }

    /// Hexes between him and another.
    pub fn distance_to(&self, other: &Fighter) -> i32 {
        self.pose.hex.distance_to(other.pose.hex)
    }

    /// Halves `value`, rounding up, for being below a third of HP and again for a third of FP.
    pub fn halved_when_low(&self, value: i32) -> i32 {
        let halve = |value: i32, is_low: bool| if is_low { (value + 1) / 2 } else { value };
        halve(halve(value, self.is_badly_wounded()), is_low(self.fp(), self.sheet.fp))
    }

    /// His Move as it is now. A penalty never takes away his last hex.
    pub fn movement(&self) -> i32 {
        if !self.can_move() {
            return 0;
        }
        let effects = self.effects();
        let modified = self.halved_when_low(self.sheet.movement) + effects.movement;
        let divisor = 1 << effects.move_halvings.clamp(0, MAX_MOVE.ilog2() as i32 + 1);
        (modified.clamp(1, MAX_MOVE) + divisor - 1) / divisor
    }

    /// Whether he has any Move at all.
    pub fn can_move(&self) -> bool {
        self.sheet.movement > 0 && !self.effects().cannot_move
    }

    /// Whether he has less than a third of his HP, in a game where that halves his Move and Dodge.
    pub fn is_badly_wounded(&self) -> bool {
        is_low(self.hp(), self.sheet.hp) && self.sheet.host() == super::Host::ThreeD6
    }

    pub fn sprint(&self) -> i32 {
        let movement = self.movement();
        let percent = self.rules.combat.sprint_percent;
        movement + (movement * percent / 100).max(i32::from(percent > 0 && movement > 0))
    }

    /// The graded penalty for lost FP: 0 or less.
    pub fn fp_penalty(&self) -> i32 {
        self.rules.fp.graded_penalty(self.fatigue.fp_lost, self.sheet.fp)
    }

    /// The shock, 0 or less, of having lost `injury` hit points.
    pub fn shock_of(&self, injury: i32) -> i32 {
        if self.sheet.high_pain_threshold {
            return 0;
        }
        -(injury / (self.sheet.hp / 10).max(1)).min(self.rules.combat.shock_limit)
    }

    /// Whether a wound of `injury` is over half his HP.
    pub fn is_major_wound(&self, injury: i32) -> bool {
        2 * injury > self.sheet.hp
    }

    /// Turns of Ready that a weapon needs before it can be used.
    pub fn turns_to_reload(&self, weapon: u8) -> usize {
        let unloaded = self.used_items.unloaded.iter();
        unloaded.filter(|&&used| self.is_unready_after(weapon, used)).count()
    }

    /// Whether a weapon is ready to use.
    pub fn is_loaded(&self, weapon: u8) -> bool {
        self.turns_to_reload(weapon) == 0
    }

    /// How many of a potion he has left.
    pub fn potions_left(&self, potion: u8) -> usize {
        let carried = self.sheet.potions.get(usize::from(potion)).map_or(0, |potion| potion.count);
        usize::from(carried).saturating_sub(count(&self.used_items.drunk, potion))
    }
}

/// Whether so few HP or FP are `left` that Move and Dodge are halved.
pub fn is_low(left: i32, full: i32) -> bool {
    3 * left < full
}

pub(super) fn count(items: &[u8], wanted: u8) -> usize {
    items.iter().map(|&item| usize::from(item == wanted)).sum()
}
