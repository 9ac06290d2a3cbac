//! An SVG that grows downwards as a chart is drawn on it.

use std::fmt::Write;

use unicode_width::UnicodeWidthStr;

use super::Series;
use crate::{page::html::escape_html, platform::text::wrap};

/// Narrow enough that the labels can still be read on a phone.
const WIDTH: f64 = 560.0;
pub const LEFT: f64 = 16.0;
pub const RIGHT: f64 = WIDTH - LEFT;

pub const TEXT_COLOUR: &str = "#1d2330";
pub const FAINT_COLOUR: &str = "#5b6478";
pub const GRID_COLOUR: &str = "#e3e6ec";

#[derive(Clone, Copy)]
pub struct TextStyle {
    pub size: f64,
    pub colour: &'static str,
    pub anchor: &'static str,
}

impl TextStyle {
    const TITLE: Self = Self { size: 18.0, ..Self::LABEL };
    pub const LABEL: Self = Self { size: 14.0, colour: TEXT_COLOUR, anchor: "start" };
    pub const SMALL: Self = Self { size: 13.0, colour: FAINT_COLOUR, anchor: "start" };

    pub fn centred(self) -> Self {
        Self { anchor: "middle", ..self }
    }

    pub fn right_aligned(self) -> Self {
        Self { anchor: "end", ..self }
    }

    /// A generous estimate, since the reader's browser picks the font.
    pub fn width(self, text: &str) -> f64 {
        text.width() as f64 * self.size * 0.56
    }

    /// `text`, cut short to fit in `room`.
    pub fn truncate(self, text: &str, room: f64) -> String {
        if self.width(text) <= room {
            return text.to_owned();
        }
        let ends = text.char_indices().map(|(end, _)| format!("{}…", &text[..end]));
        ends.take_while(|cut| self.width(cut) <= room).last().unwrap_or_default()
    }
}

pub struct Canvas {
    title: String,
    body: String,
    /// How far down the drawing has reached.
    pub y: f64,
}

impl Canvas {
    pub fn titled(title: &str, caption: &str) -> Self {
        let mut canvas = Self { title: escape_html(title), body: String::new(), y: 12.0 };
        canvas.paragraph(title, TextStyle::TITLE);
        canvas.paragraph(caption, TextStyle::SMALL);
        canvas.y += 8.0;
        canvas
    }

    fn paragraph(&mut self, text: &str, style: TextStyle) {
        for line in wrap(text, ((RIGHT - LEFT) / style.width("n")).ceil() as usize) {
            self.text((LEFT, self.y + style.size * 0.7), &line, style);
            self.y += style.size * 1.4;
        }
    }

    /// Names each series by its colour. A lone series needs no legend.
    pub fn legend(&mut self, series: &[Series]) {
        if series.len() < 2 {
            return;
        }
        let mut x = LEFT;
        for Series { name, colour, .. } in series {
            let name = TextStyle::LABEL.truncate(name, RIGHT - LEFT - 18.0);
            let width = TextStyle::LABEL.width(&name) + 18.0;
            if x + width > RIGHT && x > LEFT {
                x = LEFT;
                self.y += 20.0;
            }
            self.rect((x, self.y + 2.0), (12.0, 12.0), &colour.css());
            self.text((x + 18.0, self.y + 8.0), &name, TextStyle::LABEL);
            x += width + 12.0;
        }
        self.y += 28.0;
    }

    /// Draws `text` with its middle at height `y`.
    pub fn text(
        &mut self,
        (x, y): (f64, f64),
        text: &str,
        TextStyle { size, colour, anchor }: TextStyle,
    ) {
        let baseline = y + size * 0.35;
        let text = escape_html(text);
        self.element(format_args!(
            r#"<text x="{x:.1}" y="{baseline:.1}" font-size="{size}" fill="{colour}" text-anchor="{anchor}">{text}</text>"#
        ));
    }

    pub fn rect(&mut self, (x, y): (f64, f64), (width, height): (f64, f64), fill: &str) {
        self.element(format_args!(
            r#"<rect x="{x:.1}" y="{y:.1}" width="{width:.1}" height="{height:.1}" rx="2" fill="{fill}"/>"#
        ));
    }

    pub fn dot(&mut self, (x, y): (f64, f64), radius: f64, fill: &str) {
        self.element(format_args!(
            r#"<circle cx="{x:.1}" cy="{y:.1}" r="{radius:.1}" fill="{fill}"/>"#
        ));
    }

    pub fn line(&mut self, points: &[(f64, f64)], stroke: &str, width: f64) {
        let points = coordinates(points);
        self.element(format_args!(
            r#"<polyline points="{points}" fill="none" stroke="{stroke}" stroke-width="{width}" stroke-linejoin="round"/>"#
        ));
    }

    pub fn polygon(&mut self, outline: &[(f64, f64)], fill: &str, opacity: f64) {
        let points = coordinates(outline);
        self.element(format_args!(
            r#"<polygon points="{points}" fill="{fill}" opacity="{opacity}"/>"#
        ));
    }

    fn element(&mut self, element: std::fmt::Arguments) {
        writeln!(self.body, "{element}").expect("a string always has room");
    }

    pub fn finish(self) -> String {
        let Self { title, body, y } = self;
        let height = (y + 12.0).ceil();
        format!(
            r##"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}" role="img" font-family="Inter, system-ui, sans-serif">
<title>{title}</title>
<rect width="100%" height="100%" rx="8" fill="#fff"/>
{body}</svg>
"##
        )
    }
}

fn coordinates(points: &[(f64, f64)]) -> String {
    points.iter().map(|(x, y)| format!("{x:.1},{y:.1}")).collect::<Vec<_>>().join(" ")
}
