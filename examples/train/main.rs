//! Trains the AI's two corrections for one host further by self-play, and writes them to `assets/corrections`.
//!
//! Run `cargo run --release --no-default-features --example train`. After `--`, a name trains only
//! that one, a number sets how many sets of fights it plays, `afresh` starts from random weights, and
//! `d20` trains those of that host.

mod d20_fights;
mod fighters;
mod fights;
mod random;

use std::{error::Error, path::Path, time::Instant};

use rayon::prelude::*;
use winded::internals::ai::{Correction, Learner, Network, train_on_batch};
use winded::internals::platform::files;

use self::random::Random;
use winded::internals::combat::Host;

/// Each correction, its seed, and how many sets of fights it plays.
const CORRECTIONS: [(Correction, u64, u64); 2] =
    [(Correction::Standard, 1, 60), (Correction::Alternate, 2, 8)];
/// Each set is new fights, so that none is learned by heart.
const FIGHTS_IN_A_SET: u64 = 240;
const PASSES_OVER_A_SET: u64 = 10;
const FIGHTS_IN_A_BATCH: usize = 12;

const FIRST_RATE: f32 = 0.002;
/// The share of fights in which one side has nothing learned.
const AGAINST_CLASSIC: f64 = 0.2;
/// Self-play from nothing collapses, so this share of a fresh training is all against `classic`.
const SHARE_TO_FIND_ITS_FEET: f32 = 0.12;

fn main() -> Result<(), Box<dyn Error>> {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let given_sets = arguments.iter().find_map(|argument| argument.parse().ok());
    let is_afresh = arguments.iter().any(|argument| argument == "afresh");
    let host =
        if arguments.iter().any(|argument| argument == "d20") { Host::D20 } else { Host::ThreeD6 };
    let prefix = if host == Host::D20 { "d20-" } else { "" };
    let is_named = |correction: &Correction| arguments.contains(&correction.to_string());
    let names_none = !CORRECTIONS.iter().any(|(correction, ..)| is_named(correction));
    for (correction, seed, sets) in CORRECTIONS {
        if names_none || is_named(&correction) {
            let trained = train(&correction, host, seed, given_sets.unwrap_or(sets), is_afresh);
            let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("assets/corrections");
            let text = format!("{}\n", Correction::Trained(trained.into()));
            files::write(&folder.join(format!("{prefix}{correction}.txt")), text)?;
        }
    }
    Ok(())
}

fn train(correction: &Correction, host: Host, seed: u64, sets: u64, is_afresh: bool) -> Network {
    let start = Instant::now();
    let shipped = correction.network(host).expect("it is a learned correction");
    let mut random = Random::new(seed);
    let mut learners = [Learner::new(if is_afresh {
        shipped.untrained(&mut random.0)
    } else {
        // The fights follow from the weights, so that each training meets new ones.
        let text = Correction::Trained(shipped.clone().into()).to_string();
        random = Random::new(seed ^ u64::from(crc32fast::hash(text.as_bytes())));
        shipped.clone()
    })];
    let mut bouts = 0;
    for set in 0..sets {
        let share_done = set as f32 / sets as f32;
        let is_finding_its_feet = is_afresh && share_done < SHARE_TO_FIND_ITS_FEET;
        let against_classic = if is_finding_its_feet { 1.0 } else { AGAINST_CLASSIC };
        let seeds: Vec<_> = (0..FIGHTS_IN_A_SET).map(|_| random.seed()).collect();
        let practice_fight = match host {
            Host::ThreeD6 => fights::practice_fight,
            Host::D20 => d20_fights::practice_fight,
        };
        let make = |seed| practice_fight(&mut Random::new(seed), against_classic);
        let mut fights: Vec<_> = seeds.into_par_iter().map(make).collect();
        // The steps shrink towards the end, so that the last few batches do not decide the result.
        let rate = FIRST_RATE * (1.0 - share_done);
        for _ in 0..PASSES_OVER_A_SET {
            for batch in fights.chunks_mut(FIGHTS_IN_A_BATCH) {
                train_on_batch(&mut learners, batch, rate, || false);
            }
        }
        bouts += PASSES_OVER_A_SET * fights.iter().map(|fight| fight.bouts_in_a_batch).sum::<u64>();
        eprintln!("{correction}: {bouts} bouts in {} s", start.elapsed().as_secs());
    }
    learners[0].network()
}
