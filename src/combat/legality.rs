//! The one place that says whether a choice is legal and, if not, why.

use super::{
    Action, AllOut, AttackStyle, BoutView, Choice, ChosenStrike, Defence, Fighter, FighterId, Host,
    IncomingBlow, Maneuver, MoveAllowance, Question, SpellEffect,
};
use crate::board::{Occupancy, Pose, Walk};

/// Why a choice is not allowed. Each message can stand on a disabled button.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    #[error("That is not what is being asked")]
    NotAsked,
    #[error("Serving a rest allows only Do Nothing, Evaluate or Wait")]
    MustIdle,
    #[error("He must rest this turn")]
    MustRest,
    #[error("Too tired to attack")]
    TooTiredToAttack,
    #[error("Too tired to move")]
    TooTiredToMove,
    #[error("Too tired to run")]
    TooTiredToRun,
    #[error("Too tired to retreat")]
    TooTiredToRetreat,
    #[error("The rules have no such option")]
    NoSuchOption,
    #[error("No uses are left in this fight")]
    NoUsesLeft,
    #[error("Already taken this turn")]
    AlreadyTaken,
    #[error("Its condition is not met")]
    ConditionNotMet,
    #[error("There is nothing to get back")]
    NothingToGain,
    #[error("Too tired to pay for it")]
    CannotPay,
    #[error("The way is blocked")]
    Blocked,
    #[error("Somebody is standing there")]
    Occupied,
    #[error("Too far for this maneuver")]
    TooFar,
    #[error("An All-Out Attack can only go forward")]
    NotForward,
    #[error("Not enough movement left to turn that far")]
    CannotTurn,
    #[error("Not while prone")]
    Prone,
    #[error("Already standing")]
    NotProne,
    #[error("This fighter cannot move")]
    CannotMove,
    #[error("No such weapon, spell or potion")]
    NoSuchItem,
    #[error("That is not a foe in the fight")]
    NotAFoe,
    #[error("That is not a friend in the fight")]
    NotAFriend,
    #[error("Out of reach")]
    OutOfReach,
    #[error("Not in front")]
    NotInFront,
    #[error("A wall is in the way")]
    OutOfSight,
    #[error("It must be reloaded first")]
    Unloaded,
    #[error("It must be readied after its last blow")]
    Unready,
    #[error("It is ready to use")]
    AlreadyLoaded,
    #[error("Changing to it takes a Ready")]
    NotInHand,
    #[error("It is already in hand")]
    AlreadyInHand,
    #[error("It is unready after one blow")]
    OnlyOneBlow,
    #[error("Too far away to size up")]
    TooFarToEvaluate,
    #[error("Only with a melee weapon")]
    MeleeOnly,
    #[error("Only with a missile weapon")]
    MissileOnly,
    #[error("Too slim a chance to try")]
    TargetTooLow,
    #[error("Not skilled enough to be that deceptive")]
    TooDeceptive,
    #[error("Extra effort is not available")]
    NoEffort,
    #[error("Extra effort adds damage only to a plain Attack")]
    EffortNeedsPlainAttack,
    #[error("It has been thrown")]
    Thrown,
    #[error("It has no shots left")]
    OutOfShots,
    #[error("It takes both hands, and the shield has just blocked")]
    HandOnShield,
    #[error("Both hands are on the weapon")]
    BothHandsOnWeapon,
    #[error("No retreat after a sprint")]
    AfterSprint,
    #[error("No defence is possible")]
    Helpless,
    #[error("Missiles cannot be parried")]
    ParryingAMissile,
    #[error("No weapon ready to parry with")]
    NothingToParryWith,
    #[error("No shield")]
    NoShield,
    #[error("Already blocked since the last turn")]
    AlreadyBlocked,
    #[error("The blow comes from the other side")]
    WrongSide,
    #[error("Not after a Move and Attack")]
    AfterMoveAndAttack,
    #[error("No retreat from a missile")]
    RetreatFromMissile,
    #[error("Already retreated since the last turn")]
    AlreadyRetreated,
    #[error("No retreat when stunned or spent")]
    Reeling,
    #[error("No room to retreat that way")]
    NoRoom,
    #[error("No action is left in this turn")]
    NoActionLeft,
    #[error("No bonus action is left in this turn")]
    NoBonusActionLeft,
    #[error("Not enough movement is left")]
    NoMovementLeft,
    #[error("No uses are left until a rest")]
    UsedUp,
    #[error("It has not recharged")]
    NotRecharged,
    #[error("No spell slot is left for it")]
    NoSlot,
    #[error("Only one spell slot may be spent in a turn")]
    OneSlotATurn,
    #[error("It is already in effect")]
    AlreadyActive,
    #[error("Nobody there is hurt")]
    Unhurt,
}

