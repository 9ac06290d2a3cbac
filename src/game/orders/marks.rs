//! What the board points out while a player chooses.

use super::desk::Desk;
use super::draft::Planner;
use super::tool::Tool;
use crate::board::{Hex, Pose, Walk};
use crate::combat::{Action, Blow, BoutView, Fighter, MoveAllowance, Question};
use crate::game::board::{Highlights, Mark};

pub fn of(view: &BoutView, question: &Question, desk: &Desk, focus: Option<Hex>) -> Highlights {
    match question {
        Question::Maneuver(who) => Highlights {
            cursor: desk.cursor,
            ..for_turn(desk.planner(view, view.fighter(*who)), focus)
        },
        Question::Defence(blow) => for_defence(view, blow, desk),
        Question::Dilemma(_) => Highlights::default(),
    }
}

/// Whether `foe` could strike at `hex` in melee next turn, with no more than a step.
pub fn threatens(view: &BoutView, foe: &Fighter, hex: Hex) -> bool {
    let weapons = foe.sheet.attacks.iter().filter(|weapon| !weapon.is_missile());
    let step = i32::from(!foe.is_prone() && foe.sheet.movement > 0);
    let reach = weapons.map(|weapon| weapon.reach.farthest + step).max().unwrap_or(0);
    foe.pose.hex.distance_to(hex) <= reach && view.setup.map.in_sight(foe.pose.hex, hex)
}

fn for_turn(planner: Planner, focus: Option<Hex>) -> Highlights {
    let Planner { view, me, draft } = planner;
    let mut marks = Highlights::default();
    let tool = if draft.tool.needs_target() { draft.tool } else { Tool::Attack };
    let targets: Vec<_> = planner
        .targets(tool)
        .into_iter()
        .take_while(|other| planner.on(tool, other).is_ok())
        .collect();
    marks.hexes.extend(targets.iter().map(|other| (other.pose.hex, Mark::Reach)));

    // In the thick of a fight the whole field of moves would drown the targets, until it is wanted.
    let is_on_ground =
        focus.is_some_and(|hex| view.occupant(hex).is_none() && planner.move_to(hex).is_ok());
    let wants_moves = draft.tool == Tool::Move
        || draft.destination.is_some()
        || is_on_ground
        || targets.is_empty();
    if wants_moves && !me.fatigue.any(|effects| effects.must_idle) {
        for walk in view.reach(me, MoveAllowance::FullMove).stops().filter(|walk| walk.hexes > 0) {
            if me.fp_to_pay(&me.action_cost(crate::combat::Maneuver::Move, walk)).is_some() {
                marks
                    .hexes
                    .push((walk.end.hex, if me.runs(walk) { Mark::Run } else { Mark::Walk }));
                if view.foes_of(me).any(|foe| threatens(view, foe, walk.end.hex)) {
                    marks.hexes.push((walk.end.hex, Mark::Threat));
                }
            }
        }
    }

    let aimed = focus.filter(|&hex| {
        view.occupant(hex).is_some_and(|other| other.id != me.id || tool.suits(me, other))
    });
    let hovered = focus.filter(|&hex| hex != me.pose.hex);
    let shown = aimed
        .and_then(|hex| planner.at(hex).ok())
        .or_else(|| planner.move_to(draft.destination.or(hovered)?).ok());
    if let Some(action) = shown {
        marks.target = action.maneuver.target().map(|target| view.fighter(target).pose.hex);
        trace(&mut marks, view, me, &action);
    }
    marks
}

fn trace(marks: &mut Highlights, view: &BoutView, me: &Fighter, action: &Action) {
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

fn for_defence(view: &BoutView, blow: &Blow, desk: &Desk) -> Highlights {
    let here = view.fighter(blow.target).pose.hex;
    let attacker = (view.fighter(blow.attacker).pose.hex, Mark::Threat);
    Highlights {
        hexes: view
            .retreats(blow)
            .map(|way| (here + way.offset(), Mark::Walk))
            .chain([attacker])
            .collect(),
        path: desk.retreat.map(|way| vec![here, here + way.offset()]).unwrap_or_default(),
        target: Some(here),
        ..Highlights::default()
    }
}
