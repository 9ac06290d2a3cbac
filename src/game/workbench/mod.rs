//! The designer's rules and fights, and the one of each that is open.
//!
//! The [`Workbench`] is their one owner. Tuning, both editors, the Library and saved files change it
//! through a [`WorkbenchWriter`], which triggers [`DesignChanged`]. Everything else only reads.

mod baseline;
mod bench;
mod changing;
mod derived;
mod deriving;
mod document;
mod drafts;
mod earlier;
mod fight;
mod following;
mod format_1;
mod goals;
mod hosts;
mod live_reload;
mod loaded_files;
mod measuring;
pub mod picker;
mod rule;
mod shelf;
mod shelving;
mod undo;
mod visiting;
mod work;
mod writer;

use bevy::prelude::*;

pub use baseline::Baseline;
pub use bench::Workbench;
pub use document::Source;
pub use earlier::{EarlierEntry, SetAside};
pub use shelving::ShelfEntry;
pub use work::{Item, LIBRARY, WorkKind};
pub use writer::{DesignChanged, WorkbenchWriter};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(live_reload::plugin);
}
