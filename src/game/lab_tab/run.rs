//! A study that is being played or is finished: its progress, its page, and ways to keep it.

use std::path::Path;

use bevy_egui::egui::{ProgressBar, ScrollArea, Ui};
use serde::{Deserialize, Serialize};

use super::{page, study::Study};
use crate::content::{Design, Problems, RulesetSpec};
use crate::game::storage::{json_file, now_in_millis};
use crate::game::ui::{FileChooser, Toast, UserLibrary, request_slow_frames, theme};
use crate::game::workbench::{WorkKind, Workbench};
use crate::game::{bout::OpenBout, verdict::Simulation};
use crate::{
    page::{Page, PageBout},
    platform::{files, window::HAS_TERMINAL},
    replay::{Playthrough, ReopenedBout, Replay},
    stats::thousands,
};

const WIDEST_PAGE: f32 = 940.0;

#[derive(Serialize, Deserialize)]
pub struct StudyRun {
    /// Present until it has ended, when its last page becomes `finished`.
    #[serde(skip)]
    simulation: Option<Simulation<Page>>,
    finished: Option<Page>,
    was_stopped: bool,
    /// In milliseconds since 1970.
    started: u64,
    command: Option<String>,
    /// What was open when it began, if it is about that.
    design: Option<Design>,
    compared_rules: Vec<RulesetSpec>,
    #[serde(skip)]
    prompt: Option<FileChooser<()>>,
}

impl StudyRun {
    pub fn start(study: Study, design: &Design) -> Self {
        Self {
            command: study.command.clone(),
            compared_rules: study.compared_rules(),
            design: study.is_about_design().then(|| design.clone()),
            simulation: Some(Simulation::spawn(async |progress, report| {
                Box::pin(study.play(progress, report)).await;
            })),
            finished: None,
            was_stopped: false,
            started: now_in_millis(),
            prompt: None,
        }
    }

    /// One that cannot be read is passed over, since running it again gives the same.
    pub fn load(path: &Path) -> Option<Self> {
        json_file::load(path).ok()?
    }

    pub fn save(&self, path: &Path) -> Result<(), Problems> {
        json_file::save(path, self)
    }

    pub fn started(&self) -> u64 {
        self.started
    }

    pub fn is_running(&self) -> bool {
        self.simulation.is_some()
    }

    pub fn stop(&self) {
        self.simulation.iter().for_each(|simulation| simulation.progress.cancel());
    }

    /// Takes in the newest page, and says whether there is more to come.
    pub fn poll(&mut self) -> bool {
        if let Some(ended) = self.simulation.take_if(|simulation| !simulation.poll()) {
            self.finished = ended.latest().cloned();
            self.was_stopped = ended.progress.is_cancelled();
        }
        self.is_running()
    }

    pub fn page(&self) -> Option<&Page> {
        self.simulation.as_ref().map_or(self.finished.as_ref(), |simulation| simulation.latest())
    }

    fn show_progress(&self, ui: &mut Ui) {
        let Some(Simulation { progress, .. }) = &self.simulation else { return };
        let played = progress.played();
        let planned = progress.planned().max(1);
        let doing = match (&self.design, self.page()) {
            (Some(_), Some(_)) => "Asking again in other styles of play: ",
            (None, _) => "The AI is playing the same fights: ",
            (Some(_), None) => "",
        };
        ui.label(format!("{doing}{} of {} bouts", thousands(played), thousands(planned)));
        let bar = ProgressBar::new(played as f32 / planned as f32);
        ui.add(bar.fill(theme::ACCENT).desired_height(8.0));
        request_slow_frames(ui.ctx());
    }

    /// Why its results are not about his rules and fight as they now are, if they are not.
    fn why_outdated(&self, bench: &Workbench) -> Option<String> {
        let played = self.design.as_ref()?;
        if !played.plays_like(bench.design()) {
            let fight = &played.scenario().name;
            let rule = &played.rules().name;
            return Some(format!(
                "Not about what is open now. This was run on “{fight}” and “{rule}”, as they were then."
            ));
        }
        let entries = bench.shelf(WorkKind::Rule).entries();
        let has_changed = |then: &&RulesetSpec| {
            let entry = entries.iter().find(|entry| entry.title == then.name);
            let now = entry.and_then(|entry| bench.rule(&entry.item.source).ok());
            now.is_some_and(|now| !played.under(now).plays_like(&played.under((*then).clone())))
        };
        let mut others = self.compared_rules.iter().filter(|rule| rule.name != played.rules().name);
        Some(format!("“{}” has changed since this was run.", others.find(has_changed)?.name))
    }

    /// Returns the bout that was asked for.
    pub fn show_results(&self, ui: &mut Ui, bench: &Workbench) -> Option<OpenBout> {
        self.show_progress(ui);
        let page = self.page()?;
        if let Some(caveat) = self.why_outdated(bench) {
            ui.colored_label(theme::TIRED, caveat);
        }
        if self.was_stopped {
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
                replay.and_then(|replay| replay.reopen()).map(ReopenedBout::into_bout_to_watch)
            }
        };
        let bout = bout.inspect_err(|problems| Toast::new(problems).show_from(ui.ctx())).ok()?;
        Some(OpenBout::example(bout))
    }

    pub(super) fn show_exports(&mut self, ui: &mut Ui) {
        const NO_COMMAND: &str = "Save the rule and the fight, and this will have a command line.";
        let mut prompt = self.prompt.take();
        let Some(page) = self.page() else { return };
        ui.horizontal(|ui| {
            if ui.button("Save the page…").clicked() {
                prompt = Some(FileChooser::to_send((), "Save as a web page", "report", &["html"]));
            }
            if ui.button("Copy for a forum").clicked() {
                ui.ctx().copy_text(for_posting(page, ui).markdown(None));
                Toast::good_news("The page is copied as Markdown, without its charts.")
                    .show_from(ui.ctx());
            }
        });
        if HAS_TERMINAL {
            ui.add_space(12.0);
            ui.collapsing("From a terminal", |ui| match &self.command {
                Some(command) => page::show_command(ui, command),
                None => _ = ui.label(theme::muted(NO_COMMAND)),
            });
        }
        let save = |(), path: &Path| Ok(files::write(path, for_posting(page, ui).html())?);
        self.prompt = prompt.and_then(|prompt| prompt.show(ui.ctx(), save));
    }
}

fn for_posting(page: &Page, ui: &Ui) -> Page {
    page.without_folders(UserLibrary::folder(ui.ctx()))
}
