//! What the words of the log mean, for someone who has never read the rules.

use super::NarrationLine;
use crate::combat::Host;

/// Each term, the words that show that a line uses it, and what it means.
const TERMS: &[(&str, &[&str], &str)] = &[
    (
        "A roll",
        &[" against "],
        "Three dice are rolled against a number. That number or less succeeds.",
    ),
    (
        "Stamina die",
        &["holds", "falls to", "back to d", "stamina"],
        "It is rolled with each effort. On a low roll it falls a size, which brings a penalty. Rest brings it back.",
    ),
    (
        "Spent",
        &["spent", "must rest"],
        "Out of breath altogether. He loses a turn, and may defend badly until then.",
    ),
    ("Rest", &["rest"], "A turn of little effort, which gives breath back."),
    (
        "Triple",
        &["triple"],
        "Three equal dice. Under that rule he may then owe rest, which he can serve or pay off in FP.",
    ),
    (
        "FP",
        &["FP", "fatigue"],
        "Fatigue points: a deep reserve that does not come back in a fight. Below a third, Move and Dodge are halved.",
    ),
    ("Points", &["point"], "A pool that each act draws on, and that rest refills."),
    (
        "HP",
        &["HP"],
        "Hit points. At 0 or less he fights on, but must roll each turn to stay conscious.",
    ),
    ("DR", &["DR"], "Damage resistance: armour. It comes off every hit."),
    (
        "×",
        &["×"],
        "A cut that gets through armour does half as much again, and a stab does double.",
    ),
    ("HT", &["HT"], "Health. He rolls it to bear wounds, to stay conscious and to stay alive."),
    ("Will", &["Will"], "At 0 FP he must roll it each turn, or collapse."),
    (
        "Major wound",
        &["major wound", "wounds"],
        "One blow that takes more than half his HP. It may stun him or knock him out.",
    ),
    ("Shock", &["shock"], "Pain. The HP that he has just lost come off his next attack, up to −4."),
    ("Stunned", &["stun"], "He does nothing, and defends badly, until he passes a HT roll."),
    (
        "Prone",
        &["prone", "knocked down", "struggle", "up again"],
        "On the ground. He attacks and defends badly until he stands.",
    ),
    (
        "Attack",
        &["attacks", "shoots", "strike"],
        "If his roll hits, the foe may still roll to defend.",
    ),
    ("Critical", &["critical"], "A very low or very high roll. A critical hit allows no defence."),
    ("Dodge", &["dodg"], "A defence that works against anything, as often as need be."),
    ("Parry", &["parr"], "A defence with a weapon. Each further parry before his turn is harder."),
    ("Block", &["block"], "A defence with a shield, once a turn."),
    (
        "Shield",
        &["shield"],
        "It adds to every defence against blows from the front or from its own side.",
    ),
    (
        "Giving ground",
        &["gives ground", "retreat"],
        "Stepping back while defending, once a turn. It helps a dodge most.",
    ),
    (
        "Facing",
        &["from the side", "from behind", "turns on the spot"],
        "A blow from the side is harder to stop. One from behind cannot be stopped.",
    ),
    ("Taking the blow", &["takes the blow"], "He chose not to defend, which costs no breath."),
    (
        "Deceptive",
        &["deceptive"],
        "He makes his own roll harder, so that the foe's defence is harder too.",
    ),
    (
        "All-Out Attack",
        &["all-out", "all out attack", "All-Out Attack"],
        "A better attack, or two, but no defence until his next turn.",
    ),
    (
        "All-Out Defence",
        &["hunker", "all out defence"],
        "He gives up his attack for a better defence. It usually counts as a rest.",
    ),
    (
        "Move and Attack",
        &["on the move", "move and attack"],
        "A clumsy attack after a full move. He cannot parry or give ground afterwards.",
    ),
    (
        "Evaluate",
        &["size", "evaluate"],
        "He studies a foe, for a bonus to his next attack on him. It usually counts as a rest.",
    ),
    ("Wait", &["wait"], "He strikes first at whoever comes within reach."),
    (
        "Feint",
        &["feint", "fooled"],
        "A contest of skill. What he wins by comes off the foe's next defence.",
    ),
    ("Aim", &["aim"], "A turn spent aiming makes his next shot likelier."),
    ("Range", &["range"], "The further the target, the harder the shot."),
    ("Reload", &["reload"], "A missile weapon needs a turn or more between shots."),
    (
        "Ready",
        &["changes to", "recovers"],
        "Changing between a missile weapon and a melee weapon takes a turn. So does bringing a heavy weapon back after its blow.",
    ),
    ("Spell", &["cast", "spell", "shove"], "It costs FP, and needs a roll."),
    ("Potion", &["drink"], "It takes his turn, and gives back HP or FP."),
    ("Extra effort", &["extra effort"], "FP spent for a harder blow or a better defence."),
    (
        "Run",
        &["runs", "running", "sprint"],
        "More than half his Move. It is an effort, and a walk is not.",
    ),
    ("Walk", &["moves", "steps"], "Up to half his Move. One step is free with most actions."),
    ("Cut short", &["is about to"], "He meant to do this, and was stopped before he could."),
    ("Hard ground", &["wading", "climb"], "Water and ledges are slow, and an effort."),
    (
        "Doing nothing",
        &["does nothing"],
        "He still defends. At 0 HP it spares him the roll to stay conscious.",
    ),
    ("Fitness", &["fitness"], "The fit add to their HT rolls."),
    ("Toughness", &["hard to", "pain threshold"], "A trait of his that helps against wounds."),
    (
        "Out",
        &["knocked out", "killed", "collapses", "gives up", "gets away"],
        "He takes no more part in this fight.",
    ),
    ("Touch", &["touch"], "In a bout for touches, a blow that lands scores and does no harm."),
    ("Trial", &["tries:", "difficulty"], "A task between fights, which may tire him."),
    ("Option", &["uses "], "Something that the house rule lets him do."),
    ("Forced roll", &["forced roll"], "The dice were set by hand, or by the tutorial."),
];

