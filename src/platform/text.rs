//! Makes text fit to show. A control character in users' text could be a command to a terminal.

use unicode_width::UnicodeWidthStr;

/// `text` on one line, with each control character replaced by a visible mark.
pub fn printable(text: &str) -> String {
    text.replace(char::is_whitespace, " ").replace(char::is_control, "\u{fffd}")
}

/// As [`printable`], but keeping the line breaks.
pub fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}

/// Breaks `text` at spaces into lines of at most `width` columns, unless one word is longer.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut() {
            Some(line) if line.width() + word.width() < width => {
                line.extend([" ", word]);
            }
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}
