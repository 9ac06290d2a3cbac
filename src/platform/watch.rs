//! Notices when a file is saved.

pub use super::system::watch::FileWatcher;

/// What has become of the watched files.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum WatchStatus {
    /// Nothing new.
    Unchanged,
    /// One has changed too recently to be read. Ask again soon.
    BeingWritten,
    /// One has changed, and then been left alone.
    Saved,
}
