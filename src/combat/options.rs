//! The options that a fighter's fatigue table gives him, and when he may take them.

use super::{BoutView, Fighter, OptionUse, Refusal};
use crate::table::{FatigueOption, LevelRange, Timing};

impl<'a> Fighter<'a> {
    pub fn option(&self, index: u8) -> Option<&'a FatigueOption> {
        self.table.options.get(usize::from(index))
    }

    /// Whether he is fit to attack, or has a free option that could make him so.
    pub fn may_attack_next_turn(&self) -> bool {
        let table = self.table;
        let state = &self.fatigue_state();
        self.is_fit_to_attack()
            || table.options.iter().any(|option| {
                option.timing == Timing::Free
                    && option.is_affordable(table, state)
                    && table.has_something_to_give(&option.transition, state)
            })
    }
}

impl BoutView<'_> {
    /// Whether `fighter` may take an option now, as his maneuver or else for free.
    pub fn check_option(
        &self,
        fighter: &Fighter,
        chosen: OptionUse,
        as_maneuver: bool,
    ) -> Result<(), Refusal> {
        let timing = if as_maneuver { Timing::Turn } else { Timing::Free };
        let option = fighter.option(chosen.option).filter(|option| option.timing == timing);
        let option = option.ok_or(Refusal::NoSuchOption)?;
        let table = fighter.table;
        let state = &fighter.fatigue_state();
        Refusal::NoUsesLeft.when(option.uses.is_some_and(|uses| state[uses] == 0))?;
        Refusal::AlreadyTaken.when(fighter.turn_state.options_taken >> chosen.option & 1 == 1)?;
        Refusal::ConditionNotMet
            .when(!LevelRange::all_hold(&option.transition.conditions, state))?;
        Refusal::CannotPay.when(!option.is_affordable(table, state))?;
        let Some(gift) = &option.gift else {
            Refusal::NoSuchOption.when(chosen.ally.is_some())?;
            return Refusal::NothingToGain
                .when(!table.has_something_to_give(&option.transition, state));
        };
        let ally = self.allies_of(fighter).find(|ally| Some(ally.id) == chosen.ally);
        let ally = ally.ok_or(Refusal::NotAFriend)?;
        Refusal::OutOfReach.when(fighter.distance_to(ally) > gift.range)?;
        let helps = |gain| ally.table.has_something_to_give(&gain, &ally.fatigue_state());
        Refusal::NothingToGain.when(!option.for_ally(ally.table).is_some_and(helps))
    }

    /// Each way in which `fighter` may take an option now, as his maneuver or else for free.
    pub fn open_options(&self, fighter: &Fighter, as_maneuver: bool) -> Vec<OptionUse> {
        let mut open = Vec::new();
        for (option, details) in (0..=u8::MAX).zip(&fighter.table.options) {
            let allies = self.allies_of(fighter).filter(|_| details.gift.is_some());
            let uses = allies.map(|ally| Some(ally.id)).chain([None]);
            let uses = uses.map(|ally| OptionUse { option, ally });
            open.extend(
                uses.filter(|&chosen| self.check_option(fighter, chosen, as_maneuver).is_ok()),
            );
        }
        open
    }
}
