//! What a designer can do with a rule or a fight as a whole. The window does each alike for both.

use std::path::{Path, PathBuf};

use super::document::{Document, Source};
use super::earlier::{EarlierEntry, SetAside};
use super::shelf::Shelf;
use super::work::{Item, Work};
use crate::game::ui::file_stem_for;
use crate::{content::Problems, platform::files};

const LONGEST_NAME: usize = 60;

/// A rule or a fight, as a list shows it.
#[derive(Clone, Debug, PartialEq)]
pub struct ShelfEntry {
    pub item: Item,
    pub title: String,
    pub summary: String,
    /// Whether it holds anything that is not saved.
    pub is_draft: bool,
    /// Whether its file has changed something that he had changed too.
    pub is_overruled: bool,
    /// Whether it had a file, which has been deleted.
    pub has_lost_its_file: bool,
    /// What is wrong with its file.
    pub problems: Option<Problems>,
}

pub trait Shelving {
    /// The built-in ones, and then his own.
    fn entries(&self) -> Vec<ShelfEntry>;
    fn entry(&self, source: &Source) -> Option<ShelfEntry>;
    fn open_entry(&self) -> ShelfEntry;
    /// How it differs from its saved version, or from what it was made from.
    fn changes(&self, source: &Source) -> Vec<String>;
    fn earlier_versions(&self) -> Vec<Result<EarlierEntry, Problems>>;
    /// Writes a copy that nothing is tied to.
    fn export(&self, source: &Source, path: &Path) -> Result<(), Problems>;

    fn open(&mut self, source: &Source) -> Result<(), Problems>;
    fn open_file(&mut self, path: &Path) -> Result<(), Problems>;
    /// Gives the source of the copy.
    fn copy(&mut self, source: &Source) -> Result<Source, Problems>;
    /// Makes a visitor his own. Gives the source that it then has.
    fn adopt(&mut self, source: &Source) -> Result<Source, Problems>;
    fn rename(&mut self, source: &Source, name: &str) -> Result<(), Problems>;
    fn save(&mut self, source: &Source) -> Result<(), Problems>;
    /// Goes back to the saved version. One that has none is deleted.
    fn discard_draft(&mut self, source: &Source) -> Result<(), Problems>;
    fn delete(&mut self, source: &Source) -> Result<(), Problems>;
    /// Gives the source of what was brought back.
    fn bring_back(&mut self, earlier: &Path) -> Result<Source, Problems>;
    /// Decides between the open one's values and those that its file has put in their place.
    fn settle_conflict(&mut self, keeps_his: bool) -> Result<(), Problems>;
}

impl<T: Work> Shelving for Shelf<T> {
    fn entries(&self) -> Vec<ShelfEntry> {
        self.all().map(|document| self.entry_of(document)).collect()
    }

    fn entry(&self, source: &Source) -> Option<ShelfEntry> {
        self.get(source).ok().map(|document| self.entry_of(document))
    }

    fn open_entry(&self) -> ShelfEntry {
        self.entry_of(&self.open)
    }

    fn changes(&self, source: &Source) -> Vec<String> {
        let Ok(Document { base, work, .. }) = self.get(source) else { return Vec::new() };
        if work == base {
            return Vec::new();
        }
        let changes = work.changes_from(base);
        if changes.is_empty() && source.file().is_some() {
            return vec!["Changed its name or its wording".to_owned()];
        }
        changes
    }

    fn earlier_versions(&self) -> Vec<Result<EarlierEntry, Problems>> {
        self.list_earlier()
    }

    fn export(&self, source: &Source, path: &Path) -> Result<(), Problems> {
        Ok(files::write(path, self.get(source)?.work.to_toml())?)
    }

    fn open(&mut self, source: &Source) -> Result<(), Problems> {
        if *source != self.open.source {
            self.open_document(self.get(source)?.clone());
        }
        Ok(())
    }

    fn open_file(&mut self, path: &Path) -> Result<(), Problems> {
        let source = self.add_file(path)?;
        self.open(&source)
    }

    fn copy(&mut self, source: &Source) -> Result<Source, Problems> {
        let original = self.get(source)?;
        let copy = Document { base: original.work.clone(), ..self.as_new_draft(original) };
        let source = copy.source.clone();
        self.keep(copy);
        Ok(source)
    }

    fn adopt(&mut self, source: &Source) -> Result<Source, Problems> {
        if *source != Source::Visitor {
            return Ok(source.clone());
        }
        self.open = self.as_new_draft(self.get(source)?);
        self.keep(self.open.clone());
        Ok(self.open.source.clone())
    }

