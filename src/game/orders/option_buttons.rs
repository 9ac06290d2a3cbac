//! The buttons for the options that a house rule gives a fighter.

use bevy::prelude::default;

use super::cost_lines::changes;
use super::{button::OrderButton, preview_card::PreviewCard, state::Order};
use crate::combat::{ActionCost, BoutView, Choice, Fighter, Host, OptionUse, Refusal};
use crate::table::{Occasion, Outcomes, key_as_title};

/// For each option, its buttons: one for each ally whom it could help, the neediest first, or else
/// just one. `as_his_action` gives the choice for an option that is not free.
pub fn option_buttons(
    view: &BoutView,
    me: &Fighter,
    as_his_action: impl Fn(OptionUse) -> Result<Choice, Refusal>,
) -> Vec<Vec<OrderButton>> {
    let options = (0..=u8::MAX).zip(&me.table.options);
    // A bonus to a roll is offered when the roll comes.
    let options = options.filter(|(_, details)| details.roll_bonus().is_none());
    let buttons = options.map(|(option, details)| {
        let mut allies: Vec<_> = view.allies_of(me).filter(|_| details.gift.is_some()).collect();
        allies.sort_by_key(|ally| (!ally.is_spent(), !ally.is_tired(), me.distance_to(ally)));
        let mut uses = allies.iter().map(|ally| OptionUse { option, ally: Some(ally.id) });
        let is_open =
            |chosen: &OptionUse| view.check_option(me, *chosen, details.takes_turn()).is_ok();
        let mut shown: Vec<_> = uses.clone().filter(is_open).collect();
        if shown.is_empty() {
            shown.push(uses.next().unwrap_or(OptionUse { option, ally: None }));
        }
        shown.into_iter().filter_map(|chosen| button(view, me, chosen, &as_his_action)).collect()
    });
    buttons.collect()
}

fn button(
    view: &BoutView,
    me: &Fighter,
    chosen: OptionUse,
    as_his_action: impl Fn(OptionUse) -> Result<Choice, Refusal>,
) -> Option<OrderButton> {
    let option = me.option(chosen.option)?;
    let choice: Result<_, Refusal> = if option.takes_turn() {
        as_his_action(chosen)
    } else {
        view.check_option(me, chosen, false).map(|()| Choice::Use(chosen))
    };
    let ally = chosen.ally.map(|ally| view.fighter(ally)).filter(|_| choice.is_ok());
    let name = key_as_title(&option.transition.name);
    let label = ally.map_or(name.clone(), |ally| format!("{name}: {}", ally.sheet.name));
    let choice = match choice {
        Ok(choice) => choice,
        Err(refusal) => return Some(OrderButton { label, ..default() }.disabled_by(Some(refusal))),
    };

    let own = me.forecast(&ActionCost { option: Some(chosen.option), ..default() });
    let mut costs = changes(me, &own, 0);
    if let Some((ally, gift)) = ally.and_then(|ally| Some((ally, option.for_ally(ally.table)?))) {
        let now = Outcomes::certain(ally.fatigue_state());
        for mut line in changes(ally, &ally.table.after_one(now, &gift, &Occasion::default()), 0) {
            line.text = format!("{}: {}", ally.sheet.name, line.text);
            costs.push(line);
        }
    }
    let takes = match (option.takes_turn(), view.setup.host()) {
        (true, Host::ThreeD6) => "It takes his turn.",
        (false, Host::ThreeD6) => "It is free, and he then takes his turn.",
        (true, Host::D20) => "It takes his action.",
        (false, Host::D20) => "It takes no action.",
    };
    let uses =
        option.uses.map(|uses| format!(" Uses left in this fight: {}.", me.fatigue_state()[uses]));
    let card = PreviewCard {
        costs,
        ..PreviewCard::plain(&label, format!("{takes}{}", uses.unwrap_or_default()))
    };
    Some(OrderButton {
        label,
        is_lit: true,
        card: Some(card),
        order: Order::Answer(choice),
        ..default()
    })
}
