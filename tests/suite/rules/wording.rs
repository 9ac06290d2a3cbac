//! What each rule writes in the log, and how it describes itself.

use super::prelude::*;

fn told(table: &Table) -> Vec<String> {
    let notes = table.events().filter_map(|event| match event {
        Event::Note(note) if note.who == ANN => Some(note.tell().text),
        _ => None,
    });
    notes.collect()
}

#[test]
fn the_stamina_die_tells_each_roll_and_where_it_leaves_him() {
    let mut table = duel().under("stamina").start();
    for face in [2, 1, 1] {
        table.dice("stamina", [face]).act(ANN, attack(BOB));
    }
    table.pass(ANN);
    let expected = [
        "d6 holds",
        "d6 falls to d4, −1",
        "spent: loses a turn",
        "back to d4, −1",
        "back to d6, no penalty",
    ];
    assert_eq!(told(&table), expected);
    let dice = table.events().filter_map(|event| match event {
        Event::Note(note) => note.die().map(|(die, face)| (die.sides(), face)),
        _ => None,
    });
    assert_eq!(dice.collect::<Vec<_>>(), [(6, 2), (6, 1), (4, 1)]);
}

#[test]
fn a_stamina_roll_says_what_it_was_for_unless_that_is_plain() {
    let rules = ["attacked", "hit", "wounded", "round_end"]
        .iter()
        .fold(duel().under("stamina"), |duel, act| {
            duel.set(&format!("stamina.triggers.{act}"), "roll")
        });
    let mut table = rules.set("stamina.triggers.defence", "nothing").start();
    table.pass(ANN).hit(BOB, attack(ANN)).suffer(2);
    let expected =
        ["attacked", "end of the round", "hit", "wounded"].map(|it| format!("d6 holds ({it})"));
    let mut said = told(&table);
    said.sort();
    assert_eq!(said, expected);

    for (terrain, hexes, words) in [
        (Terrain::Open, 4, "running"),
        (Terrain::Water, 1, "wading"),
        (Terrain::Ledge, 1, "climbing"),
    ] {
        let mut table = duel().under("stamina").apart(5).ground([1, 0], terrain).start();
        assert_eq!(told(table.act(ANN, go_east(hexes))), [format!("d6 holds ({words})")]);
    }
}

#[test]
fn triples_tell_what_is_owed_until_it_is_served() {
    let mut table = duel().under("triples").start();
    table.dice("attack", [5, 5, 5]).dice("triples", [2]).act(ANN, attack(BOB));
    for _ in 0..2 {
        table.until(ANN).answer(Choice::Pick(0)).pass(ANN);
    }
    let expected = [
        "triple 5s",
        "must rest 2 rounds or lose 1 FP",
        "1 round of rest still owed",
        "no more rest owed",
    ];
    assert_eq!(told(&table), expected);
}

#[test]
fn action_points_tell_each_change_and_what_is_left() {
    let mut table = duel().under("action_points").start();
    table.arrange(ANN, "rules.action_points.points", 1);
    table.act(ANN, attack(BOB)).act(ANN, attack(BOB));
    table.dice("catch_breath", [3, 3, 4]).pass(ANN);
    let expected = [
        "spends 1 AP, 0 left",
        "out of breath: burns FP for 5 AP",
        "spends 1 AP, 4 left",
        "regains 2 AP, now 6",
    ];
    assert_eq!(told(&table), expected);
    assert_eq!(table.notes(ANN, "action_points", "change"), [-1, 5, -1, 2]);
}

#[test]
fn each_rule_describes_itself_with_its_own_settings() {
    for (rule, key, words) in [
        ("stamina", "drop_on", "On a 3 or less it falls a size"),
        ("stamina", "drop_on", "He rolls it with each attack, feint, defence, run, climb or wade."),
        ("triples", "fp_price", "or pays 3 FP"),
        ("triples", "fp_price", "6-6-6: he loses 1 FP, and owes rest if he fails a HT roll"),
        ("action_points", "costs.attack", "An attack costs 3"),
    ] {
        let said =
            duel().under(rule).set(&format!("{rule}.{key}"), 3).setup().rules.fatigue[0].words();
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_rest_with_all_his_breath_is_not_told() {
    for rule in ["stamina", "triples", "action_points"] {
        assert_eq!(told(duel().under(rule).start().pass(ANN)), [""; 0]);
    }
}
