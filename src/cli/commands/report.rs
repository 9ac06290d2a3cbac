//! `winded report`.

use std::path::{Path, PathBuf};

use super::batch::Effort;
use super::compare::Contenders;
use super::{Outcome, flags, output};
use crate::lab::{Dial, Report, Sweep, Tactics, shell_line};
use crate::platform::files;

const USUAL_BOUTS: u64 = 1000;

/// Write a comparison, a sweep and a search for tactics as one HTML page
#[derive(clap::Args)]
#[command(
    mut_arg("rules", |rules| rules.value_name("A,B,…").help("The rulesets to compare; the last is swept and searched")),
    after_help = "\
Examples:
  winded report duel -o duel.html
  winded report champion --rules none,triples,stamina-die --vary fighters.Goblin.count=2..7 -o pack.html
  winded report duel --set stamina.drop_on=2 --quick --markdown --charts charts"
)]
pub struct Args {
    #[command(flatten)]
    contenders: Contenders,
    /// Write the page to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Sweep this setting; may be given twice [default: the first fighter's skill]
    #[arg(long, value_name = "KEY=VALUES")]
    vary: Vec<String>,
    /// Search this side's tactics [default: the first]
    #[arg(long, value_name = "NAME")]
    side: Option<String>,
    /// Leave out the sweep and the search, unless --vary or --side asks for them
    #[arg(long)]
    quick: bool,
    /// Write Markdown for a forum, and not HTML
    #[arg(long)]
    markdown: bool,
    /// Save each chart as a PNG in this folder
    #[arg(long, value_name = "DIR")]
    charts: Option<PathBuf>,
    #[command(flatten)]
    effort: Effort,
}

pub fn run(args: &Args) -> Outcome {
    let report = plan(args)?;
    if let Some(file) = &args.output {
        output::check_writable(
            file,
            report.variants.iter().flat_map(|variant| variant.design.files()),
        )?;
    }
    let batch = args.effort.batch(args.contenders.scenario.seed(), USUAL_BOUTS);
    args.effort.run(
        |progress| report.play(batch, progress),
        |page| {
            // A closed pipe must not cost the charts, nor a bad folder the page.
            let saved = args.charts.iter().try_for_each(|folder| page.save_charts(folder));
            let images =
                args.charts.as_deref().map(|folder| seen_from(args.output.as_deref(), folder));
            let text = if args.markdown {
                page.markdown(images.as_deref().and_then(Path::to_str))
            } else {
                page.html()
            };
            if let Some(file) = &args.output {
                files::write(file, text)?;
                output::remark(&format!("Wrote {}", file.display()));
            } else {
                output::print(&text)?;
            }
            Ok(saved?)
        },
    )
}

/// The way to `folder` from a page that is kept at `page`.
fn seen_from(page: Option<&Path>, folder: &Path) -> PathBuf {
    let whole = |path: &Path| std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let Some(page) = page.map(whole) else { return folder.to_owned() };
    let folder = whole(folder);
    let ways = page.ancestors().skip(1).enumerate().filter_map(|(up, shared)| {
        let down = folder.strip_prefix(shared).ok()?;
        Some(Path::new(&("./".to_owned() + &"../".repeat(up))).join(down))
    });
    ways.into_iter().next().unwrap_or_else(|| folder.clone())
}

fn plan(args: &Args) -> Outcome<Report> {
    let mut report = Report::new(args.contenders.variants()?);
    let subject = &report.variants[report.variants.len() - 1];
    let mut dials =
        args.vary.iter().map(|text| Dial::parse(text)).collect::<Result<Vec<_>, _>>()?;
    if dials.is_empty() && !args.quick {
        dials.extend(Dial::skill_of_first_fighter(&subject.design));
    }
    flags::warn_of_idle(&subject.design, dials.iter().map(|dial| &dial.key));
    if !dials.is_empty() {
        report.sweep = Some(Sweep::new(subject, dials)?);
    }
    let first_side = Some(&subject.setup().sides[0]).filter(|_| !args.quick);
    if let Some(side) = args.side.as_ref().or(first_side) {
        report.tactics = Some(Tactics::new(subject, side)?);
    }
    report.command = Some(format!("winded {}", shell_line(&reproducing_words())));
    Ok(report)
}

/// The command line, less what changes no figure: the page is the same wherever it is written.
fn reproducing_words() -> Vec<String> {
    const LOCAL: [&str; 4] = ["-o", "--output", "--threads", "--charts"];

    let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut words = Vec::new();
    while let Some(word) = given.next() {
        if LOCAL.contains(&word.as_str()) {
            given.next();
        } else if !LOCAL.iter().any(|flag| word.starts_with(flag)) {
            words.push(word);
        }
    }
    words
}
