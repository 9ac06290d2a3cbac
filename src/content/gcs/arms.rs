//! A sheet's attacks and shield, as far as the host can play them.

use std::cmp::Reverse;

use super::{
    Notes,
    notation::{self, Shots},
    sheet::{Attack, List, Node, Sheet},
};
use crate::combat::{Shield, Weapon, WeaponReach};

/// The range of a missile whose sheet says only "Jet" or "Sight", or nothing.
const UNSTATED_RANGE: i32 = 10;
/// As many as a fighter file may list.
const MOST_ATTACKS: usize = crate::content::conform::MAX_ENTRIES;

/// Every playable attack: melee before missiles, and the most skilful first.
pub fn weapons(sheet: &Sheet, notes: &mut Notes) -> Vec<Weapon> {
    let mut weapons = Vec::new();
    let in_use = sheet.in_use();
    let mut attacks = in_use
        .iter()
        .flat_map(|&(list, node)| node.weapons.iter().map(move |attack| (list, node, attack)));
    for (list, node, attack) in attacks.by_ref().take(MOST_ATTACKS) {
        let name = name_of(list, node, attack);
        match weapon(&name, attack, notes) {
            Ok(weapon) if weapons.contains(&weapon) => {}
            Ok(weapon) => {
                if list == List::Spells {
                    notes
                        .add(format!("{name}: the spell is played as a weapon, which costs no FP"));
                }
                weapons.push(weapon);
            }
            Err(why) => notes.add(format!("{name} is left out: {why}")),
        }
    }
    if attacks.next().is_some() {
        notes.add(format!("attacks after the first {MOST_ATTACKS} are left out"));
    }
    weapons.sort_by_key(|it| {
        (it.is_missile(), Reverse((it.skill, (it.damage.dice.mean() * 2.0) as i32)))
    });
    tell_apart(&mut weapons);
    weapons
}

/// The shield that blocks best.
pub fn shield(sheet: &Sheet, notes: &mut Notes) -> Option<Shield> {
    let in_use = sheet.in_use();
    let attacks =
        in_use.iter().flat_map(|(_, node)| node.weapons.iter().map(move |attack| (node, attack)));
    let blocks = attacks
        .filter_map(|(node, attack)| Some((number(attack.calculated("block"))?, node, attack)));
    let (block, node, attack) = blocks.max_by_key(|(block, ..)| *block)?;
    let name = node.title();
    Some(Shield {
        skill: notes.within(
            &format!("{name}: skill"),
            number(attack.calculated("level")).unwrap_or(0),
            0..=100,
        ),
        bonus: notes.within(
            &format!("{name}: the defence bonus"),
            node.block_bonus() as i32,
            0..=10,
        ),
        block: Some(notes.within(&format!("{name}: Block"), block, 0..=100)),
    })
}

/// Teeth are known by their use ("Bite"), and an axe by its own name.
fn name_of(list: List, node: &Node, attack: &Attack) -> String {
    let name = match (attack.stated("usage"), node.title()) {
        (None, "") => "Attack".to_owned(),
        (Some(usage), title) if list == List::Traits || title.is_empty() => usage,
        (Some(usage), title) if node.weapons.len() > 1 => format!("{title} ({usage})"),
        (_, title) => title.to_owned(),
    };
    super::one_line(&name)
}

fn weapon(name: &str, attack: &Attack, notes: &mut Notes) -> Result<Weapon, String> {
    let written = attack.calculated("damage").ok_or("it lists no damage")?;
    let playable = notation::damage(&written)?;
    let damage = playable.damage.parse().map_err(|error| format!("{error}"))?;
    let level = number(attack.calculated("level"))
        .filter(|level| *level > 0)
        .ok_or("it has no skill level")?;
    let mut weapon =
        Weapon::melee(name, notes.within(&format!("{name}: skill"), level, 0..=100), damage);
    if attack.is_missile() {
        shoots(&mut weapon, attack, notes);
    } else {
        strikes(&mut weapon, attack, notes);
    }
    for loss in playable.losses {
        notes.add(format!("{name}: {loss}"));
    }
    Ok(weapon)
}

fn strikes(weapon: &mut Weapon, attack: &Attack, notes: &mut Notes) {
    let name = &weapon.name;
    let (nearest, farthest) = notation::reach(&attack.stated("reach").unwrap_or_default());
    let farthest = notes.within(&format!("{name}: reach"), farthest, 1..=10);
    weapon.reach = WeaponReach { nearest: nearest.min(farthest), farthest };

    let written = attack.calculated("parry").unwrap_or_default();
    let parry = notation::leading(&written);
    weapon.parry = parry.map(|(parry, _)| notes.within(&format!("{name}: Parry"), parry, 0..=100));
    weapon.parries = parry.is_some();
    weapon.unbalanced = parry.is_some_and(|(_, marks)| marks.contains('U'));
    if parry.is_some_and(|(_, marks)| marks.contains('F')) {
        notes.add(format!("{name}: a fencing parry is played as a plain one"));
    }
}

fn shoots(weapon: &mut Weapon, attack: &Attack, notes: &mut Notes) {
    let name = &weapon.name;
    let range =
        attack.stated("range").and_then(|range| notation::range(&range)).unwrap_or_else(|| {
            notes.add(format!(
                "{name}: its range is not in yards, and is played as {UNSTATED_RANGE}"
            ));
            UNSTATED_RANGE
        });
    weapon.range = Some(notes.within(&format!("{name}: range"), range, 1..=10_000));
    let accuracy = number(attack.stated("accuracy")).unwrap_or(0);
    weapon.accuracy = notes.within(&format!("{name}: Accuracy"), accuracy, 0..=20);
    let reload = match notation::shots(&attack.stated("shots").unwrap_or_default()) {
        Shots::Endless => 0,
        Shots::Loaded { shots: ..=1, reload } => reload,
        Shots::Loaded { shots, .. } => {
            notes.add(format!("{name}: its {shots} shots never run out"));
            0
        }
        Shots::Thrown => {
            notes.add(format!("{name}: after each throw, a turn of Ready draws another"));
            1
        }
    };
    weapon.reload = notes.within(&format!("{name}: the reload time"), reload, 0..=100) as u8;
    if let Some(rate @ 2..) = number(attack.stated("rate_of_fire")) {
        notes.add(format!("{name}: it fires one shot a turn, not {rate}"));
    }
}

fn number(written: Option<String>) -> Option<i32> {
    notation::leading(written?.trim_start_matches('+')).map(|(number, _)| number)
}

/// Numbers the second and later attacks that share a name.
fn tell_apart(weapons: &mut [Weapon]) {
    for at in 1..weapons.len() {
        let (earlier, rest) = weapons.split_at_mut(at);
        let (name, mut copy) = (rest[0].name.clone(), 1);
        while earlier.iter().any(|other| other.name.eq_ignore_ascii_case(&rest[0].name)) {
            copy += 1;
            rest[0].name = format!("{name} {copy}");
        }
    }
}
