//! What a track counts, and how its levels are named.

use super::{LevelSpec, NumberOr, Sum};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum TrackKind<'a> {
    Pool,
    /// Best first.
    Levels(&'a [String]),
    Die,
}

impl TrackKind<'_> {
    /// The levels that have names, best first.
    pub fn level_names(self) -> Vec<String> {
        match self {
            Self::Pool => Vec::new(),
            Self::Levels(levels) => levels.to_vec(),
            Self::Die => {
                let dice = crate::table::DIE_SIZES.iter().rev().map(|sides| format!("d{sides}"));
                dice.chain(["spent".to_owned()]).collect()
            }
        }
    }

    /// The level that `named` stands for, counted from 0 at the bottom. For a die, a number is its
    /// sides, with 0 for spent.
    pub fn level(self, named: &LevelSpec) -> Option<i32> {
        let levels = self.level_names();
        let find =
            |name: &str| levels.iter().rev().position(|known| known == name).map(|at| at as i32);
        match (self, named) {
            (_, NumberOr::Text(name)) => find(name),
            (Self::Pool, &NumberOr::Number(level)) | (Self::Die, &NumberOr::Number(level @ 0)) => {
                Some(level)
            }
            (Self::Die, NumberOr::Number(sides)) => find(&format!("d{sides}")),
            (Self::Levels(_), &NumberOr::Number(level)) => {
                find(&level.to_string())
                    .or((0..levels.len() as i32).contains(&level).then_some(level))
            }
        }
    }

    /// `named` as a sum, if it is no level of this track. Only a pool's level can be any sum. The
    /// others can be given as a share.
    pub fn level_as_sum(self, named: &LevelSpec) -> Option<Sum> {
        let NumberOr::Text(text) = named else { return None };
        let sum: Sum = text.parse().ok().filter(|_| self.level(named).is_none())?;
        (self == Self::Pool || (sum.has_share() && sum.names().next().is_none())).then_some(sum)
    }
}
