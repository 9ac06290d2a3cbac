//! A page of results, written once and set for a terminal, a forum or a browser.
//!
//! Blocks hold plain text. Each format escapes it, so a fighter's name is never taken for markup.

mod html;
mod markdown;
mod records;
mod terminal;

pub(super) use html::escape as escape_html;
pub(super) use markdown::escape as escape_markdown;
pub use records::Records;

use std::path::Path;

use super::chart::Chart;
use crate::{content::Problems, platform::files};

/// Results in reading order.
#[derive(Clone, Debug, Default)]
pub struct Page {
    /// What the page is about.
    pub title: String,
    /// Its contents.
    pub blocks: Vec<Block>,
}

/// One part of a page.
#[derive(Clone, Debug)]
pub enum Block {
    /// Starts a section.
    Heading(String),
    /// The answer, in plain sentences. The first is the headline.
    Verdict(Vec<String>),
    /// A paragraph.
    Text(String),
    /// A paragraph in smaller type.
    Note(String),
    /// Figures.
    Table(Table),
    /// A picture, which a terminal leaves out.
    Chart(Chart),
    /// Things to see, each with the command that shows it.
    Commands(Vec<(String, String)>),
    /// A file's name and text, folded away. A terminal leaves it out.
    Listing(String, String),
}

/// Rows of figures, each named by its first cell.
#[derive(Clone, Debug, Default)]
pub struct Table {
    /// The columns' names.
    pub header: Vec<String>,
    /// The cells.
    pub rows: Vec<Vec<String>>,
}

impl Table {
    /// An empty table, with `corner` above the rows' names.
    pub fn new(corner: &str, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { header: headed(corner, columns), rows: Vec::new() }
    }

    /// Adds a row.
    pub fn row(&mut self, name: &str, cells: impl IntoIterator<Item = impl Into<String>>) {
        self.rows.push(headed(name, cells));
    }
}

fn headed(first: &str, rest: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    std::iter::once(first.to_owned()).chain(rest.into_iter().map(Into::into)).collect()
}

impl Page {
    /// An empty page.
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    /// Starts a section.
    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    /// Adds another page as a section, under its title.
    pub fn section(&mut self, other: Self) {
        self.heading(other.title);
        self.blocks.extend(other.blocks);
    }

    /// Gives the answer.
    pub fn verdict(&mut self, sentences: impl IntoIterator<Item = String>) {
        self.blocks.push(Block::Verdict(sentences.into_iter().collect()));
    }

    /// Adds a paragraph.
    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    /// Adds small print.
    pub fn note(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Note(text.into()));
    }

    /// Adds a table, unless it has no rows.
    pub fn table(&mut self, table: Table) {
        if !table.rows.is_empty() {
            self.blocks.push(Block::Table(table));
        }
    }

    /// Adds a chart.
    pub fn chart(&mut self, chart: Chart) {
        self.blocks.push(Block::Chart(chart));
    }

    /// Adds captioned commands.
    pub fn commands(&mut self, commands: impl IntoIterator<Item = (String, String)>) {
        self.blocks.push(Block::Commands(commands.into_iter().collect()));
    }

    /// The page's charts, in order.
    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Chart(chart) => Some(chart),
            _ => None,
        })
    }

    /// Saves each chart in `folder`, as a PNG named after its title.
    pub fn save_charts(&self, folder: &Path) -> Result<(), Problems> {
        files::create_folder(folder)?;
        for chart in self.charts() {
            let png = chart.png().map_err(|error| Problems::new(error.to_string()))?;
            files::write(&folder.join(chart.file_stem() + ".png"), png)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn page_about(name: &str) -> Page {
        let mut page = Page::new(name);
        page.heading(name);
        page.verdict([name.to_owned(), name.to_owned()]);
        page.text(name);
        let mut table = Table::new(name, [name]);
        table.row(name, [name]);
        page.table(table);
        page
    }

    #[test]
    fn a_name_stays_text_in_html() {
        let html = page_about("<script>&").html();
        assert!(!html.contains("<script>") && html.contains("&lt;script&gt;&amp;"));
    }

    #[test]
    fn a_name_stays_in_its_cell_in_markdown() {
        let markdown = page_about("a|b\n*[c](d)").markdown(None);
        assert!(markdown.contains(r"| a\|b \*\[c\](d) | a\|b \*\[c\](d) |"), "{markdown}");
    }

    #[test]
    fn a_name_cannot_steer_the_terminal() {
        assert!(!page_about("\u{1b}[2J").terminal(false).contains('\u{1b}'));
    }
}
