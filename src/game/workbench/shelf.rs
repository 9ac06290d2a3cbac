//! All the rules, or all the fights, and the one that is open.
//!
//! The disk is the truth, since another window may be writing to it: [`Shelf::refresh`] reads it, and
//! each change is written to it at once.

use std::path::{Path, PathBuf};

use super::document::{Document, Source};
use super::{drafts::Drafts, loaded_files::LoadedFiles, work::Work};
use crate::content::{Problems, same_name};
use crate::game::storage::{ShelfFolders, now_in_millis};
use crate::platform::files;

pub struct Shelf<T> {
    pub folders: Option<ShelfFolders>,
    pub open: Document<T>,
    /// His own: those with files, and then those with none.
    own: Vec<Document<T>>,
    pub drafts: Drafts<T>,
    pub files: LoadedFiles<T>,
    /// Files that he has opened from outside his library.
    pub elsewhere: Vec<PathBuf>,
    /// How often another has been opened.
    pub openings: u64,
    /// How often anything on it has changed.
    pub revision: u64,
    /// Why the last draft could not be written, if it could not.
    pub write_failure: Option<Problems>,
}

impl<T: Work> Shelf<T> {
    pub fn new(folders: Option<ShelfFolders>) -> Self {
        let mut shelf = Self {
            drafts: Drafts::new(folders.clone()),
            folders,
            open: Self::usual().clone(),
            own: Vec::new(),
            files: LoadedFiles::default(),
            elsewhere: Vec::new(),
            openings: 0,
            revision: 0,
            write_failure: None,
        };
        shelf.refresh();
        shelf
    }

