//! A page of results, written once and formatted for a terminal, a forum or a browser.
//!
//! Blocks hold plain text. Each format escapes it, so a fighter's name is never taken for markup.

pub mod chart;

mod csv_figures;
mod html;
mod markdown;
mod posting;
mod terminal;

pub use csv_figures::CsvFigures;
pub use markdown::{code_block, escape_markdown};
pub use terminal::{BOLD, DIM, styled};

use std::{
    collections::BTreeSet,
    path::{Path, PathBuf},
};

use self::chart::{Chart, Plot};
use crate::{
    content::{Design, Problems, RulesetSpec},
    platform::files,
};

/// Results in reading order.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Page {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub enum Block {
    Heading(String),
    /// A heading. All that follows it, up to the next of these, is folded away where that can be done.
    Fold(String),
    /// The answer, in plain sentences. The first is the headline.
    Verdict(Vec<String>),
    Text(String),
    /// A paragraph in smaller type.
    Note(String),
    List(Vec<String>),
    Table(TextTable),
    /// A terminal leaves it out.
    Chart(Chart),
    Commands(Vec<PageCommand>),
    /// A file's name and text, folded away. A terminal leaves it out.
    Listing(String, String),
    /// This is for the author and not for his readers, so a page to post leaves it out.
    Search(SearchSummary),
}

/// What a search for a rule's settings found.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct SearchSummary {
    /// The first is the headline.
    pub sentences: Vec<String>,
    /// The best first, for the window to offer.
    pub rules: Vec<FittedRule>,
    /// Those rules side by side, if there are several.
    pub table: Option<TextTable>,
}

/// A rule with the settings that a search has found for it.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct FittedRule {
    pub caption: String,
    /// Each key, and its value as `--set` would be given it.
    pub settings: Vec<(String, String)>,
    pub rules: RulesetSpec,
}

/// A command line for the reader to run.
#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub struct PageCommand {
    pub caption: String,
    pub line: String,
    /// The bout that it narrates, if it does, for the window to offer in its place.
    pub bout: Option<PageBout>,
}

#[derive(Clone, Debug, serde::Serialize, serde::Deserialize)]
pub enum PageBout {
    /// One that the AI plays.
    Numbered { design: Design, seed: u64, index: u64 },
    /// One of those in a file, counting from 0.
    Saved { path: PathBuf, place: usize },
}

impl PageCommand {
    pub fn new(caption: &str, line: &str) -> Self {
        Self { caption: caption.into(), line: line.into(), bout: None }
    }
}

/// Rows of figures, each named by its first cell.
#[derive(Clone, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct TextTable {
    pub header: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl TextTable {
    /// An empty table, with `corner` above the rows' names.
    pub fn new(corner: &str, columns: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { header: row_of(corner, columns), rows: Vec::new() }
    }

    pub fn row(&mut self, name: &str, cells: impl IntoIterator<Item = impl Into<String>>) {
        self.rows.push(row_of(name, cells));
    }
}

fn row_of(first: &str, rest: impl IntoIterator<Item = impl Into<String>>) -> Vec<String> {
    std::iter::once(first.to_owned()).chain(rest.into_iter().map(Into::into)).collect()
}

impl Page {
    pub fn new(title: impl Into<String>) -> Self {
        Self { title: title.into(), blocks: Vec::new() }
    }

    pub fn heading(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Heading(text.into()));
    }

    pub fn fold(&mut self, heading: impl Into<String>) {
        self.blocks.push(Block::Fold(heading.into()));
    }

    /// The same page under its author's `title`, unless that is blank, and with his `note` at the top.
    pub fn with_heading(mut self, title: &str, note: &str) -> Self {
        if !title.trim().is_empty() {
            title.clone_into(&mut self.title);
        }
        let paragraphs = note.lines().filter(|line| !line.trim().is_empty());
        self.blocks.splice(..0, paragraphs.map(|paragraph| Block::Text(paragraph.into())));
        self
    }

    /// What is never folded, and then the heading and the blocks of each fold.
    pub fn parts(&self) -> impl Iterator<Item = (Option<&str>, &[Block])> {
        let parts = self.blocks.chunk_by(|_, next| !matches!(next, Block::Fold(_)));
        parts.map(|part| match part {
            [Block::Fold(heading), folded @ ..] => (Some(heading.as_str()), folded),
            open => (None, open),
        })
    }

    /// Adds another page as a section, under its title.
    pub fn section(&mut self, other: Self) {
        self.heading(other.title);
        self.blocks.extend(other.blocks);
    }

    /// Takes out the verdict and the charts, as a page of the same title.
    pub fn take_verdict_and_charts(&mut self) -> Self {
        let taken = self
            .blocks
            .extract_if(.., |block| matches!(block, Block::Verdict(_) | Block::Chart(_)));
        Self { blocks: taken.collect(), title: self.title.clone() }
    }

    pub fn verdict(&mut self, sentences: impl IntoIterator<Item = String>) {
        self.blocks.push(Block::Verdict(sentences.into_iter().collect()));
    }

    pub fn text(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Text(text.into()));
    }

    pub fn note(&mut self, text: impl Into<String>) {
        self.blocks.push(Block::Note(text.into()));
    }

    /// Adds a list, unless it is empty.
    pub fn list(&mut self, items: impl IntoIterator<Item = String>) {
        let items: Vec<_> = items.into_iter().collect();
        if !items.is_empty() {
            self.blocks.push(Block::List(items));
        }
    }

    /// Adds a table, unless it has no rows.
    pub fn table(&mut self, table: TextTable) {
        if !table.rows.is_empty() {
            self.blocks.push(Block::Table(table));
        }
    }

    pub fn chart(&mut self, chart: Chart) {
        self.blocks.push(Block::Chart(chart));
    }

    pub fn commands(&mut self, commands: impl IntoIterator<Item = PageCommand>) {
        let commands: Vec<_> = commands.into_iter().collect();
        if !commands.is_empty() {
            self.blocks.push(Block::Commands(commands));
        }
    }

    pub fn charts(&self) -> impl Iterator<Item = &Chart> {
        self.blocks.iter().filter_map(|block| match block {
            Block::Chart(chart) => Some(chart),
            _ => None,
        })
    }

    pub fn has_scorecard(&self) -> bool {
        self.charts().any(|chart| matches!(chart.plot, Plot::Scores(_)))
    }

    /// Has `write` save each chart in `folder`, as a PNG named after its title. Returns the
    /// characters that no font has.
    pub fn save_charts(
        &self,
        folder: &Path,
        write: impl Fn(&Path, &[u8]) -> Result<(), Problems>,
    ) -> Result<BTreeSet<char>, Problems> {
        files::create_folder(folder)?;
        let mut missing = BTreeSet::new();
        for chart in self.charts() {
            let png = chart.png()?;
            write(&folder.join(chart.file_stem() + ".png"), &png.bytes)?;
            missing.extend(png.missing_characters);
        }
        Ok(missing)
    }

    /// Says, before all else, that the run was stopped early.
    pub fn mark_partial(&mut self) {
        let text = "This run was stopped early, so its results are partial.";
        self.blocks.insert(0, Block::Text(text.into()));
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
        let mut table = TextTable::new(name, [name]);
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
