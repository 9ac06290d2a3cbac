//! Raw figures for spreadsheets and scripts.

use crate::lab::stats::Estimate;
use crate::platform::text::printable;

/// CSV in long form: some columns that say what a figure is, then `value`, `low` and `high`.
#[derive(Debug)]
pub struct Records(csv::Writer<Vec<u8>>);

impl Records {
    /// No figures yet, under these `keys`.
    pub fn new(keys: &[&str]) -> Self {
        let mut records = Self(csv::WriterBuilder::new().flexible(true).from_writer(Vec::new()));
        records.write(keys, ["value", "low", "high"].map(String::from));
        records
    }

    /// Adds a figure, with a text for each key.
    pub fn add(&mut self, keys: &[&str], Estimate { value, low, high }: Estimate) {
        self.write(keys, [value, low, high].map(|figure| (figure + 0.0).to_string()));
    }

    /// The records as CSV.
    pub fn csv(self) -> String {
        String::from_utf8(self.0.into_inner().expect("memory needs no flush"))
            .expect("only text went in")
    }

    fn write(&mut self, keys: &[&str], figures: [String; 3]) {
        let record = keys.iter().map(|key| inert(key)).chain(figures);
        self.0.write_record(record).expect("memory takes any record");
    }
}

/// `text`, marked as text if a spreadsheet would otherwise run it as a formula.
fn inert(text: &str) -> String {
    let text = printable(text);
    let is_formula =
        text.trim_start().starts_with(['=', '+', '-', '@']) && text.parse::<f64>().is_err();
    if is_formula { format!("'{text}") } else { text }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_is_never_a_formula_but_a_negative_number_is_a_number() {
        let mut records = Records::new(&["who", "penalty"]);
        records.add(&["=SUM(1,2)", "-2"], Estimate::exact(0.5));
        assert_eq!(records.csv(), "who,penalty,value,low,high\n\"'=SUM(1,2)\",-2,0.5,0.5,0.5\n");
    }
}
