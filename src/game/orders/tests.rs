//! Orders given to the desk, and played by the real engine.

use super::desk::{Desk, Order};
use super::offers::Offers;
use super::tool::Tool;
use crate::board::Hex;
use crate::combat::{Choice, ManeuverKind, Refusal, SideId};
use crate::content::{FileKind, Library};
use crate::game::Session;
use crate::replay::Playthrough;

/// Ann, who has something for every maneuver and acts first, and Bob, `gap` hexes to her east.
fn facing_off(gap: i32) -> Session {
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
    Session::new(Playthrough::new(design, 1, 0).unwrap(), vec![SideId::FIRST])
}

fn say(session: &Session, orders: &[Order]) -> Result<Option<Choice>, Refusal> {
    let (mut desk, view) = (Desk::default(), session.view());
    orders.iter().try_fold(None, |said, order| {
        assert_eq!(said, None, "the choice was made before the last order");
        desk.hear(order.clone(), &view, session.engine().question().unwrap())
    })
}

fn play(session: &mut Session, orders: &[Order]) -> (ManeuverKind, usize) {
    let Ok(Some(Choice::Act(action))) = say(session, orders) else {
        panic!("{orders:?} made no action")
    };
    session.answer(Choice::Act(action.clone())).unwrap();
    while session.is_for_the_ai() {
        session.let_ai_choose();
    }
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
fn a_move_is_pencilled_in_and_then_confirmed_or_made_into_a_charge() {
    assert_eq!(say(&facing_off(4), &[click(3)]), Ok(None));
    assert_eq!(play(&mut facing_off(4), &[click(3), click(3)]), (ManeuverKind::Move, 3));
    assert_eq!(play(&mut facing_off(4), &[click(3), click(4)]), (ManeuverKind::MoveAndAttack, 3));
}

#[test]
fn every_tool_gives_its_maneuver_or_says_why_not() {
    let session = facing_off(1);
    let view = session.view();
    let ann = view.fighter(session.setup().fighter_named("Ann").unwrap());
    let main = [Tool::Attack, Tool::Move, Tool::Rest, Tool::Evaluate, Tool::Wait, Tool::StandUp];
    let mut kinds = std::collections::HashSet::new();
    let mut refusals = Vec::new();
    for tool in Tool::others(ann).into_iter().chain(main) {
        match Desk::default().planner(&view, ann).plan(tool) {
            Ok(action) => {
                assert_eq!(view.check(&Choice::Act(action.clone())), Ok(()));
                kinds.insert(action.maneuver.kind());
            }
            Err(refusal) => refusals.push(refusal),
        }
    }
    assert_eq!(refusals, [Refusal::AlreadyLoaded, Refusal::NotProne]);
    assert_eq!(kinds.len(), 12, "all thirteen maneuvers but Stand up: {kinds:?}");
}

#[test]
fn a_walk_can_be_taken_back_but_not_once_a_die_is_rolled() {
    let mut session = facing_off(9);
    let before = session.log().to_vec();
    play(&mut session, &[click(1), click(1)]);
    assert_eq!(session.take_back(), Ok(()));
    assert_eq!(session.log(), before);

    play(&mut session, &[click(5), click(5)]);
    assert_eq!(session.take_back(), Err("A die has been rolled since that move"));
}

#[test]
fn rest_picks_something_useful_that_counts_as_a_rest() {
    assert_eq!(play(&mut facing_off(1), &[Order::Pick(Tool::Rest)]).0, ManeuverKind::AllOutDefence);
    assert_eq!(play(&mut facing_off(6), &[Order::Pick(Tool::Rest)]).0, ManeuverKind::Evaluate);
}

#[test]
fn the_card_for_an_attack_gives_the_engines_odds_and_the_price_in_breath() {
    let session = facing_off(1);
    let (view, question) = (session.view(), session.engine().question().unwrap());
    let Ok(Some(Choice::Act(action))) = say(&session, &[click(1)]) else { panic!() };
    let lands = view.preview(view.fighter(question.who()), &action).unwrap().attack.unwrap().lands;
    let (_, card) = Offers::new(&view, question, &Desk::default(), Some(Hex::new(1, 0)), false)
        .preview
        .unwrap();
    assert_eq!((card.title.as_str(), card.chance), ("Sword at Bob", Some(lands)));
    assert_eq!(card.prices[0].text, "17% to fall to d4 (−1 to attacks)");
}

/// Whatever the AI leads a player into, each button is legal or says why not, and one is legal.
#[test]
fn what_is_offered_is_legal_in_every_scenario() {
    let library = Library::standard();
    let rules = ["both", "action-points", "stamina-brutal"].into_iter().cycle();
    for (listing, rules) in library.list(FileKind::Scenario).into_iter().zip(rules) {
        let design = library.scenario(listing.name).unwrap().with_rules(&library, rules).unwrap();
        let mut bout = Playthrough::new(design, 5, 0).unwrap();
        while let Some(question) = bout.engine().question().filter(|_| bout.position() < 80) {
            let view = bout.engine().view();
            let offers = Offers::new(
                &view,
                question,
                &Desk { is_menu_open: true, ..Desk::default() },
                None,
                false,
            );
            let mut legal = 0;
            for offer in
                offers.buttons.iter().chain(&offers.menu).filter(|offer| offer.refusal.is_none())
            {
                let mut desk = Desk::default();
                let choice =
                    (0..2).find_map(|_| desk.hear(offer.order(), &view, question).unwrap());
                if let Some(choice) = choice {
                    assert_eq!(view.check(&choice), Ok(()), "{} in {}", offer.label, listing.name);
                    legal += 1;
                }
            }
            assert!(legal > 0, "nothing to do in {}", listing.name);
            drop(view);
            bout.step();
        }
    }
}
