//! What a host game calls the things that fatigue can change.

#[derive(Debug)]
pub struct Terms {
    pub defences: &'static str,
    pub checks: &'static str,
    pub movement: &'static str,
    /// How many of its units of movement make a hex.
    pub units_a_hex: i32,
    pub cannot_retreat: &'static str,
    pub cannot_run: &'static str,
}

impl Terms {
    /// Those in which a rule is written.
    pub const USUAL: Self = Self {
        defences: "defences",
        checks: "checks",
        movement: "Move",
        units_a_hex: 1,
        cannot_retreat: "cannot retreat",
        cannot_run: "cannot run",
    };
}
