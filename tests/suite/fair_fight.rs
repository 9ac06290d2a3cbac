//! Sweeps that look for a target, under several rulesets.

use serde_json::Value;

use crate::lab_commands::{parsed, printed, verdict};

fn anyone_down(cell: &Value) -> f64 {
    cell["sides"][0]["measures"]["anyone_down"]["value"].as_f64().unwrap()
}

#[test]
fn with_a_target_and_no_setting_it_finds_the_head_count_under_each_ruleset() {
    let sweep = parsed(
        "sweep champion --rules none,stamina-die --measure anyone_down --target 25% --bouts 40 --json",
    );
    assert_eq!(sweep["break_even"].as_array().unwrap().len(), 2);
    for (found, rules) in
        sweep["break_even"].as_array().unwrap().iter().zip(["none", "stamina-die"])
    {
        assert_eq!(found["rules"], rules);
        let cells = sweep["cells"].as_array().unwrap().iter().filter(|cell| cell["rules"] == rules);
        let at = |count: &Value| {
            cells.clone().find(|cell| cell["settings"]["fighters.Goblin.count"] == *count).unwrap()
        };
        let [fewer, more] = [0, 1].map(|end| anyone_down(at(&found["between"][end])));
        assert!(fewer <= 0.25 && more >= 0.25, "{rules}: {fewer} to {more}");
    }
}

#[test]
fn a_target_of_half_the_wins_is_met_at_the_exact_skill() {
    let sweep = parsed(
        "sweep SPAR --rules stamina-die --vary fighters.Red.attacks.1.skill=8,16 --target 0.5 --json",
    );
    let [low, high] =
        ["low", "high"].map(|end| sweep["break_even"][0]["at"][end].as_f64().unwrap());
    // `spar.py exact` gives 0.49882 at skill 12 and 0.57677 at 13.
    assert!((low..high).contains(&12.015) && high - low < 1.2, "{low} to {high}");
}

#[test]
fn a_target_that_is_never_met_is_said_not_to_be() {
    let verdict =
        verdict("sweep SPAR --vary victory.touches=1,2 --measure rounds --target 90 --bouts 40");
    assert!(verdict.contains("does not meet 90.0"), "{verdict}");
}

#[test]
fn a_setting_of_one_ruleset_leaves_the_others_unchanged() {
    let line = "sweep SPAR --rules none,house-pool --vary when.attacking.lose=1,9 --bouts 30";
    let cells = parsed(&format!("{line} --json"))["cells"].take();
    assert!(cells[0]["sides"] == cells[1]["sides"] && cells[2]["sides"] != cells[3]["sides"]);
    assert!(printed(&format!("{line} --csv")).contains("rules,when.attacking.lose,bouts"));
}

#[test]
fn nothing_is_played_between_values_that_are_not_all_numbers() {
    let sweep =
        parsed("sweep SPAR --vary fighters.Red.speed=1,20,none --target 80% --bouts 99 --json");
    assert!(!sweep["crossings"].as_array().unwrap().is_empty());
    assert_eq!(sweep["cells"].as_array().unwrap().len(), 3);
}

#[test]
fn a_sweep_across_styles_gives_each_styles_point() {
    let sweep =
        parsed("sweep SPAR --vary fighters.Red.attacks.1.skill=8,16 --styles --bouts 60 --json");
    assert!(sweep["verdict"][0].as_str().unwrap().ends_with("That holds for all styles of play."));
    assert!(sweep["break_even"][0]["at"]["low"].is_f64());
    assert_eq!(sweep["styles"][3]["break_even"], sweep["break_even"]);

    // The spar's drills have no style, so these fighters show that the styles are really played.
    let command = "sweep duel --vary fighters.Sellsword.attacks.1.skill=8,20 --bouts 30 --json";
    let styled = parsed(&format!("{command} --styles"));
    let reckless = parsed(&format!("{command} --ai Axe=reckless --ai Sword=reckless"));
    let style =
        styled["styles"].as_array().unwrap().iter().find(|it| it["name"] == "reckless").unwrap();
    assert_eq!(style["break_even"], reckless["break_even"]);
    assert_ne!(style["break_even"], styled["break_even"]);
}
