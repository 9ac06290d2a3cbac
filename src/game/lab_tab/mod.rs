//! The Lab tab: `report` and `sweep` on the open rule and fight, with their charts, and `playtests`.

mod board_picture;
mod charts;
mod colour;
mod command_line;
mod fair_fight_form;
mod form;
mod page;
mod results_form;
mod run;
mod study;
mod sweep_form;
mod tab;

use bevy::prelude::*;

pub use fair_fight_form::FairFightForm;
pub use run::StudyRun;
pub use study::{Study, StudySize};
#[cfg(test)]
pub use sweep_form::values_to_try;
pub use tab::ReportOnChanges;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(tab::plugin);
}
