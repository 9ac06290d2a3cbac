//! Trains the AI's two corrections by self-play, and writes them to `assets/corrections`.
//!
//! Run `cargo run --release --no-default-features --example train`. After `--`, a name trains only
//! that one, and a number sets how many sets of fights it plays.

mod fighters;
mod fights;
mod random;

use std::{error::Error, path::Path, time::Instant};

use rayon::prelude::*;
use winded::internals::ai::{Learner, Network, train_on_batch};
use winded::internals::platform::files;

use self::random::Random;

/// Each one's name, its seed, and how many sets of fights it plays.
const CORRECTIONS: [(&str, u64, u64); 2] = [("standard", 1, 80), ("alternate", 2, 20)];
/// Each set is new fights, so that none is learned by heart.
const FIGHTS_IN_A_SET: u64 = 240;
const PASSES_OVER_A_SET: u64 = 10;
const FIGHTS_IN_A_BATCH: usize = 12;

const FIRST_RATE: f32 = 0.003;
/// Self-play from nothing collapses, so this share of the training is all against `classic`.
const SHARE_AGAINST_CLASSIC: f32 = 0.12;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let given_sets = arguments.iter().find_map(|it| it.parse().ok());
    let is_named = |name: &str| arguments.iter().any(|it| it == name);
    let names_none = !CORRECTIONS.iter().any(|(name, ..)| is_named(name));
    for (name, seed, sets) in CORRECTIONS.into_iter().filter(|it| names_none || is_named(it.0)) {
        let text = format!("{}\n", train(name, seed, given_sets.unwrap_or(sets)));
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/corrections");
        files::write(&folder.join(name).with_extension("txt"), text)?;
    }
    Ok(())
}

fn train(name: &str, seed: u64, sets: u64) -> Network {
    let (mut random, start) = (Random::new(seed), Instant::now());
    let mut learners = [Learner::new(Network::untrained(&mut random.0))];
    let mut bouts = 0;
    for set in 0..sets {
        let share_done = set as f32 / sets as f32;
        let against_classic = if share_done < SHARE_AGAINST_CLASSIC { 1.0 } else { 0.5 };
        let seeds: Vec<_> = (0..FIGHTS_IN_A_SET).map(|_| random.seed()).collect();
        let make = |seed| fights::practice_fight(&mut Random::new(seed), against_classic);
        let mut fights: Vec<_> = seeds.into_par_iter().map(make).collect();
        // The steps shrink towards the end, so that the last few batches do not decide the result.
        let rate = FIRST_RATE * (1.0 - share_done);
        for _ in 0..PASSES_OVER_A_SET {
            for batch in fights.chunks_mut(FIGHTS_IN_A_BATCH) {
                train_on_batch(&mut learners, batch, rate, || false);
            }
        }
        bouts += PASSES_OVER_A_SET * fights.iter().map(|fight| fight.bouts_in_a_batch).sum::<u64>();
        eprintln!("{name}: {bouts} bouts in {} s", start.elapsed().as_secs());
    }
    learners[0].network()
}
