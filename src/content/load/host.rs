//! Telling which game a file is of, before its keys are checked against that game's.

use serde_json::Value;
use strum::VariantArray;

use crate::combat::Host;
use crate::content::spec::{FIGHTER_SCHEMAS, HOST, check_host};
use crate::content::values::{KeyPath, Problems, TomlDocument, ValueTable, same_name};

/// The host that the value of a `host` key names, if it names one.
pub(super) fn host_named(value: Option<&Value>) -> Option<Host> {
    let name = value?.as_str()?;
    Host::VARIANTS.iter().copied().find(|host| same_name(&host.to_string(), name))
}

/// The host of a fighter whose values have been read.
pub(super) fn host_of(fighter: &ValueTable) -> Host {
    host_named(fighter.get(HOST)).unwrap_or_default()
}

/// The host that has more of a fighter's `keys` than the other does, if either has.
pub(super) fn host_by_keys<'a>(keys: impl Iterator<Item = &'a str>) -> Option<Host> {
    let is_of = |host: Host, key| i32::from(FIGHTER_SCHEMAS[host].field(key).is_some());
    let lead: i32 = keys.map(|key| is_of(Host::D20, key) - is_of(Host::ThreeD6, key)).sum();
    (lead != 0).then_some(if lead > 0 { Host::D20 } else { Host::ThreeD6 })
}

/// Refuses in one sentence a fighter who is written out for another game, and not key by key.
pub(super) fn check_hosts_of_fighters(
    scenario: &TomlDocument,
    wanted: Host,
) -> Result<(), Problems> {
    let items =
        |list: Option<&'_ Value>| list.and_then(Value::as_array).cloned().unwrap_or_default();
    let mut problems = Problems::default();
    for (index, side) in items(scenario.top_value("sides")).iter().enumerate() {
        for (entry, fighter) in items(side.get("fighters")).iter().enumerate() {
            let keys = fighter.as_object().into_iter().flatten().map(|(key, _)| key.as_str());
            let has_parent = fighter.get("from").is_some();
            let own = host_named(fighter.get(HOST))
                .or_else(|| host_by_keys(keys).filter(|_| !has_parent));
            let name = fighter["name"].as_str().unwrap_or("this fighter");
            let path = KeyPath::of("sides").item(index).key("fighters").item(entry);
            problems.keep_at(&path, check_host(name, own.unwrap_or(wanted), wanted));
        }
    }
    problems.into_result(())
}
