//! A change to one setting, which can be made again on another design.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::content::{Design, Library, Problems, SettingDifference, is_house_rule_key, value_text};
use crate::fatigue::HouseRule;

pub const LIBRARY: Library = Library::standard();

/// One setting, given a value that its file does not have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tweak {
    pub key: String,
    pub value: Value,
}

impl Tweak {
    /// Whether the two change one setting, or one of them rewrites the house rule that the other is in.
    pub fn overlaps(&self, other: &Self) -> bool {
        let keys = [&self.key, &other.key];
        self.key == other.key
            || (keys.iter().all(|key| is_house_rule_key(key))
                && keys.iter().any(|key| *key == HouseRule::KEY))
    }
}

impl fmt::Display for Tweak {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.key == HouseRule::KEY {
            return f.write_str("The tables of the house rule");
        }
        write!(f, "{} = {}", self.key, value_text(&self.value))
    }
}

impl From<SettingDifference> for Tweak {
    fn from(difference: SettingDifference) -> Self {
        Self { key: difference.key, value: difference.to }
    }
}

pub fn tweaks_between(from: &Design, to: &Design) -> Vec<Tweak> {
    from.differences(to).into_iter().map(Tweak::from).collect()
}

/// `design` with each tweak that leaves it playable, and what was wrong with the last that did not.
pub fn with_tweaks(design: &Design, tweaks: &[Tweak]) -> (Design, Option<Problems>) {
    let (mut design, mut refusal) = (design.clone(), None);
    for Tweak { key, value } in tweaks {
        let mut next = design.clone();
        match next.set_value(key, value.clone()).and_then(|()| next.matchup()) {
            Ok(_) => design = next,
            Err(problems) => refusal = Some(problems),
        }
    }
    (design, refusal)
}
