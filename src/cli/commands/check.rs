//! `winded check`

use std::path::Path;

use strum::IntoEnumIterator;

use crate::cli::{CommandResult, output};
use crate::combat::FatigueRule;
use crate::content::{FileKind, Import, Library, Problems, house_rule_warnings, scenario_warnings};
use crate::platform::text::printable_lines;
use crate::rulebook::HouseRule;

/// Check scenario, ruleset, doctrine and fighter files, and report all that is wrong with them
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  winded init mine\n  winded check mine/scenarios/duel.toml mine/rulesets/triples.toml"
)]
pub struct Args {
    /// The files, or built-in names. The kind of each is told from its keys.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
}

pub fn run(args: &Args) -> CommandResult {
    let library = Library::standard();
    let mut failures = Vec::new();
    let mut printed = Ok(());
    for file in &args.files {
        match check(&library, file) {
            Ok(summary) => {
                // A closed pipe must not hide a bad file further on.
                printed = printed.and_then(|()| {
                    output::print(&printable_lines(&format!("{file}: ok, {summary}\n")))
                });
            }
            Err(problems) => failures.push(problems),
        }
    }
    if failures.is_empty() {
        printed
    } else {
        Err(failures.into_iter().collect::<Problems>().into())
    }
}

/// What a valid file holds, in a few words.
fn check(library: &Library, file: &str) -> Result<String, Problems> {
    let path = Path::new(file);
    let is_built_in =
        |kind: &FileKind| library.list(*kind).iter().any(|listing| listing.name == file);
    let kind = match FileKind::iter().find(is_built_in) {
        Some(kind) => kind,
        None if path.is_file() => Library::file_kind(path)?,
        None => FileKind::Scenario,
    };
    let warn = |warning: String| output::notify(&format!("warning: {file}: {warning}"));
    Ok(match kind {
        FileKind::Scenario => {
            let design = library.scenario(file)?;
            design.import_remarks().iter().for_each(|remark| output::notify(remark));
            let setup = design.matchup()?.setup;
            scenario_warnings(&setup)
                .into_iter()
                .chain(house_rule_warnings(&design))
                .for_each(warn);
            format!(
                "a scenario of {} fighters on {} sides",
                setup.entrants.len(),
                setup.sides.len()
            )
        }
        FileKind::Ruleset => {
            let rules = library.rules(file)?;
            rules.warnings().into_iter().chain(rules.stuck_fighter_warning()).for_each(warn);
            let keys = rules.ruleset()?.fatigue.into_iter().map(|rule| rule.key());
            let on: Vec<_> =
                keys.map(|key| if key == HouseRule::KEY { "a house rule" } else { key }).collect();
            format!(
                "a ruleset with {}",
                if on.is_empty() { "no fatigue rule".to_owned() } else { on.join(" and ") }
            )
        }
        FileKind::Doctrine => library.doctrine(file).map(|_| "a doctrine".to_owned())?,
        FileKind::Fighter if Import::can_read(path) => {
            let import = Import::read(path)?;
            import.remarks().for_each(|remark| output::notify(&remark));
            format!("{} of {}", import.source(), import.fighter.name)
        }
        FileKind::Fighter => format!("a fighter called {}", library.fighter(file)?.name),
    })
}
