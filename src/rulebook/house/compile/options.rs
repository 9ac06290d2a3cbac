//! The `may` tables.

use super::{Compiler, SumPlace};
use crate::combat::FatigueEvent;
use crate::rulebook::house::{MaySpec, Takes};
use crate::table::{Amount, EventSet, FatigueOption, Gift, RollBonus, Transition};

impl Compiler<'_> {
    pub(super) fn add_may(&mut self, key: &str, spec: &MaySpec) -> Option<()> {
        if !self.is_for_him(spec.enabled, spec.who.as_deref()) {
            return None;
        }
        let transition = self.transition_of_option(key, spec)?;
        let mut option = match spec.takes {
            Takes::Turn => FatigueOption::for_a_turn(transition),
            Takes::Nothing => FatigueOption::free(transition),
            Takes::Roll => FatigueOption::for_a_roll(transition, roll_bonus(spec)?),
        };
        if let Some(range) = spec.ally_within {
            let amount = self.amount(spec.gain.as_ref()?, SumPlace::SHEET)?;
            option = option.giving(Gift { range, track: spec.track.clone()?.into(), amount });
        }
        if let Some(uses) = spec.uses {
            let uses = self.add_count(key, uses);
            let each_fight = Transition::new(key.to_owned()).on([FatigueEvent::FightStart]);
            self.table.add_transition(each_fight.gain(uses, Amount::All));
            option = option.limited_by(uses);
        }
        self.table.add_option(option);
        Some(())
    }

    /// Only its price is among its losses, since he must be able to afford those.
    fn transition_of_option(&self, key: &str, spec: &MaySpec) -> Option<Transition> {
        let conditions = self.conditions(spec.condition.as_ref())?;
        let mut transition = Transition { conditions, ..Transition::new(key.to_owned()) };
        if let Some(pay) = &spec.pay {
            let track = self.table.track_named(&pay.track)?;
            let place = SumPlace { top: self.table.track(track).top, ..SumPlace::SHEET };
            transition = transition.lose(track, self.amount(&pay.lose, place)?);
        }
        for change in spec.own_changes() {
            transition.on_success.extend(self.changes(&change, SumPlace::SHEET)?);
        }
        Some(transition)
    }
}

fn roll_bonus(spec: &MaySpec) -> Option<RollBonus> {
    Some(RollBonus {
        events: EventSet::of(spec.on.iter().flatten().flat_map(|event| event.host_events())),
        bonus: spec.bonus?,
        after: spec.after == Some(true),
        most_times: spec.most_times_a_roll().unwrap_or(i32::MAX),
    })
}
