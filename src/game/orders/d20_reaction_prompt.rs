//! The two buttons for when he may use his reaction.

use bevy::prelude::default;

use super::button::{OrderBar, OrderButton};
use super::cost_lines::{FatigueCostLine, changes, fatigue_costs};
use super::{d20_card::add_attack_roll, preview_card::PreviewCard, state::Order};
use crate::combat::d20::{Hit, ReactionOffer, ReactionTrigger, Strike};
use crate::combat::{ActionCost, BoutView, Choice, Exertion};
use crate::game::input::InputAction;
use crate::game::ui::theme;
use crate::table::key_as_title;

pub fn reaction_bar(view: &BoutView, offer: &ReactionOffer) -> OrderBar {
    let (hint, yes, no) = match offer.trigger {
        ReactionTrigger::Opportunity(strike) => opportunity(view, strike),
        ReactionTrigger::Hit(hit, reaction) => against_hit(view, hit, reaction),
    };
    let always =
        OrderButton::new(InputAction::StandingOrder, "Always react for me", Order::StopAsking)
            .with_note("Stop asking. He then uses his reaction as the AI does.");
    OrderBar { hint, buttons: vec![yes, no], toggles: vec![always], ..default() }
}

fn answer(does: bool, label: impl Into<String>, lines: Vec<FatigueCostLine>) -> OrderButton {
    let order = Order::Answer(Choice::React(does));
    OrderButton { lines, ..OrderButton::numbered((!does).into(), label, order) }
}

fn plain(text: impl Into<String>) -> FatigueCostLine {
    FatigueCostLine::plain(text, theme::MUTED)
}

fn opportunity(view: &BoutView, strike: Strike) -> (String, OrderButton, OrderButton) {
    let me = view.fighter(strike.attacker);
    let foe = view.fighter(strike.target);
    let costs = fatigue_costs(me, &ActionCost::of(Exertion::Attack));
    let mut card = PreviewCard { title: "Opportunity attack".into(), costs, ..default() };
    add_attack_roll(&mut card, view, me, foe, strike.with);
    let button = answer(true, &card.title, card.costs.clone());
    (
        format!("{} is leaving {}’s reach", foe.sheet.name, me.sheet.name),
        OrderButton { chance: card.chance, card: Some(card), ..button },
        answer(false, "Let him go", vec![plain("He keeps his reaction")]),
    )
}

fn against_hit(view: &BoutView, hit: Hit, index: u8) -> (String, OrderButton, OrderButton) {
    let Strike { attacker, target, with } = hit.strike;
    let (foe, me) = (view.fighter(attacker), view.fighter(target));
    let reaction = &me.creature().reactions[usize::from(index)];
    let is_turned = !hit.is_critical && reaction.ac_bonus > hit.margin;
    let effect = match (is_turned, reaction.until_his_turn) {
        (true, true) => format!("It misses, and he has +{} AC until his turn", reaction.ac_bonus),
        (true, false) => "It misses".to_owned(),
        (false, _) => "He takes half of the damage".to_owned(),
    };
    let mut lines = vec![FatigueCostLine::plain(effect, theme::FRESH)];
    if let Some(slot) = me.slots_for(reaction.spell_level).find(|&slot| slot > 0) {
        lines.push(plain(format!("Takes a level {slot} slot, of {} left", me.slots_left(slot))));
        lines.extend(changes(me, &me.forecast(&ActionCost::of(Exertion::Spell)), 0));
    }
    let title = key_as_title(&reaction.name);
    let card = PreviewCard { title: title.clone(), costs: lines.clone(), ..default() };

    let traits_used = &foe.creature_state.turn.traits_used;
    let damage = view.damage_of_hit(foe, me, with, hit.edge, traits_used);
    let times = if hit.is_critical { 2.0 } else { 1.0 };
    let mean = damage.map_or(0.0, |(damage, _)| me.mean_damage_taken(&damage, times));
    let verb = if hit.is_critical { "critically hits" } else { "hits" };
    (
        format!("{} {verb} {}", foe.sheet.name, me.sheet.name),
        // The button itself has room for two lines.
        OrderButton { card: (lines.len() > 2).then_some(card), ..answer(true, title, lines) },
        answer(
            false,
            "Take the hit",
            vec![plain(format!("About {mean:.0} of his {} HP", me.hp()))],
        ),
    )
}
