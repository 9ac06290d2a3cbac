//! The scenario being edited, with its history and all that is wrong with it.

use std::{path::Path, sync::Arc};

use bevy::prelude::*;

use crate::{
    board::{Hex, Map, Pose},
    combat::{Entrant, MAX_FIGHTERS, Setup, Sheet, SideId},
    content::{Design, FighterSpec, Problems, Scenario, Setting},
    game::tuning::{History, LIBRARY},
};

/// A fighter's entry in the scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Seat {
    pub side: usize,
    pub entry: usize,
}

/// A scenario in the making. Unlike one on the table, it need not be playable.
#[derive(Resource)]
pub struct Draft {
    design: Design,
    /// As it was opened or last saved.
    saved: Design,
    /// What was on the table when the editor last looked.
    seen: Design,
    /// What the scenario's file loaded as when it was opened or saved.
    on_disk: Option<Design>,
    /// Unsaved work that another scenario has pushed aside, until it has been put somewhere safe.
    pub shelved: Vec<Design>,
    history: History<Design>,
    review: Review,
    pub selected: Option<Seat>,
}

/// What follows from the design, worked out once for each change.
struct Review {
    exhibit: Option<Arc<Setup>>,
    problems: Option<Problems>,
    knobs: Vec<Setting>,
}

impl Draft {
    pub fn new(design: Design) -> Self {
        Self {
            review: Review::of(&design),
            saved: design.clone(),
            seen: design.clone(),
            on_disk: on_disk(&design),
            shelved: Vec::new(),
            design,
            history: History::default(),
            selected: None,
        }
    }

    pub fn design(&self) -> &Design {
        &self.design
    }

    pub fn scenario(&self) -> &Scenario {
        self.design.scenario()
    }

    /// What the board should show, problems or not.
    pub fn exhibit(&self) -> Option<&Arc<Setup>> {
        self.review.exhibit.as_ref()
    }

    /// Why it cannot be played yet.
    pub fn problems(&self) -> Option<&Problems> {
        self.review.problems.as_ref()
    }

    pub fn settings(&self) -> &[Setting] {
        &self.review.knobs
    }

    pub fn is_saved(&self) -> bool {
        self.design == self.saved
    }

    pub fn history(&self) -> &History<Design> {
        &self.history
    }

    /// Changes the design. Changes made before [`Self::end_gesture`] undo together.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Design) -> T) -> T {
        let before = self.design.clone();
        let result = change(&mut self.design);
        if self.design != before {
            self.history.record_during("edit", before);
            self.reconsider();
        }
        result
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    /// Starts on another scenario. Undo brings this one back.
    pub fn open(&mut self, design: Design) {
        self.shelve();
        self.on_disk = on_disk(&design);
        self.history.record(std::mem::replace(&mut self.design, design.clone()));
        (self.saved, self.selected) = (design, None);
        self.reconsider();
    }

    /// Opens a built-in scenario or a file, even one that needs mending before it can be played.
    pub fn open_named(&mut self, name: &Path) -> Result<(), Problems> {
        let playable = LIBRARY.scenario(&name.to_string_lossy());
        self.open(playable.or_else(|problems| LIBRARY.scenario_draft(name).map_err(|_| problems))?);
        Ok(())
    }

    /// To be called before the design is replaced.
    pub fn shelve(&mut self) {
        if !self.is_saved() {
            self.shelved.push(self.design.clone());
        }
    }

    /// Turns to a scenario that is new on the table, unless that would push unsaved work aside.
    pub fn take_up(&mut self, on_the_table: &Design) {
        if self.is_saved() && ![&self.seen, &self.design].contains(&on_the_table) {
            self.open(on_the_table.clone());
        }
        self.seen = on_the_table.clone();
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.design);
        self.reconsider();
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.design);
        self.reconsider();
    }

    /// Writes the scenario, and goes on from the file. One that would not load again is refused.
    pub fn save(&mut self, path: &Path) -> Result<(), Problems> {
        self.design.matchup()?;
        self.design.save_scenario(path)?;
        self.design = LIBRARY.scenario(&path.to_string_lossy())?;
        self.saved = self.design.clone();
        self.on_disk = on_disk(&self.design);
        self.reconsider();
        Ok(())
    }

    /// Whether the scenario's file now holds something other than what was opened or saved.
    pub fn was_changed_elsewhere(&self) -> bool {
        self.design.scenario_file().is_some_and(Path::exists)
            && on_disk(&self.design) != self.on_disk
    }

    pub fn fighter(&self, seat: Seat) -> Option<&FighterSpec> {
        self.scenario().sides.get(seat.side)?.fighters.get(seat.entry)
    }

    pub fn change_fighter(&mut self, seat: Seat, change: impl FnOnce(&mut FighterSpec)) {
        self.change(|design| {
            design.scenario_mut().sides.get_mut(seat.side)?.fighters.get_mut(seat.entry).map(change)
        });
    }

    pub fn seats(&self) -> impl Iterator<Item = (Seat, &FighterSpec)> {
        let sides = self.scenario().sides.iter().enumerate();
        sides.flat_map(|(side, it)| {
            it.fighters
                .iter()
                .enumerate()
                .map(move |(entry, fighter)| (Seat { side, entry }, fighter))
        })
    }

    /// Whose figure stands on `hex`, be it his own or a copy's. The selected fighter comes first.
    pub fn seat_at(&self, hex: Hex) -> Option<Seat> {
        let here: Vec<_> = self
            .exhibit()?
            .entrants
            .iter()
            .filter(|entrant| entrant.pose.hex == hex)
            .map(|entrant| &entrant.sheet.name)
            .collect();
        let seats = self
            .seats()
            .filter(|(_, fighter)| fighter.names().iter().any(|name| here.contains(&name)));
        seats.map(|(seat, _)| seat).min_by_key(|seat| Some(*seat) != self.selected)
    }

    fn reconsider(&mut self) {
        self.review = Review::of(&self.design);
        self.selected = self.selected.filter(|seat| self.fighter(*seat).is_some());
    }
}

fn on_disk(design: &Design) -> Option<Design> {
    LIBRARY.scenario_draft(design.scenario_file()?).ok()
}

impl Review {
    fn of(design: &Design) -> Self {
        let (exhibit, problems) = match design.matchup() {
            Ok(matchup) => (Some(matchup.setup), None),
            Err(problems) => (sketch(design).map(Arc::new), Some(problems)),
        };
        Self { exhibit, problems, knobs: design.settings() }
    }
}

/// A design that cannot be played, as far as it can be drawn: each fighter once, where he was put.
fn sketch(design: &Design) -> Option<Setup> {
    let scenario = design.scenario();
    let entrants = (0..).zip(&scenario.sides).flat_map(|(side, it)| {
        it.fighters.iter().filter_map(move |fighter| {
            let sheet = Sheet { name: fighter.names().into_iter().next()?, ..fighter.sheet() };
            let pose = Pose { hex: fighter.hex()?, facing: fighter.facing.unwrap_or_default() };
            Some(Entrant { sheet, side: SideId(side), pose, stage: 0 })
        })
    });
    Some(Setup {
        name: scenario.name.clone(),
        question: scenario.question.clone(),
        map: scenario.map.map().unwrap_or_else(|_| Map::open(0)),
        sides: scenario.sides.iter().map(|side| side.name.clone()).collect(),
        entrants: entrants.take(MAX_FIGHTERS).collect(),
        victory: scenario.victory.clone(),
        stages: Vec::new(),
        rules: design.rules().ruleset().ok()?,
    })
}
