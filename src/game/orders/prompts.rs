//! The buttons for when a blow would hit, or a fatigue rule asks a question of its own.

use bevy::prelude::*;

use super::button::{OrderBar, OrderButton};
use super::preview_card::PreviewCard;
use super::state::{Order, OrderState};
use crate::combat::{Body, BoutView, Choice, DefenceKind, Dilemma, Fighter, IncomingBlow, Refusal};
use crate::dice::signed;
use crate::game::{input::InputAction, ui::percent};

pub fn defence_bar(view: &BoutView, blow: &IncomingBlow, state: &OrderState) -> OrderBar {
    let me = view.fighter(blow.target);
    let defence_button = |(number, kind)| {
        let defence = state.defence(kind);
        let card = PreviewCard::of_defence(me, blow, defence);
        let odds = card.chance.map(|chance| format!("  {}", percent(chance.into())));
        let label = format!("{}{}", card.title, odds.unwrap_or_default());
        let order = Order::Answer(Choice::Defend(Some(defence)));
        let button =
            OrderButton { card: Some(card), ..OrderButton::numbered(number, label, order) };
        button.disabled_by(view.check_defence(blow, defence).err())
    };
    let mut buttons: Vec<_> = (0..).zip(DefenceKind::ALL).map(defence_button).collect();
    let chance =
        |button: &OrderButton| button.card.as_ref().and_then(|card| card.chance).unwrap_or(-1.0);
    let no_defence = OrderButton::numbered(3, "Take the blow", Order::Answer(Choice::Defend(None)));
    buttons.push(no_defence.with_note("No roll, so it costs no breath."));
    let legal = buttons.iter_mut().filter(|button| button.refusal.is_none());
    if let Some(best) = legal.min_by(|a, b| chance(b).total_cmp(&chance(a))) {
        best.is_lit = true;
    }
    let rules = me.rules;
    let no_room = view.retreats(blow).next().is_none().then_some(Refusal::NoRoom);
    let no_retreat = me.may_retreat(blow).err().or(no_room);
    let (effort, bonus) = (state.draft.effort, rules.fp.effort_defence);
    let mut toggles = vec![
        OrderButton::numbered(4, "Retreat", Order::ToggleRetreat)
            .lit(state.retreat.is_some())
            .with_note(format!(
                "Give up a hex, once a turn, for {} to dodge or {} to parry or block. \
                     Click a marked hex to pick the way.",
                signed(rules.combat.retreat_dodge),
                signed(rules.combat.retreat_other)
            ))
            .disabled_by(no_retreat),
    ];
    toggles.extend(OrderButton::extra_effort(me, 5, effort, bonus, "this defence"));
    toggles.push(
        OrderButton::new(InputAction::StandingOrder, "Always my best defence", Order::StopAsking)
            .with_note(
                "Stop asking: he takes his highest defence and stands his ground. \
                     Change it under Players.",
            ),
    );
    let bonus = if blow.bonus == 0 { String::new() } else { format!(" {}", signed(blow.bonus)) };
    let is_for_touches = view.setup.victory.touches.is_some();
    let harm =
        if is_for_touches { "a touch".to_owned() } else { format!("{}{bonus}", blow.damage) };
    let attacker = view.setup.name_of(blow.attacker);
    let hint = format!("{attacker} will hit {} for {harm}. Defend!", me.sheet.name);
    OrderBar { hint, buttons, toggles, menu: Vec::new() }
}

pub fn dilemma_bar(view: &BoutView, dilemma: &Dilemma) -> OrderBar {
    let me = view.fighter(dilemma.who);
    let buttons = (0..=u8::MAX).zip(&dilemma.alternatives).map(|(number, alternative)| {
        let body = Body { fp_lost: me.body.fp_lost + alternative.fp, ..*me.body };
        let after = Fighter { body: &body, ..*me };
        let consequences = [
            (alternative.fp > 0)
                .then(|| format!("Leaves him {} of {} FP.", after.fp(), me.sheet.fp)),
            (after.fp_penalty() < me.fp_penalty())
                .then(|| format!("That makes it {} to most rolls.", signed(after.fp_penalty()))),
            (after.movement() < me.movement()).then(|| "It halves his Move and Dodge.".to_owned()),
            (alternative.idle_turns > 0.0)
                .then(|| format!("Turns of idling until he is free: {}.", alternative.idle_turns)),
            (alternative.minutes > 0.0)
                .then(|| format!("Minutes of rest used up: {}.", alternative.minutes)),
        ];
        let order = Order::Answer(Choice::Pick(number.into()));
        OrderButton::numbered(number, &alternative.label, order)
            .with_note(consequences.into_iter().flatten().collect::<Vec<_>>().join(" "))
    });
    let label = "Always let the AI weigh it";
    let always = OrderButton::new(InputAction::StandingOrder, label, Order::StopAsking)
        .with_note("Stop asking. Under Players you can also always pay, or always rest.");
    let hint = format!("{} {}", me.sheet.name, dilemma.prompt);
    OrderBar { hint, buttons: buttons.collect(), toggles: vec![always], menu: Vec::new() }
}
