//! Says what a side is trying to do, and each member's part in it.

use super::duty::{door_to_hold, is_on_the_defensive};
use super::turn::{PlannedAction, Turn};
use super::valuation::Valuation;
use crate::ai::{PackPart, candidate::Candidate, objective::WinCondition};
use crate::combat::{Fighter, FighterId, Role};

impl Turn<'_> {
    /// His side's plan, in a sentence.
    pub fn plan(&self) -> String {
        let Valuation { me, allies, foes, win_condition, .. } = self.valuation;
        let the_foe = match foes[..] {
            [only] => &only.sheet.name,
            _ => "the foe",
        };
        let side = || allies.iter().chain([me]);
        let doors = side().filter(|member| door_to_hold(self.valuation, member).is_some()).count();
        let is_on_the_defensive = is_on_the_defensive(self.valuation);
        let plan = match (win_condition, &self.positioning.pack) {
            (WinCondition::Escape, _) => return "Run for the exit.".to_owned(),
            (WinCondition::Catch, _) => format!("Run {the_foe} down short of the exit"),
            _ if side().all(|member| member.sheet.orders.hold.is_some()) => {
                format!("Stand fast, and let {the_foe} come")
            }
            _ if is_on_the_defensive && doors > 0 => {
                let doors = if doors == 1 { "door" } else { "doors" };
                format!("Hold the {doors}, and let {the_foe} come")
            }
            (WinCondition::Survive, _) if self.valuation.can_keep_away() => {
                "Keep out of reach until time is up".to_owned()
            }
            (WinCondition::Survive, _) => "Hold out until time is up".to_owned(),
            (_, Some(pack)) => {
                let quarry = &pack.quarry.sheet.name;
                match () {
                    () if pack.is_gathering => {
                        format!("Gather, and then close on {quarry} together")
                    }
                    () if pack.left_to_wear >= 0.5 => {
                        format!("Surround {quarry}, and keep up the attack until breath fails")
                    }
                    () => format!("Surround {quarry}, and go for the kill"),
                }
            }
            _ if is_on_the_defensive => "Fight them as they come".to_owned(),
            _ if side().all(|member| self.role_of(member) != Role::Front)
                && self.positioning.shoots =>
            {
                format!("Strike {the_foe} from a distance")
            }
            _ => format!("Close with {the_foe} and fight"),
        };
        format!("{plan}{}.", self.support())
    }

    fn role_of(&self, member: &Fighter) -> Role {
        self.valuation.stats.of(member.id).role
    }

    /// The end of a plan, if some of the side have their place behind the rest.
    fn support(&self) -> String {
        let Valuation { me, allies, .. } = self.valuation;
        let side = allies.iter().chain([me]);
        let (front, mut back): (Vec<&&Fighter>, Vec<_>) =
            side.partition(|member| self.role_of(member) == Role::Front);
        back.sort_by_key(|member| member.id);
        match back[..] {
            _ if front.is_empty() => String::new(),
            [] => String::new(),
            [one] => format!(", with {} behind", one.sheet.name),
            [one, other] => format!(", with {} and {} behind", one.sheet.name, other.sheet.name),
            _ => format!(", with {} others behind the front line", back.len()),
        }
    }

    /// The foe whom his side is ganging up on.
    pub fn quarry(&self) -> Option<FighterId> {
        self.positioning.pack.as_ref().map(|pack| pack.quarry.id)
    }

    pub fn part_in_pack(&self, chosen: &Candidate<PlannedAction>) -> Option<PackPart> {
        let attacks = chosen.action.maneuver.strike().is_some();
        let rests = self.is_for_breath(chosen);
        Some(self.positioning.pack.as_ref()?.part(chosen.action.pose.hex, attacks, rests))
    }
}
