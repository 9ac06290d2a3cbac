//! Files dropped on the window: a fighter joins the draft, a scenario opens, a replay plays.

use std::path::Path;

use bevy::prelude::*;

use super::{Draft, files::Files, tools::Toolbox};
use crate::{
    content::{FileKind, Library, Problems},
    game::{Screen, saves::Reopener, tuning::LIBRARY},
};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, receive);
}

fn receive(mut drops: MessageReader<FileDragAndDrop>, mut desk: Desk) {
    for drop in drops.read() {
        if let FileDragAndDrop::DroppedFile { path_buf, .. } = drop
            && let Err(problems) = desk.take(path_buf)
        {
            desk.table.notice.warn(problems.to_string());
        }
    }
}

#[derive(bevy::ecs::system::SystemParam)]
struct Desk<'w> {
    draft: ResMut<'w, Draft>,
    files: ResMut<'w, Files>,
    toolbox: Res<'w, Toolbox>,
    table: Reopener<'w>,
}

impl Desk<'_> {
    fn take(&mut self, path: &Path) -> Result<(), Problems> {
        if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json")) {
            return self.table.open(path);
        }
        self.draft.take_up(self.table.session.design());
        match Library::file_kind(path)? {
            FileKind::Scenario => self.draft.open_named(path)?,
            FileKind::Ruleset => {
                let design = self.draft.design().with_rules(&LIBRARY, &path.to_string_lossy())?;
                self.draft.change(|draft| *draft = design);
            }
            FileKind::Fighter => {
                let side = self.toolbox.side_in(&self.draft);
                self.files.add_fighter(path, side, &mut self.draft)?;
            }
            FileKind::Doctrine => {
                return Err(Problems::new(
                    "That is a doctrine. Name it as a side's `ai` in a scenario.",
                ));
            }
        }
        self.table.screen.set(Screen::Edit);
        Ok(())
    }
}
