//! The large buttons of a turn, side by side: what attacking and resting each give, now and next turn.

use bevy::prelude::default;

use super::cost_lines::FatigueCostLine;
use super::maneuver_button::maneuver_button;
use super::planner::{TurnDraft, TurnPlanner};
use super::{
    button::OrderButton,
    maneuver_option::{ManeuverOption, readying_verb},
    preview_card::PreviewCard,
    state::Order,
};
use crate::board::Hex;
use crate::combat::{Action, Choice, Fighter, Maneuver, Preview, TargetSum, landing_chance};
use crate::game::input::InputAction;
use crate::game::ui::{percent, theme};

/// The attack is on the foe at `focus` if there is one, and otherwise on the likeliest to be hit.
/// One who wins by getting away is offered a run and a walk first.
pub fn attack_and_rest(planner: TurnPlanner, focus: Option<Hex>) -> Vec<OrderButton> {
    let TurnPlanner { view, me, draft } = planner;
    let attacker =
        TurnPlanner { draft: TurnDraft { option: ManeuverOption::Attack, ..draft }, ..planner };
    let pointed_at =
        focus.filter(|&hex| view.occupant(hex).is_some_and(|occupant| occupant.side != me.side));
    let attack = pointed_at
        .and_then(|hex| attacker.click_on(hex).ok())
        .or_else(|| attacker.plan(ManeuverOption::Attack).ok());
    let blow = attack.as_ref().and_then(|action| view.preview(me, action).ok());

    let large =
        |option, input, action: Option<Action>, label: fn(&Fighter, Maneuver) -> &'static str| {
            let button = maneuver_button(planner, option, Some(input));
            let Some(action) = action else {
                let lines =
                    button.refusal.map(|why| FatigueCostLine::plain(why.to_string(), theme::FAINT));
                return OrderButton { lines: lines.into_iter().collect(), ..button };
            };
            let card = PreviewCard::of_action(view, me, &action);
            let target = action
                .maneuver
                .strike()
                .map(|strike| format!(" {}", view.setup.name_of(strike.target)));
            let next_turn = blow
                .as_ref()
                .filter(|_| action.maneuver != Maneuver::Move)
                .and_then(|blow| next_turns_chance(planner, blow, &action));
            let next_turn =
                next_turn.map(|chance| format!("Next turn’s attack: about {}", percent(chance)));
            OrderButton {
                label: format!("{}{}", label(me, action.maneuver), target.unwrap_or_default()),
                chance: card.chance,
                lines: card
                    .costs
                    .iter()
                    .take(if me.chance_to_stay_up() < 1.0 { 2 } else { 1 })
                    .cloned()
                    .chain(next_turn.map(|line| FatigueCostLine::plain(line, theme::MUTED)))
                    .collect(),
                card: Some(card),
                order: Order::Answer(Choice::Act(action)),
                input: Some(input),
                is_lit: button.is_lit,
                ..default()
            }
        };
    let attack = large(ManeuverOption::Attack, InputAction::Attack, attack, attack_label);
    if let [run @ Some(_), walk @ Some(_)] = [true, false].map(|runs| planner.towards_exit(runs)) {
        return vec![
            large(ManeuverOption::Move, InputAction::Move, run, |_, _| "Run for the flags")
                .lit(true),
            large(ManeuverOption::Rest, InputAction::Rest, walk, |_, _| "Walk on"),
            attack.lit(false),
        ];
    }
    let rest = planner.plan(ManeuverOption::Rest).ok();
    vec![attack, large(ManeuverOption::Rest, InputAction::Rest, rest, rest_label)]
}

fn attack_label(me: &Fighter, maneuver: Maneuver) -> &'static str {
    match maneuver {
        Maneuver::Move => "Close in",
        Maneuver::Reload { weapon } => readying_verb(me.weapon(weapon)),
        Maneuver::Draw { .. } => "Change weapons",
        Maneuver::MoveAndAttack(_) => "Charge",
        _ => "Attack",
    }
}

fn rest_label(me: &Fighter, maneuver: Maneuver) -> &'static str {
    let can_tire = !me.table.transitions().is_empty();
    let [resting, plain] = match maneuver {
        Maneuver::AllOutDefence(_) => ["Rest and defend", "Defend"],
        Maneuver::Evaluate(_) => ["Rest and size him up", "Size him up"],
        Maneuver::Aim { .. } => ["Rest and aim", "Aim"],
        Maneuver::Reload { weapon } if me.weapon(weapon).is_missile() => {
            ["Rest and reload", "Reload"]
        }
        Maneuver::Reload { .. } => ["Rest and ready", "Ready"],
        Maneuver::Move => ["Go there"; 2],
        _ => ["Rest", "Hold"],
    };
    if can_tire { resting } else { plain }
}

/// The chance of landing `blow` a turn from now, having done `action` first, if nothing else changes.
fn next_turns_chance(
    TurnPlanner { view, me, .. }: TurnPlanner,
    blow: &Preview,
    action: &Action,
) -> Option<f64> {
    let (roll, odds) = blow.roll.as_ref().zip(blow.attack.as_ref())?;
    let is_evaluating = action.maneuver == Maneuver::Evaluate(odds.blow.target);
    let lapses = |source: &str| {
        source == "shock" || source == "aim" || (source == "evaluate" && !is_evaluating)
    };
    let lapsing: i32 = roll
        .modifiers
        .iter()
        .filter(|modifier| lapses(&modifier.source))
        .map(|modifier| modifier.value)
        .sum();
    let unhampered = roll.total() - lapsing - me.effects().actions + i32::from(is_evaluating);
    // One who has no defence now will have acted by then, and nothing can be said.
    let defence = Some(odds.defence.as_ref().ok()?.1.total());
    let outcomes = me.forecast(&view.preview(me, action).ok()?.action_cost);
    Some(
        f64::from(blow.stays_up)
            * outcomes.mean(|state| {
                let effects = me.table.effects_at(state);
                if effects.stop_attacks() {
                    0.0
                } else {
                    landing_chance(unhampered + effects.actions, defence).into()
                }
            }),
    )
}
