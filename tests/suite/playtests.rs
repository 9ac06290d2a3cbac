//! Pooling the bouts that players send back.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tempfile::{TempDir, tempdir};
use winded::internals::ai::Ai;
use winded::internals::combat::SideId;
use winded::internals::content::{Design, Library};
use winded::internals::dice::LoadedRoll;
use winded::internals::lab::Variant;
use winded::internals::replay::{PlayerAnswer, PlaytestQuestion, Playtester, Playthrough, Replay};

use crate::lab_commands::{parsed, succeeded, winded};

const LIBRARY: Library = Library::standard();
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/playtests");

pub fn duel(rules: &str) -> Design {
    LIBRARY.scenario("duel").unwrap().with_rules(&LIBRARY, rules).unwrap()
}

/// Finishes `bout` with a person on the first side, who chooses as `stand_in`'s doctrine does.
fn finish_as(stand_in: &Design, mut bout: Playthrough) -> Replay {
    let mut person = Ai::new(&stand_in.matchup().unwrap());
    while let Some(question) = bout.engine().question() {
        if bout.setup().entrant(question.who()).side == SideId::FIRST {
            bout.answer(person.choose(bout.engine())).unwrap();
        } else {
            bout.step();
        }
    }
    bout.replay_with(&[SideId::FIRST])
}

pub fn played(design: &Design, index: u64) -> Replay {
    finish_as(design, Playthrough::new(design.clone(), 1, index).unwrap())
}

pub fn answered(mut replay: Replay, fun: PlayerAnswer, note: &str) -> Replay {
    replay.answers = Some([(PlaytestQuestion::Fun, fun)].into());
    replay.note = note.into();
    replay
}

pub fn folder_of(replays: impl IntoIterator<Item = Replay>) -> TempDir {
    let folder = tempdir().unwrap();
    for (number, replay) in replays.into_iter().enumerate() {
        replay.save(&folder.path().join(format!("{number:02}.json"))).unwrap();
    }
    folder
}

pub fn output(folder: impl AsRef<Path>, flags: &str) -> String {
    succeeded(winded(&format!("playtests --bouts 40 {flags}")).arg(folder.as_ref()).output())
}

pub fn pooled(folder: impl AsRef<Path>) -> Value {
    serde_json::from_str(&output(folder, "--json")).unwrap()
}

#[test]
fn a_group_has_the_figures_that_sim_gives_for_the_same_bouts() {
    let folder = folder_of((0..12).map(|index| played(&duel("both"), index)));
    let group = &pooled(&folder)["groups"][0];
    assert_eq!((&group["scenario"], &group["rules"]), (&json!("Duel"), &json!("both")));
    for (key, figure) in parsed("sim duel --rules both --bouts 12 --json").as_object().unwrap() {
        assert_eq!(&group[key], figure, "{key}");
    }
    assert_eq!(group["ai"]["usual"], parsed("sim duel --rules both --bouts 40 --json"));
}

#[test]
fn bouts_are_grouped_by_their_rules_and_by_who_played() {
    let mut retuned = duel("stamina-die");
    retuned.set("stamina.drop_on", "3").unwrap();
    let folder = folder_of(
        [(duel("stamina-die"), 0), (retuned, 0), (duel("none"), 0), (duel("stamina-die"), 1)]
            .map(|(design, index)| played(&design, index)),
    );
    succeeded(winded("bout duel --rules none --save ai.json").current_dir(&folder).output());
    let pooled = pooled(&folder);
    let groups = pooled["groups"].as_array().unwrap().iter();
    let groups: Vec<_> = groups
        .map(|it| json!([it["rules"], it["bouts"], it["people"].as_array().unwrap().len()]))
        .collect();
    assert_eq!(
        json!(groups),
        json!([
            ["none", 1, 1],
            ["stamina-die", 2, 1],
            ["stamina-die (stamina.drop_on=3)", 1, 1],
            ["none", 1, 0]
        ])
    );
}

