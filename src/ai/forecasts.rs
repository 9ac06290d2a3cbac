//! What costs do to a fighter on average. The same few come up turn after turn, so they are kept.

use std::{collections::HashMap, hash::BuildHasher, hash::Hash, sync::Mutex};

use foldhash::{fast, quality};

/// About 2 MB of them.
const MOST_KEPT: usize = 50_000;

/// The mean effect of a cost on the fighter who pays it.
#[derive(Debug, Clone, Copy)]
pub(super) struct Forecast {
    /// The change in the solved worth of his state.
    pub worth: f32,
    pub fp_lost: f32,
    pub hp_lost: f32,
}

/// Forecasts by a hash of all that they depend on, since copying that would take as long as many do.
#[derive(Default)]
pub(super) struct Forecasts(Mutex<HashMap<u64, Forecast, fast::FixedState>>);

impl Forecasts {
    pub fn get(&self, depends_on: impl Hash, work_out: impl FnOnce() -> Forecast) -> Forecast {
        let key = quality::FixedState::default().hash_one(depends_on);
        let mut known = self.0.lock().expect("no forecast has panicked");
        if known.len() >= MOST_KEPT {
            known.clear();
        }
        *known.entry(key).or_insert_with(work_out)
    }
}
