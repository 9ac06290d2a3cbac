//! A page of results, set for the window as it is for the terminal and the browser.

use bevy_egui::egui::{Grid, Label, RichText, ScrollArea, Ui};

use super::charts;
use crate::game::ui::theme;
use crate::page::{Block, Page, PageBout, PageCommand, TextTable};

/// The bouts to watch come straight after the verdict. Returns the one whose button was clicked.
pub fn show<'a>(ui: &mut Ui, page: &'a Page) -> Option<&'a PageBout> {
    ui.label(theme::heading(&page.title));
    let is_verdict = |block: &Block| matches!(block, Block::Verdict(_));
    let top = page.blocks.iter().position(is_verdict).unwrap_or_default();
    let mut picked = None;
    for (index, block) in page.blocks.iter().enumerate() {
        let is_for_a_terminal =
            |next: &Block| matches!(next, Block::Commands(commands) if !has_saved_bouts(commands));
        let heads_commands = matches!(block, Block::Heading(_))
            && page.blocks.get(index + 1).is_some_and(is_for_a_terminal);
        if !heads_commands && !is_for_a_terminal(block) {
            ui.add_space(8.0);
            picked = picked.or(ui.push_id(index, |ui| show_block(ui, block)).inner);
        }
        if index == top {
            picked = picked.or(show_watch_buttons(ui, examples(page)));
        }
    }
    picked
}

/// Players' bouts stay beside what is said of them.
fn has_saved_bouts(commands: &[PageCommand]) -> bool {
    commands.iter().any(|command| matches!(command.bout, Some(PageBout::Saved { .. })))
}

fn examples(page: &Page) -> impl Iterator<Item = &PageCommand> {
    page.blocks.iter().flat_map(|block| match block {
        Block::Commands(commands) if !has_saved_bouts(commands) => &commands[..],
        _ => &[],
    })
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
        Block::Commands(commands) => return show_watch_buttons(ui, commands.iter()),
        // The files are for a reader who does not have them.
        Block::Listing(..) => {}
    }
    None
}

fn show_watch_buttons<'a>(
    ui: &mut Ui,
    commands: impl Iterator<Item = &'a PageCommand>,
) -> Option<&'a PageBout> {
    let bouts = commands.filter_map(|command| Some((&command.caption, command.bout.as_ref()?)));
    let row = ui.horizontal_wrapped(|ui| {
        bouts.filter(|(caption, _)| ui.button(format!("Watch: {caption}")).clicked()).last()
    });
    row.inner.map(|(_, bout)| bout)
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
