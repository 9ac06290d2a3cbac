//! The action bar, and the menu, hint and cards that float over the board.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Rect, RichText, Ui, pos2, vec2};
use strum::VariantArray;

use super::card_placement::{least_obstructive_place, show_card_at};
use super::{available::AvailableOrders, button::OrderButton, state::Order};
use crate::combat::Question;
use crate::game::board::{BoardView, Highlights, ReservedTopHeight};
use crate::game::bout::{CurrentBout, PlaybackControl, ShownBout};
use crate::game::ui::{PanelDrawer, PanelSlot, in_bout, theme, widgets};
use crate::game::{input::Controls, storage::Preferences};

pub(super) fn plugin(app: &mut App) {
    let systems = (show_order_buttons, show_playback_controls);
    app.add_systems(EguiPrimaryContextPass, systems.run_if(in_bout));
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
) -> Result {
    let context = panels.context()?;
    let board = panels.layout.board();
    let board = board.with_min_y(board.top() + reserved.0);
    let key =
        |button: &OrderButton| button.input.map(|input| controls.key(input)).unwrap_or_default();
    let mut pointed = PointedButtons::default();
    if available.is_asking() {
        panels.show(PanelSlot::ActionBar, |ui| {
            ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
            let (font, colour) = if available.is_prompt {
                (theme::bold_font(14.0), theme::TIRED)
            } else {
                (theme::font(13.0), theme::MUTED)
            };
            show_hint(ui, RichText::new(&available.hint).font(font).color(colour));
            centred_row(ui, "buttons", |ui| {
                for (index, button) in available.buttons.iter().enumerate() {
                    let (key, is_enabled) = (key(button), button.refusal.is_none());
                    let response =
                        widgets::key_button(ui, &key, &button.label, button.is_lit, is_enabled);
                    let is_selected = available.is_prompt && available.selected == Some(index);
                    pointed.record(button, &response, is_selected);
                }
            });
            centred_row(ui, "chips", |ui| {
                for button in &available.toggles {
                    pointed.record(button, &small_button(ui, &key(button), button, 0.0), false);
                }
            });
        })?;
    }
    let mut beside_menu = None;
    if !available.menu.is_empty() {
        let area = egui::Area::new("more".into()).pivot(Align2::RIGHT_BOTTOM).fade_in(false);
        let menu = area.fixed_pos(board.right_bottom() - vec2(24.0, 0.0)).show(&context, |ui| {
            theme::card().inner_margin(8).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for button in &available.menu {
                    let response = small_button(ui, &key(button), button, 240.0);
                    pointed.record(button, &response, button.is_lit);
                }
            });
        });
        beside_menu = Some(menu.response.rect.left_bottom() - vec2(8.0, 0.0));
    }

    if let Some((OrderButton { card: Some(card), .. }, place)) = pointed.hovered {
        let above = (Align2::CENTER_BOTTOM, pos2(place.center().x, board.bottom()));
        let (pivot, at) = beside_menu.map_or(above, |corner| (Align2::RIGHT_BOTTOM, corner));
        show_card_at(&context, card, |size| pivot.anchor_size(at, size));
    } else if let Some((hex, card)) = &available.preview {
        let width = panels.layout.to_point(Vec2::splat(board_view.hex_radius() * 1.8)).x;
        let centre = |hex| panels.layout.to_point(board_view.to_screen(hex));
        let square = |hex| Rect::from_center_size(centre(hex), egui::Vec2::splat(width));
        let view = bout.view();
        let asked = bout.engine().question().map(Question::who);
        let fighters =
            view.fighting().map(|it| (it.pose.hex, if Some(it.id) == asked { 8 } else { 1 }));
        let wanted =
            fighters.chain(highlights.path.iter().map(|&step| (step, 3))).chain([(*hex, 50)]);
        let wanted: Vec<_> = wanted.map(|(hex, worth)| (square(hex), worth)).collect();
        show_card_at(&context, card, |size| {
            least_obstructive_place(size, square(*hex), board, &wanted)
        });
    }
    if let Some(order) = pointed.clicked {
        orders.write(order);
        context.request_repaint();
    }
    Ok(())
}

