//! Example bouts, and the commands that narrate them.

use crate::lab::{ExampleBout, Results, Variant};

impl Results {
    /// A caption and a command for the last variant's typical bout, its longest and its biggest
    /// upset, and for one bout whose result it changes.
    pub(in crate::lab) fn bouts_to_watch(&self) -> Vec<(String, String)> {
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
            bouts.push((
                format!("{title}: {result} in round {rounds}"),
                self.bout_command(variant, index),
            ));
        }
        if let Some(index) = self.bout_with_changed_result(self.variants().len() - 1) {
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
