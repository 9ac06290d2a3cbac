//! The ways in which a stat block is laid out, damaged, or not one at all.

use serde_json::json;

use super::{NEWER_REAVER, REAVER, assert_has, assert_notes, keys, read, refusal};

const SCORES: &str = "STR DEX CON INT WIS CHA\n15 (+2) 13 (+1) 12 (+1) 7 (−2) 10 (+0) 8 (−1)";

#[track_caller]
fn assert_is_the_reaver(text: &str) {
    assert!(text != REAVER && text != NEWER_REAVER);
    assert_eq!(read(text), read(REAVER), "{text}");
}

#[test]
fn a_stat_block_gives_its_numbers_and_no_note_if_all_is_played() {
    let reaver = keys(REAVER);
    assert_has(
        &reaver,
        json!({
            "name": "Bog Reaver", "host": "d20", "notes": "", "ac": 14, "hp": 22, "hit_dice": "4d8+4",
            "speed": 25, "str": 15, "dex": 13, "con": 12, "int": 7, "wis": 10, "cha": 8,
            "resistances": ["cold"], "multiattack": ["Gaff", "Reed Dart"], "stamina_die": "d6",
        }),
    );
    assert_has(&reaver["saves"], json!({"con": 3, "str": null}));
    assert_has(&reaver["looks"], json!({"build": "human", "shield": true, "armour": "leather"}));
    let dart = "1d4+1 piercing plus 1d4 poison";
    assert_eq!(
        reaver["attacks"],
        json!([
            {"name": "Gaff", "to_hit": 4, "damage": "2d4+2 piercing", "reach": 10},
            {"name": "Reed Dart", "to_hit": 3, "damage": dart, "reach": 5, "range": 15, "long_range": 45},
        ])
    );
}

#[test]
fn the_newer_layout_gives_the_same_fighter_and_its_own_initiative() {
    assert_eq!(read(NEWER_REAVER), read(REAVER));
    assert_eq!(keys(&NEWER_REAVER.replace("+1 (11)", "+5 (15)"))["initiative"], 5);
}

#[test]
fn it_does_not_matter_where_the_lines_are_wrapped() {
    for text in [REAVER, NEWER_REAVER] {
        for width in 36..90 {
            let mut wrapped = String::new();
            for line in text.lines() {
                let mut length = 0;
                for word in line.split(' ') {
                    length += word.len() + 1;
                    if length > width {
                        wrapped.push('\n');
                        length = word.len();
                    }
                    wrapped.extend([word, " "]);
                }
                wrapped.push('\n');
            }
            assert_is_the_reaver(&wrapped);
        }
    }
}

#[test]
fn the_damage_that_copying_does_changes_nothing() {
    for (whole, damaged) in [
        ("\n", "\r\n"),
        ("\n", "\n\n"),
        (" ", "\u{a0}"),
        (" ", "\t\r \u{a0}"),
        (". ", "."),
        (": ", ":"),
        ("Class 14", "Class14"),
        ("Points 22", "Points\n22"),
        ("shield)\nHit", "shield) Hit"),
        ("Resistances cold", "Resistancescold"),
        ("piercing", "pier-\ncing"),
        ("piercing", "pier\u{ad}cing"),
        ("damage.\nReed", "damage. Reed"),
        ("Hit: ", ""),
        ("Pack Tactics.", "\u{1b}[1mPack Tactics.\u{1b}[0m"),
        ("Actions\n", "System Reference Document 5.1\n301\nACTIONS\n"),
        ("poison damage.", "poison damage.Reavers live in the fens."),
        ("Bog Reaver\n", "My notes for Friday.\nBog Reaver\n"),
    ] {
        assert_is_the_reaver(&REAVER.replace(whole, damaged));
    }
    assert_is_the_reaver(&NEWER_REAVER.replace("−2 −2", "−2 2").replace("Str", "S tr"));
}

#[test]
fn the_scores_may_be_in_rows_in_columns_or_in_a_table() {
    for scores in [
        "STR\n15 (+2)\nDEX\n13 (+1)\nCON\n12 (+1)\nINT\n7 (-2)\nWIS\n10 (+0)\nCHA\n8 (-1)",
        "STR\nDEX\nCON\nINT\nWIS\nCHA\n15\n13\n12\n7\n10\n8",
        "|STR|DEX|CON|INT|WIS|CHA|\n|:-:|:-:|:-:|:-:|:-:|:-:|\n|15|13|12|7|10|8|",
        "STR DEX CON\n15 13 12\nINT WIS CHA\n7 10 8",
        "<tr><td>Str</td><td>15</td><td>Dex</td><td>13</td><td>Con</td><td>12</td></tr>\
         <tr><td>Int</td><td>7</td><td>Wis</td><td>10</td><td>Cha</td><td>8</td></tr>",
    ] {
        assert_is_the_reaver(&REAVER.replace(SCORES, scores));
    }
}

