//! Seeded random rules, maps, rosters and choices. Each is legal, and many are absurd.

use std::sync::{Arc, LazyLock};

use bevy_rand::prelude::WyRand;
use rand::{RngExt, SeedableRng, seq::SliceRandom};
use serde_json::Value;
use strum::VariantArray;
use winded::internals::{
    ai::{Doctrine, Matchup, Tactic},
    board::{Facing, Hex, Map, PathStride, Pose, Terrain},
    combat::{
        Action, AllOut, Attribute, BoutView, Choice, ChosenStrike, Damage, Defence, DefenceKind,
        Entrant, FighterId, Fitness, Maneuver, OptionUse, Orders, Question, Role, Ruleset, Setup,
        Sheet, Shield, SideId, Stage, Trial, Victory, Weapon,
    },
    content::{Library, Setting, SettingKind, SettingSection},
    dice::{Die, LoadedRoll},
};

use super::{
    duel::{with_potions, with_spells},
    settings::Settings,
};

static DEFAULTS: LazyLock<Settings> = LazyLock::new(Settings::default);

/// Every setting of every rule, so that a new one is tried without being listed here.
static KNOBS: LazyLock<Vec<Setting>> = LazyLock::new(|| {
    let knobs = Library::standard().scenario("duel").unwrap().settings();
    knobs.into_iter().filter(|knob| knob.section == SettingSection::Rules).collect()
});

static DOCTRINES: LazyLock<[Doctrine; Doctrine::BUILT_IN.len()]> = LazyLock::new(|| {
    Doctrine::BUILT_IN.map(|(name, _)| Library::standard().doctrine(name).unwrap())
});

