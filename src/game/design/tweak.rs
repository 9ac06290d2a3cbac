//! A change to one setting, which can be made again on another design.

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::content::{Design, Library, Problems, SettingDifference};

pub const LIBRARY: Library = Library::standard();

/// One setting, given a value that its file does not have.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tweak {
    pub key: String,
    pub value: Value,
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
