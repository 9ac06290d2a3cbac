//! Searches for a side's best way to play, then tests what each of its options is worth.
//!
//! The search is a small evolution strategy over a doctrine's weights. Picking the best of many
//! noisy scores flatters the winner, so only bouts on a seed that the search never saw are quoted.

use bevy_prng::WyRand;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use super::stats::Estimate;
use super::variant::coached_name;
use super::{Batch, Measure, Progress, Results, Scope, Variant};
use crate::combat::SideId;
use crate::content::{
    Design, Library, Problem, Problems, Setting, SettingKind, SettingSection, same_name, suggest,
};

/// The built-in doctrines that a search may start from.
const STARTS: [&str; 3] = ["duelist", "pack", "rush"];
/// Changed doctrines tried in each generation.
const BROOD: usize = 10;
/// How many of them go on to a longer trial against their parent.
const FINALISTS: usize = 2;
/// The chance that a change touches any one weight.
const MUTATION_RATE: f64 = 0.3;
/// The furthest that a weight moves at once, as a share of its range.
const STRIDE: f64 = 0.35;

/// A search, checked and ready to play.
#[derive(Clone, Debug)]
pub struct Tactics {
    written: Variant,
    /// The same, with the side following a copy of its doctrine that can be changed.
    own: Variant,
    side: SideId,
    /// How many rounds of changes to try. With none, the side's own doctrine is tested as it is.
    pub generations: u32,
}

/// What a search found.
#[derive(Clone, Debug)]
pub struct Advice {
    /// Whose tactics these are.
    pub side: SideId,
    /// How many doctrines were tried.
    pub tried: usize,
    /// The side as written, then the search's winner, on bouts that the search never played.
    pub confirmation: Results,
    /// The better of those two, then that with each option forbidden in turn.
    pub options: Results,
    /// The better doctrine's settings, each with the value that the side started from.
    pub settings: Vec<(Setting, Value)>,
}

impl Tactics {
    /// The usual length of a search.
    pub const GENERATIONS: u32 = 4;

    /// A search on behalf of the side called `side`.
    pub fn new(base: &Variant, side: &str) -> Result<Self, Problems> {
        let names = base.setup().sides.iter().map(String::as_str);
        let found = (0..=u8::MAX).zip(names.clone()).find(|(_, name)| same_name(name, side));
        let (index, _) = found.ok_or_else(|| {
            Problem::new(format!("there is no side called `{side}`")).help(suggest(side, names))
        })?;
        let side = SideId(index);
        let (written, own) = (base.clone().labelled("As written"), base.coached(side, |_| {})?);
        Ok(Self { written, own, side, generations: Self::GENERATIONS })
    }

    /// Searches, then confirms the winner and tests its options on `batch`.
    pub fn play(&self, batch: Batch, progress: &Progress) -> Advice {
        let mut search = Search::new(self.side, batch, progress);
        progress.expect(batch.bouts().saturating_mul(6 * u64::from(self.generations) + 10));

        let mut best = self.own.clone();
        if self.generations > 0 {
            best = search.contest(best, self.starts());
        }
        for _ in 0..self.generations {
            let brood = (0..BROOD).filter_map(|_| self.mutant(&best, &mut search.rng)).collect();
            best = search.contest(best, brood);
        }

        let confirmation =
            batch.play(&[self.written.clone(), best.clone().labelled("Best found")], progress);
        // After Ctrl-C nothing can be confirmed, but the search's work is still worth saving.
        let stands = is_gain(gain(&confirmation, 1, self.side)) || progress.is_cancelled();
        let (best, tested) = if stands { (&best, &best) } else { (&self.own, &self.written) };
        let options = batch.play(&self.with_each_option_forbidden(tested), progress);
        let started_from = |knob: &Setting| self.own.design.get(&knob.key).unwrap_or_default();
        let settings =
            self.knobs(&best.design).map(|knob| (knob.clone(), started_from(&knob))).collect();
        Advice { side: self.side, tried: search.tried, confirmation, options, settings }
    }

