//! Taking in a fighter from a file or a character sheet, and saving one.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use super::{
    fight_editor::{FightEditor, FighterSlot},
    tools::Toolbox,
};
use crate::board::Hex;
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
    pub fn ask_to_add(&mut self) {
        let title = "Add a character sheet or a fighter";
        self.prompt = Some(FileChooser::to_read(FileAction::Add, title, &["gcs", "toml"]));
    }

    pub fn ask_to_save(&mut self, slot: FighterSlot, editor: &FightEditor) {
        let name = file_stem_for(editor.fighter(slot).map_or("", |fighter| &fighter.name));
        let action = FileAction::Save(slot);
        self.prompt = Some(FileChooser::to_write(action, "Save the fighter", &name, &["toml"]));
    }

    /// Puts the fighter in a fighter file or a character sheet on the map.
    pub fn add(
        &mut self,
        path: &Path,
        side: usize,
        editor: &mut FightEditor,
    ) -> Result<(), Problems> {
        self.remarks.clear();
        let fighter = if Import::can_read(path) {
            let import = Import::read(path)?;
            self.remarks = import.remarks().collect();
            import.fighter
        } else {
            LIBRARY.fighter(&path.to_string_lossy())?
        };
        let allies = editor.scenario().sides.get(side).map(|side| &side.fighters);
        let ally = allies.into_iter().flatten().find_map(FighterSpec::hex);
        editor.add_fighter(side, fighter, ally.unwrap_or(Hex::ZERO));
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
    let side = toolbox.side_in(&editor);
    fighter_files.prompt = prompt.show(&panels.context()?, |action, path| match action {
        FileAction::Save(slot) => editor
            .fighter(slot)
            .map_or(Ok(()), |fighter| Ok(files::write(path, fighter.to_toml())?)),
        FileAction::Add => fighter_files.add(path, side, &mut editor),
    });
    Ok(())
}
