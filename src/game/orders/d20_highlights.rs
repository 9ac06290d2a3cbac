//! What the board points out in a d20 turn: where he can go, what provokes, and what an area covers.

use super::d20_planner::ActPlanner;
use crate::board::Hex;
use crate::combat::d20::{Act, Aim};
use crate::game::board::{HexMark, Highlights};

pub fn d20_turn_highlights(planner: ActPlanner, focus: Option<Hex>) -> Highlights {
    let ActPlanner { view, me, .. } = planner;
    let mut marks = Highlights { is_dash: true, ..Highlights::default() };
    let area = planner.picked_feature().filter(|feature| feature.area.is_some());
    if area.is_none() {
        mark_targets(&mut marks, planner);
    }
    // With a foe at hand, the hexes to move to would be clutter, so they wait to be asked for.
    let is_engaged = planner.can_attack() && view.foes_of(me).any(|foe| me.distance_to(foe) <= 1);
    let is_on_ground = focus.is_some_and(|hex| planner.fighter_at(hex).is_none());
    if planner.picked_feature().is_none() && (is_on_ground || !is_engaged) {
        mark_reach(&mut marks, planner);
    }

    let Some(plan) = focus.and_then(|hex| planner.click_on(hex).ok()) else { return marks };
    let hex_of = |who| view.fighter(who).pose.hex;
    marks.target = plan.main_act().and_then(Act::target).map(hex_of);
    marks.hexes.extend(plan.provoked.iter().map(|&foe| (hex_of(foe), HexMark::Provoked)));
    if let Some((feature, &Act::Use { aim: Aim::Hex(aim), .. })) = area.zip(plan.main_act()) {
        let map = &view.setup.map;
        let covered = map.hexes().filter(|&(hex, _)| feature.covers(map, me.pose.hex, aim, hex));
        marks.hexes.extend(covered.map(|(hex, _)| (hex, HexMark::Area)));
    }
    marks.runs_from = plan.dashes_from;
    marks.path = plan.path;
    marks
}

fn mark_targets(marks: &mut Highlights, planner: ActPlanner) {
    let can_be_reached = |&hex: &Hex| {
        planner.can_attack()
            && planner
                .click_on(hex)
                .is_ok_and(|plan| plan.main_act().and_then(Act::target).is_some())
    };
    let targets = planner.targets().into_iter().filter(can_be_reached);
    marks.hexes.extend(targets.map(|hex| (hex, HexMark::Target)));
}

fn mark_reach(marks: &mut Highlights, planner: ActPlanner) {
    let standing = planner.standing();
    let walker = standing.fighter(planner.me);
    let reach = planner.reach_after(&standing);
    for route in reach.routes() {
        if planner.view.check_act(&walker, &Act::Move(reach.steps(route))).is_ok() {
            marks.reach.push(route.hex);
            marks.hexes.extend(route.provokes.then_some((route.hex, HexMark::Threat)));
        }
    }
    if !marks.reach.is_empty() {
        marks.reach.push(planner.me.pose.hex);
    }
}
