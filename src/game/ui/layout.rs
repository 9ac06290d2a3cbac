//! Where each panel goes. A panel is a system that asks for its [`PanelSlot`] and draws in it.

use std::hash::Hash;

use bevy::{ecs::system::SystemParam, prelude::*};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Align2, Rect, Stroke, pos2};

use serde::{Deserialize, Serialize};

use super::theme;

const TOP_HEIGHT: f32 = 48.0;
const OPEN_WORK_HEIGHT: f32 = 36.0;
/// The share of the page that the rule editor takes, which leaves the rest to the fight.
const RULE_EDITOR_SHARE: f32 = 0.6;
const TURN_ORDER_HEIGHT: f32 = 32.0;
/// The room that the camera leaves for the action bar: with a player's choices in it, and without.
const CHOICES_HEIGHT: f32 = 164.0;
const BUTTONS_HEIGHT: f32 = 100.0;
const PHONE_CHOICES_HEIGHT: f32 = 262.0;
const PHONE_BUTTONS_HEIGHT: f32 = 160.0;
/// The room that it leaves for the sides' plans, and on a phone for a player's dice.
pub const PLANS_HEIGHT: f32 = 40.0;
const PHONE_DICE_HEIGHT: f32 = 56.0;
/// The room that the card at the end of a bout takes: beside the board, or as a share of its height under it.
const END_CARD_WIDTH: f32 = 440.0;
const END_CARD_SHARE: f32 = 0.7;
/// A narrower window is laid out for a phone.
pub const PHONE_WIDTH: f32 = 600.0;
/// Between a floating card and the edge of the board.
const CARD_GAP: f32 = 10.0;
/// The inside of a card that floats at one side of the board.
pub const SIDE_CARD_WIDTH: f32 = 226.0;
/// The room that the camera leaves for those cards when it keeps the fight below them.
const SIDE_CARDS_HEIGHT: f32 = 200.0;
/// The name of the card that shows a tip.
pub const TIP_CARD: &str = "tip";
/// The name of the card with a player's choices.
pub const ACTION_BAR: &str = "action bar";
/// A narrower board has no room for a card on its right as well as its left.
const WIDE_BOARD: f32 = 1150.0;

pub(super) fn plugin(app: &mut App) {
    // Panels share one egui context and cannot run in parallel. One thread keeps their order fixed.
    app.edit_schedule(bevy_egui::EguiPrimaryContextPass, |pass| {
        pass.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new());
    });
    app.insert_resource(WindowLayout { size: egui::vec2(1600.0, 900.0), zoom: 1.0, ..default() })
        .add_systems(PreUpdate, measure_window.after(bevy_egui::EguiPreUpdateSet::ProcessInput));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PanelSlot {
    /// The title and tabs.
    Top,
    /// Which fight and rule are open.
    OpenWork,
    /// The fighter and the dice log.
    Left,
    /// The tuning panel.
    Right,
    /// The fatigue chart, or the rule editor.
    Bottom,
    /// The order of play, over the board.
    TurnOrder,

    /// Everything under the two bars, for a screen with no board.
    Page,
}

/// The panels that can be folded away, to leave the window to the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct OpenPanels {
    pub log: bool,
    pub chart: bool,
    pub tuning: bool,
}

impl OpenPanels {
    pub const ALL: Self = Self { log: true, chart: true, tuning: true };
    pub const TUNING: Self = Self { log: false, chart: false, tuning: true };
    pub const NONE: Self = Self { log: false, chart: false, tuning: false };
}

impl Default for OpenPanels {
    fn default() -> Self {
        Self::ALL
    }
}

/// How the window is divided, in egui's points.
#[derive(Resource, Debug, Default)]
pub struct WindowLayout {
    size: egui::Vec2,
    /// Logical pixels to a point: the interface's zoom.
    zoom: f32,
    pub open: OpenPanels,
    /// Whether a person is playing, so that the action bar needs room for his choices.
    pub has_player: bool,
    /// Whether the card at the end of a bout is up.
    pub has_end_card: bool,
    /// Whether the rule editor is out. The bout then stays in view, but takes no orders.
    pub is_writing_rule: bool,
    /// The pointer in logical pixels, if it is on the board with no panel or card in between.
    pub pointer_on_board: Option<Vec2>,
    /// Whether a text field has the keyboard.
    pub typing: bool,
    /// Whether a dialogue is up, and so has every key and click.
    pub in_dialogue: bool,
    /// Whether a menu is open, so that a letter is not meant for the bout.
    pub in_menu: bool,
    /// Whether Tab has reached a control, which then has Enter, Space and the arrows.
    pub focused: bool,
    /// Set for a screenshot, which must not depend on where the pointer happens to be.
    pub ignores_pointer: bool,
}

