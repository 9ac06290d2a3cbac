//! A search for tactics as sentences, tables, a chart, data and a doctrine file.

use serde_json::{Map, Value, json};

use super::{TacticsResults, gain, is_gain};
use crate::content::{Setting, value_text};
use crate::lab::VariantStats;
use crate::lab::comparison::{MIN_BOUTS_FOR_VERDICT, TOO_FEW_BOUTS};
use crate::page::chart::{Chart, Colour, Plot, Series};
use crate::page::{CsvFigures, Page, TextTable};
use crate::stats::{Estimate, Unit, thousands};

/// How the side does with one option forbidden.
struct ForbiddenOption<'a> {
    option: &'a str,
    wins: Estimate,
    change: Estimate,
    /// The same change, allowing for the other options that were tried.
    sure_change: Estimate,
    /// Whether forbidding it changed anything at all.
    is_used: bool,
}

impl ForbiddenOption<'_> {
    fn name(&self) -> String {
        self.option.replace("_fp", " FP").replace("all_out", "all-out").replace('_', " ")
    }

    fn meaning(&self) -> &'static str {
        match (self.is_used, self.sure_change.is_detectable()) {
            (false, _) => "never used",
            (true, false) => "no detectable difference",
            (true, true) if self.change.value < 0.0 => "a real option",
            (true, true) => "better without it",
        }
    }
}

impl TacticsResults {
    /// Whether the search beat the side's own doctrine, then which options matter.
    pub fn verdict(&self) -> Vec<String> {
        let draws = self.confirmation.describe_draws(|at| at == 0 || self.tried > 0);
        draws.into_iter().chain(self.findings()).collect()
    }

    fn findings(&self) -> Vec<String> {
        if self.confirmation.bouts() < MIN_BOUTS_FOR_VERDICT {
            return vec![TOO_FEW_BOUTS.into()];
        }
        let side = self.side_name();
        let [written, found] = [0, 1]
            .map(|at| Unit::Share.plain(self.confirmation.stats()[at].win_rate(self.side).value));
        let forbidden_options = self.forbidden_options();
        let list = |keep: fn(Estimate) -> bool| {
            let kept = forbidden_options.iter().filter(|option| keep(option.sure_change));
            let kept: Vec<_> = kept.map(ForbiddenOption::name).collect();
            (!kept.is_empty()).then(|| kept.join(", "))
        };
        let needed = list(|change| change.high < 0.0)
            .map(|list| format!("{side} won less when forbidden: {list}."));
        let harmful = list(is_gain).map(|list| format!("{side} won more when forbidden: {list}."));
        let headline = if is_gain(self.gain()) {
            let gain = Unit::Share.amount(self.gain());
            format!(
                "{side} can win {gain} more often by playing differently. That is {found} of bouts, up from {written}."
            )
        } else if self.tried == 0 {
            format!("{side} won {written} as written.")
        } else if harmful.is_some() {
            format!(
                "{side} won {written} as written. Training against this foe added nothing detectable, but giving up an option did."
            )
        } else {
            format!(
                "Training against this foe found nothing detectably better for {side}, who won {written} as written."
            )
        };
        [headline].into_iter().chain(self.habits.clone()).chain(needed).chain(harmful).collect()
    }

