//! Lets an idle window stop drawing altogether.
//!
//! Whatever is moving asks for the next frame. After that the window dozes for a few seconds,
//! drawing now and then so that timers run out, and then sleeps until an input or a saved file.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use bevy::prelude::*;
use bevy::window::{RequestRedraw, WindowEvent};
use bevy::winit::{EventLoopProxyWrapper, UpdateMode, WinitSettings, WinitUserEvent};
use bevy_egui::{EguiContexts, EguiInput, EguiPreUpdateSet, egui};

use super::tuning::Workbench;

const DOZE: Duration = Duration::from_secs(5);
/// Not `Duration::MAX`: Bevy cannot add that to the time, and keeps its last deadline, now past.
const SLEEP: Duration = Duration::from_hours(24);
const BETWEEN_LOOKS: Duration = Duration::from_millis(300);

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<FilesInUse>()
        .add_systems(Startup, post_sentry.run_if(resource_exists::<EventLoopProxyWrapper>))
        .add_systems(
            PreUpdate,
            drop_unchanged_modifiers
                .after(EguiPreUpdateSet::ProcessInput)
                .before(EguiPreUpdateSet::BeginPass),
        )
        .add_systems(
            Last,
            (
                settle.run_if(resource_exists::<WinitSettings>),
                list_files.run_if(resource_exists_and_changed::<Workbench>),
            ),
        );
}

/// Asks for a few frames a second, for a panel that shows the progress of another thread.
///
/// egui's own `request_repaint_after` would have Bevy draw as fast as it can until the time came.
pub fn keep_ticking(context: &egui::Context) {
    context.data_mut(|data| data.insert_temp(egui::Id::NULL, Ticking));
}

#[derive(Clone, Copy, Default)]
struct Ticking;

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

fn settle(
    time: Res<Time<Real>>,
    mut contexts: EguiContexts,
    mut redraws: MessageReader<RequestRedraw>,
    mut inputs: MessageReader<WindowEvent>,
    mut stirred: Local<Duration>,
    mut settings: ResMut<WinitSettings>,
) {
    let take = |data: &mut egui::util::IdTypeMap| data.remove_temp::<Ticking>(egui::Id::NULL);
    let is_ticking = contexts.ctx_mut().is_ok_and(|context| context.data_mut(take).is_some());
    if is_ticking || redraws.read().count() + inputs.read().count() > 0 {
        *stirred = time.elapsed();
    }
    let wait = if time.elapsed() < *stirred + DOZE { BETWEEN_LOOKS } else { SLEEP };
    settings.focused_mode = UpdateMode::reactive_low_power(wait);
    settings.unfocused_mode = settings.focused_mode;
}

/// The files behind the bout, shared with the thread that wakes the window when one is saved.
#[derive(Resource, Default)]
struct FilesInUse(Arc<Mutex<Vec<PathBuf>>>);

fn list_files(bench: Res<Workbench>, files: Res<FilesInUse>) {
    bench.saved().files().clone_into(&mut files.0.lock().unwrap_or_else(PoisonError::into_inner));
}

fn post_sentry(files: Res<FilesInUse>, event_loop: Res<EventLoopProxyWrapper>) {
    let (files, event_loop) = (Arc::clone(&files.0), event_loop.clone());
    let stamp = |path: PathBuf| path.metadata().ok().map(|file| (file.len(), file.modified().ok()));
    thread::spawn(move || {
        let mut known = Vec::new();
        loop {
            thread::sleep(BETWEEN_LOOKS);
            let paths = files.lock().unwrap_or_else(PoisonError::into_inner).clone();
            let found: Vec<_> = paths.into_iter().map(stamp).collect();
            if found != known && event_loop.send_event(WinitUserEvent::WakeUp).is_err() {
                return;
            }
            known = found;
        }
    });
}
