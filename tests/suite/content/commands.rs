use assert_cmd::Command;
use strum::IntoEnumIterator;
use tempfile::tempdir;
use winded::internals::content::FileKind;

use super::*;

const WINDED: &str = env!("CARGO_BIN_EXE_winded");

/// The exit code, standard output and standard error.
fn run(folder: &Path, args: &[&str]) -> (Option<i32>, String, String) {
    let output = Command::new(WINDED).current_dir(folder).args(args).output().unwrap();
    (
        output.status.code(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn check_goes_through_every_file_and_quotes_each_fault() {
    let folder = tempdir().unwrap();
    put(folder.path(), "rules.toml", "[stamina]\ndrop_no = 2");
    put(folder.path(), "spar.toml", SPAR);
    put(folder.path(), "hero.toml", "st = 'mighty'");
    let (code, out, errors) =
        run(folder.path(), &["check", "rules.toml", "spar.toml", "hero.toml"]);
    assert_eq!(
        (code, out.as_str()),
        (Some(1), "spar.toml: ok, a scenario of 2 fighters on 2 sides\n")
    );
    for words in ["rules.toml:2:1", "drop_no = 2", "did you mean `drop_on`?", "hero.toml:1:6"] {
        assert!(errors.contains(words), "{errors}");
    }
}

#[test]
fn init_writes_files_that_are_the_built_ins_and_name_each_other() {
    let folder = tempdir().unwrap();
    assert_eq!(run(folder.path(), &["init", "."]).0, Some(0));
    let path = |category: FileKind, name| {
        format!("{}/{}/{name}.toml", folder.path().display(), category.folder())
    };
    for category in FileKind::iter() {
        for name in LIBRARY.list(category).iter().map(|listing| listing.name) {
            let path = path(category, name);
            assert_eq!(Library::file_kind(Path::new(&path)).unwrap(), category, "{path}");
            match category {
                FileKind::Scenario => assert_eq!(LIBRARY.scenario(&path), LIBRARY.scenario(name)),
                FileKind::Ruleset => assert_eq!(LIBRARY.rules(&path), LIBRARY.rules(name)),
                FileKind::Doctrine => assert_eq!(LIBRARY.doctrine(&path), LIBRARY.doctrine(name)),
                FileKind::Fighter => assert_eq!(LIBRARY.fighter(&path), LIBRARY.fighter(name)),
            }
        }
    }
    let rules = path(FileKind::Ruleset, "stamina-die");
    fs::write(&rules, fs::read_to_string(&rules).unwrap().replace("# drop_on = 1", "drop_on = 2"))
        .unwrap();
    assert_eq!(
        LIBRARY
            .scenario(&path(FileKind::Scenario, "duel"))
            .unwrap()
            .get("stamina.drop_on")
            .unwrap(),
        2
    );
}

#[test]
fn init_keeps_a_file_that_has_been_edited() {
    let folder = tempdir().unwrap();
    let path = put(folder.path(), "fighters/goblin.toml", "st = 3");
    let (code, _, warnings) = run(folder.path(), &["init", "."]);
    assert_eq!((code, fs::read_to_string(path).unwrap().as_str()), (Some(0), "st = 3"));
    assert!(warnings.contains("goblin.toml"));
}

/// A limit on file size fails a write just as a full disk does, and without the trap it kills.
#[cfg(unix)]
#[test]
fn a_write_that_fails_or_is_killed_leaves_the_old_file_whole() {
    for trap in ["trap '' XFSZ;", ""] {
        let folder = tempdir().unwrap();
        // A replay of the AI's is replaced with no copy kept, so the write that fails is the file's own.
        run(folder.path(), &["bout", "duel", "--save", "out.json"]);
        let path = folder.path().join("out.json");
        let before = fs::read_to_string(&path).unwrap();
        let script = format!(
            "{trap} ulimit -c 0; ulimit -f 0; exec \"$0\" bout duel --seed 2 --save out.json"
        );
        let failed = Command::new("sh")
            .current_dir(folder.path())
            .args(["-c", &script, WINDED])
            .assert()
            .failure();
        let said = String::from_utf8_lossy(&failed.get_output().stderr);
        assert!(trap.is_empty() || said.contains("cannot write out.json"), "{said}");
        assert_eq!(fs::read_to_string(path).unwrap(), before);
    }
}

#[test]
fn list_names_what_is_built_in() {
    let (_, out, _) = run(Path::new("."), &["list"]);
    for name in ["tortoise-and-hare", "by-the-book", "paced-drill", "fi-tor"] {
        assert!(out.contains(name), "{out}");
    }
}

#[test]
fn a_file_that_only_extends_another_is_of_the_same_kind() {
    let folder = tempdir().unwrap();
    put(folder.path(), "wild.toml", "description = 'Wild'\nextends = 'rush'");
    put(folder.path(), "wilder.toml", "extends = 'wild.toml'");
    put(folder.path(), "mine.toml", "extends = 'triples'");
    let (_, out, _) = run(folder.path(), &["check", "wilder.toml", "mine.toml"]);
    assert_eq!(out, "wilder.toml: ok, a doctrine\nmine.toml: ok, a ruleset with triples\n");
}
