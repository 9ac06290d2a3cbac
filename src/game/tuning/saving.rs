//! Writes the unsaved changes to the files they belong in, or to a new one.

use std::path::Path;

use bevy_egui::egui::{Id, Key, Modal, TextEdit, Ui};

use super::workbench::{LIBRARY, Workbench, tweaked};
use crate::content::{Problems, SettingSection};
use crate::game::{
    path_prompt::{ending_in, take_over},
    theme,
};

/// Saves each change that has a file to go to. Changes to built-in content stay unsaved.
pub fn save(bench: &mut Workbench) -> Result<(), Problems> {
    // An outside edit that has not been noticed yet must be merged, or asked about, first.
    bench.reload();
    if bench.broken_file.is_some() || !bench.clashes().is_empty() {
        return Err(Problems::new("Nothing was saved: the files were changed elsewhere."));
    }
    let (design, saved) = (bench.design().clone(), bench.saved().clone());
    if let Some(path) = saved.rules_file().filter(|_| design.rules() != saved.rules()) {
        design.rules().save(path)?;
    }
    if let Some(path) = saved.scenario_file() {
        // From the file and not the design, so that a ruleset picked for a trial is not written in.
        let on_disk = LIBRARY.scenario(&path.to_string_lossy())?;
        let holds_rules = saved.rules_file().is_none() && on_disk.rules() == saved.rules();
        let mut tweaks = bench.tweaks();
        tweaks.retain(|tweak| {
            holds_rules
                || design
                    .setting(&tweak.key)
                    .is_ok_and(|knob| knob.section != SettingSection::Rules)
        });
        let (edited, _) = tweaked(&on_disk, &tweaks);
        if edited != on_disk {
            edited.save_scenario(path)?;
        }
    }
    if !saved.files().is_empty() {
        bench.mark_saved(LIBRARY.reload(&saved)?);
    }
    Ok(())
}

/// The dialogue that asks where to save.
pub struct SaveAs {
    path: String,
    /// The whole scenario, or only the ruleset.
    everything: bool,
    problems: Option<Problems>,
}

impl SaveAs {
    pub fn new(bench: &Workbench) -> Self {
        let is_rule = |key: &str| {
            bench
                .settings()
                .iter()
                .any(|knob| knob.key == key && knob.section == SettingSection::Rules)
        };
        let everything = !bench.changes().iter().all(|change| is_rule(&change.key));
        let path = if everything { "my-scenario.toml" } else { "house-rules.toml" };
        Self { path: path.to_owned(), everything, problems: None }
    }

    /// Returns whether the dialogue stays open.
    pub fn show(&mut self, ui: &Ui, bench: &mut Workbench) -> bool {
        let modal = Modal::new(Id::new("save as")).frame(theme::card()).show(ui.ctx(), |ui| {
            ui.set_width(420.0);
            ui.label(theme::heading("Save as"));
            ui.radio_value(&mut self.everything, false, "A ruleset, for any scenario");
            ui.radio_value(
                &mut self.everything,
                true,
                "A scenario, with its fighters, rules and doctrines",
            );
            let label = ui.label(theme::muted("File"));
            let field = ui
                .add(TextEdit::singleline(&mut self.path).margin(5).desired_width(f32::INFINITY))
                .labelled_by(label.id);
            let entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
            if !entered && !ui.is_sizing_pass() && ui.memory(|memory| memory.focused().is_none()) {
                take_over(&field, &self.path);
            }
            let path = std::path::absolute(ending_in(&self.path, "toml")).unwrap_or_default();
            ui.label(theme::muted(path.display().to_string()));
            if let Some(problems) = &self.problems {
                ui.colored_label(theme::SPENT, problems.to_string());
            }
            let buttons = ui.horizontal(|ui| {
                let write = ui
                    .button(if path.exists() { "Replace that file" } else { "Write the file" })
                    .clicked()
                    || (entered && !path.exists());
                if write {
                    self.problems = self.write(&path, bench).err();
                }
                ui.button("Cancel").clicked() || (write && self.problems.is_none())
            });
            buttons.inner
        });
        !(modal.inner || modal.should_close())
    }

    /// From here on the new file is the one that is watched and saved to.
    fn write(&self, path: &Path, bench: &mut Workbench) -> Result<(), Problems> {
        let name = path.to_string_lossy();
        if self.everything {
            bench.design().save_scenario(path)?;
            bench.mark_saved(LIBRARY.scenario(&name)?);
        } else {
            let mut rules = bench.design().rules().clone();
            rules.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            rules.description.clear();
            rules.save(path)?;
            bench.choose_ruleset(&name);
        }
        Ok(())
    }
}
