//! How a document keeps up with what has happened to it elsewhere.

use super::{document::Document, work::Work};
use crate::game::storage::merge;

impl<T: Work> Document<T> {
    /// The same changes, made on top of what its file now says.
    pub fn over(&self, saved: &T) -> Self {
        let Self { base, work, overruled, .. } = self;
        if base == saved {
            let work = work.clone().settled(saved).unwrap_or_else(|| work.clone());
            return Self { base: saved.clone(), work, ..self.clone() };
        }
        let merged = |loser: &T, winner: &T| merge(base, loser, winner)?.settled(saved);
        let with_theirs = merged(work, saved).unwrap_or_else(|| saved.clone());
        let his = overruled.as_ref().unwrap_or(work);
        let with_his = merged(saved, his).unwrap_or_else(|| his.clone());
        Self {
            base: saved.clone(),
            overruled: (with_his != with_theirs).then_some(with_his),
            work: with_theirs,
            ..self.clone()
        }
    }

    /// Brings a step of undo up to date, when the open document has gone from `before` to `now` by
    /// some other means than a change. Undo outlasts a save or a new name, and nothing else.
    pub fn follow(&mut self, before: &Self, now: &Self, is_another: bool) {
        if before.source == now.source && before.base == now.base && before.work == now.work {
            return;
        }
        let is_same_work = !is_another
            && before.work.named(now.work.name()).is_same_as(&now.work)
            && before.work.goals() == now.work.goals();
        let work = if is_same_work { self.work.named(now.work.name()) } else { now.work.clone() };
        *self = Self { work, ..now.clone() };
    }
}
