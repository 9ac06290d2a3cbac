//! Quotes command lines for a shell.

/// `words` as a shell must be given them.
pub fn shell_line(words: &[String]) -> String {
    let shell = if cfg!(windows) { Shell::PowerShell } else { Shell::Posix };
    words.iter().map(|word| shell.quote(word)).collect::<Vec<_>>().join(" ")
}

#[derive(Clone, Copy)]
enum Shell {
    Posix,
    PowerShell,
}

impl Shell {
    /// A report is read on other systems than the one that wrote it. So a word goes in double
    /// quotes, which every shell reads alike, unless it has something that one would act on there.
    fn quote(self, word: &str) -> String {
        let is_plain = |letter: char| letter.is_alphanumeric() || "-_./=,:+".contains(letter);
        let is_acted_on = word.contains(['$', '`', '!', '"', '“', '”', '„'])
            || word.contains(r"\\")
            || word.ends_with('\\');
        if !word.is_empty() && word.chars().all(is_plain) {
            word.to_owned()
        } else if !is_acted_on {
            format!("\"{word}\"")
        } else {
            format!("'{}'", word.chars().map(|letter| self.escape(letter)).collect::<String>())
        }
    }

    /// `letter` as it is written between single quotes.
    fn escape(self, letter: char) -> String {
        match (self, letter) {
            (Self::Posix, '\'') => r"'\''".to_owned(),
            (Self::PowerShell, '\'' | '‘' | '’' | '‚' | '‛') => format!("{letter}{letter}"),
            _ => letter.to_string(),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn an_ordinary_word_is_quoted_alike_for_every_shell() {
        for shell in [Shell::Posix, Shell::PowerShell] {
            assert_eq!(shell.quote("stamina.drop_on=2"), "stamina.drop_on=2");
            assert_eq!(shell.quote("fighters.Fi Tor's.st=9"), r#""fighters.Fi Tor's.st=9""#);
            assert_eq!(shell.quote(r"C:\My rules\a.toml"), r#""C:\My rules\a.toml""#);
        }
    }

    #[test]
    fn a_word_that_a_shell_would_act_on_is_quoted_for_that_shell() {
        assert_eq!(Shell::Posix.quote("Tor's $x"), r"'Tor'\''s $x'");
        assert_eq!(Shell::PowerShell.quote("Tor's or Tor’s $x"), "'Tor''s or Tor’’s $x'");
    }

    #[test]
    fn this_system_s_shell_reads_back_each_word() {
        let words = ["a b", "Tor's", "$HOME `x` it's", "a&b|c;(d)*", r"C:\a b\c", r"\\a\", "25%!"];
        let line = shell_line(&words.map(String::from));
        let output = if cfg!(windows) {
            Command::new("powershell").args(["-Command", &format!("echo {line}")]).output()
        } else {
            Command::new("sh").args(["-c", &format!(r"printf '%s\n' {line}")]).output()
        };
        let printed = String::from_utf8(output.unwrap().stdout).unwrap();
        assert_eq!(printed.lines().collect::<Vec<_>>(), words);
    }
}
