//! Lets sides train on one fight, so that they play it better than the AI's general training does.

use rayon::prelude::*;

use super::{Batch, Results, RunProgress, Variant};
use crate::ai::{Correction, Learner, Player, PracticeFight, train_on_batch};
use crate::combat::SideId;

/// A batch is shared among this many copies of the fight, however many threads there are.
const COPIES: u64 = 8;
const BOUTS_OF_A_COPY: u64 = 6;
const LEARNING_RATE: f32 = 0.0015;

/// Some sides of a variant in training. Drills, and doctrines with no correction, learn nothing.
pub(super) struct Practice {
    variant: Variant,
    players: Vec<Player>,
    learners: Vec<Learner>,
    fights: Vec<PracticeFight>,
}

impl Practice {
    /// Its bouts are on dice of their own, so never those that `seed` gives a batch.
    pub fn new(
        variant: &Variant,
        trains: impl Fn(SideId) -> bool,
        seed: u64,
        progress: &RunProgress,
    ) -> Self {
        let (matchup, mut learners) = (&variant.matchup, Vec::new());
        let player = |side| {
            let fighters = matchup.setup.entrants.iter().zip(&matchup.doctrines);
            let mut own = fighters.filter(|(entrant, _)| entrant.side == side && trains(side));
            own.find_map(|(_, doctrine)| doctrine.network()).map_or(Player::AsWritten, |network| {
                learners.push(Learner::new(network.clone()));
                Player::Learner(learners.len() - 1)
            })
        };
        let players: Vec<_> =
            (0..=u8::MAX).map(SideId).take(matchup.setup.sides.len()).map(player).collect();
        let copies = (0..COPIES)
            .into_par_iter()
            .filter(|_| !progress.is_cancelled() && !learners.is_empty());
        let seeds = copies.map(|copy| seed.wrapping_mul(COPIES).wrapping_add(copy));
        let fights = seeds
            .map(|seed| PracticeFight::new(matchup, players.clone(), BOUTS_OF_A_COPY, seed))
            .collect();
        Self { variant: variant.clone(), players, learners, fights }
    }

    /// Trains on this many more bouts, rounded up to whole batches.
    pub fn play(&mut self, bouts: u64, progress: &RunProgress) {
        let batches =
            if self.fights.is_empty() { 0 } else { bouts.div_ceil(COPIES * BOUTS_OF_A_COPY) };
        for _ in (0..batches).take_while(|_| !progress.is_cancelled()) {
            let Self { learners, fights, .. } = self;
            train_on_batch(learners, fights, LEARNING_RATE, || progress.is_cancelled());
            progress.add_played(COPIES * BOUTS_OF_A_COPY);
        }
    }

    /// The variant, with what its sides have learned so far.
    pub fn trained(&self) -> Variant {
        let sides = (0..=u8::MAX).map(SideId).zip(&self.players);
        sides.fold(self.variant.clone(), |variant, (side, player)| {
            let Player::Learner(index) = *player else { return variant };
            let learned = Correction::Trained(self.learners[index].network().into());
            let trained = variant.with_each_doctrine(side, "practised", |doctrine| {
                if doctrine.network().is_some() {
                    doctrine.correction = learned.clone();
                }
            });
            trained.expect("a correction cannot make a design unplayable")
        })
    }
}

impl Batch {
    /// Plays the batch under each variant, once its sides have trained against each other for so many `bouts`.
    pub async fn play_after_practice(
        self,
        variants: &[Variant],
        bouts: u64,
        progress: &RunProgress,
    ) -> Results {
        let each = bouts.saturating_add(self.expected_bouts());
        progress.plan_for(each.saturating_mul(variants.len() as u64));
        let practised = variants.iter().map(|variant| {
            let mut practice = Practice::new(variant, |_| true, self.seed, progress);
            practice.play(bouts, progress);
            Variant { practice: bouts, ..practice.trained() }
        });
        self.play(&practised.collect::<Vec<_>>(), progress).await
    }
}
