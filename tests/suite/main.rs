//! Every integration test that needs no display, in one binary because each would link Bevy again.

mod ai;
mod bad_input;
mod cases;
mod challenges;
mod content;
mod d20;
mod fair_fight;
mod house_rules;
mod import;
#[cfg(target_os = "linux")]
mod interrupts;
mod lab;
mod lab_commands;
mod layers;
mod manual;
mod measures;
mod narration;
// Windows and macOS always have a display.
#[cfg(target_os = "linux")]
mod no_display;
mod no_false_effects;
mod odds;
mod output_files;
mod playtests;
mod previews;
mod replays;
mod report;
mod result_links;
mod rules;
mod scorecard;
mod seeds;
mod sharing;
mod spar;
mod styles;
mod words;
