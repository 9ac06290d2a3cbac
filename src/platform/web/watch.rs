//! Notices when this tab or another saves a file.

use std::{convert::Infallible, path::PathBuf, time::Duration};

use super::files::change_count;
use crate::platform::watch::WatchStatus;

/// Each file or folder, and how often it had changed when it was last looked at.
pub struct FileWatcher(Vec<(PathBuf, u32)>);

impl FileWatcher {
    /// The page itself wakes the window when another tab saves a file.
    #[expect(clippy::unnecessary_wraps, reason = "on a disk it can fail")]
    pub fn new(files: &[PathBuf], _wake: impl Fn()) -> Result<Self, Infallible> {
        Ok(Self(files.iter().map(|file| (file.clone(), change_count(file))).collect()))
    }

    /// Reports each save once.
    pub fn poll(&mut self, _now: Duration) -> WatchStatus {
        let mut status = WatchStatus::Unchanged;
        for (file, count) in &mut self.0 {
            if std::mem::replace(count, change_count(file)) != *count {
                status = WatchStatus::Saved;
            }
        }
        status
    }
}
