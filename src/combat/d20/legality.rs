//! Whether an act is legal and, if not, why.

use super::{Act, Aim, AreaShape, BasicAction, PartOfTurn, cost_to_enter, hexes};
use crate::board::{Facing, Hex, Occupancy, Terrain};
use crate::combat::{ActionCost, BoutView, Exertion, Fighter, FighterId, Refusal};

impl Fighter<'_> {
    /// The part of his turn that `action` would take.
    pub fn part_taken_by(&self, action: BasicAction) -> PartOfTurn {
        let is_quick = self.traits_in_force().any(|own| own.bonus_actions.contains(&action));
        if is_quick && self.has_left(PartOfTurn::BonusAction) {
            PartOfTurn::BonusAction
        } else {
            PartOfTurn::Action
        }
    }

    /// The part of his turn that this attack would take. One that continues an Attack action takes nothing.
    pub fn part_taken_by_attack(&self, attack: u8, target: FighterId) -> PartOfTurn {
        let turn = &self.creature_state.turn;
        if !turn.attacks.is_empty() && self.creature().allows_attack(&turn.attacks, attack) {
            PartOfTurn::Nothing
        } else if turn.bonus_attack == Some((attack, target))
            && self.has_left(PartOfTurn::BonusAction)
        {
            PartOfTurn::BonusAction
        } else {
            PartOfTurn::Action
        }
    }

    fn check_has_left(&self, takes: PartOfTurn) -> Result<(), Refusal> {
        let refusal = if takes == PartOfTurn::Action {
            Refusal::NoActionLeft
        } else {
            Refusal::NoBonusActionLeft
        };
        refusal.when(!self.has_left(takes))
    }

    /// Whether he could use `feature` with this `slot`, given somewhere to aim it.
    pub fn check_feature(&self, feature: u8, slot: u8) -> Result<(), Refusal> {
        let details =
            self.creature().features.get(usize::from(feature)).ok_or(Refusal::NoSuchItem)?;
        let turn = &self.creature_state.turn;
        let used_up =
            if details.recharge.is_some() { Refusal::NotRecharged } else { Refusal::UsedUp };
        used_up.when(self.uses_left(feature) == Some(0))?;
        Refusal::NoSlot.when(!self.slots_for(details.lowest_slot()).any(|open| open == slot))?;
        self.check_has_left(details.takes)?;
        Refusal::OneSlotATurn.when(slot > 0 && turn.has_spent_slot)?;
        Refusal::AlreadyActive.when(self.is_active(feature))?;
        Refusal::AlreadyTaken.when(details.extra_action && turn.extra_actions > 0)?;
        // Otherwise a feature that takes nothing could be used for ever.
        Refusal::AlreadyTaken.when(turn.free_features.contains(&feature))?;
        Refusal::TooTiredToAttack.when(details.to_hit.is_some() && self.effects().cannot_attack)
    }
}

