//! The window as the system sees it: its title, and what it prints or saves on request.

pub mod json_output;
pub mod screenshot;
pub mod title;
