//! Writing a house rule in the window: each table is a sentence with drop-downs.

mod clauses;
mod controls;
mod editor;
mod sentences;
mod table_list;

pub use editor::{EditorRequest, RuleEditor, TEMPLATES};
