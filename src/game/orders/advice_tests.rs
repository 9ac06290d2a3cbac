//! A challenge's advice, followed to the letter with the orders that a player has.

use super::maneuver_option::ManeuverOption;
use super::planner::{TurnDraft, TurnPlanner};
use super::{
    available::AvailableOrders,
    state::{Order, OrderState},
};
use crate::board::AttackArc;
use crate::combat::{Action, AllOut, BoutView, Choice, Event, Fighter, Question, SideId};
use crate::{content::Library, replay::Playthrough};

const BOUTS: u64 = 100;

fn lead_the_pack(view: &BoutView, me: &Fighter) -> Action {
    let planner = TurnPlanner { view, me, draft: TurnDraft::default() };
    let rest = || planner.plan(ManeuverOption::Rest).unwrap();
    if me.is_tired() {
        return rest();
    }
    let champion = view.foes_of(me).next().unwrap();
    let two_blows_from = |destination| {
        let draft = TurnDraft { destination, ..planner.draft };
        TurnPlanner { draft, ..planner }
            .against(ManeuverOption::AllOut(AllOut::Double), champion)
            .ok()
    };
    let mut flanks = champion.pose.hex.all_neighbors().to_vec();
    flanks.retain(|&hex| champion.pose.arc_of(hex) != AttackArc::Front);
    flanks.sort_by_key(|&hex| champion.pose.arc_of(hex) != AttackArc::Rear);
    let bonus = me.turn_state.evaluation.map_or(0, |edge| edge.bonus);

    let choices = [
        flanks.into_iter().find_map(|hex| two_blows_from(Some(hex))),
        two_blows_from(None).filter(|_| champion.is_tired()),
        planner
            .plan(ManeuverOption::Evaluate)
            .ok()
            .filter(|_| bonus < me.rules.combat.evaluate_limit),
        planner.click_on(champion.pose.hex).ok(),
    ];
    choices.into_iter().flatten().next().unwrap_or_else(rest)
}

/// `None` if the question is for the AI. A player defends with the button that is lit.
fn players_answer(view: &BoutView, question: &Question) -> Option<Choice> {
    let me = Some(view.fighter(question.who())).filter(|me| me.side == SideId::FIRST)?;
    if let Question::Maneuver(_) = question {
        return Some(Choice::Act(lead_the_pack(view, me)));
    }
    match AvailableOrders::new(view, question, &OrderState::default(), None, false).confirm {
        Order::Answer(choice) => Some(choice),
        other => panic!("a prompt's button gives {other:?}"),
    }
}

#[test]
fn the_advice_of_lead_the_pack_wins_more_often_than_not() {
    let file = Library::challenges().find(|file| file.name == "pack").unwrap();
    let design = Library::standard().scenario_from_text(file.text).unwrap();
    let mut wins = 0;
    let mut blows = 0;
    let mut rounds = 0;
    for index in 0..BOUTS {
        let mut bout = Playthrough::new(design.clone(), 2, index).unwrap();
        while let Some(question) = bout.engine().question() {
            match players_answer(&bout.engine().view(), question) {
                Some(choice) => bout.answer(choice).unwrap(),
                None => _ = bout.step(),
            }
        }
        let champion = bout.setup().fighter_named("Fi Tor");
        let lands =
            |event: &Event| matches!(*event, Event::Damage { who, .. } if Some(who) == champion);
        let outcome = bout.engine().outcome().unwrap();
        wins += u64::from(outcome.winner == Some(SideId::FIRST));
        blows += bout.log().iter().filter(|entry| lands(&entry.event)).count();
        rounds += outcome.rounds;
    }
    println!("{wins} wins in {BOUTS}, with {blows} blows landed in {rounds} rounds");
    assert!(2 * wins > BOUTS, "{wins}");
}
