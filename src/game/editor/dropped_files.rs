//! Files dropped on the window. Each is opened as what it is.

use std::path::{Path, PathBuf};

use bevy::{ecs::system::SystemParam, prelude::*};

use super::{fight_editor::FightEditor, fighter_files::FighterFiles, tools::Toolbox};
use crate::combat::Host;
use crate::content::{FighterSpec, FileKind, Import, Library, Problems};
use crate::game::bout::{
    AdvanceBout, CurrentBout, HumanSides, OpenBout, OpenedAs, open_saved_bout,
};
use crate::game::storage::{UserFolders, backup};
use crate::game::ui::{Screen, Toast, UserLibrary};
use crate::game::workbench::{LIBRARY, WorkKind};
use crate::game::{library::BackupRequest, playtest::AddResults};
use crate::platform::files::{self, CONTENT_EXTENSIONS, has_extension};
use crate::replay::{Playthrough, Replay};

/// The files that a bout or a player's result can be in.
const RESULT_EXTENSIONS: &[&str] = &["json", "txt", "eml"];

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, open_dropped_files.before(AdvanceBout));
}

#[derive(SystemParam)]
struct FileOpener<'w, 's> {
    commands: Commands<'w, 's>,
    editor: FightEditor<'w, 's>,
    fighter_files: ResMut<'w, FighterFiles>,
    toolbox: Res<'w, Toolbox>,
    bout: Res<'w, CurrentBout>,
    screen: Res<'w, State<Screen>>,
}

fn open_dropped_files(
    mut drops: MessageReader<FileDragAndDrop>,
    mut opener: FileOpener,
    folders: Option<Res<UserFolders>>,
) {
    let paths = drops.read().filter_map(|drop| match drop {
        FileDragAndDrop::DroppedFile { path_buf, .. } => Some(path_buf.clone()),
        _ => None,
    });
    let (mut content, others): (Vec<_>, Vec<_>) =
        paths.partition(|path| has_extension(path, CONTENT_EXTENSIONS) || Import::can_read(path));
    let (bouts, unknown): (Vec<_>, Vec<_>) = others
        .into_iter()
        .partition(|path| has_extension(path, RESULT_EXTENSIONS) || files::is_folder(path));
    if let Some(folders) = folders.filter(|_| !content.is_empty()) {
        content = UserLibrary::take_in(&folders.library, content);
    }
    // Files that come with a scenario are there for it to name.
    let is_scenario = |path: &PathBuf| Library::file_kind(path) == Ok(FileKind::Scenario);
    if content.iter().any(is_scenario) {
        content.retain(is_scenario);
    }
    let mut problems: Vec<_> = unknown.iter().map(|path| unknown_kind(path)).collect();
    problems.extend(opener.open_bouts(bouts).err());
    problems.extend(content.iter().filter_map(|path| opener.open_content(path).err()));
    if !problems.is_empty() {
        opener.editor.bench.try_edit(|_| Err(problems.into_iter().collect()));
    }
}

fn unknown_kind(path: &Path) -> Problems {
    let name = path.file_name().unwrap_or_default().display();
    Problems::new(format!(
        "Winded cannot read “{name}”. It takes rules, fights, saved bouts, players' results, \
         character sheets from GURPS Character Sheet, and d20 stat blocks as text."
    ))
}

impl FileOpener<'_, '_> {
    /// In the editor of a d20 fight, text that holds no result was likelier meant as a stat block.
    fn is_meant_as_stat_block(&self, path: &Path) -> bool {
        **self.screen == Screen::Edit
            && self.editor.host() == Host::D20
            && has_extension(path, &["txt"])
            && Replay::load_all(path).iter().all(Result::is_err)
    }

    fn open_bouts(&mut self, mut paths: Vec<PathBuf>) -> Result<(), Problems> {
        for backup in paths.extract_if(.., |path| backup::is_backup(path)) {
            self.commands.trigger(BackupRequest::BringBack(Some(backup)));
        }
        match &paths[..] {
            [] => {}
            [file] if self.is_meant_as_stat_block(file) => self.add_fighter(file)?,
            // One that is no player's result is to be watched, and not pooled.
            [file] if has_extension(file, &["json"]) && Replay::load(file)?.answers.is_none() => {
                open_saved_bout(file, OpenedAs::Visit, &mut self.commands)?;
            }
            _ => self.commands.trigger(AddResults::Files(paths)),
        }
        Ok(())
    }

    fn open_content(&mut self, path: &Path) -> Result<(), Problems> {
        let shared = LIBRARY.scenario(&path.to_string_lossy()).ok();
        if let Some(design) = shared.filter(|design| design.playtest().is_some()) {
            let first_bout = Playthrough::new(design, self.bout.seed(), 0)?;
            let humans = HumanSides::first_side();
            self.commands.trigger(OpenBout::new(first_bout, humans, OpenedAs::Playtest));
            return Ok(());
        }
        match Library::file_kind(path)? {
            FileKind::Ruleset => return self.open_work(WorkKind::Rule, path),
            FileKind::Scenario => self.open_work(WorkKind::Fight, path)?,
            FileKind::Fighter => self.add_fighter(path)?,
            FileKind::Doctrine => {
                return Err(Problems::new(
                    "That is a doctrine. Pick it for a side, in the editor.",
                ));
            }
        }
        self.commands.set_state(Screen::Edit);
        Ok(())
    }

    fn add_fighter(&mut self, path: &Path) -> Result<(), Problems> {
        let side_for =
            |fighter: &FighterSpec, editor: &FightEditor| self.toolbox.side_for(fighter, editor);
        self.fighter_files.add(path, side_for, &mut self.editor)
    }

    fn open_work(&mut self, kind: WorkKind, path: &Path) -> Result<(), Problems> {
        self.editor.bench.edit(|bench| bench.manage(kind, |shelf| shelf.open_file(path)))?;
        let title = &self.editor.bench.opened(kind).0.title;
        self.commands
            .insert_resource(Toast::good_news(format!("The open {kind} is now “{title}”.")));
        Ok(())
    }
}