#[test]
fn markdown_and_homebrewery_are_read_as_the_text_that_they_show() {
    let marked = REAVER
        .replace("Bog Reaver", "## Bog Reaver")
        .replace("Armor Class", "- **Armor Class:**")
        .replace("Hit Points", "**Hit Points** ::")
        .replace("Actions", "___\n### Actions")
        .replace("Gaff.", "***[Gaff](https://example.org/gaff).***")
        .replace("Hit:", "_Hit:_");
    assert_is_the_reaver(&format!("{{{{monster,frame\n{marked}}}}}"));
    assert_is_the_reaver(&marked.replace('\n', "\n> "));
}

#[test]
fn text_that_is_no_stat_block_is_refused_as_that() {
    for text in ["", "Buy milk.\nThe orc has AC 13.", "name = 'Orc'\nac = 13\nhp = 15"] {
        assert!(refusal(text).contains("this is not a stat block"), "{text}");
    }
}

#[test]
fn a_number_that_is_missing_is_named_and_never_made_up() {
    for (whole, damaged, missing) in [
        ("Armor Class 14", "", "no Armor Class"),
        ("22 (4d8 + 4)", "4d8", "no Hit Points"),
        ("25 ft.", "9 m", "no Speed"),
        (" 8 (−1)", "", "six ability scores"),
        (SCORES, "STR +2 DEX +1 CON +1 INT -2 WIS +0 CHA -1", "six ability scores"),
    ] {
        let refusal = refusal(&REAVER.replace(whole, damaged));
        assert!(refusal.contains(missing), "{refusal}");
    }
}

#[test]
fn a_number_past_what_a_file_allows_is_the_nearest_with_a_note() {
    let text = REAVER.replace("Class 14", "Class 77");
    assert_eq!(keys(&text)["ac"], 40);
    assert_notes(&text, "AC 77 is played as 40");
}

#[test]
fn several_stat_blocks_are_refused_by_name() {
    let both = format!("{REAVER}\n{}", NEWER_REAVER.replace("Bog", "Fen"));
    assert!(refusal(&both).contains("more than one stat block (Bog Reaver, Fen Reaver)"));
}

#[test]
fn part_of_another_stat_block_is_never_blended_in() {
    let tail = &REAVER[REAVER.find("Actions").unwrap()..];
    assert!(refusal(&format!("{REAVER}{tail}")).contains("more than one"));
    assert!(refusal(&format!("{REAVER}Newt\nTiny beast, unaligned\n")).contains("more than one"));
    let after_another = format!("{}{REAVER}", tail.replace("Gaff", "Oar"));
    assert_eq!(keys(&after_another)["attacks"], keys(REAVER)["attacks"]);
    assert_notes(&after_another, "another monster's");
}

#[test]
fn a_name_need_not_be_capitalised_throughout() {
    assert_eq!(keys(&REAVER.replace("Tactics", "tactics"))["traits"][0]["name"], "Pack tactics");
}

#[test]
fn a_line_of_rules_that_cannot_be_read_is_quoted_in_a_note() {
    let shorthand = format!("{REAVER}oar +4 to hit for 1d6 damage");
    assert_notes(&shorthand, "“oar +4 to hit for 1d6 damage” could not be read");
    let nameless = REAVER.replace("Pack Tactics. He fights best", "He has advantage");
    assert_notes(&nameless, "“He has advantage in a crowd” could not be read");
}

#[test]
fn pasted_text_may_be_64_kib() {
    let padded = |size: usize| REAVER.to_owned() + &" ".repeat(size - REAVER.len());
    assert_is_the_reaver(&padded(64 << 10));
    assert!(refusal(&padded((64 << 10) + 1)).contains("64 KiB"));
}

#[test]
fn a_resistance_to_nonmagical_attacks_counts_and_one_to_something_rarer_does_not() {
    let text = REAVER.replace("cold", "cold; slashing from nonmagical blades; fire while wet");
    assert_eq!(keys(&text)["resistances"], json!(["cold", "slashing"]));
    assert_notes(&text, "nonmagical blades” counts against every attack");
    assert_notes(&text, "“fire while wet” is left out");
}

#[test]
fn one_who_is_immune_to_exhaustion_has_no_stamina_die() {
    let text = NEWER_REAVER.replace("Resistances Cold", "Immunities Acid; Exhaustion, Poisoned");
    let expected = json!({"stamina_die": "none", "immunities": ["acid"], "condition_immunities": ["poisoned"]});
    assert_has(&keys(&text), expected);
}

#[test]
fn a_flier_goes_at_its_walking_speed_unless_it_can_hardly_walk() {
    for (speeds, feet) in [("25 ft., fly 50 ft.", 25), ("5 ft., fly 50 ft.", 50)] {
        let text = REAVER.replace("25 ft.", speeds);
        assert_eq!(keys(&text)["speed"], feet);
        assert_notes(&text, "on the ground");
    }
}

#[test]
fn a_beast_is_drawn_on_four_legs_and_a_giant_large() {
    for (kind, build) in [("Large beast", "four_legged"), ("Huge giant", "large")] {
        let text = REAVER.replace("Medium humanoid", kind);
        assert_eq!(keys(&text)["looks"]["build"], build);
        assert_notes(&text, "takes one hex");
    }
}
