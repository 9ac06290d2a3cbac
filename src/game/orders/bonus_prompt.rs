//! The buttons for when he can pay for a bonus to a roll.

use bevy::prelude::default;

use super::button::{OrderBar, OrderButton};
use super::cost_lines::{FatigueCostLine, changes};
use super::d20_card::hits_on;
use super::{preview_card::PreviewCard, state::Order};
use crate::combat::{BonusOffer, BoutView, Choice, Fighter, Purchase, Stake, shortfall};
use crate::dice::signed;
use crate::game::input::InputAction;
use crate::game::ui::theme;
use crate::table::key_as_title;

pub fn bonus_bar(view: &BoutView, offer: &BonusOffer) -> OrderBar {
    let me = view.fighter(offer.who());
    let mut buttons: Vec<_> = (0..=u8::MAX)
        .zip(&offer.purchases)
        .map(|(place, &purchase)| purchase_button(me, offer, place, purchase))
        .collect();
    buttons.push(declining_button(offer));
    let never = OrderButton::new(
        InputAction::StandingOrder,
        "Never pay, and stop asking",
        Order::StopAsking,
    )
    .with_note("Under Players you can also always pay, or let the AI weigh it.");
    OrderBar { hint: hint(view, offer), buttons, toggles: vec![never], ..default() }
}

fn hint(view: &BoutView, offer: &BonusOffer) -> String {
    let name = |who| view.setup.name_of(who);
    let me = view.fighter(offer.who());
    let act = match offer.stake() {
        Stake::Attack(blow) => format!("attack on {}", name(blow.target)),
        Stake::Defence(_, defence) => defence.kind.name().to_owned(),
        Stake::Feint { foe } => format!("feint at {}", name(foe)),
        Stake::Spell { spell, .. } => me.sheet.spells[usize::from(spell)].name.clone(),
        Stake::Hit(hit) => format!("attack on {}", name(hit.strike.target)),
    };
    let is_d20 = matches!(offer.stake(), Stake::Hit(_));
    let how_it_stands = match offer.thrown() {
        Some(roll) if is_d20 => {
            format!("misses by {}", shortfall(roll).unwrap_or_default())
        }
        None if is_d20 => hits_on(offer.target()).to_lowercase(),
        Some(roll) => format!(
            "rolled {} against {}: short by {}",
            roll.total(),
            roll.target,
            shortfall(roll).unwrap_or_default()
        ),
        None => format!("needs {} or less", offer.target()),
    };
    format!("{}’s {act} {how_it_stands}", me.sheet.name)
}

fn purchase_button(me: &Fighter, offer: &BonusOffer, place: u8, purchase: Purchase) -> OrderButton {
    let name = me.option(purchase.option).map(|option| key_as_title(&option.transition.name));
    let label = format!("{} for {}", name.unwrap_or_default(), signed(purchase.bonus));
    let mut lines = changes(me, &me.forecast_purchase(purchase), 0);
    let uses = me.option(purchase.option).and_then(|option| option.uses);
    lines.extend(
        uses.map(|uses| plain(format!("Uses left in this fight: {}", me.fatigue_state()[uses]))),
    );
    if purchase.after {
        lines.push(plain(outcome_in_words(offer.stake(), true)));
    }
    let card = PreviewCard { title: label.clone(), costs: lines.clone(), ..default() };
    OrderButton {
        // The button itself has room for two lines.
        card: (lines.len() > 2).then_some(card),
        chance: (!purchase.after).then(|| offer.chance_with(purchase.bonus)),
        lines,
        ..OrderButton::numbered(place, label, Order::Answer(Choice::Buy(Some(place.into()))))
    }
}

fn declining_button(offer: &BonusOffer) -> OrderButton {
    let place = offer.purchases.len() as u8;
    let button = |label| OrderButton::numbered(place, label, Order::Answer(Choice::Buy(None)));
    if offer.thrown().is_some() {
        OrderButton {
            lines: vec![plain(outcome_in_words(offer.stake(), false))],
            ..button("Let it fail")
        }
    } else {
        OrderButton {
            chance: Some(offer.chance_with(0)),
            lines: vec![plain("Costs nothing more")],
            ..button("Roll as it is")
        }
    }
}

fn plain(text: impl Into<String>) -> FatigueCostLine {
    FatigueCostLine::plain(text, theme::MUTED)
}

fn outcome_in_words(stake: Stake, succeeds: bool) -> &'static str {
    match (stake, succeeds) {
        (Stake::Attack(_), true) => "It hits, unless the foe defends",
        (Stake::Hit(_), true) => "It hits",
        (Stake::Attack(_) | Stake::Hit(_), false) => "It misses",
        (Stake::Defence(..), true) => "The blow is stopped",
        (Stake::Defence(..), false) => "The blow lands",
        (Stake::Feint { .. }, true) => "It only just succeeds",
        (Stake::Feint { .. }, false) => "It fools nobody",
        (Stake::Spell { .. }, true) => "It works",
        (Stake::Spell { .. }, false) => "It fizzles",
    }
}
