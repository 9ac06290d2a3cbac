//! Turns the [`Results`] of one variant, or of several, into sentences, tables, charts and data.

mod bouts_to_watch;
mod charts;
mod export;
mod tables;
mod verdict;

pub(super) use export::{VariantJson, add_variant_rows};
pub(super) use verdict::{MIN_BOUTS_FOR_VERDICT, TOO_FEW_BOUTS};

use super::{Results, Variant};
use crate::{page::Page, stats::thousands};

impl Results {
    /// The verdict, then the figures, then bouts to watch. With `detail`, every side's and
    /// fighter's figures too.
    pub fn page(&self, detail: bool) -> Page {
        let mut page = self.page_with_verdict();
        page.table(self.summary_table());
        page.note(self.footnote());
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

    /// A page with the title and the verdict.
    pub(super) fn page_with_verdict(&self) -> Page {
        let labels: Vec<_> = self.variants().iter().map(|variant| variant.label.as_str()).collect();
        let mut page = Page::new(format!("{}: {}", self.scenario_name(), labels.join(", ")));
        page.verdict(self.full_verdict());
        page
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
        let from =
            if self.first > 0 { format!(", from bout {}", self.first) } else { String::new() };
        let paired = if self.variants().len() > 1 {
            " Every variant rolls the same dice. Differences are from the first; one in brackets cannot be told from none."
        } else {
            ""
        };
        let practice = match self.variants()[0].practice {
            0 => String::new(),
            bouts => format!(
                " Both sides first trained for {} other bouts of each variant.",
                thousands(bouts)
            ),
        };
        format!(
            "{} bouts, seed {}{from}. ± is the 95% interval.{paired}{practice}",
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
            for paragraph in format!("{}: {}", variant.label, variant.rules_in_words()).lines() {
                self.text(paragraph);
            }
        }
    }
}
