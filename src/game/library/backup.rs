//! Saving everything as one file, and bringing it back.

use std::path::{Path, PathBuf};

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::content::Problems;
use crate::game::storage::{UserFolders, backup};
use crate::game::ui::{FileChooser, PanelDrawer, Toast};
use crate::game::workbench::{Workbench, WorkbenchWriter};
use crate::table::count_with_noun;

pub(super) fn plugin(app: &mut App) {
    let show = show_backup_prompt.run_if(resource_exists::<UserFolders>);
    app.init_resource::<BackupPrompt>()
        .add_observer(take_request)
        .add_systems(EguiPrimaryContextPass, show);
}

#[derive(Event)]
pub enum BackupRequest {
    Save,
    /// Asks for the file, unless it is given.
    BringBack(Option<PathBuf>),
}

#[derive(Clone, Copy)]
enum Direction {
    Out,
    In,
}

#[derive(Resource, Default)]
struct BackupPrompt(Option<FileChooser<Direction>>);

fn take_request(
    request: On<BackupRequest>,
    mut commands: Commands,
    mut prompt: ResMut<BackupPrompt>,
    mut bench: WorkbenchWriter,
    folders: Option<Res<UserFolders>>,
) {
    match (request.event(), folders) {
        (_, None) => commands.insert_resource(Toast::new("There is no home folder.")),
        (BackupRequest::Save, _) => {
            let title = "Save everything as one file";
            prompt.0 =
                Some(FileChooser::to_send(Direction::Out, title, "winded-backup", &["json"]));
        }
        (BackupRequest::BringBack(None), _) => {
            prompt.0 =
                Some(FileChooser::to_read(Direction::In, "Bring everything back", &["json"]));
        }
        (BackupRequest::BringBack(Some(file)), Some(folders)) => {
            let news = bring_back(&folders, file, &mut bench);
            commands.insert_resource(news.map_err(Toast::new).unwrap_or_else(|refusal| refusal));
        }
    }
}

fn bring_back(
    folders: &UserFolders,
    file: &Path,
    bench: &mut WorkbenchWriter,
) -> Result<Toast, Problems> {
    let new = backup::bring_back(folders, file)?;
    bench.edit(Workbench::refresh);
    Ok(Toast::good_news(match new {
        0 => "You have everything in that file already.".to_owned(),
        new => format!(
            "Brought back {}. Nothing was replaced.",
            count_with_noun(new as i64, "thing", "things")
        ),
    }))
}

fn show_backup_prompt(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut prompt: ResMut<BackupPrompt>,
    mut bench: WorkbenchWriter,
    folders: Res<UserFolders>,
) -> Result {
    let Some(chooser) = prompt.0.take() else { return Ok(()) };
    prompt.0 = chooser.show(&panels.context()?, |direction, path| match direction {
        Direction::Out => backup::save(&folders, path),
        Direction::In => bring_back(&folders, path, &mut bench)
            .map(|restored| commands.insert_resource(restored)),
    });
    Ok(())
}
