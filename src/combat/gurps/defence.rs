//! Which defences a fighter has against a blow, and what each must roll.

use crate::board::AttackArc;
use crate::combat::{
    Defence, DefenceKind, Fighter, IncomingBlow, Maneuver, Refusal, TargetSum, Undefended,
    fatigue::{FROM_BEING_SPENT, FROM_LOST_FP},
};

impl Fighter<'_> {
    /// Why he can make no defence at all against `blow`, if he cannot.
    pub fn helpless_against(&self, blow: &IncomingBlow) -> Option<Undefended> {
        if blow.approach == AttackArc::Rear {
            Some(Undefended::FromBehind)
        } else if matches!(self.turn_state.maneuver, Some(Maneuver::AllOutAttack(..))) {
            Some(Undefended::AllOut)
        } else {
            self.effects().cannot_defend.then_some(Undefended::TooTired)
        }
    }

    /// Whether he is in a state to give ground before `blow`, given a hex to go to.
    pub fn may_retreat(&self, blow: &IncomingBlow) -> Result<(), Refusal> {
        Refusal::RetreatFromMissile.when(blow.missile)?;
        Refusal::AlreadyRetreated.when(self.turn_state.retreated_from.is_some())?;
        Refusal::AfterMoveAndAttack.when(self.moved_and_attacked())?;
        Refusal::AfterSprint.when(self.turn_state.sprinted)?;
        Refusal::Prone.when(self.is_prone())?;
        Refusal::CannotMove.when(self.sheet.movement == 0)?;
        Refusal::TooTiredToRetreat
            .when(self.effects().cannot_retreat || self.effects().cannot_move)?;
        Refusal::Reeling.when(self.body.stunned || self.effects().reeling.is_some())
    }

    /// The number that `defence` must make against `blow`, or why he does not have that defence.
    pub fn defence_target<T: TargetSum>(
        &self,
        blow: &IncomingBlow,
        defence: Defence,
    ) -> Result<T, Refusal> {
        let rules = &self.rules.combat;
        let shield = self.sheet.shield_bonus();
        let mut target = T::of(match defence.kind {
            DefenceKind::Dodge => self.halved_when_low(self.sheet.dodge - shield),
            DefenceKind::Parry => self.parry_against(blow)? - shield,
            DefenceKind::Block => self.block_against(blow)? - shield,
        });
        if shield > 0 && blow.approach != AttackArc::WeaponSide && self.in_both_hands().is_none() {
            target.add("shield", shield);
        }
        if blow.approach != AttackArc::Front {
            target.add("from_the_side", rules.side_defence);
        }
        if defence.kind == DefenceKind::Parry {
            target.add("earlier_parries", rules.repeated_parry * self.turn_state.parries);
        }
        if defence.retreat.is_some()
            || (self.turn_state.retreated_from == Some(blow.attacker) && !blow.missile)
        {
            target.add("retreat", rules.retreat_bonus(defence.kind));
        }
        if matches!(self.turn_state.maneuver, Some(Maneuver::AllOutDefence(kind)) if kind == defence.kind)
        {
            target.add("all_out_defence", rules.all_out_defence);
        }
        if defence.effort {
            target.add("extra_effort", self.rules.fp.effort_defence);
        }
        target.add("deceptive", -blow.deceptive);
        target.add("feint", -blow.feint);
        self.add_condition(&mut target);
        Ok(target)
    }

    /// His highest defence against `blow` and its target, standing his ground and spending no FP.
    pub fn best_defence(&self, blow: &IncomingBlow) -> Option<(DefenceKind, i32)> {
        if self.helpless_against(blow).is_some() {
            return None;
        }
        let usable = DefenceKind::ALL
            .into_iter()
            .filter_map(|kind| Some((kind, self.defence_target(blow, kind.into()).ok()?)));
        // Dodge wins a tie, since it uses nothing up.
        usable.min_by_key(|&(_, target): &(_, i32)| -target)
    }

    fn add_condition(&self, target: &mut impl TargetSum) {
        let rules = &self.rules.combat;
        let mut worst_condition = match (self.body.stunned, self.turn_state.was_stunned) {
            (true, _) => ("stunned", rules.stunned_defence),
            (false, true) => ("was_stunned", rules.stunned_defence),
            (false, false) => ("", 0),
        };
        self.add_fatigue(target, |effects| effects.defences);
        if let Some(penalty) = self.effects().reeling.filter(|&penalty| penalty < worst_condition.1)
        {
            worst_condition = (FROM_BEING_SPENT, penalty);
        }
        target.add(worst_condition.0, worst_condition.1);
        if self.is_prone() {
            target.add("prone", rules.prone_defence);
        }
        target.add(FROM_LOST_FP, self.fp_penalty() / 2);
    }

    fn moved_and_attacked(&self) -> bool {
        matches!(self.turn_state.maneuver, Some(Maneuver::MoveAndAttack(_)))
    }

    fn parry_against(&self, blow: &IncomingBlow) -> Result<i32, Refusal> {
        Refusal::ParryingAMissile.when(blow.missile)?;
        Refusal::WrongSide.when(blow.approach == AttackArc::ShieldSide)?;
        Refusal::AfterMoveAndAttack.when(self.moved_and_attacked())?;
        (0..=u8::MAX)
            .zip(&self.sheet.attacks)
            .filter_map(|(index, weapon)| {
                self.sheet.parry(weapon).filter(|_| self.can_parry_with(index))
            })
            .max()
            .ok_or(Refusal::NothingToParryWith)
    }

    fn block_against(&self, blow: &IncomingBlow) -> Result<i32, Refusal> {
        let block = self.sheet.block().ok_or(Refusal::NoShield)?;
        Refusal::WrongSide.when(blow.approach == AttackArc::WeaponSide)?;
        Refusal::BothHandsOnWeapon.when(self.in_both_hands().is_some())?;
        Refusal::AlreadyBlocked.when(self.turn_state.blocked)?;
        Ok(block)
    }
}
