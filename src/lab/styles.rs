//! Asks a question again in each of the AI's styles, to see whether the answer depends on how people play.

use serde::Serialize;

use super::{Measure, Pair, Results, RunProgress, Variant};
use crate::ai::Doctrine;
use crate::content::Library;
use crate::stats::Estimate;

/// What the scenario's own doctrines are called beside the styles.
const USUAL_STYLE: &str = "usual";
/// Figures are about the same if the smallest is at least this share of the largest.
const SIMILAR_SHARE: f64 = 0.75;

/// How a result stands across styles of play, from the best to the worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Standing {
    /// Every style finds about the same, or none finds anything.
    Holds,
    /// Only some styles find it, but the gap between them may be chance.
    Unclear,
    /// The styles' figures are detectably apart.
    Varies,
    /// One style finds a gain where another finds a loss.
    Flips,
}

impl Standing {
    /// How the same difference stands, as each style measured it.
    pub fn of(differences: &[Estimate]) -> Self {
        let all = || differences.iter();
        let surest = || all().map(|figure| figure.picked_from(differences.len()));
        if surest().any(|figure| figure.low > 0.0) && surest().any(|figure| figure.high < 0.0) {
            Self::Flips
        } else if Estimate::spread(differences).is_detectable() && !are_similar(differences) {
            Self::Varies
        } else if all().all(|figure| figure.low > 0.0)
            || all().all(|figure| figure.high < 0.0)
            || !all().any(|figure| figure.is_detectable())
        {
            Self::Holds
        } else {
            Self::Unclear
        }
    }

    /// The rest of a sentence about a result that runs from `least` to `most`.
    pub(super) fn in_words(self, [least, most]: [String; 2]) -> String {
        match self {
            Self::Holds => "holds for all styles of play".into(),
            Self::Unclear => "may not hold for all styles of play: these bouts cannot tell".into(),
            Self::Varies => {
                format!("varies in size with the style of play, from {least} to {most}")
            }
            Self::Flips => format!("flips with the style of play, from {least} to {most}"),
        }
    }
}

fn are_similar(figures: &[Estimate]) -> bool {
    let [lowest, highest] = extremes(figures, |figure| figure.value).map(|figure| figure.value);
    (lowest / highest).min(highest / lowest) >= SIMILAR_SHARE
}

/// The least and the greatest of `items`, of which there must be one.
pub(super) fn extremes<T>(items: &[T], size: impl Fn(&T) -> f64) -> [&T; 2] {
    let order = |a: &&T, b: &&T| size(a).total_cmp(&size(b));
    [items.iter().min_by(order), items.iter().max_by(order)]
        .map(|extreme| extreme.expect("there is an item"))
}

/// The usual style's name, then the others'.
pub fn style_names() -> impl Iterator<Item = &'static str> {
    [USUAL_STYLE].into_iter().chain(Doctrine::STYLES)
}

/// The doctrine of each style but the usual one.
pub(super) fn other_styles() -> impl Iterator<Item = Doctrine> {
    let library = Library::standard();
    Doctrine::STYLES.into_iter().map(move |name| library.doctrine(name).expect("it is built in"))
}

/// What `play` makes of `variants` in each other style. If it is cancelled there is nothing, since
/// some of the styles would pass for all.
pub(super) async fn play_other_styles<T>(
    variants: &[Variant],
    progress: &RunProgress,
    play: impl AsyncFn(Vec<Variant>) -> T,
) -> Vec<T> {
    let mut played = Vec::new();
    let mut bouts_a_style = progress.played();
    for style in other_styles().take_while(|_| !progress.is_cancelled()) {
        progress
            .plan_for(bouts_a_style.saturating_mul((Doctrine::STYLES.len() - played.len()) as u64));
        let before = progress.played();
        played.push(play(variants.iter().map(|variant| variant.in_style(&style)).collect()).await);
        bouts_a_style = progress.played() - before;
    }
    if progress.is_cancelled() { Vec::new() } else { played }
}

