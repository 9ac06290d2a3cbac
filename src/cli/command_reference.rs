//! The manual's page of commands, written from the same declarations as `--help`.

use std::{fmt::Write, iter::once};

use clap::{Arg, Command, CommandFactory};

use super::Cli;

const INTRODUCTION: &str = "\
# Every command

This page says what `--help` says. `winded list --commands` writes it.
Results go to standard output, and progress and warnings to standard error. Bad input exits with 1 or 2.
";
const TABLE_HEAD: &str = "\n| Takes | Meaning |\n| --- | --- |\n";
/// An argument that this many commands have, with one meaning, is described once for them all.
const SHARED_BY: usize = 3;

/// An argument's syntax and its meaning.
type Described = (String, String);

pub fn page() -> String {
    let winded = Cli::command();
    let commands: Vec<_> = once(&winded).chain(winded.get_subcommands()).collect();
    let all: Vec<_> =
        commands.iter().flat_map(|command| command.get_arguments()).map(describe).collect();
    let mut shared = Vec::new();
    for argument in &all {
        let is_common = all.iter().filter(|other| *other == argument).count() >= SHARED_BY;
        if is_common && shared.iter().all(|(syntax, _): &Described| *syntax != argument.0) {
            shared.push(argument.clone());
        }
    }
    let mut page = format!("{INTRODUCTION}\n## Shared arguments\n{}", table(&shared));
    for command in commands {
        page += &command_section(command, &shared);
    }
    page
}

fn command_section(command: &Command, shared: &[Described]) -> String {
    let name = match command.get_name() {
        "winded" => "winded".to_owned(),
        name => format!("winded {name}"),
    };
    let about = command.get_about().map(ToString::to_string).unwrap_or_default();
    let mut text = format!("\n## {name}\n\n{about}.\n\n```sh\n");
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    for example in examples.lines().skip(1) {
        let _ = writeln!(text, "{}", example.trim());
    }
    text += "```\n";
    let (common, own): (Vec<_>, Vec<_>) =
        command.get_arguments().map(describe).partition(|argument| shared.contains(argument));
    if !common.is_empty() {
        let names: Vec<_> =
            common.iter().filter_map(|(names, _)| names.split(' ').next()).collect();
        let _ = writeln!(text, "\nShared: `{}`.", names.join("`, `"));
    }
    text + &table(&own)
}

fn table(arguments: &[Described]) -> String {
    let mut text = if arguments.is_empty() { "" } else { TABLE_HEAD }.to_owned();
    for (syntax, help) in arguments {
        let _ = writeln!(text, "| `{syntax}` | {help} |");
    }
    text
}

fn describe(argument: &Arg) -> Described {
    (argument_syntax(argument), argument_help(argument))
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
