//! `--screenshot`: draw, save, exit.

use std::path::PathBuf;

use bevy::prelude::*;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::window::RequestRedraw;

/// Frames for pipelines to compile, fonts to load and panels to find their size.
const SETTLING_FRAMES: u32 = 20;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, shoot.run_if(resource_exists::<ScreenshotPath>));
}

#[derive(Resource)]
pub(super) struct ScreenshotPath(pub PathBuf);

fn shoot(mut commands: Commands, mut frames: Local<u32>, mut redraw: MessageWriter<RequestRedraw>) {
    redraw.write(RequestRedraw);
    *frames += 1;
    if *frames == SETTLING_FRAMES {
        commands.spawn(Screenshot::primary_window()).observe(save);
    }
}

fn save(shot: On<ScreenshotCaptured>, path: Res<ScreenshotPath>, mut exit: MessageWriter<AppExit>) {
    let write = || -> Result<(), Box<dyn std::error::Error>> {
        Ok(shot.image.clone().try_into_dynamic()?.to_rgb8().save(&path.0)?)
    };
    exit.write(match write() {
        Ok(()) => AppExit::Success,
        Err(cause) => {
            eprintln!("error: cannot save {}: {cause}", path.0.display());
            AppExit::error()
        }
    });
}
