//! A page of results, set for the window as it is for the terminal and the browser.

use bevy_egui::egui::{
    Button, CollapsingHeader, Grid, Label, Rect, RichText, ScrollArea, Ui, vec2,
};

use super::charts;
use super::heading::Heading;
use crate::content::Goal;
use crate::game::ui::{theme, widgets};
use crate::page::chart::{Chart, Plot, ScorePicture};
use crate::page::{Block, FittedRule, Page, PageBout, PageCommand, SearchSummary, TextTable};

/// What a button on a page asks for.
pub enum PageClick {
    Watch(Box<PageBout>),
    AddGoal(Goal),
    Play(FittedRule),
}

/// Shows `page` under its author's `heading`. The bouts to watch come straight after the verdict.
pub fn show(ui: &mut Ui, page: &Page, heading: &Heading) -> Option<PageClick> {
    let top = Page::new(&page.title).with_heading(&heading.title, &heading.note);
    ui.label(theme::heading(&top.title));
    let mut click = show_blocks(ui, &top.blocks, page);
    for (index, (fold, blocks)) in page.parts().enumerate() {
        let contents = |ui: &mut Ui| show_blocks(ui, blocks, page);
        click = click.or(match fold {
            // The commands and files that this has are for a reader who does not have the window.
            Some(_) if blocks.iter().any(|block| matches!(block, Block::Listing(..))) => None,
            Some(title) => {
                CollapsingHeader::new(theme::bold(title)).show(ui, contents).body_returned.flatten()
            }
            None => ui.push_id(("part", index), contents).inner,
        });
    }
    click
}

fn show_blocks(ui: &mut Ui, blocks: &[Block], page: &Page) -> Option<PageClick> {
    let is_for_a_terminal =
        |block: &Block| matches!(block, Block::Commands(commands) if !has_saved_bouts(commands));
    let first_verdict = page.blocks.iter().find(|block| matches!(block, Block::Verdict(_)));
    let mut click = None;
    for (index, block) in blocks.iter().enumerate() {
        let heads_commands = matches!(block, Block::Heading(_))
            && blocks.get(index + 1).is_some_and(is_for_a_terminal);
        if !heads_commands && !is_for_a_terminal(block) {
            ui.add_space(8.0);
            click = click.or(ui.push_id(index, |ui| show_block(ui, block)).inner);
        }
        // A scorecard has a button on each of its lines instead.
        if first_verdict.is_some_and(|verdict| std::ptr::eq(verdict, block))
            && !page.has_scorecard()
        {
            click = click.or(show_watch_buttons(ui, examples(page)));
        }
    }
    click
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

fn show_block(ui: &mut Ui, block: &Block) -> Option<PageClick> {
    match block {
        Block::Heading(text) | Block::Fold(text) => {
            ui.separator();
            ui.label(theme::bold(text).size(17.0));
        }
        Block::Verdict(sentences) => show_verdict(ui, sentences),
        Block::Text(text) => _ = ui.label(text),
        Block::Note(text) => _ = ui.label(theme::muted(text)),
        Block::List(items) => {
            for item in items {
                ui.label(format!("•  {item}"));
            }
        }
        Block::Table(table) => show_table(ui, table),
        Block::Chart(chart @ Chart { plot: Plot::Scores(scores), .. }) => {
            return show_scorecard(ui, chart, scores);
        }
        Block::Chart(chart) => drop(charts::show(ui, chart, 0.0)),
        Block::Search(SearchSummary { sentences, rules, table }) => {
            show_verdict(ui, sentences);
            if let Some(table) = table {
                show_table(ui, table);
            }
            return show_fitted_rules(ui, rules);
        }
        Block::Commands(commands) => return show_watch_buttons(ui, commands.iter()),
        // The files are for a reader who does not have them.
        Block::Listing(..) => {}
    }
    None
}

fn show_verdict(ui: &mut Ui, sentences: &[String]) {
    for (index, sentence) in sentences.iter().enumerate() {
        ui.label(if index == 0 { theme::bold(sentence).size(16.0) } else { sentence.into() });
    }
}

fn show_watch_buttons<'a>(
    ui: &mut Ui,
    commands: impl Iterator<Item = &'a PageCommand>,
) -> Option<PageClick> {
    let bouts = commands.filter_map(|command| Some((&command.caption, command.bout.as_ref()?)));
    let row = ui.horizontal_wrapped(|ui| {
        bouts.filter(|(caption, _)| ui.button(format!("Watch: {caption}")).clicked()).last()
    });
    row.inner.map(|(_, bout)| PageClick::Watch(bout.clone().into()))
}

fn show_scorecard(ui: &mut Ui, chart: &Chart, scores: &ScorePicture) -> Option<PageClick> {
    const BUTTON_WIDTH: f32 = 76.0;
    const GAP: f32 = 6.0;

    let places = charts::show(ui, chart, 2.0 * (BUTTON_WIDTH + GAP));
    ui.spacing_mut().button_padding = vec2(4.0, 0.0);
    let mut click = None;
    for (row, place) in scores.rows.iter().zip(places) {
        let mut is_clicked = |column: f32, text: &str| {
            let corner = place.right_top() + vec2(2.0 * GAP + column * (BUTTON_WIDTH + GAP), 1.0);
            let rect = Rect::from_min_size(corner, vec2(BUTTON_WIDTH, place.height() - 2.0));
            let button = ui.place(rect, Button::new(RichText::new(text).size(12.0)).small());
            widgets::name_control(&button, &format!("{text}: {}", row.name));
            button.clicked()
        };
        if let Some(bout) = &row.bout
            && is_clicked(0.0, "Watch")
        {
            click = Some(PageClick::Watch(bout.clone().into()));
        }
        if is_clicked(1.0, "Set a goal") {
            click = Some(PageClick::AddGoal(row.suggested_goal.clone()));
        }
    }
    click
}

fn show_fitted_rules(ui: &mut Ui, rules: &[FittedRule]) -> Option<PageClick> {
    const LABELS: [&str; 3] = ["Use these numbers and play", "Use the second", "Use the third"];

    let row = ui.horizontal_wrapped(|ui| {
        let clicked = rules.iter().zip(LABELS).enumerate().filter(|(place, (rule, label))| {
            let button =
                if *place == 0 { widgets::main_button(label) } else { widgets::big_button(label) };
            ui.add(button).on_hover_text(&rule.caption).clicked()
        });
        clicked.last()
    });
    row.inner.map(|(_, (rule, _))| PageClick::Play(rule.clone()))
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
