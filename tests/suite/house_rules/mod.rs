//! A house rule's files, and what the rest of Winded makes of one. `rules/house.rs` plays its tables.

mod files;
mod lab;
mod refusing;

use std::path::Path;

use tempfile::TempDir;
use winded::internals::content::{Design, Library, Problems};

const LIBRARY: Library = Library::standard();

/// Rules that were written against the format before Winded could play it.
pub const EXAMPLES: [&str; 6] =
    ["cascade", "exhaustion", "heavy-armour", "overdraw", "pool", "second-wind"];

pub const PUBLISHED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/samples/published-rules");

pub fn example(name: &str) -> String {
    format!("{}/tests/samples/house-rules/{name}.toml", env!("CARGO_MANIFEST_DIR"))
}

/// The paths of the rules that people have published, as tables.
pub fn published_rules() -> Vec<String> {
    let mut paths: Vec<_> =
        std::fs::read_dir(PUBLISHED).unwrap().map(|file| file.unwrap().path()).collect();
    paths.sort();
    paths.iter().map(|path| path.display().to_string()).collect()
}

fn duel_under(rules: &str) -> Design {
    LIBRARY.scenario("duel").unwrap().with_rules(&LIBRARY, rules).unwrap()
}

/// The duel under a ruleset file with this text, called `rule.toml`.
fn try_rule(text: &str) -> Result<Design, Problems> {
    let folder = TempDir::new().unwrap();
    LIBRARY.scenario("duel")?.with_rules(&LIBRARY, &write(folder.path(), "rule.toml", text))
}

/// A built-in scenario under a ruleset file with this text.
pub fn design_under(scenario: &str, text: &str) -> Design {
    let folder = TempDir::new().unwrap();
    let rules = write(folder.path(), "rule.toml", &format!("name = 'Test'\n{text}"));
    LIBRARY.scenario(scenario).unwrap().with_rules(&LIBRARY, &rules).unwrap()
}

fn write(folder: &Path, name: &str, text: &str) -> String {
    std::fs::write(folder.join(name), text).unwrap();
    folder.join(name).display().to_string()
}

#[test]
fn a_track_may_be_called_stamina_unless_the_stamina_die_is_on() {
    use winded::internals::{lab::Variant, replay::Playthrough};

    let rule = |base, track| {
        format!(
            "extends = '{base}'
            tracks.{track} = {{ max = 6 }}
            when.swing = {{ on = 'attack', track = '{track}', lose = 3, must_pay = true }}
            when.breather = {{ on = 'rest', track = '{track}', gain = 2 }}"
        )
    };
    let designs = ["stamina", "wind"].map(|track| design_under("duel", &rule("none", track)));
    let words = Variant::new("", designs[0].clone()).unwrap().rules_in_words();
    assert!(words.contains("loses 3 stamina"), "{words}");
    let [stamina, wind] = designs.map(|design| {
        let mut bout = Playthrough::new(design, 1, 0).unwrap();
        bout.play_out();
        (bout.log().len(), bout.engine().outcome().unwrap().rounds)
    });
    assert_eq!(stamina, wind);
    let refusal = try_rule(&rule("stamina-die", "stamina")).unwrap_err().to_string();
    assert!(refusal.contains("switch that rule off"), "{refusal}");
}
