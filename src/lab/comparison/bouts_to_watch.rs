//! Example bouts, and the commands that narrate them.

use crate::lab::{ExampleBout, Results};
use crate::page::PageCommand;

impl Results {
    /// A caption and a command for the last variant's typical bout, its longest and its biggest
    /// upset, and for one bout whose result it changes.
    pub(in crate::lab) fn bouts_to_watch(&self) -> Vec<PageCommand> {
        let Some((variant, stats)) = self.iter().last() else { return Vec::new() };
        let examples = [
            ("A typical bout", stats.typical()),
            ("The longest", stats.longest()),
            ("The biggest upset", stats.upset()),
        ];
        let mut bouts = Vec::new();
        for (title, example) in examples {
            let Some(ExampleBout { index, rounds, winner }) = example else { continue };
            let result = winner.map_or("a draw".into(), |side| {
                format!("a win for {}", variant.setup().sides[side.index()])
            });
            bouts.push(variant.bout_command(
                format!("{title}: {result} in round {rounds}"),
                self.seed,
                index,
            ));
        }
        if let Some(index) = self.bout_with_changed_result(self.main_pair()) {
            let pair =
                [("One result", &self.variants()[0]), ("And another on the same dice", variant)];
            bouts.extend(pair.map(|(title, bout)| {
                bout.bout_command(format!("{title} under {}", bout.label), self.seed, index)
            }));
        }
        bouts
    }
}
