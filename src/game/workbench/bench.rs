//! The open rule and the open fight, and the design that they make together.

use std::path::PathBuf;
use std::sync::Arc;

use bevy::prelude::Resource;

use super::baseline::Baseline;
use super::derived::Derived;
use super::document::{Document, Source};
use super::shelving::{ShelfEntry, Shelving};
use super::work::{LIBRARY, WorkKind};
use super::{fight::Fight, rule::Rule, shelf::Shelf, undo::UndoHistory};
use crate::combat::Setup;
use crate::content::{Design, Problems, RulesetSpec, Setting, SettingDifference};
use crate::{game::storage::UserFolders, rulebook::HouseRule};

/// What one step of undo restores.
#[derive(Clone, PartialEq)]
pub(super) struct UndoStep {
    pub rule: Document<Rule>,
    pub fight: Document<Fight>,
}

#[derive(Resource)]
pub struct Workbench {
    pub(super) rules: Shelf<Rule>,
    pub(super) fights: Shelf<Fight>,
    pub(super) history: UndoHistory<UndoStep>,
    pub(super) baseline: Baseline,
    /// The fight as it was before any tuning, which the verdict measures from.
    pub(super) fight_before: Design,
    /// The rule that he had open before a bout brought its own. It returns with the next fight.
    pub(super) rule_to_return_to: Option<Source>,
    /// What the open visitors were loaded as, if they came from files.
    pub(super) visited: Option<Design>,
    pub(super) derived: Derived,
    /// The design without the change of a slider that is still held.
    pub(super) committed: Design,
    /// What an earlier Winded kept that is not yet on a shelf, and why.
    pub(super) not_migrated: Vec<Problems>,
    /// Why the last thing asked for was not done.
    pub refusal: Option<Problems>,
    /// Why opening a rule opened another fight too, or the reverse.
    pub swap_notice: Option<String>,
}

impl Workbench {
    /// With no `folders`, nothing is read or kept.
    pub fn new(design: &Design, folders: Option<&UserFolders>) -> Self {
        let folders_of = |kind: WorkKind| folders.map(|folders| folders.shelf(&kind.to_string()));
        let mut bench = Self {
            rules: Shelf::new(folders_of(WorkKind::Rule)),
            fights: Shelf::new(folders_of(WorkKind::Fight)),
            history: UndoHistory::default(),
            baseline: Baseline::Saved,
            fight_before: design.clone(),
            rule_to_return_to: None,
            visited: None,
            derived: Derived::empty(design),
            committed: design.clone(),
            not_migrated: Vec::new(),
            refusal: None,
            swap_notice: None,
        };
        bench.open_loaded(design);
        bench.rule_to_return_to = None;
        if let Some(folders) = folders {
            bench.not_migrated = bench.reshelve(|bench| bench.migrate_format_1(folders));
        }
        bench
    }

    /// The open fight under the open rule. It cannot be played while it has [`Self::problems`].
    pub fn design(&self) -> &Design {
        &self.derived.design
    }

    /// What the bout plays under, since a value that a slider only passes through could kill a fighter.
    pub fn committed(&self) -> &Design {
        &self.committed
    }

    pub fn problems(&self) -> Option<&Problems> {
        self.derived.problems.as_ref()
    }

    /// What the editor's board shows, problems or not.
    pub fn preview(&self) -> Option<&Arc<Setup>> {
        self.derived.preview.as_ref()
    }

    pub fn settings(&self) -> &[Setting] {
        &self.derived.settings
    }

    /// The settings that are not saved, from their saved values to the present ones.
    pub fn changed_settings(&self) -> &[SettingDifference] {
        &self.derived.changed_settings
    }

    /// The open rule or fight, and a line for each of its changes.
    pub fn opened(&self, kind: WorkKind) -> &(ShelfEntry, Vec<String>) {
        &self.derived.opened[kind as usize]
    }

    /// The open rule's sentences, and why they are not in play if they are not.
    pub fn sentences(&self) -> (&HouseRule, Option<&Problems>) {
        (&self.rules.open.work.sentences, self.derived.fault_in_sentences.as_ref())
    }

    pub fn shelf(&self, kind: WorkKind) -> &dyn Shelving {
        match kind {
            WorkKind::Rule => &self.rules,
            WorkKind::Fight => &self.fights,
        }
    }

    /// Changes whenever anything on either shelf does.
    pub fn revision(&self) -> u64 {
        self.rules.revision + self.fights.revision
    }

    /// How often another rule has been opened.
    pub fn rules_opened(&self) -> u64 {
        self.rules.openings
    }

    /// How often another fight has been opened.
    pub fn fights_opened(&self) -> u64 {
        self.fights.openings
    }

    /// A rule as it now is, draft and all, under its title.
    pub fn rule(&self, source: &Source) -> Result<RulesetSpec, Problems> {
        let document = self.rules.get(source)?;
        Ok(RulesetSpec { name: self.rules.title(document), ..document.work.spec.clone() })
    }

    /// A fight as it now is, under the rules that its file came with.
    pub fn fight(&self, source: &Source) -> Result<&Design, Problems> {
        Ok(&self.fights.get(source)?.work.design)
    }

    /// The rule that another fight would be opened under.
    pub fn chosen_rule(&self) -> &Source {
        let earlier =
            self.rule_to_return_to.as_ref().filter(|source| self.rules.get(source).is_ok());
        earlier.unwrap_or(&self.rules.open.source)
    }