    pub fn usual() -> &'static Document<T> {
        let source = Source::BuiltIn(T::USUAL.into());
        T::built_in().iter().find(|stock| stock.source == source).expect("it is built in")
    }

    /// The built-in ones, and then his own.
    pub fn all(&self) -> impl Iterator<Item = &Document<T>> + Clone {
        T::built_in().iter().chain(&self.own)
    }

    pub fn get(&self, source: &Source) -> Result<&Document<T>, Problems> {
        let mut documents = [&self.open].into_iter().chain(self.all());
        let gone = || Problems::new(format!("That {} is no longer in your library.", T::KIND));
        documents.find(|document| document.source == *source).ok_or_else(gone)
    }

    /// Its name, with whatever it takes to tell it from another of that name.
    pub fn title(&self, document: &Document<T>) -> String {
        let name = Some(document.work.name().trim()).filter(|name| !name.is_empty());
        let name = name.unwrap_or("Untitled");
        let before_it = self.all().take_while(|other| other.source != document.source);
        let mut namesakes = before_it.filter(|other| same_name(other.work.name(), name));
        match &document.source {
            Source::BuiltIn(_) => name.to_owned(),
            Source::Visitor
                if namesakes.clone().any(|namesake| namesake.work.is_same_as(&document.work)) =>
            {
                name.to_owned()
            }
            source => match (namesakes.next(), namesakes.count()) {
                (None, _) => name.to_owned(),
                _ if *source == Source::Visitor => format!("{name} (another version)"),
                (Some(first), 0) if !first.source.is_own() => format!("{name} (mine)"),
                (_, more) => format!("{name} ({})", more + 2),
            },
        }
    }

    /// Whether anything but `source` goes by `name`.
    pub fn is_taken(&self, name: &str, source: &Source) -> bool {
        self.all().any(|other| other.source != *source && same_name(other.work.name(), name))
    }

    /// Reads whatever has been saved since, here or anywhere else.
    pub fn refresh(&mut self) {
        self.drafts.read();
        let with_drafts = self.drafts.iter().filter_map(|draft| draft.source.file());
        let known: Vec<_> = with_drafts.map(Path::to_owned).chain(self.elsewhere.clone()).collect();
        self.files.load(self.library_files(), &known);

        let mut own = Vec::new();
        for (path, file) in self.files.iter() {
            let source = Source::File(path.clone());
            let draft = self.drafts.iter().find(|draft| draft.source == source);
            let document = match (draft, &file.last_good) {
                (Some(draft), Some(saved)) => draft.over(saved),
                (Some(draft), None) => draft.clone(),
                (None, Some(saved)) => Document::unchanged(source, saved.clone()),
                (None, None) => continue,
            };
            if !document.is_draft() {
                // Its changes are in the file now. If this fails, it is tried again next time.
                self.drafts.remove(&document.source).ok();
            }
            own.push(Document { problems: file.problems.clone(), ..document });
        }
        own.extend(self.drafts.iter().filter(|draft| draft.source.file().is_none()).cloned());
        if own != self.own {
            self.own = own;
            self.revision += 1;
            self.follow_open();
        }
    }

    /// Another window may have changed it, saved it for the first time, or deleted it.
    fn follow_open(&mut self) {
        let open = &self.open;
        let by_source = self.own.iter().find(|document| document.source == open.source);
        let by_work = || self.own.iter().find(|own| open.work.named(own.work.name()) == own.work);
        match by_source.or_else(|| by_work().filter(|_| matches!(open.source, Source::Unsaved(_))))
        {
            _ if !open.source.is_own() => {}
            Some(document) => self.open = document.clone(),
            None => {
                self.open.problems = Some(Problems::new("It has been deleted."));
            }
        }
    }

    /// The library's own folder and those in it, to one level.
    pub fn library_folders(&self) -> Vec<PathBuf> {
        let Some(ShelfFolders { library, .. }) = &self.folders else { return Vec::new() };
        let inside = files::list_visible(library).into_iter().filter(|path| files::is_folder(path));
        [library.clone()].into_iter().chain(inside).collect()
    }

    fn library_files(&self) -> Vec<PathBuf> {
        let folders = self.library_folders();
        let paths = folders.iter().flat_map(|folder| files::list_visible(folder));
        paths.filter(|path| files::has_extension(path, &["toml"]) && files::is_file(path)).collect()
    }

    /// What is wrong with each file and draft that is in no list.
    pub fn unreadable(&self) -> impl Iterator<Item = &Problems> {
        let never_loaded = self.files.iter().filter(|(_, file)| file.last_good.is_none());
        never_loaded.filter_map(|(_, file)| file.problems.as_ref()).chain(self.drafts.unreadable())
    }

    /// Puts `document` on the shelf, in place of what had its source.
    pub fn keep(&mut self, mut document: Document<T>) {
        if document.source.file().is_none() {
            document.problems = None;
        }
        let written = if document.is_draft() {
            self.drafts.write(&document)
        } else {
            self.drafts.remove(&document.source)
        };
        self.write_failure = written.err();
        if document.source == self.open.source {
            self.open = document.clone();
        }
        match self.own.iter_mut().find(|known| known.source == document.source) {
            Some(known) => *known = document,
            None => self.own.push(document),
        }
        self.revision += 1;
    }

    /// Changes the open one. If that is not his own, the change goes into a new draft.
    pub fn change_open(&mut self, work: T) {
        if work == self.open.work {
            return;
        }
        let is_renamed = work.name() != self.open.work.name();
        if !self.open.source.is_own() {
            self.open = self.as_new_draft(&self.open);
        }
        let mut work = if is_renamed { work } else { work.named(self.open.work.name()) };
        if self.open.work.summary().is_empty() && work.summary() == self.open.base.summary() {
            work.drop_description();
        }
        // He has gone on from the file's values, so his earlier ones are no longer in question.
        self.keep(Document { work, overruled: None, ..self.open.clone() });
    }

    /// A copy of `document` that is his own, under a name that nothing else has.
    pub fn as_new_draft(&self, document: &Document<T>) -> Document<T> {
        let mut work = document.work.named(&self.own_name_for(document.work.name()));
        if !document.source.is_own() {
            work.drop_description();
        }
        Document { work, ..Document::unchanged(new_source(), document.base.clone()) }
    }

    /// "My pool" for `house-pool`, or else "My pool 2".
    fn own_name_for(&self, name: &str) -> String {
        let words = match name.strip_prefix("house-").or(name.strip_prefix("d20-")).unwrap_or(name)
        {
            "none" => "rule".to_owned(),
            name => name.trim_start_matches("My ").replace('-', " "),
        };
        self.free_name(&format!("My {words}"))
    }

    /// `name`, with a number after it if it is taken.
    pub fn free_name(&self, name: &str) -> String {
        let numbered = name.rsplit_once(' ').filter(|(_, last)| last.parse::<u32>().is_ok());
        let stem = numbered.map_or(name, |(stem, _)| stem);
        let others = (2..=self.own.len() + 3).map(|number| format!("{stem} {number}"));
        let mut names = [name.to_owned()].into_iter().chain(others);
        names.find(|name| !self.is_taken(name, &Source::Visitor)).unwrap_or_default()
    }

    pub fn open_document(&mut self, document: Document<T>) {
        self.open = document;
        self.openings += 1;
        self.revision += 1;
    }

    /// Puts the file at `path` on the shelf, if it is not there yet.
    pub fn add_file(&mut self, path: &Path) -> Result<Source, Problems> {
        T::load(&path.to_string_lossy())?;
        self.refresh();
        let is_same = |known: &&Path| files::real_path(known) == files::real_path(path);
        let known = self.own.iter().filter_map(|document| document.source.file()).find(is_same);
        let path = known.map_or_else(|| files::absolute(path), Path::to_owned);
        if known.is_none() {
            self.elsewhere.push(path.clone());
            self.refresh();
        }
        Ok(Source::File(path))
    }

    /// Makes `document`, which is a step of undo or redo, the open one.
    pub fn step_to(&mut self, document: Document<T>) {
        if document == self.open {
            return;
        }
        let left = std::mem::replace(&mut self.open, document.clone()).source;
        if left != document.source {
            self.write_failure = self.drafts.remove(&left).err();
            self.own.retain(|known| known.source != left);
        }
        if document.source.is_own() {
            self.keep(document);
        }
        self.revision += 1;
    }
}

/// Its draft sorts after every earlier one, and no other window can have chosen the same.
pub fn new_source() -> Source {
    Source::Unsaved(format!("{}-{:08x}", now_in_millis(), rand::random::<u32>()))
}
