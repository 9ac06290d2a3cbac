//! A comparison, a sweep and a search for tactics, as one page for somebody else to read.

use super::page::{Block, Page};
use super::{Batch, Measure, Progress, Results, Sweep, Tactics, Variant};

/// What goes into a report.
#[derive(Clone, Debug)]
pub struct Report {
    /// What to compare. There must be at least one.
    pub variants: Vec<Variant>,
    /// A sweep to add.
    pub sweep: Option<Sweep>,
    /// A search to add.
    pub tactics: Option<Tactics>,
    /// The command that writes this report again.
    pub command: Option<String>,
}

impl Report {
    /// A report that only compares `variants`.
    pub fn new(variants: Vec<Variant>) -> Self {
        Self { variants, sweep: None, tactics: None, command: None }
    }

    /// Plays everything: the verdict first, then charts and figures, then how to reproduce them.
    /// If it is cancelled, the page has what was known by then.
    pub fn play(&self, batch: Batch, progress: &Progress) -> Page {
        let results = batch.play(&self.variants, progress);
        let mut page = comparison(&results);
        if let Some(sweep) = self.sweep.as_ref().filter(|_| !progress.is_cancelled()) {
            page.section(sweep.play(batch, progress).page(Measure::Wins));
        }
        if let Some(tactics) = self.tactics.as_ref().filter(|_| !progress.is_cancelled()) {
            page.section(tactics.play(batch, progress).page());
        }
        page.explain_rules(&self.variants);
        results.add_breakdown(&mut page, true);
        page.heading("Bouts to watch");
        page.commands(results.bouts_to_watch());
        self.add_sources(&mut page, &results);
        page
    }

    fn add_sources(&self, page: &mut Page, results: &Results) {
        page.heading("To reproduce this");
        page.text(format!(
            "Made with Winded {}. {} The fighters are played by an AI, so every figure is about these rules as it plays them.",
            env!("CARGO_PKG_VERSION"),
            results.small_print(),
        ));
        page.commands(self.command.iter().map(|command| ("This page".into(), command.clone())));
        for Variant { label, design, .. } in &self.variants {
            let name = format!("The scenario, rules and doctrines of {label}, as one file");
            page.blocks.push(Block::Listing(name, design.scenario_toml()));
        }
        page.heading("What the measures mean");
        for measure in Measure::ALL {
            page.note(format!("{}: {}", measure.title(), measure.meaning()));
        }
    }
}

fn comparison(results: &Results) -> Page {
    let mut page = results.opening();
    let question = &results.variants()[0].setup().question;
    if !question.is_empty() {
        page.note(format!("The scenario asks: {question}"));
    }
    for chart in results.charts() {
        page.chart(chart);
    }
    page.heading("The figures");
    page.table(results.summary_table());
    page.note(results.small_print());
    page
}
