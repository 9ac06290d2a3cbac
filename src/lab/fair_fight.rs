//! A game master's question in his own words: how strong may the foes be?

use strum::{Display, VariantArray};

use super::{Measure, Sweep, Variant, VariedSetting};
use crate::combat::Host;
use crate::content::{Design, FighterSpec, Problems};

/// The head counts that are played first. The sweep fills in those near the answer.
const HEAD_COUNTS: [u32; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
/// Head counts run to twice the scenario's own, and at least to this.
const LEAST_TOP_HEAD_COUNT: u32 = 8;
const SKILLS: [u32; 6] = [6, 9, 12, 15, 18, 21];
const BONUSES_TO_HIT: [u32; 8] = [0, 2, 4, 6, 8, 10, 12, 14];

/// "How many Orcs until someone goes down one time in four?"
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FairFight {
    /// The name of a fighter who is not on the first side.
    pub foe: String,
    pub strength: FoeStrength,
    pub outcome: BadOutcome,
    pub one_time_in: u32,
}

/// What is raised until the outcome comes about often enough.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum FoeStrength {
    #[strum(to_string = "How many")]
    Count,
    #[strum(to_string = "How much skill for")]
    Skill,
}

/// What happens to the first side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, VariantArray)]
pub enum BadOutcome {
    #[strum(to_string = "someone goes down")]
    Down,
    #[strum(to_string = "someone dies")]
    Death,
    #[strum(to_string = "the fight is not won")]
    NoWin,
}

impl FairFight {
    pub const ODDS: [(u32, &str); 6] =
        [(2, "two"), (3, "three"), (4, "four"), (5, "five"), (10, "ten"), (20, "twenty")];

    /// The usual question, about the most numerous foe.
    pub fn about(design: &Design) -> Self {
        let foe = Self::foes(design).min_by_key(|foe| std::cmp::Reverse(foe.count));
        let foe = foe.map(|foe| foe.name.clone()).unwrap_or_default();
        Self { foe, strength: FoeStrength::Count, outcome: BadOutcome::Down, one_time_in: 4 }
    }

    /// Whom it can be about.
    pub fn foes(design: &Design) -> impl Iterator<Item = &FighterSpec> {
        design.scenario().sides.iter().skip(1).flat_map(|side| &side.fighters)
    }

    pub fn question(&self) -> String {
        let Self { strength, outcome, .. } = self;
        format!(
            "{strength} {} until {outcome} {}?",
            Self::plural(&self.foe),
            Self::odds_in_words(self.one_time_in)
        )
    }

    pub fn odds_in_words(one_time_in: u32) -> String {
        let word = Self::ODDS.iter().find(|odds| odds.0 == one_time_in);
        format!(
            "one time in {}",
            word.map_or_else(|| one_time_in.to_string(), |odds| odds.1.into())
        )
    }

    /// A foe's name for several of him, by the commoner rules of English.
    pub fn plural(name: &str) -> String {
        const ENDINGS: [(&str, &str); 8] = [
            ("uman", "umans"),
            ("haman", "hamans"),
            ("man", "men"),
            ("lf", "lves"),
            ("ch", "ches"),
            ("x", "xes"),
            ("ry", "ries"),
            ("s", "s"),
        ];
        let irregular = ENDINGS
            .iter()
            .find_map(|(one, many)| Some(format!("{}{many}", name.strip_suffix(one)?)));
        irregular.unwrap_or_else(|| format!("{name}s"))
    }

    /// The measure that the question is about, and the figure that it must meet.
    pub fn measure_and_target(&self) -> (Measure, f64) {
        let chance = f64::from(self.one_time_in).recip();
        match self.outcome {
            BadOutcome::Down => (Measure::AnyoneDown, chance),
            BadOutcome::Death => (Measure::AnyoneDead, chance),
            BadOutcome::NoWin => (Measure::Wins, 1.0 - chance),
        }
    }

    /// The foe's head count or skill, from feeble to overwhelming, as far as the map has room.
    pub fn varied_setting(&self, base: &Variant) -> Result<VariedSetting, Problems> {
        let foe = Self::foes(&base.design).find(|foe| foe.name == self.foe);
        let foe =
            foe.ok_or_else(|| Problems::new(format!("there is no foe called `{}`", self.foe)))?;
        let (key, values) = match self.strength {
            FoeStrength::Count => {
                let top = LEAST_TOP_HEAD_COUNT.max(2 * foe.count);
                ("count", &HEAD_COUNTS[..HEAD_COUNTS.partition_point(|&count| count <= top)])
            }
            FoeStrength::Skill if foe.sheet().attack_name(0).is_none() => {
                return Err(Problems::new(format!(
                    "{} has no weapon to be skilled with",
                    foe.name
                )));
            }
            FoeStrength::Skill if foe.host() == Host::D20 => {
                ("attacks.1.to_hit", &BONUSES_TO_HIT[..])
            }
            FoeStrength::Skill => ("attacks.1.skill", &SKILLS[..]),
        };
        let key = format!("fighters.{}.{key}", foe.name);
        base.with(&key, &values[0].to_string())?;
        let values =
            values.iter().map(u32::to_string).take_while(|value| base.with(&key, value).is_ok());
        Ok(VariedSetting { values: values.collect(), key })
    }

    /// The sweep that answers it under each of `bases`, of which there must be one.
    pub fn sweep(&self, mut bases: Vec<Variant>) -> Result<Sweep, Problems> {
        let (measure, target) = self.measure_and_target();
        for base in &mut bases {
            base.headline_measure = measure;
        }
        Sweep::new(&bases, vec![self.varied_setting(&bases[0])?])?.with_target(target)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Library;

    #[test]
    fn the_usual_question_is_about_the_most_numerous_foe() {
        let question =
            FairFight::about(&Library::standard().scenario("cellar").unwrap()).question();
        assert_eq!(question, "How many Orcs until someone goes down one time in four?");
    }

    #[test]
    fn common_foes_have_their_usual_plurals() {
        let plurals =
            ["Wolf", "Spearman", "Shaman", "Witch", "Sentry", "Rats"].map(FairFight::plural);
        assert_eq!(plurals, ["Wolves", "Spearmen", "Shamans", "Witches", "Sentries", "Rats"]);
    }
}
