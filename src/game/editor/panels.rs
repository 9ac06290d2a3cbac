//! The panels to the left of and under the board: tools, map size, verdict, buttons and problems.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, DragValue, ScrollArea, Ui};
use strum::VariantArray;

use super::fair_fight::FairFightDialog;
use super::file_actions::{FileAction, FileActions, show_file_buttons};
use super::tools::{EditorTool, Toolbox};
use super::{draft::ScenarioDraft, map::MapOutline, recovery::ScenarioDrafts};
use crate::content::{FileKind, Problems};
use crate::game::bout::{CurrentBout, HumanSides, OpenBout, RestartBout};
use crate::game::design::LIBRARY;
use crate::game::input::{Controls, InputAction};
use crate::game::ui::{
    PanelDrawer, PanelSlot, Screen, Toast, UserLibrary, key_button, section, theme, widgets,
};
use crate::game::verdict::{LiveVerdict, VerdictRequest, show_verdict};
use crate::{board::MAX_MAP_SIDE, replay::Playthrough};

pub(super) fn plugin(app: &mut App) {
    let panels = (show_toolbox, show_editor_buttons, show_problems);
    app.init_resource::<DraftVerdict>()
        .init_resource::<FairFightDialog>()
        .add_systems(EguiPrimaryContextPass, panels.run_if(in_state(Screen::Edit)))
        .add_systems(OnExit(Screen::Edit), |mut verdict: ResMut<DraftVerdict>| {
            verdict.cancel_if_running();
        });
}

/// How the draft goes when the doctrines play it.
#[derive(Resource, Default, Deref, DerefMut)]
struct DraftVerdict(LiveVerdict);

fn open_bout(commands: &mut Commands, bout: Result<Playthrough, Problems>, humans: HumanSides) {
    match bout {
        Ok(playthrough) => commands.trigger(OpenBout::new(playthrough, humans)),
        Err(problems) => commands.insert_resource(Toast::new(problems)),
    }
}

fn show_toolbox(
    mut commands: Commands,
    mut panels: PanelDrawer,
    controls: Controls,
    mut toolbox: ResMut<Toolbox>,
    mut draft: ResMut<ScenarioDraft>,
    mut verdict: ResMut<DraftVerdict>,
    mut file_actions: ResMut<FileActions>,
    bout: Res<CurrentBout>,
) -> Result {
    let contents = |ui: &mut Ui| {
        ui.columns_const(|columns: &mut [Ui; 2]| {
            for (number, &tool) in (0..).zip(EditorTool::VARIANTS) {
                let ui = &mut columns[usize::from(number % 2)];
                let key = controls.key(InputAction::Option(number));
                if key_button(ui, &key, tool.into(), toolbox.tool == tool, true).clicked() {
                    toolbox.tool = tool;
                }
            }
        });
        ui.add_space(6.0);
        if toolbox.tool == EditorTool::Fighter {
            show_fighter_picker(ui, &mut toolbox, &draft, &mut file_actions);
        } else {
            show_map_size(ui, &mut draft);
        }
        ui.separator();
        if draft.problems().is_some() {
            *verdict = default();
            section(ui, "The verdict");
            ui.label(theme::muted("Waits until the problems are mended."));
        } else {
            verdict.update(VerdictRequest::new(draft.design(), draft.design(), bout.seed()));
            if let Some(RestartBout { design, index }) = show_verdict(ui, &verdict) {
                open_bout(&mut commands, Playthrough::new(design, bout.seed(), index), default());
            }
        }
    };
    panels.show(PanelSlot::Left, |ui| _ = ScrollArea::vertical().show(ui, contents))
}

fn show_fighter_picker(
    ui: &mut Ui,
    toolbox: &mut Toolbox,
    draft: &ScenarioDraft,
    file_actions: &mut FileActions,
) {
    section(ui, "Whom to add");
    ui.horizontal(|ui| {
        let list = widgets::drop_down("fighter", &toolbox.new_fighter.name, 110.0);
        list.show_ui(ui, |ui| {
            match UserLibrary::pick(ui, FileKind::Fighter, "")
                .map(|source| LIBRARY.fighter(&source))
            {
                Some(Ok(fighter)) => toolbox.new_fighter = fighter,
                Some(Err(problems)) => file_actions.remarks = vec![problems.to_string()],
                None => {}
            }
        });
        let hint = "A fighter file or a GCS sheet. Dropping one on the window works too.";
        if ui.button("From a file…").on_hover_text(hint).clicked() {
            file_actions.ask(FileAction::AddFighter, draft);
        }
    });
    ui.horizontal_wrapped(|ui| {
        let chosen = toolbox.side_in(draft);
        for (index, side) in draft.scenario().sides.iter().enumerate() {
            let name = egui::RichText::new(&side.name).color(theme::side(index));
            if ui.selectable_label(index == chosen, name).clicked() {
                toolbox.side = index;
            }
        }
    });
}

