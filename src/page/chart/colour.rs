//! What a colour stands for. Each keeps its meaning in every chart of a page.

/// Both palettes start from Okabe and Ito's colours, which stay distinct to colour-blind readers.
const SIDES: [u32; 4] = [0x00_72b2, 0xe6_9f00, 0x56_b4e9, 0xd5_5e00];
const OTHERS: [u32; 10] = [
    0x00_9e73, 0xcc_79a7, 0x7b_52c9, 0x9a_6a2f, 0xa8_a41a, 0xc0_304a, 0x1f_b5b5, 0xf0_8f7a,
    0x6f_b83a, 0xb0_3ab8,
];
const PLAIN: u32 = 0x7c_8598;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Colour {
    Side(usize),
    /// One of the rulesets or settings that are compared.
    Variant(usize),
    /// For bars, of which each is the next variant.
    EachVariant,
    /// One value of a setting that has a line for each.
    Value(usize),
    /// It stands for nothing.
    Plain,
}

impl Colour {
    /// The colour of the bar in this `row`.
    pub fn in_row(self, row: usize) -> Self {
        if self == Self::EachVariant { Self::Variant(row) } else { self }
    }

    pub fn rgb(self) -> [u8; 3] {
        let colour = match self {
            Self::Side(index) => SIDES[index % SIDES.len()],
            Self::Variant(index) => OTHERS[index % OTHERS.len()],
            // From the other end, so that they are not the variants' colours.
            Self::Value(index) => OTHERS[OTHERS.len() - 1 - index % OTHERS.len()],
            Self::EachVariant | Self::Plain => PLAIN,
        };
        let [_, rgb @ ..] = colour.to_be_bytes();
        rgb
    }

    /// In a heat map of this colour, the colour of a cell that has `share`, and how strongly it
    /// shows, from 0 to 1. A side's map takes its foe's colour where it loses.
    pub fn in_heat_map(self, share: f64) -> (Self, f64) {
        match self {
            Self::Side(_) => (Self::Side(usize::from(share < 0.5)), (share - 0.5).abs() * 2.0),
            _ => (Self::Plain, share),
        }
    }
}
