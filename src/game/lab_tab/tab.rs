//! The tab itself: the form on the left, and the study that is running or finished on the right.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Button, ProgressBar, ScrollArea, Ui, UiBuilder};

use super::study::{Study, StudySize};
use super::{form::StudyForm, page};
use crate::content::{Design, Problems};
use crate::game::ui::{
    PanelDrawer, PanelSlot, PathPrompt, Screen, request_slow_frames, theme, widgets,
};
use crate::game::verdict::{Simulation, VerdictRequest};
use crate::game::{bout::CurrentBout, design::TunedDesign};
use crate::{page::Page, platform::files, stats::thousands};

const FORM_WIDTH: f32 = 300.0;
const WIDEST_PAGE: f32 = 940.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<LabTab>()
        .add_observer(report_on_changes)
        .add_systems(EguiPrimaryContextPass, show_lab_tab.run_if(in_state(Screen::Lab)));
}

/// Goes to the Lab tab, and starts on the full version of the tuning panel's verdict.
#[derive(Event)]
pub struct ReportOnChanges;

#[derive(Resource, Default)]
pub struct LabTab {
    pub form: StudyForm,
    pub run: Option<StudyRun>,
    problems: Option<Problems>,
}

/// A study, under way or finished.
pub struct StudyRun {
    pub simulation: Simulation<Page>,
    command: Option<String>,
    /// What was being tuned when it began.
    design: Design,
    prompt: Option<PathPrompt<()>>,
    written_to: Option<PathBuf>,
}

fn report_on_changes(
    _: On<ReportOnChanges>,
    mut lab: ResMut<LabTab>,
    tuned: Res<TunedDesign>,
    bout: Res<CurrentBout>,
    mut screen: ResMut<NextState<Screen>>,
) {
    let VerdictRequest { seed, bouts, .. } =
        VerdictRequest::new(tuned.baseline(), tuned.design(), bout.seed());
    lab.form.ask_about_changes(StudySize { seed, bouts });
    lab.start(&tuned);
    screen.set(Screen::Lab);
}

fn show_lab_tab(
    mut panels: PanelDrawer,
    mut lab: ResMut<LabTab>,
    tuned: Res<TunedDesign>,
) -> Result {
    panels.show(PanelSlot::Page, |ui| lab.show(ui, &tuned))
}

impl LabTab {
    fn start(&mut self, tuned: &TunedDesign) {
        let run = |study: Study| StudyRun {
            command: study.command.clone(),
            simulation: Simulation::spawn(|progress, report| report(study.play(progress))),
            design: tuned.design().clone(),
            prompt: None,
            written_to: None,
        };
        match self.form.study(tuned) {
            Ok(study) => (self.run, self.problems) = (Some(run(study)), None),
            Err(problems) => self.problems = Some(problems),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, tuned: &TunedDesign) {
        const INVITATION: &str = "Choose a question and press Run. \
                                  Every variant plays the same bouts, on the same dice.";
        let whole = ui.available_rect_before_wrap();
        let (left, right) = whole.split_left_right_at_x(whole.left() + FORM_WIDTH);
        let running = self.run.as_mut().is_some_and(|run| run.simulation.poll());

        let side = &mut ui.new_child(UiBuilder::new().id_salt("form").max_rect(left));
        ScrollArea::vertical().show(side, |ui| {
            self.form.show(ui, tuned);
            ui.add_space(8.0);
            let button = Button::new(if running { "Stop" } else { "Run" }).fill(theme::SELECTED);
            if ui.add_sized([ui.available_width(), 32.0], button).clicked() {
                match &self.run {
                    Some(run) if running => run.simulation.progress.cancel(),
                    _ => self.start(tuned),
                }
            }
            widgets::error_label(ui, self.problems.as_ref());
            if let Some(run) = &mut self.run {
                run.show_exports(ui);
            }
        });

        let right = right.with_min_x(right.left() + 36.0);
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("results").max_rect(right));
        match &self.run {
            Some(run) => run.show_results(ui, tuned),
            None => _ = ui.label(theme::muted(INVITATION)),
        }
    }
}

impl StudyRun {
    fn show_results(&self, ui: &mut Ui, tuned: &TunedDesign) {
        let progress = &self.simulation.progress;
        let Some(page) = self.simulation.latest() else {
            let (played, planned) = (progress.played(), progress.planned().max(1));
            ui.label(format!("{} of {} bouts", thousands(played), thousands(planned)));
            let bar = ProgressBar::new(played as f32 / planned as f32);
            ui.add(bar.fill(theme::ACCENT).desired_height(8.0));
            return request_slow_frames(ui.ctx());
        };
        if self.design != *tuned.design() {
            ui.colored_label(theme::TIRED, "The settings have changed since this was run.");
        }
        if progress.is_cancelled() {
            let caveat = "Stopped early. These figures cover the bouts that were played.";
            ui.colored_label(theme::TIRED, caveat);
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width((ui.available_width() - 16.0).min(WIDEST_PAGE));
            page::show(ui, page);
        });
    }

    fn show_exports(&mut self, ui: &mut Ui) {
        const NO_COMMAND: &str = "Save this scenario to a file, and it will have a command line.";
        ui.add_space(12.0);
        widgets::section(ui, "From a terminal");
        match &self.command {
            Some(command) => page::show_command(ui, command),
            None => _ = ui.label(theme::muted(NO_COMMAND)),
        }
        let Some(page) = self.simulation.latest() else { return };
        ui.add_space(12.0);
        widgets::section(ui, "As a web page");
        if ui.button("Save the page…").clicked() {
            self.prompt =
                Some(PathPrompt::to_write((), "Save as a web page", "report.html", "html"));
        }
        if let Some(path) = &self.written_to {
            ui.label(theme::muted(format!("Wrote {}", path.display())));
        }
        let Some(prompt) = self.prompt.take() else { return };
        self.prompt = prompt.show(ui.ctx(), |(), path| {
            files::write(path, page.html())?;
            self.written_to = Some(files::absolute(path));
            Ok(())
        });
    }
}
