//! The Edit tab: paint a map, place fighters, see how fair the fight is, and play or save it.
//!
//! Tools and panels change the [`Draft`]. The board, the problems and the verdict each follow it.

mod cast;
mod draft;
mod dropped;
mod ending;
mod files;
mod ground;
mod inspector;
mod panels;
mod recovery;
#[cfg(test)]
mod tests;
mod tools;

use std::sync::Arc;

use bevy::prelude::*;

use self::{
    draft::{Draft, Seat},
    tools::Toolbox,
};
use super::{
    Screen, Session,
    board::{Exhibit, Highlights},
    layout::Layout,
};

pub(super) fn plugin(app: &mut App) {
    let design = app.world().resource::<Session>().design().clone();
    app.insert_resource(Draft::new(design))
        .add_plugins((
            dropped::plugin,
            files::plugin,
            inspector::plugin,
            panels::plugin,
            recovery::plugin,
            tools::plugin,
        ))
        .add_systems(OnEnter(Screen::Edit), |session: Res<Session>, mut draft: ResMut<Draft>| {
            draft.take_up(session.design());
        })
        .add_systems(OnExit(Screen::Edit), |mut highlights: ResMut<Highlights>| {
            *highlights = default();
        })
        .add_systems(Last, (end_gesture, exhibit).run_if(in_state(Screen::Edit)));
}

/// A drag, or the typing of one field, is one step to undo.
fn end_gesture(
    mut draft: ResMut<Draft>,
    toolbox: Res<Toolbox>,
    layout: Res<Layout>,
    buttons: Res<ButtonInput<MouseButton>>,
) {
    if draft.history().in_gesture()
        && !(toolbox.is_in_stroke() || layout.typing || buttons.pressed(MouseButton::Left))
    {
        draft.end_gesture();
    }
}

fn exhibit(
    draft: Res<Draft>,
    mut exhibit: ResMut<Exhibit>,
    mut redraw: MessageWriter<bevy::window::RequestRedraw>,
) {
    if exhibit.0.as_ref().map(Arc::as_ptr) != draft.exhibit().map(Arc::as_ptr) {
        exhibit.0 = draft.exhibit().cloned();
        redraw.write(bevy::window::RequestRedraw);
    }
}
