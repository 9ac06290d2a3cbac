//! The action bar, and the menu, hint and cards that float over the board.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Rect, Ui, vec2};

use super::button_widgets::{large_button, small_button};
use super::card_placement::{least_obstructive_place, show_card_at};
use super::{
    available::AvailableOrders, button::OrderButton, preview_card::PreviewCard, state::Order,
};
use crate::combat::Question;
use crate::game::board::{BoardView, Highlights, ReservedTopHeight};
use crate::game::bout::CurrentBout;
use crate::game::input::Controls;
use crate::game::ui::{
    ACTION_BAR, PanelDrawer, TIP_CARD, has_bout_controls, shown_card_rect, theme, widgets,
};

const WIDEST_BAR: f32 = 860.0;
/// A finger that stays this many seconds on a button is reading its card, and gives no order when it lifts.
const READING_TIME: f64 = 0.6;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, show_order_buttons.run_if(has_bout_controls));
}

/// Which of the buttons the pointer has clicked or is over, in this frame.
#[derive(Default)]
struct PointedButtons<'a> {
    clicked: Option<Order>,
    /// The button whose card is to be shown, and where it is.
    hovered: Option<(&'a OrderButton, Rect)>,
}

impl<'a> PointedButtons<'a> {
    fn record(&mut self, button: &'a OrderButton, response: &egui::Response, is_selected: bool) {
        if response.clicked() {
            self.clicked = Some(button.order());
        }
        if response.hovered() || (is_selected && self.hovered.is_none()) {
            self.hovered = Some((button, response.rect));
        }
    }
}

fn show_order_buttons(
    mut panels: PanelDrawer,
    controls: Controls,
    available: Res<AvailableOrders>,
    board_view: Res<BoardView>,
    reserved: Res<ReservedTopHeight>,
    bout: Res<CurrentBout>,
    highlights: Res<Highlights>,
    mut orders: MessageWriter<Order>,
    mut was_reading: Local<bool>,
) -> Result {
    let context = panels.context()?;
    let board = panels.layout.board();
    let board = board.with_min_y(board.top() + reserved.0);
    let mut pointed = PointedButtons::default();
    let mut board = board;
    if available.is_asking() {
        let width = (board.width() - 44.0).min(WIDEST_BAR);
        let bar = panels.show_card(ACTION_BAR, Align2::CENTER_BOTTOM, board, |ui| {
            ui.set_width(width);
            show_bar(ui, &available, &controls, &mut pointed);
        })?;
        board.max.y = bar.top() - 6.0;
    }
    let mut beside_menu = None;
    if !available.menu.is_empty() {
        let area = egui::Area::new("more".into()).pivot(Align2::RIGHT_BOTTOM).fade_in(false);
        let menu = area.fixed_pos(board.center_bottom() + vec2(120.0, 0.0)).show(&context, |ui| {
            theme::card().inner_margin(8).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                let height = board.height() - 24.0;
                egui::ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(
                    ui,
                    |ui| {
                        for button in &available.menu {
                            let response =
                                small_button(ui, &key_of(button, &controls), button, 240.0, true);
                            pointed.record(
                                button,
                                &response,
                                button.is_lit && !widgets::is_for_phone(ui),
                            );
                        }
                    },
                );
            });
        });
        beside_menu = Some(menu.response.rect.left_bottom() - vec2(8.0, 0.0));
    }

    let width = panels.layout.to_point(Vec2::splat(board_view.hex_radius() * 1.8)).x;
    let centre = |hex| panels.layout.to_point(board_view.to_screen(hex));
    let square = |hex| Rect::from_center_size(centre(hex), egui::Vec2::splat(width));
    let show_beside = |subject: Rect, card: &PreviewCard| {
        let view = bout.view();
        let asked = bout.engine().question().map(Question::who);
        let fighters = view
            .fighting()
            .map(|fighter| (fighter.pose.hex, if Some(fighter.id) == asked { 8 } else { 1 }));
        let hexes = fighters.chain(highlights.path.iter().map(|&step| (step, 3)));
        let mut wanted: Vec<_> = hexes.map(|(hex, worth)| (square(hex), worth)).collect();
        wanted.push((subject, 50));
        wanted.extend(shown_card_rect(&context, TIP_CARD).map(|tip| (tip, 2)));
        show_card_at(&context, card, |size| least_obstructive_place(size, subject, board, &wanted));
    };
    if let Some((OrderButton { card: Some(card), .. }, place)) = pointed.hovered {
        match beside_menu {
            Some(at) => {
                show_card_at(&context, card, |size| Align2::RIGHT_BOTTOM.anchor_size(at, size));
            }
            None => show_beside(Rect::from_pos(place.center_top()), card),
        }
    } else if let Some((hex, card)) = &available.preview {
        // On a phone the whole card would hide the fight.
        let rows = if panels.layout.is_phone() { Vec::new() } else { card.rows.clone() };
        show_beside(square(*hex), &PreviewCard { rows, ..card.clone() });
    }
    let is_reading = context.input(|input| {
        input.any_touches()
            && input
                .pointer
                .press_start_time()
                .is_some_and(|since| input.time > since + READING_TIME)
    });
    if let (false, Some(order)) =
        (std::mem::replace(&mut *was_reading, is_reading), pointed.clicked)
    {
        orders.write(order);
        context.request_repaint();
    }
    Ok(())
}

fn show_bar<'a>(
    ui: &mut Ui,
    available: &'a AvailableOrders,
    controls: &Controls,
    pointed: &mut PointedButtons<'a>,
) {
    let is_for_phone = widgets::is_for_phone(ui);
    ui.spacing_mut().item_spacing = if is_for_phone { vec2(4.0, 4.0) } else { vec2(7.0, 6.0) };
    let hint = if available.is_prompt {
        theme::bold(&available.hint).size(if is_for_phone { 13.0 } else { 15.0 })
    } else {
        theme::muted(&available.hint)
    };
    let mut line = egui::text::LayoutJob::default();
    let left_of_turn = (!available.left_of_turn.is_empty()).then(|| {
        theme::bold(format!("{}    ", available.left_of_turn)).size(13.0).color(theme::FRESH)
    });
    for words in left_of_turn.into_iter().chain([hint]) {
        words.append_to(&mut line, ui.style(), egui::FontSelection::Default, egui::Align::Center);
    }
    ui.vertical_centered(|ui| ui.add(egui::Label::new(line).wrap()));
    let mut show_large = |ui: &mut Ui, index: usize| {
        let button = &available.buttons[index];
        let response = large_button(ui, &key_of(button, controls), button);
        pointed.record(button, &response, available.is_prompt && available.selected == Some(index));
    };
    if is_for_phone {
        (0..available.buttons.len()).for_each(|index| show_large(ui, index));
    } else {
        ui.columns(available.buttons.len(), |columns| {
            for (index, ui) in columns.iter_mut().enumerate() {
                show_large(ui, index);
            }
        });
    }
    let small_buttons = ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        for (buttons, is_choice) in [(&available.others, true), (&available.toggles, false)] {
            for button in buttons {
                pointed.record(
                    button,
                    &small_button(ui, &key_of(button, controls), button, 0.0, is_choice),
                    false,
                );
            }
        }
    });
    if is_for_phone {
        // They always take two rows, so that Attack never comes to lie where Rest was.
        let two_rows = 2.0 * theme::TOUCH_HEIGHT + 2.0;
        ui.expand_to_include_y(small_buttons.response.rect.top() + two_rows);
    }
}

fn key_of(button: &OrderButton, controls: &Controls) -> String {
    button.input.map(|input| controls.key(input)).unwrap_or_default()
}