    fn starts(&self) -> Vec<Variant> {
        let library = Library::standard();
        let start = |name| {
            let start = library.doctrine(name).ok()?;
            self.own.coached(self.side, |doctrine| *doctrine = start).ok()
        };
        STARTS.into_iter().filter_map(start).collect()
    }

    /// The settings of the side's doctrine in `design`.
    fn knobs(&self, design: &Design) -> impl Iterator<Item = Setting> + use<> {
        let name = coached_name(self.side);
        design
            .settings()
            .into_iter()
            .filter(move |knob| knob.section == SettingSection::Doctrine && knob.group == name)
    }

    fn mutant(&self, parent: &Variant, rng: &mut WyRand) -> Option<Variant> {
        let mut design = parent.design.clone();
        for knob in self.knobs(&parent.design) {
            if let (SettingKind::Number { min, max }, Some(weight)) =
                (&knob.kind, knob.value.as_f64())
                && rng.random_bool(MUTATION_RATE)
            {
                let moved = weight + rng.random_range(-STRIDE..STRIDE) * (max - min);
                design
                    .set_value(
                        &knob.key,
                        json!(((moved * 100.0).round() / 100.0).clamp(*min, *max)),
                    )
                    .ok()?;
            }
        }
        Variant::new(&parent.label, design).ok()
    }

    /// `best`, then a variant for each option that a doctrine's schema says can be forbidden.
    fn with_each_option_forbidden(&self, best: &Variant) -> Vec<Variant> {
        let options = self.knobs(&self.own.design).flat_map(|knob| match knob.kind {
            SettingKind::Choices(options) => options,
            _ => Vec::new(),
        });
        let forbidden = options.filter_map(|option| {
            best.forbidding(self.side, serde_json::from_value(json!(option)).ok()?).ok()
        });
        [best.clone()].into_iter().chain(forbidden).collect()
    }
}

struct Search<'a> {
    side: SideId,
    bouts: u64,
    rng: WyRand,
    tried: usize,
    progress: &'a Progress,
}

impl<'a> Search<'a> {
    fn new(side: SideId, batch: Batch, progress: &'a Progress) -> Self {
        Self {
            side,
            bouts: batch.bouts(),
            rng: WyRand::seed_from_u64(batch.seed),
            tried: 0,
            progress,
        }
    }

    /// A short heat picks the finalists, and a longer one says whether any unseats the `holder`.
    fn contest(&mut self, holder: Variant, challengers: Vec<Variant>) -> Variant {
        if self.progress.is_cancelled() {
            return holder;
        }
        self.tried += challengers.len();
        let finalists = self.ranked(challengers, self.bouts.div_ceil(4)).take(FINALISTS);
        let field = [holder.clone()].into_iter().chain(finalists).collect();
        let winner = self.ranked(field, self.bouts).next();
        winner.filter(|_| !self.progress.is_cancelled()).unwrap_or(holder)
    }

    /// The `field` by wins on the same new dice, best first. Ties keep their order.
    fn ranked(&mut self, field: Vec<Variant>, bouts: u64) -> impl Iterator<Item = Variant> + use<> {
        let results = Batch::new(self.rng.random(), bouts).play(&field, self.progress);
        let mut field: Vec<_> =
            results.tallies().iter().map(|tally| tally.wins(self.side)).zip(field).collect();
        field.sort_by_key(|&(wins, _)| std::cmp::Reverse(wins));
        field.into_iter().map(|(_, variant)| variant)
    }
}

/// How much more often `side` wins under a variant than under the first.
pub(super) fn gain(results: &Results, variant: usize, side: SideId) -> Estimate {
    results.difference_for(variant, Measure::Wins, Scope::Side(side)).unwrap_or_default()
}

pub(super) fn is_gain(change: Estimate) -> bool {
    change.low > 0.0
}
