//! Clicks, drags and keys at random. `WINDED_CASES=0..300` makes it a long run.

use bevy_prng::WyRand;
use rand::{RngExt, SeedableRng, seq::IndexedRandom};

use super::harness::{SIZE, Window};

const ACTS_A_CASE: usize = 20;
/// There is no `/` or `.` here, so whatever is typed as a path stays in the test's own folder.
const KEYS: &str = "a a a m r e w d q g g t o p n f z x i j k l 1 2 3 4 5 6 Return Return Return \
    Escape Escape Escape space comma bracketright bracketleft BackSpace Delete Tab Left Right Up Down \
    plus minus F1 F2 F2 F2 F3 F4 F5 ctrl+z ctrl+y ctrl+s";

#[test]
fn random_input_neither_ends_the_game_nor_fills_the_memory() {
    let mut window = Window::open(&["play", "champion", "--seed", "1"]);
    let keys: Vec<_> = KEYS.split_whitespace().collect();
    let mut megabytes = Vec::new();
    for case in crate::chosen::cases(4) {
        let mut rng = WyRand::seed_from_u64(case);
        for _ in 0..ACTS_A_CASE {
            let [from, to] =
                [(); 2].map(|()| (rng.random_range(0..SIZE.0), rng.random_range(0..SIZE.1)));
            match rng.random_range(0..20) {
                0 => window.drag(from, to),
                1..10 => window.click(from),
                _ => window.tap(keys.choose(&mut rng).unwrap()),
            }
            // About a frame, when drawing in software.
            std::thread::sleep(std::time::Duration::from_millis(120));
        }
        megabytes
            .push(window.megabytes().unwrap_or_else(|| panic!("the game ended in case {case}")));
    }
    println!("MB after each case: {megabytes:?}");
    let (earlier, later) = megabytes.split_at(megabytes.len().div_ceil(2));
    assert!(
        later.iter().max() <= earlier.iter().max().map(|most| most + 150).as_ref(),
        "{megabytes:?}"
    );
    window.wait_until("it still answers", |window| {
        window.tap("Escape F1");
        window.title() == "Winded"
    });
}
