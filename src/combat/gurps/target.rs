//! The number that each roll must make. The resolver, the previews and the AI all ask here.

use crate::board::{AttackArc, Hex};
use crate::combat::{
    AllOut, Attribute, BonusAgainst, ChosenStrike, Exertion, Fighter, IncomingBlow, Maneuver,
    Spell, SpellEffect, TargetSum, Weapon, critical_chance, fatigue::FROM_LOST_FP, success_chance,
};

/// The manner in which an attack is made.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum AttackStyle {
    /// An Attack, or a Wait that triggers.
    Plain,
    AllOut(AllOut),
    Moving,
}

impl AttackStyle {
    /// The manner of any attack that `maneuver` makes.
    pub const fn of(maneuver: Maneuver) -> Self {
        match maneuver {
            Maneuver::AllOutAttack(_, option) => Self::AllOut(option),
            Maneuver::MoveAndAttack(_) => Self::Moving,
            _ => Self::Plain,
        }
    }

    /// What each of the attack rolls of this style is, to the fatigue rules.
    pub const fn exertions(self) -> &'static [Exertion] {
        match self {
            Self::AllOut(AllOut::Double) => &[Exertion::AllOutAttack, Exertion::SecondAttack],
            Self::AllOut(_) => &[Exertion::AllOutAttack],
            Self::Plain | Self::Moving => &[Exertion::Attack],
        }
    }
}

/// The penalty for shooting `yards`: −1 at 3, 5, 7, 10, 15 and 20, and six more for each tenfold.
pub fn range_penalty(yards: i32) -> i32 {
    let bands = (0..).map(|band| [2, 3, 5, 7, 10, 15][band % 6] * 10_i64.pow(band as u32 / 6));
    -(bands.take_while(|&limit| limit < yards.into()).count() as i32)
}

/// The chance that an attack at `target` hits and gets past a defence at `defence`, if there is one.
pub fn landing_chance(target: i32, defence: Option<i32>) -> f32 {
    let hit = success_chance(target);
    let critical = critical_chance(target);
    hit - (hit - critical) * defence.map_or(0.0, success_chance)
}

