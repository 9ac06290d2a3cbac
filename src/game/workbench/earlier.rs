//! Versions that were saved over, discarded or deleted. Any of them can be brought back.

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::document::{Document, Source};
use super::shelf::{Shelf, new_source};
use super::work::Work;
use crate::game::storage::{json_file, now_in_millis};
use crate::{content::Problems, platform::files};

/// Past the limit of any rule or fight.
const LARGEST_TEXT: u64 = 8 << 20;

/// Why a version is no longer the present one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, strum::Display)]
#[serde(rename_all = "snake_case")]
pub enum SetAside {
    #[strum(to_string = "Saved over")]
    SavedOver,
    #[strum(to_string = "A draft, discarded")]
    Discarded,
    Deleted,
}

#[derive(Serialize, Deserialize)]
struct EarlierVersion<T> {
    why: SetAside,
    /// In milliseconds since 1970.
    when: u64,
    document: Document<T>,
    /// Its file as it was, comments and all.
    text: Option<String>,
}

/// An earlier version, as a list shows it.
#[derive(Clone, Debug)]
pub struct EarlierEntry {
    /// Where it is kept.
    pub path: PathBuf,
    pub of: Source,
    pub name: String,
    pub why: SetAside,
    pub when: u64,
    /// How it differs from the present version, if there is one.
    pub changes: Vec<String>,
}

impl<T: Work> Shelf<T> {
    /// To be called before `document` is lost. If this fails, it must not be.
    pub fn set_aside(&self, document: &Document<T>, why: SetAside) -> Result<(), Problems> {
        let Some(folders) = &self.folders else { return Ok(()) };
        let text =
            document.source.file().and_then(|file| files::read_text(file, LARGEST_TEXT).ok());
        let when = now_in_millis();
        let path = folders.earlier.join(format!("{when}-{:08x}.json", rand::random::<u32>()));
        json_file::save(&path, &EarlierVersion { why, when, document: document.clone(), text })
    }

    /// The newest first.
    pub(super) fn list_earlier(&self) -> Vec<Result<EarlierEntry, Problems>> {
        let mut paths: Vec<_> =
            self.folders.iter().flat_map(|folders| files::list_visible(&folders.earlier)).collect();
        paths.sort();
        let describe = |path: PathBuf| {
            let EarlierVersion::<T> { why, when, document, .. } = load(&path)?;
            let present = self.get(&document.source).ok();
            let changes = present.map(|present| document.work.changes_from(&present.work));
            let name =
                present.map_or_else(|| document.work.name().into(), |present| self.title(present));
            let changes = changes.unwrap_or_default();
            Ok(EarlierEntry { path, of: document.source, name, why, when, changes })
        };
        paths.into_iter().rev().map(describe).collect()
    }

    /// If what it is a version of is still there, it becomes the draft of that.
    pub(super) fn bring_back_from(&mut self, path: &Path) -> Result<Source, Problems> {
        let EarlierVersion::<T> { why, document, text, .. } = load(path)?;
        let present = self.all().find(|known| known.source == document.source).cloned();
        let home = match (present, text.zip(document.source.file())) {
            // Another window went on changing it after it was deleted, and that draft is the later.
            (Some(_), Some((text, file))) if !files::exists(file) => {
                return self.put_file_back(file, &text);
            }
            (Some(present), _) => {
                if present.is_draft() {
                    self.set_aside(&present, SetAside::Discarded)?;
                }
                present
            }
            (None, Some((text, file))) => {
                let source = self.put_file_back(file, &text)?;
                self.get(&source)?.clone()
            }
            (None, None) => {
                let work = document.work.named(&self.free_name(document.work.name()));
                Document { source: new_source(), work, ..document.clone() }
            }
        };
        let work = document.work.named(home.work.name());
        let work = work.clone().settled(&home.base).unwrap_or(work);
        let source = home.source.clone();
        self.keep(Document { work, overruled: None, ..home });
        if why != SetAside::SavedOver && self.write_failure.is_none() {
            files::remove(path)?;
        }
        Ok(source)
    }

    fn put_file_back(&mut self, file: &Path, text: &str) -> Result<Source, Problems> {
        let library = self.folders.as_ref().map(|folders| folders.library.as_path());
        let folder = file.parent().filter(|folder| files::is_folder(folder)).or(library);
        let folder = folder.unwrap_or(Path::new("")).to_owned();
        files::create_folder(&folder)?;
        let path = files::add(&folder.join(file.file_name().unwrap_or_default()), text.as_bytes())?;
        self.add_file(&path)
    }
}

fn load<T: Work>(path: &Path) -> Result<EarlierVersion<T>, Problems> {
    json_file::load(path)?.ok_or_else(|| Problems::new("That has been brought back already."))
}
