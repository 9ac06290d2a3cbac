//! The command line that gives a design, for a study to quote.

use crate::content::{Design, value_text};
use crate::game::workbench::{LIBRARY, Source, Workbench};

/// The scenario and flags that give `design`, which is the open fight under `rule`. Empty if none do.
pub fn arguments_for(bench: &Workbench, rule: &Source, design: &Design) -> Vec<String> {
    let saved = bench.as_saved(rule).ok().filter(|saved| !saved.cli_arguments().is_empty());
    let Some(on_disk) = saved.and_then(|saved| LIBRARY.reload(&saved).ok()) else {
        return Vec::new();
    };
    let mut words = on_disk.cli_arguments();
    let mut rebuilt = on_disk.clone();
    for change in on_disk.differences(design) {
        let text = value_text(&change.to);
        if rebuilt.set(&change.key, &text).is_ok() {
            words.extend(["--set".to_owned(), format!("{}={text}", change.key)]);
        }
    }
    if rebuilt.plays_like(design) { words } else { Vec::new() }
}

/// Those that give the open fight under each of `rules` in turn. Empty if none do, as when one is a
/// draft: `--set` would change them all.
pub fn arguments_for_each(bench: &Workbench, rules: &[Source]) -> Vec<String> {
    let name_and_other_words = |source: &Source| {
        let design = bench.design().under(bench.rule(source).ok()?);
        let mut words = arguments_for(bench, source, &design);
        if let Some(flag) = words.iter().position(|word| word == "--rules") {
            words.drain(flag..flag + 2);
        }
        Some((source.argument()?, words))
    };
    let each: Option<(Vec<_>, Vec<_>)> = rules.iter().map(name_and_other_words).collect();
    match each.as_ref().and_then(|(names, words)| Some((names, words.split_first()?))) {
        Some((names, (words, others)))
            if !words.is_empty() && others.iter().all(|other| other == words) =>
        {
            [&words[..1], &["--rules".to_owned(), names.join(",")], &words[1..]].concat()
        }
        _ => Vec::new(),
    }
}
