//! `winded compare`.

use std::path::Path;

use super::Outcome;
use super::batch::Effort;
use super::flags::{Assignment, Scenario, warn_of_idle};
use super::format::Format;
use crate::lab::Variant;

const USUAL_BOUTS: u64 = 2000;
/// The ruleset with no fatigue in it.
const CONTROL: &str = "none";

/// Play the same bouts under several rulesets or settings, and say what differs
#[derive(clap::Args)]
#[command(
    mut_arg("rules", |rules| rules.value_name("A,B,…").help("The rulesets to compare; differences are from the first")),
    after_help = "\
Examples:
  winded compare champion --rules none,stamina-die,triples
  winded compare duel --set stamina.drop_on=2    # without the change and with it
  winded compare duel --variant stamina.drop_on=2 --variant stamina.penalty_to_defence=true
  winded compare duel                           # no fatigue, and the scenario's own rules"
)]
pub struct Args {
    #[command(flatten)]
    contenders: Contenders,
    /// Give each side's and each fighter's figures too
    #[arg(long)]
    detail: bool,
    #[command(flatten)]
    effort: Effort,
    #[command(flatten)]
    format: Format,
}

pub fn run(args: &Args) -> Outcome {
    let variants = args.contenders.variants()?;
    let batch = args.effort.batch(args.contenders.scenario.seed(), USUAL_BOUTS);
    args.effort.run(
        |progress| batch.play(&variants, progress),
        |results| {
            args.format.print(
                results.page(args.detail),
                &variants,
                || results.json(),
                || results.records(),
            )
        },
    )
}

/// The variants to set against each other.
#[derive(clap::Args)]
pub struct Contenders {
    #[command(flatten)]
    pub scenario: Scenario,
    /// Also play the first ruleset with this one setting changed; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    variant: Vec<Assignment>,
}

impl Contenders {
    /// `--set` applies to every variant, unless it is the only thing that there is to compare.
    pub fn variants(&self) -> Outcome<Vec<Variant>> {
        let scenario = &self.scenario;
        let under = |rules: Option<&str>| {
            Scenario { rules: rules.map(str::to_owned), ..scenario.clone() }.variant()
        };
        let mut variants = self.rulesets().into_iter().map(under).collect::<Outcome<Vec<_>>>()?;
        for Assignment { name, value } in &self.variant {
            variants.push(variants[0].with(name, value)?);
            warn_of_idle(&variants[0].design, [name]);
        }
        if variants.len() == 1 && !scenario.set.is_empty() {
            let changes: Vec<_> = scenario.set.iter().map(Assignment::to_string).collect();
            variants[0].label = changes.join(" ");
            variants.insert(0, Scenario { set: Vec::new(), ..scenario.clone() }.variant()?);
        } else if variants.len() == 1 && scenario.rules.is_none() {
            variants.insert(0, under(Some(CONTROL))?);
        }
        Ok(variants)
    }

    fn rulesets(&self) -> Vec<Option<&str>> {
        match self.scenario.rules.as_deref() {
            // A file's own name may have a comma in it.
            Some(list) if !Path::new(list).is_file() => {
                list.split(',').map(|name| Some(name.trim())).collect()
            }
            one => vec![one],
        }
    }
}
