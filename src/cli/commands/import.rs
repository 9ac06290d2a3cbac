//! `winded import`.

use std::path::PathBuf;

use crate::cli::{CommandResult, output, output_file};
use crate::content::Import;

/// Turn a GURPS Character Sheet file or a d20 stat block into a fighter file
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  winded import knight.gcs -o knight.toml\n  winded sim champion --fighter \"Fi Tor=knight.gcs\""
)]
pub struct Args {
    /// A `.gcs` sheet in format 2 to 5, or a stat block in a `.txt` or `.md` file
    #[arg(value_name = "SHEET")]
    sheet: PathBuf,
    /// Write the fighter file here, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> CommandResult {
    let import = Import::read(&args.sheet)?;
    import.remarks().for_each(|remark| output::notify(&remark));
    let Some(path) = &args.output else {
        return output::print(&import.toml());
    };
    Ok(output_file::write_editable(path, &import.toml())?)
}
