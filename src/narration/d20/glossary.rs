//! What the words of a d20 log mean. Its reader knows the game, so these are the rules' words and
//! this host's rulings.

/// Each term, the words that show that a line uses it, and what it means.
pub(in crate::narration) const TERMS: &[(&str, &[&str], &str)] = &[
    (
        "Stamina die",
        &["stamina", "d4", "d6", "d8"],
        "It is rolled with each Attack action and Dash, and for defending. On a low roll it falls a size, which brings a penalty.",
    ),
    (
        "Spent",
        &["spent", "must rest"],
        "Out of breath altogether. He loses a turn, and under the stamina die is stunned until then.",
    ),
    (
        "Dodge",
        &["dodg"],
        "Attacks on him have disadvantage until his next turn. With nothing strenuous in it, the turn is also a rest.",
    ),
    (
        "Advantage",
        &["advantage", "cancelled"],
        "Two d20 are rolled. With advantage the higher is kept, and with disadvantage the lower.",
    ),
    (
        "Opportunity attack",
        &["opportunity", "disengage"],
        "One melee attack, as a reaction, on a foe who leaves his reach without a Disengage.",
    ),
    (
        "Dying",
        &["dying", "death save", "failure"],
        "At 0 HP he rolls a d20 each turn, against 10. Three successes make him stable, and three failures kill him.",
    ),
    (
        "Stable",
        &["stable", "coming round"],
        "He is at 0 HP and no longer dying. If his side wins, he goes on to the next fight with 1 HP.",
    ),
    (
        "Short rest",
        &["short rest", "hit die"],
        "He spends Hit Dice while an average roll would not be wasted, or while he is at half his HP or fewer.",
    ),
];
