//! The lab's commands, run as a script would run them.

use std::process::{Command, Output, Stdio};

use serde_json::{Value, json};

use crate::spar::SPAR;

/// `SPAR` in `line` stands for the spar's file.
pub fn winded(line: &str) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_winded"));
    command.args(line.split_whitespace().map(|word| if word == "SPAR" { SPAR } else { word }));
    command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
    command
}

#[track_caller]
pub fn succeeded(output: std::io::Result<Output>) -> String {
    let output = output.unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

#[track_caller]
pub fn printed(line: &str) -> String {
    succeeded(winded(line).output())
}

#[track_caller]
pub fn parsed(line: &str) -> Value {
    serde_json::from_str(&printed(line)).unwrap()
}

#[test]
fn sim_json_accounts_for_every_bout() {
    let sim = parsed("sim SPAR --bouts 200 --seed 9 --set victory.round_limit=14 --json");
    assert_eq!(
        (&sim["bouts"], &sim["seed"], &sim["sides"][0]["name"]),
        (&json!(200), &json!(9), &json!("Red"))
    );
    let counts = [&sim["draws"], &sim["sides"][0]["wins"], &sim["sides"][1]["wins"]]
        .map(|count| count.as_u64().unwrap());
    assert!(
        counts.iter().all(|&count| count > 0) && counts.iter().sum::<u64>() == 200,
        "{counts:?}"
    );
    assert!(
        ["low", "win_rate", "high"].map(|key| sim["sides"][0][key].as_f64().unwrap()).is_sorted()
    );
}

#[test]
fn a_run_to_a_precision_prints_the_same_on_any_number_of_threads() {
    let run = |threads| printed(&format!("sim SPAR --precision 4% --json --threads {threads}"));
    assert_eq!(run(1), run(3));
}

#[test]
fn compare_json_gives_each_ruleset_its_sim_and_its_difference() {
    let variants =
        &parsed("compare SPAR --rules none,stamina-brutal,none --bouts 100 --json")["variants"];
    assert_eq!(variants[1]["rules"], "stamina-brutal");
    assert_eq!(
        variants[1]["sides"],
        parsed("sim SPAR --rules stamina-brutal --bouts 100 --json")["sides"]
    );
    for same in [0, 2] {
        assert_eq!(
            variants[same]["difference"],
            json!({ "win_rate": 0.0, "low": 0.0, "high": 0.0 })
        );
    }
}

#[test]
fn a_lone_set_is_compared_with_the_scenario_as_written() {
    let variants = &parsed("compare SPAR --set stamina.drop_on=2 --bouts 100 --json")["variants"];
    assert_eq!(variants[0]["sides"], parsed("sim SPAR --bouts 100 --json")["sides"]);
    assert_eq!(variants[1]["rules"], "stamina.drop_on=2");
    assert_ne!(variants[0]["sides"], variants[1]["sides"]);
}

#[test]
fn odds_calculates_the_known_values() {
    let means = |line| -> Vec<_> {
        let rows = parsed(line)["stamina"].as_array().unwrap().clone();
        rows.iter()
            .take(3)
            .map(|row| format!("d{} {:.6}", row["die"], row["mean_rolls"].as_f64().unwrap()))
            .collect()
    };
    assert_eq!(
        means("odds --rules stamina-die --json"),
        ["d4 4.000000", "d6 10.000000", "d8 18.000000"]
    );
    assert_eq!(
        means("odds --rules both --set stamina.drop_on=2 --json"),
        ["d4 2.000000", "d6 5.000000", "d8 9.000000"]
    );
    let table = printed("odds --rules stamina-die");
    assert!(["82.2%", "35.1%", "6.8%"].iter().all(|chance| table.contains(chance)), "{table}");

    let triples = parsed("odds --rules triples --json");
    assert!((triples["triples"]["chance"].as_f64().unwrap() - 1.0 / 36.0).abs() < 1e-12);
    assert_eq!(triples.get("stamina"), None);
}

#[test]
fn csv_has_the_same_columns_on_every_row() {
    let lines = [
        "sim SPAR --bouts 40",
        "compare SPAR --bouts 40",
        "sweep SPAR --vary victory.touches=1,2 --bouts 40",
        "tactics SPAR --generations 0 --bouts 40",
        "odds",
    ];
    for line in lines {
        let text = printed(&format!("{line} --csv"));
        let rows: Result<Vec<_>, _> = csv::Reader::from_reader(text.as_bytes()).records().collect();
        assert!(rows.unwrap().len() > 2, "{line}");
    }
}

#[test]
fn markdown_words_the_rule_as_it_was_played_and_links_its_charts() {
    let folder = tempfile::tempdir().unwrap();
    let line = "compare SPAR --set stamina.drop_on=2 --bouts 50 --markdown --charts charts";
    let markdown = succeeded(winded(line).current_dir(&folder).output());
    assert!(
        markdown.contains("On a 2 or less") && markdown.contains("(<charts/who-wins.png>)"),
        "{markdown}"
    );
    assert!(
        std::fs::read(folder.path().join("charts/who-wins.png")).unwrap().starts_with(b"\x89PNG")
    );
}

#[test]
fn a_bad_request_is_refused_with_its_cause() {
    let cases = [
        ("sim SPAR --bouts 0", "--bouts"),
        ("sim SPAR --precision NaN", "0.01 or 1%"),
        ("sim SPAR --bouts 5 --precision 0.1", "cannot be used with"),
        ("sim SPAR --json --csv", "cannot be used with"),
        ("sim SPAR --set stamina.drop_on", "an ="),
        ("sim SPAR --set stamina.drop_no=2", "drop_on"),
        ("sim champoin", "champion"),
        ("compare SPAR --rules none,tripels", "triples"),
        (
            "sweep SPAR --vary victory.touches=1..200 --vary victory.round_limit=1..200",
            "10,000 cells",
        ),
        ("sweep SPAR --vary victory.touches=1,2 --vary victory.touches=3", "twice"),
        ("sweep SPAR --vary stamina.drop_on=1,99", "99"),
        ("tactics SPAR --side Bleu", "Blue"),
        ("sweep SPAR --measure anyone_down --target 25", "such as 0.25 or 25%"),
        ("sweep SPAR --target nan", "cannot pass a target"),
        ("report SPAR -o no/such/folder.html", "no folder"),
    ];
    for (line, cause) in cases {
        let Output { status, stdout, stderr } = winded(line).output().unwrap();
        let message = String::from_utf8_lossy(&stderr);
        assert!(
            matches!(status.code(), Some(1 | 2)) && stdout.is_empty() && message.contains(cause),
            "{line}: {message}"
        );
    }
}

#[test]
fn a_reader_that_has_gone_is_no_error() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output =
        winded("sim SPAR --bouts 10").stdout(writer).stderr(Stdio::piped()).output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
}

