//! A creature's numbers, with all that follows from its abilities and its class filled in.

use enum_map::EnumMap;

use super::{Ability, Attack, Circumstance, DamageType, Feature, Reaction, Size, Trait, hexes};
use crate::combat::{Condition, Role, Sheet, fighter::count};
use crate::dice::DiceExpr;

/// What the d20 host knows of a fighter, beyond what every [`Sheet`] has.
#[derive(Debug, Clone, PartialEq, Default)]
pub struct Creature {
    pub ac: i32,
    pub size: Size,
    pub scores: EnumMap<Ability, i32>,
    /// The whole bonus to each save.
    pub saves: EnumMap<Ability, i32>,
    pub initiative: i32,
    /// His level, or a monster's number of Hit Dice.
    pub level: i32,
    /// One of his Hit Dice, with his Con added.
    pub hit_die: Option<DiceExpr>,
    /// At 0 HP he is dying, and not dead.
    pub makes_death_saves: bool,
    /// His slots of each level, from the first.
    pub slots: Vec<u8>,
    /// No `ability` is left in these or in his features: its bonuses have been added in.
    pub attacks: Vec<Attack>,
    /// Each set of attacks that he may make with one action, his usual one first.
    pub multiattacks: Vec<Vec<u8>>,
    /// How many attacks of any kind he may make with one action, beyond the first.
    pub extra_attacks: u8,
    pub features: Vec<Feature>,
    pub traits: Vec<Trait>,
    pub reactions: Vec<Reaction>,
    pub resistances: Vec<DamageType>,
    pub immunities: Vec<DamageType>,
    pub vulnerabilities: Vec<DamageType>,
    pub condition_immunities: Vec<Condition>,
}

impl Creature {
    /// His sheet. Its attributes are his scores, so that a rule's sums can read them. He has no FP.
    pub fn into_sheet(self, name: &str, hp: i32, speed: i32) -> Sheet {
        let score = |ability| self.scores[ability];
        Sheet {
            hp,
            fp: 0,
            will: score(Ability::Wis),
            movement: hexes(speed),
            creature: Some(self.clone().into()),
            ..Sheet::new(
                name,
                score(Ability::Str),
                score(Ability::Dex),
                score(Ability::Int),
                score(Ability::Con),
            )
        }
    }

    pub fn attack(&self, index: u8) -> &Attack {
        &self.attacks[usize::from(index)]
    }

    pub fn feature(&self, index: u8) -> &Feature {
        &self.features[usize::from(index)]
    }

    pub fn numbered_attacks(&self) -> impl Iterator<Item = (u8, &Attack)> + Clone {
        (0..=u8::MAX).zip(&self.attacks)
    }

    pub fn numbered_features(&self) -> impl Iterator<Item = (u8, &Feature)> + Clone {
        (0..=u8::MAX).zip(&self.features)
    }

    pub fn attack_named(&self, name: &str) -> Option<u8> {
        let mut attacks = self.numbered_attacks();
        attacks
            .find(|(_, attack)| attack.name.eq_ignore_ascii_case(name.trim()))
            .map(|(index, _)| index)
    }

    /// The trait that `feature` starts, if it starts one.
    pub fn trait_of(&self, feature: &Feature) -> Option<&Trait> {
        self.traits.iter().find(|own| own.name.eq_ignore_ascii_case(&feature.name))
    }

    /// Whether one action allows the attack `next`, after those already `made` with it.
    pub fn allows_attack(&self, made: &[u8], next: u8) -> bool {
        let holds_them_all = |routine: &Vec<u8>| {
            let is_there = |&attack| {
                count(made, attack) + usize::from(attack == next) <= count(routine, attack)
            };
            made.iter().chain([&next]).all(is_there)
        };
        made.len() <= self.extra_attacks.into() || self.multiattacks.iter().any(holds_them_all)
    }

    /// The melee attack that does most damage, of those that reach so many hexes.
    pub fn best_melee_attack(&self, distance: i32) -> Option<u8> {
        let reaching = self.numbered_attacks().filter(|(_, attack)| attack.is_melee_at(distance));
        let best =
            reaching.reduce(
                |best, next| {
                    if next.1.damage.mean() > best.1.damage.mean() { next } else { best }
                },
            );
        best.map(|(index, _)| index)
    }

    /// One with spells stays back, as does one who shoots harder than he strikes, or can make a
    /// sneak attack with a bow.
    pub fn natural_role(&self) -> Role {
        let mut spells = self.features.iter().filter(|feature| feature.spell_level.is_some());
        let hardest = |is_wanted: fn(&&Attack) -> bool| {
            self.attacks.iter().filter(is_wanted).map(|own| own.damage.mean()).fold(0.0, f32::max)
        };
        let sneaks = self.traits.iter().any(|own| own.when == Some(Circumstance::AdvantageOrAlly));
        let to_beat = if sneaks { 0.0 } else { hardest(|own| own.melee_reach() > 0) };
        if spells.clone().any(|spell| spell.heals.is_some()) {
            Role::Healer
        } else if spells.any(Feature::is_hostile) {
            Role::Caster
        } else if hardest(|own| own.melee_reach() == 0) > to_beat {
            Role::Archer
        } else {
            Role::Front
        }
    }

    /// The hexes that his longest melee attack reaches.
    pub fn melee_reach(&self) -> i32 {
        self.attacks.iter().map(Attack::melee_reach).max().unwrap_or(0)
    }
}