impl WindowLayout {
    pub fn is_phone(&self) -> bool {
        self.size.x < PHONE_WIDTH && self.size.x < self.size.y
    }

    /// On a phone, a side panel takes the whole page.
    pub fn is_board_covered(&self) -> bool {
        self.is_phone() && (self.open.log || self.open.tuning)
    }

    fn rect_on_phone(&self, slot: PanelSlot) -> Rect {
        let window = Rect::from_min_size(egui::Pos2::ZERO, self.size);
        let page = window.with_min_y(TOP_HEIGHT);
        match slot {
            PanelSlot::Top => window.with_max_y(page.top()),
            PanelSlot::OpenWork => page.with_max_y(page.top()),
            PanelSlot::Left | PanelSlot::Right | PanelSlot::Page => page,
            PanelSlot::Bottom => page.with_min_y(page.bottom()),
            PanelSlot::TurnOrder => page.with_max_y(page.top() + TURN_ORDER_HEIGHT),
        }
    }

    pub fn rect(&self, slot: PanelSlot) -> Rect {
        if self.is_phone() {
            return self.rect_on_phone(slot);
        }
        let window = Rect::from_min_size(egui::Pos2::ZERO, self.size);
        let page = window.with_min_y(TOP_HEIGHT + OPEN_WORK_HEIGHT);
        let size_if = |is_open: bool, size: f32| if is_open { size.round() } else { 0.0 };
        let left = size_if(self.open.log, (page.width() * 0.1875).clamp(264.0, 340.0));
        let right =
            page.right() - size_if(self.open.tuning, (page.width() * 0.22).clamp(324.0, 380.0));
        let chart = page.bottom()
            - size_if(self.open.chart, (page.height() * 0.185).clamp(130.0, 200.0))
            - size_if(self.is_writing_rule, page.height() * RULE_EDITOR_SHARE);
        let middle = page.with_min_x(left).with_max_x(right.max(left));
        match slot {
            PanelSlot::Top => window.with_max_y(TOP_HEIGHT),
            PanelSlot::OpenWork => window.with_min_y(TOP_HEIGHT).with_max_y(page.top()),
            PanelSlot::Left => page.with_max_x(left),
            PanelSlot::Right => page.with_min_x(middle.right()),
            PanelSlot::Bottom => middle.with_min_y(chart),
            PanelSlot::TurnOrder => middle.with_max_y(page.top() + TURN_ORDER_HEIGHT),
            PanelSlot::Page => page,
        }
    }

    /// What the panels leave for the board. Cards float over it.
    pub fn board(&self) -> Rect {
        Rect::from_min_max(
            self.rect(PanelSlot::TurnOrder).left_bottom(),
            self.rect(PanelSlot::Bottom).right_top(),
        )
    }

    /// Whether a position in logical pixels is on the board, with no panel, card or menu in the way.
    pub fn is_on_board(&self, context: &egui::Context, pixels: Vec2) -> bool {
        let point = self.to_point(pixels);
        let is_covered =
            context.layer_id_at(point).is_some_and(|layer| layer != egui::LayerId::background());
        // The click that closes a menu must not also act on the board.
        self.board().contains(point) && !is_covered && !egui::Popup::is_any_open(context)
    }

    /// Whether the latest lines of the log float at the right of the board.
    pub fn has_recent_lines(&self) -> bool {
        self.has_fighter_card() && self.board().width() >= WIDE_BOARD
    }

    /// Whether the card of a player's fighter floats at the left of the board.
    pub fn has_fighter_card(&self) -> bool {
        self.has_player && !self.open.log && !self.has_end_card && !self.is_phone()
    }

