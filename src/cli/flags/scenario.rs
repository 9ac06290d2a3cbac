//! The flags that say what to play, shared by every command that plays something.

use std::fmt;
use std::str::FromStr;

use crate::cli::{CommandResult, output};
use crate::combat::Host;
use crate::content::{Design, Library, Problems, SettingSection, house_rule_warnings};
use crate::lab::{FightRole, Variant};

/// The seed of a run that names none, so that the same command always gives the same answer.
pub const DEFAULT_SEED: u64 = 1;

/// A scenario, and changes to it.
#[derive(clap::Args, Clone, Default)]
pub struct ScenarioFlags {
    /// A built-in scenario (see `winded list`) or a file
    #[arg(id = "scenario", value_name = "SCENARIO")]
    pub name: String,
    /// Play under this ruleset, built in or a file
    #[arg(long)]
    pub rules: Option<String>,
    /// Change one setting, such as `stamina.drop_on=2`; may be repeated
    #[arg(long, value_name = "KEY=VALUE")]
    pub set: Vec<Assignment>,
    /// Have a side follow this doctrine; may be repeated
    #[arg(long, value_name = "SIDE=DOCTRINE")]
    pub ai: Vec<Assignment>,
    /// Swap a fighter for one from a file; may be repeated
    #[arg(long, value_name = "NAME=FILE")]
    pub fighter: Vec<Assignment>,
    /// Seed the dice
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

impl ScenarioFlags {
    /// A scenario with no changes.
    pub fn named(name: &str) -> Self {
        Self { name: name.into(), ..Self::default() }
    }

    /// The game that a ruleset is tried in when none is named: 3d6, unless it suits only d20.
    pub fn usual_host(rules: &str) -> Host {
        let is_for_d20 = Library::standard().rules(rules).is_ok_and(|rules| {
            rules.check_fits(Host::ThreeD6).is_err() && rules.check_fits(Host::D20).is_ok()
        });
        if is_for_d20 { Host::D20 } else { Host::ThreeD6 }
    }

    /// A ruleset with some settings changed. That is done through a design, of any fight of `host`.
    pub fn rules_alone(rules: &str, set: &[Assignment], host: Host) -> CommandResult<Variant> {
        let duel = FightRole::Duel.usual_fight(host);
        let flags = Self { rules: Some(rules.into()), set: set.into(), ..Self::named(duel) };
        let design = flags.load()?;
        for Assignment { name, .. } in set {
            if design.setting(name)?.section != SettingSection::Rules {
                let refusal =
                    format!("`{name}` is a setting of a fight, and this command has none");
                return Err(Problems::new(refusal).into());
            }
        }
        design
            .rules()
            .warnings()
            .iter()
            .for_each(|warning| output::notify_once(&format!("warning: {warning}")));
        Ok(Variant::of_rules(design)?)
    }

    /// Loads it, and warns of what its author may not have meant.
    pub fn design(&self) -> CommandResult<Design> {
        let design = self.load()?;
        for warning in house_rule_warnings(&design) {
            output::notify_once(&format!("warning: {}: {warning}", design.rules().name));
        }
        Ok(design)
    }

    /// Settings come last, so that they apply to whatever the other flags brought in.
    pub(super) fn load(&self) -> CommandResult<Design> {
        let library = Library::standard();
        let mut design = library.scenario(&self.name)?;
        if let Some(rules) = &self.rules {
            design = design.with_rules(&library, rules)?;
        }
        for Assignment { name, value } in &self.fighter {
            design = design.with_fighter(&library, name, value)?;
        }
        for Assignment { name, value } in &self.ai {
            design = design.with_ai(&library, name, value)?;
        }
        for Assignment { name, value } in &self.set {
            design.set(name, value)?;
        }
        self.set.iter().for_each(|setting| warn_if_rule_is_off(&design, [&setting.name]));
        design.import_warnings().for_each(output::notify_once);
        Ok(design)
    }

    /// Loads it for the lab, named after its ruleset.
    pub fn variant(&self) -> CommandResult<Variant> {
        let design = self.design()?;
        let mut arguments = design.cli_arguments();
        arguments.extend(self.set.iter().flat_map(|setting| ["--set".into(), setting.to_string()]));
        Ok(Variant::of_rules(design)?.with_arguments(arguments))
    }

    pub fn seed(&self) -> u64 {
        self.seed.unwrap_or(DEFAULT_SEED)
    }
}

/// Says which of `keys` belong to a rule that is off, unless another of them may turn it on.
pub fn warn_if_rule_is_off<'a>(design: &Design, keys: impl IntoIterator<Item = &'a String>) {
    let keys: Vec<_> = keys.into_iter().collect();
    if keys.iter().any(|key| key.to_lowercase().ends_with(".enabled")) {
        return;
    }
    let rules = &design.rules().name;
    for key in keys.into_iter().filter(|key| !design.setting_has_effect(key)) {
        output::notify_once(&format!(
            "note: `{key}` changes nothing under `{rules}`, where its rule is off"
        ));
    }
}

/// `NAME=VALUE`.
#[derive(Clone)]
pub struct Assignment {
    pub name: String,
    pub value: String,
}

impl Assignment {
    pub fn as_pair(&self) -> (&str, &str) {
        (&self.name, &self.value)
    }
}

impl FromStr for Assignment {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let (name, value) = text.split_once('=').ok_or("it needs a name, an = and a value")?;
        Ok(Self { name: name.trim().into(), value: value.trim().into() })
    }
}

impl fmt::Display for Assignment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}", self.name, self.value)
    }
}
