//! The Lab tab: `compare` and `sweep` on the design being tuned, with their charts.

mod charts;
mod form;
mod page;
mod study;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{ProgressBar, ScrollArea, TextEdit, Ui, UiBuilder};

use self::form::Form;
use self::study::Study;
use super::layout::{Panels, Slot};
use super::path_prompt::ending_in;
use super::tuning::job::Job;
use super::tuning::{Trial, Workbench};
use super::{Screen, theme, widgets};
use crate::content::{Problems, write_atomically};
use crate::page::Page;
use crate::stats::thousands;

const FORM_WIDTH: f32 = 300.0;
const WIDEST_PAGE: f32 = 940.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Lab>()
        .add_systems(EguiPrimaryContextPass, draw.run_if(in_state(Screen::Lab)));
}

fn draw(mut panels: Panels, mut lab: ResMut<Lab>, bench: Option<Res<Workbench>>) -> Result {
    panels.show(Slot::Page, |ui| match bench {
        Some(bench) => lab.show(ui, &bench),
        None => _ = ui.label("Open a scenario first, and the lab will work on that."),
    })
}

#[derive(Resource, Default)]
pub struct Lab {
    form: Form,
    run: Option<Run>,
    problems: Option<Problems>,
}

/// A study, under way or finished.
struct Run {
    job: Job<Page>,
    command: Option<String>,
    /// What was being tuned when it began.
    subject: crate::content::Design,
    path: String,
    written: Option<Result<String, Problems>>,
}

impl Lab {
    /// Starts on the full version of the tuning panel's verdict.
    pub fn report_on_changes(&mut self, bench: &Workbench, seed: u64) {
        self.form.ask_about_changes(seed);
        self.form.effort.bouts = Trial::new(bench.baseline(), bench.design(), seed).bouts;
        self.start(bench);
    }

    fn start(&mut self, bench: &Workbench) {
        let run = |study: Study| Run {
            command: study.command.clone(),
            job: Job::spawn(|progress, mailbox| mailbox.post(study.play(progress))),
            subject: bench.design().clone(),
            path: "report.html".to_owned(),
            written: None,
        };
        match self.form.study(bench) {
            Ok(study) => (self.run, self.problems) = (Some(run(study)), None),
            Err(problems) => self.problems = Some(problems),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench) {
        let whole = ui.available_rect_before_wrap();
        let (left, right) = whole.split_left_right_at_x(whole.left() + FORM_WIDTH);
        let running = self.run.as_mut().is_some_and(|run| run.job.poll());

        let side = &mut ui.new_child(UiBuilder::new().id_salt("form").max_rect(left));
        ScrollArea::vertical().show(side, |ui| {
            self.form.show(ui, bench);
            ui.add_space(8.0);
            let button = bevy_egui::egui::Button::new(if running { "Stop" } else { "Run" })
                .fill(theme::SELECTED);
            if ui.add_sized([ui.available_width(), 32.0], button).clicked() {
                match &self.run {
                    Some(run) if running => run.job.progress.cancel(),
                    _ => self.start(bench),
                }
            }
            if let Some(problems) = &self.problems {
                ui.colored_label(theme::SPENT, problems.to_string());
            }
            if let Some(run) = &mut self.run {
                run.show_exports(ui);
            }
        });

        let right = right.with_min_x(right.left() + 36.0);
        let ui = &mut ui.new_child(UiBuilder::new().id_salt("results").max_rect(right));
        match &self.run {
            Some(run) => run.show(ui, bench),
            None => _ = ui.label(theme::muted("Choose a question and press Run. Every variant plays the same bouts, on the same dice.")),
        }
    }
}

impl Run {
    fn show(&self, ui: &mut Ui, bench: &Workbench) {
        let progress = &self.job.progress;
        let Some(page) = self.job.latest() else {
            let (played, planned) = (progress.played(), progress.planned().max(1));
            ui.label(format!("{} of {} bouts", thousands(played), thousands(planned)));
            ui.add(
                ProgressBar::new(played as f32 / planned as f32)
                    .fill(theme::ACCENT)
                    .desired_height(8.0),
            );
            return crate::game::sleep::keep_ticking(ui.ctx());
        };
        if self.subject != *bench.design() {
            ui.colored_label(theme::TIRED, "The settings have changed since this was run.");
        }
        if progress.is_cancelled() {
            ui.colored_label(
                theme::TIRED,
                "Stopped early. These figures cover the bouts that were played.",
            );
        }
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width((ui.available_width() - 16.0).min(WIDEST_PAGE));
            page::show(ui, page);
        });
    }

    fn show_exports(&mut self, ui: &mut Ui) {
        ui.add_space(12.0);
        widgets::section(ui, "From a terminal");
        match &self.command {
            Some(command) => page::show_command(ui, command),
            None => {
                _ = ui.label(theme::muted(
                    "Save this scenario to a file, and it will have a command line.",
                ));
            }
        }
        let Some(page) = self.job.latest() else { return };
        ui.add_space(12.0);
        let label = widgets::section(ui, "As a web page");
        ui.add(TextEdit::singleline(&mut self.path).margin(5).desired_width(f32::INFINITY))
            .labelled_by(label.id);
        let path = std::path::absolute(ending_in(&self.path, "html")).unwrap_or_default();
        if ui.button(if path.exists() { "Replace that file" } else { "Write the page" }).clicked() {
            self.written = Some(
                write_atomically(&path, page.html()).map(|()| format!("Wrote {}", path.display())),
            );
        }
        match &self.written {
            Some(Ok(done)) => _ = ui.label(theme::muted(done)),
            Some(Err(problems)) => _ = ui.colored_label(theme::SPENT, problems.to_string()),
            None => {}
        }
    }
}
