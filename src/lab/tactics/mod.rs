//! Searches for a side's best way to play, then tests what each of its options is worth.
//!
//! The search is a small evolution strategy over a doctrine's weights. Picking the best of many
//! noisy scores overrates the winner, so only bouts on a seed that the search never saw are quoted.

mod output;

use bevy_prng::WyRand;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::variant::side_doctrine_name;
use super::{Batch, Measure, MeasureScope, Results, RunProgress, Variant};
use crate::combat::SideId;
use crate::content::{
    Design, Library, Problem, Problems, Setting, SettingKind, SettingSection, same_name, suggest,
};
use crate::stats::Estimate;

/// The built-in doctrines that a search may start from.
const STARTING_DOCTRINES: [&str; 3] = ["duelist", "pack", "rush"];
/// Changed doctrines tried in each generation.
const MUTANTS_PER_GENERATION: usize = 10;
/// How many of them go on to a longer comparison with their parent.
const FINALISTS: usize = 2;
/// The chance that a change touches any one weight.
const MUTATION_RATE: f64 = 0.3;
/// The furthest that a weight moves at once, as a share of its range.
const MAX_MUTATION: f64 = 0.35;

/// A search, checked and ready to play.
#[derive(Clone, Debug)]
pub struct TacticsSearch {
    as_written: Variant,
    /// The same, with the side following a copy of its doctrine that can be changed.
    adjustable: Variant,
    side: SideId,
    /// How many rounds of changes to try. With none, the side's own doctrine is tested as it is.
    pub generations: u32,
}

#[derive(Clone, Debug)]
pub struct TacticsResults {
    pub side: SideId,
    /// How many doctrines were tried.
    pub tried: usize,
    /// The side as written, then the search's winner, on bouts that the search never played.
    pub confirmation: Results,
    /// The better of those two, then that with each option forbidden in turn.
    pub forbidden: Results,
    /// The better doctrine's settings, each with the value that the side started from.
    pub settings: Vec<(Setting, Value)>,
}

impl TacticsSearch {
    pub const DEFAULT_GENERATIONS: u32 = 4;

    pub fn new(base: &Variant, side: &str) -> Result<Self, Problems> {
        let names = base.setup().sides.iter().map(String::as_str);
        let found = (0..=u8::MAX).zip(names.clone()).find(|(_, name)| same_name(name, side));
        let (index, _) = found.ok_or_else(|| {
            Problem::new(format!("there is no side called `{side}`")).help(suggest(side, names))
        })?;
        let side = SideId(index);
        let (as_written, adjustable) =
            (base.clone().with_label("As written"), base.with_side_doctrine(side, |_| {})?);
        Ok(Self { as_written, adjustable, side, generations: Self::DEFAULT_GENERATIONS })
    }

    /// Searches, then confirms the winner and tests its options on `batch`.
    pub fn play(&self, batch: Batch, progress: &RunProgress) -> TacticsResults {
        let mut selector = DoctrineTournament::new(self.side, batch, progress);
        progress
            .plan_for(batch.expected_bouts().saturating_mul(6 * u64::from(self.generations) + 10));

        let mut best = self.adjustable.clone();
        if self.generations > 0 {
            best = selector.pick_best(best, self.starting_variants());
        }
        for _ in (0..self.generations).take_while(|_| !progress.is_cancelled()) {
            let mutants = (0..MUTANTS_PER_GENERATION)
                .filter_map(|_| self.mutant(&best, &mut selector.rng))
                .collect();
            best = selector.pick_best(best, mutants);
        }

        let confirmation =
            batch.play(&[self.as_written.clone(), best.clone().with_label("Best found")], progress);
        let is_confirmed = is_gain(gain(&confirmation, 1, self.side));
        let (best, tested) =
            if is_confirmed { (&best, &best) } else { (&self.adjustable, &self.as_written) };
        let forbidden = batch.play(&self.with_each_option_forbidden(tested), progress);
        let started_from =
            |setting: &Setting| self.adjustable.design.get(&setting.key).unwrap_or_default();
        let settings = self
            .doctrine_settings(&best.design)
            .map(|setting| (setting.clone(), started_from(&setting)))
            .collect();
        TacticsResults { side: self.side, tried: selector.tried, confirmation, forbidden, settings }
    }

