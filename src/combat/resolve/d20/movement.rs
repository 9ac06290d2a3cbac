//! Moving hex by hex, and the attacks that leaving a foe's reach brings.

use smallvec::SmallVec;

use super::{D20Step, Resolver, Step};
use crate::board::{Hex, Occupancy, Pose};
use crate::combat::d20::{
    ReactionOffer, ReactionTrigger, Steps, Strike, StrikeWith, cost_to_enter,
};
use crate::combat::{FighterId, MoveKind};

impl Resolver<'_, '_> {
    /// `from` is not always where he is placed, since he is never placed on an ally whom he passes.
    pub(super) fn leave_hex(&mut self, who: FighterId, from: Hex, steps: Steps) {
        let Some(step) = steps.first() else { return };
        let to = from + step.offset();
        let mover = self.fighter(who);
        let offer = |foe: FighterId| {
            let watcher = self.fighter(foe);
            if watcher.side == mover.side
                || mover.creature_state.turn.has_disengaged
                || !watcher.has_opportunity(from, to)
            {
                return None;
            }
            let attack = watcher.creature().best_melee_attack(watcher.distance_to(&mover))?;
            let strike = Strike { attacker: foe, target: who, with: StrikeWith::Attack(attack) };
            Some(D20Step::Offer(ReactionOffer {
                who: foe,
                trigger: ReactionTrigger::Opportunity(strike),
            }))
        };
        let offers: SmallVec<[_; 2]> = self.setup.ids().rev().filter_map(offer).collect();
        self.bout.then([D20Step::Enter(who, from, steps).into()]);
        self.bout.steps.extend(offers.into_iter().map(Step::from));
    }

    pub(super) fn enter_hex(&mut self, who: FighterId, from: Hex, mut steps: Steps) {
        let facing = steps.remove(0);
        let hex = from + facing.offset();
        let mover = self.fighter(who);
        // A blow on the way may have knocked him down, or left him too tired to go on.
        let cost = cost_to_enter(&self.setup.map, from, hex, mover.is_prone());
        let Some(cost) = cost.filter(|&cost| mover.is_able() && cost <= mover.movement_left())
        else {
            return;
        };
        let view = self.view();
        let is_free = view.room_for(&mover, hex) == Occupancy::Free;
        let exertion = view.exertion_of_step(from, hex);
        drop(view);

        let turn = &mut self.creature_state(who).turn;
        turn.movement_spent += cost;
        turn.hexes += 1;
        turn.is_strenuous |= exertion.is_some();
        let how = if turn.dashes > 0 { MoveKind::Run } else { MoveKind::Walk };
        if is_free {
            self.place(who, Pose { hex, facing }, how);
        }
        if let Some(exertion) = exertion {
            self.announce(who, exertion.into());
        }
        self.bout.then([D20Step::Leave(who, hex, steps).into()]);
    }
}
