//! The question of a fair fight, as a sentence whose parts can be changed.

use bevy_egui::egui::{ComboBox, Ui};
use strum::VariantArray;

use crate::content::Design;
use crate::lab::{BadOutcome, FairFight, FoeStrength};

#[derive(Default)]
pub struct FairFightForm(Option<FairFight>);

impl FairFightForm {
    /// The question as it was left, or the usual one if its foe is not in `design`.
    pub fn question(&self, design: &Design) -> FairFight {
        let is_about_design =
            |question: &FairFight| FairFight::foes(design).any(|foe| foe.name == question.foe);
        self.0.clone().filter(is_about_design).unwrap_or_else(|| FairFight::about(design))
    }

    pub fn show(&mut self, ui: &mut Ui, design: &Design, width: f32) {
        let mut question = self.question(design);
        let foes: Vec<_> = FairFight::foes(design).map(|foe| foe.name.clone()).collect();
        let odds = FairFight::ODDS.map(|(one_time_in, _)| one_time_in);
        pick(ui, width, &mut question.strength, FoeStrength::VARIANTS, ToString::to_string);
        pick(ui, width, &mut question.foe, &foes, |foe| FairFight::plural(foe));
        pick(ui, width, &mut question.outcome, BadOutcome::VARIANTS, |outcome| {
            format!("until {outcome}")
        });
        pick(ui, width, &mut question.one_time_in, &odds, |&odds| {
            FairFight::odds_in_words(odds) + "?"
        });
        self.0 = Some(question);
    }
}

fn pick<T: Clone + PartialEq>(
    ui: &mut Ui,
    width: f32,
    chosen: &mut T,
    options: &[T],
    words: impl Fn(&T) -> String,
) {
    let list = ComboBox::from_id_salt(std::any::type_name::<T>()).selected_text(words(chosen));
    list.width(width).show_ui(ui, |ui| {
        for option in options {
            ui.selectable_value(chosen, option.clone(), words(option));
        }
    });
}
