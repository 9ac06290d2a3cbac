//! Keeps a person's bout as he plays it, since a page can be closed without warning.

use std::path::{Path, PathBuf};

use bevy::prelude::*;

use super::current::{LogReplaced, ScenarioOpened, reset_on};
use super::lifecycle::{OpenedAs, RestartBout};
use super::save_menu::{open_saved_bout, save_bout};
use super::{shown::ShownBout, unfinished::UnfinishedBout};
use crate::game::{storage::UserFolders, ui::Toast};
use crate::platform::files;

pub(super) fn plugin(app: &mut App) {
    let is_due = on_message::<AppExit>.or_else(has_progressed);
    let save = save_unfinished_bout.run_if(resource_exists::<UserFolders>.and_then(is_due));
    app.init_resource::<Autosave>()
        .add_observer(reset_on::<ScenarioOpened, Autosave>)
        .add_observer(start_another_file)
        .add_observer(|_: On<LogReplaced>, mut autosave: ResMut<Autosave>| autosave.progress = None)
        .add_observer(go_on_with)
        .add_systems(Last, save.after(bevy::window::ExitSystems));
}

/// Present during a playtest, whose bouts are kept here and not among the user's own.
#[derive(Resource)]
pub struct PlaytestFolder(pub PathBuf);

/// Opens the unfinished bout in this file.
#[derive(Event)]
pub struct GoOnWith(pub PathBuf, pub OpenedAs);

#[derive(Resource, Default)]
pub struct Autosave {
    /// Where the person's bout is, once it has been kept.
    file: Option<PathBuf>,
    /// The file that it was opened from. Another window may be writing to that, so it gets a new one.
    opened_from: Option<PathBuf>,
    /// The [`progress`] of the bout when it was last considered for saving.
    progress: Option<Progress>,
}

impl Autosave {
    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref().or(self.opened_from.as_deref())
    }
}

/// It changes with each round, and each time that a person is asked something or has answered.
#[derive(Clone, Copy, PartialEq)]
struct Progress {
    round: u32,
    human_choices: usize,
    asked_at: Option<usize>,
    is_over: bool,
}

fn progress(bout: &ShownBout) -> Progress {
    Progress {
        round: bout.engine().progress().round,
        human_choices: bout.human_choices(),
        asked_at: bout.humans.question(bout).map(|_| bout.position()),
        is_over: bout.is_over(),
    }
}

fn has_progressed(bout: ShownBout, autosave: Res<Autosave>) -> bool {
    !bout.humans.is_empty() && autosave.progress != Some(progress(&bout))
}

fn start_another_file(_: On<RestartBout>, bout: ShownBout, mut autosave: ResMut<Autosave>) {
    if !bout.humans.is_empty() {
        *autosave = Autosave::default();
    }
}

fn go_on_with(request: On<GoOnWith>, mut commands: Commands) {
    let GoOnWith(file, opened_as) = request.event();
    match open_saved_bout(file, *opened_as, &mut commands) {
        Ok(()) => {
            commands.insert_resource(Autosave { opened_from: Some(file.clone()), ..default() });
        }
        Err(problems) => commands.insert_resource(Toast::new(problems)),
    }
}

fn save_unfinished_bout(
    mut commands: Commands,
    bout: ShownBout,
    folders: Res<UserFolders>,
    playtest: Option<Res<PlaytestFolder>>,
    mut autosave: ResMut<Autosave>,
) {
    autosave.progress = Some(progress(&bout));
    if !bout.humans.have_begun(&bout) {
        return;
    }
    if bout.is_over() {
        // It is in the history now.
        autosave.file.take().map(|file| files::remove(&file));
        return;
    }
    let folder = playtest.as_ref().map_or(&folders.data, |playtest| &playtest.0);
    let file = autosave.file.get_or_insert_with(|| UnfinishedBout::new_file_in(folder)).clone();
    match files::create_folder(folder).map_err(Into::into).and_then(|()| save_bout(&bout, &file)) {
        Ok(()) => _ = autosave.opened_from.take().map(|old| files::remove(&old)),
        Err(problems) => commands.insert_resource(Toast::new(problems)),
    }
}
