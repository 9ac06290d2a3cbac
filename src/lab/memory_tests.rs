//! A batch reuses one engine for all its bouts, so that engine must not grow.

use crate::{ai::Ai, combat::Engine, content::Library};

#[test]
fn an_engine_that_is_reused_keeps_nothing_of_old_bouts() {
    let mut design = Library::standard().scenario("duel").unwrap();
    design.set("stamina.drop_on", "4").unwrap();
    let matchup = design.matchup().unwrap();
    let mut engine = Engine::new(matchup.setup.clone());
    let mut ai = Ai::new(&matchup);
    let mut after_each_bout = Vec::new();
    for _ in 0..6 {
        engine.start(1, 0);
        ai.play_until(&mut engine, || false);
        after_each_bout.push(engine.removals_on_record());
    }
    assert!(after_each_bout[2] > 0);
    assert_eq!(after_each_bout[2], after_each_bout[5]);
}
