//! Results that come up again and again, kept so that each is worked out once.

use std::{collections::HashMap, hash::BuildHasher, hash::Hash, sync::Mutex};

use foldhash::{fast, quality};

/// Results by a hash of all that they depend on, since copying that would take as long as many do.
pub(super) struct Cache<T> {
    known: Mutex<HashMap<u64, T, fast::FixedState>>,
    /// It starts again when it holds this many.
    limit: usize,
}

impl<T: Clone> Cache<T> {
    pub fn new(limit: usize) -> Self {
        Self { known: Mutex::default(), limit }
    }

    pub fn get(&self, depends_on: impl Hash, work_out: impl FnOnce() -> T) -> T {
        let key = quality::FixedState::default().hash_one(depends_on);
        let mut known = self.known.lock().expect("nothing has panicked while working one out");
        if known.len() >= self.limit {
            known.clear();
        }
        known.entry(key).or_insert_with(work_out).clone()
    }
}
