//! A sheet's attributes, and what follows from its load, armour and fitness.

use super::{
    ImportNotes, attacks, notation,
    sheet::{self, CharacterSheet, SheetError, SheetList},
};
use crate::{combat::Fitness, content::spec::FighterSpec, dice::Die};

/// The most that each level of encumbrance carries, in multiples of Basic Lift.
const ENCUMBRANCE_LIMITS: [f64; 5] = [1.0, 2.0, 3.0, 6.0, 10.0];

/// The fighter that `sheet` describes.
pub fn fighter(sheet: &CharacterSheet, notes: &mut ImportNotes) -> Result<FighterSpec, SheetError> {
    let optional = |id| sheet.attribute(id).map(|value| value as i32);
    let required = |id, title| optional(id).ok_or(SheetError::Uncalculated(title));
    let encumbrance = encumbrance(sheet, notes);
    let at_encumbrance = |levels: &[f64], title| {
        levels.get(encumbrance).map(|it| *it as i32).ok_or(SheetError::Uncalculated(title))
    };
    let fitness = fitness(sheet);
    let fp = notes.clamp("FP", optional("fp").unwrap_or(0), 0..=1000);
    if fp == 0 {
        notes.add("the sheet has no FP, so this fighter never tires");
    }
    let fighter = FighterSpec {
        name: super::one_line(&sheet.profile.name),
        st: notes.clamp("ST", required("st", "ST")?, 0..=1000),
        dx: notes.clamp("DX", required("dx", "DX")?, 0..=100),
        iq: notes.clamp("IQ", required("iq", "IQ")?, 0..=100),
        ht: notes.clamp("HT", required("ht", "HT")?, 0..=100),
        hp: optional("hp").map(|hp| notes.clamp("HP", hp, 1..=10_000)),
        fp: Some(fp),
        will: optional("will").map(|will| notes.clamp("Will", will, 0..=100)),
        speed: sheet.attribute("basic_speed").map(|speed| notes.clamp("Speed", speed, 0.0..=100.0)),
        movement: Some(notes.clamp("Move", at_encumbrance(&sheet.calc.moves, "Move")?, 0..=100)),
        dodge: Some(notes.clamp("Dodge", at_encumbrance(&sheet.calc.dodge, "Dodge")?, 0..=100)),
        dr: torso_dr(sheet, notes),
        fitness,
        encumbrance: encumbrance as i32,
        stamina_die: (fp > 0).then_some(match fitness {
            Fitness::VeryUnfit | Fitness::Unfit => Die::D4,
            Fitness::Average | Fitness::Fit => Die::D6,
            Fitness::VeryFit => Die::D8,
        }),
        shield: attacks::shield(sheet, notes),
        attacks: attacks::weapons(sheet, notes),
        ..FighterSpec::default()
    };
    note_unplayed_parts(sheet, notes);
    Ok(fighter)
}

/// The first level whose load covers all that he carries, equipped or not.
fn encumbrance(sheet: &CharacterSheet, notes: &mut ImportNotes) -> usize {
    let mut pounds = |written: Option<String>| {
        let written = written?;
        let pounds = notation::pounds(&written);
        if pounds.is_none() {
            notes.add(format!("the weight `{written}` cannot be read, and counts as nothing"));
        }
        pounds
    };
    let carried: f64 =
        sheet.equipment.iter().filter_map(|item| pounds(item.calc.text("extended_weight"))).sum();
    let lift = pounds(sheet::text_of(&sheet.calc.basic_lift)).unwrap_or(0.0);
    // GCS adds in fixed point, so a load that is exactly at a limit must not round to over it.
    ENCUMBRANCE_LIMITS.iter().position(|load| carried <= load * lift + 1e-6).unwrap_or_else(|| {
        notes.add(format!(
            "a load of {carried:.0} lb is over ten times Basic Lift, and is played as extra-heavy"
        ));
        ENCUMBRANCE_LIMITS.len() - 1
    })
}

fn fitness(sheet: &CharacterSheet) -> Fitness {
    let traits = sheet.entries_in_use().into_iter().filter(|(list, _)| *list == SheetList::Traits);
    let mut named = traits.filter_map(|(_, entry)| match entry.title().to_lowercase().as_str() {
        "fit" => Some(Fitness::Fit),
        "very fit" | "fit, very" => Some(Fitness::VeryFit),
        "unfit" => Some(Fitness::Unfit),
        "very unfit" | "unfit, very" => Some(Fitness::VeryUnfit),
        _ => None,
    });
    // A race may be Fit and one of its members Very Fit besides.
    let first = named.next().unwrap_or_default();
    named.find(|it| matches!(it, Fitness::VeryFit | Fitness::VeryUnfit)).unwrap_or(first)
}

fn torso_dr(sheet: &CharacterSheet, notes: &mut ImportNotes) -> i32 {
    let Some(kinds) = sheet.torso_dr() else {
        notes.add("the body has no torso, so DR is 0");
        return 0;
    };
    let mut against_all = 0;
    for (kind, dr) in kinds {
        if kind == "all" {
            against_all = dr as i32;
        } else if dr != 0.0 {
            notes.add(format!("DR {dr:+} against {kind} alone is left out"));
        }
    }
    notes.clamp("DR", against_all, 0..=10_000)
}

fn note_unplayed_parts(sheet: &CharacterSheet, notes: &mut ImportNotes) {
    if sheet.profile.size != 0.0 {
        let size = sheet.profile.size;
        notes.add(format!("Size Modifier {size:+} is left out: every fighter fills one hex"));
    }
    let entries_in_use = sheet.entries_in_use();
    let spells = entries_in_use.iter().filter(|(list, entry)| {
        *list == SheetList::Spells && entry.is_leaf() && entry.weapons.is_empty()
    });
    let spells: Vec<_> = spells.map(|(_, entry)| entry.title()).collect();
    if !spells.is_empty() {
        notes.add(format!("spells with no attack are left out: {}", spells.join(", ")));
    }
}
