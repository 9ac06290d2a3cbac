//! The two fixed doctrines, which exist to be measured against.

use crate::ai::{Doctrine, Method, gurps};
use crate::combat::d20::{Act, BasicAction, PartOfTurn};
use crate::combat::{BoutView, Choice, Fighter, Question};

/// A drill's answer, and its reason. It uses no reaction, bonus action or feature.
pub fn choose(view: &BoutView, question: &Question, doctrine: &Doctrine) -> (Choice, &'static str) {
    let me = view.fighter(question.who());
    let (act, reason) = match question {
        Question::Maneuver(_) => next_act(view, me, doctrine.method == Method::PacedDrill),
        _ => return gurps::drill::choose(view, question, doctrine),
    };
    (Choice::Do(act), reason)
}

fn next_act(view: &BoutView, me: &Fighter, is_paced: bool) -> (Act, &'static str) {
    let is_legal = |act: &Act| view.check_act(me, act).is_ok();
    if me.is_prone() && is_legal(&Act::StandUp) {
        return (Act::StandUp, "the drill gets up");
    }
    if is_paced && me.has_left(PartOfTurn::Action) && gurps::drill::needs_rest(me) {
        let dodge = Some(Act::Basic(BasicAction::Dodge)).filter(is_legal);
        return (dodge.unwrap_or(Act::EndTurn), "the drill rests whenever it is tired");
    }
    let attack = next_attack(me).and_then(|attack| {
        view.foes_of(me).map(|foe| Act::Attack { attack, target: foe.id }).find(is_legal)
    });
    match attack {
        Some(attack) => (attack, "the drill attacks whoever is in reach"),
        None => (Act::EndTurn, "the drill has no more attacks to make"),
    }
}

/// The next of his Multiattack, or else his first melee attack.
fn next_attack(me: &Fighter) -> Option<u8> {
    let creature = me.creature();
    let made = me.creature_state.turn.attacks.len();
    if let Some(routine) = creature.multiattacks.first() {
        return routine.get(made).copied();
    }
    let first = creature.numbered_attacks().find(|(_, attack)| attack.melee_reach() > 0);
    first.map(|(index, _)| index).filter(|_| made <= creature.extra_attacks.into())
}
