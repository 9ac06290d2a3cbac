//! Changing a d20 fighter's class and attacks, so that whatever names them keeps up.

use super::fight_editor::{FightEditor, FighterSlot};
use crate::combat::d20::{Ability, Attack};
use crate::content::{Class, D20Numbers, FighterSpec, Numbers, Problems, same_name};
use crate::game::workbench::LIBRARY;

/// Between the names in one of a fighter's other multiattacks.
const AND: &str = " + ";

fn built_in_character(class: Class) -> FighterSpec {
    let name = format!("d20-{}", class.to_string().to_lowercase());
    LIBRARY.fighter(&name).expect("each class has a built-in character")
}

impl FightEditor<'_, '_> {
    /// His own numbers, without what his class gives him.
    pub fn d20_numbers(&self, slot: FighterSlot) -> Option<&D20Numbers> {
        self.fighter(slot)?.numbers.d20()
    }

    pub fn change_d20_numbers(&mut self, slot: FighterSlot, change: impl FnOnce(&mut D20Numbers)) {
        self.change_fighter(slot, |fighter| {
            if let Numbers::D20(numbers) = &mut fighter.numbers {
                change(numbers);
            }
            // Another class, or a lower level, may not have the weapon that he was told to use.
            if fighter.sheet().ordered_attack().is_none() {
                fighter.orders.weapon = None;
            }
        });
    }

    /// He is of the same level as the first character on that side.
    pub fn add_character(&mut self, side: usize, class: Class) -> Result<(), Problems> {
        let allies = self.listed_fighters(side);
        let level = allies.iter().find_map(|(_, ally)| ally.numbers.d20()?.level);
        let mut character = built_in_character(class);
        if let Numbers::D20(numbers) = &mut character.numbers {
            numbers.level = level.or(numbers.level);
        }
        self.add_to_side(side, character)
    }

    /// The numbers that he has made his own stay. A name, notes or looks that came with his old
    /// class go with it.
    pub fn set_class(&mut self, slot: FighterSlot, class: Class) {
        let Some(fighter) = self.fighter(slot).cloned() else { return };
        let Some(old) = fighter.numbers.d20().and_then(|numbers| numbers.class) else { return };
        let [old, new] = [old, class].map(built_in_character);
        let is_number_or_space = |letter: char| letter.is_ascii_digit() || letter == ' ';
        if fighter.name.trim_end_matches(is_number_or_space) == old.name {
            self.rename_fighter(slot, &self.unused_name_for(&new.name));
        }
        self.change_fighter(slot, |fighter| {
            if fighter.notes == old.notes {
                fighter.notes = new.notes;
            }
            if fighter.looks == old.looks {
                fighter.looks = new.looks;
            }
        });
        self.change_d20_numbers(slot, |numbers| numbers.class = Some(class));
    }

    pub fn add_d20_attack(&mut self, slot: FighterSlot) {
        self.change_d20_numbers(slot, |numbers| {
            let mut attacks = numbers.filled_in().attacks.unwrap_or_default();
            let names =
                (attacks.len() + 1..=2 * attacks.len() + 1).map(|at| format!("Attack {at}"));
            let mut free =
                names.filter(|name| attacks.iter().all(|own| !same_name(&own.name, name)));
            // A character's follows his score and his level. A stat block gives whole numbers.
            let is_character = numbers.class.is_some();
            let damage = if is_character { "1d6 slashing" } else { "1d6+2 slashing" };
            attacks.push(Attack {
                name: free.next().unwrap_or_default(),
                to_hit: (!is_character).then_some(4),
                ability: is_character.then_some(Ability::Str),
                damage: damage.parse().expect("it is damage"),
                reach: None,
                range: None,
                long_range: None,
                damage_at_range: None,
                riders: Vec::new(),
            });
            numbers.attacks = Some(attacks);
        });
    }

    /// Gives one of his attacks another name, or with none, discards it.
    pub fn rename_d20_attack(&mut self, slot: FighterSlot, index: usize, new: Option<&str>) {
        let attacks = self.d20_numbers(slot).and_then(|numbers| numbers.filled_in().attacks);
        let Some(mut attacks) = attacks.filter(|attacks| index < attacks.len()) else { return };
        let old = attacks[index].name.clone();
        let follow = |name: &str| {
            if same_name(name.trim(), &old) {
                new.map(str::to_owned)
            } else {
                Some(name.to_owned())
            }
        };
        match new {
            Some(name) => name.clone_into(&mut attacks[index].name),
            None => drop(attacks.remove(index)),
        }
        for rider in attacks.iter_mut().flat_map(|attack| &mut attack.riders) {
            rider.bonus_attack = rider.bonus_attack.as_deref().and_then(follow);
        }
        self.change_fighter(slot, |FighterSpec { numbers, orders, .. }| {
            let Numbers::D20(numbers) = numbers else { return };
            orders.weapon = orders.weapon.as_deref().and_then(follow);
            numbers.attacks = Some(attacks);
            if let Some(names) = &mut numbers.multiattack {
                *names = names.iter().filter_map(|name| follow(name)).collect();
            }
            if let Some(sets) = &mut numbers.other_multiattacks {
                for set in &mut *sets {
                    *set = set.split(AND).filter_map(follow).collect::<Vec<_>>().join(AND);
                }
                sets.retain(|set| !set.is_empty());
            }
            numbers.multiattack.take_if(|names| names.is_empty());
            numbers.other_multiattacks.take_if(|sets| sets.is_empty());
        });
    }

    /// Has him make `attack` so many `times` in his Multiattack.
    pub fn set_multiattack(&mut self, slot: FighterSlot, attack: &str, times: usize) {
        self.change_d20_numbers(slot, |numbers| {
            let mut names = numbers.multiattack.take().unwrap_or_default();
            let place = names.iter().position(|name| same_name(name, attack));
            names.retain(|name| !same_name(name, attack));
            let place = place.unwrap_or(names.len());
            names.splice(place..place, vec![attack.to_owned(); times]);
            numbers.multiattack = (!names.is_empty()).then_some(names);
        });
    }
}
