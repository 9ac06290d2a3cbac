//! The board's pictures: SVG sheets, rasterised into sprites the first time each is wanted.

use bevy::asset::RenderAssetUsages;
use bevy::ecs::system::SystemParam;
use bevy::image::ImageSampler;
use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::render_resource::{Extent3d, TextureDimension, TextureFormat};
use resvg::{tiny_skia, usvg};

use super::geometry::TILTED;

const SHEETS: [&str; 3] = [
    include_str!("../../../assets/art/terrain.svg"),
    include_str!("../../../assets/art/figures.svg"),
    include_str!("../../../assets/art/marks.svg"),
];

/// The side of the square that each picture is drawn in, in world units.
const CELL: f32 = 128.0;

/// Each mip level is drawn afresh from the vectors, so edges are clean at any zoom without MSAA.
const MIP_SIDES: [u16; 5] = [384, 192, 96, 48, 24];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<ArtCache>();
}

#[derive(Resource)]
struct ArtCache {
    sheets: Vec<usvg::Tree>,
    drawn: HashMap<&'static str, Handle<Image>>,
}

impl Default for ArtCache {
    fn default() -> Self {
        let parse = |svg| {
            usvg::Tree::from_str(svg, &default(), &default()).expect("built-in art is valid SVG")
        };
        Self { sheets: SHEETS.map(parse).into(), drawn: default() }
    }
}

/// Hands out sprites by the `id` of their group in `assets/art`.
#[derive(SystemParam)]
pub struct SpriteArt<'w> {
    cache: ResMut<'w, ArtCache>,
    images: ResMut<'w, Assets<Image>>,
}

impl SpriteArt<'_> {
    /// A picture at the size it was drawn.
    pub fn sprite(&mut self, id: &'static str, color: Color) -> Sprite {
        self.sized(id, color, CELL)
    }

    /// A picture whose whole cell is `side` world units across.
    pub fn sized(&mut self, id: &'static str, color: Color, side: f32) -> Sprite {
        Sprite { image: self.image(id), color, custom_size: Some(Vec2::splat(side)), ..default() }
    }

    /// A picture that was drawn as if from above, lying on the tilted ground.
    pub fn flat(&mut self, id: &'static str, color: Color) -> Sprite {
        Sprite { custom_size: Some(CELL * TILTED.truncate()), ..self.sprite(id, color) }
    }

    pub fn image(&mut self, id: &'static str) -> Handle<Image> {
        let ArtCache { sheets, drawn } = &mut *self.cache;
        let image = drawn.entry(id).or_insert_with(|| {
            let picture = sheets.iter().find_map(|sheet| sheet.node_by_id(id));
            self.images.add(rasterise(picture.unwrap_or_else(|| panic!("no art is called {id}"))))
        });
        image.clone()
    }
}

fn rasterise(picture: &usvg::Node) -> Image {
    let side = u32::from(MIP_SIDES[0]);
    let mut image = Image::new_uninit(
        Extent3d { width: side, height: side, depth_or_array_layers: 1 },
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.data = Some(MIP_SIDES.map(|side| pixels(picture, side)).concat());
    image.texture_descriptor.mip_level_count = side.ilog2() - u32::from(MIP_SIDES[4]).ilog2() + 1;
    image.sampler = ImageSampler::linear();
    image
}

fn pixels(picture: &usvg::Node, side: u16) -> Vec<u8> {
    let mut pixmap = tiny_skia::Pixmap::new(side.into(), side.into()).expect("no side is zero");
    if let Some(bounds) = picture.abs_layer_bounding_box() {
        // resvg moves the picture's corner to the origin; put the origin back in the middle.
        let scale = f32::from(side) / CELL;
        let centred = tiny_skia::Transform::from_scale(scale, scale)
            .pre_translate(bounds.x() + CELL / 2.0, bounds.y() + CELL / 2.0);
        resvg::render_node(picture, centred, &mut pixmap.as_mut());
    }
    pixmap.take_demultiplied()
}
