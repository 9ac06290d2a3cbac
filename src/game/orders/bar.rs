//! The action bar, and the menu, hint and cards that float over the board.

use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;
use bevy_egui::egui::{self, Align2, Rect, RichText, Ui, pos2, vec2};

use super::desk::Order;
use super::floating::{clearest_place, float};
use super::offers::{Offer, Offers};
use crate::game::board::{BoardView, Headroom, Highlights, Playback};
use crate::game::flow::{Transport, transport_buttons};
use crate::game::input::Controls;
use crate::game::layout::{Panels, Slot};
use crate::game::{Session, in_bout, theme, widgets};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(EguiPrimaryContextPass, (ask, wait).run_if(in_bout));
}

/// What became of the offers in this frame.
#[derive(Default)]
struct Pointed<'a> {
    clicked: Option<Order>,
    /// The offer whose card is to be shown, and where its button is.
    hovered: Option<(&'a Offer, Rect)>,
}

impl<'a> Pointed<'a> {
    fn note(&mut self, offer: &'a Offer, response: &egui::Response, is_selected: bool) {
        if response.clicked() {
            self.clicked = Some(offer.order());
        }
        if response.hovered() || (is_selected && self.hovered.is_none()) {
            self.hovered = Some((offer, response.rect));
        }
    }
}

fn ask(
    mut panels: Panels,
    controls: Controls,
    offers: Res<Offers>,
    view: Res<BoardView>,
    headroom: Res<Headroom>,
    session: Res<Session>,
    marks: Res<Highlights>,
    mut orders: MessageWriter<Order>,
) -> Result {
    let context = panels.context()?;
    let board = panels.layout.board();
    let board = board.with_min_y(board.top() + headroom.0);
    let key = |offer: &Offer| offer.input.map(|input| controls.key(input)).unwrap_or_default();
    let mut pointed = Pointed::default();
    if offers.is_asking() {
        panels.show(Slot::Actions, |ui| {
            ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
            let colour = if offers.is_prompt { theme::TIRED } else { theme::MUTED };
            hint(
                ui,
                RichText::new(&offers.hint)
                    .font(if offers.is_prompt { theme::bold_font(14.0) } else { theme::font(13.0) })
                    .color(colour),
            );
            centred(ui, "buttons", |ui| {
                for (index, offer) in offers.buttons.iter().enumerate() {
                    let response = widgets::key_button(
                        ui,
                        &key(offer),
                        &offer.label,
                        offer.is_lit,
                        offer.refusal.is_none(),
                    );
                    pointed.note(
                        offer,
                        &response,
                        offers.is_prompt && offers.selected == Some(index),
                    );
                }
            });
            centred(ui, "chips", |ui| {
                for offer in &offers.chips {
                    pointed.note(offer, &small_button(ui, &key(offer), offer, 0.0), false);
                }
            });
        })?;
    }
    let mut beside_menu = None;
    if !offers.menu.is_empty() {
        let area = egui::Area::new("more".into()).pivot(Align2::RIGHT_BOTTOM).fade_in(false);
        let menu = area.fixed_pos(board.right_bottom() - vec2(24.0, 0.0)).show(&context, |ui| {
            theme::card().inner_margin(8).show(ui, |ui| {
                ui.spacing_mut().item_spacing.y = 1.0;
                for offer in &offers.menu {
                    pointed.note(offer, &small_button(ui, &key(offer), offer, 240.0), offer.is_lit);
                }
            });
        });
        beside_menu = Some(menu.response.rect.left_bottom() - vec2(8.0, 0.0));
    }

    if let Some((Offer { card: Some(card), .. }, button)) = pointed.hovered {
        let above = (Align2::CENTER_BOTTOM, pos2(button.center().x, board.bottom()));
        let (pivot, at) = beside_menu.map_or(above, |corner| (Align2::RIGHT_BOTTOM, corner));
        float(&context, card, |size| pivot.anchor_size(at, size));
    } else if let Some((hex, card)) = &offers.preview {
        let width = panels.layout.to_point(Vec2::splat(view.hex_radius() * 1.8)).x;
        let square = |hex| {
            Rect::from_center_size(
                panels.layout.to_point(view.to_screen(hex)),
                egui::Vec2::splat(width),
            )
        };
        let view = session.view();
        let asked = session.question_for_person().map(crate::combat::Question::who);
        let fighters =
            view.fighting().map(|it| (it.pose.hex, if Some(it.id) == asked { 8 } else { 1 }));
        let wanted = fighters.chain(marks.path.iter().map(|&step| (step, 3))).chain([(*hex, 50)]);
        let wanted: Vec<_> = wanted.map(|(hex, worth)| (square(hex), worth)).collect();
        float(&context, card, |size| clearest_place(size, square(*hex), board, &wanted));
    }
    if let Some(order) = pointed.clicked {
        orders.write(order);
        context.request_repaint();
    }
    Ok(())
}

