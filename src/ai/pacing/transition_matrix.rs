//! What one event or option does from every state of a fighter's table, ready to solve with.

use crate::table::{FatigueState, FatigueTable, Outcomes, StateSpace};

/// What a point of FP, of HP, and of a track that soaks injury are worth.
#[derive(Debug, Clone, Copy)]
pub struct PointPrices {
    pub fp: f32,
    pub hp: f32,
    pub soak: f32,
}

pub struct TransitionMatrix {
    rows: Vec<Row>,
    /// Each row's next states, with their chances.
    next: Vec<(u32, f32)>,
}

struct Row {
    /// Where its next states end in the list of them all.
    end: u32,
    /// The points that it gains on average; a loss is negative.
    fp: f32,
    hp: f32,
    soak: f32,
}

impl TransitionMatrix {
    pub fn new(
        table: &FatigueTable,
        space: &StateSpace,
        outcomes: impl Fn(&FatigueState) -> Outcomes,
    ) -> Self {
        let mut matrix = Self { rows: Vec::new(), next: Vec::new() };
        for state in space.states() {
            let outcomes = outcomes(&state);
            let next = outcomes
                .iter()
                .map(|(to, chance)| (space.index_after(&state, to) as u32, chance as f32));
            matrix.next.extend(next);
            matrix.rows.push(Row {
                end: matrix.next.len() as u32,
                fp: outcomes.mean(|to| (to.fp - state.fp).into()) as f32,
                hp: outcomes.mean(|to| (to.hp - state.hp).into()) as f32,
                soak: table.mean_soak_gained(&state, &outcomes) as f32,
            });
        }
        matrix
    }

    /// The same, with no price on what tracks soak. A blow's harm is counted once, as harm.
    pub fn with_soak_unpriced(mut self) -> Self {
        for row in &mut self.rows {
            row.soak = 0.0;
        }
        self
    }

    /// What it gains from each state, given the `worth` of each.
    ///
    /// Gains are summed, and not worths, so that moving among states of equal worth gains exactly
    /// nothing, with no rounding error.
    pub fn gains(&self, worth: &[f32], prices: PointPrices) -> impl Iterator<Item = f32> {
        let mut start = 0;
        self.rows.iter().zip(worth).map(move |(row, before)| {
            let next = &self.next[start..row.end as usize];
            start = row.end as usize;
            let gain: f32 =
                next.iter().map(|&(state, chance)| chance * (worth[state as usize] - before)).sum();
            gain + row.fp * prices.fp + row.hp * prices.hp + row.soak * prices.soak
        })
    }
}
