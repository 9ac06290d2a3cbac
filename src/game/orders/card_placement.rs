//! Floats a card over the board, where it hides least.

use bevy_egui::egui::{self, Align2, Rect, Vec2};

use super::preview_card::{CARD_WIDTH, PreviewCard};
use crate::game::ui::theme;

/// The place, beside `subject` or in a corner of the board, that hides the least of what is
/// `wanted`. Each wanted rectangle comes with how much it matters.
pub fn least_obstructive_place(
    size: Vec2,
    subject: Rect,
    board: Rect,
    wanted: &[(Rect, u32)],
) -> Rect {
    let around = subject.expand(6.0);
    let beside = [
        Align2::LEFT_CENTER.anchor_size(around.right_center(), size),
        Align2::RIGHT_CENTER.anchor_size(around.left_center(), size),
        Align2::LEFT_BOTTOM.anchor_size(around.right_top(), size),
        Align2::LEFT_TOP.anchor_size(around.right_bottom(), size),
        Align2::RIGHT_BOTTOM.anchor_size(around.left_top(), size),
        Align2::RIGHT_TOP.anchor_size(around.left_bottom(), size),
    ];
    let room = board.shrink(6.0);
    let corners = [Align2::RIGHT_TOP, Align2::LEFT_TOP, Align2::RIGHT_BOTTOM, Align2::LEFT_BOTTOM];
    let places =
        beside.into_iter().chain(corners.map(|corner| corner.align_size_within_rect(size, room)));
    let hidden = |place: &Rect| -> u32 {
        let covered = wanted.iter().filter(|(area, _)| area.shrink(4.0).intersects(*place));
        covered.map(|(_, worth)| worth).sum()
    };
    places.map(|place| kept_within(place, room)).min_by_key(hidden).unwrap_or(room)
}

fn kept_within(rect: Rect, room: Rect) -> Rect {
    Rect::from_min_size(rect.min.min(room.max - rect.size()).max(room.min), rect.size())
}

/// Draws a card where `place` puts one of its size. Clicks go through it, to the hex beneath.
pub fn show_card_at(context: &egui::Context, card: &PreviewCard, place: impl FnOnce(Vec2) -> Rect) {
    let id = egui::Id::new("card");
    let known = context.data(|data| data.get_temp(id)).unwrap_or(Vec2::splat(CARD_WIDTH));
    let corner = kept_within(place(known), context.content_rect()).min.round();
    let area = egui::Area::new(id).order(egui::Order::Tooltip).interactable(false).fade_in(false);
    let area = area.constrain(false).fixed_pos(corner);
    let shown = area.show(context, |ui| theme::card().show(ui, |ui| card.show(ui)));
    let size = shown.inner.response.rect.size();
    if (size - known).length() > 0.5 {
        context.data_mut(|data| data.insert_temp(id, size));
        context.request_discard("the card changed size");
        context.request_repaint();
    }
}
