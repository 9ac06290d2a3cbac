//! The panels to the left of and under the board: tools, map size, verdict, buttons and problems.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, DragValue, ScrollArea, Ui};
use strum::VariantArray;

use super::tools::{EditorTool, Toolbox};
use super::{
    fair_fight::FairFightDialog, fight_editor::FightEditor, fighter_files::FighterFiles,
    map::MapOutline,
};
use crate::board::{MAX_MAP_SIDE, MapSetting};
use crate::combat::Host;
use crate::content::{FileKind, Problems};
use crate::game::bout::{CurrentBout, HumanSides, OpenBout, OpenedAs};
use crate::game::input::{Controls, InputAction};
use crate::game::library::{ItemAction, ManageItem};
use crate::game::storage::Preferences;
use crate::game::ui::{
    PanelDrawer, PanelSlot, Screen, Toast, UserLibrary, key_button, section, theme, widgets,
};
use crate::game::verdict::{LiveVerdict, VerdictRequest, show_verdict};
use crate::game::workbench::{LIBRARY, Source, WorkKind, Workbench};
use crate::replay::Playthrough;

/// On a narrower board, the buttons do not show their keys.
const WIDTH_FOR_KEYS: f32 = 600.0;

pub(super) fn plugin(app: &mut App) {
    let panels = (show_toolbox, show_editor_buttons, show_problems);
    app.init_resource::<EditorVerdict>()
        .init_resource::<FairFightDialog>()
        .add_systems(EguiPrimaryContextPass, panels.run_if(in_state(Screen::Edit)))
        .add_systems(OnExit(Screen::Edit), |mut verdict: ResMut<EditorVerdict>| {
            verdict.cancel_if_running();
        });
}

/// How the fight goes when the doctrines play it.
#[derive(Resource, Default, Deref, DerefMut)]
struct EditorVerdict {
    #[deref]
    live: LiveVerdict,
    is_against_no_rule: bool,
}

impl EditorVerdict {
    /// Returns the bout that a click asked for.
    fn show(&mut self, ui: &mut Ui, bench: &Workbench, seed: u64) -> Option<OpenBout> {
        if bench.problems().is_some() {
            self.live = default();
            section(ui, "The verdict");
            ui.label(theme::muted("Waits until the problems are mended."));
            return None;
        }
        let design = bench.design();
        let no_rule = bench.rule(&Source::BuiltIn("none".into())).ok();
        let without = no_rule.map(|rule| design.under(rule)).filter(|own| !own.plays_like(design));
        if without.is_some() {
            widgets::square_checkboxes(ui);
            ui.checkbox(&mut self.is_against_no_rule, "With the rule and without");
        }
        let before = without.as_ref().filter(|_| self.is_against_no_rule).unwrap_or(design);
        self.live.update(VerdictRequest::new(before, design, seed));
        show_verdict(ui, &self.live)
    }
}

fn show_toolbox(
    mut commands: Commands,
    mut panels: PanelDrawer,
    controls: Controls,
    mut toolbox: ResMut<Toolbox>,
    mut editor: FightEditor,
    mut verdict: ResMut<EditorVerdict>,
    mut fighter_files: ResMut<FighterFiles>,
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
            show_fighter_picker(ui, &mut toolbox, &editor, &mut fighter_files);
        } else {
            show_map_size(ui, &mut editor);
        }
        ui.separator();
        if let Some(example) = verdict.show(ui, &editor.bench, bout.seed()) {
            commands.trigger(example);
        }
    };
    panels.show(PanelSlot::Left, |ui| _ = ScrollArea::vertical().show(ui, contents))
}

fn show_fighter_picker(
    ui: &mut Ui,
    toolbox: &mut Toolbox,
    editor: &FightEditor,
    fighter_files: &mut FighterFiles,
) {
    section(ui, "Whom to add");
    ui.horizontal(|ui| {
        let list = widgets::drop_down("fighter", &toolbox.new_fighter.name, ui.available_width());
        list.show_ui(ui, |ui| {
            match UserLibrary::pick(ui, FileKind::Fighter, editor.host(), "")
                .map(|source| LIBRARY.fighter(&source))
            {
                Some(Ok(fighter)) => toolbox.new_fighter = fighter,
                Some(Err(problems)) => fighter_files.remarks = vec![problems.to_string()],
                None => {}
            }
        });
    });
    ui.horizontal_wrapped(|ui| {
        let chosen = toolbox.side_in(editor);
        for (index, side) in editor.scenario().sides.iter().enumerate() {
            let name = egui::RichText::new(&side.name).color(theme::side(index));
            if ui.selectable_label(index == chosen, name).clicked() {
                toolbox.side = index;
            }
        }
    });
}