fn show_map_size(ui: &mut Ui, draft: &mut ScenarioDraft) {
    let Some(map) = draft.map() else { return };
    let (mut radius, (mut columns, mut rows)) =
        (MapOutline::radius_of(map), MapOutline::size_of(map));
    section(ui, "Size the map");
    egui::Grid::new("map size").show(ui, |ui| {
        ui.label("Hexagon");
        if ui.add(length_field(&mut radius, (MAX_MAP_SIDE - 1) / 2).prefix("radius ")).changed() {
            draft.resize(MapOutline::Hexagon { radius });
        }
        ui.end_row();
        ui.label("Rectangle");
        ui.horizontal(|ui| {
            let wide = ui.add(length_field(&mut columns, MAX_MAP_SIDE).suffix(" wide"));
            let high = ui.add(length_field(&mut rows, MAX_MAP_SIDE).suffix(" high"));
            if wide.changed() || high.changed() {
                draft.resize(MapOutline::Rectangle { columns, rows });
            }
        });
    });
}

/// It waits for Enter, or a half-typed number would crop the map on the way to the one that is meant.
fn length_field(hexes: &mut impl egui::emath::Numeric, most: usize) -> DragValue<'_> {
    DragValue::new(hexes)
        .range(1..=most)
        .clamp_existing_to_range(false)
        .speed(0.05)
        .update_while_editing(false)
}

fn show_editor_buttons(
    mut commands: Commands,
    mut panels: PanelDrawer,
    controls: Controls,
    toolbox: Res<Toolbox>,
    mut draft: ResMut<ScenarioDraft>,
    mut fair_fight: ResMut<FairFightDialog>,
    mut file_actions: ResMut<FileActions>,
    bout: Res<CurrentBout>,
) -> Result {
    panels.show(PanelSlot::TurnOrder, |ui| {
        let hint = toolbox.tool.hint();
        ui.centered_and_justified(|ui| ui.label(theme::muted(hint)));
    })?;
    let board = panels.layout.board();
    let is_playable = draft.problems().is_none();
    let mut show_buttons = |ui: &mut egui::Ui| {
        let mut button = |input, label, enabled| {
            key_button(ui, &controls.key(input), label, false, enabled).clicked() && enabled
        };
        let play = button(InputAction::Confirm, "Play", is_playable);
        let save = button(InputAction::Save, "Save", is_playable);
        if button(InputAction::Undo, "Undo", draft.history().can_undo()) {
            draft.undo();
        }
        if button(InputAction::Redo, "Redo", draft.history().can_redo()) {
            draft.redo();
        }
        let hint = "How many foes, or how skilled, until the first side is in as much danger \
                    as you want?";
        let ask = ui.add_enabled(is_playable, widgets::big_button("Fair fight…"));
        fair_fight.is_open |= ask.on_hover_text(hint).clicked();
        if let Some(open) = fair_fight.show(ui, draft.design(), bout.seed()) {
            commands.trigger(open);
        }
        let has_keys = !file_actions.is_asking() && !fair_fight.is_open;
        let pressed = |input| has_keys && controls.just_pressed(input);
        if play || pressed(InputAction::Confirm) {
            let first_bout = Playthrough::new(draft.design().clone(), bout.seed(), 0);
            open_bout(&mut commands, first_bout, HumanSides::first_side());
        } else if (save || pressed(InputAction::Save))
            && let Some(toast) = file_actions.save(&mut draft)
        {
            commands.insert_resource(toast);
        }
    };
    panels.show_card("editor buttons", egui::Align2::CENTER_BOTTOM, board, |ui| {
        ui.horizontal(|ui| show_buttons(ui));
    })?;
    Ok(())
}

fn show_problems(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut draft: ResMut<ScenarioDraft>,
    mut file_actions: ResMut<FileActions>,
    mut recovery: ResMut<ScenarioDrafts>,
    bout: Res<CurrentBout>,
) -> Result {
    panels.show(PanelSlot::Bottom, |ui| {
        ui.horizontal_wrapped(|ui| {
            show_file_buttons(ui, &mut file_actions, &mut draft, bout.design(), &mut commands);
        });
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            recovery.show_offer(ui, &mut draft);
            if draft.problems().is_none() {
                ui.colored_label(theme::FRESH, "Ready to play.");
            }
            for problem in draft.problems().into_iter().flat_map(Problems::iter) {
                ui.colored_label(theme::SPENT, format!("Problem: {problem}"));
            }
            for remark in &file_actions.remarks {
                ui.colored_label(theme::TIRED, remark);
            }
        });
    })
}
