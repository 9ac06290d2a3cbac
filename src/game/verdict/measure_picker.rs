//! The list from which the figure that a verdict gives first is picked.

use bevy_egui::egui::{Id, Ui};
use strum::VariantArray;

use crate::combat::Host;
use crate::content::{HeadlineMeasure, Scenario};
use crate::game::ui::widgets;
use crate::lab::Measure;

/// Whether `measure` can be anything but nought under `host`.
pub fn is_measured_under(measure: Measure, host: Host) -> bool {
    host == Host::ThreeD6 || measure != Measure::FpSpent
}

/// Fills the row, beside its `caption`. Returns another measure, if one was picked.
pub fn pick_measure(ui: &mut Ui, scenario: &Scenario, caption: Id) -> Option<HeadlineMeasure> {
    let mut chosen = scenario.measure;
    let list = widgets::drop_down("measure", Measure::from(chosen).title(), ui.available_width());
    let list = list.show_ui(ui, |ui| {
        for &option in HeadlineMeasure::VARIANTS {
            let measure = Measure::from(option);
            if is_measured_under(measure, scenario.host) {
                ui.selectable_value(&mut chosen, option, measure.title())
                    .on_hover_text(measure.meaning());
            }
        }
    });
    list.response.labelled_by(caption).on_hover_text("The figure that a verdict gives first.");
    (chosen != scenario.measure).then_some(chosen)
}
