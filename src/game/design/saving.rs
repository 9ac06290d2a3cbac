//! Writes the unsaved changes to the files they belong in, or to a new one.

use std::path::Path;

use super::tuned_design::TunedDesign;
use super::tweak::{LIBRARY, with_tweaks};
use crate::content::{Problems, SettingSection, is_house_rule_key};
use crate::platform::files;

/// What "Save as" writes.
#[derive(Clone, Copy, PartialEq)]
pub enum SaveScope {
    Ruleset,
    /// The scenario, with its fighters, rules and doctrines.
    Scenario,
}

impl TunedDesign {
    /// Saves each change that has a file to go to. Changes to built-in content stay unsaved.
    pub fn save(&mut self) -> Result<(), Problems> {
        // An outside edit that has not been noticed yet must be merged, or asked about, first.
        self.reload();
        if self.file_problems.is_some() || !self.conflicts().is_empty() {
            return Err(Problems::new("Nothing was saved: the files were changed elsewhere."));
        }
        let (design, saved) = (self.design(), self.saved());
        if let Some(path) = saved.rules_file().filter(|_| design.rules() != saved.rules()) {
            design.rules().save(path)?;
        }
        if let Some(path) = saved.scenario_file() {
            // Starts from the file, so that a ruleset that is only being tried out is not saved in it.
            let on_disk = LIBRARY.scenario(&path.to_string_lossy())?;
            let holds_rules = saved.rules_file().is_none() && on_disk.rules() == saved.rules();
            let is_outside_rules = |key| {
                design.setting(key).is_ok_and(|setting| setting.section != SettingSection::Rules)
            };
            let tweaks = self.tweaks();
            let kept = tweaks.iter().filter(|tweak| holds_rules || is_outside_rules(&tweak.key));
            let (edited, _) = with_tweaks(&on_disk, &kept.cloned().collect::<Vec<_>>());
            if edited != on_disk {
                edited.save_scenario(path)?;
            }
        }
        if !saved.files().is_empty() {
            self.mark_saved(LIBRARY.reload(saved)?);
        }
        Ok(())
    }

    /// From here on the new file is the one that is watched and saved to.
    pub fn save_as(&mut self, scope: SaveScope, path: &Path) -> Result<(), Problems> {
        let path = files::absolute(path);
        if scope == SaveScope::Scenario {
            self.design().save_scenario(&path)?;
            self.mark_saved(LIBRARY.scenario(&path.to_string_lossy())?);
        } else {
            let mut rules = self.design().rules().clone();
            rules.name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
            rules.description.clear();
            rules.save(&path)?;
            self.choose_ruleset(&path.to_string_lossy());
        }
        Ok(())
    }

    /// The smallest scope that holds every unsaved change.
    pub fn scope_of_changes(&self) -> SaveScope {
        let is_rule = |key: &str| {
            is_house_rule_key(key)
                || self
                    .settings()
                    .iter()
                    .any(|setting| setting.key == key && setting.section == SettingSection::Rules)
        };
        let only_rules = self.changes().iter().all(|change| is_rule(&change.key));
        if only_rules { SaveScope::Ruleset } else { SaveScope::Scenario }
    }
}
