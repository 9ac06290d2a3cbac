//! Searches for a side's best way to play, then tests what each of its options is worth.
//!
//! The side trains against its foes, who do not adapt. Picking the best of several noisy scores
//! overrates the winner, so only bouts on a seed that the search never saw are quoted.

mod habits;
mod output;
mod practice;

use bevy_prng::WyRand;
use rand::{RngExt, SeedableRng};
use serde_json::{Value, json};

use self::practice::Practice;
use super::variant::side_doctrine_name;
use super::{Batch, Measure, MeasureScope, Pair, Results, RunProgress, Variant};
use crate::ai::{Correction, Doctrine, Method};
use crate::combat::SideId;
use crate::content::{Design, Library, Problems, Setting, SettingKind, SettingSection};
use crate::stats::Estimate;

/// The built-in doctrines that a search may start from. The first has no team plan.
const STARTING_DOCTRINES: [&str; 3] = ["duelist", "pack", "rush"];
/// A generation trains for this many times the bouts that then test it.
const TRAINING_PER_TEST: u64 = 10;

/// A search, checked and ready to play.
#[derive(Clone, Debug)]
pub struct TacticsSearch {
    as_written: Variant,
    /// The same, with the side following a copy of its doctrine that can be changed.
    adjustable: Variant,
    side: SideId,
    /// How many rounds of training there are. With none, the side's own doctrine is tested as it is.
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
    /// What the better doctrine has learned.
    correction: Correction,
    /// What the winner does differently, if it is better.
    habits: Vec<String>,
}

impl TacticsSearch {
    pub const DEFAULT_GENERATIONS: u32 = 4;

    pub fn new(base: &Variant, side: &str) -> Result<Self, Problems> {
        let side = SideId(base.design.scenario().side_index(side)? as u8);
        let as_written = base.clone().with_label("As written");
        let adjustable = base.with_side_doctrine(side, |_| {})?;
        Ok(Self { as_written, adjustable, side, generations: Self::DEFAULT_GENERATIONS })
    }

    /// Searches, then confirms the winner and tests its options on `batch`.
    pub async fn play(&self, batch: Batch, progress: &RunProgress) -> TacticsResults {
        let mut tournament = DoctrineTournament::new(self.side, batch, progress);
        let times = (TRAINING_PER_TEST + 2) * u64::from(self.generations) + 14;
        progress.plan_for(batch.expected_bouts().saturating_mul(times));
        let best = if self.generations > 0 {
            self.search(&mut tournament).await
        } else {
            self.adjustable.clone()
        };

        let confirmation = batch
            .play(&[self.as_written.clone(), best.clone().with_label("Best found")], progress)
            .await;
        let is_confirmed = is_gain(gain(&confirmation, 1, self.side));
        let habits = is_confirmed.then(|| {
            habits::describe_changes([&self.as_written, &best], self.side, batch, progress)
        });
        let (best, tested) =
            if is_confirmed { (&best, &best) } else { (&self.adjustable, &self.as_written) };
        let forbidden = batch.play(&self.with_each_option_forbidden(tested), progress).await;
        let started_from =
            |setting: &Setting| self.adjustable.design.get(&setting.key).unwrap_or_default();
        let settings = self
            .doctrine_settings(&best.design)
            .map(|setting| (setting.clone(), started_from(&setting)))
            .collect();
        TacticsResults {
            side: self.side,
            tried: tournament.tried,
            confirmation,
            forbidden,
            settings,
            correction: self.doctrine_in(best).correction.clone(),
            habits: habits.unwrap_or_default(),
        }
    }

    /// Trains the best of the starting doctrines, and keeps the generation that does best.
    async fn search(&self, tournament: &mut DoctrineTournament<'_>) -> Variant {
        let progress = tournament.progress;
        let mut best =
            tournament.pick_best(self.adjustable.clone(), self.starting_variants()).await;
        let able_to_learn = |doctrine: &mut Doctrine| {
            doctrine.method = Method::Weigh;
            if doctrine.correction == Correction::None {
                doctrine.correction = Correction::Standard;
            }
        };
        let Ok(start) = best.with_side_doctrine(self.side, able_to_learn) else { return best };
        let network = self
            .doctrine_in(&start)
            .network(start.setup().host())
            .expect("it has been given a correction");
        let mut practice =
            Practice::new(&start, self.side, network, tournament.rng.random(), progress);
        for _ in (0..self.generations).take_while(|_| !progress.is_cancelled()) {
            practice.play(tournament.bouts.saturating_mul(TRAINING_PER_TEST), progress);
            let trained =
                start.with_side_doctrine(self.side, |own| own.correction = practice.learned());
            best = tournament.pick_best(best, trained.into_iter().collect()).await;
        }
        best
    }

    fn doctrine_in<'a>(&self, variant: &'a Variant) -> &'a Doctrine {
        let first = variant.setup().entrants.iter().position(|entrant| entrant.side == self.side);
        &variant.matchup.doctrines[first.expect("every side has a fighter")]
    }

    fn starting_variants(&self) -> Vec<Variant> {
        let library = Library::standard();
        let start = |name| {
            let start = library.doctrine(name).ok()?;
            self.adjustable.with_side_doctrine(self.side, |doctrine| *doctrine = start).ok()
        };
        let entrants = self.adjustable.setup().entrants.iter();
        let is_alone = entrants.filter(|entrant| entrant.side == self.side).count() == 1;
        let names = if is_alone { &STARTING_DOCTRINES[..1] } else { &STARTING_DOCTRINES };
        names.iter().copied().filter_map(start).collect()
    }

    /// The settings of the side's doctrine in `design`.
    fn doctrine_settings(&self, design: &Design) -> impl Iterator<Item = Setting> + use<> {
        let name = side_doctrine_name(self.side);
        design.settings().into_iter().filter(move |setting| {
            setting.section == SettingSection::Doctrine && setting.group == name
        })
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

    /// Whichever wins most on the same new dice. A tie keeps the `best` so far.
    async fn pick_best(&mut self, best: Variant, challengers: Vec<Variant>) -> Variant {
        self.tried += challengers.len();
        let mut candidates: Vec<_> = [best].into_iter().chain(challengers).collect();
        let results =
            Batch::new(self.rng.random(), self.bouts).play(&candidates, self.progress).await;
        let wins = results.stats().iter().map(|stats| std::cmp::Reverse(stats.wins(self.side)));
        let winner = wins.zip(0..).min().filter(|_| !self.progress.is_cancelled());
        candidates.swap_remove(winner.map_or(0, |(_, index)| index))
    }
}

/// How much more often `side` wins under a variant than under the first.
pub(super) fn gain(results: &Results, variant: usize, side: SideId) -> Estimate {
    results
        .difference_for(Pair::with_first(variant), Measure::Wins, MeasureScope::Side(side))
        .unwrap_or_default()
}

pub(super) fn is_gain(change: Estimate) -> bool {
    change.low > 0.0
}
