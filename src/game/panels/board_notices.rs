//! What a player needs to know of the board just now: what its marks mean, and what is waiting to happen unasked.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Sense, Shape, Ui, vec2};
use strum::VariantArray;

use crate::board::Terrain;
use crate::game::board::{HexMark, Highlights, HoveredHex, PackIntent};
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
    intents: Query<&PackIntent>,
    mut standing: ResMut<StandingOrders>,
    forcing: Option<Res<UserForcesRolls>>,
) -> Result {
    let is_on_board = |mark: &&HexMark| highlights.hexes.iter().any(|(_, shown)| shown == *mark);
    let marks: Vec<_> = HexMark::VARIANTS.iter().filter(is_on_board).collect();
    let ground = hovered.and_then(|hex| describe_ground(bout.setup().map.terrain(hex)?));
    let has_order = standing.is_any_given() && !bout.humans.is_empty();
    let forced = bout.engine().still_loaded().first().filter(|_| forcing.is_some());
    if bout.is_over() || (marks.is_empty() && ground.is_none() && !has_order && forced.is_none()) {
        return Ok(());
    }
    let room = panels.layout.board().with_max_y(panels.layout.clear_of_cards().bottom() + 4.0);
    panels.show_card("board notices", Align2::RIGHT_BOTTOM, room, |ui| {
        ui.set_width(WIDTH);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 16.0;
        if forced.is_some() {
            ui.label(theme::muted("A forced roll is waiting.").color(theme::TIRED));
        }
        if has_order {
            standing.show_given(ui);
        }
        ground.inspect(|&words| _ = ui.label(theme::muted(words).size(12.0).color(theme::TEXT)));
        if intents.iter().any(|intent| intent.part.is_some()) && !marks.is_empty() {
            ui.label(theme::muted("› › ›  where the pack is heading").size(12.0));
        }
        for &mark in marks {
            ui.horizontal(|ui| {
                show_swatch(ui, mark);
                ui.label(theme::muted(mark.meaning()).size(12.0));
            });
        }
    })?;
    Ok(())
}

fn show_swatch(ui: &mut Ui, mark: HexMark) {
    let (rect, _) = ui.allocate_exact_size(vec2(16.0, 16.0), Sense::hover());
    let corner = |at: u8| {
        rect.center()
            + egui::Vec2::angled((f32::from(at) + 0.5) * std::f32::consts::FRAC_PI_3) * 8.0
    };
    let (fill, sign) = match mark {
        HexMark::Walk | HexMark::Retreat => (0.15, ""),
        HexMark::Target => (0.5, ""),
        HexMark::Run => (0.1, "»"),
        HexMark::Threat => (0.0, "//"),
    };
    let colour = mark.colour();
    ui.painter().add(Shape::convex_polygon(
        (0..6).map(corner).collect(),
        colour.gamma_multiply(fill),
        (1.0, colour),
    ));
    ui.painter().text(rect.center(), Align2::CENTER_CENTER, sign, theme::bold_font(10.0), colour);
}

fn describe_ground(terrain: Terrain) -> Option<&'static str> {
    Some(match terrain {
        Terrain::Open => return None,
        Terrain::Rough => "Rough ground: slow going",
        Terrain::Mud => "Mud: slow going",
        Terrain::Water => "Water: slow, and tiring",
        Terrain::Ledge => "A ledge: a tiring climb",
        Terrain::Wall => "A wall: it stops moves and shots",
        Terrain::Exit => "An exit",
    })
}
