//! Unsaved scenarios, written aside as they change and offered back after a quit or a crash.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::egui::Ui;
use serde::{Deserialize, Serialize};

use super::Draft;
use crate::{
    content::{Design, Problems, read_text},
    game::{
        notice::Notice,
        preferences::{Home, save_json},
        theme,
    },
};

const FORMAT: u32 = 1;
const LARGEST_FILE: u64 = 32 << 20;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Recovery>()
        .add_systems(Startup, recall.run_if(resource_exists::<Home>))
        .add_systems(Last, keep.after(super::end_gesture));
}

#[derive(Serialize, Deserialize)]
struct Stored<T> {
    format: u32,
    scenarios: T,
}

impl Stored<serde_json::Value> {
    fn read(file: &Path) -> Result<Vec<Design>, Problems> {
        let problem = |cause: String| {
            Problems::new(format!(
                "Unsaved scenarios are not being kept: {}: {cause}",
                file.display()
            ))
        };
        let Self { format, scenarios } = serde_json::from_str(&read_text(file, LARGEST_FILE)?)
            .map_err(|cause| problem(cause.to_string()))?;
        if format > FORMAT {
            return Err(problem(format!("it is format {format}, from a newer Winded")));
        }
        serde_json::from_value(scenarios).map_err(|cause| problem(cause.to_string()))
    }
}

#[derive(Resource, Default)]
pub struct Recovery {
    file: Option<PathBuf>,
    /// Left from earlier runs, oldest first. They stay in the file until restored or discarded.
    earlier: Vec<Design>,
    /// What the file last held.
    written: Vec<Design>,
}

impl Recovery {
    pub fn open(file: PathBuf) -> Result<Self, Problems> {
        let earlier = if file.exists() { Stored::read(&file)? } else { Vec::new() };
        Ok(Self { file: Some(file), written: earlier.clone(), earlier })
    }

    /// Brings the file up to date.
    pub fn keep(&mut self, draft: &Draft) -> Result<(), Problems> {
        let unsaved = || self.earlier.iter().chain((!draft.is_saved()).then(|| draft.design()));
        let Some(file) = self
            .file
            .as_ref()
            .filter(|_| !draft.history().in_gesture() && unsaved().ne(&self.written))
        else {
            return Ok(());
        };
        self.written = unsaved().cloned().collect();
        save_json(file, &Stored { format: FORMAT, scenarios: self.written.clone() })
    }

    pub fn offer(&mut self, ui: &mut Ui, draft: &mut Draft) {
        let Some(latest) = self.earlier.last().cloned() else { return };
        ui.horizontal(|ui| {
            ui.colored_label(
                theme::TIRED,
                format!("“{}” was left unsaved.", latest.scenario().name),
            );
            let restore = ui.button("Restore it").clicked();
            if restore {
                draft.change(|design| *design = latest);
            }
            if restore || ui.button("Discard it").clicked() {
                self.earlier.pop();
            }
        });
    }
}

/// A file that cannot be read is left as it is: it may hold somebody's work.
fn recall(home: Res<Home>, mut recovery: ResMut<Recovery>, mut files: ResMut<super::files::Files>) {
    match Recovery::open(home.history.with_file_name("unsaved-scenarios.json")) {
        Ok(opened) => *recovery = opened,
        Err(problems) => files.remarks.push(problems.to_string()),
    }
}

fn keep(mut recovery: ResMut<Recovery>, draft: Res<Draft>, mut notice: ResMut<Notice>) {
    if let Err(problems) = recovery.keep(&draft) {
        notice.warn(problems.to_string());
    }
}
