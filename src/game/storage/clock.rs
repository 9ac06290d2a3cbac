//! When things were kept.

use web_time::{SystemTime, UNIX_EPOCH};

/// Since 1970.
pub fn now_in_millis() -> u64 {
    SystemTime::now().duration_since(UNIX_EPOCH).map_or(0, |since| since.as_millis() as u64)
}

pub fn time_since(then: u64) -> String {
    match now_in_millis().saturating_sub(then) / 60_000 {
        0 => "just now".to_owned(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}
