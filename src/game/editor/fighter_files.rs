//! Taking in a fighter from a file, a character sheet or a stat block, and saving one.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    fight_editor::{FightEditor, FighterSlot},
    tools::Toolbox,
};
use crate::combat::Host;
use crate::content::{FighterSpec, Import, Problems};
use crate::game::ui::{FileChooser, PanelDrawer, Screen, file_stem_for};
use crate::{game::workbench::LIBRARY, platform::files};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FighterFiles>()
        .add_systems(EguiPrimaryContextPass, show_file_prompt.run_if(in_state(Screen::Edit)));
}

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum FileAction {
    Add,
    AddToSide(usize),
    Save(FighterSlot),
}

/// The open request for a path, if there is one, and how the last one went.
#[derive(Resource, Default)]
pub struct FighterFiles {
    prompt: Option<FileChooser<FileAction>>,
    /// What the last import had to say.
    pub remarks: Vec<String>,
}

impl FighterFiles {
    pub fn ask_to_add(&mut self, host: Host) {
        let (title, extensions): (_, &[_]) = match host {
            Host::ThreeD6 => ("Add a character sheet or a fighter", &["gcs", "toml"]),
            Host::D20 => ("Add a stat block or a fighter", &["txt", "md", "toml"]),
        };
        self.prompt = Some(FileChooser::to_read(FileAction::Add, title, extensions));
    }

    pub fn ask_for_stat_block(&mut self, side: usize) {
        let action = FileAction::AddToSide(side);
        self.prompt = Some(FileChooser::to_read(action, "Add a stat block", &["txt", "md"]));
    }

    pub fn ask_to_save(&mut self, slot: FighterSlot, editor: &FightEditor) {
        let name = file_stem_for(editor.fighter(slot).map_or("", |fighter| &fighter.name));
        let action = FileAction::Save(slot);
        self.prompt = Some(FileChooser::to_write(action, "Save the fighter", &name, &["toml"]));
    }

    /// Puts the fighter who is in a file on the map, on the side that `side_for` gives.
    pub fn add(
        &mut self,
        path: &Path,
        side_for: impl FnOnce(&FighterSpec, &FightEditor) -> usize,
        editor: &mut FightEditor,
    ) -> Result<(), Problems> {
        self.remarks.clear();
        let (remarks, fighter) = if Import::can_read(path) || files::has_extension(path, &["txt"]) {
            let import = Import::read(path)?;
            (import.remarks().collect(), import.fighter)
        } else {
            (Vec::new(), LIBRARY.fighter(&path.to_string_lossy())?)
        };
        editor.add_to_side(side_for(&fighter, editor), fighter)?;
        self.remarks = remarks;
        Ok(())
    }
}

fn show_file_prompt(
    mut panels: PanelDrawer,
    mut fighter_files: ResMut<FighterFiles>,
    mut editor: FightEditor,
    toolbox: Res<Toolbox>,
) -> Result {
    let Some(prompt) = fighter_files.prompt.take() else { return Ok(()) };
    fighter_files.prompt = prompt.show(&panels.context()?, |action, path| match action {
        FileAction::Save(slot) => editor
            .fighter(slot)
            .map_or(Ok(()), |fighter| Ok(files::write(path, fighter.to_toml())?)),
        FileAction::Add => fighter_files.add(
            path,
            |fighter, editor| toolbox.side_for(fighter, editor),
            &mut editor,
        ),
        FileAction::AddToSide(side) => fighter_files.add(path, |_, _| side, &mut editor),
    });
    Ok(())
}
