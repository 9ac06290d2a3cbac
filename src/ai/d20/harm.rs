//! What attacks and features are likely to do, from the engine's own formulas.

use smallvec::{SmallVec, smallvec};

use crate::board::{Hex, Pose};
use crate::combat::d20::{Attack, Creature, Feature, PartOfTurn, StrikeWith, hexes};
use crate::combat::{BoutView, Fighter};

/// The attacks of one action.
pub type Routine = SmallVec<[u8; 8]>;

/// So many blows, each of which lands with one chance and then does one amount on average.
#[derive(Debug, Clone, Copy, Default)]
pub struct Blows {
    pub count: u8,
    pub chance: f32,
    pub damage: f32,
    /// What he takes even if none lands.
    pub sure_damage: f32,
}

/// What some blows come to against so many hit points.
#[derive(Debug, Clone, Copy, Default)]
pub struct Harm {
    /// On average, and with none counted past his last.
    pub hp: f32,
    pub chance_to_fell: f32,
}

impl Blows {
    pub fn mean(self) -> f32 {
        f32::from(self.count) * self.chance * self.damage + self.sure_damage
    }

    /// All of `blows`, as if each were like their mean.
    pub fn together(blows: impl Iterator<Item = Self>) -> Self {
        let mut all = Self::default();
        let mut hits = 0.0;
        let mut damage = 0.0;
        for own in blows {
            let own_hits = f32::from(own.count) * own.chance;
            all.count += own.count;
            all.sure_damage += own.sure_damage;
            hits += own_hits;
            damage += own_hits * own.damage;
        }
        Self {
            chance: hits / f32::from(all.count.max(1)),
            damage: damage / hits.max(f32::EPSILON),
            ..all
        }
    }

    pub fn against(self, hp: i32) -> Harm {
        /// How widely a roll of damage spreads, as a share of its mean.
        const SPREAD: f32 = 1.1;
        let hp = hp.max(1) as f32;
        // The chance of each number of hits.
        let mut chances: SmallVec<[f32; 8]> = smallvec![1.0];
        for _ in 0..self.count {
            chances.push(0.0);
            for hits in (0..chances.len()).rev() {
                let one_fewer = hits.checked_sub(1).map_or(0.0, |fewer| chances[fewer]);
                chances[hits] = chances[hits] * (1.0 - self.chance) + one_fewer * self.chance;
            }
        }
        let mut harm = Harm::default();
        for (hits, chance) in chances.into_iter().enumerate() {
            let damage = hits as f32 * self.damage + self.sure_damage;
            let spread = (SPREAD * damage / (hits.max(1) as f32).sqrt()).max(f32::EPSILON);
            harm.hp += chance * damage.min(hp);
            harm.chance_to_fell += chance * (0.5 + (damage - hp + 0.5) / spread).clamp(0.0, 1.0);
        }
        harm
    }
}

/// Each way in which he could spend an Attack action.
pub fn routines(creature: &Creature) -> impl Iterator<Item = Routine> {
    let is_in_one = |attack: &u8| creature.multiattacks.iter().any(|own| own.contains(attack));
    let others = (0..creature.attacks.len() as u8).filter(move |attack| !is_in_one(attack));
    let repeated = others.map(|attack| smallvec![attack; 1 + usize::from(creature.extra_attacks)]);
    creature.multiattacks.iter().map(|own| Routine::from_slice(own)).chain(repeated)
}

/// The hexes within which all of `routine` is made in melee, and those within which it has no
/// disadvantage for range.
pub fn ranges_of(creature: &Creature, routine: &[u8]) -> (i32, i32) {
    let attacks = routine.iter().map(|&attack| creature.attack(attack));
    let melee = attacks.clone().map(Attack::melee_reach).min();
    (melee.unwrap_or(0), attacks.map(Attack::normal_range).min().unwrap_or(0))
}