    fn starting_variants(&self) -> Vec<Variant> {
        let library = Library::standard();
        let start = |name| {
            let start = library.doctrine(name).ok()?;
            self.adjustable.with_side_doctrine(self.side, |doctrine| *doctrine = start).ok()
        };
        STARTING_DOCTRINES.into_iter().filter_map(start).collect()
    }

    /// The settings of the side's doctrine in `design`.
    fn doctrine_settings(&self, design: &Design) -> impl Iterator<Item = Setting> + use<> {
        let name = side_doctrine_name(self.side);
        design.settings().into_iter().filter(move |setting| {
            setting.section == SettingSection::Doctrine && setting.group == name
        })
    }

    fn mutant(&self, parent: &Variant, rng: &mut WyRand) -> Option<Variant> {
        let mut design = parent.design.clone();
        for setting in self.doctrine_settings(&parent.design) {
            if let (SettingKind::Number { min, max }, Some(weight)) =
                (&setting.kind, setting.value.as_f64())
                && rng.random_bool(MUTATION_RATE)
            {
                let moved = weight + rng.random_range(-MAX_MUTATION..MAX_MUTATION) * (max - min);
                design
                    .set_value(
                        &setting.key,
                        json!(((moved * 100.0).round() / 100.0).clamp(*min, *max)),
                    )
                    .ok()?;
            }
        }
        Variant::new(&parent.label, design).ok()
    }

    /// `best`, then a variant for each option that a doctrine's schema says can be forbidden.
    fn with_each_option_forbidden(&self, best: &Variant) -> Vec<Variant> {
        let options = self.doctrine_settings(&self.adjustable.design).flat_map(|setting| {
            match setting.kind {
                SettingKind::Choices(options) => options,
                _ => Vec::new(),
            }
        });
        let forbidden = options.filter_map(|option| {
            best.with_tactic_forbidden(self.side, serde_json::from_value(json!(option)).ok()?).ok()
        });
        [best.clone()].into_iter().chain(forbidden).collect()
    }
}

struct DoctrineTournament<'a> {
    side: SideId,
    bouts: u64,
    rng: WyRand,
    tried: usize,
    progress: &'a RunProgress,
}

impl<'a> DoctrineTournament<'a> {
    fn new(side: SideId, batch: Batch, progress: &'a RunProgress) -> Self {
        Self {
            side,
            bouts: batch.expected_bouts(),
            rng: WyRand::seed_from_u64(batch.seed),
            tried: 0,
            progress,
        }
    }

    /// A short run picks the finalists, and a longer one whether any of them beats the `best` so
    /// far.
    fn pick_best(&mut self, best: Variant, challengers: Vec<Variant>) -> Variant {
        if self.progress.is_cancelled() {
            return best;
        }
        self.tried += challengers.len();
        let finalists = self.ranked(challengers, self.bouts.div_ceil(4)).take(FINALISTS);
        let candidates = [best.clone()].into_iter().chain(finalists).collect();
        let winner = self.ranked(candidates, self.bouts).next();
        winner.filter(|_| !self.progress.is_cancelled()).unwrap_or(best)
    }

    /// The `candidates` by wins on the same new dice, best first. Ties keep their order.
    fn ranked(
        &mut self,
        candidates: Vec<Variant>,
        bouts: u64,
    ) -> impl Iterator<Item = Variant> + use<> {
        let results = Batch::new(self.rng.random(), bouts).play(&candidates, self.progress);
        let mut candidates: Vec<_> =
            results.stats().iter().map(|stats| stats.wins(self.side)).zip(candidates).collect();
        candidates.sort_by_key(|&(wins, _)| std::cmp::Reverse(wins));
        candidates.into_iter().map(|(_, variant)| variant)
    }
}

/// How much more often `side` wins under a variant than under the first.
pub(super) fn gain(results: &Results, variant: usize, side: SideId) -> Estimate {
    results.difference_for(variant, Measure::Wins, MeasureScope::Side(side)).unwrap_or_default()
}

pub(super) fn is_gain(change: Estimate) -> bool {
    change.low > 0.0
}
