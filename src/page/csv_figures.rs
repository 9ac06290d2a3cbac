//! Raw figures for spreadsheets and scripts.

use crate::platform::text::printable;
use crate::stats::Estimate;

/// CSV in long form: some columns that say what a figure is, then `value`, `low` and `high`.
#[derive(Debug)]
pub struct CsvFigures(csv::Writer<Vec<u8>>);

impl CsvFigures {
    /// Writes the header, which starts with these `keys`.
    pub fn new(keys: &[&str]) -> Self {
        let mut records = Self(csv::WriterBuilder::new().flexible(true).from_writer(Vec::new()));
        records.write(keys, ["value", "low", "high"].map(String::from));
        records
    }

    /// Adds a figure, with a text for each key.
    pub fn add(&mut self, keys: &[&str], Estimate { value, low, high }: Estimate) {
        self.write(keys, [value, low, high].map(|figure| (figure + 0.0).to_string()));
    }

    pub fn into_text(self) -> String {
        String::from_utf8(self.0.into_inner().expect("memory needs no flush"))
            .expect("only text went in")
    }

    fn write(&mut self, keys: &[&str], figures: [String; 3]) {
        let record = keys.iter().map(|key| escape_formula(key)).chain(figures);
        self.0.write_record(record).expect("memory takes any record");
    }
}

/// `text`, marked as text if a spreadsheet would otherwise run it as a formula.
fn escape_formula(text: &str) -> String {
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
        let mut records = CsvFigures::new(&["who", "penalty"]);
        records.add(&["=SUM(1,2)", "-2"], Estimate::exact(0.5));
        assert_eq!(
            records.into_text(),
            "who,penalty,value,low,high\n\"'=SUM(1,2)\",-2,0.5,0.5,0.5\n"
        );
    }
}
