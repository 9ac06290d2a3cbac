//! The measures as charts.

use crate::lab::{Measure, MeasureScope, Results, VariantStats};
use crate::page::chart::{Axis, Chart, Colour, Plot, Series};
use crate::stats::{Estimate, Unit};

/// Long bouts are charted every few rounds, so that a chart has at most this many steps.
const MAX_STEPS: u32 = 40;

impl Results {
    /// Every chart that has something to show.
    pub fn charts(&self) -> Vec<Chart> {
        let ever_happens =
            |measure| self.stats().iter().any(|stats| stats.get(measure).value > 0.0);
        let headline = self.headline_measure();
        let mut charts = vec![self.wins_chart(), self.lengths_chart()];
        if headline != Measure::Wins {
            charts.insert(0, self.chart(headline));
        }
        charts.splice(1..1, self.styles_chart());
        if ever_happens(Measure::Spent) {
            charts.push(self.spent_chart());
        }
        if self.variants().len() > 1 {
            let compared = [Measure::Pauses, Measure::TurnsLost, Measure::Bookkeeping];
            let shown = compared
                .into_iter()
                .filter(|&measure| measure != headline && ever_happens(measure));
            charts.extend(shown.map(|measure| self.chart(measure)));
        }
        charts
    }

    /// One measure, with a bar for each variant.
    fn chart(&self, measure: Measure) -> Chart {
        let series = Series::new(
            measure.title(),
            Colour::EachVariant,
            self.stats().iter().map(|stats| stats.figure(measure)),
        );
        let plot = Plot::Bars { categories: self.labels(), series: vec![series] };
        Chart::new(self.measure_title(measure), measure.meaning(), measure.unit(), plot)
    }

    fn wins_chart(&self) -> Chart {
        let sides = self.stats()[0].sides().zip(&self.variants()[0].setup().sides);
        let series = sides.map(|(side, name)| {
            Series::new(
                name,
                Colour::Side(side.index()),
                self.stats().iter().map(|stats| stats.win_rate(side)),
            )
        });
        let plot = Plot::Bars { categories: self.labels(), series: series.collect() };
        Chart::new("Who wins", "Share of all bouts, with 95% intervals.", Unit::Share, plot)
    }

    fn lengths_chart(&self) -> Chart {
        let plot = self.by_round(|stats, round| {
            Estimate::share(stats.lengths().count_up_to(round), stats.bouts())
        });
        let caption = "The chance that it is over by each round.";
        Chart::new("How long a bout lasts", caption, Unit::Share, plot)
    }

    fn spent_chart(&self) -> Chart {
        let plot = self.by_round(|stats, round| stats.of(MeasureScope::Everyone).spent_by(round));
        let caption = "The chance that someone has been spent by each round.";
        Chart::new("When breath runs out", caption, Unit::Share, plot)
    }

    /// A line for each variant, of a figure as it stands after each round.
    fn by_round(&self, figure: impl Fn(&VariantStats, u32) -> Estimate) -> Plot {
        let last =
            self.stats().iter().map(|stats| stats.lengths().quantile(0.99)).fold(1, u32::max);
        let bin = last.div_ceil(MAX_STEPS);
        let ends = (1..=last.div_ceil(bin)).map(|step| step * bin);
        let series = self.iter().enumerate().map(|(at, (variant, stats))| {
            Series::new(
                &variant.label,
                Colour::Variant(at),
                ends.clone().map(|end| figure(stats, end)),
            )
        });
        Plot::Lines { series: series.collect(), axis: Axis::new("Round", ends), level: None }
    }

    fn labels(&self) -> Vec<String> {
        self.variants().iter().map(|variant| variant.label.clone()).collect()
    }
}
