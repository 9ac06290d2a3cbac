//! Plays many bouts and measures them: scorecards, comparisons, sweeps, searches for tactics, and exact odds.
//!
//! ```
//! use pollster::FutureExt;
//! use winded::internals::content::Library;
//! use winded::internals::lab::{Batch, Measure, RunProgress, Variant};
//!
//! let usual = Variant::new("usual", Library::standard().scenario("duel")?)?;
//! let harsh = usual.with("stamina.triggers.round_end", "roll")?;
//! let results = Batch::new(1, 100).play(&[usual, harsh], &RunProgress::default()).block_on();
//! assert!(results.difference(1, Measure::ExtraDice).low > 0.0);
//! # Ok::<(), winded::internals::content::Problems>(())
//! ```

mod comparison;
mod experiment;
mod fair_fight;
mod measures;
#[cfg(test)]
mod memory_tests;
mod namesakes;
mod odds;
mod playtests;
mod report;
mod rests;
mod rules_in_words;
mod scorecard;
mod shell;
mod study;
mod styles;
mod sweep;
mod tactics;
mod variant;

#[cfg(any(target_family = "wasm", feature = "internals"))]
pub use experiment::BoutWorker;
pub use experiment::{Batch, Experiment, MAX_BOUTS, Pair, Results, RunProgress, StopCondition};
pub use fair_fight::{BadOutcome, FairFight, FoeStrength};
pub use measures::{ExampleBout, Measure, MeasureScope, VariantStats};
pub use namesakes::tell_namesakes_apart;
pub use odds::ExactOdds;
pub use playtests::{Playtests, ReturnedBouts, tally_of};
pub use report::Report;
pub use scorecard::*;
pub use shell::shell_line;
pub use study::{Study, StudyResults};
pub use styles::Standing;
#[cfg(feature = "internals")]
pub use styles::style_names;
pub use sweep::{Sweep, VariedSetting};
pub use tactics::TacticsSearch;
pub use variant::Variant;
