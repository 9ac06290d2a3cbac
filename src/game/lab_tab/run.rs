//! A study that is being played or is finished: its progress, its page, and ways to keep it.

use std::path::PathBuf;

use bevy_egui::egui::{ProgressBar, ScrollArea, Ui};

use super::{page, study::Study};
use crate::content::Design;
use crate::game::ui::{PathPrompt, request_slow_frames, theme, widgets};
use crate::game::verdict::Simulation;
use crate::{page::Page, platform::files, stats::thousands};

const WIDEST_PAGE: f32 = 940.0;

pub struct StudyRun {
    pub simulation: Simulation<Page>,
    is_running: bool,
    command: Option<String>,
    /// What was being tuned when it began.
    design: Design,
    prompt: Option<PathPrompt<()>>,
    written_to: Option<PathBuf>,
}

impl StudyRun {
    pub fn start(study: Study, design: &Design) -> Self {
        Self {
            command: study.command.clone(),
            simulation: Simulation::spawn(|progress, report| study.play(progress, report)),
            is_running: true,
            design: design.clone(),
            prompt: None,
            written_to: None,
        }
    }

    /// Takes in the newest page, and says whether there is more to come.
    pub fn poll(&mut self) -> bool {
        self.is_running = self.simulation.poll();
        self.is_running
    }

    /// Says so if `design` is no longer what was played.
    pub fn show_results(&self, ui: &mut Ui, design: &Design) {
        let (progress, page) = (&self.simulation.progress, self.simulation.latest());
        if self.is_running {
            let (played, planned) = (progress.played(), progress.planned().max(1));
            let doing = if page.is_some() { "Asking again in other styles of play: " } else { "" };
            ui.label(format!("{doing}{} of {} bouts", thousands(played), thousands(planned)));
            let bar = ProgressBar::new(played as f32 / planned as f32);
            ui.add(bar.fill(theme::ACCENT).desired_height(8.0));
            request_slow_frames(ui.ctx());
        }
        let Some(page) = page else { return };
        if self.design != *design {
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

    pub(super) fn show_exports(&mut self, ui: &mut Ui) {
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
