//! The limits on how large the rules can make a fighter's table.

use crate::combat::FatigueRule;
use crate::content::values::{KeyPath, Problem, Problems};
use crate::rulebook::HouseRule;
use crate::table::{FatigueTable, Scale, StateSpace};

pub const MAX_TRACKS: usize = 8;
/// Of `when`, `while` and `may` together.
pub const MAX_TABLES: usize = 64;
const MAX_STATES: usize = 100_000;
/// Of one event, from all states together.
const MAX_OUTCOMES: usize = 5_000_000;

/// Refuses a table that would be too slow to read exactly. `who` is the fighter that it is for.
pub fn check_table_size(table: &FatigueTable, who: &str) -> Result<(), Problems> {
    let space = StateSpace::of(table);
    let message = if space.count() > MAX_STATES {
        format!("this rule gives {who} more than the limit of 100,000 states")
    } else if space.most_outcomes(table) > MAX_OUTCOMES {
        format!("under this rule, one event can go more than the limit of 5,000,000 ways for {who}")
    } else {
        return Ok(());
    };
    let counted = table.tracks.iter().filter(|track| track.top > 0);
    let sizes: Vec<_> =
        counted.clone().map(|track| format!("{} for `{}`", track.top + 1, track.key)).collect();
    let help =
        format!("the levels multiply: {}; use smaller pools, counts or dice", sizes.join(" × "));
    let largest =
        counted.filter(|track| track.rule == HouseRule::KEY).max_by_key(|track| track.top);
    let path = match largest {
        Some(count) if count.scale == Scale::Count => {
            count.key.split('.').fold(KeyPath::default(), |path, key| path.key(key))
        }
        Some(track) => KeyPath::of("tracks").key(&track.key).key("max"),
        None => KeyPath::of("when"),
    };
    Err(Problem::new(message).help(help).at(&path).into())
}
