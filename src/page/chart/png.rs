//! SVG to PNG. A built-in font makes the picture the same everywhere, and the system's fonts supply
//! the characters that it lacks.

use std::sync::{Arc, LazyLock};

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, fontdb};

use crate::content::Problems;

const ZOOM: f32 = 2.0;

static FONTS: LazyLock<Arc<fontdb::Database>> = LazyLock::new(|| {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_data(ttf_inter::REGULAR.to_vec());
    let built_in = fonts.faces().find_map(|face| face.families.first().cloned());
    fonts.load_system_fonts();
    // This font of Apple's has a box for every character, which would hide that one is missing.
    let boxes = fonts.faces().filter(|face| face.post_script_name.contains("LastResort"));
    for id in boxes.map(|face| face.id).collect::<Vec<_>>() {
        fonts.remove_face(id);
    }
    if let Some((name, _language)) = built_in {
        fonts.set_sans_serif_family(name);
    }
    Arc::new(fonts)
});

pub struct Png {
    pub bytes: Vec<u8>,
    /// The characters that no font has, which are drawn as boxes.
    pub missing_characters: Vec<char>,
}

pub fn svg_to_png(svg: &str) -> Result<Png, Problems> {
    let failure = |cause: String| Problems::new(format!("cannot draw the chart: {cause}"));
    let font = usvg::FontdbResolver::new(|| FONTS.clone());
    let resolvers = usvg::Resolvers { font: &font, ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(|error| failure(error.to_string()))?;
    let mut picture = (tree.size().to_int_size().scale_by(ZOOM))
        .and_then(|size| Pixmap::new(size.width(), size.height()))
        .ok_or_else(|| failure("it is too large".into()))?;
    resvg::render(&tree, Transform::from_scale(ZOOM, ZOOM), &mut picture.as_mut());
    let bytes = picture.encode_png().map_err(|error| failure(error.to_string()))?;
    Ok(Png { bytes, missing_characters: missing_characters(tree.root()) })
}

fn missing_characters(group: &usvg::Group) -> Vec<char> {
    /// Every font keeps its box for unknown characters at this index.
    const BOX_GLYPH: u32 = 0;

    let in_node = |node: &usvg::Node| match node {
        usvg::Node::Group(group) => missing_characters(group),
        usvg::Node::Text(text) => {
            let glyphs = text.layouted().iter().flat_map(|span| &span.positioned_glyphs);
            glyphs
                .filter(|glyph| glyph.id.0 == BOX_GLYPH)
                .flat_map(|glyph| glyph.text.chars())
                .collect()
        }
        _ => Vec::new(),
    };
    group.children().iter().flat_map(in_node).collect()
}
