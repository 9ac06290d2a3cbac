//! The open fight, as the editor's tools and panels see it.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*, window::RequestRedraw};

use crate::content::{Design, FighterSpec, Scenario};
use crate::game::workbench::{DesignChanged, WorkbenchWriter};
use crate::game::{board::EditorPreview, ui::Screen};
use crate::{
    board::Hex,
    combat::{Entrant, Host, Setup},
};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Selection>()
        .add_observer(deselect_in_another_fight)
        .add_systems(Last, preview_fight.run_if(in_state(Screen::Edit)));
}

fn deselect_in_another_fight(change: On<DesignChanged>, mut selection: ResMut<Selection>) {
    if change.is_another_fight {
        *selection = default();
    }
}

fn preview_fight(
    editor: FightEditor,
    mut made_from: Local<(Option<Arc<Setup>>, usize)>,
    mut preview: ResMut<EditorPreview>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    let (setup, stage) = (editor.preview(), editor.shown_stage());
    if made_from.0.as_ref().map(Arc::as_ptr) != setup.map(Arc::as_ptr) || made_from.1 != stage {
        *made_from = (setup.cloned(), stage);
        preview.0 = setup.map(|setup| Arc::new(beginning_at(setup, stage)));
        redraw.write(RequestRedraw);
    }
}

/// The board draws whoever is in the first stage, so those in `stage` are put there, and no others.
fn beginning_at(setup: &Setup, stage: usize) -> Setup {
    let mut shown = setup.clone();
    for entrant in &mut shown.entrants {
        entrant.stage = usize::from(!is_on_the_board(entrant, stage));
    }
    shown
}

fn is_on_the_board(entrant: &Entrant, stage: usize) -> bool {
    takes_part(entrant.side.index(), entrant.stage, stage)
}

/// Whether one of `side` who comes on in stage `first` is there in `stage`. Only the first side stays on.
fn takes_part(side: usize, first: usize, stage: usize) -> bool {
    first == stage || (side == 0 && first < stage)
}

/// Which entry of which side a fighter is, in the scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FighterSlot {
    pub side: usize,
    pub entry: usize,
}

#[derive(Resource, Default)]
pub struct Selection {
    fighter: Option<FighterSlot>,
    /// Counted from 0.
    stage: usize,
}

#[derive(SystemParam)]
pub struct FightEditor<'w, 's> {
    pub bench: WorkbenchWriter<'w, 's>,
    selection: ResMut<'w, Selection>,
}

impl FightEditor<'_, '_> {
    pub fn design(&self) -> &Design {
        self.bench.design()
    }

    pub fn scenario(&self) -> &Scenario {
        self.design().scenario()
    }

    pub fn host(&self) -> Host {
        self.design().host()
    }

    pub fn has_facing(&self) -> bool {
        self.host() == Host::ThreeD6
    }

    pub fn side_names(&self) -> Vec<String> {
        self.scenario().sides.iter().map(|side| side.name.clone()).collect()
    }

    /// Everyone of every stage as he is placed, problems or not.
    pub fn preview(&self) -> Option<&Arc<Setup>> {
        self.bench.preview()
    }

    /// Changes the fight. Changes made before the gesture ends undo together.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Design) -> T) -> T {
        self.bench.edit(|bench| bench.edit_fight(change))
    }

    /// Nobody, if Undo or another window has taken him away.
    pub fn selected(&self) -> Option<FighterSlot> {
        self.selection.fighter.filter(|&slot| self.fighter(slot).is_some())
    }

    pub fn select(&mut self, slot: Option<FighterSlot>) {
        *self.selection = Selection { fighter: slot, stage: self.shown_stage() };
    }

    /// The stage that is on the board, from 0. The selected fighter is always in it.
    pub fn shown_stage(&self) -> usize {
        let chosen = self.selection.stage.min(self.last_stage());
        let selected = self.selected().and_then(|slot| Some((slot, self.fighter(slot)?)));
        match selected.map(|(slot, fighter)| (slot.side, self.first_stage_of(fighter))) {
            Some((side, first)) if !takes_part(side, first, chosen) => first,
            _ => chosen,
        }
    }

    pub fn show_stage(&mut self, stage: usize) {
        *self.selection = Selection { fighter: None, stage };
    }

    fn last_stage(&self) -> usize {
        self.scenario().stages.len().saturating_sub(1)
    }

    /// One whom a file has put after the last stage is listed in that one, to be mended.
    fn first_stage_of(&self, fighter: &FighterSpec) -> usize {
        (fighter.stage.saturating_sub(1) as usize).min(self.last_stage())
    }

    /// Those who are not of the first side, and come on in `stage`.
    pub fn foes_in(&self, stage: usize) -> Vec<(FighterSlot, FighterSpec)> {
        let foes = self.slots().filter(|(slot, _)| slot.side > 0);
        let foes = foes.filter(|(_, foe)| self.first_stage_of(foe) == stage);
        foes.map(|(slot, foe)| (slot, foe.clone())).collect()
    }

    /// All of the first side, or those of another who are in the stage that is shown.
    pub fn listed_fighters(&self, side: usize) -> Vec<(FighterSlot, FighterSpec)> {
        let stage = self.shown_stage();
        let own = self.slots().filter(|(slot, _)| slot.side == side);
        let own = own.filter(|(_, fighter)| side == 0 || self.first_stage_of(fighter) == stage);
        own.map(|(slot, fighter)| (slot, fighter.clone())).collect()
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
        sides.flat_map(|(side, spec)| {
            let fighters = spec.fighters.iter().enumerate();
            fighters.map(move |(entry, fighter)| (FighterSlot { side, entry }, fighter))
        })
    }

    /// The fighter who stands on `hex`, or one of whose copies does. The selected one comes first.
    pub fn slot_at(&self, hex: Hex) -> Option<FighterSlot> {
        let stage = self.shown_stage();
        let here = self.preview()?.entrants.iter();
        let here =
            here.filter(|entrant| entrant.pose.hex == hex && is_on_the_board(entrant, stage));
        let here: Vec<_> = here.map(|entrant| &entrant.sheet.name).collect();
        let slots = self
            .slots()
            .filter(|(_, fighter)| fighter.names().iter().any(|name| here.contains(&name)));
        slots.map(|(slot, _)| slot).min_by_key(|slot| Some(*slot) != self.selected())
    }
}
