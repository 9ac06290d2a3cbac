//! How much fight is left in a fighter, and how much of it a blow takes away.

use smallvec::SmallVec;

use super::constants::{
    BOLT_UPKEEP, FUTILE_MELEE, GRIT_A_TURN, GRIT_AT_ZERO, GRIT_LOST, KNOCKDOWN, LEAST_GRIT,
    LEAST_GRIT_LEFT, MET_RETREATING, MET_STANDING, MOST_TURNS_UP, SHOCK, SHORT_RANGE, TOUCH_UPKEEP,
    TYPICAL_RANGE, WORTH_WEIGHING,
};
use crate::{
    board::{AttackArc, Hex, Pose},
    combat::{
        AttackStyle, ChosenStrike, Damage, Defence, DefenceKind, Fighter, IncomingBlow, Role,
        Sheet, landing_chance, success_chance,
    },
};

/// A damage expression with its chances worked out.
#[derive(Debug, Clone)]
pub struct DamageOdds {
    damage: Damage,
    totals: Vec<(i32, f32)>,
}

/// What a blow that lands does, on average.
#[derive(Debug, Clone, Copy, Default)]
pub struct Harm {
    /// Life taken, as [`EffectiveHp::life`] counts it.
    pub life: f32,
    /// The share of his next attack that it takes away, by shock, stun or worse.
    pub hinders: f32,
}

/// How much more a fighter can take.
#[derive(Debug, Clone, Copy, Default)]
pub struct EffectiveHp {
    /// Hit points left, plus what his tracks can soak and what he is likely to last beyond them; or
    /// touches left.
    pub life: f32,
    soak: i32,
    grit: f32,
    /// The hit points at which he will quit, which are fewer than he has.
    quits_at: Option<i32>,
    /// The chance of staying conscious at 0 HP, or `None` in a bout for touches.
    hardy: Option<f32>,
}

impl EffectiveHp {
    pub fn of(fighter: &Fighter) -> Self {
        let hardy = success_chance(fighter.stay_up_target(0));
        // At 0 HP he lasts hardy / (1 - hardy) more turns, unless he is hit again first.
        let grit = fighter.sheet.hp as f32
            * (LEAST_GRIT + GRIT_A_TURN * (hardy / (1.0 - hardy)).min(MOST_TURNS_UP));
        let quits_at = fighter.sheet.quits_at_hp.map(|hp| hp.min(fighter.hp() - 1));
        let soak = fighter.soak_left();
        let effective = Self { life: 0.0, soak, grit, quits_at, hardy: Some(hardy) };
        Self { life: effective.life_at(fighter.hp(), fighter.sheet.hp) + soak as f32, ..effective }
    }

    pub fn touches(left: f32) -> Self {
        Self { life: left, soak: 0, grit: 0.0, quits_at: None, hardy: None }
    }

    fn life_at(self, hp: i32, full: i32) -> f32 {
        match self.quits_at {
            Some(limit) if limit >= 0 || hp <= limit => (hp - limit).max(0) as f32,
            _ if hp > 0 => hp as f32 + self.grit,
            _ => {
                self.grit
                    * (GRIT_AT_ZERO + GRIT_LOST * hp as f32 / full as f32).max(LEAST_GRIT_LEFT)
            }
        }
    }
}

impl DamageOdds {
    pub fn new(damage: Damage) -> Self {
        let totals = damage.dice.distribution().into_iter().filter(|&(_, chance)| chance > 1e-4);
        Self { damage, totals: totals.map(|(total, chance)| (total, chance as f32)).collect() }
    }

    pub fn is_for(&self, damage: Damage) -> bool {
        self.damage == damage
    }

    pub fn harm(&self, bonus: i32, target: &Fighter, effective: EffectiveHp) -> Harm {
        let Some(wounds) = WoundModel::new(target, effective) else {
            return Harm { life: 1.0, hinders: 0.0 };
        };
        let mut harm = Harm::default();
        for &(total, chance) in &self.totals {
            let through_armour = self.damage.injury(total + bonus, target.sheet.dr);
            let injury = through_armour - effective.soak;
            if injury <= 0 {
                harm.life += chance * through_armour as f32;
                continue;
            }
            let wound = wounds.harm_with_all_soak_gone(injury);
            harm.life += chance * wound.life;
            harm.hinders += chance * wound.hinders;
        }
        harm
    }
}

