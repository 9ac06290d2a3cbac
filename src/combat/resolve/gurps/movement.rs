//! Moving hex by hex, and what may happen on the way.

use super::{Check, PendingRoll, Resolver, Step};
use crate::{
    board::{Facing, Occupancy, Pose, Terrain, Walk},
    combat::{
        AttackStyle, Attribute, BoutView, Choice, ChosenStrike, Event, Exertion, FatigueEvent,
        FighterId, Maneuver, MoveAllowance, MoveKind, Purpose, RollTarget, WaitTriggered,
        fatigue::QueuedMessage,
    },
    table::{Occasion, Outcomes},
};

/// Two means that are nearer than this are the same.
const ROUNDING: f64 = 1e-9;

/// Whether `choice` is a Move that stops short, where a rule would charge for going further.
pub(in crate::combat::resolve) fn holds_back(view: &BoutView, choice: &Choice) -> bool {
    let (Choice::Act(action), Some(question)) = (choice, view.question) else { return false };
    let fighter = view.fighter(question.who());
    let table = fighter.table;
    if action.maneuver != Maneuver::Move || action.path.is_empty() || table.transitions().is_empty()
    {
        return false;
    }
    view.check_action(fighter, action).is_ok_and(|(walk, pose)| {
        let has_arrived = view.setup.map.terrain(pose.hex) == Some(Terrain::Exit)
            || view.foes_of(fighter).any(|foe| foe.pose.hex.distance_to(pose.hex) == 1);
        let budget = BoutView::budget(fighter, MoveAllowance::FullMove, walk.sidestepped);
        if has_arrived || walk.cost >= budget {
            return false;
        }
        let further = Walk { cost: walk.cost + 1, hexes: walk.hexes + 1, ..walk };
        let [stopping, going_on] = [walk, further]
            .map(|walk| fighter.forecast(&fighter.action_cost(Maneuver::Move, &walk)));
        table.tracks_that_matter().iter().any(|&track| {
            let left = |outcomes: &Outcomes| outcomes.mean(|state| state[track].into());
            left(&going_on) < left(&stopping) - ROUNDING
        })
    })
}

impl Resolver<'_, '_> {
    /// Tries for the next hex of the path.
    pub(in crate::combat::resolve) fn advance(&mut self, who: FighterId) {
        let walked = self.bout.current_turn.walked;
        let Some(&stride) = self.bout.current_turn.action.path.get(walked.hexes as usize) else {
            return;
        };
        let fighter = self.fighter(who);
        let next = walked.then(stride, &self.setup.map, fighter.rules.combat.hex_costs());
        let Some(next) =
            next.filter(|_| self.can_act(who) && !fighter.is_prone() && fighter.can_move())
        else {
            self.bout.current_turn.stopped = true;
            return;
        };
        let mut gets_there = true;
        if next.climbs > walked.climbs {
            let target: RollTarget =
                fighter.action_target(fighter.sheet.attribute(Attribute::Dx), true);
            gets_there = self
                .roll(PendingRoll {
                    exertion: Some(Exertion::Climb),
                    ..PendingRoll::physical(who, Purpose::Climb, target)
                })
                .success;
        }
        self.bout.current_turn.was_strenuous |= next.strenuous_hexes() > walked.strenuous_hexes();
        if gets_there {
            self.bout.then([Step::Enter(who, next), Step::Advance(who)]);
        } else {
            self.bout.current_turn.stopped = true;
        }
    }

    pub(in crate::combat::resolve) fn enter(&mut self, who: FighterId, walk: Walk) {
        if !self.is_fighting(who) {
            return;
        }
        let before = std::mem::replace(&mut self.bout.current_turn.walked, walk);
        let view = self.view();
        let fighter = self.fighter(who);
        // He is only ever placed on a free hex, so a move cut short cannot leave him on an ally.
        let free = view.occupancy(&fighter, walk.end.hex) == Occupancy::Free;
        let runs = fighter.runs(&walk);
        let waiters: Vec<_> = view
            .foes_of(&fighter)
            .filter(|foe| free && foe.turn_state.waiting)
            .map(|foe| foe.id)
            .collect();
        drop(view);
        if free {
            self.place(who, walk.end, if runs { MoveKind::Run } else { MoveKind::Walk });
        }
        if walk.wades > before.wades {
            self.exert(who, Exertion::Wade);
        }
        self.bout.steps.extend(
            waiters.into_iter().rev().map(|waiter| Step::TriggerWait { waiter, mover: who }),
        );
    }

