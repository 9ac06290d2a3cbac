//! The `winded` command.

fn main() -> std::process::ExitCode {
    winded::run_with(winded::rule::Rulebook::standard())
}
