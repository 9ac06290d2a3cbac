//! The AI pays for a roll, or to stop a wound, when that is worth the price, and keeps what it would need more.

use winded::internals::{
    ai::Ai,
    combat::{Choice, ChosenStrike, Engine, FighterId, Maneuver, Question},
    content::Library,
    dice::LoadedRoll,
};

/// Whether Ann pays `price` from a pool of 20 with these further keys, to make good a miss by 1 with
/// a weapon that does so much `damage` to a foe with DR 2.
fn pays(pool: &str, price: i32, damage: &str) -> bool {
    let text = format!(
        "rules.tracks.grit = {{ max = 20{pool} }}
        rules.may.push = {{ takes = 'roll', on = ['attack', 'defence'], bonus = 1, after = true, pay = {{ track = 'grit', lose = {price} }} }}
        [[sides]]\nname = 'A'
        fighters = [{{ name = 'Ann', at = [0, 0], speed = 7, attacks = [{{ name = 'Club', skill = 12, damage = '{damage}' }}] }}]
        [[sides]]\nname = 'B'
        fighters = [{{ name = 'Bob', at = [1, 0], dr = 2, attacks = [{{ name = 'Club', skill = 12, damage = '2d cr' }}] }}]"
    );
    let matchup = Library::standard().scenario_from_text(&text).unwrap().matchup().unwrap();
    let mut engine = Engine::new(matchup.setup.clone());
    engine.start_loaded(1, 0, [LoadedRoll::next("attack", [3, 4, 6])]);
    engine
        .answer(Choice::Act(Maneuver::Attack(ChosenStrike::plain(FighterId(1), 0)).into()))
        .unwrap();
    assert!(matches!(engine.question(), Some(Question::Bonus(_))));
    Ai::new(&matchup).choose(&engine) == Choice::Buy(Some(0))
}

#[test]
fn he_pays_for_a_blow_that_can_hurt_and_not_for_one_that_cannot() {
    assert!(pays("", 1, "2d cr"));
    assert!(!pays("", 1, "1d-4 cr"));
}

#[test]
fn he_will_not_spend_on_one_blow_points_that_would_soak_more_than_it_deals() {
    assert!(pays(", soaks = true", 1, "3d cr"));
    assert!(pays("", 5, "2d cr") && !pays(", soaks = true", 5, "2d cr"));
}

#[test]
fn he_soaks_a_wound_unless_that_would_put_him_out_of_the_fight() {
    for (effect, soaked) in
        [("", 4), ("rules.while.gone = { track = 'grit', at_most = 0, out = true }", 3)]
    {
        let text = format!(
            "rules.tracks.grit = {{ max = 4, soaks = true, by_choice = true }}\n{effect}
            [[sides]]\nname = 'A'
            fighters = [{{ name = 'Ann', at = [0, 0], speed = 7, attacks = [{{ name = 'Club', skill = 12, damage = '6 cr' }}] }}]
            [[sides]]\nname = 'B'
            fighters = [{{ name = 'Bob', at = [1, 0], attacks = [{{ name = 'Club', skill = 12, damage = '2d cr' }}] }}]"
        );
        let matchup = Library::standard().scenario_from_text(&text).unwrap().matchup().unwrap();
        let mut engine = Engine::new(matchup.setup.clone());
        engine.start_loaded(1, 0, [LoadedRoll::next("attack", [1, 1, 2])]);
        engine
            .answer(Choice::Act(Maneuver::Attack(ChosenStrike::plain(FighterId(1), 0)).into()))
            .unwrap();
        assert_eq!(Ai::new(&matchup).choose(&engine), Choice::Soak(soaked));
    }
}
