//! The shorthand of a character sheet: `2d(2) pi`, `14U`, `C,1`, `1(2)`, `34.8 lb`.

use std::collections::BTreeMap;

use crate::combat::{ArmourDivisor, Damage};
use crate::dice::MAX_DICE;

/// Kinds that take HP at face value, as burning does.
const TYPES_LIKE_BURNING: [&str; 3] = ["tox", "cor", "inj"];
/// Kinds that take no HP at all, with what they are.
const NON_INJURY_TYPES: [(&str, &str); 4] = [
    ("ctrl", "it is a grapple"),
    ("aff", "it is an affliction"),
    ("fat", "it deals fatigue damage"),
    ("kb", "it only knocks back"),
];

/// Damage as the host writes it, with a note of each approximation that this took.
#[derive(Debug, PartialEq)]
pub struct PlayableDamage {
    pub damage: Damage,
    pub approximations: Vec<String>,
}

/// Reads a sheet's damage, rolled `rolls` times over, or says why the host cannot play it.
pub fn damage(written: &str, rolls: i32) -> Result<PlayableDamage, String> {
    let no_dice = || format!("its damage, `{written}`, is not a roll of dice");
    let plain = written.replace(['−', '–'], "-").replace('×', "x");
    let (count, rest) = leading_number(plain.trim()).ok_or_else(no_dice)?;
    let rest = rest.strip_prefix('d').ok_or_else(no_dice)?;
    let (sides, rest) = leading_number(rest).unwrap_or((6, rest));
    let (adds, rest) = leading_signed_number(rest).unwrap_or((0, rest));
    let (times, mut rest) = rest.strip_prefix('x').and_then(leading_number).unwrap_or((1, rest));
    if count == 0 || times == 0 {
        return Err(no_dice());
    }

    let mut approximations = Vec::new();
    if times > 1 {
        approximations.push(format!("x{times} is played as {times} times as many dice"));
    }
    let mut divisor = ArmourDivisor::NONE;
    if let Some((written, after)) =
        rest.trim().strip_prefix('(').and_then(|rest| rest.split_once(')'))
    {
        match armour_divisor(written) {
            Some(known) => divisor = known,
            None => approximations.push(format!("the armour divisor ({written}) is left out")),
        }
        rest = after;
    }
    let rest = rest.trim();
    let (word, extras) = rest.split_at(rest.find([' ', '/', ',', '*', '[']).unwrap_or(rest.len()));
    let word = word.to_lowercase();
    if let Some((_, why)) = NON_INJURY_TYPES.iter().find(|(kind, _)| *kind == word) {
        return Err((*why).to_owned());
    }
    let kind = if word.starts_with(char::is_alphabetic)
        && format!("1d {word}").parse::<Damage>().is_ok()
    {
        word.as_str()
    } else if TYPES_LIKE_BURNING.contains(&word.as_str()) {
        approximations.push(format!("`{word}` damage is played as burning"));
        "burn"
    } else {
        let unknown = if word.is_empty() { "untyped".to_owned() } else { format!("`{word}`") };
        approximations.push(format!("{unknown} damage is played as crushing"));
        "cr"
    };
    if !extras.trim().is_empty() {
        approximations.push(format!("`{}` is left out", extras.trim()));
    }

    let times = times.saturating_mul(rolls);
    let rolled = count.saturating_mul(times);
    let most = i32::from(MAX_DICE);
    if rolled > most {
        approximations.push(format!("{rolled} dice are played as {most}"));
    }
    let count = rolled.min(most);
    let damage = format!("{count}d{sides}{:+} {kind}", adds.saturating_mul(times));
    let damage: Damage = damage.parse().map_err(|error| format!("{error}"))?;
    Ok(PlayableDamage { damage: Damage { divisor, ..damage }, approximations })
}

/// Reads `2` or `0.5`. One that ignores armour is played as the largest that there is.
pub fn armour_divisor(written: &str) -> Option<ArmourDivisor> {
    written.replace('∞', "100").parse().ok()
}

/// Splits a spell's `1d burn/2 points` into its damage and the FP that each roll of it costs.
pub fn damage_per_fp(written: &str) -> (String, Option<i32>) {
    let split = written.split_once('/').and_then(|(damage, rest)| {
        let (fp, rest) = leading_number(rest.trim()).unwrap_or((1, rest));
        let rest = rest.trim().strip_prefix("point")?;
        Some((damage.to_owned() + rest.strip_prefix('s').unwrap_or(rest), Some(fp.max(1))))
    });
    split.unwrap_or_else(|| (written.to_owned(), None))
}

/// The least and the most FP that `2`, `1-3`, `1 or 2` or `1-Magery` lets one turn put into a spell.
pub fn casting_cost(written: &str, magery: i32) -> Option<(i32, i32)> {
    let (least, rest) = leading_number(written)?;
    if rest.contains("Magery") {
        return Some((least, least.saturating_mul(magery)));
    }
    let upper = ["-", "–", "to", "or"].into_iter().find_map(|word| rest.trim().strip_prefix(word));
    Some((
        least,
        upper.and_then(|upper| leading_number(upper.trim())).map_or(least, |(most, _)| most),
    ))
}

