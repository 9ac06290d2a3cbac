//! What the board points out while a player chooses.

use super::d20_highlights::d20_turn_highlights;
use super::{maneuver_option::ManeuverOption, planner::TurnPlanner, state::OrderState};
use crate::board::{Hex, Pose, Walk};
use crate::combat::{
    Action, BoutView, Fighter, Host, IncomingBlow, Maneuver, MoveAllowance, Question,
};
use crate::game::board::{HexMark, Highlights};

pub fn highlights_for(
    view: &BoutView,
    question: &Question,
    state: &OrderState,
    focus: Option<Hex>,
) -> Highlights {
    match question {
        Question::Maneuver(who) if view.setup.host() == Host::D20 => Highlights {
            cursor: state.cursor,
            ..d20_turn_highlights(state.act_planner(view, *who), focus)
        },
        Question::Maneuver(who) => Highlights {
            cursor: state.cursor,
            ..turn_highlights(state.planner(view, view.fighter(*who)), focus)
        },
        Question::Defence(blow) => defence_highlights(view, blow, state),
        Question::Dilemma(_) | Question::Bonus(_) | Question::Soak(_) | Question::Reaction(_) => {
            Highlights::default()
        }
    }
}

/// Whether `foe` could strike at `hex` in melee next turn, with no more than a step.
pub fn threatens(view: &BoutView, foe: &Fighter, hex: Hex) -> bool {
    let weapons = foe.sheet.attacks.iter().filter(|weapon| !weapon.is_missile());
    let step = i32::from(!foe.is_prone() && foe.can_move());
    let reach = weapons.map(|weapon| weapon.reach.farthest + step).max().unwrap_or(0);
    foe.pose.hex.distance_to(hex) <= reach && view.setup.map.in_sight(foe.pose.hex, hex)
}

fn turn_highlights(planner: TurnPlanner, focus: Option<Hex>) -> Highlights {
    let TurnPlanner { view, me, draft } = planner;
    let mut marks = Highlights::default();
    let option = draft.targeted_option();
    let mut targets = planner.targets(option);
    targets.retain(|other| planner.against(option, other).is_ok());
    marks.hexes.extend(targets.iter().map(|other| (other.pose.hex, HexMark::Target)));

    // With a target in reach, the hexes to move to would be clutter, so they wait to be asked for.
    let is_on_ground =
        focus.is_some_and(|hex| view.occupant(hex).is_none() && planner.move_to(hex).is_ok());
    let wants_moves = draft.option == ManeuverOption::Move
        || draft.destination.is_some()
        || is_on_ground
        || targets.is_empty();
    let effects = me.effects();
    if wants_moves && !effects.must_idle && !effects.must_rest {
        let is_allowed = |walk: &&Walk| {
            !(effects.cannot_run && me.runs(walk))
                && me.fp_to_pay(&me.action_cost(Maneuver::Move, walk)).is_some()
        };
        let reach = view.reach(me, MoveAllowance::FullMove);
        marks.reach.extend(reach.stops().filter(is_allowed).map(|walk| walk.end.hex));
        marks.reach.push(me.pose.hex);
    }
    let threatened =
        focus.filter(|&hex| is_on_ground && view.foes_of(me).any(|foe| threatens(view, foe, hex)));
    marks.hexes.extend(threatened.map(|hex| (hex, HexMark::Threat)));

    let aimed = focus.filter(|&hex| {
        view.occupant(hex).is_some_and(|other| other.id != me.id || option.can_target(me, other))
    });
    let hovered = focus.filter(|&hex| hex != me.pose.hex);
    let shown = aimed
        .and_then(|hex| planner.click_on(hex).ok())
        .or_else(|| planner.move_to(draft.destination.or(hovered)?).ok());
    if let Some(action) = shown {
        marks.target = action.maneuver.target().map(|target| view.fighter(target).pose.hex);
        add_path(&mut marks, view, me, &action);
    }
    marks
}

fn add_path(marks: &mut Highlights, view: &BoutView, me: &Fighter, action: &Action) {
    let mut walk = Walk::start(me.pose);
    marks.path.push(walk.end.hex);
    for &stride in &action.path {
        let Some(further) = walk.then(stride, &view.setup.map, me.rules.combat.hex_costs()) else {
            break;
        };
        walk = further;
        if me.runs(&walk) {
            marks.runs_from.get_or_insert(marks.path.len());
        }
        marks.path.push(walk.end.hex);
    }
    let pose = Pose { hex: walk.end.hex, facing: action.facing.unwrap_or(walk.end.facing) };
    marks.facing = (pose != me.pose || action.maneuver.target().is_none()).then_some(pose);
}

fn defence_highlights(view: &BoutView, blow: &IncomingBlow, state: &OrderState) -> Highlights {
    let here = view.fighter(blow.target).pose.hex;
    Highlights {
        hexes: view.retreats(blow).map(|way| (here + way.offset(), HexMark::Retreat)).collect(),
        retreat: state.way_back(view, blow).map(|way| here + way.offset()),
        ..Highlights::default()
    }
}
