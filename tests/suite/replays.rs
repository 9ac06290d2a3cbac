//! Rewinding, saving, resuming and verifying bouts.

use assert_cmd::cargo::cargo_bin_cmd;
use proptest::{prelude::*, test_runner::RngSeed};
use serde_json::{Value, json};
use tempfile::TempDir;
use winded::internals::{
    combat::{Choice, Event, Maneuver, Question},
    content::{Design, Library},
    dice::LoadedRoll,
    replay::{EditTiming, Playthrough, Replay},
};

pub const BRAWL: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/brawl.toml");

fn design(scenario: &str) -> Design {
    Library::standard().scenario(scenario).unwrap()
}

fn played(seed: u64, steps: usize) -> Playthrough {
    played_in(BRAWL, seed, steps)
}

fn played_in(scenario: &str, seed: u64, steps: usize) -> Playthrough {
    let mut bout = Playthrough::new(design(scenario), seed, 0).unwrap();
    for _ in 0..steps {
        bout.step();
    }
    bout
}

fn finished(mut bout: Playthrough) -> Playthrough {
    bout.play_out();
    bout
}

fn changed(bout: &Playthrough, key: &str, value: &str) -> Design {
    let mut design = bout.design().clone();
    design.set(key, value).unwrap();
    design
}

/// The replay of `bout`, after `change` has been made to its file.
fn doctored(bout: &Playthrough, change: impl FnOnce(&mut Value)) -> String {
    let mut file: Value = serde_json::from_str(&bout.replay().to_json().unwrap()).unwrap();
    change(&mut file);
    file.to_string()
}

/// Under another seed the same choices meet other dice, just as they might in another engine.
fn from_another_engine(bout: &Playthrough) -> Replay {
    Replay::parse("old", &doctored(bout, |file| file["seed"] = 999.into())).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 8, rng_seed: RngSeed::Fixed(8), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_saved_and_resumed_bout_ends_exactly_as_the_uninterrupted_one(scenario in prop::sample::select(&[BRAWL, "champion"][..]), seed: u64, steps in 0..40_usize) {
        let bout = played_in(scenario, seed, steps);
        let text = bout.replay().to_json().unwrap();
        let resumed = Replay::parse("saved", &text).unwrap().reopen().unwrap();
        prop_assert_eq!(resumed.divergence, None);
        prop_assert_eq!(resumed.bout.replay().to_json().unwrap(), text);
        let resumed = finished(resumed.bout);
        let whole = finished(bout);
        prop_assert_eq!(resumed.log(), whole.log());
    }

    #[test]
    fn seeking_back_gives_the_bout_as_it_was_and_the_ai_plays_on_alike(scenario in prop::sample::select(&[BRAWL, "champion"][..]), seed: u64, steps in 0..20_usize) {
        let mut bout = finished(played_in(scenario, seed, 0));
        let then = played_in(scenario, seed, steps);
        let whole = bout.log().to_vec();
        bout.seek(steps);
        prop_assert_eq!((bout.log(), bout.engine().question()), (then.log(), then.engine().question()));
        bout.drop_inputs_ahead();
        bout.play_out();
        prop_assert_eq!(bout.log(), whole);
    }
}

#[test]
fn a_bout_with_edits_and_forced_dice_replays_exactly() {
    let mut bout = played(3, 4);
    assert_eq!(bout.edit_design(changed(&bout, "stamina.drop_on", "3")).unwrap(), EditTiming::Now);
    bout.force(LoadedRoll::next("attack", [4, 4, 4]));
    assert_eq!(
        bout.edit_design(changed(&bout, "fighters.Thug.count", "9")).unwrap(),
        EditTiming::NextBout
    );
    let bout = finished(bout);
    assert!(bout.log().iter().any(
        |entry| matches!(&entry.event, Event::Edit { change, .. } if change.contains("stamina.drop_on"))
    ));
    assert!(bout.log().iter().any(|entry| matches!(&entry.event, Event::Roll(roll) if roll.forced && *roll.result.dice == [4; 3])));

    let mut reopened =
        Replay::parse("edited", &bout.replay().to_json().unwrap()).unwrap().reopen().unwrap();
    assert_eq!((reopened.divergence, reopened.bout.design()), (None, bout.design()));
    reopened.bout.seek(4);
    assert_eq!(reopened.bout.design(), &design(BRAWL));
}

