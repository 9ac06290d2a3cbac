//! Makes users' text safe to show: a control character in it could be a command to a terminal.

/// `text` on one line, with each control character replaced by a visible mark.
pub fn printable(text: &str) -> String {
    text.replace(char::is_whitespace, " ").replace(char::is_control, "\u{fffd}")
}

/// As [`printable`], but keeping the line breaks.
pub fn printable_lines(text: &str) -> String {
    text.split('\n').map(printable).collect::<Vec<_>>().join("\n")
}
