//! The notes that an import keeps of what it could not take as it was.

use std::{cmp::Ordering, fmt::Display, ops::RangeInclusive};

const MAX_NOTES: usize = 1000;

/// What has been left out or approximated so far.
#[derive(Default)]
pub struct ImportNotes(Vec<String>);

impl ImportNotes {
    pub fn into_lines(self) -> Vec<String> {
        self.0
    }

    pub fn add(&mut self, note: impl AsRef<str>) {
        let note = one_line(note.as_ref());
        match self.0.len().cmp(&MAX_NOTES) {
            Ordering::Less if !self.0.contains(&note) => self.0.push(note),
            Ordering::Equal => self.0.push("there is more, which is not listed".to_owned()),
            _ => {}
        }
    }

    /// The nearest value to `value` that a fighter file allows.
    pub fn clamp<T: PartialOrd + Copy + Display>(
        &mut self,
        what: &str,
        value: T,
        allowed: RangeInclusive<T>,
    ) -> T {
        if allowed.contains(&value) {
            return value;
        }
        let nearest = *if value > *allowed.end() { allowed.end() } else { allowed.start() };
        self.add(format!("{what} {value} is played as {nearest}"));
        nearest
    }
}

/// A sheet's text, fit to be a name or a comment.
pub fn one_line(text: &str) -> String {
    text.replace(char::is_control, " ").split_whitespace().collect::<Vec<_>>().join(" ")
}
