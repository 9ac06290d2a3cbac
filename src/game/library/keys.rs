//! The keys that undo, redo and save, on every screen that changes a rule or a fight.

use bevy::prelude::*;

use super::item_action::{ItemAction, ManageItem};
use crate::game::bout::AdvanceBout;
use crate::game::input::{Controls, InputAction};
use crate::game::ui::{Screen, Toast, WindowLayout};
use crate::game::workbench::{WorkKind, Workbench, WorkbenchWriter};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, read_keys.run_if(not(in_state(Screen::Start))).before(AdvanceBout));
}

fn read_keys(
    mut commands: Commands,
    controls: Controls,
    mut bench: WorkbenchWriter,
    screen: Res<State<Screen>>,
    layout: Res<WindowLayout>,
) {
    if controls.just_pressed(InputAction::Undo) {
        bench.edit(Workbench::undo);
    } else if controls.just_pressed(InputAction::Redo) {
        bench.edit(Workbench::redo);
    } else if controls.just_pressed(InputAction::Save) {
        // An editor saves only what it edits.
        let (kinds, action): (&[_], _) = match **screen {
            Screen::Edit => (&[WorkKind::Fight], ItemAction::SaveEdited),
            _ if layout.is_writing_rule => (&[WorkKind::Rule], ItemAction::Save),
            _ => (&WorkKind::ALL, ItemAction::Save),
        };
        let entries = kinds.iter().map(|&kind| &bench.opened(kind).0);
        let drafts: Vec<_> = entries.filter(|entry| entry.is_draft).collect();
        if drafts.is_empty() {
            commands.insert_resource(Toast::new("There are no changes to save."));
        }
        for draft in drafts {
            commands.trigger(ManageItem(draft.item.clone(), action));
        }
    }
}
