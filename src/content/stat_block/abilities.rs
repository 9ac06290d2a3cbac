//! The six scores and their saves, in each way that their table comes out of a clipboard.

use enum_map::EnumMap;

use super::{
    error::StatBlockError,
    layout::{Label, StatBlock},
    pattern::{number, pattern},
    terms::ability_named,
};
use crate::combat::d20::Ability;
use crate::content::{
    import_notes::ImportNotes,
    spec::{D20Numbers, Saves},
};

const MISSING: StatBlockError = StatBlockError::Missing {
    what: "set of six ability scores",
    example: "STR 15 DEX 12 CON 13 INT 8 WIS 10 CHA 9",
};

/// A name in the table, with the numbers between it and the next.
type Row<'a> = (Ability, Vec<&'a str>);

/// The scores, and those saves that do not follow from them.
pub fn read(block: &StatBlock, notes: &mut ImportNotes) -> Result<D20Numbers, StatBlockError> {
    let table = block.field(Label::Abilities);
    let table = pattern!(r"\([^()]*\)").replace_all(&table, " ");
    let rows = rows(&table);
    let mut scores = EnumMap::<Ability, Option<i32>>::default();
    let mut saves = EnumMap::<Ability, Option<i32>>::default();
    for (ability, score, save) in scores_and_saves(&rows).ok_or(MISSING)? {
        scores[ability] = Some(notes.clamp(ability.title(), score, 1..=30));
        saves[ability] = save;
    }
    if rows.len() != scores.len() || scores.values().any(Option::is_none) {
        return Err(MISSING);
    }
    let listed = block.field(Label::Saves);
    for found in pattern!(r"(str|dex|con|int|wis|cha)[a-z]* ([-+]? \d+)").captures_iter(&listed) {
        if let Some(ability) = ability_named(&found[1]) {
            saves[ability] = number(&found[2]);
        }
    }
    let saves = saves.map(|ability, save| {
        let own = save.filter(|&save| Some(save) != scores[ability].map(Ability::modifier))?;
        Some(notes.clamp(&format!("the {} save", ability.title()), own, -20..=40))
    });
    let [str, dex, con, int, wis, cha] = saves.into_array();
    let saves = Saves { str, dex, con, int, wis, cha };
    let [str, dex, con, int, wis, cha] = scores.into_array();
    Ok(D20Numbers { str, dex, con, int, wis, cha, saves, ..D20Numbers::default() })
}

fn rows(table: &str) -> Vec<Row<'_>> {
    // Small capitals come out of a PDF with a space after the first letter.
    let token = pattern!(
        r"S tr(?:ength)?|D ex(?:terity)?|C on(?:stitution)?|I nt(?:elligence)?|W is(?:dom)?|C ha(?:risma)?|(?:[-+] )?\d+"
    );
    let mut rows: Vec<Row> = Vec::new();
    for token in token.find_iter(table).map(|token| token.as_str()) {
        if let Some(ability) = ability_named(token) {
            rows.push((ability, Vec::new()));
        } else if let Some((_, numbers)) = rows.last_mut() {
            numbers.push(token);
        }
    }
    rows
}

fn scores_and_saves(rows: &[Row]) -> Option<Vec<(Ability, i32, Option<i32>)>> {
    if rows.iter().all(|(_, numbers)| !numbers.is_empty()) {
        return rows.iter().map(score_beside_name).collect();
    }
    // The names are a heading. Under it come scores, perhaps modifiers, and perhaps saves.
    let numbers = rows.iter().flat_map(|(_, numbers)| numbers.iter().copied());
    let (scores, bonuses): (Vec<_>, Vec<_>) = numbers.partition(|text| is_score(text));
    if scores.len() != rows.len() {
        return None;
    }
    let has_saves = bonuses.len() == 2 * rows.len();
    let is_row_of_scores = rows.last()?.1.get(1).is_some_and(|second| is_score(second));
    let with_save = |(index, (ability, _)): (usize, &Row)| {
        let save_index = if is_row_of_scores { rows.len() + index } else { 2 * index + 1 };
        let save = bonuses.get(save_index).filter(|_| has_saves).and_then(|save| number(save));
        Some((*ability, number(scores[index])?, save))
    };
    rows.iter().enumerate().map(with_save).collect()
}

fn score_beside_name((ability, numbers): &Row) -> Option<(Ability, i32, Option<i32>)> {
    let score = number(numbers.first().filter(|text| is_score(text))?)?;
    let has_lost_its_minus =
        |save: &str| is_score(save) && number(save) == Some(-Ability::modifier(score));
    let save = numbers.get(2).filter(|save| !has_lost_its_minus(save));
    Some((*ability, score, save.and_then(|save| number(save))))
}

fn is_score(text: &str) -> bool {
    !text.starts_with(['+', '-', '0'])
}
