//! The tab itself: the form on the left, and the study that is running or finished on the right.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Button, ScrollArea, Ui, UiBuilder};

use super::{form::StudyForm, run::StudyRun, study::StudySize};
use crate::content::{Design, FileKind, Problems};
use crate::game::bout::{CurrentBout, HumanSides, OpenBout};
use crate::game::design::{DesignWriter, LIBRARY, TunedDesign};
use crate::game::ui::{PanelDrawer, PanelSlot, Screen, UserLibrary, theme, widgets};
use crate::game::{playtest::ResultsAdded, storage::UserFolders, verdict::LiveVerdict};
use crate::{lab::Results, replay::Playthrough};

const FORM_WIDTH: f32 = 300.0;
const SCROLL_BAR_ROOM: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LabTab>()
        .add_observer(report_on_changes)
        .add_observer(pool_added_results)
        .add_systems(Startup, find_results_folder.run_if(resource_exists::<UserFolders>))
        .add_systems(EguiPrimaryContextPass, show_lab_tab.run_if(in_state(Screen::Lab)));
}

/// Goes to the Lab tab, and starts on the full version of the tuning panel's verdict.
#[derive(Event)]
pub struct ReportOnChanges;

/// What the tab cannot do by itself. A scenario or a ruleset is given by the name or path that loads it.
pub enum LabRequest {
    Scenario(String),
    Ruleset(String),
    Watch(Box<OpenBout>),
}

#[derive(Resource, Default)]
pub struct LabTab {
    pub form: StudyForm,
    pub run: Option<StudyRun>,
    problems: Option<Problems>,
}

fn report_on_changes(
    _: On<ReportOnChanges>,
    mut lab: ResMut<LabTab>,
    tuned: Res<TunedDesign>,
    verdict: Res<LiveVerdict>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let Some(Ok(results)) = verdict.results() else { return };
    lab.form.ask_about_changes(StudySize { seed: results.seed, bouts: results.bouts() });
    lab.start(&tuned, Some(results.clone()));
    screen.set(Screen::Lab);
}

fn find_results_folder(mut lab: ResMut<LabTab>, folders: Res<UserFolders>) {
    lab.form.results.folder = Some(folders.playtest_results.clone());
}

fn pool_added_results(
    added: On<ResultsAdded>,
    mut lab: ResMut<LabTab>,
    tuned: Res<TunedDesign>,
    mut screen: ResMut<NextState<Screen>>,
) {
    lab.form.results.skipped.clone_from(&added.skipped);
    lab.form.ask_about_playtests();
    lab.start(&tuned, None);
    screen.set(Screen::Lab);
}

fn show_lab_tab(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut lab: ResMut<LabTab>,
    mut tuned: DesignWriter,
    bout: Res<CurrentBout>,
) -> Result {
    let mut request = None;
    panels.show(PanelSlot::Page, |ui| request = lab.show(ui, &tuned))?;
    if let Some(added) = lab.form.results.added.take() {
        commands.trigger(added);
    }
    match request {
        Some(LabRequest::Watch(open)) => commands.trigger(*open),
        Some(LabRequest::Ruleset(source)) => {
            lab.problems = tuned.edit(|tuned| {
                tuned.choose_ruleset(&source);
                tuned.refusal.take()
            });
        }
        Some(LabRequest::Scenario(source)) => {
            match LIBRARY
                .scenario(&source)
                .and_then(|design| Playthrough::new(design, bout.seed(), 0))
            {
                Ok(playthrough) => {
                    commands.trigger(OpenBout::new(playthrough, HumanSides::default()));
                    commands.set_state(Screen::Lab);
                }
                Err(problems) => lab.problems = Some(problems),
            }
        }
        None => {}
    }
    Ok(())
}

impl LabTab {
    fn start(&mut self, tuned: &TunedDesign, known: Option<Results>) {
        match self.form.study(tuned) {
            Ok(mut study) => {
                study.known = known;
                (self.run, self.problems) = (Some(StudyRun::start(study, tuned.design())), None);
            }
            Err(problems) => self.problems = Some(problems),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, tuned: &TunedDesign) -> Option<LabRequest> {
        const INVITATION: &str = "Choose a question and press Run. \
                                  Every variant plays the same bouts, on the same dice.";
        let whole = ui.available_rect_before_wrap();
        let (left, right) =
            whole.split_left_right_at_x(whole.left() + FORM_WIDTH + SCROLL_BAR_ROOM);
        let running = self.run.as_mut().is_some_and(StudyRun::poll);

        let side = &mut ui.new_child(UiBuilder::new().id_salt("form").max_rect(left));
        let mut request = None;
        ScrollArea::vertical().auto_shrink(false).show(side, |ui| {
            ui.set_max_width(FORM_WIDTH);
            request = pick_fight(ui, tuned.design());
            self.form.show(ui, tuned);
            ui.add_space(8.0);
            let button = Button::new(if running { "Stop" } else { "Run" }).fill(theme::SELECTED);
            if ui.add_sized([ui.available_width(), 32.0], button).clicked() {
                match &self.run {
                    Some(run) if running => run.simulation.progress.cancel(),
                    _ => self.start(tuned, None),
                }
            }
            widgets::error_label(ui, self.problems.as_ref());
            if let Some(run) = &mut self.run {
                run.show_exports(ui);
            }
        });

        let right = right.with_min_x(right.left() + 36.0);
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("results").max_rect(right));
        let Some(run) = &self.run else {
            ui.label(theme::muted(INVITATION));
            return request;
        };
        run.show_results(ui, tuned.design()).map(|open| LabRequest::Watch(open.into())).or(request)
    }
}

fn pick_fight(ui: &mut Ui, design: &Design) -> Option<LabRequest> {
    ui.label(theme::heading("Lab"));
    let mut pick = |kind, current: &str| {
        let list =
            widgets::drop_down(&format!("{kind:?}"), current, ui.available_width()).height(400.0);
        list.show_ui(ui, |ui| UserLibrary::pick(ui, kind, current)).inner.flatten()
    };
    let scenario = pick(FileKind::Scenario, &design.scenario().name).map(LabRequest::Scenario);
    pick(FileKind::Ruleset, &design.rules().name).map(LabRequest::Ruleset).or(scenario)
}
