//! The bout as one fighter sees it, and what harm to anyone is worth to him.

use super::constants::{FOCUS, FOES_CONSIDERED, POISONED, PRONE};
use super::harm::{Blows, Harm};
use super::stats::MatchupStats;
use crate::ai::{Doctrine, scorer::Weights};
use crate::combat::{BoutView, Condition, Fighter, FighterId, Orders};

/// All who are fighting on his side, or all who are fighting against it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Force {
    pub fighters: f32,
    pub hp: f32,
    /// In a round.
    pub damage: f32,
}

pub struct Situation<'a> {
    pub(super) view: &'a BoutView<'a>,
    pub(super) stats: &'a MatchupStats,
    pub(super) doctrine: &'a Doctrine,
    pub(super) me: &'a Fighter<'a>,
    /// The nearest few, nearest first.
    pub(super) foes: Vec<&'a Fighter<'a>>,
    pub(super) ours: Force,
    pub(super) theirs: Force,
    /// The strongest foe, if his doctrine has his side gang up.
    pub(super) quarry: Option<FighterId>,
}

impl<'a> Situation<'a> {
    pub fn new(
        view: &'a BoutView<'a>,
        stats: &'a MatchupStats,
        doctrine: &'a Doctrine,
        who: FighterId,
    ) -> Self {
        let me = view.fighter(who);
        let mut forces = [Force::default(); 2];
        for fighter in view.fighting() {
            let force = &mut forces[usize::from(fighter.side != me.side)];
            force.fighters += 1.0;
            force.hp += fighter.hp().max(1) as f32;
            force.damage += stats.of(fighter).damage;
        }
        let [ours, theirs] = forces;
        let strength = |foe: &&Fighter| stats.of(foe).damage * foe.sheet.hp as f32;
        let strongest =
            view.foes_of(me).max_by(|one, other| strength(one).total_cmp(&strength(other)));
        let quarry = strongest.filter(|_| doctrine.focus > 0.0).map(|foe| foe.id);
        let mut situation =
            Self { view, stats, doctrine, me, foes: Vec::new(), ours, theirs, quarry };
        let mut foes: Vec<_> = view.foes_of(me).collect();
        foes.sort_by_key(|foe: &&Fighter| (!situation.is_ordered_target(foe), me.distance_to(foe)));
        foes.truncate(FOES_CONSIDERED);
        situation.foes = foes;
        situation
    }

    pub(super) fn weights(&self) -> Weights {
        let Doctrine { caution, pacing, attrition, thrift, .. } = *self.doctrine;
        Weights { caution, pacing, attrition, thrift }
    }

    pub(super) fn is_ordered_target(&self, foe: &Fighter) -> bool {
        self.me
            .sheet
            .orders
            .target
            .as_ref()
            .is_some_and(|name| Orders::means(name, &foe.sheet.name))
    }

    /// How long the fight is likely to go on.
    pub(super) fn rounds_left(&self) -> f32 {
        (self.theirs.hp / self.ours.damage).min(self.ours.hp / self.theirs.damage).max(1.0)
    }

    /// How many times as strong his side is.
    pub(super) fn lead(&self) -> f32 {
        (self.ours.hp * self.ours.damage / (self.theirs.hp * self.theirs.damage)).sqrt()
    }

    fn force_of(&self, fighter: &Fighter) -> Force {
        if fighter.side == self.me.side { self.ours } else { self.theirs }
    }

    /// What a turn of `fighter`'s is worth. A round of either side's is worth the same.
    pub(super) fn turn_of(&self, fighter: &Fighter) -> f32 {
        self.ours.fighters * self.stats.of(fighter).damage / self.force_of(fighter).damage
    }

    /// What it is worth that `victim` takes `harm`. Half is for the hit points that his side loses,
    /// and half for how much nearer it is to losing his blows, which is what focuses fire.
    pub(super) fn worth_of(&self, victim: &Fighter, harm: Harm) -> f32 {
        let force = self.force_of(victim);
        let attackers = if victim.side == self.me.side { self.theirs } else { self.ours };
        let progress = f32::midpoint(harm.hp / victim.hp().max(1) as f32, harm.chance_to_fell);
        let for_his_blows = progress * force.hp * self.stats.of(victim).damage / force.damage;
        let is_quarry = self.quarry == Some(victim.id);
        let focus = 1.0 + FOCUS * self.doctrine.focus * f32::from(is_quarry);
        // A side that will not last a round still gets its blows in, unless it falls first.
        let round_of_harm = attackers.damage.min(force.hp);
        focus * f32::midpoint(harm.hp, for_his_blows) * self.ours.fighters / round_of_harm
    }

    pub(super) fn worth_of_blows(&self, victim: &Fighter, blows: Blows) -> f32 {
        self.worth_of(victim, blows.against(victim.hp()))
    }

    /// What one hit point of `fighter`'s is worth, far from his last.
    pub(super) fn hp_price(&self, fighter: &Fighter) -> f32 {
        self.worth_of(fighter, Harm { hp: 1.0, chance_to_fell: 0.0 })
    }

    /// What it is worth that `victim` is given `condition`.
    pub(super) fn worth_of_condition(
        &self,
        victim: &Fighter,
        condition: Condition,
        rounds: u8,
    ) -> f32 {
        let rounds = f32::from(rounds).min(self.rounds_left());
        let turns = match condition {
            _ if victim.creature().condition_immunities.contains(&condition) => 0.0,
            Condition::Prone => PRONE * f32::from(!victim.is_prone()),
            Condition::Poisoned => {
                POISONED * rounds * f32::from(victim.creature_state.poisoned_for == 0)
            }
            Condition::Stunned => rounds * f32::from(!victim.body.stunned),
        };
        turns * self.turn_of(victim)
    }
}
