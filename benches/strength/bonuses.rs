//! Whether the AI pays for rolls with sense: it plays a twin who differs only in when he pays.

use winded::internals::ai::Ai;
use winded::internals::combat::{Choice, Engine, Question, SideId};
use winded::internals::content::Library;
use winded::internals::page::TextTable;

use super::{BOUTS, Fallible, MIRROR, SEED, percent};

/// A name, the acts, whether he pays after the roll, and the track that he pays 1 from.
const OPTIONS: [(&str, &[&str], bool, &str); 6] = [
    ("Attacks, after, from 6 points", &["attack"], true, "grit"),
    ("Attacks and defences, after, from 6 points", &["attack", "defence"], true, "grit"),
    ("Attacks and defences, before, from 6 points", &["attack", "defence"], false, "grit"),
    (
        "Attacks and defences, before, from 6 points that soak",
        &["attack", "defence"],
        false,
        "vigour",
    ),
    ("Attacks and defences, after, from FP", &["attack", "defence"], true, "fp"),
    ("Attacks and defences, before, from HP", &["attack", "defence"], false, "hp"),
];

pub fn bonuses() -> Fallible<TextTable> {
    let mut table = TextTable::new("Wins against a twin who", ["Always pays", "Never pays"]);
    for (name, events, after, track) in OPTIONS {
        let pay = serde_json::json!({ "track": track, "lose": 1 });
        let tables = serde_json::json!({
            "tracks": { "grit": { "max": 6 }, "vigour": { "max": 6, "soaks": track == "vigour" } },
            "may": { "push": { "takes": "roll", "on": events, "bonus": 1, "after": after, "pay": pay } },
        });
        let share = |answer| share_won(&tables.to_string(), answer).map(percent);
        table.row(name, [share(Some(0))?, share(None)?]);
    }
    Ok(table)
}

/// The twin takes each side in turn, and gives the same `answer` to every offer.
fn share_won(tables: &str, answer: Option<usize>) -> Fallible<f64> {
    let library = Library::standard();
    let mut design = library.scenario(MIRROR)?.with_rules(&library, "none")?;
    design.set("house_rule", tables)?;
    let matchup = design.matchup()?;
    let mut engine = Engine::new(matchup.setup.clone());
    let mut ai = Ai::new(&matchup);
    let bouts = 4 * BOUTS;
    let mut wins = 0_u32;
    for index in 0..bouts {
        let twin = SideId((index % 2) as u8);
        engine.start(SEED, index / 2);
        while let Some(question) = engine.question() {
            let is_the_twin_s_offer = matches!(question, Question::Bonus(_))
                && matchup.setup.entrant(question.who()).side == twin;
            let choice = if is_the_twin_s_offer { Choice::Buy(answer) } else { ai.choose(&engine) };
            engine.answer(choice)?;
        }
        let winner = engine.outcome().and_then(|outcome| outcome.winner);
        wins += u32::from(winner.is_some_and(|winner| winner != twin));
    }
    Ok(f64::from(wins) / bouts as f64)
}
