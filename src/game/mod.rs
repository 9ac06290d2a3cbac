//! The window: board, panels, input and animation.
//!
//! Each folder is a plugin, and imports only from those added before it. `design` owns the design
//! being tuned and `bout` the bout being shown; the rest draw them, and ask for changes by events.

mod board;
mod bout;
mod design;
mod editor;
mod fatigue_chart;
mod input;
mod lab_tab;
mod orders;
mod panels;
mod playtest;
mod rule_editor;
mod screens;
mod storage;
mod tuning;
mod ui;
mod verdict;
mod window;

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
    /// A link to a fight or a result, to open at once.
    pub link: Option<String>,
}

/// Runs the window until it is closed. Returns whether all went well.
pub fn run(
    playthrough: Playthrough,
    options: WindowOptions,
) -> Result<bool, platform::window::WindowError> {
    let mut app = platform::window::app_with_window(options.size.map(UVec2::from))?;
    add_game(&mut app, playthrough, options.screen);
    app.insert_resource(bout::HumanSides(options.human_sides));
    if options.from_the_start {
        app.world_mut().resource_mut::<bout::Playback>().seek(0);
    }
    if let Some(link) = options.link {
        app.add_systems(PostStartup, move |mut commands: Commands| {
            commands.trigger(playtest::OpenLink(link.clone()));
        });
    }
    if options.print_events {
        app.add_plugins(window::json_output::plugin);
    }
    // A screenshot looks the same for everyone, and leaves nothing behind.
    if let Some(path) = options.screenshot {
        app.add_plugins(window::screenshot::ScreenshotPlugin(path));
    } else if let Some(folders) = storage::UserFolders::find() {
        app.insert_resource(folders);
    }
    Ok(app.run().is_success())
}

/// The whole game with nothing to draw on, for a benchmark to step with [`App::update`].
#[cfg(feature = "internals")]
pub fn headless_app(playthrough: Playthrough, screen: Screen) -> App {
    let mut app = platform::window::app_without_window();
    add_game(&mut app, playthrough, screen);
    app.finish();
    app.cleanup();
    app
}

fn add_game(app: &mut App, playthrough: Playthrough, screen: Screen) {
    app.insert_resource(design::TunedDesign::new(playthrough.design().clone()))
        .insert_resource(bout::CurrentBout(playthrough))
        .insert_state(screen)
        .add_plugins((EguiPlugin::default(), ui::plugin, input::plugin, storage::plugin))
        .add_plugins((design::plugin, bout::plugin, verdict::plugin, board::plugin))
        .add_plugins(playtest::plugin)
        .add_plugins((orders::plugin, panels::plugin, fatigue_chart::plugin, lab_tab::plugin))
        .add_plugins((tuning::plugin, screens::plugin, editor::plugin, window::title::plugin));
}
