//! The buttons for when he can take some of a wound on a track, in place of HP.

use bevy::prelude::default;

use super::button::{OrderBar, OrderButton};
use super::cost_lines::{FatigueCostLine, changes};
use super::state::Order;
use crate::combat::{BoutView, Choice, Fighter, Host, RolledDamage};
use crate::game::input::InputAction;
use crate::game::ui::theme;

/// More amounts than this between all and none are thinned out.
const MOST_SMALL_BUTTONS: usize = 7;

pub fn soak_bar(view: &BoutView, damage: &RolledDamage) -> OrderBar {
    let me = view.fighter(damage.who);
    let (least, most) = me.soak_range(damage).into_inner();
    let buttons = (0..).zip([most, least]).map(|(number, points)| OrderButton {
        input: Some(InputAction::Option(number)),
        ..soak_button(me, damage, points)
    });
    let between = least + 1..most;
    let spacing = between.len().div_ceil(MOST_SMALL_BUTTONS).max(1);
    let others = (2..).zip(between.step_by(spacing)).map(|(number, points)| OrderButton {
        input: Some(InputAction::Option(number)),
        label: format!("Soak {points}, lose {} HP", damage.through_armour - points),
        ..soak_button(me, damage, points)
    });
    let always = OrderButton::new(
        InputAction::StandingOrder,
        "Always soak, and stop asking",
        Order::StopAsking,
    )
    .with_note("Under Players you can also let the AI weigh it.");
    OrderBar {
        hint: format!("{} is about to lose {} HP", me.sheet.name, damage.through_armour),
        buttons: buttons.collect(),
        others: others.collect(),
        toggles: vec![always],
        ..default()
    }
}

fn soak_button(me: &Fighter, damage: &RolledDamage, points: i32) -> OrderButton {
    let injury = damage.through_armour - points;
    let wound = match injury {
        0 => FatigueCostLine::plain("He loses no HP", theme::FRESH),
        _ if me.sheet.host() == Host::ThreeD6 && me.is_major_wound(injury) => {
            FatigueCostLine::plain(format!("He loses {injury} HP: a major wound"), theme::SPENT)
        }
        _ => FatigueCostLine::plain(format!("He loses {injury} HP"), theme::SPENT),
    };
    let mut lines = changes(me, &me.forecast_soak(points), 0);
    lines.insert(0, wound);
    let label = if points == 0 { "Soak none".to_owned() } else { format!("Soak {points}") };
    OrderButton { label, lines, order: Order::Answer(Choice::Soak(points)), ..default() }
}
