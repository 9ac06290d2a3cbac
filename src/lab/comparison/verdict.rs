//! The answer in plain sentences. A difference is stated only when its interval leaves out zero.

use crate::combat::SideId;
use crate::lab::{Measure, Results, Variant, VariantStats};
use crate::stats::{Estimate, Unit};

/// With fewer bouts than this the intervals themselves cannot be trusted.
pub const MIN_BOUTS_FOR_VERDICT: u64 = 30;
pub const TOO_FEW_BOUTS: &str = "Too few bouts to tell.";

/// With this share of draws, a win rate alone would suggest that the foe wins the rest.
const NOTABLE_DRAW_SHARE: f64 = 0.05;

impl Results {
    /// What `variant` changes from the first, headline first. For the first itself, how it goes.
    pub fn verdict(&self, variant: usize) -> Vec<String> {
        let draws = self.describe_draws(|at| at == 0 || at == variant);
        draws.into_iter().chain(self.findings(variant)).collect()
    }

    /// A warning, if most bouts were draws under any of the variants that are `included`.
    pub(in crate::lab) fn describe_draws(
        &self,
        included: impl Fn(usize) -> bool,
    ) -> Option<String> {
        let drawn = self
            .iter()
            .enumerate()
            .filter(|(at, (_, stats))| included(*at) && stats.is_mostly_draws());
        let shares = drawn.map(|(_, (variant, stats))| {
            let share = Unit::Share.plain(stats.get(Measure::Draws).value);
            if self.variants().len() == 1 { share } else { format!("{}: {share}", variant.label) }
        });
        let shares = shares.collect::<Vec<_>>().join("; ");
        (!shares.is_empty())
            .then(|| format!("Most bouts were draws ({shares}), so the win rates say little."))
    }

    /// Side names may be singular or plural, so what a side does is always in the past tense.
    fn findings(&self, variant: usize) -> Vec<String> {
        if self.bouts() < MIN_BOUTS_FOR_VERDICT {
            return vec![TOO_FEW_BOUTS.into()];
        }
        if variant == 0 {
            return describe_variant(&self.variants()[0], &self.stats()[0]);
        }
        let sentences = [
            Some(self.change_in_wins(variant)),
            self.change_in(variant, Measure::Draws, |from, to| {
                format!("Draws go from {from} to {to} of bouts.")
            }),
            self.change_in_length(variant),
            self.change_in(variant, Measure::Lulls, |from, to| {
                format!("Lulls go from {from} to {to} of rounds.")
            }),
            self.change_in(variant, Measure::Bookkeeping, |from, to| {
                format!("Bookkeeping goes from {from} to {to} dice and numbers a turn.")
            }),
        ];
        sentences.into_iter().flatten().collect()
    }

    /// The verdict on every variant.
    pub(super) fn full_verdict(&self) -> Vec<String> {
        let idle = self.variants()[1..].iter().filter_map(|it| self.describe_if_idle(it));
        let warnings = self.describe_draws(|_| true).into_iter().chain(idle);
        warnings.chain(self.all_findings()).chain(self.describe_if_effort_differs()).collect()
    }

    /// Extra effort is on unless a ruleset turns it off, so it is easily compared by accident.
    fn describe_if_effort_differs(&self) -> Option<String> {
        let labels = |is_on| {
            let variants = self.variants().iter();
            let alike =
                variants.filter(|it| it.setup().rules.host.fp.allows_extra_effort() == is_on);
            alike.map(|it| it.label.as_str()).collect::<Vec<_>>().join(", ")
        };
        let (on, off) = (labels(true), labels(false));
        (!on.is_empty() && !off.is_empty()).then(|| {
            format!(
                "Extra effort is on under {on} and off under {off}, which accounts for some of any difference. \
                 A ruleset with extends = \"none\" has it off."
            )
        })
    }

    /// Says so if `variant` differs from the first only in settings of a rule that is off.
    fn describe_if_idle(&self, variant: &Variant) -> Option<String> {
        let changes = self.variants()[0].design.differences(&variant.design);
        let is_idle = changes.iter().all(|change| !variant.design.setting_has_effect(&change.key));
        (is_idle && !changes.is_empty())
            .then(|| format!("{} changes nothing, because its rule is off.", variant.label))
    }

