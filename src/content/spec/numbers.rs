//! The part of a fighter that differs between the hosts.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{D20Numbers, GurpsNumbers, Overrides};
use crate::combat::Host;
use crate::content::values::ValueTable;

/// The key with which a scenario or a fighter says which game it is of.
pub const HOST: &str = "host";

/// A fighter's numbers. They are written among his other keys, with `host` unless it is the default.
#[derive(Debug, Clone, PartialEq)]
pub enum Numbers {
    ThreeD6(GurpsNumbers),
    D20(Box<D20Numbers>),
}

impl Numbers {
    pub fn gurps(&self) -> Option<&GurpsNumbers> {
        let Self::ThreeD6(numbers) = self else { return None };
        Some(numbers)
    }

    pub fn gurps_mut(&mut self) -> Option<&mut GurpsNumbers> {
        let Self::ThreeD6(numbers) = self else { return None };
        Some(numbers)
    }

    pub fn d20(&self) -> Option<&D20Numbers> {
        let Self::D20(numbers) = self else { return None };
        Some(numbers)
    }
}

impl From<D20Numbers> for Numbers {
    fn from(numbers: D20Numbers) -> Self {
        Self::D20(Box::new(numbers))
    }
}

impl Serialize for Numbers {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        #[derive(Serialize)]
        struct WithHost<'a> {
            host: Host,
            #[serde(flatten)]
            numbers: &'a D20Numbers,
        }

        match self {
            Self::ThreeD6(numbers) => numbers.serialize(serializer),
            Self::D20(numbers) => WithHost { host: Host::D20, numbers }.serialize(serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Numbers {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut values = ValueTable::deserialize(deserializer)?;
        values.retain(|key, _| !Overrides::has_key(key));
        let host = values.shift_remove(HOST).map(Host::deserialize).transpose();
        let numbers = match host.map_err(D::Error::custom)?.unwrap_or_default() {
            Host::ThreeD6 => serde_json::from_value(values.into()).map(Self::ThreeD6),
            Host::D20 => serde_json::from_value(values.into()).map(Self::D20),
        };
        numbers.map_err(D::Error::custom)
    }
}
