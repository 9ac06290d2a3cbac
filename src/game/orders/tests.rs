//! Orders given as a player would give them, and played by the real engine.

use super::state::{Order, OrderState};
use super::{available::AvailableOrders, button::OrderButton, maneuver_option::ManeuverOption};
use crate::combat::{Choice, Host, ManeuverKind, Refusal};
use crate::content::{FileKind, Library};
use crate::game::bout::{CurrentBout, HumanSides, MoveHistory};
use crate::{board::Hex, replay::Playthrough};

/// Ann, who has something for every maneuver and acts first, and Bob, `gap` hexes to her east.
fn facing_off(gap: i32) -> CurrentBout {
    let text = format!(
        r#"
name = "Yard"
rules = "stamina-die"
map = {{ radius = 9 }}
[[sides]]
name = "Us"
[[sides.fighters]]
name = "Ann"
at = [0, 0]
st = 12
dx = 14
iq = 12
ht = 12
shield = {{ skill = 12, bonus = 1 }}
attacks = [{{ name = "Sword", skill = 14, damage = "1d cut" }}, {{ name = "Sling", skill = 13, damage = "1d cr", range = 2, reload = 1 }}]
spells = [{{ name = "Mend", skill = 14, cost = 1, range = 1, heals = "1d" }}]
potions = [{{ name = "Tonic", restores = "fp", amount = "1d" }}]
[[sides]]
name = "Them"
ai = "drill"
[[sides.fighters]]
name = "Bob"
at = [{gap}, 0]
st = 30
dx = 10
iq = 10
ht = 10
attacks = [{{ name = "Club", skill = 12, damage = "1d cr" }}]
"#
    );
    let design = Library::standard().scenario_from_text(&text).unwrap();
    CurrentBout(Playthrough::new(design, 1, 0).unwrap())
}

fn choice_from(bout: &CurrentBout, orders: &[Order]) -> Result<Option<Choice>, Refusal> {
    let mut state = OrderState::default();
    let view = bout.view();
    orders.iter().try_fold(None, |said, order| {
        assert_eq!(said, None, "the choice was made before the last order");
        state.apply(order.clone(), &view, bout.engine().question().unwrap())
    })
}

fn play(bout: &mut CurrentBout, orders: &[Order]) -> (ManeuverKind, usize) {
    play_remembering(bout, &mut MoveHistory::default(), orders)
}

fn play_remembering(
    bout: &mut CurrentBout,
    moves: &mut MoveHistory,
    orders: &[Order],
) -> (ManeuverKind, usize) {
    let Ok(Some(Choice::Act(action))) = choice_from(bout, orders) else {
        panic!("{orders:?} made no action")
    };
    moves.answer(bout, Choice::Act(action.clone())).unwrap();
    while HumanSides::first_side().question(bout).is_none() && bout.step() {}
    (action.maneuver.kind(), action.path.len())
}

fn click(q: i32) -> Order {
    Order::Click(Hex::new(q, 0))
}

#[test]
fn clicking_a_foe_attacks_him_with_a_step_if_need_be_or_else_closes_in() {
    assert_eq!(play(&mut facing_off(1), &[click(1)]), (ManeuverKind::Attack, 0));
    assert_eq!(play(&mut facing_off(2), &[click(2)]), (ManeuverKind::Attack, 1));
    assert_eq!(play(&mut facing_off(5), &[click(5)]), (ManeuverKind::Move, 4));
}

#[test]
fn a_move_is_planned_and_then_confirmed_or_made_into_a_charge() {
    assert_eq!(choice_from(&facing_off(4), &[click(3)]), Ok(None));
    assert_eq!(play(&mut facing_off(4), &[click(3), click(3)]), (ManeuverKind::Move, 3));
    assert_eq!(play(&mut facing_off(4), &[click(3), click(4)]), (ManeuverKind::MoveAndAttack, 3));
}

