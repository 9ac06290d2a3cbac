//! A chart as plain shapes, which the SVG writer and the window both paint.

use super::Colour;
use crate::board::{MapSetting, Terrain};

/// Across and down from the top left corner.
pub type Point = (f64, f64);

#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub height: f64,
    /// From the back to the front.
    pub shapes: Vec<Shape>,
    pub tooltips: Vec<Tooltip>,
}

impl Drawing {
    /// Narrow enough that the labels can still be read on a phone.
    pub const WIDTH: f64 = 560.0;
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// The middle of its height is at `at`.
    Text {
        at: Point,
        text: String,
        style: TextStyle,
    },
    Rect {
        corner: Point,
        size: Point,
        ink: Ink,
    },
    Dot {
        centre: Point,
        radius: f64,
        ink: Ink,
    },
    Line {
        points: Vec<Point>,
        ink: Ink,
        width: f64,
    },
    /// It must be convex.
    Polygon {
        outline: Vec<Point>,
        ink: Ink,
    },
    /// A faint area between two lines, given as the two ends of each of its uprights.
    Band {
        uprights: Vec<[Point; 2]>,
        ink: Ink,
    },
}

/// What a shape's colour means. A page is light and the window is dark, so each picks its own.
#[derive(Clone, Copy, Debug)]
pub enum Ink {
    Text,
    Faint,
    Grid,
    /// For text on a strong colour.
    Paper,
    /// A warning that a figure may not be relied on.
    Doubt,
    Data(Colour),
    /// The paper, with this share of a colour mixed in.
    Tint(Colour, f64),
    Ground(Terrain, MapSetting),
}

#[derive(Clone, Copy, Debug)]
pub struct TextStyle {
    pub size: f64,
    pub ink: Ink,
    pub anchor: Anchor,
    pub is_bold: bool,
}

/// Which part of a text is at its point. Each is displayed as SVG's word for it.
#[derive(Clone, Copy, Debug, strum::Display)]
#[strum(serialize_all = "lowercase")]
pub enum Anchor {
    Start,
    Middle,
    End,
}

/// What pointing at a part of the chart says.
#[derive(Clone, Debug)]
pub struct Tooltip {
    pub corner: Point,
    pub size: Point,
    pub text: String,
}
