//! No command writes over its input, or loses a file that somebody may have worked on.

use std::{fs, path::PathBuf, process::Command};

use tempfile::{TempDir, tempdir};

/// Each way to write a file, which is named last.
const WRITERS: [&str; 5] = [
    "bout spar.toml --save",
    "tactics spar.toml --bouts 2 --generations 0 --save",
    "report spar.toml --bouts 2 --quick -o",
    "report spar.toml --bouts 2 --quick --markdown -o",
    "import hero.gcs -o",
];
const DOCTRINE: &str = "extends = 'parent.toml'";

/// A folder with a scenario, a character sheet, and a doctrine that extends another.
struct Workspace(TempDir);

impl Workspace {
    fn new() -> Self {
        let workspace = Self(tempdir().unwrap());
        workspace.put("spar.toml", include_str!("../../benches/spar.toml"));
        workspace.put("hero.gcs", &crate::import::guard().to_string());
        workspace.put("mine.toml", DOCTRINE);
        workspace.put("parent.toml", "extends = 'drill'");
        workspace
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn put(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    fn text(&self, name: &str) -> Option<String> {
        fs::read(self.path(name)).ok().map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
    }

    /// Runs a command that must exit with `code`, and gives its standard error.
    #[track_caller]
    fn run(&self, line: &str, code: i32) -> String {
        let mut command = Command::new(env!("CARGO_BIN_EXE_winded"));
        let output = command.args(line.split(' ')).current_dir(&self.0).output().unwrap();
        let said = String::from_utf8(output.stderr).unwrap();
        assert_eq!(output.status.code(), Some(code), "{line}: {said}");
        said
    }

    #[track_caller]
    fn assert_protects(&self, input: &str, line: &str) {
        let before = self.text(input);
        assert!(self.run(line, 1).contains("a file that this command reads"), "{line}");
        assert_eq!(self.text(input), before, "{line}");
    }
}

#[test]
fn no_command_writes_over_an_input_however_it_was_reached() {
    let workspace = Workspace::new();
    for writer in WRITERS.iter().filter(|writer| writer.contains("spar.toml")) {
        workspace.assert_protects("spar.toml", &format!("{writer} ./spar.toml"));
        for (input, flag) in [
            ("mine.toml", "--set sides.Red.ai=mine.toml"),
            ("parent.toml", "--ai Red=mine"),
            ("hero.gcs", "--fighter Red=hero.gcs"),
        ] {
            workspace.assert_protects(input, &format!("{writer} {input} {flag}"));
        }
    }
    for flag in ["--vary sides.Red.ai=drill,mine.toml", "--variant sides.Red.ai=mine.toml"] {
        workspace.assert_protects("mine.toml", &format!("{} mine.toml {flag}", WRITERS[2]));
    }
}

#[cfg(unix)]
#[test]
fn an_input_is_safe_behind_a_link() {
    let workspace = Workspace::new();
    fs::create_dir(workspace.path("art")).unwrap();
    std::os::unix::fs::symlink("../spar.toml", workspace.path("art/who-wins.png")).unwrap();
    workspace.assert_protects("spar.toml", "bout spar.toml --save art/who-wins.png");
    workspace.assert_protects("spar.toml", "compare spar.toml --bouts 2 --charts art");
    workspace.assert_protects("spar.toml", "watch spar.toml --screenshot art/who-wins.png");

    let before = workspace.text("spar.toml");
    fs::hard_link(workspace.path("spar.toml"), workspace.path("twin")).unwrap();
    workspace.run("bout spar.toml --save twin", 0);
    assert_eq!(workspace.text("spar.toml"), before);
}

#[test]
fn a_file_of_another_kind_is_kept_and_so_is_every_earlier_copy() {
    let workspace = Workspace::new();
    for (index, writer) in WRITERS.iter().enumerate() {
        workspace.put("out", &format!("draft {index}"));
        let said = workspace.run(&format!("{writer} out"), 0);
        assert!(said.contains("kept the old out as out.bak"), "{writer}: {said}");
        assert!(!workspace.text("out").unwrap().starts_with("draft"));
    }
    let kept = ["", "2", "3", "4", "5"].map(|number| workspace.text(&format!("out.bak{number}")));
    assert_eq!(kept, [0, 1, 2, 3, 4].map(|index| Some(format!("draft {index}"))));
}

#[test]
fn a_repeated_command_keeps_its_old_output_only_if_that_was_edited() {
    for writer in WRITERS {
        let workspace = Workspace::new();
        let line = format!("{writer} out");
        workspace.run(&line, 0);
        workspace.run(&line, 0);
        assert_eq!(workspace.text("out.bak"), None, "{writer}");

        let output = workspace.text("out").unwrap();
        let edited = if writer.starts_with("bout") {
            output.replacen("\"seed\"", "\"note\": \"Close!\",\n\"seed\"", 1)
        } else {
            output.replacen('e', "E", 1)
        };
        workspace.put("out", &edited);
        workspace.run(&line, 0);
        assert_eq!(
            (workspace.text("out"), workspace.text("out.bak")),
            (Some(output), Some(edited))
        );
    }
}

#[test]
fn a_new_replay_report_or_chart_replaces_an_old_one_with_no_copy() {
    let workspace = Workspace::new();
    for seed in [1, 2] {
        let bout = workspace.run(&format!("{} out.json --seed {seed}", WRITERS[0]), 0);
        let report = workspace.run(&format!("{} out.html --charts . --seed {seed}", WRITERS[2]), 0);
        assert!(!bout.contains("kept") && !report.contains("kept"), "{bout}{report}");
    }
    assert!(workspace.text("out.json").unwrap().contains("\"seed\": 2"));
}

#[test]
fn charts_and_a_forced_init_keep_what_they_replace() {
    let workspace = Workspace::new();
    for (name, line) in [
        ("art/who-wins.png", "compare spar.toml --bouts 2 --charts art"),
        ("new/fighters/goblin.toml", "init new --force"),
    ] {
        workspace.put(name, "st = 3");
        assert_eq!(workspace.run(line, 0).matches("kept the old").count(), 1);
        assert_eq!(workspace.text(&format!("{name}.bak")).unwrap(), "st = 3");
    }
}

#[cfg(unix)]
#[test]
fn a_device_is_written_to_and_not_copied() {
    assert!(!Workspace::new().run("import hero.gcs -o /dev/null", 0).contains("kept"));
}
