//! A comparison, a sweep and a search for tactics, as one page for somebody else to read.

use super::{Batch, Measure, Results, RunProgress, Sweep, TacticsSearch, Variant};
use crate::page::{Block, Page};
use strum::IntoEnumIterator;

#[derive(Clone, Debug)]
pub struct Report {
    /// What to compare. There must be at least one.
    pub variants: Vec<Variant>,
    pub sweep: Option<Sweep>,
    pub tactics: Option<TacticsSearch>,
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
    pub fn play(&self, batch: Batch, progress: &RunProgress) -> Page {
        let results = batch.play(&self.variants, progress);
        let mut page = comparison_page(&results);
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
        self.add_how_to_reproduce(&mut page, &results);

        page
    }

    fn add_how_to_reproduce(&self, page: &mut Page, results: &Results) {
        page.heading("To reproduce this");
        page.text(format!(
            "Made with Winded {}. {} The fighters are played by an AI, so every figure is about these rules as it plays them.",
            env!("CARGO_PKG_VERSION"),
            results.footnote(),
        ));
        page.commands(self.command.iter().map(|command| ("This page".into(), command.clone())));
        for Variant { label, design, .. } in &self.variants {
            let name = format!("The scenario, rules and doctrines of {label}, as one file");
            page.blocks.push(Block::Listing(name, design.scenario_toml()));
        }
        page.heading("What the measures mean");
        for measure in Measure::iter() {
            page.note(format!("{}: {}", measure.title(), measure.meaning()));
        }
    }
}

fn comparison_page(results: &Results) -> Page {
    let mut page = results.page_with_verdict();
    let question = &results.variants()[0].setup().question;
    if !question.is_empty() {
        page.note(format!("The scenario asks: {question}"));
    }
    for chart in results.charts() {
        page.chart(chart);
    }
    page.heading("The figures");
    page.table(results.summary_table());
    page.note(results.footnote());
    page
}
