//! The manual's page of commands, written from the same declarations as `--help`.

use std::fmt::Write;

use clap::{Arg, Command, CommandFactory};

use super::Cli;

const INTRODUCTION: &str = "\
# Every command

This page is written by `winded list --commands > docs/commands.md`, and says what `--help` says.
Results go to standard output, and progress and warnings to standard error. Bad input exits with 1 or 2.
";

pub fn page() -> String {
    let winded = Cli::command();
    let mut page = INTRODUCTION.to_owned() + &command_section("winded", &winded);
    for command in winded.get_subcommands() {
        page += &command_section(&format!("winded {}", command.get_name()), command);
    }
    page
}

fn command_section(name: &str, command: &Command) -> String {
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    let mut text = format!("\n## {name}\n\n{about}.\n\n```sh\n");
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    for example in examples.lines().skip(1) {
        let _ = writeln!(text, "{}", example.trim());
    }
    text += "```\n\n| Takes | Meaning |\n| --- | --- |\n";
    for argument in command.get_arguments() {
        let _ = writeln!(text, "| `{}` | {} |", argument_syntax(argument), argument_help(argument));
    }
    text
}

fn argument_syntax(argument: &Arg) -> String {
    let value = argument.get_action().takes_values().then(|| match argument.get_value_names() {
        Some([name, ..]) => name.to_string(),
        _ => argument.get_id().as_str().to_uppercase(),
    });
    let short = argument.get_short().map(|short| format!("-{short},"));
    let long = argument.get_long().map(|long| format!("--{long}"));
    [short, long, value].into_iter().flatten().collect::<Vec<_>>().join(" ")
}

fn argument_help(argument: &Arg) -> String {
    let help = argument.get_help().map(ToString::to_string).unwrap_or_default();
    match argument.get_default_values() {
        [default] if argument.get_action().takes_values() => {
            format!("{help} [default: {}]", default.display())
        }
        _ => help,
    }
}
