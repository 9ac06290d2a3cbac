//! What a choice will cost in fatigue, worked out from a fighter's table.

use smallvec::SmallVec;

use super::{Exertion, FatigueEvent, Fighter, RestKind, Weapon};
use crate::table::{FatigueState, Occasion, Outcomes, OwnRoll, TestResult, TrackId};

/// Everything about one choice that a fatigue rule might charge for or give back.
#[derive(Debug, Clone, PartialEq, Eq, Hash, Default)]
pub struct ActionCost {
    /// Its strenuous acts.
    pub exertions: SmallVec<[Exertion; 8]>,
    /// Its attacks are with a missile weapon.
    pub is_missile: bool,
    /// Its first attack, or its defence, is made with extra effort.
    pub has_extra_effort: bool,
    pub is_all_out_defence: bool,
    pub hexes: i32,
    /// The kind of rest that it is, if it has nothing strenuous in it.
    pub rest: Option<RestKind>,
    /// FP that the host charges, for extra effort or a spell.
    pub fp: i32,
    /// The option of his table that it takes.
    pub option: Option<u8>,
    /// The target of its roll, where that is known. Otherwise his usual one is assumed.
    pub target: Option<i32>,
}

impl ActionCost {
    pub fn of(exertion: Exertion) -> Self {
        Self { exertions: smallvec::smallvec![exertion], ..Self::default() }
    }

    pub fn attack_rolls(&self) -> usize {
        self.exertions.iter().filter(|exertion| Exertion::ATTACKS.contains(exertion)).count()
    }

    /// Its events, in the order in which they happen.
    fn events(&self) -> impl Iterator<Item = FatigueEvent> {
        let moving = (self.hexes > 0).then_some(FatigueEvent::Move);
        let exertions = self.exertions.iter().map(|&exertion| exertion.into());
        let guarding = self.is_all_out_defence.then_some(FatigueEvent::AllOutDefence);
        guarding.into_iter().chain(moving).chain(exertions).chain(self.rest.map(Into::into))
    }
}

impl Fighter<'_> {
    /// The particulars of `event` as far as they can be foreseen, were it to happen to him now.
    pub fn occasion(&self, event: FatigueEvent, cost: &ActionCost) -> Occasion {
        let usual_target = |exertion| match exertion {
            _ if self.sheet.creature.is_some() => super::d20::USUAL_TARGET,
            Exertion::Defence => self.sheet.dodge,
            Exertion::Climb => self.sheet.dx,
            Exertion::Spell | Exertion::Power => {
                self.sheet.spells.first().map_or(0, |spell| spell.skill)
            }
            _ => self.sheet.attacks.first().map_or(self.sheet.dx, |weapon| weapon.skill),
        };
        let roll = match event {
            FatigueEvent::Exertion(exertion) if exertion.has_roll() => {
                let known = cost.target.filter(|_| exertion != Exertion::Climb);
                OwnRoll::Against(known.unwrap_or_else(|| usual_target(exertion)))
            }
            _ => OwnRoll::None,
        };
        let mut condition_modifier = 0;
        self.add_condition_to_check(&mut condition_modifier);
        Occasion {
            roll,
            injury: 0,
            hexes: cost.hexes,
            movement: self.movement(),
            last_hexes: self.turn_state.hexes_moved,
            minutes: 0,
            is_missile: cost.is_missile,
            has_extra_effort: cost.has_extra_effort,
            condition_modifier,
        }
    }

    /// The events of `cost` that his table hears, in order, each with its particulars.
    fn occasions(&self, cost: &ActionCost) -> impl Iterator<Item = (FatigueEvent, Occasion)> {
        let mut has_attacked = false;
        let heard = cost.events().filter(|&event| self.table.heard().contains(event));
        heard.map(move |event| {
            let mut occasion = self.occasion(event, cost);
            // Extra effort goes into only the first of his blows.
            occasion.has_extra_effort &= !has_attacked;
            has_attacked |= event == Exertion::Attack.into();
            (event, occasion)
        })
    }

    /// Every state that `cost` can leave him in, with its chance. The host's own FP are not taken.
    pub fn forecast(&self, cost: &ActionCost) -> Outcomes {
        self.forecast_from(self.fatigue_state(), cost)
    }

    /// The same, were he in `state`.
    pub fn forecast_from(&self, state: FatigueState, cost: &ActionCost) -> Outcomes {
        let table = self.table;
        let mut outcomes = Outcomes::certain(state);
        for (event, occasion) in self.occasions(cost) {
            outcomes = table.after(outcomes, event, &occasion);
        }
        match cost.option.and_then(|option| table.options.get(usize::from(option))) {
            Some(option) => table.after_one(outcomes, &option.transition, &Occasion::default()),
            None => outcomes,
        }
    }

    /// The FP that `cost` is sure to cost, or `None` if he cannot pay it and stay conscious.
    pub fn fp_to_pay(&self, cost: &ActionCost) -> Option<i32> {
        let mut fp = cost.fp;
        if self.table.demands_payment() {
            let mut state = self.fatigue_state();
            for (event, occasion) in self.occasions(cost) {
                let is_paid = self.table.pay(&mut state, event, &occasion);
                // A rest is never refused, or he could be left with nothing that he may do.
                if !is_paid && !matches!(event, FatigueEvent::Rest(_)) {
                    return None;
                }
            }
            fp += self.fp() - state.fp;
        }
        (fp == 0 || self.fp() - fp > -self.sheet.fp).then_some(fp)
    }

    /// The first of his own tracks that moving changes, if it changes any.
    pub fn track_moved_by_moving(&self) -> Option<TrackId> {
        let changes = self.table.on(FatigueEvent::Move).flat_map(|transition| transition.changes());
        changes.map(|change| change.track).find(|track| matches!(track, TrackId::Own(_)))
    }

    /// The most that going so many `hexes` takes from `track`, after `last_hexes` the turn before.
    pub fn levels_lost_by_moving(&self, track: TrackId, hexes: i32, last_hexes: i32) -> i32 {
        let state = self.fatigue_state();
        let occasion =
            Occasion { hexes, last_hexes, movement: self.movement(), ..Occasion::default() };
        let changes = self.table.on(FatigueEvent::Move).flat_map(|transition| transition.changes());
        let lost = changes.filter(|change| change.track == track).map(|change| {
            let levels =
                self.table.most_levels(change, &state, &occasion, TestResult::UNTESTED).max(0);
            if change.is_gain { -levels } else { levels }
        });
        lost.sum()
    }

    /// Whether fatigue leaves him free to make a plain attack of some kind, and able to pay for it.
    pub fn is_fit_to_attack(&self) -> bool {
        let can_pay = |is_missile: bool| {
            self.fp_to_pay(&ActionCost { is_missile, ..ActionCost::of(Exertion::Attack) }).is_some()
        };
        let can_pay_for_any = || {
            let (shoots, strikes) = match self.sheet.creature.as_deref() {
                Some(creature) => (
                    creature.attacks.iter().any(|own| own.range.is_some()),
                    creature.melee_reach() > 0,
                ),
                None => (
                    self.sheet.attacks.iter().any(Weapon::is_missile),
                    !self.sheet.attacks.iter().all(Weapon::is_missile),
                ),
            };
            let only_shoots = shoots && !strikes;
            (!only_shoots && can_pay(false)) || (shoots && can_pay(true))
        };
        !self.effects().stop_attacks() && (!self.table.demands_payment() || can_pay_for_any())
    }
}
