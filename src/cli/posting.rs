//! Keeps the folders on the command line out of a page that is meant for others.

use std::path::{Path, PathBuf};

use crate::lab::shell_line;
use crate::page::Page;

pub fn for_posting(page: &Page) -> Page {
    let mut folders = Vec::new();
    for argument in std::env::args_os().skip(1) {
        let argument = argument.to_string_lossy();
        // A path may be the whole of it, follow an `=`, or be one of a list.
        let values = argument.match_indices('=').map(|(at, _)| &argument[at + 1..]);
        for value in values.chain([&*argument]) {
            let paths = value.split(',').chain([value]).map(|path| Path::new(path.trim()));
            for path in paths.filter(|path| path.exists()) {
                folders.extend(
                    if path.is_dir() { Some(path) } else { path.parent() }.map(PathBuf::from),
                );
            }
        }
    }
    page.without_folders(folders)
}

/// How a page that is printed, and so is in no folder, links to the charts in `folder`.
pub fn chart_link(folder: &Path) -> &Path {
    if !folder.has_root() {
        return folder;
    }
    let below_here = std::env::current_dir().ok().and_then(|here| folder.strip_prefix(here).ok());
    let link = below_here.or(folder.file_name().map(Path::new));
    link.filter(|link| *link != Path::new("")).unwrap_or(Path::new("."))
}

/// The command line without the flags that change no figure, so that the page is the same wherever
/// it is written.
pub fn command_to_reproduce() -> String {
    const LEFT_OUT: [&str; 5] = ["--save", "-o", "--output", "--threads", "--charts"];

    let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut words = Vec::new();
    while let Some(word) = given.next() {
        if LEFT_OUT.contains(&word.as_str()) {
            given.next();
        } else if !LEFT_OUT.iter().any(|flag| word.starts_with(flag)) {
            words.push(word);
        }
    }
    format!("winded {}", shell_line(&words))
}
