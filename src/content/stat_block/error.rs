//! Why a text gives no fighter.

/// The most text that is read. A long stat block is a tenth of this.
pub const MAX_BYTES: u64 = 64 << 10;
/// The most traits and actions that a stat block may have.
pub const MAX_ENTRIES: usize = 100;

#[derive(Debug, thiserror::Error)]
pub enum StatBlockError {
    #[error("this is over the limit of {} KiB for a stat block", MAX_BYTES >> 10)]
    TooLong,
    #[error("a stat block may have at most {MAX_ENTRIES} traits and actions")]
    TooManyEntries,
    #[error(
        "this is not a stat block: no line begins with `Armor Class` or `AC`, or with `Hit Points` \
         or `HP`. Copy one monster whole, with its line breaks"
    )]
    NoStatBlock,
    #[error("this holds more than one stat block{0}: give one at a time")]
    Several(String),
    #[error("the stat block has no {what} that can be read: it needs a line such as `{example}`")]
    Missing { what: &'static str, example: &'static str },
}
