//! The window: board, panels, input and animation.
//!
//! Everything shows the one [`Session`]. Each part is a small plugin, and each panel a system
//! that draws in a slot of the layout.

mod board;
mod breath_chart;
mod edit;
mod flow;
mod input;
mod lab_tab;
mod launch;
mod layout;
mod notice;
mod orders;
mod panels;
mod path_prompt;
mod preferences;
mod saves;
mod screen;
mod screens;
mod screenshot;
mod session;
mod sleep;
mod status;
mod stored;
mod theme;
mod tuning;
mod widgets;

use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::EguiPlugin;

pub use launch::NoWindow;
pub use screen::Screen;
use screen::in_bout;
pub use session::Session;

/// How the window opens.
pub struct Opening {
    pub screen: Screen,
    /// Width and height in logical pixels.
    pub size: [u32; 2],
    /// Draw, save the picture here, and exit.
    pub screenshot: Option<PathBuf>,
    /// Print each event as JSON when the board shows it.
    pub print_events: bool,
    /// Play the log from its first event.
    pub from_the_start: bool,
}

/// Runs the window until it is closed. Returns whether all went well.
pub fn run(session: Session, opening: Opening) -> Result<bool, NoWindow> {
    let mut app = launch::windowed_app(opening.size.into())?;
    app.add_plugins(EguiPlugin::default())
        .insert_resource(session)
        .insert_state(opening.screen)
        .add_plugins(plugin);
    if opening.from_the_start {
        app.world_mut().resource_mut::<board::Playback>().seek(0);
    }
    if opening.print_events {
        app.init_resource::<status::Printed>();
    }
    // A screenshot looks the same for everyone, and leaves nothing behind.
    if let Some(path) = opening.screenshot {
        app.insert_resource(screenshot::ScreenshotPath(path));
    } else if let Some(home) = preferences::Home::find() {
        app.insert_resource(home);
    }
    Ok(app.run().is_success())
}

/// The whole game with nothing to draw on, for a benchmark to step with [`App::update`].
pub fn unseen(session: Session, screen: Screen) -> App {
    let mut app = launch::unseen_app();
    app.add_plugins(EguiPlugin::default())
        .insert_resource(session)
        .insert_state(screen)
        .add_plugins(plugin);
    app.finish();
    app.cleanup();
    app
}

fn plugin(app: &mut App) {
    app.add_plugins((
        theme::plugin,
        layout::plugin,
        input::plugin,
        notice::plugin,
        preferences::plugin,
    ));
    app.add_plugins((board::plugin, flow::plugin, orders::plugin, panels::plugin));
    app.add_plugins((tuning::plugin, lab_tab::plugin));
    app.add_plugins((breath_chart::plugin, screens::plugin));
    app.add_plugins((edit::plugin, saves::plugin));
    app.add_plugins((screenshot::plugin, sleep::plugin, status::plugin));
    app.add_systems(Startup, |mut commands: Commands| {
        commands.spawn((Camera2d, Msaa::Off));
    });
}
