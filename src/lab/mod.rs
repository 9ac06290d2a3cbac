//! Many bouts, and what they say: statistics, comparisons, sweeps, reports and replays.
//!
//! ```
//! use winded::internals::content::Library;
//! use winded::internals::lab::{Batch, Measure, Progress, Variant};
//!
//! let usual = Variant::new("usual", Library::standard().scenario("duel")?)?;
//! let harsh = usual.with("stamina.triggers.round_end", "roll")?;
//! let results = Batch::new(1, 100).play(&[usual, harsh], &Progress::default());
//! assert!(results.difference(1, Measure::ExtraDice).low > 0.0);
//! # Ok::<(), winded::internals::content::Problems>(())
//! ```

pub mod chart;
pub mod page;
pub mod replay;
pub mod stats;
pub mod story;

mod break_even;
mod dial;
mod experiment;
mod measure;
mod odds;
mod present;
mod progress;
mod report;
mod results;
mod scorecard;
mod sweep;
mod tactics;
mod tally;
mod variant;
mod wording;

pub use break_even::BreakEven;
pub use dial::{Dial, MAX_CELLS};
pub use experiment::{Batch, Experiment, MAX_BOUTS, Until};
pub use measure::{Measure, Scope};
pub use odds::{DieOdds, Odds, Pace, TripleOdds};
pub use present::{shell_line, thousands};
pub use progress::Progress;
pub use report::Report;
pub use results::Results;
pub use sweep::{Cell, Grid, Sweep};
pub use tactics::{Advice, Tactics};
pub use tally::{Example, Figures, Tally};
pub use variant::Variant;
