//! Reading stat blocks, tried on monsters that were made up for the purpose.

mod actions;
mod files;
mod layouts;
mod traits;

use serde_json::Value;
use winded::internals::content::Import;

/// In the older layout.
pub const REAVER: &str = "Bog Reaver
Medium humanoid (fenfolk), neutral evil
Armor Class 14 (hide armor, shield)
Hit Points 22 (4d8 + 4)
Speed 25 ft.
STR DEX CON INT WIS CHA
15 (+2) 13 (+1) 12 (+1) 7 (−2) 10 (+0) 8 (−1)
Saving Throws Con +3
Damage Resistances cold
Senses passive Perception 10
Challenge 1 (200 XP)
Pack Tactics. He fights best in a crowd.
Actions
Multiattack. The reaver makes two attacks: one with his gaff and one with his reed darts.
Gaff. Melee Weapon Attack: +4 to hit, reach 10 ft., one foe. Hit: 7 (2d4 + 2) piercing damage.
Reed Dart. Melee or Ranged Weapon Attack: +3 to hit, reach 5 ft. or range 15/45 ft., one foe. Hit: 3 (1d4 + 1) piercing damage plus 2 (1d4) poison damage.
";

/// The same monster in the newer layout.
pub const NEWER_REAVER: &str = "Bog Reaver
Medium Humanoid, Neutral Evil
AC 14 Initiative +1 (11)
HP 22 (4d8 + 4)
Speed 25 ft.
MOD SAVE MOD SAVE MOD SAVE
Str 15 +2 +2 Dex 13 +1 +1 Con 12 +1 +3
Int 7 −2 −2 Wis 10 +0 +0 Cha 8 −1 −1
Resistances Cold
Gear Hide Armor, Shield
CR 1 (XP 200; PB +2)
Traits
Pack Tactics. He fights best in a crowd.
Actions
Multiattack. The reaver makes one Gaff attack and one Reed Dart attack.
Gaff. Melee Attack Roll: +4, reach 10 ft. Hit: 7 (2d4 + 2) Piercing damage.
Reed Dart. Melee or Ranged Attack Roll: +3, reach 5 ft. or range 15/45 ft. Hit: 3 (1d4 + 1) Piercing damage plus 2 (1d4) Poison damage.
";

/// Traits and actions that take every reader.
pub const ODDITIES: &str = "Regeneration. It regains 3 hit points at the start of a turn, unless it takes fire.
Pounce. If it moves at least 15 feet toward a foe and hits it with a gaff, he must pass a DC 12 Strength save or fall prone. It can make one gaff attack on him.
Reckless. It is careless in melee.
Actions
Multiattack. It makes three attacks, using Gaff or Spit in any combination.
Gaff. Melee Attack Roll: +4, reach 10 ft. Hit: 7 (2d4 + 2) piercing damage. He must pass a DC 11 Constitution save or be poisoned for 2 rounds.
Spit. Ranged Attack Roll: +3, range 15/45 ft. Hit: 2 acid damage.
Marsh Breath (Recharge 5-6). Dexterity Saving Throw: DC 12, all in a 20-foot Cone. Failure: 7 (2d6) Acid damage. Success: Half.
Reactions
Parry. It adds 2 to its AC in melee.
";

/// The reaver's numbers, with other traits and actions.
pub fn with_entries(entries: &str) -> String {
    format!("{}{entries}", REAVER.split_once("Pack Tactics").unwrap().0)
}

fn read(text: &str) -> Import {
    Import::from_stat_block(text).unwrap()
}

fn refusal(text: &str) -> String {
    Import::from_stat_block(text).unwrap_err().to_string()
}

/// The keys of the fighter file that `text` gives.
fn keys(text: &str) -> Value {
    serde_json::to_value(read(text).fighter).unwrap()
}

#[track_caller]
fn assert_has(actual: &Value, expected: Value) {
    for (key, value) in expected.as_object().unwrap() {
        assert_eq!(&actual[key], value, "{key} of {actual}");
    }
}

#[track_caller]
fn assert_notes(text: &str, words: &str) {
    let notes = read(text).notes;
    assert!(notes.iter().any(|note| note.contains(words)), "{notes:?}");
}
