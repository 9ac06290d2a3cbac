//! A table of a house rule as a sentence, and as a menu of the parts that the sentence may have.

use bevy_egui::egui::Ui;

use super::open_rule::OpenRule;

pub const MODIFIERS: &str = "-4,-3,-2,-1,0,1,2,4";

/// One table of a house rule. `rule` is the whole rule, for the names of its tracks and levels.
pub trait Sentence {
    fn show(&mut self, ui: &mut Ui, rule: &OpenRule);

    /// The checkboxes that add parts to the sentence.
    fn show_parts(&mut self, ui: &mut Ui, rule: &OpenRule);
}
