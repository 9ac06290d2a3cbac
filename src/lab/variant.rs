//! One of the things that an experiment compares.

use std::path::Path;

use super::{Measure, shell_line};
use crate::ai::{Doctrine, Matchup, Tactic};
use crate::combat::{Setup, SideId};
use crate::content::{Design, Problems, value_text};
use crate::page::{PageBout, PageCommand};

/// One way of playing a scenario, and what to call it.
#[derive(Clone, Debug)]
pub struct Variant {
    /// Its name in tables and sentences.
    pub label: String,
    /// The scenario, rules and doctrines.
    pub design: Design,
    /// The scenario and flags that give this design on a command line, if it came from one.
    pub arguments: Vec<String>,
    /// The measure that a verdict on it gives first.
    pub headline_measure: Measure,
    pub(super) matchup: Matchup,
}

impl Variant {
    /// `design` under the name `label`.
    pub fn new(label: impl Into<String>, design: Design) -> Result<Self, Problems> {
        let matchup = design.matchup()?;
        let headline_measure = design.scenario().measure.into();
        Ok(Self { label: label.into(), design, arguments: Vec::new(), headline_measure, matchup })
    }

    /// `design` under the name of its ruleset.
    pub fn of_rules(design: Design) -> Result<Self, Problems> {
        let unnamed = Self::new("", design)?;
        Ok(Self { label: unnamed.setup().rules.name.clone(), ..unnamed })
    }

    /// This variant with another design, which no command line gives.
    fn with_design(&self, design: Design) -> Result<Self, Problems> {
        Ok(Self { headline_measure: self.headline_measure, ..Self::new(&self.label, design)? })
    }

    /// This variant with every fighter weighing his choices as `style` does.
    pub fn in_style(&self, style: &Doctrine) -> Self {
        let mut design = self.design.clone();
        for side in &self.design.scenario().sides {
            let own = side.fighters.iter().filter_map(|fighter| fighter.ai.as_ref());
            for name in own.chain([&side.ai]) {
                if let Ok(doctrine) = self.design.doctrine(name) {
                    design.set_doctrine(name, doctrine.in_style(style));
                }
            }
        }
        self.with_design(design).expect("a style cannot make a design unplayable")
    }

    /// Records the command line that gives this design, so that results can quote it.
    pub fn with_arguments(self, arguments: Vec<String>) -> Self {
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
        let mut arguments = self.arguments.clone();
        if !arguments.is_empty() {
            let flag = |(key, value): &(&str, &str)| ["--set".into(), format!("{key}={value}")];
            arguments.extend(settings.iter().flat_map(flag));
        }
        Ok(self.with_design(design)?.named_after(settings).with_arguments(arguments))
    }

    /// This variant labelled `KEY=VALUE` for each of `changes`. A file goes by its name alone.
    pub fn named_after(self, changes: &[(&str, &str)]) -> Self {
        let words = changes.iter().map(|&(key, value)| {
            let file = self.design.files().iter().find(|file| *file == Path::new(value));
            let file_name = file.and_then(|file| file.file_name()?.to_str());
            format!("{key}={}", file_name.unwrap_or(value))
        });
        let label = words.collect::<Vec<_>>().join(" ");
        self.with_label(label)
    }

    /// This variant with all of `side` following a changed copy of its doctrine. Other sides keep
    /// theirs, even if they began with the same one.
    pub fn with_side_doctrine(
        &self,
        side: SideId,
        change: impl FnOnce(&mut Doctrine),
    ) -> Result<Self, Problems> {
        let mut design = self.design.clone();
        let mut doctrine = design.doctrine(&design.scenario().sides[side.index()].ai)?;
        change(&mut doctrine);
        design.set_doctrine(&side_doctrine_name(side), doctrine);
        let side_file = &mut design.scenario_mut().sides[side.index()];
        side_file.ai = side_doctrine_name(side);
        side_file.fighters.iter_mut().for_each(|fighter| fighter.ai = None);
        self.with_design(design)
    }

    /// This variant with one tactic forbidden to `side`, and named after the tactic. Each fighter
    /// keeps his own doctrine otherwise.
    pub fn with_tactic_forbidden(&self, side: SideId, tactic: Tactic) -> Result<Self, Problems> {
        let forbidden =
            self.with_each_doctrine(side, "denied", |doctrine| doctrine.forbid.push(tactic))?;
        Ok(forbidden.with_label(value_text(&serde_json::json!(tactic))))
    }

    /// This variant with each fighter of `side` following a changed copy of his doctrine, whose name has `suffix`.
    pub(super) fn with_each_doctrine(
        &self,
        side: SideId,
        suffix: &str,
        change: impl Fn(&mut Doctrine),
    ) -> Result<Self, Problems> {
        let mut design = self.design.clone();
        let changed_name = |name: &str| format!("{name}-{suffix}-{}", side.index() + 1);
        for (name, doctrine) in self.design.doctrines() {
            let mut doctrine = doctrine.clone();
            change(&mut doctrine);
            design.set_doctrine(&changed_name(name), doctrine);
        }
        let side_file = &mut design.scenario_mut().sides[side.index()];
        let own = side_file.fighters.iter_mut().filter_map(|fighter| fighter.ai.as_mut());
        own.chain([&mut side_file.ai]).for_each(|name| *name = changed_name(name));
        self.with_design(design)
    }

    pub fn with_label(self, label: impl Into<String>) -> Self {
        Self { label: label.into(), ..self }
    }

    /// The command line that runs `verb` on this variant, if it came from a command line.
    pub fn command(&self, verb: &str, flags: &str) -> Option<String> {
        (!self.arguments.is_empty())
            .then(|| format!("winded {verb} {} {flags}", shell_line(&self.arguments)))
    }

    /// How to see one of its bouts. With no command line of its own, only the flags are given.
    pub(super) fn bout_command(&self, caption: String, seed: u64, index: u64) -> PageCommand {
        let flags = format!("--seed {seed} --index {index}");
        let bout = Some(PageBout::Numbered { design: self.design.clone(), seed, index });
        PageCommand { caption, line: self.command("bout", &flags).unwrap_or(flags), bout }
    }

    /// Whether the first side is more than one fighter. If it is not, going down is only losing.
    pub fn has_party(&self) -> bool {
        self.setup().entrants.iter().filter(|entrant| entrant.side == SideId::FIRST).count() > 1
    }

    pub fn setup(&self) -> &Setup {
        &self.matchup.setup
    }
}

/// What a side's own copy of a doctrine is called.
pub(super) fn side_doctrine_name(side: SideId) -> String {
    format!("coached-{}", side.index() + 1)
}
