//! The dialog that asks how strong the fight's foes may be.

use bevy::prelude::*;
use bevy_egui::egui::{Id, Modal, Ui};

use crate::content::Problems;
use crate::game::bout::OpenBout;
use crate::game::lab_tab::{
    FairFightForm, PageClick, PlannedStudy, StudyRun, StudySize, open_example,
};
use crate::game::ui::{theme, widgets};
use crate::game::workbench::Workbench;

/// Enough to place a head count, and few enough to wait for.
const BOUTS_A_CELL: u64 = 200;

#[derive(Resource, Default)]
pub struct FairFightDialog {
    pub is_open: bool,
    form: FairFightForm,
    run: Option<Result<StudyRun, Problems>>,
}

impl FairFightDialog {
    /// Returns the bout that was asked for.
    pub fn show(&mut self, ui: &mut Ui, bench: &Workbench, seed: u64) -> Option<OpenBout> {
        if !self.is_open {
            return None;
        }
        let design = bench.design();
        let mut to_watch = None;
        let size = ui.ctx().content_rect().size() * 0.8;
        let dialog = Modal::new(Id::new("fair fight")).frame(theme::card()).show(ui.ctx(), |ui| {
            ui.set_width(size.x.min(820.0));
            ui.set_height(size.y);
            ui.horizontal(|ui| {
                ui.label(theme::heading("A fair fight"));
                if widgets::right_aligned(ui, |ui| ui.button("Close")).clicked() {
                    ui.close();
                }
            });
            ui.horizontal_top(|ui| {
                self.form.show(ui, design, 0.0);
                if ui.add(widgets::main_button("Ask")).clicked() {
                    let size = StudySize { seed, bouts: BOUTS_A_CELL };
                    let study = PlannedStudy::fair_fight(bench, &self.form.question(design), size);
                    self.run = Some(study.map(|study| StudyRun::start(study, bench)));
                }
            });
            ui.separator();
            match &mut self.run {
                Some(Ok(run)) => {
                    run.poll();
                    if let Some(PageClick::Watch(bout)) = run.show_results(ui, bench, &default()) {
                        to_watch = open_example(ui, &bout);
                    }
                }
                Some(Err(problems)) => widgets::error_label(ui, Some(&problems.in_words())),
                None => {
                    ui.label(theme::muted("The AI plays it out, with the rule and without it."));
                }
            }
        });
        if dialog.should_close() || to_watch.is_some() {
            self.is_open = false;
            // An unfinished run would keep the cores from the editor's verdict.
            self.run.take_if(|run| run.as_ref().is_ok_and(StudyRun::is_running));
        }
        to_watch
    }
}
