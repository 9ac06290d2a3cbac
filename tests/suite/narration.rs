//! What `winded bout` prints.

use assert_cmd::cargo::cargo_bin_cmd;
use serde_json::Value;
use winded::internals::{
    combat::{Choice, ChosenStrike, DefenceKind, Event, Maneuver},
    content::Library,
    dice::LoadedRoll,
    narration::{BoutSummary, Narrator, Transcript},
    replay::Playthrough,
};

/// Ann, who goes first, and Bo, toe to toe.
fn spar(first: &str) -> Playthrough {
    let fighter = |name: &str, q, dx| {
        let attack = "{ name = 'Sword', skill = 12, damage = '1d cut', parry = 10 }";
        format!(
            "[[sides]]\nname = 'Side {q}'\nai = 'drill'\nfighters = [{{ name = {name}, at = [{q}, 0], dx = {dx}, dr = 1, attacks = [{attack}] }}]\n"
        )
    };
    let text = format!(
        "rules = 'stamina-die'\n{}{}",
        fighter(&Value::from(first).to_string(), 0, 12),
        fighter("'Bo'", 1, 10)
    );
    Playthrough::new(Library::standard().scenario_from_text(&text).unwrap(), 1, 0).unwrap()
}

fn attack(bout: &mut Playthrough, target: &str, dice: [u8; 3], stamina: u8) {
    bout.force(LoadedRoll::next("attack", dice));
    bout.force(LoadedRoll::next("stamina", [stamina]));
    let strike = ChosenStrike::plain(bout.setup().fighter_named(target).unwrap(), 0);
    bout.answer(Choice::Act(Maneuver::Attack(strike).into())).unwrap();
}

fn printed(words: &[&str]) -> String {
    String::from_utf8(
        cargo_bin_cmd!("winded").args(words).assert().success().get_output().stdout.clone(),
    )
    .unwrap()
}

