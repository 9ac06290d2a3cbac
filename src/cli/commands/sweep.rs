//! `winded sweep`.

use crate::cli::CommandResult;
use crate::cli::flags::{BatchFlags, FormatFlags, RulesetFlags, parse_share, warn_if_rule_is_off};
use crate::lab::{FairFight, Study, Sweep, VariedSetting};

const DEFAULT_BOUTS: u64 = 1000;

/// Vary one or two settings, and find where the fight is even or a figure meets a target
#[derive(clap::Args)]
#[command(
    mut_arg("rules", |rules| rules.value_name("A,B,…").help("Sweep under each of these rulesets")),
    after_help = "\
Examples:
  winded sweep champion --vary fighters.Goblin.count=2..7
  winded sweep cellar --rules none,stamina-die --measure anyone_down --target 0.25
  winded sweep duel --vary stamina.drop_on=1..3 --measure lulls --charts charts
  winded sweep champion --vary fighters.Goblin.count=2..7 --vary \"fighters.Fi Tor.stamina_die=d4..d8\""
)]
pub struct Args {
    #[command(flatten)]
    rulesets: RulesetFlags,
    /// A setting and its values: 1..4, 0..2:0.5, d4..d8 or a list; may be given twice [default with --target: the foes' head count]
    #[arg(long, value_name = "KEY=VALUES", required_unless_present = "target")]
    vary: Vec<String>,
    /// Find where the measure meets this figure, such as 0.25 or 25%, and not where the fight is even
    #[arg(long, value_name = "X", value_parser = parse_share)]
    target: Option<f64>,
    /// Sweep again in each of the AI's styles, and say whether the answer depends on how people play
    #[arg(long)]
    styles: bool,
    #[command(flatten)]
    batch: BatchFlags,
    #[command(flatten)]
    format: FormatFlags,
}

pub fn run(args: &Args) -> CommandResult {
    let bases = args.rulesets.variants()?;
    let mut settings =
        args.vary.iter().map(|text| VariedSetting::parse(text)).collect::<Result<Vec<_>, _>>()?;
    if settings.is_empty() {
        settings.push(FairFight::about(&bases[0].design).varied_setting(&bases[0])?);
    }
    let mut sweep = Sweep::new(&bases, settings)?;
    if let Some(target) = args.target {
        sweep = sweep.with_target(target)?;
    }
    if let [base] = &bases[..] {
        warn_if_rule_is_off(&base.design, sweep.settings().map(|setting| &setting.key));
    }
    let study = Study::Sweep { sweep: sweep.into(), plays_styles: args.styles, question: None };
    let results = args.batch.play(study, args.rulesets.scenario.seed(), DEFAULT_BOUTS)?;
    args.format.print_study(&results, &bases)
}
