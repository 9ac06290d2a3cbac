//! The board at one moment: drawn in a chart, or set in text.

use std::collections::BTreeMap;

use super::Colour;
use super::canvas::{Canvas, LEFT, RIGHT};
use super::drawing::{Ink, Point, TextStyle};
use crate::board::{Facing, Hex, Map, MapSetting, Pose, Terrain};
use crate::content::TERRAIN_SYMBOLS;
use crate::platform::text::printable;

/// The distance between two neighbouring hexes, unless the map would not fit.
const WIDEST_HEX: f64 = 40.0;
/// How far apart the rows are, where neighbouring hexes are 1 apart.
const ROW_HEIGHT: f64 = 0.866;
const KEY_ROW_HEIGHT: f64 = 22.0;

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct BoardPicture {
    hexes: Vec<Ground>,
    #[serde(default)]
    setting: MapSetting,
    /// By side, and then by name.
    pub tokens: Vec<Token>,
}

/// One hex of the board.
#[derive(Clone, Copy, Debug, serde::Serialize, serde::Deserialize)]
struct Ground(#[serde(with = "crate::board::axial")] Hex, Terrain);

/// A fighter on the board.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct Token {
    pub pose: Pose,
    pub side: usize,
    pub is_down: bool,
    /// Up to three ASCII letters and digits that tell him from the others.
    pub mark: String,
    /// His name, and what shape he is in.
    pub label: String,
}

impl BoardPicture {
    pub fn new(map: &Map, tokens: Vec<Token>) -> Self {
        let hexes = map.hexes().map(|(hex, terrain)| Ground(hex, terrain)).collect();
        Self { hexes, setting: map.setting(), tokens }
    }

    /// Only the part of the map that is within `margin` hexes of where the fighters are.
    pub fn cropped(mut self, margin: i32) -> Self {
        let [left, top, right, bottom] = bounds(self.tokens.iter().map(|token| token.pose.hex));
        self.hexes.retain(|&Ground(hex, _)| {
            (left - 2 * margin - 1..=right + 2 * margin + 1).contains(&column(hex))
                && (top - margin..=bottom + margin).contains(&hex.y)
        });
        self
    }

    /// The width and the height, where neighbouring hexes are 1 apart.
    fn size(&self) -> [f64; 2] {
        let [left, top, right, bottom] = self.bounds();
        [f64::from(right - left) / 2.0 + 1.0, f64::from(bottom - top) * ROW_HEIGHT + 1.2]
    }

    /// Gives the centre of any hex, in the units of [`Self::size`] and from the top left corner.
    fn centres(&self) -> impl Fn(Hex) -> [f64; 2] + use<> {
        let [left, top, ..] = self.bounds();
        move |hex| {
            [f64::from(column(hex) - left) / 2.0 + 0.5, f64::from(hex.y - top) * ROW_HEIGHT + 0.6]
        }
    }

    /// The point `distance` from a hex's centre, so many `sides` clockwise from east.
    fn towards([x, y]: [f64; 2], sides: f64, distance: f64) -> [f64; 2] {
        let (down, across) = libm::sincos(sides * std::f64::consts::FRAC_PI_3);
        [x + across * distance, y + down * distance]
    }

    /// The corners of the hex at `centre`, a little inside it so that a gap outlines it.
    fn corners(centre: [f64; 2]) -> [[f64; 2]; 6] {
        std::array::from_fn(|corner| Self::towards(centre, corner as f64 + 0.5, 0.55))
    }

    /// The fallen first, so that whoever stands over one is drawn on top.
    fn tokens_in_drawing_order(&self) -> impl Iterator<Item = &Token> {
        let each = |is_down| self.tokens.iter().filter(move |token| token.is_down == is_down);
        each(true).chain(each(false))
    }

    /// Each kind of ground that is in the picture, but for open ground, with its name.
    fn terrain_key(&self) -> impl Iterator<Item = (Terrain, String)> {
        let kinds = TERRAIN_SYMBOLS.into_iter().map(|(_, terrain)| terrain);
        kinds
            .filter(|&kind| {
                kind != Terrain::Open
                    && self.hexes.iter().any(|&Ground(_, terrain)| terrain == kind)
            })
            .map(|kind| (kind, format!("{kind:?}")))
    }

    /// The map in the symbols of a scenario file, then who each mark is.
    pub fn text(&self) -> Vec<String> {
        let symbol = |terrain| {
            TERRAIN_SYMBOLS.iter().find(|pair| pair.1 == terrain).map_or('.', |pair| pair.0)
        };
        let ground =
            self.hexes.iter().map(|&Ground(hex, terrain)| (hex, format!(" {}", symbol(terrain))));
        let fighters = self.tokens_in_drawing_order().map(|token| (token.pose.hex, token.text()));
        let cells: BTreeMap<_, _> =
            ground.chain(fighters).map(|(hex, text)| ((hex.y, column(hex)), text)).collect();
        let [left, top, _, bottom] = self.bounds();
        let mut rows = vec![String::new(); (bottom - top + 1) as usize];
        for ((y, column), text) in cells {
            let row = &mut rows[(y - top) as usize];
            let start = 2 * (column - left) as usize;
            *row = format!("{row:start$}{text}");
        }
        let key =
            self.tokens.iter().map(|token| format!("{:3} {}", token.mark, printable(&token.label)));
        rows.into_iter().chain(key).collect()
    }

