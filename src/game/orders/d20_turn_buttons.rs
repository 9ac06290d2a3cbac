//! The buttons for a d20 turn, and the preview of a click on the board.

use bevy::prelude::default;

use super::button::{OrderBar, OrderButton};
use super::cost_lines::FatigueCostLine;
use super::d20_card::{card_of_plan, weapons_in_words};
use super::d20_plan::Plan;
use super::d20_planner::{ActPlanner, Means};
use super::d20_words::feet;
use super::option_buttons::option_buttons;
use super::{preview_card::PreviewCard, state::Order, state::OrderState};
use crate::board::Hex;
use crate::combat::d20::{Act, BasicAction, PartOfTurn};
use crate::combat::{Choice, Refusal};
use crate::game::input::InputAction;
use crate::game::ui::theme;

const NUMBER_KEYS: u8 = 10;

pub fn d20_turn_bar(
    planner: ActPlanner,
    state: &OrderState,
    focus: Option<Hex>,
    can_take_back: bool,
) -> OrderBar {
    let end_turn = end_turn_button(planner);
    let (second, mut others) = match dodge_and_rest_button(planner) {
        Some(rest) => (rest, vec![end_turn]),
        None => (end_turn.lit(!planner.can_attack()), Vec::new()),
    };
    let mut choices = numbered_buttons(planner);
    choices.extend(basic_buttons(planner));
    let mut menu = Vec::new();
    if state.is_on_phone {
        let more = OrderButton::new(InputAction::More, "Actions", Order::ToggleMenu);
        others.push(more.lit(state.is_menu_open));
        menu.extend(choices.into_iter().filter(|_| state.is_menu_open));
    } else {
        others.splice(..0, choices);
    }
    OrderBar {
        left_of_turn: left_of_turn(planner),
        hint: hint(planner, state.is_on_phone),
        buttons: vec![main_button(planner, focus), second],
        others,
        toggles: toggles(planner, can_take_back),
        menu,
    }
}

pub fn d20_hex_preview(planner: ActPlanner, hex: Hex) -> Option<PreviewCard> {
    let ActPlanner { view, me, .. } = planner;
    match (planner.click_on(hex), planner.fighter_at(hex)) {
        (Ok(plan), Some(foe)) if matches!(plan.main_act(), Some(Act::Move(_))) => {
            let title = format!("Close in on {}", foe.sheet.name);
            Some(PreviewCard { title, ..card_of_plan(view, me, &plan) })
        }
        (Ok(plan), _) => Some(card_of_plan(view, me, &plan)),
        (Err(Refusal::Occupied), _) | (Err(Refusal::NoMovementLeft | Refusal::Blocked), None) => {
            None
        }
        (Err(refusal), other) => {
            let feature = planner.picked_feature().map(|feature| &feature.name);
            let title = other.map(|other| &other.sheet.name).or(feature);
            Some(PreviewCard::plain(title.map_or("Move", String::as_str), format!("{refusal}.")))
        }
    }
}

/// The bonus action is named only for one who has a use for it.
fn left_of_turn(planner: ActPlanner) -> String {
    let me = planner.me;
    let creature = me.creature();
    let has_use_for_bonus = me.creature_state.turn.bonus_attack.is_some()
        || creature.features.iter().any(|feature| feature.takes == PartOfTurn::BonusAction)
        || me.traits_in_force().any(|own| !own.bonus_actions.is_empty());
    let parts = [
        planner.has_attack_left().then(|| "Another attack".to_owned()),
        me.has_left(PartOfTurn::Action).then(|| "Action".to_owned()),
        (has_use_for_bonus && me.has_left(PartOfTurn::BonusAction))
            .then(|| "Bonus action".to_owned()),
        Some(feet(me.movement_left())),
    ];
    parts.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}

fn hint(planner: ActPlanner, is_brief: bool) -> String {
    let me = planner.me;
    let name = &me.sheet.name;
    match planner.picked_feature() {
        _ if me.must_rest || me.is_stunned() => {
            format!("{name} must rest, unless he takes an option below.")
        }
        Some(feature) if feature.area.is_some() => format!("{}: pick a hex.", feature.name),
        Some(feature) => format!("{}: pick a target.", feature.name),
        None if !me.is_fit_to_attack() => format!("{name} has too little breath to attack."),
        None if is_brief => format!("{name}'s turn"),
        None if planner.can_attack() => {
            format!("{name}'s turn. Pick a foe to attack, or a hex to move.")
        }
        None if me.movement_left() > 0 => format!("{name} may still move, or end his turn."),
        None => format!("{name} can end his turn."),
    }
}

