//! What a player needs to know of the board just now: the hex that he points at, and what is waiting to happen unasked.

use bevy::prelude::*;
use bevy_egui::{EguiPrimaryContextPass, egui::Align2};

use crate::board::Terrain;
use crate::combat::Host;
use crate::game::board::{HexMark, Highlights, HoveredHex};
use crate::game::ui::{PanelDrawer, has_bout_controls, theme};
use crate::game::{
    bout::{ShownBout, UserForcesRolls},
    orders::StandingOrders,
};

const WIDTH: f32 = 190.0;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_board_notices.run_if(has_bout_controls));
}

fn show_board_notices(
    mut panels: PanelDrawer,
    bout: ShownBout,
    highlights: Res<Highlights>,
    hovered: Res<HoveredHex>,
    mut standing: ResMut<StandingOrders>,
    forcing: Option<Res<UserForcesRolls>>,
) -> Result {
    let host = bout.setup().host();
    // In a d20 bout, the card of a move says whom it provokes.
    let is_threatened =
        host == Host::ThreeD6 && highlights.hexes.iter().any(|&(_, mark)| mark == HexMark::Threat);
    let threat = is_threatened.then_some("A foe could strike here");
    let ground = hovered.and_then(|hex| describe_ground(bout.setup().map.terrain(hex)?, host));
    let has_order = standing.is_any_given() && !bout.humans.is_empty();
    let forced = bout.engine().still_loaded().first().filter(|_| forcing.is_some());
    if bout.is_over() || (threat.is_none() && ground.is_none() && !has_order && forced.is_none()) {
        return Ok(());
    }
    let room = panels.layout.board().with_max_y(panels.layout.clear_of_cards().bottom() + 4.0);
    panels.show_card("board notices", Align2::RIGHT_BOTTOM, room, |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 2.0;
        if forced.is_some() {
            ui.label(theme::muted("A forced roll is waiting.").color(theme::TIRED));
        }
        if has_order {
            standing.show_given(ui, host);
        }
        for words in ground.into_iter().chain(threat) {
            ui.label(theme::muted(words).size(12.0).color(theme::TEXT));
        }
    })?;
    Ok(())
}

fn describe_ground(terrain: Terrain, host: Host) -> Option<&'static str> {
    Some(match terrain {
        Terrain::Open => return None,
        Terrain::Rough | Terrain::Mud if host == Host::D20 => "Difficult terrain: double cost",
        Terrain::Water if host == Host::D20 => "Water: difficult, and tiring",
        Terrain::Rough => "Rough ground: slow going",
        Terrain::Mud => "Mud: slow going",
        Terrain::Water => "Water: slow, and tiring",
        Terrain::Ledge => "A ledge: a tiring climb",
        Terrain::Wall => "A wall: it stops moves and shots",
        Terrain::Exit => "An exit",
    })
}
