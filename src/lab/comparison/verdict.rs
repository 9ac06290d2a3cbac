//! The answer in plain sentences. A difference is stated only when its interval leaves out zero.

use crate::lab::styles::extremes;
use crate::lab::{Measure, Pair, Results, Variant};

use crate::table::capitalised;

/// With fewer bouts than this the intervals themselves cannot be trusted.
pub const MIN_BOUTS_FOR_VERDICT: u64 = 30;
pub const TOO_FEW_BOUTS: &str = "Too few bouts to tell.";

/// With this share of draws, a win rate alone would suggest that the foe wins the rest.
const NOTABLE_DRAW_SHARE: f64 = 0.05;

/// With more variants than this, pairs that leave out the first are given only in the table.
const MAX_VARIANTS_FOR_EVERY_PAIR: usize = 4;
/// What a verdict tells of after its headline, if they change.
const OTHER_MEASURES: [Measure; 6] = [
    Measure::Wins,
    Measure::AnyoneDown,
    Measure::Draws,
    Measure::Rounds,
    Measure::Pauses,
    Measure::Bookkeeping,
];

impl Results {
    /// What `variant` changes from the first, headline first. For the first itself, how it goes.
    pub fn verdict(&self, variant: usize) -> Vec<String> {
        let draws = self.describe_draws(|at| at == 0 || at == variant);
        draws.into_iter().chain(self.findings(Pair::with_first(variant))).collect()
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
        let labels: Vec<_> = drawn.map(|(_, (variant, _))| variant.label.as_str()).collect();
        let under = if self.variants().len() == 1 {
            String::new()
        } else {
            format!(" under {}", labels.join(", "))
        };
        (!labels.is_empty())
            .then(|| format!("Most bouts were draws{under}, so the win rates say little."))
    }

    /// Side names may be singular or plural, so what a side does is always in the past tense.
    pub(super) fn findings(&self, pair: Pair) -> Vec<String> {
        if self.bouts() < MIN_BOUTS_FOR_VERDICT {
            return vec![TOO_FEW_BOUTS.into()];
        }
        if pair.variant == 0 {
            return self.describe_first_variant();
        }
        let headline = self.headline_measure();
        let others = OTHER_MEASURES.into_iter().filter(|&measure| measure != headline).filter_map(
            |measure| match measure {
                Measure::Wins => Some(self.size_of_change(pair, measure)),
                Measure::AnyoneDown if !self.has_party() => None,
                _ => self.ends_of_change(pair, measure),
            },
        );
        [self.size_of_change(pair, headline)].into_iter().chain(others).collect()
    }

    /// The verdict on every variant.
    pub(super) fn full_verdict(&self) -> Vec<String> {
        let sentences = self.warnings().chain(self.standing_sentence()).chain(self.all_findings());
        sentences.chain(self.describe_if_effort_differs()).collect()
    }

    /// Anything that makes the comparison meaningless.
    fn warnings(&self) -> impl Iterator<Item = String> {
        let idle = self.variants()[1..].iter().filter_map(|it| self.describe_if_idle(it));
        self.describe_draws(|_| true).into_iter().chain(idle)
    }

    /// Any warnings, then the answer in one sentence, and how far to trust it in another.
    pub(in crate::lab) fn short_answer(&self) -> Vec<String> {
        if self.bouts() < MIN_BOUTS_FOR_VERDICT {
            return self.warnings().chain([TOO_FEW_BOUTS.into()]).collect();
        }
        let (pair, measure) = (self.lowest_and_highest(), self.headline_measure());
        let subject = match self.variants().len() {
            1 => "the figure",
            _ if self.headline_figure(pair).is_detectable() => "the difference",
            _ => "the result",
        };
        let trust = self.describe_standing(pair).map_or_else(
            || {
                format!(
                    "in one style, and {subject} is good to {}",
                    measure.unit().margin(self.headline_figure(pair))
                )
            },
            |standing| format!("the bouts, and {subject} {standing}"),
        );
        self.warnings().chain([self.describe_range(), format!("An AI played {trust}.")]).collect()
    }