#[test]
fn every_option_gives_its_maneuver_or_says_why_not() {
    let bout = facing_off(1);
    let view = bout.view();
    let ann = view.fighter(bout.setup().fighter_named("Ann").unwrap());
    let main = [
        ManeuverOption::Attack,
        ManeuverOption::Move,
        ManeuverOption::Rest,
        ManeuverOption::Evaluate,
        ManeuverOption::Wait,
        ManeuverOption::StandUp,
    ];
    let mut kinds = std::collections::HashSet::new();
    let mut refusals = Vec::new();
    for option in ManeuverOption::in_more_menu(ann).into_iter().chain(main) {
        match OrderState::default().planner(&view, ann).plan(option) {
            Ok(action) => {
                assert_eq!(view.check(&Choice::Act(action.clone())), Ok(()));
                kinds.insert(action.maneuver.kind());
            }
            Err(refusal) => refusals.push(refusal),
        }
    }
    assert_eq!(refusals, [Refusal::NotInHand, Refusal::AlreadyLoaded, Refusal::NotProne]);
    assert_eq!(kinds.len(), 11, "all thirteen maneuvers but Aim and Stand up: {kinds:?}");
}

#[test]
fn a_walk_can_be_taken_back_but_not_once_a_die_is_rolled() {
    let mut bout = facing_off(9);
    let mut moves = MoveHistory::default();
    let before = bout.log().to_vec();
    play_remembering(&mut bout, &mut moves, &[click(1), click(1)]);
    assert_eq!(moves.take_back(&mut bout), Ok(()));
    assert_eq!(bout.log(), before);

    play_remembering(&mut bout, &mut moves, &[click(5), click(5)]);
    assert_eq!(moves.take_back(&mut bout), Err("A die has been rolled since that move"));
}

#[test]
fn rest_picks_something_useful_that_counts_as_a_rest() {
    let rest_at = |gap| play(&mut facing_off(gap), &[Order::Pick(ManeuverOption::Rest)]).0;
    assert_eq!([rest_at(1), rest_at(6)], [ManeuverKind::AllOutDefence, ManeuverKind::Evaluate]);
}

#[test]
fn the_card_for_an_attack_gives_the_engines_odds_and_the_cost_in_fatigue() {
    let bout = facing_off(1);
    let view = bout.view();
    let question = bout.engine().question().unwrap();
    let Ok(Some(Choice::Act(action))) = choice_from(&bout, &[click(1)]) else { panic!() };
    let lands = view.preview(view.fighter(question.who()), &action).unwrap().attack.unwrap().lands;
    let (_, card) =
        AvailableOrders::new(&view, question, &OrderState::default(), Some(Hex::new(1, 0)), false)
            .preview
            .unwrap();
    assert_eq!((card.title.as_str(), card.chance), ("Sword at Bob", Some(lands)));
    assert_eq!(card.costs[0].text, "17% to fall to d4 (−1 to attacks)");
}

/// Whatever the AI leads a player into, each button is legal or says why not, and one is legal.
#[test]
fn what_is_offered_is_legal_in_every_scenario() {
    let library = Library::standard();
    let rules = ["both", "action-points", "stamina-brutal"].into_iter().cycle();
    let mut listings = library.list(FileKind::Scenario);
    listings.retain(|listing| {
        library.scenario(listing.name).unwrap().matchup().unwrap().setup.host() == Host::ThreeD6
    });
    for (listing, rules) in listings.into_iter().zip(rules) {
        let design = library.scenario(listing.name).unwrap().with_rules(&library, rules).unwrap();
        let mut bout = Playthrough::new(design, 5, 0).unwrap();
        while let Some(question) = bout.engine().question().filter(|_| bout.position() < 80) {
            let view = bout.engine().view();
            let with_menu = OrderState { is_menu_open: true, ..OrderState::default() };
            let available = AvailableOrders::new(&view, question, &with_menu, None, false);
            let mut legal = 0;
            let buttons = available.buttons.iter().chain(&available.others).chain(&available.menu);
            for button in buttons.filter(|button| button.refusal.is_none()) {
                let mut state = OrderState::default();
                let choice =
                    (0..2).find_map(|_| state.apply(button.order(), &view, question).unwrap());
                if let Some(choice) = choice {
                    assert_eq!(view.check(&choice), Ok(()), "{} in {}", button.label, listing.name);
                    legal += 1;
                }
            }
            assert!(legal > 0, "nothing to do in {}", listing.name);
            drop(view);
            bout.step();
        }
    }
}

