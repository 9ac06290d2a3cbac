//! Imports fighters from GURPS Character Sheet (GCS) files.
//!
//! Whatever the host cannot play is left out or approximated, and each such case leaves a note.

mod attacks;
mod attributes;
mod mobility;
mod notation;
mod other_formats;
mod sheet;
mod spells;
mod traits;

use std::path::Path;

use self::{other_formats::OtherFormat, sheet::CharacterSheet};
use super::{
    import_notes::{ImportNotes, one_line},
    spec::FighterSpec,
    values::Problems,
};
use crate::platform::files;

/// The largest character sheet that is read. Most of a large one is its portrait.
const MAX_SHEET_BYTES: u64 = 32 << 20;

/// Whether `path` is named as a character sheet is, of GCS or of another program.
pub fn is_sheet(path: &Path) -> bool {
    files::has_extension(path, &["gcs"]) || OtherFormat::of_name(path).is_some()
}

/// The fighter on the sheet at `path`.
pub fn read(path: &Path, notes: &mut ImportNotes) -> Result<FighterSpec, Problems> {
    if let Some(format) = OtherFormat::of_name(path) {
        return Err(Problems::new(format!("{}: {format}", path.display())));
    }
    let text = files::read_text(path, MAX_SHEET_BYTES)?;
    CharacterSheet::parse(&text)
        .and_then(|sheet| attributes::fighter(&sheet, notes))
        .map_err(|error| Problems::new(format!("{}: {error}", path.display())))
}
