//! The answer in plain sentences. A difference is stated only when its interval leaves out zero.

use crate::lab::{Measure, Pair, Results, Variant};
use crate::table::capitalised;

/// With fewer bouts than this the intervals themselves cannot be trusted.
pub const MIN_BOUTS_FOR_VERDICT: u64 = 30;
pub const TOO_FEW_BOUTS: &str = "Too few bouts to tell.";

/// With this share of draws, a win rate alone would suggest that the foe wins the rest.
const NOTABLE_DRAW_SHARE: f64 = 0.05;

/// What a verdict tells of after its headline, if they change.
const OTHER_MEASURES: [Measure; 7] = [
    Measure::Wins,
    Measure::AnyoneDown,
    Measure::Draws,
    Measure::Rounds,
    Measure::Pauses,
    Measure::Penalised,
    Measure::Bookkeeping,
];

impl Results {
    /// What `variant` changes from the first, headline first. For the first itself, how it goes.
    pub fn verdict(&self, variant: usize) -> Vec<String> {
        let draws = self.describe_draws(|at| at == 0 || at == variant);
        let findings = self.findings(Pair::with_first(variant));
        draws.into_iter().chain(findings).chain(self.describe_ruling()).collect()
    }

    /// What counts as defending decides a d20 fight against a pack, so a verdict says which ruling it was.
    fn describe_ruling(&self) -> Option<String> {
        let mut rulings: Vec<_> =
            self.variants().iter().filter_map(Variant::defence_ruling).collect();
        rulings.dedup();
        let [ruling] = rulings[..] else { return None };
        Some(format!("The ruling on defence: {ruling}"))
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
        sentences.chain(self.describe_if_effort_differs()).chain(self.describe_ruling()).collect()
    }

    /// Anything that makes the comparison meaningless.
    fn warnings(&self) -> impl Iterator<Item = String> {
        let idle = self.variants()[1..].iter().filter_map(|variant| self.describe_if_idle(variant));
        self.describe_draws(|_| true).into_iter().chain(idle)
    }

    /// Any warnings, then the answer in one sentence, and how far to trust it in another.
    pub(in crate::lab) fn short_answer(&self) -> Vec<String> {
        if self.bouts() < MIN_BOUTS_FOR_VERDICT {
            return self.warnings().chain([TOO_FEW_BOUTS.into()]).collect();
        }
        let pair = self.main_pair();
        let measure = self.headline_measure();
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
        let sentences = [self.describe_main_pair(), format!("An AI played {trust}.")];
        self.warnings().chain(sentences).chain(self.describe_ruling()).collect()
    }

    /// Extra effort is no part of a fatigue rule, so a reader may not expect it to be compared too.
    pub(in crate::lab) fn describe_if_effort_differs(&self) -> Option<String> {
        let labels = |is_on| {
            let variants = self.variants().iter();
            let alike = variants
                .filter(|variant| variant.setup().rules.host.fp.allows_extra_effort() == is_on);
            alike.map(|variant| variant.label.as_str()).collect::<Vec<_>>().join(", ")
        };
        let on = labels(true);
        let off = labels(false);
        (!on.is_empty() && !off.is_empty()).then(|| {
            format!(
                "Extra effort is on under {on} and off under {off}, which accounts for some of any difference."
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

    /// What the last variant changes from the first. With others between them it is one paragraph,
    /// which ends with their figures.
    pub(in crate::lab) fn all_findings(&self) -> Vec<String> {
        let pair = self.main_pair();
        let mut sentences = self.findings(pair);
        if pair.variant == 0 || self.bouts() < MIN_BOUTS_FOR_VERDICT {
            return sentences;
        }
        sentences[0] = format!("{}: {}", self.pair_name(pair), sentences[0]);
        if self.variants().len() == 2 {
            return sentences;
        }
        let between = (1..pair.variant).map(|at| {
            format!("Under {} it is {}.", self.variants()[at].label, self.headline_of(at))
        });
        let figures = format!(
            "{} {}, and {}.",
            self.headline_subject(),
            self.headline_under(pair.variant),
            self.headline_under(pair.base)
        );
        vec![sentences.into_iter().chain([figures]).chain(between).collect::<Vec<_>>().join(" ")]
    }

    /// What comes before the headline figure in a sentence: "Goblins won", "The number of rounds is".
    fn headline_subject(&self) -> String {
        match self.headline_measure() {
            Measure::Wins => format!("{} won", self.first_side_name()),
            measure => format!("{} is", capitalised(&self.measure_in_words(measure))),
        }
    }

    fn headline_of(&self, variant: usize) -> String {
        let measure = self.headline_measure();
        let figure = self.stats()[variant].figure(measure);
        figure.map_or_else(|| "undefined".into(), |figure| measure.unit().plain(figure.value))
    }

    /// Says so if `measure` had nothing to be counted out of, under either of `pair`.
    fn describe_if_undefined(&self, pair: Pair, measure: Measure) -> Option<String> {
        let without = [pair.base, pair.variant]
            .into_iter()
            .find(|&at| self.stats()[at].figure(measure).is_none())?;
        Some(format!(
            "{} is undefined under {}, where what it counts never came up.",
            capitalised(&self.measure_in_words(measure)),
            self.variants()[without].label
        ))
    }

    /// "12.0% under triples".
    fn headline_under(&self, variant: usize) -> String {
        format!("{} under {}", self.headline_of(variant), self.variants()[variant].label)
    }

    /// The headline measure under the last variant and under the first.
    fn describe_main_pair(&self) -> String {
        let pair = self.main_pair();
        let [base, variant] = [pair.base, pair.variant].map(|at| self.headline_under(at));
        let subject = self.headline_subject();
        if let Some(undefined) = self.describe_if_undefined(pair, self.headline_measure()) {
            undefined
        } else if pair.variant == 0 {
            format!("{subject} {base}.")
        } else if self.headline_figure(pair).is_detectable() {
            format!("{subject} {variant}, against {base}.")
        } else {
            format!("{subject} {variant}, which cannot be told from {base}.")
        }
    }

    /// The difference with its margin, or that none was found.
    fn size_of_change(&self, pair: Pair, measure: Measure) -> String {
        if let Some(undefined) = self.describe_if_undefined(pair, measure) {
            return undefined;
        }
        let change = self.pair_difference(pair, measure);
        let unit = measure.unit();
        let side = self.first_side_name();
        let words = self.measure_in_words(measure);
        let is_up = change.value > 0.0;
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

    /// The figure before and after, if they differ by more than the luckiest of the other measures might.
    fn ends_of_change(&self, pair: Pair, measure: Measure) -> Option<String> {
        let [from, to] = [pair.base, pair.variant]
            .map(|at| measure.unit().plain(self.stats()[at].get(measure).value));
        let change = self.pair_difference(pair, measure);
        let words = capitalised(&self.measure_in_words(measure));
        (change.picked_from(OTHER_MEASURES.len()).is_detectable() && from != to)
            .then(|| format!("{words} {} from {from} to {to}.", rises_or_falls(change.value > 0.0)))
    }

    pub(super) fn has_party(&self) -> bool {
        self.variants()[0].has_party()
    }

    fn describe_first_variant(&self) -> Vec<String> {
        let stats = &self.stats()[0];
        let headline = self.headline_measure();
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
            .chain(others.filter(|&measure| measure != headline))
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
            let [fires, lost, penalised] =
                [Measure::Fires, Measure::TurnsLost, Measure::Penalised].map(plain);
            format!(
                "A fatigue rule takes something in {fires} of bouts, and costs {lost} of all turns. \
                 Fighters begin {penalised} of their turns under a penalty."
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
