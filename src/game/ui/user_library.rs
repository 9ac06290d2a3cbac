//! The user's own fighters, doctrines and bouts, listed beside the built-in ones wherever one is chosen.
//!
//! It is kept in egui's context, as fonts are, so that any list can reach it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use bevy_egui::egui::{Context, Id, Ui};

use super::widgets;
use crate::content::{FileKind, Import, Library};
use crate::{combat::Host, platform::files, replay::Replay, table::capitalised};

/// The folder is read again when a list is this many seconds old.
const SECONDS_KEPT: f64 = 1.0;

#[derive(Clone)]
pub struct UserLibrary {
    folder: PathBuf,
    files: Arc<[OwnFile]>,
    read_at: f64,
}

struct OwnFile {
    path: PathBuf,
    /// A saved bout has none.
    kind: Option<FileKind>,
    /// The game of a fighter who can be read.
    host: Option<Host>,
}

/// Something to choose: built in, or a file of the user's.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// The name or path that loads it.
    pub source: String,
    pub label: String,
    pub summary: String,
    pub is_own: bool,
    /// The only game that it is for, if it is the user's own fighter.
    host: Option<Host>,
}

impl UserLibrary {
    pub fn install(context: &Context, folder: &Path) {
        let library = Self { folder: folder.to_owned(), files: Arc::default(), read_at: f64::MIN };
        context.data_mut(|data| _ = data.insert_temp(Id::NULL, library));
    }

    pub fn folder(context: &Context) -> Option<PathBuf> {
        context.data(|data| data.get_temp::<Self>(Id::NULL)).map(|library| library.folder)
    }

    /// The user's files of one kind, then the built-in ones, as far as they are for `host`.
    fn list(context: &Context, kind: FileKind, host: Host) -> Vec<Listing> {
        let built_in =
            Library::standard().list_for(kind, host).into_iter().map(|listing| Listing {
                source: listing.name.into(),
                label: label_of_built_in(listing.name),
                summary: listing.summary,
                is_own: false,
                host: None,
            });
        let own = Self::own(context, Some(kind)).into_iter();
        own.filter(|listing| listing.host.is_none_or(|own| own == host)).chain(built_in).collect()
    }

    /// The user's files of one kind, or with none, his saved bouts.
    pub fn own(context: &Context, kind: Option<FileKind>) -> Vec<Listing> {
        let Some(mut library) = context.data(|data| data.get_temp::<Self>(Id::NULL)) else {
            return Vec::new();
        };
        let now = context.input(|input| input.time);
        if now > library.read_at + SECONDS_KEPT {
            library.files = read_folder(&library.folder);
            library.read_at = now;
            context.data_mut(|data| _ = data.insert_temp(Id::NULL, library.clone()));
        }
        let listing = |OwnFile { path, host, .. }: &OwnFile| Listing {
            source: path.display().to_string(),
            label: path.file_stem().unwrap_or_default().to_string_lossy().into(),
            summary: path.display().to_string(),
            is_own: true,
            host: *host,
        };
        library.files.iter().filter(|file| file.kind == kind).map(listing).collect()
    }

    /// Where to read each of these files from. In a browser, those that a design can name go into the
    /// library, to be there after a reload. None takes the place of a file of his.
    pub fn take_in(library: &Path, paths: Vec<PathBuf>) -> Vec<PathBuf> {
        let (to_keep, others): (Vec<_>, Vec<_>) =
            paths.into_iter().partition(|path| files::is_temporary(path) && is_readable(path));
        keep_together(library, to_keep).into_iter().chain(others).collect()
    }

    /// The rows of a list of everything of one kind for `host`, with `current` lit. Returns what
    /// loads the one that was clicked.
    pub fn pick(ui: &mut Ui, kind: FileKind, host: Host, current: &str) -> Option<String> {
        let listings = Self::list(ui.ctx(), kind, host);
        let mut picked = None;
        for group in listings.chunk_by(|a, b| a.is_own == b.is_own) {
            if listings[0].is_own {
                widgets::section(ui, if group[0].is_own { "Mine" } else { "Built in" });
            }
            for Listing { source, label, summary, .. } in group {
                let row = ui.selectable_label(current == source || current == label, label);
                picked = picked.or(row.on_hover_text(summary).clicked().then(|| source.clone()));
            }
        }
        picked
    }
}

/// "Dire wolf" for `d20-dire-wolf`, since a list is of one game only.
fn label_of_built_in(name: &str) -> String {
    name.strip_prefix("d20-").map_or(name.into(), |rest| capitalised(&rest.replace('-', " ")))
}

