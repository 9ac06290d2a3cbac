//! One fight, played in all the ways that some figures need, on the same dice.

use super::arm::{Arm, ScoredRule, can_start_tired};
use super::score::Score;
use crate::ai::Doctrine;
use crate::content::{Design, Problems, ScoredMeasure};
use crate::lab::{Measure, Pair, Results, Variant};
use crate::page::PageCommand;

/// A figure to measure, and the fight to measure it in.
#[derive(Clone, Debug)]
pub(super) struct Wanted {
    pub scored: ScoredMeasure,
    /// Its place among the [`Fights`].
    pub fight: usize,
}

/// The different fights that are played, each with the arms that it is played in.
#[derive(Clone, Debug, Default)]
pub(super) struct Fights(pub Vec<(Design, Vec<Arm>)>);

impl Fights {
    /// Adds whatever is needed for `scored`. A fight is the same whatever it is called.
    pub fn want(&mut self, scored: &ScoredMeasure, design: &Design) -> Wanted {
        let is_same = |(known, _): &(Design, _)| *known == design.under(known.rules().clone());
        let fight = self.0.iter().position(is_same).unwrap_or_else(|| {
            self.0.push((design.clone(), Vec::new()));
            self.0.len() - 1
        });
        let arms = &mut self.0[fight].1;
        let (before, after) = Arm::pair_for(scored);
        arms.extend(before.into_iter().chain([after]));
        arms.sort();
        arms.dedup();
        Wanted { scored: scored.clone(), fight }
    }

    /// A test of each fight under all of `rules`.
    pub fn tests(
        &self,
        rules: &[ScoredRule],
        style: Option<&Doctrine>,
    ) -> Result<Vec<FightTest>, Problems> {
        self.0.iter().map(|(fight, arms)| FightTest::new(fight, arms, rules, style)).collect()
    }
}

#[derive(Clone, Debug)]
pub(super) struct FightTest {
    pub variants: Vec<Variant>,
    /// For each rule, the place among them of each arm.
    places: Vec<Vec<(Arm, usize)>>,
}

impl FightTest {
    fn new(
        fight: &Design,
        arms: &[Arm],
        rules: &[ScoredRule],
        style: Option<&Doctrine>,
    ) -> Result<Self, Problems> {
        let mut variants: Vec<Variant> = Vec::new();
        let mut places = vec![Vec::new(); rules.len()];
        for &arm in arms {
            for (rule, own_places) in rules.iter().zip(&mut places) {
                let variant = arm.variant(fight, rule, style)?;
                let known = variants.iter().position(|known| known.design == variant.design);
                own_places.push((arm, known.unwrap_or(variants.len())));
                variants.extend(known.is_none().then_some(variant));
            }
        }
        Ok(Self { variants, places })
    }

    /// Which variant `scored` is measured in under a `rule`, and which from if it is a difference.
    pub fn places_of(&self, scored: &ScoredMeasure, rule: usize) -> Option<(Option<usize>, usize)> {
        let place =
            |arm| self.places[rule].iter().find(|(own, _)| *own == arm).expect("it was wanted").1;
        let (before, after) = Arm::pair_for(scored);
        let applies =
            after != Arm::TiredFaceToFace || can_start_tired(&self.variants[place(after)]);
        applies.then(|| (before.map(place), place(after)))
    }

    /// `results` are those of its variants.
    pub fn score(&self, results: &Results, scored: &ScoredMeasure, rule: usize) -> Score {
        let measure = scored.measure;
        let difference = match self.places_of(scored, rule) {
            Some((None, place)) => return Score::of(&results.stats()[place], measure),
            Some((Some(before), after)) => {
                let pair = pair_of(before, after);
                let difference = results.difference_for(pair, measure, measure.usual_scope());
                difference.map(
                    |difference| if before <= after { difference } else { difference.scaled(-1.0) },
                )
            }
            None => None,
        };
        difference.map_or(Score::DoesNotApply, Score::Measured)
    }

    /// A bout that shows `scored` under the first rule: one whose winner changes, or else a typical one.
    pub fn bout_showing(
        &self,
        results: &Results,
        scored: &ScoredMeasure,
        caption: String,
    ) -> Option<PageCommand> {
        let (before, after) = self.places_of(scored, 0)?;
        let pair =
            before.filter(|_| scored.measure == Measure::Wins).map(|before| pair_of(before, after));
        let changed = pair.and_then(|pair| results.bout_with_changed_result(pair));
        let index = changed.or_else(|| Some(results.stats()[after].typical()?.index))?;
        Some(self.variants[after].bout_command(caption, results.seed, index))
    }
}

/// Arms that come to the same variant share it, so either place may be the earlier.
fn pair_of(one: usize, other: usize) -> Pair {
    Pair { base: one.min(other), variant: one.max(other) }
}