    /// The verdict, the changed weights, and what each option is worth.
    pub fn page(&self) -> Page {
        let scenario = self.confirmation.scenario_name();
        let side = self.side_name();
        let mut page = Page::new(format!("{scenario}: tactics for {side}"));
        page.verdict(self.verdict());

        let mut weights = TextTable::new("Doctrine", ["As written", "Best found"]);
        for (setting, before) in
            self.settings.iter().filter(|(setting, before)| setting.value != *before)
        {
            weights.row(&setting.title, [before, &setting.value].map(value_text));
        }
        page.table(weights);

        let forbidden_options = self.forbidden_options();
        let mut options = TextTable::new("Forbidden", ["Wins", "Change, points", ""]);
        for option in &forbidden_options {
            options.row(
                &option.name(),
                [
                    Unit::Share.show(option.wins),
                    Unit::Share.signed(option.change),
                    option.meaning().into(),
                ],
            );
        }
        page.table(options);
        let used: Vec<_> = forbidden_options.iter().filter(|option| option.is_used).collect();
        if !used.is_empty() {
            let plot = Plot::Bars {
                categories: used.iter().map(|option| option.name()).collect(),
                series: vec![Series::new(
                    "Change",
                    Colour::Side(self.side.index()),
                    used.iter().map(|option| option.change),
                )],
            };
            let title = format!("What forbidding each option does to {side}");
            let caption = "Change in the share of bouts won, on the same dice.";
            page.chart(Chart::new(title, caption, Unit::Share, plot));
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
        let lines = self.settings_by_key().map(|(key, setting)| {
            format!("\n# {}\n{key} = {}\n", setting.doc.replace('\n', " "), setting.value)
        });
        let learned = format!("\n# What it has learned.\ncorrection = \"{}\"\n", self.correction);
        format!(
            "format = 2\ndescription = \"Found by a search.\"\n{}{learned}",
            lines.collect::<String>()
        )
    }

    /// What `tactics --json` prints.
    pub fn json(&self) -> Value {
        let [written, found] = [0, 1].map(|at| self.confirmation.stats()[at].win_rate(self.side));
        let forbidden_options = self.forbidden_options().into_iter().map(|ForbiddenOption { option, wins, change, is_used, .. }| {
            json!({ "option": option, "used": is_used, "win_rate": wins, "change": change })
        });
        let settings =
            self.settings_by_key().map(|(key, setting)| (key.to_owned(), setting.value.clone()));
        let doctrine: Map<_, _> =
            settings.chain([("correction".into(), json!(self.correction))]).collect();
        json!({
            "side": self.side_name(), "bouts": self.confirmation.bouts(), "seed": self.confirmation.seed, "tried": self.tried,
            "verdict": self.verdict(), "as_written": written, "best_found": found, "gain": self.gain(), "confirmed": is_gain(self.gain()),
            "doctrine": doctrine, "habits": self.habits,
            "forbidden": forbidden_options.collect::<Value>(),
        })
    }

    /// Each win rate and change, a row each.
    pub fn csv(&self) -> CsvFigures {
        let mut csv = CsvFigures::new(&["doctrine", "measure"]);
        for (variant, stats) in self.confirmation.iter() {
            csv.add(&[&variant.label, "wins"], stats.win_rate(self.side));
        }
        csv.add(&["Best found", "change"], self.gain());
        for ForbiddenOption { option, wins, change, .. } in self.forbidden_options() {
            csv.add(&[&format!("Without {option}"), "wins"], wins);
            csv.add(&[&format!("Without {option}"), "change"], change);
        }
        csv
    }

    /// How much more often the search's winner wins than the side as written.
    pub fn gain(&self) -> Estimate {
        gain(&self.confirmation, 1, self.side)
    }

    /// The settings, by their keys within a doctrine.
    fn settings_by_key(&self) -> impl Iterator<Item = (&str, &Setting)> {
        let settings = self.settings.iter().map(|(setting, _)| setting);
        settings.filter_map(|setting| Some((setting.key.splitn(3, '.').nth(2)?, setting)))
    }

    /// Each option, starting with the one whose loss costs most.
    fn forbidden_options(&self) -> Vec<ForbiddenOption<'_>> {
        let is_enough = self.forbidden.bouts() >= MIN_BOUTS_FOR_VERDICT;
        let forbidden = self.forbidden.iter().enumerate().skip(1).filter(|_| is_enough);
        let is_used = |stats: &VariantStats| *stats != self.forbidden.stats()[0];
        let used = self.forbidden.stats().iter().filter(|stats| is_used(stats)).count();
        let mut forbidden_options: Vec<_> = forbidden
            .map(|(at, (variant, stats))| {
                let change = gain(&self.forbidden, at, self.side);
                ForbiddenOption {
                    option: &variant.label,
                    wins: stats.win_rate(self.side),
                    change,
                    sure_change: change.picked_from(used),
                    is_used: is_used(stats),
                }
            })
            .collect();
        forbidden_options.sort_by(|a, b| a.change.value.total_cmp(&b.change.value));
        forbidden_options
    }

    fn side_name(&self) -> &str {
        &self.confirmation.variants()[0].setup().sides[self.side.index()]
    }
}
