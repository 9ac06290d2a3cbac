//! Getting into a bout and out of it: the start screen, the tutorial, the challenges, the ending and the history.

mod challenges;
mod end_card;
mod history;
mod lessons;
mod menu_cards;
mod scenario_menu;
mod start;
#[cfg(test)]
mod tests;
mod thumbnail;
mod tips;
mod tutorial;

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((start::plugin, tutorial::plugin, tips::plugin, challenges::plugin))
        .add_plugins((history::plugin, end_card::plugin));
}
