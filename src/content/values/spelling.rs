//! Matching names as people type them, and guessing what a mistyped one meant.

/// The one spelling of a name, whatever its letter case, spaces, hyphens or underscores, and
/// whether it was British or American.
pub fn canonical_name(name: &str) -> String {
    let narrow: String = name.chars().map(half_width).collect();
    let spaced = narrow.to_lowercase().replace(['-', '_', '‐', '‑', '–'], " ");
    let words: Vec<&str> = spaced.split_whitespace().collect();
    let name = words.join("_").replace("defense", "defence").replace("manoeuvre", "maneuver");
    name.replace("armor", "armour")
}

/// East Asian keyboards have a second, full-width copy of ASCII.
fn half_width(character: char) -> char {
    match character {
        '！'..='～' => char::from((character as u32 - '！' as u32) as u8 + b'!'),
        _ => character,
    }
}

/// Whether two spellings name the same thing.
pub fn same_name(a: &str, b: &str) -> bool {
    a == b || canonical_name(a) == canonical_name(b)
}

/// The candidate that `word` most likely meant, if any is close.
pub fn nearest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    const CLOSE_ENOUGH: f64 = 0.5;
    const LONGEST_NAME: usize = 100;

    let word: String = canonical_name(word).chars().take(LONGEST_NAME).collect();
    let likeness = |candidate: &str| {
        let candidate = canonical_name(candidate);
        let by_edits = strsim::normalized_damerau_levenshtein(&word, &candidate);
        let is_part = word.len().min(candidate.len()) >= 3
            && (candidate.contains(&word) || word.contains(&candidate));
        if is_part { by_edits.midpoint(1.0) } else { by_edits }
    };
    candidates
        .into_iter()
        .map(|candidate| (likeness(candidate), candidate))
        .filter(|&(likeness, _)| likeness >= CLOSE_ENOUGH)
        .reduce(|best, next| if next.0 > best.0 { next } else { best })
        .map(|(_, candidate)| candidate)
}

/// Advice for someone who wrote `word`: the nearest candidate, or else all of them.
pub fn suggest<'a>(word: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    let candidates: Vec<&str> = candidates.into_iter().collect();
    match nearest(word, candidates.iter().copied()) {
        Some(name) => format!("did you mean `{name}`?"),
        None if candidates.is_empty() => "there are none here".to_owned(),
        None => format!("the choices are {}", candidates.join(", ")),
    }
}

/// Text with the typographic minus signs that word processors insert made plain.
pub fn with_ascii_minus(text: &str) -> String {
    text.replace(['−', '–', '—', '‐', '‑'], "-")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn case_spacing_and_american_spelling_do_not_matter() {
        assert!(same_name(" Penalty to Defense", "penalty_to_defence"));
        assert!(same_name("ΈΚΤΩΡ", "Έκτωρ"));
        assert!(same_name("Ｄｒｉｌｌ", "drill"));
        assert!(!same_name("st", "ht"));
    }

    #[test]
    fn a_near_miss_gets_one_suggestion_and_a_wild_one_gets_the_list() {
        let keys = ["drop_on", "levels"];
        assert_eq!(suggest("dorp_on", keys), "did you mean `drop_on`?");
        assert_eq!(suggest("zzz", keys), "the choices are drop_on, levels");
    }
}
