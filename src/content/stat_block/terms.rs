//! The game's terms, wherever they stand in a sentence.

use strum::VariantArray;

use super::pattern::{number, pattern, text_in};
use crate::combat::d20::{Ability, DamageType, Size};

const LONGEST_QUOTE: usize = 100;

/// The ability that `name` is, in full or in three letters.
pub fn ability_named(name: &str) -> Option<Ability> {
    let name = name.replace(' ', "");
    let short = name.get(..3)?;
    Ability::VARIANTS.iter().copied().find(|ability| ability.title().eq_ignore_ascii_case(short))
}

/// The size that `text` begins with.
pub fn size_at_start(text: &str) -> Option<Size> {
    let text = text.to_lowercase();
    Size::VARIANTS.iter().copied().find(|size| text.starts_with(&size.to_string().to_lowercase()))
}

/// The size in "Large or smaller".
pub fn largest_size_in(text: &str) -> Option<Size> {
    size_at_start(text_in(pattern!(r"(Tiny|Small|Medium|Large|Huge) or smaller"), text)?)
}

pub fn damage_types_in(text: &str) -> Vec<DamageType> {
    let mut types = Vec::new();
    for kind in words(text).filter_map(|word| word.parse().ok()) {
        if !types.contains(&kind) {
            types.push(kind);
        }
    }
    types
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
}

/// A saving throw that a sentence calls for.
#[derive(Clone, Copy)]
pub struct Save {
    pub ability: Ability,
    pub dc: i32,
    /// Where in the sentence it is called for.
    pub position: usize,
}

pub fn save_in(text: &str) -> Option<Save> {
    let older = pattern!(r"DC (?<dc>\d+) (?<ability>str|dex|con|int|wis|cha)[a-z]* sav");
    let newer = pattern!(
        r"(?<ability>strength|dexterity|constitution|intelligence|wisdom|charisma) Saving Throw :? \(?DC (?<dc>\d+)"
    );
    let found = older.captures(text).or_else(|| newer.captures(text))?;
    let position = found.get(0)?.start();
    Some(Save { ability: ability_named(&found["ability"])?, dc: number(&found["dc"])?, position })
}

/// The sentences of `text`. A save in the newer layout stays with its Failure and its Success.
pub fn sentences(text: &str) -> Vec<&str> {
    let stays = pattern!(r"^(?:(?:First )?Failure|Success|\w+ Saving Throw) :");
    let mut sentences = Vec::new();
    let mut start = 0;
    for stop in pattern!(r"(?-i)\. [A-Z]").find_iter(text) {
        let next = stop.end() - 1;
        if !stays.is_match(&text[next..]) {
            sentences.push(text[start..next].trim());
            start = next;
        }
    }
    sentences.push(text[start..].trim());
    sentences
}

/// Enough of `text`, in quotation marks, to find it by.
pub fn quoted(text: &str) -> String {
    let text = text.trim_matches([' ', ',', '.']);
    match text.char_indices().nth(LONGEST_QUOTE) {
        Some((end, _)) => {
            format!("“{}…”", text[..end].rsplit_once(' ').map_or("", |(start, _)| start))
        }
        None => format!("“{text}”"),
    }
}

/// Whether `text` names the attack called `name`, in the singular or the plural.
pub fn mentions(text: &str, name: &str) -> bool {
    let (text, name) = (stems(text), stems(name));
    !name.is_empty() && text.windows(name.len()).any(|window| window == name)
}

/// The words of `text`, in lower case and without the `s` of a plural.
pub fn stems(text: &str) -> Vec<String> {
    let stem = |word: &str| {
        let word = word.to_lowercase().replace("hooves", "hoof");
        word.strip_suffix('s').unwrap_or(&word).to_owned()
    };
    words(text).map(stem).collect()
}
