//! SVG to PNG, with a built-in font so that a machine without fonts draws the same picture.

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{self, fontdb};

use crate::content::Problems;

const ZOOM: f32 = 2.0;

pub fn svg_to_png(svg: &str) -> Result<Vec<u8>, Problems> {
    let failure = |cause: String| Problems::new(format!("cannot draw the chart: {cause}"));
    let font = usvg::FontdbResolver::new(built_in_font);
    let resolvers = usvg::Resolvers { font: &font, ..Default::default() };
    let tree = usvg::Tree::from_str(svg, &usvg::Options::default(), &resolvers)
        .map_err(|error| failure(error.to_string()))?;
    let mut picture = (tree.size().to_int_size().scale_by(ZOOM))
        .and_then(|size| Pixmap::new(size.width(), size.height()))
        .ok_or_else(|| failure("it is too large".into()))?;
    resvg::render(&tree, Transform::from_scale(ZOOM, ZOOM), &mut picture.as_mut());
    picture.encode_png().map_err(|error| failure(error.to_string()))
}

fn built_in_font() -> fontdb::Database {
    let mut fonts = fontdb::Database::new();
    fonts.load_font_data(ttf_inter::REGULAR.to_vec());
    let family = fonts.faces().find_map(|face| face.families.first().cloned());
    if let Some((name, _language)) = family {
        fonts.set_sans_serif_family(name);
    }
    fonts
}
