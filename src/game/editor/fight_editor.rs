//! The open fight, as the editor's tools and panels see it.

use std::sync::Arc;

use bevy::{ecs::system::SystemParam, prelude::*, window::RequestRedraw};

use crate::content::{Design, FighterSpec, Scenario};
use crate::game::workbench::{DesignChanged, Workbench, WorkbenchWriter};
use crate::game::{board::EditorPreview, ui::Screen};
use crate::{board::Hex, combat::Setup};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<SelectedFighter>()
        .add_observer(deselect_in_another_fight)
        .add_systems(Last, preview_fight.run_if(in_state(Screen::Edit)));
}

fn deselect_in_another_fight(change: On<DesignChanged>, mut selected: ResMut<SelectedFighter>) {
    selected.0.take_if(|_| change.is_another_fight);
}

fn preview_fight(
    bench: Res<Workbench>,
    mut preview: ResMut<EditorPreview>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    if preview.0.as_ref().map(Arc::as_ptr) != bench.preview().map(Arc::as_ptr) {
        preview.0 = bench.preview().cloned();
        redraw.write(RequestRedraw);
    }
}

/// Which entry of which side a fighter is, in the scenario.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct FighterSlot {
    pub side: usize,
    pub entry: usize,
}

#[derive(Resource, Default)]
pub struct SelectedFighter(Option<FighterSlot>);

#[derive(SystemParam)]
pub struct FightEditor<'w, 's> {
    pub bench: WorkbenchWriter<'w, 's>,
    selected: ResMut<'w, SelectedFighter>,
}

impl FightEditor<'_, '_> {
    pub fn design(&self) -> &Design {
        self.bench.design()
    }

    pub fn scenario(&self) -> &Scenario {
        self.design().scenario()
    }

    /// What the board shows, problems or not.
    pub fn preview(&self) -> Option<&Arc<Setup>> {
        self.bench.preview()
    }

    /// Changes the fight. Changes made before the gesture ends undo together.
    pub fn change<T>(&mut self, change: impl FnOnce(&mut Design) -> T) -> T {
        self.bench.edit(|bench| bench.edit_fight(change))
    }

    /// Nobody, if Undo or another window has taken him away.
    pub fn selected(&self) -> Option<FighterSlot> {
        self.selected.0.filter(|&slot| self.fighter(slot).is_some())
    }

    pub fn select(&mut self, slot: Option<FighterSlot>) {
        self.selected.0 = slot;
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
        let here = self.preview()?.entrants.iter().filter(|entrant| entrant.pose.hex == hex);
        let here: Vec<_> = here.map(|entrant| &entrant.sheet.name).collect();
        let slots = self
            .slots()
            .filter(|(_, fighter)| fighter.names().iter().any(|name| here.contains(&name)));
        slots.map(|(slot, _)| slot).min_by_key(|slot| Some(*slot) != self.selected())
    }
}
