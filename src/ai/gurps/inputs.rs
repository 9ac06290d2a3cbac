//! What the network is told of a turn: the position, each place that he could end on, and each
//! maneuver.
//!
//! No rule is named, and no level of one. Fatigue comes in as exact odds and solved worths, so the
//! network can play a rule that it has never met, and cannot see one that does nothing. The divisors
//! only bring each number near 1.

use smallvec::SmallVec;

use super::constants::{ENGAGED, GOOD_REST};
use super::input_names::{
    ALLIES, BOUT, BoutInput, EndingInput, FOES, FOES_ENDING, FighterInput, MAIN_FOE, MANEUVER, ME,
    ManeuverInput, OWN_ENDING, PLACE, PlaceInput, SideInput,
};
use super::turn::{PlannedAction, Turn};
use super::valuation::Valuation;
use crate::ai::learned::{InputWriter, TurnInputs};
use crate::ai::{candidate::Candidate, objective::WinCondition};
use crate::board::{AttackArc, Facing, Hex, Map};
use crate::combat::{AllOut, BonusAgainst, Fighter, Maneuver, ManeuverKind, Role};

impl Turn<'_> {
    pub fn inputs(&self, candidates: &[Candidate<PlannedAction>]) -> TurnInputs {
        let Valuation { view, me, allies, foes, win_condition, doctrine, .. } = self.valuation;
        // One who gives less thought to breath notices less of it. A weight above 1 is kept from the
        // network, which would learn to undo it.
        let attention = doctrine.pacing.min(1.0);
        let tiredness = view.fighters.iter().map(|fighter| {
            if fighter.is_fighting() { attention * self.valuation.tiredness(fighter) } else { 0.0 }
        });
        let observer = Observer { turn: self, attention, tiredness: tiredness.collect() };

        let mut inputs = TurnInputs::for_candidates(candidates.len());
        observer.write_bout(inputs.write(BOUT), candidates);
        observer.write_ending(
            inputs.write(OWN_ENDING),
            *win_condition == WinCondition::Survive,
            *win_condition == WinCondition::Escape,
        );
        observer.write_ending(
            inputs.write(FOES_ENDING),
            *win_condition != WinCondition::Survive,
            *win_condition != WinCondition::Escape,
        );
        observer.write_side(inputs.write(ALLIES), allies);
        observer.write_side(inputs.write(FOES), foes);
        if let Some(foe) = self.positioning.main_foe {
            observer.write_fighter(inputs.write(ME), me, foe);
            observer.write_fighter(inputs.write(MAIN_FOE), foe, me);
        }
        inputs.end_position();

        let mut poses: SmallVec<[_; 16]> = SmallVec::new();
        for candidate in candidates {
            let known = poses.iter().position(|&pose| pose == candidate.action.pose);
            if known.is_none() {
                poses.push(candidate.action.pose);
                observer.write_place(inputs.write(PLACE), &candidate.action);
                inputs.end_place();
            }
            observer.write_maneuver(inputs.write(MANEUVER), candidate);
            inputs.end_candidate(known.unwrap_or(poses.len() - 1));
        }
        inputs
    }
}

struct Observer<'a> {
    turn: &'a Turn<'a>,
    /// How much he notices of anyone's breath, from 0 to 1.
    attention: f32,
    /// Each fighter's, by id, as far as he notices it.
    tiredness: SmallVec<[f32; 8]>,
}

