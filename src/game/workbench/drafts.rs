//! The drafts of one kind. Each has a file to itself, so two windows never write over each other's.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::document::{Document, Source};
use super::{loaded_files::fingerprint, work::Work};
use crate::game::storage::{ShelfFolders, json_file};
use crate::{content::Problems, platform::files};

pub struct Drafts<T> {
    /// With none, drafts last only as long as the window.
    folders: Option<ShelfFolders>,
    /// By the stem of the draft's file.
    known: BTreeMap<String, KnownDraft<T>>,
}

struct KnownDraft<T> {
    draft: Result<Document<T>, Problems>,
    /// Of its file, when that was last read or written. `None` if it could not be written.
    fingerprint: Option<blake3::Hash>,
}

impl<T: Work> Drafts<T> {
    pub fn new(folders: Option<ShelfFolders>) -> Self {
        Self { folders, known: BTreeMap::new() }
    }

    pub fn iter(&self) -> impl Iterator<Item = &Document<T>> {
        self.known.values().filter_map(|known| known.draft.as_ref().ok())
    }

    /// What is wrong with each that is damaged, or from a newer Winded.
    pub fn unreadable(&self) -> impl Iterator<Item = &Problems> {
        self.known.values().filter_map(|known| known.draft.as_ref().err())
    }

    /// Takes in whatever another window has written or removed.
    pub fn read(&mut self) {
        let Some(folders) = self.folders.clone() else { return };
        let mut earlier = std::mem::take(&mut self.known);
        for path in files::list(&folders.drafts) {
            let stem = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            if !files::has_extension(&path, &["json"]) {
                continue;
            }
            let now = Some(fingerprint(std::slice::from_ref(&path)));
            let known = earlier.remove(&stem);
            let known =
                known.filter(|known| known.fingerprint.is_none() || known.fingerprint == now);
            let read = || {
                let draft = self.load(&path, &stem).transpose()?;
                Some(KnownDraft { draft, fingerprint: now })
            };
            if let Some(known) = known.or_else(read) {
                self.known.insert(stem, known);
            }
        }
        self.known.extend(earlier.into_iter().filter(|(_, known)| known.fingerprint.is_none()));
    }

    fn load(&self, path: &Path, stem: &str) -> Result<Option<Document<T>>, Problems> {
        let Some(mut draft) = json_file::load::<Document<T>>(path)? else { return Ok(None) };
        if let Source::File(file) = &mut draft.source {
            *file = self.library().join(&file);
        }
        // A second draft of one thing, as from a backup, is a thing of its own.
        if self.stem_of(&draft.source).as_deref() != Some(stem) {
            draft.source = Source::Unsaved(stem.into());
        }
        // A draft does not store the name that loads what it was made from.
        let made_from = T::built_in().iter().find(|stock| stock.base == draft.base);
        Ok(Some(made_from.map_or(draft.clone(), |stock| draft.over(&stock.base))))
    }

    /// Keeps `draft` in place of any earlier one. If it cannot be written, it is still kept in memory.
    pub fn write(&mut self, draft: &Document<T>) -> Result<(), Problems> {
        let Some(stem) = self.stem_of(&draft.source) else { return Ok(()) };
        let kept = KnownDraft { draft: Ok(draft.clone()), fingerprint: None };
        let replaced = self.known.insert(stem.clone(), kept);
        let Some(path) = self.path_of(&stem) else { return Ok(()) };
        if replaced.is_some_and(|known| known.draft.is_err()) {
            files::back_up(&path)?;
        }
        let source = match &draft.source {
            Source::File(file) => Source::File(self.within_library(file).to_owned()),
            other => other.clone(),
        };
        json_file::save(&path, &Document { source, ..draft.clone() })?;
        self.known.entry(stem).and_modify(|known| known.fingerprint = Some(fingerprint(&[path])));
        Ok(())
    }

    /// One that cannot be read is left alone.
    pub fn remove(&mut self, source: &Source) -> Result<(), Problems> {
        let is_readable =
            |stem: &String| self.known.get(stem).is_some_and(|known| known.draft.is_ok());
        let Some(stem) = self.stem_of(source).filter(is_readable) else { return Ok(()) };
        self.known.remove(&stem);
        let path = self.path_of(&stem).filter(|path| files::exists(path));
        Ok(path.map_or(Ok(()), |path| files::remove(&path))?)
    }

    fn stem_of(&self, source: &Source) -> Option<String> {
        match source {
            Source::File(file) => {
                let name = self.within_library(file).to_string_lossy().replace('\\', "/");
                Some(blake3::hash(name.as_bytes()).to_hex()[..16].to_owned())
            }
            Source::Unsaved(stem) => Some(stem.clone()),
            Source::BuiltIn(_) | Source::Visitor => None,
        }
    }

    fn path_of(&self, stem: &str) -> Option<PathBuf> {
        Some(self.folders.as_ref()?.drafts.join(format!("{stem}.json")))
    }

    fn library(&self) -> &Path {
        self.folders.as_ref().map_or(Path::new(""), |folders| &folders.library)
    }

    /// So that a draft still finds its file when both are brought to another computer.
    fn within_library<'a>(&self, file: &'a Path) -> &'a Path {
        file.strip_prefix(self.library()).unwrap_or(file)
    }
}
