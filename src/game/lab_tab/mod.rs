//! The Lab tab: `report` and `sweep` on the design being tuned, with their charts, and `playtests`.

mod board_picture;
mod charts;
mod colour;
mod fair_fight_form;
mod form;
mod page;
mod results_form;
mod run;
mod study;
mod tab;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub use fair_fight_form::FairFightForm;
pub use run::StudyRun;
pub use study::{Study, StudySize};
pub use tab::ReportOnChanges;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(tab::plugin);
}
