//! Files that the page holds in memory, and keeps in the browser's storage.

use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Component, Path, PathBuf};

use wasm_bindgen::prelude::*;

use crate::platform::files::{FileError, backup_paths, cannot, write};

/// What is in this folder lasts only as long as the page.
pub(super) const TEMPORARY_FOLDER: &str = "temporary";

#[wasm_bindgen(raw_module = "./files.js")]
extern "C" {
    #[wasm_bindgen(js_name = sizeOf)]
    fn size_of(key: &str) -> Option<u32>;
    #[wasm_bindgen(js_name = read)]
    fn read_key(key: &str, limit: u32) -> Option<Vec<u8>>;
    #[wasm_bindgen(js_name = write)]
    fn write_key(key: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = remove)]
    fn remove_key(key: &str);
    #[wasm_bindgen(js_name = download)]
    fn download_key(key: &str);
    fn keys() -> Vec<String>;
    #[wasm_bindgen(js_name = changeCount)]
    fn change_count_of_key(key: &str) -> u32;
}

/// The one spelling of `path` that the page knows it by.
fn key(path: &Path) -> String {
    let mut key = PathBuf::new();
    for component in path.components() {
        match component {
            Component::Normal(name) => key.push(name),
            Component::ParentDir => _ = key.pop(),
            _ => {}
        }
    }
    key.to_string_lossy().into_owned()
}

/// A file's bytes, unless there are more than `limit`.
pub(in crate::platform) fn read_within(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    let size = size_of(&key(path)).ok_or_else(|| io::Error::other("there is no such file"))?;
    Ok((u64::from(size) <= limit).then(|| peek(path, limit)))
}

/// Up to `limit` bytes of a file; none if there is no such file.
pub fn peek(path: &Path, limit: u64) -> Vec<u8> {
    read_key(&key(path), limit.try_into().unwrap_or(u32::MAX)).unwrap_or_default()
}

/// If `fill` fails, the old file stays. If the browser cannot store the new one, the page says so.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let mut bytes = Vec::new();
    fill(&mut bytes).map_err(|error| cannot("write", path, error))?;
    write_key(&key(path), &bytes);
    Ok(())
}

/// How often `path`, or anything in it, has been written or removed since the page opened, by any tab.
pub(super) fn change_count(path: &Path) -> u32 {
    change_count_of_key(&key(path))
}

/// Whether the file will be gone once the page is closed, as one that has just been dropped will.
pub fn is_temporary(path: &Path) -> bool {
    path.starts_with(TEMPORARY_FOLDER)
}

/// Has the browser save a copy on the user's own disk.
pub(super) fn download(path: &Path) {
    download_key(&key(path));
}

/// Copies the file that a write to `path` would replace. Gives the copy's path, if there is one.
pub fn back_up(path: &Path) -> Result<Option<PathBuf>, FileError> {
    let backup = backup_paths(path).find(|name| !exists(name)).filter(|_| is_file(path));
    backup.map(|backup| copy(path, &backup).map(|()| backup)).transpose()
}

/// A folder exists for as long as a file is in it.
#[expect(clippy::unnecessary_wraps, reason = "on a disk it can fail")]
pub fn create_folder(_: &Path) -> Result<(), FileError> {
    Ok(())
}

/// The paths of what is in a folder.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    let prefix = key(folder);
    let child =
        |key: &String| Some(folder.join(Path::new(key).strip_prefix(&prefix).ok()?.iter().next()?));
    keys().iter().filter_map(child).collect::<BTreeSet<_>>().into_iter().collect()
}

pub fn exists(path: &Path) -> bool {
    is_file(path) || is_folder(path)
}

pub fn is_file(path: &Path) -> bool {
    size_of(&key(path)).is_some()
}

pub fn is_folder(path: &Path) -> bool {
    !list(path).is_empty()
}

pub fn absolute(path: &Path) -> PathBuf {
    key(path).into()
}

pub fn real_path(path: &Path) -> Option<PathBuf> {
    exists(path).then(|| absolute(path))
}

pub fn copy(from: &Path, to: &Path) -> Result<(), FileError> {
    let bytes = read_within(from, u64::MAX).map_err(|error| cannot("read", from, error))?;
    write(to, bytes.unwrap_or_default())
}

#[expect(clippy::unnecessary_wraps, reason = "on a disk it can fail")]
pub fn remove(path: &Path) -> Result<(), FileError> {
    remove_key(&key(path));
    Ok(())
}
