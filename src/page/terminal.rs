//! A page for a terminal.

use comfy_table::{CellAlignment, ContentArrangement};

use super::{Block, Page, Table};
use crate::platform::text::printable;

const BOLD: &str = "\u{1b}[1m";
const DIM: &str = "\u{1b}[2m";
const RESET: &str = "\u{1b}[0m";
/// A rule under the header and no other lines, in `comfy_table`'s notation.
const HEADER_RULE_ONLY: &str = "     ──            ";
const PROSE_WIDTH: usize = 80;

impl Page {
    /// The page as text, with bold and dim type if `colour` is allowed.
    pub fn terminal(&self, colour: bool) -> String {
        let styled = |style: &str, text: &str| {
            if colour { format!("{style}{}{RESET}", wrapped(text)) } else { wrapped(text) }
        };
        let blocks = self.blocks.iter().filter_map(|block| {
            Some(match block {
                Block::Heading(text) => styled(BOLD, text),
                Block::Verdict(sentences) => {
                    let (headline, rest) = sentences.split_first()?;
                    let rest = rest.iter().map(|sentence| wrapped(sentence));
                    lines([styled(BOLD, headline)].into_iter().chain(rest))
                }
                Block::Text(text) => wrapped(text),
                Block::Note(text) => styled(DIM, text),
                Block::Table(table) => grid(table),
                Block::Commands(commands) => lines(commands.iter().map(|(caption, command)| {
                    format!("{}\n  {}", wrapped(caption), printable(command))
                })),
                Block::Chart(_) | Block::Listing(..) => return None,
            })
        });
        let paragraphs: Vec<_> = [styled(BOLD, &self.title)].into_iter().chain(blocks).collect();
        paragraphs.join("\n\n") + "\n"
    }
}

fn lines(lines: impl Iterator<Item = String>) -> String {
    lines.collect::<Vec<_>>().join("\n")
}

fn wrapped(text: &str) -> String {
    let (mut wrapped, mut column) = (String::new(), 0);
    for word in printable(text).split_whitespace() {
        let width = word.chars().count();
        if column > 0 {
            let fits = column + width < PROSE_WIDTH;
            wrapped.push(if fits { ' ' } else { '\n' });
            column = if fits { column + 1 } else { 0 };
        }
        wrapped.push_str(word);
        column += width;
    }
    wrapped
}

fn grid(table: &Table) -> String {
    let cells = |row: &Vec<String>| row.iter().map(|cell| printable(cell)).collect::<Vec<_>>();
    let mut grid = comfy_table::Table::new();
    grid.load_preset(HEADER_RULE_ONLY)
        .set_content_arrangement(ContentArrangement::Dynamic)
        .set_header(cells(&table.header))
        .add_rows(table.rows.iter().map(cells));
    for column in grid.column_iter_mut().skip(1) {
        column.set_cell_alignment(CellAlignment::Right);
    }
    grid.trim_fmt()
}
