//! The part of a report that says where the fight is, who is in it, and how it ends.

use crate::board::Terrain;
use crate::combat::{Host, Sheet, d20::Creature};
use crate::dice::signed;
use crate::lab::Variant;
use crate::narration::{BoardTracker, describe_endings};
use crate::page::{Page, TextTable, chart::Chart};

pub fn add_map_and_cast(page: &mut Page, variant: &Variant) {
    let setup = variant.setup();
    let scenario = variant.design.scenario();
    page.heading("The fight");
    if !setup.question.is_empty() {
        page.text(format!("The scenario asks: {}", setup.question));
    }
    if setup.map.hexes().all(|(_, terrain)| terrain == Terrain::Open) {
        page.text(format!("It is fought on open ground. {}", describe_endings(setup)));
    } else {
        let map = BoardTracker::new(setup, &[]).picture();
        page.chart(Chart::of_board("The map", describe_endings(setup), map));
    }

    let numbers: &[_] = match setup.host() {
        Host::ThreeD6 => &["HP", "FP", "DR", "Dodge"],
        Host::D20 => &["HP", "AC"],
    };
    let titles = [&["Side", "Plays as"], numbers, &["Fights with"]].concat();
    let mut table = TextTable::new("The cast", titles);
    let mut notes = Vec::new();
    for side in &scenario.sides {
        for fighter in side.fighters.iter().filter(|fighter| fighter.count > 0) {
            let sheet = fighter.sheet();
            let (numbers, arms) = match &sheet.creature {
                Some(creature) => (vec![sheet.hp, creature.ac], describe_creature(creature)),
                None => (vec![sheet.hp, sheet.fp, sheet.dr, sheet.dodge], describe_arms(&sheet)),
            };
            let numbers = numbers.iter().map(i32::to_string);
            let words = [&side.name, fighter.ai.as_ref().unwrap_or(&side.ai)].map(String::clone);
            let name = match fighter.count {
                1 => fighter.name.clone(),
                count => format!("{} × {count}", fighter.name),
            };
            table.row(&name, words.into_iter().chain(numbers).chain([arms]));
            let paragraphs = fighter.notes.lines().filter(|line| !line.trim().is_empty());
            notes.extend(paragraphs.map(|note| format!("{}: {note}", fighter.name)));
        }
    }
    page.table(table);
    page.list(notes);
}

/// "Sword 14 (1d+2 cut), shield". Only the first use of each weapon is given.
fn describe_arms(fighter: &Sheet) -> String {
    let mut weapons: Vec<_> = fighter.attacks.iter().collect();
    weapons.dedup_by(|a, b| a.item.is_some() && a.item == b.item);
    let weapons = weapons
        .into_iter()
        .map(|weapon| format!("{} {} ({})", weapon.name, weapon.skill, weapon.damage));
    let spells = fighter.spells.iter().map(|spell| format!("{} {}", spell.name, spell.skill));
    let shield = fighter.shield.map(|_| "shield".to_owned());
    weapons.chain(spells).chain(shield).collect::<Vec<_>>().join(", ")
}

/// "Longsword +5 (1d8+3 slashing), Second Wind".
fn describe_creature(creature: &Creature) -> String {
    let attacks = creature.attacks.iter().map(|attack| {
        format!("{} {} ({})", attack.name, signed(attack.to_hit.unwrap_or(0)), attack.damage)
    });
    let features = creature.features.iter().map(|feature| feature.name.clone());
    attacks.chain(features).collect::<Vec<_>>().join(", ")
}
