//! The design being tuned, with what it is measured against and how it got here.

use bevy::prelude::Resource;

use super::tweak::{LIBRARY, Tweak, tweaks_between, with_tweaks};
use super::undo::UndoHistory;
use crate::content::{Design, FileKind, Problems, Setting, SettingDifference};
use crate::game::ui::SettingInput;

/// What one step of undo restores.
#[derive(Clone, Debug)]
struct UndoStep {
    design: Design,
    /// The design as its files have it. Whatever differs from this is an unsaved change.
    saved: Design,
}

impl UndoStep {
    /// A design that is its files plus some tweaks, as after `--set`, has those as unsaved changes.
    /// Any other, such as one from the editor, is treated as having no files.
    fn of(design: Design) -> Self {
        let on_disk = LIBRARY.reload(&design).ok();
        let saved =
            on_disk.filter(|saved| with_tweaks(saved, &tweaks_between(saved, &design)).0 == design);
        Self { saved: saved.unwrap_or_else(|| design.without_origin()), design }
    }
}

/// The design as the user has tuned it. It is always playable: a change that would break it is refused.
#[derive(Resource)]
pub struct TunedDesign {
    now: UndoStep,
    history: UndoHistory<UndoStep>,
    baseline: Design,
    // These two are cached, since the panel reads them in every frame.
    settings: Vec<Setting>,
    changes: Vec<SettingDifference>,
    /// Tweaks overwritten by an outside edit of the same setting, until the user says which to keep.
    conflicts: Vec<Tweak>,
    /// Why the last thing asked for was not done.
    pub refusal: Option<Problems>,
    /// What is wrong with the files as they were last saved.
    pub file_problems: Option<Problems>,
}

impl TunedDesign {
    pub fn new(design: Design) -> Self {
        let UndoStep { design, saved } = UndoStep::of(design);
        Self {
            settings: design.settings(),
            changes: saved.differences(&design),
            baseline: saved.clone(),
            now: UndoStep { design, saved },
            history: UndoHistory::default(),
            conflicts: Vec::new(),
            refusal: None,
            file_problems: None,
        }
    }

    pub fn design(&self) -> &Design {
        &self.now.design
    }

    /// The design without the change of a slider that is still held. The bout plays under this one,
    /// since a value that the slider only passes through could kill a fighter.
    pub fn committed(&self) -> &Design {
        &self.history.before_gesture().unwrap_or(&self.now).design
    }

    pub fn saved(&self) -> &Design {
        &self.now.saved
    }

    /// What the verdict calls "before".
    pub fn baseline(&self) -> &Design {
        &self.baseline
    }

    pub fn pin_baseline(&mut self) {
        self.baseline = self.design().clone();
    }

    pub fn settings(&self) -> &[Setting] {
        &self.settings
    }

    /// What is not saved, from the files' values to the present ones.
    pub fn changes(&self) -> &[SettingDifference] {
        &self.changes
    }

    pub fn tweaks(&self) -> Vec<Tweak> {
        self.changes.iter().cloned().map(Tweak::from).collect()
    }

    /// The path or built-in name that loads the ruleset, unless the scenario spells out its own.
    pub fn ruleset_name(&self) -> Option<String> {
        let saved = self.saved();
        saved.rules_file().map(|path| path.display().to_string()).or_else(|| {
            let mut names = LIBRARY.list(FileKind::Ruleset).into_iter().map(|listing| listing.name);
            names
                .find(|name| LIBRARY.rules(name).is_ok_and(|rules| rules == *saved.rules()))
                .map(String::from)
        })
    }

