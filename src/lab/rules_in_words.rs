//! A variant's rules in plain words, for readers who do not have Winded.

use std::sync::Arc;

use super::{Variant, rests::describe_rests};
use crate::combat::{ActiveRule, Exertion, FatigueRule, Host};
use crate::content::{FighterSpec, Library, Setting, SettingSection, value_in_words};
use crate::dice::Die;
use crate::rulebook::StaminaRule;
use crate::table::listed;

/// Words that a rule may use, and what each means under the d20 host.
const D20_TERMS: [(&str, &str); 9] = [
    ("ST", "ST is Strength"),
    ("DX", "DX is Dexterity"),
    ("IQ", "IQ is Intelligence"),
    ("HT", "HT is Constitution"),
    ("Will", "Will is Wisdom"),
    ("defence", "defences are AC"),
    ("check", "checks are saves"),
    ("run", "a run is a Dash"),
    ("Move", "1 of Move is 5 feet"),
];

impl Variant {
    /// A paragraph to a line: each fatigue rule that is on, what counts as a rest, every setting that
    /// is not at its default, and whatever a fighter has of his own.
    pub fn rules_in_words(&self) -> String {
        let rules = &self.setup().rules.fatigue;
        let fp = &self.setup().rules.host.fp;
        let graded = fp.graded.then(|| {
            let percent = fp.graded_percent;
            format!("Each {percent}% of his FP that a fighter loses takes 1 off his DX, IQ and HT rolls, and half as much off his defences.")
        });
        let besides = if fp.allows_extra_effort() {
            Some("Fighters may spend FP on extra effort.".to_owned())
        } else {
            rules.is_empty().then(|| "Nobody gets out of breath.".to_owned())
        };
        let settings = self.design.settings();
        let fighters = self.design.scenario().fighters();
        let worded = rules.iter().map(|rule| rule.words());
        worded
            .chain(describe_rests(&self.setup().rules, self.setup().host()))
            .chain(self.d20_terms_in_words())
            .chain(self.defence_ruling().map(str::to_owned))
            .chain(graded)
            .chain(besides)
            .chain(self.changed_settings_in_words())
            .chain(fighters.filter_map(|fighter| self.own_rules_in_words(fighter, &settings)))
            .collect::<Vec<_>>()
            .join("\n")
    }

    /// A rule is worded for any host, so a d20 player is told what its words are in his game.
    fn d20_terms_in_words(&self) -> Option<String> {
        let rules = &self.setup().rules.fatigue;
        let is_stamina = |rule: &Arc<dyn ActiveRule>| rule.key() == StaminaRule::KEY;
        if self.setup().host() != Host::D20 || rules.is_empty() {
            return None;
        }
        let text: Vec<_> = rules.iter().map(|rule| rule.words()).collect();
        let words = || text.iter().flat_map(|text| text.split(|c: char| !c.is_alphabetic()));
        let is_used =
            |term: &str| words().any(|word| word.strip_suffix('s').unwrap_or(word) == term);
        let terms = D20_TERMS.into_iter().filter(|(term, _)| is_used(term));
        let terms = listed(terms.map(|(_, meaning)| meaning), "and");
        let counts_each_swing =
            self.setup().rules.host.d20.defence.exertion_of_swing(false).is_some();
        let sentences = [
            (!terms.is_empty()).then(|| format!("In a d20 fight, {terms}.")),
            (!counts_each_swing).then(|| "A whole Attack action counts as one attack.".into()),
            rules
                .iter()
                .any(is_stamina)
                .then(|| "One who is spent is stunned until his rest.".into()),
        ];
        sentences.into_iter().flatten().reduce(|all, next| format!("{all} {next}"))
    }

    /// What counts as defending in a d20 fight, if any rule takes notice of that.
    pub fn defence_ruling(&self) -> Option<&'static str> {
        let setup = self.setup();
        let hears = |who| setup.fatigue_table(who).heard().contains(Exertion::Defence);
        (setup.host() == Host::D20 && setup.ids().any(hears))
            .then(|| setup.rules.host.d20.defence.in_words())
    }

    fn changed_settings_in_words(&self) -> Option<String> {
        let defaults = self.design.with_rules(&Library::standard(), "none").ok()?;
        let changed = defaults.differences(&self.design).into_iter().filter_map(|difference| {
            let setting = self.design.setting(&difference.key).ok()?;
            let is_in_words = setting.key.ends_with(".enabled")
                || setting.key == "fp.graded"
                || setting.group == "d20"
                || setting.is_of_house_rule();
            (setting.section == SettingSection::Rules && !is_in_words)
                .then(|| format!("{} is {}", setting.full_title(), value_in_words(&setting.value)))
        });
        let changed: Vec<_> = changed.collect();
        (!changed.is_empty()).then(|| format!("Other than usual. {}.", changed.join(". ")))
    }

    /// How the fatigue rules differ for `fighter`, if they do.
    fn own_rules_in_words(&self, fighter: &FighterSpec, settings: &[Setting]) -> Option<String> {
        let setup = self.setup();
        let name = &fighter.name;
        let id = setup.fighter_named(fighter.names().first()?)?;
        if setup.rules.fatigue.is_empty() {
            return None;
        }
        if !setup.entrant(id).sheet.tires() {
            return Some(format!("{name} never tires."));
        }
        let mut words = Vec::new();
        if let Some(die) = fighter.stamina_die.filter(|&die| die != Die::D6) {
            let usual = FighterSpec { stamina_die: Some(Die::D6), ..fighter.clone() };
            let [own, usual] =
                [fighter, &usual].map(|spec| setup.rules.fatigue_table(&spec.sheet()));
            words.extend((own.tracks != usual.tracks).then(|| format!("{name}'s die is a {die}.")));
        }

        let prefix = format!("fighters.{name}.");
        let own = settings.iter().filter(|setting| {
            setting.group == *name
                && setting.is_override()
                && self.design.setting(setting.key.trim_start_matches(&prefix)).is_ok()
                && self.design.setting_has_effect(&setting.key)
        });
        let own: Vec<_> = own
            .map(|setting| {
                format!("{} = {}", setting.key.trim_start_matches(&prefix), setting.text())
            })
            .collect();
        if !own.is_empty() {
            words.push(format!("{name} has settings of his own: {}.", own.join(", ")));
            let usual = sentences(&setup.rules.fatigue);
            let mut differing = sentences(setup.rules_of(id));
            differing.retain(|sentence| !usual.contains(sentence));
            words.extend(
                (!differing.is_empty()).then(|| format!("For him: {}", differing.join(" "))),
            );
        }
        (!words.is_empty()).then(|| words.join(" "))
    }
}

fn sentences(rules: &[Arc<dyn ActiveRule>]) -> Vec<String> {
    let words: Vec<_> = rules.iter().map(|rule| rule.words()).collect();
    let paragraphs = words.iter().flat_map(|words| words.lines());
    paragraphs
        .flat_map(|paragraph| paragraph.split_inclusive(". "))
        .map(|sentence| sentence.trim().to_owned())
        .collect()
}