/// The attacks of `routine`, made on `foe` from where `attacker` is.
pub fn blows_of(view: &BoutView, attacker: &Fighter, foe: &Fighter, routine: &[u8]) -> Blows {
    let mut traits_used = attacker.creature_state.turn.traits_used.clone();
    if view.progress.acting() != Some(attacker.id) {
        traits_used.clear();
    }
    let mut hits = 0.0;
    let mut damage = 0.0;
    for &attack in routine {
        let with = StrikeWith::Attack(attack);
        let (chance, of_a_hit) = strike(view, attacker, foe, with, &mut traits_used);
        let riders = attacker.creature().attack(attack).riders.iter();
        let of_riders = riders.filter(|rider| attacker.brings(rider, foe, true)).map(|rider| {
            let saves = rider
                .save
                .map_or(0.0, |own| foe.save_test::<i32>(Some(own), rider.dc).chance_to_save());
            let spared = saves * if rider.half_on_success { 0.5 } else { 1.0 };
            rider
                .damage
                .as_ref()
                .map_or(0.0, |own| (1.0 - spared) * foe.mean_damage_taken(own, 1.0))
        });
        hits += chance;
        damage += chance * (of_a_hit + of_riders.sum::<f32>());
    }
    let count = routine.len().max(1) as f32;
    Blows {
        count: routine.len() as u8,
        chance: hits / count,
        damage: damage / hits.max(f32::EPSILON),
        sure_damage: 0.0,
    }
}

/// The chance that one strike hits, and what it then does on average.
fn strike(
    view: &BoutView,
    attacker: &Fighter,
    foe: &Fighter,
    with: StrikeWith,
    traits_used: &mut SmallVec<[u8; 8]>,
) -> (f32, f32) {
    let test = view.attack_test::<i32>(attacker, foe, with);
    let chance = test.chance_to_hit();
    let Some((damage, added)) = view.damage_of_hit(attacker, foe, with, test.edge(), traits_used)
    else {
        return (chance, 0.0);
    };
    traits_used.extend(added);
    (chance, foe.mean_damage_taken(&damage, 1.0 + test.edge().critical_chance() / chance))
}

/// What a hostile feature does to one `victim`.
pub fn blows_of_feature(
    view: &BoutView,
    user: &Fighter,
    victim: &Fighter,
    index: u8,
    slot: u8,
) -> Blows {
    let feature = user.creature().feature(index);
    let count = feature.rays_with(slot);
    if feature.to_hit.is_some() {
        let with = StrikeWith::Feature { feature: index, slot };
        let (chance, damage) = strike(view, user, victim, with, &mut SmallVec::new());
        return Blows { count, chance, damage, sure_damage: 0.0 };
    }
    let whole = feature.damage_with(slot).map_or(0.0, |own| victim.mean_damage_taken(&own, 1.0));
    let save = feature.save.filter(|&ability| victim.gets_a_save(ability));
    let saves =
        save.map_or(0.0, |own| victim.save_test::<i32>(Some(own), feature.dc).chance_to_save());
    let sure_damage = if save.is_some() && feature.half_on_success { whole / 2.0 } else { 0.0 };
    Blows { count, chance: 1.0 - saves, damage: whole - sure_damage, sure_damage }
}

/// Whether he can use `feature` on every turn of a long day.
pub fn is_at_will(feature: &Feature) -> bool {
    feature.takes == PartOfTurn::Action
        && feature.lowest_slot() == 0
        && feature.most_uses().is_none()
}

/// The most damage that one fighter can do to another in a turn, with nothing that runs out.
#[derive(Debug, Clone, Copy, Default)]
pub struct UsualDamage {
    pub melee: f32,
    pub ranged: f32,
    /// How many hexes that ranged attack carries.
    pub range: i32,
}

impl UsualDamage {
    pub fn of(view: &BoutView, attacker: &Fighter, foe: &Fighter) -> Self {
        let creature = attacker.creature();
        let from =
            |away| attacker.at(Pose { hex: foe.pose.hex + Hex::new(away, 0), ..attacker.pose });
        let mut usual = Self::default();
        let mut consider_ranged = |damage: f32, range| {
            if damage > usual.ranged {
                usual = Self { ranged: damage, range, ..usual };
            }
        };
        let mut melee = 0.0_f32;
        for routine in routines(creature) {
            let (reach, range) = ranges_of(creature, &routine);
            if reach > 0 {
                melee = melee.max(blows_of(view, &from(1), foe, &routine).mean());
            }
            if range > reach {
                consider_ranged(
                    blows_of(view, &from(range.min(reach + 3)), foe, &routine).mean(),
                    range,
                );
            }
        }
        for (index, feature) in creature.numbered_features() {
            if feature.is_hostile() && is_at_will(feature) {
                let range = hexes(feature.range.max(feature.size));
                consider_ranged(blows_of_feature(view, &from(3), foe, index, 0).mean(), range);
            }
        }
        Self { melee, ..usual }
    }

    pub fn best(self) -> f32 {
        self.melee.max(self.ranged)
    }
}
