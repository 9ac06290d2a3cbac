//! Every file that a command writes goes through here, so that no command loses anyone's work.
//!
//! An input is never written over. Any other file is replaced, because a refusal would break users'
//! scripts, but it is first copied aside unless it is only an earlier output of the same kind.

use std::path::Path;

use super::{interrupt, output};
use crate::content::Problems;
use crate::page::Page;
use crate::platform::files;
use crate::replay::Replay;

/// Enough of a file for any header by which its kind is known.
const HEADER_BYTES: u64 = 256;
/// A larger file is not a page that Winded wrote.
const MAX_PAGE_BYTES: u64 = 64 << 20;

/// Refuses a path that is an input or plainly cannot be written. Call it before a long run.
pub fn check_writable(path: &Path) -> Result<(), Problems> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let cause = match folder {
        _ if files::has_been_read(path) => "it would replace a file that this command reads".into(),
        _ if path.is_dir() => "it is a folder".into(),
        Some(folder) if !folder.is_dir() => format!("there is no folder {}", folder.display()),
        _ => return Ok(()),
    };
    Err(Problems::new(format!("cannot write {}: {cause}", path.display())))
}

/// Writes text that a person may go on to edit. A file with any other text is kept.
pub fn write_editable(path: &Path, text: &str) -> Result<(), Problems> {
    replace(path, has_text(path, text), || Ok(files::write(path, text)?))
}

/// Writes a report. An earlier report is not kept, unless it has been edited since.
pub fn write_html(path: &Path, html: &str) -> Result<(), Problems> {
    let is_unedited = Page::is_unedited_html(&files::peek(path, MAX_PAGE_BYTES));
    replace(path, is_unedited, || Ok(files::write(path, html)?))
}

/// Saves each chart of `page` in `folder`, and warns of any characters that they cannot show.
pub fn write_charts(page: &Page, folder: &Path) -> Result<(), Problems> {
    let missing =
        page.save_charts(folder, |path, png| replace_png(path, || Ok(files::write(path, png)?)))?;
    if !missing.is_empty() {
        let missing = String::from_iter(missing);
        output::notify(&format!(
            "warning: the charts show a box where no font has a character: {missing}"
        ));
    }
    Ok(())
}

/// Has `write` put a PNG at `path`. Any other kind of file is kept.
pub fn replace_png<T>(
    path: &Path,
    write: impl FnOnce() -> Result<T, Problems>,
) -> Result<T, Problems> {
    replace(path, files::peek(path, HEADER_BYTES).starts_with(b"\x89PNG"), write)
}

/// Saves a replay. Any other kind of file is kept, and so is a bout that a person played.
pub fn write_replay(path: &Path, replay: &Replay) -> Result<(), Problems> {
    let header = files::peek(path, HEADER_BYTES);
    let is_disposable = Replay::is_header_of_ai_bout(&String::from_utf8_lossy(&header));
    replace(path, is_disposable, || replay.save(path))
}

/// Whether the file at `path` is exactly `text`.
pub fn has_text(path: &Path, text: &str) -> bool {
    files::peek(path, text.len() as u64 + 1) == text.as_bytes()
}

/// Has `write` replace the file at `path`, keeping a copy of the old one unless it is disposable.
fn replace<T>(
    path: &Path,
    is_disposable: bool,
    write: impl FnOnce() -> Result<T, Problems>,
) -> Result<T, Problems> {
    check_writable(path)?;
    let backup = if is_disposable { None } else { files::back_up(path)? };
    let written = write();
    match backup {
        // Ctrl-C has left the old file where it was.
        Some(backup) if written.is_err() && interrupt::is_interrupted() => files::remove(&backup)?,
        Some(backup) => {
            output::notify(&format!("kept the old {} as {}", path.display(), backup.display()));
        }
        None => {}
    }
    written
}
