//! How figures are printed.

use super::Estimate;

#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Unit {
    /// From 0 to 1, shown as a percentage. Its differences are in points.
    Share,
    Number,
}

impl Unit {
    /// The largest that a figure, or a difference between two, can be.
    pub fn maximum(self) -> f64 {
        if self == Self::Share { 1.0 } else { f64::INFINITY }
    }

    /// The figure alone: `57.7%`, `15.1`.
    pub fn plain(self, value: f64) -> String {
        let sign = if self == Self::Share { "%" } else { "" };
        format!("{}{sign}", self.format_digits(value, value))
    }

    /// The figure and its margin: `57.7% ±1.0`.
    pub fn show(self, estimate: Estimate) -> String {
        format!("{} {}", self.plain(estimate.value), self.margin(estimate))
    }

    /// A difference alone: `+3.4 points`, `−0.25`.
    pub fn change(self, change: f64) -> String {
        let sign = if change > 0.0 { "+" } else { "" };
        format!("{sign}{}{}", self.format_digits(change, change), self.noun())
    }

    /// What follows a difference in a sentence.
    fn noun(self) -> &'static str {
        if self == Self::Share { " points" } else { "" }
    }

    /// A difference and its margin: `+3.4 ±0.6`.
    pub fn signed(self, change: Estimate) -> String {
        let sign = if change.value > 0.0 { "+" } else { "" };
        format!("{sign}{} {}", self.format_digits(change.value, change.value), self.margin(change))
    }

    /// The same for a table, in brackets if it cannot be told from none.
    pub fn difference(self, change: Estimate) -> String {
        if change.is_detectable() {
            self.signed(change)
        } else {
            format!("({})", self.signed(change))
        }
    }

    /// The size of a difference for a sentence: `3.4 points (±0.6)`.
    pub fn amount(self, change: Estimate) -> String {
        format!(
            "{}{} ({})",
            self.format_digits(change.value.abs(), change.value),
            self.noun(),
            self.margin(change)
        )
    }

    /// The margin alone, to as many places as the figure: `±0.6`.
    pub fn margin(self, estimate: Estimate) -> String {
        format!("±{}", self.format_digits(estimate.margin(), estimate.value))
    }

    fn format_digits(self, value: f64, beside: f64) -> String {
        let text = match self {
            Self::Share => format!("{:.1}", value * 100.0),
            Self::Number if beside.abs() >= 10.0 => format!("{value:.1}"),
            Self::Number => format!("{value:.2}"),
        };
        let is_zero = !text.contains(|digit| ('1'..='9').contains(&digit));
        text.replace('-', if is_zero { "" } else { "−" })
    }
}

/// `12,345`.
pub fn thousands(number: u64) -> String {
    match number {
        0..1000 => number.to_string(),
        _ => format!("{},{:03}", thousands(number / 1000), number % 1000),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_print_as_percentages_and_their_differences_as_points() {
        let change = Estimate { value: -0.034, low: -0.04, high: -0.028 };
        assert_eq!(Unit::Share.signed(change), "−3.4 ±0.6");
        assert_eq!(Unit::Share.show(change.scaled(-1.0)), "3.4% ±0.6");
        assert_eq!(Unit::Share.amount(change), "3.4 points (±0.6)");
    }
}
