//! Notices when one part of Winded saves a file that another has open. Nothing else can change one.

use std::{convert::Infallible, path::PathBuf, time::Duration};

use super::files::write_count;
use crate::platform::watch::WatchStatus;

/// Each file, and how often it had been written when it was last looked at.
pub struct FileWatcher(Vec<(PathBuf, u32)>);

impl FileWatcher {
    /// A file is only written while the window is awake, so there is never a call to wake it.
    #[expect(clippy::unnecessary_wraps, reason = "on a disk it can fail")]
    pub fn new(files: &[PathBuf], _wake: impl Fn()) -> Result<Self, Infallible> {
        Ok(Self(files.iter().map(|file| (file.clone(), write_count(file))).collect()))
    }

    /// Reports each save once.
    pub fn poll(&mut self, _now: Duration) -> WatchStatus {
        let mut status = WatchStatus::Unchanged;
        for (file, count) in &mut self.0 {
            if std::mem::replace(count, write_count(file)) != *count {
                status = WatchStatus::Saved;
            }
        }
        status
    }
}
