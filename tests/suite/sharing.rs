//! Shared files and links: they stand alone, and one from a stranger can do no harm.

use std::fs;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD};
use tempfile::tempdir;
use winded::internals::content::{Design, FileKind, Library, Link, LinkKind, Playtest};

use crate::house_rules::{EXAMPLES, example};
use crate::lab_commands::{parsed, printed, succeeded, winded};
use winded::internals::combat::Host;

const LIBRARY: Library = Library::standard();
const SAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/playtests");
/// As long as an address on GitHub Pages is likely to be.
const SITE: &str = "https://a-designers-own-name.example/winded/";

pub fn fight_link(text: &str) -> String {
    Link { kind: LinkKind::Fight, text: text.into() }.address(SITE).unwrap()
}

fn refusal(link: &str) -> String {
    let opened =
        Link::parse(link).and_then(|it| LIBRARY.shared_scenario(&it.text_of(LinkKind::Fight)?));
    opened.unwrap_err().to_string()
}

#[test]
fn a_shared_file_plays_the_same_bouts_with_none_of_the_files_that_it_came_from() {
    let [home, away] = [(); 2].map(|()| tempdir().unwrap());
    let scenario = r#"
        rules = "harsh.toml"
        sides = [
            { name = "Us", ai = "timid.toml", fighters = [{ from = "guard.gcs", at = [-2, 0] }] },
            { name = "Them", fighters = [{ from = "bo.toml", count = 2, at = [2, 0] }] },
        ]"#;
    for (name, text) in [
        ("fight.toml", scenario),
        ("harsh.toml", "extends = 'house-pool'\n[stamina]\ndrop_on = 3"),
        ("timid.toml", "extends = 'wary'\npatience = 9.0"),
        ("bo.toml", "from = 'orc'\nname = 'Bo'"),
        ("guard.gcs", &crate::import::guard().to_string()),
    ] {
        fs::write(home.path().join(name), text).unwrap();
    }
    let run = |folder: &tempfile::TempDir, line: &str| {
        succeeded(winded(line).current_dir(folder).output())
    };
    let link = run(
        &home,
        &format!("share fight.toml --set victory.round_limit=9 -o sent.toml --link {SITE}"),
    );
    fs::rename(home.path().join("sent.toml"), away.path().join("sent.toml")).unwrap();

    let at_home = run(&home, "sim fight.toml --set victory.round_limit=9 --bouts 20 --json");
    assert_eq!(run(&away, "sim sent.toml --bouts 20 --json"), at_home);
    assert_eq!(run(&away, &format!("sim {link} --bouts 20 --json")), at_home);
}

#[test]
fn every_built_in_scenario_with_any_small_house_rule_comes_back_from_a_link_of_2000_characters() {
    let playtest = Playtest {
        note: "Try resting early, and tell me how it feels.".into(),
        ..Playtest::default()
    };
    let mut too_long = Vec::new();
    for scenario in LIBRARY.list_for(FileKind::Scenario, Host::ThreeD6) {
        for rules in EXAMPLES {
            let design = LIBRARY
                .scenario(scenario.name)
                .unwrap()
                .with_rules(&LIBRARY, &example(rules))
                .unwrap();
            let link = fight_link(&design.shared_toml(&playtest).unwrap());
            assert!(LIBRARY.scenario(&link).unwrap() == design, "{} under {rules}", scenario.name);
            assert!(link.ends_with(char::is_alphabetic));
            too_long.extend((link.len() > 2000).then_some((scenario.name, rules, link.len())));
        }
    }
    assert_eq!(too_long, []);
}

#[test]
fn a_note_and_a_second_ruleset_travel_with_it_and_survive_being_shared_again() {
    let note = "Two lines,\n\"quoted\" <b>and</b> '''odd''' 東";
    let link =
        succeeded(winded("share duel --rules none,house-pool --link x --note").arg(note).output());
    for link in [&printed(&format!("share {link} --link y")), &link] {
        let design = LIBRARY.scenario(link.trim()).unwrap();
        let rules: Vec<_> = design.under_each_ruleset().map(|it| it.rules().clone()).collect();
        assert_eq!(rules, ["none", "house-pool"].map(|it| LIBRARY.rules(it).unwrap()));
        assert_eq!(design.playtest().unwrap().note, note);
    }
    let compared = parsed(&format!("compare {link} --bouts 2 --json"));
    assert_eq!([0, 1].map(|at| compared["variants"][at]["rules"].clone()), ["none", "house-pool"]);
    assert!(!winded("share duel --rules none,both,triples").output().unwrap().status.success());
}

