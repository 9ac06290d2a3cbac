//! Whether a maneuver or a defence is legal and, if not, why.

use crate::board::{Occupancy, Pose, Walk};
use crate::combat::{
    Action, AllOut, AttackStyle, BoutView, ChosenStrike, Defence, Fighter, FighterId, IncomingBlow,
    Maneuver, MoveAllowance, Refusal, SpellEffect,
};

impl BoutView<'_> {
    /// Whether `fighter` could take `action` were it his turn, and if so his walk and last pose.
    pub fn check_action(
        &self,
        fighter: &Fighter,
        action: &Action,
    ) -> Result<(Walk, Pose), Refusal> {
        let kind = action.maneuver.kind();
        let effects = fighter.effects();
        Refusal::MustRest.when(effects.must_rest && action.maneuver != Maneuver::DoNothing)?;
        Refusal::MustIdle.when(effects.must_idle && !kind.is_idle())?;
        let (walk, pose) = self.check_move(fighter, action)?;
        Refusal::TooTiredToRun.when(effects.cannot_run && fighter.runs(&walk))?;
        self.check_maneuver(&fighter.at(pose), action.maneuver)?;
        if fighter.table.demands_payment() || action.maneuver.may_cost_fp() {
            let cost = fighter.action_cost(action.maneuver, &walk);
            Refusal::CannotPay.when(fighter.fp_to_pay(&cost).is_none())?;
        }
        Ok((walk, pose))
    }

    /// Whether the target of `blow` may meet it with `defence`.
    pub fn check_defence(&self, blow: &IncomingBlow, defence: Defence) -> Result<(), Refusal> {
        let fighter = self.fighter(blow.target);
        Refusal::Helpless.when(fighter.helpless_against(blow).is_some())?;
        fighter.defence_target::<i32>(blow, defence)?;
        if let Some(way) = defence.retreat {
            fighter.may_retreat(blow)?;
            Refusal::NoRoom.when(!self.retreats(blow).any(|open| open == way))?;
        }
        Refusal::NoEffort.when(
            defence.effort && !(fighter.sheet.tires() && fighter.rules.fp.effort_defence > 0),
        )?;
        let has_price = fighter.table.demands_payment() || defence.effort;
        Refusal::CannotPay
            .when(has_price && fighter.fp_to_pay(&fighter.defence_cost(defence)).is_none())
    }

    fn check_move(&self, fighter: &Fighter, action: &Action) -> Result<(Walk, Pose), Refusal> {
        let allowance = action.maneuver.kind().allowance();
        let mut walk = Walk::start(fighter.pose);
        if !action.path.is_empty() {
            Refusal::TooFar.when(allowance == MoveAllowance::Still)?;
            Refusal::Prone.when(fighter.is_prone())?;
            Refusal::CannotMove.when(fighter.sheet.movement == 0)?;
            Refusal::TooTiredToMove.when(fighter.effects().cannot_move)?;
            for &stride in &action.path {
                walk = walk
                    .then(stride, &self.setup.map, fighter.rules.combat.hex_costs())
                    .ok_or(Refusal::Blocked)?;
                Refusal::Blocked.when(self.occupancy(fighter, walk.end.hex) == Occupancy::Foe)?;
            }
            Refusal::Occupied.when(self.occupancy(fighter, walk.end.hex) != Occupancy::Free)?;
        }
        let spare = Self::budget(fighter, allowance, walk.sidestepped) - walk.cost;
        Refusal::TooFar.when(walk.hexes > 1 && spare < 0)?;
        if allowance == MoveAllowance::HalfMove {
            Refusal::NotForward
                .when(walk.sidestepped || (spare < 0 && !fighter.pose.faces(walk.end.hex)))?;
        }
        let facing = action.facing.unwrap_or(walk.end.facing);
        let turned = walk.end.facing.sides_to(facing);
        Refusal::CannotTurn.when(
            (allowance == MoveAllowance::Still && turned > 0)
                || (fighter.runs(&walk) && turned > 1 + spare),
        )?;
        Ok((walk, Pose { hex: walk.end.hex, facing }))
    }

    /// Whether `fighter`, already in his last pose, may make `maneuver`. Its cost is not checked.
    pub fn check_maneuver(&self, fighter: &Fighter, maneuver: Maneuver) -> Result<(), Refusal> {
        maneuver.weapon().map_or(Ok(()), |index| fighter.check_weapon(index))?;
        match maneuver {
            Maneuver::Attack(strike)
            | Maneuver::AllOutAttack(strike, _)
            | Maneuver::MoveAndAttack(strike) => {
                self.check_strike(fighter, strike, AttackStyle::of(maneuver))
            }
            Maneuver::Feint { target, weapon: index } => {
                Refusal::MeleeOnly.when(fighter.weapon(index).is_missile())?;
                fighter.check_ready(index)?;
                self.check_line(fighter, self.foe(fighter, target)?, |distance| {
                    fighter.weapon(index).covers(distance)
                })
            }
            Maneuver::Aim { target, weapon: index } => {
                Refusal::MissileOnly.when(!fighter.weapon(index).is_missile())?;
                fighter.check_ready(index)?;
                self.check_line(fighter, self.foe(fighter, target)?, |distance| {
                    fighter.weapon(index).covers(distance)
                })
            }
            Maneuver::Evaluate(target) => {
                let foe = self.foe(fighter, target)?;
                Refusal::TooFarToEvaluate
                    .when(fighter.distance_to(foe) > fighter.evaluate_range())?;
                Refusal::OutOfSight.when(!self.setup.map.in_sight(fighter.pose.hex, foe.pose.hex))
            }
            Maneuver::Wait { weapon: index, deceptive } => {
                Refusal::TooTiredToAttack.when(fighter.effects().cannot_attack)?;
                Refusal::MeleeOnly.when(fighter.weapon(index).is_missile())?;
                fighter.check_ready(index)?;
                Refusal::TooDeceptive
                    .when(deceptive > fighter.most_deceptive(fighter.weapon_target(index)))
            }
            Maneuver::Reload { weapon: index } => {
                Refusal::AlreadyLoaded.when(fighter.is_loaded(index))?;
                Refusal::NotInHand.when(!fighter.is_in_hand(index))
            }
            Maneuver::Draw { weapon: index } => {
                Refusal::AlreadyInHand.when(fighter.is_in_hand(index))
            }
            Maneuver::Drink { potion } => {
                Refusal::NoSuchItem.when(fighter.potions_left(potion) == 0)
            }
            Maneuver::Cast { target, spell } => self.check_cast(fighter, target, spell),
            Maneuver::Use(chosen) => self.check_option(fighter, chosen, true),
            Maneuver::StandUp => Refusal::NotProne.when(!fighter.is_prone()),
            Maneuver::AllOutDefence(_) | Maneuver::Move | Maneuver::DoNothing => Ok(()),
        }
    }

    fn check_strike(
        &self,
        fighter: &Fighter,
        strike: ChosenStrike,
        style: AttackStyle,
    ) -> Result<(), Refusal> {
        Refusal::TooTiredToAttack.when(fighter.effects().cannot_attack)?;
        let weapon = fighter.weapon(strike.weapon);
        let foe = self.foe(fighter, strike.target)?;
        self.check_line(fighter, foe, |distance| weapon.covers(distance))?;
        fighter.check_ready(strike.weapon)?;
        let options = strike.deceptive > 0
            || strike.effort
            || matches!(style, AttackStyle::AllOut(AllOut::Strong | AllOut::Double));
        Refusal::MeleeOnly.when(options && weapon.is_missile())?;
        Refusal::OnlyOneBlow
            .when(style == AttackStyle::AllOut(AllOut::Double) && weapon.strikes_once_a_turn())?;
        Refusal::NoEffort.when(
            strike.effort && !(fighter.sheet.tires() && fighter.rules.fp.effort_damage > 0),
        )?;
        Refusal::EffortNeedsPlainAttack.when(strike.effort && style != AttackStyle::Plain)?;
        let target: i32 = fighter.attack_target(foe, strike, style);
        Refusal::TooDeceptive
            .when(strike.deceptive > 0 && target < fighter.rules.combat.deceptive_floor)?;
        Refusal::TargetTooLow.when(target < fighter.rules.combat.lowest_attack)
    }

    fn check_cast(&self, fighter: &Fighter, target: FighterId, spell: u8) -> Result<(), Refusal> {
        let spell = fighter.sheet.spells.get(usize::from(spell)).ok_or(Refusal::NoSuchItem)?;
        let subject = match spell.effect().ok_or(Refusal::NoSuchItem)? {
            SpellEffect::Heal(_) if target == fighter.id => fighter,
            SpellEffect::Heal(_) => {
                self.allies_of(fighter).find(|ally| ally.id == target).ok_or(Refusal::NotAFriend)?
            }
            SpellEffect::Bolt(_) | SpellEffect::Shove(_) => self.foe(fighter, target)?,
        };
        self.check_line(fighter, subject, |distance| distance <= spell.range)?;
        Refusal::TargetTooLow
            .when(fighter.cast_target::<i32>(spell, subject) < fighter.rules.combat.lowest_attack)
    }

    fn check_line(
        &self,
        fighter: &Fighter,
        other: &Fighter,
        covers: impl Fn(i32) -> bool,
    ) -> Result<(), Refusal> {
        Refusal::OutOfReach.when(!covers(fighter.distance_to(other)))?;
        Refusal::NotInFront.when(!fighter.pose.faces(other.pose.hex))?;
        Refusal::OutOfSight.when(!self.setup.map.in_sight(fighter.pose.hex, other.pose.hex))
    }
}
