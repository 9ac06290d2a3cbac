//! `winded list`

use std::fmt::Write;

use serde_json::{Value, json};

use super::{Outcome, output, reference};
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

pub fn run(args: &Args) -> Outcome {
    let library = Library::standard();
    let text = if let Some(scenario) = &args.settings {
        let knobs = library.scenario(scenario)?.settings();
        let single_lines = knobs.iter().filter(|knob| !knob.text().contains('\n'));
        single_lines
            .map(|knob| format!("{}={}\n", knob.key, knob.text()))
            .collect::<Vec<_>>()
            .concat()
    } else if args.keys {
        key_reference_page()
    } else if args.commands {
        reference::page()
    } else if args.json {
        format!("{:#}\n", as_json(&library))
    } else {
        FileKind::ALL.map(|category| as_text(&library, category)).join("\n")
    };
    output::print(&text)
}

fn as_json(library: &Library) -> Value {
    let listings = |category| -> Value {
        library
            .list(category)
            .iter()
            .map(|listing| json!({ "name": listing.name, "summary": listing.summary }))
            .collect()
    };
    FileKind::ALL.into_iter().map(|category| (category.folder(), listings(category))).collect()
}

fn as_text(library: &Library, category: FileKind) -> String {
    let listings = library.list(category);
    let width = listings.iter().map(|listing| listing.name.len()).max().unwrap_or_default();
    let mut text = format!("Built-in {}:\n", category.folder());
    for listing in listings {
        let _ = writeln!(text, "  {:width$}  {}", listing.name, listing.summary);
    }
    text
}