/// Each term that `line` or its modifiers use, with its meaning.
pub fn explain_terms(line: &NarrationLine) -> impl Iterator<Item = (&'static str, &'static str)> {
    let text = format!("{} {}", line.text, line.modifiers.as_deref().unwrap_or_default());
    let terms = match line.host {
        Host::ThreeD6 => TERMS,
        Host::D20 => super::d20::TERMS,
    };
    let used =
        terms.iter().filter(move |(_, signs, _)| signs.iter().any(|sign| text.contains(sign)));
    used.map(|&(term, _, meaning)| (term, meaning))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::{FileKind, Library};
    use crate::narration::{LineKind, Narrator};
    use crate::replay::Playthrough;

    #[test]
    fn every_line_and_every_modifier_of_the_built_in_fights_is_explained() {
        let library = Library::standard();
        let mut unexplained = std::collections::BTreeSet::new();
        let rulesets = ["both", "stamina-brutal", "by-the-book"].into_iter().cycle();
        for (listing, rules) in
            library.list_for(FileKind::Scenario, Host::ThreeD6).into_iter().zip(rulesets)
        {
            let design =
                library.scenario(listing.name).unwrap().with_rules(&library, rules).unwrap();
            let mut bout = Playthrough::new(design, 1, 0).unwrap();
            bout.play_out();
            for line in Narrator::new(bout.setup(), bout.log())
                .all()
                .filter(|line| line.role != LineKind::Banner)
            {
                let modifiers =
                    line.modifiers.iter().flat_map(|modifiers| modifiers.split(", ").skip(1));
                let alone =
                    |text: &str| NarrationLine { text: text.into(), ..NarrationLine::default() };
                let parts = modifiers.chain([line.text.as_str()]);
                unexplained.extend(
                    parts
                        .filter(|part| explain_terms(&alone(part)).next().is_none())
                        .map(String::from),
                );
            }
        }
        assert!(unexplained.is_empty(), "{unexplained:#?}");
    }
}
