//! Regular expressions for text that has been through a clipboard.

use regex_lite::{Captures, Regex};

/// A `&'static Regex`, as [`compile`] reads it.
macro_rules! pattern {
    ($source:expr) => {{
        static PATTERN: std::sync::LazyLock<regex_lite::Regex> =
            std::sync::LazyLock::new(|| super::pattern::compile(&$source));
        &*PATTERN
    }};
}
pub(super) use pattern;

/// Case is ignored. Copying loses spaces, so a space may be missing, where `\s` may not.
pub fn compile(source: &str) -> Regex {
    let source = source.replace("FEET", r"(?:ft\b\.?|feet|foot)").replace(' ', r"\x20?");
    Regex::new(&format!("(?i){source}")).expect("the built-in patterns are valid")
}

/// The text of the first group that took part in a match.
pub fn first_group<'a>(found: &Captures<'a>) -> Option<&'a str> {
    Some(found.iter().skip(1).flatten().next()?.as_str())
}

/// What `pattern` first captures in `text`.
pub fn text_in<'a>(pattern: &Regex, text: &'a str) -> Option<&'a str> {
    first_group(&pattern.captures(text)?)
}

/// The number that `pattern` first captures in `text`.
pub fn number_in(pattern: &Regex, text: &str) -> Option<i32> {
    number(text_in(pattern, text)?)
}

/// A whole number, which may have a sign, and commas between its thousands.
pub fn number(text: &str) -> Option<i32> {
    text.replace([' ', ','], "").parse().ok()
}

/// Takes what `pattern` matches off the front of `rest`. The pattern must begin with `^`.
pub fn take<'a>(pattern: &Regex, rest: &mut &'a str) -> Option<Captures<'a>> {
    let found = pattern.captures(rest)?;
    *rest = rest[found[0].len()..].trim_start();
    Some(found)
}
