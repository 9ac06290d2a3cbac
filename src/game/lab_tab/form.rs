//! The controls that put a question to the lab.

use std::collections::BTreeMap;

use bevy_egui::egui::{Checkbox, DragValue, Ui};
use enum_map::{EnumMap, enum_map};
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::heading::Heading;
use super::scorecard_form::ScorecardForm;
use super::study::{PlannedStudy, StudySize};
use super::{fair_fight_form::FairFightForm, results_form::ResultsForm, sweep_form::SweepForm};
use crate::combat::Host;
use crate::content::Problems;
use crate::game::goals::LiveGoals;
use crate::game::ui::{theme, widgets};
use crate::game::workbench::{ShelfEntry, Source, WorkKind, Workbench, WorkbenchWriter};
use crate::lab::MAX_BOUTS;

/// Each is displayed as its tab's label.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    PartialOrd,
    Ord,
    Hash,
    strum::Display,
    VariantArray,
    Serialize,
    Deserialize,
)]
pub enum StudyKind {
    Scorecard,
    /// It shares the scorecard's tab and form, and has results of its own.
    Search,
    Compare,
    #[strum(to_string = "Fair fight")]
    FairFight,
    Sweep,
    #[strum(to_string = "My changes")]
    Changes,
    Playtests,
}

impl StudyKind {
    /// The kind whose tab it is under.
    pub fn tab(self) -> Self {
        if self == Self::Search { Self::Scorecard } else { self }
    }
}

pub struct StudyForm {
    pub kind: StudyKind,
    /// What the open rule is compared with in each game, in the order that they were ticked.
    other_rules: EnumMap<Host, Vec<Source>>,
    sweep: SweepForm,
    fair_fight: FairFightForm,
    pub results: ResultsForm,
    pub kept: KeptForm,
    pub size: StudySize,
}

/// The part of the form that is there again when the window is next opened.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct KeptForm {
    pub headings: BTreeMap<StudyKind, Heading>,
    scorecard: ScorecardForm,
}

impl Default for StudyForm {
    fn default() -> Self {
        let built_in = |name: &str| Source::BuiltIn(name.into());
        Self {
            kind: StudyKind::Scorecard,
            other_rules: enum_map! {
                Host::ThreeD6 => vec![built_in("none"), built_in("stamina-die")],
                Host::D20 => vec![built_in("none")],
            },
            sweep: SweepForm::default(),
            fair_fight: FairFightForm::default(),
            results: ResultsForm::default(),
            kept: KeptForm::default(),
            size: StudySize { seed: 1, bouts: 1000 },
        }
    }
}

impl StudyForm {
    pub fn study(&self, bench: &Workbench) -> Result<PlannedStudy, Problems> {
        match self.kind {
            StudyKind::Scorecard | StudyKind::Search => PlannedStudy::scorecard(
                bench,
                &self.kept.scorecard,
                self.kind == StudyKind::Search,
                self.size,
            ),
            StudyKind::Compare => {
                PlannedStudy::rules(bench, &self.rules_to_compare(bench), self.size)
            }
            StudyKind::FairFight => PlannedStudy::fair_fight(
                bench,
                &self.fair_fight.question(bench.design()),
                self.size,
            ),
            StudyKind::Sweep => self.sweep.study(bench, self.size),
            StudyKind::Changes => PlannedStudy::changes(bench, self.size),
            StudyKind::Playtests => PlannedStudy::playtests(
                self.results.folder.as_deref(),
                &self.results.skipped,
                self.size,
            ),
        }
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

    pub fn show(&mut self, ui: &mut Ui, bench: &mut WorkbenchWriter, goals: &LiveGoals) {
        ui.spacing_mut().interact_size.y = 27.0;
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().button_padding.x = 5.0;
            ui.spacing_mut().item_spacing.x = 2.0;
            for &kind in StudyKind::VARIANTS.iter().filter(|&&kind| kind.tab() == kind) {
                if ui.selectable_label(self.kind.tab() == kind, kind.to_string()).clicked()
                    && self.kind.tab() != kind
                {
                    self.kind = kind;
                }
            }
        });
        ui.add_space(4.0);
        match self.kind {
            StudyKind::Scorecard | StudyKind::Search => self.kept.scorecard.show(ui, bench, goals),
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
        let mut heading = self.heading();
        ui.push_id(self.kind.tab(), |ui| heading.edit(ui));
        if heading != self.heading() {
            self.kept.headings.insert(self.kind.tab(), heading);
        }
    }

    pub fn show_size(&mut self, ui: &mut Ui) {
        ui.spacing_mut().interact_size.y = 27.0;
        ui.horizontal(|ui| {
            let label = ui.label("Bouts");
            ui.add(DragValue::new(&mut self.size.bouts).range(1..=MAX_BOUTS).speed(20))
                .labelled_by(label.id);
            let label = ui.label("Seed");
            ui.add(DragValue::new(&mut self.size.seed)).labelled_by(label.id);
        });
    }

    pub fn heading(&self) -> Heading {
        self.kept.headings.get(&self.kind.tab()).cloned().unwrap_or_default()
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
