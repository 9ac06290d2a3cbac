//! The one place that says whether a choice is legal and, if not, why.

use super::{BoutView, Choice, Fighter, FighterId, Host, Question};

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

    pub(super) fn foe(&self, fighter: &Fighter, id: FighterId) -> Result<&Fighter<'a>, Refusal> {
        self.fighters
            .get(id.index())
            .filter(|other| other.is_fighting() && other.side != fighter.side)
            .ok_or(Refusal::NotAFoe)
    }
}
