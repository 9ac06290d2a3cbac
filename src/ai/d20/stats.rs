//! What follows from the fighters' numbers and the rules alone, worked out once for a matchup.

use std::sync::Arc;

use super::breath::{BreathEffect, pacing_of};
use super::harm::UsualDamage;
use crate::ai::{cache::Cache, pacing::Pacing};
use crate::board::{HexCosts, Routes};
use crate::combat::{BoutView, Fighter, FighterId, Penalties, Role, Sheet};

/// A few foes spread over the list stand for all, so that a horde takes no longer.
const SAMPLED_FOES: usize = 4;
const BREATH_EFFECTS_KEPT: usize = 50_000;
/// One who can do no harm at all is still counted as doing this much.
const LEAST_DAMAGE: f32 = 0.1;
/// Each level of spell slot that he has adds this share to how dangerous he is.
const A_LEVEL_OF_SLOTS: f32 = 0.3;

pub struct FighterStats {
    pub role: Role,
    /// What he does to a foe in a turn, on average, with no fatigue rule.
    pub damage: f32,
    /// The hexes from which he likes to fight.
    pub range: i32,
    /// What each state of fatigue is worth to him. Copies of one fighter share this.
    pub pacing: Arc<Pacing>,
}

pub struct MatchupStats {
    fighters: Vec<FighterStats>,
    pub(super) routes: Routes,
    pub(super) breath_effects: Cache<BreathEffect>,
}

impl MatchupStats {
    /// The figures of a scene in which nobody has yet been hurt.
    pub fn new(view: &BoutView) -> Self {
        let no_penalties = Penalties::default();
        let untired = view.fighters.iter().map(|own| Fighter { penalties: &no_penalties, ..*own });
        let untired: Vec<_> = untired.collect();
        let mut fighters: Vec<FighterStats> = Vec::new();
        for (fighter, me) in view.fighters.iter().zip(&untired) {
            let foes: Vec<_> = untired.iter().filter(|other| other.side != me.side).collect();
            let spacing = foes.len().div_ceil(SAMPLED_FOES).max(1);
            let foes: Vec<_> = foes.into_iter().step_by(spacing).collect();
            let usual: Vec<_> = foes.iter().map(|foe| UsualDamage::of(view, me, foe)).collect();
            let mean = usual.iter().map(|own| own.best()).sum::<f32>() / usual.len().max(1) as f32;
            let first = usual.first().copied().unwrap_or_default();
            let ordered = me.sheet.ordered_attack().map(|attack| me.creature().attack(attack));
            let role = match ordered {
                Some(attack) if attack.melee_reach() > 0 => Role::Front,
                Some(_) => Role::Archer,
                None => me.sheet.role(),
            };
            let shoots = (role != Role::Front || first.melee == 0.0) && first.range > 0;
            let copy = fighters.last().filter(|_| is_copy_of_the_last(view, fighter.id));
            fighters.push(FighterStats {
                role,
                damage: mean.max(LEAST_DAMAGE)
                    * (1.0 + A_LEVEL_OF_SLOTS * me.creature().slots.len() as f32),
                range: if shoots { first.range } else { me.creature().melee_reach().max(1) },
                pacing: match copy {
                    Some(copy) => copy.pacing.clone(),
                    None => pacing_of(view, fighter, me, &foes).into(),
                },
            });
        }
        let routes = Routes::new(&view.setup.map, HexCosts { awkward: 1, rough: 1, water: 1 });
        Self { fighters, routes, breath_effects: Cache::new(BREATH_EFFECTS_KEPT) }
    }

    pub(super) fn of(&self, fighter: &Fighter) -> &FighterStats {
        &self.fighters[fighter.id.index()]
    }

    /// Forgets routes that have gone unused, if it holds too many.
    pub fn trim(&mut self) {
        self.routes.trim();
    }
}

fn is_copy_of_the_last(view: &BoutView, who: FighterId) -> bool {
    let [last, own] = [who.index() - 1, who.index()].map(|at| &view.setup.entrants[at]);
    (last.side, &last.own_rules) == (own.side, &own.own_rules)
        && last.sheet == Sheet { name: last.sheet.name.clone(), ..own.sheet.clone() }
}
