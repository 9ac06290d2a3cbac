//! A house rule as settings, as a fighter's own settings, and as something saved.

use winded::internals::content::SettingKind;
use winded::internals::replay::{Playthrough, Replay};

use super::*;
use winded::internals::table::Track;

fn pool_sizes(design: &Design) -> Vec<i32> {
    let setup = design.matchup().unwrap().setup;
    setup.ids().map(|id| setup.fatigue_table(id).tracks.first().map_or(0, Track::top)).collect()
}

#[test]
fn every_key_is_a_setting_whether_or_not_the_file_gives_it() {
    let mut design = duel_under(&example("pool"));
    assert_eq!(
        design.setting("when.swing.lose").unwrap().kind,
        SettingKind::Integer { min: 0, max: 100_000 }
    );
    for (key, text) in [
        ("when.swing.lose", "1D6"),
        ("when.guard.every", "2"),
        ("tracks.wind.max", "st+ht"),
        ("when.swing.on", "attack, run"),
    ] {
        design.set(key, text).unwrap();
    }
    let values = ["when.swing.lose", "when.guard.every", "tracks.wind.max", "when.swing.on"];
    assert_eq!(
        values.map(|key| design.setting(key).unwrap().text()),
        ["1d6", "2", "st + ht", "attack, run"]
    );
    assert!(
        design
            .set("when.swng.lose", "1")
            .unwrap_err()
            .to_string()
            .contains("did you mean `when.swing.lose`?")
    );
    assert!(design.set("when.swing.roll", "own").is_err());
    design.set("when.guard.every", "none").unwrap();
    assert!(design.settings().iter().all(|setting| setting.key != "when.guard.every"));
}

#[test]
fn a_level_may_be_called_none() {
    let text = "tracks.toil.levels = ['none', 'some']\nwhile.keen = { track = 'toil', at_least = 'None', attack = 1 }";
    assert!(
        try_rule(text).unwrap().matchup().unwrap().setup.rules.fatigue[0]
            .words()
            .contains("is none or better")
    );
}

#[test]
fn a_fighter_s_own_setting_is_his_alone_and_never_switches_a_rule_on() {
    let mut design = duel_under(&example("pool"));
    let usual = pool_sizes(&design);
    for (key, text) in
        [("tracks.wind.max", "30"), ("stamina.drop_on", "2"), ("stamina.enabled", "true")]
    {
        design.set(&format!("fighters.Fi Tor.{key}"), text).unwrap();
    }
    assert_eq!(pool_sizes(&design), [30, usual[1]]);
    assert!(!design.setting_has_effect("fighters.Fi Tor.stamina.drop_on"));
    assert_eq!(pool_sizes(&design.with_rules(&LIBRARY, "none").unwrap()), [0, 0]);
    assert_eq!(LIBRARY.scenario_from_text(&design.scenario_toml()).unwrap(), design);

    let mut dice = duel_under("stamina-die");
    dice.set("fighters.Fi Tor.stamina.enabled", "false").unwrap();
    assert!(matches!(pool_sizes(&dice)[..], [0, levels] if levels > 0));
    dice.set("fighters.Fi Tor.stamina.enabled", "none").unwrap();
    assert_eq!(dice, duel_under("stamina-die"));
}

#[test]
fn a_rule_that_extends_another_changes_adds_and_switches_off_its_tables() {
    let text = "extends = 'house-pool'\nwhen.attacking.lose = 2\nwhen.resting.enabled = false\nwhile.keen = { attack = 1 }";
    let words = try_rule(text).unwrap().matchup().unwrap().setup.rules.fatigue[0].words();
    assert!(
        words.contains("he loses 2 wind") && words.contains("Keen.") && !words.contains("Resting."),
        "{words}"
    );
}

