//! Words on the board, which stay sharp at any zoom.

use bevy::{prelude::*, sprite::Text2dShadow, text::FontWeight};

use super::{BoardSystems, BoardView};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Startup, load_font).add_systems(Update, sharpen.in_set(BoardSystems::Finish));
}

#[derive(Resource)]
struct BoardFont(Handle<Font>);

/// The height of a text in world units, and its weight.
#[derive(Component)]
pub struct Lettering(f32, FontWeight);

/// Text that sits on a badge. It is heavy because blending thins dark glyphs on a light ground.
pub fn inked(text: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    (Text2d::new(text), TextColor(colour), Lettering(size, FontWeight::BLACK))
}

/// Text that has to be read against any terrain.
pub fn shadowed(text: impl Into<String>, size: f32, colour: Color) -> impl Bundle {
    let shadow = Text2dShadow { offset: Vec2::new(1.0, -1.0), color: Color::BLACK };
    (Text2d::new(text), TextColor(colour), Lettering(size, FontWeight::SEMIBOLD), shadow)
}

fn load_font(mut commands: Commands, mut fonts: ResMut<Assets<Font>>) {
    commands.insert_resource(BoardFont(fonts.add(Font::from_bytes(ttf_inter::REGULAR.into()))));
}

/// Glyphs are rasterised at the size they have on screen, and scaled to undo the camera's zoom.
fn sharpen(
    view: Res<BoardView>,
    font: Res<BoardFont>,
    mut texts: Query<(Ref<Lettering>, &mut TextFont, &mut Transform)>,
) {
    const SMALLEST_PIXELS: f32 = 9.0;
    for (lettering, mut text_font, mut transform) in &mut texts {
        if view.is_changed() || lettering.is_added() {
            let pixels = (lettering.0 * view.magnification()).round().max(SMALLEST_PIXELS);
            let sized = TextFont::from_font_size(pixels).with_font(font.0.clone());
            text_font.set_if_neq(TextFont { weight: lettering.1, ..sized });
            transform.scale = Vec2::splat(view.magnification().recip()).extend(1.0);
        }
    }
}
