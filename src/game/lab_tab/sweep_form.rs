//! The controls of a sweep: what to vary, over which values, and what to measure.

use bevy_egui::egui::{PopupCloseBehavior, TextEdit, Ui};
use strum::IntoEnumIterator;

use super::settings_to_vary::{is_switched_off, own_numbers_first, values_to_try};
use super::study::{PlannedStudy, StudySize};
use crate::content::{Problems, Setting};
use crate::game::ui::{setting_search, theme, widgets};
use crate::game::{verdict::is_measured_under, workbench::Workbench};
use crate::lab::{Measure, VariedSetting};

const NOTHING: &str = "Nothing";

#[derive(Default)]
pub struct SweepForm {
    axes: [AxisForm; 2],
    /// With none, it is the fight's own.
    measure: Option<Measure>,
}

#[derive(Default)]
struct AxisForm {
    key: Option<String>,
    values: String,
    search: String,
}

impl SweepForm {
    pub fn study(&self, bench: &Workbench, size: StudySize) -> Result<PlannedStudy, Problems> {
        let varied = |axis: &AxisForm| {
            let not_understood = |cause| {
                Problems::new(format!("“{}” is not a range or a list: {cause}.", axis.values))
            };
            Some(
                VariedSetting::with_values(axis.key.as_ref()?, &axis.values)
                    .map_err(not_understood),
            )
        };
        let varied = self.axes.iter().filter_map(varied).collect::<Result<_, _>>()?;
        PlannedStudy::sweep(bench, varied, self.measure, size)
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench) {
        let settings = own_numbers_first(bench.settings());
        self.drop_what_is_not_in_play(bench.settings());
        if self.axes[0].key.is_none()
            && let Some(first) = settings.first()
        {
            self.axes[0].choose(first);
        }
        for (axis, title) in self.axes.iter_mut().zip(["Vary", "And, for a heat map"]) {
            let title = widgets::section(ui, title);
            ui.push_id(title.id, |ui| axis.show(ui, &settings, title.id));
        }
        self.show_measure_picker(ui, bench);
    }

    /// Another rule or fight may have been opened.
    fn drop_what_is_not_in_play(&mut self, settings: &[Setting]) {
        for axis in &mut self.axes {
            let find = |key: &String| settings.iter().find(|setting| setting.key == *key);
            axis.key
                .take_if(|key| find(key).is_none_or(|setting| is_switched_off(setting, settings)));
        }
    }

    fn show_measure_picker(&mut self, ui: &mut Ui, bench: &Workbench) {
        let scenario = bench.design().scenario();
        let side = scenario.sides.first().map_or("", |side| &side.name);
        let current = self.measure.unwrap_or(scenario.measure.into());
        let title = widgets::section(ui, "Measure");
        let list = widgets::drop_down("measure", current.title_for(side), ui.available_width());
        let list = list.height(360.0).show_ui(ui, |ui| {
            for measure in Measure::iter().filter(|&own| is_measured_under(own, scenario.host)) {
                let row = ui.selectable_label(measure == current, measure.title_for(side));
                if row.on_hover_text(measure.meaning()).clicked() {
                    self.measure = Some(measure);
                }
            }
        });
        list.response.labelled_by(title.id);
    }
}

impl AxisForm {
    fn choose(&mut self, setting: &Setting) {
        self.key = Some(setting.key.clone());
        self.values = values_to_try(setting);
    }

    fn show(&mut self, ui: &mut Ui, settings: &[Setting], label: bevy_egui::egui::Id) {
        const MOST_SHOWN: usize = 40;

        let current = settings.iter().find(|setting| Some(&setting.key) == self.key.as_ref());
        let title = current.map_or_else(|| NOTHING.to_owned(), Setting::full_title);
        let picker = widgets::drop_down("key", title, ui.available_width());
        let picker = picker.height(360.0).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        let picker = picker.show_ui(ui, |ui| {
            let search = TextEdit::singleline(&mut self.search).margin(5);
            widgets::focus_for_typing(&ui.add(search.hint_text("Find a setting")));
            if ui.selectable_value(&mut self.key, None, NOTHING).clicked() {
                ui.close();
            }
            for setting in
                setting_search::matching(settings, &self.search).into_iter().take(MOST_SHOWN)
            {
                let row = ui.selectable_label(Some(setting) == current, setting.full_title());
                if row.on_hover_text(&setting.doc).clicked() {
                    self.choose(setting);
                    ui.close();
                }
            }
        });
        picker.response.labelled_by(label);
        if self.key.is_some() {
            ui.add(TextEdit::singleline(&mut self.values).margin(5).desired_width(f32::INFINITY));
            ui.label(theme::muted("Such as “1 to 5”, “0 to 2 by 0.5” or “d4, d6, d8”.").size(12.0));
        }
    }
}
