//! A sheet's attributes, and what follows from its load, armour and fitness.

use super::{
    Notes, arms, notation,
    sheet::{self, List, Sheet, SheetError},
};
use crate::{combat::Fitness, content::FighterSpec, dice::Die};

/// The most that each level of encumbrance carries, in multiples of Basic Lift.
const LOADS: [f64; 5] = [1.0, 2.0, 3.0, 6.0, 10.0];

/// The fighter that `sheet` describes.
pub fn fighter(sheet: &Sheet, name: String, notes: &mut Notes) -> Result<FighterSpec, SheetError> {
    let optional = |id| sheet.attribute(id).map(|value| value as i32);
    let required = |id, title| optional(id).ok_or(SheetError::Uncalculated(title));
    let encumbrance = encumbrance(sheet, notes);
    let laden = |levels: &[f64], title| {
        levels.get(encumbrance).map(|it| *it as i32).ok_or(SheetError::Uncalculated(title))
    };
    let fitness = fitness(sheet);
    let fp = notes.within("FP", optional("fp").unwrap_or(0), 0..=1000);
    if fp == 0 {
        notes.add("the sheet has no FP, so this fighter never tires");
    }
    let fighter = FighterSpec {
        name,
        st: notes.within("ST", required("st", "ST")?, 0..=1000),
        dx: notes.within("DX", required("dx", "DX")?, 0..=100),
        iq: notes.within("IQ", required("iq", "IQ")?, 0..=100),
        ht: notes.within("HT", required("ht", "HT")?, 0..=100),
        hp: optional("hp").map(|hp| notes.within("HP", hp, 1..=10_000)),
        fp: Some(fp),
        will: optional("will").map(|will| notes.within("Will", will, 0..=100)),
        speed: sheet
            .attribute("basic_speed")
            .map(|speed| notes.within("Speed", speed, 0.0..=100.0)),
        movement: Some(notes.within("Move", laden(&sheet.calc.moves, "Move")?, 0..=100)),
        dodge: Some(notes.within("Dodge", laden(&sheet.calc.dodge, "Dodge")?, 0..=100)),
        dr: torso_dr(sheet, notes),
        fitness,
        encumbrance: encumbrance as i32,
        stamina_die: (fp > 0).then_some(match fitness {
            Fitness::VeryUnfit | Fitness::Unfit => Die::D4,
            Fitness::Average | Fitness::Fit => Die::D6,
            Fitness::VeryFit => Die::D8,
        }),
        shield: arms::shield(sheet, notes),
        attacks: arms::weapons(sheet, notes),
        ..FighterSpec::default()
    };
    note_what_the_host_lacks(sheet, notes);
    Ok(fighter)
}

/// The first level whose load covers all that he carries, equipped or not.
fn encumbrance(sheet: &Sheet, notes: &mut Notes) -> usize {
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
    LOADS.iter().position(|load| carried <= load * lift + 1e-6).unwrap_or_else(|| {
        notes.add(format!(
            "a load of {carried:.0} lb is over ten times Basic Lift, and is played as extra-heavy"
        ));
        LOADS.len() - 1
    })
}

fn fitness(sheet: &Sheet) -> Fitness {
    let traits = sheet.in_use().into_iter().filter(|(list, _)| *list == List::Traits);
    let mut named = traits.filter_map(|(_, node)| match node.title().to_lowercase().as_str() {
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

fn torso_dr(sheet: &Sheet, notes: &mut Notes) -> i32 {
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
    notes.within("DR", against_all, 0..=10_000)
}

fn note_what_the_host_lacks(sheet: &Sheet, notes: &mut Notes) {
    if sheet.profile.size != 0.0 {
        notes.add(format!(
            "Size Modifier {:+} is left out: every fighter fills one hex",
            sheet.profile.size
        ));
    }
    let in_use = sheet.in_use();
    let spells = in_use
        .iter()
        .filter(|(list, node)| *list == List::Spells && node.is_leaf() && node.weapons.is_empty());
    let spells: Vec<_> = spells.map(|(_, node)| node.title()).collect();
    if !spells.is_empty() {
        notes.add(format!("spells with no attack are left out: {}", spells.join(", ")));
    }
}
