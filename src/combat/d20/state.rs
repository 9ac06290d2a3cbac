//! What a bout changes about a creature, beyond its place and its hit points.

use bevy_ecs::prelude::*;
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{Creature, PartOfTurn};
use crate::combat::{Fighter, FighterId, RestKind, fighter::count};

/// A creature's conditions, and what it has spent of its turn and of its day.
#[derive(Component, Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct CreatureState {
    pub turn: TurnSoFar,
    pub has_reacted: bool,
    pub is_dodging: bool,
    /// What a reaction adds to his AC until his next turn.
    pub ac_bonus: i32,
    /// The next attack on him has advantage.
    pub is_marked: bool,
    pub cannot_regenerate: bool,
    /// How many more of his turns each of these conditions lasts.
    pub poisoned_for: u8,
    pub stunned_for: u8,
    /// Each feature whose trait is active, and its rounds left.
    pub active: SmallVec<[(u8, u8); 2]>,
    pub death_saves_made: u8,
    pub death_saves_failed: u8,
    /// For each use that has yet to come back, the feature that he used.
    pub features_used: SmallVec<[u8; 8]>,
    /// The level of each slot that he has spent.
    pub slots_spent: SmallVec<[u8; 8]>,
    pub hit_dice_spent: u8,
}

/// What he has done in the turn that he is taking, or that he last took.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(default)]
pub struct TurnSoFar {
    pub has_begun: bool,
    /// He was stunned, or had to rest, as it began.
    pub is_lost: bool,
    /// In hexes of open ground.
    pub movement_spent: i32,
    pub hexes: i32,
    pub dashes: u8,
    pub has_disengaged: bool,
    pub actions_taken: u8,
    pub extra_actions: u8,
    pub has_taken_bonus_action: bool,
    pub has_spent_slot: bool,
    /// Those of the Attack action that he is in the middle of.
    pub attacks: SmallVec<[u8; 8]>,
    /// The attack that a rider has given him as a bonus action, and its target.
    pub bonus_attack: Option<(u8, FighterId)>,
    /// The traits that have added their damage.
    pub traits_used: SmallVec<[u8; 8]>,
    /// Those whom he has made to defend themselves.
    pub foes_pressed: SmallVec<[FighterId; 8]>,
    /// The features that he has used at no cost to his turn.
    pub free_features: SmallVec<[u8; 8]>,
    pub has_cast: bool,
    /// He has tried to harm somebody.
    pub has_fought: bool,
    /// He has attacked, dashed, waded or climbed, or given his action to a fatigue rule's option.
    pub is_strenuous: bool,
}

impl CreatureState {
    /// What is left of it between fights: only what he has spent of his day.
    pub fn between_fights(&self, creature: &Creature) -> Self {
        let mut state = self.after_a_fall();
        state.features_used.retain(|&mut used| creature.feature(used).recharge.is_none());
        state
    }

    /// What is left of it when he comes round.
    pub fn after_a_fall(&self) -> Self {
        Self {
            features_used: self.features_used.clone(),
            slots_spent: self.slots_spent.clone(),
            hit_dice_spent: self.hit_dice_spent,
            ..Self::default()
        }
    }

    /// The kind of rest that his turn is, if he ends it now.
    pub fn rest_so_far(&self) -> Option<RestKind> {
        let turn = &self.turn;
        (!turn.is_strenuous).then_some(match () {
            () if turn.has_cast => RestKind::Cast,
            () if self.is_dodging => RestKind::AllOutDefence,
            () if turn.hexes > 0 => RestKind::Walk,
            () => RestKind::DoNothing,
        })
    }

    /// Whether a stored state names only what `creature` has, among so many `fighters`.
    pub fn fits(&self, creature: Option<&Creature>, fighters: usize) -> bool {
        let Some(creature) = creature else { return *self == Self::default() };
        let turn = &self.turn;
        let mut features =
            self.features_used.iter().chain(self.active.iter().map(|(feature, _)| feature));
        let mut attacks = turn.attacks.iter().chain(turn.bonus_attack.iter().map(|(own, _)| own));
        let numbers = [self.ac_bonus, turn.movement_spent, turn.hexes];
        features.all(|&feature| usize::from(feature) < creature.features.len())
            && attacks.all(|&attack| usize::from(attack) < creature.attacks.len())
            && turn.bonus_attack.is_none_or(|(_, foe)| foe.index() < fighters)
            && numbers.iter().all(|number| (0..=100_000).contains(number))
    }
}

impl<'a> Fighter<'a> {
    /// His d20 numbers. Only the d20 host may ask.
    pub fn creature(&self) -> &'a Creature {
        self.sheet.creature.as_deref().expect("every fighter of a d20 bout is a creature")
    }

    /// Whether he is stunned by a blow, or by being spent.
    pub fn is_stunned(&self) -> bool {
        self.body.stunned || self.effects().reeling.is_some()
    }

    /// Whether he can take actions and reactions.
    pub fn is_able(&self) -> bool {
        self.is_fighting() && !self.is_stunned()
    }

    pub fn can_react(&self) -> bool {
        self.is_able() && !self.creature_state.has_reacted && !self.effects().cannot_defend
    }

    pub fn is_bloodied(&self) -> bool {
        2 * self.hp() <= self.sheet.hp
    }

    /// Whether he still has that part of his turn.
    pub fn has_left(&self, takes: PartOfTurn) -> bool {
        let turn = &self.creature_state.turn;
        match takes {
            PartOfTurn::Action => turn.actions_taken <= turn.extra_actions,
            PartOfTurn::BonusAction => !turn.has_taken_bonus_action,
            PartOfTurn::Nothing => true,
        }
    }

    /// In hexes of open ground.
    pub fn movement_left(&self) -> i32 {
        let turn = &self.creature_state.turn;
        (self.movement() * (1 + i32::from(turn.dashes)) - turn.movement_spent).max(0)
    }

    /// The movement that getting up takes.
    pub fn cost_to_stand(&self) -> i32 {
        self.movement() / 2
    }

    /// `None` if the feature has no limit.
    pub fn uses_left(&self, feature: u8) -> Option<usize> {
        let most = usize::from(self.creature().feature(feature).most_uses()?);
        Some(most.saturating_sub(count(&self.creature_state.features_used, feature)))
    }

    pub fn slots_left(&self, level: u8) -> usize {
        let slots = level.checked_sub(1).and_then(|at| self.creature().slots.get(usize::from(at)));
        usize::from(slots.copied().unwrap_or(0))
            .saturating_sub(count(&self.creature_state.slots_spent, level))
    }

    /// The levels of slot with which he could cast a spell of this `level`, lowest first. What needs
    /// no slot has only 0.
    pub fn slots_for(&self, level: u8) -> impl Iterator<Item = u8> {
        let highest = if level == 0 { 0 } else { self.creature().slots.len() as u8 };
        (level..=highest).filter(|&slot| slot == 0 || self.slots_left(slot) > 0)
    }

    pub fn hit_dice_left(&self) -> i32 {
        (self.creature().level - i32::from(self.creature_state.hit_dice_spent)).max(0)
    }

    /// Whether the trait that this feature starts is active.
    pub fn is_active(&self, feature: u8) -> bool {
        self.creature_state.active.iter().any(|&(active, _)| active == feature)
    }
}
