//! What breath is worth.
//!
//! A rule's ladder, with what each rung does to a fighter's blows and defences, is a small decision
//! process: each round he attacks or rests, and then he is attacked. Solving it gives the worth of
//! every rung, so the AI paces itself under any rule and any settings without naming one. Values
//! are in turns of the fighter's own fresh attack.

use crate::combat::{Bill, Fighter, Gauge, Ladder, Pause, Price, Strain};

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
    pub fn solve(ladder: &Ladder, pacing: &Pacing, horizon: f32, defences: f32, fp: f32) -> Self {
        let rungs = ladder.rungs.len();
        let mut values = Self { before_turn: vec![0.0; rungs], after_turn: vec![0.0; rungs], fp };
        let goes_on = 1.0 - 1.0 / horizon;
        let attacked = [
            (Strain::Defence, defences),
            (Strain::Attacked, 1.4 * defences),
            (Strain::Hit, 0.4 * defences),
            (Strain::Wounded, 0.35 * defences),
            (Strain::RoundEnd, 1.0),
        ];
        for _ in 0..(3.0 * horizon) as usize {
            for (at, (rung, form)) in ladder.rungs.iter().zip(&pacing.forms).enumerate() {
                let round = combined(attacked.map(|(strain, times)| (rung[strain], times)));
                let worn = values.shift(&values.before_turn, ladder, at, round);
                values.after_turn[at] = goes_on * (values.before_turn[at] + worn) - form.takes;
            }
            for (at, (rung, form)) in ladder.rungs.iter().zip(&pacing.forms).enumerate() {
                let after = |price| {
                    values.after_turn[at] + values.shift(&values.after_turn, ladder, at, price)
                };
                values.before_turn[at] = if rung.effects.must_rest {
                    after(rung[Pause::Forced])
                } else {
                    (form.deals + after(rung[Strain::Attack]))
                        .max(after(rung[Pause::DoNothing]))
                        .max(after(rung[Pause::Evaluate]) + pacing.evaluating)
                        .max(after(rung[Pause::AllOutDefence]) + pacing.hunkering * form.takes)
                };
            }
        }
        values
    }

    /// The worth of a place on the ladder, which may be between rungs or below the lowest.
    fn at(&self, values: &[f32], ladder: &Ladder, mut place: f32) -> f32 {
        let mut burnt = 0.0;
        if let Some(refill) = ladder.refill.filter(|_| place < 0.0) {
            let times = (-place / refill.rungs.max(1) as f32).ceil();
            // With no refill the act is forbidden, which costs him about the turn.
            burnt = if refill.rungs > 0 { times * refill.fp as f32 * self.fp } else { 1.0 };
            place += times * refill.rungs as f32;
        }
        let place = place.clamp(0.0, ladder.top() as f32);
        let (below, share) = (place as usize, place - (place as usize) as f32);
        values[below] + share * (values[ladder.top().min(below + 1)] - values[below]) - burnt
    }

    fn shift(&self, values: &[f32], ladder: &Ladder, from: usize, price: Price) -> f32 {
        if price.chance == 0.0 {
            0.0
        } else {
            price.chance * (self.at(values, ladder, from as f32 + price.rungs) - values[from])
        }
    }

    /// How much worse off he is than when fresh, as his turn comes.
    pub fn deficit(&self, gauge: &Gauge) -> f32 {
        self.before_turn[gauge.ladder.top()] - self.before_turn[gauge.now.rung]
    }

    /// What a rung is worth on average.
    pub fn mean_rung(&self, gauge: &Gauge) -> f32 {
        (self.before_turn[gauge.ladder.top()] - self.before_turn[0])
            / gauge.ladder.top().max(1) as f32
    }

    /// What undergoing `strain` between his turns does to him: negative if it tires him.
    pub fn of_strain(&self, gauge: &Gauge, strain: Strain) -> f32 {
        self.shift(&self.before_turn, &gauge.ladder, gauge.now.rung, gauge.rung()[strain])
    }

    /// What `bill` does to him, and the FP that it is likely to cost besides.
    pub fn of_bill(
        &self,
        fighter: &Fighter,
        gauge: &Gauge,
        bill: &Bill,
        on_his_turn: bool,
    ) -> (f32, f32) {
        let quote = fighter.quote(gauge, bill);
        let fp = quote.fp_risk + quote.burn.unwrap_or(0) as f32;
        if quote.loss == 0.0 && quote.gain == 0.0 {
            return (0.0, fp);
        }
        // The quote's own burn is priced by the caller, who knows how many FP are left.
        let refilled = gauge
            .ladder
            .refill
            .map_or(0, |refill| quote.burn.unwrap_or(0) / refill.fp.max(1) * refill.rungs);
        let values = if on_his_turn { &self.after_turn } else { &self.before_turn };
        let place = gauge.now.rung as f32 + refilled as f32 + quote.gain;
        let worth = |place| self.at(values, &gauge.ladder, place) - values[gauge.now.rung];
        let falls = quote.chance_to_fall;
        let fallen = if falls > 0.0 { falls * worth(place - quote.loss / falls) } else { 0.0 };
        (fallen + (1.0 - falls) * worth(place), fp)
    }
}

/// One price for several, each paid so many times. Its chance stays within 1, with the rest going
/// into the size of the step; otherwise the values would swing wider with every pass.
fn combined(prices: impl IntoIterator<Item = (Price, f32)>) -> Price {
    let (mut moves, mut mean) = (0.0, 0.0);
    for (price, times) in prices {
        moves += times * price.chance;
        mean += times * price.mean();
    }
    let chance = f32::min(moves, 1.0);
    Price { chance, rungs: if chance > 0.0 { mean / chance } else { 0.0 }, fp: 0.0 }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::combat::{Refill, Rung};

    #[test]
    fn more_breath_is_never_worth_less_however_hard_he_is_pressed() {
        let mut rung = Rung::default();
        (rung[Strain::Attack], rung[Strain::Defence]) = (Price::certain(-1), Price::certain(-1));
        let refill = Some(Refill { fp: 1, rungs: 1 });
        let ladder = Ladder { rungs: vec![rung; 11], refill, toll: None };
        let forms = vec![Form { deals: 1.0, takes: 1.0 }; 11];
        let pacing = Pacing { forms, evaluating: 0.1, hunkering: 0.3 };
        for defences in PRESSURES {
            let values = RungValues::solve(&ladder, &pacing, 14.0, defences, 0.5).before_turn;
            let steps = values.windows(2).map(|pair| pair[1] - pair[0]);
            assert!(steps.into_iter().all(|step| (-1e-3..0.51).contains(&step)), "{values:?}");
        }
    }
}
