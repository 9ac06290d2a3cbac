//! Working out the numbers that a d20 fighter is played with.

use enum_map::EnumMap;

use super::D20Numbers;
use crate::combat::Sheet;
use crate::combat::d20::{Ability, Attack, Creature, DamageDice, Feature};
use crate::dice::DiceExpr;

impl D20Numbers {
    pub fn sheet(&self, name: &str) -> Sheet {
        let filled = self.filled_in();
        let hp = filled.hp.unwrap_or(1);
        let speed = filled.speed.unwrap_or_default();
        filled.into_creature().into_sheet(name, hp, speed)
    }

    fn into_creature(self) -> Creature {
        let level = match self.class {
            Some(_) => self.level.map(i32::from),
            None => self.hit_dice.map(|dice| dice.0.count().into()),
        };
        let con = self.modifier(Ability::Con);
        let mut creature = Creature {
            ac: self.ac.unwrap_or_default(),
            size: self.size.unwrap_or_default(),
            scores: EnumMap::from_fn(|ability| self.score(ability)),
            saves: EnumMap::from_fn(|ability| self.save(ability)),
            initiative: self.initiative.unwrap_or_default(),
            level: level.unwrap_or_default(),
            hit_die: self.hit_dice.map(|dice| DiceExpr::single(dice.0.sides()).plus(con)),
            makes_death_saves: self.death_saves.unwrap_or_default(),
            attacks: self.attacks.iter().flatten().map(|own| self.whole_attack(own)).collect(),
            features: self.features.iter().flatten().map(|own| self.whole_feature(own)).collect(),
            multiattacks: Vec::new(),
            extra_attacks: self.extra_attacks.unwrap_or_default(),
            slots: self.slots.clone().unwrap_or_default(),
            traits: self.traits.clone().unwrap_or_default(),
            reactions: self.reactions.clone().unwrap_or_default(),
            resistances: self.resistances.clone().unwrap_or_default(),
            immunities: self.immunities.clone().unwrap_or_default(),
            vulnerabilities: self.vulnerabilities.clone().unwrap_or_default(),
            condition_immunities: self.condition_immunities.clone().unwrap_or_default(),
        };
        let indices = |names: Vec<&str>| {
            names.iter().filter_map(|name| creature.attack_named(name)).collect()
        };
        creature.multiattacks = self.multiattacks().map(|(_, names)| indices(names)).collect();
        creature
    }

    /// The names in each set of attacks that he may make with one action, and the key that gives it.
    pub(super) fn multiattacks(&self) -> impl Iterator<Item = (&'static str, Vec<&str>)> {
        let usual = self.multiattack.iter().filter(|names| !names.is_empty());
        let usual = usual.map(|names| ("multiattack", names.iter().map(String::as_str).collect()));
        let others = self.other_multiattacks.iter().flatten();
        usual.chain(others.map(|names| ("other_multiattacks", names.split(" + ").collect())))
    }

    fn modifier(&self, ability: Ability) -> i32 {
        Ability::modifier(self.score(ability))
    }

    fn proficiency(&self) -> i32 {
        2 + (i32::from(self.level.unwrap_or(1)) - 1) / 4
    }

    fn save(&self, ability: Ability) -> i32 {
        let is_proficient = self.proficient_saves.iter().flatten().any(|&own| own == ability);
        let derived = self.modifier(ability) + i32::from(is_proficient) * self.proficiency();
        self.saves.given(ability).unwrap_or(derived)
    }

    /// What `ability` adds to an amount, and what it adds to a roll.
    fn bonuses_from(&self, ability: Option<Ability>) -> (i32, i32) {
        let modifier = ability.map(|ability| self.modifier(ability));
        modifier.map_or((0, 0), |modifier| (modifier, modifier + self.proficiency()))
    }

    fn whole_attack(&self, attack: &Attack) -> Attack {
        let (to_amount, to_roll) = self.bonuses_from(attack.ability);
        let raised = |damage: &crate::combat::d20::Damage| {
            damage.with_main_dice(|dice| dice.plus(to_amount))
        };
        Attack {
            ability: None,
            to_hit: Some(attack.to_hit.unwrap_or(0) + to_roll),
            damage: raised(&attack.damage),
            damage_at_range: attack.damage_at_range.as_ref().map(raised),
            ..attack.clone()
        }
    }

    fn whole_feature(&self, feature: &Feature) -> Feature {
        let (to_amount, to_roll) = self.bonuses_from(feature.ability);
        Feature {
            ability: None,
            to_hit: feature.to_hit.map(|to_hit| to_hit + to_roll),
            dc: feature.dc + to_roll,
            heals: feature.heals.map(|dice| DamageDice(dice.0.plus(to_amount))),
            ..feature.clone()
        }
    }
}
