//! The flags that say how many bouts to play, and the running of them.

use clap::value_parser;
use pollster::FutureExt;

use crate::cli::{CommandResult, interrupt::PROGRESS, progress::with_progress_bar};
use crate::content::Problems;
use crate::lab::{Batch, MAX_BOUTS, StopCondition, Study, StudyResults};

const MAX_THREADS: i64 = 256;
/// A margin of 0.01% already takes a hundred million bouts.
const FINEST_PRECISION: f64 = 0.0001;

/// How much to play.
#[derive(clap::Args)]
#[command(next_help_heading = "Bouts")]
pub struct BatchFlags {
    /// How many bouts to play of each variant
    #[arg(long, value_name = "N", value_parser = value_parser!(u64).range(1..=MAX_BOUTS))]
    bouts: Option<u64>,
    /// Play until every win rate is known to within this much, such as 0.01 or 1%
    #[arg(long, value_name = "P", conflicts_with = "bouts", value_parser = parse_precision)]
    precision: Option<f64>,
    /// Start at this bout, to split a batch over machines
    #[arg(long, value_name = "I", default_value_t = 0, value_parser = value_parser!(u64).range(..=u64::MAX / 2))]
    first: u64,
    /// How many threads to use; the results are the same [default: every core]
    #[arg(long, value_name = "T", value_parser = value_parser!(u16).range(1..=MAX_THREADS))]
    threads: Option<u16>,
}

impl BatchFlags {
    /// The batch that was asked for, of `default_bouts` bouts if no size was.
    fn to_batch(&self, seed: u64, default_bouts: u64) -> Batch {
        let until = self.precision.map_or(
            StopCondition::Bouts(self.bouts.unwrap_or(default_bouts)),
            StopCondition::Precision,
        );
        Batch { seed, first: self.first, until }
    }

    /// Plays `study` under a progress bar. After Ctrl-C it gives what was found by then.
    pub fn play(&self, study: Study, seed: u64, default_bouts: u64) -> CommandResult<StudyResults> {
        let batch = self.to_batch(seed, default_bouts);
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(self.threads.map_or(0, usize::from))
            .build()
            .map_err(|error| Problems::new(format!("cannot start the threads: {error}")))?;
        let play = || study.play(batch, &PROGRESS, None).block_on();
        Ok(with_progress_bar(&PROGRESS, || threads.install(play)))
    }
}

/// A number, or a percentage such as `25%`.
pub fn parse_share(text: &str) -> Result<f64, String> {
    let (number, scale) = text.strip_suffix('%').map_or((text, 1.0), |number| (number, 100.0));
    let number =
        number.trim().parse::<f64>().map_err(|_| "it must be a number, such as 0.25 or 25%")?;
    Ok(number / scale)
}

fn parse_precision(text: &str) -> Result<f64, String> {
    parse_share(text).ok().filter(|margin| (FINEST_PRECISION..=0.5).contains(margin)).ok_or_else(
        || format!("it must be a share from {FINEST_PRECISION} to 0.5, such as 0.01 or 1%"),
    )
}
