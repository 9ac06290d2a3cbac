//! From a figure to a bout: the commands that show it.

use crate::lab::{Example, Results, Variant};

impl Variant {
    /// The command line that runs `verb` on this variant, if it came from a command line.
    pub fn command(&self, verb: &str, flags: &str) -> Option<String> {
        (!self.arguments.is_empty())
            .then(|| format!("winded {verb} {} {flags}", shell_line(&self.arguments)))
    }
}

impl Results {
    /// The typical bout, the longest and the biggest upset of the last variant, and one bout that
    /// it turns round, each with a caption and a command.
    pub(in crate::lab) fn bouts_to_watch(&self) -> Vec<(String, String)> {
        let Some((variant, tally)) = self.iter().last() else { return Vec::new() };
        let examples = [
            ("A typical bout", tally.typical()),
            ("The longest", tally.longest()),
            ("The biggest upset", tally.upset()),
        ];
        let mut bouts = Vec::new();
        for (title, example) in examples {
            let Some(Example { index, rounds, winner }) = example else { continue };
            let result = winner.map_or("a draw".into(), |side| {
                format!("{} wins", variant.setup().sides[side.index()])
            });
            bouts.push((
                format!("{title}: {result} in round {rounds}"),
                self.bout_command(variant, index),
            ));
        }
        if let Some(index) = self.turned_bout(self.variants().len() - 1) {
            let base = &self.variants()[0];
            bouts
                .push((format!("One result under {}", base.label), self.bout_command(base, index)));
            bouts.push((
                format!("And another on the same dice under {}", variant.label),
                self.bout_command(variant, index),
            ));
        }
        bouts
    }

    fn bout_command(&self, variant: &Variant, index: u64) -> String {
        let flags = format!("--seed {} --index {index}", self.seed);
        variant.command("bout", &flags).unwrap_or(flags)
    }
}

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
