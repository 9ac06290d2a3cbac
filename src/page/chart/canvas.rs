//! A drawing that grows downwards as a chart is put on it.

use unicode_width::UnicodeWidthStr;

use super::drawing::{Anchor, Drawing, Ink, Point, Shape, TextStyle, Tooltip};
use crate::platform::text::wrap;

pub const LEFT: f64 = 16.0;
pub const RIGHT: f64 = Drawing::WIDTH - LEFT;

impl TextStyle {
    const TITLE: Self = Self { size: 18.0, ..Self::LABEL };
    pub const LABEL: Self =
        Self { size: 14.0, ink: Ink::Text, anchor: Anchor::Start, is_bold: false };
    pub const SMALL: Self = Self { size: 13.0, ink: Ink::Faint, ..Self::LABEL };

    pub fn centred(self) -> Self {
        Self { anchor: Anchor::Middle, ..self }
    }

    pub fn right_aligned(self) -> Self {
        Self { anchor: Anchor::End, ..self }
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

#[derive(Default)]
pub struct Canvas {
    drawing: Drawing,
    /// How far down the drawing has reached.
    pub y: f64,
}

impl Canvas {
    pub fn titled(title: &str, caption: &str) -> Self {
        let mut canvas = Self { drawing: Drawing::default(), y: 12.0 };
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

    /// Says what each colour stands for. A lone one needs no legend.
    pub fn legend<'a>(&mut self, entries: impl ExactSizeIterator<Item = (&'a str, Ink)>) {
        if entries.len() < 2 {
            return;
        }
        let mut x = LEFT;
        for (name, ink) in entries {
            let name = TextStyle::LABEL.truncate(name, RIGHT - LEFT - 18.0);
            let width = TextStyle::LABEL.width(&name) + 18.0;
            if x + width > RIGHT && x > LEFT {
                x = LEFT;
                self.y += 20.0;
            }
            self.rect((x, self.y + 2.0), (12.0, 12.0), ink);
            self.text((x + 18.0, self.y + 8.0), &name, TextStyle::LABEL);
            x += width + 12.0;
        }
        self.y += 28.0;
    }

    /// Draws `text` with its middle at the height of `at`.
    pub fn text(&mut self, at: Point, text: &str, style: TextStyle) {
        self.drawing.shapes.push(Shape::Text { at, text: text.to_owned(), style });
    }

    pub fn rect(&mut self, corner: Point, size: Point, ink: Ink) {
        self.drawing.shapes.push(Shape::Rect { corner, size, ink });
    }

    pub fn dot(&mut self, centre: Point, radius: f64, ink: Ink) {
        self.drawing.shapes.push(Shape::Dot { centre, radius, ink });
    }

    pub fn line(&mut self, points: &[Point], ink: Ink, width: f64) {
        self.drawing.shapes.push(Shape::Line { points: points.to_vec(), ink, width });
    }

    pub fn polygon(&mut self, outline: &[Point], ink: Ink) {
        self.drawing.shapes.push(Shape::Polygon { outline: outline.to_vec(), ink });
    }

    pub fn band(&mut self, uprights: Vec<[Point; 2]>, ink: Ink) {
        self.drawing.shapes.push(Shape::Band { uprights, ink });
    }

    pub fn tooltip(&mut self, corner: Point, size: Point, text: String) {
        self.drawing.tooltips.push(Tooltip { corner, size, text });
    }

    pub fn finish(self) -> Drawing {
        Drawing { height: (self.y + 12.0).ceil(), ..self.drawing }
    }
}
