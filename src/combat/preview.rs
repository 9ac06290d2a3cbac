//! What a choice would come to, before it is made.

use super::{
    Action, ActionCost, AttackStyle, BoutView, DefenceKind, Fighter, IncomingBlow, Maneuver,
    Refusal, RollTarget, TargetSum, Undefended, landing_chance,
};
use crate::{
    board::{Pose, Walk},
    dice::success_chance,
};

/// A legal action, worked out.
#[derive(Debug, Clone, PartialEq)]
pub struct Preview {
    pub walk: Walk,
    /// Where he ends up.
    pub pose: Pose,
    /// What the fatigue rules may charge for; [`Fighter::forecast`] prices it.
    pub action_cost: ActionCost,
    /// The roll that he would make: to hit, to feint or to cast.
    pub roll: Option<RollTarget>,
    /// The odds of each blow, for an attack or a bolt.
    pub attack: Option<AttackOdds>,
}

/// The odds of one blow, if the foe meets it with his best defence and stands his ground.
#[derive(Debug, Clone, PartialEq)]
pub struct AttackOdds {
    pub blow: IncomingBlow,
    /// The chance that the attack roll succeeds.
    pub hit: f32,
    /// The foe's best defence, or why he has none.
    pub defence: Result<(DefenceKind, RollTarget), Undefended>,
    /// The chance that it hits and is not defended.
    pub lands: f32,
    /// The mean injury of a blow that lands.
    pub mean_injury: f32,
    /// The chance that it lands and leaves the foe at 0 HP or less.
    pub drops: f32,
}

impl BoutView<'_> {
    /// What `action` would come to, or why `fighter` may not take it.
    pub fn preview(&self, fighter: &Fighter, action: &Action) -> Result<Preview, Refusal> {
        let (walk, pose) = self.check_action(fighter, action)?;
        let (arrived, began_at) = (fighter.at(pose), fighter.pose.hex);
        let (roll, blow): (Option<RollTarget>, _) = match action.maneuver {
            Maneuver::Feint { target, weapon } => {
                (Some(arrived.feint_target(target, weapon)), None)
            }
            Maneuver::Cast { target, spell } => {
                let spell = &fighter.sheet.spells[usize::from(spell)];
                let subject = if target == fighter.id { &arrived } else { self.fighter(target) };
                (Some(arrived.cast_target(spell, subject)), arrived.bolt(subject, spell, began_at))
            }
            maneuver => maneuver.strike().map_or((None, None), |strike| {
                let (foe, style) = (self.fighter(strike.target), AttackStyle::of(maneuver));
                (
                    Some(arrived.attack_target(foe, strike, style)),
                    Some(arrived.blow(foe, strike, style, began_at)),
                )
            }),
        };
        let attack = roll.as_ref().zip(blow).map(|(roll, blow)| self.odds(roll.total(), blow));
        let target = roll.as_ref().map(RollTarget::total);
        let action_cost = ActionCost { target, ..fighter.action_cost(action.maneuver, &walk) };
        Ok(Preview { walk, pose, action_cost, roll, attack })
    }

    fn odds(&self, target: i32, blow: IncomingBlow) -> AttackOdds {
        let foe = self.fighter(blow.target);
        let best = foe.best_defence(&blow).and_then(|(kind, _)| {
            Some((kind, foe.defence_target::<RollTarget>(&blow, kind.into()).ok()?))
        });
        let defence = foe.cannot_defend(&blow).map_or(best.ok_or(Undefended::TooTired), Err);
        let lands = landing_chance(target, defence.as_ref().ok().map(|(_, target)| target.total()));
        let (mut mean_injury, mut drops) = (0.0, 0.0);
        if self.setup.victory.touches.is_none() {
            for (injury, chance) in blow.damage.injuries(blow.bonus, foe.sheet.dr) {
                mean_injury += injury as f32 * chance as f32;
                drops += if injury > 0 && injury >= foe.hp() { lands * chance as f32 } else { 0.0 };
            }
        }
        AttackOdds { blow, hit: success_chance(target), defence, lands, mean_injury, drops }
    }
}

impl Fighter<'_> {
    /// Why he will not be asked to defend against `blow`: he is helpless, or cannot pay for it.
    pub fn cannot_defend(&self, blow: &IncomingBlow) -> Option<Undefended> {
        let unpaid = || self.fp_to_pay(&self.defence_cost(DefenceKind::Dodge.into())).is_none();
        self.helpless_against(blow).or_else(|| unpaid().then_some(Undefended::TooTired))
    }
}
