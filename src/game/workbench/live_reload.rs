//! Refreshes the workbench when one of its files is saved, waking the window to do so.

use std::path::PathBuf;

use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use bevy::{prelude::*, window::RequestRedraw};

use super::{bench::Workbench, writer::WorkbenchWriter};
use crate::content::Problems;
use crate::platform::watch::{FileWatcher, WatchStatus};

pub(super) fn plugin(app: &mut App) {
    let systems = (watch_files.run_if(resource_changed::<Workbench>), reload_saved_files);
    app.init_resource::<WatchedFiles>().add_systems(PreUpdate, systems.chain());
}

#[derive(Resource, Default)]
struct WatchedFiles {
    paths: Vec<PathBuf>,
    watcher: Option<FileWatcher>,
}

impl WatchedFiles {
    fn restart(&mut self, bench: &mut WorkbenchWriter, event_loop: Option<&EventLoopProxyWrapper>) {
        *self = Self { paths: bench.watched_paths(), watcher: None };
        if self.paths.is_empty() {
            return;
        }
        let event_loop = event_loop.map(|event_loop| (**event_loop).clone());
        let wake =
            move || _ = event_loop.as_ref().map(|proxy| proxy.send_event(WinitUserEvent::WakeUp));
        match FileWatcher::new(&self.paths, wake) {
            Ok(watcher) => self.watcher = Some(watcher),
            Err(cause) => {
                let message = format!("Changes to the files will not be noticed: {cause}");
                bench.edit(|bench| bench.refusal = Some(Problems::new(message)));
            }
        }
    }
}

fn watch_files(
    mut watched: ResMut<WatchedFiles>,
    mut bench: WorkbenchWriter,
    event_loop: Option<Res<EventLoopProxyWrapper>>,
    mut revision: Local<Option<u64>>,
) {
    let has_changed = revision.replace(bench.revision()) != Some(bench.revision());
    if has_changed && watched.paths != bench.watched_paths() {
        watched.restart(&mut bench, event_loop.as_deref());
        // The old watcher may have been about to report a save.
        bench.edit(Workbench::refresh);
    }
}

fn reload_saved_files(
    mut watched: ResMut<WatchedFiles>,
    mut bench: WorkbenchWriter,
    event_loop: Option<Res<EventLoopProxyWrapper>>,
    time: Res<Time<Real>>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    match watched.watcher.as_mut().map(|watcher| watcher.poll(time.elapsed())) {
        None | Some(WatchStatus::Unchanged) => return,
        Some(WatchStatus::BeingWritten) => {}
        Some(WatchStatus::Saved) => {
            // The save may have made or replaced a folder, or pointed a link elsewhere.
            watched.restart(&mut bench, event_loop.as_deref());
            bench.edit(Workbench::refresh);
        }
    }
    redraw.write(RequestRedraw);
}