fn events(words: &[&str]) -> Vec<Value> {
    printed(&[words, &["--json"]].concat())
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

#[test]
fn an_exchange_is_told_with_every_die_under_whoever_rolled_it() {
    let mut bout = spar("Ann");
    attack(&mut bout, "Bo", [2, 3, 4], 1);
    bout.force(LoadedRoll::next("defence", [6, 5, 4]));
    bout.force(LoadedRoll::next("stamina", [3]));
    bout.force(LoadedRoll::next("damage", [3]));
    bout.answer(Choice::Defend(Some(DefenceKind::Parry.into()))).unwrap();
    let told: Vec<_> = Narrator::new(bout.setup(), bout.log())
        .all()
        .map(|line| (line.faces.as_text().unwrap_or_default(), line.text))
        .collect();
    let expected = [
        ("", "Ann attacks Bo (Sword)"),
        ("[2 3 4]", "9 against 12, a hit (forced roll)"),
        ("[d6: 1]", "d6 falls to d4"),
        ("", "Bo tries to parry"),
        ("[6 5 4]", "15 against 10, too slow"),
        ("[d6: 3]", ""),
        ("[3]", "3 damage less DR 1, ×1½, −3 HP, now 7"),
    ];
    assert_eq!(told.len(), expected.len(), "{told:?}");
    for ((dice, text), (expected_dice, beginning)) in told.iter().zip(expected) {
        assert!(dice == expected_dice && text.starts_with(beginning), "{dice} {text}");
    }
}

#[test]
fn the_summary_counts_only_the_misses_that_fatigue_caused() {
    let mut bout = spar("Ann");
    for (dice, stamina) in [([4, 4, 5], 1), ([3, 4, 5], 2), ([4, 4, 5], 2)] {
        attack(&mut bout, "Bo", dice, stamina);
        bout.answer(Choice::Act(Maneuver::DoNothing.into())).unwrap();
    }
    let BoutSummary { sentences, fighters, .. } = BoutSummary::of(&bout);
    assert_eq!(
        (
            fighters[0].attacks,
            fighters[0].spoilt_rolls,
            fighters[0].first_tired_round,
            fighters[1].first_tired_round
        ),
        (3, 1, Some(1), None)
    );
    assert_eq!(
        sentences[..2],
        ["Ann tired first, in round 1.", "Fatigue cost Ann 1 roll that would have succeeded."]
    );
}

#[test]
fn a_defence_that_fails_only_because_he_is_spent_is_spoilt() {
    let mut bout = spar("Ann");
    for _ in 0..2 {
        bout.answer(Choice::Act(Maneuver::DoNothing.into())).unwrap();
        attack(&mut bout, "Ann", [6, 5, 4], 1);
    }
    attack(&mut bout, "Bo", [2, 3, 4], 3);
    bout.force(LoadedRoll::next("defence", [2, 3, 3]));
    bout.answer(Choice::Defend(Some(DefenceKind::Parry.into()))).unwrap();
    assert_eq!(BoutSummary::of(&bout).fighters[1].spoilt_rolls, 1);
}

#[test]
fn the_deciding_blow_can_be_put_down_to_a_house_rule() {
    let library = Library::standard();
    let design = library.scenario("duel").unwrap().with_rules(&library, "house-clock").unwrap();
    let mut blows = (0..60).filter_map(|index| {
        let mut bout = Playthrough::new(design.clone(), 1, index).unwrap();
        bout.play_out();
        BoutSummary::of(&bout).deciding_blow
    });
    assert!(blows.any(|blow| blow.contains("had he not been tired")));
}

#[test]
fn a_name_stays_text_in_markdown_and_in_the_terminal() {
    let mut bout = spar("<b>*A*[x](y)");
    bout.play_out();
    let mut transcript = Transcript::of(&bout);
    transcript.caption = "\u{1b}[2J".to_owned();
    assert!(
        transcript.markdown().contains(r"\<b\>\*A\*\[x\](y)")
            && !transcript.markdown().contains("<b>")
    );
    assert!(transcript.terminal_lines(false).all(|line| !line.contains('\u{1b}')));
}

#[test]
fn json_events_have_the_fields_that_scripts_rely_on() {
    let promised: [(&str, &[&str]); 7] = [
        ("turn", &["who", "action", "forced"]),
        (
            "roll",
            &["who", "purpose", "physical", "dice", "target", "success", "critical", "modifiers"],
        ),
        ("stamina_roll", &["who", "cause", "die", "face", "now"]),
        ("stamina_restored", &["who", "now"]),
        ("fp", &["who", "change", "now", "cause"]),
        ("rest_owed", &["who", "rounds"]),
        ("end", &["winner"]),
    ];
    let drills = ["bout", crate::replays::BRAWL, "--index"];
    let events: Vec<_> =
        (0..12).flat_map(|index| events(&[&drills[..], &[&index.to_string()]].concat())).collect();
    for (kind, fields) in promised {
        let found: Vec<_> = events.iter().filter(|event| event["event"] == kind).collect();
        assert!(!found.is_empty(), "no {kind}");
        assert!(
            found.iter().all(|event| fields.iter().all(|field| event.get(field).is_some())),
            "{kind}"
        );
    }
    for event in &events {
        assert!(
            event["round"].is_u64() && event.get("who").is_none_or(Value::is_string),
            "{event}"
        );
        assert!(event["purpose"] != "attack" || event["against"].is_string(), "{event}");
    }
}

#[test]
fn a_bout_by_index_is_that_bout_of_the_simulation() {
    for index in ["0", "7", "41"] {
        let end = events(&["bout", "champion", "--seed", "5", "--index", index]).pop().unwrap();
        let sim: Value = serde_json::from_str(&printed(&[
            "sim", "champion", "--seed", "5", "--first", index, "--bouts", "1", "--json",
        ]))
        .unwrap();
        let winner = sim["sides"]
            .as_array()
            .unwrap()
            .iter()
            .find(|side| side["wins"] == 1)
            .map_or(&Value::Null, |side| &side["name"]);
        assert_eq!((&end["winner"], end["round"].as_f64()), (winner, sim["mean_rounds"].as_f64()));
    }
}

#[test]
fn explaining_adds_reasons_and_changes_nothing_else() {
    let plain = printed(&["bout", "champion"]);
    let explained = printed(&["bout", "champion", "--explain"]);
    let (reasons, rest): (Vec<_>, Vec<_>) =
        explained.lines().partition(|line| line.trim_start().starts_with("> "));
    assert!(!reasons.is_empty());
    assert!(rest[1].ends_with("an average attack is worth about 1 turn"));
    assert_eq!(rest[2..], plain.lines().collect::<Vec<_>>()[2..]);
}

/// Ann has 0 HP, and so must roll HT to stay conscious before she does anything.
fn spar_with_ann_at_no_hp() -> Playthrough {
    let mut bout = spar("Ann");
    let mut design = bout.design().clone();
    design.set("fighters.Bo.attacks.1.damage", "1d+7 cr").unwrap();
    bout.edit_design(design).unwrap();
    bout.answer(Choice::Act(Maneuver::DoNothing.into())).unwrap();
    attack(&mut bout, "Ann", [2, 3, 4], 6);
    bout.force(LoadedRoll::next("damage", [4]));
    bout.force(LoadedRoll::next("check", [2, 3, 4]));
    bout.answer(Choice::Defend(None)).unwrap();
    bout
}

fn explained(bout: &Playthrough) -> Vec<String> {
    let mut transcript = Transcript::of(bout);
    transcript.explain(bout);
    transcript.terminal_lines(false).map(|line| line.trim().to_owned()).collect()
}

#[test]
fn a_fighter_who_collapses_first_is_only_about_to_act() {
    let bo = spar("Ann").setup().fighter_named("Bo").unwrap();
    let attack = Maneuver::Attack(ChosenStrike::plain(bo, 0));
    for (maneuver, stay_up, heading) in [
        (attack, [2, 3, 4], "Ann attacks Bo (Sword)"),
        (attack, [6, 5, 4], "Ann is about to attack Bo (Sword)"),
        (Maneuver::Evaluate(bo), [6, 5, 4], "Ann is about to size up Bo"),
    ] {
        let mut bout = spar_with_ann_at_no_hp();
        bout.force(LoadedRoll::next("check", stay_up));
        bout.answer(Choice::Act(maneuver.into())).unwrap();
        let lines = explained(&bout);
        assert!(lines.iter().any(|line| line == heading), "{heading}: {lines:#?}");
    }
}

#[test]
fn the_reason_for_a_defence_is_under_that_defence_and_is_left_out_if_none_is_made() {
    for (stay_up, defends) in [([2, 3, 4], true), ([6, 5, 4], false)] {
        let mut bout = spar_with_ann_at_no_hp();
        bout.answer(Choice::Act(Maneuver::DoNothing.into())).unwrap();
        attack(&mut bout, "Ann", [2, 3, 4], 6);
        bout.force(LoadedRoll::next("check", stay_up));
        bout.force(LoadedRoll::next("defence", [1, 2, 3]));
        bout.step();
        let lines = explained(&bout);
        let above_reason =
            lines.windows(2).find(|pair| pair[1].starts_with('>')).map(|pair| &*pair[0]);
        assert_eq!(above_reason, defends.then_some("Ann parries"), "{lines:#?}");
    }
}

#[test]
fn a_move_is_said_to_fall_short_only_when_something_stopped_it() {
    for index in 0..6 {
        let mut bout =
            Playthrough::new(Library::standard().scenario("champion").unwrap(), 1, index).unwrap();
        bout.play_out();
        let lines: Vec<_> =
            Narrator::new(bout.setup(), bout.log()).all().map(|it| it.text).collect();
        let count = |words: &str| lines.iter().filter(|line| line.contains(words)).count();
        let waits = bout.log().iter().filter(|it| matches!(it.event, Event::WaitTriggered { .. }));
        assert!(count(" hexes") > 0 && count("is stopped short") <= waits.count(), "{lines:#?}");
    }
}

#[test]
fn a_change_of_rules_tires_nobody() {
    let mut bout = spar("Ann");
    let mut harsher = bout.design().clone();
    harsher.set("stamina.drop_on", "2").unwrap();
    bout.edit_design(harsher).unwrap();
    let fighters = BoutSummary::of(&bout).fighters;
    assert!(fighters.iter().all(|account| account.first_tired_round.is_none()));
}
