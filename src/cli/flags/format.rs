//! The flags that say how to print results.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::cli::posting::{chart_link, for_posting};
use crate::cli::{CommandResult, interrupt, output, output_file};
use crate::lab::{StudyResults, Variant};
use crate::page::{CsvFigures, Page};
use crate::{narration::Transcript, replay::event_json};

/// How the lab's results are printed.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct FormatFlags {
    /// Print JSON, for scripts
    #[arg(long, group = "style")]
    json: bool,
    /// Print CSV, a figure to a row
    #[arg(long, group = "style")]
    csv: bool,
    /// Print Markdown with the rules in words, for a forum
    #[arg(long, group = "style")]
    markdown: bool,
    /// Save each chart as a PNG in this folder
    #[arg(long, value_name = "DIR")]
    charts: Option<PathBuf>,
}

impl FormatFlags {
    /// Prints what a study found. For a forum, the rules of `variants` are put in words.
    pub fn print_study(&self, results: &StudyResults, variants: &[Variant]) -> CommandResult {
        self.print(results.page(), variants, || results, || results.csv())
    }

    /// Prints the same results as a page, as JSON or as CSV, and saves their charts if asked.
    pub fn print<J: Serialize>(
        &self,
        mut page: Page,
        variants: &[Variant],
        json: impl FnOnce() -> J,
        csv: impl FnOnce() -> CsvFigures,
    ) -> CommandResult {
        // The charts are saved even if the pipe is closed, and the figures printed even if saving
        // fails.
        let saved = self.save_charts(&page);
        let partial = interrupt::is_interrupted();
        if partial {
            page.mark_partial();
        }
        let text = if self.json {
            let json = JsonOutput { results: json(), partial };
            serde_json::to_string_pretty(&json).expect("results have only text keys") + "\n"
        } else if self.csv {
            csv().into_text()
        } else if self.markdown {
            page.explain_rules(variants);
            for_posting(&page)
                .markdown(self.charts.as_deref().map(chart_link).and_then(Path::to_str))
        } else {
            page.terminal(output::is_coloured(&io::stdout()))
        };
        saved.and(output::print(&text))
    }

    /// Saves the page's charts, if a folder was named.
    fn save_charts(&self, page: &Page) -> CommandResult {
        let Some(folder) = &self.charts else { return Ok(()) };
        output_file::write_charts(page, folder)?;
        output::notify(&format!("Saved {} charts in {}", page.charts().count(), folder.display()));
        Ok(())
    }
}

#[derive(Serialize)]
struct JsonOutput<J> {
    #[serde(flatten)]
    results: J,
    /// Set if Ctrl-C cut the run short.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    partial: bool,
}

/// What its author puts at the top of a page.
#[derive(clap::Args)]
pub struct HeadingFlags {
    /// Your own title for the page
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,
    /// What you have to say, to go under the title
    #[arg(long, value_name = "TEXT")]
    note: Option<String>,
}

impl HeadingFlags {
    pub fn put_on(&self, page: Page) -> Page {
        let [title, note] =
            [&self.title, &self.note].map(|text| text.as_deref().unwrap_or_default());
        page.with_heading(title, note)
    }
}

/// How a bout is printed.
#[derive(clap::Args, Default)]
pub struct NarrationFlags {
    /// Print one JSON event a line
    #[arg(long, conflicts_with_all = ["markdown", "board"])]
    pub json: bool,
    /// Print Markdown, for a forum post
    #[arg(long)]
    pub markdown: bool,
    /// Draw the board at the start, and after each round
    #[arg(long)]
    pub board: bool,
}

impl NarrationFlags {
    pub fn print(&self, transcript: Transcript) -> CommandResult {
        let transcript = &Transcript { shows_board: self.board, ..transcript };
        let lines: Box<dyn Iterator<Item = String>> = match self {
            Self { json: true, .. } => Box::new(json_lines(transcript)),
            Self { markdown: true, .. } => Box::new(transcript.markdown_lines()),
            _ => Box::new(transcript.terminal_lines(output::is_coloured(&io::stdout()))),
        };
        output::print_all(lines)
    }
}

/// The AI's reasons, if they were asked for, go on the event that carries out each choice.
fn json_lines(transcript: &Transcript) -> impl Iterator<Item = String> {
    let Transcript { setup, log, reasons, .. } = transcript;
    log.iter().enumerate().map(|(at, entry)| {
        let mut event = event_json(setup, entry);
        if let Some(why) = reasons.get(&at) {
            event["why"] = why.as_slice().into();
        }
        event.to_string() + "\n"
    })
}
