//! What holds in every bout, whatever the rules, the ground, the fighters and their choices.

use std::sync::{Arc, Mutex};

use rayon::prelude::*;
use winded::internals::{
    ai::{Ai, Matchup},
    combat::{Engine, Event, Host, LogEntry},
    content::{FileKind, Library},
};

use super::{onlooker::Onlooker, random::Random};
use crate::cases;

/// Far more questions than any bout here has cause to ask.
const ENDLESS: usize = 20_000;

fn for_each_case(usual: u64, test: impl Fn(u64, &mut Random) + Sync) {
    cases::run(usual, |case| test(case, &mut Random::new(case)));
}

/// Plays a bout to its end under an onlooker's eye. `next` makes one thing happen.
fn watch(matchup: &Matchup, seed: u64, next: impl FnMut(&mut Engine, &mut Onlooker)) -> Engine {
    let mut engine = Engine::new(matchup.setup.clone());
    engine.start(seed, 0);
    follow(&mut engine, next);
    engine
}

fn follow(engine: &mut Engine, mut next: impl FnMut(&mut Engine, &mut Onlooker)) {
    let mut onlooker = Onlooker::early(engine.setup());
    for _ in 0..ENDLESS {
        onlooker.check(engine);
        if engine.outcome().is_some() {
            return assert!(matches!(engine.log().last().unwrap().event, Event::End { .. }));
        }
        next(engine, &mut onlooker);
    }
    panic!("the bout never ended");
}

fn answer_with_ai(engine: &mut Engine, ai: &mut Ai) {
    let choice = ai.choose(engine);
    assert_eq!(engine.answer(choice.clone()), Ok(()), "the AI chose {choice:?}");
}

fn watch_the_ai(matchup: &Matchup, seed: u64) -> Engine {
    let mut ai = Ai::new(matchup);
    watch(matchup, seed, |engine, _| answer_with_ai(engine, &mut ai))
}

/// Throws answers at the engine until it takes one.
fn answer_at_random(engine: &mut Engine, random: &mut Random) {
    if random.one_in(3) {
        engine.load_dice(random.triple());
    }
    let before = (engine.log().len(), engine.question().cloned());
    for _ in 0..ENDLESS {
        let choice = random.choice(&engine.view());
        if engine.answer(choice).is_ok() {
            return;
        }
        assert_eq!((engine.log().len(), engine.question()), (before.0, before.1.as_ref()));
    }
    panic!("nothing answers {:?}", engine.question());
}

#[test]
fn every_built_in_scenario_plays_soundly_under_every_built_in_ruleset() {
    let library = Library::standard();
    library.list_for(FileKind::Scenario, Host::ThreeD6).par_iter().for_each(|scenario| {
        let design = library.scenario(scenario.name).unwrap();
        for (seed, rules) in (0..).zip(library.list_for(FileKind::Ruleset, Host::ThreeD6)) {
            watch_the_ai(
                &design.with_rules(&library, rules.name).unwrap().matchup().unwrap(),
                seed,
            );
        }
    });
}

#[test]
fn the_ai_plays_any_scenario_legally_to_its_end() {
    for_each_case(40, |case, random| {
        play_bouts(&random.matchup(), case, 5);
    });
}

/// Small fights and no looking ahead, so that 40,000 cases, a million bouts, take only minutes.
#[test]
fn the_ai_plays_small_fights_by_the_score() {
    for_each_case(10, |case, random| {
        let mut matchup = random.matchup_with(1);
        matchup.doctrines.iter_mut().for_each(|doctrine| Arc::make_mut(doctrine).budget = 0);
        play_bouts(&matchup, case, 25);
    });
}

/// The engine is reused from bout to bout, so whatever one leaves behind meets the next.
fn play_bouts(matchup: &Matchup, seed: u64, bouts: u64) {
    let mut engine = Engine::new(matchup.setup.clone());
    let mut ai = Ai::new(matchup);
    for index in 0..bouts {
        engine.start(seed, index);
        follow(&mut engine, |engine, _| answer_with_ai(engine, &mut ai));
        assert!(engine.outcome().unwrap().rounds <= matchup.setup.victory.round_limit);
    }
}

#[test]
fn no_run_of_legal_choices_breaks_a_bout_or_its_log_and_a_refusal_changes_nothing() {
    // So that the cases cannot drift into bouts where nothing happens.
    let corners = "wait_triggered feinted shoved retreat climb trial recovered exhaustion dead \
        collapsed stamina_restored rest_served skipped_rest absorb_wound long_fight potion \
        last_standing touches escaped survived round_limit soaked bonus";
    let unreached = Mutex::new(corners.split(' ').collect::<Vec<_>>());
    for_each_case(150, |case, random| {
        let engine = watch(&random.matchup(), case, |engine, _| answer_at_random(engine, random));
        let saved = serde_json::to_string(engine.log()).unwrap();
        assert_eq!(serde_json::from_str::<Vec<LogEntry>>(&saved).unwrap(), engine.log());
        unreached.lock().unwrap().retain(|corner| !saved.contains(&format!("\"{corner}\"")));
    });
    assert_eq!(unreached.into_inner().unwrap(), [""; 0]);
}

#[test]
fn a_bout_survives_being_retuned_and_taken_over_at_any_point() {
    for_each_case(60, |case, random| {
        let mut matchup = random.matchup();
        let mut ai = Ai::new(&matchup);
        watch(&matchup.clone(), case, |engine, onlooker| {
            if random.one_in(8) {
                assert!(engine.retune(Arc::new(random.retuned(engine.setup()))));
                matchup.setup = engine.setup().clone();
                ai = Ai::new(&matchup);
                *onlooker = Onlooker::late(engine);
            } else if random.one_in(2) {
                answer_with_ai(engine, &mut ai);
            } else {
                answer_at_random(engine, random);
            }
        });
    });
}

#[test]
fn a_checkpoint_and_a_copy_each_go_on_as_the_other_does() {
    for_each_case(40, |case, random| {
        let matchup = random.matchup();
        let [mut resumed, mut copy] = [(); 2].map(|()| Engine::new(matchup.setup.clone()));
        watch(&matchup, case, |engine, _| {
            if let Some(checkpoint) = engine.checkpoint().filter(|_| random.one_in(6)) {
                let saved = serde_json::to_string(&checkpoint).unwrap();
                resumed.resume(&serde_json::from_str(&saved).unwrap(), case, 1).unwrap();
                copy.copy_from(engine, case, 1);
                let levels_logged = resumed.log().len();
                for twin in [&mut resumed, &mut copy] {
                    let mut same = Random::new(case);
                    for _ in 0..12 {
                        if twin.outcome().is_none() {
                            answer_at_random(twin, &mut same);
                        }
                    }
                }
                assert_eq!(&resumed.log()[levels_logged..], copy.log());
            }
            answer_at_random(engine, random);
        });
    });
}

#[test]
fn a_seed_gives_the_same_log_on_any_thread_whatever_was_played_before() {
    for_each_case(8, |case, random| {
        let matchup = random.matchup();
        let play = |bouts: &[u64]| {
            let mut engine = Engine::new(matchup.setup.clone());
            let mut ai = Ai::new(&matchup);
            for &bout in bouts {
                engine.start(case, bout);
                ai.play_out(&mut engine);
            }
            engine.log().to_vec()
        };
        let elsewhere = std::thread::scope(|scope| scope.spawn(|| play(&[2])).join().unwrap());
        assert_eq!(play(&[0, 1, 2]), elsewhere);
    });
}
