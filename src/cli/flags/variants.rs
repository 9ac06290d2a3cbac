//! The flags that say which variants to compare.

use std::path::Path;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::IntoEnumIterator;

use super::{Assignment, ScenarioFlags, warn_if_rule_is_off};
use crate::cli::CommandResult;
use crate::lab::{Measure, Variant, tell_namesakes_apart};

const NO_FATIGUE_RULESET: &str = "none";

/// A scenario under each of a list of rulesets.
#[derive(clap::Args)]
pub struct RulesetFlags {
    #[command(flatten)]
    pub scenario: ScenarioFlags,
    /// The figure to put first [default: the scenario's `measure`]
    #[arg(long, value_parser = measure_parser())]
    pub measure: Option<Measure>,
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
        let variants = self.names().into_iter().map(|rules| self.variant_under(rules));
        let mut variants = variants.collect::<CommandResult<Vec<_>>>()?;
        tell_namesakes_apart(&mut variants);
        Ok(variants)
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
        flags.set.retain(|key| {
            has(rules, key) || !self.names().into_iter().any(|other| has(other, key))
        });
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
    /// `--set` and `--fighter` apply to every variant, unless one is all that there is to compare.
    pub fn variants(&self) -> CommandResult<Vec<Variant>> {
        let scenario = &self.rulesets.scenario;
        let mut variants = self.rulesets.variants()?;
        for Assignment { name, value } in &self.variant {
            variants.push(variants[0].with(name, value)?);
            warn_if_rule_is_off(&variants[0].design, [name]);
        }
        let [only] = &variants[..] else { return Ok(variants) };

        let mut before = scenario.clone();
        let changes = if scenario.set.is_empty() { &mut before.fighter } else { &mut before.set };
        let changes = std::mem::take(changes);
        if !changes.is_empty() {
            let changes: Vec<_> = changes.iter().map(Assignment::as_pair).collect();
            variants = vec![self.rulesets.variant_of(&before)?, only.clone().named_after(&changes)];
        } else if scenario.rules.is_none() {
            match only.design.under_each_ruleset().nth(1) {
                Some(other) => variants.push(Variant::of_rules(other)?),
                None => variants.insert(0, self.rulesets.variant_under(Some(NO_FATIGUE_RULESET))?),
            }
            tell_namesakes_apart(&mut variants);
        }
        Ok(variants)
    }
}
