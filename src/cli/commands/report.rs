//! `winded report`.

use std::path::{Path, PathBuf};

use crate::cli::flags::{self, BatchFlags, HeadingFlags, VariantFlags};
use crate::cli::posting::{chart_link, command_to_reproduce, for_posting};
use crate::cli::{CommandResult, interrupt, output, output_file};
use crate::lab::{Report, Study, Sweep, TacticsSearch, VariedSetting};
use crate::platform::files;

const DEFAULT_BOUTS: u64 = 1000;

/// Write a comparison, a sweep and a search for tactics as one HTML page
#[derive(clap::Args)]
#[command(
    mut_arg("rules", |rules| rules.value_name("A,B,…").help("The rulesets to compare; the last is swept and searched")),
    after_help = "\
Examples:
  winded report duel --title \"Do swordsmen pause?\" -o duel.html
  winded report champion --rules none,triples,stamina-die --vary fighters.Goblin.count=2..7 -o pack.html
  winded report duel --set stamina.drop_on=2 --quick --markdown --charts charts"
)]
pub struct Args {
    #[command(flatten)]
    compared: VariantFlags,
    /// Write the page to this file, and not to standard output
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    heading: HeadingFlags,
    /// Compare in the usual style of play alone, which takes a fifth of the time
    #[arg(long)]
    no_styles: bool,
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
    batch: BatchFlags,
}

pub fn run(args: &Args) -> CommandResult {
    let report = plan_report(args)?;
    args.output.iter().try_for_each(|file| output_file::check_writable(file))?;
    let seed = args.compared.rulesets.scenario.seed();
    let results = args.batch.play(Study::Report(report.into()), seed, DEFAULT_BOUTS)?;
    let mut page = for_posting(&args.heading.put_on(results.page()));
    if interrupt::is_interrupted() {
        page.mark_partial();
    }
    // The charts are saved even if the pipe is closed, and the page even if they fail.
    let saved = args.charts.iter().try_for_each(|folder| output_file::write_charts(&page, folder));
    let images =
        args.charts.as_deref().map(|folder| relative_to_page(args.output.as_deref(), folder));
    let text = if args.markdown {
        page.markdown(images.as_deref().and_then(Path::to_str))
    } else {
        page.html()
    };
    if let Some(file) = &args.output {
        let write =
            if args.markdown { output_file::write_editable } else { output_file::write_html };
        write(file, &text)?;
        output::notify(&format!("Wrote {}", file.display()));
    } else {
        output::print(&text)?;
    }
    Ok(saved?)
}

/// The path to `folder`, relative to a page that is saved at `page`.
fn relative_to_page(page: Option<&Path>, folder: &Path) -> PathBuf {
    let Some(page) = page.map(files::absolute) else { return chart_link(folder).to_owned() };
    let folder = files::absolute(folder);
    let paths = page.ancestors().skip(1).enumerate().filter_map(|(up, shared)| {
        let down = folder.strip_prefix(shared).ok()?;
        Some(Path::new(&("./".to_owned() + &"../".repeat(up))).join(down))
    });
    paths.into_iter().next().unwrap_or_else(|| folder.clone())
}

fn plan_report(args: &Args) -> CommandResult<Report> {
    let mut report =
        Report { plays_styles: !args.no_styles, ..Report::new(args.compared.variants()?) };
    let last = &report.variants[report.variants.len() - 1];
    let mut settings =
        args.vary.iter().map(|text| VariedSetting::parse(text)).collect::<Result<Vec<_>, _>>()?;
    if settings.is_empty() && !args.quick {
        settings.extend(VariedSetting::skill_of_first_fighter(&last.design));
    }
    flags::warn_if_rule_is_off(&last.design, settings.iter().map(|setting| &setting.key));
    if !settings.is_empty() {
        report.sweep = Some(Sweep::new(std::slice::from_ref(last), settings)?);
    }
    let first_side = Some(&last.setup().sides[0]).filter(|_| !args.quick);
    if let Some(side) = args.side.as_ref().or(first_side) {
        report.tactics = Some(TacticsSearch::new(last, side)?);
    }
    report.command = Some(command_to_reproduce());
    Ok(report)
}