    /// Changes a setting. Until [`Self::end_gesture`], further changes to it are one step to undo.
    pub fn set(&mut self, key: &str, input: SettingInput) {
        let mut design = self.design().clone();
        self.refusal = input.apply_to(&mut design, key).and_then(|()| design.matchup()).err();
        if self.refusal.is_none() && design != *self.design() {
            self.history.record_during(key, self.now.clone());
            self.now.design = design;
            self.update_caches();
        }
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    /// Puts a whole ruleset, by name or path, in place of the present one and its tweaks.
    pub fn choose_ruleset(&mut self, name: &str) {
        let chosen = self.design().with_rules(&LIBRARY, name).and_then(|design| {
            design.matchup()?;
            Ok(UndoStep { design, saved: self.saved().with_rules(&LIBRARY, name)? })
        });
        match chosen {
            Ok(state) => self.record_step(state),
            Err(problems) => self.refusal = Some(problems),
        }
    }

    /// Makes all the tweaks that can still be made, and reports the rest.
    pub fn apply_tweaks(&mut self, tweaks: &[Tweak]) {
        let (design, refusal) = with_tweaks(self.design(), tweaks);
        self.replace_design(design);
        self.refusal = refusal;
    }

    /// Takes over a design that was changed elsewhere, as a step that can be undone.
    pub fn adopt_from_bout(&mut self, design: Design) {
        if design != *self.design() {
            // It may come from other files, and those are the ones to save it to.
            let source = |design: &Design| (design.cli_arguments(), design.rules().name.clone());
            let same_source = source(&design) == source(self.saved());
            if same_source {
                self.replace_design(design);
            } else {
                self.record_step(UndoStep::of(design));
            }
        }
    }

    fn replace_design(&mut self, design: Design) {
        self.record_step(UndoStep { design, saved: self.saved().clone() });
    }

    pub fn reset(&mut self) {
        self.replace_design(self.saved().clone());
    }

    pub fn history(&self) -> &UndoHistory<impl Sized> {
        &self.history
    }

    pub fn undo(&mut self) {
        self.step_through_history(UndoHistory::undo);
    }

    pub fn redo(&mut self) {
        self.step_through_history(UndoHistory::redo);
    }

    fn step_through_history(&mut self, step: fn(&mut UndoHistory<UndoStep>, &mut UndoStep)) {
        step(&mut self.history, &mut self.now);
        // The files may have been saved since, and Undo does not change them back.
        if let Ok(saved) = LIBRARY.reload(self.saved())
            && !saved.files().is_empty()
        {
            self.now.saved = saved;
        }
        self.refusal = None;
        self.update_caches();
    }

    /// Reads the files again, and makes the unsaved tweaks on top of what they now say.
    /// If they are broken, the last good values stay.
    pub fn reload(&mut self) {
        let loaded = LIBRARY.reload(self.saved());
        self.file_problems = loaded.as_ref().err().cloned();
        let Some(saved) = loaded.ok().filter(|saved| saved != self.saved()) else { return };

        let theirs = tweaks_between(self.saved(), &saved);
        let conflicts = |mine: &Tweak| {
            theirs.iter().any(|theirs| theirs.overlaps(mine) && theirs.value != mine.value)
        };
        let (conflicting, kept): (Vec<_>, Vec<_>) = self.tweaks().into_iter().partition(conflicts);
        let (design, refusal) = with_tweaks(&saved, &kept);
        self.record_step(UndoStep { design, saved });
        self.refusal = refusal;
        self.conflicts.extend(conflicting);
    }

    /// Records `saved` as what the files hold, once they have been written.
    pub fn mark_saved(&mut self, saved: Design) {
        self.now.design = with_tweaks(&saved, &self.tweaks()).0;
        self.now.saved = saved;
        self.update_caches();
    }

    pub fn conflicts(&self) -> &[Tweak] {
        &self.conflicts
    }

    pub fn keep_mine(&mut self) {
        let mine = std::mem::take(&mut self.conflicts);
        self.apply_tweaks(&mine);
    }

    pub fn keep_theirs(&mut self) {
        self.conflicts.clear();
    }

    fn record_step(&mut self, state: UndoStep) {
        let before = std::mem::replace(&mut self.now, state);
        if before.design != self.now.design {
            self.history.record(before);
        }
        self.refusal = None;
        self.update_caches();
    }

    fn update_caches(&mut self) {
        self.settings = self.design().settings();
        self.changes = self.saved().differences(self.design());
    }
}
