//! Words on the board, which stay sharp at any zoom.

use bevy::text::{FontWeight, TextBackgroundColor, TextLayoutInfo};
use bevy::{prelude::*, sprite::Text2dShadow};

use super::{camera::BoardView, schedule::BoardSystems};
use crate::game::ui::{WindowLayout, theme, to_bevy};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, load_font).add_systems(
        Update,
        (scale_text_to_zoom, keep_text_in_view).chain().in_set(BoardSystems::ScaleText),
    );
}

#[derive(Resource)]
struct BoardFont(Handle<Font>);

#[derive(Component)]
struct BoardTextStyle {
    /// In world units.
    height: f32,
    weight: FontWeight,
    /// It is never drawn lower than this many logical pixels, however far off the camera is.
    least_pixels: f32,
}

/// Text that sits on a badge. It is heavy because blending thins dark glyphs on a light ground.
pub fn badge_text(text: impl Into<String>, height: f32, colour: Color) -> impl Bundle {
    let weight = if colour.luminance() < 0.5 { FontWeight::BLACK } else { FontWeight::SEMIBOLD };
    (Text2d::new(text), TextColor(colour), BoardTextStyle { height, weight, least_pixels: 0.0 })
}

/// Text that has to be read against any terrain.
pub fn shadowed_text(text: impl Into<String>, height: f32, colour: Color) -> impl Bundle {
    let shadow = Text2dShadow { offset: Vec2::new(1.0, -1.0), color: Color::BLACK };
    let style = BoardTextStyle { height, weight: FontWeight::SEMIBOLD, least_pixels: 14.0 };
    (Text2d::new(text), TextColor(colour), style, shadow)
}

/// A few words on a dark ground, which can be read over a crowd and never run off the board.
pub fn backed_text(text: &str, height: f32, colour: Color) -> impl Bundle + use<> {
    (shadowed_text(format!(" {text} "), height, colour), TextBackgroundColor(to_bevy(theme::INSET)))
}

fn keep_text_in_view(
    view: Res<BoardView>,
    layout: Res<WindowLayout>,
    mut texts: Query<(&TextLayoutInfo, &mut Transform), With<TextBackgroundColor>>,
) {
    let board = layout.to_pixels(layout.board());
    let [left, right] = [board.min, board.max].map(|corner| view.to_world(corner).x);
    for (text, mut transform) in &mut texts {
        let half = text.size.x * transform.scale.x / 2.0;
        let x = transform.translation.x;
        // Words about somebody who is out of view stay with him.
        if (left..right).contains(&x) {
            transform.translation.x = x.min(right - half).max(left + half);
        }
    }
}

fn load_font(mut commands: Commands, mut fonts: ResMut<Assets<Font>>) {
    commands.insert_resource(BoardFont(fonts.add(Font::from_bytes(ttf_inter::REGULAR.into()))));
}

/// Glyphs are rasterised at the size they have on screen, and scaled to undo the camera's zoom.
fn scale_text_to_zoom(
    view: Res<BoardView>,
    font: Res<BoardFont>,
    mut texts: Query<(Ref<BoardTextStyle>, &mut TextFont, &mut Transform)>,
) {
    const SMALLEST_PIXELS: f32 = 6.0;
    for (style, mut text_font, mut transform) in &mut texts {
        if view.is_changed() || style.is_added() {
            let wanted = (style.height * view.magnification()).max(style.least_pixels);
            let pixels = wanted.round().max(SMALLEST_PIXELS);
            let sized = TextFont::from_font_size(pixels).with_font(font.0.clone());
            text_font.set_if_neq(TextFont { weight: style.weight, ..sized });
            // Smaller text is shrunk further, so that it stays on its badge.
            let shrunk = (wanted / SMALLEST_PIXELS).min(1.0);
            transform.scale = Vec2::splat(shrunk / view.magnification()).extend(1.0);
        }
    }
}
