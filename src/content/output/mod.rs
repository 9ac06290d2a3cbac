//! Everything that is written from content.

mod json_schema;
mod key_reference;
mod save;
mod starter_files;

pub use key_reference::key_reference_page;
