//! One fight, played in many ways on the same dice and in every style.

use pollster::FutureExt;
use winded::internals::content::{Library, Problems};
use winded::internals::lab::{Batch, Measure, Pair, Results, RunProgress, Variant};
use winded::internals::stats::{Estimate, Unit};

use crate::figures::Figure;

const SEED: u64 = 1;

pub struct Trial(Results);

/// A built-in scenario under a ruleset, and named after that.
pub fn variant(scenario: &str, rules: &str) -> Result<Variant, Problems> {
    let library = Library::standard();
    Variant::new(rules, library.scenario(scenario)?.with_rules(&library, rules)?)
}

impl Trial {
    pub fn play(variants: &[Variant], bouts: u64) -> Self {
        Self::play_adjusted(variants, bouts, Variant::clone)
    }

    /// As [`Self::play`], with a last change to each variant once it has been given its style.
    pub fn play_adjusted(
        variants: &[Variant],
        bouts: u64,
        adjust: fn(&Variant) -> Variant,
    ) -> Self {
        eprintln!("{}: {} variants", variants[0].setup().name, variants.len());
        let progress = RunProgress::default();
        let play = async |variants: &[Variant]| {
            let variants: Vec<_> = variants.iter().map(adjust).collect();
            Batch::new(SEED, bouts).play(&variants, &progress).await
        };
        Self(play(variants).block_on().with_styles(&progress, play).block_on())
    }

    /// Each style, and the rounds of all its bouts.
    pub fn rounds_by_style(&self) -> impl Iterator<Item = (&str, u64)> {
        self.0.by_style().map(|(style, results)| {
            let lengths = results.stats().iter().flat_map(|stats| stats.lengths().iter());
            (style, lengths.map(|(rounds, bouts)| u64::from(rounds) * bouts).sum())
        })
    }

    /// The measure under the variant with this label.
    pub fn level(&self, id: &str, name: &str, measure: Measure, label: &str) -> Figure {
        let at = self.place_of(label);
        self.figure(id, name, measure, |results| results.stats()[at].get(measure))
    }

    /// How the measure changes from one variant to another.
    pub fn change(&self, id: &str, name: &str, measure: Measure, labels: [&str; 2]) -> Figure {
        let [from, to] = labels.map(|label| self.place_of(label));
        let pair = Pair { base: from.min(to), variant: from.max(to) };
        let sign = if from < to { 1.0 } else { -1.0 };
        let figure = self.figure(id, name, measure, |results| {
            results.pair_difference(pair, measure).scaled(sign)
        });
        Figure { is_change: true, ..figure }
    }

    fn figure(
        &self,
        id: &str,
        name: &str,
        measure: Measure,
        of: impl Fn(&Results) -> Estimate,
    ) -> Figure {
        let rounded =
            |Estimate { value, low, high }| [value, low, high].map(|it| (it * 1e5).round() / 1e5);
        let styles = self.0.by_style().map(|(_, results)| rounded(of(results))).collect();
        Figure {
            id: id.into(),
            name: name.into(),
            is_share: measure.unit() == Unit::Share,
            is_change: false,
            styles,
        }
    }

    fn place_of(&self, label: &str) -> usize {
        self.0
            .variants()
            .iter()
            .position(|it| it.label == label)
            .expect("it is one of the variants")
    }
}