    pub(super) fn draw(&self, canvas: &mut Canvas) {
        let [width, height] = self.size();
        let centre_of = self.centres();
        let scale = WIDEST_HEX.min((RIGHT - LEFT) / width);
        let left = LEFT.midpoint(RIGHT) - width * scale / 2.0;
        let top = canvas.y;
        let on_canvas = |[x, y]: [f64; 2]| (left + x * scale, top + y * scale);
        self.draw_ground(canvas, on_canvas);
        for token in self.tokens_in_drawing_order() {
            let centre = centre_of(token.pose.hex);
            if !token.is_down {
                canvas.polygon(&token.pointer(centre).map(on_canvas), Ink::Data(token.colour()));
            }
            token.draw(canvas, on_canvas(centre), Token::RADIUS * scale);
        }
        canvas.y += height * scale + 8.0;
        self.draw_key(canvas);
    }

    /// The map with no words, and a mark at the hex of each of `fighters` in the colour of his side.
    #[cfg(feature = "window")]
    pub fn miniature(&self, fighters: impl Iterator<Item = (Hex, usize)>) -> super::Drawing {
        /// On a large map, a mark is larger than its hex so that it can still be seen.
        const SMALLEST_RADIUS: f64 = 7.0;

        let [width, height] = self.size();
        let scale = super::Drawing::WIDTH / width;
        let on_canvas = |[x, y]: [f64; 2]| (x * scale, y * scale);
        let mut canvas = Canvas::default();
        self.draw_ground(&mut canvas, on_canvas);
        let centre_of = self.centres();
        let radius = (Token::RADIUS * scale).max(SMALLEST_RADIUS);
        for (hex, side) in fighters {
            let (x, y) = on_canvas(centre_of(hex));
            let ink = Ink::Data(Colour::Side(side));
            // The sides differ in shape too, for those who cannot tell their colours apart.
            if side.is_multiple_of(2) {
                canvas.dot((x, y), radius, ink);
            } else {
                let tip = radius * 1.2;
                canvas.polygon(&[(x, y - tip), (x + tip, y), (x, y + tip), (x - tip, y)], ink);
            }
        }
        canvas.y = height * scale;
        canvas.finish()
    }

    fn draw_ground(&self, canvas: &mut Canvas, on_canvas: impl Fn([f64; 2]) -> Point) {
        let centre_of = self.centres();
        for &Ground(hex, terrain) in &self.hexes {
            let outline = Self::corners(centre_of(hex)).map(&on_canvas);
            canvas.polygon(&outline, Ink::Ground(terrain, self.setting));
        }
    }

    fn draw_key(&self, canvas: &mut Canvas) {
        let width = (RIGHT - LEFT) / 2.0;
        let top = canvas.y + KEY_ROW_HEIGHT / 2.0;
        let place = |at: usize| {
            (LEFT + 10.0 + (at % 2) as f64 * width, top + (at / 2) as f64 * KEY_ROW_HEIGHT)
        };
        let label = |canvas: &mut Canvas, (x, y), text: &str| {
            canvas.text(
                (x + 15.0, y),
                &TextStyle::SMALL.truncate(text, width - 10.0),
                TextStyle::SMALL,
            );
            canvas.y = y + KEY_ROW_HEIGHT / 2.0;
        };
        for (at, token) in self.tokens.iter().enumerate() {
            token.draw(canvas, place(at), 10.0);
            label(canvas, place(at), &token.label);
        }
        for (at, (terrain, name)) in (self.tokens.len()..).zip(self.terrain_key()) {
            let (x, y) = place(at);
            canvas.rect((x - 8.0, y - 8.0), (16.0, 16.0), Ink::Ground(terrain, self.setting));
            label(canvas, (x, y), &name);
        }
    }

    fn bounds(&self) -> [i32; 4] {
        bounds(self.hexes.iter().map(|&Ground(hex, _)| hex))
    }
}

impl Token {
    /// In the units of [`BoardPicture::size`].
    const RADIUS: f64 = 0.36;

    fn colour(&self) -> Colour {
        if self.is_down { Colour::Plain } else { Colour::Side(self.side) }
    }

    /// A triangle that shows which way he faces.
    fn pointer(&self, centre: [f64; 2]) -> [[f64; 2]; 3] {
        let facing = f64::from(self.pose.facing as u8);
        [(-0.7, Self::RADIUS), (0.0, 0.54), (0.7, Self::RADIUS)]
            .map(|(aside, distance)| BoardPicture::towards(centre, facing + aside, distance))
    }

    fn draw(&self, canvas: &mut Canvas, centre: (f64, f64), radius: f64) {
        let [fill, ink] = if self.is_down {
            [Ink::Tint(Colour::Plain, 0.3), Ink::Faint]
        } else {
            [Ink::Data(self.colour()), Ink::Paper]
        };
        canvas.dot(centre, radius, fill);
        canvas.text(
            centre,
            &self.mark,
            TextStyle { size: radius, ink, ..TextStyle::LABEL.centred() },
        );
    }

    fn text(&self) -> String {
        let arrow = match self.pose.facing {
            _ if self.is_down => '×',
            Facing::East => '→',
            Facing::SouthEast => '↘',
            Facing::SouthWest => '↙',
            Facing::West => '←',
            Facing::NorthWest => '↖',
            Facing::NorthEast => '↗',
        };
        format!("{}{arrow}", self.mark)
    }
}

/// Neighbours in a row are two columns apart, since every other row is shifted by half a hex.
fn column(hex: Hex) -> i32 {
    2 * hex.x + hex.y
}

/// The first column, the top row, the last column and the bottom row.
fn bounds(hexes: impl Iterator<Item = Hex>) -> [i32; 4] {
    let each = hexes.map(|hex| [column(hex), hex.y, column(hex), hex.y]);
    each.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
        .unwrap_or_default()
}
