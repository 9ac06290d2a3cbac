//! How a monster is drawn, as far as its size, its type and its armour tell.

use super::{
    layout::{Label, StatBlock},
    pattern::pattern,
    terms::size_at_start,
};
use crate::combat::{ArmourLook, Build, Looks, d20::Size};

pub fn read(block: &StatBlock) -> Looks {
    let worn = format!("{} {}", block.field(Label::ArmourClass), block.field(Label::Gear));
    let armour = if pattern!(r"mail|plate|splint|chain").is_match(&worn) {
        Some(ArmourLook::Metal)
    } else {
        pattern!(r"leather|hide|padded").is_match(&worn).then_some(ArmourLook::Leather)
    };
    let shield = pattern!("shield").is_match(&worn).then_some(true);
    Looks { build: Some(build(block)), armour, shield, ..Looks::default() }
}

fn build(block: &StatBlock) -> Build {
    let is_animal = pattern!(r"\b(?:beasts?|dragon)\b").is_match(&block.kind)
        || pattern!(r"monstrosity.*unaligned").is_match(&block.kind)
        || pattern!(r"(?:hound|dog|wolf|worg)$").is_match(&block.name);
    match size_at_start(&block.kind).unwrap_or_default() {
        _ if is_animal && !pattern!(r"\bape\b").is_match(&block.name) => Build::FourLegged,
        Size::Tiny | Size::Small => Build::Small,
        Size::Medium => Build::Human,
        Size::Large | Size::Huge | Size::Gargantuan => Build::Large,
    }
}
