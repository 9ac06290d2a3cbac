//! The Lab tab: the open rule's scorecard, the studies of the open fight, and playtests.

mod charts;
mod command_line;
mod exports;
mod fair_fight_form;
mod form;
mod heading;
mod outdated;
mod page;
mod results_form;
mod run;
mod scorecard_form;
mod settings_to_vary;
mod study;
mod sweep_form;
mod tab;

use bevy::prelude::*;

pub use fair_fight_form::FairFightForm;
pub use page::PageClick;
pub use run::{StudyRun, open_example};
#[cfg(test)]
pub use settings_to_vary::values_to_try;
pub use study::{PlannedStudy, StudySize};
pub use tab::{OpenScorecard, ReportOnChanges};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(tab::plugin);
}
