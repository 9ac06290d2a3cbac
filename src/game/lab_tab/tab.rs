//! The tab itself: the form on the left, and the study that is running or finished on the right.

use std::collections::HashMap;
use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Button, ScrollArea, Ui, UiBuilder};
use strum::VariantArray;

use super::form::{StudyForm, StudyKind};
use super::{run::StudyRun, study::StudySize};
use crate::game::ui::{PanelDrawer, PanelSlot, Screen, file_stem_for, theme, widgets};
use crate::game::{bout::OpenBout, workbench::Workbench};
use crate::game::{playtest::ResultsAdded, storage::UserFolders, verdict::LiveVerdict};
use crate::{content::Problems, lab::Results};

const FORM_WIDTH: f32 = 300.0;
const SCROLL_BAR_ROOM: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LabTab>()
        .add_observer(report_on_changes)
        .add_observer(pool_added_results)
        .add_systems(Startup, load_last_results.run_if(resource_exists::<UserFolders>))
        .add_systems(Update, poll_runs)
        .add_systems(EguiPrimaryContextPass, show_lab_tab.run_if(in_state(Screen::Lab)));
}

/// Goes to the Lab tab, and starts on the full version of the tuning panel's verdict.
#[derive(Event)]
pub struct ReportOnChanges;

#[derive(Resource, Default)]
pub struct LabTab {
    pub form: StudyForm,
    /// The last of each kind.
    pub runs: HashMap<StudyKind, StudyRun>,
    /// Where they are kept once they have finished.
    folder: Option<PathBuf>,
    problems: Option<(StudyKind, Problems)>,
}

fn report_on_changes(
    _: On<ReportOnChanges>,
    mut lab: ResMut<LabTab>,
    bench: Res<Workbench>,
    verdict: Res<LiveVerdict>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let Some(Ok(results)) = verdict.results() else { return };
    lab.form.kind = StudyKind::Changes;
    lab.form.size = StudySize { seed: results.seed, bouts: results.bouts() };
    lab.start(&bench, Some(results.clone()));
    screen.set(Screen::Lab);
}

fn load_last_results(mut lab: ResMut<LabTab>, folders: Res<UserFolders>) {
    lab.form.results.folder = Some(folders.playtest_results.clone());
    lab.folder = Some(folders.data.join("lab-results"));
    let load = |&kind: &StudyKind| Some((kind, StudyRun::load(&lab.file_of(kind)?)?));
    lab.runs = StudyKind::VARIANTS.iter().filter_map(load).collect();
    let latest = lab.runs.iter().max_by_key(|(_, run)| run.started()).map(|(&kind, _)| kind);
    lab.form.kind = latest.unwrap_or(lab.form.kind);
}

fn pool_added_results(
    added: On<ResultsAdded>,
    mut lab: ResMut<LabTab>,
    bench: Res<Workbench>,
    mut screen: ResMut<NextState<Screen>>,
) {
    lab.form.results.skipped.clone_from(&added.skipped);
    lab.form.kind = StudyKind::Playtests;
    lab.runs.remove(&StudyKind::Playtests);
    lab.start(&bench, None);
    screen.set(Screen::Lab);
}

/// A run goes on, and is kept, while he is on another screen.
fn poll_runs(mut lab: ResMut<LabTab>) {
    lab.poll();
}

fn show_lab_tab(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut lab: ResMut<LabTab>,
    bench: Res<Workbench>,
) -> Result {
    panels.show(PanelSlot::Page, |ui| {
        if let Some(example) = lab.show(ui, &bench) {
            commands.trigger(example);
        }
    })?;
    if let Some(added) = lab.form.results.added.take() {
        commands.trigger(added);
    }
    Ok(())
}

impl LabTab {
    fn file_of(&self, kind: StudyKind) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{}.json", file_stem_for(&kind.to_string()))))
    }

    fn start(&mut self, bench: &Workbench, known: Option<Results>) {
        let kind = self.form.kind;
        match self.form.study(bench) {
            Ok(mut study) => {
                study.known = known;
                self.runs.insert(kind, StudyRun::start(study, bench.design()));
                self.problems = None;
            }
            Err(problems) => self.problems = Some((kind, problems)),
        }
    }

    pub fn poll(&mut self) {
        for &kind in StudyKind::VARIANTS {
            let has_just_ended = |run: &mut StudyRun| run.is_running() && !run.poll();
            if self.runs.get_mut(&kind).is_some_and(has_just_ended)
                && let Some(Err(problems)) =
                    self.file_of(kind).map(|path| self.runs[&kind].save(&path))
            {
                self.problems = Some((kind, problems));
            }
        }
    }

    /// Returns the bout that was asked for.
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench) -> Option<OpenBout> {
        const INVITATION: &str = "Choose a question and press Run. \
                                  Every variant plays the same bouts, on the same dice.";
        let whole = ui.available_rect_before_wrap();
        let (left, right) =
            whole.split_left_right_at_x(whole.left() + FORM_WIDTH + SCROLL_BAR_ROOM);
        let side = &mut ui.new_child(UiBuilder::new().id_salt("form").max_rect(left));
        ScrollArea::vertical().auto_shrink(false).show(side, |ui| {
            ui.set_max_width(FORM_WIDTH);
            self.form.show(ui, bench);
            ui.add_space(8.0);
            self.show_run_button(ui, bench);
        });

        let right = right.with_min_x(right.left() + 36.0);
        let kind = self.form.kind;
        let ui = &mut ui.new_child(UiBuilder::new().id_salt(("results", kind)).max_rect(right));
        let Some(run) = self.runs.get(&kind) else {
            ui.label(theme::muted(INVITATION));
            return None;
        };
        run.show_results(ui, bench)
    }

    fn show_run_button(&mut self, ui: &mut Ui, bench: &Workbench) {
        let kind = self.form.kind;
        let running = self.runs.get(&kind).filter(|run| run.is_running());
        let button = Button::new(if running.is_some() { "Stop" } else { "Run" });
        if ui.add_sized([ui.available_width(), 32.0], button.fill(theme::SELECTED)).clicked() {
            match running {
                Some(run) => run.stop(),
                None => self.start(bench, None),
            }
        }
        let problems = self.problems.as_ref().filter(|(of, _)| *of == kind);
        widgets::error_label(ui, problems.map(|(_, problems)| problems.in_words()).as_ref());
        if let Some(run) = self.runs.get_mut(&kind) {
            run.show_exports(ui);
        }
    }
}
