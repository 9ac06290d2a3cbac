//! A ruleset means what it meant in the format that it names.

use tempfile::TempDir;

use super::*;

/// Whether the graded FP penalty, extra effort and the cost of a long sprint are on.
fn hosts_fatigue(design: &Design) -> [bool; 3] {
    let host = design.rules().ruleset().unwrap().host;
    [host.fp.graded, host.fp.allows_extra_effort(), host.combat.sprint_turns > 0]
}

fn duel_under(text: &str) -> Design {
    crate::house_rules::design_under("duel", text)
}

#[test]
fn the_control_has_no_fatigue_in_it_and_a_ruleset_starts_from_it() {
    for text in ["extends = 'none'", "extends = 'stamina-die'", "", "format = 2"] {
        assert_eq!(hosts_fatigue(&duel_under(text)), [false; 3], "{text}");
    }
    for text in ["extends = 'triples'", "extends = 'action-points'"] {
        assert_eq!(hosts_fatigue(&duel_under(text)), [true, false, false], "{text}");
    }
}

#[test]
fn a_file_in_format_1_keeps_the_fatigue_that_it_had() {
    assert_eq!(hosts_fatigue(&duel_under("format = 1")), [true; 3]);
    assert_eq!(hosts_fatigue(&duel_under("format = 1\nextends = 'none'")), [true, false, false]);
    let scenario = load(&format!("format = 1\n{SPAR}"));
    assert_eq!(hosts_fatigue(&scenario), [true, false, false]);
}

#[test]
fn a_scenario_in_format_1_means_the_same_once_it_is_changed_and_saved() {
    let folder = TempDir::new().unwrap();
    for rules in ["\"stamina-die\"", "{ stamina = { enabled = true } }"] {
        let text = format!("format = 1\n{}", spar_with("\"stamina-die\"", rules));
        let path = put(folder.path(), "old.toml", text);
        let mut design = LIBRARY.scenario(&path).unwrap();
        design.set("stamina.drop_on", "2").unwrap();
        for path in [path, put(folder.path(), "copy.toml", "")] {
            design.save_scenario(Path::new(&path)).unwrap();
            let reopened = LIBRARY.scenario(&path).unwrap();
            assert_eq!(hosts_fatigue(&reopened), hosts_fatigue(&design), "{rules}");
        }
    }
}
