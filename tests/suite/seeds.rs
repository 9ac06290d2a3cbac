//! A seed is the same fight on every system. These values change only with the dice, the rules or the AI.

use winded::internals::{
    ai::Ai,
    combat::{Engine, Event},
    content::Library,
    dice::Stream,
};

/// A pack and archers, since their choices are the ones that take exponents and logarithms.
#[test]
#[ignore = "a release check: it pins how the AI plays"]
fn a_seed_plays_this_very_bout() {
    let matchup = Library::standard().scenario("warband").unwrap().matchup().unwrap();
    let mut engine = Engine::new(matchup.setup.clone());
    engine.start(1, 0);
    let outcome = Ai::new(&matchup).play_out(&mut engine);
    let rolls = engine.log().iter().filter(|entry| matches!(entry.event, Event::Roll(_))).count();
    let whole_log = serde_json::to_string(engine.log()).unwrap();
    // A stream's name is a hash that does not change with the compiler.
    let hash = serde_json::json!(Stream::named(&whole_log)).as_u64().unwrap();
    assert_eq!((outcome.rounds, rolls, hash), (14, 130, 17_251_932_891_670_372_832));
}
