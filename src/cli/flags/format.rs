//! The flags that say how to print results.

use std::io;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::{Outcome, output};
use crate::lab::Variant;
use crate::lab::page::{Page, Records};

/// How to print.
#[derive(clap::Args)]
#[command(next_help_heading = "Output")]
pub struct Format {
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

impl Format {
    /// Prints the same results as a page, as JSON or as CSV, and saves their charts if asked.
    pub fn print<J: Serialize>(
        &self,
        mut page: Page,
        variants: &[Variant],
        json: impl FnOnce() -> J,
        records: impl FnOnce() -> Records,
    ) -> Outcome {
        // A closed pipe must not cost the charts, nor a bad folder the figures.
        let saved = self.save_charts(&page);
        let text = if self.json {
            serde_json::to_string_pretty(&json()).map_err(io::Error::from)? + "\n"
        } else if self.csv {
            records().csv()
        } else if self.markdown {
            page.explain_rules(variants);
            page.markdown(self.charts.as_deref().and_then(Path::to_str))
        } else {
            page.terminal(output::is_coloured(&io::stdout()))
        };
        saved.and(output::print(&text))
    }

    /// Saves the page's charts, if a folder was named.
    fn save_charts(&self, page: &Page) -> Outcome {
        let Some(folder) = &self.charts else { return Ok(()) };
        page.save_charts(folder)?;
        output::remark(&format!("Saved {} charts in {}", page.charts().count(), folder.display()));
        Ok(())
    }
}
