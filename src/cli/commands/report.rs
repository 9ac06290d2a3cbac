//! `winded report`.

use std::path::{Path, PathBuf};

use crate::cli::flags::{self, BatchFlags, VariantFlags};
use crate::cli::posting::{chart_link, for_posting};
use crate::cli::{CommandResult, interrupt, output, output_file};
use crate::lab::{Report, Sweep, TacticsSearch, VariedSetting, shell_line};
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
    /// Your own title for the page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// What you have to say, to go under the title
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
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
    let batch = args.batch.to_batch(args.compared.rulesets.scenario.seed(), DEFAULT_BOUTS);
    args.batch.run(
        async |progress| report.play(batch, progress, drop).await,
        |page| {
            let mut page = for_posting(&page);
            if interrupt::is_interrupted() {
                page.mark_partial();
            }
            // The charts are saved even if the pipe is closed, and the page even if they fail.
            let saved =
                args.charts.iter().try_for_each(|folder| output_file::write_charts(&page, folder));
            let images = args
                .charts
                .as_deref()
                .map(|folder| relative_to_page(args.output.as_deref(), folder));
            let text = if args.markdown {
                page.markdown(images.as_deref().and_then(Path::to_str))
            } else {
                page.html()
            };
            if let Some(file) = &args.output {
                let write = if args.markdown {
                    output_file::write_editable
                } else {
                    output_file::write_html
                };
                write(file, &text)?;
                output::notify(&format!("Wrote {}", file.display()));
            } else {
                output::print(&text)?;
            }
            Ok(saved?)
        },
    )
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
    let mut report = Report {
        title: args.title.clone().unwrap_or_default(),
        note: args.note.clone().unwrap_or_default(),
        plays_styles: !args.no_styles,
        ..Report::new(args.compared.variants()?)
    };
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
    report.command = Some(format!("winded {}", shell_line(&arguments_to_reproduce())));
    Ok(report)
}

/// The command line without the flags that change no figure, so that the page is the same wherever
/// it is written.
fn arguments_to_reproduce() -> Vec<String> {
    const LEFT_OUT: [&str; 4] = ["-o", "--output", "--threads", "--charts"];

    let mut given = std::env::args_os().skip(1).map(|word| word.to_string_lossy().into_owned());
    let mut words = Vec::new();
    while let Some(word) = given.next() {
        if LEFT_OUT.contains(&word.as_str()) {
            given.next();
        } else if !LEFT_OUT.iter().any(|flag| word.starts_with(flag)) {
            words.push(word);
        }
    }
    words
}
