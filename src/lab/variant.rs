//! One of the things that an experiment compares.

use crate::ai::{Doctrine, Matchup, Tactic};
use crate::combat::{Setup, SideId};
use crate::content::{Design, Problems, value_text};

/// One way of playing a scenario, and what to call it.
#[derive(Clone, Debug)]
pub struct Variant {
    /// Its name in tables and sentences.
    pub label: String,
    /// The scenario, rules and doctrines.
    pub design: Design,
    /// The scenario and flags that give this design on a command line, if it came from one.
    pub arguments: Vec<String>,
    pub(super) matchup: Matchup,
}

impl Variant {
    /// `design` under the name `label`.
    pub fn new(label: impl Into<String>, design: Design) -> Result<Self, Problems> {
        let matchup = design.matchup()?;
        Ok(Self { label: label.into(), design, arguments: Vec::new(), matchup })
    }

    /// Records the command line that gives this design, so that results can quote it.
    #[must_use]
    pub fn invoked_by(self, arguments: Vec<String>) -> Self {
        Self { arguments, ..self }
    }

    /// This variant with one more setting changed, as `--set` would change it.
    pub fn with(&self, key: &str, value: &str) -> Result<Self, Problems> {
        self.with_all(&[(key, value)])
    }

    /// This variant with several settings changed, and named after them.
    pub fn with_all(&self, settings: &[(&str, &str)]) -> Result<Self, Problems> {
        let mut design = self.design.clone();
        for (key, value) in settings {
            design.set(key, value)?;
        }
        let settings: Vec<_> =
            settings.iter().map(|(key, value)| format!("{key}={value}")).collect();
        let mut arguments = self.arguments.clone();
        if !arguments.is_empty() {
            arguments.extend(settings.iter().flat_map(|setting| ["--set".into(), setting.clone()]));
        }
        Ok(Self::new(settings.join(" "), design)?.invoked_by(arguments))
    }

    /// This variant with all of `side` following a changed copy of its doctrine. The foe's is left
    /// alone, even if they began with the same one.
    pub fn coached(
        &self,
        side: SideId,
        change: impl FnOnce(&mut Doctrine),
    ) -> Result<Self, Problems> {
        let mut design = self.design.clone();
        let name = &design.scenario().sides[side.index()].ai;
        let shared = design
            .doctrines()
            .find(|(known, _)| known == name)
            .map(|(_, doctrine)| doctrine.clone());
        let mut doctrine =
            shared.ok_or_else(|| Problems::new(format!("there is no doctrine called `{name}`")))?;
        change(&mut doctrine);
        design.set_doctrine(&coached_name(side), doctrine);
        let pupils = &mut design.scenario_mut().sides[side.index()];
        pupils.ai = coached_name(side);
        pupils.fighters.iter_mut().for_each(|fighter| fighter.ai = None);
        Self::new(&self.label, design)
    }

    /// This variant with one option denied to `side`, and named after the option. Each fighter
    /// keeps his own doctrine otherwise.
    pub fn forbidding(&self, side: SideId, option: Tactic) -> Result<Self, Problems> {
        let mut design = self.design.clone();
        let denied = |name: &str| format!("{name}-denied-{}", side.index() + 1);
        for (name, doctrine) in self.design.doctrines() {
            let mut doctrine = doctrine.clone();
            doctrine.forbid.push(option);
            design.set_doctrine(&denied(name), doctrine);
        }
        let pupils = &mut design.scenario_mut().sides[side.index()];
        let own = pupils.fighters.iter_mut().filter_map(|fighter| fighter.ai.as_mut());
        own.chain([&mut pupils.ai]).for_each(|name| *name = denied(name));
        Self::new(value_text(&serde_json::json!(option)), design)
    }

    /// This variant under another name.
    #[must_use]
    pub fn labelled(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// The fighters, ground and rules.
    pub fn setup(&self) -> &Setup {
        &self.matchup.setup
    }
}

/// What a side's own copy of a doctrine is called.
pub(super) fn coached_name(side: SideId) -> String {
    format!("coached-{}", side.index() + 1)
}
