//! Whatever a user calls a thing stays text, wherever it is printed.

use std::{fs, process::Command};

use tempfile::tempdir;

use super::SPAR;

/// What `line` prints, on both streams, for a spar whose title, first side and first fighter are
/// all called `name`, as TOML would spell it.
fn printed(name: &str, line: &str) -> String {
    let folder = tempdir().unwrap();
    let text = SPAR.replace("Sparring", name).replace("\"Red\"", &format!("\"{name}\""));
    fs::write(folder.path().join("spar.toml"), text).unwrap();
    let output = Command::new(env!("CARGO_BIN_EXE_winded"))
        .args(line.split(' '))
        .current_dir(folder.path())
        .env_remove("CLICOLOR_FORCE")
        .output()
        .unwrap();
    String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
}

const TABLES: [&str; 4] = [
    "sim spar.toml --bouts 40 --detail",
    "compare spar.toml --bouts 40 --detail",
    "sweep spar.toml --bouts 40 --vary fighters.1.dx=11,12",
    "tactics spar.toml --bouts 4 --generations 0",
];

#[test]
fn a_tag_is_not_markup_in_a_report() {
    let page = printed("<script>x</script>", "report spar.toml --bouts 2");
    assert!(page.contains("&lt;script&gt;x") && !page.contains("<script"), "{page}");
}

#[test]
fn a_tag_or_a_link_is_not_markup_in_markdown() {
    for line in TABLES.into_iter().chain(["bout spar.toml", "report spar.toml --bouts 2 --quick"]) {
        let page = printed("<b>[x](y)|", &format!("{line} --markdown"));
        let outside_fences: String = page.split("```").step_by(2).collect();
        let is_code = |line: &&str| line.starts_with("    ");
        let prose: String = outside_fences.lines().filter(|line| !is_code(line)).collect();
        assert!(prose.contains(r"\[x\]"), "{line}: {page}");
        assert!(["<b>", "[x](y)", ")|"].iter().all(|raw| !prose.contains(raw)), "{line}: {page}");
    }
}

#[test]
fn a_formula_is_not_one_in_csv() {
    for name in ["=SUM(1)", "+A1", "-A1", "@A1"] {
        // The figures of `tactics` name no side and no fighter.
        for line in TABLES.into_iter().filter(|line| !line.starts_with("tactics")) {
            let table = printed(name, &format!("{line} --csv"));
            let rows = csv::Reader::from_reader(table.as_bytes()).into_records();
            let cells: Vec<String> = rows
                .flat_map(|row| row.unwrap().iter().map(String::from).collect::<Vec<_>>())
                .collect();
            assert!(cells.contains(&format!("'{name}")), "{line}: {table}");
            assert!(cells.iter().all(|cell| !cell.starts_with(name)), "{line}: {table}");
        }
    }
}

#[test]
fn a_terminal_escape_is_never_printed_even_by_its_refusal() {
    let flags = [
        "bout \u{1b}[2J",
        "bout duel --rules \u{1b}[2J",
        "bout duel --ai \u{1b}[2J=pack",
        "bout duel --set name=\u{1b}[2J",
        "bout duel --set \u{1b}[2J=1",
        "sweep duel --vary \u{1b}[2J",
        "replay \u{1b}[2J",
        "init \u{1b}[2J",
        "report duel --quick --bouts 2 -o \u{1b}[2J",
    ];
    for line in flags.into_iter().chain(["bout spar.toml", "check spar.toml"]) {
        for name in [r"\u001b[2J", "\u{1b}[2J", r"\u009b2J"] {
            let text = printed(name, line);
            assert!(!text.is_empty() && !text.contains(['\u{1b}', '\u{9b}']), "{line:?}: {text:?}");
        }
    }
}
