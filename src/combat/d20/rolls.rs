//! What goes into each d20 roll and its damage. The resolver, the previews and the AI all ask here.

use smallvec::SmallVec;

use super::{
    Ability, Circumstance, D20, Damage, DamageType, Edge, Rider, RollKind, StrikeWith, Trait,
    Versus, hexes,
};
use crate::combat::{BoutView, Fighter, RollTarget, TargetSum};
use crate::table::FatigueEffects;

pub const DEATH_SAVE_DC: i32 = 10;
/// So many successes make him stable, and so many failures kill him.
pub const DEATH_SAVES: u8 = 3;

/// A roll that could be made. Each reason for advantage or disadvantage adds 1 to its sum.
#[derive(Debug, Clone, PartialEq)]
pub struct D20Test<T> {
    pub bonus: T,
    pub dc: T,
    pub advantage: T,
    pub disadvantage: T,
}

impl<T: TargetSum> D20Test<T> {
    fn new(bonus: i32, dc: T) -> Self {
        Self { bonus: T::of(bonus), dc, advantage: T::of(0), disadvantage: T::of(0) }
    }

    pub fn edge(&self) -> Edge {
        Edge::of(self.advantage.total() > 0, self.disadvantage.total() > 0)
    }

    pub fn target(&self) -> i32 {
        D20::target(self.bonus.total(), self.dc.total())
    }

    pub fn chance_to_hit(&self) -> f32 {
        self.edge().chance_to_hit(self.target())
    }

    pub fn chance_to_save(&self) -> f32 {
        self.edge().chance_of_highest(self.target())
    }
}

impl D20Test<RollTarget> {
    /// Its bonus, and the rest of what the log keeps of it.
    pub fn into_parts(self) -> (RollTarget, Versus) {
        let sources = |sum: RollTarget| sum.modifiers.into_iter().map(|own| own.source).collect();
        let versus = Versus {
            dc: self.dc,
            advantage: sources(self.advantage),
            disadvantage: sources(self.disadvantage),
            dropped: None,
        };
        (self.bonus, versus)
    }
}

impl<'a> Fighter<'a> {
    /// His traits that apply now, whoever his target is.
    pub fn traits_in_force(&self) -> impl Iterator<Item = &'a Trait> {
        self.creature().traits.iter().filter(|own| self.is_in_force(own))
    }

    fn is_in_force(&self, own: &Trait) -> bool {
        let is_its_feature = |&(feature, _): &(u8, u8)| {
            self.creature().feature(feature).name.eq_ignore_ascii_case(&own.name)
        };
        match own.when {
            None => true,
            Some(Circumstance::Active) => self.creature_state.active.iter().any(is_its_feature),
            Some(Circumstance::Bloodied) => self.is_bloodied(),
            Some(Circumstance::AllyNearTarget | Circumstance::AdvantageOrAlly) => false,
        }
    }

    pub fn armour_class<T: TargetSum>(&self) -> T {
        let mut ac = T::of(self.creature().ac);
        ac.add("reaction", self.creature_state.ac_bonus);
        self.add_fatigue(&mut ac, |effects| effects.defences);
        ac
    }

    /// Whether his Dodge is doing him any good.
    pub fn is_dodging(&self) -> bool {
        self.creature_state.is_dodging
            && !self.is_stunned()
            && self.can_move()
            && !self.effects().cannot_defend
    }

    /// His save with `ability`, or with none his death save.
    pub fn save_test<T: TargetSum>(&self, ability: Option<Ability>, dc: i32) -> D20Test<T> {
        let bonus = ability.map_or(0, |ability| self.creature().saves[ability]);
        let mut test = D20Test::new(bonus, T::of(dc));
        self.add_fatigue(&mut test.bonus, |effects| effects.checks);
        self.add_fatigue(&mut test.disadvantage, |effects| effects.disadvantage_on_checks.into());
        test.advantage.add("dodge", (ability == Some(Ability::Dex) && self.is_dodging()).into());
        for own in self.traits_in_force() {
            test.advantage.add_from(&own.name, own.advantage.contains(&RollKind::Checks).into());
        }
        test
    }

    /// The stunned and the unconscious fail Str and Dex saves with no roll.
    pub fn gets_a_save(&self, ability: Ability) -> bool {
        self.is_able() || !matches!(ability, Ability::Str | Ability::Dex)
    }

    /// What he takes of so much damage of this `kind`.
    pub fn damage_taken(&self, amount: i32, kind: DamageType) -> i32 {
        let creature = self.creature();
        if creature.immunities.contains(&kind) {
            return 0;
        }
        let resists = creature.resistances.contains(&kind)
            || self.traits_in_force().any(|own| own.resistances.contains(&kind));
        let resisted = if resists { amount / 2 } else { amount };
        if creature.vulnerabilities.contains(&kind) { 2 * resisted } else { resisted }
    }

    /// What he takes of `damage` on average, if it is rolled with so many `times` its dice.
    pub fn mean_damage_taken(&self, damage: &Damage, times: f32) -> f32 {
        let of_part = |&(dice, kind): &(crate::dice::DiceExpr, _)| {
            let adds = dice.adds() as f32;
            let rolled = (times * (dice.mean() as f32 - adds) + adds).max(0.0);
            rolled * self.damage_taken(2, kind) as f32 / 2.0
        };
        damage.parts().iter().map(of_part).sum()
    }

    /// Whether a strike `with` this, from where he stands, is made in melee.
    pub fn is_melee(&self, foe: &Fighter, with: StrikeWith) -> bool {
        matches!(with, StrikeWith::Attack(attack)
            if self.creature().attack(attack).is_melee_at(self.distance_to(foe)))
    }

    /// Whether `rider` comes with his hit on `foe`.
    pub fn brings(&self, rider: &Rider, foe: &Fighter, is_his_turn: bool) -> bool {
        let came_nearer =
            || self.turn_state.began_at.distance_to(foe.pose.hex) - self.distance_to(foe);
        rider.largest.is_none_or(|largest| foe.creature().size <= largest)
            && (rider.after_moving == 0
                || is_his_turn && came_nearer() >= hexes(rider.after_moving))
    }
}

