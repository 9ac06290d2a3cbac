//! Hexes, facing, terrain, sight and paths.
//!
//! Hexes are pointy-topped, with `q` growing east and `r` growing south-east.

mod facing;
mod map;
mod path;
mod routes;

pub use facing::{AttackArc, Facing, Pose};
pub use hexx::Hex;
pub use map::{MAX_MAP_SIDE, Map, MapSetting, Terrain};
pub use path::{HexCosts, Occupancy, Path, PathStride, ReachableHexes, Walk};
pub use routes::Routes;

/// Stores a [`Hex`] as `[q, r]`, for `#[serde(with = "axial")]`.
pub mod axial {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use super::Hex;

    #[allow(clippy::trivially_copy_pass_by_ref, reason = "serde sets the signature")]
    pub fn serialize<S: Serializer>(hex: &Hex, serializer: S) -> Result<S::Ok, S::Error> {
        hex.to_array().serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(pair: D) -> Result<Hex, D::Error> {
        <[i16; 2]>::deserialize(pair).map(|[q, r]| Hex::new(q.into(), r.into()))
    }
}