#[test]
fn another_choice_after_a_rewind_replaces_what_lay_ahead() {
    let mut bout = played(3, 10);
    bout.seek(0);
    assert!(bout.answer(Choice::Pick(0)).is_err() && bout.has_inputs_ahead());
    bout.answer(Choice::Act(Maneuver::DoNothing.into())).unwrap();
    assert_eq!(bout.positions(), 0..=1);
}

#[test]
fn any_event_can_be_wound_back_to_just_before_it() {
    let mut bout = played(5, 12);
    let first = played(5, 0).log().len();
    for entry in first..bout.log().len() {
        bout.seek(bout.position_before(entry));
        assert!(bout.log().len() <= entry);
        bout.step();
        assert!(bout.log().len() > entry);
    }
}

#[test]
fn verify_names_the_first_event_that_differs() {
    let bout = finished(played(3, 0));
    let roll = bout.log().iter().position(|entry| matches!(entry.event, Event::Roll(_))).unwrap();
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("bout.json");
    bout.replay().save(&path).unwrap();
    cargo_bin_cmd!("winded").arg("replay").arg(&path).arg("--verify").assert().success();

    std::fs::write(&path, doctored(&bout, |file| file["log"][roll]["target"] = 77.into())).unwrap();
    let output = cargo_bin_cmd!("winded")
        .arg("replay")
        .arg(&path)
        .arg("--verify")
        .assert()
        .code(1)
        .get_output()
        .clone();
    let error = String::from_utf8(output.stderr).unwrap();
    assert!(
        error.contains(&format!("event {} differs", roll + 1)) && error.contains("\"target\":77"),
        "{error}"
    );
}

#[test]
fn a_replay_has_a_line_for_each_key_input_and_event() {
    let mut replay = played(3, 6).replay();
    replay.people.push(winded::internals::combat::SideId::FIRST);
    let Value::Object(fields) = json!(replay) else { panic!() };
    let lines = fields.iter().map(|(key, value)| match value.as_array() {
        Some(items) => {
            let items: Vec<_> = items.iter().map(Value::to_string).collect();
            format!("\"{key}\": [\n{}\n]", items.join(",\n"))
        }
        None => format!("\"{key}\": {value}"),
    });
    assert_eq!(
        replay.to_json().unwrap(),
        format!("{{\n{}\n}}\n", lines.collect::<Vec<_>>().join(",\n"))
    );
}

#[test]
fn a_log_that_is_too_short_or_too_long_does_not_verify() {
    let bout = played(3, 6);
    for list in ["log", "inputs"] {
        let file = doctored(&bout, |file| {
            file[list].as_array_mut().unwrap().pop();
            file["state"] = Value::Null;
        });
        assert!(Replay::parse("cut", &file).unwrap().verify().unwrap().is_some(), "{list}");
    }
}

#[test]
fn a_finished_bout_from_another_engine_keeps_its_log_and_its_outcome() {
    let bout = finished(played(3, 0));
    let reopened = from_another_engine(&bout).reopen().unwrap();
    assert!(reopened.divergence.is_some());
    assert_eq!(
        (reopened.bout.log(), reopened.bout.engine().outcome()),
        (bout.log(), bout.engine().outcome())
    );
}

#[test]
fn a_save_from_another_engine_goes_on_from_the_start_of_its_last_turn_and_can_be_saved_again() {
    let mut bout = played(3, 15);
    while !matches!(bout.engine().question().unwrap(), Question::Defence(_)) {
        bout.step();
    }
    let resumed = from_another_engine(&bout).reopen().unwrap().bout;
    while bout.engine().checkpoint().is_none() {
        bout.seek(bout.position() - 1);
    }
    assert_eq!(
        (resumed.log(), resumed.engine().checkpoint()),
        (bout.log(), bout.engine().checkpoint())
    );

    let mut resumed = finished(resumed);
    assert_eq!(
        Replay::parse("again", &resumed.replay().to_json().unwrap()).unwrap().verify().unwrap(),
        None
    );
    resumed.seek(0);
    assert_eq!(resumed.log(), bout.log());
}

