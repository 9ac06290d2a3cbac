//! The measured figures, as they are saved between runs.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use winded::internals::lab::Standing;
use winded::internals::stats::{Estimate, Unit};

use crate::{FIGURES, Fallible, in_project};

#[derive(Deserialize)]
pub struct Figures {
    /// A checksum of a few bouts of each scorecard, by which to tell that the game has changed since.
    pub fingerprint: BTreeMap<String, u32>,
    pub figures: Vec<Figure>,
}

#[derive(Serialize, Deserialize)]
pub struct Figure {
    /// Its table, a dot, and a name within that.
    pub id: String,
    pub name: String,
    pub is_share: bool,
    pub is_change: bool,
    /// The figure and the ends of its interval, in each style.
    pub styles: Vec<[f64; 3]>,
}

impl Figures {
    pub fn load() -> Fallible<Self> {
        Ok(serde_json::from_str(&std::fs::read_to_string(in_project(FIGURES))?)?)
    }

    /// A line for each figure, so that a change to the file can be read.
    pub fn json(&self) -> Fallible<String> {
        let lines =
            self.figures.iter().map(serde_json::to_string).collect::<Result<Vec<_>, _>>()?;
        let fingerprint = serde_json::to_string(&self.fingerprint)?;
        Ok(format!("{{\"fingerprint\":{fingerprint},\"figures\":[\n{}\n]}}\n", lines.join(",\n")))
    }

    pub fn of_exhibit(&self, exhibit: &str) -> impl Iterator<Item = &Figure> {
        self.figures.iter().filter(move |it| it.id.split('.').next() == Some(exhibit))
    }
}

impl Figure {
    pub fn unit(&self) -> Unit {
        if self.is_share { Unit::Share } else { Unit::Number }
    }

    pub fn estimates(&self) -> Vec<Estimate> {
        self.styles.iter().map(|&[value, low, high]| Estimate { value, low, high }).collect()
    }

    pub fn standing(&self) -> Standing {
        Standing::of(&self.estimates())
    }
}
