//! Damage as a stat block prints it: `7 (1d8 + 3) piercing damage plus 3 (1d6) fire damage`.

use super::pattern::{number, pattern, take};
use crate::combat::d20::{Damage, DamageDice, DamageType};
use crate::content::import_notes::ImportNotes;

const DICE: &str = r"\d+ d \d+(?: [-+] \d+)?";
const TYPES: &str = "bludgeoning|piercing|slashing|acid|cold|fire|force|lightning|necrotic|poison|psychic|radiant|thunder";

/// Reads the damage of one trait or action.
pub struct DamageReader<'a> {
    /// The name of the trait or action.
    pub owner: &'a str,
    /// The type of damage that is given none.
    pub usual_type: Option<DamageType>,
    pub notes: &'a mut ImportNotes,
}

impl DamageReader<'_> {
    /// Takes damage off the front of `rest`, with whatever is always added to it.
    pub fn take(&mut self, rest: &mut &str) -> Option<Damage> {
        let first = self.take_part(rest)?;
        Some(self.take_additions(first, rest))
    }

    /// `damage` with each "plus" at the front of `rest` that has no condition.
    pub fn take_additions(&mut self, mut damage: Damage, rest: &mut &str) -> Damage {
        loop {
            let mut after = *rest;
            let more = take(pattern!(r"^,? (?:plus|and|\+)"), &mut after)
                .and_then(|_| self.take_part(&mut after))
                .filter(|_| !pattern!(r"^(?:if|when|while|against|to|at the)\b").is_match(after));
            let Some(sum) = more.and_then(|more| format!("{damage} plus {more}").parse().ok())
            else {
                return damage;
            };
            damage = sum;
            *rest = after;
        }
    }

    fn take_part(&mut self, rest: &mut &str) -> Option<Damage> {
        let part = pattern!(format!(
            r"^(?:(?:(?<average>\d+) )?\( (?<dice>{DICE}) \)|(?<bare>{DICE}|\d+)(?: \(\d+\))?) (?:(?:magical )?(?<type>{TYPES})(?: damage)?|damage)"
        ));
        let mut after = *rest;
        let found = take(part, &mut after)?;
        let dice: DamageDice = found.name("dice").or(found.name("bare"))?.as_str().parse().ok()?;
        let kind = found.name("type").and_then(|name| name.as_str().parse().ok());
        let kind = kind.or(self.usual_type).unwrap_or_else(|| {
            self.notes.add(format!(
                "{}: its damage has no type, and is played as bludgeoning",
                self.owner
            ));
            DamageType::Bludgeoning
        });
        let average = found.name("average").and_then(|average| number(average.as_str()));
        if let Some(average) = average.filter(|&it| (f64::from(it) - dice.0.mean()).abs() > 1.0) {
            self.notes.add(format!(
                "{}: {dice} does not average {average}, and the dice are used",
                self.owner
            ));
        }
        *rest = after;
        format!("{dice} {kind}").parse().ok()
    }
}