#[test]
fn colour_is_for_terminals_and_no_color_forbids_it() {
    let is_coloured = |variables: &[&str]| {
        succeeded(winded("odds").envs(variables.iter().map(|name| (name, "1"))).output())
            .contains('\u{1b}')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    let script = printed("completions bash");
    assert!(script.contains("sweep") && script.contains("--precision"));
}

#[test]
fn the_command_quoted_for_a_bout_shows_that_bout() {
    let flags = "--rules both --ai Blue=paced-drill --set stamina.drop_on=2 --seed 5";
    let page =
        printed(&format!("sim SPAR {flags} --bouts 50")).replace(SPAR, "SPAR").replace('"', "");
    let mut lines = page.lines().skip_while(|line| !line.starts_with("The longest"));
    let caption = lines.next().unwrap();
    let command = lines.next().unwrap();
    let events = printed(&format!("{} --json", command.trim().strip_prefix("winded ").unwrap()));
    let end: Value = serde_json::from_str(events.lines().last().unwrap()).unwrap();
    assert_eq!(
        caption,
        format!(
            "The longest: a win for {} in round {}",
            end["winner"].as_str().unwrap(),
            end["round"]
        )
    );
}

#[test]
fn a_cell_in_which_nobody_wins_is_no_break_even_point() {
    let sweep = parsed(
        "sweep SPAR --set fighters.Red.attacks.1.skill=18 --vary victory.round_limit=1,200 --bouts 60 --json",
    );
    assert_eq!((&sweep["cells"][0]["draws"], &sweep["break_even"]), (&json!(60), &json!([null])));
}

#[test]
fn varying_a_rule_that_is_off_is_remarked_on_once() {
    for line in
        ["sweep SPAR --vary triples.fp_price=1..3", "compare SPAR --variant triples.fp_price=2"]
    {
        let said = winded(&format!("{line} --bouts 2")).output().unwrap().stderr;
        assert_eq!(
            String::from_utf8(said).unwrap().matches("its rule is off").count(),
            1,
            "{line}"
        );
    }
}

#[test]
fn no_command_writes_over_a_file_that_it_reads() {
    let folder = tempfile::tempdir().unwrap();
    let copy = folder.path().join("mine.toml");
    std::fs::copy(SPAR, &copy).unwrap();
    for line in ["report mine.toml -o", "tactics mine.toml --save", "bout mine.toml --save"] {
        let output = winded(&format!("{line} ./mine.toml")).current_dir(&folder).output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains("would replace"), "{line}");
        assert_eq!(std::fs::read(&copy).unwrap(), std::fs::read(SPAR).unwrap());
    }
}

#[test]
fn a_markdown_report_finds_its_charts_from_where_it_is_written() {
    let folder = tempfile::tempdir().unwrap();
    let outbox = folder.path().join("post");
    std::fs::create_dir(&outbox).unwrap();
    let command = "report SPAR --quick --bouts 4 --markdown --charts art -o post/page.md";
    succeeded(winded(command).current_dir(&folder).output());
    let page = std::fs::read_to_string(outbox.join("page.md")).unwrap();
    let link = page.split("](<").nth(1).unwrap().split('>').next().unwrap();
    assert!(outbox.join(link).is_file(), "{link}");
}

