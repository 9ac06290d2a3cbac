//! Unsaved tweaks, written aside as they are made and offered back when the scenario is next opened.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use serde::{Deserialize, Serialize};

use super::link::Link;
use super::workbench::{Tweak, Workbench};
use crate::content::{Design, Problems};
use crate::game::{preferences::Home, stored};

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
    mut subject: Local<Option<(u32, Option<PathBuf>)>>,
) {
    // "Save as" gives the same bout another file, and so another place for its drafts.
    let now = (link.opened, bench.saved().scenario_file().map(Path::to_owned));
    let before = subject.replace(now.clone());
    let mut kept = Ok(());
    if before.as_ref().is_some_and(|before| before.0 == now.0) {
        kept = drafts.keep(&bench);
    }
    if before != Some(now) {
        *drafts = Drafts::default();
        kept = Drafts::open(&home.drafts, &bench).map(|opened| *drafts = opened);
    }
    if let Err(problems) = kept {
        bench.refusal =
            Some(Problems::new(format!("Unsaved changes are not being kept: {problems}")));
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
    /// `None` if it could not be read. It is then left as it is, since it may hold somebody's work.
    file: Option<PathBuf>,
    /// Left from earlier runs, oldest first. They stay in the file until restored or discarded.
    earlier: Vec<Draft>,
    /// What the command line set, which is no work to lose.
    given: Vec<Tweak>,
    /// The present tweaks and the number of earlier drafts, as the file last had them.
    written: (Vec<Tweak>, usize),
}

impl Drafts {
    pub fn open(folder: &Path, bench: &Workbench) -> Result<Self, Problems> {
        let file = folder.join(file_name(bench.saved()));
        let earlier: Vec<Draft> = stored::load(&file)?.unwrap_or_default();
        Ok(Self {
            file: Some(file),
            given: bench.tweaks(),
            written: (bench.tweaks(), earlier.len()),
            earlier,
        })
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
        let Some(file) = self.file.as_ref().filter(|_| now != self.written && !bench.in_gesture())
        else {
            return Ok(());
        };
        let tweaks = now.0.clone();
        self.written = now;
        let present = (!tweaks.is_empty() && tweaks != self.given)
            .then(|| Draft { ruleset: bench.ruleset(), tweaks });
        stored::save(file, &self.earlier.iter().chain(&present).collect::<Vec<_>>())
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
