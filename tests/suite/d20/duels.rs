//! Stand-still duels, against results that were worked out exactly by a separate program.

use winded::internals::ai::{Ai, Matchup};
use winded::internals::combat::d20::{Act, Aim};
use winded::internals::combat::{Choice, Engine, Question, SideId};
use winded::internals::content::Library;

const BOUTS: u64 = 6000;

fn monster(ac: i32, hp: i32, dex: i32, to_hit: i32, damage: &str, more: &str) -> String {
    format!(
        "ac = {ac}, hp = {hp}, dex = {dex}, {more} attacks = [{{ name = 'Blow', to_hit = {to_hit}, damage = '{damage} slashing' }}]"
    )
}

fn duel(first: &str, second: &str) -> Matchup {
    let side = |name, q, keys| {
        format!(
            "{{ name = '{name}', ai = 'drill', fighters = [{{ name = '{name}', at = [{q}, 0], {keys} }}] }}"
        )
    };
    let text = format!(
        "host = 'd20'\nrules = 'none'\nsides = [{}, {}]",
        side("A", 0, first),
        side("B", 1, second)
    );
    Library::standard().scenario_from_text(&text).unwrap().matchup().unwrap()
}

/// Plays the drills, except that anyone who has a feature uses it first on every turn.
#[track_caller]
fn assert_meets(matchup: &Matchup, wins: f64, rounds: f64) {
    let mut engine = Engine::new(matchup.setup.clone());
    let mut ai = Ai::new(matchup);
    let mut won = 0.0;
    let mut lengths = Vec::new();
    for index in 0..BOUTS {
        engine.start(1, index);
        while let Some(who) = engine.question().map(Question::who) {
            let reckless = Choice::Do(Act::Use { feature: 0, slot: 0, aim: Aim::Fighter(who) });
            if engine.answer(reckless).is_err() {
                let choice = ai.choose(&engine);
                engine.answer(choice).unwrap();
            }
        }
        let outcome = engine.outcome().unwrap();
        won += f64::from(outcome.winner == Some(SideId::FIRST));
        lengths.push(f64::from(outcome.rounds));
    }
    let bouts = BOUTS as f64;
    let mean = lengths.iter().sum::<f64>() / bouts;
    let variance =
        lengths.iter().map(|length| (length - mean) * (length - mean)).sum::<f64>() / bouts;
    assert!(
        (won / bouts - wins).abs() < 3.5 * (wins * (1.0 - wins) / bouts).sqrt(),
        "won {}",
        won / bouts
    );
    assert!((mean - rounds).abs() < 3.5 * (variance / bouts).sqrt(), "{mean} rounds");
}

#[test]
fn the_orc_and_the_hobgoblin() {
    let orc = monster(13, 15, 12, 5, "1d12+3", "");
    assert_meets(&duel(&orc, &monster(18, 11, 12, 3, "1d8+1", "")), 0.701_922, 3.108_247);
}

#[test]
fn the_veteran_and_the_owlbear() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/benches/d20-duel.toml");
    assert_meets(
        &Library::standard().scenario(path).unwrap().matchup().unwrap(),
        0.515_549,
        4.003_851,
    );
}

#[test]
fn the_reckless_berserker_and_the_ogre() {
    let reckless = "features = [{ name = 'Reckless', takes = 'nothing' }], \
        traits = [{ name = 'Reckless', when = 'active', advantage = ['attack'], exposed = true }],";
    let berserker = monster(13, 67, 12, 5, "1d12+3", reckless);
    assert_meets(&duel(&berserker, &monster(11, 59, 8, 6, "2d8+4", "")), 0.336_670, 5.607_873);
}

#[test]
fn the_berserker_who_has_advantage_when_bloodied_and_the_ogre() {
    let frenzy = "traits = [{ name = 'Frenzy', when = 'bloodied', advantage = ['attack'] }],";
    let berserker = monster(13, 67, 12, 5, "1d12+3", frenzy);
    assert_meets(&duel(&berserker, &monster(11, 68, 8, 6, "2d8+4", "")), 0.363_298, 7.127_048);
}