/// What wounds of each size do to one fighter, as he now is.
pub struct WoundModel<'a> {
    target: &'a Fighter<'a>,
    effective: EffectiveHp,
    hardy: f32,
    shock_so_far: i32,
    keeps_his_feet: f32,
}

impl<'a> WoundModel<'a> {
    /// `None` in a bout for touches.
    pub fn new(target: &'a Fighter<'a>, effective: EffectiveHp) -> Option<Self> {
        Some(Self {
            target,
            effective,
            hardy: effective.hardy?,
            shock_so_far: target.shock_of(target.body.fresh_injury),
            keeps_his_feet: success_chance(target.knockdown_target()),
        })
    }

    /// What losing `injury` HP does, apart from anything that he soaks besides.
    pub fn harm(&self, injury: i32) -> Harm {
        if injury == 0 {
            return Harm::default();
        }
        let harm = self.harm_with_all_soak_gone(injury);
        Harm { life: harm.life - self.effective.soak as f32, ..harm }
    }

    fn harm_with_all_soak_gone(&self, injury: i32) -> Harm {
        let Self { target, effective, hardy, shock_so_far, keeps_his_feet } = *self;
        let hp = target.hp();
        let floored = if target.is_major_wound(injury) { 1.0 - keeps_his_feet } else { 0.0 };
        let passes_out = if hp > 0 && hp <= injury { 1.0 - hardy } else { 0.0 };
        let shock =
            SHOCK * (shock_so_far - target.shock_of(target.body.fresh_injury + injury)) as f32;
        let life_left =
            effective.life_at(hp - injury, target.sheet.hp) * (1.0 - KNOCKDOWN * floored);
        Harm {
            life: effective.life - life_left,
            hinders: 1.0 - (1.0 - floored) * (1.0 - passes_out) * (1.0 - shock).max(0.0),
        }
    }
}

/// The harm that a fighter deals and takes in a round, usually as multiples of his ordinary rates.
#[derive(Debug, Clone, Copy)]
pub struct CombatRates {
    pub deals: f32,
    pub takes: f32,
}

/// What a fighter can do harm with.
#[derive(Debug, Clone)]
pub struct Arsenal {
    /// The damage of each of his attacks, and of each spell that is a bolt.
    pub weapons: Vec<DamageOdds>,
    pub bolts: Vec<Option<DamageOdds>>,
    /// For each attack, whether he was told to fight with it.
    is_ordered: Vec<bool>,
    role: Role,
    /// Whether there is a way for him to walk to his foes.
    can_close: bool,
}

/// The life that a fighter takes from a foe in an ordinary turn, at his best in each manner.
#[derive(Debug, Clone, Copy, Default)]
pub struct HarmRates {
    /// His best melee attack against that foe, and its rate.
    pub melee: Option<(u8, f32)>,
    /// How far that reaches, or 1 if he has none.
    pub melee_reach: i32,
    /// If he fights at range, the rate of his best missile or bolt, reloading included.
    pub ranged: f32,
    /// How far that carries, and which attack it is if it is no bolt.
    pub range: i32,
    pub missile: Option<u8>,
    /// A bit for each other attack that is worth weighing.
    alternatives: u64,
}

impl HarmRates {
    pub fn best(&self) -> f32 {
        self.ranged.max(self.melee.map_or(0.0, |(_, rate)| rate))
    }

    pub fn is_ranged(&self) -> bool {
        self.range > 0
    }

    /// The attacks that these are the rates of.
    pub fn weapons(&self) -> impl Iterator<Item = u8> + use<> {
        self.melee.map(|(weapon, _)| weapon).into_iter().chain(self.missile)
    }

    pub fn is_useful(&self, weapon: u8) -> bool {
        self.weapons().any(|best| best == weapon) || self.alternatives & bit_of(weapon) != 0
    }
}

/// An attack past the first 64 has none, and so is weighed only if it is his best.
fn bit_of(weapon: u8) -> u64 {
    1_u64.checked_shl(weapon.into()).unwrap_or(0)
}

