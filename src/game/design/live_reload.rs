//! Reloads the tuned design when one of its files is saved, waking the window to do so.

use std::path::PathBuf;

use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy::{prelude::*, window::RequestRedraw};

use super::{tuned_design::TunedDesign, writer::DesignWriter};
use crate::content::Problems;
use crate::platform::watch::{FileWatcher, WatchStatus};

pub(super) fn plugin(app: &mut App) {
    let systems = (watch_files.run_if(resource_changed::<TunedDesign>), reload_saved_files);
    app.init_resource::<WatchedFiles>().add_systems(PreUpdate, systems.chain());
}

#[derive(Resource, Default)]
struct WatchedFiles {
    paths: Vec<PathBuf>,
    watcher: Option<FileWatcher>,
}

impl WatchedFiles {
    fn restart(&mut self, tuned: &mut DesignWriter, event_loop: Option<&EventLoopProxyWrapper>) {
        *self = Self { paths: tuned.saved().files().to_vec(), watcher: None };
        let Some(event_loop) = event_loop.filter(|_| !self.paths.is_empty()) else { return };
        let event_loop = (**event_loop).clone();
        let wake = move || _ = event_loop.send_event(WinitUserEvent::WakeUp);
        match FileWatcher::new(&self.paths, wake) {
            Ok(watcher) => self.watcher = Some(watcher),
            Err(cause) => {
                let message = format!("Changes to the files will not be noticed: {cause}");
                tuned.edit(|tuned| tuned.refusal = Some(Problems::new(message)));
            }
        }
    }
}

fn watch_files(
    mut watched: ResMut<WatchedFiles>,
    mut tuned: DesignWriter,
    event_loop: Option<Res<EventLoopProxyWrapper>>,
) {
    if watched.paths != tuned.saved().files() {
        watched.restart(&mut tuned, event_loop.as_deref());
    }
}

fn reload_saved_files(
    mut watched: ResMut<WatchedFiles>,
    mut tuned: DesignWriter,
    event_loop: Option<Res<EventLoopProxyWrapper>>,
    time: Res<Time<Real>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    match watched.watcher.as_mut().map(|watcher| watcher.poll(time.elapsed())) {
        None | Some(WatchStatus::Unchanged) => return,
        Some(WatchStatus::BeingWritten) => {}
        Some(WatchStatus::Saved) => {
            // The save may have replaced a folder, or pointed a link elsewhere.
            watched.restart(&mut tuned, event_loop.as_deref());
            tuned.edit(TunedDesign::reload);
        }
    }
    redraw.write(RequestRedraw);
}
