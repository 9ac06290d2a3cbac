//! The scenario that each test of a rule starts from, and ways to vary it.

use std::sync::Arc;

use serde_json::Value;
use winded::internals::{
    board::{Facing, Hex, Map, Pose, Terrain},
    combat::{
        Entrant, FighterId, Potion, Role, Ruleset, Setup, Sheet, Shield, SideId, Spell, Stage,
        Victory, Weapon,
    },
    content::Library,
};

use super::{settings::Settings, table::Table};

pub const ANN: FighterId = FighterId(0);
pub const BOB: FighterId = FighterId(1);
pub const CAT: FighterId = FighterId(2);
pub const RED: SideId = SideId(0);
pub const BLUE: SideId = SideId(1);

pub const SHIELD: Shield = Shield { skill: 12, bonus: 2, block: None };

/// Ann, for Red, at `[0, 0]` faces Bob, for Blue, at `[1, 0]`, and goes first.
///
/// Each has 10 in every attribute, a d6, Move 5, Dodge 8, and a club: skill 12, Parry 9, `1d cr`.
pub fn duel() -> Duel {
    let settings = Settings::default();
    let setup = Setup {
        name: "test".into(),
        question: String::new(),
        map: Map::open(14),
        sides: vec!["Red".into(), "Blue".into()],
        entrants: vec![entrant("Ann", 5.5, RED), entrant("Bob", 5.25, BLUE)],
        victory: Victory::default(),
        stages: Vec::new(),
        rules: settings.ruleset(),
    };
    Duel { setup, settings, whole_ruleset: None }.place(BOB, [1, 0], Facing::West)
}

fn entrant(name: &str, speed: f32, side: SideId) -> Entrant {
    let club = Weapon::melee("club", 12, "1d cr".parse().unwrap());
    let sheet = Sheet { attacks: vec![club], ..Sheet::new(name, 10, 10, 10, 10) }.with_speed(speed);
    Entrant { sheet, side, pose: Pose::default(), stage: 0, own_rules: None }
}

/// Puts a bow in his hands, as weapon 1: skill 12, Accuracy 2, and one turn to reload.
pub fn with_a_bow(sheet: &mut Sheet) {
    sheet.given_role = Some(Role::Archer);
    let bow = Weapon::melee("bow", 12, "1d imp".parse().unwrap());
    sheet.attacks.push(Weapon { range: Some(100), accuracy: 2, reload: 1, ..bow });
}

/// Gives him a bolt, a heal and a psionic shove, as spells 0, 1 and 2: skill 12, for 2 FP each.
pub fn with_spells(sheet: &mut Sheet) {
    let spell = |effect: &str| -> Spell {
        let common = r#""name": "spell", "skill": 12, "cost": 2, "range": 10"#;
        serde_json::from_str(&format!("{{{common}, {effect}}}")).unwrap()
    };
    let effects = [r#""damage": "1d burn""#, r#""heals": "1d""#, r#""shoves": 2, "psionic": true"#];
    sheet.spells = effects.map(spell).into();
}

/// Gives him a potion of `1d` HP and one of `1d` FP, as potions 0 and 1.
pub fn with_potions(sheet: &mut Sheet) {
    use winded::internals::combat::Pool::{Fp, Hp};
    let amount = "1d".parse().unwrap();
    sheet.potions = [Hp, Fp]
        .map(|restores| Potion { name: "potion".into(), restores, amount, count: 1 })
        .into();
}

pub fn with_a_shield(sheet: &mut Sheet) {
    *sheet = sheet.clone().with_shield(SHIELD);
}

#[derive(Clone)]
pub struct Duel {
    setup: Setup,
    settings: Settings,
    /// If set, it stands in place of the settings.
    whole_ruleset: Option<Ruleset>,
}

impl Duel {
    /// Adds a house rule, written as a file would have it.
    pub fn house_rule(mut self, toml: &str) -> Self {
        self.settings.set_house_rule(toml);
        self
    }

    /// Takes all the rules of a ruleset, by its name or its path.
    pub fn ruleset(mut self, name: &str) -> Self {
        self.whole_ruleset = Some(Library::standard().rules(name).unwrap().ruleset().unwrap());
        self
    }

    /// Turns a fatigue rule on.
    pub fn under(self, rule: &str) -> Self {
        self.set(&format!("{rule}.enabled"), true)
    }

    pub fn set(mut self, key: &str, value: impl Into<Value>) -> Self {
        self.settings.set(key, value);
        self
    }

    pub fn sheet(mut self, who: FighterId, change: impl FnOnce(&mut Sheet)) -> Self {
        change(&mut self.setup.entrants[who.index()].sheet);
        self
    }

    pub fn place(mut self, who: FighterId, hex: [i32; 2], facing: Facing) -> Self {
        self.setup.entrants[who.index()].pose = Pose { hex: hex.into(), facing };
        self
    }

    /// Moves Bob back to this many hexes from Ann.
    pub fn apart(self, hexes: i32) -> Self {
        self.place(BOB, [hexes, 0], Facing::West)
    }

    /// Brings on Cat, who goes last. A side past the second is added for her.
    pub fn with_cat(mut self, side: SideId, hex: [i32; 2], facing: Facing) -> Self {
        self.setup.sides.extend((side > BLUE).then(|| "Green".into()));
        self.setup.entrants.push(entrant("Cat", 5.0, side));
        self.place(CAT, hex, facing)
    }

    pub fn ground(mut self, hex: [i32; 2], terrain: Terrain) -> Self {
        self.setup.map = Map::new(self.setup.map.hexes().chain([(Hex::from(hex), terrain)]));
        self
    }

    pub fn ending(mut self, change: impl FnOnce(&mut Victory)) -> Self {
        change(&mut self.setup.victory);
        self
    }

    /// Adds a stage, written as a file would write it, in which `foe` comes on.
    pub fn stage(mut self, foe: FighterId, stage: Value) -> Self {
        self.setup.entrants[foe.index()].stage = self.setup.stages.len();
        self.setup.stages.push(serde_json::from_value::<Stage>(stage).unwrap());
        self
    }

    pub fn setup(&self) -> Arc<Setup> {
        let rules = self.whole_ruleset.clone().unwrap_or_else(|| self.settings.ruleset());
        Arc::new(Setup { rules, ..self.setup.clone() })
    }

    pub fn start(&self) -> Table {
        self.start_with(&[])
    }

    /// Starts, with dice for rolls that come before the first question.
    pub fn start_with(&self, script: &[(&str, &[u8])]) -> Table {
        Table::start(self.setup(), script)
    }
}
