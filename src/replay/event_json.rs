//! Events as outside scripts read them: flat, and with names in place of ids.

use serde_json::{Map, Value, json};

use crate::combat::{Event, FighterId, LogEntry, Maneuver, RolledWith, Setup, d20::Act};

/// Fields that hold a [`FighterId`].
const FIGHTER_FIELDS: [&str; 4] = ["who", "against", "by", "ally"];

/// An event as `bout --json` prints it.
pub fn event_json(setup: &Setup, entry: &LogEntry) -> Value {
    let mut fields = into_object(match &entry.event {
        Event::Note(note) => {
            let mut fields = note.fields();
            insert_second(&mut fields, "who", json!(note.who));
            if note.forced {
                fields.insert("forced".into(), true.into());
            }
            Value::Object(fields)
        }
        event => json!(event),
    });
    insert_second(&mut fields, "round", entry.round.into());
    match &entry.event {
        Event::Turn { maneuver, .. } => {
            fields.shift_remove("maneuver");
            if let Maneuver::Use(_) = maneuver {
                fields.insert("action".into(), "may".into());
            } else if let Some(target) = maneuver.target() {
                fields.insert("against".into(), json!(target));
            }
        }
        Event::Roll(roll) => {
            fields.entry("modifiers").or_insert(json!([]));
            if let Some(using) = roll.using {
                fields.insert("using".into(), rolled_with_json(setup, roll.who, using));
            }
        }
        Event::Act { who, act } => {
            let sheet = &setup.entrant(*who).sheet;
            let (name, using) = match *act {
                Act::Move(_) => (json!("move"), None),
                Act::Attack { attack, .. } => (json!("attack"), sheet.attack_name(attack)),
                Act::Use { feature, .. } => (json!("use"), sheet.spell_name(feature)),
                Act::Basic(action) => (json!(action), None),
                Act::Option(_) => (json!("may"), None),
                Act::StandUp | Act::EndTurn => (json!(act), None),
            };
            fields.insert("act".into(), name);
            fields.extend(using.map(|name| ("using".into(), name.into())));
            fields.extend(act.target().map(|target| ("against".into(), json!(target))));
            if let Act::Use { slot, .. } = act {
                fields.insert("slot".into(), json!(slot));
            }
        }
        Event::Stage { stage } => {
            fields.insert("name".into(), json!(setup.stages.get(*stage).map(|stage| &stage.name)));
        }
        Event::End { winner, .. } => {
            fields.insert(
                "winner".into(),
                json!(winner.and_then(|side| setup.sides.get(side.index()))),
            );
        }
        _ => {}
    }
    for key in FIGHTER_FIELDS {
        let entrant = |id: &Value| setup.entrants.get(id.as_u64()? as usize);
        if let Some(name) =
            fields.get(key).and_then(entrant).map(|entrant| entrant.sheet.name.clone())
        {
            fields.insert(key.into(), name.into());
        }
    }
    Value::Object(fields)
}

/// Puts a field just after the event's name.
fn insert_second(fields: &mut Map<String, Value>, key: &str, value: Value) {
    fields.shift_remove(key);
    fields.shift_insert(fields.len().min(1), key.into(), value);
}

fn into_object(value: Value) -> Map<String, Value> {
    match value {
        Value::Object(fields) => fields,
        _ => Map::new(),
    }
}

fn rolled_with_json(setup: &Setup, who: FighterId, using: RolledWith) -> Value {
    let sheet = &setup.entrant(who).sheet;
    match using {
        RolledWith::Weapon(weapon) => json!(sheet.attack_name(weapon)),
        RolledWith::Spell(spell) => json!(sheet.spell_name(spell)),
        RolledWith::Ability(ability) => json!(ability),
        RolledWith::Defence(kind) => json!(kind),
        RolledWith::Trial(trial) => json!(trial),
    }
}
