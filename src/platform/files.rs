//! Reads, writes, lists and removes users' files. A write never leaves half a file.

use std::{
    fmt::Display,
    fs::{self, File},
    io::{self, BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use atomic_write_file::AtomicWriteFile;

/// What could not be done to which file, and why.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct FileError(String);

fn cannot(verb: &str, path: &Path, cause: impl Display) -> FileError {
    FileError(format!("cannot {verb} {}: {cause}", path.display()))
}

/// Reads at most `limit` bytes of UTF-8, or of UTF-16 with a byte-order mark. Lines end in `\n`.
pub fn read_text(path: &Path, limit: u64) -> Result<String, FileError> {
    let name = path.display();
    // A pipe does not say how long it is, so the bytes are counted as well.
    let (stated_size, mut bytes) = (path.metadata().map_or(0, |file| file.len()), Vec::new());
    if stated_size <= limit {
        let read = File::open(path).and_then(|file| file.take(limit + 1).read_to_end(&mut bytes));
        read.map_err(|error| cannot("read", path, error))?;
    }
    if stated_size.max(bytes.len() as u64) > limit {
        let limit = limit >> 20;
        return Err(FileError(format!("{name} is over the limit of {limit} MiB for such a file")));
    }
    let (text, _, is_malformed) = encoding_rs::UTF_8.decode(&bytes);
    if is_malformed {
        let line = text.lines().take_while(|line| !line.contains('\u{fffd}')).count() + 1;
        let cause = "this is not UTF-8 text; save the file again as UTF-8";
        return Err(FileError(format!("{name}:{line}: {cause}")));
    }
    Ok(if text.contains('\r') {
        text.replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.into()
    })
}

/// Replaces a file in one step, so that a full disk or a kill leaves the old one whole.
pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
    write_with(path, |file| file.write_all(contents.as_ref()))
}

/// As [`write`](fn@write), for contents too large to hold in memory. If `fill` fails, the old file stays.
pub fn write_with(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<(), FileError> {
    const STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"];

    let fill_buffered = |file: &mut dyn Write| {
        let mut buffer = BufWriter::new(file);
        fill(&mut buffer).and_then(|()| buffer.flush())
    };
    let written = match path.metadata() {
        // A rename would destroy a pipe or a device, or the file that the shell has opened as one.
        Ok(old) if !old.is_file() || STREAMS.iter().any(|stream| path.starts_with(stream)) => {
            File::options().append(true).open(path).and_then(|mut file| fill_buffered(&mut file))
        }
        // A rename needs only the folder's permission, but the file's says what its owner wants.
        Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
        // Through a link, it is the file linked to that changes.
        _ => AtomicWriteFile::open(path.canonicalize().unwrap_or_else(|_| path.to_owned()))
            .and_then(|mut file| fill_buffered(&mut file).and_then(|()| file.commit())),
    };
    written.map_err(|error| cannot("write", path, error))
}

/// Copies a file to `NAME.bak`, or to the first of `NAME.bak2`, `NAME.bak3`… that is free.
pub fn back_up(path: &Path) -> Result<PathBuf, FileError> {
    let numbered = (2..=u32::MAX).map(|number| path.with_added_extension(format!("bak{number}")));
    let mut names = [path.with_added_extension("bak")].into_iter().chain(numbered);
    let backup = names.find(|name| name.symlink_metadata().is_err()).unwrap_or_default();
    fs::copy(path, &backup).map_err(|error| cannot("keep the old file as", &backup, error))?;
    Ok(backup)
}

/// Makes a folder and any above it, unless they are there already.
pub fn create_folder(path: &Path) -> Result<(), FileError> {
    fs::create_dir_all(path).map_err(|error| cannot("make", path, error))
}

/// The paths of what is in a folder, in no order. A folder that cannot be read has none.
pub fn list(folder: &Path) -> Vec<PathBuf> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path()).collect()
}

/// Deletes a file.
pub fn remove(path: &Path) -> Result<(), FileError> {
    fs::remove_file(path).map_err(|error| cannot("remove", path, error))
}