    /// The open fight under `rule`, as a command line would load them: with nothing that is unsaved.
    pub fn as_saved(&self, rule: &Source) -> Result<Design, Problems> {
        let fight = &self.fights.open.base.design;
        let rule = self.rules.get(rule)?;
        let made_from = self.rules.all().find(|known| known.base == rule.base);
        match made_from.and_then(|known| known.source.argument()) {
            Some(name) if *fight.rules() != rule.base.spec => fight.with_rules(&LIBRARY, &name),
            _ => Ok(fight.clone()),
        }
    }

    /// Does something to one shelf as a whole, such as opening or saving. Whatever another window
    /// has done is taken in first.
    pub fn manage<R>(&mut self, kind: WorkKind, act: impl FnOnce(&mut dyn Shelving) -> R) -> R {
        self.refresh();
        self.reshelve(|bench| match kind {
            WorkKind::Rule => act(&mut bench.rules),
            WorkKind::Fight => act(&mut bench.fights),
        })
    }

    /// Saves it, unless it has been changed elsewhere since he last saw it.
    pub fn save(&mut self, kind: WorkKind, source: &Source) -> Result<(), Problems> {
        self.refuse_if_changed_elsewhere()?;
        let saved = self.manage(kind, |shelf| shelf.save(source));
        // A fight's file may name the rule's, and that is no change from elsewhere.
        self.refresh();
        saved
    }

    /// Saves the open fight as the editor has made it. Experiments from Tuning stay in its draft.
    pub fn save_edited_fight(&mut self) -> Result<(), Problems> {
        self.refuse_if_changed_elsewhere()?;
        let Document { source, work, .. } = self.fights.open.clone();
        let part = work.has_experiments().then(|| Fight::new(work.edited));
        self.reshelve(|bench| bench.fights.save_part(&source, part))
    }

    fn refuse_if_changed_elsewhere(&mut self) -> Result<(), Problems> {
        const CHANGED: &str = "Something has just been changed elsewhere. Look, then save again.";
        let seen = self.undo_step();
        self.refresh();
        if self.undo_step() == seen { Ok(()) } else { Err(Problems::new(CHANGED)) }
    }

    /// Takes in whatever has been saved since, by another window or another program.
    pub fn refresh(&mut self) {
        self.reshelve(|bench| {
            bench.rules.refresh();
            bench.fights.refresh();
            bench.reload_visitors();
        });
    }

    /// Makes a change that is no step of undo, and brings all that depends on the shelves up to date.
    pub(super) fn reshelve<R>(&mut self, change: impl FnOnce(&mut Self) -> R) -> R {
        let before = self.undo_step();
        let revision = self.revision();
        let rules_opened = self.rules.openings;
        let fights_opened = self.fights.openings;
        let result = change(self);
        self.follow_opening(
            self.rules.openings != rules_opened,
            self.fights.openings != fights_opened,
        );
        let now = self.undo_step();
        let is_another_fight = self.fights.openings != fights_opened;
        let is_another_rule = self.rules.openings != rules_opened;
        if is_another_fight || before.fight.base != now.fight.base {
            self.measure_from_saved_fight();
        }
        if is_another_rule && matches!(self.baseline, Baseline::Pinned(_)) {
            self.baseline = Baseline::Saved;
        }
        if now != before || self.revision() != revision {
            self.history.rewrite(&now, |step| {
                step.rule.follow(&before.rule, &now.rule, is_another_rule);
                step.fight.follow(&before.fight, &now.fight, is_another_fight);
            });
            self.derive();
        }
        result
    }

    /// Settles which rule goes with a fight that has just been opened, or which fight with a rule.
    fn follow_opening(&mut self, is_another_rule: bool, is_another_fight: bool) {
        if !is_another_rule && !is_another_fight {
            return;
        }
        let earlier_rule = self.rule_to_return_to.take();
        self.swap_notice = if !is_another_rule {
            // If it has been deleted meanwhile, the one that is open stays.
            earlier_rule.inspect(|rule| _ = self.rules.open(rule));
            self.match_rule_to_fight()
        } else if is_another_fight {
            None
        } else {
            self.match_fight_to_rule()
        };
    }

    pub(super) fn undo_step(&self) -> UndoStep {
        UndoStep { rule: self.rules.open.clone(), fight: self.fights.open.clone() }
    }

    /// Why a change could not be kept, if one could not.
    pub fn write_failure(&self) -> Option<&Problems> {
        self.rules.write_failure.as_ref().or(self.fights.write_failure.as_ref())
    }

    /// What is wrong with each file of his that is in no list.
    pub fn unreadable(&self) -> Vec<&Problems> {
        let mut all: Vec<_> = self.rules.unreadable().chain(&self.not_migrated).collect();
        let of_fights = self.fights.unreadable().filter(|problems| !all.contains(problems));
        all.extend(of_fights.collect::<Vec<_>>());
        all
    }

    /// The files and folders whose saving calls for a [`Self::refresh`].
    pub(super) fn watched_paths(&self) -> Vec<PathBuf> {
        let folders = self.rules.folders.iter().chain(&self.fights.folders);
        let files = self.rules.files.read_from().chain(self.fights.files.read_from());
        let files = files.chain(self.visited.iter().flat_map(Design::files));
        let mut paths = self.rules.library_folders();
        let outside =
            files.filter(|file| !paths.iter().any(|path| Some(path.as_path()) == file.parent()));
        let mut outside: Vec<_> = outside.cloned().collect();
        outside.sort();
        outside.dedup();
        paths.extend(folders.map(|folders| folders.drafts.clone()).chain(outside));
        paths
    }
}
