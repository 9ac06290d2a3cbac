//! Writing a house rule in the window: each table is a sentence with drop-downs.

mod clauses;
mod controls;
mod editor;
mod may_sentence;
mod open_rule;
mod sentence;
mod sums;
mod table_list;
mod track_sentence;
mod when_sentence;
mod while_sentence;

use bevy::prelude::*;

pub use editor::{SaveOpenRule, WriteRule, show_starts};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(editor::plugin);
}
