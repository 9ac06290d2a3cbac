//! A search for tactics as sentences, tables, a chart, data and a doctrine file.

use serde_json::{Map, Value, json};

use super::{FEWEST_BOUTS, TOO_FEW, thousands};
use crate::content::{Setting, value_text};
use crate::lab::Advice;
use crate::lab::chart::{Chart, Plot, Series};
use crate::lab::page::{Page, Records, Table};
use crate::lab::stats::{Estimate, Unit};
use crate::lab::tactics::{gain, is_gain};

/// What the side makes of losing one option.
struct Loss<'a> {
    option: &'a str,
    wins: Estimate,
    change: Estimate,
    /// Whether forbidding it changed anything at all.
    is_used: bool,
}

impl Loss<'_> {
    fn name(&self) -> String {
        self.option.replace("_fp", " FP").replace("all_out", "all-out").replace('_', " ")
    }

    fn meaning(&self) -> &'static str {
        match (self.is_used, self.change.is_detectable()) {
            (false, _) => "never used",
            (true, false) => "no detectable difference",
            (true, true) if self.change.value < 0.0 => "a real option",
            (true, true) => "better without it",
        }
    }
}

impl Advice {
    /// Whether the search beat the side's own doctrine, then which options matter.
    pub fn verdict(&self) -> Vec<String> {
        if self.confirmation.bouts() < FEWEST_BOUTS {
            return vec![TOO_FEW.into()];
        }
        let side = self.side_name();
        let [written, found] = [0, 1]
            .map(|at| Unit::Share.plain(self.confirmation.tallies()[at].win_rate(self.side).value));
        let headline = if is_gain(self.gain()) {
            let gain = Unit::Share.amount(self.gain(), "points");
            format!(
                "{side} can win {gain} more often by playing differently: {found}, up from {written}."
            )
        } else if self.tried == 0 {
            format!("{side} wins {written} as written.")
        } else {
            format!(
                "Of {} doctrines tried, none is detectably better for {side}, who wins {written} as written.",
                self.tried
            )
        };
        let losses = self.losses();
        let list = |keep: fn(Estimate) -> bool| {
            let kept = losses.iter().filter(|loss| keep(loss.change));
            let kept: Vec<_> = kept
                .map(|loss| format!("{} ({})", loss.name(), Unit::Share.signed(loss.change)))
                .collect();
            (!kept.is_empty()).then(|| kept.join(", "))
        };
        let needed = list(|change| change.high < 0.0)
            .map(|list| format!("{side} wins less when forbidden: {list}."));
        let harmful = list(is_gain).map(|list| format!("{side} wins more when forbidden: {list}."));
        [headline].into_iter().chain(needed).chain(harmful).collect()
    }

    /// The verdict, the changed weights, and what each option is worth.
    pub fn page(&self) -> Page {
        let mut page = Page::new(format!(
            "{}: tactics for {}",
            self.confirmation.scenario_name(),
            self.side_name()
        ));
        page.verdict(self.verdict());

        let mut weights = Table::new("Doctrine", ["As written", "Best found"]);
        for (knob, before) in self.settings.iter().filter(|(knob, before)| knob.value != *before) {
            weights.row(&knob.title, [before, &knob.value].map(value_text));
        }
        page.table(weights);

        let losses = self.losses();
        let mut options = Table::new("Forbidden", ["Wins", "Change, points", ""]);
        for loss in &losses {
            options.row(
                &loss.name(),
                [
                    Unit::Share.show(loss.wins),
                    Unit::Share.signed(loss.change),
                    loss.meaning().into(),
                ],
            );
        }
        page.table(options);
        let used: Vec<_> = losses.iter().filter(|loss| loss.is_used).collect();
        if !used.is_empty() {
            let plot = Plot::Bars {
                categories: used.iter().map(|loss| loss.name()).collect(),
                series: vec![Series::new("Change", used.iter().map(|loss| loss.change))],
            };
            let title = format!("What forbidding each option does to {}", self.side_name());
            page.chart(Chart::new(
                title,
                "Change in the share of bouts won, on the same dice.",
                Unit::Share,
                plot,
            ));
        }
        page.note(format!(
            "{} bouts of seed {}, which the search never played. ± is the 95% interval. The foe does not adapt.",
            thousands(self.confirmation.bouts()),
            self.confirmation.seed,
        ));
        page
    }

    /// The best doctrine, as a file that `--ai` takes.
    pub fn doctrine_toml(&self) -> String {
        // JSON's numbers, strings and lists of strings are TOML's too.
        let lines = self.set_knobs().map(|(key, knob)| {
            format!("\n# {}\n{key} = {}\n", knob.doc.replace('\n', " "), knob.value)
        });
        ["format = 1\ndescription = \"Found by a search.\"\n".to_owned()]
            .into_iter()
            .chain(lines)
            .collect()
    }

    /// What `tactics --json` prints.
    pub fn json(&self) -> Value {
        let [written, found] = [0, 1].map(|at| self.confirmation.tallies()[at].win_rate(self.side));
        let losses = self.losses().into_iter().map(|Loss { option, wins, change, is_used }| {
            json!({ "option": option, "used": is_used, "win_rate": wins, "change": change })
        });
        json!({
            "side": self.side_name(), "bouts": self.confirmation.bouts(), "seed": self.confirmation.seed, "tried": self.tried,
            "verdict": self.verdict(), "as_written": written, "best_found": found, "gain": self.gain(), "confirmed": is_gain(self.gain()),
            "doctrine": self.set_knobs().map(|(key, knob)| (key.to_owned(), knob.value.clone())).collect::<Map<_, _>>(),
            "forbidden": losses.collect::<Value>(),
        })
    }

    /// Each win rate and change, a row each.
    pub fn records(&self) -> Records {
        let mut records = Records::new(&["doctrine", "measure"]);
        for (variant, tally) in self.confirmation.iter() {
            records.add(&[&variant.label, "wins"], tally.win_rate(self.side));
        }
        records.add(&["Best found", "change"], self.gain());
        for Loss { option, wins, change, .. } in self.losses() {
            records.add(&[&format!("Without {option}"), "wins"], wins);
            records.add(&[&format!("Without {option}"), "change"], change);
        }
        records
    }

    /// How much more often the search's winner wins than the side as written.
    pub fn gain(&self) -> Estimate {
        gain(&self.confirmation, 1, self.side)
    }

    /// The settings, by their keys within a doctrine.
    fn set_knobs(&self) -> impl Iterator<Item = (&str, &Setting)> {
        let knobs = self.settings.iter().map(|(knob, _)| knob);
        knobs.filter_map(|knob| Some((knob.key.splitn(3, '.').nth(2)?, knob)))
    }

    /// Each option, the sorest loss first.
    fn losses(&self) -> Vec<Loss<'_>> {
        let forbidden = self
            .options
            .iter()
            .enumerate()
            .skip(1)
            .filter(|_| self.options.bouts() >= FEWEST_BOUTS);
        let mut losses: Vec<_> = forbidden
            .map(|(at, (variant, tally))| Loss {
                option: &variant.label,
                wins: tally.win_rate(self.side),
                change: gain(&self.options, at, self.side),
                is_used: *tally != self.options.tallies()[0],
            })
            .collect();
        losses.sort_by(|a, b| a.change.value.total_cmp(&b.change.value));
        losses
    }

    fn side_name(&self) -> &str {
        &self.confirmation.variants()[0].setup().sides[self.side.index()]
    }
}
