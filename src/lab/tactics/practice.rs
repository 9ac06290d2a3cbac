//! Lets one side train on one fight, so that it plays that better than the AI's general training does.

use rayon::prelude::*;

use crate::ai::{Correction, Learner, Network, Player, PracticeFight, train_on_batch};
use crate::combat::SideId;
use crate::lab::{RunProgress, Variant};

/// A batch is shared among this many copies of the fight, however many threads there are.
const COPIES: u64 = 8;
const BOUTS_OF_A_COPY: u64 = 6;
const LEARNING_RATE: f32 = 0.0015;

pub(super) struct Practice {
    learner: [Learner; 1],
    fights: Vec<PracticeFight>,
}

impl Practice {
    /// `side` starts from `network`. Its bouts are on dice of their own, so never those that `seed`
    /// gives a batch.
    pub fn new(
        variant: &Variant,
        side: SideId,
        network: &Network,
        seed: u64,
        progress: &RunProgress,
    ) -> Self {
        let mut players = vec![Player::AsWritten; variant.setup().sides.len()];
        players[side.index()] = Player::Learner(0);
        let copies = (0..COPIES).into_par_iter().filter(|_| !progress.is_cancelled());
        let fights = copies.map(|copy| {
            let seed = seed.wrapping_mul(COPIES).wrapping_add(copy);
            PracticeFight::new(&variant.matchup, players.clone(), BOUTS_OF_A_COPY, seed)
        });
        Self { learner: [Learner::new(network.clone())], fights: fights.collect() }
    }

    /// Trains on this many more bouts, rounded up to whole batches.
    pub fn play(&mut self, bouts: u64, progress: &RunProgress) {
        let batches = bouts.div_ceil(COPIES * BOUTS_OF_A_COPY);
        for _ in (0..batches).take_while(|_| !progress.is_cancelled()) {
            let Self { learner, fights } = self;
            train_on_batch(learner, fights, LEARNING_RATE, || progress.is_cancelled());
            progress.add_played(COPIES * BOUTS_OF_A_COPY);
        }
    }

    pub fn learned(&self) -> Correction {
        Correction::Trained(self.learner[0].network().into())
    }
}
