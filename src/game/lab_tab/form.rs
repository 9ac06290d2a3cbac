//! The controls that put a question to the lab.

use bevy_egui::egui::{DragValue, PopupCloseBehavior, TextEdit, Ui};

use super::fair_fight_form::FairFightForm;
use super::results_form::ResultsForm;
use super::study::{Study, StudySize};
use crate::content::{FileKind, Problems, Setting, SettingKind};
use crate::game::design::TunedDesign;
use crate::game::ui::{Listing, UserLibrary, setting_search, theme, widgets};
use crate::lab::MAX_BOUTS;

#[derive(Clone, Copy, PartialEq)]
enum StudyKind {
    Rulesets,
    Changes,
    Sweep,
    FairFight,
    Playtests,
}

pub struct StudyForm {
    kind: StudyKind,
    /// In the order they were ticked; differences are from the first.
    rulesets: Vec<String>,
    /// The ruleset in use, which is ticked once whenever it changes.
    last_in_use: String,
    axes: [SweepAxisForm; 2],
    fair_fight: FairFightForm,
    pub results: ResultsForm,
    /// These two go at the top of a comparison.
    title: String,
    note: String,
    pub size: StudySize,
}

#[derive(Default)]
struct SweepAxisForm {
    key: Option<String>,
    values: String,
    search: String,
}

impl Default for StudyForm {
    fn default() -> Self {
        let (key, values) = (Some("stamina.drop_on".into()), "1..4".into());
        let across = SweepAxisForm { key, values, search: String::new() };
        Self {
            kind: StudyKind::Rulesets,
            rulesets: ["none", "stamina-die", "triples"].map(String::from).into(),
            last_in_use: String::new(),
            axes: [across, SweepAxisForm::default()],
            fair_fight: FairFightForm::default(),
            results: ResultsForm::default(),
            title: String::new(),
            note: String::new(),
            size: StudySize { seed: 1, bouts: 1000 },
        }
    }
}

impl StudyForm {
    pub fn ask_about_changes(&mut self, size: StudySize) {
        (self.kind, self.size) = (StudyKind::Changes, size);
    }

    pub fn ask_about_playtests(&mut self) {
        self.kind = StudyKind::Playtests;
    }

    pub fn study(&self, tuned: &TunedDesign) -> Result<Study, Problems> {
        let study = match self.kind {
            StudyKind::FairFight => Study::fair_fight(
                tuned.saved(),
                tuned.design(),
                &self.fair_fight.question(tuned.design()),
                self.size,
            ),
            StudyKind::Rulesets => Study::rulesets(tuned, &self.rulesets, self.size),
            StudyKind::Playtests => {
                Study::playtests(self.results.folder.as_deref(), &self.results.skipped, self.size)
            }
            StudyKind::Changes => Study::changes(tuned, self.size),
            StudyKind::Sweep => {
                let argument =
                    |axis: &SweepAxisForm| Some(format!("{}={}", axis.key.as_ref()?, axis.values));
                let axes = self.axes.iter().filter_map(argument);
                Study::sweep(tuned, &axes.collect::<Vec<_>>(), self.size)
            }
        };
        Ok(study?.with_heading(&self.title, &self.note))
    }

