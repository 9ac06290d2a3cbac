//! Keeps the open rule and the open fight to one game.

use std::sync::LazyLock;

use enum_map::EnumMap;

use super::shelving::{ShelfEntry, Shelving};
use super::work::{LIBRARY, Work, WorkKind};
use super::{bench::Workbench, document::Source, fight::Fight};
use crate::combat::{FatigueRule, Host};
use crate::content::{Design, FileKind, Problems, Setting, SettingSection};
use crate::rulebook::{ActionPointsRule, TriplesRule};

/// Finding out takes loading them all, and lists ask in every frame.
static BUILT_IN_RULES: LazyLock<EnumMap<Host, Vec<Source>>> = LazyLock::new(|| {
    EnumMap::from_fn(|host| {
        let listed = LIBRARY.list_for(FileKind::Ruleset, host).into_iter();
        listed.map(|rule| Source::BuiltIn(rule.name.into())).collect()
    })
});

impl Workbench {
    /// The game of the open fight.
    pub fn host(&self) -> Host {
        self.fights.open.work.design.host()
    }

    /// Whether a list should offer this rule or fight to one who is playing under `host`.
    pub fn is_for(&self, kind: WorkKind, source: &Source, host: Host) -> bool {
        match (kind, source) {
            (WorkKind::Fight, _) => self.fight(source).is_ok_and(|fight| fight.host() == host),
            (WorkKind::Rule, Source::BuiltIn(_)) => BUILT_IN_RULES[host].contains(source),
            (WorkKind::Rule, _) => {
                self.rules.get(source).is_ok_and(|rule| rule.work.spec.check_fits(host).is_ok())
            }
        }
    }

    /// The rules that can be played under `host`. Those that were written for it alone come first.
    pub fn rules_for(&self, host: Host) -> Vec<ShelfEntry> {
        let mut entries = self.rules.entries();
        entries.retain(|entry| self.is_for(WorkKind::Rule, &entry.item.source, host));
        if host == Host::D20 {
            entries.sort_by_key(|entry| BUILT_IN_RULES[Host::ThreeD6].contains(&entry.item.source));
        }
        entries
    }

    /// Why the open rule cannot be played in the open fight's game, if it cannot.
    pub fn misfit(&self) -> Option<&Problems> {
        self.derived.misfit.as_ref()
    }

    /// Opens the usual fight of `host`, with its rule. A fight or a rule of his own stays open.
    pub fn turn_to(&mut self, host: Host) {
        if self.host() == host || self.fights.open.source.is_own() {
            return;
        }
        self.reshelve(|bench| {
            bench.open_usual_fight(host);
            if !bench.chosen_rule().is_own() {
                bench.open_rule_of_open_fight();
            }
        });
    }

    fn open_usual_fight(&mut self, host: Host) {
        let name = match host {
            Host::ThreeD6 => Fight::USUAL,
            Host::D20 => "d20-day",
        };
        self.fights.open(&Source::BuiltIn(name.into())).expect("it is built in");
    }

    fn open_rule_of_open_fight(&mut self) {
        let fight = &self.fights.open.work.design;
        self.rules.open_loaded(fight, fight, fight.rules_file());
    }

    /// If the open rule does not fit the fight that he has opened, opens the fight's own, and
    /// gives what to tell him.
    pub(super) fn match_rule_to_fight(&mut self) -> Option<String> {
        let reason = self.why_open_rule_does_not_fit()?;
        self.fights.open.work.design.rules().check_fits(self.host()).ok()?;
        self.open_rule_of_open_fight();
        let title = self.rules.title(&self.rules.open);
        Some(format!("The open rule is now “{title}”. The other is kept as it was.\n{reason}"))
    }

    /// The same for a rule that he has opened: a fight of the game that it does fit is opened.
    pub(super) fn match_fight_to_rule(&mut self) -> Option<String> {
        let reason = self.why_open_rule_does_not_fit()?;
        let other = if self.host() == Host::D20 { Host::ThreeD6 } else { Host::D20 };
        self.rules.open.work.spec.check_fits(other).ok()?;
        self.open_usual_fight(other);
        let title = self.fights.title(&self.fights.open);
        Some(format!("The open fight is now “{title}”. The other is kept as it was.\n{reason}"))
    }

    fn why_open_rule_does_not_fit(&self) -> Option<String> {
        let problems = self.rules.open.work.spec.check_fits(self.host()).err()?;
        problems.in_words().lines().next().map(str::to_owned)
    }
}

/// The settings of `design`, without those that its game has no use for.
pub(super) fn offered_settings(design: &Design) -> Vec<Setting> {
    let is_of_no_use_under_d20 = |setting: &Setting| match setting.section {
        // One that is on keeps its switch, for him to turn it off.
        SettingSection::Rules => {
            [TriplesRule::KEY, ActionPointsRule::KEY].contains(&setting.group.as_str())
                && !design.rules().is_on(&setting.group)
        }
        SettingSection::Scenario => setting.key == "victory.touches",
        SettingSection::Fighter => setting.key.rsplit('.').next() == Some("facing"),
        SettingSection::Doctrine => false,
    };
    let mut settings = design.settings();
    if design.host() == Host::D20 {
        settings.retain(|setting| !is_of_no_use_under_d20(setting));
    }
    settings
}
