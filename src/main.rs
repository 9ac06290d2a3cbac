//! The `winded` command.

fn main() -> std::process::ExitCode {
    winded::cli::run()
}
