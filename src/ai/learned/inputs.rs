//! The numbers that a network is given. Most are zero, so only the others are kept.

use std::ops::Range;

/// One number, and which of the network's inputs it is for.
pub(super) type Input = (u16, f32);

/// Writes a run of inputs, each of which takes the next place.
pub(super) struct InputWriter<'a> {
    list: &'a mut Vec<Input>,
    /// Where in the list the run is so far.
    written: Range<usize>,
    places: Range<u16>,
}

impl<'a> InputWriter<'a> {
    pub fn new(list: &'a mut Vec<Input>, places: Range<u16>) -> Self {
        let start = list.len();
        list.resize(start + places.len(), (0, 0.0));
        Self { list, written: start..start, places }
    }

    /// A number that is already within a few units of zero.
    pub fn number(&mut self, value: f32) {
        // One large input drowns the others, and training then learns little.
        debug_assert!(value.abs() <= 3.0, "input {} is {value}", self.places.start);
        self.write(self.places.start, value, value != 0.0);
        self.places.start += 1;
    }

    /// An input that is not kept is written over by the next, which is quicker than asking first.
    fn write(&mut self, place: u16, value: f32, is_kept: bool) {
        self.list[self.written.end] = (place, value);
        self.written.end += usize::from(is_kept);
    }

    /// A number of any size, brought within ±2 with little change near zero.
    pub fn unbounded(&mut self, value: f32) {
        self.number(if value.is_finite() { value / (1.0 + value.abs() / 2.0) } else { 0.0 });
    }

    /// How two positive amounts compare, from −1 to 1.
    pub fn balance(&mut self, one: f32, other: f32) {
        self.unbounded((one - other) / (one + other));
    }

    pub fn flags<const N: usize>(&mut self, flags: [bool; N]) {
        for flag in flags {
            self.number(flag.into());
        }
    }

    /// Which of `count` cases holds. A case past the last is none of them.
    pub fn one_of(&mut self, case: usize, count: u16) {
        self.write(self.places.start + case as u16, 1.0, case < count.into());
        self.places.start += count;
    }

    /// Which band `value` is in, of those that end at `tops`. Above them all, it is in none.
    pub fn band<const N: usize>(&mut self, value: i32, tops: [i32; N]) {
        self.one_of(tops.iter().filter(|&&top| value > top).count(), N as u16);
    }

    /// Where in the list the run is.
    pub fn finish(self) -> Range<usize> {
        debug_assert!(self.places.start <= self.places.end, "too many inputs: {:?}", self.places);
        self.list.truncate(self.written.end);
        self.written
    }
}
