//! The five classes. Each is a file in `assets/d20/classes`, with what each level adds or changes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use strum::VariantArray;

use super::D20Numbers;
use crate::combat::d20::{Ability, Size};
use crate::content::values::{
    ValueTable, built_in_table, drop_nulls, from_value, into_table, merge, to_value,
};

#[derive(
    Debug,
    Clone,
    Copy,
    PartialEq,
    Eq,
    Serialize,
    Deserialize,
    JsonSchema,
    VariantArray,
    strum::Display,
)]
#[serde(rename_all = "snake_case")]
pub enum Class {
    Fighter,
    Barbarian,
    Rogue,
    Cleric,
    Wizard,
}

impl Class {
    pub const HIGHEST_LEVEL: u8 = 5;

    const fn file(self) -> &'static str {
        match self {
            Self::Fighter => include_str!("../../../../assets/d20/classes/fighter.toml"),
            Self::Barbarian => include_str!("../../../../assets/d20/classes/barbarian.toml"),
            Self::Rogue => include_str!("../../../../assets/d20/classes/rogue.toml"),
            Self::Cleric => include_str!("../../../../assets/d20/classes/cleric.toml"),
            Self::Wizard => include_str!("../../../../assets/d20/classes/wizard.toml"),
        }
    }

    fn values_at(self, level: u8) -> ValueTable {
        static FILES: std::sync::LazyLock<Vec<ValueTable>> = std::sync::LazyLock::new(|| {
            Class::VARIANTS.iter().map(|class| built_in_table(class.file())).collect()
        });
        let levels = FILES[self as usize]["levels"].as_array().into_iter().flatten();
        let mut values = ValueTable::new();
        for (key, value) in levels.take(level.into()).cloned().flat_map(into_table) {
            match (values.get_mut(&key), value) {
                (Some(Value::Array(known)), Value::Array(items)) if items[0].is_object() => {
                    for item in items {
                        add_or_change_by_name(known, item);
                    }
                }
                (_, value) => drop(values.insert(key, value)),
            }
        }
        values
    }
}

fn add_or_change_by_name(known: &mut Vec<Value>, item: Value) {
    match known.iter_mut().find(|known| known["name"] == item["name"]) {
        Some(Value::Object(same)) => merge(same, into_table(item)),
        _ => known.push(item),
    }
}

impl D20Numbers {
    /// The same, with each single number that he leaves out as it is played, and his class's lists.
    pub fn filled_in(&self) -> Self {
        let mut filled = self.class.map_or_else(|| self.clone(), |class| self.over(class));
        for score in [
            &mut filled.str,
            &mut filled.dex,
            &mut filled.con,
            &mut filled.int,
            &mut filled.wis,
            &mut filled.cha,
        ] {
            score.get_or_insert(10);
        }
        filled.hp = filled.hp.or_else(|| filled.hp_from_hit_dice());
        filled.initiative =
            filled.initiative.or(Some(Ability::modifier(filled.score(Ability::Dex))));
        filled.speed.get_or_insert(30);
        filled.size.get_or_insert(Size::Medium);
        filled.death_saves.get_or_insert(self.class.is_some());
        filled.extra_attacks.get_or_insert(0);
        filled
    }

    fn over(&self, class: Class) -> Self {
        let level = self.level.unwrap_or(1);
        let mut own = into_table(to_value(&Self { level: Some(level), ..self.clone() }));
        drop_nulls(&mut own);
        let mut values = class.values_at(level);
        merge(&mut values, own);
        from_value(values).expect("the built-in classes are valid")
    }

    /// A monster has their average. A character has his whole die, and then half of it and 1 a level.
    fn hp_from_hit_dice(&self) -> Option<i32> {
        let dice = self.hit_dice?.0;
        let hp = match self.level.filter(|_| self.class.is_some()).map(i32::from) {
            Some(level) => {
                let sides = i32::from(dice.sides());
                let con = Ability::modifier(self.score(Ability::Con));
                sides + con + (level - 1) * (sides / 2 + 1 + con).max(1)
            }
            None => dice.mean() as i32,
        };
        Some(hp.max(1))
    }
}
