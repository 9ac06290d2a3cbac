//! Which network a doctrine plays with.

use std::sync::{Arc, LazyLock};
use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};

use super::Network;
use super::inputs::InputLayout;
use crate::ai::{d20, gurps};
use crate::combat::Host;

/// `cargo run --release --no-default-features --example train` writes these files.
macro_rules! built_in {
    ($file:literal, $host:expr) => {{
        static NETWORK: LazyLock<Network> = LazyLock::new(|| {
            let text = include_str!(concat!("../../../assets/corrections/", $file));
            Network::from_text(text, layout_of($host)).expect("the built-in networks are whole")
        });
        &*NETWORK
    }};
}

fn layout_of(host: Host) -> &'static InputLayout {
    match host {
        Host::ThreeD6 => &gurps::INPUT_LAYOUT,
        Host::D20 => &d20::INPUT_LAYOUT,
    }
}

/// The host whose inputs `network` takes.
fn host_of(network: &Network) -> Host {
    if network.takes(layout_of(Host::D20)) { Host::D20 } else { Host::ThreeD6 }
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
    /// What was trained under one host says nothing of the other, so there the standard one is used.
    pub fn network(&self, host: Host) -> Option<&Network> {
        Some(match (self, host) {
            (Self::None, _) => return None,
            (Self::Trained(network), _) if host_of(network) == host => network,
            (Self::Alternate, Host::ThreeD6) => built_in!("alternate.txt", Host::ThreeD6),
            (Self::Alternate, Host::D20) => built_in!("d20-alternate.txt", Host::D20),
            (_, Host::ThreeD6) => built_in!("standard.txt", Host::ThreeD6),
            (_, Host::D20) => built_in!("d20-standard.txt", Host::D20),
        })
    }
}

impl fmt::Display for Correction {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::None => f.write_str("none"),
            Self::Standard => f.write_str("standard"),
            Self::Alternate => f.write_str("alternate"),
            Self::Trained(network) => f.write_str(&network.to_text(layout_of(host_of(network)))),
        }
    }
}

impl FromStr for Correction {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if text.starts_with("network-") {
            // The two hosts' inputs share no name, so the other's weights are read as zeros.
            let mut network = Network::from_text(text, layout_of(Host::D20))?;
            if !network.heeds_any_input() {
                network = Network::from_text(text, layout_of(Host::ThreeD6))?;
            }
            return Ok(Self::Trained(network.into()));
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