/// While there is nothing for a person to choose, the bar holds the controls for watching.
fn show_playback_controls(
    mut panels: PanelDrawer,
    controls: Controls,
    available: Res<AvailableOrders>,
    bout: ShownBout,
    preferences: Res<Preferences>,
    mut pressed: MessageWriter<PlaybackControl>,
) -> Result {
    if available.is_asking() {
        return Ok(());
    }
    let (humans, playback) = (&bout.humans, &bout.playback);
    let words = match bout.ai_turns().find(|&(entry, ..)| entry < playback.shown) {
        _ if bout.is_caught_up() && bout.is_over() => "The bout is over.".to_owned(),
        Some((_, who, decision)) if humans.is_empty() => {
            format!("{}: {}", bout.setup().name_of(who), decision.reason)
        }
        _ => String::new(),
    };
    let is_playing = !humans.is_empty() && !playback.paused;
    let buttons = |ui: &mut Ui| {
        for &control in PlaybackControl::VARIANTS {
            let (label, is_lit) = match control {
                PlaybackControl::Pause if playback.paused => ("Go on", true),
                PlaybackControl::Pause => ("Pause", false),
                PlaybackControl::Step => (if is_playing { "Skip" } else { "Step" }, false),
                PlaybackControl::Slower => ("Slower", false),
                PlaybackControl::Faster => {
                    let speed = theme::bold(format!("{}×", preferences.speed()));
                    ui.add_sized([40.0, 36.0], egui::Label::new(speed));
                    ("Faster", false)
                }
                // A stray click, just as a player's buttons give way to these, must not end the bout.
                PlaybackControl::Rematch if is_playing && !bout.is_over() => continue,
                PlaybackControl::Rematch => ("New bout", false),
            };
            let key = controls.key(control.input());
            if widgets::key_button(ui, &key, label, is_lit, true).clicked() {
                pressed.write(control);
                ui.ctx().request_repaint();
            }
        }
    };
    panels.show(PanelSlot::ActionBar, |ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
        show_hint(ui, theme::muted(words));
        centred_row(ui, "playback", buttons);
    })
}

fn show_hint(ui: &mut Ui, text: RichText) {
    ui.add_sized([ui.available_width(), 18.0], egui::Label::new(text).truncate());
}

/// A row in the middle. A row's width is known only once it is drawn, so a change costs a pass.
fn centred_row(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
    let id = egui::Id::new(("centred", name));
    let known: f32 = ui.data(|data| data.get_temp(id)).unwrap_or_default();
    ui.horizontal(|ui| {
        ui.add_space(((ui.available_width() - known) / 2.0).max(0.0).round());
        let width = ui.scope(contents).response.rect.width();
        if (width - known).abs() > 0.5 {
            ui.data_mut(|data| data.insert_temp(id, width));
            ui.ctx().request_discard("a centred row changed width");
        }
    });
}

fn small_button(ui: &mut Ui, key: &str, button: &OrderButton, width: f32) -> egui::Response {
    let ink = match button.refusal {
        Some(_) => theme::FAINT,
        None if button.is_lit || width > 0.0 => theme::TEXT,
        None => theme::MUTED,
    };
    let painter = ui.painter().clone();
    let key = painter.layout_no_wrap(key.to_owned(), theme::bold_font(11.0), theme::FAINT);
    let label = painter.layout_no_wrap(button.label.clone(), theme::font(13.0), ink);
    let indent = key.size().x.max(8.0) + 14.0;
    let size = vec2((indent + label.size().x + 8.0).max(width), 22.0);
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::CLICK);
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Button, button.refusal.is_none(), &button.label)
    });
    if button.is_lit || response.hovered() {
        painter.rect_filled(rect, 5, if button.is_lit { theme::SELECTED } else { theme::RAISED });
    }
    painter.galley(rect.left_center() + vec2(8.0, -key.size().y / 2.0), key, ink);
    painter.galley(rect.left_center() + vec2(indent, -label.size().y / 2.0), label, ink);
    response
}
