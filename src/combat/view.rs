//! A read-only view of a bout, for whoever has to make a choice.

use super::{BoutProgress, Defenders, Fighter, FighterId, Question, Setup};

/// The bout as everyone at the table sees it. It has no dice in it.
#[derive(Clone)]
pub struct BoutView<'a> {
    /// The scenario and the rules.
    pub setup: &'a Setup,
    /// The round, the order of play and the score.
    pub progress: &'a BoutProgress,
    /// What the bout is waiting for.
    pub question: Option<&'a Question>,
    /// Every fighter by [`FighterId`], whether in the fight or not.
    pub fighters: Vec<Fighter<'a>>,
    /// What a preview asks, to learn how a foe will defend.
    pub defenders: Option<&'a dyn Defenders>,
}

impl<'a> BoutView<'a> {
    pub fn fighter(&self, id: FighterId) -> &Fighter<'a> {
        &self.fighters[id.index()]
    }

    /// Those who are on the board and in the fight, by name.
    pub fn fighting(&self) -> impl Iterator<Item = &Fighter<'a>> + Clone {
        self.fighters.iter().filter(|fighter| fighter.is_fighting())
    }

    /// Those still fighting against `fighter`, by name.
    pub fn foes_of(
        &self,
        fighter: &Fighter,
    ) -> impl Iterator<Item = &Fighter<'a>> + Clone + use<'a, '_> {
        let side = fighter.side;
        self.fighting().filter(move |other| other.side != side)
    }

    /// The others still fighting on his side, by name.
    pub fn allies_of(
        &self,
        fighter: &Fighter,
    ) -> impl Iterator<Item = &Fighter<'a>> + Clone + use<'a, '_> {
        let side = fighter.side;
        let id = fighter.id;
        self.fighting().filter(move |other| other.side == side && other.id != id)
    }
}
