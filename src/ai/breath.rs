//! What breath is worth.
//!
//! A rule's ladder, with what each rung does to a fighter's blows and defences, is a small decision
//! process: each round he attacks or rests, and then he is attacked. Solving it gives the worth of
//! every rung, so the AI paces itself under any rule and any settings without naming one. Values
//! are in turns of the fighter's own fresh attack.

use crate::combat::{ActionCost, Exertion, Fighter, RestKind, RuleStatus, Track, Transition};

/// The lengths of fight, in rounds still to go, for which ladders are solved.
pub(super) const HORIZONS: [f32; 6] = [1.5, 2.5, 4.0, 6.0, 9.0, 14.0];
/// The numbers of defences a round for which ladders are solved.
pub(super) const PRESSURES: [f32; 4] = [0.3, 0.75, 1.4, 2.4];

/// The index of the entry nearest to `value`.
pub(super) fn nearest(table: &[f32], value: f32) -> usize {
    table.windows(2).take_while(|pair| 2.0 * value > pair[0] + pair[1]).count()
}

/// How well a fighter does in some state, as a multiple of how he does fresh.
#[derive(Debug, Clone, Copy)]
pub(super) struct Form {
    pub deals: f32,
    pub takes: f32,
}

/// What solving a ladder needs to know of the fighter on it.
#[derive(Debug, Clone)]
pub(super) struct Pacing {
    /// His form on each rung.
    pub forms: Vec<Form>,
    /// What a turn of Evaluate adds to his next attack.
    pub evaluating: f32,
    /// The share of harm that All-Out Defence spares him.
    pub hunkering: f32,
}

/// The worth of each rung of one ladder.
#[derive(Debug, Clone)]
pub(super) struct RungValues {
    /// With his turn next.
    before_turn: Vec<f32>,
    /// With his foes' turns next.
    after_turn: Vec<f32>,
    /// The worth of a fatigue point, for when he has to burn one.
    fp: f32,
}

impl RungValues {
    pub fn solve(track: &Track, pacing: &Pacing, horizon: f32, defences: f32, fp: f32) -> Self {
        let rungs = track.levels().len();
        let mut values = Self { before_turn: vec![0.0; rungs], after_turn: vec![0.0; rungs], fp };
        let goes_on = 1.0 - 1.0 / horizon;
        let attacked = [
            (Exertion::Defence, defences),
            (Exertion::Attacked, 1.4 * defences),
            (Exertion::Hit, 0.4 * defences),
            (Exertion::Wounded, 0.35 * defences),
            (Exertion::RoundEnd, 1.0),
        ];
        for _ in 0..(3.0 * horizon) as usize {
            for (at, (level, form)) in track.levels().iter().zip(&pacing.forms).enumerate() {
                let round = combined(attacked.map(|(exertion, times)| (level[exertion], times)));
                let worn = values.shift(&values.before_turn, track, at, round);
                values.after_turn[at] = goes_on * (values.before_turn[at] + worn) - form.takes;
            }
            for (at, (level, form)) in track.levels().iter().zip(&pacing.forms).enumerate() {
                let after = |price| {
                    values.after_turn[at] + values.shift(&values.after_turn, track, at, price)
                };
                values.before_turn[at] = if level.effects.must_rest {
                    after(level[RestKind::Forced])
                } else {
                    (form.deals + after(level[Exertion::Attack]))
                        .max(after(level[RestKind::DoNothing]))
                        .max(after(level[RestKind::Evaluate]) + pacing.evaluating)
                        .max(after(level[RestKind::AllOutDefence]) + pacing.hunkering * form.takes)
                };
            }
        }
        values
    }

    /// The worth of a place on the ladder, which may be between rungs or below the lowest.
    fn at(&self, values: &[f32], track: &Track, mut place: f32) -> f32 {
        let mut burnt = 0.0;
        if let Some(refill) = track.refill.filter(|_| place < 0.0) {
            let times = (-place / refill.rungs.max(1) as f32).ceil();
            // With no refill the act is forbidden, which costs him about the turn.
            burnt = if refill.rungs > 0 { times * refill.fp as f32 * self.fp } else { 1.0 };
            place += times * refill.rungs as f32;
        }
        let place = place.clamp(0.0, track.top() as f32);
        let (below, share) = (place as usize, place - (place as usize) as f32);
        values[below] + share * (values[track.top().min(below + 1)] - values[below]) - burnt
    }

