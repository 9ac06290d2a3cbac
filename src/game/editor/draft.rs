//! The scenario being edited, with its history and all that is wrong with it.

use std::{path::Path, sync::Arc};

use bevy::{prelude::*, window::RequestRedraw};

use crate::board::{Hex, Map, Pose};
use crate::combat::{Entrant, MAX_FIGHTERS, Setup, Sheet, SideId};
use crate::content::{Design, FighterSpec, Problems, Scenario, Setting};
use crate::game::design::{LIBRARY, UndoHistory};
use crate::game::{board::EditorPreview, bout::CurrentBout, ui::Screen};
use crate::platform::files;

pub(super) fn plugin(app: &mut App) {
    let design = app.world().resource::<CurrentBout>().design().clone();
    app.insert_resource(ScenarioDraft::new(design))
        .add_systems(OnEnter(Screen::Edit), edit_played_scenario)
        .add_systems(Last, preview_draft.run_if(in_state(Screen::Edit)));
}

fn edit_played_scenario(bout: Res<CurrentBout>, mut draft: ResMut<ScenarioDraft>) {
    draft.open_played(bout.design());
}

fn preview_draft(
    draft: Res<ScenarioDraft>,
    mut preview: ResMut<EditorPreview>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if preview.0.as_ref().map(Arc::as_ptr) != draft.preview().map(Arc::as_ptr) {
        preview.0 = draft.preview().cloned();
        redraw.write(RequestRedraw);
    }
}

/// Which entry of which side a fighter is, in the scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FighterSlot {
    pub side: usize,
    pub entry: usize,
}

/// A scenario in the making. Unlike the tuned design, it need not be playable.
#[derive(Resource)]
pub struct ScenarioDraft {
    design: Design,
    /// As it was opened or last saved.
    saved: Design,
    /// What was being played when the editor was last opened.
    last_played: Design,
    /// What the scenario's file loaded as when it was opened or saved.
    on_disk: Option<Design>,
    /// Unsaved work that another scenario has replaced, until `recovery` has stored it.
    pub set_aside: Vec<Design>,
    history: UndoHistory<Design>,
    cache: DraftCache,
    pub selected: Option<FighterSlot>,
}

/// What follows from the design, worked out once for each change.
struct DraftCache {
    preview: Option<Arc<Setup>>,
    problems: Option<Problems>,
    settings: Vec<Setting>,
}

