//! The flags that say which variants to compare.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::IntoEnumIterator;

use super::{Assignment, ScenarioFlags, warn_if_rule_is_off};
use crate::cli::CommandResult;
use crate::lab::{Measure, Variant};

const NO_FATIGUE_RULESET: &str = "none";

/// A scenario under each of a list of rulesets.
#[derive(clap::Args)]
pub struct RulesetFlags {
    #[command(flatten)]
    pub scenario: ScenarioFlags,
    /// The figure to put first [default: the scenario's `measure`]
    #[arg(long, value_parser = measure_parser())]
    measure: Option<Measure>,
}

/// The variants to set against each other.
#[derive(clap::Args)]
pub struct VariantFlags {
    #[command(flatten)]
    pub rulesets: RulesetFlags,
    /// Also play the first ruleset with this one setting changed; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    variant: Vec<Assignment>,
}

fn measure_parser() -> impl TypedValueParser<Value = Measure> {
    PossibleValuesParser::new(Measure::iter().map(Measure::key)).try_map(|key| {
        Measure::iter().find(|measure| measure.key() == key).ok_or("no such measure")
    })
}

impl RulesetFlags {
    /// One for each ruleset, with `--set` applied to all.
    pub fn variants(&self) -> CommandResult<Vec<Variant>> {
        self.names().into_iter().map(|rules| self.variant_under(rules)).collect()
    }

    fn variant_under(&self, rules: Option<&str>) -> CommandResult<Variant> {
        let with_rules = |rules: Option<&str>| ScenarioFlags {
            rules: rules.map(str::to_owned),
            ..self.scenario.clone()
        };
        let has = |rules: Option<&str>, setting: &Assignment| {
            let unset = ScenarioFlags { set: Vec::new(), ..with_rules(rules) };
            unset.load().is_ok_and(|design| design.setting(&setting.name).is_ok())
        };
        // A house rule's settings exist only in the rulesets that have its tables.
        let mut flags = with_rules(rules);
        flags
            .set
            .retain(|it| has(rules, it) || !self.names().into_iter().any(|other| has(other, it)));
        self.variant_of(&flags)
    }

    fn variant_of(&self, flags: &ScenarioFlags) -> CommandResult<Variant> {
        let mut variant = flags.variant()?;
        variant.headline_measure = self.measure.unwrap_or(variant.headline_measure);
        Ok(variant)
    }

    fn names(&self) -> Vec<Option<&str>> {
        match self.scenario.rules.as_deref() {
            // A file's own name may have a comma in it.
            Some(list) if !Path::new(list).is_file() => {
                list.split(',').map(|name| Some(name.trim())).collect()
            }
            one => vec![one],
        }
    }
}

impl VariantFlags {
    /// `--set` applies to every variant, unless it is the only thing that there is to compare.
    pub fn variants(&self) -> CommandResult<Vec<Variant>> {
        let (scenario, mut variants) = (&self.rulesets.scenario, self.rulesets.variants()?);
        for Assignment { name, value } in &self.variant {
            variants.push(variants[0].with(name, value)?);
            warn_if_rule_is_off(&variants[0].design, [name]);
        }
        if variants.len() == 1 && !scenario.set.is_empty() {
            let changes: Vec<_> = scenario.set.iter().map(Assignment::to_string).collect();
            variants[0].label = changes.join(" ");
            variants.insert(
                0,
                self.rulesets.variant_of(&ScenarioFlags { set: Vec::new(), ..scenario.clone() })?,
            );
        } else if variants.len() == 1 && scenario.rules.is_none() {
            match variants[0].design.under_each_ruleset().nth(1) {
                Some(other) => variants.push(Variant::new(other.rules().name.clone(), other)?),
                None => variants.insert(0, self.rulesets.variant_under(Some(NO_FATIGUE_RULESET))?),
            }
        }
        Ok(variants)
    }
}
