//! Unsaved tweaks, written aside as they are made and offered back when the scenario is next opened.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::link::Link;
use super::workbench::{Tweak, Workbench};
use crate::content::{Design, MAX_TOML_BYTES, Problems, read_text};
use crate::game::preferences::{Home, save_json};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Drafts>().add_systems(
        PostUpdate,
        keep_draft.run_if(resource_exists::<Workbench>).run_if(resource_exists::<Home>),
    );
}

fn keep_draft(
    mut drafts: ResMut<Drafts>,
    mut bench: ResMut<Workbench>,
    home: Res<Home>,
    link: Res<Link>,
    mut opened: Local<Option<u32>>,
) {
    if opened.replace(link.opened) != Some(link.opened) {
        *drafts = Drafts::open(&home.drafts, &bench);
    } else if let Err(problems) = drafts.keep(&bench) {
        bench.refusal = Some(problems);
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    /// The ruleset that the tweaks were made to.
    ruleset: Option<String>,
    pub tweaks: Vec<Tweak>,
}

/// One scenario's drafts.
#[derive(Resource, Default)]
pub struct Drafts {
    file: PathBuf,
    /// Left from earlier runs, oldest first. They stay in the file until restored or discarded.
    earlier: Vec<Draft>,
    /// What the command line set, which is no work to lose.
    given: Vec<Tweak>,
    /// The present tweaks and the number of earlier drafts, as the file last had them.
    written: (Vec<Tweak>, usize),
}

impl Drafts {
    pub fn open(folder: &Path, bench: &Workbench) -> Self {
        let file = folder.join(file_name(bench.design()));
        let text = read_text(&file, MAX_TOML_BYTES).unwrap_or_default();
        let earlier: Vec<Draft> = serde_json::from_str(&text).unwrap_or_default();
        Self { file, given: bench.tweaks(), written: (bench.tweaks(), earlier.len()), earlier }
    }

    pub fn offer(&self) -> Option<&Draft> {
        self.earlier.last()
    }

    pub fn restore(&mut self, bench: &mut Workbench) {
        let Some(draft) = self.earlier.pop() else { return };
        if let Some(ruleset) =
            draft.ruleset.filter(|ruleset| Some(ruleset) != bench.ruleset().as_ref())
        {
            bench.choose_ruleset(&ruleset);
        }
        let lost_ruleset = bench.refusal.take();
        bench.apply(&draft.tweaks);
        bench.refusal = bench.refusal.take().or(lost_ruleset);
    }

    pub fn discard(&mut self) {
        self.earlier.pop();
    }

    /// Brings the file up to date.
    pub fn keep(&mut self, bench: &Workbench) -> Result<(), Problems> {
        let now = (bench.tweaks(), self.earlier.len());
        if now == self.written || bench.in_gesture() {
            return Ok(());
        }
        let tweaks = now.0.clone();
        self.written = now;
        let present = (!tweaks.is_empty() && tweaks != self.given)
            .then(|| Draft { ruleset: bench.ruleset(), tweaks });
        save_json(&self.file, &self.earlier.iter().chain(&present).collect::<Vec<_>>())
    }
}

/// Named after the scenario's path, or its name if it is built in.
fn file_name(design: &Design) -> String {
    let path = design.scenario_file().and_then(|path| path.canonicalize().ok());
    let name =
        path.map_or_else(|| design.scenario().name.clone(), |path| path.display().to_string());
    let letters: Vec<_> =
        name.chars().map(|letter| if letter.is_alphanumeric() { letter } else { '-' }).collect();
    format!("{}.json", String::from_iter(&letters[letters.len().saturating_sub(60)..]))
}
