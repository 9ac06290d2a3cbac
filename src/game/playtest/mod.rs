//! A playtest, from both ends: sharing a fight, playing one that was shared, and sending back the result.

mod active;
mod briefing;
mod inbox;
mod links;
mod send_back;
mod share;

use bevy::prelude::*;

pub use active::{ActivePlaytest, shared_fight_of};
pub use briefing::{HoldBriefing, ShowBriefing};
pub use inbox::{AddResults, ResultsAdded};
pub use links::{OpenLink, first_bout_of};
pub use send_back::{SendBack, show_questions};
pub use share::ShareDesign;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        active::plugin,
        briefing::plugin,
        inbox::plugin,
        links::plugin,
        share::plugin,
    ));
}