    /// The board as the card at the end of a bout divides it: what stays in view, and the card's room.
    pub fn split_for_end_card(&self) -> (Rect, Rect) {
        let board = self.board();
        if board.width() > board.height() {
            board.split_left_right_at_x(board.right() - END_CARD_WIDTH)
        } else {
            board.split_top_bottom_at_fraction(1.0 - END_CARD_SHARE)
        }
    }

    /// The room under the fight that is kept for a player's dice. Elsewhere they lie over its edge.
    pub fn dice_tray_height(&self) -> f32 {
        if self.is_phone() && self.has_player { PHONE_DICE_HEIGHT } else { 0.0 }
    }

    /// The part of the board that the usual cards leave clear. The camera keeps the fight in it.
    pub fn clear_of_cards(&self) -> Rect {
        let mut clear = self.board();
        let side = SIDE_CARD_WIDTH + 2.0 * CARD_GAP + 14.0;
        if self.is_writing_rule {
            return clear;
        }
        if self.has_end_card {
            return self.split_for_end_card().0;
        }
        // On an upright tablet, width is scarce and height is not.
        if self.has_fighter_card() && clear.height() > clear.width() {
            clear.min.y += SIDE_CARDS_HEIGHT;
        } else if self.has_fighter_card() {
            clear.min.x += side;
        }
        clear.min.y += PLANS_HEIGHT;
        clear.max.x -= if self.has_recent_lines() { side } else { 0.0 };
        clear.max.y -= self.dice_tray_height();
        clear.max.y -= match (self.has_player, self.is_phone()) {
            (true, false) => CHOICES_HEIGHT,
            (false, false) => BUTTONS_HEIGHT,
            (true, true) => PHONE_CHOICES_HEIGHT,
            (false, true) => PHONE_BUTTONS_HEIGHT,
        };
        clear
    }

    /// Converts an area from egui's points to logical pixels, which cameras and cursors use.
    pub fn to_pixels(&self, area: Rect) -> bevy::math::Rect {
        let area = area * self.zoom;
        bevy::math::Rect::new(area.left(), area.top(), area.right(), area.bottom())
    }

    /// Converts a position from logical pixels to egui's points.
    pub fn to_point(&self, pixels: Vec2) -> egui::Pos2 {
        pos2(pixels.x, pixels.y) / self.zoom
    }
}

/// Where the floating card of this name is, if it is showing.
pub fn shown_card_rect(context: &egui::Context, name: &str) -> Option<Rect> {
    let layer = egui::LayerId::new(egui::Order::Middle, egui::Id::new(name));
    context.memory(|memory| {
        memory.area_rect(layer.id).filter(|_| memory.areas().visible_last_frame(&layer))
    })
}

/// What a system in `EguiPrimaryContextPass` needs to draw a panel.
#[derive(SystemParam)]
pub struct PanelDrawer<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    pub layout: Res<'w, WindowLayout>,
}

impl PanelDrawer<'_, '_> {
    pub fn context(&mut self) -> Result<egui::Context> {
        Ok(self.contexts.ctx_mut()?.clone())
    }

    /// Floats a card over the board, at this `corner` of `room` or the middle of an edge. Returns where it is.
    pub fn show_card(
        &mut self,
        name: &str,
        corner: Align2,
        room: Rect,
        contents: impl FnOnce(&mut egui::Ui),
    ) -> Result<Rect> {
        let area = egui::Area::new(egui::Id::new(name));
        self.float(area, corner, room, |ui| _ = theme::card().inner_margin(11).show(ui, contents))
    }

    /// The same for a few words, as wide as they need. Clicks go through them to the board.
    pub fn show_caption(
        &mut self,
        name: &str,
        corner: Align2,
        room: Rect,
        contents: impl FnOnce(&mut egui::Ui),
    ) -> Result {
        let area =
            egui::Area::new(egui::Id::new(name)).interactable(false).order(egui::Order::Background);
        let frame = egui::Frame::new().fill(theme::INSET.gamma_multiply(0.9)).corner_radius(12);
        self.float(area, corner, room.expand2(egui::vec2(0.0, 6.0)), |ui| {
            ui.set_max_width(room.width() - 2.0 * CARD_GAP);
            frame.inner_margin(egui::Margin::symmetric(12, 5)).show(ui, contents);
        })?;
        Ok(())
    }

