//! The card for a d20 plan: its roll, its damage, whom it provokes, and what it does to his fatigue.

use super::cost_lines::{FatigueCostLine, costs_of};
use super::d20_plan::{Plan, chance_to_fail_save};
use super::d20_words::{feet, part_of_turn};
use super::preview_card::PreviewCard;
use crate::combat::d20::{Act, Aim, BasicAction, D20Test, DamageDice, Edge, Feature, StrikeWith};
use crate::combat::{BoutView, Fighter, RollTarget};
use crate::dice::signed;
use crate::game::ui::{percent, theme};
use crate::table::{key_as_title, key_as_words, listed};

/// Any more of those in an area are only counted.
const MOST_VICTIMS_LISTED: usize = 6;

pub fn card_of_plan(view: &BoutView, me: &Fighter, plan: &Plan) -> PreviewCard {
    let mut card = PreviewCard { costs: costs_of(me, &plan.forecast(me), 0), ..Default::default() };
    add_walk(&mut card, view, me, plan);
    let arrived = plan.fighter(me);
    match plan.main_act() {
        Some(&Act::Attack { attack, target }) => {
            let foe = view.fighter(target);
            card.title = format!("{} at {}", weapons_in_words(me, plan), foe.sheet.name);
            add_attack_roll(&mut card, view, &arrived, foe, StrikeWith::Attack(attack));
            let traits_used = &me.creature_state.turn.traits_used;
            add_weapon_damage(&mut card, view, &arrived, foe, attack, traits_used);
        }
        Some(&Act::Use { feature, slot, aim }) => {
            add_feature(&mut card, view, &arrived, feature, slot, aim);
        }
        Some(&Act::Basic(action)) => {
            card.title = action.to_string();
            card.add("Takes", part_of_turn(me.part_taken_by(action)));
            card.note = Some(basic_action_note(me, action));
        }
        Some(Act::StandUp) => card.title = "Stand up".into(),
        Some(Act::Move(_)) if plan.dashes_from.is_some() => {
            card.title = "Dash".into();
            card.add("Takes", part_of_turn(me.part_taken_by(BasicAction::Dash)));
        }
        Some(Act::Move(_)) => card.title = "Move".into(),
        Some(Act::EndTurn | Act::Option(_)) | None => card.title = "End turn".into(),
    }
    if plan.mean_damage > 0.0 {
        card.add("On average, in all", format!("{:.1} damage", plan.mean_damage));
    }
    card
}

/// "Longsword ×2 and Shortsword".
pub fn weapons_in_words(me: &Fighter, plan: &Plan) -> String {
    let attacks: Vec<_> = plan.attacks().collect();
    let runs = attacks.chunk_by(u8::eq).map(|alike| {
        let name = &me.creature().attack(alike[0]).name;
        if alike.len() > 1 { format!("{name} ×{}", alike.len()) } else { name.clone() }
    });
    listed(runs, "and")
}

fn add_walk(card: &mut PreviewCard, view: &BoutView, me: &Fighter, plan: &Plan) {
    if plan.acts.contains(&Act::StandUp) {
        card.add("Standing up takes", feet(me.cost_to_stand()));
    }
    if plan.path.len() > 1 {
        card.add("Moves", feet(plan.path.len() as i32 - 1));
        card.add("Movement left", feet(plan.fighter(me).movement_left()));
    }
    if !plan.provoked.is_empty() {
        let names = listed(plan.provoked.iter().map(|&foe| view.setup.name_of(foe)), "and");
        warn(card, format!("Provokes an opportunity attack from {names}"));
    }
}

/// A warning comes first among the costs, where a button shows it.
fn warn(card: &mut PreviewCard, words: String) {
    card.costs.insert(0, FatigueCostLine::plain(words, theme::SPENT));
}

pub fn add_attack_roll(
    card: &mut PreviewCard,
    view: &BoutView,
    me: &Fighter,
    foe: &Fighter,
    with: StrikeWith,
) {
    let test: D20Test<RollTarget> = view.attack_test(me, foe, with);
    card.chance = Some(test.chance_to_hit());
    card.add("To hit", signed(test.bonus.base));
    card.add_modifiers(me, &test.bonus);
    card.add("His AC", test.dc.base);
    card.add_modifiers(foe, &test.dc);
    for (edge, reasons) in [("Advantage", &test.advantage), ("Disadvantage", &test.disadvantage)] {
        for reason in &reasons.modifiers {
            card.add(edge, key_as_words(&reason.source));
        }
    }
    let dice = match test.edge() {
        Edge::Plain => "",
        Edge::Advantage => ", best of two",
        Edge::Disadvantage => ", worst of two",
    };
    card.add(format!("{}{dice}", hits_on(test.target())), percent(test.chance_to_hit().into()));
}

/// The face that an attack with this `target` needs.
pub fn hits_on(target: i32) -> String {
    match (21 - target).clamp(2, 20) {
        20 => "Hits on a 20".to_owned(),
        face => format!("Hits on {face} or more"),
    }
}

