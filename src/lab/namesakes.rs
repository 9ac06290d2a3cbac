//! Tells apart variants that go by one name.

use super::Variant;
use crate::content::{Design, value_text, with_differences};

/// Adds to each label that several of `variants` share what sets that one apart from the others.
pub fn tell_namesakes_apart<'a>(variants: impl IntoIterator<Item = &'a mut Variant>) {
    let mut variants: Vec<_> = variants.into_iter().collect();
    relabel(&mut variants, |variant, namesakes, _| {
        let mut differences = Vec::new();
        for difference in namesakes.iter().flat_map(|other| unlike(&variant.design, other)) {
            if !differences.contains(&difference) {
                differences.push(difference);
            }
        }
        with_differences(&variant.label, &differences)
    });
    // What is left differs in something that is no setting, or that a label has no room for.
    relabel(&mut variants, |variant, _, number| format!("{} (version {number})", variant.label));
}

/// Gives a new `label` to each variant that shares its own with another design. That is made from
/// the variant, those designs, and its number among its namesakes.
fn relabel(variants: &mut [&mut Variant], label: impl Fn(&Variant, &[&Design], usize) -> String) {
    let new_label = |(at, variant): (usize, &&mut Variant)| {
        let is_namesake = |other: &&&mut Variant| other.label == variant.label;
        let designs = variants.iter().filter(is_namesake).map(|other| &other.design);
        let others: Vec<_> = designs.filter(|&design| *design != variant.design).collect();
        let number = variants[..=at].iter().filter(is_namesake).count();
        if others.is_empty() { variant.label.clone() } else { label(variant, &others, number) }
    };
    let labels: Vec<_> = variants.iter().enumerate().map(new_label).collect();
    for (variant, label) in variants.iter_mut().zip(labels) {
        variant.label = label;
    }
}

fn unlike(design: &Design, other: &Design) -> Vec<String> {
    let of_rules = design.rules().unlike(other.rules());
    if !of_rules.is_empty() {
        return of_rules;
    }
    let differences = other.differences(design).into_iter();
    let in_play = differences.filter(|difference| design.setting_has_effect(&difference.key));
    in_play.map(|difference| format!("{}={}", difference.key, value_text(&difference.to))).collect()
}
