//! A page for a forum.

use super::{Block, Page, Table};
use crate::platform::text::printable;

impl Page {
    /// The page as Markdown. Charts are linked as PNG files in the folder `images`, or left out.
    pub fn markdown(&self, images: Option<&str>) -> String {
        let blocks = self.blocks.iter().filter_map(|block| {
            Some(match block {
                Block::Heading(text) => format!("## {}", escape(text)),
                Block::Verdict(sentences) => {
                    let (headline, rest) = sentences.split_first()?;
                    format!("**{}** {}", escape(headline), escape(&rest.join(" ")))
                        .trim_end()
                        .into()
                }
                Block::Text(text) => escape(text),
                Block::Note(text) => format!("*{}*", escape(text)),
                Block::Table(table) => grid(table),
                Block::Chart(chart) => {
                    let folder = printable(images?)
                        .replace('\\', "/")
                        .replace('<', "%3C")
                        .replace('>', "%3E");
                    format!("![{}](<{folder}/{}.png>)", escape(&chart.title), chart.file_stem())
                }
                Block::Commands(commands) => {
                    let lines = commands.iter().map(|(caption, command)| {
                        format!("    # {}\n    {}", printable(caption), printable(command))
                    });
                    lines.collect::<Vec<_>>().join("\n")
                }
                Block::Listing(..) => return None,
            })
        });
        let title = format!("# {}", escape(&self.title));
        [title].into_iter().chain(blocks).collect::<Vec<_>>().join("\n\n") + "\n"
    }
}

fn grid(table: &Table) -> String {
    let line = |row: &Vec<String>| {
        format!("| {} |", row.iter().map(|cell| escape(cell)).collect::<Vec<_>>().join(" | "))
    };
    let rule = format!("| --- |{}", " ---: |".repeat(table.header.len().saturating_sub(1)));
    let lines = [line(&table.header), rule].into_iter().chain(table.rows.iter().map(line));
    lines.collect::<Vec<_>>().join("\n")
}

pub fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in printable(text).trim().chars() {
        if r"\`*_[]<>|#&~".contains(letter) {
            escaped.push('\\');
        }
        escaped.push(letter);
    }
    escaped
}