#[test]
fn a_house_rule_has_its_price_on_the_card_and_a_button_for_each_option() {
    let library = Library::standard();
    let design = facing_off(1).design().with_rules(&library, "house-action-points").unwrap();
    let mut bout = CurrentBout(Playthrough::new(design, 1, 0).unwrap());
    let orders = |bout: &CurrentBout| {
        let view = bout.view();
        let question = bout.engine().question().unwrap();
        AvailableOrders::new(&view, question, &OrderState::default(), Some(Hex::new(1, 0)), false)
    };
    let fresh = orders(&bout);
    assert_eq!(fresh.preview.as_ref().unwrap().1.costs[0].text, "Costs 1 of his 12 points");
    assert_eq!(
        (&*fresh.toggles[0].label, fresh.toggles[0].refusal),
        ("Burn fp", Some(Refusal::NothingToGain))
    );

    play(&mut bout, &[click(1)]);
    while !matches!(bout.engine().question(), Some(crate::combat::Question::Maneuver(_)))
        && bout.step()
    {}
    let tired = orders(&bout);
    let lines: Vec<_> =
        tired.toggles[0].card.as_ref().unwrap().costs.iter().map(|line| &*line.text).collect();
    assert_eq!(lines, ["Points up to 12", "Costs 1 FP"]);
    assert!(matches!(choice_from(&bout, &[tired.toggles[0].order()]), Ok(Some(Choice::Use(_)))));
}

#[test]
fn a_tired_fighter_is_shown_that_resting_makes_his_next_attack_likelier() {
    let mut design = facing_off(1).design().clone();
    design.set("stamina.drop_on", "6").unwrap();
    design.set("fighters.Bob.attacks.1.skill", "3").unwrap();
    let mut bout = CurrentBout(Playthrough::new(design, 1, 0).unwrap());
    play(&mut bout, &[click(1)]);
    let view = bout.view();
    let question = bout.engine().question().unwrap();
    let available = AvailableOrders::new(&view, question, &OrderState::default(), None, false);
    let [attack, rest] = &available.buttons[..] else { panic!() };
    assert_eq!([&*attack.label, &*rest.label], ["Attack Bob", "Rest and defend"]);
    // At a d4 that falls on every roll, another attack would leave her spent.
    assert_eq!(attack.lines[1].text, "Next turn’s attack: about 0%");
    assert_eq!(rest.lines[0].text, "Back up to d6");
    let after_rest: f32 =
        rest.lines[1].text.trim_matches(|letter: char| !letter.is_ascii_digit()).parse().unwrap();
    assert!(after_rest > attack.chance.unwrap() * 100.0 + 1.0);
}

#[test]
fn the_defence_that_is_lit_is_the_likeliest_that_costs_no_fp() {
    let library = Library::standard();
    let design = library.scenario("champion").unwrap().with_rules(&library, "by-the-book").unwrap();
    let mut bout = Playthrough::new(design, 1, 0).unwrap();
    let mut retreats = 0;
    while let Some(question) = bout.engine().question() {
        let view = bout.engine().view();
        let available = AvailableOrders::new(&view, question, &OrderState::default(), None, false);
        if let Order::Answer(Choice::Defend(Some(lit))) = available.confirm {
            let is_free = |button: &&OrderButton| !matches!(button.order, Order::Answer(Choice::Defend(Some(button))) if button.effort);
            let best = available
                .all()
                .filter(is_free)
                .filter_map(|button| button.chance)
                .fold(0.0, f32::max);
            assert!(
                !lit.effort
                    && available.buttons[0].is_lit
                    && available.buttons[0].chance == Some(best)
            );
            retreats += usize::from(lit.retreat.is_some());
        }
        drop(view);
        bout.step();
    }
    assert!(retreats > 0);
}

#[test]
fn one_who_must_get_away_is_offered_a_run_and_a_walk_towards_the_exit() {
    let chase = Library::challenges().find(|challenge| challenge.name.contains("lion")).unwrap();
    let design = Library::standard().scenario_from_text(chase.text).unwrap();
    let mut bout = CurrentBout(Playthrough::new(design, 1, 0).unwrap());
    while bout.setup().name_of(bout.engine().question().unwrap().who()) != "Fi Tor"
        || !matches!(bout.engine().question(), Some(crate::combat::Question::Maneuver(_)))
    {
        bout.0.step();
    }
    let view = bout.view();
    let question = bout.engine().question().unwrap();
    let available = AvailableOrders::new(&view, question, &OrderState::default(), None, false);
    let me = view.fighter(question.who());
    let [run, walk] = [0, 1].map(|at| match available.buttons[at].order() {
        Order::Answer(Choice::Act(action)) => {
            view.check_action(me, &action).unwrap().1.hex.x - me.pose.hex.x
        }
        order => panic!("{order:?}"),
    });
    assert_eq!(available.buttons[1].lines[0].text, "Does not tire him");
    assert!(run > walk && walk > 0, "{run} and {walk} hexes to the east");
}
