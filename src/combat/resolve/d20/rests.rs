//! Between fights: the fallen come round, and short and long rests give back what they give.

use super::Resolver;
use crate::combat::d20::CreatureState;
use crate::combat::{FighterId, Presence, Rest};

impl Resolver<'_, '_> {
    /// One who is stable goes on with the others, at 1 HP.
    pub(in crate::combat::resolve) fn bring_round(&mut self, who: FighterId) {
        if self.body(who).presence == Presence::Unconscious {
            self.heal_from_any_state(who, 1, "coming_round");
        }
        let state = self.fighter(who).creature_state.between_fights(self.creature(who));
        *self.creature_state(who) = state;
    }

    pub(in crate::combat::resolve) fn take_d20_rest(&mut self, who: FighterId, rest: Rest) {
        if rest == Rest::Long {
            *self.creature_state(who) = CreatureState::default();
            return self.heal(who, i32::MAX, "long_rest".into());
        }
        let creature = self.creature(who);
        let regained: Vec<_> = creature.features.iter().map(|own| own.short_rest_regains).collect();
        let used = &mut self.creature_state(who).features_used;
        for (feature, uses) in (0..=u8::MAX).zip(regained) {
            for _ in 0..uses {
                if let Some(place) = used.iter().position(|&own| own == feature) {
                    used.remove(place);
                }
            }
        }
        self.spend_hit_dice(who);
    }

    /// He spends them while an average roll would not be wasted, or while he is bloodied.
    fn spend_hit_dice(&mut self, who: FighterId) {
        let Some(die) = self.creature(who).hit_die else { return };
        loop {
            let fighter = self.fighter(who);
            let is_worth_it =
                f64::from(fighter.body.injury) >= die.mean().max(1.0) || fighter.is_bloodied();
            if fighter.hit_dice_left() == 0 || !is_worth_it {
                return;
            }
            self.creature_state(who).hit_dice_spent += 1;
            let (_, points) = self.roll_amount(who, die);
            self.heal(who, points.max(1), "hit_die".into());
        }
    }
}
