//! What is offered when a blow would hit, or a fatigue rule asks a question of its own.

use bevy::prelude::*;

use super::card::{Card, capitalised};
use super::desk::{Desk, Order};
use super::offers::{Offer, Offers, effort_chip};
use crate::combat::{Blow, Body, BoutView, Choice, DefenceKind, Dilemma, Fighter, Refusal};
use crate::dice::signed;
use crate::game::input::Input;
use crate::game::widgets::percent;

impl Offers {
    pub(super) fn for_defence(view: &BoutView, blow: &Blow, desk: &Desk) -> Self {
        let me = view.fighter(blow.target);
        let mut buttons: Vec<_> = (0..)
            .zip(DefenceKind::ALL)
            .map(|(number, kind)| {
                let defence = desk.defence(kind);
                let card = Card::of_defence(me, blow, defence);
                let odds = card
                    .chance
                    .map(|chance| format!("  {}", percent(chance.into())))
                    .unwrap_or_default();
                let label = format!("{}{odds}", capitalised(kind.name()));
                let offer = Offer::new(
                    Input::Option(number),
                    label,
                    Order::Answer(Choice::Defend(Some(defence))),
                );
                Offer { card: Some(card), ..offer }.unless(view.check_defence(blow, defence).err())
            })
            .collect();
        let chance =
            |offer: &Offer| offer.card.as_ref().and_then(|card| card.chance).unwrap_or(-1.0);
        buttons.push(
            Offer::new(Input::Option(3), "Take the blow", Order::Answer(Choice::Defend(None)))
                .telling("No roll, so it costs no breath."),
        );
        if let Some(best) = buttons
            .iter_mut()
            .filter(|offer| offer.refusal.is_none())
            .min_by(|a, b| chance(b).total_cmp(&chance(a)))
        {
            best.is_lit = true;
        }
        let rules = me.rules;
        let no_retreat = me.may_retreat(blow).err().or(view
            .retreats(blow)
            .next()
            .is_none()
            .then_some(Refusal::NoRoom));
        let chips = vec![
            Offer::new(Input::Option(4), "Retreat", Order::ToggleRetreat)
                .lit(desk.retreat.is_some())
                .telling(format!(
                    "Give up a hex, once a turn, for {} to dodge or {} to parry or block. \
                     Click a marked hex to pick the way.",
                    signed(rules.combat.retreat_dodge),
                    signed(rules.combat.retreat_other)
                ))
                .unless(no_retreat),
            effort_chip(
                me,
                Input::Option(5),
                desk.draft.effort,
                rules.fp.effort_defence,
                "this defence",
            ),
            Offer::new(Input::StandingOrder, "Always my best defence", Order::Stand).telling(
                "Stop asking: he takes his highest defence and stands his ground. \
                     Change it under Players.",
            ),
        ];
        let bonus =
            if blow.bonus == 0 { String::new() } else { format!(" {}", signed(blow.bonus)) };
        let harm = if view.setup.victory.touches.is_some() {
            "a touch".to_owned()
        } else {
            format!("{}{bonus}", blow.damage)
        };
        let hint = format!(
            "{} will hit {} for {harm}. Defend!",
            view.setup.name_of(blow.attacker),
            me.sheet.name
        );
        Self { hint, is_prompt: true, buttons, chips, ..default() }
    }

    pub(super) fn for_dilemma(view: &BoutView, dilemma: &Dilemma) -> Self {
        let me = view.fighter(dilemma.who);
        let buttons = (0..=u8::MAX).zip(&dilemma.alternatives).map(|(number, alternative)| {
            let body = Body { fp_lost: me.body.fp_lost + alternative.fp, ..*me.body };
            let after = Fighter { body: &body, ..*me };
            let consequences = [
                (alternative.fp > 0)
                    .then(|| format!("Leaves him {} of {} FP.", after.fp(), me.sheet.fp)),
                (after.fp_penalty() < me.fp_penalty()).then(|| {
                    format!("That makes it {} to most rolls.", signed(after.fp_penalty()))
                }),
                (after.movement() < me.movement())
                    .then(|| "It halves his Move and Dodge.".to_owned()),
                (alternative.idle_turns > 0.0).then(|| {
                    format!("Turns of idling until he is free: {}.", alternative.idle_turns)
                }),
                (alternative.minutes > 0.0)
                    .then(|| format!("Minutes of rest used up: {}.", alternative.minutes)),
            ];
            Offer::new(
                Input::Option(number),
                &alternative.label,
                Order::Answer(Choice::Pick(number.into())),
            )
            .telling(consequences.into_iter().flatten().collect::<Vec<_>>().join(" "))
        });
        let always = Offer::new(Input::StandingOrder, "Always let the AI weigh it", Order::Stand)
            .telling("Stop asking. Under Players you can also always pay, or always rest.");
        Self {
            hint: format!("{} {}", me.sheet.name, dilemma.prompt),
            is_prompt: true,
            buttons: buttons.collect(),
            chips: vec![always],
            ..default()
        }
    }
}
