//! What the network is told of a d20 turn. Stored weights go by these names.
//!
//! A fatigue rule reaches it only through the odds and through solved worths, so one that can change
//! nothing changes no input.

use super::Situation;
use super::turn::{Deed, Turn, TurnPlan};
use crate::ai::candidate::Candidate;
use crate::ai::learned::{InputGroup, InputLayout, InputWriter, TurnInputs, input_names};
use crate::ai::objective::WinCondition;
use crate::combat::d20::{Aim, BasicAction, PartOfTurn, StrikeWith};
use crate::combat::{Rest, Role};

input_names! {
    /// The bout, and his own state.
    PositionInput {
        Bias LastingBalance NumbersBalance RoundsLeft LaterFights SideHealth SlotsLeft
        Health Bloodied ShareOfSide Front Archer Caster Healer Shortfall
        FoesBeside Distance Risk HasAction FriendsDown Escaping Catching Surviving
    }
    /// One plan.
    PlanInput {
        Melee Ranged Feature Area Heals Slot Dash Disengage Dodge Option Nothing
        Offence Setup Attrition Risk Position Breath Price
        Moves Provokes Progress FoesBeside AlliesBeside
        ChanceToFell TargetHealth TargetShare TargetIsCaster TargetEngaged
    }
}

const POSITION: InputGroup<PositionInput> = InputGroup::first("d20_position");
const PLAN: InputGroup<PlanInput> = POSITION.then("d20_plan");

pub const INPUT_LAYOUT: InputLayout =
    InputLayout { of_position: &[POSITION.names()], of_candidate: &[PLAN.names()] };

pub(super) fn of_turn(turn: &Turn, candidates: &[Candidate<TurnPlan>]) -> TurnInputs {
    let mut inputs = TurnInputs::for_candidates(candidates.len());
    write_position(turn, inputs.write(POSITION));
    inputs.end_position();
    inputs.end_place();
    for candidate in candidates {
        write_plan(turn.situation, candidate, inputs.write(PLAN));
        inputs.end_candidate(0);
    }
    inputs
}

fn write_position(turn: &Turn, mut inputs: InputWriter<PositionInput>) {
    use PositionInput as Input;

    let situation = turn.situation;
    let Situation { view, me, ours, theirs, .. } = *situation;
    let side = view.fighters.iter().filter(|other| other.side == me.side);
    inputs.flag(Input::Bias, true);
    inputs.balance(Input::LastingBalance, ours.hp * ours.damage, theirs.hp * theirs.damage);
    inputs.balance(Input::NumbersBalance, ours.fighters, theirs.fighters);
    inputs.unbounded(Input::RoundsLeft, situation.rounds_left() / 4.0);
    inputs.unbounded(Input::LaterFights, situation.later_fights(Rest::Long.minutes()) / 2.0);
    inputs.unbounded(
        Input::SideHealth,
        ours.hp / side.clone().map(|own| own.sheet.hp as f32).sum::<f32>(),
    );
    let slots: usize =
        (1..=me.creature().slots.len() as u8).map(|level| me.slots_left(level)).sum();
    inputs.unbounded(Input::SlotsLeft, slots as f32 / 4.0);
    inputs.unbounded(Input::Health, me.hp() as f32 / me.sheet.hp as f32);
    inputs.flag(Input::Bloodied, me.is_bloodied());
    inputs.unbounded(Input::ShareOfSide, situation.stats.of(me).damage / ours.damage);
    let role = match situation.stats.of(me).role {
        Role::Front => Input::Front,
        Role::Archer => Input::Archer,
        Role::Caster => Input::Caster,
        Role::Healer => Input::Healer,
    };
    inputs.flag(role, true);
    inputs.unbounded(Input::Shortfall, situation.shortfall());
    inputs.count(Input::FoesBeside, situation.foes.iter().filter(|foe| foe.distance_to(me) <= 1));
    inputs.unbounded(Input::Distance, turn.here.distance as f32 / 6.0);
    inputs.unbounded(Input::Risk, turn.here.risk);
    inputs.flag(Input::HasAction, me.has_left(PartOfTurn::Action));
    inputs.count(Input::FriendsDown, side.filter(|other| other.can_be_revived()));
    let win_condition = situation.win_condition();
    inputs.flag(Input::Escaping, win_condition == WinCondition::Escape);
    inputs.flag(Input::Catching, win_condition == WinCondition::Catch);
    inputs.flag(Input::Surviving, win_condition == WinCondition::Survive);
}

fn write_plan(
    situation: &Situation,
    candidate: &Candidate<TurnPlan>,
    mut inputs: InputWriter<PlanInput>,
) {
    use PlanInput as Input;

    let TurnPlan { place, deed, chance_to_fell } = candidate.action;
    let me = situation.me_at(&place);
    let target = deed.act().target().map(|target| situation.view.fighter(target));
    let kind = match deed {
        Deed::Attack { attack, .. }
            if target.is_some_and(|foe| me.is_melee(foe, StrikeWith::Attack(attack))) =>
        {
            Input::Melee
        }
        Deed::Attack { .. } => Input::Ranged,
        Deed::Use { aim: Aim::Hex(_), .. } => Input::Area,
        Deed::Use { feature, .. } if me.creature().feature(feature).heals.is_some() => Input::Heals,
        Deed::Use { .. } => Input::Feature,
        Deed::Basic(BasicAction::Dash) => Input::Dash,
        Deed::Basic(BasicAction::Disengage) => Input::Disengage,
        Deed::Basic(BasicAction::Dodge) => Input::Dodge,
        Deed::Option(_) => Input::Option,
        Deed::Nothing => Input::Nothing,
    };
    inputs.flag(kind, true);
    if let Deed::Use { slot, .. } = deed {
        inputs.unbounded(Input::Slot, f32::from(slot) / 2.0);
    }
    let forecast = candidate.forecast;
    inputs.unbounded(Input::Offence, forecast.offence);
    inputs.unbounded(Input::Setup, forecast.setup);
    inputs.unbounded(Input::Attrition, forecast.attrition);
    inputs.unbounded(Input::Risk, forecast.risk);
    inputs.unbounded(Input::Position, forecast.position);
    inputs.unbounded(Input::Breath, forecast.breath);
    inputs.unbounded(Input::Price, forecast.fp);
    inputs.flag(Input::Moves, place.route.hexes > 0);
    inputs.flag(Input::Provokes, place.route.provokes);
    inputs.unbounded(Input::Progress, candidate.conduct.progress as f32 / 6.0);
    inputs.count(Input::FoesBeside, situation.foes.iter().filter(|foe| foe.distance_to(&me) <= 1));
    inputs.count(
        Input::AlliesBeside,
        situation.view.allies_of(&me).filter(|own| own.distance_to(&me) <= 1),
    );
    inputs.number(Input::ChanceToFell, chance_to_fell);
    if let Some(foe) = target.filter(|target| target.side != me.side) {
        let stats = situation.stats.of(foe);
        inputs.unbounded(Input::TargetHealth, foe.hp() as f32 / foe.sheet.hp as f32);
        inputs.unbounded(Input::TargetShare, stats.damage / situation.theirs.damage);
        inputs.flag(Input::TargetIsCaster, matches!(stats.role, Role::Caster | Role::Healer));
        inputs.count(
            Input::TargetEngaged,
            situation.view.allies_of(&me).filter(|own| own.distance_to(foe) <= 1),
        );
    }
}
