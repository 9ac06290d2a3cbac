//! [`files`] with its errors as [`Problems`].

use std::path::Path;

use super::Problems;
use crate::platform::files;

/// See [`files::read_text`].
pub fn read_text(path: &Path, limit: u64) -> Result<String, Problems> {
    Ok(files::read_text(path, limit)?)
}

/// See [`files::write`].
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problems> {
    Ok(files::write(path, contents)?)
}
