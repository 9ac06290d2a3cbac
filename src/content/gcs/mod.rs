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

use std::{cmp::Ordering, fmt::Display, ops::RangeInclusive, path::Path};

use self::{other_formats::OtherFormat, sheet::CharacterSheet};
use super::{spec::FighterSpec, values::Problems};
use crate::platform::files;

/// The largest character sheet that is read. Most of a large one is its portrait.
pub const MAX_SHEET_BYTES: u64 = 32 << 20;
const MAX_NOTES: usize = 1000;

/// A fighter made from a character sheet.
#[derive(Debug, Clone, PartialEq)]
pub struct Import {
    /// The fighter, ready for a bout. His own `notes` repeat these, so that they stay with him.
    pub fighter: FighterSpec,
    /// Each thing on the sheet that was left out or approximated.
    pub notes: Vec<String>,
}

/// Whether `path` is named as a character sheet is, of GCS or of another program.
pub fn is_sheet(path: &Path) -> bool {
    files::has_extension(path, &["gcs"]) || OtherFormat::of_name(path).is_some()
}

impl Import {
    /// Reads the sheet at `path`. One with no name takes the file's.
    pub fn read(path: &Path) -> Result<Self, Problems> {
        if let Some(format) = OtherFormat::of_name(path) {
            return Err(Problems::new(format!("{}: {format}", path.display())));
        }
        let text = files::read_text(path, MAX_SHEET_BYTES)?;
        let mut notes = ImportNotes::default();
        let fighter =
            CharacterSheet::parse(&text).and_then(|sheet| attributes::fighter(&sheet, &mut notes));
        let mut fighter =
            fighter.map_err(|error| Problems::new(format!("{}: {error}", path.display())))?;
        if fighter.name.is_empty() {
            fighter.name = one_line(&path.file_stem().unwrap_or_default().to_string_lossy());
        }
        fighter.notes = notes.0.join("\n");
        Ok(Self { fighter, notes: notes.0 })
    }

    /// The notes, and a warning if he cannot attack, each as a line for the user.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let name = &self.fighter.name;
        let warning = format!("warning: {name} has no usable attack, and can only move and defend");
        let sheet = self.fighter.sheet();
        let has_attack_spell = sheet.spells.iter().any(|spell| spell.damage.is_some());
        let harmless = (sheet.attacks.is_empty() && !has_attack_spell).then_some(warning);
        self.notes.iter().map(move |note| format!("note: {name}: {note}")).chain(harmless)
    }

    /// A fighter file.
    pub fn toml(&self) -> String {
        let about = "Imported from a GCS sheet. Traits count only through the keys below.";
        format!("# {about}\n{}", self.fighter.to_toml())
    }
}

/// What has been left out or approximated so far.
#[derive(Default)]
struct ImportNotes(Vec<String>);

impl ImportNotes {
    fn add(&mut self, note: impl AsRef<str>) {
        let note = one_line(note.as_ref());
        match self.0.len().cmp(&MAX_NOTES) {
            Ordering::Less if !self.0.contains(&note) => self.0.push(note),
            Ordering::Equal => self.0.push("there is more, which is not listed".to_owned()),
            _ => {}
        }
    }

    /// The nearest value to `value` that a fighter file allows.
    fn clamp<T: PartialOrd + Copy + Display>(
        &mut self,
        what: &str,
        value: T,
        allowed: RangeInclusive<T>,
    ) -> T {
        if allowed.contains(&value) {
            return value;
        }
        let nearest = *if value > *allowed.end() { allowed.end() } else { allowed.start() };
        self.add(format!("{what} {value} is played as {nearest}"));
        nearest
    }
}

/// A sheet's text, fit to be a name or a comment.
fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}
