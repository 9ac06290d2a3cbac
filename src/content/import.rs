//! A fighter made from a character sheet or from a monster's stat block.

use std::{fmt::Display, path::Path};

use super::{
    gcs,
    import_notes::{ImportNotes, one_line},
    spec::FighterSpec,
    stat_block,
    values::Problems,
};
use crate::{combat::Host, platform::files};

/// A fighter made from a character sheet or a stat block.
#[derive(Debug, Clone, PartialEq)]
pub struct Import {
    /// The fighter, ready for a bout. His own `notes` repeat these, so that they stay with him.
    pub fighter: FighterSpec,
    /// Each thing that was left out or approximated.
    pub notes: Vec<String>,
}

impl Import {
    /// Whether the file at `path` is one for [`Self::read`]. A `.txt` file may as well be a player's
    /// result or a ruleset, so it counts only if it has the look of a stat block.
    pub fn can_read(path: &Path) -> bool {
        if !files::has_extension(path, &["txt"]) {
            return gcs::is_sheet(path) || Self::is_plain_text(path);
        }
        let start = files::peek(path, stat_block::MAX_BYTES);
        stat_block::is_in(&encoding_rs::UTF_8.decode(&start).0)
    }

    /// Whether `path` is named as a stat block is.
    pub(super) fn is_plain_text(path: &Path) -> bool {
        files::has_extension(path, &["txt", "md"])
    }

    /// Reads the sheet or the stat block at `path`. One with no name takes the file's.
    pub fn read(path: &Path) -> Result<Self, Problems> {
        let mut notes = ImportNotes::default();
        let fighter = if Self::is_plain_text(path) {
            let text = files::read_text(path, stat_block::MAX_BYTES)?;
            stat_block::fighter(&text, &mut notes)
                .map_err(|error| refusal(path.display(), error))?
        } else {
            gcs::read(path, &mut notes)?
        };
        Ok(Self::new(fighter, notes, &path.file_stem().unwrap_or_default().to_string_lossy()))
    }

    /// Reads a stat block that has been pasted.
    pub fn from_stat_block(text: &str) -> Result<Self, Problems> {
        let mut notes = ImportNotes::default();
        let fighter = stat_block::fighter(text, &mut notes)
            .map_err(|error| refusal("the pasted text", error))?;
        Ok(Self::new(fighter, notes, "Monster"))
    }

    fn new(mut fighter: FighterSpec, notes: ImportNotes, name_if_none: &str) -> Self {
        if fighter.name.is_empty() {
            fighter.name = one_line(name_if_none);
        }
        let notes = notes.into_lines();
        fighter.notes = notes.join("\n");
        Self { fighter, notes }
    }

    /// What it was made from, in a few words.
    pub fn source(&self) -> &'static str {
        match self.fighter.host() {
            Host::ThreeD6 => "a character sheet",
            Host::D20 => "a stat block",
        }
    }

    /// The notes, and a warning if he cannot attack, each as a line for the user.
    pub fn remarks(&self) -> impl Iterator<Item = String> {
        let name = &self.fighter.name;
        let warning = format!("warning: {name} has no usable attack, and can only move and defend");
        let harmless = (!self.can_attack()).then_some(warning);
        self.notes.iter().map(move |note| format!("note: {name}: {note}")).chain(harmless)
    }

    fn can_attack(&self) -> bool {
        if let Some(numbers) = self.fighter.numbers.d20() {
            let mut features = numbers.features.iter().flatten();
            return numbers.attacks.is_some() || features.any(|feature| feature.damage.is_some());
        }
        let sheet = self.fighter.sheet();
        !sheet.attacks.is_empty() || sheet.spells.iter().any(|spell| spell.damage.is_some())
    }

    /// A fighter file.
    pub fn toml(&self) -> String {
        let source = match self.fighter.host() {
            Host::ThreeD6 => "a GCS sheet",
            Host::D20 => "a stat block",
        };
        let about = format!("Imported from {source}. Traits count only through the keys below.");
        format!("# {about}\n{}", self.fighter.to_toml())
    }
}

fn refusal(source: impl Display, error: stat_block::StatBlockError) -> Problems {
    Problems::new(format!("{source}: {error}"))
}
