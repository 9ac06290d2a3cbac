//! The two fixed doctrines, which exist to be measured against.

use crate::ai::{Doctrine, Method};
use crate::board::Facing;
use crate::combat::{Action, BoutView, Choice, ChosenStrike, Fighter, Maneuver, Question};

/// A drill's answer, and its reason.
pub fn choose(view: &BoutView, question: &Question, doctrine: &Doctrine) -> (Choice, &'static str) {
    let paced = doctrine.method == Method::PacedDrill;
    let me = view.fighter(question.who());
    match question {
        Question::Maneuver(_) if paced && needs_rest(me) => {
            (Choice::Act(Maneuver::DoNothing.into()), "the drill rests whenever it is tired")
        }
        Question::Maneuver(_) => match attack(view, me) {
            Some(action) => (Choice::Act(action), "the drill attacks whoever is in reach"),
            None if let Some(action) = ready(view, me) => {
                (Choice::Act(action), "the drill readies its weapon")
            }
            None => (Choice::Act(Maneuver::DoNothing.into()), "the drill has nobody to attack"),
        },
        Question::Defence(blow) => (
            Choice::Defend(me.best_defence(blow).map(|(kind, _)| kind.into())),
            "the drill takes its best defence",
        ),
        Question::Bonus(offer) if paced && offer.thrown().is_none() => {
            (Choice::Buy(None), "the drill pays only for a roll that it has seen fail")
        }
        Question::Bonus(_) => (Choice::Buy(Some(0)), "the drill always pays"),
        Question::Soak(damage) => {
            (Choice::Soak(*me.soak_range(damage).end()), "the drill soaks all that it can")
        }
        Question::Reaction(_) => (Choice::React(false), "the drill uses no reaction"),
        Question::Dilemma(dilemma) => {
            let pick = dilemma.alternatives.iter().position(|alternative| {
                (alternative.idle_turns + alternative.minutes > 0.0 || alternative.fp == 0) == paced
            });
            let last = dilemma.alternatives.len() - 1;
            (
                Choice::Pick(pick.unwrap_or(last)),
                if paced {
                    "the drill rests whenever it owes rest"
                } else {
                    "the drill always pays"
                },
            )
        }
    }
}

pub fn needs_rest(me: &Fighter) -> bool {
    let mut tracks = me.table.tracks.iter().zip(&me.stamina.levels);
    me.fatigue.owed() > 0 || tracks.any(|(track, &level)| track.is_die() && level < track.top)
}

/// A plain attack with the first weapon: on a foe in front if there is one, otherwise turning.
fn attack(view: &BoutView, me: &Fighter) -> Option<Action> {
    [true, false].into_iter().find_map(|in_front| {
        view.foes_of(me).filter(|foe| me.pose.faces(foe.pose.hex) == in_front).find_map(|foe| {
            let facing = (!in_front).then(|| Facing::towards(me.pose.hex, foe.pose.hex));
            let action =
                Action { facing, ..Maneuver::Attack(ChosenStrike::plain(foe.id, 0)).into() };
            view.check_action(me, &action).is_ok().then_some(action)
        })
    })
}

/// The Ready that his first weapon needs, if it needs one.
fn ready(view: &BoutView, me: &Fighter) -> Option<Action> {
    let readies = [Maneuver::Draw { weapon: 0 }, Maneuver::Reload { weapon: 0 }].map(Action::from);
    readies.into_iter().find(|action| view.check_action(me, action).is_ok())
}
