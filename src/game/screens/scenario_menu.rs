//! The start screen's scenarios, and the choices made for the one that is picked.

use bevy::prelude::*;

use super::challenges::Challenge;
use crate::content::{Design, FileKind, Problems};
use crate::game::ui::Listing;
use crate::game::{bout::HumanSides, design::LIBRARY};
use crate::{ai::Matchup, combat::SideId};

/// A scenario that is known to be playable.
#[derive(Clone)]
pub struct MenuScenario {
    pub design: Design,
    pub matchup: Matchup,
    pub group: MenuGroup,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MenuGroup {
    /// With what its progress is kept under.
    Challenge(&'static str),
    Own,
    BuiltIn,
}

impl MenuScenario {
    fn new(design: Design, group: MenuGroup) -> Result<Self, Problems> {
        Ok(Self { matchup: design.matchup()?, design, group })
    }
}

#[derive(Resource)]
pub struct ScenarioMenu {
    /// The challenges, then the user's own scenarios, then the built-in ones.
    pub scenarios: Vec<MenuScenario>,
    /// The user's files that they were loaded from.
    pub own_files: Vec<Listing>,
    pub picked: usize,
    pub humans: HumanSides,
    pub problem: Option<Problems>,
}

impl ScenarioMenu {
    /// One of the user's files that cannot be played is left out, and is the `problem`.
    pub fn load(own_files: Vec<Listing>) -> Result<Self, Problems> {
        let load = |source: &str, group| MenuScenario::new(LIBRARY.scenario(source)?, group);
        let challenges =
            Challenge::all().map(|it| MenuScenario::new(it.design, MenuGroup::Challenge(it.key)));
        let own: Vec<_> = own_files.iter().map(|it| load(&it.source, MenuGroup::Own)).collect();
        let problem = own.iter().find_map(|it| it.as_ref().err().cloned());
        let built_in = LIBRARY
            .list(FileKind::Scenario)
            .into_iter()
            .map(|it| load(it.name, MenuGroup::BuiltIn));
        let scenarios = challenges
            .chain(own.into_iter().flatten().map(Ok))
            .chain(built_in)
            .collect::<Result<_, _>>()?;
        Ok(Self { scenarios, own_files, picked: 0, humans: HumanSides::first_side(), problem })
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

    /// Puts the picked challenge back under the rules that it came with.
    pub fn use_own_rules(&mut self) {
        if let Some(challenge) =
            Challenge::all().find(|it| self.current().group == MenuGroup::Challenge(it.key))
        {
            self.change(Ok(challenge.design));
        }
    }

    /// Gives a side to a doctrine, or with `None` to a person.
    pub fn set_commander(&mut self, side: SideId, doctrine: Option<&str>) {
        self.humans.set(side, doctrine.is_none());
        if let Some(doctrine) = doctrine {
            let MenuScenario { design, matchup, .. } = self.current();
            self.change(design.with_ai(&LIBRARY, &matchup.setup.sides[side.index()], doctrine));
        }
    }

    fn change(&mut self, design: Result<Design, Problems>) {
        match design.and_then(|design| MenuScenario::new(design, self.current().group)) {
            Ok(scenario) => (self.scenarios[self.picked], self.problem) = (scenario, None),
            Err(problems) => self.problem = Some(problems),
        }
    }
}
