//! A drawing as SVG, on white paper.

use super::drawing::{Drawing, Ink, Point, Shape, TextStyle};
use crate::board::Terrain;
use crate::page::html::escape_html;

pub fn to_svg(title: &str, drawing: &Drawing) -> String {
    let title = escape_html(title);
    let width = Drawing::WIDTH;
    let height = drawing.height;
    let body: String = drawing.shapes.iter().map(|shape| element(shape) + "\n").collect();
    format!(
        r##"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img" font-family="Inter, system-ui, sans-serif">
<title>{title}</title>
<rect width="100%" height="100%" rx="8" fill="#fff"/>
{body}</svg>
"##
    )
}

fn element(shape: &Shape) -> String {
    match shape {
        Shape::Text { at: (x, y), text, style: TextStyle { size, ink, anchor, is_bold } } => {
            let baseline = y + size * 0.35;
            let weight = if *is_bold { r#" font-weight="600""# } else { "" };
            format!(
                r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size}" fill="{}" text-anchor="{anchor}"{weight}>{}</text>"#,
                css(*ink),
                escape_html(text)
            )
        }
        Shape::Rect { corner: (x, y), size: (width, height), ink } => format!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="2" fill="{}"/>"#,
            css(*ink)
        ),
        Shape::Dot { centre: (x, y), radius, ink } => {
            format!(r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{}"/>"#, css(*ink))
        }
        Shape::Line { points, ink, width } => format!(
            r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="{width}" stroke-linejoin="round"/>"#,
            coordinates(points.iter()),
            css(*ink)
        ),
        Shape::Polygon { outline, ink } => {
            format!(r#"<polygon points="{}" fill="{}"/>"#, coordinates(outline.iter()), css(*ink))
        }
        Shape::Band { uprights, ink } => {
            let there = uprights.iter().map(|[top, _]| top);
            let back = uprights.iter().rev().map(|[_, bottom]| bottom);
            let outline = coordinates(there.chain(back));
            format!(r#"<polygon points="{outline}" fill="{}" opacity="0.18"/>"#, css(*ink))
        }
    }
}

fn coordinates<'a>(points: impl Iterator<Item = &'a Point>) -> String {
    points.map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}

fn css(ink: Ink) -> String {
    const PALEST: f64 = 244.0;

    let [red, green, blue] = match ink {
        Ink::Text => [0x1d, 0x23, 0x30],
        Ink::Faint => [0x5b, 0x64, 0x78],
        Ink::Grid => [0xe3, 0xe6, 0xec],
        Ink::Paper => [0xff; 3],
        Ink::Doubt => [0xb0, 0x4a, 0x00],
        Ink::Data(colour) => colour.rgb(),
        Ink::Tint(colour, share) => {
            colour.rgb().map(|full| (PALEST + (f64::from(full) - PALEST) * share).round() as u8)
        }
        Ink::Ground(terrain, _) => ground_colour(terrain),
    };
    format!("#{red:02x}{green:02x}{blue:02x}")
}

fn ground_colour(terrain: Terrain) -> [u8; 3] {
    match terrain {
        Terrain::Open => [238, 236, 229],
        Terrain::Rough => [205, 202, 190],
        Terrain::Mud => [196, 178, 152],
        Terrain::Water => [190, 220, 232],
        Terrain::Ledge => [176, 180, 170],
        Terrain::Wall => [84, 88, 98],
        Terrain::Exit => [196, 228, 190],
    }
}