#[test]
fn a_copy_counts_once_however_it_came_and_its_fullest_answers_are_kept() {
    let [first, second] = [0, 1].map(|index| played(&duel("none"), index));
    let told = answered(first.clone(), PlayerAnswer::Yes, "Tense. See #result1=AAAA");
    let folder = folder_of([first.clone(), told]);
    fs::create_dir(folder.path().join("mail")).unwrap();
    let [first, second] = [first, second].map(|it| it.link("http://localhost/").unwrap());
    fs::write(
        folder.path().join("mail/bo.txt"),
        format!("\u{feff}Mine:\r\n{first}\r\nand {second}, cheers"),
    )
    .unwrap();

    let pooled = pooled(&folder);
    let group = &pooled["groups"][0];
    assert_eq!(
        (&group["bouts"], &pooled["copies"], &pooled["skipped"]),
        (&json!(2), &json!(2), &json!([]))
    );
    assert_eq!(
        (&group["answers"]["fun"]["yes"], &group["answers"]["fun"]["no"]),
        (&json!(1), &json!(0))
    );
    let page = succeeded(winded("playtests . --bouts 2").current_dir(&folder).output());
    assert!(page.contains("“Tense. See #result1=AAAA” (01.json)"), "{page}");
    assert!(page.contains("winded replay ./mail/bo.txt --link 2"), "{page}");
    let watched =
        succeeded(winded("replay mail/bo.txt --link 2 --json").current_dir(&folder).output());
    assert_eq!(watched, succeeded(winded("bout duel --rules none --index 1 --json").output()));
}

#[test]
fn a_bout_that_was_not_fairly_played_to_its_end_is_set_apart() {
    let design = duel("stamina-die");
    let begun = |index| Playthrough::new(design.clone(), 1, index).unwrap();
    let mut forced = begun(1);
    let mut edited = begun(2);
    let mut delegated = begun(4);
    forced.force(LoadedRoll::next("attack", [1, 1, 2]));
    edited.edit_design(duel("none")).unwrap();
    delegated.play_out();
    let mut reseeded = played(&design, 5);
    reseeded.seed += 1;
    let folder = folder_of([
        played(&design, 0),
        finish_as(&design, forced),
        finish_as(&duel("none"), edited),
        begun(3).replay_with(&[SideId::FIRST]),
        delegated.replay_with(&[SideId::FIRST]),
        reseeded,
    ]);
    let pooled = pooled(&folder);
    assert_eq!(
        (pooled["groups"].as_array().unwrap().len(), &pooled["groups"][0]["bouts"]),
        (1, &json!(1))
    );
    let reasons =
        ["forced", "changed", "not finished", "the AI took", "does not come out the same"];
    assert_eq!(pooled["set_apart"].as_array().unwrap().len(), reasons.len());
    for (bout, reason) in pooled["set_apart"].as_array().unwrap().iter().zip(reasons) {
        assert!(bout["why"].as_str().unwrap().contains(reason), "{bout}");
    }
}

#[test]
fn a_broken_file_is_named_and_skipped_and_a_folder_with_no_bout_is_an_error() {
    let replay = played(&duel("none"), 0);
    let text = replay.to_json().unwrap();
    let link = replay.link("").unwrap();
    let folder = tempdir().unwrap();
    let broken: [(&str, &[u8]); 4] = [
        ("cut.json", &text.as_bytes()[..900]),
        ("cut.txt", &link.as_bytes()[..200]),
        ("empty.json", b""),
        ("photo.jpg", b"\xff\xd8\xff"),
    ];
    for (name, bytes) in broken.into_iter().chain([(".DS_Store", &b"\0"[..])]) {
        fs::write(folder.path().join(name), bytes).unwrap();
    }
    let run = || winded("playtests . --json --bouts 2").current_dir(&folder).output().unwrap();
    assert_eq!(run().status.code(), Some(1));

    replay.save(&folder.path().join("whole.json")).unwrap();
    let said = String::from_utf8(run().stderr).unwrap();
    assert_eq!(said.lines().count(), broken.len(), "{said}");
    assert!(said.lines().zip(broken).all(|(line, (name, _))| line.contains(name)), "{said}");
    assert_eq!(pooled(&folder)["groups"][0]["bouts"], 1);
}

