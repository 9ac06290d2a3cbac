//! The scorecard, goals, and the search for settings that meet them.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use pollster::FutureExt;
use serde_json::{Value, json};
use tempfile::TempDir;
use winded::internals::content::{Goal, Library, ScoredMeasure};
use winded::internals::lab::{
    Batch, Goals, Measure, RunProgress, ScoredRule, SettingSearch, Variant, VariedSetting,
};

const LIBRARY: Library = Library::standard();

/// Two who stand and trade blows that do no harm, for exactly 60 rounds.
const DRILL: &str = r#"
name = "Drill"
map.radius = 2
victory.round_limit = 60
sides = [
    { name = "Ann", ai = "drill", fighters = [{ name = "Ann", at = [0, 0], dr = 50, attacks = [{ name = "Club", skill = 12, damage = "1d cr" }] }] },
    { name = "Bob", ai = "drill", fighters = [{ name = "Bob", at = [1, 0], dr = 50, attacks = [{ name = "Club", skill = 12, damage = "1d cr" }] }] },
]
"#;

/// Each attack takes a point. With none left he must rest, which gives them all back.
const POOL: &str = r#"
extends = "none"
tracks.wind.max = 4
when.attacking = { on = "attack", track = "wind", lose = 1 }
when.resting = { on = "rest", track = "wind", gain = "all" }
while.empty = { track = "wind", at_most = 0, must_rest = true }
"#;

fn goal(measure: &str, target: &str) -> String {
    format!("[[goals]]\nscenario = 'drill.toml'\nmeasure = '{measure}'\n{target}\n")
}