    fn rename(&mut self, source: &Source, name: &str) -> Result<(), Problems> {
        let name = name.trim();
        let mut document = self.own_document(source)?;
        if name.is_empty() || name.chars().count() > LONGEST_NAME {
            return Err(Problems::new(format!("A name has 1 to {LONGEST_NAME} letters.")));
        }
        if self.is_taken(name, source) {
            return Err(Problems::new(format!("Another {} is called “{name}”.", T::KIND)));
        }
        if let Some(path) = source.file().filter(|_| document.problems.is_none()) {
            document.base.set_name(name);
            document.base.save(path)?;
        }
        document.work.set_name(name);
        document.overruled.iter_mut().for_each(|his| his.set_name(name));
        self.keep(document);
        Ok(())
    }

    fn save(&mut self, source: &Source) -> Result<(), Problems> {
        self.save_part(source, None)
    }

    fn discard_draft(&mut self, source: &Source) -> Result<(), Problems> {
        let document = self.own_document(source)?;
        if !source.file().is_some_and(files::exists) {
            return self.delete(source);
        }
        self.set_aside(&document, SetAside::Discarded)?;
        self.keep(Document { work: document.base.clone(), overruled: None, ..document });
        Ok(())
    }

    fn delete(&mut self, source: &Source) -> Result<(), Problems> {
        let document = self.own_document(source)?;
        self.set_aside(&document, SetAside::Deleted)?;
        if let Some(path) = source.file() {
            if files::exists(path) {
                files::remove(path)?;
            }
            self.elsewhere.retain(|other| other != path);
            self.files.forget(path);
        }
        self.drafts.remove(source)?;
        if self.open.source == *source {
            let made_from = T::built_in().iter().find(|stock| stock.base == document.base);
            self.open_document(made_from.unwrap_or(Self::usual()).clone());
        }
        self.refresh();
        Ok(())
    }

    fn bring_back(&mut self, earlier: &Path) -> Result<Source, Problems> {
        self.bring_back_from(earlier)
    }

    fn settle_conflict(&mut self, keeps_his: bool) -> Result<(), Problems> {
        let mut document = self.open.clone();
        let Some(his) = document.overruled.take() else { return Ok(()) };
        if keeps_his {
            document.work = his;
        } else {
            self.set_aside(&Document { work: his, ..document.clone() }, SetAside::Discarded)?;
        }
        if document.source.is_own() {
            self.keep(document);
        } else {
            self.open = document;
        }
        Ok(())
    }
}

impl<T: Work> Shelf<T> {
    fn entry_of(&self, document: &Document<T>) -> ShelfEntry {
        let is_missing = |file: &Path| !files::exists(file);
        let has_lost_its_file = document.problems.is_some()
            && document.source.file().is_none_or(is_missing)
            && document.source.is_own();
        ShelfEntry {
            item: Item { kind: T::KIND, source: document.source.clone() },
            title: self.title(document),
            summary: document.work.summary().to_owned(),
            is_draft: document.is_draft() || has_lost_its_file,
            has_lost_its_file,
            is_overruled: document.overruled.is_some(),
            problems: document.problems.clone().filter(|_| !has_lost_its_file),
        }
    }

    fn own_document(&self, source: &Source) -> Result<Document<T>, Problems> {
        if !source.is_own() {
            return Err(Problems::new(format!("That {} is not yours. Copy it first.", T::KIND)));
        }
        self.get(source).cloned()
    }

    /// Saves `part` and leaves the rest of the work as a draft, or with none saves it all.
    pub fn save_part(&mut self, source: &Source, part: Option<T>) -> Result<(), Problems> {
        let document = self.own_document(source)?;
        let old_file = source.file().filter(|path| files::exists(path));
        if document.overruled.is_some() {
            return Err(Problems::new("Say first whether to keep your values or the file's."));
        }
        if let (Some(problems), Some(_)) = (&document.problems, old_file) {
            return Err(problems.clone());
        }
        let path =
            source.file().map_or_else(|| self.new_path(&document.work), |file| Ok(file.into()))?;
        if old_file.is_some() && document.is_draft() {
            let old = Document::unchanged(source.clone(), document.base.clone());
            self.set_aside(&old, SetAside::SavedOver)?;
        }
        path.parent().map_or(Ok(()), files::create_folder)?;
        part.as_ref().unwrap_or(&document.work).save(&path)?;

        let (saved, _) = T::load(&path.to_string_lossy())?;
        let mut now = Document::unchanged(Source::File(path), saved.clone());
        if let Some(part) = part {
            now.work = Document { base: part, ..document }.over(&saved).work;
        }
        if self.open.source == *source {
            self.open = now.clone();
        }
        self.drafts.remove(source)?;
        self.keep(now);
        self.refresh();
        Ok(())
    }

    fn new_path(&self, work: &T) -> Result<PathBuf, Problems> {
        let no_folder = || Problems::new("There is no home folder to save in.");
        let library = &self.folders.as_ref().ok_or_else(no_folder)?.library;
        let wanted = library.join(format!("{}.toml", file_stem_for(work.name())));
        Ok(files::numbered_paths(&wanted).find(|path| !files::exists(path)).unwrap_or_default())
    }
}
