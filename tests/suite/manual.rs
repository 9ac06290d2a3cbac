//! The manual is true: its commands run, its files load, and its links lead somewhere.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use rayon::prelude::*;
use tempfile::tempdir;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const BATCHES: [&str; 5] = ["sim", "compare", "sweep", "tactics", "report"];
const WINDOWS: [&str; 3] = ["play", "watch", "edit"];

fn pages() -> Vec<(PathBuf, String)> {
    let docs = fs::read_dir(Path::new(ROOT).join("docs")).unwrap().map(|file| file.unwrap().path());
    let pages = docs.filter(|path| path.is_file()).chain([Path::new(ROOT).join("README.md")]);
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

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
fn every_command_and_file_that_a_page_shows_works() {
    let try_page = |(_, page): &(PathBuf, String)| {
        let folder = tempdir().unwrap();
        let folder = folder.path();
        std::os::unix::fs::symlink(Path::new(ROOT).join("benches"), folder.join("benches"))
            .unwrap();
        fs::create_dir(folder.join("docs")).unwrap();
        fs::write(folder.join("knight.gcs"), crate::import::guard().to_string()).unwrap();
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

#[test]
fn the_generated_pages_are_up_to_date() {
    for name in ["keys", "commands"] {
        let page = fs::read_to_string(format!("{ROOT}/docs/{name}.md")).unwrap();
        let fresh = shell(Path::new(ROOT), &format!("winded list --{name}")).unwrap();
        assert!(page == fresh, "run `cargo run -- list --{name} > docs/{name}.md`");
    }
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let page = shell(Path::new(ROOT), "winded list --commands").unwrap();
    let sections: Vec<_> = page.split("\n## ").skip(1).collect();
    assert!(sections.len() > 15);
    for (name, text) in sections.iter().map(|section| section.split_once('\n').unwrap()) {
        assert!(text.contains(&format!("\n{name}")), "{name} has no example");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    for (path, page) in pages() {
        for link in page.split("](").skip(1).map(|rest| rest.split(')').next().unwrap()) {
            let link = link.trim_matches(['<', '>']);
            // The packaged crate leaves the pictures out.
            let is_packaged = !Path::new(ROOT).join("docs/images").exists();
            if link.starts_with("http") || (is_packaged && link.contains("images/")) {
                continue;
            }
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            assert!(target.exists(), "{} links to {link}", path.display());
            let has_heading = || {
                let text = fs::read_to_string(&target)
                    .unwrap()
                    .to_lowercase()
                    .replace(' ', "-")
                    .replace('?', "");
                text.lines().any(|line| line.trim_start_matches(['#', '-']) == anchor)
            };
            assert!(anchor.is_empty() || has_heading(), "{} links to {link}", path.display());
        }
    }
}
