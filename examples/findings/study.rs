//! What the questions share: a way to play variants under one AI, and the shape of an answer.

use std::fmt;

use winded::internals::content::{Library, Problems};
use winded::internals::lab::{Batch, Measure, Results, RunProgress, Variant};
use winded::internals::page::chart::{Chart, Plot, Series};
use winded::internals::stats::{Estimate, Unit};

/// The control, then every ruleset that acts within a fight.
pub const RULESETS: [&str; 6] =
    ["none", "stamina-die", "stamina-brutal", "triples", "both", "action-points"];

/// Other ways for the AI to play.
pub const TEMPERS: [Temper; 2] = [
    Temper { name: "bold", caution: 0.6, husbandry: 0.5 },
    Temper { name: "wary", caution: 1.5, husbandry: 1.8 },
];

/// Factors on the weights of every doctrine in a scenario.
#[derive(Clone, Copy)]
pub struct Temper {
    pub name: &'static str,
    caution: f32,
    husbandry: f32,
}

impl fmt::Display for Temper {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "a {} AI (caution ×{}, pacing and thrift ×{})",
            self.name, self.caution, self.husbandry
        )
    }
}

/// One question's answer under one AI.
pub struct Finding {
    /// The answer with no numbers in it, so that it can be compared between AIs.
    pub answer: String,
    pub evidence: Vec<String>,
    pub chart: Chart,
    pub key: Key,
}

/// The figure that an answer most rests on.
pub struct Key {
    pub name: &'static str,
    pub unit: Unit,
    pub figure: Estimate,
}

/// The questions' common ground under one AI.
pub struct Study {
    temper: Option<Temper>,
    pub batch: Batch,
    pub gauntlet_batch: Batch,
    /// The duel under each of [`RULESETS`].
    pub duel: Results,
    /// The champion and the pack under each of [`RULESETS`].
    pub champion: Results,
}

impl Study {
    pub fn new(temper: Option<&Temper>, bouts: u64) -> Result<Self, Problems> {
        let (temper, batch) = (temper.copied(), Batch::new(1, bouts));
        let under_every_ruleset = |scenario| {
            let variants = RULESETS.iter().map(|rules| tempered(temper, scenario, rules, None));
            Ok::<_, Problems>(
                batch.play(&variants.collect::<Result<Vec<_>, _>>()?, &RunProgress::default()),
            )
        };
        let (duel, champion) = (under_every_ruleset("duel")?, under_every_ruleset("champion")?);
        Ok(Self { temper, batch, gauntlet_batch: Batch::new(1, bouts / 2), duel, champion })
    }

    pub fn variant(&self, scenario: &str, rules: &str) -> Result<Variant, Problems> {
        tempered(self.temper, scenario, rules, None)
    }

    /// The same, with the second side following `doctrine`.
    pub fn variant_against(
        &self,
        scenario: &str,
        rules: &str,
        doctrine: &str,
    ) -> Result<Variant, Problems> {
        tempered(self.temper, scenario, rules, Some(doctrine))
    }

    pub fn play(&self, variants: &[Variant]) -> Results {
        let is_staged = variants.iter().any(|variant| variant.setup().stages.len() > 1);
        let batch = if is_staged { self.gauntlet_batch } else { self.batch };
        batch.play(variants, &RunProgress::default())
    }
}

fn tempered(
    temper: Option<Temper>,
    scenario: &str,
    rules: &str,
    foe: Option<&str>,
) -> Result<Variant, Problems> {
    let library = Library::standard();
    let mut design = library.scenario(scenario)?.with_rules(&library, rules)?;
    if let Some(doctrine) = foe {
        design = design.with_ai(&library, &design.scenario().sides[1].name, doctrine)?;
    }
    if let Some(Temper { caution, husbandry, .. }) = temper {
        for (name, doctrine) in design.clone().doctrines() {
            let mut doctrine = doctrine.clone();
            doctrine.caution *= caution;
            doctrine.pacing *= husbandry;
            doctrine.thrift *= husbandry;
            design.set_doctrine(name, doctrine);
        }
    }
    Variant::new(rules, design)
}

/// Where `rules` comes among [`RULESETS`].
pub fn at(rules: &str) -> usize {
    RULESETS.iter().position(|&known| known == rules).expect("a ruleset that the study plays")
}

/// One measure under each variant.
pub fn series(name: &str, results: &Results, measure: Measure) -> Series {
    Series::new(name, results.stats().iter().map(|tally| tally.get(measure)))
}

pub fn bars(
    title: &str,
    caption: &str,
    unit: Unit,
    categories: &[&str],
    series: Vec<Series>,
) -> Chart {
    let categories = categories.iter().map(|&name| name.into()).collect();
    Chart::new(title, caption, unit, Plot::Bars { categories, series })
}

/// A change in a win rate, to follow "wins".
pub fn how_often(change: Estimate) -> String {
    if change.is_detectable() {
        format!(
            "{} {} often",
            Unit::Share.amount(change, "points"),
            if change.value > 0.0 { "more" } else { "less" }
        )
    } else {
        format!("about as often ({})", Unit::Share.signed(change))
    }
}

/// `a, b and c`.
pub fn listed(items: impl IntoIterator<Item = impl Into<String>>) -> Option<String> {
    let mut items: Vec<String> = items.into_iter().map(Into::into).collect();
    let last = items.pop()?;
    Some(if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) })
}
