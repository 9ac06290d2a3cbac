//! Files dropped on the window: a fighter joins the draft, a scenario opens, a replay plays.

use std::path::Path;

use bevy::prelude::*;

use super::{draft::ScenarioDraft, file_actions::FileActions, tools::Toolbox};
use crate::content::{FileKind, Library, Problems};
use crate::game::bout::{AdvanceBout, CurrentBout, open_saved_bout};
use crate::game::design::LIBRARY;
use crate::game::ui::{Screen, Toast};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, open_dropped_files.before(AdvanceBout));
}

fn open_dropped_files(
    mut commands: Commands,
    mut drops: MessageReader<FileDragAndDrop>,
    mut draft: ResMut<ScenarioDraft>,
    mut file_actions: ResMut<FileActions>,
    toolbox: Res<Toolbox>,
    bout: Res<CurrentBout>,
    mut screen: ResMut<NextState<Screen>>,
) {
    for drop in drops.read() {
        let FileDragAndDrop::DroppedFile { path_buf: path, .. } = drop else { continue };
        let opened = if path.extension().is_some_and(|it| it.eq_ignore_ascii_case("json")) {
            open_saved_bout(path, &mut commands)
        } else {
            draft.open_played(bout.design());
            let added = add_to_draft(path, &mut draft, &mut file_actions, &toolbox);
            added.map(|()| screen.set(Screen::Edit))
        };
        if let Err(problems) = opened {
            commands.insert_resource(Toast::new(problems));
        }
    }
}

fn add_to_draft(
    path: &Path,
    draft: &mut ScenarioDraft,
    file_actions: &mut FileActions,
    toolbox: &Toolbox,
) -> Result<(), Problems> {
    match Library::file_kind(path)? {
        FileKind::Scenario => draft.open_named(path),
        FileKind::Fighter => file_actions.add_fighter(path, toolbox.side_in(draft), draft),
        FileKind::Ruleset => {
            let design = draft.design().with_rules(&LIBRARY, &path.to_string_lossy())?;
            draft.change(|draft| *draft = design);
            Ok(())
        }
        FileKind::Doctrine => {
            Err(Problems::new("That is a doctrine. Name it as a side's `ai` in a scenario."))
        }
    }
}
