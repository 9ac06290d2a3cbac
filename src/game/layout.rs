//! Where each panel goes. A panel is a system that asks for its [`Slot`] and draws in it.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::EguiContexts;
use bevy_egui::egui::{self, Rect, Stroke, pos2};

use super::theme;

const TOP_HEIGHT: f32 = 48.0;
const ORDER_HEIGHT: f32 = 32.0;
const ACTIONS_HEIGHT: f32 = 94.0;

pub(super) fn plugin(app: &mut App) {
    // Panels share one context, so they could not overlap anyway, and this keeps their order steady.
    app.edit_schedule(bevy_egui::EguiPrimaryContextPass, |pass| {
        pass.set_executor(bevy::ecs::schedule::SingleThreadedExecutor::new());
    });
    app.init_resource::<Layout>()
        .add_systems(PreUpdate, measure.after(bevy_egui::EguiPreUpdateSet::ProcessInput));
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// The title and tabs.
    Top,
    /// The fighter and the dice log.
    Left,
    /// The tuning panel.
    Right,
    /// The breath chart.
    Bottom,
    /// The order of play, over the board.
    Order,
    /// The action bar, between the board and the chart.
    Actions,
    /// Everything under the top bar, for a screen with no board.
    Page,
}

/// How the window is divided, in egui's points.
#[derive(Resource, Debug)]
pub struct Layout {
    window: Rect,
    /// Logical pixels to a point: the interface's zoom.
    zoom: f32,
    /// Whether the pointer is on the board, with no panel or card in between.
    pub pointer_on_board: bool,
    /// Whether a text field has the keyboard.
    pub typing: bool,
    /// Whether a dialogue is up, and so has every key and click.
    pub in_dialogue: bool,
    /// Whether Tab has reached a control, which then has Enter, Space and the arrows.
    pub focused: bool,
}

impl Default for Layout {
    fn default() -> Self {
        Self {
            window: Rect::from_min_size(egui::Pos2::ZERO, egui::vec2(1600.0, 900.0)),
            zoom: 1.0,
            pointer_on_board: false,
            typing: false,
            in_dialogue: false,
            focused: false,
        }
    }
}

impl Layout {
    pub fn rect(&self, slot: Slot) -> Rect {
        let page = self.window.with_min_y(TOP_HEIGHT);
        let left = (page.width() * 0.1875).clamp(264.0, 340.0).round();
        let right = page.right() - (page.width() * 0.22).clamp(310.0, 380.0).round();
        let chart = page.bottom() - (page.height() * 0.185).clamp(130.0, 200.0).round();
        let middle = page.with_min_x(left).with_max_x(right.max(left));
        match slot {
            Slot::Top => self.window.with_max_y(TOP_HEIGHT),
            Slot::Left => page.with_max_x(left),
            Slot::Right => page.with_min_x(middle.right()),
            Slot::Bottom => middle.with_min_y(chart),
            Slot::Actions => middle.with_min_y(chart - ACTIONS_HEIGHT).with_max_y(chart),
            Slot::Order => middle.with_max_y(TOP_HEIGHT + ORDER_HEIGHT),
            Slot::Page => page,
        }
    }

    /// What the panels leave for the board.
    pub fn board(&self) -> Rect {
        let actions = self.rect(Slot::Actions);
        Rect::from_min_max(self.rect(Slot::Order).left_bottom(), actions.right_top())
    }

    /// The same in logical pixels, which is what cameras and cursors use.
    pub fn board_in_pixels(&self) -> bevy::math::Rect {
        let board = self.board() * self.zoom;
        bevy::math::Rect::new(board.left(), board.top(), board.right(), board.bottom())
    }

    /// The point under a position given in logical pixels.
    pub fn to_point(&self, pixels: Vec2) -> egui::Pos2 {
        pos2(pixels.x, pixels.y) / self.zoom
    }
}

/// What a system in `EguiPrimaryContextPass` needs to draw a panel.
#[derive(SystemParam)]
pub struct Panels<'w, 's> {
    contexts: EguiContexts<'w, 's>,
    pub layout: Res<'w, Layout>,
}

impl Panels<'_, '_> {
    pub fn context(&mut self) -> Result<egui::Context> {
        Ok(self.contexts.ctx_mut()?.clone())
    }

    pub fn show(&mut self, slot: Slot, contents: impl FnOnce(&mut egui::Ui)) -> Result {
        let rect = self.layout.rect(slot);
        let (fill, margin) = match slot {
            Slot::Top => (theme::PANEL, egui::vec2(18.0, 8.0)),
            Slot::Left | Slot::Right => (theme::PANEL, egui::vec2(18.0, 14.0)),
            Slot::Bottom => (theme::PANEL, egui::vec2(18.0, 10.0)),
            Slot::Order | Slot::Actions => (theme::BACKDROP, egui::vec2(12.0, 4.0)),
            Slot::Page => (theme::BACKDROP, egui::vec2(24.0, 18.0)),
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
                    Slot::Top => Some([rect.left_bottom(), rect.right_bottom()]),
                    Slot::Left => Some([rect.right_top(), rect.right_bottom()]),
                    Slot::Right => Some([rect.left_top(), rect.left_bottom()]),
                    Slot::Bottom => Some([rect.left_top(), rect.right_top()]),
                    Slot::Order | Slot::Actions | Slot::Page => None,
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

fn measure(
    mut contexts: EguiContexts,
    window: Single<&Window>,
    mut layout: ResMut<Layout>,
    screenshot: Option<Res<super::screenshot::ScreenshotPath>>,
) {
    let Ok(context) = contexts.ctx_mut() else { return };
    layout.zoom = context.zoom_factor();
    let size = egui::vec2(window.width(), window.height()) / layout.zoom;
    layout.window = Rect::from_min_size(egui::Pos2::ZERO, size);
    // Read afresh, since a click can arrive in the same frame as the move that led to it.
    let pointer = window
        .cursor_position()
        .filter(|_| screenshot.is_none())
        .map(|pixels| layout.to_point(pixels));
    layout.pointer_on_board = pointer.is_some_and(|pointer| {
        let covered =
            context.layer_id_at(pointer).is_some_and(|layer| layer != egui::LayerId::background());
        layout.board().contains(pointer) && !covered && !context.egui_is_using_pointer()
    });
    layout.focused = context.memory(|memory| memory.focused().is_some());
    layout.typing = context.text_edit_focused();
    layout.in_dialogue = context.memory(|memory| memory.top_modal_layer().is_some());
}
