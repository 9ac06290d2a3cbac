//! A sheet's attributes and armour, joined with the rest into a fighter.

use super::{
    ImportNotes, attacks, mobility,
    sheet::{CharacterSheet, SheetError},
    spells, traits,
};
use crate::{
    combat::Fitness,
    content::spec::{FighterSpec, GurpsNumbers, Numbers},
    dice::Die,
};

/// The fighter that `sheet` describes.
pub fn fighter(sheet: &CharacterSheet, notes: &mut ImportNotes) -> Result<FighterSpec, SheetError> {
    let [st, dx, iq, ht] = ["ST", "DX", "IQ", "HT"].map(|title| sheet.required_attribute(title));
    let st = st?;
    let dx = dx?;
    let iq = iq?;
    let ht = ht?;
    let optional = |id| sheet.attribute(id).map(|value| value as i32);
    let encumbrance = mobility::encumbrance(sheet, notes);
    let movement = mobility::movement(sheet, encumbrance, notes)?;
    let (shield, uncounted_bonus) = attacks::shield(sheet, notes).unzip();
    let uncounted_bonus = uncounted_bonus.unwrap_or(0);
    let dodge = mobility::dodge(sheet, encumbrance, notes)?.saturating_add(uncounted_bonus);
    let fitness = traits::fitness(sheet);
    let levels = |names| traits::levels(sheet, names);
    let fp = notes.clamp("FP", optional("fp").unwrap_or(0), 0..=1000);
    if fp == 0 {
        notes.add("the sheet has no FP, so this fighter never tires");
    }
    let numbers = GurpsNumbers {
        st: notes.clamp("ST", st, 0..=1000),
        dx: notes.clamp("DX", dx, 0..=100),
        iq: notes.clamp("IQ", iq, 0..=100),
        ht: notes.clamp("HT", ht, 0..=100),
        hp: optional("hp").map(|hp| notes.clamp("HP", hp, 1..=10_000)),
        fp: Some(fp),
        will: optional("will").map(|will| notes.clamp("Will", will, 0..=100)),
        speed: sheet.attribute("basic_speed").map(|speed| notes.clamp("Speed", speed, 0.0..=100.0)),
        movement: Some(notes.clamp("Move", movement, 0..=100)),
        dodge: Some(notes.clamp("Dodge", dodge, 0..=100)),
        dr: torso_dr(sheet, notes),
        fitness,
        encumbrance: encumbrance as i32,
        high_pain_threshold: traits::has(sheet, "high pain threshold"),
        extra_attacks: notes.clamp("Extra Attack", levels("extra attack; extra attacks"), 0..=10)
            as u8,
        hard_to_kill: notes.clamp("Hard to Kill", levels("hard to kill"), 0..=20),
        hard_to_subdue: notes.clamp("Hard to Subdue", levels("hard to subdue"), 0..=20),
        shield,
        attacks: attacks::weapons(sheet, uncounted_bonus, notes),
        spells: spells::spells(sheet, fp, notes),
        potions: Vec::new(),
        quits_at_hp: None,
    };
    let fighter = FighterSpec {
        name: super::one_line(&sheet.profile.name),
        stamina_die: (fp > 0).then_some(match fitness {
            Fitness::VeryUnfit | Fitness::Unfit => Die::D4,
            Fitness::Average | Fitness::Fit => Die::D6,
            Fitness::VeryFit => Die::D8,
        }),
        numbers: Numbers::ThreeD6(numbers),
        ..FighterSpec::default()
    };
    if sheet.profile.size != 0.0 {
        let size = sheet.profile.size;
        notes.add(format!("Size Modifier {size:+} is left out: every fighter fills one hex"));
    }
    traits::note_unplayed(sheet, notes);
    Ok(fighter)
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
