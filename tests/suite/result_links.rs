//! A result as a link: short enough for a chat message, and readable however it arrives.

use std::{fs, path::Path};

use serde_json::json;
use winded::internals::content::{Link, LinkKind};
use winded::internals::lab::tally_of;
use winded::internals::replay::{PlayerAnswer, Playtester, Replay};

use crate::house_rules::{design_under, example};
use crate::playtests::{answered, duel, folder_of, output, played, pooled};

const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples");
const SITE: &str = "https://a-designers-own-name.example/winded/";

/// With all that the window adds to it.
fn as_sent(replay: Replay) -> Replay {
    let note =
        "Resting felt safe, but I never knew when to start. The last three rounds were tense.";
    let mut result = answered(replay, PlayerAnswer::Yes, note);
    result.player = Some(Playtester { tag: u32::MAX, bouts_finished: 1 });
    result.player_name = "Ann".into();
    result.answered_at = Some(1_800_000_000);
    result.tally = tally_of(&result);
    result
}

fn pooled_link(link: &str) -> serde_json::Value {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("chat.txt"), link).unwrap();
    pooled(&folder)
}

#[test]
fn a_duel_of_twenty_rounds_or_more_fits_a_chat_message_and_comes_back_whole() {
    let own = ["pool", "exhaustion"].map(|name| duel(&example(name)));
    for design in [duel("stamina-die"), duel("triples")].into_iter().chain(own) {
        let bouts = (0..200).map(|index| played(&design, index));
        let long = bouts.filter(|it| (20..=30).contains(&it.log().last().unwrap().round));
        let results: Vec<_> = long.take(3).map(as_sent).collect();
        assert_eq!(results.len(), 3);
        for result in results {
            let link = result.link(SITE).unwrap();
            println!("{}: {} characters", design.rules().name, link.len());
            assert!(link.len() <= Link::LONGEST_FOR_CHAT, "{}", link.len());
            assert_eq!(Replay::parse_all("chat", &link), [Ok(result)]);
        }
    }
}

#[test]
fn an_engine_that_no_longer_plays_the_bout_the_same_still_counts_it() {
    let link = as_sent(played(&duel("stamina-die"), 0)).link("").unwrap();
    let mut brief: serde_json::Value =
        serde_json::from_str(&Link::parse(&link).unwrap().text).unwrap();
    // To the reader, other dice are as good as another engine.
    brief["seed"] = json!(2);
    let changed = Link { kind: LinkKind::Result, text: brief.to_string() }.address("").unwrap();
    let [then, now] = [link, changed].map(|link| pooled_link(&link)["groups"][0].clone());
    assert_eq!(now["bouts"], 1);
    for figure in ["sides", "mean_rounds", "measures", "fighters", "answers"] {
        assert!(!then[figure].is_null() && now[figure] == then[figure], "{figure}");
    }
}

#[test]
fn a_link_in_format_2_still_opens_and_is_counted() {
    let link =
        fs::read_to_string(Path::new(SAMPLES).join("playtests/format-2-result-link.txt")).unwrap();
    let group = &pooled_link(&link)["groups"][0];
    assert_eq!((&group["scenario"], &group["bouts"]), (&json!("Duel"), &json!(1)));
    assert_eq!(group["answers"]["fun"]["yes"], 1);
}

#[test]
fn links_are_read_in_a_saved_mail_and_inside_a_mail_filters_address() {
    for (name, bouts) in [("saved-mail.eml", 1), ("wrapped-link.txt", 1), ("two-links.txt", 2)] {
        let found = Replay::load_all(&Path::new(SAMPLES).join("mail").join(name));
        assert_eq!(
            found.iter().map(Result::is_ok).collect::<Vec<_>>(),
            vec![true; bouts],
            "{name}"
        );
    }
}

#[test]
fn a_link_that_cannot_be_read_is_named_beside_one_that_can() {
    let link = played(&duel("none"), 0).link(SITE).unwrap();
    let rewritten = format!("https://filter.example/v2/{}", link.replace(['#', '='], "-"));
    let found =
        Replay::parse_all("inbox.txt", &format!("{link}\nand {}\n\n{rewritten}", &link[..200]));
    let problems: Vec<_> =
        found.iter().filter_map(|it| Some(it.as_ref().err()?.to_string())).collect();
    assert!(found[0].is_ok() && problems.len() == 2, "{problems:?}");
    assert!(problems[0].contains("inbox.txt, link 2") && problems[1].contains("mail filter"));
}

#[test]
fn a_corrected_result_replaces_the_first_even_if_it_says_less() {
    let first = as_sent(played(&duel("none"), 0));
    let mut corrected = answered(first.clone(), PlayerAnswer::No, "");
    corrected.answered_at = first.answered_at.map(|then| then + 60);
    for order in [[first.clone(), corrected.clone()], [corrected, first]] {
        let group = &pooled(folder_of(order))["groups"][0];
        assert_eq!(
            (&group["bouts"], &group["files"][0]["answers"]),
            (&json!(1), &json!({ "fun": "no" }))
        );
    }
}

#[test]
fn a_changed_description_is_the_same_rule_and_a_player_is_called_by_his_name() {
    let rule =
        |words| format!("description = '{words}'\nextends = 'stamina-die'\nstamina.drop_on = 2");
    let results = [("Harsh", 0), ("Harsher than it looks", 1)]
        .map(|(words, index)| as_sent(played(&design_under("duel", &rule(words)), index)));
    let folder = folder_of(results);
    let groups = pooled(&folder)["groups"].clone();
    assert_eq!((groups.as_array().unwrap().len(), &groups[0]["bouts"]), (1, &json!(2)));
    assert!(output(&folder, "").contains("(Ann)"));
}