fn plan_button(
    planner: ActPlanner,
    input: InputAction,
    label: impl Into<String>,
    plan: Result<Plan, Refusal>,
) -> OrderButton {
    let button = OrderButton::new(input, label, Order::Confirm);
    match plan {
        Ok(plan) => {
            let card = card_of_plan(planner.view, planner.me, &plan);
            OrderButton {
                chance: card.chance,
                lines: card.costs.iter().take(1).cloned().collect(),
                card: Some(card),
                order: Order::Do(plan.acts),
                ..button
            }
        }
        Err(refusal) => {
            let lines = vec![FatigueCostLine::plain(refusal.to_string(), theme::FAINT)];
            OrderButton { lines, ..button.disabled_by(Some(refusal)) }
        }
    }
}

/// What he has picked, or else an attack: at `focus` if that is a target, and otherwise on the likeliest.
fn main_button(planner: ActPlanner, focus: Option<Hex>) -> OrderButton {
    let ActPlanner { view, me, .. } = planner;
    let feature = planner.picked_feature();
    let is_area = feature.is_some_and(|feature| feature.area.is_some());
    let aimed = focus.filter(|hex| is_area || planner.targets().contains(hex));
    let plan = match aimed.and_then(|hex| planner.click_on(hex).ok()) {
        _ if !planner.can_attack() => Err(Refusal::NoActionLeft),
        Some(plan) => Ok(plan),
        None => planner.likeliest().map(|(_, plan)| plan),
    };
    let Ok(legal) = &plan else {
        let label = feature.map_or("Attack", |feature| &feature.name);
        return plan_button(planner, InputAction::Attack, label, plan);
    };
    let damage = format!("about {:.0} damage", legal.mean_damage);
    let (label, gist) = match legal.main_act() {
        Some(&Act::Attack { target, .. }) => (
            format!("Attack {}", view.setup.name_of(target)),
            format!("{}: {damage}", weapons_in_words(me, legal)),
        ),
        Some(Act::Use { .. }) if legal.mean_damage > 0.0 => {
            (card_of_plan(view, me, legal).title, format!("In all, {damage}"))
        }
        Some(Act::Use { .. }) => (card_of_plan(view, me, legal).title, String::new()),
        _ => ("Close in".to_owned(), format!("Moves {}", feet(legal.path.len() as i32 - 1))),
    };
    with_line(plan_button(planner, InputAction::Attack, label, plan), gist).lit(true)
}

fn with_line(mut button: OrderButton, words: impl Into<String>) -> OrderButton {
    let line = FatigueCostLine::plain(words, theme::MUTED);
    button.lines.extend(Some(line).filter(|line| !line.text.is_empty()));
    button
}

/// The other way to spend a turn, for as long as he has his action.
fn dodge_and_rest_button(planner: ActPlanner) -> Option<OrderButton> {
    let me = planner.me;
    let plan = planner.only([Act::Basic(BasicAction::Dodge), Act::EndTurn]).ok()?;
    let is_rest = !me.table.transitions().is_empty() && me.creature_state.rest_so_far().is_some();
    let label = if is_rest { "Dodge and rest" } else { "Dodge and end turn" };
    let mut button = plan_button(planner, InputAction::Rest, label, Ok(plan));
    button.card = button.card.map(|card| PreviewCard { title: label.into(), ..card });
    Some(with_line(button, "Attacks on him have disadvantage"))
}

fn end_turn_button(planner: ActPlanner) -> OrderButton {
    let me = planner.me;
    let button =
        plan_button(planner, InputAction::END_TURN, "End turn", planner.only([Act::EndTurn]));
    match me.creature_state.rest_so_far() {
        _ if me.table.transitions().is_empty() => button,
        Some(_) => with_line(button, "This turn counts as a rest"),
        None => {
            let mut button = button;
            button.lines.retain(|line| line.colour != theme::FRESH);
            with_line(button, "This turn was no rest")
        }
    }
}

