//! The window: board, panels, input and animation.
//!
//! Each folder is a plugin, and imports only from those added before it. `workbench` owns his rules
//! and fights, and `bout` the bout being shown; the rest draw them, and ask for changes by events.

mod board;
mod bout;
mod editor;
mod fatigue_chart;
mod goals;
mod input;
mod lab_tab;
mod library;
mod orders;
mod panels;
mod playtest;
mod rule_editor;
mod screens;
mod sound;
mod storage;
#[cfg(test)]
mod tests;
mod tuning;
mod ui;
mod verdict;
mod window;
mod workbench;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPlugin;

use crate::combat::SideId;
use crate::{platform, replay::Playthrough};

pub use ui::Screen;

/// How the window opens.
pub struct WindowOptions {
    pub screen: Screen,
    /// The sides that people command.
    pub human_sides: Vec<SideId>,
    /// Width and height in logical pixels. Without them, it fits the screen.
    pub size: Option<[u32; 2]>,
    /// Draw, save the picture here, and exit.
    pub screenshot: Option<PathBuf>,
    /// Print each event as JSON when the board shows it.
    pub print_events: bool,
    /// Play the log from its first event.
    pub from_the_start: bool,
    /// A link to a fight or a result, to open in place of the Library.
    pub link: Option<String>,
}

/// Runs the window until it is closed. Returns whether all went well.
pub fn run(
    playthrough: Playthrough,
    options: WindowOptions,
) -> Result<bool, platform::window::WindowError> {
    let mut app = platform::window::app_with_window(options.size.map(UVec2::from))?;
    // A screenshot looks the same for everyone, and leaves nothing behind.
    let folders = storage::UserFolders::find().filter(|_| options.screenshot.is_none());
    add_game(&mut app, playthrough, options.screen, folders);
    app.insert_resource(bout::HumanSides(options.human_sides));
    if options.from_the_start {
        app.world_mut().resource_mut::<bout::Playback>().seek(0);
    }
    if options.screen == Screen::Start {
        app.insert_resource(screens::ReturnToPlace::or_open(options.link));
    }
    if options.print_events {
        app.add_plugins(window::json_output::plugin);
    }
    if let Some(path) = options.screenshot {
        app.add_plugins(window::screenshot::ScreenshotPlugin(path));
    }
    Ok(app.run().is_success())
}

/// The whole game with nothing to draw on, for a benchmark to step with [`App::update`].
#[cfg(feature = "internals")]
pub fn headless_app(playthrough: Playthrough, screen: Screen) -> App {
    let mut app = platform::window::app_without_window();
    add_game(&mut app, playthrough, screen, None);
    app.finish();
    app.cleanup();
    app
}

fn add_game(
    app: &mut App,
    playthrough: Playthrough,
    screen: Screen,
    folders: Option<storage::UserFolders>,
) {
    app.insert_resource(workbench::Workbench::new(playthrough.design(), folders.as_ref()))
        .insert_resource(bout::CurrentBout(playthrough))
        .insert_state(screen)
        .add_plugins((EguiPlugin::default(), ui::plugin, input::plugin, storage::plugin))
        .add_plugins((
            workbench::plugin,
            bout::plugin,
            verdict::plugin,
            goals::plugin,
            sound::plugin,
            board::plugin,
        ))
        .add_plugins((playtest::plugin, rule_editor::plugin, library::plugin))
        .add_plugins((orders::plugin, panels::plugin, fatigue_chart::plugin, lab_tab::plugin))
        .add_plugins((tuning::plugin, screens::plugin, editor::plugin, window::title::plugin));
    if let Some(folders) = folders {
        app.insert_resource(folders);
    }
}
