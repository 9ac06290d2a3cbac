//! A study that is being played or is finished: its progress, its page, and ways to keep it.

use bevy_egui::egui::{ProgressBar, ScrollArea, Ui};

use super::{page, study::Study};
use crate::content::Design;
use crate::game::bout::{HumanSides, OpenBout};
use crate::game::ui::{FileChooser, Toast, UserLibrary, request_slow_frames, theme, widgets};
use crate::game::verdict::Simulation;
use crate::{
    page::{Page, PageBout},
    platform::{files, window::HAS_TERMINAL},
    replay::{Playthrough, ReopenedBout, Replay},
    stats::thousands,
};

const WIDEST_PAGE: f32 = 940.0;

pub struct StudyRun {
    pub simulation: Simulation<Page>,
    is_running: bool,
    command: Option<String>,
    /// What was being tuned when it began, if it is about that.
    design: Option<Design>,
    prompt: Option<FileChooser<()>>,
}

impl StudyRun {
    pub fn start(study: Study, design: &Design) -> Self {
        Self {
            command: study.command.clone(),
            design: study.is_about_design().then(|| design.clone()),
            simulation: Simulation::spawn(async |progress, report| {
                study.play(progress, report).await;
            }),
            is_running: true,
            prompt: None,
        }
    }

    /// Takes in the newest page, and says whether there is more to come.
    pub fn poll(&mut self) -> bool {
        self.is_running = self.simulation.poll();
        self.is_running
    }

    /// Says so if `design` is no longer what was played. Returns the bout that was asked for.
    pub fn show_results(&self, ui: &mut Ui, design: &Design) -> Option<OpenBout> {
        let (progress, page) = (&self.simulation.progress, self.simulation.latest());
        if self.is_running {
            let (played, planned) = (progress.played(), progress.planned().max(1));
            let doing = match (&self.design, page) {
                (Some(_), Some(_)) => "Asking again in other styles of play: ",
                (None, _) => "The AI is playing the same fights: ",
                (Some(_), None) => "",
            };
            ui.label(format!("{doing}{} of {} bouts", thousands(played), thousands(planned)));
            let bar = ProgressBar::new(played as f32 / planned as f32);
            ui.add(bar.fill(theme::ACCENT).desired_height(8.0));
            request_slow_frames(ui.ctx());
        }
        let page = page?;
        if self.design.as_ref().is_some_and(|played| played != design) {
            ui.colored_label(theme::TIRED, "The settings have changed since this was run.");
        }
        if progress.is_cancelled() {
            let caveat = "Stopped early. These figures cover the bouts that were played.";
            ui.colored_label(theme::TIRED, caveat);
        }
        let scroll = ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            ui.set_max_width((ui.available_width() - 16.0).min(WIDEST_PAGE));
            page::show(ui, page)
        });
        let bout = match scroll.inner? {
            PageBout::Numbered { design, seed, index } => {
                Playthrough::new(design.clone(), *seed, *index)
            }
            PageBout::Saved { path, place } => {
                let replay = Replay::load_all(path).into_iter().nth(*place)?;
                replay.and_then(|it| it.reopen()).map(ReopenedBout::into_bout_to_watch)
            }
        };
        let bout = bout.inspect_err(|problems| Toast::new(problems).show_from(ui.ctx())).ok()?;
        Some(OpenBout { from_the_start: true, ..OpenBout::new(bout, HumanSides::default()) })
    }

    pub(super) fn show_exports(&mut self, ui: &mut Ui) {
        const NO_COMMAND: &str = "Save this scenario to a file, and it will have a command line.";
        let Some(page) = self.simulation.latest() else { return };
        ui.horizontal(|ui| {
            if ui.button("Save the page…").clicked() {
                self.prompt =
                    Some(FileChooser::to_send((), "Save as a web page", "report", &["html"]));
            }
            if ui.button("Copy for a forum").clicked() {
                ui.ctx().copy_text(for_posting(page, ui).markdown(None));
                Toast::good_news("The page is copied as Markdown, without its charts.")
                    .show_from(ui.ctx());
            }
        });
        if HAS_TERMINAL {
            ui.add_space(12.0);
            widgets::section(ui, "From a terminal");
            match &self.command {
                Some(command) => page::show_command(ui, command),
                None => _ = ui.label(theme::muted(NO_COMMAND)),
            }
        }

        let Some(prompt) = self.prompt.take() else { return };
        self.prompt =
            prompt.show(ui.ctx(), |(), path| Ok(files::write(path, for_posting(page, ui).html())?));
    }
}

fn for_posting(page: &Page, ui: &Ui) -> Page {
    page.without_folders(UserLibrary::folder(ui.ctx()))
}
