use serde_json::json;

use super::*;

#[test]
fn a_key_reaches_rules_endings_fighters_and_their_weapons() {
    let mut design = LIBRARY.scenario("champion").unwrap();
    for (key, text) in [
        ("Stamina.Drop_On", "2"),
        ("victory.touches", "3"),
        ("fighters.goblin.count", "6"),
        ("fighters.\"Fi Tor\".attacks.axe.skill", "21"),
    ] {
        design.set(key, text).unwrap();
    }
    let setup = design.matchup().unwrap().setup;
    assert_eq!(setup.rules.fatigue[0].settings()["drop_on"], 2);
    assert_eq!(
        (setup.victory.touches, setup.entrants.len(), setup.entrants[0].sheet.attacks[0].skill),
        (Some(3), 7, 21)
    );
}

#[test]
fn a_name_may_have_dots_in_it() {
    let mut design = load(&SPAR.replace("\"Red\"", "\"St. Elmo\""));
    design.set("fighters.St. Elmo.st", "14").unwrap();
    assert_eq!(design.scenario().sides[0].fighters[0].numbers.gurps().unwrap().st, 14);
}

#[test]
fn none_clears_what_is_optional() {
    let mut design = load(SPAR);
    design.set("victory.touches", "none").unwrap();
    assert_eq!(design.scenario().victory.touches, None);
}

#[test]
fn naming_a_doctrine_brings_it_in() {
    let mut design = load(SPAR);
    design.set("sides.Blue.ai", "Rush").unwrap();
    assert_eq!(design, load(SPAR).with_ai(&LIBRARY, "Blue", "rush").unwrap());
}

#[test]
fn a_refused_setting_says_why_and_changes_nothing() {
    let mut design = load(SPAR);
    for (key, text, words) in [
        ("stamina.dropon", "2", "did you mean `stamina.drop_on`?"),
        ("drop_on", "2", "did you mean `stamina.drop_on`?"),
        ("fighters.Bleu.st", "2", "did you mean `fighters.Blue.st`?"),
        ("stamina.drop_on", "lots", "`stamina.drop_on` must be a whole number"),
        ("stamina", "2", "is a table"),
        ("", "2", "no setting"),
        ("sides.Red.ai", "drlil", "did you mean `drill`?"),
    ] {
        let message = design.set(key, text).unwrap_err().to_string();
        assert!(message.contains(words), "{message}");
        assert_eq!(design, load(SPAR));
    }
}

#[test]
fn every_knob_is_explained_and_takes_back_its_own_text() {
    for name in ["gauntlet", "bridge"] {
        let design = LIBRARY.scenario(name).unwrap();
        let mut copy = design.clone();
        for knob in design.settings() {
            assert!(
                !knob.doc.is_empty() || knob.key.matches('.').count() > 1,
                "{} has no doc",
                knob.key
            );
            copy.set(&knob.key, &knob.text()).unwrap();
            assert!(copy == design, "{:?}", design.differences(&copy));
        }
    }
}

#[test]
fn a_setting_of_a_rule_that_is_off_is_kept_but_not_in_play() {
    let mut design = load(SPAR).with_rules(&LIBRARY, "none").unwrap();
    design.set("stamina.drop_on", "2").unwrap();
    assert!(
        !design.setting_has_effect("stamina.drop_on")
            && design.matchup().unwrap().setup.rules.fatigue.is_empty()
    );
    design.set("stamina.enabled", "on").unwrap();
    assert_eq!(design.matchup().unwrap().setup.rules.fatigue[0].settings()["drop_on"], 2);
}

#[test]
fn a_stored_design_is_checked_before_it_is_played() {
    let mut stored = serde_json::to_value(load(SPAR)).unwrap();
    assert_eq!(serde_json::from_value::<Design>(stored.clone()).unwrap(), load(SPAR));
    stored["scenario"]["sides"][0]["fighters"][0]["stage"] = json!(0);
    assert!(serde_json::from_value::<Design>(stored).unwrap().matchup().is_err());
}
