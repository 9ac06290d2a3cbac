//! Messages as the window shows them, to a reader who has never seen a file.

use super::{Problem, Problems};
use crate::table::{capitalised, key_as_words};

/// The first part of a key that says only which kind of thing it is in.
const KINDS: [&str; 5] = ["tracks", "when", "while", "may", "fighters"];
/// What comes before a list of keys that are not quoted.
const CHOICES: &str = "the choices are";

/// `message` with each key that it quotes put into words: `when.attacking.lose` is “attacking: lose”.
pub fn without_keys(message: &str) -> String {
    let in_words = |key: &str| {
        let is_key = key.starts_with(char::is_alphabetic) && !key.contains(['/', '\\', '=']);
        if !is_key {
            return format!("“{key}”");
        }
        let mut parts: Vec<_> = key.split('.').map(key_as_words).collect();
        if parts.len() > 1 && KINDS.contains(&parts[0].as_str()) {
            parts.remove(0);
        }
        format!("“{}”", parts.join(": "))
    };
    let pieces = message.split('`').enumerate();
    let text: String = pieces
        .map(|(at, piece)| if at % 2 == 1 { in_words(piece) } else { piece.into() })
        .collect();
    let text = text.replace("” table", "” sentence");
    match text.split_once(CHOICES) {
        Some((problem, choices)) => format!("{problem}{CHOICES}{}", key_as_words(choices)),
        None => text,
    }
}

impl Problem {
    /// One that is in a file is for somebody who edits files, and keeps its line and its keys.
    fn in_words(&self) -> String {
        if self.location.is_some() {
            return self.to_string();
        }
        let message = without_keys(&self.to_string());
        match self.path.first_two() {
            Some([kind, name])
                if KINDS.contains(&kind) && !message.contains(&key_as_words(name)) =>
            {
                format!("In “{}”, {message}", key_as_words(name))
            }
            _ => capitalised(&message),
        }
    }
}

impl Problems {
    /// A line for each.
    pub fn in_words(&self) -> String {
        self.joined(Problem::in_words)
    }
}

#[cfg(test)]
mod tests {
    use crate::content::Library;

    #[test]
    fn a_refused_value_is_explained_with_no_key() {
        let library = Library::standard();
        let mut pool =
            library.scenario("duel").unwrap().with_rules(&library, "house-pool").unwrap();
        for (key, value) in [("when.attacking.lose", "-4"), ("when.attacking.track", "puff")] {
            let words = pool.set(key, value).unwrap_err().in_words();
            assert!(words.contains("“attacking") && !words.contains(['`', '_']), "{words}");
            assert!(!words.contains("when."), "{words}");
        }
    }
}
