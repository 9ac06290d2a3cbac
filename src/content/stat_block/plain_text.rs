//! Takes markup, and the marks that copying leaves, out of a text.

use super::pattern::pattern;
use crate::content::import_notes::one_line;

const ENTITIES: [(&str, &str); 10] = [
    ("&nbsp;", " "),
    ("&emsp;", " "),
    ("&minus;", "-"),
    ("&ndash;", "-"),
    ("&mdash;", "-"),
    ("&rsquo;", "'"),
    ("&#39;", "'"),
    ("&quot;", "\""),
    ("&gt;", ">"),
    ("&amp;", "&"),
];

/// The lines of `text` that say something, with single spaces and plain punctuation.
pub fn lines(text: &str) -> Vec<String> {
    let text = without_markup(&plain_characters(text));
    // The foot of a page, with its number.
    let text = pattern!(r"(?m)^.*(?:System Reference Document 5|Not for resale\.).*$(?:\n\d+$)?")
        .replace_all(&text, "");
    // A word, or what is in brackets, may have been wrapped.
    let text = pattern!(r"(?-i)([a-z])- \n+([a-z])").replace_all(&text, "$1$2");
    let text = pattern!(r"(\([^()\n]*)\n([^()\n]*\))").replace_all(&text, "$1 $2");
    let lines = text.lines().map(|line| {
        // Before a digit, a hyphen is a sign and not a bullet.
        let line = pattern!(r"^[>#•:\s]*(?:[-+]\s+(\D))?").replace(line, "$1");
        one_line(&pattern!("-{2,}").replace_all(&line, "-"))
    });
    lines.filter(|line| line.contains(char::is_alphanumeric)).collect()
}

fn plain_characters(text: &str) -> String {
    // One PDF ends every word with a tab, a line break and two spaces.
    let text = pattern!("\t[\r\n]+ \u{a0}").replace_all(text, " ").replace("\r\n", "\n");
    // A terminal's colours.
    let text = pattern!(r"\x1b\[[\d;]*m").replace_all(&text, "");
    let mut plain = String::with_capacity(text.len());
    for character in text.chars() {
        match character {
            '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{feff}' => {}
            '\u{2010}'..='\u{2015}' | '−' => plain.push('-'),
            '‘' | '’' => plain.push('\''),
            'ﬀ' => plain.push_str("ff"),
            'ﬁ' => plain.push_str("fi"),
            'ﬂ' => plain.push_str("fl"),
            '\n' | '\r' | '\u{c}' | '\u{2028}' | '\u{2029}' => plain.push('\n'),
            _ if character.is_whitespace() || character.is_control() => plain.push(' '),
            _ => plain.push(character),
        }
    }
    plain
}

/// Without HTML, Markdown, or Homebrewery's braces.
fn without_markup(text: &str) -> String {
    let text = pattern!(r"</?(?:br|p|div|tr|li|hr|h\d)\b[^<>]*>").replace_all(text, "\n");
    let text = pattern!(r"</?t[dh]\b[^<>]*>|\{\{[\w,:#%-]*|\}\}|::|\||\\page|\\column")
        .replace_all(&text, " ");
    let text = pattern!(r"</?[a-z][^<>]*>|!\[[^\]\n]*\]\([^)\n]*\)|\]\([^)\n]*\)|[\[\]*_`\\]")
        .replace_all(&text, "");
    ENTITIES.iter().fold(text.into_owned(), |text, (entity, plain)| text.replace(entity, plain))
}
