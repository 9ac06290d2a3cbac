//! The controls that put a question to the lab.

use bevy_egui::egui::{Checkbox, DragValue, TextEdit, Ui};
use enum_map::{EnumMap, enum_map};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::study::{Study, StudySize};
use super::{fair_fight_form::FairFightForm, results_form::ResultsForm, sweep_form::SweepForm};
use crate::combat::Host;
use crate::content::Problems;
use crate::game::ui::{theme, widgets};
use crate::game::workbench::{ShelfEntry, Source, WorkKind, Workbench};
use crate::lab::MAX_BOUTS;

/// Each is displayed as its tab's label.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display, VariantArray, Serialize, Deserialize,
)]
pub enum StudyKind {
    Compare,
    #[strum(to_string = "Fair fight")]
    FairFight,
    Sweep,
    #[strum(to_string = "My changes")]
    Changes,
    Playtests,
}

pub struct StudyForm {
    pub kind: StudyKind,
    /// What the open rule is compared with in each game, in the order that they were ticked.
    other_rules: EnumMap<Host, Vec<Source>>,
    sweep: SweepForm,
    fair_fight: FairFightForm,
    pub results: ResultsForm,
    /// These two go at the top of a comparison.
    title: String,
    note: String,
    pub size: StudySize,
}

impl Default for StudyForm {
    fn default() -> Self {
        let built_in = |name: &str| Source::BuiltIn(name.into());
        Self {
            kind: StudyKind::Compare,
            other_rules: enum_map! {
                Host::ThreeD6 => vec![built_in("none"), built_in("stamina-die")],
                Host::D20 => vec![built_in("none")],
            },
            sweep: SweepForm::default(),
            fair_fight: FairFightForm::default(),
            results: ResultsForm::default(),
            title: String::new(),
            note: String::new(),
            size: StudySize { seed: 1, bouts: 1000 },
        }
    }
}

impl StudyForm {
    pub fn study(&self, bench: &Workbench) -> Result<Study, Problems> {
        let study = match self.kind {
            StudyKind::Compare => Study::rules(bench, &self.rules_to_compare(bench), self.size),
            StudyKind::FairFight => {
                Study::fair_fight(bench, &self.fair_fight.question(bench.design()), self.size)
            }
            StudyKind::Sweep => self.sweep.study(bench, self.size),
            StudyKind::Changes => Study::changes(bench, self.size),
            StudyKind::Playtests => {
                Study::playtests(self.results.folder.as_deref(), &self.results.skipped, self.size)
            }
        };
        Ok(study?.with_heading(&self.title, &self.note))
    }

    /// Differences are from the first, and the verdict is on the last. So the open rule comes last,
    /// unless it is the one that the others are measured from.
    fn rules_to_compare(&self, bench: &Workbench) -> Vec<Source> {
        let open = &bench.opened(WorkKind::Rule).0.item.source;
        let mut rules = self.other_rules[bench.host()].clone();
        rules.retain(|source| bench.is_for(WorkKind::Rule, source, bench.host()));
        if rules.first() != Some(open) {
            rules.retain(|source| source != open);
            rules.push(open.clone());
        }
        rules
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench) {
        ui.spacing_mut().interact_size.y = 27.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for &kind in StudyKind::VARIANTS {
                ui.selectable_value(&mut self.kind, kind, kind.to_string());
            }
        });
        ui.add_space(4.0);
        match self.kind {
            StudyKind::Compare => self.pick_rules(ui, bench),
            StudyKind::Playtests => self.results.show(ui),
            StudyKind::FairFight => {
                self.fair_fight.show(ui, bench.design(), ui.available_width());
                let rule = &bench.design().rules().name;
                ui.label(theme::muted(format!("It is asked under “{rule}”, and with no fatigue.")));
            }
            StudyKind::Changes => {
                ui.label(format!("What is open, measured against {}.", bench.describe_baseline()));
            }
            StudyKind::Sweep => self.sweep.show(ui, bench),
        }
        if matches!(self.kind, StudyKind::Compare | StudyKind::Changes) {
            let title = TextEdit::singleline(&mut self.title).hint_text("Your title");
            ui.add(title.margin(5).desired_width(f32::INFINITY));
            let note =
                TextEdit::multiline(&mut self.note).hint_text("Your note, for whoever reads it");
            ui.add(note.margin(5).desired_rows(2).desired_width(f32::INFINITY));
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

    fn pick_rules(&mut self, ui: &mut Ui, bench: &Workbench) {
        let open = &bench.opened(WorkKind::Rule).0;
        ui.label(format!("Compare “{}” with:", open.title));
        let mut entries = bench.rules_for(bench.host());
        entries.retain(|entry| entry.item != open.item);
        entries.sort_by_key(|entry| !entry.item.source.is_own());
        let is_in_gallery = |entry: &ShelfEntry| matches!(&entry.item.source, Source::BuiltIn(name) if name.starts_with("house-"));
        let (gallery, others) = entries.into_iter().partition(is_in_gallery);
        widgets::square_checkboxes(ui);
        ui.scope(|ui| self.show_boxes(ui, bench.host(), others));
        ui.collapsing("The gallery of house rules", |ui| {
            self.show_boxes(ui, bench.host(), gallery);
        });
        if let [first, _, ..] = &self.rules_to_compare(bench)[..]
            && let Some(first) = bench.shelf(WorkKind::Rule).entry(first)
        {
            ui.label(theme::muted(format!("Differences are from “{}”.", first.title)));
        }
    }

    fn show_boxes(&mut self, ui: &mut Ui, host: Host, entries: Vec<ShelfEntry>) {
        let ticked = &mut self.other_rules[host];
        ui.spacing_mut().interact_size.y = 18.0;
        for ShelfEntry { item, title, summary, .. } in entries {
            let mut is_ticked = ticked.contains(&item.source);
            let mut checkbox = ui.add(Checkbox::new(&mut is_ticked, title));
            if !summary.is_empty() {
                checkbox = checkbox.on_hover_text(summary);
            }
            if checkbox.changed() {
                ticked.retain(|other| *other != item.source);
                ticked.extend(is_ticked.then_some(item.source));
            }
        }
    }
}