impl ScenarioDraft {
    pub fn new(design: Design) -> Self {
        Self {
            cache: DraftCache::of(&design),
            saved: design.clone(),
            last_played: design.clone(),
            on_disk: load_from_disk(&design),
            set_aside: Vec::new(),
            design,
            history: UndoHistory::default(),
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
    pub fn preview(&self) -> Option<&Arc<Setup>> {
        self.cache.preview.as_ref()
    }

    /// Why it cannot be played yet.
    pub fn problems(&self) -> Option<&Problems> {
        self.cache.problems.as_ref()
    }

    pub fn settings(&self) -> &[Setting] {
        &self.cache.settings
    }

    pub fn is_saved(&self) -> bool {
        self.design == self.saved
    }

    pub fn history(&self) -> &UndoHistory<Design> {
        &self.history
    }

    /// Changes the design. Changes made before [`Self::end_gesture`] undo together.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Design) -> T) -> T {
        let before = self.design.clone();
        let result = change(&mut self.design);
        if self.design != before {
            self.history.record_during("edit", before);
            self.update_cache();
        }
        result
    }

    pub fn end_gesture(&mut self) {
        self.history.end_gesture();
    }

    /// Starts on another scenario. Undo brings this one back.
    pub fn open(&mut self, design: Design) {
        self.set_aside_unsaved();
        self.on_disk = load_from_disk(&design);
        self.history.record(std::mem::replace(&mut self.design, design.clone()));
        (self.saved, self.selected) = (design, None);
        self.update_cache();
    }

    /// Opens a built-in scenario or a file, even one that needs mending before it can be played.
    pub fn open_named(&mut self, name: &Path) -> Result<(), Problems> {
        let playable = LIBRARY.scenario(&name.to_string_lossy());
        self.open(playable.or_else(|problems| LIBRARY.scenario_draft(name).map_err(|_| problems))?);
        Ok(())
    }

    /// Keeps any unsaved work. To be called before the design is replaced.
    pub fn set_aside_unsaved(&mut self) {
        if !self.is_saved() {
            self.set_aside.push(self.design.clone());
        }
    }

    /// Opens the scenario being played, if it is a new one and there is no unsaved work to lose.
    pub fn open_played(&mut self, played: &Design) {
        if self.is_saved() && ![&self.last_played, &self.design].contains(&played) {
            self.open(played.clone());
        }
        self.last_played = played.clone();
    }

    pub fn undo(&mut self) {
        self.history.undo(&mut self.design);
        self.update_cache();
    }

    pub fn redo(&mut self) {
        self.history.redo(&mut self.design);
        self.update_cache();
    }

    /// Writes the scenario, and goes on from the file. One that would not load again is refused.
    pub fn save(&mut self, path: &Path) -> Result<(), Problems> {
        self.design.matchup()?;
        self.design.save_scenario(path)?;
        self.design = LIBRARY.scenario(&path.to_string_lossy())?;
        self.saved = self.design.clone();
        self.on_disk = load_from_disk(&self.design);
        self.update_cache();
        Ok(())
    }

    /// Whether the scenario's file now holds something other than what was opened or saved.
    pub fn was_changed_elsewhere(&self) -> bool {
        self.design.scenario_file().is_some_and(files::exists)
            && load_from_disk(&self.design) != self.on_disk
    }

    pub fn fighter(&self, slot: FighterSlot) -> Option<&FighterSpec> {
        self.scenario().sides.get(slot.side)?.fighters.get(slot.entry)
    }

    pub fn change_fighter(&mut self, slot: FighterSlot, change: impl FnOnce(&mut FighterSpec)) {
        self.change(|design| {
            design.scenario_mut().sides.get_mut(slot.side)?.fighters.get_mut(slot.entry).map(change)
        });
    }

    pub fn slots(&self) -> impl Iterator<Item = (FighterSlot, &FighterSpec)> {
        let sides = self.scenario().sides.iter().enumerate();
        sides.flat_map(|(side, it)| {
            let fighters = it.fighters.iter().enumerate();
            fighters.map(move |(entry, fighter)| (FighterSlot { side, entry }, fighter))
        })
    }

    /// The fighter who stands on `hex`, or one of whose copies does. The selected one comes first.
    pub fn slot_at(&self, hex: Hex) -> Option<FighterSlot> {
        let here = self.preview()?.entrants.iter().filter(|entrant| entrant.pose.hex == hex);
        let here: Vec<_> = here.map(|entrant| &entrant.sheet.name).collect();
        let slots = self
            .slots()
            .filter(|(_, fighter)| fighter.names().iter().any(|name| here.contains(&name)));
        slots.map(|(slot, _)| slot).min_by_key(|slot| Some(*slot) != self.selected)
    }

    fn update_cache(&mut self) {
        self.cache = DraftCache::of(&self.design);
        self.selected = self.selected.filter(|slot| self.fighter(*slot).is_some());
    }
}

fn load_from_disk(design: &Design) -> Option<Design> {
    LIBRARY.scenario_draft(design.scenario_file()?).ok()
}

impl DraftCache {
    fn of(design: &Design) -> Self {
        let (preview, problems) = match design.matchup() {
            Ok(matchup) => (Some(matchup.setup), None),
            Err(problems) => (partial_setup(design).map(Arc::new), Some(problems)),
        };
        Self { preview, problems, settings: design.settings() }
    }
}

/// A design that cannot be played, as far as it can be drawn: each fighter once, as placed.
fn partial_setup(design: &Design) -> Option<Setup> {
    let scenario = design.scenario();
    let entrants = (0..).zip(&scenario.sides).flat_map(|(side, it)| {
        it.fighters.iter().filter_map(move |fighter| {
            let sheet = Sheet { name: fighter.names().into_iter().next()?, ..fighter.sheet() };
            let pose = Pose { hex: fighter.hex()?, facing: fighter.facing.unwrap_or_default() };
            Some(Entrant { own_rules: None, sheet, side: SideId(side), pose, stage: 0 })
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
