//! How much fight is left in a fighter, and how much of it a blow takes away.

use super::constants::{
    BOLT_UPKEEP, GRIT_A_TURN, GRIT_AT_ZERO, GRIT_LOST, KNOCKDOWN, LEAST_GRIT, LEAST_GRIT_LEFT,
    MET_RETREATING, MET_STANDING, MOST_TURNS_UP, RANGE_PREFERRED, SHOCK, TYPICAL_RANGE,
};
use crate::{
    board::{AttackArc, Hex, Pose},
    combat::{
        AttackStyle, ChosenStrike, Damage, Defence, DefenceKind, Fighter, IncomingBlow,
        landing_chance,
    },
    dice::success_chance,
};

/// A damage expression with its chances worked out.
#[derive(Debug, Clone)]
pub(super) struct DamageOdds {
    damage: Damage,
    totals: Vec<(i32, f32)>,
}

/// What a blow that lands does, on average.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Harm {
    /// Life taken, as [`Vigour::life`] counts it.
    pub life: f32,
    /// The share of his next attack that it takes away, by shock, stun or worse.
    pub hinders: f32,
}

/// How much more a fighter can take.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Vigour {
    /// Hit points left, plus what he is likely to last beyond them; or touches left.
    pub life: f32,
    grit: f32,
    /// The hit points at which he will quit, which are fewer than he has.
    quits_at: Option<i32>,
    /// The chance of staying conscious at 0 HP, or `None` in a bout for touches.
    hardy: Option<f32>,
}

impl Vigour {
    pub fn of(fighter: &Fighter) -> Self {
        let hardy = success_chance(fighter.stay_up_target(0));
        // At 0 HP he lasts hardy / (1 - hardy) more turns, unless he is hit again first.
        let grit = fighter.sheet.hp as f32
            * (LEAST_GRIT + GRIT_A_TURN * (hardy / (1.0 - hardy)).min(MOST_TURNS_UP));
        let quits_at = fighter.sheet.quits_at_hp.map(|hp| hp.min(fighter.hp() - 1));
        let vigour = Self { life: 0.0, grit, quits_at, hardy: Some(hardy) };
        Self { life: vigour.life_at(fighter.hp(), fighter.sheet.hp), ..vigour }
    }

    pub fn touches(left: f32) -> Self {
        Self { life: left, grit: 0.0, quits_at: None, hardy: None }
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

    pub fn harm(&self, bonus: i32, target: &Fighter, vigour: Vigour) -> Harm {
        let Some(hardy) = vigour.hardy else { return Harm { life: 1.0, hinders: 0.0 } };
        let (hp, full) = (target.hp(), target.sheet.hp);
        let shock_so_far = target.shock_of(target.body.fresh_injury);
        let keeps_his_feet = success_chance(target.knockdown_target());
        let mut harm = Harm::default();
        for &(total, chance) in &self.totals {
            let injury = self.damage.injury(total + bonus, target.sheet.dr);
            if injury == 0 {
                continue;
            }
            let floored = if target.is_major_wound(injury) { 1.0 - keeps_his_feet } else { 0.0 };
            let passes_out = if hp > 0 && hp <= injury { 1.0 - hardy } else { 0.0 };
            let shock =
                SHOCK * (shock_so_far - target.shock_of(target.body.fresh_injury + injury)) as f32;
            harm.life += chance
                * (vigour.life - vigour.life_at(hp - injury, full) * (1.0 - KNOCKDOWN * floored));
            harm.hinders +=
                chance * (1.0 - (1.0 - floored) * (1.0 - passes_out) * (1.0 - shock).max(0.0));
        }
        harm
    }
}

/// The damage of each of a fighter's weapons, and of each spell that is a bolt.
#[derive(Debug, Clone)]
pub(super) struct Arsenal {
    pub weapons: Vec<DamageOdds>,
    pub bolts: Vec<Option<DamageOdds>>,
}

/// The life that a fighter takes from a foe in an ordinary turn, at his best in each manner.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Rates {
    /// His best melee weapon against that foe, and its rate.
    pub melee: Option<(u8, f32)>,
    /// The rate of his best missile or bolt, reloading included.
    pub ranged: f32,
    /// How far that carries.
    pub range: i32,
}

