//! Maps figures to coordinates, with ticks at round numbers.

use super::Series;
use super::drawing::TextStyle;
use crate::stats::Unit;

pub struct AxisScale {
    low: f64,
    high: f64,
    step: f64,
    from: f64,
    to: f64,
}

impl AxisScale {
    /// A scale that holds every interval, `level` and zero, drawn between `from` and `to`.
    pub fn fitting(series: &[Series], level: Option<f64>, from: f64, to: f64) -> Self {
        let figures = series.iter().flat_map(|series| &series.values).flatten();
        let ends = figures.flat_map(|figure| [figure.low, figure.high]).chain(level);
        let (low, high) = ends.fold((0.0, 0.0), |(low, high), end| (end.min(low), end.max(high)));
        let high = if high > low { high } else { 1.0 };
        let step = round_step((high - low) / 5.0);
        Self {
            low: (low / step).floor() * step,
            high: (high / step - 1e-9).ceil() * step,
            step,
            from,
            to,
        }
    }

    pub fn coordinate(&self, value: f64) -> f64 {
        self.from + (value - self.low) / (self.high - self.low) * (self.to - self.from)
    }

    /// Each tick's coordinate and label.
    pub fn ticks(&self, unit: Unit) -> impl Iterator<Item = (f64, String)> {
        let (factor, sign) = if unit == Unit::Share { (100.0, "%") } else { (1.0, "") };
        (0..=((self.high - self.low) / self.step).round() as u64).map(move |tick| {
            let value = self.low + tick as f64 * self.step;
            let tidy = (value * factor * 1e6).round() / 1e6 + 0.0;
            (self.coordinate(value), format!("{tidy}{sign}").replace('-', "−"))
        })
    }
}

/// The least of 1, 2 or 5 times a power of ten that is at least `rough`.
fn round_step(rough: f64) -> f64 {
    let power = libm::pow(10.0, libm::log10(rough).floor());
    let mut steps = [1.0, 2.0, 5.0].into_iter().map(|digit| digit * power);
    steps.find(|&step| step >= rough * (1.0 - 1e-9)).unwrap_or(10.0 * power)
}

/// Label one step in this many, so that labels `spacing` apart do not collide.
pub fn label_stride(labels: &[String], spacing: f64) -> usize {
    let widest = labels.iter().map(|label| TextStyle::SMALL.width(label)).fold(0.0, f64::max);
    let mut strides = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000].into_iter();
    strides.find(|&stride| stride as f64 * spacing >= widest + 6.0).unwrap_or(labels.len().max(1))
}