impl<'a> Fighter<'a> {
    /// One of his weapons. The index must come from a legal action.
    pub fn weapon(&self, index: u8) -> &'a Weapon {
        &self.sheet.attacks[usize::from(index)]
    }

    /// A roll against an attribute that is not an action: to resist, to recover, to stay up.
    pub fn check_target<T: TargetSum>(&self, attribute: Attribute) -> T {
        let mut target = T::of(self.sheet.attribute(attribute));
        if attribute == Attribute::Ht {
            self.add_condition_to_check(&mut target);
            return target;
        }
        if attribute != Attribute::St {
            target.add(FROM_LOST_FP, self.fp_penalty());
        }
        self.add_fatigue(&mut target, |effects| effects.checks);
        target
    }

    /// Adds what his fitness and his fatigue do to a check of his health.
    pub(in crate::combat) fn add_condition_to_check(&self, target: &mut impl TargetSum) {
        target.add("fitness", self.sheet.fitness.bonus(&self.rules.fp));
        target.add(FROM_LOST_FP, self.fp_penalty());
        self.add_fatigue(target, |effects| effects.checks);
    }

    /// How many full multiples of his HP `hp` is below zero.
    pub fn multiples_below_zero(&self, hp: i32) -> i32 {
        (-hp).max(0) / self.sheet.hp.max(1)
    }

    /// To stay conscious with `hp` left, at 0 or less.
    pub fn stay_up_target<T: TargetSum>(&self, hp: i32) -> T {
        let mut target: T = self.check_target(Attribute::Ht);
        target.add("hard_to_subdue", self.sheet.hard_to_subdue);
        target.add("wounds", -self.multiples_below_zero(hp));
        target
    }

    /// Against being stunned and knocked down by a major wound.
    pub fn knockdown_target<T: TargetSum>(&self) -> T {
        let mut target: T = self.check_target(Attribute::Ht);
        if self.sheet.high_pain_threshold {
            target.add("high_pain_threshold", self.rules.combat.high_pain_threshold);
        }
        target
    }

    /// How many attacks he makes with `weapon` beyond those of his maneuver.
    pub fn extra_attacks(&self, weapon: u8) -> u8 {
        if self.weapon(weapon).strikes_once_a_turn() { 0 } else { self.sheet.extra_attacks }
    }

    /// How far away a foe may be for him to Evaluate: as far as a Move and Attack would reach.
    pub fn evaluate_range(&self) -> i32 {
        if !self.rules.combat.evaluate_needs_reach {
            return i32::MAX;
        }
        let melee = self.sheet.attacks.iter().filter(|weapon| !weapon.is_missile());
        self.movement() + melee.map(|weapon| weapon.reach.farthest).max().unwrap_or(1)
    }

    /// What his aim would be worth after one more turn of aiming `weapon` at `foe`.
    pub fn aim_after_aiming(&self, foe: crate::combat::FighterId, weapon: u8) -> i32 {
        let accuracy = self.weapon(weapon).accuracy;
        let so_far = self
            .turn_state
            .aim
            .filter(|&(built_up, aimed)| (built_up.against, aimed) == (foe, weapon));
        so_far.map_or(accuracy, |(built_up, _)| {
            (built_up.bonus + 1).min(accuracy + self.rules.combat.aim_limit)
        })
    }

    /// A roll based on DX or IQ. Shock lowers it, and so do the fatigue rules if it is physical.
    pub fn action_target<T: TargetSum>(&self, skill: i32, physical: bool) -> T {
        let mut target = T::of(skill);
        if physical {
            self.add_fatigue(&mut target, |effects| effects.actions);
        }
        target.add(FROM_LOST_FP, self.fp_penalty());
        target.add("shock", self.body.shock);
        target
    }

    /// His skill with `weapon` as things stand: the start of an attack or a feint.
    pub fn weapon_target<T: TargetSum>(&self, weapon: u8) -> T {
        let mut target: T = self.action_target(self.weapon(weapon).skill, true);
        if self.is_prone() {
            target.add("prone", self.rules.combat.prone_attack);
        }
        target
    }

    /// What each attack roll of a maneuver is to the fatigue rules, in the order made.
    pub fn attack_rolls(
        &self,
        weapon: u8,
        style: AttackStyle,
    ) -> impl DoubleEndedIterator<Item = Exertion> + use<> {
        let extra = std::iter::repeat_n(Exertion::Attack, self.extra_attacks(weapon).into());
        style.exertions().iter().copied().chain(extra)
    }

    pub fn feint_target<T: TargetSum>(&self, foe: crate::combat::FighterId, weapon: u8) -> T {
        let mut target: T = self.weapon_target(weapon);
        target.add("evaluate", BonusAgainst::over(self.turn_state.evaluation, foe));
        target
    }

    pub fn attack_target<T: TargetSum>(
        &self,
        foe: &Fighter,
        strike: ChosenStrike,
        style: AttackStyle,
    ) -> T {
        let rules = &self.rules.combat;
        let missile = self.weapon(strike.weapon).is_missile();
        let mut target: T = self.weapon_target(strike.weapon);
        if missile {
            target.add("range", range_penalty(self.distance_to(foe)));
            let aim = self
                .turn_state
                .aim
                .filter(|&(_, aimed)| aimed == strike.weapon && style != AttackStyle::Moving);
            target.add("aim", BonusAgainst::over(aim.map(|(built_up, _)| built_up), foe.id));
        } else {
            target.add("evaluate", BonusAgainst::over(self.turn_state.evaluation, foe.id));
        }
        target.add("deceptive", -rules.deceptive_cost * i32::from(strike.deceptive));
        match style {
            AttackStyle::AllOut(AllOut::Determined) if missile => {
                target.add("all_out_attack", rules.all_out_missile);
            }
            AttackStyle::AllOut(AllOut::Determined) => {
                target.add("all_out_attack", rules.all_out_melee);
            }
            AttackStyle::Moving => {
                target.add("move_and_attack", rules.moving_attack);
                target
                    .add("move_and_attack_cap", (rules.moving_attack_cap - target.total()).min(0));
            }
            _ => {}
        }
        target
    }

    /// The most deceptive that an attack can be, if it is otherwise made at `target`.
    pub fn most_deceptive(&self, target: i32) -> u8 {
        let rules = &self.rules.combat;
        ((target - rules.deceptive_floor) / rules.deceptive_cost).clamp(0, u8::MAX.into()) as u8
    }

    /// To see through a feint: the best of his DX, his melee skills and his shield skill.
    pub fn feint_resistance<T: TargetSum>(&self) -> T {
        let melee = self.sheet.attacks.iter().filter(|weapon| !weapon.is_missile());
        let skills =
            melee.map(|weapon| weapon.skill).chain(self.sheet.shield.map(|shield| shield.skill));
        let mut target = T::of(skills.fold(self.sheet.dx, i32::max));
        target.add(FROM_LOST_FP, self.fp_penalty());
        target
    }

    pub fn cast_target<T: TargetSum>(&self, spell: &Spell, subject: &Fighter) -> T {
        let mut target: T = self.action_target(spell.skill, spell.psionic);
        target.add("range", range_penalty(self.distance_to(subject)));
        target
    }

    /// To keep his feet against a shove that was cast with this margin.
    pub fn shove_resistance<T: TargetSum>(&self, margin: i32) -> T {
        let mut target: T = self.check_target(Attribute::Dx);
        target.add("shove", -margin.max(0));
        target
    }

    /// What `style`, extra effort and fatigue add to a weapon's damage.
    pub fn damage_bonus(&self, strike: ChosenStrike, style: AttackStyle) -> i32 {
        let dice = i32::from(self.weapon(strike.weapon).damage.dice.count());
        let strong = if style == AttackStyle::AllOut(AllOut::Strong) {
            self.rules.combat.all_out_damage.max(dice)
        } else {
            0
        };
        let effort = if strike.effort { self.rules.fp.effort_damage } else { 0 };
        strong + effort + self.effects().damage
    }

    /// The blow that a hit would be, from a fighter who began his turn at `began_at`.
    pub fn blow(
        &self,
        foe: &Fighter,
        strike: ChosenStrike,
        style: AttackStyle,
        began_at: Hex,
    ) -> IncomingBlow {
        let weapon = self.weapon(strike.weapon);
        IncomingBlow {
            attacker: self.id,
            target: foe.id,
            approach: foe.approach(self.pose.hex, began_at),
            missile: weapon.is_missile(),
            deceptive: strike.deceptive.into(),
            feint: BonusAgainst::over(
                self.turn_state.feint.filter(|_| !weapon.is_missile()),
                foe.id,
            ),
            damage: weapon.damage,
            bonus: self.damage_bonus(strike, style),
        }
    }

    /// The blow that `spell` would be, if it is a bolt.
    pub fn bolt(&self, foe: &Fighter, spell: &Spell, began_at: Hex) -> Option<IncomingBlow> {
        let SpellEffect::Bolt(damage) = spell.effect()? else { return None };
        let approach = foe.approach(self.pose.hex, began_at);
        Some(IncomingBlow {
            attacker: self.id,
            target: foe.id,
            approach,
            missile: true,
            deceptive: 0,
            feint: 0,
            damage,
            bonus: 0,
        })
    }

    /// The arc that an attack from `hex` counts as. An attacker who began his turn in the
    /// defender's view and ran behind him counts as attacking from the side.
    pub fn approach(&self, hex: Hex, began_at: Hex) -> AttackArc {
        match self.pose.arc_of(hex) {
            AttackArc::Rear if self.pose.arc_of(began_at) != AttackArc::Rear => {
                self.pose.flank_of(began_at)
            }
            approach => approach,
        }
    }
}
