//! What Winded asks of the operating system. A build for another platform replaces these modules.

pub mod files;
pub mod text;