pub struct Random(WyRand);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(WyRand::seed_from_u64(seed))
    }

    pub fn one_in(&mut self, times: u32) -> bool {
        self.0.random_ratio(1, times)
    }

    pub fn below(&mut self, limit: usize) -> usize {
        self.0.random_range(0..limit as u32) as usize
    }

    pub fn of<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.below(options.len())].clone()
    }

    /// Mostly `usual`, and now and then one of the `odd`.
    fn or_odd<T: Clone>(&mut self, usual: T, odd: &[T]) -> T {
        if self.one_in(10) { self.of(odd) } else { usual }
    }

    fn score(&mut self) -> i32 {
        let usual = self.0.random_range(8..=16);
        self.or_odd(usual, &[0, 1, 3, 30, 100])
    }

    pub fn rules(&mut self) -> Ruleset {
        let mut settings = DEFAULTS.clone();
        let rarity = self.of(&[1, 4, 30]);
        for knob in KNOBS.iter() {
            if knob.key.ends_with("enabled") || self.one_in(rarity) {
                settings.set(&knob.key, self.value(&knob.kind));
            }
        }
        if self.one_in(2) {
            settings.set_house_rule(&self.house_rule());
        }
        settings.ruleset()
    }

    fn value(&mut self, kind: &SettingKind) -> Value {
        match kind {
            SettingKind::Flag => self.one_in(2).into(),
            &SettingKind::Integer { min, max } => {
                let between = self.0.random_range(min..=max);
                self.of(&[min, between, between, max]).into()
            }
            SettingKind::Choice(names) => self.of(names).into(),
            _ => self.of(&["1d", "1d1", "0", "1d-6", "3d+2"]).into(),
        }
    }

    fn damage(&mut self) -> Damage {
        let usual = self.of(&["1d cr", "1d+2 cut", "2d imp", "1d-2 pi-"]);
        self.or_odd(usual, &["1d1 burn", "0 cr", "1d4-9 cr", "20d+1000 pi++"]).parse().unwrap()
    }

    fn weapon(&mut self) -> Weapon {
        let range = self.of(&[1, 4, 10_000]);
        Weapon {
            reach: self.or_odd("1", &["2", "2-3", "10"]).parse().unwrap(),
            parries: !self.one_in(5),
            unbalanced: self.one_in(5),
            range: self.one_in(4).then_some(range),
            accuracy: self.of(&[0, 2, 20]),
            reload: self.of(&[0, 1, 3]),
            item: self.one_in(2).then(|| self.of(&["axe", "spear"]).into()),
            two_handed: self.or_odd(None, &[Some(true), Some(false)]),
            thrown: self.one_in(6),
            count: self.of(&[1, 1, 3]),
            unready_after_attack: self.one_in(8),
            natural: self.one_in(8),
            ..Weapon::melee("weapon", self.score(), self.damage())
        }
    }

    pub fn sheet(&mut self, name: String) -> Sheet {
        let mut sheet = Sheet::new(name, self.score(), self.score(), self.score(), self.score());
        sheet.attacks = (0..self.or_odd(1, &[0, 2, 3])).map(|_| self.weapon()).collect();
        sheet.fp = self.or_odd(sheet.fp, &[0, 1, 2, 1000]);
        sheet.movement = self.or_odd(sheet.movement, &[0, 1, 100]);
        sheet.dr = self.or_odd(1, &[0, 4, 50]);
        sheet.tags.extend(self.one_in(2).then(|| "heavy".to_owned()));
        sheet.high_pain_threshold = self.one_in(5);
        sheet.extra_attacks = self.or_odd(0, &[1, 10]);
        sheet.hard_to_kill = self.or_odd(0, &[2, 20]);
        sheet.hard_to_subdue = self.or_odd(0, &[2, 20]);
        sheet.encumbrance = self.or_odd(0, &[1, 4]);
        sheet.fitness = self.or_odd(Fitness::Average, &[Fitness::VeryUnfit, Fitness::VeryFit]);
        sheet.stamina_die = (!self.one_in(10)).then(|| self.of(&Die::ALL));
        sheet.given_role = self.one_in(4).then(|| self.of(Role::VARIANTS));
        if self.one_in(4) {
            sheet.orders = self.orders();
        }
        if self.one_in(3) {
            with_spells(&mut sheet);
            sheet.spells[0].cost = self.or_odd(2, &[0, 100]);
        }
        if self.one_in(3) {
            with_potions(&mut sheet);
        }
        if self.one_in(3) {
            sheet = sheet.with_shield(Shield { skill: self.score(), bonus: 2, block: None });
        }
        sheet
    }

    /// They may name a fighter who is on the wrong side or absent, and a hex that is a wall.
    fn orders(&mut self) -> Orders {
        let [target, guard] =
            [(); 2].map(|()| self.one_in(2).then(|| format!("Fighter {}", self.below(5))));
        Orders {
            target,
            guard,
            weapon: self.one_in(2).then(|| self.of(&["axe", "weapon"]).into()),
            hold: self.one_in(3).then(|| [self.of(&[-1, 0, 1]), self.of(&[-1, 0, 1])]),
        }
    }

    fn stage(&mut self) -> Stage {
        use Attribute::{Dx, Ht, Iq, St, Will};
        let trials = (0..self.below(3)).map(|_| Trial {
            name: "trial".into(),
            attribute: self.of(&[St, Dx, Iq, Ht, Will]),
            modifier: self.of(&[-20, -2, 0]),
            everyone: self.one_in(2),
            strenuous: self.one_in(2),
            tries: self.of(&[1, 3, 20]),
            minutes: self.of(&[0, 1]),
            damage: self.one_in(3).then(|| self.damage()),
        });
        Stage {
            rest: None,
            name: "stage".into(),
            trials: trials.collect(),
            minutes: self.of(&[0, 3, 30]),
        }
    }

    fn victory(&mut self, sides: &[String]) -> Victory {
        Victory {
            touches: self.one_in(5).then(|| self.of(&[1, 3])),
            escape: self.one_in(4).then(|| self.of(sides)),
            escapees: self.one_in(2).then_some(1),
            survive: self.one_in(5).then(|| self.of(&[1, 6])),
            survivor: self.one_in(2).then(|| self.of(sides)),
            round_limit: self.or_odd(25, &[1, 2]),
        }
    }

    pub fn matchup(&mut self) -> Matchup {
        self.matchup_with(4)
    }

    /// With a fighter on each side, and up to `extras` more.
    pub fn matchup_with(&mut self, extras: usize) -> Matchup {
        use Terrain::{Exit, Ledge, Mud, Open, Rough, Wall, Water};
        let sides: Vec<_> = (0..self.of(&[2, 2, 3])).map(|side| format!("Side {side}")).collect();
        let stages: Vec<_> = (0..self.of(&[0, 0, 1, 3])).map(|_| self.stage()).collect();
        let mut hexes: Vec<_> = Hex::ZERO.range(self.of(&[2, 2, 3, 5])).collect();
        hexes.shuffle(&mut self.0);
        let fighters = sides.len() + self.below(extras + 1);
        let entrants = (0..fighters).map(|index| Entrant {
            sheet: self.sheet(format!("Fighter {index}")),
            side: SideId((index % sides.len()) as u8),
            pose: Pose { hex: hexes[index], facing: self.of(&Facing::ALL) },
            own_rules: None,
            stage: if index == 0 { 0 } else { self.below(stages.len().max(1)) },
        });
        let entrants: Vec<_> = entrants.collect();
        let clutter = self.of(&[2, 4, 100]);
        let map = Map::new(hexes.iter().enumerate().map(|(index, &hex)| {
            let odd = self.of(&[Rough, Mud, Water, Ledge, Wall, Exit]);
            let fits = odd != Wall || index >= fighters;
            (
                hex,
                if index == fighters {
                    Exit
                } else if fits && self.one_in(clutter) {
                    odd
                } else {
                    Open
                },
            )
        }));
        let name = "random".into();
        let question = String::new();
        let victory = self.victory(&sides);
        let rules = self.rules();
        Matchup {
            setup: Arc::new(Setup { name, question, map, sides, entrants, victory, stages, rules }),
            doctrines: (0..fighters).map(|_| Arc::new(self.doctrine())).collect(),
        }
    }

    fn doctrine(&mut self) -> Doctrine {
        use Tactic::{
            AllOutAttack, Deception, ExtraEffort, Feinting, PayingFp, Resting, Retreating,
        };
        let tactics =
            [Resting, PayingFp, Retreating, ExtraEffort, AllOutAttack, Deception, Feinting];
        let doctrine = self.of(&*DOCTRINES);
        Doctrine {
            budget: doctrine.budget.min(30),
            caution: self.or_odd(doctrine.caution, &[0.0, 3.0]),
            patience: self.or_odd(doctrine.patience, &[0.0, 10.0]),
            forbid: tactics.into_iter().filter(|_| self.one_in(8)).collect(),
            ..doctrine
        }
    }

    /// `setup` as a designer might change it mid-bout: other rules, and other numbers for one fighter.
    pub fn retuned(&mut self, setup: &Setup) -> Setup {
        let mut entrants = setup.entrants.clone();
        let sheet = &mut entrants[self.below(setup.entrants.len())].sheet;
        *sheet = Sheet {
            attacks: sheet.attacks.iter().map(|_| self.weapon()).collect(),
            spells: sheet.spells.clone(),
            potions: sheet.potions.clone(),
            ..self.sheet(sheet.name.clone())
        };
        Setup {
            entrants,
            rules: self.rules(),
            victory: self.victory(&setup.sides),
            ..setup.clone()
        }
    }

    /// A triple for the next 3d6 roll: left to chance they are too rare to meet one another.
    pub fn triple(&mut self) -> LoadedRoll {
        LoadedRoll::on(None, [self.of(&[1, 2, 3, 4, 5, 6]); 3])
    }

    /// An answer of the right kind, which may well be illegal.
    pub fn choice(&mut self, view: &BoutView) -> Choice {
        match view.question.expect("the bout is not over") {
            Question::Reaction(_) => unreachable!("these are 3d6 bouts"),
            Question::Maneuver(_) if self.one_in(8) => Choice::Use(self.option(view)),
            Question::Maneuver(_) => Choice::Act(self.action(view)),
            Question::Defence(_) => Choice::Defend((!self.one_in(10)).then(|| Defence {
                kind: self.of(&DefenceKind::ALL),
                retreat: self.one_in(2).then(|| self.of(&Facing::ALL)),
                effort: self.one_in(4),
            })),
            Question::Dilemma(_) => Choice::Pick(self.below(3)),
            Question::Soak(_) => Choice::Soak(self.below(8) as i32 - 1),
            Question::Bonus(_) => Choice::Buy(self.of(&[None, Some(0), Some(0), Some(1)])),
        }
    }

    fn option(&mut self, view: &BoutView) -> OptionUse {
        let ally = self.one_in(2).then(|| FighterId(self.below(view.fighters.len() + 1) as u8));
        OptionUse { option: self.or_odd(0, &[1, 2, 255]), ally }
    }

    fn action(&mut self, view: &BoutView) -> Action {
        let target = FighterId(self.below(view.fighters.len() + 1) as u8);
        let weapon = self.or_odd(0, &[1, 2, 255]);
        let deceptive = self.or_odd(0, &[1, 2, 255]);
        let strike = ChosenStrike { target, weapon, deceptive, effort: self.one_in(4) };
        let item = self.below(4) as u8;
        let option = self.of(&[AllOut::Determined, AllOut::Strong, AllOut::Double]);
        let defence = self.of(&DefenceKind::ALL);
        let option_use = self.option(view);
        // What is nearly always legal is offered less often, or it would crowd out the rest.
        let maneuver = if self.one_in(12) {
            self.of(&[
                Maneuver::Move,
                Maneuver::AllOutDefence(defence),
                Maneuver::Evaluate(target),
                Maneuver::Wait { weapon, deceptive },
                Maneuver::Reload { weapon },
                Maneuver::Draw { weapon },
                Maneuver::Drink { potion: item },
                Maneuver::StandUp,
                Maneuver::Use(option_use),
                Maneuver::DoNothing,
            ])
        } else {
            self.of(&[
                Maneuver::Attack(strike),
                Maneuver::AllOutAttack(strike, option),
                Maneuver::MoveAndAttack(strike),
                Maneuver::Feint { target, weapon },
                Maneuver::Aim { target, weapon },
                Maneuver::Cast { target, spell: item },
            ])
        };
        let path = (0..self.of(&[0, 0, 1, 1, 2, 4]))
            .map(|_| PathStride { towards: self.of(&Facing::ALL), sidestep: self.one_in(6) });
        Action {
            maneuver,
            path: path.collect(),
            facing: self.one_in(2).then(|| self.of(&Facing::ALL)),
        }
    }
}
