//! The folders of `src` import one way.

use std::{fs, path::Path};

/// Each may import only from those before it.
const LAYERS: &[&str] = &[
    "platform",
    "dice",
    "board",
    "combat",
    "fatigue",
    "ai",
    "content",
    "stats",
    "page",
    "replay",
    "narration",
    "lab",
    "game",
    "cli",
];

/// The top-level modules that `source` names, in a file that is `depth` modules below the root.
fn layers_named(source: &str, depth: usize) -> Vec<String> {
    let lines = source.lines().filter(|line| !line.trim_start().starts_with("//"));
    let code = lines.collect::<Vec<_>>().join(" ").replace(&"super::".repeat(depth), "crate::");
    code.split("crate::").skip(1).flat_map(first_segments).collect()
}

/// `a` of `a::b`, and `a` and `c` of `{a::{b}, c}`.
fn first_segments(path: &str) -> Vec<String> {
    let word = |text: &str| -> String {
        text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
    };
    let (mut segments, mut nesting) = (vec![word(path)], 0);
    for (at, symbol) in path.char_indices().take_while(|_| path.starts_with('{')) {
        nesting += i32::from(symbol == '{') - i32::from(symbol == '}');
        match (symbol, nesting) {
            (_, 0) => break,
            ('{' | ',', 1) => segments.push(word(&path[at + 1..])),
            _ => {}
        }
    }
    segments.retain(|segment| LAYERS.contains(&segment.as_str()));
    segments
}

fn check_folder(folder: &Path, depth: usize, allowed: &[&str]) {
    for path in fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path()) {
        if path.is_dir() {
            check_folder(&path, depth + 1, allowed);
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            let depth = depth + usize::from(!path.ends_with("mod.rs"));
            for layer in layers_named(&fs::read_to_string(&path).unwrap(), depth) {
                assert!(allowed.contains(&layer.as_str()), "{} imports {layer}", path.display());
            }
        }
    }
}

#[test]
fn each_folder_imports_only_from_those_before_it() {
    let folders = fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap();
    for folder in folders.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()) {
        let place = LAYERS.iter().position(|layer| folder.ends_with(layer));
        check_folder(&folder, 1, &LAYERS[..=place.expect("every folder has its place in LAYERS")]);
    }
}

#[test]
fn an_import_is_seen_however_it_is_written() {
    let source = "use crate::{\n ai::{Minds, game},\n lab::Batch};\n// crate::game\n\
                  fn f() { crate::cli::run(); super::super::content::g(); super::board::h() }";
    assert_eq!(layers_named(source, 2), ["ai", "lab", "cli", "content"]);
}
