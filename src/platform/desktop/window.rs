//! Opens the window, or says what the machine lacks.

use std::{io::Write, panic, path::PathBuf};

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::window::{Monitor, PrimaryMonitor, WindowResizeConstraints, WindowResolution};

/// Whether the user can run commands on the files that the game sees.
pub const HAS_TERMINAL: bool = true;

/// In logical pixels.
const USUAL_SIZE: UVec2 = UVec2::new(1600, 900);

/// Why there can be no window.
#[derive(Debug, thiserror::Error, PartialEq, Eq)]
pub enum WindowError {
    #[error("there is no display to open a window on")]
    NoDisplay,
    #[cfg_attr(
        target_os = "linux",
        error(
            "no Vulkan driver was found; install your graphics card's, or Mesa's \
             (on Debian and Ubuntu: apt install libvulkan1 mesa-vulkan-drivers)"
        )
    )]
    #[cfg_attr(
        not(target_os = "linux"),
        error("no graphics driver was found; update your graphics card's")
    )]
    NoGraphicsDriver,
    #[error(
        "the system library {0} is missing (on Debian and Ubuntu: apt install libx11-xcb1 \
         libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2)"
    )]
    MissingLibrary(String),
    #[error("the window could not open: {0}")]
    Other(String),
}

/// An app with a window and a renderer, and none of the game yet. With no `size`, the window fits the screen.
pub fn app_with_window(size: Option<UVec2>) -> Result<App, WindowError> {
    if !has_display() {
        return Err(WindowError::NoDisplay);
    }
    // Bevy reports a missing driver or library by panicking while its plugins are built.
    let usual_hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let built = panic::catch_unwind(|| build_app(size));
    panic::set_hook(usual_hook);
    built.map_err(|cause| {
        let words = cause.downcast_ref::<String>().map(String::as_str);
        error_from_panic(
            words.or(cause.downcast_ref::<&str>().copied()).unwrap_or("no reason was given"),
        )
    })
}

/// An app that lays out a window as usual, but needs no display and no graphics driver.
#[cfg(feature = "internals")]
pub fn app_without_window() -> App {
    use bevy::render::{RenderPlugin, settings::WgpuSettings};
    let render_creation = WgpuSettings { backends: None, ..default() }.into();
    let plugins = DefaultPlugins.set(RenderPlugin { render_creation, ..default() });
    let mut app = App::new();
    app.add_plugins(plugins.disable::<bevy::winit::WinitPlugin>().disable::<LogPlugin>());
    app
}

/// The user's folders for settings, for a program's own data, and for documents.
pub fn user_folders() -> Option<[PathBuf; 3]> {
    let own = directories::ProjectDirs::from("", "", "winded")?;
    let user = directories::UserDirs::new()?;
    let documents = user.document_dir().unwrap_or(user.home_dir());
    Some([own.config_dir(), own.data_dir(), documents].map(PathBuf::from))
}

/// Prints a line on standard output. A reader that has gone away is no reason to stop the game.
pub fn print_line(line: &str) {
    writeln!(std::io::stdout(), "{line}").ok();
}

/// Whether the game is told when this key is pressed, with Ctrl or without.
pub fn receives_key(_: KeyCode, _ctrl: bool) -> bool {
    true
}

/// The address of the site that the game is running on. A desktop has none.
pub fn site_address() -> Option<String> {
    None
}

/// A desktop has no address to hold a link.
pub fn forget_link() {}

/// A desktop's window is never reloaded.
pub fn keep_for_reload(_text: &str) {}

pub fn kept_for_reload() -> Option<String> {
    None
}

/// A desktop's drafts are on its disk, and are there after a crash.
pub fn offer_after_crash(_name: &str, _text: impl FnOnce() -> Option<String>) {}

fn has_display() -> bool {
    let is_set = |name| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].into_iter().any(is_set)
}

fn error_from_panic(panic: &str) -> WindowError {
    if ["GPU", "adapter", "wgpu surface"].iter().any(|word| panic.contains(word)) {
        WindowError::NoGraphicsDriver
    } else if panic.contains("XOpenDisplayFailed") || panic.contains("NoCompositor") {
        WindowError::NoDisplay
    } else {
        let mut words =
            panic.split(|letter: char| letter.is_whitespace() || "\"():;".contains(letter));
        match words.find(|word| word.starts_with("lib") && word.contains(".so")) {
            Some(library) => WindowError::MissingLibrary(library.to_owned()),
            None => WindowError::Other(panic.replace('\n', " ")),
        }
    }
}

fn build_app(wanted: Option<UVec2>) -> App {
    let size = wanted.unwrap_or(USUAL_SIZE);
    let smallest = WindowResizeConstraints { min_width: 360.0, min_height: 400.0, ..default() };
    let title = "Winded".to_owned();
    let resolution = WindowResolution::new(size.x, size.y);
    let window = Window { title, resolution, resize_constraints: smallest, ..default() };
    let plugins = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() });
    let mut app = App::new();
    app.add_plugins(plugins.set(LogPlugin { level: Level::ERROR, ..default() }));
    if wanted.is_none() {
        app.add_systems(
            Update,
            fit_window_to_screen.run_if(any_with_component::<Monitor>.and_then(run_once)),
        );
    }
    app
}

fn fit_window_to_screen(
    monitors: Query<(&Monitor, Has<PrimaryMonitor>)>,
    mut window: Single<&mut Window>,
) {
    /// The rest is left to the title bar and the task bar.
    const SHARE_OF_SCREEN: Vec2 = Vec2::new(0.96, 0.88);

    let Some((monitor, _)) = monitors.iter().max_by_key(|&(_, is_primary)| is_primary) else {
        return;
    };
    let room = monitor.physical_size().as_vec2() / monitor.scale_factor as f32 * SHARE_OF_SCREEN;
    if window.size().cmpgt(room).any() {
        let size = window.size().min(room).floor();
        window.resolution.set(size.x, size.y);
        window.position = WindowPosition::Centered(MonitorSelection::Current);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_missing_library_is_picked_out_of_either_kind_of_panic() {
        for (panic, library) in [
            ("Library libxkbcommon-x11.so could not be loaded.", "libxkbcommon-x11.so"),
            (
                r#"Os(OsError { detail: "opening library failed (libXi.so.6: cannot open"#,
                "libXi.so.6",
            ),
        ] {
            assert_eq!(error_from_panic(panic), WindowError::MissingLibrary(library.to_owned()));
        }
    }
}
