//! The folders of `src` import one way.

use std::fs;
use std::path::{Path, PathBuf};

/// Each may import only from those before it.
const LAYERS: &[&str] = &[
    "platform",
    "dice",
    "table",
    "board",
    "combat",
    "rulebook",
    "ai",
    "stats",
    "content",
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
    let named = code.split("crate::").skip(1).flat_map(first_segments);
    named.filter(|segment| LAYERS.contains(&segment.as_str())).collect()
}

/// `a` of `a::b`, and `a` and `c` of `{a::{b}, c}`.
fn first_segments(path: &str) -> Vec<String> {
    let word = |text: &str| -> String {
        text.trim_start().chars().take_while(|&c| c.is_alphanumeric() || c == '_').collect()
    };
    let mut segments = vec![word(path)];
    let mut nesting = 0;
    for (at, symbol) in path.char_indices().take_while(|_| path.starts_with('{')) {
        nesting += i32::from(symbol == '{') - i32::from(symbol == '}');
        match (symbol, nesting) {
            (_, 0) => break,
            ('{' | ',', 1) => segments.push(word(&path[at + 1..])),
            _ => {}
        }
    }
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

/// The code of a module and of those inside it, without comments or tests.
fn code_of(module: &Path) -> String {
    if module.is_dir() {
        return modules_in(module).iter().map(|inner| code_of(inner)).collect();
    }
    let source = fs::read_to_string(module).unwrap();
    let lines = source.lines().take_while(|&line| line != "mod tests {");
    lines.filter(|line| !line.trim_start().starts_with("//")).collect()
}

fn modules_in(folder: &Path) -> Vec<PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.file_stem().unwrap() != "tests").collect()
}

/// The modules of `folder` that are in an import circle, import from one, or import from `mod.rs`.
/// They name each other by a path that starts with `prefix`.
fn modules_in_circles(folder: &Path, prefix: &str) -> Vec<String> {
    let imports = |module: &PathBuf| {
        let code = code_of(module);
        let named: Vec<_> = code.split(prefix).skip(1).flat_map(first_segments).collect();
        (module.file_stem().unwrap().to_str().unwrap().to_owned(), named)
    };
    let mut left: Vec<_> = modules_in(folder).iter().map(imports).collect();
    let mut cleared = vec![String::new()];
    while let Some(at) = left.iter().position(|(_, it)| it.iter().all(|it| cleared.contains(it))) {
        cleared.push(left.remove(at).0);
    }
    left.into_iter().map(|(name, _)| name).collect()
}

#[test]
fn no_modules_of_the_window_import_each_other_in_a_circle() {
    let game = Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/src/game"));
    assert_eq!(modules_in_circles(game, "crate::game::"), [""; 0]);
    for folder in modules_in(game).iter().filter(|module| module.is_dir()) {
        assert_eq!(modules_in_circles(folder, "super::"), [""; 0], "{}", folder.display());
    }
}

#[test]
fn a_circle_is_found() {
    let folder = tempfile::tempdir().unwrap();
    for (name, code) in [("a.rs", "use super::{b::B, c};"), ("b.rs", "super::a::f()"), ("c.rs", "")]
    {
        fs::write(folder.path().join(name), code).unwrap();
    }
    let mut found = modules_in_circles(folder.path(), "super::");
    found.sort();
    assert_eq!(found, ["a", "b"]);
}

#[test]
fn an_import_is_seen_however_it_is_written() {
    let source = "use crate::{\n ai::{Minds, game},\n lab::Batch};\n// crate::game\n\
                  fn f() { crate::cli::run(); super::super::content::g(); super::board::h() }";
    assert_eq!(layers_named(source, 2), ["ai", "lab", "cli", "content"]);
}
