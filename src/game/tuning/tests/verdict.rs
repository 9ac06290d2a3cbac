use super::*;
use crate::game::tuning::verdict::Trial;
use crate::lab::{Batch, Results, RunProgress, Variant};

impl Table {
    fn trial(&self) -> Trial {
        Trial { bouts: 90, ..Trial::new(self.bench.baseline(), self.bench.design(), SEED) }
    }

    fn await_verdict(&mut self) -> Results {
        loop {
            self.verdict.follow(self.trial());
            if !self.verdict.is_running() {
                return self.verdict.results().unwrap().clone().unwrap();
            }
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    }
}

#[test]
fn the_live_verdict_is_that_of_one_comparison_of_as_many_bouts() {
    let mut table = Table::new(spar());
    table.set("stamina.drop_on", "3");
    let live = table.await_verdict();
    let before = Variant::new("Before", spar()).unwrap();
    let now = before.with("stamina.drop_on", "3").unwrap().with_label("Now");
    let compared = Batch::new(SEED, 90).play(&[before, now], &RunProgress::default());
    assert_eq!(live.json(), compared.json());
    table.on_screen().get_by_label(&compared.verdict(1)[0]);
}

#[test]
fn figures_for_earlier_settings_are_never_shown() {
    let mut table = Table::new(spar());
    table.await_verdict();
    table.set("stamina.drop_on", "3");
    table.verdict.follow(table.trial());
    let shown =
        table.verdict.results().map(|results| results.as_ref().unwrap().variants().last().unwrap());
    assert!(shown.is_none_or(|variant| variant.design == *table.bench.design()));
}

#[test]
fn clicking_a_bar_plays_a_bout_that_ends_as_the_bar_says() {
    let mut table = Table::new(spar());
    table.set("stamina.drop_on", "2");
    let rounds = table.await_verdict().stats()[1].lengths().quantile(0.5);
    let mut screen = table.on_screen();
    let mut watch = |bar: &str| {
        click(&mut screen, bar);
        let bout = screen.state_mut().session.playthrough_mut();
        bout.play_out();
        let winner = bout
            .engine()
            .outcome()
            .unwrap()
            .winner
            .map(|side| bout.setup().sides[side.index()].clone());
        (winner, bout.log().last().unwrap().round)
    };
    assert_eq!(watch("Now: Won by Blue").0.unwrap(), "Blue");
    assert_eq!(watch("Now: Won by Red").0.unwrap(), "Red");
    assert_eq!(watch(&format!("Over in round {rounds}")).1, rounds);
}

#[test]
fn watching_a_bout_from_before_leaves_the_tweaks_on_the_bench() {
    let mut table = Table::new(spar());
    table.set("stamina.drop_on", "2");
    table.await_verdict();
    let mut screen = table.on_screen();
    click(&mut screen, "Before: Won by Blue");
    let index = screen.state().session.playthrough().index();
    assert!(
        screen.state().get("stamina.drop_on") == 1 && screen.state().bench.changes().len() == 1
    );
    click(&mut screen, "Same dice, my settings");
    assert_eq!(screen.state().get("stamina.drop_on"), 2);
    assert_eq!(screen.state().session.playthrough().index(), index);
}