/// While there is nothing for a person to choose, the bar holds the controls for watching.
fn wait(
    mut panels: Panels,
    controls: Controls,
    offers: Res<Offers>,
    session: Res<Session>,
    playback: Res<Playback>,
    mut transport: MessageWriter<Transport>,
) -> Result {
    if offers.is_asking() {
        return Ok(());
    }
    panels.show(Slot::Actions, |ui| {
        ui.spacing_mut().item_spacing = vec2(6.0, 5.0);
        let thought = session.playthrough().decisions().rev().find(|&(entry, decision)| {
            entry < playback.shown() && matches!(decision.choice, crate::combat::Choice::Act(_))
        });
        let thought =
            thought.and_then(|(entry, decision)| Some((session.actor_from(entry)?, decision)));
        let words = match thought {
            _ if playback.is_caught_up() && session.playthrough().is_over() => {
                "The bout is over.".to_owned()
            }
            Some((who, decision)) if session.people().is_empty() => {
                format!("{}: {}", session.setup().name_of(who), decision.reason)
            }
            _ => String::new(),
        };
        hint(ui, theme::muted(words));
        centred(ui, "transport", |ui| {
            if let Some(control) = transport_buttons(ui, &controls, &session, playback.speed) {
                transport.write(control);
                ui.ctx().request_repaint();
            }
        });
    })
}

fn hint(ui: &mut Ui, text: RichText) {
    ui.add_sized([ui.available_width(), 18.0], egui::Label::new(text).truncate());
}

/// A row in the middle. A row's width is known only once it is drawn, so a change costs a pass.
fn centred(ui: &mut Ui, name: &str, contents: impl FnOnce(&mut Ui)) {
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

fn small_button(ui: &mut Ui, key: &str, offer: &Offer, width: f32) -> egui::Response {
    let ink = match offer.refusal {
        Some(_) => theme::FAINT,
        None if offer.is_lit || width > 0.0 => theme::TEXT,
        None => theme::MUTED,
    };
    let painter = ui.painter().clone();
    let key = painter.layout_no_wrap(key.to_owned(), theme::bold_font(11.0), theme::FAINT);
    let label = painter.layout_no_wrap(offer.label.clone(), theme::font(13.0), ink);
    let indent = key.size().x.max(8.0) + 14.0;
    let size = vec2((indent + label.size().x + 8.0).max(width), 22.0);
    let (rect, response) = ui.allocate_exact_size(size, egui::Sense::CLICK);
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::WidgetType::Button, offer.refusal.is_none(), &offer.label)
    });
    if offer.is_lit || response.hovered() {
        painter.rect_filled(rect, 5, if offer.is_lit { theme::SELECTED } else { theme::RAISED });
    }
    painter.galley(rect.left_center() + vec2(8.0, -key.size().y / 2.0), key, ink);
    painter.galley(rect.left_center() + vec2(indent, -label.size().y / 2.0), label, ink);
    response
}
