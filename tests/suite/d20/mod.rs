//! The d20 host. A rule's test plays the real engine with loaded dice, as in `rules`.

mod ai;
mod attacks;
mod day;
mod duels;
mod fatigue;
mod features;
mod files;
mod invariants;
mod table;
mod turns;
mod wounds;
