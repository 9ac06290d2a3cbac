//! A study that is being played or is finished: its progress, its page, and ways to keep it.

use std::{path::Path, sync::Arc};

use bevy_egui::egui::{ProgressBar, ScrollArea, Ui};
use serde::{Deserialize, Serialize};

use super::page::{self, PageClick};
use super::{heading::Heading, study::PlannedStudy};
use crate::content::{Design, Goal, Problems, RulesetSpec};
use crate::game::storage::{json_file, now_in_millis};
use crate::game::ui::{FileChooser, Toast, UserLibrary, file_stem_for, request_slow_frames, theme};
use crate::game::workbench::{WorkKind, Workbench};
use crate::game::{bout::OpenBout, verdict::Simulation};
use crate::lab::{Study, StudyResults};
use crate::{
    page::{Block, Page, PageBout},
    platform::{files, window::HAS_TERMINAL},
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
    results: Option<Arc<StudyResults>>,
    was_stopped: bool,
    /// In milliseconds since 1970.
    started: u64,
    command: Option<String>,
    /// What was open when it began, if it is about that.
    design: Option<Design>,
    compared_rules: Vec<RulesetSpec>,
    /// Present for a scorecard, which is not about the open fight.
    #[serde(default)]
    scored: Option<ScoredWork>,
    #[serde(skip)]
    prompt: Option<FileChooser<Export>>,
}

/// The goals and fights of a scorecard, as they were when it began.
#[derive(Serialize, Deserialize)]
struct ScoredWork {
    goals: Vec<Goal>,
    fights: Vec<Design>,
    searches: bool,
}

#[derive(Clone, Copy)]
enum Export {
    Html,
    Csv,
    Json,
}

impl StudyRun {
    pub fn start(study: PlannedStudy, bench: &Workbench) -> Self {
        let scored = match &study.study {
            Study::Scorecard(card) => Some(ScoredWork {
                goals: bench.goals().to_vec(),
                fights: card.fights().cloned().collect(),
                searches: card.searches(),
            }),
            _ => None,
        };
        let is_about_design = !matches!(study.study, Study::Playtests { .. });
        Self {
            command: study.command.clone(),
            compared_rules: study.compared_rules(),
            design: is_about_design.then(|| bench.design().clone()),
            scored,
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

    /// Why its results are not about his rules and fight as they now are, if they are not.
    fn why_outdated(&self, bench: &Workbench) -> Option<String> {
        let played = self.design.as_ref()?;
        if let Some(scored) = &self.scored {
            return self.why_scorecard_is_outdated(played, scored, bench);
        }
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

    fn why_scorecard_is_outdated(
        &self,
        played: &Design,
        scored: &ScoredWork,
        bench: &Workbench,
    ) -> Option<String> {
        let open = played.under(bench.design().rules().clone());
        let found = self.page()?.blocks.iter().find_map(|block| match block {
            Block::Search(search) => Some(played.under(search.rules.first()?.rules.clone())),
            _ => None,
        });
        let fights = bench.shelf(WorkKind::Fight).entries();
        let has_changed = |then: &&Design| {
            let namesakes = fights.iter().filter_map(|entry| bench.fight(&entry.item.source).ok());
            let mut namesakes =
                namesakes.filter(|now| now.scenario().name == then.scenario().name).peekable();
            namesakes.peek().is_some()
                && !namesakes.any(|now| now.under(then.rules().clone()).plays_like(then))
        };
        if found.as_ref().is_some_and(|found| !found.plays_like(&open)) && played.plays_like(&open)
        {
            Some("These figures are for the numbers that were found. Your rule does not have them yet.".into())
        } else if !found.as_ref().unwrap_or(played).plays_like(&open) {
            Some(format!(
                "Not about the rule as it now is. This was run on “{}”, as it was then.",
                played.rules().name
            ))
        } else if scored.goals != bench.goals() {
            Some("The goals have changed since this was run.".into())
        } else {
            Some(format!(
                "“{}” has changed since this was run.",
                scored.fights.iter().find(has_changed)?.scenario().name
            ))
        }
    }

    /// `heading`, or if that has no title and the scored rule has been renamed since, one with its new name.
    pub fn heading_from(&self, heading: Heading, bench: &Workbench) -> Heading {
        let name = &bench.design().rules().name;
        let is_renamed = self.scored.is_some()
            && self.design.as_ref().is_some_and(|played| played.rules().name != *name);
        if heading.title.trim().is_empty() && is_renamed && self.why_outdated(bench).is_none() {
            return Heading { title: format!("{name}: a scorecard"), ..heading };
        }
        heading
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

    pub(super) fn show_exports(&mut self, ui: &mut Ui, heading: &Heading) {
        let mut prompt = self.prompt.take();
        let Some(page) = self.page() else { return };
        let file_stem = if heading.title.trim().is_empty() {
            "report".into()
        } else {
            file_stem_for(&heading.title)
        };
        let for_posting = |ui: &Ui| {
            let mut page = page.clone().with_heading(&heading.title, &heading.note);
            if self.was_stopped {
                page.mark_partial();
            }
            page.without_folders(UserLibrary::folder(ui.ctx()))
        };
        ui.horizontal(|ui| {
            if ui.button("Save the page…").clicked() {
                prompt = Some(FileChooser::to_send(
                    Export::Html,
                    "Save as a web page",
                    &file_stem,
                    &["html"],
                ));
            }
            if ui.button("Copy for a forum").clicked() {
                ui.ctx().copy_text(for_posting(ui).markdown(None));
                Toast::good_news("The page is copied as Markdown, without its charts.")
                    .show_from(ui.ctx());
            }
        });
        ui.horizontal(|ui| {
            if self.results.is_some() {
                ui.menu_button("Save the figures", |ui| {
                    if ui.button("For a spreadsheet…").clicked() {
                        prompt = Some(FileChooser::to_send(
                            Export::Csv,
                            "Save as CSV",
                            "figures",
                            &["csv"],
                        ));
                    }
                    if ui.button("As JSON…").clicked() {
                        prompt = Some(FileChooser::to_send(
                            Export::Json,
                            "Save as JSON",
                            "figures",
                            &["json"],
                        ));
                    }
                });
            }
            if HAS_TERMINAL {
                ui.menu_button("From a terminal", |ui| self.show_command(ui));
            }
        });
        let save = |export, path: &Path| {
            let text = match (export, self.results.as_deref()) {
                (Export::Csv, Some(results)) => results.csv().into_text(),
                (Export::Json, Some(results)) => {
                    serde_json::to_string_pretty(results).expect("results have only text keys")
                }
                _ => for_posting(ui).html(),
            };
            Ok(files::write(path, text)?)
        };
        self.prompt = prompt.and_then(|prompt| prompt.show(ui.ctx(), save));
    }

    fn show_command(&self, ui: &mut Ui) {
        const NO_COMMAND: &str = "Save the rule and the fight, and this will have a command line.";

        ui.set_max_width(420.0);
        match &self.command {
            Some(command) => page::show_command(ui, command),
            None => _ = ui.label(theme::muted(NO_COMMAND)),
        }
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
