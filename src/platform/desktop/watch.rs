//! Notices when a file is saved, however the editor goes about it.
//!
//! Editors write in place, or rename a copy over the original, or delete and create. A watch on the
//! file itself would be lost by the last two, so it is the file's folder that is watched.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use notify::{Config, Event, EventKindMask, RecommendedWatcher, RecursiveMode, Watcher};

use crate::platform::watch::WatchStatus;

/// A file must be left alone this long, which passes over the moment when it is half written.
const QUIET_TIME: Duration = Duration::from_millis(150);

/// Watches a set of files and folders until it is dropped.
pub struct FileWatcher {
    _watcher: RecommendedWatcher,
    has_changed: Arc<AtomicBool>,
    changed_at: Option<Duration>,
}

impl FileWatcher {
    /// Starts watching. `wake` is called from another thread when there is a reason to [`Self::poll`].
    pub fn new(files: &[PathBuf], wake: impl Fn() + Send + 'static) -> notify::Result<Self> {
        // A link can be pointed elsewhere, and the file that it points to can be saved.
        let targets = files.iter().filter_map(|file| file.canonicalize().ok());
        let paths = files.iter().cloned().chain(targets);
        let (folders, files): (Vec<_>, Vec<_>) = paths.filter_map(|path| locate(&path)).unzip();

        let has_changed = Arc::new(AtomicBool::new(false));
        let flag = Arc::clone(&has_changed);
        let is_watched = move |path: &PathBuf| {
            files.iter().any(|file| file.starts_with(path) || path.starts_with(file))
        };
        let on_event = move |event: notify::Result<Event>| {
            if event.is_ok_and(|event| event.need_rescan() || event.paths.iter().any(&is_watched)) {
                flag.store(true, Relaxed);
                wake();
            }
        };
        // Reading a file is an event too, unless it is left out like this.
        let config = Config::default().with_event_kinds(EventKindMask::CORE);
        let mut watcher = RecommendedWatcher::new(on_event, config)?;
        for folder in folders {
            watcher.watch(&folder, RecursiveMode::NonRecursive)?;
        }
        Ok(Self { _watcher: watcher, has_changed, changed_at: None })
    }

    /// Reports each save once. `now` is the time since any fixed moment.
    pub fn poll(&mut self, now: Duration) -> WatchStatus {
        if self.has_changed.swap(false, Relaxed) {
            self.changed_at = Some(now);
        }
        match self.changed_at.take_if(|changed_at| now >= *changed_at + QUIET_TIME) {
            Some(_) => WatchStatus::Saved,
            None if self.changed_at.is_some() => WatchStatus::BeingWritten,
            None => WatchStatus::Unchanged,
        }
    }
}

/// The folder that `file` is, or else the nearest above it that exists, and the path that its events will give the file.
fn locate(file: &Path) -> Option<(PathBuf, PathBuf)> {
    let file = std::path::absolute(file).ok()?;
    let folder = file.ancestors().find(|folder| folder.is_dir())?;
    let real_folder = folder.canonicalize().ok()?;
    let real_file = real_folder.join(file.strip_prefix(folder).ok()?);
    Some((real_folder, real_file))
}

#[cfg(test)]
mod tests {
    use std::{fs, sync::mpsc};

    use super::*;

    /// A watcher of `file`, and a function that returns once the watcher has been told of a change.
    fn watch(file: &Path) -> (FileWatcher, impl Fn() + use<>) {
        let (sender, wakes) = mpsc::channel();
        let watcher = FileWatcher::new(&[file.to_owned()], move || _ = sender.send(())).unwrap();
        (watcher, move || {
            wakes.recv_timeout(Duration::from_mins(1)).expect("no change was noticed");
            // One save may be told several times, and none of those must pass for the next.
            while wakes.recv_timeout(QUIET_TIME).is_ok() {}
        })
    }

    fn save_by_rename(file: &Path) {
        let copy = file.with_extension("new");
        fs::write(&copy, "drop_on = 2").unwrap();
        fs::rename(&copy, file).unwrap();
    }

    #[test]
    fn a_file_is_reported_once_after_it_has_been_left_alone() {
        let folder = tempfile::tempdir().unwrap();
        let (mut watcher, _) = watch(&folder.path().join("house.toml"));
        for step in 0..3 {
            watcher.has_changed.store(true, Relaxed);
            assert_eq!(watcher.poll(QUIET_TIME * step), WatchStatus::BeingWritten);
        }
        assert_eq!(watcher.poll(QUIET_TIME * 3), WatchStatus::Saved);
        assert_eq!(watcher.poll(QUIET_TIME * 4), WatchStatus::Unchanged);
    }

    #[test]
    fn a_save_in_place_or_by_rename_is_noticed_even_after_the_file_has_been_replaced() {
        let in_place = |file: &Path| fs::write(file, "drop_on = 3").unwrap();
        for save in [in_place, save_by_rename] {
            let folder = tempfile::tempdir().unwrap();
            let file = folder.path().join("house.toml");
            fs::write(&file, "drop_on = 1").unwrap();
            let (watcher, await_change) = watch(&file);
            for save in [save_by_rename, save] {
                save(&file);
                await_change();
                assert!(watcher.has_changed.swap(false, Relaxed));
            }
        }
    }

    #[test]
    fn a_new_file_in_a_watched_folder_is_noticed() {
        let folder = tempfile::tempdir().unwrap();
        let (watcher, await_change) = watch(folder.path());
        fs::write(folder.path().join("house.toml"), "drop_on = 1").unwrap();
        await_change();
        assert!(watcher.has_changed.load(Relaxed));
    }

    #[test]
    #[cfg(unix)]
    fn a_save_of_the_file_behind_a_link_is_noticed() {
        let [here, there] = [(); 2].map(|()| tempfile::tempdir().unwrap());
        let link = here.path().join("link.toml");
        let file = there.path().join("house.toml");
        fs::write(&file, "drop_on = 1").unwrap();
        std::os::unix::fs::symlink(&file, &link).unwrap();
        let (mut watcher, await_change) = watch(&link);
        save_by_rename(&file);
        await_change();
        assert_eq!(watcher.poll(Duration::ZERO), WatchStatus::BeingWritten);
    }
}
