//! The Library's cards: his rules and fights, the tutorial, the challenges, and what is built in.

use bevy::prelude::Commands;
use bevy_egui::egui::{self, Align2, Rect, Sense, Stroke, Ui, UiBuilder, vec2};

use super::challenges::ChallengeProgress;
use super::library_menu::{CardSubject, LibraryMenu, MenuCard};
use super::thumbnail;
use crate::game::library::show_item_buttons;
use crate::game::ui::{theme, widgets};
use crate::game::workbench::{ShelfEntry, WorkKind, Workbench};

/// A phone has only one.
pub const COLUMNS: usize = 2;
const CARD_HEIGHT: f32 = 94.0;
const GAP: f32 = 10.0;
/// The share of a card's width that its picture takes.
const PICTURE_SHARE: f32 = 0.27;
/// The corner that is kept for a card's menu.
const MENU_SIZE: egui::Vec2 = vec2(30.0, 22.0);

/// What was done to a card.
pub enum CardClick {
    Tutorial,
    /// With its place among the menu's cards.
    Picked(usize),
    /// The picked one was chosen outright.
    Begun,
}

pub struct MenuCards<'a> {
    pub menu: &'a LibraryMenu,
    pub bench: &'a Workbench,
    pub progress: &'a ChallengeProgress,
    /// The key that starts the tutorial.
    pub tutorial_key: String,
    pub tutorial_done: bool,
    /// Whether to bring the picked card into view.
    pub scrolls: bool,
}

impl MenuCards<'_> {
    pub fn show(&self, ui: &mut Ui, commands: &mut Commands) -> Option<CardClick> {
        let mut grid = CardGrid::default();
        let mut section = "";
        let mut click = None;
        for (index, card) in self.menu.cards.iter().enumerate() {
            if std::mem::replace(&mut section, card.section) != card.section {
                grid = CardGrid::default();
                widgets::section(ui, section);
                if card.subject == CardSubject::Challenge(0) {
                    let cell = grid.next_cell(ui);
                    let is_clicked =
                        show_tutorial_card(ui, cell, &self.tutorial_key, self.tutorial_done);
                    click = click.or(is_clicked.then_some(CardClick::Tutorial));
                }
            }
            let cell = grid.next_cell(ui);
            let is_picked = self.menu.is_picked(card, self.bench);
            let response = self.show_card(ui, cell, card, is_picked);
            if let CardSubject::Work(entry) = &card.subject {
                show_card_menu(ui, cell, entry, commands);
            }
            if is_picked && self.scrolls {
                response.scroll_to_me(None);
            }
            if response.clicked() && !is_picked {
                click = Some(CardClick::Picked(index));
            } else if response.double_clicked() {
                click = Some(CardClick::Begun);
            }
        }
        click
    }

    fn show_card(&self, ui: &Ui, cell: Rect, card: &MenuCard, is_picked: bool) -> egui::Response {
        let outline = if is_picked { theme::ACCENT } else { theme::LINE };
        let (title, blurb, tag) = match &card.subject {
            CardSubject::Challenge(place) => {
                let challenge = &self.menu.challenges[*place];
                let scenario = challenge.design.scenario();
                let won = self
                    .progress
                    .describe(challenge.key)
                    .map(|description| (description, theme::FRESH));
                (&scenario.name, scenario.question.clone(), won)
            }
            CardSubject::Work(entry) => (&entry.title, Self::blurb_of(entry), self.tag_of(entry)),
        };
        let has_menu = matches!(card.subject, CardSubject::Work(_));
        let (response, picture) = menu_card(ui, cell, title, &blurb, outline, has_menu);
        match (&card.setup, &card.subject) {
            (Some(setup), _) => thumbnail::paint(ui.painter(), picture, setup),
            (None, CardSubject::Work(entry)) if entry.item.kind == WorkKind::Rule => {
                paint_falling_bars(ui.painter(), picture);
            }
            (None, _) => {}
        }
        if let Some((words, colour)) = tag {
            let font = theme::bold_font(12.0);
            let text =
                widgets::truncated_text(ui.painter(), &words, font, theme::INSET, picture.width());
            let tag = Align2::LEFT_TOP.anchor_size(picture.min, text.size());
            ui.painter().rect_filled(tag.expand2(vec2(5.0, 2.0)), 4, colour);
            ui.painter().galley(tag.min, text, theme::INSET);
        }
        response
    }

    fn blurb_of(entry: &ShelfEntry) -> String {
        match entry.summary.as_str() {
            "" if entry.item.source.file().is_some() => format!("A {} of yours.", entry.item.kind),
            "" => "Kept as a draft, and not yet saved.".to_owned(),
            summary => summary.to_owned(),
        }
    }

    fn tag_of(&self, entry: &ShelfEntry) -> Option<(String, egui::Color32)> {
        let is_open = self.bench.opened(entry.item.kind).0.item == entry.item;
        let (words, colour) = match (is_open, entry.is_draft) {
            _ if entry.problems.is_some() => ("Faulty", theme::SPENT),
            (true, true) => ("Open draft", theme::TIRED),
            (false, true) => ("Draft", theme::TIRED),
            (true, false) => ("Open", theme::ACCENT),
            (false, false) => return None,
        };
        Some((words.to_owned(), colour))
    }
}

