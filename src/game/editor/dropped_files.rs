//! Files dropped on the window: a fighter joins the draft, a scenario opens, a replay plays,
//! a shared fight begins, and results are pooled.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::{draft::ScenarioDraft, file_actions::FileActions, tools::Toolbox};
use crate::content::{FileKind, Library, Problems, gcs};
use crate::game::bout::{AdvanceBout, CurrentBout, HumanSides, OpenBout, open_saved_bout};
use crate::game::design::LIBRARY;
use crate::game::playtest::AddResults;
use crate::game::ui::{Screen, Toast};
use crate::platform::files::{CONTENT_EXTENSIONS, has_extension};
use crate::replay::{Playthrough, Replay};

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
    let paths = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    let (mut content, bouts): (Vec<_>, Vec<_>) =
        paths.partition(|path| has_extension(path, CONTENT_EXTENSIONS) || gcs::is_sheet(path));
    let mut opened = match &bouts[..] {
        [] => Ok(()),
        [file] if is_lone_replay(file) => open_saved_bout(file, &mut commands),
        _ => {
            commands.trigger(AddResults::Files(bouts));
            Ok(())
        }
    };
    // Files that come with a scenario are there for it to name.
    let is_scenario = |path: &PathBuf| Library::file_kind(path) == Ok(FileKind::Scenario);
    if content.iter().any(is_scenario) {
        content.retain(is_scenario);
    }
    for path in content {
        let shared =
            LIBRARY.scenario(&path.to_string_lossy()).ok().filter(|it| it.playtest().is_some());
        opened = opened.and(if let Some(design) = shared {
            let first_bout = Playthrough::new(design, bout.seed(), 0);
            first_bout.map(|it| commands.trigger(OpenBout::new(it, HumanSides::first_side())))
        } else {
            draft.open_played(bout.design());
            let added = add_to_draft(&path, &mut draft, &mut file_actions, &toolbox);
            added.map(|()| screen.set(Screen::Edit))
        });
    }
    if let Err(problems) = opened {
        commands.insert_resource(Toast::new(problems));
    }
}

/// Whether it is to be watched, and not pooled.
fn is_lone_replay(path: &Path) -> bool {
    has_extension(path, &["json"]) && !Replay::load(path).is_ok_and(|it| it.answers.is_some())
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
