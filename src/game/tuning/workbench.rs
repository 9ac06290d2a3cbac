//! The design being tuned, with what it is measured against and how it got here.

use bevy::prelude::Resource;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::history::History;
use crate::content::{Design, FileKind, Library, Problems, Setting, SettingDifference};

pub const LIBRARY: Library = Library::standard();

/// One setting, given a value that its file does not have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tweak {
    pub key: String,
    pub value: Value,
}

#[derive(Clone, Debug)]
struct State {
    design: Design,
    /// The design as its files have it. Whatever differs from this is an unsaved change.
    saved: Design,
}

impl State {
    /// What `--set` changed counts as unsaved. A map drawn in the editor is no tweak, and does not.
    fn of(design: Design) -> Self {
        let on_disk = LIBRARY.reload(&design).ok();
        let saved =
            on_disk.filter(|saved| tweaked(saved, &tweaks_between(saved, &design)).0 == design);
        Self { saved: saved.unwrap_or_else(|| design.without_origin()), design }
    }
}

/// Holds only designs that can be played: a change that would break one is refused.
#[derive(Resource)]
pub struct Workbench {
    now: State,
    history: History<State>,
    baseline: Design,
    // Worked out once a change, rather than once a frame.
    knobs: Vec<Setting>,
    changes: Vec<SettingDifference>,
    /// Tweaks that gave way to an outside edit of the same setting, until the user says which to keep.
    clashes: Vec<Tweak>,
    /// Why the last thing asked for was not done.
    pub refusal: Option<Problems>,
    /// What is wrong with the files as they were last saved.
    pub broken_file: Option<Problems>,
}

impl Workbench {
    pub fn new(design: Design) -> Self {
        let State { design, saved } = State::of(design);
        Self {
            knobs: design.settings(),
            changes: saved.differences(&design),
            baseline: saved.clone(),
            now: State { design, saved },
            history: History::default(),
            clashes: Vec::new(),
            refusal: None,
            broken_file: None,
        }
    }

    pub fn design(&self) -> &Design {
        &self.now.design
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
        &self.knobs
    }

    /// What is not saved, from the files' values to the present ones.
    pub fn changes(&self) -> &[SettingDifference] {
        &self.changes
    }

    pub fn tweaks(&self) -> Vec<Tweak> {
        self.changes.iter().cloned().map(Tweak::from).collect()
    }

    /// The path or built-in name that loads the ruleset, unless the scenario spells out its own.
    pub fn ruleset(&self) -> Option<String> {
        let saved = self.saved();
        saved.rules_file().map(|path| path.display().to_string()).or_else(|| {
            let mut names = LIBRARY.list(FileKind::Ruleset).into_iter().map(|listing| listing.name);
            names
                .find(|name| LIBRARY.rules(name).is_ok_and(|rules| rules == *saved.rules()))
                .map(String::from)
        })
    }

    /// Changes a setting. Until [`Self::end_gesture`], further changes to it are one step to undo.
    pub fn set(&mut self, key: &str, value: Value) {
        self.edit(key, |design| design.set_value(key, value));
    }

    /// As [`Self::set`], for a value typed as it would be after `--set`.
    pub fn set_text(&mut self, key: &str, text: &str) {
        self.edit(key, |design| design.set(key, text));
    }

