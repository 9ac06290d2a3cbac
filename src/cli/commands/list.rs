//! `winded list`

use std::fmt::Write;

use serde_json::{Value, json};
use strum::IntoEnumIterator;

use crate::cli::{CommandResult, command_reference, output};
use crate::content::{FileKind, Library, key_reference_page};

/// List the built-in scenarios, rulesets, doctrines and fighters
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  winded list\n  winded list --settings champion")]
#[group(multiple = false)]
pub struct Args {
    /// List a scenario's settings instead, as `--set` and `--vary` name them.
    #[arg(long, value_name = "SCENARIO")]
    settings: Option<String>,
    /// Describe every key of every kind of file instead, as Markdown.
    #[arg(long)]
    keys: bool,
    /// Describe every command and flag instead, as Markdown.
    #[arg(long)]
    commands: bool,
    /// Print the list as JSON.
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args) -> CommandResult {
    let library = Library::standard();
    let text = if let Some(scenario) = &args.settings {
        let settings = library.scenario(scenario)?.settings();
        let single_lines = settings.iter().filter(|setting| !setting.text().contains('\n'));
        single_lines
            .map(|setting| format!("{}={}\n", setting.key, setting.text()))
            .collect::<Vec<_>>()
            .concat()
    } else if args.keys {
        key_reference_page()
    } else if args.commands {
        command_reference::page()
    } else if args.json {
        format!("{:#}\n", as_json(&library))
    } else {
        FileKind::iter().map(|kind| as_text(&library, kind)).collect::<Vec<_>>().join("\n")
    };
    output::print(&text)
}

fn as_json(library: &Library) -> Value {
    let listings = |kind| -> Value {
        library
            .list(kind)
            .iter()
            .map(|listing| json!({ "name": listing.name, "summary": listing.summary }))
            .collect()
    };
    FileKind::iter().map(|kind| (kind.folder(), listings(kind))).collect()
}

fn as_text(library: &Library, kind: FileKind) -> String {
    let listings = library.list(kind);
    let width = listings.iter().map(|listing| listing.name.len()).max().unwrap_or_default();
    let mut text = format!("Built-in {}:\n", kind.folder());
    for listing in listings {
        let _ = writeln!(text, "  {:width$}  {}", listing.name, listing.summary);
    }
    text
}
