//! A setting, and the values that a sweep gives it.

use crate::content::{Design, Problem, Problems, Setting, SettingKind, SettingSection};
use crate::dice::Die;
use crate::stats::thousands;

pub const MAX_CELLS: usize = 10_000;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct VariedSetting {
    /// The setting, as `--set` names it.
    pub key: String,
    /// Its values, as `--set` would be given them.
    pub values: Vec<String>,
}

impl VariedSetting {
    /// Reads `KEY=1..4`, `KEY=0..2:0.5`, `KEY=d4..d10`, or a list such as `KEY=1,2,5..7`.
    /// Ranges hold both their ends, may run downwards, and may be in words: `0 to 2 by 0.5`.
    pub fn parse(text: &str) -> Result<Self, Problems> {
        let problem = |cause: &str| {
            Problem::new(format!("cannot vary `{text}`: {cause}"))
                .help("write KEY=1..4, KEY=0..2:0.5 or KEY=d4,d6,d8")
        };
        let (key, list) = text.split_once('=').ok_or_else(|| problem("it has no ="))?;
        Ok(Self::with_values(key, list).map_err(|cause| problem(&cause))?)
    }

    /// `list` is what follows the `=` in [`Self::parse`].
    pub fn with_values(key: &str, list: &str) -> Result<Self, String> {
        let mut values = Vec::new();
        for item in list.split(',') {
            values.extend(expand_range(item.trim())?);
            if values.len() > MAX_CELLS {
                return Err(too_many_cells());
            }
        }
        // Charts and break-even points join neighbouring values, so numbers must be in order.
        let numbers: Option<Vec<_>> = values.iter().map(|value| parse_number(value)).collect();
        if numbers.is_some_and(|numbers| !numbers.is_sorted_by(|a, b| a >= b)) {
            values.sort_by(|a, b| {
                parse_number(a).partial_cmp(&parse_number(b)).expect("the numbers are finite")
            });
        }
        Ok(Self { key: key.trim().into(), values })
    }

    /// The first fighter's skill with his first weapon, from three less to three more.
    pub fn skill_of_first_fighter(design: &Design) -> Option<Self> {
        let is_skill = |setting: &Setting| {
            setting.section == SettingSection::Fighter
                && setting.key.contains(".attacks.")
                && setting.key.rsplit('.').next() == Some("skill")
        };
        let setting = design.settings().into_iter().find(is_skill)?;
        let (SettingKind::Integer { min, max }, Some(skill)) =
            (setting.kind, setting.value.as_i64())
        else {
            return None;
        };
        let values = (skill - 3).max(min)..=(skill + 3).min(max);
        Some(Self { key: setting.key, values: values.map(|value| value.to_string()).collect() })
    }

    /// The values as numbers, or else their places in the list.
    pub(super) fn positions(&self) -> Vec<f64> {
        self.numbers().unwrap_or_else(|| (0..self.values.len()).map(|at| at as f64).collect())
    }

    /// The values as numbers, if they all are.
    pub(super) fn numbers(&self) -> Option<Vec<f64>> {
        self.values.iter().map(|value| parse_number(value)).collect()
    }
}

pub(super) fn too_many_cells() -> String {
    format!("it is over the limit of {} cells in a sweep", thousands(MAX_CELLS as u64))
}