    fn shift(&self, values: &[f32], track: &Track, from: usize, price: Transition) -> f32 {
        if price.chance == 0.0 {
            0.0
        } else {
            price.chance * (self.at(values, track, from as f32 + price.rungs) - values[from])
        }
    }

    /// How much worse off he is than when fresh, as his turn comes.
    pub fn deficit(&self, status: &RuleStatus) -> f32 {
        self.before_turn[status.track().top()] - self.before_turn[status.level_index()]
    }

    /// What a rung is worth on average.
    pub fn mean_rung(&self, status: &RuleStatus) -> f32 {
        (self.before_turn[status.track().top()] - self.before_turn[0])
            / status.track().top().max(1) as f32
    }

    /// What undergoing `exertion` between his turns does to him: negative if it tires him.
    pub fn of_strain(&self, status: &RuleStatus, exertion: Exertion) -> f32 {
        self.shift(
            &self.before_turn,
            status.track(),
            status.level_index(),
            status.level()[exertion],
        )
    }

    /// What `action_cost` does to him, and the FP that it is likely to cost besides.
    pub fn of_cost(
        &self,
        fighter: &Fighter,
        status: &RuleStatus,
        action_cost: &ActionCost,
        on_his_turn: bool,
    ) -> (f32, f32) {
        let forecast = fighter.forecast(status, action_cost);
        let fp = forecast.fp_risk + forecast.burn.unwrap_or(0) as f32;
        if forecast.loss == 0.0 && forecast.gain == 0.0 {
            return (0.0, fp);
        }
        // The quote's own burn is priced by the caller, who knows how many FP are left.
        let refilled = status
            .track()
            .refill
            .map_or(0, |refill| forecast.burn.unwrap_or(0) / refill.fp.max(1) * refill.rungs);
        let values = if on_his_turn { &self.after_turn } else { &self.before_turn };
        let place = status.level_index() as f32 + refilled as f32 + forecast.gain;
        let worth = |place| self.at(values, status.track(), place) - values[status.level_index()];
        let falls = forecast.chance_to_fall;
        let fallen = if falls > 0.0 { falls * worth(place - forecast.loss / falls) } else { 0.0 };
        (fallen + (1.0 - falls) * worth(place), fp)
    }
}

/// One price for several, each paid so many times. Its chance stays within 1, with the rest going
/// into the size of the step; otherwise the values would swing wider with every pass.
fn combined(prices: impl IntoIterator<Item = (Transition, f32)>) -> Transition {
    let (mut moves, mut mean) = (0.0, 0.0);
    for (price, times) in prices {
        moves += times * price.chance;
        mean += times * price.mean();
    }
    let chance = f32::min(moves, 1.0);
    Transition { chance, rungs: if chance > 0.0 { mean / chance } else { 0.0 }, fp: 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::combat::{FpRefill, Level};

    #[test]
    fn more_breath_is_never_worth_less_however_hard_he_is_pressed() {
        let mut level = Level::default();
        (level[Exertion::Attack], level[Exertion::Defence]) =
            (Transition::certain(-1), Transition::certain(-1));
        let refill = Some(FpRefill { fp: 1, rungs: 1 });
        let track = Track { rungs: vec![level; 11], refill, toll: None };
        let forms = vec![Form { deals: 1.0, takes: 1.0 }; 11];
        let pacing = Pacing { forms, evaluating: 0.1, hunkering: 0.3 };
        for defences in PRESSURES {
            let values = RungValues::solve(&track, &pacing, 14.0, defences, 0.5).before_turn;
            let steps = values.windows(2).map(|pair| pair[1] - pair[0]);
            assert!(steps.into_iter().all(|step| (-1e-3..0.51).contains(&step)), "{values:?}");
        }
    }
}
