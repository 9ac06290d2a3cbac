//! Reads, writes, lists and removes users' files. A write never leaves half a file.

use std::fmt::Display;
use std::path::{Path, PathBuf};

pub use super::system::files::*;

/// The user's library, in his documents.
#[cfg(feature = "window")]
pub const LIBRARY_FOLDER: &str = "Winded";
/// The files that a design can name.
#[cfg(feature = "window")]
pub const CONTENT_EXTENSIONS: &[&str] = &["toml", "gcs"];

/// What could not be done to which file, and why.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FileError(String);

pub(super) fn cannot(verb: &str, path: &Path, cause: impl Display) -> FileError {
    FileError(format!("cannot {verb} {}: {cause}", path.display()))
}

/// Reads at most `limit` bytes of UTF-8, or of UTF-16 with a byte-order mark. Lines end in `\n`.
pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    let name = path.display();
    let Some(bytes) = read_within(path, limit).map_err(|error| cannot("read", path, error))? else {
        let (limit, unit) =
            if limit < 1 << 20 { (limit >> 10, "KiB") } else { (limit >> 20, "MiB") };
        return Err(FileError(format!(
            "{name} is over the limit of {limit} {unit} for such a file"
        )));
    };
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let line = text.lines().take_while(|line| !line.contains('\u{fffd}')).count() + 1;
        let cause = "this is not UTF-8 text; save the file again as UTF-8";
        return Err(FileError(format!("{name}:{line}: {cause}")));
    }
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into()
    })
}

/// Replaces a file in one step, so that a full disk or a kill leaves the old one whole.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    write_with(path, |file| file.write_all(contents.as_ref()))
}

/// Writes `contents` at `path`, or if another file is there, beside it as `NAME-2`, `NAME-3`…
/// Gives the path of the file that has them.
pub fn add(path: &Path, contents: &[u8]) -> Result<PathBuf, FileError> {
    let is_usable =
        |path: &PathBuf| !exists(path) || peek(path, contents.len() as u64 + 1) == contents;
    let path = numbered_paths(path).find(is_usable).unwrap_or_default();
    write(&path, contents).map(|()| path)
}

/// `path`, and then `NAME-2`, `NAME-3`…
pub fn numbered_paths(path: &Path) -> impl Iterator<Item = PathBuf> {
    let numbered = (2..=u32::MAX).map(|number| {
        let mut name = path.file_stem().unwrap_or_default().to_owned();
        name.push(format!("-{number}"));
        path.with_file_name(name).with_added_extension(path.extension().unwrap_or_default())
    });
    [path.to_owned()].into_iter().chain(numbered)
}

/// What is in a folder and is not hidden, in order of name.
pub fn list_visible(folder: &Path) -> Vec<PathBuf> {
    let mut inside = list(folder);
    inside.retain(|path| !path.file_name().unwrap_or_default().to_string_lossy().starts_with('.'));
    inside.sort();
    inside
}

/// `path` itself, or the files in it that are not hidden, to `depth` folders down.
pub fn files_under(path: &Path, depth: usize) -> Vec<PathBuf> {
    if depth == 0 || !is_folder(path) {
        return vec![path.to_owned()];
    }
    let mut inside = list_visible(path);
    // Reading a pipe would wait for ever.
    inside.retain(|path| is_file(path) || is_folder(path) || !exists(path));
    inside.iter().flat_map(|path| files_under(path, depth - 1)).collect()
}

/// Whether `path` ends in any of these, in either case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|extension| {
        extensions.iter().any(|other| extension.eq_ignore_ascii_case(other))
    })
}

/// `NAME.bak`, `NAME.bak2`, `NAME.bak3`…
pub(super) fn backup_paths(path: &Path) -> impl Iterator<Item = PathBuf> {
    let numbered = (2..=u32::MAX).map(|number| path.with_added_extension(format!("bak{number}")));
    [path.with_added_extension("bak")].into_iter().chain(numbered)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn adding_a_file_replaces_no_other_and_makes_no_second_copy() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("ann.v2.json");
        let added =
            ["first", "second", "first", "second"].map(|text| add(&path, text.as_bytes()).unwrap());
        let beside = folder.path().join("ann.v2-2.json");
        assert_eq!(added, [&path, &beside, &path, &beside].map(PathBuf::clone));
        assert_eq!(read_text(&path, 9).unwrap(), "first");
    }
}
