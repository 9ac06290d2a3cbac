//! Starting, opening and saving scenarios, and taking in fighters from files.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{Button, Label, Ui};

use super::{
    draft::{FighterSlot, ScenarioDraft},
    tools::Toolbox,
};
use crate::board::Hex;
use crate::content::{Design, FighterSpec, FileKind, Problems, gcs};
use crate::game::ui::{FileChooser, PanelDrawer, Screen, Toast, UserLibrary, file_stem_for, theme};
use crate::game::{design::LIBRARY, playtest::ShareDesign};
use crate::platform::files;

/// What "New" starts from: the least that can be played.
const BLANK: &str = r#"
name = "My scenario"
map = { radius = 5 }
sides = [
    { name = "Heroes", fighters = [{ from = "fi-tor", at = [-3, 0] }] },
    { name = "Foes", fighters = [{ from = "sellsword", at = [3, 0] }] },
]"#;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FileActions>()
        .add_systems(EguiPrimaryContextPass, show_file_prompt.run_if(in_state(Screen::Edit)));
}

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileAction {
    Open,
    SaveAs,
    AddFighter,
    SaveFighter(FighterSlot),
}

/// The open request for a path, if there is one, and how the last one went.
#[derive(Resource, Default)]
pub struct FileActions {
    prompt: Option<FileChooser<FileAction>>,
    /// What the last action had to say: an import's notes, or why a save failed.
    pub remarks: Vec<String>,
}

impl FileActions {
    pub fn is_asking(&self) -> bool {
        self.prompt.is_some()
    }

    pub fn ask(&mut self, action: FileAction, draft: &ScenarioDraft) {
        let file = draft.design().scenario_file().map(|path| path.display().to_string());
        let path = file.unwrap_or_else(|| file_stem_for(&draft.scenario().name));
        self.prompt = Some(match action {
            FileAction::Open => FileChooser::to_read(action, "Open a scenario", &["toml"]),
            FileAction::AddFighter => {
                FileChooser::to_read(action, "Add a fighter file or a GCS sheet", &["toml", "gcs"])
            }
            FileAction::SaveAs => {
                FileChooser::to_write(action, "Save the scenario", &path, &["toml"])
            }
            FileAction::SaveFighter(slot) => {
                let name = draft.fighter(slot).map_or("", |fighter| &fighter.name);
                FileChooser::to_write(action, "Save the fighter", &file_stem_for(name), &["toml"])
            }
        });
    }

    /// Saves to the scenario's own file, and asks if it has none or somebody else has changed it.
    /// Returns the confirmation of a save.
    pub fn save(&mut self, draft: &mut ScenarioDraft) -> Option<Toast> {
        self.remarks.clear();
        let was_changed = draft.was_changed_elsewhere();
        if let Some(path) =
            draft.design().scenario_file().filter(|_| !was_changed).map(Path::to_owned)
        {
            self.remarks
                .extend(draft.save(&path).err().map(|problems| format!("Not saved: {problems}")));
            self.remarks.is_empty().then(|| Toast::saved(&path))
        } else {
            self.ask(FileAction::SaveAs, draft);
            if let Some(prompt) = self.prompt.as_mut().filter(|_| was_changed) {
                prompt.warning = Some("That file is no longer what was opened here.".to_owned());
            }
            None
        }
    }

    /// Puts the fighter in a fighter file or a character sheet on the map.
    pub fn add_fighter(
        &mut self,
        path: &Path,
        side: usize,
        draft: &mut ScenarioDraft,
    ) -> Result<(), Problems> {
        let fighter = if gcs::is_sheet(path) {
            let import = gcs::Import::read(path)?;
            self.remarks = import.remarks().collect();
            import.fighter
        } else {
            LIBRARY.fighter(&path.to_string_lossy())?
        };
        let allies = draft.scenario().sides.get(side).map(|side| &side.fighters);
        let ally = allies.into_iter().flatten().find_map(FighterSpec::hex);
        draft.add_fighter(side, fighter, ally.unwrap_or(Hex::ZERO));
        Ok(())
    }
}

fn show_file_prompt(
    mut panels: PanelDrawer,
    mut file_actions: ResMut<FileActions>,
    mut draft: ResMut<ScenarioDraft>,
    toolbox: Res<Toolbox>,
) -> Result {
    let Some(prompt) = file_actions.prompt.take() else { return Ok(()) };
    let side = toolbox.side_in(&draft);
    file_actions.prompt = prompt.show(&panels.context()?, |action, path| {
        file_actions.remarks.clear();
        match action {
            FileAction::Open => draft.open_named(path),
            FileAction::SaveAs => draft.save(path),
            FileAction::SaveFighter(slot) => draft
                .fighter(slot)
                .map_or(Ok(()), |fighter| Ok(files::write(path, fighter.to_toml())?)),
            FileAction::AddFighter => file_actions.add_fighter(path, side, &mut draft),
        }
    });
    Ok(())
}

/// The row of file buttons, and where the draft stands with its file.
pub fn show_file_buttons(
    ui: &mut Ui,
    file_actions: &mut FileActions,
    draft: &mut ScenarioDraft,
    played: &Design,
    commands: &mut Commands,
) {
    if let Some(Ok(blank_design)) = ui.button("New").clicked().then(blank_design) {
        draft.open(blank_design);
    }
    for (label, action) in [("Open…", FileAction::Open), ("Save as…", FileAction::SaveAs)] {
        if ui.button(label).clicked() {
            file_actions.ask(action, draft);
        }
    }
    ui.menu_button("Library", |ui| {
        if let Some(source) = UserLibrary::pick(ui, FileKind::Scenario, "") {
            file_actions.remarks = draft
                .open_named(Path::new(&source))
                .err()
                .iter()
                .map(ToString::to_string)
                .collect();
        }
    });
    if ui.add_enabled(draft.problems().is_none(), Button::new("Share…")).clicked() {
        commands.trigger(ShareDesign(draft.design().clone()));
    }
    if let Some(slot) = draft.selected
        && ui.button("Save the fighter…").clicked()
    {
        file_actions.ask(FileAction::SaveFighter(slot), draft);
    }
    let hint = "Edit the scenario that is being played";
    if played != draft.design() && ui.button("From the table").on_hover_text(hint).clicked() {
        draft.open(played.clone());
    }
    let file = draft.design().scenario_file().map(|path| path.display().to_string());
    let unsaved = if draft.is_saved() { "" } else { "Unsaved changes · " };
    let status = format!("{unsaved}{}", file.as_deref().unwrap_or("No file yet"));
    ui.add(Label::new(theme::muted(status)).truncate());
}

pub fn blank_design() -> Result<Design, Problems> {
    LIBRARY.scenario_from_text(BLANK)
}