#[test]
fn a_replay_cannot_have_a_file_opened_or_pass_off_a_wild_doctrine() {
    let bout = Playthrough::new(Library::standard().scenario("duel").unwrap(), 1, 0).unwrap();
    let pack = concat!(env!("CARGO_MANIFEST_DIR"), "/assets/doctrines/pack.toml");
    let by_path =
        doctored(&bout, |file| file["design"]["scenario"]["sides"][0]["ai"] = json!(pack));
    let wild =
        doctored(&bout, |file| file["design"]["doctrines"]["duelist"]["budget"] = json!(u32::MAX));
    for (text, cause) in [(by_path, "no doctrine called"), (wild, "budget")] {
        let problem = Replay::parse("theirs.json", &text).unwrap_err().to_string();
        assert!(problem.contains(cause), "{problem}");
    }
}

#[test]
fn a_stored_state_whose_counts_would_overflow_is_refused() {
    for (place, count) in [
        ("/fighters/0/stance/turns_running", json!(u32::MAX)),
        ("/fighters/0/stance/evaluation", json!({ "against": 1, "bonus": i32::MAX })),
        ("/progress/scores/0", json!(u32::MAX)),
    ] {
        let bout = played(1, 0);
        let mut stored = json!(bout.engine().checkpoint().unwrap());
        *stored.pointer_mut(place).unwrap() = count;
        let mut engine = winded::internals::combat::Engine::new(bout.engine().setup().clone());
        let refusal = engine.resume(&serde_json::from_value(stored).unwrap(), 1, 0).unwrap_err();
        assert!(refusal.to_string().contains("out of range"), "{place}: {refusal}");
    }
}

#[test]
fn a_replay_does_not_depend_on_the_ai() {
    let file = doctored(&played(3, 20), |file| {
        for doctrine in file["design"]["doctrines"].as_object_mut().unwrap().values_mut() {
            *doctrine = json!({"a_weight_since_removed": 1.0});
        }
    });
    assert_eq!(Replay::parse("old", &file).unwrap().verify().unwrap(), None);
}

#[test]
fn a_newer_or_damaged_replay_is_refused_by_name() {
    let bout = played(3, 6);
    let whole = bout.replay().to_json().unwrap();
    for (file, cause) in [
        (
            doctored(&bout, |file| *file = json!({"format": 3, "winded": "9.0.0"})),
            "format 3, saved by Winded 9.0.0",
        ),
        (whole[..whole.len() - 5].to_owned(), "cut short"),
        (doctored(&bout, |file| file["log"][0]["who"] = 99.into()), "event 1"),
        (doctored(&bout, |file| file["state"]["entries"] = 9999.into()), "past the end"),
        (
            doctored(&bout, |file| {
                file["design"]["scenario"]["sides"][0]["fighters"][0]["hp"] = 0.into();
            }),
            "hp",
        ),
    ] {
        let error = Replay::parse("bout.json", &file).unwrap_err().to_string();
        assert!(error.contains("bout.json") && error.contains(cause), "{error}");
    }
}

/// Samples are never regenerated: each stands for files that users have.
#[test]
fn every_kept_sample_still_loads_and_plays_to_an_end() {
    let samples =
        std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/replays")).unwrap();
    let samples: Vec<_> = samples.map(|sample| sample.unwrap().path()).collect();
    assert!(samples.len() >= 2);
    for path in samples {
        cargo_bin_cmd!("winded").arg("replay").arg(&path).arg("--text").assert().success();
        let replay = Replay::load(&path).unwrap();
        let bout = finished(replay.reopen().unwrap().bout);
        let kept = replay.log().iter().zip(bout.log()).filter(|(was, now)| was.is_same_play(now));
        assert!(bout.is_over() && kept.count() == replay.log().len(), "{}", path.display());
    }
}

#[test]
fn a_bout_whose_moves_were_measured_otherwise_is_still_the_same_bout() {
    let chase = Library::standard().scenario("cave-lion").unwrap();
    let text = finished(Playthrough::new(chase, 1, 0).unwrap()).replay().to_json().unwrap();
    let older = text.replace("\"held_back\":false", "\"held_back\":true");
    assert_ne!(older, text);
    assert!(Replay::parse("older", &older).unwrap().verify().unwrap().is_none());
}

/// In this bout the fighters Evaluate from across the map, and change weapons with no Ready.
#[test]
fn a_bout_saved_in_format_1_is_played_again_by_the_rules_of_its_day() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/replays/format-1-cellar.json");
    assert_eq!(Replay::load(path.as_ref()).unwrap().verify().unwrap(), None);
}
