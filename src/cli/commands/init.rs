//! `winded init`

use std::path::PathBuf;

use crate::cli::{CommandResult, output, output_file};
use crate::content::Library;
use crate::platform::{files, text::printable_lines};

/// Write the built-in content into a folder to edit, with comments and JSON Schemas
#[derive(clap::Args)]
#[command(after_help = "Example:\n  winded init mine\n  winded sim mine/scenarios/duel.toml")]
pub struct Args {
    /// The folder, which is made if need be.
    dir: PathBuf,
    /// Replace files that are already there, keeping a copy of each that differs.
    #[arg(long)]
    force: bool,
}

pub fn run(args: &Args) -> CommandResult {
    let mut written = 0;
    for (name, text) in Library::standard().starter_files()? {
        let path = args.dir.join(name);
        if path.exists() && !args.force {
            if !output_file::has_text(&path, &text) {
                output::notify(&format!(
                    "kept {}, which differs; --force replaces it",
                    path.display()
                ));
            }
            continue;
        }
        files::create_folder(path.parent().unwrap_or(&args.dir))?;
        output_file::write_editable(&path, &text)?;
        written += 1;
    }
    let example = args.dir.join("scenarios").join("duel.toml");
    output::print(&printable_lines(&format!(
        "Wrote {written} files in {}. Try: winded sim {}\n",
        args.dir.display(),
        example.display()
    )))
}
