//! The one fighter whom exact odds are about, and where each part of a round can leave him.
//!
//! Each round he attacks if he can, and otherwise does nothing. Then he is attacked so many times,
//! dodges each if he can, and is never hit. He takes no option. What moves his tracks is read from
//! his table, and what he rolls against from the engine's own formulas.

use std::sync::Arc;

use enum_map::Enum;

use crate::board::{AttackArc, Pose};
use crate::combat::d20::CreatureState;
use crate::combat::{
    ActionCost, Attribute, Body, Damage, DefenceKind, Exertion, Fatigue, FatigueEvent, Fighter,
    FighterId, FighterTurnState, HostRules, IncomingBlow, Penalties, RestKind, Ruleset, Sheet,
    SideId, Stamina, UsedItems, Weapon, success_chance,
};
use crate::table::{FatigueState, FatigueTable, Occasion, Outcomes};

/// The hit points that a wound is taken to cost.
pub const INJURY: i32 = 3;
/// How long a break between fights is taken to be.
pub const MINUTES: i32 = 60;

const BLOW: IncomingBlow = IncomingBlow {
    attacker: FighterId(1),
    target: FighterId(0),
    approach: AttackArc::Front,
    missile: false,
    deceptive: 0,
    feint: 0,
    damage: Damage::NONE,
    bonus: 0,
};

pub struct Drill<'a> {
    sheet: Sheet,
    rules: &'a HostRules,
    table: Arc<FatigueTable>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum DrillState {
    Fighting {
        fatigue: FatigueState,
        /// HP lost to exhaustion since his turn began, which are the shock of his next.
        fresh_injury: i32,
    },
    Out,
}

/// A part of a round.
#[derive(Clone, Copy, Debug, Enum)]
pub enum Phase {
    FightStart,
    TurnStart,
    Maneuver,
    TurnEnd,
    Attacked,
    Defence,
    RoundEnd,
}

/// What he can do in one state.
#[derive(Clone, Copy, Debug)]
pub struct Capability {
    /// The chance that he gets to attack on his turn.
    pub attacks: f64,
    pub attack_target: i32,
    /// `None` if he cannot defend.
    pub dodge_target: Option<i32>,
    pub is_tired: bool,
    pub is_spent: bool,
}

type Chances = Vec<(DrillState, f64)>;

impl<'a> Drill<'a> {
    /// The fighter on `sheet`, with a weapon at `skill`.
    pub fn new(rules: &'a Ruleset, sheet: &Sheet, skill: i32) -> Self {
        let attacks = vec![Weapon::melee("weapon", skill, Damage::NONE)];
        let sheet = Sheet { attacks, ..sheet.clone() };
        let table = Arc::new(rules.fatigue_table(&sheet));
        Self { sheet, rules: &rules.host, table }
    }

    pub fn table(&self) -> &FatigueTable {
        &self.table
    }

    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    pub fn fresh(&self) -> DrillState {
        DrillState::Fighting { fatigue: self.table().fresh(), fresh_injury: 0 }
    }

    pub fn ability(&self, state: &DrillState) -> Capability {
        let DrillState::Fighting { fatigue, fresh_injury } = state else {
            return Capability {
                attacks: 0.0,
                attack_target: 0,
                dodge_target: None,
                is_tired: true,
                is_spent: true,
            };
        };
        self.as_fighter(fatigue, *fresh_injury, |fighter| {
            let attack_target = fighter.weapon_target(0);
            let can_attack =
                fighter.is_fit_to_attack() && attack_target >= self.rules.combat.lowest_attack;
            let dodge = fighter.defence_target(&BLOW, DefenceKind::Dodge.into()).ok();
            let is_spent = fighter.is_spent() || fighter.is_exhausted();
            Capability {
                attacks: if can_attack { fighter.chance_to_stay_up().into() } else { 0.0 },
                attack_target,
                dodge_target: dodge.filter(|_| fighter.cannot_defend(&BLOW).is_none()),
                is_tired: is_spent || fighter.is_tired() || fighter.fp_penalty() < 0,
                is_spent,
            }
        })
    }

    /// Each state that `phase` can leave him in, with its chance.
    pub fn after(&self, state: &DrillState, phase: Phase) -> Chances {
        let unchanged = || vec![(state.clone(), 1.0)];
        let &DrillState::Fighting { ref fatigue, fresh_injury } = state else {
            return unchanged();
        };
        let event: FatigueEvent = match phase {
            Phase::FightStart => FatigueEvent::FightStart,
            Phase::TurnStart => FatigueEvent::TurnStart,
            Phase::Maneuver => return self.after_maneuver(fatigue, self.ability(state)),
            Phase::TurnEnd => FatigueEvent::TurnEnd,
            Phase::Attacked => Exertion::Attacked.into(),
            Phase::Defence if self.ability(state).dodge_target.is_none() => return unchanged(),
            Phase::Defence => Exertion::Defence.into(),
            Phase::RoundEnd => Exertion::RoundEnd.into(),
        };
        self.after_event(fatigue, fresh_injury, event)
    }

