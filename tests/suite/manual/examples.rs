//! The manual's commands run in a shell, and its files load.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use rayon::prelude::*;
use tempfile::tempdir;

use super::{ROOT, pages};

const BATCHES: [&str; 6] = ["scorecard", "sim", "compare", "sweep", "tactics", "report"];
const WINDOWS: [&str; 3] = ["play", "watch", "edit"];

/// The commands that a page shows, in blocks or in its sentences, less those with a PLACEHOLDER.
fn commands(page: &str) -> Vec<String> {
    let has_placeholder = |command: &str| {
        let mut words = command.split(|letter: char| !letter.is_alphabetic());
        command.contains('…') || words.any(|word| word.len() > 2 && word == word.to_uppercase())
    };
    let in_blocks_or_ticks = page
        .lines()
        .flat_map(|line| line.split('`'))
        .filter_map(|text| Some(text.split(" # ").next()?.trim()));
    in_blocks_or_ticks
        .filter(|text| text.starts_with("winded ") && !has_placeholder(text))
        // That is a line of a Cargo.toml.
        .filter(|text| !text.starts_with("winded = "))
        // `winded tactics` by itself is the command's name, not an example of it.
        .filter(|text| text.split(' ').count() > 2 || ["winded list", "winded odds"].contains(text))
        .map(with_few_bouts)
        .collect()
}

fn with_few_bouts(command: &str) -> String {
    let mut words: Vec<_> = command.split(' ').collect();
    if BATCHES.contains(&words[1]) {
        if let Some(at) = words.iter().position(|word| ["--bouts", "--precision"].contains(word)) {
            words.drain(at..at + 2);
        }
        words.insert(2, "--bouts 2");
    }
    words.join(" ")
}

/// Runs `command` as a reader would, but with no display, and gives what it printed.
fn shell(folder: &Path, command: &str) -> Result<String, String> {
    let script = format!("winded() {{ \"$WINDED\" \"$@\"; }}\n{command}");
    let output = Command::new("sh")
        .args(["-c", &script])
        .current_dir(folder)
        .env("WINDED", env!("CARGO_BIN_EXE_winded"))
        .env_remove("DISPLAY")
        .env_remove("WAYLAND_DISPLAY")
        .output()
        .unwrap();
    let said = String::from_utf8_lossy(&output.stderr);
    // A window is asked for only once the flags and files have been accepted.
    let lacks_only_a_window = said.contains("narrates a bout in the terminal");
    if output.status.success() || lacks_only_a_window {
        Ok(String::from_utf8(output.stdout).unwrap())
    } else {
        Err(format!("{command}\n{said}"))
    }
}

#[test]
#[ignore = "a release check: it pins how the AI plays"]
fn the_readme_quotes_the_verdict_that_its_house_rule_gets() {
    let readme = fs::read_to_string(format!("{ROOT}/README.md")).unwrap();
    let block = |kind: &str| readme.split(kind).nth(1).unwrap().split("```").next().unwrap();
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("wind.toml"), block("```toml\n")).unwrap();
    let (command, verdict) = block("```console\n$ ").split_once('\n').unwrap();
    let printed = shell(folder.path(), command).unwrap();
    assert!(verdict.lines().count() > 2 && printed.contains(verdict), "{printed}");
}

#[test]
fn every_command_and_file_that_a_page_shows_works() {
    let try_page = |(_, page): &(PathBuf, String)| {
        let folder = tempdir().unwrap();
        let folder = folder.path();
        std::os::unix::fs::symlink(Path::new(ROOT).join("benches"), folder.join("benches"))
            .unwrap();
        fs::write(folder.join("knight.gcs"), crate::import::guard().to_string()).unwrap();
        fs::create_dir(folder.join("results")).unwrap();
        for name in ["results/ann.json", "ann.json"] {
            let result = include_str!("../../samples/playtests/format-1-result.json");
            fs::write(folder.join(name), result).unwrap();
        }
        let mut steps = Vec::new();
        for (number, block) in page.split("```toml\n").skip(1).enumerate() {
            let text = block.split("```").next().unwrap();
            let name = text.lines().next().and_then(|line| line.strip_prefix("# "));
            let name = name.map_or(format!("block-{number}.toml"), str::to_owned);
            fs::write(folder.join(&name), text).unwrap();
            steps.push(format!("winded check {name}"));
        }
        steps.extend(commands(page));
        // On a Mac a window would really open, and wait to be closed.
        let opens = |step: &str| WINDOWS.iter().chain(&["replay"]).any(|it| step.contains(it));
        steps.retain(|step| !(cfg!(target_os = "macos") && opens(step)));
        steps.iter().map(|step| shell(folder, step).err()).collect::<Vec<_>>()
    };
    let results: Vec<_> = pages().par_iter().flat_map_iter(try_page).collect();
    assert!(results.len() > 60, "only {} commands were found", results.len());
    let failures: Vec<_> = results.into_iter().flatten().collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}
