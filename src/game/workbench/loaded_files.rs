//! What each of the user's files loads as, worked out again only when it has been saved.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::work::Work;
use crate::content::{Library, Problems};
use crate::platform::files;

/// Past the limit of any file that is read.
const MOST_BYTES_COMPARED: u64 = 64 << 20;

/// Changes whenever one of these files does.
pub fn fingerprint(paths: &[PathBuf]) -> blake3::Hash {
    let mut hasher = blake3::Hasher::new();
    for path in paths {
        hasher.update(blake3::hash(&files::peek(path, MOST_BYTES_COMPARED)).as_bytes());
    }
    hasher.finalize()
}

pub struct LoadedFile<T> {
    /// `None` for a file of another kind, and one that has never loaded.
    pub last_good: Option<T>,
    pub problems: Option<Problems>,
    /// The file itself, and those that it names.
    read_from: Vec<PathBuf>,
    fingerprint: blake3::Hash,
}

pub struct LoadedFiles<T>(BTreeMap<PathBuf, LoadedFile<T>>);

impl<T> Default for LoadedFiles<T> {
    fn default() -> Self {
        Self(BTreeMap::new())
    }
}

impl<T: Work> LoadedFiles<T> {
    pub fn iter(&self) -> impl Iterator<Item = (&PathBuf, &LoadedFile<T>)> {
        self.0.iter()
    }

    /// Every file whose saving could change one of these.
    pub fn read_from(&self) -> impl Iterator<Item = &PathBuf> {
        self.0.values().flat_map(|file| &file.read_from)
    }

    /// From now on it holds just these files. One that is `known` to be of this kind is not asked.
    pub fn load(&mut self, listed: Vec<PathBuf>, known: &[PathBuf]) {
        let mut earlier = std::mem::take(&mut self.0);
        for path in known.iter().cloned().chain(listed) {
            if self.0.contains_key(&path) {
                continue;
            }
            let file = match earlier.remove(&path) {
                Some(file) if file.is_up_to_date() => file,
                earlier => LoadedFile::load(&path, earlier, known.contains(&path)),
            };
            self.0.insert(path, file);
        }
    }

    pub fn forget(&mut self, path: &Path) {
        self.0.remove(path);
    }
}

impl<T: Work> LoadedFile<T> {
    /// One that failed is always tried again, since what it lacked may have come.
    fn is_up_to_date(&self) -> bool {
        self.problems.is_none() && self.fingerprint == fingerprint(&self.read_from)
    }

    fn load(path: &Path, earlier: Option<Self>, is_known: bool) -> Self {
        let mut file = earlier.unwrap_or_else(|| Self {
            last_good: None,
            problems: None,
            read_from: vec![path.to_owned()],
            fingerprint: fingerprint(&[]),
        });
        let is_of_this_kind = if is_known || file.last_good.is_some() {
            Ok(true)
        } else {
            Library::file_kind(path).map(|kind| kind == T::KIND.file_kind())
        };
        let load =
            |is_wanted: bool| is_wanted.then(|| T::load(&path.to_string_lossy())).transpose();
        file.problems = match is_of_this_kind.and_then(load) {
            Ok(Some((work, read_from))) => {
                file.last_good = Some(work);
                file.read_from = read_from;
                None
            }
            Ok(None) => None,
            Err(problems) => Some(problems),
        };
        file.fingerprint = fingerprint(&file.read_from);
        file
    }
}