#[test]
fn there_is_no_verdict_until_ten_bouts_and_then_only_what_they_can_tell() {
    let verdict = |bouts| {
        let results = [("none", PlayerAnswer::No), ("triples", PlayerAnswer::Yes)]
            .into_iter()
            .flat_map(|(rules, fun)| {
                (0..bouts).map(move |index| answered(played(&duel(rules), index), fun, ""))
            });
        pooled(folder_of(results))["verdict"].to_string()
    };
    let few = verdict(9);
    let enough = verdict(10);
    assert!(
        few.matches("too few for a verdict").count() == 2 && !few.contains("against none"),
        "{few}"
    );
    assert!(enough.contains("under triples, against none: yes to “Was it fun?” +100"), "{enough}");
    assert_eq!(enough.matches("cannot be told from the AI's").count(), 2, "{enough}");
}

#[test]
fn players_who_choose_as_a_style_does_are_found_to_be_like_it() {
    let usual = Variant::new("", LIBRARY.scenario("champion").unwrap()).unwrap();
    for name in ["steady", "reckless", "careful"] {
        let stand_in = usual.in_style(&LIBRARY.doctrine(name).unwrap()).design;
        let bout =
            |index| finish_as(&stand_in, Playthrough::new(usual.design.clone(), 1, index).unwrap());
        let pooled = pooled(folder_of((0..15).map(bout)));
        assert_eq!(pooled["style"]["nearest"], name, "{}", pooled["style"]);
        let against_the_same_foes = format!("sim champion --ai Champion={name} --bouts 40 --json");
        assert_eq!(pooled["groups"][0]["ai"][name], parsed(&against_the_same_foes));
    }
    let nine = pooled(folder_of((0..9).map(|index| played(&usual.design, index))));
    assert_eq!(nine["style"]["nearest"], Value::Null);
}

#[test]
fn a_players_words_stay_text_in_every_format() {
    let mut design = duel("none");
    design.scenario_mut().name = "=cmd|<b>".into();
    let folder =
        folder_of([answered(played(&design, 0), PlayerAnswer::No, "\u{1b}[2J [x](y) <script>")]);
    assert!(!output(&folder, "").contains('\u{1b}'));
    let markdown = output(&folder, "--markdown");
    assert!(markdown.contains(r"\[x\]") && !markdown.contains(" <script>"), "{markdown}");
    assert!(output(&folder, "--csv").lines().all(|line| !line.starts_with('=')));
}

#[test]
fn a_result_in_format_1_still_opens_as_a_file_and_as_a_link() {
    let [file, link] = ["format-1-result.json", "format-1-result-link.txt"]
        .map(|name| Replay::load(&Path::new(SAMPLES).join(name)).unwrap());
    assert_eq!(file, link);
    assert_eq!(file.answers.as_ref().unwrap()[&PlaytestQuestion::Fiddly], PlayerAnswer::No);
    assert!(file.people == [SideId::FIRST] && file.reopen().unwrap().bout.is_over());
}

#[test]
fn a_players_bouts_do_not_count_as_so_many_players() {
    let design = duel("none");
    let pooled_with = |tag: fn(u64) -> u32| {
        pooled(folder_of((0..12).map(|index| {
            let fun = if index < 6 { PlayerAnswer::Yes } else { PlayerAnswer::No };
            let mut replay = answered(played(&design, index), fun, "");
            replay.player =
                Some(Playtester { tag: tag(index), bouts_finished: 1 + index as u32 % 6 });
            replay
        })))
    };
    let [two, twelve] = [pooled_with(|index| index as u32 / 6), pooled_with(|index| index as u32)];
    let lowest =
        |pooled: &Value| pooled["groups"][0]["answers"]["fun"]["share_of_yes"]["low"].as_f64();
    assert!(lowest(&twelve) > Some(0.2) && lowest(&two) == Some(0.0));
    assert_eq!([&two["groups"][0]["players"], &two["not_sent"], &twelve["not_sent"]], [2, 0, 30]);
}

#[test]
fn a_bout_that_was_wound_back_and_played_again_is_set_apart() {
    let design = duel("none");
    let mut bout = played(&design, 0).reopen().unwrap().bout;
    bout.seek(0);
    let pooled = pooled(folder_of([played(&design, 1), finish_as(&design, bout)]));
    assert!(pooled["set_apart"][0]["why"].as_str().unwrap().contains("wound it back"));
    assert_eq!(pooled["groups"][0]["bouts"], 1);
}
