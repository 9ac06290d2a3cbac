//! The buttons for a fighter's own turn, and the preview of a click on the board.

use super::attack_or_rest::attack_and_rest;
use super::button::{OrderBar, OrderButton};
use super::maneuver_button::maneuver_button;
use super::option_buttons::option_buttons;
use super::state::{Order, most_deceptive};
use super::{maneuver_option::ManeuverOption, planner::TurnPlanner, preview_card::PreviewCard};
use crate::combat::{Choice, Maneuver, Refusal};
use crate::game::input::InputAction;
use crate::{board::Hex, dice::signed};

/// The options of a house rule that fit in the bar. All of them are in the More menu.
const OPTIONS_IN_THE_BAR: usize = 2;
/// The number key of the first, after those of the three toggles.
const FIRST_OPTION_KEY: u8 = 3;

pub fn turn_bar(
    planner: TurnPlanner,
    focus: Option<Hex>,
    is_menu_open: bool,
    can_take_back: bool,
) -> OrderBar {
    let TurnPlanner { me, draft, .. } = planner;
    let movement = if me.is_prone() { ManeuverOption::StandUp } else { ManeuverOption::Move };
    let usual = [
        (InputAction::Move, movement),
        (InputAction::Evaluate, ManeuverOption::Evaluate),
        (InputAction::Wait, ManeuverOption::Wait),
    ];
    let buttons = attack_and_rest(planner, focus);
    let mut others: Vec<_> = usual
        .iter()
        .filter(|&&(input, _)| buttons.iter().all(|button| button.input != Some(input)))
        .map(|&(input, option)| maneuver_button(planner, option, Some(input)))
        .collect();
    let is_in_menu = draft.option != ManeuverOption::Attack
        && usual.iter().all(|&(_, option)| option != draft.option);
    others.push(
        OrderButton::new(InputAction::More, "More", Order::ToggleMenu)
            .lit(is_menu_open || is_in_menu),
    );
    let options = option_buttons(planner.view, me, |chosen| {
        planner.at_nearest_legal_hex(Maneuver::Use(chosen)).map(Choice::Act)
    });
    let mut menu = Vec::new();
    if is_menu_open {
        let maneuvers = ManeuverOption::in_more_menu(me)
            .into_iter()
            .map(|maneuver| maneuver_button(planner, maneuver, None));
        let rows = (0..=u8::MAX).zip(options.iter().flatten().cloned().chain(maneuvers));
        menu.extend(rows.map(|(row, button)| OrderButton {
            input: (row < 9).then_some(InputAction::Option(row)),
            ..button.lit(false)
        }));
    }
    let in_the_bar = options.into_iter().filter_map(|buttons| buttons.into_iter().next());
    let in_the_bar = (FIRST_OPTION_KEY..)
        .zip(in_the_bar.take(OPTIONS_IN_THE_BAR).filter(|_| draft.destination.is_none()));
    let in_the_bar = in_the_bar
        .map(|(key, button)| OrderButton { input: Some(InputAction::Option(key)), ..button });
    let toggles = in_the_bar.chain(turn_toggles(planner, can_take_back)).collect();
    OrderBar { hint: turn_hint(planner), buttons, others, toggles, menu, ..OrderBar::default() }
}

pub fn hex_preview(planner: TurnPlanner, hex: Hex) -> Option<PreviewCard> {
    let TurnPlanner { view, me, draft } = planner;
    match (planner.click_on(hex), view.occupant(hex)) {
        (Ok(action), Some(foe)) if action.maneuver == Maneuver::Move && foe.id != me.id => {
            let title = format!("Close in on {}", foe.sheet.name);
            Some(PreviewCard { title, ..PreviewCard::of_action(view, me, &action) })
        }
        (Ok(action), Some(_)) if action.maneuver == Maneuver::Move => {
            draft.destination.map(|_| PreviewCard::of_action(view, me, &action))
        }
        (Ok(action), _) => Some(PreviewCard::of_action(view, me, &action)),
        (Err(Refusal::Occupied), _) | (Err(Refusal::TooFar | Refusal::Blocked), None) => None,
        (Err(refusal), other) => {
            let title = other.map_or("Move", |other| &other.sheet.name);
            Some(PreviewCard::plain(title, format!("{refusal}.")))
        }
    }
}

fn turn_hint(TurnPlanner { me, draft, .. }: TurnPlanner) -> String {
    match draft.option {
        _ if draft.destination.is_some() => {
            "Pick the hex again to go there, or pick a foe or a maneuver to add.".to_owned()
        }
        _ if me.must_rest => {
            format!("{} must rest, unless he takes an option below.", me.sheet.name)
        }
        ManeuverOption::Attack if !me.is_fit_to_attack() => {
            format!("{} has too little breath to attack.", me.sheet.name)
        }
        _ if me.effects().must_idle => {
            format!("{} is serving a rest: Rest, Evaluate or Wait.", me.sheet.name)
        }
        ManeuverOption::Attack => {
            format!("{}'s turn. Pick a foe to attack, or a hex to move.", me.sheet.name)
        }
        ManeuverOption::Move => {
            "Pick a hex inside the line. The way there turns yellow where it becomes a run."
                .to_owned()
        }
        option => format!("{}: pick a target.", option.title(me)),
    }
}

fn turn_toggles(
    TurnPlanner { me, draft, .. }: TurnPlanner,
    can_take_back: bool,
) -> Vec<OrderButton> {
    if draft.destination.is_some() {
        return vec![
            OrderButton::new(InputAction::TurnLeft, "Face left", Order::Turn(-1)),
            OrderButton::new(InputAction::TurnRight, "Face right", Order::Turn(1)),
            OrderButton::new(InputAction::Cancel, "Cancel", Order::Cancel),
        ];
    }
    let bonus = me.rules.fp.effort_damage;
    let effort = OrderButton::numbered(0, "Extra effort", Order::ToggleEffort)
        .lit(draft.effort)
        .with_note(format!(
            "{} FP for {} to a plain Attack's damage.",
            me.rules.fp.effort_cost,
            signed(bonus)
        ))
        .disabled_by((!draft.effort && !me.sheet.tires()).then_some(Refusal::NoEffort));
    // Under rules with no extra effort there is no toggle, unless it was left on and has to be switched off.
    let mut toggles = Vec::from_iter((bonus > 0 || draft.effort).then_some(effort));
    if most_deceptive(me) > 0 {
        let points = draft.deceptive.map_or_else(|| "best".to_owned(), |points| points.to_string());
        let button = OrderButton::numbered(1, format!("Deceptive: {points}"), Order::MoreDeceptive);
        let cost = signed(-me.rules.combat.deceptive_cost);
        let note = format!(
            "Each point is {cost} to hit and −1 to the foe's defence. \
             “Best” takes the likeliest to land."
        );
        toggles.push(button.lit(draft.deceptive.is_some()).with_note(note));
    }
    if me.sheet.attacks.len() > 1 {
        let name = draft.weapon.map_or("any", |weapon| &me.weapon(weapon).name);
        let button = OrderButton::numbered(2, format!("Weapon: {name}"), Order::NextWeapon);
        let note = "With “any”, he uses the first of his weapons that can reach.";
        toggles.push(button.lit(draft.weapon.is_some()).with_note(note));
    }
    toggles.push(if can_take_back {
        OrderButton::new(InputAction::TakeBack, "Take back", Order::TakeBack)
            .with_note("A move can be taken back until a die is rolled.")
    } else {
        OrderButton::new(InputAction::Suggest, "AI's pick", Order::Delegate)
            .with_note("Let his doctrine play this one turn.")
    });
    toggles
}
