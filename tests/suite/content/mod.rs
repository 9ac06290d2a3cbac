//! Scenario, ruleset, doctrine and fighter files: reading, refusing, changing and saving them.

mod balance;
mod commands;
mod formats;
mod reading;
mod refusing;
mod saving;
mod settings;

use std::{fs, path::Path};

use winded::internals::content::{Design, Library};

const LIBRARY: Library = Library::standard();
const SPAR: &str = include_str!("../../../benches/spar.toml");

fn load(text: &str) -> Design {
    LIBRARY.scenario_from_text(text).unwrap()
}

/// The spar, with the first `from` in its text changed to `to`.
fn spar_with(from: &str, to: &str) -> String {
    assert!(SPAR.contains(from), "the spar has no {from:?}");
    SPAR.replacen(from, to, 1)
}

/// Writes a file in `folder`, and gives its path.
fn put(folder: &Path, name: &str, contents: impl AsRef<[u8]>) -> String {
    let path = folder.join(name);
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    fs::write(&path, contents).unwrap();
    path.display().to_string()
}
