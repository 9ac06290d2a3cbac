//! The start screen's cards: the tutorial, the challenges, and every scenario.

use bevy_egui::egui::{self, Align2, Rect, Sense, Stroke, Ui, vec2};

use super::challenges::ChallengeProgress;
use super::scenario_menu::{MenuGroup, ScenarioMenu};
use super::thumbnail;
use crate::game::ui::{theme, widgets};

pub const COLUMNS: usize = 2;
const CARD_HEIGHT: f32 = 94.0;
const GAP: f32 = 10.0;

/// A card that was chosen outright.
pub enum ChosenCard {
    Tutorial,
    Scenario,
}

/// `tutorial_key` starts the tutorial. With `scrolls`, the picked card is brought into view.
pub fn show(
    ui: &mut Ui,
    menu: &mut ScenarioMenu,
    progress: &ChallengeProgress,
    tutorial_key: &str,
    tutorial_done: bool,
    scrolls: bool,
) -> Option<ChosenCard> {
    let (mut grid, mut chosen) = (CardGrid::default(), None);
    let mut title = widgets::section_text("Learn, then five challenges");
    ui.label(title.clone());
    let cell = grid.next_cell(ui);
    if show_tutorial_card(ui, cell, tutorial_key, tutorial_done) {
        chosen = Some(ChosenCard::Tutorial);
    }
    for index in 0..menu.scenarios.len() {
        let (setup, group) = (&menu.scenarios[index].matchup.setup, menu.scenarios[index].group);
        let (status, group_title) = match group {
            MenuGroup::Challenge(key) => (progress.describe(key), title.clone()),
            MenuGroup::Own => (None, widgets::section_text("My scenarios")),
            MenuGroup::BuiltIn => {
                (None, widgets::section_text("Scenarios, each with a question about a rule"))
            }
        };
        if group_title.text() != title.text() {
            (grid, title) = (CardGrid::default(), group_title);
            ui.label(title.clone());
        }
        let (cell, is_picked) = (grid.next_cell(ui), index == menu.picked);
        let (response, picture) = menu_card(
            ui,
            cell,
            &setup.name,
            &setup.question,
            if is_picked { theme::ACCENT } else { theme::LINE },
        );
        thumbnail::paint(ui.painter(), picture, setup);
        if let Some(status) = status {
            let text = widgets::truncated_text(
                ui.painter(),
                &status,
                theme::bold_font(11.0),
                theme::INSET,
                picture.width(),
            );
            let tag = Align2::LEFT_TOP.anchor_size(picture.min, text.size());
            ui.painter().rect_filled(tag.expand2(vec2(5.0, 2.0)), 4, theme::FRESH);
            ui.painter().galley(tag.min, text, theme::INSET);
        }
        if is_picked && scrolls {
            response.scroll_to_me(None);
        }
        if response.clicked() && !is_picked {
            menu.pick(index);
        } else if response.double_clicked() {
            chosen = Some(ChosenCard::Scenario);
        }
    }
    chosen
}

/// The cells that are left in the row being filled, last first.
#[derive(Default)]
struct CardGrid(Vec<Rect>);

impl CardGrid {
    fn next_cell(&mut self, ui: &mut Ui) -> Rect {
        if self.0.is_empty() {
            let (row, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), CARD_HEIGHT), Sense::hover());
            let pitch = (row.width() + GAP) / COLUMNS as f32;
            let cell = |column: usize| {
                Rect::from_min_size(
                    row.min + vec2(pitch * column as f32, 0.0),
                    vec2(pitch - GAP, CARD_HEIGHT),
                )
            };
            self.0.extend((0..COLUMNS).rev().map(cell));
        }
        self.0.pop().expect("a row has cells")
    }
}

/// Returns whether it was clicked.
fn show_tutorial_card(ui: &Ui, cell: Rect, key: &str, is_done: bool) -> bool {
    let (title, outline) = if is_done {
        ("Tutorial", theme::LINE)
    } else {
        ("New here? Start with this", theme::FRESH)
    };
    let blurb = format!(
        "Three short lessons: the stamina die, triples, and facing a pack. Click, or press {key}."
    );
    let (response, picture) = menu_card(ui, cell, title, &blurb, outline);
    for (place, sides, colour) in
        [(-1.0, 8, theme::FRESH), (0.05, 6, theme::TIRED), (1.0, 4, theme::SPENT)]
    {
        let die =
            widgets::DieIcon::new(sides, colour).size(picture.width() * (0.33 - 0.05 * place));
        die.paint(ui.painter(), picture.center() + picture.size() * vec2(0.31, 0.14) * place);
    }
    response.clicked()
}

/// Returns the card's response, and the space left for its picture.
fn menu_card(
    ui: &Ui,
    rect: Rect,
    title: &str,
    blurb: &str,
    outline: egui::Color32,
) -> (egui::Response, Rect) {
    let response = ui
        .interact(
            rect,
            ui.id().with((title, rect.left() as i32, ui.next_auto_id())),
            Sense::click(),
        )
        .on_hover_cursor(egui::CursorIcon::PointingHand);
    response.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, title));
    let fill = match outline {
        theme::ACCENT => theme::SELECTED,
        _ if response.hovered() || response.has_focus() => theme::RAISED,
        _ => theme::PANEL,
    };
    ui.painter().rect(rect, 10, fill, Stroke::new(1.0, outline), egui::StrokeKind::Inside);
    let (picture, words) =
        rect.shrink(10.0).split_left_right_at_x(rect.left() + rect.width() * 0.27);
    ui.painter().rect_filled(picture, theme::CORNER, theme::BACKDROP);
    let lay_out = |text: &str, font, colour| {
        ui.painter().layout(text.to_owned(), font, colour, words.width() - 16.0)
    };
    let title = lay_out(title, theme::bold_font(15.0), theme::TEXT);
    let blurb = lay_out(blurb, theme::font(12.5), theme::MUTED);
    let corner = words.left_center()
        + vec2(14.0, -(title.size().y + blurb.size().y + 5.0).min(rect.height() - 8.0) / 2.0);
    let painter = ui.painter().with_clip_rect(rect.shrink(3.0));
    painter.galley(corner + vec2(0.0, title.size().y + 5.0), blurb, theme::MUTED);
    painter.galley(corner, title, theme::TEXT);
    (response, picture.shrink(6.0))
}
