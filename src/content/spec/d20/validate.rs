//! What can be wrong with a d20 fighter's keys, though each is valid by itself.

use super::D20Numbers;
use crate::combat::d20::{Attack, Circumstance, Feature};
use crate::content::values::{KeyPath, Problem, Problems, suggest};

const MOST_SLOT_LEVELS: usize = 9;
const MOST_IN_A_MULTIATTACK: usize = 12;

impl D20Numbers {
    /// The table of the fighter with this `name` is at `path`.
    pub(in crate::content::spec) fn validate(
        &self,
        name: &str,
        path: &KeyPath,
        problems: &mut Problems,
    ) {
        let filled = self.filled_in();
        for (key, is_given) in [("ac", filled.ac.is_some()), ("hp", filled.hp.is_some())] {
            if !is_given {
                let problem = Problem::new(format!("{name} has no `{key}`"));
                problems.add(path, problem.help("give it, or a `class` and a `level`"));
            }
        }
        if self.level.is_some() && self.class.is_none() {
            problems.add(&path.key("level"), "a `level` needs a `class`".to_owned());
        }
        if filled.slots.as_ref().is_some_and(|slots| slots.len() > MOST_SLOT_LEVELS) {
            problems
                .add(&path.key("slots"), format!("slots have at most {MOST_SLOT_LEVELS} levels"));
        }
        for (key, names) in filled.multiattacks() {
            if names.len() > MOST_IN_A_MULTIATTACK {
                let message = format!("a multiattack has at most {MOST_IN_A_MULTIATTACK} attacks");
                problems.add(&path.key(key), message);
            }
            for attack in names {
                problems.keep_at(&path.key(key), filled.check_attack_name(name, attack));
            }
        }
        for (index, attack) in filled.attacks.iter().flatten().enumerate() {
            let path = path.key("attacks").item(index);
            problems
                .keep_at(&path, check_attack(attack).map_err(|fault| about(&attack.name, fault)));
            for follows in attack.riders.iter().filter_map(|rider| rider.bonus_attack.as_ref()) {
                problems.keep_at(&path.key("riders"), filled.check_attack_name(name, follows));
            }
        }
        for (index, feature) in filled.features.iter().flatten().enumerate() {
            let checked =
                filled.check_feature(feature).map_err(|fault| about(&feature.name, fault));
            problems.keep_at(&path.key("features").item(index), checked);
        }
        for (index, own) in filled.traits.iter().flatten().enumerate() {
            let mut features = filled.features.iter().flatten();
            if own.when == Some(Circumstance::Active)
                && !features.any(|feature| feature.name.eq_ignore_ascii_case(&own.name))
            {
                let fault =
                    "is for when it is active, and he has no feature of that name to start it";
                problems.add(&path.key("traits").item(index), about(&own.name, fault));
            }
        }
    }

    fn check_attack_name(&self, fighter: &str, name: &str) -> Result<(), Problem> {
        let known = || self.attacks.iter().flatten().map(|attack| attack.name.as_str());
        if known().any(|known| known.eq_ignore_ascii_case(name.trim())) {
            return Ok(());
        }
        Err(Problem::new(format!("{fighter} has no attack called `{name}`"))
            .help(suggest(name, known())))
    }

    fn check_feature(&self, feature: &Feature) -> Result<(), &'static str> {
        let starts_trait =
            self.traits.iter().flatten().any(|own| own.name.eq_ignore_ascii_case(&feature.name));
        let is_for_himself = starts_trait || feature.extra_action;
        let has_area = feature.area.is_some();
        first_fault([
            (
                !feature.is_hostile() && feature.heals.is_none() && !is_for_himself,
                "does nothing: give it `damage`, a `condition`, `heals`, `extra_action`, or a trait of the same name",
            ),
            (feature.is_hostile() && feature.heals.is_some(), "cannot both harm and heal"),
            (
                feature.to_hit.is_some() && feature.save.is_some(),
                "cannot have both `to_hit` and a `save`",
            ),
            (
                has_area && !feature.is_hostile(),
                "has an `area`, and so needs `damage` or a `condition`",
            ),
            (
                has_area && feature.to_hit.is_some(),
                "has an `area`, and so takes a `save` and not `to_hit`",
            ),
            (
                has_area && feature.size < 5,
                "has an `area`, and so needs a `size` of 5 feet or more",
            ),
            (
                feature.rays > 1 && (has_area || feature.save.is_some()),
                "cannot have `rays` with an `area` or a `save`",
            ),
            (
                feature.is_hostile() && feature.range == 0 && !has_area,
                "needs a `range`, or an `area`",
            ),
            (
                feature.uses.is_some() && feature.recharge.is_some(),
                "cannot have both `uses` and `recharge`",
            ),
        ])
    }
}

fn check_attack(attack: &Attack) -> Result<(), &'static str> {
    let range = attack.range.unwrap_or(i32::MAX);
    first_fault([
        (attack.to_hit.is_none() && attack.ability.is_none(), "needs `to_hit`, or an `ability`"),
        (
            attack.long_range.is_some_and(|long| long < range),
            "needs a `range` no longer than its `long_range`",
        ),
    ])
}

fn first_fault<const N: usize>(faults: [(bool, &'static str); N]) -> Result<(), &'static str> {
    faults.into_iter().find(|&(applies, _)| applies).map_or(Ok(()), |(_, fault)| Err(fault))
}

fn about(name: &str, fault: &str) -> Problem {
    Problem::new(format!("`{name}` {fault}"))
}