fn show_map_size(ui: &mut Ui, editor: &mut FightEditor) {
    let Some(map) = editor.map() else { return };
    let mut radius = MapOutline::radius_of(map);
    let (mut columns, mut rows) = MapOutline::size_of(map);
    let mut setting = map.setting();
    section(ui, "Size the map");
    egui::Grid::new("map size").show(ui, |ui| {
        ui.label("Hexagon");
        if ui.add(length_field(&mut radius, (MAX_MAP_SIDE - 1) / 2).prefix("radius ")).changed() {
            editor.resize(MapOutline::Hexagon { radius });
        }
        ui.end_row();
        ui.label("Rectangle");
        ui.horizontal(|ui| {
            let wide = ui.add(length_field(&mut columns, MAX_MAP_SIDE).suffix(" wide"));
            let high = ui.add(length_field(&mut rows, MAX_MAP_SIDE).suffix(" high"));
            if wide.changed() || high.changed() {
                editor.resize(MapOutline::Rectangle { columns, rows });
            }
        });
        ui.end_row();
        ui.label("Setting");
        ui.horizontal(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            ui.spacing_mut().button_padding.x = 6.0;
            for &choice in MapSetting::VARIANTS {
                if ui.selectable_value(&mut setting, choice, choice.to_string()).changed() {
                    editor.set_setting(choice);
                }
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
    mut editor: FightEditor,
    mut fair_fight: ResMut<FairFightDialog>,
    bout: Res<CurrentBout>,
) -> Result {
    panels.show(PanelSlot::TurnOrder, |ui| {
        let hint = toolbox.tool.hint(editor.host());
        let hint = match editor.scenario().stages.len() {
            0 | 1 => hint.to_owned(),
            stages => format!("Stage {} of {stages}. {hint}", editor.shown_stage() + 1),
        };
        ui.centered_and_justified(|ui| ui.add(egui::Label::new(theme::muted(hint)).truncate()));
    })?;
    let bench = &mut editor.bench;
    let board = panels.layout.board();
    let is_playable = bench.problems().is_none();
    let fight = bench.opened(WorkKind::Fight).0.clone();
    let mut show_buttons = |ui: &mut egui::Ui| {
        let mut button = |input, label, enabled| {
            let key =
                if board.width() < WIDTH_FOR_KEYS { String::new() } else { controls.key(input) };
            key_button(ui, &key, label, false, enabled).clicked() && enabled
        };
        let play = button(InputAction::Confirm, "Play", is_playable);
        if button(InputAction::Save, "Save", is_playable && fight.is_draft) {
            commands.trigger(ManageItem(fight.item.clone(), ItemAction::SaveEdited));
        }
        if button(InputAction::Undo, "Undo", bench.history().can_undo()) {
            bench.edit(Workbench::undo);
        }
        if button(InputAction::Redo, "Redo", bench.history().can_redo()) {
            bench.edit(Workbench::redo);
        }
        let hint = "How many foes, or how skilled, until the first side is in as much danger \
                    as you want?";
        let ask = ui.add_enabled(is_playable, widgets::big_button("Fair fight…"));
        fair_fight.is_open |= ask.on_hover_text(hint).clicked();
        if let Some(example) = fair_fight.show(ui, bench, bout.seed()) {
            commands.trigger(example);
        }
        if play || controls.just_pressed(InputAction::Confirm) {
            bench.edit(Workbench::end_gesture);
            match Playthrough::new(bench.design().clone(), bout.seed(), 0) {
                Ok(first) => {
                    commands.trigger(OpenBout::new(first, HumanSides::first_side(), OpenedAs::Own));
                }
                Err(problems) => commands.insert_resource(Toast::new(problems.in_words())),
            }
        }
    };
    panels.show_card("editor buttons", egui::Align2::CENTER_BOTTOM, board, |ui| {
        ui.horizontal(|ui| show_buttons(ui));
    })?;
    Ok(())
}

fn show_problems(
    mut panels: PanelDrawer,
    mut editor: FightEditor,
    mut fighter_files: ResMut<FighterFiles>,
    preferences: Res<Preferences>,
) -> Result {
    panels.show(PanelSlot::Bottom, |ui| {
        ui.horizontal(|ui| {
            if ui.button("New fight").clicked() {
                editor
                    .bench
                    .edit(|bench| bench.start_fight(preferences.game.unwrap_or(bench.host())));
            }
            let (label, source) = match editor.host() {
                Host::ThreeD6 => ("Add a character sheet…", "From GURPS Character Sheet"),
                Host::D20 => ("Add from a file…", "A stat block as text or Markdown"),
            };
            let hint = format!(
                "{source}, or a fighter that you have saved. Dropping it on the window works too."
            );
            if ui.button(label).on_hover_text(hint).clicked() {
                fighter_files.ask_to_add(editor.host());
            }
            if let Some(slot) = editor.selected()
                && ui.button("Save the fighter…").clicked()
            {
                fighter_files.ask_to_save(slot, &editor);
            }
        });
        widgets::reserve_scroll_bar(ui);
        ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).show(ui, |ui| {
            match editor.bench.problems().map(Problems::in_words) {
                None => ui.colored_label(theme::FRESH, "Ready to play."),
                Some(problems) => ui.colored_label(theme::SPENT, problems),
            };
            for remark in &fighter_files.remarks {
                ui.colored_label(theme::TIRED, remark);
            }
        });
    })
}
