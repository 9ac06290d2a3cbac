//! `winded describe`.

use std::io;

use crate::cli::flags::{Assignment, ScenarioFlags};
use crate::cli::{CommandResult, output};
use crate::page::Page;

/// Put a ruleset into plain words, for a house-rules document
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winded describe house-pool
  winded describe stamina-die --set stamina.drop_on=2 --markdown")]
pub struct Args {
    /// The ruleset, built in or a file
    rules: String,
    /// Change one setting, such as `stamina.drop_on=2`; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<Assignment>,
    /// Print Markdown
    #[arg(long)]
    markdown: bool,
}

pub fn run(args: &Args) -> CommandResult {
    let variant =
        ScenarioFlags::rules_alone(&args.rules, &args.set, ScenarioFlags::usual_host(&args.rules))?;
    let mut page = Page::new(&variant.label);
    variant.rules_in_words().lines().for_each(|paragraph| page.text(paragraph));
    let is_coloured = output::is_coloured(&io::stdout());
    output::print(&if args.markdown { page.markdown(None) } else { page.terminal(is_coloured) })
}
