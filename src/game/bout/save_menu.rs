//! Saving, exporting and reopening a bout on request.

use std::path::Path;

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};

use super::{
    current::CurrentBout,
    human_sides::HumanSides,
    lifecycle::{OpenBout, OpenedAs},
    shown::ShownBout,
};
use crate::game::input::{Controls, InputAction};
use crate::game::ui::{FileChooser, PanelDrawer, Toast, file_stem_for, in_bout, theme};
use crate::replay::{Playthrough, Replay};
use crate::{content::Problems, narration::Transcript, platform::files};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<BoutFilePrompt>()
        .add_systems(Update, read_save_key.run_if(in_bout))
        .add_systems(EguiPrimaryContextPass, show_bout_file_prompt);
}

#[derive(Clone, Copy, PartialEq)]
enum BoutFileAction {
    Save,
    Export,
    Open,
}

/// The dialogue that is asking for a bout's file, if one is.
#[derive(Resource, Default)]
pub struct BoutFilePrompt(Option<FileChooser<BoutFileAction>>);

impl BoutFilePrompt {
    /// The entries of the top bar's Bout menu.
    pub fn show_menu(&mut self, ui: &mut egui::Ui, bout: &Playthrough) {
        ui.label(theme::muted(format!("Seed {}, bout {}", bout.seed(), bout.index())))
            .on_hover_text("The same seed, bout and choices always give the same dice.");
        for (label, action) in [
            ("Save the bout…", BoutFileAction::Save),
            ("Export it as Markdown…", BoutFileAction::Export),
            ("Open a saved bout…", BoutFileAction::Open),
        ] {
            if ui.button(label).clicked() {
                self.open(action, bout);
                ui.close();
            }
        }
    }

    fn open(&mut self, action: BoutFileAction, bout: &Playthrough) {
        let stem =
            format!("{}-{}-{}", file_stem_for(&bout.setup().name), bout.seed(), bout.index());
        self.0 = Some(match action {
            BoutFileAction::Save => {
                FileChooser::to_write(action, "Save the bout", &stem, &["json"])
            }
            BoutFileAction::Export => {
                FileChooser::to_send(action, "Export the bout as Markdown", &stem, &["md"])
            }
            BoutFileAction::Open => FileChooser::to_read(action, "Open a saved bout", &["json"]),
        });
    }
}

pub fn save_bout(bout: &ShownBout, path: &Path) -> Result<(), Problems> {
    bout.replay_with(&bout.humans).save(path)
}

/// A bout that people left unfinished goes on from there. Any other is watched from its start.
pub fn open_saved_bout(
    path: &Path,
    opened_as: OpenedAs,
    commands: &mut Commands,
) -> Result<(), Problems> {
    const DIVERGED: &str =
        "The rules engine has changed since this was saved, so it is shown from its log.";
    let reopened = Replay::load(path)?.reopen()?;
    if reopened.divergence.is_some() {
        commands.insert_resource(Toast::new(DIVERGED));
    }
    let (playthrough, humans) = reopened.into_bout_and_human_sides();
    let from_the_start = humans.is_empty();
    commands.trigger(OpenBout {
        playthrough,
        humans: HumanSides(humans),
        opened_as,
        from_the_start,
    });
    Ok(())
}

fn read_save_key(controls: Controls, bout: Res<CurrentBout>, mut prompt: ResMut<BoutFilePrompt>) {
    if controls.just_pressed(InputAction::SaveBout) {
        prompt.open(BoutFileAction::Save, &bout);
    }
}

fn show_bout_file_prompt(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut prompt: ResMut<BoutFilePrompt>,
    bout: ShownBout,
) -> Result {
    let Some(open) = prompt.0.take() else { return Ok(()) };
    prompt.0 = open.show(&panels.context()?, |action, path| match action {
        BoutFileAction::Save => save_bout(&bout, path),
        BoutFileAction::Export => Ok(files::write(path, Transcript::of(&bout).markdown())?),
        BoutFileAction::Open => open_saved_bout(path, OpenedAs::Visit, &mut commands),
    });
    Ok(())
}