fn add_weapon_damage(
    card: &mut PreviewCard,
    view: &BoutView,
    me: &Fighter,
    foe: &Fighter,
    attack: u8,
    traits_used: &[u8],
) {
    let with = StrikeWith::Attack(attack);
    let edge = view.attack_test::<i32>(me, foe, with).edge();
    let Some((damage, traits)) = view.damage_of_hit(me, foe, with, edge, traits_used) else {
        return;
    };
    let (own, added) = damage.parts().split_at(damage.parts().len() - traits.len());
    for &(dice, kind) in own {
        let met_with = match foe.damage_taken(2, kind) {
            0 => ", immune",
            1 => ", resisted",
            2 => "",
            _ => ", vulnerable",
        };
        card.add(format!("Damage{met_with}"), format!("{} {kind}", DamageDice(dice)));
    }
    for (index, &(dice, _)) in traits.into_iter().zip(added) {
        let name = key_as_title(&me.creature().traits[usize::from(index)].name);
        card.add(name, format!("+{}", DamageDice(dice)));
    }
}

fn add_feature(
    card: &mut PreviewCard,
    view: &BoutView,
    me: &Fighter,
    index: u8,
    slot: u8,
    aim: Aim,
) {
    let feature = me.creature().feature(index);
    card.title = match aim {
        Aim::Fighter(target) if target != me.id => {
            format!("{} on {}", feature.name, view.setup.name_of(target))
        }
        _ => feature.name.clone(),
    };
    card.add("Takes", part_of_turn(feature.takes));
    if slot > 0 {
        card.add(format!("Level {slot} slots left"), me.slots_left(slot));
    }
    if let Some(uses) = me.uses_left(index) {
        card.add("Uses left", uses);
    }
    if let Some(ability) = feature.save {
        let half = if feature.half_on_success { " for half" } else { "" };
        card.add(format!("{} save{half}", ability.title()), format!("DC {}", feature.dc));
    }
    match aim {
        Aim::Hex(hex) => {
            add_victims(card, me, feature, &view.caught_in(me, feature, hex).collect::<Vec<_>>());
        }
        Aim::Fighter(target) if feature.to_hit.is_some() => {
            let with = StrikeWith::Feature { feature: index, slot };
            add_attack_roll(card, view, me, view.fighter(target), with);
        }
        Aim::Fighter(target) if feature.is_hostile() => {
            card.chance = Some(chance_to_fail_save(view.fighter(target), feature));
        }
        Aim::Fighter(_) => {}
    }
    if let Some(damage) = feature.damage_with(slot) {
        match feature.rays_with(slot) {
            1 => card.add("Damage", damage),
            rays => card.add("Damage", format!("{rays} × {damage}")),
        }
    }
    if let Some(dice) = feature.healing_with(slot) {
        card.add("Heals", DamageDice(dice));
    }
    card.note = feature_note(me, feature);
}

fn add_victims(card: &mut PreviewCard, me: &Fighter, feature: &Feature, victims: &[&Fighter]) {
    for victim in victims.iter().take(MOST_VICTIMS_LISTED) {
        let chance = percent(chance_to_fail_save(victim, feature).into());
        card.add(&victim.sheet.name, format!("{chance} to fail"));
    }
    if victims.len() > MOST_VICTIMS_LISTED {
        card.add("Others caught", victims.len() - MOST_VICTIMS_LISTED);
    }
    let friends = victims.iter().filter(|victim| victim.side == me.side);
    let friends: Vec<_> = friends.map(|friend| &friend.sheet.name).collect();
    if victims.is_empty() {
        warn(card, "Catches nobody".to_owned());
    } else if !friends.is_empty() {
        warn(card, format!("Also catches {}", listed(friends, "and")));
    }
}

/// What it does besides damage and healing.
fn feature_note(me: &Fighter, feature: &Feature) -> Option<String> {
    let condition = feature.condition.map(|own| format!("{own:?}").to_lowercase());
    let mut effects = vec![
        condition.map(|condition| format!("The target is {condition}.")),
        feature.marks.then(|| "After a hit, the next attack on him has advantage.".to_owned()),
        feature.extra_action.then(|| "He has another action in this turn.".to_owned()),
    ];
    if let Some(own) = me.creature().trait_of(feature) {
        let resisted = listed(own.resistances.iter().map(ToString::to_string), "and");
        effects.extend([
            own.extra_damage.map(|dice| format!("+{dice} to his damage.")),
            (!own.resistances.is_empty()).then(|| format!("He resists {resisted} damage.")),
            (!own.advantage.is_empty()).then(|| "He has advantage.".to_owned()),
            own.exposed.then(|| "Attacks on him have advantage.".to_owned()),
        ]);
    }
    let sentences: Vec<_> = effects.into_iter().flatten().collect();
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

fn basic_action_note(me: &Fighter, action: BasicAction) -> String {
    match action {
        BasicAction::Dash => format!("Another {} of movement in this turn.", feet(me.movement())),
        BasicAction::Disengage => "His movement provokes no attack in this turn.".to_owned(),
        BasicAction::Dodge => "Attacks on him have disadvantage until his next turn.".to_owned(),
    }
}