/// `text` with each `@key@` that `replacements` has filled in.
pub fn with_replacements(text: &str, replacements: &BTreeMap<String, String>) -> String {
    /// Without a limit, a small sheet could be made to fill the memory.
    const MAX_LENGTH: usize = 300;

    let mut filled = String::new();
    let mut rest = text;
    while let Some((before, after)) = rest.split_once('@').filter(|_| filled.len() < MAX_LENGTH) {
        let known = after.split_once('@').and_then(|(key, after)| {
            Some((
                replacements
                    .get(key)
                    .filter(|replacement| replacement.len() < MAX_LENGTH)?
                    .as_str(),
                after,
            ))
        });
        let (replacement, after) = known.unwrap_or(("@", after));
        filled.extend([before, replacement]);
        rest = after;
    }
    filled + rest
}

/// The whole number that `text` starts with, and what follows it.
pub fn leading_number(text: &str) -> Option<(i32, &str)> {
    let digits = text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len());
    let (number, rest) = text.split_at(digits);
    Some((number.parse().ok()?, rest))
}

fn leading_signed_number(text: &str) -> Option<(i32, &str)> {
    match text.strip_prefix('-') {
        Some(rest) => leading_number(rest).map(|(number, rest)| (-number, rest)),
        None => leading_number(text.strip_prefix('+')?),
    }
}

/// The nearest and farthest reach of `C`, `C,1` or `1-2*`. Close combat counts as one hex.
pub fn reach(written: &str) -> (i32, i32) {
    let close = written.contains(['C', 'c']).then_some(1);
    let numbers =
        written.split(|c: char| !c.is_ascii_digit()).filter_map(|digits| digits.parse().ok());
    let hexes = numbers.chain(close).map(|hexes: i32| hexes.max(1));
    (hexes.clone().min().unwrap_or(1), hexes.max().unwrap_or(1))
}

/// The longest range of `110/165` or `1,500`, in yards; `None` if it is still a multiple of ST.
pub fn range(written: &str) -> Option<i32> {
    let longest = written.rsplit('/').next()?.trim().replace(',', "");
    leading_number(&longest).map(|(yards, _)| yards)
}

/// How a missile weapon is fed.
#[derive(Debug, PartialEq)]
pub enum Ammunition {
    Endless,
    Thrown,
    /// With no `reload`, there are no more.
    Loaded {
        shots: i32,
        reload: Option<i32>,
    },
}

/// Reads `1(2)`, `30+1(3)`, `6(3i)`, `3` or `T`. The `i` is for a time to load each shot.
pub fn shots(written: &str) -> Ammunition {
    if written.starts_with(['T', 't']) {
        return Ammunition::Thrown;
    }
    let Some((shots @ 1.., _)) = leading_number(&written.replace(',', "")) else {
        return Ammunition::Endless;
    };
    let reload = written.split_once('(').and_then(|(_, turns)| leading_number(turns));
    let in_all = |(turns, marks): (i32, &str)| {
        turns.saturating_mul(if marks.starts_with('i') { shots } else { 1 })
    };
    Ammunition::Loaded { shots, reload: reload.map(in_all) }
}

/// A weight in pounds. Metric weights convert as GURPS does, at two pounds to the kilogram.
pub fn pounds(written: &str) -> Option<f64> {
    let plain = written.replace(',', "").to_lowercase();
    let (number, unit) =
        plain.split_at(plain.find(['#', ' ', 'l', 'o', 'k', 'g', 't']).unwrap_or(plain.len()));
    let pounds_each = match unit.trim() {
        "" | "lb" | "lbs" | "#" => 1.0,
        "oz" => 1.0 / 16.0,
        "kg" => 2.0,
        "g" => 0.002,
        "t" | "tn" => 2000.0,
        _ => return None,
    };
    Some(number.parse::<f64>().ok()? * pounds_each)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn damage_the_host_can_play_is_kept_whole() {
        for written in ["2d+1 cut", "1d-4 imp", "15d pi+", "1d4-1 pi-", "2d(2) pi", "1d+1(0.5) cut"]
        {
            let kept =
                PlayableDamage { damage: written.parse().unwrap(), approximations: Vec::new() };
            assert_eq!(damage(written, 1), Ok(kept));
        }
    }

    #[test]
    fn every_approximation_of_damage_is_noted() {
        for (written, played, approximation) in [
            ("2d(?) pi", "2d pi", "armour divisor"),
            ("1d+1 burn/point", "1d+1 burn", "/point"),
            ("3d tox", "3d burn", "tox"),
            ("1d-3 cr + Paralysis", "1d-3 cr", "Paralysis"),
            ("6dx2 cr", "12d cr", "x2"),
            ("120d cr", "100d cr", "120 dice"),
            ("2d", "2d cr", "untyped"),
        ] {
            let PlayableDamage { damage, approximations } = damage(written, 1).unwrap();
            assert_eq!(damage.to_string(), played);
            assert!(
                approximations.len() == 1 && approximations[0].contains(approximation),
                "{approximations:?}"
            );
        }
    }

    #[test]
    fn damage_that_takes_no_hit_points_is_refused() {
        for written in ["cr", "", "Special", "1d-1 ctrl", "HT-4 aff", "0d cr", "2 cut"] {
            assert!(damage(written, 1).is_err(), "{written}");
        }
    }

    #[test]
    fn reach_spans_what_is_listed_and_range_is_the_longest() {
        assert_eq!(["C", "C, 1", "1-2*", "2,3"].map(reach), [(1, 1), (1, 1), (1, 2), (2, 3)]);
        assert_eq!(["110/165", "160/1,800", "x1/x1.5"].map(range), [Some(165), Some(1800), None]);
    }

    #[test]
    fn weights_are_read_in_any_unit() {
        let weights = ["1,200 lb", "8 oz", "3 kg", "3 stone"].map(pounds);
        assert_eq!(weights, [Some(1200.0), Some(0.5), Some(6.0), None]);
    }
}
