//! Getting into a bout and out of it: the start screen, the tutorial, the ending and the history.

mod end_card;
mod history;
mod lessons;
mod scenario_menu;
mod scoreboard;
mod start;
#[cfg(test)]
mod tests;
mod thumbnail;
mod tutorial;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((start::plugin, tutorial::plugin, scoreboard::plugin))
        .add_plugins((history::plugin, end_card::plugin));
}
