//! What the names in a sum stand for.

use super::Sum;
use crate::combat::{Sheet, d20::Ability};
use crate::rulebook::HouseRule;
use crate::table::Variable;

const SHEET_NUMBERS: [(&str, fn(&Sheet) -> i32); 18] = [
    ("ST", |sheet| sheet.st),
    ("DX", |sheet| sheet.dx),
    ("IQ", |sheet| sheet.iq),
    ("HT", |sheet| sheet.ht),
    ("Will", |sheet| sheet.will),
    ("HP", |sheet| sheet.hp),
    ("FP", |sheet| sheet.fp),
    ("Move", |sheet| sheet.movement),
    ("DR", |sheet| sheet.dr),
    ("Encumbrance", |sheet| sheet.encumbrance),
    ("Str", |sheet| sheet.st),
    ("Dex", |sheet| sheet.dx),
    ("Con", |sheet| sheet.ht),
    ("Int", |sheet| sheet.iq),
    ("Wis", |sheet| sheet.will),
    ("StrMod", |sheet| Ability::modifier(sheet.st)),
    ("DexMod", |sheet| Ability::modifier(sheet.dx)),
    ("ConMod", |sheet| Ability::modifier(sheet.ht)),
];

/// Each with its words. `margin` is of the table's own test, if it has one.
const FACTS_OF_THE_EVENT: [(&str, Variable, &str); 7] = [
    ("injury", Variable::Injury, "the HP lost"),
    ("margin", Variable::RollMargin, "the margin of the roll"),
    ("hexes", Variable::Hexes, "the hexes moved"),
    ("last_hexes", Variable::LastHexes, "the hexes moved last turn"),
    ("minutes", Variable::Minutes, "the minutes of rest"),
    ("move", Variable::Movement, "his present Move"),
    ("condition", Variable::ConditionModifier, "his modifier to HT rolls"),
];

/// Where a sum stands, which decides what it may name.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SumScope {
    /// It is worked out once, from his sheet.
    Sheet,
    /// It is in a `when` table, and is worked out at each event.
    Event,
}

#[derive(Debug, Clone, Copy)]
pub enum Meaning<'a> {
    OnHisSheet(fn(&Sheet) -> i32),
    /// His present level on the track with this name.
    Track(&'a str),
    OfTheEvent {
        variable: Variable,
        words: &'static str,
    },
}

impl Sum {
    /// Whether it is nothing but one of a fighter's numbers, such as `HT`.
    pub fn is_a_name_on_the_sheet(&self) -> bool {
        let text = self.to_string();
        SHEET_NUMBERS.iter().any(|(name, _)| name.eq_ignore_ascii_case(&text))
    }
}

impl HouseRule {
    /// Every name that a sum may use. Where two are alike, the earlier is meant.
    pub fn names_in_sums(&self, scope: SumScope) -> Vec<(String, Meaning<'_>)> {
        let on_his_sheet =
            SHEET_NUMBERS.map(|(name, read)| (name.into(), Meaning::OnHisSheet(read)));
        if scope == SumScope::Sheet {
            return on_his_sheet.into();
        }
        let tracks =
            self.track_names().map(|track| (Sum::spelling_of(track), Meaning::Track(track)));
        let (declared, built_in): (Vec<_>, Vec<_>) = tracks.partition(
            |(_, meaning)| matches!(meaning, Meaning::Track(track) if self.declares(track)),
        );
        let of_the_event = FACTS_OF_THE_EVENT
            .map(|(name, variable, words)| (name.into(), Meaning::OfTheEvent { variable, words }));
        declared.into_iter().chain(on_his_sheet).chain(built_in).chain(of_the_event).collect()
    }

    /// What `name` stands for, once it has been spelt as [`Self::names_in_sums`] has it.
    pub fn meaning_of(&self, name: &str, scope: SumScope) -> Option<Meaning<'_>> {
        let mut names = self.names_in_sums(scope).into_iter();
        names.find_map(|(known, meaning)| (known == name).then_some(meaning))
    }
}
