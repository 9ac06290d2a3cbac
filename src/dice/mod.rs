//! Dice expressions, their exact odds, and the seeded streams that roll them.

mod die;
mod expression;
mod loaded;
mod streams;
mod success;

pub use die::Die;
pub use expression::{DiceExpr, MAX_DICE, NotationError};
pub use loaded::{LoadedRoll, LoadedRolls};
pub use streams::{DiceSeed, Generators, Roller, Stream, Streams, add_stream, mix, reseed_dice};
pub use success::{Faces, SuccessDice, SuccessRoll};

/// A modifier as a rulebook prints it: "+2", or "−1" with a true minus sign.
pub fn signed(modifier: i32) -> String {
    format!("{modifier:+}").replace('-', "−")
}

/// Makes a type with `Display` and `FromStr` a string in files, and names its notation in the
/// schema's `format`.
macro_rules! notation {
    ($type:ty, $format:literal) => {
        impl serde::Serialize for $type {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $type {
            fn deserialize<D: serde::Deserializer<'de>>(text: D) -> Result<Self, D::Error> {
                String::deserialize(text)?.parse().map_err(serde::de::Error::custom)
            }
        }

        impl schemars::JsonSchema for $type {
            fn schema_name() -> std::borrow::Cow<'static, str> {
                $format.into()
            }

            fn inline_schema() -> bool {
                true
            }

            fn json_schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
                schemars::json_schema!({ "type": "string", "format": $format })
            }
        }
    };
}
pub(crate) use notation;

/// A seed that is new to a player, and short enough for him to note down.
pub fn random_seed() -> u64 {
    rand::random_range(0..100_000)
}
