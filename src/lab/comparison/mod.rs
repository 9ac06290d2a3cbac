//! Turns the [`Results`] of one variant, or of several, into sentences, tables, charts and data.

mod across_styles;
mod bouts_to_watch;
mod charts;
mod export;
mod tables;
mod verdict;

pub(super) use export::{VariantJson, add_variant_rows};
pub(super) use verdict::{MIN_BOUTS_FOR_VERDICT, TOO_FEW_BOUTS};

use super::{Measure, Pair, Results, Variant};
use crate::{page::Page, stats::thousands};

impl Results {
    /// The verdict, then the figures, then bouts to watch. With `detail`, every side's and
    /// fighter's figures too.
    pub fn page(&self, detail: bool) -> Page {
        let mut page = Page::new(self.title());
        page.verdict(self.full_verdict());
        self.add_tables(&mut page);
        for chart in self.charts() {
            page.chart(chart);
        }
        if detail || self.variants().len() == 1 {
            self.add_breakdown(&mut page, detail);
        }
        page.heading("Bouts to watch");
        page.commands(self.bouts_to_watch());
        page
    }

    pub(super) fn title(&self) -> String {
        let labels: Vec<_> = self.variants().iter().map(|variant| variant.label.as_str()).collect();
        format!("{}: {}", self.scenario_name(), labels.join(", "))
    }

    pub(super) fn add_tables(&self, page: &mut Page) {
        page.table(self.styles_table());
        page.table(self.summary_table());
        page.table(self.pairs_table());
        page.note(self.footnote());
    }

    fn pair_name(&self, Pair { base, variant }: Pair) -> String {
        format!("{} against {}", self.variants()[variant].label, self.variants()[base].label)
    }

    fn first_side_name(&self) -> &str {
        &self.variants()[0].setup().sides[0]
    }

    fn measure_in_words(&self, measure: Measure) -> String {
        measure.in_words(self.first_side_name())
    }

    fn measure_title(&self, measure: Measure) -> String {
        measure.title_for(self.first_side_name())
    }

    pub(super) fn add_breakdown(&self, page: &mut Page, by_fighter: bool) {
        for (variant, stats) in self.iter() {
            if self.variants().len() > 1 {
                page.heading(format!("Each side under {}", variant.label));
            }
            page.table(tables::by_side(variant, stats));
            if by_fighter {
                for table in tables::by_fighter(variant, stats) {
                    page.table(table);
                }
            }
        }
    }

    pub(super) fn scenario_name(&self) -> &str {
        self.variants().first().map_or("", |variant| &variant.setup().name)
    }

    pub(super) fn footnote(&self) -> String {
        let from = if self.first > 0 {
            format!(". The first is bout {}", self.first)
        } else {
            String::new()
        };
        let paired = if self.variants().len() > 1 {
            " Every variant rolls the same dice. A difference is from the first, unless its row names a pair. One in brackets cannot be told from none."
        } else {
            ""
        };
        let styles = match self.styles.first() {
            Some(style) => format!(
                " The AI then played {} bouts in each of its other styles.",
                thousands(style.bouts())
            ),
            None => " An AI played, in one style; people may play otherwise.".into(),
        };
        format!(
            "{} bouts, seed {}{from}. ± is the 95% interval.{paired}{styles}",
            thousands(self.bouts()),
            self.seed
        )
    }
}

impl Page {
    /// Adds each variant's rules in words, for readers who do not have Winded.
    pub fn explain_rules(&mut self, variants: &[Variant]) {
        if !variants.is_empty() {
            self.heading("The rules");
        }
        for variant in variants {
            let words = format!("{}: {}", variant.label, variant.rules_in_words());
            let (first, rest) = words.split_once('\n').unwrap_or((&words, ""));
            self.text(first);
            self.list(rest.lines().map(String::from));
        }
    }
}
