//! The Lab tab: the open rule's scorecard, the studies of the open fight, and playtests.

mod charts;
mod command_line;
mod fair_fight_form;
mod form;
mod heading;
mod page;
mod results_form;
mod run;
mod scorecard_form;
mod study;
mod sweep_form;
mod tab;

use bevy::prelude::*;

pub use fair_fight_form::FairFightForm;
pub use page::PageClick;
pub use run::{StudyRun, open_example};
pub use study::{PlannedStudy, StudySize};
#[cfg(test)]
pub use sweep_form::values_to_try;
pub use tab::{OpenScorecard, ReportOnChanges};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(tab::plugin);
}