impl BoutView<'_> {
    /// Whether `fighter` could do `act` now, were it his turn.
    pub fn check_act(&self, fighter: &Fighter, act: &Act) -> Result<(), Refusal> {
        if *act == Act::EndTurn {
            return Ok(());
        }
        let effects = fighter.effects();
        Refusal::MustRest.when(effects.must_rest || fighter.is_stunned())?;
        match *act {
            Act::Move(ref steps) => self.check_steps(fighter, steps)?,
            Act::StandUp => {
                Refusal::NotProne.when(!fighter.is_prone())?;
                Refusal::CannotMove.when(!fighter.can_move())?;
                Refusal::NoMovementLeft.when(fighter.movement_left() < fighter.cost_to_stand())?;
            }
            Act::Attack { attack, target } => {
                let attacks = &fighter.creature().attacks;
                let details = attacks.get(usize::from(attack)).ok_or(Refusal::NoSuchItem)?;
                Refusal::TooTiredToAttack.when(effects.cannot_attack)?;
                fighter.check_has_left(fighter.part_taken_by_attack(attack, target))?;
                self.check_range(fighter, self.foe(fighter, target)?.pose.hex, details.farthest())?;
            }
            Act::Use { feature, slot, aim } => {
                fighter.check_feature(feature, slot)?;
                self.check_aim(fighter, feature, aim)?;
            }
            Act::Basic(action) => {
                let state = fighter.creature_state;
                fighter.check_has_left(fighter.part_taken_by(action))?;
                match action {
                    BasicAction::Dash => {
                        Refusal::CannotMove.when(!fighter.can_move())?;
                        Refusal::TooTiredToRun.when(effects.cannot_run)?;
                    }
                    BasicAction::Disengage => {
                        Refusal::AlreadyTaken.when(state.turn.has_disengaged)?;
                        Refusal::TooTiredToRetreat.when(effects.cannot_retreat)?;
                    }
                    BasicAction::Dodge => {
                        Refusal::AlreadyTaken.when(state.is_dodging)?;
                        Refusal::Helpless.when(effects.cannot_defend)?;
                    }
                }
            }
            Act::Option(chosen) => {
                fighter.check_has_left(PartOfTurn::Action)?;
                self.check_option(fighter, chosen, true)?;
            }
            Act::EndTurn => {}
        }
        let has_price = fighter.table.demands_payment();
        Refusal::CannotPay
            .when(has_price && fighter.fp_to_pay(&self.cost_of(fighter, act)).is_none())
    }

    /// What a fatigue rule might charge for `act`. It is not yet known whether the turn is a rest.
    pub fn cost_of(&self, fighter: &Fighter, act: &Act) -> ActionCost {
        let turn = &fighter.creature_state.turn;
        match *act {
            Act::Move(ref steps) => {
                let mut cost =
                    ActionCost { hexes: turn.hexes + steps.len() as i32, ..ActionCost::default() };
                let mut hex = fighter.pose.hex;
                for step in steps {
                    cost.exertions.extend(self.exertion_of_step(hex, hex + step.offset()));
                    hex += step.offset();
                }
                cost
            }
            Act::StandUp => ActionCost::of(Exertion::StandUp),
            Act::Attack { attack, target } => {
                let is_first = fighter.part_taken_by_attack(attack, target) == PartOfTurn::Action;
                let exertion = fighter.rules.d20.defence.exertion_of_swing(is_first);
                let foe = self.fighter(target);
                let with = super::StrikeWith::Attack(attack);
                ActionCost {
                    is_missile: !fighter.is_melee(foe, with),
                    target: Some(self.attack_test::<i32>(fighter, foe, with).target()),
                    ..exertion.map(ActionCost::of).unwrap_or_default()
                }
            }
            Act::Use { feature, .. } => {
                let exertion = fighter.creature().feature(feature).exertion();
                exertion.map(ActionCost::of).unwrap_or_default()
            }
            Act::Basic(BasicAction::Dash) => ActionCost::of(Exertion::Run),
            Act::Basic(BasicAction::Disengage) => ActionCost::of(Exertion::Retreat),
            Act::Basic(BasicAction::Dodge) => {
                ActionCost { is_all_out_defence: true, ..ActionCost::default() }
            }
            Act::Option(chosen) => {
                ActionCost { option: Some(chosen.option), ..ActionCost::default() }
            }
            Act::EndTurn => {
                ActionCost { rest: fighter.creature_state.rest_so_far(), ..ActionCost::default() }
            }
        }
    }

    /// What is tiring about a step from `from` to `to`, if anything is.
    pub fn exertion_of_step(&self, from: Hex, to: Hex) -> Option<Exertion> {
        let map = &self.setup.map;
        match map.terrain(to)? {
            Terrain::Water => Some(Exertion::Wade),
            Terrain::Ledge if map.terrain(from) != Some(Terrain::Ledge) => Some(Exertion::Climb),
            _ => None,
        }
    }

    fn check_steps(&self, fighter: &Fighter, steps: &[Facing]) -> Result<(), Refusal> {
        Refusal::CannotMove.when(fighter.sheet.movement == 0)?;
        Refusal::TooTiredToMove.when(fighter.effects().cannot_move)?;
        Refusal::Occupied.when(steps.is_empty())?;
        let mut hex = fighter.pose.hex;
        let mut left = fighter.movement_left();
        for step in steps {
            let next = hex + step.offset();
            left -= cost_to_enter(&self.setup.map, hex, next, fighter.is_prone())
                .ok_or(Refusal::Blocked)?;
            Refusal::NoMovementLeft.when(left < 0)?;
            Refusal::Blocked.when(self.room_for(fighter, next) == Occupancy::Foe)?;
            hex = next;
        }
        Refusal::Occupied.when(self.room_for(fighter, hex) != Occupancy::Free)
    }

    /// Whether `fighter`, from where he is, could send `feature` to `aim`.
    pub fn check_aim(&self, fighter: &Fighter, feature: u8, aim: Aim) -> Result<(), Refusal> {
        let feature = fighter.creature().feature(feature);
        let range = hexes(feature.range);
        match (aim, feature.area) {
            (Aim::Hex(hex), Some(AreaShape::Sphere)) => {
                Refusal::Blocked.when(!self.setup.map.is_ground(hex))?;
                self.check_range(fighter, hex, range)
            }
            (Aim::Hex(hex), Some(_)) => Refusal::OutOfReach
                .when(hex == fighter.pose.hex || self.setup.map.terrain(hex).is_none()),
            (Aim::Fighter(target), None) if feature.is_hostile() => {
                self.check_range(fighter, self.foe(fighter, target)?.pose.hex, range.max(1))
            }
            (Aim::Fighter(target), None) if feature.heals.is_some() => {
                let patient = if target == fighter.id {
                    Some(fighter)
                } else {
                    self.fighters.get(target.index())
                };
                let patient = patient.filter(|patient| {
                    patient.side == fighter.side
                        && (patient.is_fighting() || patient.can_be_revived())
                });
                let patient = patient.ok_or(Refusal::NotAFriend)?;
                Refusal::Unhurt.when(patient.body.injury == 0)?;
                self.check_range(fighter, patient.pose.hex, range)
            }
            (Aim::Fighter(target), None) => Refusal::OutOfReach.when(target != fighter.id),
            _ => Err(Refusal::NotAsked),
        }
    }

    fn check_range(&self, fighter: &Fighter, hex: Hex, range: i32) -> Result<(), Refusal> {
        let distance = fighter.pose.hex.distance_to(hex);
        Refusal::OutOfReach.when(distance > range)?;
        Refusal::OutOfSight.when(distance > 1 && !self.setup.map.in_sight(fighter.pose.hex, hex))
    }
}
