//! A setting, and the values that a sweep gives it.

use std::num::NonZero;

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
    /// Ranges hold both their ends.
    pub fn parse(text: &str) -> Result<Self, Problems> {
        let problem = |cause: &str| {
            Problem::new(format!("cannot vary `{text}`: {cause}"))
                .help("write KEY=1..4, KEY=0..2:0.5 or KEY=d4,d6,d8")
        };
        let (key, list) = text.split_once('=').ok_or_else(|| problem("it has no ="))?;
        let mut values = Vec::new();
        for item in list.split(',') {
            values.extend(expand_range(item.trim()).map_err(|cause| problem(&cause))?);
            if values.len() > MAX_CELLS {
                return Err(problem(&too_many_cells()).into());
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

    /// The values as numbers, if they all are.
    pub(super) fn numbers(&self) -> Option<Vec<f64>> {
        self.values.iter().map(|value| parse_number(value)).collect()
    }
}

pub(super) fn too_many_cells() -> String {
    format!("it is over the limit of {} cells in a sweep", thousands(MAX_CELLS as u64))
}

fn parse_number(text: &str) -> Option<f64> {
    text.trim().replace('−', "-").parse().ok().filter(|number: &f64| number.is_finite())
}

fn expand_range(item: &str) -> Result<Vec<String>, String> {
    let Some((from, rest)) = item.split_once("..").filter(|_| !item.contains('/')) else {
        return if item.is_empty() {
            Err("a value is missing".into())
        } else {
            Ok(vec![item.into()])
        };
    };
    let (to, step) =
        rest.trim_start_matches('=').split_once(':').unwrap_or((rest.trim_start_matches('='), "1"));
    let die = |text: &str| Die::LADDER.into_iter().find(|die| die.to_string() == text.trim());
    let values: Vec<_> = if let (Some(from), Some(to)) = (die(from), die(to)) {
        let step: NonZero<usize> =
            step.trim().parse().map_err(|_| "the step must be a whole number of sizes")?;
        let sizes = Die::LADDER.iter().filter(|die| (from..=to).contains(die));
        sizes.step_by(step.get()).map(Die::to_string).collect()
    } else {
        let [from, to, step] = [from, to, step]
            .map(|text| parse_number(text).ok_or(format!("`{text}` is not a number")));
        number_range(from?, to?, step?)?
    };
    if values.is_empty() { Err("the range must run upwards".into()) } else { Ok(values) }
}

fn number_range(from: f64, to: f64, step: f64) -> Result<Vec<String>, String> {
    /// Forgives the rounding in a step such as 0.1.
    const SLACK: f64 = 1e9;

    if step <= 0.0 {
        return Err("the step must be more than 0".into());
    }
    let values = (((to - from) / step + 1.0 / SLACK).floor() + 1.0).round() as u64;
    if values > MAX_CELLS as u64 {
        return Err(too_many_cells());
    }
    Ok((0..values)
        .map(|at| (((from + at as f64 * step) * SLACK).round() / SLACK + 0.0).to_string())
        .collect())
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
    fn numbers_are_made_to_run_one_way() {
        assert_eq!(values("k=10,2,6"), "2 6 10");
        assert_eq!(values("k=3,2,1"), "3 2 1");
    }

    #[test]
    fn a_bad_range_is_refused_with_its_cause() {
        let cases = [
            ("k", "no ="),
            ("k=", "missing"),
            ("k=4..1", "upwards"),
            ("k=1..x", "`x` is not a number"),
            ("k=1..4:0", "step"),
            ("k=1..1e300", "10,000 cells"),
        ];
        for (text, cause) in cases {
            let message = VariedSetting::parse(text).unwrap_err().to_string();
            assert!(message.contains(cause), "{message}");
        }
    }
}
