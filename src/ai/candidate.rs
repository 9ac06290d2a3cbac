//! What a host game tells the AI of each thing that a fighter could do.

/// A worth, in turns of ordinary fighting, that is too small to act on.
pub const NEGLIGIBLE: f32 = 0.01;

/// One thing that he could do with his turn. Only the host can read its `action`.
#[derive(Debug, Clone, Copy)]
pub struct Candidate<A> {
    pub action: A,
    /// Tells it from the others, and is the same for the same act under any rule.
    pub key: u64,
    pub forecast: Forecast,
    pub conduct: Conduct,
    /// What the scorer makes of it.
    pub score: f32,
}

/// What a choice is likely to bring, before any doctrine has weighed it. Each part is in turns of
/// ordinary fighting, and all but `risk` are gains.
#[derive(Debug, Clone, Copy, Default)]
pub struct Forecast {
    /// Harm done to a foe, or good done to a friend.
    pub offence: f32,
    /// What it sets up for next turn.
    pub setup: f32,
    /// The breath that it costs a foe.
    pub attrition: f32,
    /// What his side stands to lose before his next turn.
    pub risk: f32,
    /// Where it leaves him.
    pub position: f32,
    /// The change in the solved worth of his own breath.
    pub breath: f32,
    /// The change in his fatigue points.
    pub fp: f32,
    /// Hit points that he pays for it, and the chance that it makes him collapse.
    pub health: f32,
}

impl Forecast {
    /// What it gives back in breath and FP together. Burning FP for breath is no recovery.
    pub fn recovery(&self) -> f32 {
        self.breath + self.fp
    }
}

/// The facts about a maneuver by which an [`Objective`](super::objective::Objective) allows it or not.
#[derive(Debug, Clone, Copy, Default)]
pub struct Conduct {
    /// It does nothing to anyone, and readies nothing.
    pub is_passive: bool,
    /// How many hexes nearer it brings him to where he should be.
    pub progress: i32,
    pub runs: bool,
    /// It brings him to where he could charge his foe next turn.
    pub comes_within_a_charge: bool,
    /// He stands ready for a foe who is coming, and who could arrive next turn.
    pub meets_a_charge: bool,
    pub takes_an_exit: bool,
    pub is_out_of_all_reach: bool,
    pub breaks_orders: bool,
    pub breaks_role: bool,
}
