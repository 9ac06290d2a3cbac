//! The tab itself: the form on the left, and the study that is running or finished on the right.

use std::collections::HashMap;
use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Button, ScrollArea, Ui, UiBuilder};
use strum::VariantArray;

use super::form::{StudyForm, StudyKind};
use super::page::PageClick;
use super::run::{StudyRun, open_example};
use super::study::{PlannedStudy, StudySize};
use crate::content::{Design, Problems};
use crate::game::bout::{CurrentBout, HumanSides, OpenBout, OpenedAs};
use crate::game::goals::{LiveGoals, LiveGoalsPaused, add_goal};
use crate::game::storage::{UserFolders, json_file};
use crate::game::ui::{PanelDrawer, PanelSlot, Screen, Toast, file_stem_for, theme, widgets};
use crate::game::workbench::{WorkKind, Workbench, WorkbenchWriter};
use crate::game::{playtest::ResultsAdded, verdict::LiveVerdict};
use crate::{page::FittedRule, platform::files, replay::Playthrough};

const FORM_WIDTH: f32 = 300.0;
const SCROLL_BAR_ROOM: f32 = 12.0;
/// The buttons under the form, which stay in view however long it is.
const BUTTONS_HEIGHT: f32 = 148.0;
const KEPT_FORM_FILE: &str = "form.json";

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LabTab>()
        .add_observer(report_on_changes)
        .add_observer(open_scorecard)
        .add_observer(pool_added_results)
        .add_systems(Startup, load_last_results.run_if(resource_exists::<UserFolders>))
        .add_systems(Update, poll_runs)
        .add_systems(EguiPrimaryContextPass, show_lab_tab.run_if(in_state(Screen::Lab)));
}

/// Goes to the Lab tab, and starts on the full version of the tuning panel's verdict.
#[derive(Event)]
pub struct ReportOnChanges;

/// Goes to the part of the Lab tab where goals are set.
#[derive(Event)]
pub struct OpenScorecard;

#[derive(Resource, Default)]
pub struct LabTab {
    pub form: StudyForm,
    /// The last of each kind.
    pub runs: HashMap<StudyKind, StudyRun>,
    /// Where they are kept once they have finished.
    folder: Option<PathBuf>,
    problems: Option<(StudyKind, Problems)>,
}

fn open_scorecard(
    _: On<OpenScorecard>,
    mut lab: ResMut<LabTab>,
    mut screen: ResMut<NextState<Screen>>,
) {
    if lab.form.kind.tab() != StudyKind::Scorecard {
        lab.form.kind = StudyKind::Scorecard;
    }
    screen.set(Screen::Lab);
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
    let study = lab.form.study(&bench).map(|mut study| {
        study.start_from(results.clone());
        study
    });
    lab.start(study, &bench);
    screen.set(Screen::Lab);
}

fn load_last_results(mut lab: ResMut<LabTab>, folders: Res<UserFolders>) {
    lab.form.results.folder = Some(folders.playtest_results.clone());
    let folder = folders.data.join("lab-results");
    match json_file::load(&folder.join(KEPT_FORM_FILE)) {
        Ok(kept) => lab.form.kept = kept.unwrap_or_default(),
        // His notes are in it, so it is put where the next one will not replace it.
        Err(_) => _ = files::back_up(&folder.join(KEPT_FORM_FILE)),
    }
    lab.folder = Some(folder);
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
    let study = lab.form.study(&bench);
    lab.start(study, &bench);
    screen.set(Screen::Lab);
}

/// A run goes on, and is kept, while he is on another screen.
fn poll_runs(mut lab: ResMut<LabTab>, mut goals_paused: ResMut<LiveGoalsPaused>) {
    lab.poll();
    let needs_no_goals =
        lab.form.kind.tab() != StudyKind::Scorecard || lab.runs.values().any(StudyRun::is_running);
    goals_paused.set_if_neq(LiveGoalsPaused(needs_no_goals));
}

fn show_lab_tab(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut lab: ResMut<LabTab>,
    mut bench: WorkbenchWriter,
    goals: Res<LiveGoals>,
    bout: Res<CurrentBout>,
) -> Result {
    panels.show(PanelSlot::Page, |ui| match lab.show(ui, &mut bench, &goals) {
        Some(PageClick::Watch(example)) => {
            if let Some(example) = open_example(ui, &example) {
                commands.trigger(example);
            }
        }
        Some(PageClick::AddGoal(goal)) => add_goal(ui, &mut bench, goal),
        Some(PageClick::Play(fitted)) => match use_numbers(&mut bench, &fitted, bout.seed()) {
            Ok(bout) => {
                commands.trigger(OpenBout::new(bout, HumanSides::first_side(), OpenedAs::Own));
                let name = &bench.design().rules().name;
                Toast::good_news(format!("“{name}” has the new numbers. Ctrl+S saves it."))
                    .show_from(ui.ctx());
            }
            Err(problems) => Toast::new(problems.in_words()).show_from(ui.ctx()),
        },
        None => {}
    })?;
    if let Some(added) = lab.form.results.added.take() {
        commands.trigger(added);
    }
    Ok(())
}

/// Gives the open rule the numbers that a search found, as one step to undo, and begins a bout under it.
fn use_numbers(
    bench: &mut WorkbenchWriter,
    fitted: &FittedRule,
    seed: u64,
) -> Result<Playthrough, Problems> {
    let set_numbers = |design: &mut Design| {
        let is_set = fitted.settings.iter().all(|(key, value)| design.set(key, value).is_ok());
        if is_set && design.plays_like(&design.under(fitted.rules.clone())) {
            return Ok(());
        }
        let name = &fitted.rules.name;
        Err(Problems::new(format!(
            "These numbers were found for “{name}” as it was then. Search again for the rule that is open."
        )))
    };
    bench.edit(|bench| bench.tune("fitted numbers", set_numbers).map(|()| bench.end_gesture()))?;
    Playthrough::new(bench.design().clone(), seed, 0)
}