    fn float(
        &mut self,
        area: egui::Area,
        corner: Align2,
        room: Rect,
        contents: impl FnOnce(&mut egui::Ui),
    ) -> Result<Rect> {
        let context = self.context()?;
        let before = context.memory(|memory| memory.area_rect(area.layer().id));
        let place = corner.pos_in_rect(&room.shrink(CARD_GAP));
        let shown = area.pivot(corner).fade_in(false).fixed_pos(place).show(&context, contents);
        // An area is placed by the size that it had in the last pass.
        if before.is_some_and(|before| (before.size() - shown.response.rect.size()).length() > 1.0)
        {
            context.request_discard("a card changed size");
            context.request_repaint();
        }
        Ok(shown.response.rect)
    }

    pub fn show(&mut self, slot: PanelSlot, contents: impl FnOnce(&mut egui::Ui)) -> Result {
        let rect = self.layout.rect(slot);
        let (fill, margin) = match slot {
            PanelSlot::Top if self.layout.is_phone() => (theme::PANEL, egui::vec2(10.0, 4.0)),
            PanelSlot::Page if self.layout.is_phone() => (theme::BACKDROP, egui::vec2(10.0, 10.0)),
            PanelSlot::Top => (theme::PANEL, egui::vec2(18.0, 8.0)),
            PanelSlot::OpenWork => (theme::PANEL, egui::vec2(18.0, 4.0)),
            PanelSlot::Left | PanelSlot::Right => (theme::PANEL, egui::vec2(18.0, 14.0)),
            PanelSlot::Bottom => (theme::PANEL, egui::vec2(18.0, 10.0)),
            PanelSlot::TurnOrder => (theme::BACKDROP, egui::vec2(12.0, 4.0)),
            PanelSlot::Page => (theme::BACKDROP, egui::vec2(24.0, 18.0)),
        };
        egui::Area::new(egui::Id::new(slot))
            .order(egui::Order::Background)
            .fixed_pos(rect.min)
            .constrain(false)
            .fade_in(false)
            .show(&self.context()?, |ui| {
                ui.set_clip_rect(rect);
                ui.expand_to_include_rect(rect);
                ui.painter().rect_filled(rect, 0, fill);
                let edge = match slot {
                    PanelSlot::Top | PanelSlot::OpenWork => {
                        Some([rect.left_bottom(), rect.right_bottom()])
                    }
                    PanelSlot::Left => Some([rect.right_top(), rect.right_bottom()]),
                    PanelSlot::Right => Some([rect.left_top(), rect.left_bottom()]),
                    PanelSlot::Bottom => Some([rect.left_top(), rect.right_top()]),
                    PanelSlot::TurnOrder | PanelSlot::Page => None,
                };
                if let Some(edge) = edge {
                    ui.painter().line_segment(edge, Stroke::new(2.0, theme::LINE));
                }
                // A child that overflows must not widen the area, or it would steal the board's clicks.
                let inside = egui::UiBuilder::new().max_rect(rect.shrink2(margin));
                contents(&mut ui.new_child(inside));
            });
        Ok(())
    }
}

fn measure_window(
    mut contexts: EguiContexts,
    window: Single<&Window>,
    mut layout: ResMut<WindowLayout>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    let was_phone = layout.is_phone();
    layout.zoom = context.zoom_factor();
    layout.size = egui::vec2(window.width(), window.height()) / layout.zoom;
    if layout.is_phone() != was_phone {
        theme::size_controls(context, layout.is_phone());
    }
    // Read afresh, since a click can arrive in the same frame as the move that led to it.
    let cursor = window.cursor_position().filter(|_| !layout.ignores_pointer);
    let is_busy = context.egui_is_using_pointer();
    layout.pointer_on_board =
        cursor.filter(|&pixels| !is_busy && layout.is_on_board(context, pixels));
    layout.focused = context.memory(|memory| memory.focused().is_some());
    layout.typing = context.text_edit_focused();
    layout.in_menu = egui::Popup::is_any_open(context);
    layout.in_dialogue = context.memory(|memory| memory.top_modal_layer().is_some());
}
