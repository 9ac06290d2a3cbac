//! A page of results, set for the window as it is for the terminal and the browser.

use bevy_egui::egui::{Grid, Label, RichText, ScrollArea, Ui};

use super::charts;
use crate::game::ui::theme;
use crate::page::{Block, Page, PageBout, PageCommand, TextTable};
use crate::platform::window::HAS_TERMINAL;

/// Returns the bout whose button was clicked.
pub fn show<'a>(ui: &mut Ui, page: &'a Page) -> Option<&'a PageBout> {
    ui.label(theme::heading(&page.title));
    let mut picked = None;
    for (index, block) in page.blocks.iter().enumerate() {
        ui.add_space(8.0);
        picked = picked.or(ui.push_id(index, |ui| show_block(ui, block)).inner);
    }
    picked
}

fn show_block<'a>(ui: &mut Ui, block: &'a Block) -> Option<&'a PageBout> {
    match block {
        Block::Heading(text) => {
            ui.separator();
            ui.label(theme::bold(text).size(17.0));
        }
        Block::Verdict(sentences) => {
            for (index, sentence) in sentences.iter().enumerate() {
                ui.label(if index == 0 {
                    theme::bold(sentence).size(16.0)
                } else {
                    sentence.into()
                });
            }
        }
        Block::Text(text) => _ = ui.label(text),
        Block::Note(text) => _ = ui.label(theme::muted(text)),
        Block::List(items) => {
            for item in items {
                ui.label(format!("•  {item}"));
            }
        }
        Block::Table(table) => show_table(ui, table),
        Block::Chart(chart) => charts::show(ui, chart),
        Block::Commands(commands) => return show_commands(ui, commands),
        Block::Listing(name, text) => _ = ui.collapsing(name, |ui| ui.monospace(text)),
    }
    None
}

fn show_commands<'a>(ui: &mut Ui, commands: &'a [PageCommand]) -> Option<&'a PageBout> {
    let mut picked = None;
    for PageCommand { caption, line, bout } in commands {
        if bout.is_none() && HAS_TERMINAL {
            ui.label(theme::muted(caption));
            show_command(ui, line);
        } else if bout.is_some() && ui.button(format!("Watch: {caption}")).clicked() {
            picked = bout.as_ref();
        }
    }
    picked
}

/// A command line, with a button that copies it.
pub fn show_command(ui: &mut Ui, command: &str) {
    ui.horizontal_top(|ui| {
        if ui.small_button("Copy").clicked() {
            ui.ctx().copy_text(command.to_owned());
        }
        ui.add(Label::new(RichText::new(command).monospace()).wrap());
    });
}

fn show_table(ui: &mut Ui, table: &TextTable) {
    /// The window lays out every row on every frame, and a sweep can have thousands.
    const MOST_ROWS: usize = 100;

    ScrollArea::horizontal().show(ui, |ui| {
        Grid::new("table").striped(true).spacing([22.0, 6.0]).show(ui, |ui| {
            for name in &table.header {
                ui.label(theme::muted(name));
            }
            ui.end_row();
            for row in table.rows.iter().take(MOST_ROWS) {
                for cell in row {
                    ui.label(cell);
                }
                ui.end_row();
            }
        });
    });
    if table.rows.len() > MOST_ROWS {
        ui.label(theme::muted(format!("The saved page has all {} rows.", table.rows.len())));
    }
}
