//! The boxed numbers that may be sums, and what is suggested for each.

use std::{fmt::Display, str::FromStr};

use bevy_egui::egui::Ui;

use super::controls::pick_or_type_with_help;
use super::open_rule::OpenRule;
use crate::rulebook::house::{HouseEvent, Meaning, SumScope, WhenSpec};
use crate::table::{Variable, listed};

/// The numbers of a sheet that are offered in only one game. The others are offered in both.
const ONLY_UNDER_3D6: [&str; 8] = ["ST", "DX", "IQ", "HT", "Will", "FP", "DR", "Encumbrance"];
const ONLY_UNDER_D20: [&str; 8] = ["Str", "Dex", "Con", "Int", "Wis", "StrMod", "DexMod", "ConMod"];

/// What the sums of one sentence may name.
#[derive(Clone)]
pub struct SumChoices<'a> {
    pub rule: &'a OpenRule,
    scope: SumScope,
    events: Vec<HouseEvent>,
    has_test: bool,
}

impl<'a> SumChoices<'a> {
    /// Only the numbers of his sheet.
    pub fn of_sheet(rule: &'a OpenRule) -> Self {
        Self { rule, scope: SumScope::Sheet, events: Vec::new(), has_test: false }
    }

    pub fn of_when(rule: &'a OpenRule, spec: &WhenSpec) -> Self {
        Self { rule, scope: SumScope::Event, events: spec.on.clone(), has_test: spec.has_test() }
    }

    fn is_told(&self, variable: Variable) -> bool {
        (variable == Variable::RollMargin && self.has_test)
            || self.events.iter().any(|event| event.tells(variable))
    }

    /// The names of what is particular to this sentence's events, each with what it means.
    pub fn particulars(&self) -> Vec<(String, &'static str)> {
        let names = self.rule.names_in_sums(self.scope).into_iter();
        let particular = names.filter_map(|(name, meaning)| match meaning {
            Meaning::OfTheEvent {
                variable:
                    variable @ (Variable::Injury
                    | Variable::RollMargin
                    | Variable::Hexes
                    | Variable::Minutes),
                words,
            } if self.is_told(variable) => Some((name, words)),
            _ => None,
        });
        particular.collect()
    }

    /// A box for a number, which offers the `usual` ones and says what else may be typed.
    pub fn show<T: FromStr<Err: Display> + Display>(
        &self,
        ui: &mut Ui,
        value: &mut T,
        usual: &str,
    ) {
        let usual = if self.rule.is_for_d20() { in_d20_names(usual) } else { usual.to_owned() };
        pick_or_type_with_help(ui, value, &usual, &self.help());
    }

    fn help(&self) -> String {
        let of_other_game = self.rule.by_host(ONLY_UNDER_D20, ONLY_UNDER_3D6);
        let mut names = self.rule.names_in_sums(self.scope);
        names.retain(|(name, _)| !of_other_game.contains(&name.as_str()));
        let list_of = |is_wanted: &dyn Fn(Meaning) -> bool| {
            let names = names.iter().filter(|&&(_, meaning)| is_wanted(meaning));
            listed(names.map(|(name, _)| name.replace('_', " ")), "or")
        };
        let on_his_sheet = list_of(&|meaning| matches!(meaning, Meaning::OnHisSheet(_)));
        let tracks = list_of(
            &|meaning| matches!(meaning, Meaning::Track(track) if self.rule.declares(track)),
        );
        let armour = self.rule.by_host(" DR is his armour.", "");
        let mut lines = vec![format!(
            "Or type a sum with + − * / and brackets. Fractions round down. From his sheet it may use {on_his_sheet}.{armour}"
        )];
        if !tracks.is_empty() {
            lines.push(format!("It may use {tracks}, for what he has of that now."));
        }
        if self.scope == SumScope::Event {
            lines.push(String::from(self.rule.by_host(
                "HP and FP are what he has when fresh. In small letters, they are what he has left.",
                "HP is what he has when fresh. In small letters, it is what he has left.",
            )));
        }
        let particulars = self.particulars().into_iter();
        lines.extend(particulars.map(|(name, words)| format!("“{name}” is {words}.")));
        lines.join("\n")
    }
}

/// The same suggestions for a d20 fighter, who has no DR.
fn in_d20_names(usual: &str) -> String {
    let kept: Vec<_> = usual.split(',').filter(|sum| !sum.contains("DR")).collect();
    kept.join(",").replace("HT", "Con").replace("ST", "Str")
}