/// The first sentences of what `line` prints, on one line.
pub fn verdict(line: &str) -> String {
    printed(line).split("\n\n").nth(1).unwrap().replace('\n', " ")
}

#[test]
fn a_run_that_is_mostly_draws_says_so_first() {
    let sweep = "sweep --vary stamina.drop_on=1,2";
    for command in [
        "sim",
        "compare",
        "compare --rules none,both,triples",
        sweep,
        "tactics --generations 0",
        "report --quick --no-styles --markdown",
    ] {
        for bouts in [5, 40] {
            let verdict =
                verdict(&format!("{command} SPAR --set victory.round_limit=1 --bouts {bouts}"));
            assert!(
                verdict.trim_start_matches('*').starts_with("Most bouts were draws"),
                "{command}: {verdict}"
            );
        }
    }
    assert!(!verdict("sim SPAR --bouts 40").contains("draw"));
}

#[test]
fn varying_a_setting_that_does_nothing_says_so_first() {
    for (line, finding) in [
        ("sweep SPAR --vary triples.fp_price=1..2", "changes nothing, because its rule is off"),
        ("compare SPAR --variant triples.fp_price=2", "changes nothing, because its rule is off"),
        ("sweep SPAR --rules none --vary fighters.Red.stamina_die=D4..D8", "changed nothing"),
    ] {
        let verdict = verdict(&format!("{line} --bouts 30"));
        assert!(verdict.split(". ").next().unwrap().contains(finding), "{line}: {verdict}");
    }
    let turned_on = "sweep SPAR --vary triples.fp_price=1,3 --vary triples.enabled=false,true";
    assert!(!verdict(&format!("{turned_on} --bouts 60")).contains("nothing"));
}

#[test]
fn a_side_with_a_plural_name_is_never_given_a_singular_verb() {
    let folder = tempfile::tempdir().unwrap();
    let spar = std::fs::read_to_string(SPAR).unwrap().replacen("\"Red\"", "\"Goblins\"", 1);
    std::fs::write(folder.path().join("pack.toml"), spar).unwrap();
    for line in ["sim pack.toml", "report pack.toml --rules none,both,triples --markdown"] {
        let text = succeeded(winded(&format!("{line} --bouts 30")).current_dir(&folder).output());
        let after_name = text.split("Goblins ").skip(1).filter_map(|rest| rest.split(' ').next());
        let words: Vec<_> = after_name.collect();
        assert!(
            words.contains(&"won")
                && !["wins", "has", "passes", "is"].iter().any(|verb| words.contains(verb)),
            "{line}: {words:?}"
        );
    }
}

#[test]
fn a_chart_warns_of_a_character_that_no_font_has() {
    let folder = tempfile::tempdir().unwrap();
    // Unicode promises never to assign this one.
    let spar = std::fs::read_to_string(SPAR).unwrap().replacen("\"Red\"", "\"Red\u{fdd7}\"", 1);
    std::fs::write(folder.path().join("odd.toml"), spar).unwrap();
    for (scenario, warns) in [("odd.toml", true), ("SPAR", false)] {
        let line = format!("sim {scenario} --bouts 2 --charts charts");
        let said = winded(&line).current_dir(&folder).output().unwrap().stderr;
        assert_eq!(String::from_utf8(said).unwrap().contains("no font"), warns, "{scenario}");
    }
}

#[test]
fn the_turns_that_odds_says_are_lost_are_lost_in_play() {
    let odds = parsed("odds --rules stamina-die --rounds 15 --json");
    let sim = parsed(
        "sim SPAR --set stamina.triggers.defence=nothing --set victory.touches=99 --set victory.round_limit=15 \
         --set fighters.Red.stamina_die=d4 --set fighters.Blue.stamina_die=d6 --bouts 1000 --json",
    );
    for side in [0, 1] {
        let exact = odds["stamina"][side]["paces"][0]["turns_lost"].as_f64().unwrap();
        let played = sim["sides"][side]["measures"]["turns_lost"]["value"].as_f64().unwrap();
        assert!(exact > 0.05 && (exact - played).abs() < 0.01, "{exact} and {played}");
    }
}

#[test]
fn none_clears_a_name_as_it_does_a_number() {
    let mut design = winded::internals::content::Library::standard().scenario("cave-lion").unwrap();
    assert!(design.scenario().victory.escape.is_some());
    design.set("victory.escape", "none").unwrap();
    assert_eq!(design.scenario().victory.escape, None);
}

#[test]
fn check_knows_a_doctrine_by_what_it_extends() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("mine.toml"), "extends = 'pack'").unwrap();
    assert!(
        succeeded(winded("check mine.toml").current_dir(&folder).output()).contains("doctrine")
    );
}

#[test]
fn a_comparison_says_when_extra_effort_is_on_in_only_some_variants() {
    let says = |rules: &str| {
        let text = printed(&format!("compare SPAR --rules {rules} --bouts 30 --markdown"));
        text.contains("Extra effort is on under by-the-book and off under none")
    };
    assert!(says("none,by-the-book") && !says("none,triples"));
}
