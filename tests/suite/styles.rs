//! Verdicts across styles of play, and between every pair of variants.

use serde_json::{Value, json};
use winded::internals::ai::{Doctrine, Tactic};
use winded::internals::combat::SideId;
use winded::internals::content::Library;
use winded::internals::lab::{Variant, style_names};

use crate::lab_commands::{parsed, verdict};
use crate::spar::spar;

#[test]
fn a_style_plays_as_the_doctrine_of_its_name_does() {
    let compared =
        parsed("compare deadly-duel --rules none,stamina-die --styles --bouts 40 --json");
    let styles = compared["styles"].as_array().unwrap();
    assert_eq!(styles.iter().map(|it| &it["name"]).collect::<Vec<_>>(), Doctrine::STYLES);
    let sides = Library::standard().scenario("deadly-duel").unwrap().scenario().sides.clone();
    for (style, name) in styles.iter().zip(Doctrine::STYLES) {
        let flags: Vec<_> = sides.iter().map(|side| format!("--ai {}={name}", side.name)).collect();
        let alone = parsed(&format!(
            "sim deadly-duel --rules stamina-die {} --bouts 40 --json",
            flags.join(" ")
        ));
        assert_eq!(style["variants"][1]["sides"], alone["sides"], "{name}");
        assert_ne!(style["variants"][1]["sides"], compared["variants"][1]["sides"], "{name}");
    }
}

#[test]
fn a_style_keeps_a_sides_team_plan_and_what_it_is_forbidden() {
    let library = Library::standard();
    let champion = Variant::new("", library.scenario("champion").unwrap()).unwrap();
    let careful = library.doctrine("careful").unwrap();
    let styled = champion
        .with_tactic_forbidden(SideId(1), Tactic::Resting)
        .unwrap()
        .in_style(&careful)
        .design;
    let goblins = json!(styled.doctrine(&styled.scenario().sides[1].ai).unwrap());
    let pack = json!(library.doctrine("pack").unwrap());
    let careful = json!(careful);
    assert_eq!(goblins["forbid"], json!(["resting"]));
    for (key, source, other) in
        [("caution", &careful, &pack), ("pacing", &careful, &pack), ("surround", &pack, &careful)]
    {
        assert!(goblins[key] == source[key] && goblins[key] != other[key], "{key}");
    }
}

#[test]
fn a_style_leaves_a_drill_as_it_is() {
    let drilled = spar("stamina-die");
    assert!(
        drilled.in_style(&Library::standard().doctrine("reckless").unwrap()).design
            == drilled.design
    );
}

#[test]
fn a_verdict_across_styles_leads_with_its_standing() {
    let first = |line| verdict(line).split(". ").next().unwrap().to_owned();
    assert!(
        first("compare SPAR --rules none,stamina-die --styles --bouts 40 --measure turns_lost")
            .contains("holds for all styles")
    );
    // The styles differ greatly in how often they hold off.
    let varies = first("compare duel --styles --bouts 40");
    let named = style_names().filter(|style| varies.contains(&format!(" points ({style})")));
    assert!(varies.contains("varies in size") && named.count() == 2, "{varies}");
}

#[test]
fn every_pair_of_rulesets_is_given_as_it_would_be_alone() {
    let pairs = |rules: &str| {
        parsed(&format!("compare SPAR --rules {rules} --bouts 60 --json"))["pairs"].take()
    };
    let all = pairs("none,stamina-die,stamina-brutal");
    let names = |pair: &Value| format!("{} {}", pair["against"], pair["rules"]).replace('"', "");
    let names: Vec<_> = all.as_array().unwrap().iter().map(names).collect();
    assert_eq!(names, ["none stamina-die", "none stamina-brutal", "stamina-die stamina-brutal"]);
    assert_eq!(all[2], pairs("stamina-die,stamina-brutal")[0]);
}

#[test]
fn the_other_names_of_the_styles_play_as_they_do() {
    for (other_name, style) in [("classic", "steady"), ("bold", "reckless"), ("wary", "careful")] {
        let [one, other] = [other_name, style]
            .map(|ai| parsed(&format!("sim duel --ai Axe={ai} --bouts 10 --json"))["sides"].take());
        assert_eq!(one, other, "{other_name}");
    }
}