impl BoutView<'_> {
    /// The attack roll of `attacker`, from where he is, on `foe`.
    pub fn attack_test<T: TargetSum>(
        &self,
        attacker: &Fighter,
        foe: &Fighter,
        with: StrikeWith,
    ) -> D20Test<T> {
        let creature = attacker.creature();
        let distance = attacker.distance_to(foe);
        let is_melee = attacker.is_melee(foe, with);
        let (to_hit, is_long) = match with {
            StrikeWith::Attack(index) => {
                let attack = creature.attack(index);
                (attack.to_hit, distance > attack.normal_range())
            }
            StrikeWith::Feature { feature, .. } => (creature.feature(feature).to_hit, false),
        };
        let mut test = D20Test::new(to_hit.unwrap_or(0), foe.armour_class::<T>());
        attacker.add_fatigue(&mut test.bonus, |effects| effects.actions);

        let advantage = &mut test.advantage;
        advantage.add("foe_is_prone", (foe.is_prone() && distance <= 1).into());
        advantage.add("foe_is_stunned", foe.body.stunned.into());
        advantage.add("marked", foe.creature_state.is_marked.into());
        let is_open = |effects: &FatigueEffects| effects.reeling.is_some() || effects.cannot_defend;
        advantage.add("foe_is_spent", is_open(foe.effects()).into());
        for own in foe.traits_in_force() {
            advantage.add_from(&own.name, own.exposed.into());
        }
        for own in creature.traits.iter().filter(|own| own.advantage.contains(&RollKind::Attack)) {
            let helps = self.helps_against(attacker, own, foe, is_melee, Edge::Plain);
            advantage.add_from(&own.name, helps.into());
        }

        let is_crowded = || {
            self.foes_of(attacker).any(|other| other.distance_to(attacker) <= 1 && other.is_able())
        };
        let disadvantage = &mut test.disadvantage;
        disadvantage.add("foe_is_dodging", foe.is_dodging().into());
        disadvantage.add("foe_is_prone", (foe.is_prone() && distance > 1).into());
        disadvantage.add("prone", attacker.is_prone().into());
        disadvantage.add("poisoned", (attacker.creature_state.poisoned_for > 0).into());
        disadvantage.add("long_range", is_long.into());
        disadvantage.add("foe_beside_him", (!is_melee && is_crowded()).into());
        attacker.add_fatigue(disadvantage, |effects| effects.disadvantage_on_attacks.into());
        test
    }

    /// Whether a trait of `attacker` applies to his attack on `foe`.
    fn helps_against(
        &self,
        attacker: &Fighter,
        own: &Trait,
        foe: &Fighter,
        is_melee: bool,
        edge: Edge,
    ) -> bool {
        let has_ally_near =
            || self.allies_of(attacker).any(|ally| ally.distance_to(foe) <= 1 && ally.is_able());
        (is_melee || !own.melee_only)
            && match own.when {
                Some(Circumstance::AllyNearTarget) => has_ally_near(),
                Some(Circumstance::AdvantageOrAlly) => {
                    edge == Edge::Advantage || (edge == Edge::Plain && has_ally_near())
                }
                _ => attacker.is_in_force(own),
            }
    }

    /// The damage of a hit that was rolled with this `edge`, and the traits that have added to it.
    /// Those in `traits_used` do not add again, if they are for once a turn.
    pub fn damage_of_hit(
        &self,
        attacker: &Fighter,
        foe: &Fighter,
        with: StrikeWith,
        edge: Edge,
        traits_used: &[u8],
    ) -> Option<(Damage, SmallVec<[u8; 8]>)> {
        let creature = attacker.creature();
        let attack = match with {
            StrikeWith::Attack(index) => creature.attack(index),
            StrikeWith::Feature { feature, slot } => {
                return Some((creature.feature(feature).damage_with(slot)?, SmallVec::new()));
            }
        };
        let is_melee = attacker.is_melee(foe, with);
        let damage =
            attack.damage_at_range.as_ref().filter(|_| !is_melee).unwrap_or(&attack.damage);
        let mut damage = damage.with_main_dice(|dice| dice.plus(attacker.effects().damage));
        let mut added = SmallVec::new();
        for (index, own) in (0..=u8::MAX).zip(&creature.traits) {
            if let Some(extra) = own.extra_damage
                && !(own.once_a_turn && traits_used.contains(&index))
                && self.helps_against(attacker, own, foe, is_melee, edge)
            {
                damage.add(extra.0);
                added.push(index);
            }
        }
        Some((damage, added))
    }
}
