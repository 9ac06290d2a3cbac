//! Encumbrance, Move and Dodge, as they are when the character is unhurt and rested.
//!
//! GCS halves Move and Dodge in a sheet that is saved at low HP or FP, or that has 0 FP, and for
//! FP it halves the ST behind Basic Lift too. A bout starts fresh, so each is worked out again if
//! the stored value is no more than the halved one.

use super::{
    ImportNotes, notation,
    sheet::{CharacterSheet, SheetError, text_of},
};

/// The most that each level of encumbrance carries, in multiples of Basic Lift.
const ENCUMBRANCE_LIMITS: [f64; 5] = [1.0, 2.0, 3.0, 6.0, 10.0];

/// The first level whose limit covers all that he carries, equipped or not.
pub fn encumbrance(sheet: &CharacterSheet, notes: &mut ImportNotes) -> usize {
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
    let stored_lift = pounds(text_of(&sheet.calc.basic_lift)).unwrap_or(0.0);

    let st = sheet.attribute("lifting_st").or(sheet.attribute("st")).unwrap_or(0.0);
    let st = (st + sheet.calc.lifting_st_bonus).floor();
    let is_halved = st > 1.0 && (stored_lift - basic_lift((st / 2.0).ceil())).abs() < 0.05;
    let lift = if is_halved { basic_lift(st) } else { stored_lift };
    // GCS adds in fixed point, so a load that is exactly at a limit must not round to over it.
    ENCUMBRANCE_LIMITS.iter().position(|load| carried <= load * lift + 1e-6).unwrap_or_else(|| {
        notes.add(format!(
            "a load of {carried:.0} lb is over ten times Basic Lift, and is played as extra-heavy"
        ));
        ENCUMBRANCE_LIMITS.len() - 1
    })
}

fn basic_lift(st: f64) -> f64 {
    let pounds = st * st / 5.0;
    if pounds < 10.0 { pounds } else { pounds.round() }
}

/// Move at a level of encumbrance.
pub fn movement(
    sheet: &CharacterSheet,
    encumbrance: usize,
    notes: &mut ImportNotes,
) -> Result<i32, SheetError> {
    let basic =
        ["move", "basic_move", "basic_speed"].into_iter().find_map(|id| sheet.attribute(id));
    let fresh = basic.map(|basic| basic + sheet.calc.move_bonus);
    let encumbered = |fresh: f64| fresh.floor() * (10.0 - 2.0 * encumbrance as f64) / 10.0;
    unhalved("Move", &sheet.calc.moves, encumbrance, fresh, encumbered, notes)
}

/// Dodge at a level of encumbrance.
pub fn dodge(
    sheet: &CharacterSheet,
    encumbrance: usize,
    notes: &mut ImportNotes,
) -> Result<i32, SheetError> {
    let basic =
        sheet.attribute("dodge").or(sheet.attribute("basic_speed").map(|speed| speed + 3.0));
    let fresh = basic.map(|basic| basic + sheet.calc.dodge_bonus);
    let encumbered = |fresh: f64| fresh - encumbrance as f64;
    unhalved("Dodge", &sheet.calc.dodge, encumbrance, fresh, encumbered, notes)
}

/// The `stored` value for a level of encumbrance, or, if those are halved, `encumbered(fresh)`.
fn unhalved(
    title: &'static str,
    stored: &[f64],
    encumbrance: usize,
    fresh: Option<f64>,
    encumbered: impl Fn(f64) -> f64,
    notes: &mut ImportNotes,
) -> Result<i32, SheetError> {
    let value = *stored.get(encumbrance).ok_or(SheetError::Uncalculated(title))?;
    let is_halved = |fresh: &f64| stored[0] <= (fresh / 2.0).ceil() && stored[0] < fresh.floor();
    let Some(fresh) = fresh.filter(is_halved) else { return Ok(value as i32) };
    notes.add("GCS had halved Move and Dodge for low HP or FP, and they are played in full");
    Ok(encumbered(fresh).max(1.0) as i32)
}
