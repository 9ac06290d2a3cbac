//! How a comparison stands across styles of play: in a sentence, a table and a chart.

use super::MIN_BOUTS_FOR_VERDICT;
use crate::lab::styles::{extremes, style_names};
use crate::lab::{Pair, Results, Standing};
use crate::page::TextTable;
use crate::page::chart::{Chart, Colour, Plot, Series};

impl Results {
    /// The rest of a sentence about the result for `pair`: "holds for all styles of play".
    pub fn describe_standing(&self, pair: Pair) -> Option<String> {
        let standing = self.standing(pair).filter(|_| self.bouts() >= MIN_BOUTS_FOR_VERDICT)?;
        if self.has_only_drills() {
            return Some("holds for all styles of play, since no style changes a drill".into());
        }
        if self.is_change_of_style(pair) {
            return Some(
                "cannot be tried in other styles, since it is itself a change of style".into(),
            );
        }
        let unit = self.headline_measure().unit();
        let figures: Vec<_> = self
            .by_style()
            .map(|(name, comparison)| (name, comparison.headline_figure(pair)))
            .collect();
        let ends = extremes(&figures, |(_, figure)| figure.value).map(|&(name, figure)| {
            let figure = if pair.base == pair.variant {
                unit.plain(figure.value)
            } else {
                unit.change(figure.value)
            };
            format!("{figure} ({name})")
        });
        Some(standing.in_words(ends))
    }

    /// The sentence that a verdict leads with, if the other styles were played.
    pub(super) fn standing_sentence(&self) -> Option<String> {
        let pair = self.main_pair();
        let standing = self.describe_standing(pair)?;
        let measure = self.measure_in_words(self.headline_measure());
        let variant = &self.variants()[pair.variant].label;
        let is_found =
            self.by_style().any(|(_, style)| style.headline_figure(pair).is_detectable());
        Some(match self.standing(pair)? {
            _ if pair.base == pair.variant => format!("The figure for {measure} {standing}."),
            _ if self.is_change_of_style(pair) => format!("{variant} {standing}."),
            Standing::Unclear => format!(
                "These bouts cannot tell whether the style of play matters to what {variant} does to {measure}."
            ),
            _ if !is_found => format!("No style of play finds that {variant} changes {measure}."),
            _ => format!("The effect of {variant} on {measure} {standing}."),
        })
    }

    /// The headline measure under each variant and its difference for each pair, with a column for each style.
    pub(in crate::lab) fn styles_table(&self) -> TextTable {
        if !self.has_styles() {
            return TextTable::default();
        }
        let measure = self.headline_measure();
        let mut table = TextTable::new(&self.measure_title(measure), style_names().chain([""]));
        for (at, variant) in self.variants().iter().enumerate() {
            let cells = self.by_style().map(|(_, comparison)| comparison.stats()[at].show(measure));
            table.row(&variant.label, cells.chain([String::new()]));
        }
        for pair in self.pairs().filter(|_| self.bouts() >= MIN_BOUTS_FOR_VERDICT) {
            let cells = self
                .by_style()
                .map(|(_, comparison)| measure.unit().difference(comparison.headline_figure(pair)));
            table.row(
                &self.pair_name(pair),
                cells.chain(self.standing(pair).map(|standing| standing.to_string())),
            );
        }
        table
    }

    pub(super) fn styles_chart(&self) -> Option<Chart> {
        let measure = self.headline_measure();
        let series = self.variants().iter().enumerate().map(|(at, variant)| {
            let figures =
                self.by_style().map(|(_, comparison)| comparison.stats()[at].figure(measure));
            Series::new(&variant.label, Colour::Variant(at), figures)
        });
        let plot = Plot::Bars {
            categories: style_names().map(String::from).collect(),
            series: series.collect(),
        };
        let caption =
            format!("{}, with every side playing in that style.", self.measure_title(measure));
        self.has_styles()
            .then(|| Chart::new("In each style of play", caption, measure.unit(), plot))
    }
}
