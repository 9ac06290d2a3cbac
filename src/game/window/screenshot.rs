//! `--screenshot`: draw, save, exit.

use std::path::PathBuf;

use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::{prelude::*, window::RequestRedraw};

use crate::game::{bout::Playback, ui::WindowLayout};
use crate::platform::files;

/// Frames for pipelines to compile, fonts to load and panels to find their size.
const SETTLING_FRAMES: u32 = 20;

/// Saves the window's picture at this path, and exits.
pub struct ScreenshotPlugin(pub PathBuf);

impl Plugin for ScreenshotPlugin {
    fn build(&self, app: &mut App) {
        app.insert_resource(ScreenshotPath(self.0.clone())).add_systems(Update, take_screenshot);
        app.world_mut().resource_mut::<Playback>().paused = true;
        app.world_mut().resource_mut::<WindowLayout>().ignores_pointer = true;
    }
}

#[derive(Resource)]
struct ScreenshotPath(PathBuf);

fn take_screenshot(
    mut commands: Commands,
    mut frames: Local<u32>,
    mut redraw: MessageWriter<RequestRedraw>,
) {
    redraw.write(RequestRedraw);
    *frames += 1;
    if *frames == SETTLING_FRAMES {
        commands.spawn(Screenshot::primary_window()).observe(save_and_exit);
    }
}

fn save_and_exit(
    shot: On<ScreenshotCaptured>,
    path: Res<ScreenshotPath>,
    mut exit: MessageWriter<AppExit>,
) {
    let write = || -> Result<(), Box<dyn std::error::Error>> {
        let pixels = shot.image.clone().try_into_dynamic()?.to_rgb8();
        let mut png = std::io::Cursor::new(Vec::new());
        let format = ImageFormat::Png.as_image_crate_format().ok_or("no PNG encoder")?;
        pixels.write_to(&mut png, format)?;
        Ok(files::write(&path.0, png.into_inner())?)
    };
    exit.write(match write() {
        Ok(()) => AppExit::Success,
        Err(cause) => {
            eprintln!("error: {cause}");
            AppExit::error()
        }
    });
}