impl Arsenal {
    pub fn new(sheet: &Sheet, role: Role, can_close: bool) -> Self {
        Self {
            weapons: sheet.attacks.iter().map(|weapon| DamageOdds::new(weapon.damage)).collect(),
            bolts: sheet.spells.iter().map(|spell| spell.damage.map(DamageOdds::new)).collect(),
            is_ordered: sheet
                .attacks
                .iter()
                .map(|weapon| sheet.is_ordered_to_use(weapon))
                .collect(),
            role,
            can_close,
        }
    }

    /// What `attacker` does to `defender` face to face, wherever they really are.
    pub fn rates(&self, attacker: &Fighter, defender: &Fighter, hp: EffectiveHp) -> HarmRates {
        let attacker = &attacker.at(Pose::default());
        let carried =
            (0..=u8::MAX).take(self.weapons.len()).filter(|&index| attacker.has_weapon(index));
        let is_ordered = |index: u8| self.is_ordered[usize::from(index)];
        let is_under_orders = carried.clone().any(is_ordered);
        let allowed = carried.filter(|&index| is_ordered(index) || !is_under_orders);
        let with_rates =
            allowed.map(|index| (index, self.weapon_rate(attacker, index, defender, hp)));
        let (missiles, melee): (SmallVec<[_; 4]>, SmallVec<[_; 4]>) =
            with_rates.partition(|&(index, _)| attacker.weapon(index).is_missile());

        let mut rates = HarmRates {
            melee: best_of(melee.iter().copied()),
            melee_reach: 1,
            ..HarmRates::default()
        };
        if let Some((best, best_rate)) = rates.melee {
            let reach = attacker.weapon(best).reach;
            rates.melee_reach = reach.farthest;
            // A worse attack is worth weighing only where it reaches and his best does not.
            let best_at = |distance: i32| {
                best_of(
                    melee
                        .iter()
                        .copied()
                        .filter(|&(index, _)| attacker.weapon(index).covers(distance)),
                )
            };
            let others = [1, reach.farthest + 1].into_iter().filter_map(best_at);
            for (index, _) in others.filter(|&(_, rate)| rate >= WORTH_WEIGHING * best_rate) {
                rates.alternatives |= bit_of(index);
            }
        }
        // A few throws are no way to go on fighting, so they are weighed only as they come up.
        let is_a_throw = |index: u8| attacker.weapon(index).thrown && self.role != Role::Archer;
        for &(index, _) in missiles.iter().filter(|&&(index, _)| is_a_throw(index)) {
            rates.alternatives |= bit_of(index);
        }

        let missile = best_of(missiles.into_iter().filter(|&(index, _)| !is_a_throw(index)));
        let bolts = (0..=u8::MAX).take(if is_under_orders { 0 } else { self.bolts.len() });
        let bolt = best_of(
            bolts.filter_map(|index| Some((index, self.bolt_rate(attacker, index, defender, hp)?))),
        );
        let (ranged, range, missile) = match (missile, bolt) {
            (Some((index, rate)), bolt) if bolt.is_none_or(|(_, bolt_rate)| rate >= bolt_rate) => {
                (rate, attacker.weapon(index).range.unwrap_or(1), Some(index))
            }
            (_, Some((index, rate))) => {
                (rate, attacker.sheet.spells[usize::from(index)].range.max(1), None)
            }
            _ => return rates,
        };
        let is_melee_futile = rates.best() <= FUTILE_MELEE * ranged;
        let fights_at_range = self.role != Role::Front || !self.can_close || is_melee_futile;
        if fights_at_range { HarmRates { ranged, range, missile, ..rates } } else { rates }
    }