impl Observer<'_> {
    fn write_bout(
        &self,
        mut inputs: InputWriter<BoutInput>,
        candidates: &[Candidate<PlannedAction>],
    ) {
        use BoutInput as In;
        let Turn { valuation, positioning, .. } = self.turn;
        let Valuation { view, me, allies, foes, we_last, they_last, .. } = valuation;
        let forecasts = || candidates.iter().map(|candidate| candidate.forecast);
        inputs.flag(In::Bias, true);
        inputs.balance(In::LastingBalance, *we_last, *they_last);
        inputs.unbounded(In::RoundsLeft, valuation.rounds_left() / 8.0);
        inputs.unbounded(In::Lead, (we_last - they_last) / (we_last + they_last).sqrt());
        inputs.balance(In::NumbersBalance, (allies.len() + 1) as f32, foes.len() as f32);
        inputs.band(allies.len() as i32, [(0, In::NoAlly), (1, In::OneAlly), (3, In::FewAllies)]);
        inputs.band(foes.len() as i32, [(1, In::OneFoe), (2, In::TwoFoes), (4, In::FewFoes)]);
        inputs.unbounded(In::QuietRounds, view.progress.quiet_rounds() as f32 / 3.0);
        inputs.flag(In::AlliesEngaged, valuation.allies_are_engaged());
        if let Some(pack) = &positioning.pack {
            inputs.flag(In::InPack, true);
            inputs.flag(In::PackGathering, pack.is_gathering);
            inputs.unbounded(In::PackReady, pack.allies_ready() as f32 / 2.0);
            inputs.number(In::LeftToWear, self.attention * pack.left_to_wear);
        }
        inputs.flag(In::Screened, positioning.screen.is_some());
        inputs.flag(In::HasPost, positioning.duty.post.is_some());
        inputs.flag(In::HoldsGround, positioning.duty.holds_ground);
        inputs.flag(In::IsHealer, positioning.duty.role == Role::Healer);
        inputs.unbounded(In::BestOffence, forecasts().map(|each| each.offence).fold(0.0, f32::max));
        inputs.unbounded(
            In::LeastRisk,
            forecasts().map(|each| each.risk).fold(f32::INFINITY, f32::min),
        );
        inputs.unbounded(In::RiskHere, self.turn.here().safest().risk);
        let pressed_by = self.turn.here().danger.stepping.into();
        inputs.band(pressed_by, [(0, In::Unpressed), (1, In::PressedByOne), (2, In::PressedByTwo)]);
        inputs.flag(In::ForTouches, view.setup.victory.touches.is_some());
        inputs.flag(In::ManySides, foes.iter().any(|foe| foe.side != foes[0].side));
        inputs.unbounded(In::LaterStages, valuation.later_stages() as f32);

        let Some(foe) = positioning.main_foe else { return };
        let distances = [
            (1, In::FoeAtOne),
            (2, In::FoeAtTwo),
            (3, In::FoeAtThree),
            (4, In::FoeAtFour),
            (6, In::FoeWithinSix),
            (10, In::FoeWithinTen),
        ];
        inputs.band(me.distance_to(foe), distances);
        inputs.flag(In::FacesFoe, me.pose.faces(foe.pose.hex));
        inputs.flag(In::FacedByFoe, foe.pose.faces(me.pose.hex));
        inputs.balance(In::MoveBalance, me.movement() as f32, foe.movement() as f32);
    }

    /// Writes a siege if it `is_for_siege`, and a race if it `is_for_race`. His own side and his foes
    /// have separate inputs, since each figure means the opposite to the other.
    fn write_ending(
        &self,
        mut inputs: InputWriter<EndingInput>,
        is_for_siege: bool,
        is_for_race: bool,
    ) {
        use EndingInput as In;
        let valuation = self.turn.valuation;
        let Valuation { view, stats, win_condition, .. } = *valuation;
        if let Some(left) = valuation.rounds_to_survive().filter(|_| is_for_siege) {
            let lasts = if win_condition == WinCondition::Survive {
                valuation.we_last
            } else {
                valuation.they_last
            };
            inputs.flag(In::Survives, true);
            inputs.unbounded(In::Outlasts, 2.0 * (lasts - left) / (lasts + left));
        }
        if let Some(turns) = valuation.turns_to_escape.filter(|_| is_for_race) {
            let runners = view.setup.runners();
            let hunters = view.fighting().filter(|fighter| Some(fighter.side) != runners);
            let first_hunter =
                hunters.map(|hunter| stats.turns_to_exit(hunter)).fold(f32::INFINITY, f32::min);
            inputs.flag(In::Escapes, true);
            inputs.unbounded(In::TurnsToExit, turns / 4.0);
            inputs.unbounded(In::LeadToExit, first_hunter - turns);
        }
    }

    fn write_side(&self, mut inputs: InputWriter<SideInput>, side: &[&Fighter]) {
        use SideInput as In;
        let me = self.turn.valuation.me;
        let members = side.len().max(1) as f32;
        let share = |holds: &dyn Fn(&Fighter) -> bool| {
            side.iter().filter(|one| holds(one)).count() as f32 / members
        };
        inputs.number(In::Floored, share(&is_floored));
        inputs.number(
            In::Tired,
            side.iter().map(|one| self.tiredness[one.id.index()]).sum::<f32>() / members,
        );
        inputs.number(In::Unguarded, share(&is_unguarded));
        inputs.number(In::Near, share(&|one| one.distance_to(me) <= 3));
        inputs.number(In::BelowZero, share(&|one| one.hp() <= 0));
    }

    fn write_fighter(
        &self,
        mut inputs: InputWriter<FighterInput>,
        fighter: &Fighter,
        foe: &Fighter,
    ) {
        use FighterInput as In;
        let valuation = self.turn.valuation;
        let worth = valuation.of(fighter);
        let stats = valuation.stats.of(fighter.id);
        let rates = valuation.stats.rates(fighter, foe);
        let turn = fighter.turn_state;
        let is_me = fighter.id == valuation.me.id;
        let shock =
            if is_me { fighter.body.shock } else { fighter.shock_of(fighter.body.fresh_injury) };
        inputs.unbounded(In::Injury, fighter.body.injury as f32 / fighter.sheet.hp as f32);
        inputs.unbounded(In::Shock, shock as f32 / 3.0);
        inputs.unbounded(In::Attack, worth.attack);
        inputs.unbounded(In::LifeWorth, worth.per_hp * worth.hp.life / 8.0);
        inputs.unbounded(In::Openness, stats.openness / 3.0);
        inputs.number(In::Accuracy, stats.accuracy);

        let now = valuation.rates_now(fighter);
        inputs.unbounded(In::Shortfall, self.attention * valuation.shortfall(fighter));
        inputs.unbounded(
            In::FpDrag,
            self.attention * stats.fighting.fp_drag(fighter.fatigue.fp_lost),
        );
        inputs.unbounded(In::AttackPenalty, self.attention * 4.0 * (now.deals - 1.0));
        inputs.unbounded(In::DefencePenalty, self.attention * 2.0 * (1.0 - now.takes));
        inputs.number(In::Tired, self.tiredness[fighter.id.index()]);
        inputs.flag(In::Spent, !fighter.is_fit_to_attack());
        // Extra effort makes FP a second guard, which attacks wear away.
        if fighter.rules.fp.effort_defence > 0 && fighter.sheet.tires() {
            inputs.flag(In::HasEffort, true);
            inputs.unbounded(In::EffortLeft, fighter.fp().max(0) as f32 / 8.0);
        }

        inputs.unbounded(In::Evaluation, BonusAgainst::over(turn.evaluation, foe.id) as f32 / 2.0);
        inputs.unbounded(In::Feint, BonusAgainst::over(turn.feint, foe.id) as f32 / 3.0);
        inputs.unbounded(
            In::Aim,
            BonusAgainst::over(turn.aim.map(|(aim, _)| aim), foe.id) as f32 / 3.0,
        );
        inputs.band(turn.idle_turns.into(), [(0, In::JustActed), (1, In::IdledOnce)]);
        inputs.flag(In::BelowZero, fighter.hp() <= 0);
        inputs.flag(In::Stunned, fighter.body.stunned || turn.was_stunned);
        inputs.flag(In::Prone, fighter.is_prone());
        inputs.flag(In::Shoots, rates.is_ranged());
        inputs.flag(In::LongReach, rates.melee_reach > 1);
        inputs.flag(In::Retreated, turn.retreated_from.is_some());
        inputs.flag(In::Waiting, turn.waiting);
        inputs.flag(In::Unguarded, is_unguarded(fighter));
        inputs.flag(In::Guarding, matches!(turn.maneuver, Some(Maneuver::AllOutDefence(_))));
        inputs.flag(
            In::Moved,
            matches!(turn.maneuver, Some(Maneuver::Move | Maneuver::MoveAndAttack(_))),
        );
    }

    fn write_place(&self, mut inputs: InputWriter<PlaceInput>, action: &PlannedAction) {
        use PlaceInput as In;
        let Valuation { view, stats, me, allies, foes, turns_to_escape, .. } = self.turn.valuation;
        let PlannedAction { pose, walk, danger, .. } = *action;
        let hex = pose.hex;
        inputs.band(walk.hexes, [(0, In::Stays), (1, In::Steps)]);
        inputs.flag(In::Runs, me.runs(&walk));
        inputs.flag(In::Strenuous, walk.strenuous_hexes() > 0);
        let pressed_by = danger.stepping.into();
        inputs.band(pressed_by, [(0, In::Unpressed), (1, In::PressedByOne), (2, In::PressedByTwo)]);
        inputs.unbounded(In::Lunging, danger.lunging.into());
        inputs.flag(In::Charged, danger.is_charged);
        inputs.flag(In::Ambushed, danger.is_ambushed);
        inputs.flag(In::Cornered, danger.is_cornered);
        inputs.flag(In::ShotAt, danger.is_shot_at);
        inputs.number(In::Confinement, confinement(&view.setup.map, hex));
        if turns_to_escape.is_some() {
            let gained = stats.route_to_exit(me.pose.hex) - stats.route_to_exit(hex);
            inputs.unbounded(In::ExitGained, gained as f32 / me.movement().max(1) as f32);
        }

        let distance = |other: &Fighter| other.pose.hex.distance_to(hex);
        if let Some(pack) = &self.turn.positioning.pack {
            inputs.unbounded(In::Surrounding, pack.surrounding(hex));
            let outside = distance(pack.quarry) - pack.gathering_distance();
            inputs.band(outside, [(-1, In::InsideTheRing), (0, In::OnTheRing)]);
        }
        let nearest = foes.iter().min_by_key(|foe| distance(foe));
        let Some((nearest, main_foe)) = nearest.zip(self.turn.positioning.main_foe) else { return };
        let gap = distance(nearest);
        let engaged = || foes.iter().filter(|foe| distance(foe) <= ENGAGED);
        inputs.count(In::FoesUnwatched, engaged().filter(|foe| !pose.faces(foe.pose.hex)));
        inputs.count(In::FoesFlanked, engaged().filter(|foe| !foe.pose.faces(hex)));
        inputs.count(In::AlliesBeside, allies.iter().filter(|ally| distance(ally) <= ENGAGED));
        inputs.count(In::AlliesAhead, allies.iter().filter(|ally| ally.distance_to(nearest) < gap));
        inputs.count(
            In::AlliesOnFoe,
            allies.iter().filter(|ally| ally.distance_to(main_foe) <= ENGAGED),
        );

        let beyond = gap - stats.rates(nearest, me).melee_reach;
        let movement = nearest.movement();
        inputs.band(
            beyond,
            [(0, In::InTheirReach), (1, In::StepFromTheirReach), (2, In::TwoFromTheirReach)],
        );
        inputs.flag(In::WithinTheirHalfMove, beyond <= movement / 2);
        inputs.flag(In::WithinTheirMove, beyond <= movement);
        inputs.unbounded(In::BeyondTheirReach, beyond as f32 / movement.max(1) as f32 / 2.0);
        self.write_place_by_foe(inputs, action, main_foe);
    }

    fn write_place_by_foe(
        &self,
        mut inputs: InputWriter<PlaceInput>,
        action: &PlannedAction,
        foe: &Fighter,
    ) {
        use PlaceInput as In;
        let Valuation { view, stats, me, .. } = *self.turn.valuation;
        let map = &view.setup.map;
        let hex = action.pose.hex;
        let there = foe.pose.hex;
        let distance = there.distance_to(hex);
        let reaches = [
            (-1, In::InsideOwnReach),
            (0, In::AtOwnReach),
            (1, In::StepFromOwnReach),
            (2, In::TwoFromOwnReach),
            (3, In::ThreeFromOwnReach),
            (6, In::SixFromOwnReach),
        ];
        inputs.band(distance - stats.rates(me, foe).melee_reach, reaches);
        let gained = stats.route_gained(me.pose.hex, hex, there);
        inputs.flag(In::Nearer, gained > 0);
        inputs.flag(In::Further, gained < 0);
        inputs.unbounded(In::RouteGained, gained as f32 / 3.0);

        let arc = foe.pose.arc_of(hex);
        let towards_him = Facing::towards(hex, there);
        inputs.flag(In::OnShieldSide, arc == AttackArc::ShieldSide);
        inputs.flag(In::OnWeaponSide, arc == AttackArc::WeaponSide);
        inputs.flag(In::AtRear, arc == AttackArc::Rear);
        inputs.flag(In::OnFoesLine, there + foe.pose.facing.offset() * distance == hex);
        inputs.flag(In::FacesStraight, action.pose.facing == towards_him);
        inputs.flag(In::FacesFoe, action.pose.faces(there));
        inputs.flag(In::HasShot, self.turn.positioning.shoots && map.in_sight(hex, there));
        inputs.number(In::ConfinementBehind, confinement(map, hex - towards_him.offset()));
        inputs.number(In::FoesConfinement, confinement(map, there + towards_him.offset()));
    }

    fn write_maneuver(
        &self,
        mut inputs: InputWriter<ManeuverInput>,
        candidate: &Candidate<PlannedAction>,
    ) {
        use ManeuverInput as In;
        let Valuation { view, doctrine, me, .. } = *self.turn.valuation;
        let Candidate { action, forecast, .. } = candidate;
        inputs.flag(kind_of(action.maneuver), true);
        match action.maneuver {
            Maneuver::Drink { .. } => inputs.flag(In::Drink, true),
            Maneuver::Use(_) => inputs.flag(In::Option, true),
            Maneuver::Draw { .. } => inputs.flag(In::Draw, true),
            Maneuver::AllOutAttack(_, AllOut::Double) => inputs.flag(In::Double, true),
            _ => {}
        }
        let breath = self.attention * forecast.breath;
        inputs.unbounded(In::Offence, forecast.offence);
        inputs.unbounded(In::Setup, forecast.setup);
        inputs.unbounded(In::Risk, forecast.risk);
        inputs.unbounded(In::Position, forecast.position - self.turn.here().position);
        inputs.unbounded(In::Attrition, 3.0 * doctrine.attrition.min(1.0) * forecast.attrition);
        inputs.unbounded(In::Breath, 2.0 * breath);
        inputs.number(In::Rests, (breath / GOOD_REST).clamp(0.0, 1.0));
        inputs.unbounded(In::Fp, doctrine.thrift.min(1.0) * forecast.fp + forecast.health);

        if let Some(strike) = action.maneuver.strike() {
            inputs.flag(In::Effort, strike.effort);
            inputs.flag(In::Missile, me.weapon(strike.weapon).is_missile());
            inputs.unbounded(In::Lands, 2.0 * action.lands);
            inputs.unbounded(In::Deception, f32::from(strike.deceptive) / 2.0);
            self.write_target(inputs, action, view.fighter(strike.target));
        } else if let Maneuver::Cast { target, .. } = action.maneuver {
            self.write_target(inputs, action, view.fighter(target));
        }
    }

    fn write_target(
        &self,
        mut inputs: InputWriter<ManeuverInput>,
        action: &PlannedAction,
        target: &Fighter,
    ) {
        use ManeuverInput as In;
        let Turn { valuation, positioning, .. } = self.turn;
        let Valuation { stats, me, allies, .. } = valuation;
        let turn = target.turn_state;
        inputs.unbounded(In::TargetInjury, target.body.injury as f32 / target.sheet.hp as f32);
        inputs.unbounded(In::TargetAttack, valuation.of(target).attack);
        inputs.count(
            In::AlliesOnTarget,
            allies.iter().filter(|ally| ally.distance_to(target) <= ENGAGED),
        );
        inputs.flag(In::TargetHasDefended, turn.parries > 0 || turn.blocked);
        inputs.flag(In::TargetIsFriend, target.side == me.side);
        inputs.flag(In::TargetBelowZero, target.hp() <= 0);
        inputs.flag(In::TargetFloored, is_floored(target));
        inputs.flag(In::TargetJustHurt, target.body.fresh_injury > 0);
        inputs.number(In::TargetTired, self.tiredness[target.id.index()]);
        inputs.flag(In::TargetRetreated, turn.retreated_from.is_some());
        inputs.flag(In::TargetWaiting, turn.waiting);
        inputs.flag(In::TargetUnguarded, is_unguarded(target));
        inputs.flag(In::TargetFacesHim, target.pose.faces(action.pose.hex));
        inputs
            .flag(In::TargetIsMainFoe, positioning.main_foe.is_some_and(|foe| foe.id == target.id));
        inputs.flag(In::TargetShoots, stats.rates(target, me).is_ranged());
    }
}

