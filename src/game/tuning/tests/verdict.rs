use super::*;
use crate::game::verdict::VerdictRequest;
use crate::lab::{Batch, Results, RunProgress, Variant};
use pollster::FutureExt;

impl Fixture {
    /// Asks for a verdict on the design as it is now tuned, and takes in the figures so far.
    fn update_verdict(&mut self) -> &LiveVerdict {
        let request =
            VerdictRequest::new(self.bench().baseline_design(), self.bench().design(), SEED);
        let verdict = self.0.world_mut().resource_mut::<LiveVerdict>().into_inner();
        verdict.update(VerdictRequest { bouts: 90, ..request });
        verdict
    }

    fn await_verdict(&mut self) -> Results {
        loop {
            let verdict = self.update_verdict();
            if !verdict.is_running() {
                return verdict.results().unwrap().clone().unwrap();
            }
            std::thread::sleep(std::time::Duration::from_millis(5));
        }
    }
}

#[test]
fn the_live_verdict_is_that_of_one_comparison_of_as_many_bouts() {
    let mut fixture = Fixture::new(spar());
    fixture.set("stamina.drop_on", "3");
    let live = fixture.await_verdict();
    let before = Variant::new("Before", spar()).unwrap();
    let now = before.with("stamina.drop_on", "3").unwrap().with_label("Now");
    let progress = RunProgress::default();
    let play = async |variants: &[Variant]| Batch::new(SEED, 90).play(variants, &progress).await;
    let compared = play(&[before, now])
        .block_on()
        .for_repeated_looks()
        .with_styles(&progress, play)
        .block_on();
    assert_eq!(live.json(), compared.json());
    let screen = fixture.on_screen();
    screen.get_by_label(&compared.verdict(1)[0]);
    screen.get_by_label("It holds for all styles of play.");
}

#[test]
fn figures_for_earlier_settings_are_never_shown() {
    let mut fixture = Fixture::new(spar());
    fixture.await_verdict();
    fixture.set("stamina.drop_on", "3");
    let results = fixture.update_verdict().results().cloned().map(Result::unwrap);
    let shown = results.as_ref().map(|results| results.variants().last().unwrap());
    assert!(shown.is_none_or(|variant| variant.design == *fixture.bench().design()));
}

#[test]
fn clicking_a_bar_plays_a_bout_that_ends_as_the_bar_says() {
    let mut fixture = Fixture::new(spar());
    fixture.set("stamina.drop_on", "2");
    let rounds = fixture.await_verdict().stats()[1].lengths().quantile(0.5);
    let mut screen = fixture.on_screen();
    let mut watch = |bar: &str| {
        click(&mut screen, bar);
        let bout = screen.state_mut().bout_mut();
        bout.play_out();
        assert!(bout.is_over());
        let winner = bout.winner().map(|side| bout.setup().sides[side.index()].clone());
        (winner, bout.log().last().unwrap().round)
    };
    assert_eq!(watch("Now: Won by Blue").0.unwrap(), "Blue");
    assert_eq!(watch("Now: Won by Red").0.unwrap(), "Red");
    assert_eq!(watch(&format!("Over in round {rounds}")).1, rounds);
}

#[test]
fn watching_a_bout_from_before_leaves_the_tweaks_alone() {
    let mut fixture = Fixture::new(spar());
    fixture.set("stamina.drop_on", "2");
    fixture.await_verdict();
    let mut screen = fixture.on_screen();
    click(&mut screen, "Before: Won by Blue");
    assert_eq!(screen.state().get("stamina.drop_on"), 1);
    assert_eq!(screen.state().bench().design().get("stamina.drop_on").unwrap(), 2);
}
