//! The controls of a sweep: what to vary, over which values, and what to measure.

use bevy_egui::egui::{PopupCloseBehavior, TextEdit, Ui};
use strum::IntoEnumIterator;

use super::study::{PlannedStudy, StudySize};
use crate::content::{Problems, Setting, SettingKind, SettingSection};
use crate::game::ui::{setting_search, theme, widgets};
use crate::game::{verdict::is_measured_under, workbench::Workbench};
use crate::lab::{Measure, VariedSetting};
use crate::rulebook::house::Sum;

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

/// The rule's own numbers, then its other settings, and then the fight's. Those of a rule that is
/// switched off would change nothing, and are left out.
pub(super) fn own_numbers_first(settings: &[Setting]) -> Vec<Setting> {
    let rank = |setting: &Setting| {
        (
            !is_of_own_rule(setting, settings),
            !setting.value.is_number(),
            !setting.is_of_house_rule(),
        )
    };
    let mut ordered = settings.to_vec();
    ordered.retain(|setting| !is_switched_off(setting, settings));
    ordered.sort_by_cached_key(rank);
    ordered
}

/// Whether it is a setting of a fatigue rule, and not of the host game or the fight.
pub(super) fn is_of_own_rule(setting: &Setting, settings: &[Setting]) -> bool {
    setting.is_of_house_rule() || switch_of(setting, settings).is_some()
}

/// The setting that switches this one's whole rule on and off.
fn switch_of<'a>(setting: &Setting, settings: &'a [Setting]) -> Option<&'a Setting> {
    let is_switch = |other: &&Setting| other.key.strip_suffix(".enabled") == Some(&setting.group);
    (setting.section == SettingSection::Rules).then(|| settings.iter().find(is_switch))?
}

fn is_switched_off(setting: &Setting, settings: &[Setting]) -> bool {
    switch_of(setting, settings).is_some_and(|switch| switch.value == false && switch != setting)
}

/// A first suggestion: every choice, or the numbers around the present one.
pub fn values_to_try(setting: &Setting) -> String {
    match (&setting.kind, setting.value.as_f64()) {
        (SettingKind::Flag, _) => "off, on".to_owned(),
        (SettingKind::Choice(names), _) => names.join(", ").replace('_', " "),
        (&SettingKind::Integer { min, max }, Some(now)) => {
            format!("{} to {}", (now as i64 - 2).max(min), (now as i64 + 2).min(max))
        }
        (&SettingKind::Number { min, max }, Some(now)) => {
            format!("{} to {} by 0.5", (now - 1.0).max(min), (now + 1.0).min(max))
        }
        _ => sums_around(&setting.text()).unwrap_or_else(|| setting.text()),
    }
}

/// "HT - 2, HT, HT + 2" for "HT". `None` if `text` is no sum, or is one with no number near it.
fn sums_around(text: &str) -> Option<String> {
    let sum: Sum = text.parse().ok()?;
    if ["HT", "ST", "DX", "IQ", "Con", "Will"].iter().any(|name| name.eq_ignore_ascii_case(text)) {
        return Some(format!("{text} - 4, {text} - 2, {text}, {text} + 2, {text} + 4"));
    }
    let sums = (-2..=2).filter_map(|steps| Some(sum.stepped(steps)?.to_string()));
    // A list's values are parted by commas, so none may have one of its own.
    sums.filter(|sum| !sum.contains(',')).reduce(|list, sum| format!("{list}, {sum}"))
}
