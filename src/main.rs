//! The `winded` command.

fn main() {}
