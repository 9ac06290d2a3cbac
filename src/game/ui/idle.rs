//! Lets an idle window stop drawing altogether.
//!
//! Whatever is moving asks for the next frame. After that the window draws slowly for a few
//! seconds, so that timers run out, and then sleeps until an input or a saved file wakes it.

use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{UpdateMode, WinitSettings};
use bevy_egui::{EguiContexts, EguiInput, EguiPreUpdateSet, egui};

const TIME_BEFORE_SLEEP: Duration = Duration::from_secs(5);
/// Not `Duration::MAX`: Bevy cannot add that to the time, and keeps its last deadline, now past.
const SLEEPING_FRAME_INTERVAL: Duration = Duration::from_hours(24);
const SLOW_FRAME_INTERVAL: Duration = Duration::from_millis(300);

pub(super) fn plugin(app: &mut App) {
    // Bevy would date a frame by the end of the last, however long the window has slept since. A tap
    // that wakes it would then seem to have been held all that while.
    app.world_mut().remove_resource::<bevy::time::TimeReceiver>();
    let drop_modifiers = drop_unchanged_modifiers.after(EguiPreUpdateSet::ProcessInput);
    app.add_systems(PreUpdate, drop_modifiers.before(EguiPreUpdateSet::BeginPass))
        .add_systems(Last, set_frame_interval.run_if(resource_exists::<WinitSettings>));
}

/// Asks for a few frames a second, for a panel that shows the progress of another thread.
///
/// egui's own `request_repaint_after` would have Bevy draw as fast as it can until the time came.
pub fn request_slow_frames(context: &egui::Context) {
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, SlowFramesRequested));
}

#[derive(Clone, Copy, Default)]
struct SlowFramesRequested;

/// `bevy_egui` reports the modifier keys as changed in every frame, and egui answers any event by
/// asking for another frame.
fn drop_unchanged_modifiers(mut inputs: Query<&mut EguiInput>, mut held: Local<egui::Modifiers>) {
    for mut input in &mut inputs {
        if let Some(&egui::Event::ModifiersChanged(now)) = input.events.last()
            && std::mem::replace(&mut *held, now) == now
            && input.events.len() == 1
        {
            input.events.clear();
        }
    }
}

fn set_frame_interval(
    time: Res<Time<Real>>,
    mut contexts: EguiContexts,
    mut redraws: MessageReader<RequestRedraw>,
    mut inputs: MessageReader<WindowEvent>,
    mut last_active: Local<Duration>,
    mut settings: ResMut<WinitSettings>,
) {
    let take =
        |data: &mut egui::util::IdTypeMap| data.remove_temp::<SlowFramesRequested>(egui::Id::NULL);
    let is_requested = contexts.ctx_mut().is_ok_and(|context| context.data_mut(take).is_some());
    if is_requested || redraws.read().count() + inputs.read().count() > 0 {
        *last_active = time.elapsed();
    }
    let is_asleep = time.elapsed() >= *last_active + TIME_BEFORE_SLEEP;
    let wait = if is_asleep { SLEEPING_FRAME_INTERVAL } else { SLOW_FRAME_INTERVAL };
    settings.focused_mode = UpdateMode::reactive_low_power(wait);
    settings.unfocused_mode = settings.focused_mode;
}