fn folder_with(goals: &str) -> TempDir {
    let folder = TempDir::new().unwrap();
    for (name, text) in [("drill.toml", DRILL), ("pool.toml", POOL), ("goals.toml", goals)] {
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// A scorecard in which the drill is every fight but the one against many.
fn scorecard(folder: &Path, arguments: &[&str]) -> Command {
    let mut command = Command::cargo_bin("winded").unwrap();
    command.current_dir(folder).args(["scorecard", "--bouts", "40"]).args(arguments);
    for role in ["duel", "armoured", "party", "chase", "day"] {
        command.args(["--fight", &format!("{role}=drill.toml")]);
    }
    command
}

fn json_of(folder: &Path, arguments: &[&str]) -> Value {
    let run = scorecard(folder, arguments).args(["--json", "--quick"]).assert().success();
    serde_json::from_slice(&run.get_output().stdout).unwrap()
}

fn refusal(goals: &str, arguments: &[&str]) -> String {
    let folder = folder_with(goals);
    let mut command = scorecard(folder.path(), &["pool.toml", "--goals", "goals.toml"]);
    let run = command.args(arguments).assert().code(1);
    String::from_utf8_lossy(&run.get_output().stderr).into_owned()
}

fn of_each(list: &Value, key: &str) -> Value {
    list.as_array().unwrap().iter().map(|item| item[key].clone()).collect()
}

#[test]
fn four_attacks_and_a_rest_are_a_breather_every_five_rounds_and_each_goal_gets_its_answer() {
    let targets = ["between = [4, 6]", "at_most = 3", "at_least = 5"];
    let folder = folder_with(&targets.map(|target| goal("breather_every", target)).concat());
    let json = json_of(folder.path(), &["pool.toml", "--goals", "goals.toml"]);
    assert_eq!(of_each(&json["goals"], "value"), json!([5.0, 5.0, 5.0]));
    assert_eq!(of_each(&json["goals"], "met"), json!([true, false, null]));
    assert_eq!(json["goals"][0]["scenario"], "drill.toml");
    assert_eq!(json["settings"], json!({}));
}

#[test]
fn rests_on_turns_in_a_row_are_one_breather() {
    let folder = folder_with(&goal("breather_every", "at_least = 1"));
    let two_rests = [
        "pool.toml",
        "--goals",
        "goals.toml",
        "--set",
        "tracks.wind.max=6",
        "--set",
        "when.attacking.lose=6",
        "--set",
        "when.resting.gain=3",
        "--set",
        "while.empty.at_most=5",
    ];
    assert_eq!(json_of(folder.path(), &two_rests)["goals"][0]["value"], 3.0);
}

#[test]
fn no_rule_at_all_scores_no_change_on_any_line_and_never_stops_for_breath() {
    let folder = folder_with(&goal("breather_every", "between = [4, 6]"));
    let json = json_of(folder.path(), &["none", "--goals", "goals.toml"]);
    assert_eq!(
        [&json["goals"][0]["value"], &json["goals"][0]["met"]],
        [&json!(null), &json!(false)]
    );
    for line in json["lines"].as_array().unwrap() {
        let has_no_figure =
            line["measure"] == "breather_every" || line["effect_of"] == "starting_tired";
        assert_eq!(line["value"], if has_no_figure { json!(null) } else { json!(0.0) }, "{line}");
    }
}

#[test]
fn a_change_is_the_one_that_compare_gives_on_the_same_dice() {
    let folder = folder_with(
        "[[goals]]\nscenario = 'Champion'\nmeasure = 'wins'\nchange = true\nat_least = -0.02",
    );
    let scored = json_of(folder.path(), &["stamina-die", "--goals", "goals.toml"]);
    let mut compare = Command::cargo_bin("winded").unwrap();
    let run = compare.args(["compare", "champion", "--bouts", "40", "--json"]).assert().success();
    let compared: Value = serde_json::from_slice(&run.get_output().stdout).unwrap();
    let difference = &compared["variants"][1]["differences"]["wins"];
    assert_eq!(scored["goals"][0]["scenario"], "champion");
    for key in ["value", "low", "high"] {
        assert_eq!(scored["goals"][0][key], difference[key]);
    }
}

#[test]
fn one_who_starts_tired_begins_at_the_first_level_that_is_so_and_only_he_does() {
    let design = LIBRARY.scenario("duel").unwrap();
    let narration = |rules: &str| {
        let mut bout = Command::cargo_bin("winded").unwrap();
        bout.args([
            "bout",
            "duel",
            "--rules",
            rules,
            "--set",
            "fighters.Fi Tor.starts_tired=true",
            "--json",
        ]);
        String::from_utf8(bout.assert().success().get_output().stdout.clone()).unwrap()
    };
    for rules in ["stamina-die", "house-pool", "house-rising-strain", "action-points"] {
        let text = narration(rules);
        let before_any_turn = text.lines().take_while(|line| !line.contains(r#""turn""#));
        let changes: Vec<_> =
            before_any_turn.filter(|line| line.contains("starting tired")).collect();
        assert!(
            !changes.is_empty() && changes.iter().all(|line| line.contains("Fi Tor")),
            "{rules}: {text}"
        );
    }
    let fresh = Variant::new("fresh", design).unwrap();
    let tired = fresh.with("fighters.Fi Tor.starts_tired", "true").unwrap();
    let results = Batch::new(1, 40).play(&[fresh, tired], &RunProgress::default()).block_on();
    assert!(results.difference(1, Measure::AtD4).value > 0.0);
}

#[test]
fn the_search_finds_the_pool_that_meets_the_goal_and_saves_it_with_the_goals() {
    let folder = folder_with(&goal("breather_every", "between = [9, 11]"));
    fs::create_dir(folder.path().join("out")).unwrap();
    let arguments = [
        "pool.toml",
        "--goals",
        "goals.toml",
        "--fit",
        "tracks.wind.max=3..15:3",
        "--save",
        "out/fitted.toml",
    ];
    let json = json_of(folder.path(), &arguments);
    assert_eq!(json["settings"], json!({ "tracks.wind.max": 9 }));
    assert_eq!(json["goals"][0]["met"], true);

    let again = json_of(folder.path(), &["out/fitted.toml"]);
    assert_eq!(
        [&again["goals"][0]["value"], &again["goals"][0]["met"]],
        [&json!(10.0), &json!(true)]
    );
}

#[test]
fn goals_that_cannot_all_be_met_are_a_result_which_names_those_that_pull_against_each_other() {
    let goals = [
        goal("breather_every", "at_most = 4.5"),
        goal("turns_lost", "at_most = 0.12"),
        goal("extra_dice", "at_least = 1"),
    ];
    let folder = folder_with(&goals.concat());
    let json = json_of(
        folder.path(),
        &["pool.toml", "--goals", "goals.toml", "--fit", "tracks.wind.max=2..11:3"],
    );
    let verdict = json["verdict"].to_string();
    assert!(
        verdict.contains("at most 4.5” pulls against “Turns lost in “Drill”: at most 12%”"),
        "{verdict}"
    );
    assert!(
        verdict.contains("Nothing that was tried reaches “Extra dice a turn: at least 1”"),
        "{verdict}"
    );
    assert_eq!(json["nearest"].as_array().unwrap().len(), 3);
}

fn search_of_pool(grid: &[&str], ends: [f64; 2]) -> SettingSearch {
    let folder = folder_with("");
    let drill = LIBRARY.scenario_from_text(&DRILL.replace("60", "24")).unwrap();
    let spec = LIBRARY.rules(&folder.path().join("pool.toml").to_string_lossy()).unwrap();
    let scored = ScoredMeasure {
        scenario: "drill".into(),
        measure: Measure::BreatherEvery,
        change: false,
        effect_of: None,
    };
    let goals = Goals::new(vec![(Goal::with_bounds(scored, ends.map(Some)), drill)], &[]);
    let grid = grid.iter().map(|text| VariedSetting::parse(text).unwrap()).collect();
    SettingSearch::new(&ScoredRule { spec, flags: None }, &goals, grid).unwrap()
}

#[test]
fn three_settings_of_five_values_cost_under_a_fifth_of_the_grid() {
    let grid = ["tracks.wind.max=5..13:2", "when.attacking.lose=1..5", "when.resting.gain=1..9:2"];
    let progress = RunProgress::default();
    let found = search_of_pool(&grid, [7.0, 9.0]).play(Batch::new(1, 200), &progress).block_on();
    assert_eq!((found.tried, found.finalists[0].goals[0].is_met), (125, Some(true)));
    assert!(progress.played() <= 125 * 200 / 5, "{}", progress.played());
}

#[test]
fn a_search_that_is_stopped_at_once_claims_nothing() {
    let progress = RunProgress::default();
    progress.cancel();
    let found = search_of_pool(&["tracks.wind.max=1..9"], [7.0, 9.0])
        .play(Batch::new(1, 200), &progress)
        .block_on();
    assert!(found.finalists.is_empty() && found.conflicts.is_empty());
}

#[test]
fn a_bad_goal_is_refused_with_its_line_and_its_cause() {
    let cases = [
        (goal("breathers_every", "at_most = 1"), "goals.toml:3", "breather_every"),
        (goal("wins", ""), "goals.toml:3", "no target"),
        (goal("wins", "at_least = 40"), "goals.toml:4", "0.25 for 25%"),
        (goal("rounds", "between = [6, 4]"), "goals.toml:4", "above its most"),
        (goal("rounds", "between = [4, 6]\nat_most = 5"), "goals.toml:4", "has no `at_least`"),
        (
            goal("rounds", "at_most = 5").replace("drill.toml", "nowhere.toml"),
            "goals.toml:2",
            "no such file",
        ),
        (goal("rounds", "at_most = 5").repeat(21), "goals.toml:81", "limit of 20"),
    ];
    for (goals, place, cause) in cases {
        let message = refusal(&goals, &[]);
        assert!(message.contains(place) && message.contains(cause), "{message}");
    }
}

#[test]
fn a_setting_that_cannot_be_fitted_is_refused_before_any_bout() {
    let goals = goal("rounds", "at_most = 5");
    let seven = ["--fit", "tracks.wind.max=1..2"].repeat(7);
    let cases: [(&[&str], &str); 5] = [
        (&seven, "limit of 6"),
        (&seven[..4], "given twice"),
        (&["--fit", "fighters.Ann.dr=1..2"], "a setting of a fight"),
        (&["--fit", "stamina.drop_on=1..2"], "its rule is off"),
        (&["--fit", "tracks.wind.max=4,lots"], "lots"),
    ];
    for (arguments, cause) in cases {
        let message = refusal(&goals, arguments);
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn saving_a_rule_changes_only_the_goal_that_changed_and_a_bout_carries_none_of_them() {
    let goals = format!(
        "# Lulls\n{}# Dice\n{}",
        goal("rounds", "at_most = 5"),
        goal("extra_dice", "at_most = 1 # or so")
    );
    let folder = folder_with(&format!("{POOL}{goals}"));
    let path = folder.path().join("goals.toml");
    let name = path.to_string_lossy();
    let spec = LIBRARY.rules(&name).unwrap();
    let mut kept = LIBRARY.goals(&name).unwrap().split_off(1);
    spec.save(&kept, &path).unwrap();
    kept[0].at_most = Some(2.5);
    spec.save(&kept, &path).unwrap();
    let text = fs::read_to_string(&path).unwrap();
    assert!(
        text.contains("# Dice")
            && text.contains("at_most = 2.5 # or so")
            && !text.contains("# Lulls"),
        "{text}"
    );
    assert_eq!(LIBRARY.goals(&name).unwrap(), kept);

    let design = LIBRARY.scenario("duel").unwrap().under(spec);
    assert!(
        !json!(design).to_string().contains("drill.toml")
            && !design.scenario_toml().contains("drill.toml")
    );
}

#[test]
fn the_page_has_his_words_as_text_two_pictures_and_the_rest_folded_and_names_no_folder() {
    let folder = folder_with(&goal("breather_every", "between = [4, 6]"));
    let [rule, goals] =
        ["pool.toml", "goals.toml"].map(|name| folder.path().join(name).display().to_string());
    let arguments = [
        &rule,
        "--goals",
        &goals,
        "--title",
        "<b>Wind",
        "--note",
        "Mine & yours",
        "-o",
        "page.html",
    ];
    scorecard(folder.path(), &arguments).assert().success();
    let html = fs::read_to_string(folder.path().join("page.html")).unwrap();
    assert!(html.contains("<h1>&lt;b&gt;Wind</h1>") && html.contains("Mine &amp; yours"));
    assert!(
        html.contains("The rule meets its goal.")
            && html.contains("action-points")
            && html.contains("heedless")
    );
    assert_eq!(html.matches("<svg").count(), 2);
    assert!(!html[..html.find("<details").unwrap()].contains("<table"));
    assert!(!html.contains(&folder.path().display().to_string()));
}

#[test]
fn every_standard_fight_of_each_host_is_played_and_each_line_has_a_bout() {
    for (rules, duel) in [("stamina-die", "duel"), ("d20-natural-one", "d20-duel")] {
        let mut command = Command::cargo_bin("winded").unwrap();
        let host = if duel == "duel" { "3d6" } else { "d20" };
        let run = command
            .args(["scorecard", rules, "--host", host, "--bouts", "3", "--quick"])
            .assert()
            .success();
        let text = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
        assert_eq!(text.matches("winded bout ").count(), 13, "{text}");
        assert!(text.contains(&format!("winded bout {duel} --rules {rules} --seed 1")), "{text}");
    }
}

#[test]
fn a_comparison_does_not_take_never_resting_for_a_breather_every_0_rounds() {
    let mut command = Command::cargo_bin("winded").unwrap();
    let run = command
        .args(["compare", "duel", "--measure", "breather_every", "--bouts", "30"])
        .assert()
        .success();
    let text = String::from_utf8_lossy(&run.get_output().stdout).replace('\n', " ");
    assert!(text.contains("between breathers is undefined under none"), "{text}");
}

/// A fighter who had a few steps to walk first would be fresh again before any blow.
#[test]
fn one_who_starts_tired_has_his_foe_in_reach() {
    let mut command = Command::cargo_bin("winded").unwrap();
    let run =
        command.args(["scorecard", "stamina-die", "--bouts", "1", "--quick"]).assert().success();
    let text = String::from_utf8_lossy(&run.get_output().stdout).into_owned();
    let line = text.lines().find(|line| line.contains("starts_tired")).unwrap();
    assert!(line.contains("fighters.Sellsword.at=[-1,0]"), "{line}");
}

#[test]
fn the_stored_sample_of_goals_still_opens_whole() {
    let sample = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/format-2-goals.toml");
    let goals = LIBRARY.goals_and_fights(sample).unwrap();
    let bounds: Vec<_> = goals.iter().map(|(goal, _)| goal.bounds()).collect();
    assert_eq!(bounds, [[Some(4.0), Some(6.0)], [Some(-0.05), None], [None, Some(0.05)]]);
    assert!(goals[1].0.scored.change && goals[2].0.scored.effect_of.is_some());
}

#[test]
fn the_rule_in_words_leaves_out_a_cost_of_nothing() {
    let words = |amount| {
        let design = LIBRARY.scenario("duel").unwrap().with_rules(&LIBRARY, "house-pool").unwrap();
        Variant::new("", design)
            .unwrap()
            .with("when.defending.lose", amount)
            .unwrap()
            .rules_in_words()
    };
    assert!(words("1").contains("Defending.") && !words("0").contains("Defending."));
}

#[test]
fn a_search_does_not_offer_a_price_that_a_frail_fighter_could_never_pay() {
    let folder = folder_with(&goal("attacks", "at_most = 0.05"));
    let priced =
        POOL.replace("max = 4", "max = 'HT'").replace("lose = 1", "lose = 1, must_pay = true");
    fs::write(folder.path().join("pool.toml"), priced).unwrap();
    let fit = ["pool.toml", "--goals", "goals.toml", "--fit", "when.attacking.lose=1,8,9,11"];
    assert_eq!(json_of(folder.path(), &fit)["settings"], json!({ "when.attacking.lose": 8 }));

    let says_so = |price: &str| {
        let json = json_of(folder.path(), &["pool.toml", "--set", price]);
        json["verdict"].to_string().contains("unable to attack")
    };
    assert!(says_so("when.attacking.lose=9") && !says_so("when.attacking.lose=8"));
}

#[test]
fn a_duel_with_room_for_one_breather_says_how_many_he_takes() {
    let folder = folder_with("");
    let verdict =
        |pool: &str| json_of(folder.path(), &["pool.toml", "--set", pool])["verdict"].to_string();
    let with_one = verdict("tracks.wind.max=40");
    assert!(
        with_one.contains("lasts only 60.0 rounds, so a fighter takes 1.0 breathers"),
        "{with_one}"
    );
    assert!(!verdict("tracks.wind.max=4").contains("lasts only"));
}

#[test]
fn a_d20_page_explains_the_3d6_words_that_its_rule_uses_and_no_others() {
    let design = LIBRARY.scenario("d20-duel").unwrap().with_rules(&LIBRARY, "house-pool").unwrap();
    let words = Variant::of_rules(design).unwrap().rules_in_words();
    assert!(words.contains("HT is Constitution") && !words.contains("checks are saves"), "{words}");
}