    fn weapon_rate(
        &self,
        attacker: &Fighter,
        index: u8,
        defender: &Fighter,
        hp: EffectiveHp,
    ) -> f32 {
        let weapon = attacker.weapon(index);
        let foe = at_typical_range(defender, weapon.range.unwrap_or(1));
        let strike = ChosenStrike::plain(foe.id, index);
        let roll = attacker.attack_target(&foe, strike, AttackStyle::Plain);
        let blow = attacker.blow(&foe, strike, AttackStyle::Plain, Hex::ZERO);
        let life = self.weapons[usize::from(index)].harm(blow.bonus, &foe, hp).life;
        let guard = Guard::of(&foe, &blow);
        let turns = 1.0 + weapon.mean_turns_to_ready();
        if weapon.is_missile() {
            let shot = |bonus: i32| life * lands(attacker, roll + bonus, guard.standing, true);
            return (shot(0) / turns).max(shot(weapon.accuracy) / (turns + 1.0));
        }
        let lands = MET_STANDING * lands(attacker, roll, guard.standing, false)
            + MET_RETREATING * lands(attacker, roll, guard.retreating, false);
        life * (1.0 + f32::from(attacker.extra_attacks(index))) * lands / turns
    }

    fn bolt_rate(
        &self,
        caster: &Fighter,
        index: u8,
        defender: &Fighter,
        hp: EffectiveHp,
    ) -> Option<f32> {
        let odds = self.bolts[usize::from(index)].as_ref()?;
        let spell = &caster.sheet.spells[usize::from(index)];
        let foe = at_typical_range(defender, spell.range);
        let guard = Guard::of(&foe, &caster.bolt(&foe, spell, Hex::ZERO)?);
        let lands = lands(caster, caster.cast_target(spell, &foe), guard.standing, true);
        let upkeep = if spell.range < SHORT_RANGE { TOUCH_UPKEEP } else { BOLT_UPKEEP };
        Some(upkeep * lands * odds.harm(0, &foe, hp).life)
    }
}

/// The first of those with the highest rate.
fn best_of(rated: impl Iterator<Item = (u8, f32)>) -> Option<(u8, f32)> {
    rated.reduce(|best, next| if next.1 > best.1 { next } else { best })
}

/// `defender`, facing an attacker at the centre from where something of this `range` is usually used.
fn at_typical_range<'a>(defender: &Fighter<'a>, range: i32) -> Fighter<'a> {
    defender.at(Pose::looking_at(Hex::new(range.clamp(1, TYPICAL_RANGE), 0), Hex::ZERO))
}

/// The targets of a fighter's defences against one kind of blow; `None` where he has none.
#[derive(Debug, Clone, Copy, Default)]
pub struct Guard {
    /// His best, holding his ground.
    pub standing: Option<i32>,
    /// His best with a retreat, if he may make one; otherwise the same.
    pub retreating: Option<i32>,
    /// About what is left for a later blow, once his best may have been used up.
    pub later: Option<i32>,
}

impl Guard {
    pub fn of(fighter: &Fighter, blow: &IncomingBlow) -> Self {
        if fighter.helpless_against(blow).is_some() {
            return Self::default();
        }
        let may_retreat = fighter.may_retreat(blow).is_ok();
        let mut best = i32::MIN;
        let mut second = i32::MIN;
        let mut retreating = i32::MIN;
        for kind in DefenceKind::ALL {
            let Ok(target) = fighter.defence_target::<i32>(blow, Defence::from(kind)) else {
                continue;
            };
            // A dodge is never used up, so it is its own second best.
            second = second.max(if kind == DefenceKind::Dodge { target } else { target.min(best) });
            best = best.max(target);
            retreating = retreating.max(
                target + if may_retreat { fighter.rules.combat.retreat_bonus(kind) } else { 0 },
            );
        }
        Self {
            standing: Some(best),
            retreating: Some(retreating),
            later: Some((best + second + 1).div_euclid(2)),
        }
    }
}

/// The chance that an attack at `target` lands, as deceptive as suits it.
pub fn lands(attacker: &Fighter, target: i32, defence: Option<i32>, missile: bool) -> f32 {
    match defence {
        _ if target < attacker.rules.combat.lowest_attack => 0.0,
        Some(defence) if !missile => attacker.best_deception(target, defence).1,
        _ => landing_chance(target, defence),
    }
}

/// A stand-in for any blow by `attacker` from `approach`, for asking what defences would meet it.
pub fn any_blow(
    attacker: &Fighter,
    target: &Fighter,
    approach: AttackArc,
    missile: bool,
) -> IncomingBlow {
    IncomingBlow {
        attacker: attacker.id,
        target: target.id,
        approach,
        missile,
        deceptive: 0,
        feint: 0,
        damage: Damage::NONE,
        bonus: 0,
    }
}
