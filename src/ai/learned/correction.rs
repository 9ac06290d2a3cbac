//! Which network a doctrine plays with.

use std::sync::{Arc, LazyLock};
use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::Network;
use crate::ai::gurps::INPUT_LAYOUT;

// `cargo run --release --no-default-features --example train` writes these files.
static STANDARD: LazyLock<Network> =
    LazyLock::new(|| built_in(include_str!("../../../assets/corrections/standard.txt")));
static ALTERNATE: LazyLock<Network> =
    LazyLock::new(|| built_in(include_str!("../../../assets/corrections/alternate.txt")));

fn built_in(text: &str) -> Network {
    Network::from_text(text, &INPUT_LAYOUT).expect("the built-in networks are whole")
}

#[derive(Debug, Clone, PartialEq, Default, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Correction {
    /// The hand-weighted scores alone.
    None,
    #[default]
    Standard,
    /// Trained as the standard one is, from another seed.
    Alternate,
    /// Trained further, on one fight.
    Trained(Arc<Network>),
}

impl Correction {
    pub fn network(&self) -> Option<&Network> {
        match self {
            Self::None => None,
            Self::Standard => Some(&STANDARD),
            Self::Alternate => Some(&ALTERNATE),
            Self::Trained(network) => Some(network),
        }
    }
}

impl fmt::Display for Correction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Standard => f.write_str("standard"),
            Self::Alternate => f.write_str("alternate"),
            Self::Trained(network) => f.write_str(&network.to_text(&INPUT_LAYOUT)),
        }
    }
}

impl FromStr for Correction {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.starts_with("network-") {
            return Ok(Self::Trained(Network::from_text(text, &INPUT_LAYOUT)?.into()));
        }
        let mut named = [Self::None, Self::Standard, Self::Alternate].into_iter();
        named.find(|correction| correction.to_string().eq_ignore_ascii_case(text)).ok_or(
            "it must be \"standard\", \"alternate\", \"none\", or weights that `tactics` has saved",
        )
    }
}

impl TryFrom<String> for Correction {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        text.parse()
    }
}

impl From<Correction> for String {
    fn from(correction: Correction) -> Self {
        correction.to_string()
    }
}

impl JsonSchema for Correction {
    fn schema_name() -> Cow<'static, str> {
        "Correction".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({ "type": "string", "format": "correction" })
    }
}
