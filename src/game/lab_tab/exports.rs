//! The ways to keep a study: as a page, for a forum, as figures, or as a command.

use std::path::Path;

use bevy_egui::egui::Ui;

use super::run::{Export, StudyRun};
use super::{heading::Heading, page};
use crate::game::ui::{FileChooser, Toast, UserLibrary, file_stem_for, theme};
use crate::platform::{files, window::HAS_TERMINAL};

impl StudyRun {
    pub fn show_exports(&mut self, ui: &mut Ui, heading: &Heading) {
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