impl Refusal {
    pub(super) fn when(self, applies: bool) -> Result<(), Self> {
        if applies { Err(self) } else { Ok(()) }
    }
}

impl<'a> BoutView<'a> {
    /// Whether `choice` answers the pending question within the rules.
    pub fn check(&self, choice: &Choice) -> Result<(), Refusal> {
        match (self.question, choice) {
            (Some(Question::Maneuver(who)), Choice::Act(action))
                if self.setup.host() == Host::ThreeD6 =>
            {
                self.check_action(self.fighter(*who), action).map(drop)
            }
            (Some(Question::Maneuver(who)), Choice::Do(act)) if self.setup.host() == Host::D20 => {
                self.check_act(self.fighter(*who), act)
            }
            (Some(Question::Reaction(_)), Choice::React(_)) => Ok(()),
            (Some(Question::Maneuver(who)), Choice::Use(chosen)) => {
                self.check_option(self.fighter(*who), *chosen, false)
            }
            (Some(Question::Defence(blow)), Choice::Defend(defence)) => {
                defence.map_or(Ok(()), |defence| self.check_defence(blow, defence))
            }
            (Some(Question::Dilemma(dilemma)), Choice::Pick(pick))
                if *pick < dilemma.alternatives.len() =>
            {
                Ok(())
            }
            (Some(Question::Bonus(offer)), Choice::Buy(place))
                if place.is_none_or(|place| place < offer.purchases.len()) =>
            {
                Ok(())
            }
            (Some(Question::Soak(damage)), Choice::Soak(points)) => Refusal::CannotPay
                .when(!self.fighter(damage.who).soak_range(damage).contains(points)),
            _ => Err(Refusal::NotAsked),
        }
    }

    /// Whether `fighter` could take `action` were it his turn, and if so his walk and last pose.
    pub fn check_action(
        &self,
        fighter: &Fighter,
        action: &Action,
    ) -> Result<(Walk, Pose), Refusal> {
        let kind = action.maneuver.kind();
        let effects = fighter.effects();
        Refusal::MustRest.when(effects.must_rest && action.maneuver != Maneuver::DoNothing)?;
        Refusal::MustIdle.when(effects.must_idle && !kind.is_idle())?;
        let (walk, pose) = self.check_move(fighter, action)?;
        Refusal::TooTiredToRun.when(effects.cannot_run && fighter.runs(&walk))?;
        self.check_maneuver(&fighter.at(pose), action.maneuver)?;
        if fighter.table.demands_payment() || action.maneuver.may_cost_fp() {
            let cost = fighter.action_cost(action.maneuver, &walk);
            Refusal::CannotPay.when(fighter.fp_to_pay(&cost).is_none())?;
        }
        Ok((walk, pose))
    }

    /// Whether the target of `blow` may meet it with `defence`.
    pub fn check_defence(&self, blow: &IncomingBlow, defence: Defence) -> Result<(), Refusal> {
        let fighter = self.fighter(blow.target);
        Refusal::Helpless.when(fighter.helpless_against(blow).is_some())?;
        fighter.defence_target::<i32>(blow, defence)?;
        if let Some(way) = defence.retreat {
            fighter.may_retreat(blow)?;
            Refusal::NoRoom.when(!self.retreats(blow).any(|open| open == way))?;
        }
        Refusal::NoEffort.when(
            defence.effort && !(fighter.sheet.tires() && fighter.rules.fp.effort_defence > 0),
        )?;
        let has_price = fighter.table.demands_payment() || defence.effort;
        Refusal::CannotPay
            .when(has_price && fighter.fp_to_pay(&fighter.defence_cost(defence)).is_none())
    }

