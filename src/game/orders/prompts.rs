//! The buttons for when a blow would hit, or a fatigue rule asks a question of its own.

use bevy::prelude::*;

use super::button::{OrderBar, OrderButton};
use super::cost_lines::FatigueCostLine;
use super::preview_card::PreviewCard;
use super::state::{Order, OrderState};
use crate::board::Facing;
use crate::combat::{
    BlowHarm, BoutView, Choice, Defence, DefenceKind, Dilemma, Fighter, IncomingBlow,
};
use crate::dice::signed;
use crate::game::input::InputAction;
use crate::game::ui::{percent, theme};
use crate::table::{FatigueState, listed};

/// The last of the number keys, which no defence reaches. It is the same however many there are.
const TAKE_IT: InputAction = InputAction::Option(9);

/// Every legal defence, with extra effort or without, the likeliest first.
pub fn ranked_defences(
    view: &BoutView,
    blow: &IncomingBlow,
    way_back: Option<Facing>,
    effort: bool,
) -> Vec<Defence> {
    let me = view.fighter(blow.target);
    let ways = [None].into_iter().chain(way_back.map(Some));
    let all =
        ways.flat_map(|retreat| DefenceKind::ALL.map(|kind| Defence { kind, retreat, effort }));
    let mut legal: Vec<_> =
        all.filter(|&defence| view.check_defence(blow, defence).is_ok()).collect();
    legal.sort_by_key(|&defence| {
        me.defence_target::<i32>(blow, defence).map_or(0, |target| -target)
    });
    legal
}

/// Each defence is offered whole. The large buttons are the likeliest, the likeliest that holds
/// his ground, the likeliest for extra effort, and taking the blow.
pub fn defence_bar(view: &BoutView, blow: &IncomingBlow, state: &OrderState) -> OrderBar {
    let me = view.fighter(blow.target);
    let ranked = |effort| ranked_defences(view, blow, state.way_back(view, blow), effort);
    let mut rest = ranked(false);
    let mut main = Vec::new();
    main.extend(rest.first().copied());
    main.extend(
        rest.iter()
            .find(|defence| defence.retreat.is_none())
            .filter(|defence| !main.contains(defence))
            .copied(),
    );
    rest.retain(|defence| !main.contains(defence));
    main.extend(ranked(true).first());

    let (harm, no_defence) = taking_the_blow(view, blow);
    let mut buttons: Vec<_> =
        main.into_iter().map(|defence| defence_button(me, blow, defence)).collect();
    let with_odds = |button: OrderButton| OrderButton {
        label: format!("{} {}", button.label, percent(button.chance.unwrap_or_default().into())),
        ..button
    };
    let mut others: Vec<_> =
        rest.into_iter().map(|defence| with_odds(defence_button(me, blow, defence))).collect();
    for (number, button) in (0..).zip(buttons.iter_mut().chain(&mut others)) {
        button.input = Some(InputAction::Option(number));
    }
    buttons.push(no_defence);
    let always =
        OrderButton::new(InputAction::StandingOrder, "Always defend for me", Order::StopAsking)
            .with_note("Stop asking. He then defends as the AI does, giving ground and all.");
    let hint = format!(
        "{}’s blow will land on {} for {harm}",
        view.setup.name_of(blow.attacker),
        me.sheet.name
    );
    OrderBar { hint, buttons, others, toggles: vec![always], ..default() }
}

fn defence_button(me: &Fighter, blow: &IncomingBlow, defence: Defence) -> OrderButton {
    let card = PreviewCard::of_defence(me, blow, defence);
    OrderButton {
        label: card.title.clone(),
        chance: card.chance,
        lines: card.costs.clone(),
        card: Some(card),
        order: Order::Answer(Choice::Defend(Some(defence))),
        ..default()
    }
}

