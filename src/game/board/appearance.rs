//! How a fighter looks. What his file leaves unsaid is read from his sheet, so an imported one needs no art.

use bevy::prelude::*;

use super::d20_appearance;
use crate::combat::{ArmourLook, Build, HeadLook, Sheet, Skin, WeaponLook};

/// The least ST of a large fighter.
const LARGE_ST: i32 = 16;
/// The least DR that is drawn as metal, on one whose hide could not give it.
const METAL_DR: i32 = 3;

#[derive(Component, Clone, Debug, PartialEq, Eq)]
pub struct Appearance {
    pub build: Build,
    pub skin: Skin,
    pub head: HeadLook,
    pub armour: ArmourLook,
    pub has_shield: bool,
    pub has_robe: bool,
    /// What he holds for each attack on his sheet.
    weapons: Vec<WeaponLook>,
    /// What he holds until he uses another.
    first_weapon: WeaponLook,
}

impl Appearance {
    pub fn of(sheet: &Sheet) -> Self {
        let chosen = &sheet.looks;
        let creature = sheet.creature.as_deref();
        let weapons = weapon_looks(sheet).into_iter().map(|look| chosen.weapon.unwrap_or(look));
        let weapons: Vec<_> = weapons.collect();
        let first_held = weapons.iter().copied().find(|&look| look != WeaponLook::None);
        let first_weapon = chosen.weapon.or(first_held).unwrap_or(WeaponLook::None);
        let build = chosen.build.unwrap_or_else(|| build_of(sheet, first_weapon));
        let skin = chosen.skin.unwrap_or_else(|| skin_of(sheet, build));
        let is_armed = first_weapon != WeaponLook::None;
        let (usual_armour, has_shield, casts_spells) = match creature {
            Some(creature) => (
                d20_appearance::armour_of(creature, is_armed),
                d20_appearance::has_shield(creature, is_armed),
                d20_appearance::casts_spells(creature),
            ),
            None => {
                (armour_of(sheet, build, skin), sheet.shield.is_some(), !sheet.spells.is_empty())
            }
        };
        let armour = chosen.armour.unwrap_or(usual_armour);
        let has_robe = casts_spells && armour != ArmourLook::Metal;
        let usual_head = match (build, skin) {
            _ if has_robe => HeadLook::Hood,
            (Build::Large, _) | (_, Skin::Clay) => HeadLook::Brute,
            (_, Skin::Green) => HeadLook::Pointed,
            _ if armour == ArmourLook::Metal => HeadLook::Helmet,
            _ => HeadLook::Bare,
        };
        Self {
            build,
            skin,
            head: chosen.head.unwrap_or(usual_head),
            armour,
            has_shield: chosen.shield.unwrap_or(has_shield),
            has_robe,
            weapons,
            first_weapon,
        }
    }

    /// What he holds, having last used this attack of his. He does not drop his sword to kick.
    pub fn weapon(&self, last_used: Option<u8>) -> WeaponLook {
        let used = last_used.and_then(|index| self.weapons.get(usize::from(index)).copied());
        used.filter(|&look| look != WeaponLook::None).unwrap_or(self.first_weapon)
    }

    /// World units to each unit of his [`LimbPositions`](super::stance::LimbPositions).
    pub fn scale(&self) -> f32 {
        match self.build {
            Build::Small => 0.49,
            Build::Human => 0.66,
            Build::Large => 0.93,
            Build::FourLegged => 0.78,
        }
    }

    /// The room that he takes when he stands tall, in world units from his feet.
    pub fn bounds(&self) -> Rect {
        let unscaled = match self.build {
            Build::FourLegged => Rect::new(-40.0, 0.0, 40.0, 60.0),
            _ => Rect::new(-24.0, 0.0, 24.0, 100.0),
        };
        Rect::from_corners(unscaled.min * self.scale(), unscaled.max * self.scale())
    }
}

fn build_of(sheet: &Sheet, weapon: WeaponLook) -> Build {
    if let Some(creature) = &sheet.creature {
        return d20_appearance::build_of(creature, weapon != WeaponLook::None);
    }
    let is_slight = sheet.st <= 7 || (sheet.st <= 9 && sheet.iq <= 8);
    if weapon == WeaponLook::None && sheet.iq <= 5 && sheet.tires() {
        Build::FourLegged
    } else if sheet.st >= LARGE_ST || mentions(&sheet.name, &["ogre", "troll", "giant"]) {
        Build::Large
    } else if is_slight || mentions(&sheet.name, &["goblin", "kobold", "halfling", "gnome"]) {
        Build::Small
    } else {
        Build::Human
    }
}

fn skin_of(sheet: &Sheet, build: Build) -> Skin {
    const PEOPLE: [Skin; 3] = [Skin::Pale, Skin::Tan, Skin::Dark];

    if mentions(&sheet.name, &["goblin", "orc", "kobold", "troll", "lizard"]) {
        Skin::Green
    } else if mentions(&sheet.name, &["skeleton", "zombie", "ghoul", "wolf"]) {
        Skin::Grey
    } else if !sheet.tires() && sheet.dr > 0 {
        Skin::Clay
    } else if matches!(build, Build::FourLegged | Build::Large) {
        Skin::Tan
    } else {
        // By his name, so that a party's members differ and each is the same in every fight.
        let letters = sheet.name.bytes().filter(u8::is_ascii_alphabetic);
        PEOPLE[letters.map(usize::from).sum::<usize>() % PEOPLE.len()]
    }
}