    fn after_maneuver(&self, fatigue: &FatigueState, ability: Capability) -> Chances {
        if ability.attacks == 0.0 {
            let must_rest = self.table().effects_at(fatigue).must_rest;
            let rest = if must_rest { RestKind::Forced } else { RestKind::DoNothing };
            return self.after_event(fatigue, 0, rest.into());
        }
        let attacked = self.after_event(fatigue, 0, Exertion::Attack.into()).into_iter();
        let attacked = attacked.map(|(next, chance)| (next, chance * ability.attacks));
        attacked.chain([(DrillState::Out, 1.0 - ability.attacks)]).collect()
    }

    fn after_event(
        &self,
        before: &FatigueState,
        fresh_injury: i32,
        event: FatigueEvent,
    ) -> Chances {
        let mut chances = Vec::new();
        for (fatigue, chance) in self.outcomes(before, event, |_| ()).iter() {
            let exhaustion = (before.fp.min(0) - fatigue.fp).max(0);
            let fresh_injury = (fresh_injury + exhaustion).min(self.rules.combat.shock_limit);
            let goes_on = self.chance_to_go_on(before, fatigue);
            let next = DrillState::Fighting { fatigue: fatigue.clone(), fresh_injury };
            chances.extend([(next, chance * goes_on), (DrillState::Out, chance * (1.0 - goes_on))]);
        }
        chances
    }

    /// The chance that going from `before` to `now` leaves him in the fight.
    fn chance_to_go_on(&self, before: &FatigueState, now: &FatigueState) -> f64 {
        if self.table().effects_at(now).out || (now.fp < before.fp && now.fp <= -self.sheet.fp) {
            return 0.0;
        }
        if now.hp > -self.sheet.hp {
            return 1.0;
        }
        self.as_fighter(now, 0, |fighter| {
            let [was_past, is_past] =
                [before.hp, now.hp].map(|hp| fighter.multiples_below_zero(hp));
            let lives = f64::from(success_chance(fighter.check_target(Attribute::Ht)));
            if is_past >= self.rules.combat.certain_death {
                0.0
            } else {
                (was_past..is_past).map(|_| lives).product()
            }
        })
    }

    /// Where `event` leaves his tracks, if it is as usual but for its `particulars`.
    pub fn outcomes(
        &self,
        before: &FatigueState,
        event: FatigueEvent,
        particulars: impl FnOnce(&mut Occasion),
    ) -> Outcomes {
        let certain = Outcomes::certain(before.clone());
        if !self.table().heard().contains(event) {
            return certain;
        }
        let occasion = self.as_fighter(before, 0, |fighter| {
            let target = match event {
                FatigueEvent::Exertion(Exertion::Defence) => {
                    fighter.defence_target(&BLOW, DefenceKind::Dodge.into()).ok()
                }
                _ => Some(fighter.weapon_target(0)),
            };
            fighter.occasion(event, &ActionCost { target, ..ActionCost::default() })
        });
        let mut occasion =
            Occasion { injury: INJURY, hexes: occasion.movement, minutes: MINUTES, ..occasion };
        particulars(&mut occasion);
        self.table().after(certain, event, &occasion)
    }

    pub fn as_fighter<T>(
        &self,
        fatigue: &FatigueState,
        fresh_injury: i32,
        read: impl FnOnce(&Fighter) -> T,
    ) -> T {
        let body = Body { injury: self.sheet.hp - fatigue.hp, ..Body::default() };
        let untired = Fighter {
            id: BLOW.target,
            side: SideId::FIRST,
            pose: Pose::default(),
            sheet: &self.sheet,
            body: &body,
            turn_state: &FighterTurnState::default(),
            creature_state: &CreatureState::default(),
            used_items: &UsedItems::default(),
            table: &self.table,
            stamina: &Stamina::default(),
            fatigue: &Fatigue::default(),
            penalties: &Penalties::default(),
            must_rest: false,
            rules: self.rules,
        };
        let supposed = untired.fatigue_at(fatigue);
        let unshocked = untired.with_fatigue(&supposed);
        let body = Body { shock: unshocked.shock_of(fresh_injury), ..body };
        read(&Fighter { body: &body, ..unshocked })
    }
}