pub(super) fn parse_number(text: &str) -> Option<f64> {
    text.trim().replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

/// The values of one item of a list, which may be a range.
fn expand_range(item: &str) -> Result<Vec<String>, String> {
    let spelt_out = match item.split_once(" to ") {
        Some((from, to)) if starts_as_a_number(from) => {
            format!("{from}..{}", to.replace(" in steps of ", ":").replace(" by ", ":"))
        }
        _ => item.replace('…', "..."),
    };
    let Some((from, rest)) = spelt_out.split_once("..").filter(|_| !item.contains('/')) else {
        return if item.is_empty() {
            Err("a value is missing".into())
        } else {
            Ok(vec![item.into()])
        };
    };
    let (to, step) = match rest.split_once(':') {
        Some((to, _)) if to.starts_with('.') => {
            return Err("three dots before a step are unclear; write 0..4:2 or 0..0.4:0.2".into());
        }
        Some((to, step)) => (to, step),
        None => (rest.strip_prefix('.').unwrap_or(rest), "1"),
    };
    let to = to.trim_start_matches('=');
    let number = |text: &str| parse_number(text).ok_or(format!("`{text}` is not a number"));
    let die_size = |text: &str| {
        Die::ALL.iter().position(|die| die.to_string().eq_ignore_ascii_case(text.trim()))
    };
    let step = number(step)?;
    if let (Some(from), Some(to)) = (die_size(from), die_size(to)) {
        if step.fract() != 0.0 {
            return Err("the step must be a whole number of sizes".into());
        }
        let sizes = number_range(from as f64, to as f64, step)?;
        return Ok(sizes.map(|size| Die::ALL[size as usize].to_string()).collect());
    }
    Ok(number_range(number(from)?, number(to)?, step)?.map(|value| value.to_string()).collect())
}

/// "5" and "d6" do, and a name such as "back to back" does not.
fn starts_as_a_number(text: &str) -> bool {
    let digits = text.trim().trim_start_matches(['-', '−', '+', 'd', 'D']);
    digits.starts_with(|letter: char| letter.is_ascii_digit())
}

fn number_range(from: f64, to: f64, step: f64) -> Result<impl Iterator<Item = f64>, String> {
    /// Values are rounded to this many parts of 1, since a step such as 0.1 is not exact.
    const PRECISION: f64 = 1e9;

    if step == 0.0 || (step < 0.0 && from < to) {
        return Err("the step must be more than 0".into());
    }
    let step = step.copysign(to - from);
    let steps = ((to - from) / step + 1.0 / PRECISION).floor();
    if steps >= MAX_CELLS as f64 {
        return Err(too_many_cells());
    }
    if steps < 1.0 && (to - from).abs() > 0.0 {
        return Err(format!("a step of {} is longer than the range", step.abs()));
    }
    let values = (0..=steps as u32).map(move |at| from + f64::from(at) * step);
    // Adding zero turns a negative zero into a plain one.
    Ok(values.map(|value| (value * PRECISION).round() / PRECISION + 0.0))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn values(text: &str) -> String {
        VariedSetting::parse(text).unwrap().values.join(" ")
    }

    #[test]
    fn ranges_hold_both_ends_and_mix_with_lists() {
        assert_eq!(values("k=-1..2"), "-1 0 1 2");
        assert_eq!(values("k=0..0.3:0.1"), "0 0.1 0.2 0.3");
        assert_eq!(values("k=none, d6..d10"), "none d6 d8 d10");
        assert_eq!(values("k=d4..d12:2"), "d4 d8 d12");
    }

    #[test]
    fn a_range_may_have_three_dots_capital_dice_or_run_downwards() {
        for range in ["k=0...2", "k=0…2", "k=0..=2"] {
            assert_eq!(values(range), "0 1 2");
        }
        assert_eq!(values("k=D4..D8"), "d4 d6 d8");
        assert_eq!(values("k=d8..d4"), "d8 d6 d4");
        assert_eq!(values("k=-1..-3"), "-1 -2 -3");
        assert_eq!(values("k=4..0:-2"), "4 2 0");
        assert_eq!(values("k=3..3"), "3");
    }

    #[test]
    fn a_range_may_be_in_words_and_a_name_with_to_in_it_is_no_range() {
        assert_eq!(values("k=1 to 5"), "1 2 3 4 5");
        assert_eq!(values("k=−1 to 0 by 0.5"), "-1 -0.5 0");
        assert_eq!(values("k=d4 to d8"), "d4 d6 d8");
        assert_eq!(values("k=back to back"), "back to back");
    }

    #[test]
    fn numbers_are_made_to_run_one_way() {
        assert_eq!(values("k=10,2,6"), "2 6 10");
        assert_eq!(values("k=3,2,1"), "3 2 1");
    }

    #[test]
    fn a_bad_range_is_refused_with_its_cause() {
        let cases = [
            ("k", "no ="),
            ("k=", "missing"),
            ("k=0..0.4", "longer than the range"),
            ("k=d4..d6:2", "longer than the range"),
            ("k=0...4:0.2", "three dots"),
            ("k=1..4:-1", "step"),
            ("k=1..x", "`x` is not a number"),
            ("k=7 to three", "`three` is not a number"),
            ("k=1..4:0", "step"),
            ("k=1..1e300", "10,000 cells"),
        ];
        for (text, cause) in cases {
            let message = VariedSetting::parse(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
