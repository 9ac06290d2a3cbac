//! A study that is being played or is finished: its progress and its page.

use std::{path::Path, sync::Arc};

use bevy_egui::egui::{ProgressBar, ScrollArea, Ui};
use serde::{Deserialize, Serialize};

use super::heading::Heading;
use super::page::{self, PageClick};
use super::study::{PlannedStudy, ScoredWork};
use crate::content::{Design, Problems, RulesetSpec};
use crate::game::storage::{json_file, now_in_millis};
use crate::game::ui::{FileChooser, Toast, request_slow_frames, theme};
use crate::game::workbench::Workbench;
use crate::game::{bout::OpenBout, verdict::Simulation};
use crate::lab::{Study, StudyResults};
use crate::{
    page::{Page, PageBout},
    replay::{Playthrough, ReopenedBout, Replay},
    stats::thousands,
};

const WIDEST_PAGE: f32 = 940.0;

#[derive(Serialize, Deserialize)]
pub struct StudyRun {
    /// Present until it has ended, when its last page becomes `finished`.
    #[serde(skip)]
    simulation: Option<Simulation<(Page, Option<Arc<StudyResults>>)>>,
    finished: Option<Page>,
    /// Its figures, which are too large to keep after the window has closed.
    #[serde(skip)]
    pub(super) results: Option<Arc<StudyResults>>,
    pub(super) was_stopped: bool,
    /// In milliseconds since 1970.
    started: u64,
    pub(super) command: Option<String>,
    /// What was open when it began, if it is about that.
    pub(super) design: Option<Design>,
    pub(super) compared_rules: Vec<RulesetSpec>,
    /// Present for a scorecard, which is not about the open fight.
    #[serde(default)]
    pub(super) scored: Option<ScoredWork>,
    #[serde(skip)]
    pub(super) prompt: Option<FileChooser<Export>>,
}

#[derive(Clone, Copy)]
pub(super) enum Export {
    Html,
    Csv,
    Json,
}

impl StudyRun {
    pub fn start(study: PlannedStudy, bench: &Workbench) -> Self {
        let is_about_design = !matches!(study.study, Study::Playtests { .. });
        Self {
            command: study.command.clone(),
            compared_rules: study.compared_rules(),
            design: is_about_design.then(|| bench.design().clone()),
            scored: study.scored.clone(),
            simulation: Some(Simulation::spawn(async |progress, report| {
                let report =
                    |page, results: Option<StudyResults>| report((page, results.map(Arc::new)));
                Box::pin(study.play(progress, &report)).await;
            })),
            finished: None,
            results: None,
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
            let (page, results) = ended.latest().cloned().unzip();
            self.finished = page;
            self.results = results.flatten();
            self.was_stopped = ended.progress.is_cancelled();
        }
        self.is_running()
    }

    pub fn page(&self) -> Option<&Page> {
        self.simulation
            .as_ref()
            .map_or(self.finished.as_ref(), |simulation| Some(&simulation.latest()?.0))
    }

    fn show_progress(&self, ui: &mut Ui) {
        let Some(Simulation { progress, .. }) = &self.simulation else { return };
        let played = progress.played();
        let planned = progress.planned().max(1);
        let doing = match (&self.design, self.page()) {
            (_, None) if self.scored.as_ref().is_some_and(|scored| scored.searches) => {
                "Trying numbers: "
            }
            _ if self.scored.is_some() => "Filling in the scorecard: ",
            (Some(_), Some(_)) => "Asking again in other styles of play: ",
            (None, _) => "The AI is playing the same fights: ",
            (Some(_), None) => "",
        };
        let seconds = now_in_millis().saturating_sub(self.started) / 1000;
        let time_left =
            match seconds.saturating_mul(planned.saturating_sub(played)).checked_div(played) {
                Some(left @ 90..) if seconds >= 5 => {
                    format!(". About {} minutes are left.", (left + 30) / 60)
                }
                Some(30..) if seconds >= 5 => ". About a minute is left.".to_owned(),
                _ => String::new(),
            };
        ui.label(format!(
            "{doing}{} of {} bouts{time_left}",
            thousands(played),
            thousands(planned)
        ));
        let bar = ProgressBar::new(played as f32 / planned as f32);
        ui.add(bar.fill(theme::ACCENT).desired_height(8.0));
        request_slow_frames(ui.ctx());
    }

    pub fn show_results(
        &self,
        ui: &mut Ui,
        bench: &Workbench,
        heading: &Heading,
    ) -> Option<PageClick> {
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
            page::show(ui, page, heading)
        });
        scroll.inner
    }
}

/// The event that shows `bout`. If it cannot be played, he is told why.
pub fn open_example(ui: &Ui, bout: &PageBout) -> Option<OpenBout> {
    let bout = match bout {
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