impl Results {
    /// These results, with what `play` makes of the same variants in each other style.
    pub async fn with_styles(
        mut self,
        progress: &RunProgress,
        play: impl AsyncFn(&[Variant]) -> Self,
    ) -> Self {
        self.styles =
            play_other_styles(self.variants(), progress, async |variants| play(&variants).await)
                .await;
        self
    }

    pub fn has_styles(&self) -> bool {
        !self.styles.is_empty()
    }

    /// These results, then each other style's, by name.
    pub fn by_style(&self) -> impl Iterator<Item = (&'static str, &Self)> {
        style_names().zip([self].into_iter().chain(&self.styles))
    }

    /// How the headline difference of `pair` stands, if the other styles were played. For a variant
    /// paired with itself it is how its own figure stands, and that flips if the favourite changes.
    pub fn standing(&self, pair: Pair) -> Option<Standing> {
        let measure = self.headline_measure();
        let even = Estimate::exact(if measure == Measure::Wins { 0.5 } else { 0.0 });
        let from_even =
            |figure: Estimate| if pair.base == pair.variant { figure.minus(even) } else { figure };
        let figures: Vec<_> = self
            .by_style()
            .map(|(_, comparison)| from_even(comparison.headline_figure(pair)))
            .collect();
        self.has_styles().then(|| {
            if self.has_only_drills() {
                Standing::Holds
            } else if self.is_change_of_style(pair) {
                Standing::Unclear
            } else {
                Standing::of(&figures)
            }
        })
    }

    /// No style changes a drill.
    pub(super) fn has_only_drills(&self) -> bool {
        let mut doctrines = self.variants().iter().flat_map(|variant| &variant.matchup.doctrines);
        doctrines.all(|doctrine| doctrine.is_drill())
    }

    /// Whether `pair` differ only in how they weigh their choices, which every other style replaces.
    pub(super) fn is_change_of_style(&self, pair: Pair) -> bool {
        let [base, variant] = [pair.base, pair.variant];
        let is_alike = |results: &Self| results.stats()[base] == results.stats()[variant];
        let [before, after] = [base, variant].map(|at| &self.variants()[at].matchup.doctrines);
        before != after && !is_alike(self) && self.styles.iter().all(is_alike)
    }

    /// The difference in the headline measure, or for a variant paired with itself, its own figure.
    pub(super) fn headline_figure(&self, pair: Pair) -> Estimate {
        if pair.base == pair.variant {
            self.stats()[pair.base].get(self.headline_measure())
        } else {
            self.pair_difference(pair, self.headline_measure())
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Each is known to within 2.
    fn standing(differences: [f64; 5]) -> Standing {
        Standing::of(&differences.map(|value| Estimate {
            value,
            low: value - 2.0,
            high: value + 2.0,
        }))
    }

    #[test]
    fn a_result_holds_if_every_style_finds_about_the_same_or_nothing() {
        assert_eq!(standing([-20.0, -24.0, -19.0, -22.0, -21.0]), Standing::Holds);
        assert_eq!(standing([3.0, 6.0, 4.0, 5.0, 4.0]), Standing::Holds);
        assert_eq!(standing([1.0, -1.5, 0.0, 1.9, -0.5]), Standing::Holds);
    }

    #[test]
    fn a_result_varies_only_if_the_gap_between_styles_is_detectable() {
        assert_eq!(standing([-20.0, -8.0, -19.0, -22.0, -21.0]), Standing::Varies);
        assert_eq!(standing([3.0, 4.0, -1.0, 3.0, 3.0]), Standing::Varies);
        assert_eq!(standing([2.5, 0.0, -1.0, 1.0, 0.5]), Standing::Unclear);
        assert_eq!(standing([1.9, 2.1, 2.2, 1.8, 2.0]), Standing::Unclear);
    }

    #[test]
    fn a_result_flips_only_if_both_ways_are_detectable_among_five_figures() {
        assert_eq!(standing([3.0, 4.0, -3.0, 0.0, 3.0]), Standing::Flips);
        assert_eq!(standing([3.0, 4.0, -2.2, 0.0, 3.0]), Standing::Varies);
    }
}