impl LabTab {
    fn file_of(&self, kind: StudyKind) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(format!("{}.json", file_stem_for(&kind.to_string()))))
    }

    fn start(&mut self, study: Result<PlannedStudy, Problems>, bench: &Workbench) {
        let kind = self.form.kind;
        match study {
            Ok(study) => {
                self.runs.insert(kind, StudyRun::start(study, bench));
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

    fn show(
        &mut self,
        ui: &mut Ui,
        bench: &mut WorkbenchWriter,
        goals: &LiveGoals,
    ) -> Option<PageClick> {
        let whole = ui.available_rect_before_wrap();
        let (left, right) =
            whole.split_left_right_at_x(whole.left() + FORM_WIDTH + SCROLL_BAR_ROOM);
        let side = &mut ui.new_child(UiBuilder::new().id_salt("form").max_rect(left));
        let kept = self.form.kept.clone();
        let form =
            ScrollArea::vertical().auto_shrink(false).max_height(left.height() - BUTTONS_HEIGHT);
        side.scope(|ui| {
            widgets::reserve_scroll_bar(ui);
            form.show(ui, |ui| {
                ui.set_max_width(FORM_WIDTH);
                self.form.show(ui, bench, goals);
            });
        });
        if self.form.kept != kept {
            // What was wrong may be what he has just changed.
            self.problems = None;
            self.keep_form();
        }
        side.separator();
        self.form.show_size(side);
        self.show_run_buttons(side, bench);

        let right = right.with_min_x(right.left() + 36.0);
        self.show_results(
            &mut ui.new_child(UiBuilder::new().id_salt("results").max_rect(right)),
            bench,
        )
    }

    fn show_results(&mut self, ui: &mut Ui, bench: &Workbench) -> Option<PageClick> {
        let tab = self.form.kind.tab();
        let problems = self.problems.as_ref().filter(|(of, _)| of.tab() == tab);
        widgets::error_label(ui, problems.map(|(_, problems)| problems.in_words()).as_ref());
        let mut kinds = self.kinds_with_runs();
        if kinds.len() > 1 {
            ui.horizontal(|ui| {
                ui.selectable_value(&mut self.form.kind, StudyKind::Scorecard, "The last run");
                ui.selectable_value(&mut self.form.kind, StudyKind::Search, "The last search");
            });
        } else {
            self.form.kind = kinds.pop().unwrap_or(self.form.kind);
        }
        let kind = self.form.kind;
        let Some(run) = self.runs.get(&kind) else {
            let rule = &bench.opened(WorkKind::Rule).0;
            if tab == StudyKind::Scorecard {
                ui.label(theme::heading(&rule.title));
                ui.label(&rule.summary);
                ui.add_space(8.0);
            }
            ui.label(theme::muted(invitation(tab)));
            return None;
        };
        let heading = run.heading_from(self.form.heading(), bench);
        ui.push_id(kind, |ui| run.show_results(ui, bench, &heading)).inner
    }

    /// Those under the open tab.
    fn kinds_with_runs(&self) -> Vec<StudyKind> {
        let kinds = StudyKind::VARIANTS.iter().copied();
        kinds
            .filter(|kind| kind.tab() == self.form.kind.tab() && self.runs.contains_key(kind))
            .collect()
    }

    fn keep_form(&mut self) {
        let path = self.folder.as_ref().map(|folder| folder.join(KEPT_FORM_FILE));
        if let Some(Err(problems)) = path.map(|path| json_file::save(&path, &self.form.kept)) {
            self.problems = Some((self.form.kind, problems));
        }
    }

    fn show_run_buttons(&mut self, ui: &mut Ui, bench: &Workbench) {
        let tab = self.form.kind.tab();
        let running = self.kinds_with_runs().into_iter().find(|kind| self.runs[kind].is_running());
        let buttons = match running {
            Some(kind) => vec![("Stop", kind)],
            None if tab == StudyKind::Scorecard => {
                vec![("Run", tab), ("Find the numbers", StudyKind::Search)]
            }
            None => vec![("Run", tab)],
        };
        let clicked = ui.columns(buttons.len(), |columns| {
            let mut clicked = None;
            for (ui, (label, kind)) in columns.iter_mut().zip(buttons) {
                let button = Button::new(label).fill(theme::SELECTED);
                clicked = clicked.or(ui
                    .add_sized([ui.available_width(), 32.0], button)
                    .clicked()
                    .then_some(kind));
            }
            clicked
        });
        match clicked {
            Some(kind) if running.is_some() => self.runs[&kind].stop(),
            Some(kind) => {
                self.form.kind = kind;
                self.start(self.form.study(bench), bench);
            }
            None => {}
        }
        if let Some(run) = self.runs.get_mut(&self.form.kind) {
            run.show_exports(ui, &run.heading_from(self.form.heading(), bench));
        }
    }
}

fn invitation(kind: StudyKind) -> &'static str {
    if kind == StudyKind::Scorecard {
        "Press Run to see what the rule does: how often fighters stop for breath, who pays, and how much bookkeeping it takes.\n\n\
         If you know what you want of it, add goals and tick the numbers that may move. “Find the numbers” then searches for those that meet your goals."
    } else {
        "Choose a question and press Run. Every variant plays the same bouts, on the same dice."
    }
}