    fn all_findings(&self) -> Vec<String> {
        let variants = self.variants();
        if variants.len() == 1 || self.bouts() < MIN_BOUTS_FOR_VERDICT {
            return self.findings(0);
        }
        let against = |at: usize| format!("{} against {}:", variants[at].label, variants[0].label);
        if variants.len() == 2 {
            let mut sentences = self.findings(1);
            sentences[0] = format!("{} {}", against(1), sentences[0]);
            return sentences;
        }
        let each = (1..variants.len())
            .map(|at| format!("{} {}", against(at), self.findings(at).join(" ")));
        [self.range_of_wins()].into_iter().chain(each).collect()
    }

    fn range_of_wins(&self) -> String {
        let side = &self.variants()[0].setup().sides[0];
        let mut rates: Vec<_> = self
            .iter()
            .map(|(variant, stats)| (stats.get(Measure::Wins).value, &variant.label))
            .collect();
        rates.sort_by(|a, b| a.0.total_cmp(&b.0));
        let [least, most] = [rates[0], rates[rates.len() - 1]]
            .map(|(rate, label)| format!("{} under {label}", Unit::Share.plain(rate)));
        let range = format!("{side} won as little as {least}, and as much as {most}.");
        if (1..rates.len()).any(|at| self.difference(at, Measure::Wins).is_detectable()) {
            return range;
        }
        let first = &self.variants()[0].label;
        format!(
            "{range} No variant differs detectably from {first} in this, but the others were not compared with each other."
        )
    }

    fn change_in_wins(&self, variant: usize) -> String {
        let side = &self.variants()[0].setup().sides[0];
        let change = self.difference(variant, Measure::Wins);
        if change.is_detectable() {
            let way = if change.value > 0.0 { "more" } else { "less" };
            format!("{side} won {} {way} often.", Unit::Share.amount(change, "points"))
        } else {
            format!(
                "There is no detectable difference in how often {side} won ({}).",
                Unit::Share.signed(change)
            )
        }
    }

    fn change_in_length(&self, variant: usize) -> Option<String> {
        let change = self.difference(variant, Measure::Rounds);
        let way = if change.value > 0.0 { "longer" } else { "shorter" };
        change
            .is_detectable()
            .then(|| format!("Bouts run {} {way}.", Unit::Number.amount(change, "rounds")))
    }

    fn change_in(
        &self,
        variant: usize,
        measure: Measure,
        words: fn(&str, &str) -> String,
    ) -> Option<String> {
        let [from, to] =
            [0, variant].map(|at| measure.unit().plain(self.stats()[at].get(measure).value));
        (self.difference(variant, measure).is_detectable() && from != to).then(|| words(&from, &to))
    }
}

fn describe_variant(variant: &Variant, stats: &VariantStats) -> Vec<String> {
    let share = |estimate: Estimate| Unit::Share.plain(estimate.value);
    let wins = stats.win_rate(SideId::FIRST);
    let lengths = stats.lengths();
    let draws = stats.get(Measure::Draws);
    let aside = if draws.value >= NOTABLE_DRAW_SHARE {
        format!(", and {} were drawn", share(draws))
    } else {
        String::new()
    };
    let mut sentences = vec![
        format!(
            "{} won {} of bouts ({}){aside}.",
            variant.setup().sides[0],
            share(wins),
            Unit::Share.margin(wins)
        ),
        format!(
            "A bout lasts {} rounds on average, and four in five last {} to {}.",
            Unit::Number.plain(stats.get(Measure::Rounds).value),
            lengths.quantile(0.1),
            lengths.quantile(0.9),
        ),
    ];
    let fires = stats.get(Measure::Fires);
    sentences.push(if fires.value > 0.0 {
        let lost = share(stats.get(Measure::TurnsLost));
        format!(
            "A fatigue rule takes something in {} of bouts, and costs {lost} of all turns.",
            share(fires)
        )
    } else {
        "No fatigue rule took anything in these bouts.".into()
    });
    sentences
}
