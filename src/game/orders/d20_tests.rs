//! The orders of a d20 turn, checked against the real engine wherever the AI leads a bout.

use super::{available::AvailableOrders, d20_orders::apply_to_d20_turn, state::OrderState};
use crate::combat::{Choice, Question};
use crate::{content::Library, replay::Playthrough};

#[test]
fn every_button_that_is_not_greyed_out_and_every_click_that_is_previewed_is_legal() {
    let library = Library::standard();
    for (scenario, rules) in [
        ("d20-day", "stamina-brutal"),
        ("d20-pack", "house-pool"),
        ("d20-duel", "house-second-wind"),
    ] {
        let design = library.scenario(scenario).unwrap().with_rules(&library, rules).unwrap();
        let mut bout = Playthrough::new(design, 5, 0).unwrap();
        while let Some(question) = bout.engine().question().filter(|_| bout.position() < 150) {
            let view = bout.engine().view();
            let available =
                AvailableOrders::new(&view, question, &OrderState::default(), None, false);
            let mut buttons = available.buttons.iter();
            assert!(buttons.any(|button| button.refusal.is_none()), "nothing to do in {scenario}");
            if let &Question::Maneuver(who) = question {
                let buttons = available.buttons.iter().chain(&available.others);
                for button in buttons.filter(|button| button.refusal.is_none()) {
                    let mut state = OrderState::default();
                    let choice = (0..2).find_map(|_| {
                        let planner = state.act_planner(&view, who);
                        apply_to_d20_turn(&mut state, button.order(), planner)
                            .unwrap()
                            .into_iter()
                            .next()
                    });
                    assert_eq!(
                        view.check(&choice.unwrap()),
                        Ok(()),
                        "{} in {scenario}",
                        button.label
                    );
                }
                let planner = OrderState::default().act_planner(&view, who);
                let hexes = view.fighter(who).pose.hex.range(2);
                for plan in hexes.filter_map(|hex| planner.click_on(hex).ok()) {
                    assert_eq!(view.check(&Choice::Do(plan.acts[0].clone())), Ok(()), "{scenario}");
                }
            }
            drop(view);
            bout.step();
        }
    }
}
