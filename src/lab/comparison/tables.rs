//! The measures as tables. A row that is all zeros is left out.

use std::collections::BTreeSet;

use strum::IntoEnumIterator;

use super::MIN_BOUTS_FOR_VERDICT;
use crate::lab::{
    Measure, MeasureScope, Pair, Results, Variant, VariantStats, measures::ScopeStats,
};
use crate::page::TextTable;
use crate::stats::{Estimate, Histogram, Unit};
use crate::table::key_as_words;

/// More columns than this would not fit a terminal or a forum.
const MAX_FIGHTERS_PER_TABLE: usize = 4;
/// What became of each side.
const HARM_MEASURES: [Measure; 5] =
    [Measure::AnyoneDown, Measure::Downs, Measure::Deaths, Measure::Quits, Measure::HpLeft];
const PAIR_MEASURES: [Measure; 4] =
    [Measure::Wins, Measure::AnyoneDown, Measure::Rounds, Measure::Pauses];
const SUMMARY_MEASURES: [Measure; 19] = [
    Measure::Lulls,
    Measure::OwnLulls,
    Measure::Pauses,
    Measure::BreatherEvery,
    Measure::StandOffs,
    Measure::Flurry,
    Measure::Attacks,
    Measure::Fires,
    Measure::Spent,
    Measure::ChosenRests,
    Measure::ForcedRests,
    Measure::TurnsLost,
    Measure::Penalised,
    Measure::FpSpent,
    Measure::ExtraDice,
    Measure::NumbersChanged,
    Measure::Bookkeeping,
    Measure::HeldBack,
    Measure::BreathOnArrival,
];

impl Results {
    /// A column for each variant.
    pub(in crate::lab) fn summary_table(&self) -> TextTable {
        let mut table = TextTable::new("", self.variants().iter().map(|variant| &variant.label));
        for (side, name) in self.stats()[0].sides().zip(&self.variants()[0].setup().sides) {
            self.add_measure(
                &mut table,
                &format!("Won by {name}"),
                Measure::Wins,
                MeasureScope::Side(side),
            );
        }
        self.add_measure_unless_zero(&mut table, Measure::Draws);
        for measure in HARM_MEASURES
            .into_iter()
            .filter(|&measure| measure != Measure::Downs || self.has_party())
        {
            self.add_measure_unless_zero(&mut table, measure);
        }
        self.add_measure_unless_zero(&mut table, Measure::Rounds);
        let lengths = || self.stats().iter().map(VariantStats::lengths);
        table.row(
            "Standard deviation",
            lengths().map(|lengths| Unit::Number.show(lengths.standard_deviation())),
        );
        table.row("Rounds, in four bouts of five", lengths().map(middle_lengths));
        let headline = self.headline_measure();
        let is_listed = SUMMARY_MEASURES.contains(&headline)
            || HARM_MEASURES.contains(&headline)
            || matches!(headline, Measure::Wins | Measure::Draws | Measure::Rounds);
        if !is_listed {
            let title = self.measure_title(headline);
            self.add_measure(&mut table, &title, headline, headline.usual_scope());
        }
        for measure in SUMMARY_MEASURES {
            self.add_measure_unless_zero(&mut table, measure);
        }
        if self.variants().len() > 1 && headline != Measure::DeathSpiral {
            let first_sides = self.stats().iter().map(|stats| stats.of(MeasureScope::FIRST_SIDE));
            let spirals = first_sides.map(|side| side.get(Measure::DeathSpiral));
            let name = format!("Death spiral, {}", self.variants()[0].setup().sides[0]);
            add_row_unless_zero(&mut table, &name, spirals, |spiral| Unit::Share.signed(spiral));
        }
        table
    }

    /// A row of differences for each pair, if there is more than one pair.
    pub(super) fn pairs_table(&self) -> TextTable {
        let headline = self.headline_measure();
        let is_shown = |&measure: &Measure| {
            measure != headline && (measure != Measure::AnyoneDown || self.has_party())
        };
        let measures: Vec<_> =
            [headline].into_iter().chain(PAIR_MEASURES.into_iter().filter(is_shown)).collect();
        let mut table = TextTable::new(
            "Every pair",
            measures.iter().map(|&measure| self.measure_title(measure)),
        );
        for pair in self
            .pairs()
            .filter(|_| self.variants().len() > 2 && self.bouts() >= MIN_BOUTS_FOR_VERDICT)
        {
            table.row(
                &self.pair_name(pair),
                measures
                    .iter()
                    .map(|&measure| measure.unit().difference(self.pair_difference(pair, measure))),
            );
        }
        table
    }

