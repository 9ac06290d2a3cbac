//! The name of each thing that the network is told. Stored weights go by these names, so inputs can
//! be added, removed and reordered, but one that is renamed loses what was learned of it.

use crate::ai::learned::{InputGroup, InputLayout, input_names};

input_names! {
    /// The bout as a whole.
    BoutInput {
        Bias LastingBalance RoundsLeft Lead NumbersBalance
        NoAlly OneAlly FewAllies OneFoe TwoFoes FewFoes
        QuietRounds AlliesEngaged Screened
        InPack PackGathering PackReady LeftToWear
        BestOffence LeastRisk RiskHere Unpressed PressedByOne PressedByTwo
        ForTouches ManySides LaterStages
        FoeAtOne FoeAtTwo FoeAtThree FoeAtFour FoeWithinSix FoeWithinTen
        FacesFoe FacedByFoe MoveBalance
        HasPost HoldsGround IsHealer
    }
    /// How near a side is to winning by lasting out or by escaping.
    EndingInput { Survives Escapes Outlasts TurnsToExit LeadToExit }
    /// The shares of a side that are in each condition.
    SideInput { Floored Tired Unguarded Near BelowZero }
    /// One fighter, as he stands against another.
    FighterInput {
        Injury Shock Attack LifeWorth Openness Accuracy
        Shortfall FpDrag AttackPenalty DefencePenalty
        Evaluation Feint Aim JustActed IdledOnce HasEffort EffortLeft
        BelowZero Stunned Prone Tired Spent Shoots LongReach
        Retreated Waiting Unguarded Guarding Moved
    }
    /// A hex and a facing that he could end his turn with.
    PlaceInput {
        Stays Steps Runs Strenuous Unpressed PressedByOne PressedByTwo
        Lunging Charged Ambushed Cornered ShotAt Confinement
        FoesUnwatched FoesFlanked AlliesBeside AlliesAhead AlliesOnFoe
        InTheirReach StepFromTheirReach TwoFromTheirReach
        WithinTheirHalfMove WithinTheirMove BeyondTheirReach
        InsideOwnReach AtOwnReach StepFromOwnReach TwoFromOwnReach ThreeFromOwnReach SixFromOwnReach
        Nearer Further RouteGained
        OnShieldSide OnWeaponSide AtRear OnFoesLine FacesStraight FacesFoe HasShot
        ConfinementBehind FoesConfinement ExitGained
        Surrounding OnTheRing InsideTheRing
    }
    /// A maneuver, its forecast, and whom it is made on.
    ManeuverInput {
        Attack AllOutAttack MoveAndAttack Feint AllOutDefence Move Evaluate Aim Wait Ready Cast
        StandUp DoNothing Drink Option Double Effort Missile Rests Draw
        Offence Setup Risk Position Attrition Breath Fp
        Lands Deception TargetInjury TargetAttack AlliesOnTarget
        TargetHasDefended TargetIsFriend TargetBelowZero TargetFloored TargetJustHurt TargetTired
        TargetRetreated TargetWaiting TargetUnguarded TargetFacesHim TargetIsMainFoe TargetShoots
    }
}

pub(super) const BOUT: InputGroup<BoutInput> = InputGroup::first("bout");
pub(super) const OWN_ENDING: InputGroup<EndingInput> = BOUT.then("own_ending");
pub(super) const FOES_ENDING: InputGroup<EndingInput> = OWN_ENDING.then("foes_ending");
pub(super) const ALLIES: InputGroup<SideInput> = FOES_ENDING.then("allies");
pub(super) const FOES: InputGroup<SideInput> = ALLIES.then("foes");
pub(super) const ME: InputGroup<FighterInput> = FOES.then("me");
pub(super) const MAIN_FOE: InputGroup<FighterInput> = ME.then("main_foe");
pub(super) const PLACE: InputGroup<PlaceInput> = MAIN_FOE.then("place");
pub(super) const MANEUVER: InputGroup<ManeuverInput> = PLACE.then("maneuver");

pub const INPUT_LAYOUT: InputLayout = InputLayout {
    of_position: &[
        BOUT.names(),
        OWN_ENDING.names(),
        FOES_ENDING.names(),
        ALLIES.names(),
        FOES.names(),
        ME.names(),
        MAIN_FOE.names(),
    ],
    of_candidate: &[PLACE.names(), MANEUVER.names()],
};
