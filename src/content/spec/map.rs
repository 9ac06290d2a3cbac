//! A map as a file describes it: a radius, or a drawing in text.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::board::{Hex, MAX_MAP_SIDE, Map, MapSetting, Terrain};
use crate::content::values::{KeyPath, Problem, Underline};

/// The symbol for each terrain in a drawing.
pub const TERRAIN_SYMBOLS: [(char, Terrain); 7] = [
    ('.', Terrain::Open),
    (':', Terrain::Rough),
    ('%', Terrain::Mud),
    ('~', Terrain::Water),
    ('^', Terrain::Ledge),
    ('#', Terrain::Wall),
    ('E', Terrain::Exit),
];
const SYMBOLS_HELP: &str = "use . open, : rough, % mud, ~ water, ^ ledge, # wall, E exit";
const DEFAULT_RADIUS: u32 = 6;
const MAX_RADIUS: u32 = (MAX_MAP_SIDE as u32 - 1) / 2;

/// The ground: an open hexagon of some radius, or a drawing.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct MapSpec {
    /// Hexes from the centre to the edge of an open hexagon; 6 if there is no drawing either.
    /// A map is at most 128 × 128.
    #[schemars(range(min = 0, max = MAX_RADIUS))]
    pub radius: Option<u32>,
    /// A symbol for each hex, with spaces between, and every other row shifted by one space:
    /// `.` open, `:` rough, `%` mud, `~` water, `^` ledge, `#` wall, `E` exit. Blanks are off the map.
    #[schemars(extend("format" = "drawing"))]
    pub terrain: Option<String>,
    /// The axial `[q, r]` of the drawing's first symbol. If left out, `[0, 0]` is in the middle.
    pub first_hex: Option<[i16; 2]>,
    /// What the ground and the walls are drawn as. A field if left out.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub setting: Option<MapSetting>,
}

/// A symbol of a drawing. Columns count characters, so neighbours in a row are two apart.
struct DrawnSymbol {
    row: i32,
    column: i32,
    symbol: char,
}

impl MapSpec {
    /// The simplest description that gives exactly `map`.
    pub fn of(map: &Map) -> Self {
        let setting = Some(map.setting()).filter(|&setting| setting != MapSetting::default());
        Self { setting, ..Self::of_hexes(map) }
    }

    fn of_hexes(map: &Map) -> Self {
        let radius = map.hexes().map(|(hex, _)| hex.ulength()).max().unwrap_or_default();
        if radius <= MAX_RADIUS && map.hexes().eq(Map::open(radius).hexes()) {
            return Self { radius: Some(radius), ..Self::default() };
        }
        let centred = Self { terrain: Some(draw(map)), ..Self::default() };
        if centred.map().is_ok_and(|drawn| drawn.hexes().eq(map.hexes())) {
            return centred;
        }
        let first_hex = map.hexes().next().map(|(hex, _)| [hex.x as i16, hex.y as i16]);
        Self { first_hex, ..centred }
    }

    /// The map that it describes.
    pub fn map(&self) -> Result<Map, Problem> {
        Ok(self.hexes()?.with_setting(self.setting.unwrap_or_default()))
    }

    fn hexes(&self) -> Result<Map, Problem> {
        let path = KeyPath::of("map");
        match (self.radius, &self.terrain) {
            (Some(_), Some(_)) => {
                let message = "a map has a `radius` or a `terrain` drawing, not both";
                Err(Problem::new(message).at(&path.key("radius")))
            }
            (_, Some(drawing)) => {
                self.parse_drawing(drawing).map_err(|problem| problem.at(&path.key("terrain")))
            }
            (Some(radius), _) if radius > MAX_RADIUS => Err(too_large().at(&path.key("radius"))),
            (radius, _) => Ok(Map::open(radius.unwrap_or(DEFAULT_RADIUS))),
        }
    }

    fn parse_drawing(&self, drawing: &str) -> Result<Map, Problem> {
        let symbols = drawn_symbols(drawing);
        let (Some(first), Some(last)) = (symbols.first(), symbols.last()) else {
            return Err(Problem::new("the map has no hexes"));
        };
        let columns = || symbols.iter().map(|cell| cell.column);
        let left = columns().min().unwrap_or(0);
        let right = columns().max().unwrap_or(0);
        if (last.row - first.row).max((right - left) / 2) >= MAX_MAP_SIDE as i32 {
            return Err(too_large());
        }
        let from_first = |row: i32, column: i32| {
            let down = row - first.row;
            Hex::new((column - first.column - down).div_euclid(2), down)
        };
        let first_hex = match self.first_hex {
            Some([q, r]) => Hex::new(q.into(), r.into()),
            None => -from_first(first.row.midpoint(last.row), left.midpoint(right)),
        };
        let hexes = symbols.iter().map(|&DrawnSymbol { row, column, symbol }| {
            let refuse = |fault: &str, help: &str| {
                let at = format!("row {}, column {}", row + 1, column + 1);
                let problem = Problem::new(format!("{symbol:?}, in {at} of the map, {fault}"));
                Err(problem.help(help).underlining(Underline::Character(row as u16, column as u16)))
            };
            let Some(&(_, terrain)) =
                TERRAIN_SYMBOLS.iter().find(|(known, _)| known.eq_ignore_ascii_case(&symbol))
            else {
                return refuse("is not a terrain", SYMBOLS_HELP);
            };
            if (row + column - first.row - first.column) % 2 != 0 {
                let help = "put a space between symbols, and shift every other row by one space";
                return refuse("falls between two hexes", help);
            }
            Ok((first_hex + from_first(row, column), terrain))
        });
        Ok(Map::new(hexes.collect::<Result<Vec<_>, _>>()?))
    }
}

fn too_large() -> Problem {
    Problem::new(format!("the map is over the limit of {MAX_MAP_SIDE} × {MAX_MAP_SIDE} hexes"))
}

fn drawn_symbols(drawing: &str) -> Vec<DrawnSymbol> {
    let rows = (0..).zip(drawing.lines().map(str::trim_end));
    rows.flat_map(|(row, line)| {
        (0..).zip(line.chars()).map(move |(column, symbol)| DrawnSymbol { row, column, symbol })
    })
    .filter(|cell| !matches!(cell.symbol, ' ' | '\u{a0}'))
    .collect()
}

fn draw(map: &Map) -> String {
    let column = |hex: Hex| 2 * hex.x + hex.y;
    let left = map.hexes().map(|(hex, _)| column(hex)).min().unwrap_or(0);
    let top = map.hexes().next().map_or(0, |(hex, _)| hex.y);
    let mut rows: Vec<String> = Vec::new();
    for (hex, terrain) in map.hexes() {
        let index = (hex.y - top) as usize;
        rows.resize(index + 1, String::new());
        let row = &mut rows[index];
        row.push_str(&" ".repeat((column(hex) - left) as usize - row.len()));
        row.extend(TERRAIN_SYMBOLS.iter().find(|entry| entry.1 == terrain).map(|entry| entry.0));
    }
    rows.join("\n") + "\n"
}
