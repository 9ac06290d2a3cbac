//! Undo and redo, as whole values.

use std::mem;

/// How many steps are kept. The oldest is forgotten first.
const MOST_STEPS: usize = 200;

/// The values before and after the present one, which the caller holds.
#[derive(Debug)]
pub struct UndoHistory<T> {
    past: Vec<T>,
    future: Vec<T>,
    /// The gesture that made the newest step, while it is still going on.
    gesture: Option<String>,
}

impl<T> Default for UndoHistory<T> {
    fn default() -> Self {
        Self { past: Vec::new(), future: Vec::new(), gesture: None }
    }
}

impl<T> UndoHistory<T> {
    /// Remembers the value that a change has just replaced.
    fn record(&mut self, before: T) {
        self.gesture = None;
        self.future.clear();
        if self.past.len() == MOST_STEPS {
            self.past.remove(0);
        }
        self.past.push(before);
    }

    /// The same, unless the change is part of a gesture, such as a drag, that has begun already.
    pub fn record_during(&mut self, gesture: &str, before: T) {
        if self.gesture.as_deref() != Some(gesture) {
            self.record(before);
            self.gesture = Some(gesture.to_owned());
        }
    }

    pub fn end_gesture(&mut self) {
        self.gesture = None;
    }

    pub fn in_gesture(&self) -> bool {
        self.gesture.is_some()
    }

    /// Changes every value that is kept. A step that would then change nothing is dropped.
    pub fn rewrite(&mut self, present: &T, change: impl Fn(&mut T))
    where
        T: PartialEq,
    {
        for steps in [&mut self.past, &mut self.future] {
            steps.iter_mut().for_each(&change);
            steps.dedup();
            steps.pop_if(|nearest| nearest == present);
        }
    }

    /// Steps `present` back, if there is anything to go back to.
    pub fn undo(&mut self, present: &mut T) {
        self.gesture = None;
        if let Some(earlier) = self.past.pop() {
            self.future.push(mem::replace(present, earlier));
        }
    }

    /// Takes back the last undo, if nothing has changed since.
    pub fn redo(&mut self, present: &mut T) {
        if let Some(later) = self.future.pop() {
            self.past.push(mem::replace(present, later));
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_drag_undoes_in_one_step_and_a_second_drag_in_another() {
        let mut history = UndoHistory::default();
        history.record_during("drop_on", 1);
        history.record_during("drop_on", 2);
        history.end_gesture();
        history.record_during("drop_on", 3);
        let mut present = 4;
        history.undo(&mut present);
        assert_eq!(present, 3);
        history.undo(&mut present);
        assert_eq!(present, 1);
        assert!(!history.can_undo());
    }

    #[test]
    fn redo_takes_back_an_undo_until_something_else_changes() {
        let mut history = UndoHistory::default();
        history.record(1);
        let mut present = 2;
        history.undo(&mut present);
        history.redo(&mut present);
        assert_eq!(present, 2);
        history.undo(&mut present);
        history.record(present);
        assert!(!history.can_redo());
    }
}
