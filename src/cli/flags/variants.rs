//! The flags that say which variants to compare.

use std::path::Path;

use super::{Assignment, ScenarioFlags, warn_if_rule_is_off};
use crate::{cli::CommandResult, lab::Variant};

const NO_FATIGUE_RULESET: &str = "none";

/// The variants to set against each other.
#[derive(clap::Args)]
pub struct VariantFlags {
    #[command(flatten)]
    pub scenario: ScenarioFlags,
    /// Also play the first ruleset with this one setting changed; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    variant: Vec<Assignment>,
}

impl VariantFlags {
    /// `--set` applies to every variant, unless it is the only thing that there is to compare.
    pub fn variants(&self) -> CommandResult<Vec<Variant>> {
        let scenario = &self.scenario;
        let with_rules = |rules: Option<&str>| ScenarioFlags {
            rules: rules.map(str::to_owned),
            ..scenario.clone()
        };
        let has = |rules: Option<&str>, setting: &Assignment| {
            let unset = ScenarioFlags { set: Vec::new(), ..with_rules(rules) };
            unset.load().is_ok_and(|design| design.setting(&setting.name).is_ok())
        };
        let under = |rules: Option<&str>| {
            // A house rule's settings exist only in the rulesets that have its tables.
            let mut flags = with_rules(rules);
            flags.set.retain(|it| {
                has(rules, it) || !self.rulesets().into_iter().any(|other| has(other, it))
            });
            flags.variant()
        };
        let mut variants =
            self.rulesets().into_iter().map(under).collect::<CommandResult<Vec<_>>>()?;
        for Assignment { name, value } in &self.variant {
            variants.push(variants[0].with(name, value)?);
            warn_if_rule_is_off(&variants[0].design, [name]);
        }
        if variants.len() == 1 && !scenario.set.is_empty() {
            let changes: Vec<_> = scenario.set.iter().map(Assignment::to_string).collect();
            variants[0].label = changes.join(" ");
            variants.insert(0, ScenarioFlags { set: Vec::new(), ..scenario.clone() }.variant()?);
        } else if variants.len() == 1 && scenario.rules.is_none() {
            variants.insert(0, under(Some(NO_FATIGUE_RULESET))?);
        }
        Ok(variants)
    }

    fn rulesets(&self) -> Vec<Option<&str>> {
        match self.scenario.rules.as_deref() {
            // A file's own name may have a comma in it.
            Some(list) if !Path::new(list).is_file() => {
                list.split(',').map(|name| Some(name.trim())).collect()
            }
            one => vec![one],
        }
    }
}