/// His weapons if he has a choice of means, his features, and the options of the rule.
fn numbered_buttons(planner: ActPlanner) -> Vec<OrderButton> {
    let ActPlanner { view, me, .. } = planner;
    let creature = me.creature();
    let has_choice =
        creature.attacks.len() > 1 || creature.features.iter().any(|own| own.damage.is_some());
    let attacks = creature.numbered_attacks().filter(|_| has_choice);
    let attacks =
        attacks.map(|(index, attack)| means_button(planner, Means::Attack(index), &attack.name));
    let features = creature.numbered_features();
    let features = features
        .map(|(index, feature)| means_button(planner, Means::Feature(index), &feature.name));
    let options = option_buttons(view, me, |chosen| {
        let act = Act::Option(chosen);
        view.check_act(me, &act).map(|()| Choice::Do(act))
    });
    let all = attacks.chain(features).chain(options.into_iter().flatten());
    let keys =
        (0..NUMBER_KEYS).map(|key| Some(InputAction::Option(key))).chain(std::iter::repeat(None));
    all.zip(keys).map(|(button, input)| OrderButton { input, ..button }).collect()
}

fn means_button(planner: ActPlanner, means: Means, name: &str) -> OrderButton {
    let button =
        OrderButton { label: name.to_owned(), order: Order::PickMeans(means), ..default() };
    let using = planner.using(means);
    match using.likeliest() {
        _ if !using.can_attack() => button.disabled_by(Some(Refusal::NoActionLeft)),
        Ok((_, plan)) if matches!(plan.main_act(), Some(Act::Move(_))) => {
            let is_fit = planner.me.is_fit_to_attack();
            button.disabled_by(Some(if is_fit {
                Refusal::OutOfReach
            } else {
                Refusal::TooTiredToAttack
            }))
        }
        Ok((_, plan)) => {
            let card = Some(card_of_plan(planner.view, planner.me, &plan));
            OrderButton { card, ..button.lit(planner.draft.means == means) }
        }
        Err(refusal) => button.disabled_by(Some(refusal)),
    }
}

fn basic_buttons(planner: ActPlanner) -> Vec<OrderButton> {
    let basic = |input, action: BasicAction| {
        plan_button(planner, input, action.to_string(), planner.only([Act::Basic(action)]))
    };
    let stand_up =
        || plan_button(planner, InputAction::STAND_UP, "Stand up", planner.only([Act::StandUp]));
    let mut buttons = Vec::from_iter(planner.me.is_prone().then(stand_up));
    buttons.extend([
        basic(InputAction::DASH, BasicAction::Dash),
        basic(InputAction::DISENGAGE, BasicAction::Disengage),
        basic(InputAction::Defend, BasicAction::Dodge),
    ]);
    buttons
}

fn toggles(planner: ActPlanner, can_take_back: bool) -> Vec<OrderButton> {
    let ActPlanner { me, draft, .. } = planner;
    let creature = me.creature();
    let has_several_attacks = creature.extra_attacks > 0 || !creature.multiattacks.is_empty();
    let mut toggles = Vec::new();
    match draft.means {
        Means::Feature(index) if planner.slot_for(index) > 0 => {
            let label = format!("Slot: level {}", planner.slot_for(index));
            let button = OrderButton::new(InputAction::VARY, label, Order::NextSlot);
            toggles.push(button.with_note("Goes through the levels of slot that he has for it."));
        }
        Means::Any | Means::Attack(_) if has_several_attacks && planner.can_attack() => {
            let button =
                OrderButton::new(InputAction::VARY, "One attack", Order::ToggleSingleAttack);
            let note = "He stops after one attack, to pick another foe or to move. Otherwise he \
                        makes them all, and stops only if his foe falls.";
            toggles.push(button.lit(draft.is_single_attack).with_note(note));
        }
        _ => {}
    }
    toggles.push(if draft.means != Means::Any {
        OrderButton::new(InputAction::Cancel, "Cancel", Order::Cancel)
    } else if can_take_back {
        OrderButton::new(InputAction::TakeBack, "Take back", Order::TakeBack)
            .with_note("What he does can be taken back until a die is rolled or his turn ends.")
    } else {
        OrderButton::new(InputAction::Suggest, "AI's pick", Order::Delegate)
            .with_note("Let his doctrine play the rest of this turn.")
    });
    toggles
}
