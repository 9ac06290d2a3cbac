//! The controls that put a question to the lab.

use bevy_egui::egui::{ComboBox, DragValue, PopupCloseBehavior, TextEdit, Ui};

use super::study::{Effort, Study};
use crate::content::{FileKind, Problems, Setting, SettingKind};
use crate::game::tuning::{LIBRARY, Workbench, knob_list};
use crate::game::{theme, widgets};
use crate::lab::MAX_BOUTS;

#[derive(Clone, Copy, PartialEq)]
enum Question {
    Rulesets,
    Changes,
    Sweep,
}

pub struct Form {
    question: Question,
    /// In the order they were ticked; differences are from the first.
    rulesets: Vec<String>,
    dials: [DialForm; 2],
    pub effort: Effort,
}

#[derive(Default)]
struct DialForm {
    key: Option<String>,
    values: String,
    search: String,
}

impl Default for Form {
    fn default() -> Self {
        let across = DialForm {
            key: Some("stamina.drop_on".into()),
            values: "1..4".into(),
            search: String::new(),
        };
        Self {
            question: Question::Rulesets,
            rulesets: ["none", "stamina-die", "triples"].map(String::from).into(),
            dials: [across, DialForm::default()],
            effort: Effort { seed: 1, bouts: 1000 },
        }
    }
}

impl Form {
    pub fn ask_about_changes(&mut self, seed: u64) {
        self.question = Question::Changes;
        self.effort.seed = seed;
    }

    pub fn study(&self, bench: &Workbench) -> Result<Study, Problems> {
        match self.question {
            Question::Rulesets => Study::rulesets(bench, &self.rulesets, self.effort),
            Question::Changes => Study::changes(bench, self.effort),
            Question::Sweep => {
                let dials = self
                    .dials
                    .iter()
                    .filter_map(|dial| Some(format!("{}={}", dial.key.as_ref()?, dial.values)));
                Study::sweep(bench, &dials.collect::<Vec<_>>(), self.effort)
            }
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench) {
        ui.spacing_mut().interact_size.y = 27.0;
        ui.label(theme::heading("Lab"));
        ui.label(theme::muted(format!(
            "{}, under {}",
            bench.design().scenario().name,
            bench.design().rules().name
        )));
        ui.horizontal(|ui| {
            ui.selectable_value(&mut self.question, Question::Rulesets, "Compare");
            ui.selectable_value(&mut self.question, Question::Sweep, "Sweep");
            ui.selectable_value(&mut self.question, Question::Changes, "My changes");
        });
        ui.add_space(4.0);
        match self.question {
            Question::Rulesets => self.pick_rulesets(ui, bench),
            Question::Changes => {
                _ = ui
                    .label("The settings as you have tuned them, against those pinned as before.");
            }
            Question::Sweep => {
                for (dial, title) in self.dials.iter_mut().zip(["Vary", "And, for a heat map"]) {
                    widgets::section(ui, title);
                    ui.push_id(title, |ui| dial.show(ui, bench.settings()));
                }
            }
        }
        if self.question != Question::Changes && !bench.changes().is_empty() {
            ui.label(theme::muted("Your unsaved changes apply throughout.").color(theme::TIRED));
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let label = ui.label("Bouts");
            ui.add(DragValue::new(&mut self.effort.bouts).range(1..=MAX_BOUTS).speed(20))
                .labelled_by(label.id);
            let label = ui.label("Seed");
            ui.add(DragValue::new(&mut self.effort.seed)).labelled_by(label.id);
        });
    }

    fn pick_rulesets(&mut self, ui: &mut Ui, bench: &Workbench) {
        let mut names: Vec<_> =
            LIBRARY.list(FileKind::Ruleset).iter().map(|listing| listing.name.to_owned()).collect();
        names.extend(bench.saved().rules_file().map(|path| path.display().to_string()));
        self.rulesets.retain(|name| names.contains(name));
        // At this size the usual corners would make a box look like a radio button.
        ui.visuals_mut().widgets.inactive.corner_radius = 3.into();
        for name in names {
            let mut ticked = self.rulesets.contains(&name);
            if ui.checkbox(&mut ticked, &name).changed() {
                self.rulesets.retain(|other| *other != name);
                self.rulesets.extend(ticked.then_some(name));
            }
        }
        if let Some(first) = self.rulesets.first() {
            ui.label(theme::muted(format!("Differences are from “{first}”.")));
        }
    }
}

impl DialForm {
    fn show(&mut self, ui: &mut Ui, knobs: &[Setting]) {
        const MOST_SHOWN: usize = 40;

        let picker = ComboBox::from_id_salt("key")
            .selected_text(self.key.as_deref().unwrap_or("nothing"))
            .truncate();
        picker
            .width(ui.available_width())
            .height(360.0)
            .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
            .show_ui(ui, |ui| {
                ui.add(
                    TextEdit::singleline(&mut self.search).margin(5).hint_text("Find a setting"),
                )
                .request_focus();
                if ui.selectable_value(&mut self.key, None, "nothing").clicked() {
                    ui.close();
                }
                for knob in knob_list::matching(knobs, &self.search).into_iter().take(MOST_SHOWN) {
                    if ui
                        .selectable_value(&mut self.key, Some(knob.key.clone()), &knob.key)
                        .on_hover_text(&knob.doc)
                        .clicked()
                    {
                        self.values = values_to_try(knob);
                        ui.close();
                    }
                }
            });
        if self.key.is_some() {
            ui.add(TextEdit::singleline(&mut self.values).margin(5).desired_width(f32::INFINITY))
                .on_hover_text("A range such as 1..4 or 0..2:0.5, or a list such as d4,d6,d8.");
        }
    }
}

/// A first suggestion: every choice, or the numbers around the present one.
fn values_to_try(knob: &Setting) -> String {
    match (&knob.kind, knob.value.as_f64()) {
        (SettingKind::Flag, _) => "false,true".to_owned(),
        (SettingKind::Choice(names), _) => names.join(","),
        (&SettingKind::Integer { min, max }, Some(now)) => {
            format!("{}..{}", (now as i64 - 2).max(min), (now as i64 + 2).min(max))
        }
        (&SettingKind::Number { min, max }, Some(now)) => {
            format!("{}..{}:0.5", (now - 1.0).max(min), (now + 1.0).min(max))
        }
        _ => knob.text(),
    }
}
