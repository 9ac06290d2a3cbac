//! `winded check`

use std::path::Path;

use super::{Outcome, output};
use crate::content::{Category, Library, Problems, gcs};

/// Checks scenario, ruleset, doctrine and fighter files, and reports all that is wrong with them.
#[derive(clap::Args)]
pub struct Args {
    /// The files, or built-in names. The kind of each is told from its keys.
    #[arg(required = true, value_name = "FILE")]
    files: Vec<String>,
}

pub fn run(args: &Args) -> Outcome {
    let library = Library::standard();
    let mut failures = Vec::new();
    for file in &args.files {
        match check(&library, file) {
            Ok(summary) => {
                output::print(&format!(
                    "{}: ok, {summary}\n",
                    file.replace(char::is_control, "?")
                ))?;
            }
            Err(problems) => failures.push(problems),
        }
    }
    if failures.is_empty() {
        Ok(())
    } else {
        Err(failures.into_iter().collect::<Problems>().into())
    }
}

/// What a sound file holds, in a few words.
fn check(library: &Library, file: &str) -> Result<String, Problems> {
    let path = Path::new(file);
    let is_built_in =
        |category: &Category| library.list(*category).iter().any(|listing| listing.name == file);
    let category = match Category::ALL.into_iter().find(is_built_in) {
        Some(category) => category,
        None if path.is_file() => Library::category_of(path)?,
        None => Category::Scenario,
    };
    Ok(match category {
        Category::Scenario => {
            let design = library.scenario(file)?;
            design.remarks().iter().for_each(|remark| output::remark(remark));
            let setup = design.matchup()?.setup;
            format!(
                "a scenario of {} fighters on {} sides",
                setup.entrants.len(),
                setup.sides.len()
            )
        }
        Category::Ruleset => {
            let on: Vec<_> =
                library.rules(file)?.ruleset()?.fatigue.iter().map(|rule| rule.key()).collect();
            format!(
                "a ruleset with {}",
                if on.is_empty() { "no fatigue rule".to_owned() } else { on.join(" and ") }
            )
        }
        Category::Doctrine => library.doctrine(file).map(|_| "a doctrine".to_owned())?,
        Category::Fighter if gcs::is_sheet(path) => {
            gcs::Import::read(path)?.remarks().for_each(|remark| output::remark(&remark));
            format!("a character sheet of {}", library.fighter(file)?.name)
        }
        Category::Fighter => format!("a fighter called {}", library.fighter(file)?.name),
    })
}
