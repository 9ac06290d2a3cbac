//! Choosing among the options that a house rule gives.

use super::{
    constants::NEGLIGIBLE,
    stakes::Stakes,
    turn::{Candidate, Planner, Score},
};
use crate::combat::{ActionCost, Fighter, Maneuver, OptionUse};
use crate::table::{Occasion, Outcomes, key_as_words};

/// The free option that is worth most to take before his maneuver, if any is worth taking.
pub(super) fn best_free_option(stakes: &Stakes) -> Option<OptionUse> {
    let Stakes { view, me, .. } = *stakes;
    if me.fatigue.table().options.is_empty() {
        return None;
    }
    let mut as_he_is = None;
    let rated = view.open_options(me, false).into_iter().map(|chosen| {
        let cost = ActionCost { option: Some(chosen.option), ..ActionCost::default() };
        let (outcomes, (breath, points)) = (me.forecast(&cost), stakes.of_cost(cost, true));
        let gain = worth_to_ally(stakes, chosen) + breath + points;
        // It may open a better maneuver to him, or make a rest needless.
        let as_he_is = *as_he_is.get_or_insert_with(|| best_maneuver(stakes));
        (chosen, gain + best_maneuver_after(stakes, &outcomes) - as_he_is)
    });
    let best = rated.reduce(|best, next| if next.1 > best.1 { next } else { best });
    best.filter(|&(_, gain)| gain > NEGLIGIBLE).map(|(chosen, _)| chosen)
}

fn best_maneuver(stakes: &Stakes) -> f32 {
    let planner = Planner::new(stakes);
    planner.take_best(&mut planner.candidates()).map_or(0.0, |(best, _)| best.total)
}

/// The same, from the middle one of `outcomes`.
fn best_maneuver_after(stakes: &Stakes, outcomes: &Outcomes) -> f32 {
    let mut so_far = 0.0;
    let middle = outcomes.iter().find(|&(_, chance)| {
        so_far += chance;
        so_far >= 0.5
    });
    let (me, mut view) = (stakes.me, stakes.view.clone());
    let fatigue = me.fatigue.at(middle.map_or(me.fatigue.state(), |(state, _)| state).clone());
    view.fighters[me.id.index()] = Fighter { fatigue: &fatigue, ..*me };
    best_maneuver(&Stakes::new(&view, stakes.appraisal, stakes.doctrine, me.id))
}

fn worth_to_ally(stakes: &Stakes, chosen: OptionUse) -> f32 {
    let Some(ally) = chosen.ally.map(|ally| stakes.view.fighter(ally)) else { return 0.0 };
    let (table, now) = (ally.fatigue.table(), ally.fatigue.state());
    let Some(gift) = stakes.me.option(chosen.option).and_then(|option| option.for_ally(table))
    else {
        return 0.0;
    };
    let outcomes = table.after_one(Outcomes::certain(now.clone()), &gift, &Occasion::default());
    let healed = outcomes.mean(|state| (state.hp - now.hp).into()) as f32;
    let fp = outcomes.mean(|state| (state.fp - now.fp).into()).round() as i32;
    stakes.of_change(ally, &outcomes, false)
        + healed * stakes.of(ally).worth
        + stakes.fp_regained(ally, fp)
}

impl Planner<'_> {
    /// Adds the options that take his turn.
    pub fn options(&self, all: &mut Vec<Candidate>) {
        for chosen in self.stakes.view.open_options(self.stakes.me, true) {
            let score = Score { offence: worth_to_ally(self.stakes, chosen), ..Score::default() };
            for spot in self.quiet_steps().chain(self.steps.first()) {
                let (facing, loss) = spot.facings[0];
                self.add(all, Maneuver::Use(chosen), spot, facing, loss, score);
            }
        }
    }
}

pub(super) fn option_name(me: &Fighter, chosen: OptionUse) -> String {
    me.option(chosen.option).map(|option| key_as_words(&option.transition.name)).unwrap_or_default()
}

pub(super) fn option_reason(stakes: &Stakes, chosen: OptionUse) -> String {
    let Stakes { view, me, .. } = *stakes;
    let is_free = me.option(chosen.option).is_some_and(|option| !option.takes_turn);
    match chosen.ally {
        Some(ally) if is_free => format!("{} needs it", view.setup.name_of(ally)),
        Some(ally) => {
            format!("helping {} is worth more than his own turn", view.setup.name_of(ally))
        }
        None if !is_free => "what it gives back is worth the turn".to_owned(),
        None if me.fatigue.must_rest() => "it spares him a lost turn".to_owned(),
        None if !me.is_fit_to_attack() => "he cannot attack without it".to_owned(),
        None => "it is worth more now than later".to_owned(),
    }
}
