//! The part of a report that says where the fight is, who is in it, and how it ends.

use crate::content::FighterSpec;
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
    page.chart(Chart::of_board(
        "The map",
        describe_endings(setup),
        BoardTracker::new(setup, &[]).picture(),
    ));

    let mut table =
        TextTable::new("The cast", ["Side", "Plays as", "HP", "FP", "DR", "Dodge", "Fights with"]);
    let mut notes = Vec::new();
    for side in &scenario.sides {
        for fighter in side.fighters.iter().filter(|fighter| fighter.count > 0) {
            let sheet = fighter.sheet();
            let numbers =
                [sheet.hp, sheet.fp, sheet.dr, sheet.dodge].map(|number| number.to_string());
            let words = [&side.name, fighter.ai.as_ref().unwrap_or(&side.ai)].map(String::clone);
            let name = match fighter.count {
                1 => fighter.name.clone(),
                count => format!("{} × {count}", fighter.name),
            };
            table.row(&name, words.into_iter().chain(numbers).chain([describe_arms(fighter)]));
            let paragraphs = fighter.notes.lines().filter(|line| !line.trim().is_empty());
            notes.extend(paragraphs.map(|note| format!("{}: {note}", fighter.name)));
        }
    }
    page.table(table);
    page.list(notes);
}

/// "Sword 14 (1d+2 cut), shield". Only the first use of each weapon is given.
fn describe_arms(fighter: &FighterSpec) -> String {
    let mut weapons: Vec<_> = fighter.attacks.iter().collect();
    weapons.dedup_by(|a, b| a.item.is_some() && a.item == b.item);
    let weapons = weapons
        .into_iter()
        .map(|weapon| format!("{} {} ({})", weapon.name, weapon.skill, weapon.damage));
    let spells = fighter.spells.iter().map(|spell| format!("{} {}", spell.name, spell.skill));
    let shield = fighter.shield.map(|_| "shield".to_owned());
    weapons.chain(spells).chain(shield).collect::<Vec<_>>().join(", ")
}
