//! Groups of flags that several commands share.

mod batch;
mod format;
mod scenario;
mod variants;

pub use batch::{BatchFlags, parse_share};
pub use format::{FormatFlags, HeadingFlags, NarrationFlags};
pub use scenario::{Assignment, DEFAULT_SEED, ScenarioFlags, warn_if_rule_is_off};
pub use variants::{RulesetFlags, VariantFlags};
