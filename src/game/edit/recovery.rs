//! Unsaved scenarios, written aside as they change and offered back after a quit or a crash.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::Ui;

use super::Draft;
use crate::{
    content::{Design, Problems},
    game::{notice::Notice, preferences::Home, stored, theme},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Recovery>()
        .add_systems(Startup, recall.run_if(resource_exists::<Home>))
        .add_systems(Last, keep.after(super::end_gesture));
}

#[derive(Resource, Default)]
pub struct Recovery {
    file: Option<PathBuf>,
    /// Set aside, in this run or an earlier one, oldest first. They stay in the file until restored or discarded.
    earlier: Vec<Design>,
    /// What the file last held.
    written: Vec<Design>,
}

impl Recovery {
    pub fn open(file: PathBuf) -> Result<Self, Problems> {
        let earlier: Vec<Design> = stored::load(&file)?.unwrap_or_default();
        Ok(Self { file: Some(file), written: earlier.clone(), earlier })
    }

    /// Brings the file up to date.
    pub fn keep(&mut self, draft: &mut Draft) -> Result<(), Problems> {
        self.earlier.append(&mut draft.shelved);
        let unsaved = || self.earlier.iter().chain((!draft.is_saved()).then(|| draft.design()));
        let Some(file) = self
            .file
            .as_ref()
            .filter(|_| !draft.history().in_gesture() && unsaved().ne(&self.written))
        else {
            return Ok(());
        };
        self.written = unsaved().cloned().collect();
        stored::save(file, &self.written)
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
                draft.shelve();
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
        Err(problems) => {
            files.remarks.push(format!("Unsaved scenarios are not being kept: {problems}"));
        }
    }
}

fn keep(mut recovery: ResMut<Recovery>, mut draft: ResMut<Draft>, mut notice: ResMut<Notice>) {
    if let Err(problems) = recovery.keep(draft.bypass_change_detection()) {
        notice.warn(problems.to_string());
    }
}