    pub fn show(&mut self, ui: &mut Ui, tuned: &TunedDesign) {
        ui.spacing_mut().interact_size.y = 27.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.selectable_value(&mut self.kind, StudyKind::Rulesets, "Compare");
            ui.selectable_value(&mut self.kind, StudyKind::FairFight, "Fair fight");
            ui.selectable_value(&mut self.kind, StudyKind::Sweep, "Sweep");
            ui.selectable_value(&mut self.kind, StudyKind::Changes, "My changes");
            ui.selectable_value(&mut self.kind, StudyKind::Playtests, "Playtests");
        });
        ui.add_space(4.0);
        match self.kind {
            StudyKind::Rulesets => self.pick_rulesets(ui, tuned),
            StudyKind::Playtests => self.results.show(ui),
            StudyKind::FairFight => {
                self.fair_fight.show(ui, tuned.design(), ui.available_width());
                ui.label(theme::muted("It is asked with the rule and without it."));
            }
            StudyKind::Changes => {
                ui.label("The settings as you have tuned them, against those pinned as before.");
            }
            StudyKind::Sweep => {
                for (axis, title) in self.axes.iter_mut().zip(["Vary", "And, for a heat map"]) {
                    widgets::section(ui, title);
                    ui.push_id(title, |ui| axis.show(ui, tuned.settings()));
                }
            }
        }
        if matches!(self.kind, StudyKind::Rulesets | StudyKind::Changes) {
            ui.add(
                TextEdit::singleline(&mut self.title)
                    .hint_text("Your title")
                    .margin(5)
                    .desired_width(f32::INFINITY),
            );
            let note =
                TextEdit::multiline(&mut self.note).hint_text("Your note, for whoever reads it");
            ui.add(note.margin(5).desired_rows(2).desired_width(f32::INFINITY));
        }
        if !matches!(self.kind, StudyKind::Changes | StudyKind::Playtests)
            && !tuned.changes().is_empty()
        {
            ui.label(theme::muted("Your unsaved changes apply throughout.").color(theme::TIRED));
        }
        ui.add_space(4.0);
        ui.horizontal(|ui| {
            let label = ui.label("Bouts");
            ui.add(DragValue::new(&mut self.size.bouts).range(1..=MAX_BOUTS).speed(20))
                .labelled_by(label.id);
            let label = ui.label("Seed");
            ui.add(DragValue::new(&mut self.size.seed)).labelled_by(label.id);
        });
    }

    fn pick_rulesets(&mut self, ui: &mut Ui, tuned: &TunedDesign) {
        let mut listings = UserLibrary::list(ui.ctx(), FileKind::Ruleset);
        let in_use = tuned.saved().rules_file().map(|path| path.display().to_string());
        let source = in_use.as_ref().unwrap_or(&tuned.saved().rules().name);
        if self.last_in_use != *source {
            self.last_in_use.clone_from(source);
            self.rulesets.extend((!self.rulesets.contains(source)).then(|| source.clone()));
        }
        if let Some(source) = in_use.filter(|source| listings.iter().all(|it| it.source != *source))
        {
            let label = tuned.saved().rules().name.clone();
            listings.insert(0, Listing { summary: source.clone(), source, label, is_own: true });
        }
        self.rulesets.retain(|source| listings.iter().any(|it| it.source == *source));
        widgets::square_checkboxes(ui);
        let mut show_boxes = |ui: &mut Ui, listings: Vec<Listing>| {
            ui.spacing_mut().interact_size.y = 18.0;
            for Listing { source, label, summary, .. } in listings {
                let mut ticked = self.rulesets.contains(&source);
                if ui.checkbox(&mut ticked, label).on_hover_text(summary).changed() {
                    self.rulesets.retain(|other| *other != source);
                    self.rulesets.extend(ticked.then_some(source));
                }
            }
        };
        let (gallery, others) =
            listings.into_iter().partition(|it| !it.is_own && it.label.starts_with("house-"));
        ui.scope(|ui| show_boxes(ui, others));
        ui.collapsing("The gallery of house rules", |ui| show_boxes(ui, gallery));
        if let Some(first) = self.rulesets.first() {
            ui.label(theme::muted(format!("Differences are from “{first}”.")));
        }
    }
}

impl SweepAxisForm {
    fn show(&mut self, ui: &mut Ui, settings: &[Setting]) {
        const MOST_SHOWN: usize = 40;

        let picker = widgets::drop_down(
            "key",
            settings
                .iter()
                .find(|it| Some(&it.key) == self.key.as_ref())
                .map_or_else(|| "nothing".to_owned(), label_of),
            ui.available_width(),
        );
        let picker = picker.height(360.0).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
        picker.show_ui(ui, |ui| {
            let search = TextEdit::singleline(&mut self.search).margin(5);
            ui.add(search.hint_text("Find a setting")).request_focus();
            if ui.selectable_value(&mut self.key, None, "nothing").clicked() {
                ui.close();
            }
            let found = setting_search::matching(settings, &self.search);
            for setting in found.into_iter().take(MOST_SHOWN) {
                let key = Some(setting.key.clone());
                let row = ui.selectable_value(&mut self.key, key, label_of(setting));
                if row.on_hover_text(&setting.doc).clicked() {
                    self.values = values_to_try(setting);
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

/// "Stamina die: Drops on".
fn label_of(setting: &Setting) -> String {
    format!("{}: {}", setting.group_title, setting.title)
}

/// A first suggestion: every choice, or the numbers around the present one.
fn values_to_try(setting: &Setting) -> String {
    match (&setting.kind, setting.value.as_f64()) {
        (SettingKind::Flag, _) => "false,true".to_owned(),
        (SettingKind::Choice(names), _) => names.join(","),
        (&SettingKind::Integer { min, max }, Some(now)) => {
            format!("{}..{}", (now as i64 - 2).max(min), (now as i64 + 2).min(max))
        }
        (&SettingKind::Number { min, max }, Some(now)) => {
            format!("{}..{}:0.5", (now - 1.0).max(min), (now + 1.0).min(max))
        }
        _ => setting.text(),
    }
}