    fn edit(&mut self, key: &str, change: impl FnOnce(&mut Design) -> Result<(), Problems>) {
        let mut design = self.design().clone();
        self.refusal = change(&mut design).and_then(|()| design.matchup()).err();
        if self.refusal.is_none() && design != *self.design() {
            self.history.record_during(key, self.now.clone());
            self.now.design = design;
            self.refresh();
        }
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    /// Whether a slider is still being held.
    pub fn in_gesture(&self) -> bool {
        self.history.in_gesture()
    }

    /// Puts a whole ruleset, by name or path, in place of the present one and its tweaks.
    pub fn choose_ruleset(&mut self, name: &str) {
        let chosen = self.design().with_rules(&LIBRARY, name).and_then(|design| {
            design.matchup()?;
            Ok(State { design, saved: self.saved().with_rules(&LIBRARY, name)? })
        });
        match chosen {
            Ok(state) => self.step_to(state),
            Err(problems) => self.refusal = Some(problems),
        }
    }

    /// Makes all the tweaks that can still be made, and reports the rest.
    pub fn apply(&mut self, tweaks: &[Tweak]) {
        let (design, refusal) = tweaked(self.design(), tweaks);
        self.adopt(design);
        self.refusal = refusal;
    }

    /// Takes over a design that was changed elsewhere, as a step that can be undone.
    pub fn follow(&mut self, design: Design) {
        if design != *self.design() {
            // It may come from other files, and those are the ones to save it to.
            let source = |design: &Design| (design.cli_arguments(), design.rules().name.clone());
            let same_source = source(&design) == source(self.saved());
            if same_source { self.adopt(design) } else { self.step_to(State::of(design)) }
        }
    }

    fn adopt(&mut self, design: Design) {
        self.step_to(State { design, saved: self.saved().clone() });
    }

    pub fn reset(&mut self) {
        self.adopt(self.saved().clone());
    }

    pub fn can_undo(&self) -> bool {
        self.history.can_undo()
    }

    pub fn can_redo(&self) -> bool {
        self.history.can_redo()
    }

    pub fn undo(&mut self) {
        self.travel(History::undo);
    }

    pub fn redo(&mut self) {
        self.travel(History::redo);
    }

    fn travel(&mut self, step: fn(&mut History<State>, &mut State)) {
        step(&mut self.history, &mut self.now);
        // The files may have been saved since, and undoing does not unwrite them.
        if let Ok(saved) = LIBRARY.reload(self.saved())
            && !saved.files().is_empty()
        {
            self.now.saved = saved;
        }
        self.refusal = None;
        self.refresh();
    }

    /// Reads the files again, and makes the unsaved tweaks on top of what they now say.
    /// If they are broken, the last good values stay.
    pub fn reload(&mut self) {
        let loaded = LIBRARY.reload(self.saved());
        self.broken_file = loaded.as_ref().err().cloned();
        let Some(saved) = loaded.ok().filter(|saved| saved != self.saved()) else { return };

        let theirs = tweaks_between(self.saved(), &saved);
        let clashes = |mine: &Tweak| {
            theirs.iter().any(|theirs| theirs.key == mine.key && theirs.value != mine.value)
        };
        let (clashing, kept): (Vec<_>, Vec<_>) = self.tweaks().into_iter().partition(clashes);
        let (design, refusal) = tweaked(&saved, &kept);
        self.step_to(State { design, saved });
        self.refusal = refusal;
        self.clashes.extend(clashing);
    }

    /// Takes `saved` for what the files hold, once they have been written.
    pub fn mark_saved(&mut self, saved: Design) {
        self.now.design = tweaked(&saved, &self.tweaks()).0;
        self.now.saved = saved;
        self.refresh();
    }

    pub fn clashes(&self) -> &[Tweak] {
        &self.clashes
    }

    pub fn keep_mine(&mut self) {
        let mine = std::mem::take(&mut self.clashes);
        self.apply(&mine);
    }

    pub fn keep_theirs(&mut self) {
        self.clashes.clear();
    }

    fn step_to(&mut self, state: State) {
        let before = std::mem::replace(&mut self.now, state);
        if before.design != self.now.design {
            self.history.record(before);
        }
        self.refusal = None;
        self.refresh();
    }

    fn refresh(&mut self) {
        self.knobs = self.design().settings();
        self.changes = self.saved().differences(self.design());
    }
}

impl From<SettingDifference> for Tweak {
    fn from(difference: SettingDifference) -> Self {
        Self { key: difference.key, value: difference.to }
    }
}

fn tweaks_between(from: &Design, to: &Design) -> Vec<Tweak> {
    from.differences(to).into_iter().map(Tweak::from).collect()
}

/// `design` with each tweak that leaves it playable, and what was wrong with the last that did not.
pub fn tweaked(design: &Design, tweaks: &[Tweak]) -> (Design, Option<Problems>) {
    let (mut design, mut refusal) = (design.clone(), None);
    for Tweak { key, value } in tweaks {
        let mut next = design.clone();
        match next.set_value(key, value.clone()).and_then(|()| next.matchup()) {
            Ok(_) => design = next,
            Err(problems) => refusal = Some(problems),
        }
    }
    (design, refusal)
}
