//! The list of keys, in which each can be changed.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use leafwing_input_manager::prelude::*;

use super::action::InputAction;
use super::bindings::{DEFAULT_BINDINGS, DefaultBinding, KeyBinding, KeyBindings};
use crate::combat::Host;
use crate::game::ui::{PanelDrawer, WindowLayout, theme, widgets};

pub(super) fn plugin(app: &mut App) {
    // Last, so that the key which closes the list does not also act on what lies under it.
    app.init_resource::<KeyList>()
        .init_resource::<KeyListHost>()
        .add_systems(Last, handle_key_list_keys)
        .add_systems(EguiPrimaryContextPass, show_key_list);
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum KeyList {
    #[default]
    Closed,
    Open,
    /// Open, and waiting for this input's new key.
    Rebinding(InputAction),
}

/// The host in whose words the keys are described.
#[derive(Resource, Default)]
pub struct KeyListHost(pub Host);

impl KeyList {
    pub fn is_open(self) -> bool {
        self != Self::Closed
    }
}

fn handle_key_list_keys(
    state: Single<&ActionState<InputAction>>,
    keys: Res<ButtonInput<KeyCode>>,
    layout: Res<WindowLayout>,
    mut key_list: ResMut<KeyList>,
    mut bindings: ResMut<KeyBindings>,
) {
    use KeyCode::{ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
    const CTRL: [KeyCode; 4] = [ControlLeft, ControlRight, SuperLeft, SuperRight];
    let asked = state.just_pressed(&InputAction::Help) && !layout.typing;
    match *key_list {
        KeyList::Closed if asked => *key_list = KeyList::Open,
        KeyList::Open if asked || state.just_pressed(&InputAction::Cancel) => {
            *key_list = KeyList::Closed;
        }
        KeyList::Rebinding(input) => {
            let is_modifier = |code| CTRL.contains(code) || [ShiftLeft, ShiftRight].contains(code);
            if let Some(&code) = keys.get_just_pressed().find(|&code| !is_modifier(code)) {
                if code != KeyCode::Escape {
                    bindings.rebind(input, KeyBinding { code, ctrl: keys.any_pressed(CTRL) });
                }
                *key_list = KeyList::Open;
            }
        }
        KeyList::Closed | KeyList::Open => {}
    }
}

fn show_key_list(
    mut panels: PanelDrawer,
    host: Res<KeyListHost>,
    mut key_list: ResMut<KeyList>,
    mut bindings: ResMut<KeyBindings>,
) -> Result {
    if !key_list.is_open() {
        return Ok(());
    }
    let modal = egui::Modal::new("keys".into()).frame(theme::card().inner_margin(22));
    let shown = modal.show(&panels.context()?, |ui| {
        ui.set_width(940.0);
        ui.spacing_mut().item_spacing.y = 3.0;
        ui.spacing_mut().button_padding.y = 3.0;
        widgets::row(ui, theme::heading("Keys"), theme::muted("Click a key to change it"));
        ui.add_space(8.0);
        ui.columns(DEFAULT_BINDINGS.len(), |columns| {
            for (ui, (title, defaults)) in columns.iter_mut().zip(DEFAULT_BINDINGS) {
                widgets::section(ui, title);
                for &(input, key, usual) in defaults {
                    let own = input.d20_meaning().filter(|_| host.0 == Host::D20);
                    key_row(ui, &(input, key, own.unwrap_or(usual)), &bindings, &mut key_list);
                }
            }
        });
        ui.separator();
        ui.label(theme::muted(
            "With the mouse: click a foe to attack and a hex to move. Scroll to zoom, and drag \
             with the right button to pan. Tab walks through the panels' controls. \
             By touch: tap a foe to see the odds, and again to attack. Hold a button to read about it. \
             Drag to pan, and pinch to zoom.",
        ));
        ui.horizontal(|ui| {
            if ui.button("Close").clicked() {
                *key_list = KeyList::Closed;
            }
            let changed = *bindings != KeyBindings::default();
            if ui.add_enabled(changed, egui::Button::new("Restore the usual keys")).clicked() {
                *bindings = KeyBindings::default();
            }
        });
    });
    if shown.backdrop_response.clicked() {
        *key_list = KeyList::Closed;
    }
    Ok(())
}

fn key_row(
    ui: &mut egui::Ui,
    &(input, _, description): &DefaultBinding,
    bindings: &KeyBindings,
    key_list: &mut KeyList,
) {
    let waiting = *key_list == KeyList::Rebinding(input);
    let key = bindings.key(input).map(|key| key.to_string()).unwrap_or_default();
    let name = if waiting { "Press…".to_owned() } else { key };
    ui.horizontal(|ui| {
        let button = egui::Button::new(theme::bold(name).size(12.0)).selected(waiting);
        let response = ui.add_sized([84.0, 22.0], button);
        if response.clicked() {
            response.surrender_focus();
            *key_list = KeyList::Rebinding(input);
        }
        ui.label(theme::muted(description));
    });
}