fn is_readable(path: &Path) -> bool {
    if Import::can_read(path) {
        Import::read(path).is_ok()
    } else {
        files::has_extension(path, files::CONTENT_EXTENSIONS) && Library::file_kind(path).is_ok()
    }
}

/// Copies files into `library`. They may name one another, so if several come at once and a name
/// is taken, they all keep their names in a folder of their own.
fn keep_together(library: &Path, paths: Vec<PathBuf>) -> Vec<PathBuf> {
    let bytes = |path: &Path| files::peek(path, u64::MAX);
    let within = |folder: &Path, path: &Path| folder.join(path.file_name().unwrap_or_default());
    let has_room = |folder: &PathBuf| {
        let fits = |path: &PathBuf| {
            let place = within(folder, path);
            !files::exists(&place) || bytes(&place) == bytes(path)
        };
        paths.len() == 1 || paths.iter().all(fits)
    };
    let inner = (2..=u32::MAX).map(|number| library.join(format!("Dropped {number}")));
    let folder = [library.to_owned()].into_iter().chain(inner).find(has_room).unwrap_or_default();
    files::create_folder(&folder).ok();
    let keep = |path: PathBuf| files::add(&within(&folder, &path), &bytes(&path)).unwrap_or(path);
    paths.into_iter().map(keep).collect()
}

fn read_folder(folder: &Path) -> Arc<[OwnFile]> {
    files::list_visible(folder).into_iter().filter_map(identify).collect()
}

fn identify(path: PathBuf) -> Option<OwnFile> {
    let (kind, host) = match path.extension()?.to_str()?.to_lowercase().as_str() {
        "json" if Replay::is_replay(&path) => (None, None),
        // A character sheet is too large to read each time.
        "gcs" => (Some(FileKind::Fighter), Some(Host::ThreeD6)),
        "txt" | "md" => (Some(FileKind::Fighter), Some(Import::read(&path).ok()?.fighter.host())),
        "toml" => {
            let kind = Library::file_kind(&path).ok()?;
            let load = || Library::standard().fighter(&path.to_string_lossy()).ok();
            let fighter = (kind == FileKind::Fighter).then(load).flatten();
            (Some(kind), fighter.map(|fighter| fighter.host()))
        }
        _ => return None,
    };
    Some(OwnFile { path, kind, host })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn files_that_come_in_never_take_the_place_of_his_and_still_find_one_another() {
        let [library, outside] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let (library, his) = (library.path(), library.path().join("house.toml"));
        std::fs::write(&his, "his").unwrap();
        let [rule, fight] = ["house.toml", "cave.toml"].map(|name| outside.path().join(name));
        for file in [&rule, &fight] {
            std::fs::write(file, "theirs").unwrap();
        }
        assert_eq!(keep_together(library, vec![rule.clone()]), [library.join("house-2.toml")]);
        let together = ["house.toml", "cave.toml"].map(|name| library.join("Dropped 2").join(name));
        assert_eq!(keep_together(library, vec![rule, fight]), together);
        assert_eq!(std::fs::read_to_string(his).unwrap(), "his");
    }

    #[test]
    fn each_file_is_listed_with_its_kind_before_the_built_in_ones() {
        let folder = tempfile::tempdir().unwrap();
        let context = Context::default();
        for (name, text) in [
            ("harsh.toml", "[stamina]\ndrop_on = 2"),
            ("bo.toml", "name = 'Bo'\nst = 9"),
            ("al.toml", "host = 'd20'\nname = 'Al'\nclass = 'rogue'"),
            ("war drama.json", r#"{ "format": 2, "winded": "0.1.0" }"#),
            ("everything.json", r#"{ "format": 1, "contents": {} }"#),
            ("notes.txt", ""),
        ] {
            std::fs::write(folder.path().join(name), text).unwrap();
        }
        UserLibrary::install(&context, folder.path());
        let labels = |listings: Vec<Listing>| {
            listings.into_iter().take(2).map(|listing| listing.label).collect::<Vec<_>>()
        };
        let listed = |kind, host| labels(UserLibrary::list(&context, kind, host));
        assert_eq!(listed(FileKind::Ruleset, Host::ThreeD6), ["harsh", "none"]);
        assert_eq!(listed(FileKind::Fighter, Host::ThreeD6), ["bo", "fi-tor"]);
        assert_eq!(listed(FileKind::Fighter, Host::D20), ["al", "Fighter"]);
        assert_eq!(labels(UserLibrary::own(&context, None)), ["war drama"]);
    }
}
