//! A page for a terminal.

use comfy_table::{CellAlignment, ContentArrangement};

use super::{Block, Page, PageCommand, SearchSummary, TextTable};
use crate::platform::text::{printable, wrap};

pub const BOLD: &str = "1";
pub const DIM: &str = "2";
/// A rule under the header and no other lines, in `comfy_table`'s notation.
const HEADER_RULE_ONLY: &str = "     ──            ";
const PROSE_WIDTH: usize = 80;

impl Page {
    /// The page as text, with bold and dim type if `colour` is allowed.
    pub fn terminal(&self, colour: bool) -> String {
        let styled = |style, text: &str| styled(Some(style).filter(|_| colour), &wrapped(text));
        let verdict = |sentences: &[String]| {
            let (headline, rest) = sentences.split_first()?;
            let rest = rest.iter().map(|sentence| wrapped(sentence));
            Some(join_lines([styled(BOLD, headline)].into_iter().chain(rest)))
        };
        // Nothing can be folded here, so the small print of a fold is left out.
        let first_fold = self.blocks.iter().position(|block| matches!(block, Block::Fold(_)));
        let shown = |&(index, block): &(usize, &Block)| {
            !matches!(block, Block::Note(_)) || first_fold.is_none_or(|fold| index < fold)
        };
        let blocks = self.blocks.iter().enumerate().filter(shown).filter_map(|(_, block)| {
            Some(match block {
                Block::Heading(text) | Block::Fold(text) => styled(BOLD, text),
                Block::Verdict(sentences) => verdict(sentences)?,
                Block::Text(text) => wrapped(text),
                Block::Note(text) => styled(DIM, text),
                Block::Table(table) => table_text(table),
                Block::Commands(commands) => join_lines(commands.iter().map(
                    |PageCommand { caption, line: command, .. }| {
                        format!("{}\n  {}", wrapped(caption), printable(command))
                    },
                )),
                Block::List(items) => {
                    join_lines(items.iter().map(|item| wrapped(&format!("- {item}"))))
                }
                Block::Chart(chart) => {
                    format!("{}\n\n{}", table_text(&chart.table()?), styled(DIM, &chart.caption))
                }
                Block::Search(SearchSummary { sentences, table, .. }) => {
                    let table = table.iter().map(|table| format!("\n{}", table_text(table)));
                    join_lines(verdict(sentences).into_iter().chain(table))
                }
                Block::Listing(..) => return None,
            })
        });
        let paragraphs: Vec<_> = [styled(BOLD, &self.title)].into_iter().chain(blocks).collect();
        paragraphs.join("\n\n") + "\n"
    }
}

fn join_lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

/// `text` in the `style` that a terminal knows by this select-graphic-rendition code.
pub fn styled(style: Option<&str>, text: &str) -> String {
    style.map_or_else(|| text.to_owned(), |code| format!("\u{1b}[{code}m{text}\u{1b}[0m"))
}

fn wrapped(text: &str) -> String {
    wrap(&printable(text), PROSE_WIDTH).join("\n")
}

fn table_text(table: &TextTable) -> String {
    let cells = |row: &Vec<String>| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>();
    let mut table_text = comfy_table::Table::new();
    table_text
        .load_preset(HEADER_RULE_ONLY)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_header(cells(&table.header))
        .add_rows(table.rows.iter().map(cells));
    for column in table_text.column_iter_mut().skip(1) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    table_text.trim_fmt()
}
