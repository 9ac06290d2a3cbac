//! `winded share`.

use std::path::PathBuf;

use crate::cli::flags::RulesetFlags;
use crate::cli::{CommandResult, output, output_file};
use crate::combat::SideId;
use crate::content::{Link, LinkKind, Problem, Problems};

/// Pack a scenario with its rules, fighters and doctrines, as one file or a link for your players
#[derive(clap::Args)]
#[command(
    mut_arg("rules", |rules| rules.value_name("A[,B]").help("The ruleset, or two that players get in random order")),
    mut_arg("seed", |seed| seed.hide(true)),
    mut_arg("measure", |measure| measure.hide_possible_values(true).help("Make this the shared scenario's `measure`")),
    after_help = "\
Examples:
  winded share duel --rules house-pool -o pool-duel.toml
  winded share champion --rules none,triples --note \"Which felt better?\" --link http://localhost:8000/"
)]
pub struct Args {
    #[command(flatten)]
    rulesets: RulesetFlags,
    /// What the players read before the fight
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
    /// The side that the players command, if it is not the first
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// Write the file here, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Print a link to the Winded site at this address
    #[arg(long, value_name = "BASE")]
    link: Option<String>,
}

pub fn run(args: &Args) -> CommandResult {
    if args.rulesets.scenario.seed.is_some() {
        let problem = Problem::new("a shared fight has no seed: each player gets dice of his own");
        return Err(problem.help("to send one bout, save it with `winded bout --save`").into());
    }
    let variants = args.rulesets.variants()?;
    let mut design = variants[0].design.clone();
    let other = match &variants[1..] {
        [] => None,
        [second] => {
            // A fighter's own value for a house rule's table is only under the ruleset that has it.
            design.add_own_settings_from(&second.design);
            Some(second.design.rules().clone())
        }
        _ => return Err(Problems::new("a playtest has one ruleset or two").into()),
    };
    if let Some(measure) = args.rulesets.measure {
        design.set("measure", measure.key())?;
    }
    // A scenario that has been shared before keeps whatever no flag replaces.
    let mut playtest = design.playtest().cloned().unwrap_or_default();
    if args.rulesets.scenario.rules.is_some() {
        playtest.other_rules = other;
    }
    playtest.note = args.note.clone().unwrap_or(playtest.note);
    if let Some(side) = &args.side {
        playtest.side = SideId(design.scenario().side_index(side)? as u8);
    }
    let text = design.shared_toml(&playtest)?;
    if let Some(path) = &args.output {
        output_file::write_editable(path, &text)?;
    }
    match &args.link {
        Some(site) => output::print(&(Link { kind: LinkKind::Fight, text }.address(site)? + "\n")),
        None if args.output.is_none() => output::print(&text),
        None => Ok(()),
    }
}
