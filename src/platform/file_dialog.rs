//! Asks the user for a file to read or to write.

use std::path::PathBuf;

pub use super::system::file_dialog::{FileDialog, SYMBOL_FONT};

#[derive(Clone)]
pub struct FileRequest {
    pub title: &'static str,
    /// The files to list. The first is the one that a written file gets.
    pub extensions: &'static [&'static str],
    pub purpose: FilePurpose,
    /// The folder to begin in.
    pub folder: PathBuf,
    /// The name to offer for a file that is to be written.
    pub name: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum FilePurpose {
    ReadOne,
    ReadSeveral,
    /// A file for the user's library.
    Keep,
    /// A file for somebody else, or for another program.
    Send,
}

impl FilePurpose {
    pub fn writes(self) -> bool {
        matches!(self, Self::Keep | Self::Send)
    }
}

pub enum DialogOutcome {
    StillOpen,
    /// None, if the user cancelled.
    Picked(Vec<PathBuf>),
}
