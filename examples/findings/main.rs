//! Measures the figures behind `docs/findings.md`, and redraws that page's tables.
//!
//! Run `cargo run --release --no-default-features --example findings`. After `--`, `redraw` uses
//! the saved figures and plays nothing. The sentences are written by hand: this example's tests
//! say which of them no longer agree with the figures.

#[cfg(test)]
mod claims;
mod exhibits;
mod figures;
mod questions;
mod scorecards;

use std::error::Error;
use std::path::{Path, PathBuf};

use winded::internals::platform::files;

use self::figures::Figures;

type Fallible<T> = Result<T, Box<dyn Error>>;

const PAGE: &str = "docs/findings.md";
const FIGURES: &str = "docs/findings.json";

fn main() -> Fallible<()> {
    if std::env::args().nth(1).is_none_or(|word| word != "redraw") {
        files::write(&in_project(FIGURES), questions::measure()?.json()?)?;
    }
    let figures = Figures::load()?;
    let page = exhibits::redraw(&std::fs::read_to_string(in_project(PAGE))?, &figures)?;
    Ok(files::write(&in_project(PAGE), page)?)
}

fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn text_of(path: &str) -> String {
        std::fs::read_to_string(in_project(path)).unwrap().replace("\r\n", "\n")
    }

    #[test]
    #[ignore = "a release check: it pins how the AI plays"]
    fn the_figures_are_those_of_the_game_as_it_now_plays() {
        let saved = Figures::load().unwrap().fingerprint;
        let now = scorecards::fingerprint().unwrap();
        assert_eq!(saved, now, "bouts go differently now, so run the `findings` example again");
    }

    #[test]
    fn the_tables_show_the_figures() {
        let page = text_of(PAGE);
        assert!(
            exhibits::redraw(&page, &Figures::load().unwrap()).unwrap() == page,
            "run `findings redraw`"
        );
    }

    #[test]
    fn every_sentence_agrees_with_its_figures() {
        let faults = claims::faults_in(&text_of(PAGE), &Figures::load().unwrap());
        assert!(faults.is_empty(), "{}", faults.join("\n"));
    }

    #[test]
    fn the_readme_repeats_only_what_is_true_in_every_style() {
        let readme = text_of("README.md");
        let findings: Vec<_> = readme.split("\n\n").filter(|it| it.contains("<!--")).collect();
        let findings = findings.join("\n");
        let faults = claims::faults_in(&findings, &Figures::load().unwrap());
        assert!(faults.is_empty(), "{}", faults.join("\n"));
        let items: Vec<_> = findings.split("\n- ").collect();
        assert!(items.len() > 1 && items.iter().all(|item| item.contains(" every ")), "{items:?}");
    }
}
