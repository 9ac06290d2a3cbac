//! Reading text however an editor saved it, and writing without ever leaving half a file.

use std::{
    fs::File,
    io::{self, Read, Write},
    path::Path,
};

use atomic_write_file::AtomicWriteFile;

use super::{Problem, Problems};

/// Reads a text file of at most `limit` bytes, in UTF-8 or UTF-16, with plain line ends.
pub fn read_text(path: &Path, limit: u64) -> Result<String, Problems> {
    let name = path.display();
    let too_large = || {
        Problems::new(format!("{name} is over the limit of {} MiB for such a file", limit >> 20))
    };
    if path.metadata().is_ok_and(|file| file.len() > limit) {
        return Err(too_large());
    }
    // A pipe does not say how long it is.
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit + 1).read_to_end(&mut bytes))
        .map_err(|error| Problems::new(format!("cannot read {name}: {error}")))?;
    if bytes.len() as u64 > limit {
        return Err(too_large());
    }
    let text = decode(&bytes).map_err(|line| {
        Problem::new(format!("{name}:{line}: this is not UTF-8 or UTF-16 text"))
            .help("save the file again as UTF-8")
    })?;
    drop(bytes);
    if !text.starts_with('\u{feff}') && !text.contains('\r') {
        return Ok(text);
    }
    Ok(text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n"))
}

/// The text, or the line on which it stops making sense.
fn decode(bytes: &[u8]) -> Result<String, usize> {
    let line_after = |text: &str| text.matches('\n').count() + 1;
    let unit = match bytes {
        [0xff, 0xfe, ..] | [1..=0x7f, 0, ..] => u16::from_le_bytes,
        [0xfe, 0xff, ..] | [0, 1..=0x7f, ..] => u16::from_be_bytes,
        _ => {
            let valid = bytes.utf8_chunks().next().map_or("", |chunk| chunk.valid());
            return if valid.len() == bytes.len() {
                Ok(valid.to_owned())
            } else {
                Err(line_after(valid))
            };
        }
    };
    let (pairs, odd_byte) = bytes.as_chunks();
    let mut text = String::new();
    for character in char::decode_utf16(pairs.iter().copied().map(unit)) {
        text.push(character.map_err(|_| line_after(&text))?);
    }
    if odd_byte.is_empty() { Ok(text) } else { Err(line_after(&text)) }
}

/// Replaces a file in one step, so that a full disk or a kill leaves the old one whole.
pub fn write_atomically(path: &Path, contents: impl AsRef<[u8]>) -> Result<(), Problems> {
    replace(path, contents.as_ref())
        .map_err(|error| Problems::new(format!("cannot write {}: {error}", path.display())))
}

fn is_a_stream(path: &Path) -> bool {
    ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc/self/fd"]
        .iter()
        .any(|stream| path.starts_with(stream))
}

fn replace(path: &Path, contents: &[u8]) -> io::Result<()> {
    match path.metadata() {
        // A rename would destroy a pipe or a device, or the file that the shell has opened as one.
        Ok(existing) if !existing.is_file() || is_a_stream(path) => {
            return File::options().append(true).open(path)?.write_all(contents);
        }
        // A rename needs only the folder's permission, but the file's says what its owner wants.
        Ok(existing) if existing.permissions().readonly() => {
            return Err(io::Error::new(io::ErrorKind::PermissionDenied, "it is read-only"));
        }
        _ => {}
    }
    // Through a link, it is the file linked to that changes.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let mut file = AtomicWriteFile::open(path)?;
    file.write_all(contents)?;
    file.commit()
}