/// The harm to expect, in words, and the button that accepts it.
fn taking_the_blow(view: &BoutView, blow: &IncomingBlow) -> (String, OrderButton) {
    let me = view.fighter(blow.target);
    let is_for_touches = view.setup.victory.touches.is_some();
    let BlowHarm { mean_injury, mean_soaked, drops } = blow.harm_to(me);
    let soaking = me.table.tracks.iter().filter(|track| track.soaks);
    let soaking = listed(soaking.map(|track| track.title.to_lowercase()), "or");
    let is_soaking_by_choice = me.table.soak_left_by_choice(&me.stamina.levels) > 0;
    let harm = match mean_injury {
        _ if is_for_touches => "a touch".to_owned(),
        _ if is_soaking_by_choice && mean_soaked >= 0.5 => {
            format!("about {:.0} HP before he soaks any", mean_injury + mean_soaked)
        }
        ..0.5 if mean_soaked >= 0.5 => format!("about {mean_soaked:.0} of his {soaking}"),
        ..0.5 => "little or no harm".to_owned(),
        _ if mean_soaked >= 0.5 => {
            format!("about {mean_soaked:.0} of his {soaking} and {mean_injury:.0} HP")
        }
        _ => format!("about {mean_injury:.0} HP"),
    };
    let risk = (drops > 0.0 && me.hp() > 0 && !is_for_touches)
        .then(|| format!("{} to leave him at 0 HP", percent(drops.into())));
    let lines = [FatigueCostLine::plain(format!("No roll, and {harm}"), theme::MUTED)].into_iter();
    let lines = lines.chain(risk.map(|risk| FatigueCostLine::plain(risk, theme::SPENT))).collect();
    let button = OrderButton {
        input: Some(TAKE_IT),
        label: "Take it".into(),
        lines,
        order: Order::Answer(Choice::Defend(None)),
        ..default()
    };
    let bonus = if blow.bonus == 0 { String::new() } else { format!(" {}", signed(blow.bonus)) };
    (
        harm,
        button.with_note(format!(
            "He is spared the effort of a defence. The blow does {}{bonus}, less his DR of {}.",
            blow.damage,
            blow.damage.divisor.of(me.sheet.dr)
        )),
    )
}

pub fn dilemma_bar(view: &BoutView, dilemma: &Dilemma) -> OrderBar {
    let me = view.fighter(dilemma.who);
    let buttons = (0..=u8::MAX).zip(&dilemma.alternatives).map(|(number, alternative)| {
        let paid =
            me.fatigue_at(&FatigueState { fp: me.fp() - alternative.fp, ..me.fatigue_state() });
        let after = me.with_fatigue(&paid);
        let consequences = [
            (alternative.fp > 0)
                .then(|| format!("Leaves him {} of {} FP.", after.fp(), me.sheet.fp)),
            (after.fp_penalty() < me.fp_penalty())
                .then(|| format!("That makes it {} to most rolls.", signed(after.fp_penalty()))),
            (after.movement() < me.movement()).then(|| "It halves his Move and Dodge.".to_owned()),
            (alternative.idle_turns > 0.0)
                .then(|| format!("Turns with no attack, to clear it: {}.", alternative.idle_turns)),
            (alternative.minutes > 0.0)
                .then(|| format!("Minutes of rest used up: {}.", alternative.minutes)),
        ];
        let order = Order::Answer(Choice::Pick(number.into()));
        let lines = consequences
            .into_iter()
            .flatten()
            .map(|text| FatigueCostLine::plain(text, theme::MUTED))
            .collect();
        OrderButton { lines, ..OrderButton::numbered(number, &alternative.label, order) }
    });
    let label = "Always let the AI weigh it";
    let always = OrderButton::new(InputAction::StandingOrder, label, Order::StopAsking)
        .with_note("Stop asking. Under Players you can also always pay, or always rest.");
    let hint = format!("{} {}", me.sheet.name, dilemma.prompt);
    OrderBar { hint, buttons: buttons.collect(), toggles: vec![always], ..default() }
}