fn kind_of(maneuver: Maneuver) -> ManeuverInput {
    match maneuver.kind() {
        ManeuverKind::Attack => ManeuverInput::Attack,
        ManeuverKind::AllOutAttack => ManeuverInput::AllOutAttack,
        ManeuverKind::MoveAndAttack => ManeuverInput::MoveAndAttack,
        ManeuverKind::Feint => ManeuverInput::Feint,
        ManeuverKind::AllOutDefence => ManeuverInput::AllOutDefence,
        ManeuverKind::Move => ManeuverInput::Move,
        ManeuverKind::Evaluate => ManeuverInput::Evaluate,
        ManeuverKind::Aim => ManeuverInput::Aim,
        ManeuverKind::Wait => ManeuverInput::Wait,
        ManeuverKind::Ready => ManeuverInput::Ready,
        ManeuverKind::Cast => ManeuverInput::Cast,
        ManeuverKind::StandUp => ManeuverInput::StandUp,
        ManeuverKind::DoNothing => ManeuverInput::DoNothing,
    }
}

/// How little room there is around `hex`, from 0 on open ground to about 2 in a doorway.
fn confinement(map: &Map, hex: Hex) -> f32 {
    (Hex::range_count(2) as f32 - f32::from(map.ground_around(hex))) / 8.0
}

fn is_floored(fighter: &Fighter) -> bool {
    fighter.body.stunned || fighter.is_prone()
}

fn is_unguarded(fighter: &Fighter) -> bool {
    matches!(fighter.turn_state.maneuver, Some(Maneuver::AllOutAttack(..)))
}