#[test]
fn the_side_that_the_players_command_travels_with_it() {
    let side_of = |flags| {
        let link = printed(&format!("share duel --link x {flags}"));
        LIBRARY.scenario(link.trim()).unwrap().playtest().unwrap().side.index()
    };
    assert_eq!([side_of(""), side_of("--side sword")], [0, 1]);
    assert!(!winded("share duel --side nobody").output().unwrap().status.success());
}

#[test]
fn a_link_may_name_no_file_wherever_a_scenario_can_name_one() {
    let folder = tempdir().unwrap();
    let file = |name: &str, text: &str| {
        fs::write(folder.path().join(name), text).unwrap();
        format!("'{}'", folder.path().join(name).display())
    };
    let rules = file("r.toml", "extends = 'none'");
    let doctrine = file("d.toml", "extends = 'bold'");
    let fighter = file("f.toml", "from = 'orc'");
    let scenario = |top: &str, side: &str, fighter: &str| {
        format!(
            "{top}\nsides = [{{ name = 'A', {side} fighters = [{{ {fighter}, at = [1, 0] }}] }}, {{ name = 'B', fighters = [{{ from = 'goblin', at = [-1, 0] }}] }}]"
        )
    };
    let orc = "from = 'orc'";
    for text in [
        scenario(&format!("rules = {rules}"), "", orc),
        scenario(&format!("rules.extends = {rules}"), "", orc),
        scenario(&format!("playtest.other_rules = {rules}"), "", orc),
        scenario(&format!("playtest.other_rules.extends = {rules}"), "", orc),
        scenario(&format!("doctrines.own.extends = {doctrine}"), "", orc),
        scenario("", &format!("ai = {doctrine},"), orc),
        scenario("", "", &format!("{orc}, ai = {doctrine}")),
        scenario("", "", &format!("from = {fighter}")),
    ] {
        LIBRARY.scenario_from_text(&text).expect("as a file of the user's own, it loads");
        assert!(refusal(&fight_link(&text)).contains("a link may name no file"), "{text}");
    }
}

#[test]
fn a_link_that_is_cut_short_anywhere_says_so() {
    let link = fight_link(&LIBRARY.scenario("duel").unwrap().scenario_toml());
    // The last four characters may be only padding.
    for length in SITE.len() + 1..link.len() - 4 {
        assert!(refusal(&link[..length]).contains("cut short"), "{}", &link[..length]);
    }
}

#[test]
fn a_link_opens_as_mail_leaves_it_but_not_with_a_letter_changed() {
    let design = LIBRARY.scenario("duel").unwrap();
    let link = fight_link(&design.scenario_toml());
    let lines: Vec<_> = link.as_bytes().chunks(72).map(String::from_utf8_lossy).collect();
    let quoted = format!("Try this: <{}>.\r\nSee you on Friday", lines.join("\r\n> "));
    assert!(LIBRARY.scenario(&quoted).unwrap() == design);

    for at in (SITE.len() + "#fight1=".len()..link.len() - 8).step_by(7) {
        let mut changed = link.clone();
        changed.replace_range(at..=at, if link[at..].starts_with('Q') { "R" } else { "Q" });
        assert!(refusal(&changed).starts_with("the link "), "{changed}");
    }
}

#[test]
fn a_link_past_its_limit_or_from_a_newer_version_is_refused_by_name() {
    let data = winded::internals::platform::zlib::pack(&vec![b' '; 9 << 20], &[]);
    let data = URL_SAFE_NO_PAD.encode(data);
    assert!(refusal(&format!("#fight1={data}")).contains("limit of 1 MiB"));
    assert!(refusal(&format!("#result1={data}")).contains("limit of 8 MiB"));
    assert!(refusal(&format!("#fight2={data}")).contains("format 2"));
    assert!(refusal("#top").contains("not a link to a fight"));
    let largest = Link { kind: LinkKind::Fight, text: " ".repeat(1 << 20) };
    assert_eq!(Link::parse(&largest.address("").unwrap()).unwrap(), largest);
    assert!(Link { text: largest.text + " ", ..largest }.address("").is_err());
}

#[test]
fn a_file_and_a_link_in_format_1_still_open() {
    let link = fs::read_to_string(format!("{SAMPLES}/format-1-fight-link.txt")).unwrap();
    let opened: [Design; 2] =
        [&link, &format!("{SAMPLES}/format-1-shared.toml")].map(|it| LIBRARY.scenario(it).unwrap());
    assert!(opened[0] == opened[1]);
    for design in opened {
        let names: Vec<_> = design.under_each_ruleset().map(|it| it.rules().name.clone()).collect();
        assert_eq!(names, ["pool", "none"]);
        assert_eq!(design.playtest().unwrap().note, "Which felt better?");
    }
}
