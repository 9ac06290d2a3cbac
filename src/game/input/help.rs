//! The list of keys, in which each can be changed.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui};
use leafwing_input_manager::prelude::*;

use super::bindings::{GROUPS, Listing};
use super::{Bindings, Input, Key};
use crate::game::layout::Panels;
use crate::game::{theme, widgets};

pub(super) fn plugin(app: &mut App) {
    // Last, so that the key which closes the list is not also heard by what lies under it.
    app.init_resource::<Help>().add_systems(Last, listen).add_systems(EguiPrimaryContextPass, show);
}

#[derive(Resource, Clone, Copy, Debug, Default, PartialEq)]
pub enum Help {
    #[default]
    Closed,
    Open,
    /// Open, and waiting for this input's new key.
    Rebinding(Input),
}

impl Help {
    pub fn is_open(self) -> bool {
        self != Self::Closed
    }
}

fn listen(
    state: Single<&ActionState<Input>>,
    keys: Res<ButtonInput<KeyCode>>,
    layout: Res<crate::game::layout::Layout>,
    mut help: ResMut<Help>,
    mut bindings: ResMut<Bindings>,
) {
    use KeyCode::{ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
    const CTRL: [KeyCode; 4] = [ControlLeft, ControlRight, SuperLeft, SuperRight];
    let asked = state.just_pressed(&Input::Help) && !layout.typing;
    match *help {
        Help::Closed if asked => *help = Help::Open,
        Help::Open if asked || state.just_pressed(&Input::Cancel) => *help = Help::Closed,
        Help::Rebinding(input) => {
            let is_modifier = |code| CTRL.contains(code) || [ShiftLeft, ShiftRight].contains(code);
            if let Some(&code) = keys.get_just_pressed().find(|&code| !is_modifier(code)) {
                if code != KeyCode::Escape {
                    bindings.rebind(input, Key { code, ctrl: keys.any_pressed(CTRL) });
                }
                *help = Help::Open;
            }
        }
        Help::Closed | Help::Open => {}
    }
}

fn show(mut panels: Panels, mut help: ResMut<Help>, mut bindings: ResMut<Bindings>) -> Result {
    if !help.is_open() {
        return Ok(());
    }
    let modal = egui::Modal::new("keys".into()).frame(theme::card().inner_margin(22));
    let shown = modal.show(&panels.context()?, |ui| {
        ui.set_width(960.0);
        widgets::row(ui, theme::heading("Keys"), theme::muted("Click a key to change it"));
        ui.add_space(8.0);
        ui.columns(GROUPS.len(), |columns| {
            for (ui, (title, listings)) in columns.iter_mut().zip(GROUPS) {
                widgets::section(ui, title);
                for listing in listings {
                    key_row(ui, listing, &bindings, &mut help);
                }
            }
        });
        ui.separator();
        ui.label(theme::muted(
            "With the mouse: click a foe to attack and a hex to move. Scroll to zoom, and drag \
             with the right button to pan. Tab walks through the panels' controls.",
        ));
        ui.horizontal(|ui| {
            if ui.button("Close").clicked() {
                *help = Help::Closed;
            }
            let changed = *bindings != Bindings::default();
            if ui.add_enabled(changed, egui::Button::new("Restore the usual keys")).clicked() {
                *bindings = Bindings::default();
            }
        });
    });
    if shown.backdrop_response.clicked() {
        *help = Help::Closed;
    }
    Ok(())
}

fn key_row(
    ui: &mut egui::Ui,
    &(input, default, does): &Listing,
    bindings: &Bindings,
    help: &mut Help,
) {
    let waiting = *help == Help::Rebinding(input);
    let name = if waiting {
        "Press…".to_owned()
    } else {
        bindings.key(input).unwrap_or(default).to_string()
    };
    ui.horizontal(|ui| {
        let button = egui::Button::new(theme::bold(name).size(12.0)).selected(waiting);
        let response = ui.add_sized([84.0, 22.0], button);
        if response.clicked() {
            response.surrender_focus();
            *help = Help::Rebinding(input);
        }
        ui.label(theme::muted(does));
    });
}
