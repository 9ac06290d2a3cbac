//! Notices when a file is saved, however the editor goes about it.
//!
//! Editors write in place, or write a copy and rename it over the original, or delete and create.
//! A watch on the file itself is lost by the last two, so this compares contents instead. The
//! handful of small files behind a bout cost microseconds to read, and reading also works where
//! change notifications do not: network drives, containers and symbolic links.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::RequestRedraw;

use super::Workbench;

const BETWEEN_LOOKS: Duration = Duration::from_millis(150);

pub(super) fn plugin(app: &mut App) {
    app.add_systems(PreUpdate, follow_files.run_if(resource_exists::<Workbench>));
}

fn follow_files(
    mut watcher: Local<Watcher>,
    mut last_look: Local<Duration>,
    time: Res<Time<Real>>,
    mut bench: ResMut<Workbench>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if time.elapsed() >= *last_look + BETWEEN_LOOKS {
        *last_look = time.elapsed();
        watcher.follow(&mut bench);
    }
    // An idle window would otherwise sleep long past the second look.
    if watcher.files.iter().any(|file| file.glimpsed != file.known) {
        redraw.write(RequestRedraw);
    }
}

/// Enough to tell that a file is past the size that the loader accepts.
const MOST_BYTES: u64 = 2 << 20;

/// A file's bytes, or `None` while it is missing or unreadable.
type Contents = Option<Vec<u8>>;

fn read(path: &Path) -> Contents {
    let mut bytes = Vec::new();
    File::open(path).ok()?.take(MOST_BYTES).read_to_end(&mut bytes).ok()?;
    Some(bytes)
}

#[derive(Debug)]
struct Watched {
    path: PathBuf,
    /// What was last reported.
    known: Contents,
    /// What the last look found.
    glimpsed: Contents,
}

/// A set of files, and what they held when last seen.
#[derive(Debug, Default)]
pub struct Watcher {
    files: Vec<Watched>,
}

impl Watcher {
    /// Reloads the design if any of its files has been saved.
    pub fn follow(&mut self, bench: &mut Workbench) {
        self.watch(bench.saved().files());
        if !self.look().is_empty() {
            bench.reload();
        }
    }

    /// Watches exactly these files. Those already watched keep what is known of them.
    fn watch(&mut self, paths: &[PathBuf]) {
        self.files.retain(|file| paths.contains(&file.path));
        for path in paths {
            if self.files.iter().all(|file| file.path != *path) {
                let known = read(path);
                self.files.push(Watched { path: path.clone(), glimpsed: known.clone(), known });
            }
        }
    }

    /// The files that have changed, and then stayed the same for two looks running.
    ///
    /// Waiting for the second look passes over the moment when a file is empty or half written.
    fn look(&mut self) -> Vec<PathBuf> {
        let mut saved = Vec::new();
        for file in &mut self.files {
            let found = read(&file.path);
            if found == file.glimpsed && found != file.known {
                file.known.clone_from(&found);
                saved.push(file.path.clone());
            }
            file.glimpsed = found;
        }
        saved
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    fn watching(text: &str) -> (tempfile::TempDir, PathBuf, Watcher) {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("house.toml");
        fs::write(&path, text).unwrap();
        let mut watcher = Watcher::default();
        watcher.watch(std::slice::from_ref(&path));
        (folder, path, watcher)
    }

    #[test]
    fn every_save_by_rename_is_reported_once() {
        let (folder, path, mut watcher) = watching("one");
        for text in ["two", "six"] {
            let copy = folder.path().join("house.toml~");
            fs::write(&copy, text).unwrap();
            fs::rename(&copy, &path).unwrap();
            let reports: Vec<_> = (0..4).flat_map(|_| watcher.look()).collect();
            assert_eq!(reports, std::slice::from_ref(&path));
        }
    }

    #[test]
    fn a_file_is_not_reported_while_it_is_still_being_written() {
        let (_folder, path, mut watcher) = watching("drop_on = 1");
        for text in ["", "drop_", "drop_on = 2"] {
            fs::write(&path, text).unwrap();
            assert!(watcher.look().is_empty());
        }
        assert_eq!(watcher.look(), [path]);
    }
}
