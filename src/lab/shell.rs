//! Quotes command lines for a shell.

/// `words` as a shell must be given them.
pub fn shell_line(words: &[String]) -> String {
    words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(" ")
}

fn quoted(word: &str) -> String {
    let is_plain = |letter: char| letter.is_alphanumeric() || "-_./=,:+".contains(letter);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_is_quoted_only_if_a_shell_would_misread_it() {
        assert_eq!(quoted("stamina.drop_on=2"), "stamina.drop_on=2");
        assert_eq!(quoted("Fi Tor's=$x"), r"'Fi Tor'\''s=$x'");
    }
}
