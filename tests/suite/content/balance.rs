use pollster::FutureExt;
use winded::internals::{
    content::FileKind,
    lab::{Batch, Measure, RunProgress, Variant},
};

use super::*;
use winded::internals::combat::Host;

/// A lopsided or drawn-out scenario would hide what a rule changes. The bouts are few enough to be
/// quick, so the bound on draws allows for chance; `winded sim` gives the true figure.
#[test]
fn every_built_in_scenario_is_a_fair_fight_that_ends() {
    for name in
        LIBRARY.list_for(FileKind::Scenario, Host::ThreeD6).iter().map(|listing| listing.name)
    {
        let variant = Variant::new(name, LIBRARY.scenario(name).unwrap()).unwrap();
        let results = Batch::new(1, 100).play(&[variant], &RunProgress::default()).block_on();
        let [wins, draws] =
            [Measure::Wins, Measure::Draws].map(|measure| results.stats()[0].get(measure).value);
        assert!((0.25..=0.75).contains(&wins) && draws < 0.05, "{name}: {wins} won, {draws} drawn");
    }
}
