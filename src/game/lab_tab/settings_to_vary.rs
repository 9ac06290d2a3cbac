//! Which settings a sweep or a search offers to vary, and over which values.

use crate::content::{Setting, SettingKind, SettingSection};
use crate::rulebook::house::Sum;

/// The rule's own numbers, then its other settings, and then the fight's. Those of a rule that is
/// switched off would change nothing, and are left out.
pub(super) fn own_numbers_first(settings: &[Setting]) -> Vec<Setting> {
    let rank = |setting: &Setting| {
        (
            !is_of_own_rule(setting, settings),
            !setting.value.is_number(),
            !setting.is_of_house_rule(),
        )
    };
    let mut ordered = settings.to_vec();
    ordered.retain(|setting| !is_switched_off(setting, settings));
    ordered.sort_by_cached_key(rank);
    ordered
}

/// Whether it is a setting of a fatigue rule, and not of the host game or the fight.
pub(super) fn is_of_own_rule(setting: &Setting, settings: &[Setting]) -> bool {
    setting.is_of_house_rule() || switch_of(setting, settings).is_some()
}

/// The setting that switches this one's whole rule on and off.
fn switch_of<'a>(setting: &Setting, settings: &'a [Setting]) -> Option<&'a Setting> {
    let is_switch = |other: &&Setting| other.key.strip_suffix(".enabled") == Some(&setting.group);
    (setting.section == SettingSection::Rules).then(|| settings.iter().find(is_switch))?
}

pub(super) fn is_switched_off(setting: &Setting, settings: &[Setting]) -> bool {
    switch_of(setting, settings).is_some_and(|switch| switch.value == false && switch != setting)
}

/// A first suggestion: every choice, or the numbers around the present one.
pub fn values_to_try(setting: &Setting) -> String {
    match (&setting.kind, setting.value.as_f64()) {
        (SettingKind::Flag, _) => "off, on".to_owned(),
        (SettingKind::Choice(names), _) => names.join(", ").replace('_', " "),
        (&SettingKind::Integer { min, max }, Some(now)) => {
            format!("{} to {}", (now as i64 - 2).max(min), (now as i64 + 2).min(max))
        }
        (&SettingKind::Number { min, max }, Some(now)) => {
            format!("{} to {} by 0.5", (now - 1.0).max(min), (now + 1.0).min(max))
        }
        _ => sums_around(&setting.text()).unwrap_or_else(|| setting.text()),
    }
}

/// "HT - 2, HT, HT + 2" for "HT". `None` if `text` is no sum, or is one with no number near it.
fn sums_around(text: &str) -> Option<String> {
    let sum: Sum = text.parse().ok()?;
    if sum.is_a_name_on_the_sheet() {
        return Some(format!("{text} - 4, {text} - 2, {text}, {text} + 2, {text} + 4"));
    }
    let sums = (-2..=2).filter_map(|steps| Some(sum.stepped(steps)?.to_string()));
    // A list's values are parted by commas, so none may have one of its own.
    sums.filter(|sum| !sum.contains(',')).reduce(|list, sum| format!("{list}, {sum}"))
}
