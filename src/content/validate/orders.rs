//! Checks that each fighter's orders name somebody, or somewhere, in his scenario.

use crate::board::{Hex, Map};
use crate::combat::Orders;
use crate::content::{
    spec::{FighterSpec, Scenario},
    values::{KeyPath, Problem, Problems, suggest},
};

pub(super) fn validate_orders(scenario: &Scenario, map: Option<&Map>, problems: &mut Problems) {
    for (index, side) in scenario.sides.iter().enumerate() {
        let other_sides = scenario.sides.iter().filter(|other| !std::ptr::eq(*other, side));
        let foes: Vec<_> = other_sides.flat_map(|other| &other.fighters).collect();
        for (entry, fighter) in side.fighters.iter().enumerate() {
            let path = KeyPath::of("sides").item(index).key("fighters").item(entry).key("orders");
            if let Some(name) = &fighter.orders.target {
                problems.keep_at(&path.key("target"), check_name(name, "foe", fighter, &foes));
            }
            if let Some(name) = &fighter.orders.guard {
                let is_another = |ally: &&FighterSpec| ally.name != fighter.name || ally.count > 1;
                let allies: Vec<_> = side.fighters.iter().filter(is_another).collect();
                problems.keep_at(&path.key("guard"), check_name(name, "ally", fighter, &allies));
            }
            if let Some((hex, map)) = fighter.orders.held_hex().zip(map)
                && !map.is_ground(hex)
            {
                let Hex { x: q, y: r } = hex;
                let message = format!(
                    "{} cannot hold [{q}, {r}], which is a wall or off the map",
                    fighter.name
                );
                problems.add(&path.key("hold"), message);
            }
        }
    }
}

/// Whether `name`, in the orders of `fighter`, is one of `others` or of their copies.
fn check_name(
    name: &str,
    relation: &str,
    fighter: &FighterSpec,
    others: &[&FighterSpec],
) -> Result<(), Problem> {
    let mut names =
        others.iter().flat_map(|other| other.names().into_iter().chain([other.name.clone()]));
    if names.any(|known| Orders::means(name, &known)) {
        return Ok(());
    }
    let help = suggest(name, others.iter().map(|other| other.name.as_str()));
    Err(Problem::new(format!("{} has no {relation} called `{name}`", fighter.name)).help(help))
}