/// What can be done with it, without opening it.
fn show_card_menu(ui: &mut Ui, cell: Rect, entry: &ShelfEntry, commands: &mut Commands) {
    let corner = Align2::RIGHT_TOP.anchor_size(cell.right_top() + vec2(-5.0, 5.0), MENU_SIZE);
    let ui = &mut ui.new_child(UiBuilder::new().id_salt(&entry.item).max_rect(corner));
    ui.spacing_mut().button_padding = vec2(7.0, 1.0);
    let button = ui.add(egui::Button::new(theme::bold("···").color(theme::MUTED)).small());
    let name = format!("More for {}", entry.title);
    button.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, true, &name));
    egui::Popup::menu(&button).show(|ui| show_item_buttons(ui, entry, commands));
}

/// A rule's picture: breath, running down.
fn paint_falling_bars(painter: &egui::Painter, picture: Rect) {
    let room = Rect::from_center_size(picture.center() + vec2(0.0, 6.0), vec2(44.0, 34.0));
    for (step, colour) in [(0.0, theme::FRESH), (1.0, theme::TIRED), (2.0, theme::SPENT)] {
        let top = room.min + vec2(16.0, 11.0) * step;
        painter.rect_filled(
            Rect::from_min_max(top, egui::pos2(top.x + 12.0, room.bottom())),
            2,
            colour,
        );
    }
}

/// The cells that are left in the row being filled, last first.
#[derive(Default)]
struct CardGrid(Vec<Rect>);

impl CardGrid {
    fn next_cell(&mut self, ui: &mut Ui) -> Rect {
        if self.0.is_empty() {
            let (row, _) =
                ui.allocate_exact_size(vec2(ui.available_width(), CARD_HEIGHT), Sense::hover());
            let columns = if widgets::is_for_phone(ui) { 1 } else { COLUMNS };
            let pitch = (row.width() + GAP) / columns as f32;
            let cell = |column: usize| {
                Rect::from_min_size(
                    row.min + vec2(pitch * column as f32, 0.0),
                    vec2(pitch - GAP, CARD_HEIGHT),
                )
            };
            self.0.extend((0..columns).rev().map(cell));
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
    let how =
        if widgets::is_for_phone(ui) { String::new() } else { format!(" Click, or press {key}.") };
    let blurb = format!("Three short lessons: the stamina die, triples, and facing a pack.{how}");
    let (response, picture) = menu_card(ui, cell, title, &blurb, outline, false);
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
    has_menu: bool,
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
        rect.shrink(10.0).split_left_right_at_x(rect.left() + rect.width() * PICTURE_SHARE);
    ui.painter().rect_filled(picture, theme::CORNER, theme::BACKDROP);
    let width = words.width() - 16.0;
    let title_font = theme::bold_font(15.0);
    let title_width = if has_menu { width - MENU_SIZE.x + GAP } else { width };
    let title = widgets::truncated_text(ui.painter(), title, title_font, theme::TEXT, title_width);
    let mut blurb =
        egui::text::LayoutJob::simple(blurb.into(), theme::font(12.5), theme::MUTED, width);
    blurb.wrap.max_rows = 4;
    let blurb = ui.painter().layout_job(blurb);
    let corner = words.left_center()
        + vec2(14.0, -(title.size().y + blurb.size().y + 5.0).min(rect.height() - 8.0) / 2.0);
    let painter = ui.painter().with_clip_rect(rect.shrink(3.0));
    painter.galley(corner + vec2(0.0, title.size().y + 5.0), blurb, theme::MUTED);
    painter.galley(corner, title, theme::TEXT);
    (response, picture.shrink(6.0))
}
