//! Files on a disk.

use std::{
    collections::BTreeSet,
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
    sync::{
        Mutex, RwLock,
        atomic::{AtomicBool, Ordering::SeqCst},
    },
};

use atomic_write_file::AtomicWriteFile;

use crate::platform::files::{FileError, backup_paths, cannot};

/// The canonical path of each file that has been read. Recording them here, and not where
/// each is named, leaves no way to load an input that a command could then write over.
static FILES_READ: Mutex<BTreeSet<PathBuf>> = Mutex::new(BTreeSet::new());
static WRITES_REFUSED: AtomicBool = AtomicBool::new(false);
/// Each write holds a read lock for as long as its temporary file exists.
static WRITES_UNDER_WAY: RwLock<()> = RwLock::new(());

/// A file's bytes, unless there are more than `limit`.
pub(in crate::platform) fn read_within(path: &Path, limit: u64) -> io::Result<Option<Vec<u8>>> {
    FILES_READ.lock().expect("no holder panics").extend(path.canonicalize());
    if path.metadata().is_ok_and(|file| file.len() > limit) {
        return Ok(None);
    }
    // A pipe does not say how long it is, so the bytes are counted as well.
    let mut bytes = Vec::new();
    File::open(path)?.take(limit + 1).read_to_end(&mut bytes)?;
    Ok((bytes.len() as u64 <= limit).then_some(bytes))
}

/// Whether the file at `path` has been read, by any spelling or symbolic link.
pub fn has_been_read(path: &Path) -> bool {
    let files_read = FILES_READ.lock().expect("no holder panics");
    path.is_file() && path.canonicalize().is_ok_and(|path| files_read.contains(&path))
}

/// Up to `limit` bytes of the file that a write to `path` would replace; none if there is no such
/// file. This does not count as reading it.
pub fn peek(path: &Path, limit: u64) -> Vec<u8> {
    let mut bytes = Vec::new();
    if !is_stream(path) {
        File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)).ok();
    }
    bytes
}

/// Whether `path` is a pipe, a device, or a file that the shell has opened as a standard stream.
fn is_stream(path: &Path) -> bool {
    const STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];
    path.exists() && (!path.is_file() || STREAMS.iter().any(|stream| path.starts_with(stream)))
}

/// Replaces a file with contents that may be too large to hold in memory. If `fill` fails, the old file stays.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    let fill_buffered = |file: &mut dyn Write| {
        let mut buffer = BufWriter::new(RefusableWriter(file));
        fill(&mut buffer).and_then(|()| buffer.flush())
    };
    let written = match path.metadata() {
        // A rename would destroy a stream.
        _ if is_stream(path) => {
            File::options().append(true).open(path).and_then(|mut file| fill_buffered(&mut file))
        }
        // A rename needs only the folder's permission, but the file's says what its owner wants.
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        // Through a link, it is the file linked to that changes.
        _ => {
            let _under_way = WRITES_UNDER_WAY.read();
            fail_if_refused()
                .and_then(|()| {
                    AtomicWriteFile::open(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
                })
                .and_then(|mut file| fill_buffered(&mut file).and_then(|()| file.commit()))
        }
    };
    written.map_err(|error| cannot("write", path, error))
}

/// Makes every write fail from now on, even one under way, so that the old files stay.
pub fn refuse_writes() {
    WRITES_REFUSED.store(true, SeqCst);
}

pub fn are_writes_refused() -> bool {
    WRITES_REFUSED.load(SeqCst)
}

/// Returns once no write has a temporary file.
pub fn wait_for_writes() {
    drop(WRITES_UNDER_WAY.write());
}

fn fail_if_refused() -> io::Result<()> {
    if are_writes_refused() { Err(io::Error::other("Winded is stopping")) } else { Ok(()) }
}

struct RefusableWriter<'a>(&'a mut dyn Write);

impl Write for RefusableWriter<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        fail_if_refused().and_then(|()| self.0.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

/// Copies the file that a write to `path` would replace to `NAME.bak`, or else to the first of
/// `NAME.bak2`, `NAME.bak3`… that is free. Gives the copy's path, or `None` if nothing would be lost.
pub fn back_up(path: &Path) -> Result<Option<PathBuf>, FileError> {
    let is_at_risk =
        path.metadata().is_ok_and(|old| old.len() > 0 && !old.permissions().readonly());
    if !is_at_risk || is_stream(path) {
        return Ok(None);
    }
    fail_if_refused().map_err(|error| cannot("write", path, error))?;
    let backup =
        backup_paths(path).find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    if let Err(error) = fs::copy(path, &backup) {
        // Half a copy would pass for a whole one.
        fs::remove_file(&backup).ok();
        return Err(cannot("keep the old file as", &backup, error));
    }
    Ok(Some(backup))
}

/// Makes a folder and any above it, unless they are there already.
pub fn create_folder(path: &Path) -> Result<(), FileError> {
    fail_if_refused()
        .and_then(|()| fs::create_dir_all(path))
        .map_err(|error| cannot("make", path, error))
}

/// The paths of what is in a folder, in no order. A folder that cannot be read has none.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Whether the file will be gone once Winded is closed. On a disk, none is.
#[cfg(feature = "window")]
pub fn is_temporary(_: &Path) -> bool {
    false
}

/// Whether there is anything at `path`.
pub fn exists(path: &Path) -> bool {
    path.exists()
}

/// Whether `path` is an ordinary file, and so not a folder, a pipe or a device.
pub fn is_file(path: &Path) -> bool {
    path.is_file()
}

pub fn is_folder(path: &Path) -> bool {
    path.is_dir()
}

/// `path` in full, as it is shown to the user. An empty one is the current folder.
pub fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.to_owned())
}

/// The one path that a file has once every link is followed, if the file exists.
pub fn real_path(path: &Path) -> Option<PathBuf> {
    path.canonicalize().ok()
}

/// Copies a file, replacing any that is at `to`.
pub fn copy(from: &Path, to: &Path) -> Result<(), FileError> {
    fs::copy(from, to).map(drop).map_err(|error| cannot("write", to, error))
}

/// Deletes a file.
pub fn remove(path: &Path) -> Result<(), FileError> {
    fs::remove_file(path).map_err(|error| cannot("remove", path, error))
}
