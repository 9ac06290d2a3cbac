//! The start screen's scenarios, and the choices made for the one that is picked.

use bevy::prelude::*;

use crate::content::{BuiltInSummary, Design, FileKind, Problems};
use crate::game::{bout::HumanSides, design::LIBRARY};
use crate::{ai::Matchup, combat::SideId};

/// A scenario that is known to be playable.
#[derive(Clone)]
pub struct MenuScenario {
    pub design: Design,
    pub matchup: Matchup,
}

impl MenuScenario {
    fn new(design: Design) -> Result<Self, Problems> {
        Ok(Self { matchup: design.matchup()?, design })
    }
}

#[derive(Resource)]
pub struct ScenarioMenu {
    pub scenarios: Vec<MenuScenario>,
    pub rulesets: Vec<BuiltInSummary>,
    pub doctrines: Vec<BuiltInSummary>,
    pub picked: usize,
    pub humans: HumanSides,
    pub problem: Option<Problems>,
}

impl ScenarioMenu {
    pub fn load() -> Result<Self, Problems> {
        let load = |listing: &BuiltInSummary| MenuScenario::new(LIBRARY.scenario(listing.name)?);
        let built_in = LIBRARY.list(FileKind::Scenario);
        Ok(Self {
            scenarios: built_in.iter().map(load).collect::<Result<_, _>>()?,
            rulesets: LIBRARY.list(FileKind::Ruleset),
            doctrines: LIBRARY.list(FileKind::Doctrine),
            picked: 0,
            humans: HumanSides::first_side(),
            problem: None,
        })
    }

    pub fn current(&self) -> &MenuScenario {
        &self.scenarios[self.picked]
    }

    pub fn pick(&mut self, scenario: usize) {
        (self.picked, self.humans, self.problem) =
            (scenario.min(self.scenarios.len() - 1), HumanSides::first_side(), None);
    }

    pub fn use_rules(&mut self, ruleset: &str) {
        self.change(self.current().design.with_rules(&LIBRARY, ruleset));
    }

    /// Gives a side to a doctrine, or with `None` to a person.
    pub fn set_commander(&mut self, side: SideId, doctrine: Option<&str>) {
        self.humans.set(side, doctrine.is_none());
        if let Some(doctrine) = doctrine {
            let MenuScenario { design, matchup } = self.current();
            self.change(design.with_ai(&LIBRARY, &matchup.setup.sides[side.index()], doctrine));
        }
    }

    fn change(&mut self, design: Result<Design, Problems>) {
        match design.and_then(MenuScenario::new) {
            Ok(scenario) => (self.scenarios[self.picked], self.problem) = (scenario, None),
            Err(problems) => self.problem = Some(problems),
        }
    }
}