fn armour_of(sheet: &Sheet, build: Build, skin: Skin) -> ArmourLook {
    match sheet.dr {
        _ if build == Build::FourLegged || skin == Skin::Clay => ArmourLook::None,
        ..=0 => ArmourLook::None,
        dr if dr >= METAL_DR && (build != Build::Large || sheet.iq >= 11) => ArmourLook::Metal,
        _ => ArmourLook::Leather,
    }
}

/// What he would hold for each of his attacks.
fn weapon_looks(sheet: &Sheet) -> Vec<WeaponLook> {
    let Some(creature) = &sheet.creature else {
        let weapons = sheet.attacks.iter();
        return weapons.map(|own| weapon_look(&own.name, own.natural, own.is_missile())).collect();
    };
    let attacks = creature.attacks.iter();
    attacks
        .map(|own| weapon_look(&own.name, d20_appearance::is_natural(own), own.melee_reach() == 0))
        .collect()
}

fn weapon_look(name: &str, is_natural: bool, is_missile: bool) -> WeaponLook {
    const NATURAL: &[&str] = &[
        "bite", "claw", "talon", "fang", "teeth", "horn", "gore", "punch", "kick", "fist", "slam",
        "paw", "sting",
    ];
    const NAMED: [(WeaponLook, &[&str]); 5] = [
        (WeaponLook::Axe, &["axe", "hatchet", "halberd", "pick"]),
        (WeaponLook::Spear, &["spear", "pike", "lance", "javelin", "glaive", "trident"]),
        (WeaponLook::Staff, &["staff", "wand"]),
        (WeaponLook::Club, &["club", "mace", "hammer", "maul", "flail", "cudgel", "baton"]),
        (WeaponLook::Blade, &["knife", "dagger", "sword"]),
    ];
    let name = name.to_lowercase();
    let has_any = |words: &[&str]| words.iter().any(|word| name.contains(word));
    match NAMED.iter().find(|(_, words)| has_any(words)) {
        Some(&(look, _)) => look,
        None if is_natural || has_any(NATURAL) => WeaponLook::None,
        None if is_missile => WeaponLook::Bow,
        None => WeaponLook::Blade,
    }
}

/// Whether a word of `name` begins with any of these: "Orcs" does with "orc", and "Sorcerer" does not.
fn mentions(name: &str, beginnings: &[&str]) -> bool {
    let name = name.to_lowercase();
    let mut words = name.split(|letter: char| !letter.is_alphabetic());
    words.any(|word| beginnings.iter().any(|beginning| word.starts_with(beginning)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::Library;

    fn appearance_of(fighter: &str) -> Appearance {
        let scenario = format!(
            "name = 'Looks'\n[[sides]]\nname = 'A'\nfighters = [{{ at = [0, 0], {fighter} }}]\n\
             [[sides]]\nname = 'B'\nfighters = [{{ name = 'Other', at = [1, 0] }}]"
        );
        let design = Library::standard().scenario_from_text(&scenario).unwrap();
        let setup = design.matchup().unwrap().setup;
        Appearance::of(
            &setup.entrants.iter().find(|entrant| entrant.side.index() == 0).unwrap().sheet,
        )
    }

    #[test]
    fn build_and_gear_come_from_the_sheet() {
        for (fighter, build, weapon, has_shield) in [
            ("fi-tor", Build::Human, WeaponLook::Axe, true),
            ("goblin", Build::Small, WeaponLook::Blade, false),
            ("spearman", Build::Human, WeaponLook::Spear, true),
            ("archer", Build::Human, WeaponLook::Bow, false),
            ("hedge-mage", Build::Human, WeaponLook::Staff, false),
            ("orc", Build::Human, WeaponLook::Club, false),
            ("clay-golem", Build::Large, WeaponLook::None, false),
            ("cave-lion", Build::FourLegged, WeaponLook::None, false),
        ] {
            let seen = appearance_of(&format!("from = '{fighter}'"));
            assert_eq!(
                (seen.build, seen.weapon(None), seen.has_shield),
                (build, weapon, has_shield),
                "{fighter}"
            );
        }
        assert_eq!(appearance_of("from = 'archer'").weapon(Some(1)), WeaponLook::Blade);
        assert_ne!(appearance_of("name = 'Sorcerer'").skin, Skin::Green);
    }

    #[test]
    fn a_d20_creature_is_dressed_from_its_size_its_attacks_and_its_ac() {
        let design = Library::standard().scenario("d20-day").unwrap();
        let setup = design.matchup().unwrap().setup;
        for (name, looks) in [
            ("Fighter", (Build::Human, WeaponLook::Blade, HeadLook::Helmet, true)),
            ("Wizard", (Build::Human, WeaponLook::Blade, HeadLook::Hood, false)),
            ("Wolf 1", (Build::FourLegged, WeaponLook::None, HeadLook::Bare, false)),
            ("Ogre 1", (Build::Large, WeaponLook::Club, HeadLook::Brute, false)),
        ] {
            let seen = Appearance::of(&setup.entrant(setup.fighter_named(name).unwrap()).sheet);
            assert_eq!(
                (seen.build, seen.weapon(None), seen.head, seen.has_shield),
                looks,
                "{name}"
            );
        }
    }

    #[test]
    fn a_file_may_choose_some_of_his_looks_and_leave_the_rest() {
        let seen = appearance_of("from = 'fi-tor', looks = { build = 'large', weapon = 'club' }");
        assert_eq!(
            (seen.build, seen.weapon(Some(0)), seen.has_shield),
            (Build::Large, WeaponLook::Club, true)
        );
    }
}