    fn add_measure_unless_zero(&self, table: &mut TextTable, measure: Measure) {
        if self.stats().iter().any(|stats| stats.get(measure).value > 0.0) {
            self.add_measure(table, &self.measure_title(measure), measure, measure.usual_scope());
        }
    }

    /// A row of figures and, if any variant differs detectably from the first, a row of differences.
    fn add_measure(
        &self,
        table: &mut TextTable,
        name: &str,
        measure: Measure,
        scope: MeasureScope,
    ) {
        let unit = measure.unit();
        let figures: Vec<_> =
            self.stats().iter().map(|stats| stats.of(scope).get(measure)).collect();
        table.row(
            name,
            figures
                .iter()
                .map(|figure| figure.map_or_else(|| "–".into(), |figure| unit.show(figure))),
        );

        let changes: Vec<_> = (1..figures.len())
            .map(|variant| {
                self.difference_for(Pair::with_first(variant), measure, scope).unwrap_or_default()
            })
            .collect();
        // A difference from zero would only repeat the figure.
        let has_base = figures[0].is_some_and(|base| base.value > 0.0);
        if has_base
            && self.bouts() >= MIN_BOUTS_FOR_VERDICT
            && changes.iter().any(|change| change.is_detectable())
        {
            let cells = changes.into_iter().map(|change| unit.difference(change));
            table.row("… difference", [String::new()].into_iter().chain(cells));
        }
    }
}

fn middle_lengths(lengths: &Histogram) -> String {
    format!("{} to {}", lengths.quantile(0.1), lengths.quantile(0.9))
}

pub fn by_side(variant: &Variant, stats: &VariantStats) -> TextTable {
    let sides = stats.sides().zip(&variant.setup().sides);
    breakdown_table(
        &sides
            .map(|(side, name)| (name.as_str(), stats.of(MeasureScope::Side(side))))
            .collect::<Vec<_>>(),
    )
}

/// No tables if each side is one fighter, since they would repeat the sides'.
pub fn by_fighter(variant: &Variant, stats: &VariantStats) -> Vec<TextTable> {
    let setup = variant.setup();
    if setup.entrants.len() <= setup.sides.len() {
        return Vec::new();
    }
    let fighters: Vec<_> = setup
        .ids_by_side()
        .map(|id| (setup.name_of(id), stats.of(MeasureScope::Fighter(id))))
        .collect();
    fighters.chunks(MAX_FIGHTERS_PER_TABLE).map(breakdown_table).collect()
}

fn breakdown_table(columns: &[(&str, &ScopeStats)]) -> TextTable {
    let mut table = TextTable::new("", columns.iter().map(|&(name, _)| name));
    let figures = || columns.iter().map(|&(_, figures)| figures);
    let is_shown = |measure: &Measure| {
        measure.applies_to(MeasureScope::FIRST_SIDE)
            && !matches!(
                measure,
                Measure::Wins
                    | Measure::LossesIfFirst
                    | Measure::LossesOtherwise
                    | Measure::DeathSpiral
            )
    };
    for measure in Measure::iter().filter(is_shown) {
        let row = figures().map(|figures| figures.get(measure));
        add_row_unless_zero(&mut table, measure.title(), row, |figure| measure.unit().show(figure));
    }
    let causes: BTreeSet<_> =
        figures().flat_map(ScopeStats::fp_by_cause).map(|(cause, _)| cause).collect();
    for cause in causes {
        let row = figures().map(|figures| {
            figures.fp_by_cause().find(|&(known, _)| known == cause).map(|(_, fp)| fp)
        });
        add_row_unless_zero(
            &mut table,
            &format!("FP a bout: {}", key_as_words(cause)),
            row,
            |fp| Unit::Number.show(fp),
        );
    }
    add_row_unless_zero(
        &mut table,
        "Death spiral, points",
        figures().map(|figures| figures.get(Measure::DeathSpiral)),
        |gap| Unit::Share.signed(gap),
    );
    table
}

fn add_row_unless_zero(
    table: &mut TextTable,
    name: &str,
    figures: impl Iterator<Item = Option<Estimate>>,
    show: impl Fn(Estimate) -> String,
) {
    let figures: Vec<_> = figures.collect();
    if figures.iter().flatten().any(|figure| figure.value.abs() > 0.0) {
        table.row(name, figures.into_iter().map(|figure| figure.map_or_else(|| "–".into(), &show)));
    }
}
