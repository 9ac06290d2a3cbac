//! Checks written sentences against the figures.
//!
//! A comment in the text names a figure and says what is claimed of it: `<!-- lulls.die every >10 -->`.
//! It is about the usual style, unless a word before the claim is a style's name, `every`, `least` or `most`.
//!
//! - `=`: the number just before the comment is the figure's size, to as many places as it shows.
//! - `up`, `down`, `level`: it is detectably above zero, detectably below, or neither.
//! - `>N`, `<N`: it is above or below that, in the units that the page shows.
//! - `holds`, `varies`, `flips`: its standing across styles.

use winded::internals::lab::style_names;
use winded::internals::stats::Estimate;

use crate::exhibits::{CLOSING, OPENING};
use crate::figures::Figures;

/// Every claim that is untrue, and every percentage or number of points that has no claim.
pub fn faults_in(page: &str, figures: &Figures) -> Vec<String> {
    let prose: String =
        page.split(OPENING).map(|part| part.split_once(CLOSING).map_or(part, |it| it.1)).collect();
    let mut faults = Vec::new();
    for part in prose.split("-->") {
        let (before, claim) = part.split_once("<!--").unwrap_or((part, ""));
        let mut numbers = numbers_in(before);
        let written = claim.contains(" =").then(|| numbers.pop()).flatten();
        let unclaimed = numbers.iter().filter(|(_, is_figure)| *is_figure);
        faults.extend(
            unclaimed
                .map(|(number, _)| format!("{number} is tied to no figure in: {}", before.trim())),
        );
        if let Err(fault) = check(claim, written.map(|it| it.0), figures) {
            faults.push(format!("`{}`: {fault}", claim.trim()));
        }
    }
    faults
}

/// Each number, and whether it is a percentage or a number of points. "95% interval" is neither.
fn numbers_in(text: &str) -> Vec<(&str, bool)> {
    let words: Vec<_> = text.split_whitespace().chain([""]).collect();
    let numbers = words.windows(2).filter_map(|pair| {
        let number = pair[0].trim_matches(|letter: char| !letter.is_alphanumeric());
        let is_figure = (pair[0].contains('%') && !pair[1].starts_with("interval"))
            || pair[1].starts_with("point");
        number.parse::<f64>().ok().map(|_| (number, is_figure))
    });
    numbers.collect()
}

fn check(claim: &str, written: Option<&str>, figures: &Figures) -> Result<(), String> {
    let mut words = claim.split_whitespace();
    let Some(id) = words.next() else { return Ok(()) };
    let figure = figures.figures.iter().find(|it| it.id == id).ok_or("there is no such figure")?;
    let scale = if figure.is_share { 100.0 } else { 1.0 };
    let all: Vec<_> = figure.estimates().into_iter().map(|it| it.scaled(scale)).collect();
    let by_size = |a: &Estimate, b: &Estimate| a.value.abs().total_cmp(&b.value.abs());
    let mut chosen = vec![all[0]];
    for word in words {
        match (word, style_names().position(|name| name == word)) {
            (_, Some(style)) => chosen = vec![all[style]],
            ("every", _) => chosen.clone_from(&all),
            ("least", _) => chosen = Vec::from_iter(all.iter().copied().min_by(by_size)),
            ("most", _) => chosen = Vec::from_iter(all.iter().copied().max_by(by_size)),
            _ if word == figure.standing().to_string() => {}
            _ if chosen.iter().all(|&it| is_true(word, it, written)) => {}
            _ => {
                let values: Vec<_> = all.iter().map(|it| format!("{:.2}", it.value)).collect();
                return Err(format!(
                    "`{word}` is untrue of {}, which {}",
                    values.join(", "),
                    figure.standing()
                ));
            }
        }
    }
    Ok(())
}

fn is_true(word: &str, figure: Estimate, written: Option<&str>) -> bool {
    let bound = |sign| word.strip_prefix(sign).and_then(|number: &str| number.parse::<f64>().ok());
    match word {
        "=" => written.is_some_and(|written| {
            let places = written.split_once('.').map_or(0, |(_, decimals)| decimals.len());
            format!("{:.places$}", figure.value.abs()) == written
        }),
        "up" => figure.low > 0.0,
        "down" => figure.high < 0.0,
        "level" => !figure.is_detectable(),
        _ => {
            bound('>').is_some_and(|it| figure.value > it)
                || bound('<').is_some_and(|it| figure.value < it)
        }
    }
}

#[test]
fn a_wrong_number_direction_or_standing_is_caught_and_so_is_a_number_with_no_claim() {
    let figure = r#"{"id":"a.b","name":"","is_share":true,"is_change":true,"styles":[[-0.124,-0.13,-0.11],[0.05,0.04,0.06]]}"#;
    let figures =
        serde_json::from_str(&format!(r#"{{"fingerprint":{{}},"figures":[{figure}]}}"#)).unwrap();
    let faults = |text| faults_in(text, &figures).len();
    assert_eq!(
        faults("It costs 12 points<!-- a.b = down flips -->, or gains 5<!-- a.b least = up -->."),
        0
    );
    for untrue in [
        "It costs 13 points<!-- a.b = down -->.",
        "It gains 12 points<!-- a.b = up -->.",
        "It always costs.<!-- a.b every down -->",
        "It holds.<!-- a.b holds -->",
        "It is small.<!-- a.b >-5 -->",
        "It costs 12 points.",
        "It is something else.<!-- a.c up -->",
    ] {
        assert_eq!(faults(untrue), 1, "{untrue}");
    }
}