    fn check_move(&self, fighter: &Fighter, action: &Action) -> Result<(Walk, Pose), Refusal> {
        let allowance = action.maneuver.kind().allowance();
        let mut walk = Walk::start(fighter.pose);
        if !action.path.is_empty() {
            Refusal::TooFar.when(allowance == MoveAllowance::Still)?;
            Refusal::Prone.when(fighter.is_prone())?;
            Refusal::CannotMove.when(fighter.sheet.movement == 0)?;
            Refusal::TooTiredToMove.when(fighter.effects().cannot_move)?;
            for &stride in &action.path {
                walk = walk
                    .then(stride, &self.setup.map, fighter.rules.combat.hex_costs())
                    .ok_or(Refusal::Blocked)?;
                Refusal::Blocked.when(self.occupancy(fighter, walk.end.hex) == Occupancy::Foe)?;
            }
            Refusal::Occupied.when(self.occupancy(fighter, walk.end.hex) != Occupancy::Free)?;
        }
        let spare = Self::budget(fighter, allowance, walk.sidestepped) - walk.cost;
        Refusal::TooFar.when(walk.hexes > 1 && spare < 0)?;
        if allowance == MoveAllowance::HalfMove {
            Refusal::NotForward
                .when(walk.sidestepped || (spare < 0 && !fighter.pose.faces(walk.end.hex)))?;
        }
        let facing = action.facing.unwrap_or(walk.end.facing);
        let turned = walk.end.facing.sides_to(facing);
        Refusal::CannotTurn.when(
            (allowance == MoveAllowance::Still && turned > 0)
                || (fighter.runs(&walk) && turned > 1 + spare),
        )?;
        Ok((walk, Pose { hex: walk.end.hex, facing }))
    }

    /// Whether `fighter`, already in his last pose, may make `maneuver`. Its cost is not checked.
    pub fn check_maneuver(&self, fighter: &Fighter, maneuver: Maneuver) -> Result<(), Refusal> {
        maneuver.weapon().map_or(Ok(()), |index| fighter.check_weapon(index))?;
        match maneuver {
            Maneuver::Attack(strike)
            | Maneuver::AllOutAttack(strike, _)
            | Maneuver::MoveAndAttack(strike) => {
                self.check_strike(fighter, strike, AttackStyle::of(maneuver))
            }
            Maneuver::Feint { target, weapon: index } => {
                Refusal::MeleeOnly.when(fighter.weapon(index).is_missile())?;
                fighter.check_ready(index)?;
                self.check_line(fighter, self.foe(fighter, target)?, |distance| {
                    fighter.weapon(index).covers(distance)
                })
            }
            Maneuver::Aim { target, weapon: index } => {
                Refusal::MissileOnly.when(!fighter.weapon(index).is_missile())?;
                fighter.check_ready(index)?;
                self.check_line(fighter, self.foe(fighter, target)?, |distance| {
                    fighter.weapon(index).covers(distance)
                })
            }
            Maneuver::Evaluate(target) => {
                let foe = self.foe(fighter, target)?;
                Refusal::TooFarToEvaluate
                    .when(fighter.distance_to(foe) > fighter.evaluate_range())?;
                Refusal::OutOfSight.when(!self.setup.map.in_sight(fighter.pose.hex, foe.pose.hex))
            }
            Maneuver::Wait { weapon: index, deceptive } => {
                Refusal::TooTiredToAttack.when(fighter.effects().cannot_attack)?;
                Refusal::MeleeOnly.when(fighter.weapon(index).is_missile())?;
                fighter.check_ready(index)?;
                Refusal::TooDeceptive
                    .when(deceptive > fighter.most_deceptive(fighter.weapon_target(index)))
            }
            Maneuver::Reload { weapon: index } => {
                Refusal::AlreadyLoaded.when(fighter.is_loaded(index))?;
                Refusal::NotInHand.when(!fighter.is_in_hand(index))
            }
            Maneuver::Draw { weapon: index } => {
                Refusal::AlreadyInHand.when(fighter.is_in_hand(index))
            }
            Maneuver::Drink { potion } => {
                Refusal::NoSuchItem.when(fighter.potions_left(potion) == 0)
            }
            Maneuver::Cast { target, spell } => self.check_cast(fighter, target, spell),
            Maneuver::Use(chosen) => self.check_option(fighter, chosen, true),
            Maneuver::StandUp => Refusal::NotProne.when(!fighter.is_prone()),
            Maneuver::AllOutDefence(_) | Maneuver::Move | Maneuver::DoNothing => Ok(()),
        }
    }

