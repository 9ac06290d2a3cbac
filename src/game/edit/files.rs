//! Starting, opening and saving scenarios, and taking in fighters from files.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::{
    EguiPrimaryContextPass,
    egui::{Label, Ui},
};

use super::{Draft, tools::Toolbox};
use crate::{
    board::Hex,
    content::{Design, Problems, gcs},
    game::{
        Screen,
        layout::Panels,
        path_prompt::{PathPrompt, file_stem},
        theme,
        tuning::LIBRARY,
    },
};

/// What "New" starts from: the least that can be played.
const BLANK: &str = r#"
name = "My scenario"
map = { radius = 5 }
sides = [
    { name = "Heroes", fighters = [{ from = "fi-tor", at = [-3, 0] }] },
    { name = "Foes", fighters = [{ from = "sellsword", at = [3, 0] }] },
]"#;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Files>()
        .add_systems(EguiPrimaryContextPass, dialogue.run_if(in_state(Screen::Edit)));
}

/// What a path is wanted for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Errand {
    Open,
    SaveAs,
    AddFighter,
}

#[derive(Resource, Default)]
pub struct Files {
    request: Option<PathPrompt<Errand>>,
    /// What the last errand had to say: an import's notes, or why a save failed.
    pub remarks: Vec<String>,
}

impl Files {
    pub fn is_asking(&self) -> bool {
        self.request.is_some()
    }

    pub fn ask(&mut self, errand: Errand, draft: &Draft) {
        let file = draft.design().scenario_file().map(|path| path.display().to_string());
        self.request = Some(match errand {
            Errand::Open => PathPrompt::to_read(errand, "Open a scenario"),
            Errand::AddFighter => PathPrompt::to_read(errand, "Add a fighter file or a GCS sheet"),
            Errand::SaveAs => PathPrompt::to_write(
                errand,
                "Save the scenario",
                file.unwrap_or_else(|| file_stem(&draft.scenario().name)),
                "toml",
            ),
        });
    }

    /// Saves to the scenario's own file, and asks if it has none or somebody else has changed it.
    pub fn save(&mut self, draft: &mut Draft) {
        self.remarks.clear();
        let is_contested = draft.was_changed_elsewhere();
        if let Some(path) =
            draft.design().scenario_file().filter(|_| !is_contested).map(Path::to_owned)
        {
            self.remarks
                .extend(draft.save(&path).err().map(|problems| format!("Not saved: {problems}")));
        } else {
            self.ask(Errand::SaveAs, draft);
            if let Some(request) = self.request.as_mut().filter(|_| is_contested) {
                request.warning = Some("That file is no longer what was opened here.".to_owned());
            }
        }
    }

    /// Puts the fighter in a fighter file or a character sheet on the map.
    pub fn add_fighter(
        &mut self,
        path: &Path,
        side: usize,
        draft: &mut Draft,
    ) -> Result<(), Problems> {
        let fighter = if gcs::is_sheet(path) {
            let import = gcs::Import::read(path)?;
            self.remarks = import.remarks().collect();
            import.fighter
        } else {
            LIBRARY.fighter(&path.to_string_lossy())?
        };
        let comrade = draft
            .seats()
            .filter(|(seat, _)| seat.side == side)
            .find_map(|(_, fighter)| fighter.hex());
        draft.enlist(side, fighter, comrade.unwrap_or(Hex::ZERO));
        Ok(())
    }

    fn run(
        &mut self,
        errand: Errand,
        path: &Path,
        side: usize,
        draft: &mut Draft,
    ) -> Result<(), Problems> {
        self.remarks.clear();
        match errand {
            Errand::Open => draft.open_named(path),
            Errand::SaveAs => draft.save(path),
            Errand::AddFighter => self.add_fighter(path, side, draft),
        }
    }
}

fn dialogue(
    mut panels: Panels,
    mut files: ResMut<Files>,
    mut draft: ResMut<Draft>,
    toolbox: Res<Toolbox>,
) -> Result {
    let Some(request) = files.request.take() else { return Ok(()) };
    let side = toolbox.side_in(&draft);
    files.request =
        request.show(&panels.context()?, |errand, path| files.run(errand, &path, side, &mut draft));
    Ok(())
}

/// The row of file buttons, and where the draft stands with its file.
pub fn menu(ui: &mut Ui, files: &mut Files, draft: &mut Draft, on_the_table: &Design) {
    if let Some(Ok(blank)) = ui.button("New").clicked().then(blank) {
        draft.open(blank);
    }
    for (label, errand) in [("Open…", Errand::Open), ("Save as…", Errand::SaveAs)] {
        if ui.button(label).clicked() {
            files.ask(errand, draft);
        }
    }
    if on_the_table != draft.design()
        && ui
            .button("From the table")
            .on_hover_text("Edit the scenario that is being played")
            .clicked()
    {
        draft.open(on_the_table.clone());
    }
    let file = draft
        .design()
        .scenario_file()
        .map_or_else(|| "No file yet".to_owned(), |path| path.display().to_string());
    ui.add(
        Label::new(theme::muted(if draft.is_saved() {
            file
        } else {
            format!("Unsaved changes · {file}")
        }))
        .truncate(),
    );
}

pub fn blank() -> Result<Design, Problems> {
    LIBRARY.scenario_from_text(BLANK)
}
