//! Keys, counts and lists as words, for everything that describes a rule or a bout.

/// A key as words: `extra_effort` is "extra effort", and a house rule's `may.rally` is "rally".
pub fn key_as_words(key: &str) -> String {
    let name = ["when.", "while.", "may."].iter().find_map(|kind| key.strip_prefix(kind));
    name.unwrap_or(key).replace('_', " ")
}

/// The same, with a capital letter.
pub fn key_as_title(key: &str) -> String {
    capitalised(&key_as_words(key))
}

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// "a", "a or b", "a, b or c".
pub fn listed(items: impl IntoIterator<Item = impl Into<String>>, last_word: &str) -> String {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} {last_word} {last}", items.join(", ")) }
}

/// "1 round", "3 rounds".
pub fn count_with_noun(count: impl Into<i64>, one: &str, many: &str) -> String {
    match count.into() {
        1 => format!("1 {one}"),
        count => format!("{count} {many}"),
    }
}