    fn check_strike(
        &self,
        fighter: &Fighter,
        strike: ChosenStrike,
        style: AttackStyle,
    ) -> Result<(), Refusal> {
        Refusal::TooTiredToAttack.when(fighter.effects().cannot_attack)?;
        let weapon = fighter.weapon(strike.weapon);
        let foe = self.foe(fighter, strike.target)?;
        self.check_line(fighter, foe, |distance| weapon.covers(distance))?;
        fighter.check_ready(strike.weapon)?;
        let options = strike.deceptive > 0
            || strike.effort
            || matches!(style, AttackStyle::AllOut(AllOut::Strong | AllOut::Double));
        Refusal::MeleeOnly.when(options && weapon.is_missile())?;
        Refusal::OnlyOneBlow
            .when(style == AttackStyle::AllOut(AllOut::Double) && weapon.strikes_once_a_turn())?;
        Refusal::NoEffort.when(
            strike.effort && !(fighter.sheet.tires() && fighter.rules.fp.effort_damage > 0),
        )?;
        Refusal::EffortNeedsPlainAttack.when(strike.effort && style != AttackStyle::Plain)?;
        let target: i32 = fighter.attack_target(foe, strike, style);
        Refusal::TooDeceptive
            .when(strike.deceptive > 0 && target < fighter.rules.combat.deceptive_floor)?;
        Refusal::TargetTooLow.when(target < fighter.rules.combat.lowest_attack)
    }

    fn check_cast(&self, fighter: &Fighter, target: FighterId, spell: u8) -> Result<(), Refusal> {
        let spell = fighter.sheet.spells.get(usize::from(spell)).ok_or(Refusal::NoSuchItem)?;
        let subject = match spell.effect().ok_or(Refusal::NoSuchItem)? {
            SpellEffect::Heal(_) if target == fighter.id => fighter,
            SpellEffect::Heal(_) => {
                self.allies_of(fighter).find(|ally| ally.id == target).ok_or(Refusal::NotAFriend)?
            }
            SpellEffect::Bolt(_) | SpellEffect::Shove(_) => self.foe(fighter, target)?,
        };
        self.check_line(fighter, subject, |distance| distance <= spell.range)?;
        Refusal::TargetTooLow
            .when(fighter.cast_target::<i32>(spell, subject) < fighter.rules.combat.lowest_attack)
    }

    fn check_line(
        &self,
        fighter: &Fighter,
        other: &Fighter,
        covers: impl Fn(i32) -> bool,
    ) -> Result<(), Refusal> {
        Refusal::OutOfReach.when(!covers(fighter.distance_to(other)))?;
        Refusal::NotInFront.when(!fighter.pose.faces(other.pose.hex))?;
        Refusal::OutOfSight.when(!self.setup.map.in_sight(fighter.pose.hex, other.pose.hex))
    }

    pub(super) fn foe(&self, fighter: &Fighter, id: FighterId) -> Result<&Fighter<'a>, Refusal> {
        self.fighters
            .get(id.index())
            .filter(|other| other.is_fighting() && other.side != fighter.side)
            .ok_or(Refusal::NotAFoe)
    }
}
