//! A page for a forum.

use super::chart::{Chart, Plot};
use super::{Block, Page, PageCommand, TextTable};
use crate::platform::text::printable;

impl Page {
    /// The page as Markdown. Charts are linked as PNG files in the folder `chart_folder`.
    /// Without one, a board is set in text, a scorecard is a table, and other charts are left out.
    pub fn markdown(&self, chart_folder: Option<&str>) -> String {
        let blocks = self.blocks.iter().filter_map(|block| {
            Some(match block {
                Block::Heading(text) | Block::Fold(text) => format!("## {}", escape_markdown(text)),
                Block::Verdict(sentences) => {
                    let (headline, rest) = sentences.split_first()?;
                    format!(
                        "**{}** {}",
                        escape_markdown(headline),
                        escape_markdown(&rest.join(" "))
                    )
                    .trim_end()
                    .into()
                }
                Block::Text(text) => escape_markdown(text),
                Block::Note(text) => format!("*{}*", escape_markdown(text)),
                Block::Table(table) => table.markdown(),
                Block::Chart(Chart { title, plot: Plot::Board(board), .. })
                    if chart_folder.is_none() =>
                {
                    format!("**{}**\n\n{}", escape_markdown(title), code_block(&board.text()))
                }
                Block::Chart(chart) if chart_folder.is_none() => {
                    format!(
                        "{}\n\n*{}*",
                        chart.table()?.markdown(),
                        escape_markdown(&chart.caption)
                    )
                }
                Block::Chart(chart) => {
                    let folder = printable(chart_folder?)
                        .replace('\\', "/")
                        .replace('<', "%3C")
                        .replace('>', "%3E");
                    format!(
                        "![{}](<{folder}/{}.png>)",
                        escape_markdown(&chart.title),
                        chart.file_stem()
                    )
                }
                Block::Commands(commands) => {
                    let lines =
                        commands.iter().map(|PageCommand { caption, line: command, .. }| {
                            format!("    # {}\n    {}", printable(caption), printable(command))
                        });
                    lines.collect::<Vec<_>>().join("\n")
                }
                Block::List(items) => {
                    let items = items.iter().map(|item| format!("- {}", escape_markdown(item)));
                    items.collect::<Vec<_>>().join("\n")
                }
                Block::Listing(..) | Block::Search(_) => return None,
            })
        });
        let title = format!("# {}", escape_markdown(&self.title));
        [title].into_iter().chain(blocks).collect::<Vec<_>>().join("\n\n") + "\n"
    }
}

/// `lines` in a fixed-width font. It is set apart by indenting, since no text can end that early.
pub fn code_block(lines: &[String]) -> String {
    lines.iter().map(|line| format!("    {line}")).collect::<Vec<_>>().join("\n")
}

impl TextTable {
    pub fn markdown(&self) -> String {
        let line = |row: &Vec<String>| {
            format!(
                "| {} |",
                row.iter().map(|cell| escape_markdown(cell)).collect::<Vec<_>>().join(" | ")
            )
        };
        let rule = format!("| --- |{}", " ---: |".repeat(self.header.len().saturating_sub(1)));
        let lines = [line(&self.header), rule].into_iter().chain(self.rows.iter().map(line));
        lines.collect::<Vec<_>>().join("\n")
    }
}

pub fn escape_markdown(text: &str) -> String {
    let mut escaped = String::new();
    for letter in printable(text).trim().chars() {
        if r"\`*_[]<>|#&~".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}