    /// A ruleset in format 1 has extra effort unless it turns it off, so it may be compared by accident.
    pub(in crate::lab) fn describe_if_effort_differs(&self) -> Option<String> {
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

    pub(in crate::lab) fn all_findings(&self) -> Vec<String> {
        let variants = self.variants().len();
        if variants == 1 || self.bouts() < MIN_BOUTS_FOR_VERDICT {
            return self.findings(Pair::with_first(0));
        }
        let named =
            |pair, findings: &[String]| format!("{}: {}", self.pair_name(pair), findings.join(" "));
        if variants == 2 {
            let mut sentences = self.findings(Pair::with_first(1));
            sentences[0] = named(Pair::with_first(1), &sentences[..1]);
            return sentences;
        }
        let told =
            self.pairs().filter(|pair| pair.base == 0 || variants <= MAX_VARIANTS_FOR_EVERY_PAIR);
        [self.describe_range()]
            .into_iter()
            .chain(told.map(|pair| named(pair, &self.findings(pair))))
            .collect()
    }

    /// The two variants that are furthest apart in the headline measure, or a lone one with itself.
    fn lowest_and_highest(&self) -> Pair {
        let places: Vec<_> = (0..self.variants().len()).collect();
        let [&lowest, &highest] =
            extremes(&places, |&at| self.stats()[at].get(self.headline_measure()).value);
        Pair { base: lowest.min(highest), variant: lowest.max(highest) }
    }

    /// The headline measure under the two variants that are furthest apart in it.
    fn describe_range(&self) -> String {
        let (pair, measure) = (self.lowest_and_highest(), self.headline_measure());
        let [base, variant] = [pair.base, pair.variant].map(|at| {
            let figure = measure.unit().plain(self.stats()[at].get(measure).value);
            format!("{figure} under {}", self.variants()[at].label)
        });
        let words = capitalised(&self.measure_in_words(measure));
        match (self.variants().len(), self.headline_figure(pair).is_detectable()) {
            (1, _) => format!("{words} is {base}."),
            (2, true) => format!("{words} is {variant}, against {base}."),
            (2, false) => format!("{words} is {variant}, which cannot be told from {base}."),
            (_, true) => format!("{words} ranges from {base} to {variant}."),
            (_, false) => {
                format!("{words} ranges from {base} to {variant}, which cannot be told apart.")
            }
        }
    }

    /// The difference with its margin, or that none was found.
    fn size_of_change(&self, pair: Pair, measure: Measure) -> String {
        let (change, unit, side) =
            (self.pair_difference(pair, measure), measure.unit(), self.first_side_name());
        let (words, is_up) = (self.measure_in_words(measure), change.value > 0.0);
        match (measure, change.is_detectable()) {
            (Measure::Wins, true) => format!(
                "{side} won {} {} often.",
                unit.amount(change),
                if is_up { "more" } else { "less" }
            ),
            (Measure::Wins, false) => format!(
                "There is no detectable difference in how often {side} won ({}).",
                unit.signed(change)
            ),
            (_, true) => format!(
                "{} {} by {}.",
                capitalised(&words),
                rises_or_falls(is_up),
                unit.amount(change)
            ),
            (_, false) => {
                format!("There is no detectable difference in {words} ({}).", unit.signed(change))
            }
        }
    }

    /// The figure before and after, if they differ detectably.
    fn ends_of_change(&self, pair: Pair, measure: Measure) -> Option<String> {
        let [from, to] = [pair.base, pair.variant]
            .map(|at| measure.unit().plain(self.stats()[at].get(measure).value));
        let (change, words) =
            (self.pair_difference(pair, measure), capitalised(&self.measure_in_words(measure)));
        (change.is_detectable() && from != to)
            .then(|| format!("{words} {} from {from} to {to}.", rises_or_falls(change.value > 0.0)))
    }

    pub(super) fn has_party(&self) -> bool {
        self.variants()[0].has_party()
    }

    fn describe_first_variant(&self) -> Vec<String> {
        let (stats, headline) = (&self.stats()[0], self.headline_measure());
        let plain = |measure: Measure| measure.unit().plain(stats.get(measure).value);
        let with_margin = |measure: Measure| {
            let margin = measure.unit().margin(stats.get(measure));
            match measure {
                Measure::Wins => format!(
                    "{} won {} of bouts ({margin}).",
                    self.first_side_name(),
                    plain(measure)
                ),
                _ => format!(
                    "{} is {} ({margin}).",
                    capitalised(&self.measure_in_words(measure)),
                    plain(measure)
                ),
            }
        };
        let others =
            [Measure::Wins].into_iter().chain(self.has_party().then_some(Measure::AnyoneDown));
        let mut sentences: Vec<_> = [headline]
            .into_iter()
            .chain(others.filter(|&it| it != headline))
            .map(with_margin)
            .collect();
        if stats.get(Measure::Draws).value >= NOTABLE_DRAW_SHARE {
            sentences.push(format!("{} of bouts were drawn.", plain(Measure::Draws)));
        }
        let [short, long] = [0.1, 0.9].map(|share| stats.lengths().quantile(share));
        sentences.push(format!(
            "A bout lasts {} rounds on average. Most last {short} to {long}.",
            plain(Measure::Rounds)
        ));
        sentences.push(if stats.get(Measure::Fires).value > 0.0 {
            let [fires, lost] = [Measure::Fires, Measure::TurnsLost].map(plain);
            format!(
                "A fatigue rule takes something in {fires} of bouts, and costs {lost} of all turns."
            )
        } else {
            "No fatigue rule took anything in these bouts.".into()
        });
        sentences
    }
}

fn rises_or_falls(is_up: bool) -> &'static str {
    if is_up { "rises" } else { "falls" }
}
