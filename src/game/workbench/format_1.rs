//! Puts on the shelves the unsaved work that Winded kept before it had any: tweaks in a file for each
//! scenario, and the editor's scenarios in one more.

use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::document::{Document, Source};
use super::work::{LIBRARY, Work};
use super::{bench::Workbench, fight::Fight, rule::Rule, shelf::Shelf};
use crate::content::{Design, Library, Problems, SettingSection, is_house_rule_key};
use crate::game::storage::{UserFolders, json_file};
use crate::platform::files;

#[derive(Clone, Serialize, Deserialize)]
struct TweakDraft {
    /// The name or path of the ruleset that the tweaks were made to, unless it was the scenario's own.
    ruleset: Option<String>,
    tweaks: Vec<Tweak>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Tweak {
    key: String,
    value: Value,
}

impl Workbench {
    /// An old file is removed only once all that it held is kept. Gives what could not be moved.
    pub(super) fn migrate_format_1(&mut self, folders: &UserFolders) -> Vec<Problems> {
        let scenarios = self.migrate_scenarios(&folders.data.join("unsaved-scenarios.json"));
        let of_tweaks = files::list_visible(&folders.data.join("drafts"));
        let tweaks: Vec<_> = of_tweaks.iter().map(|file| self.migrate_tweaks(file)).collect();
        [scenarios].into_iter().chain(tweaks).filter_map(Result::err).collect()
    }

    fn migrate_scenarios(&mut self, file: &Path) -> Result<(), Problems> {
        let Some(designs) = json_file::load::<Vec<Design>>(file)? else { return Ok(()) };
        for design in &designs {
            self.rules.add_migrated(Rule::part_of(design), Rule::part_of(design))?;
            self.fights.add_migrated(Fight::part_of(design), Fight::part_of(design))?;
        }
        Ok(files::remove(file)?)
    }

    fn migrate_tweaks(&mut self, file: &Path) -> Result<(), Problems> {
        let drafts: Vec<TweakDraft> = json_file::load(file)?.unwrap_or_default();
        let fight = self.fight_of_tweaks(file);
        let mut left_over = Vec::new();
        for draft in drafts {
            let tweaks = self.migrate_draft(&draft, fight.as_ref())?;
            left_over.extend((!tweaks.is_empty()).then_some(TweakDraft { tweaks, ..draft }));
        }
        if left_over.is_empty() {
            return Ok(files::remove(file)?);
        }
        json_file::save(file, &left_over)?;
        let name = file.file_stem().unwrap_or_default().to_string_lossy().replace('-', " ");
        Err(Problems::new(format!(
            "Unsaved changes to “{}” are waiting for that fight. Start Winded on its file to get them back.",
            name.trim()
        )))
    }

    /// Gives the tweaks that cannot be made without a file that is missing.
    fn migrate_draft(
        &mut self,
        draft: &TweakDraft,
        fight: Option<&Design>,
    ) -> Result<Vec<Tweak>, Problems> {
        let any_fight = fight.unwrap_or(&Shelf::<Fight>::usual().base.design);
        let saved = match &draft.ruleset {
            Some(name) => any_fight.with_rules(&LIBRARY, name).ok(),
            None => fight.cloned(),
        };
        let Some(saved) = saved else { return Ok(draft.tweaks.clone()) };
        let is_of_rule = |key: &str| {
            is_house_rule_key(key)
                || saved.setting(key).is_ok_and(|setting| setting.section == SettingSection::Rules)
        };
        let mut tuned = saved.clone();
        let mut left_over = draft.tweaks.clone();
        left_over.retain(|Tweak { key, value }| {
            let is_safe = fight.is_some() || is_of_rule(key);
            !(is_safe && tuned.set_value(key, value.clone()).is_ok())
        });
        self.rules.add_migrated(Rule::part_of(&saved), Rule::part_of(&tuned))?;
        let base = Fight::part_of(any_fight);
        self.fights.add_migrated(base.clone(), base.tuned_to(&tuned))?;
        Ok(left_over)
    }

    /// The old file was named after the scenario's path, or its name if it had none.
    fn fight_of_tweaks(&self, file: &Path) -> Option<Design> {
        let is_its_file = |design: &Design| {
            let path = design.scenario_file().and_then(files::real_path);
            let name =
                path.map_or(design.scenario().name.clone(), |path| path.display().to_string());
            let letters: Vec<_> = name
                .chars()
                .map(|letter| if letter.is_alphanumeric() { letter } else { '-' })
                .collect();
            let stem = String::from_iter(&letters[letters.len().saturating_sub(60)..]);
            file.file_stem().is_some_and(|own| *own == *stem)
        };
        let on_shelf =
            self.fights.all().chain([&self.fights.open]).map(|fight| fight.base.design.clone());
        let challenges = Library::challenges()
            .filter_map(|challenge| LIBRARY.scenario_from_text(challenge.text).ok());
        on_shelf.chain(challenges).find(is_its_file)
    }
}

impl<T: Work> Shelf<T> {
    /// Makes `work` the draft of the file that holds `base`, if that has none yet, or else a new one.
    fn add_migrated(&mut self, base: T, work: T) -> Result<(), Problems> {
        let is_there = |known: &Document<T>| {
            let renamed = work.named(known.work.name());
            known.work.is_same_as(&work)
                || (known.source.is_own() && known.work.is_same_as(&renamed))
        };
        if self.all().any(is_there) {
            return Ok(());
        }
        let is_its_file = |known: &&Document<T>| {
            known.source.file().is_some() && !known.is_draft() && known.base == base
        };
        let draft = match self.all().find(is_its_file) {
            Some(file) => Document { work, ..file.clone() },
            None => {
                self.as_new_draft(&Document { work, ..Document::unchanged(Source::Visitor, base) })
            }
        };
        self.keep(draft);
        self.write_failure.clone().map_or(Ok(()), Err)
    }
}
