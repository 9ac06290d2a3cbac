//! The Lab tab: `compare` and `sweep` on the design being tuned, with their charts.

mod charts;
mod form;
mod page;
mod study;
mod tab;
#[cfg(test)]
mod tests;

use bevy::prelude::*;

pub use tab::ReportOnChanges;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(tab::plugin);
}
