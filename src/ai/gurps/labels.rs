//! Saying what a choice is.

use crate::combat::{Action, AllOut, BoutView, Choice, Defence, Maneuver, Question};
use crate::dice::signed;
use crate::table::key_as_words;

/// A choice in a few words.
pub fn choice_label(view: &BoutView, choice: &Choice) -> String {
    match (choice, view.question) {
        (
            &Choice::Use(chosen) | &Choice::Act(Action { maneuver: Maneuver::Use(chosen), .. }),
            question,
        ) => {
            let option =
                question.and_then(|question| view.fighter(question.who()).option(chosen.option));
            let name = option.map(|option| key_as_words(&option.transition.name));
            let ally = chosen.ally.map(|ally| format!(" on {}", view.setup.name_of(ally)));
            format!("Use {}{}", name.unwrap_or_default(), ally.unwrap_or_default())
        }
        (Choice::Do(_) | Choice::React(_), _) => unreachable!("that is a d20 choice"),
        (Choice::Act(action), _) => {
            let what = match action.maneuver {
                Maneuver::AllOutAttack(_, AllOut::Determined) => "All-Out Attack (determined) on",
                Maneuver::AllOutAttack(_, AllOut::Strong) => "All-Out Attack (strong) on",
                Maneuver::AllOutAttack(_, AllOut::Double) => "All-Out Attack (double) on",
                Maneuver::Feint { .. } => "Feint at",
                Maneuver::Aim { .. } => "Aim at",
                Maneuver::Cast { .. } => "Cast on",
                Maneuver::Move if action.path.is_empty() => "Turn on the spot",
                Maneuver::Move => {
                    return format!(
                        "Move {} {}",
                        action.path.len(),
                        if action.path.len() == 1 { "hex" } else { "hexes" }
                    );
                }
                maneuver => maneuver.kind().title(),
            };
            let effort = if action.maneuver.strike().is_some_and(|strike| strike.effort) {
                " with extra effort"
            } else {
                ""
            };
            action.maneuver.target().map_or_else(
                || what.to_owned(),
                |target| format!("{what} {}{effort}", view.setup.name_of(target)),
            )
        }
        (Choice::Defend(None), _) => "No defence".to_owned(),
        (Choice::Defend(Some(Defence { kind, retreat, effort })), _) => {
            format!(
                "{kind:?}{}{}",
                retreat.map_or("", |_| " and retreat"),
                if *effort { " with extra effort" } else { "" }
            )
        }
        (Choice::Pick(pick), Some(Question::Dilemma(dilemma))) => {
            dilemma.alternatives[*pick].label.clone()
        }
        (Choice::Buy(Some(place)), Some(Question::Bonus(offer))) => {
            format!("Pay for {}", signed(offer.purchases[*place].bonus))
        }
        (Choice::Soak(points), _) => format!("Soak {points}"),
        (Choice::Buy(_), _) => "Pay nothing".to_owned(),
        (Choice::Pick(pick), _) => format!("Alternative {pick}"),
    }
}
