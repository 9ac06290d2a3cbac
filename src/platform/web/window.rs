//! The window as a canvas that fills the page.

use std::convert::Infallible;
use std::path::{Path, PathBuf};

use bevy::log::{Level, LogPlugin};
use bevy::prelude::*;
use bevy::winit::{EventLoopProxyWrapper, WinitUserEvent};
use wasm_bindgen::prelude::*;

use super::files::TEMPORARY_FOLDER;
use crate::platform::files;

#[wasm_bindgen(raw_module = "./window.js")]
extern "C" {
    /// Takes the link out of the page's address, so that a reload does not open it again.
    #[wasm_bindgen(js_name = forgetLink)]
    pub fn forget_link();
    /// Keeps `text` for this tab alone, until it is closed.
    #[wasm_bindgen(js_name = keepForReload)]
    pub fn keep_for_reload(text: &str);
    #[wasm_bindgen(js_name = keptForReload)]
    pub fn kept_for_reload() -> Option<String>;
    /// Prints a line on the browser's console.
    #[wasm_bindgen(js_name = printLine)]
    pub fn print_line(line: &str);
    #[wasm_bindgen(js_name = isBrowserKey)]
    fn is_browser_key(code: &str, ctrl: bool) -> bool;
    fn address() -> String;
    #[wasm_bindgen(js_name = showTitle)]
    fn show_title(title: &str);
    #[wasm_bindgen(js_name = hideProgress)]
    fn hide_progress();
    #[wasm_bindgen(js_name = wakeWith)]
    fn wake_with(wake: JsValue);
    #[wasm_bindgen(js_name = takeDroppedFiles)]
    fn take_dropped_files() -> Vec<String>;
}

/// Whether the user can run commands on the files that the game sees.
pub const HAS_TERMINAL: bool = false;

/// The page has checked for WebGL2 before it loads the program.
pub type WindowError = Infallible;

/// An app that draws on the page's canvas, whatever size is asked for.
#[expect(clippy::unnecessary_wraps, reason = "on a desktop it can fail")]
pub fn app_with_window(_size: Option<UVec2>) -> Result<App, WindowError> {
    let window = Window {
        title: "Winded".to_owned(),
        canvas: Some("#game".to_owned()),
        fit_canvas_to_parent: true,
        // `window.js` decides which events the browser keeps.
        prevent_default_event_handling: false,
        ..default()
    };
    let plugins = DefaultPlugins.set(WindowPlugin { primary_window: Some(window), ..default() });
    let mut app = App::new();
    // Its handler would replace the one that tells the user of a crash.
    let plugins = plugins.disable::<bevy::app::PanicHandlerPlugin>();
    app.add_plugins(plugins.set(LogPlugin { level: Level::ERROR, ..default() }))
        .add_plugins(super::text_box::plugin)
        .add_systems(Startup, let_page_wake_window)
        .add_systems(PreUpdate, announce_dropped_files)
        .add_systems(Last, (show_changed_title, hide_progress.run_if(run_once)));
    Ok(app)
}

fn let_page_wake_window(event_loop: Res<EventLoopProxyWrapper>) {
    let event_loop = (**event_loop).clone();
    let wake = move || _ = event_loop.send_event(WinitUserEvent::WakeUp);
    wake_with(Closure::<dyn Fn()>::new(wake).into_js_value());
}

fn announce_dropped_files(
    window: Single<Entity, With<Window>>,
    mut drops: MessageWriter<FileDragAndDrop>,
) {
    for path_buf in take_dropped_files().into_iter().map(PathBuf::from) {
        drops.write(FileDragAndDrop::DroppedFile { window: *window, path_buf });
    }
}

fn show_changed_title(window: Single<&Window, Changed<Window>>) {
    show_title(&window.title);
}

/// The folders for settings, for the program's own data, and for documents.
#[expect(clippy::unnecessary_wraps, reason = "a desktop may have none")]
pub fn user_folders() -> Option<[PathBuf; 3]> {
    Some(["settings", "data", ""].map(PathBuf::from))
}

/// Whether the game is told when this key is pressed, with Ctrl or without.
pub fn receives_key(code: KeyCode, ctrl: bool) -> bool {
    !is_browser_key(&format!("{code:?}"), ctrl)
}

#[expect(clippy::unnecessary_wraps, reason = "a desktop has none")]
pub fn site_address() -> Option<String> {
    Some(address())
}

/// Keeps `text` as a file for the page to offer if the program stops, or withdraws that file.
pub fn offer_after_crash(name: &str, text: impl FnOnce() -> Option<String>) {
    let path = Path::new(TEMPORARY_FOLDER).join("unsaved").join(name);
    text().map_or_else(|| files::remove(&path), |text| files::write(&path, text)).ok();
}
