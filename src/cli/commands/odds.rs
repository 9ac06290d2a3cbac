//! `winded odds`.

use clap::value_parser;
use serde_json::json;

use crate::cli::CommandResult;
use crate::cli::flags::{Assignment, FormatFlags, ScenarioFlags};
use crate::combat::Host;
use crate::content::{Problem, Problems};
use crate::{combat::Sheet, content::check_table_size, lab::ExactOdds};

/// Calculate exact tables for a ruleset, with no bouts played
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  winded odds
  winded odds --rules stamina-die --set stamina.drop_on=2 --skill 14
  winded odds --rules house-armour --tag heavy")]
pub struct Args {
    /// The ruleset, built in or a file
    #[arg(long, default_value = "both")]
    rules: String,
    /// Change one setting, such as `stamina.drop_on=2`; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<Assignment>,
    /// The skill that 3d6 is rolled against
    #[arg(long, default_value_t = 12, value_parser = value_parser!(i32).range(1..=100))]
    skill: i32,
    /// The HT that fatigue checks are rolled against
    #[arg(long, default_value_t = 10, value_parser = value_parser!(i32).range(1..=100))]
    ht: i32,
    /// A tag that the fighter has, for a house rule's `who`; may be repeated
    #[arg(long)]
    tag: Vec<String>,
    /// The length of the fight over which lost turns and hits are counted
    #[arg(long, value_name = "N", default_value_t = 10, value_parser = value_parser!(u32).range(1..=1000))]
    rounds: u32,
    #[command(flatten)]
    format: FormatFlags,
}

pub fn run(args: &Args) -> CommandResult {
    let variant =
        ScenarioFlags::rules_alone(&args.rules, &args.set, ScenarioFlags::usual_host(&args.rules))?;
    if variant.setup().host() != Host::ThreeD6 {
        let message = format!("`odds` works on 3d6, and `{}` is only for d20 fights", args.rules);
        let help = format!("try `winded compare d20-duel --rules none,{}`", args.rules);
        return Err(Problems::from(Problem::new(message).help(help)).into());
    }
    let sheet = Sheet { tags: args.tag.clone(), ..Sheet::new("The fighter", 10, 10, 10, args.ht) };
    check_table_size(&variant.setup().rules.fatigue_table(&sheet), &sheet.name)?;
    let odds = ExactOdds::new(&variant.setup().rules, &sheet, args.skill, args.rounds)?;
    args.format.print(odds.page(), &[variant], || json!(odds), || odds.csv())
}
