//! Cones, lines and spheres, on hexes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Feature, hexes};
use crate::board::{Hex, Map};
use crate::combat::{BoutView, Fighter};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema, strum::Display)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum AreaShape {
    Cone,
    Line,
    Sphere,
}

/// Twice the scalar product of two offsets, where neighbours are 1 apart.
fn twice_product(one: Hex, other: Hex) -> i64 {
    let [one, other] = [one, other].map(|hex| [hex.x, hex.y, hex.z()].map(i64::from));
    one.iter().zip(other).map(|(one, other)| one * other).sum()
}

impl Feature {
    /// Whether its area covers `hex`, when it is sent from `origin` towards `aim`. Walls stop it.
    pub fn covers(&self, map: &Map, origin: Hex, aim: Hex, hex: Hex) -> bool {
        let Some(shape) = self.area else { return false };
        let centre = if shape == AreaShape::Sphere { aim } else { origin };
        if centre.distance_to(hex) > hexes(self.size) {
            return false;
        }
        let axis = aim - origin;
        let offset = hex - origin;
        let along = twice_product(axis, offset);
        let [axis_squared, offset_squared] = [axis, offset].map(|own| twice_product(own, own));
        let is_within = match shape {
            AreaShape::Sphere => true,
            // Within 30° of the axis, where the square of the cosine is three quarters.
            AreaShape::Cone => along > 0 && 4 * along * along >= 3 * axis_squared * offset_squared,
            // Within half a hex of the axis.
            AreaShape::Line => {
                along > 0 && 2 * (axis_squared * offset_squared - along * along) <= axis_squared
            }
        };
        is_within && map.in_sight(centre, hex)
    }
}

impl<'a> BoutView<'a> {
    /// Everyone whom the area of `feature` would strike, the dying included.
    pub fn caught_in<'v>(
        &'v self,
        user: &'v Fighter,
        feature: &'v Feature,
        aim: Hex,
    ) -> impl Iterator<Item = &'v Fighter<'a>> {
        self.fighters.iter().filter(move |other| {
            let hex = if other.id == user.id { user.pose.hex } else { other.pose.hex };
            (other.is_fighting() || other.can_be_revived())
                && feature.covers(&self.setup.map, user.pose.hex, aim, hex)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn hexes_covered(area: &str, size: i32) -> usize {
        let feature = serde_json::json!({ "name": "Breath", "area": area, "size": size });
        let feature: Feature = serde_json::from_value(feature).unwrap();
        let map = Map::open(10);
        let is_covered =
            |&(hex, _): &(Hex, _)| feature.covers(&map, Hex::ZERO, Hex::new(3, 0), hex);
        map.hexes().filter(is_covered).count()
    }

    #[test]
    fn an_area_covers_as_many_hexes_as_its_shape_and_size_call_for() {
        assert_eq!(hexes_covered("cone", 15), 1 + 3 + 3);
        assert_eq!(hexes_covered("line", 30), 6);
        assert_eq!(hexes_covered("sphere", 10), 19);
    }
}
