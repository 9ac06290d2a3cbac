//! Moving hex by hex, and what may happen on the way.

use super::{Attempt, Check, Resolver, Step};
use crate::{
    board::{Facing, Footing, Pose, Terrain, Walk},
    combat::{
        Allowance, Attribute, Choice, Event, FighterId, Maneuver, Motion, Purpose, Scene, Strain,
        Strike, Style, Target, Travelled, WaitTriggered,
    },
};

/// Whether `choice` is a Move that stops short, where a rule would charge for going further.
pub(in crate::combat) fn holds_back(scene: &Scene, choice: &Choice) -> bool {
    let (Choice::Act(action), Some(question)) = (choice, scene.question) else { return false };
    let fighter = scene.fighter(question.who());
    let mut tolls = fighter.outlook.gauges.iter().filter_map(|gauge| gauge.ladder.toll).peekable();
    if action.maneuver != Maneuver::Move || action.path.is_empty() || tolls.peek().is_none() {
        return false;
    }
    scene.check_action(fighter, action).is_ok_and(|(walk, pose)| {
        let toll_rises = |toll: crate::combat::Toll| {
            let cost = |hexes| toll.of(hexes, fighter.movement(), fighter.stance.hexes_moved);
            cost(walk.hexes + 1) > cost(walk.hexes)
        };
        let arrived = scene.setup.map.terrain(pose.hex) == Some(Terrain::Exit)
            || scene.foes_of(fighter).any(|foe| foe.pose.hex.distance_to(pose.hex) == 1);
        !arrived
            && walk.cost < Scene::budget(fighter, Allowance::FullMove, walk.sidestepped)
            && tolls.any(toll_rises)
    })
}

impl Resolver<'_> {
    /// Sets about the next hex of the path.
    pub(super) fn advance(&mut self, who: FighterId) {
        let walked = self.bout.plan.walked;
        let Some(&stride) = self.bout.plan.action.path.get(walked.hexes as usize) else { return };
        let fighter = self.fighter(who);
        let next = walked.then(stride, &self.setup.map, fighter.rules.combat.move_costs());
        let Some(next) = next.filter(|_| self.is_able(who) && !fighter.is_prone()) else {
            self.bout.plan.stopped = true;
            return;
        };
        let mut gets_there = true;
        if next.climbs > walked.climbs {
            let target: Target =
                fighter.action_target(fighter.sheet.attribute(Attribute::Dx), true);
            gets_there = self
                .roll(Attempt {
                    strain: Some(Strain::Climb),
                    ..Attempt::physical(who, Purpose::Climb, target)
                })
                .succeeded();
        }
        self.bout.plan.toiled |= next.toil() > walked.toil();
        if gets_there {
            self.bout.then([Step::Enter(who, next), Step::Advance(who)]);
        } else {
            self.bout.plan.stopped = true;
        }
    }

    pub(super) fn enter(&mut self, who: FighterId, walk: Walk) {
        if !self.is_fighting(who) {
            return;
        }
        let before = std::mem::replace(&mut self.bout.plan.walked, walk);
        let (scene, fighter) = (self.scene(), self.fighter(who));
        // He is only ever placed on a free hex, so a move cut short cannot leave him on an ally.
        let (free, runs) =
            (scene.footing(&fighter, walk.end.hex) == Footing::Free, fighter.runs(&walk));
        let waiters: Vec<_> = scene
            .foes_of(&fighter)
            .filter(|foe| free && foe.stance.waiting)
            .map(|foe| foe.id)
            .collect();
        drop(scene);
        if free {
            self.place(who, walk.end, if runs { Motion::Run } else { Motion::Walk });
        }
        if walk.wades > before.wades {
            self.exert(who, Strain::Wade);
        }
        self.bout.steps.extend(
            waiters.into_iter().rev().map(|waiter| Step::TriggerWait { waiter, mover: who }),
        );
    }

    pub(super) fn trigger_wait(&mut self, waiter: FighterId, mover: FighterId) {
        let (fighter, foe) = (self.fighter(waiter), self.fighter(mover));
        let Some(Maneuver::Wait { weapon, deceptive }) = fighter.stance.maneuver else { return };
        let plain = Strike::plain(mover, weapon);
        let strike = Strike {
            deceptive: deceptive.min(fighter.most_deceptive(fighter.attack_target(
                &foe,
                plain,
                Style::Plain,
            ))),
            ..plain
        };
        let attack = Maneuver::Attack(strike);
        let ready = self.is_able(waiter) && fighter.stance.waiting && !fighter.outlook.must_rest();
        if ready
            && fighter.fp_to_pay(&fighter.bill(attack, &Walk::default())).is_some()
            && self.scene().check_maneuver(&fighter, attack).is_ok()
        {
            self.stance(waiter).waiting = false;
            self.bout.record(Event::WaitTriggered { who: waiter, against: mover });
            self.send(waiter, |who| WaitTriggered { who });
            self.strike(waiter, strike, Style::Plain);
        }
    }

    /// Makes his last turn, and settles up for the move.
    pub(super) fn arrive(&mut self, who: FighterId) {
        if !self.is_fighting(who) {
            return;
        }
        let (plan, fighter) = (&self.bout.plan, self.fighter(who));
        let (pose, ran, movement) = (fighter.pose, fighter.runs(&plan.walked), fighter.movement());
        let (hexes, last_turn, sprints) =
            (plan.walked.hexes, plan.last_turn, ran && plan.action.maneuver == Maneuver::Move);
        if let Some(facing) = plan
            .action
            .facing
            .filter(|&facing| facing != pose.facing && !plan.stopped && self.is_able(who))
        {
            self.place(who, Pose { facing, ..pose }, Motion::Turn);
        }
        let stance = self.stance(who);
        stance.hexes_moved = hexes;
        stance.turns_running = if sprints { stance.turns_running + 1 } else { 0 };
        let turns_sprinting = stance.turns_running.saturating_sub(1);
        if turns_sprinting > 0
            && turns_sprinting.is_multiple_of(self.setup.rules.host.combat.sprint_turns.max(1))
        {
            self.bout.then([Step::Check(who, Check::Sprint)]);
        }
        if hexes > 0 {
            self.send(who, |who| Travelled { who, hexes, movement, last_turn });
        }
        if ran {
            self.bout.plan.toiled = true;
            self.exert(who, Strain::Run);
        }
    }

    pub(super) fn retreat(&mut self, who: FighterId, way: Facing) {
        let pose = self.body(who).pose;
        if self.is_fighting(who) {
            self.place(who, Pose { hex: pose.hex + way.offset(), ..pose }, Motion::Retreat);
            self.exert(who, Strain::Retreat);
        }
    }

    pub(super) fn place(&mut self, who: FighterId, pose: Pose, how: Motion) {
        self.body(who).pose = pose;
        self.bout.record(Event::Moved { who, pose, how });
    }
}
