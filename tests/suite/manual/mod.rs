//! The manual is true: its commands run, its files load, and its links lead somewhere.

use std::{
    fs,
    path::{Path, PathBuf},
};

use assert_cmd::cargo::cargo_bin_cmd;

#[cfg(unix)]
mod examples;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn pages() -> Vec<(PathBuf, String)> {
    let folders = ["", "docs", "docs/guide"].map(|it| Path::new(ROOT).join(it));
    let files = folders.iter().flat_map(|it| fs::read_dir(it).unwrap());
    let files = files.map(|file| file.unwrap().path());
    let pages = files.filter(|path| path.extension().is_some_and(|it| it == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

/// What GitHub calls a heading in a link.
fn anchor_of(heading: &str) -> String {
    let kept = heading.replace(|it: char| !it.is_alphanumeric() && !" -_".contains(it), "");
    kept.trim().to_lowercase().replace(' ', "-")
}

fn generated_page(name: &str) -> String {
    let listed = cargo_bin_cmd!("winded").args(["list", &format!("--{name}")]).assert().success();
    String::from_utf8(listed.get_output().stdout.clone()).unwrap()
}

#[test]
fn the_generated_pages_are_up_to_date() {
    for name in ["keys", "commands"] {
        let page = fs::read_to_string(format!("{ROOT}/docs/{name}.md")).unwrap();
        let fresh = generated_page(name);
        assert!(page == fresh, "run `cargo run -- list --{name} > docs/{name}.md`");
    }
}

#[test]
fn every_command_has_an_example_in_its_help() {
    let page = generated_page("commands");
    let sections: Vec<_> = page.split("\n## ").filter(|it| it.starts_with("winded")).collect();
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
                let text = fs::read_to_string(&target).unwrap();
                text.lines().filter(|it| it.starts_with('#')).any(|it| anchor_of(it) == anchor)
            };
            assert!(anchor.is_empty() || has_heading(), "{} links to {link}", path.display());
        }
    }
}
