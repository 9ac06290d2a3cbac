//! What every screen is built from: the layout, the theme, and the widgets that panels share.

mod file_chooser;
mod idle;
mod layout;
pub mod override_picker;
mod paper;
mod screen;
pub mod setting_row;
pub mod setting_search;
mod switch_and_slider;
pub mod theme;
mod toast;
mod user_library;
pub mod widgets;
pub mod wording;

use bevy::prelude::*;

pub use file_chooser::{FileChooser, file_stem_for};
pub use idle::request_slow_frames;
pub use layout::{
    ACTION_BAR, OpenPanels, PHONE_WIDTH, PLANS_HEIGHT, PanelDrawer, PanelSlot, SIDE_CARD_WIDTH,
    TIP_CARD, WindowLayout, shown_card_rect,
};
pub use paper::Paper;
pub use screen::{Screen, has_bout_controls, in_bout, on_phone};
pub use setting_row::SettingInput;
pub use switch_and_slider::switch;
pub use theme::to_bevy;
pub use toast::Toast;
pub use user_library::UserLibrary;
pub use widgets::{DieIcon, big_button, key_button, main_button, percent, section};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((theme::plugin, layout::plugin, toast::plugin, idle::plugin));
    app.world_mut().spawn((Camera2d, Msaa::Off));
}
