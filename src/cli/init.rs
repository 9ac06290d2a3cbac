//! `winded init`

use std::{fs, path::PathBuf};

use super::{Outcome, output};
use crate::content::{Library, Problems, write_atomically};

/// Write the built-in content into a folder to edit, with comments and JSON Schemas
#[derive(clap::Args)]
#[command(after_help = "Example:\n  winded init mine\n  winded sim mine/scenarios/duel.toml")]
pub struct Args {
    /// The folder, which is made if need be.
    dir: PathBuf,
    /// Replace files that are already there, edits and all.
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> Outcome {
    let mut written = 0;
    for (name, text) in Library::standard().starter_files()? {
        let path = args.dir.join(name);
        if path.exists() && !args.force {
            if fs::read(&path).ok().as_deref() != Some(text.as_bytes()) {
                output::remark(&format!(
                    "kept {}, which differs; --force replaces it",
                    path.display()
                ));
            }
            continue;
        }
        let folder = path.parent().unwrap_or(&args.dir);
        fs::create_dir_all(folder)
            .map_err(|error| Problems::new(format!("cannot make {}: {error}", folder.display())))?;
        write_atomically(&path, text)?;
        written += 1;
    }
    let example = args.dir.join("scenarios").join("duel.toml");
    output::print(&output::inert(&format!(
        "Wrote {written} files in {}. Try: winded sim {}\n",
        args.dir.display(),
        example.display()
    )))
}
