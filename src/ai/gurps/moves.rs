//! Forecasts Moves of more than a step.

use smallvec::SmallVec;

use super::constants::{
    ENGAGED, FAR_SPOTS, HEX_OF_DISTANCE, MOST_DISTANCE, MOVEMENT_POINT, STRENUOUS_HEX,
};
use super::turn::{Candidates, Turn};
use super::valuation::Valuation;
use crate::ai::{candidate::Forecast, objective::WinCondition};
use crate::board::Walk;
use crate::combat::{Maneuver, MoveAllowance};

/// The best few walks of one kind, best first.
#[derive(Default)]
struct BestWalks(SmallVec<[(f32, Walk); FAR_SPOTS + 1]>);

impl BestWalks {
    fn offer(&mut self, worth: f32, walk: Walk) {
        let place = self.0.iter().take_while(|(better, _)| *better >= worth).count();
        if place < FAR_SPOTS {
            self.0.insert(place, (worth, walk));
            self.0.truncate(FAR_SPOTS);
        }
    }
}

impl Turn<'_> {
    /// A rough first look at every hex in reach picks the few that are worth a close one.
    pub(super) fn moves(&self, all: &mut Candidates) {
        let Some((MoveAllowance::FullMove, reachable)) = &self.beyond_a_step else { return };
        let Valuation { me, foes, win_condition, .. } = self.valuation;
        let wants_distance = self.wants_distance();
        let far_enough = if self.valuation.can_keep_away() { i32::MAX } else { MOST_DISTANCE };
        let to_go_now = self.here().to_go;
        let only_goes_round = to_go_now == 0 && self.is_engaged() && !wants_distance;
        let only_goes_on = to_go_now > 0
            && !self.is_engaged()
            && !self.has_leave_to_stand()
            && *win_condition != WinCondition::Survive;
        let [mut into_the_fight, mut walks, mut runs] = <[BestWalks; 3]>::default();
        for &walk in reachable.stops().filter(|walk| walk.hexes > 1) {
            let hex = walk.end.hex;
            let gap = foes.iter().map(|foe| foe.pose.hex.distance_to(hex)).min().unwrap_or(0);
            if only_goes_round && gap > ENGAGED {
                continue;
            }
            let to_go = self.positioning.distance_to_go(hex);
            if only_goes_on && to_go > to_go_now {
                continue;
            }
            let worth = self.positioning.worth(hex, to_go, walk.hexes)
                - STRENUOUS_HEX * walk.strenuous_hexes() as f32
                - MOVEMENT_POINT * walk.cost as f32;
            if gap <= ENGAGED {
                into_the_fight.offer(worth + self.follow_up(hex), walk);
                continue;
            }
            let distance = if wants_distance { gap.min(far_enough) } else { 0 };
            let kind = if me.runs(&walk) { &mut runs } else { &mut walks };
            kind.offer(worth + HEX_OF_DISTANCE * distance as f32, walk);
        }
        for (_, walk) in [into_the_fight, walks, runs].into_iter().flat_map(|best| best.0) {
            all.push(self.candidate(Maneuver::Move, self.spot(walk).safest(), Forecast::default()));
        }
    }
}