#[test]
fn saving_touches_only_the_lines_that_changed_and_a_new_file_reads_back_the_same() {
    let folder = TempDir::new().unwrap();
    for name in EXAMPLES {
        let rules = LIBRARY.rules(&example(name)).unwrap();
        let path = folder.path().join(format!("{name}.toml"));
        rules.save(&[], &path).unwrap();
        assert!(std::fs::read_to_string(&path).unwrap().contains("extends = \"none\""));
        assert_eq!(LIBRARY.rules(path.to_str().unwrap()).unwrap(), rules);
    }
    let text = format!("# Mine.\n{}", std::fs::read_to_string(example("pool")).unwrap());
    let path = write(folder.path(), "mine.toml", &text);
    let mut design = duel_under(&path);
    design.set("when.swing.lose", "3").unwrap();
    design.rules().save(&[], path.as_ref()).unwrap();
    assert_eq!(std::fs::read_to_string(&path).unwrap(), text.replace("lose = 4", "lose = 3"));
}

#[test]
fn putting_tables_in_another_order_is_a_change() {
    let [a, b] =
        ["a", "b"].map(|name| format!("when.{name} = {{ on = 'rest', track = 'fp', gain = 1 }}\n"));
    let [one, other] = [format!("{a}{b}"), format!("{b}{a}")].map(|text| try_rule(&text).unwrap());
    let [difference] = &one.differences(&other)[..] else { panic!("it is one difference") };
    let mut changed = one.clone();
    changed.set_value(&difference.key, difference.to.clone()).unwrap();
    assert!(one != other && changed == other);
}

#[test]
fn a_replay_carries_its_rule_and_goes_on_from_any_point_with_no_file() {
    for name in EXAMPLES {
        let folder = TempDir::new().unwrap();
        let path =
            write(folder.path(), "rule.toml", &std::fs::read_to_string(example(name)).unwrap());
        let mut bout = Playthrough::new(
            LIBRARY.scenario("warband").unwrap().with_rules(&LIBRARY, &path).unwrap(),
            2,
            0,
        )
        .unwrap();
        drop(folder);
        (0..70).for_each(|_| _ = bout.step());
        let replay = Replay::parse("saved", &bout.replay().to_json().unwrap()).unwrap();
        assert_eq!(replay.verify().unwrap(), None, "{name}");
        let mut reopened = replay.reopen().unwrap().bout;
        bout.play_out();
        reopened.play_out();
        assert_eq!(reopened.log(), bout.log(), "{name}");
    }
}

#[test]
fn in_format_1_none_still_takes_away_an_inherited_modifier_to_move() {
    let folder = TempDir::new().unwrap();
    write(folder.path(), "slow.toml", "while.slow = { move = -2, attack = -1 }");
    let moves = [1, 2].map(|format| {
        let text = format!("format = {format}\nextends = 'slow.toml'\nwhile.slow.move = 'none'");
        duel_under(&write(folder.path(), "rule.toml", &text)).get("while.slow.move").unwrap()
    });
    assert_eq!(moves, [serde_json::Value::Null, "none".into()]);
}

#[test]
fn each_number_of_the_finer_keys_is_a_setting() {
    let mut design = try_rule(
        "tracks.wind = { max = 9, start = 4 }
        when.a = { on = 'attack', shows = { at_least = 16 }, track = 'wind', lose = 'ST / 5', also = [{ track = 'fp', lose = 1 }] }
        while.b = { track = 'wind', at_most = '50%', move = 'half' }",
    )
    .unwrap();
    for (key, text) in [
        ("tracks.wind.start", "5"),
        ("when.a.shows.at_least", "15"),
        ("when.a.also.1.lose", "2"),
        ("when.a.lose", "ST / 4"),
        ("while.b.at_most", "25%"),
        ("while.b.move", "none"),
    ] {
        assert!(design.settings().iter().any(|setting| setting.key == key), "{key}");
        design.set(key, text).unwrap();
        assert_eq!(design.setting(key).unwrap().text(), text);
    }
    assert_eq!(LIBRARY.scenario_from_text(&design.scenario_toml()).unwrap(), design);
}

#[test]
fn renaming_a_track_renames_it_in_sums_caps_and_further_changes() {
    let mut rule = duel_under("house-full-action-points").rules().house_rule().unwrap();
    rule.rename_track("loan", "spare-breath");
    let tables = serde_json::to_string(&rule).unwrap();
    assert_eq!(tables.matches("loan").count(), 2, "only the names of tables are left: {tables}");
    assert!(tables.contains("1 - spare_breath"));
}
