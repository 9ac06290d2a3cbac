//! A comparison, a sweep and a search for tactics, as one page for somebody else to read.

mod cast;

use strum::IntoEnumIterator;

use super::{Batch, Measure, Results, RunProgress, Sweep, TacticsSearch, Variant};
use crate::narration::tell_story;
use crate::page::{Block, Page, PageCommand};
use crate::{platform::tasks::let_window_draw, replay::Playthrough};

#[derive(Clone, Debug)]
pub struct Report {
    /// What to compare. There must be at least one.
    pub variants: Vec<Variant>,
    /// Their results, if their bouts have been played already.
    pub known: Option<Results>,
    /// Whether to compare them in every style of play.
    pub plays_styles: bool,
    pub sweep: Option<Sweep>,
    pub tactics: Option<TacticsSearch>,
    /// The command that writes this report again.
    pub command: Option<String>,
}

impl Report {
    /// A report that only compares `variants`, in every style.
    pub fn new(variants: Vec<Variant>) -> Self {
        Self {
            variants,
            known: None,
            plays_styles: true,
            sweep: None,
            tactics: None,
            command: None,
        }
    }

    /// Plays everything. `preview` is given the page as it stands before the other styles are
    /// played. If it is cancelled, the comparison and the page have what was known by then.
    pub async fn play(
        &self,
        batch: Batch,
        progress: &RunProgress,
        preview: Option<&dyn Fn(Page)>,
    ) -> (Results, Page) {
        let mut results = match &self.known {
            Some(known) => known.clone(),
            None => batch.play(&self.variants, progress).await,
        };
        if self.plays_styles && !results.has_styles() && !progress.is_cancelled() {
            if let Some(preview) = preview {
                preview(self.page(&results, Vec::new()).await);
            }
            results = results
                .with_styles(progress, async |variants| batch.play(variants, progress).await)
                .await;
        }
        let mut sections = Vec::new();
        if let Some(sweep) = self.sweep.as_ref().filter(|_| !progress.is_cancelled()) {
            sections.push(sweep.play(batch, progress).await.page());
        }
        if let Some(tactics) = self.tactics.as_ref().filter(|_| !progress.is_cancelled()) {
            sections.push(tactics.play(batch, progress).await.page());
        }
        let page = self.page(&results, sections).await;
        (results, page)
    }

    /// What a reader needs comes first, and what only a checker needs comes last. So each of the
    /// further `sections` is split: its verdict and charts go with the charts, and the rest with the tables.
    async fn page(&self, results: &Results, mut sections: Vec<Page>) -> Page {
        let mut page = Page::new(results.title());
        page.verdict(results.short_answer());
        page.explain_rules(&self.variants);
        cast::add_map_and_cast(&mut page, &self.variants[self.variants.len() - 1]);

        page.heading("What happened");
        page.list(results.all_findings().into_iter().chain(results.describe_if_effort_differs()));
        for chart in results.charts() {
            page.chart(chart);
        }
        for section in &mut sections {
            page.section(section.take_verdict_and_charts());
        }
        add_typical_bout(&mut page, results).await;

        page.fold("The figures");
        results.add_tables(&mut page);
        results.add_breakdown(&mut page, true);
        for section in sections {
            page.section(Page { title: format!("{}: the figures", section.title), ..section });
        }
        add_meanings(&mut page);
        self.add_how_to_repeat(&mut page, results);
        page
    }

    fn add_how_to_repeat(&self, page: &mut Page, results: &Results) {
        page.fold("To repeat this");
        page.text(format!(
            "Made with Winded {}. The same command gives the same figures.",
            env!("CARGO_PKG_VERSION")
        ));
        let own = self.command.iter().map(|line| PageCommand::new("This page", line));
        page.commands(own.chain(results.bouts_to_watch()));
        for Variant { label, design, .. } in &self.variants {
            let name = format!("The scenario, rules and doctrines of {label}, as one file");
            page.blocks.push(Block::Listing(name, design.scenario_toml()));
        }
    }
}

/// Defines each measure that one of the page's tables has.
fn add_meanings(page: &mut Page) {
    let tables = page.blocks.iter().filter_map(|block| match block {
        Block::Table(table) => Some(table),
        _ => None,
    });
    let names: Vec<_> = tables
        .flat_map(|table| table.header.iter().chain(table.rows.iter().map(|row| &row[0])))
        .collect();
    let is_shown = |measure: &Measure| {
        let follows_title = |rest: &str| rest.is_empty() || rest.starts_with([':', ',']);
        names.iter().any(|name| name.strip_prefix(measure.title()).is_some_and(follows_title))
    };
    let shown: Vec<_> = Measure::iter().filter(is_shown).collect();
    page.fold("What the measures mean");
    for measure in shown {
        page.note(format!("{}: {}", measure.title(), measure.meaning()));
    }
}

async fn add_typical_bout(page: &mut Page, results: &Results) {
    let Some((variant, stats)) = results.iter().last() else { return };
    let Some(example) = stats.typical() else { return };
    let mut bout = Playthrough::new(variant.design.clone(), results.seed, example.index)
        .expect("the lab has played it");
    while bout.step() {
        let_window_draw().await;
    }
    page.heading("One bout");
    page.note(format!("The turning points of a bout of typical length, under {}.", variant.label));
    tell_story(page, &bout);
}
