//! Finds settings by the words in their names.

use crate::content::Setting;

/// The settings with every word of `search` in their names or, failing any, in their descriptions.
pub fn matching<'a>(settings: &'a [Setting], search: &str) -> Vec<&'a Setting> {
    let search = search.to_lowercase();
    let by = |text: fn(&Setting) -> String| -> Vec<_> {
        let has_words =
            |text: String| search.split_whitespace().all(|word| has_word_starting(&text, word));
        settings.iter().filter(|setting| has_words(text(setting).to_lowercase())).collect()
    };
    let named = by(|setting| format!("{} {} {}", setting.key, setting.group_title, setting.title));
    if named.is_empty() { by(|setting| format!("{} {}", setting.key, setting.doc)) } else { named }
}

/// "red" is in "fighters.red.hp", and not in "triggered".
fn has_word_starting(text: &str, start: &str) -> bool {
    text.match_indices(start).any(|(at, _)| !text[..at].ends_with(char::is_alphanumeric))
}
