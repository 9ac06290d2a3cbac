//! The panel on the right: the whole fight, or the selected fighter.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::ScrollArea};

use super::{fight_controls, fight_editor::FightEditor, fighter_controls};
use crate::game::ui::{PanelDrawer, PanelSlot, Screen, widgets};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_inspector.run_if(in_state(Screen::Edit)));
}

fn show_inspector(
    mut commands: Commands,
    mut panels: PanelDrawer,
    mut editor: FightEditor,
) -> Result {
    panels.show(PanelSlot::Right, |ui| {
        widgets::reserve_scroll_bar(ui);
        // A fighter is shown from his top, however far down the fight had been scrolled.
        let area = ScrollArea::vertical().id_salt(editor.selected().is_some()).auto_shrink(false);
        area.show(ui, |ui| match editor.selected() {
            Some(slot) => fighter_controls::show(ui, &mut editor, slot),
            None => fight_controls::show(ui, &mut editor, &mut commands),
        });
    })
}