impl Rates {
    pub fn best(self) -> f32 {
        self.ranged.max(self.melee.map_or(0.0, |(_, rate)| rate))
    }

    pub fn prefers_range(self) -> bool {
        self.ranged > self.melee.map_or(0.0, |(_, rate)| RANGE_PREFERRED * rate)
    }
}

impl Arsenal {
    pub fn of(fighter: &Fighter) -> Self {
        Self {
            weapons: fighter
                .sheet
                .attacks
                .iter()
                .map(|weapon| DamageOdds::new(weapon.damage))
                .collect(),
            bolts: fighter
                .sheet
                .spells
                .iter()
                .map(|spell| spell.damage.map(DamageOdds::new))
                .collect(),
        }
    }

    /// What `attacker` does to `defender` face to face, wherever they really are.
    pub fn rates(&self, attacker: &Fighter, defender: &Fighter, vigour: Vigour) -> Rates {
        let attacker = attacker.at(Pose::default());
        let at_range =
            |hexes: i32| defender.at(Pose::looking_at(Hex::new(hexes.max(1), 0), Hex::ZERO));
        let mut rates = Rates::default();
        let mut ranged = |rate: f32, range: i32| {
            if rate > rates.ranged {
                (rates.ranged, rates.range) = (rate, range);
            }
        };
        let mut melee: Option<(u8, f32)> = None;
        for ((index, weapon), odds) in (0..=u8::MAX).zip(&attacker.sheet.attacks).zip(&self.weapons)
        {
            // A few throws are no way to go on fighting, so they are weighed only as they come up.
            if weapon.thrown || !attacker.has_weapon(index) {
                continue;
            }
            let foe = at_range(weapon.range.map_or(1, |range| range.min(TYPICAL_RANGE)));
            let strike = ChosenStrike::plain(foe.id, index);
            let target = attacker.attack_target(&foe, strike, AttackStyle::Plain);
            let blow = attacker.blow(&foe, strike, AttackStyle::Plain, Hex::ZERO);
            let life = odds.harm(blow.bonus, &foe, vigour).life;
            let guard = Guard::of(&foe, &blow);
            if let Some(range) = weapon.range {
                let turns = f32::from(weapon.reload) + 1.0;
                let shot =
                    |bonus: i32| life * lands(&attacker, target + bonus, guard.standing, true);
                ranged((shot(0) / turns).max(shot(weapon.accuracy) / (turns + 1.0)), range);
            } else {
                let rate = life
                    * (1.0 + f32::from(attacker.extra_attacks(index)))
                    * (MET_STANDING * lands(&attacker, target, guard.standing, false)
                        + MET_RETREATING * lands(&attacker, target, guard.retreating, false));
                melee = melee.filter(|&(_, best)| best >= rate).or(Some((index, rate)));
            }
        }
        for (spell, odds) in attacker.sheet.spells.iter().zip(&self.bolts) {
            let foe = at_range(spell.range.min(TYPICAL_RANGE));
            if let (Some(odds), Some(blow)) = (odds, attacker.bolt(&foe, spell, Hex::ZERO)) {
                let chance = lands(
                    &attacker,
                    attacker.cast_target(spell, &foe),
                    Guard::of(&foe, &blow).standing,
                    true,
                );
                ranged(BOLT_UPKEEP * chance * odds.harm(0, &foe, vigour).life, spell.range);
            }
        }
        Rates { melee, ..rates }
    }
}

/// The targets of a fighter's defences against one kind of blow; `None` where he has none.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Guard {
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
        let (mut best, mut second, mut retreating) = (i32::MIN, i32::MIN, i32::MIN);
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
pub(super) fn lands(attacker: &Fighter, target: i32, defence: Option<i32>, missile: bool) -> f32 {
    match defence {
        _ if target < attacker.rules.combat.lowest_attack => 0.0,
        Some(defence) if !missile => attacker.best_deception(target, defence).1,
        _ => landing_chance(target, defence),
    }
}

/// A stand-in for any blow by `attacker` from `approach`, for asking what defences would meet it.
pub(super) fn any_blow(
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
