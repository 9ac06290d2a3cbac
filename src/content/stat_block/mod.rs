//! Reads a d20 monster from the text of its stat block, in the layout of either edition.
//!
//! `plain_text` cleans the text, `layout` divides it, `vitals` reads its fields, and `entries` its
//! traits and actions. Whatever the host cannot play is left out or approximated, with a note.

mod abilities;
mod attacks;
mod damage;
mod entries;
mod error;
mod features;
mod layout;
mod looks;
mod multiattack;
mod pattern;
mod plain_text;
mod riders;
mod terms;
mod traits;
mod vitals;

pub use self::error::{MAX_BYTES, StatBlockError};
use self::layout::StatBlock;
use super::{import_notes::ImportNotes, spec::FighterSpec};

/// Whether `text` seems to hold a stat block, whole or not.
pub fn is_in(text: &str) -> bool {
    layout::has_stat_block(&plain_text::lines(text))
}

/// The fighter that `text` describes. His name is empty if it gives none.
pub fn fighter(text: &str, notes: &mut ImportNotes) -> Result<FighterSpec, StatBlockError> {
    if text.len() as u64 > MAX_BYTES {
        return Err(StatBlockError::TooLong);
    }
    let block = StatBlock::parse(&plain_text::lines(text))?;
    if block.follows_other_attacks {
        notes.add("the attacks above its name are taken for another monster's, and are left out");
    }
    let mut numbers = vitals::read(&block, notes)?;
    entries::read(&block.entries, &mut numbers, notes);
    for line in &block.stray_lines {
        notes.add(format!("{} could not be read, and is left out", terms::quoted(line)));
    }
    let usual = FighterSpec::default();
    Ok(FighterSpec {
        stamina_die: usual.stamina_die.filter(|_| !vitals::is_immune_to_exhaustion(&block)),
        numbers: numbers.into(),
        looks: looks::read(&block),
        name: block.name,
        ..usual
    })
}
