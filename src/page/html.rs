//! A page for a browser: one file, with no script and nothing to fetch.

use super::{Block, Page, PageCommand, TextTable};
use crate::platform::text::printable;

const STYLE: &str = include_str!("style.css");

impl Page {
    /// The page as a self-contained HTML document.
    pub fn html(&self) -> String {
        let title = escape_html(&self.title);
        let parts = self.parts().map(|(fold, blocks)| {
            let elements = blocks.iter().map(block_element).collect::<Vec<_>>().join("\n");
            match fold {
                Some(heading) => folded(heading, &elements),
                None => format!("<section>{elements}</section>"),
            }
        });
        let body = parts.collect::<Vec<_>>().join("\n");
        let class = if self.has_scorecard() { r#" class="two-columns""# } else { "" };
        let html = format!(
            r#"<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>{title}</title>
<style>
{STYLE}</style>
</head>
<body>
<main{class}>
<h1>{title}</h1>
{body}
</main>
</body>
"#
        );
        let ending = ending_with_checksum(html.as_bytes());
        html + &ending
    }

    /// Whether `file` is what [`Self::html`] gave for some page, with nothing changed since.
    pub fn is_unedited_html(file: &[u8]) -> bool {
        let length = file.len().saturating_sub(ending_with_checksum(&[]).len());
        let (html, ending) = file.split_at(length);
        ending == ending_with_checksum(html).as_bytes()
    }
}

fn block_element(block: &Block) -> String {
    match block {
        Block::Heading(text) | Block::Fold(text) => tag("h2", text),
        Block::Verdict(sentences) if sentences.is_empty() => String::new(),
        Block::Verdict(sentences) => {
            format!(r#"<div class="verdict">{}</div>"#, tags("p", sentences))
        }
        Block::Text(text) => tag("p", text),
        Block::Note(text) => format!(r#"<p class="note">{}</p>"#, escape_html(text)),
        Block::List(items) => format!("<ul>{}</ul>", tags("li", items)),
        Block::Table(table) => table_element(table),
        Block::Chart(chart) => {
            let table = chart.table().map(|table| folded("As a table", &table_element(&table)));
            format!("<figure>{}</figure>{}", chart.svg(), table.unwrap_or_default())
        }
        Block::Search(_) => String::new(),
        Block::Commands(commands) => {
            let terms = commands.iter().map(|PageCommand { caption, line: command, .. }| {
                tag("dt", caption) + &tag("dd", command)
            });
            format!("<dl>{}</dl>", terms.collect::<String>())
        }
        Block::Listing(name, text) => {
            let text = text.lines().map(escape_html).collect::<Vec<_>>().join("\n");
            folded(name, &format!("<pre>{text}</pre>"))
        }
    }
}

fn folded(heading: &str, html: &str) -> String {
    format!("<details>{}{html}</details>", tag("summary", heading))
}

fn table_element(table: &TextTable) -> String {
    /// A longer cell is words, and may take several lines.
    const LONGEST_FIGURE: usize = 22;

    let cell = |text: &str| {
        let class = if text.chars().count() > LONGEST_FIGURE { r#" class="words""# } else { "" };
        format!("<td{class}>{}</td>", escape_html(text))
    };
    let rows: Vec<_> = table
        .rows
        .iter()
        .map(|row| format!("<tr>{}</tr>", row.iter().map(|text| cell(text)).collect::<String>()))
        .collect();
    format!(
        r#"<div class="table"><table><thead><tr>{}</tr></thead><tbody>{}</tbody></table></div>"#,
        tags("th", &table.header),
        rows.join("\n"),
    )
}

fn tag(name: &str, text: &str) -> String {
    format!("<{name}>{}</{name}>", escape_html(text))
}

fn tags(name: &str, texts: &[String]) -> String {
    texts.iter().map(|text| tag(name, text)).collect()
}

/// `text` made safe for HTML or SVG.
pub fn escape_html(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace('"', "&quot;")
}

fn ending_with_checksum(html: &[u8]) -> String {
    format!("<!-- Checksum {:08x} -->\n</html>\n", crc32fast::hash(html))
}
