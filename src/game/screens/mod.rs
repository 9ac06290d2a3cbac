//! Getting into a bout and out of it: the Library's page, the tutorial, the challenges, the ending and the history.

mod bout_lists;
mod challenge_briefing;
mod challenge_scores;
mod challenges;
mod end_card;
mod game_question;
mod history;
mod lessons;
mod library_menu;
mod menu_cards;
mod menu_details;
mod place;
mod result_form;
mod start;
#[cfg(test)]
mod tests;
mod thumbnail;
mod tips;
mod tutorial;
mod unsent;

use bevy::prelude::*;

#[cfg(test)]
pub use place::Place;
pub use place::ReturnToPlace;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((start::plugin, tutorial::plugin, tips::plugin, challenges::plugin))
        .add_plugins((challenge_scores::plugin, challenge_briefing::plugin))
        .add_plugins((history::plugin, end_card::plugin, unsent::plugin, place::plugin));
}