    pub(in crate::combat::resolve) fn trigger_wait(&mut self, waiter: FighterId, mover: FighterId) {
        let fighter = self.fighter(waiter);
        let foe = self.fighter(mover);
        let Some(Maneuver::Wait { weapon, deceptive }) = fighter.turn_state.maneuver else {
            return;
        };
        let plain = ChosenStrike::plain(mover, weapon);
        let strike = ChosenStrike {
            deceptive: deceptive.min(fighter.most_deceptive(fighter.attack_target(
                &foe,
                plain,
                AttackStyle::Plain,
            ))),
            ..plain
        };
        let attack = Maneuver::Attack(strike);
        let ready = self.can_act(waiter) && fighter.turn_state.waiting && !fighter.must_rest;
        if ready
            && fighter.fp_to_pay(&fighter.action_cost(attack, &Walk::default())).is_some()
            && self.view().check_maneuver(&fighter, attack).is_ok()
        {
            self.turn_state(waiter).waiting = false;
            self.bout.record(Event::WaitTriggered { who: waiter, against: mover });
            if self.bout.listening.wait_triggered {
                self.send(waiter, |who| QueuedMessage::WaitTriggered(WaitTriggered { who }));
            }
            self.strike(waiter, strike, AttackStyle::Plain);
        }
    }

    /// Turns him to his final facing, and tells the rules how far he moved.
    pub(in crate::combat::resolve) fn arrive(&mut self, who: FighterId) {
        if !self.is_fighting(who) {
            return;
        }
        let current_turn = &self.bout.current_turn;
        let fighter = self.fighter(who);
        let pose = fighter.pose;
        let ran = fighter.runs(&current_turn.walked);
        let movement = fighter.movement();
        let hexes = current_turn.walked.hexes;
        let last_turn = current_turn.last_turn;
        let keeps_running = ran && current_turn.action.maneuver == Maneuver::Move;
        if let Some(facing) = current_turn
            .action
            .facing
            .filter(|&facing| facing != pose.facing && !current_turn.stopped && self.can_act(who))
        {
            self.place(who, Pose { facing, ..pose }, MoveKind::Turn);
        }
        let sprinted = ran && self.bout.current_turn.walked.cost > movement;
        let turn_state = self.turn_state(who);
        turn_state.hexes_moved = hexes;
        turn_state.sprinted = sprinted;
        turn_state.turns_running = if keeps_running { turn_state.turns_running + 1 } else { 0 };
        let turns_sprinting = turn_state.turns_running.saturating_sub(1);
        if turns_sprinting > 0
            && turns_sprinting.is_multiple_of(self.setup.rules.host.combat.sprint_turns)
        {
            self.bout.then([Step::Check(who, Check::Sprint)]);
        }
        let particulars = |occasion: &mut Occasion| {
            occasion.hexes = hexes;
            occasion.last_hexes = last_turn;
        };
        if hexes > 0 {
            self.announce_with(who, FatigueEvent::Move, particulars);
        }
        if ran {
            self.bout.current_turn.was_strenuous = true;
            self.announce_with(who, Exertion::Run.into(), particulars);
        }
    }

    pub(in crate::combat::resolve) fn retreat(&mut self, who: FighterId, way: Facing) {
        let pose = self.body(who).pose;
        if self.is_fighting(who) {
            self.place(who, Pose { hex: pose.hex + way.offset(), ..pose }, MoveKind::Retreat);
            self.exert(who, Exertion::Retreat);
        }
    }
}
