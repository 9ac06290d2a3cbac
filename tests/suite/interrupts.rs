//! What a real Ctrl-C does to each kind of command.

use std::fs;
use std::path::Path;
use std::process::{Child, Command, Output, Stdio};

use crate::spar::SPAR;

/// Starts `winded` in `folder`, and returns once it is ready for Ctrl-C.
fn start(line: &str, folder: &Path) -> Child {
    const SIGINT_BIT: u64 = 1 << 1;

    let mut child = Command::new(env!("CARGO_BIN_EXE_winded"))
        .args(line.split_whitespace().map(|word| if word == "SPAR" { SPAR } else { word }))
        .current_dir(folder)
        .stdout(Stdio::piped())
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    loop {
        let status = fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:")).unwrap();
        if u64::from_str_radix(caught.trim(), 16).unwrap() & SIGINT_BIT != 0 {
            return child;
        }
        assert_eq!(child.try_wait().unwrap(), None, "{line}");
        std::thread::yield_now();
    }
}

/// Presses Ctrl-C, and returns what was printed.
#[track_caller]
fn interrupt(child: Child) -> String {
    let kill = Command::new("sh").args(["-c", "kill -INT $0", &child.id().to_string()]).status();
    assert!(kill.unwrap().success());
    let Output { status, stdout, stderr } = child.wait_with_output().unwrap();
    let message = String::from_utf8_lossy(&stderr);
    assert!(status.code() == Some(130) && message.contains("partial"), "{status}: {message}");
    String::from_utf8_lossy(&stdout).into_owned()
}

fn file_names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    let mut names: Vec<_> = entries.map(|it| it.file_name().into_string().unwrap()).collect();
    names.sort();
    names
}

/// Two sides of `count` fighters who cannot hurt each other, and go on for 10,000 rounds.
fn write_endless_fight(folder: &Path, count: u32, doctrine: &str) {
    let side = |name: &str, q: i32| {
        format!(
            "[[sides]]\nname = '{name}'\nai = '{doctrine}'\n\
             fighters = [{{ from = 'goblin', name = '{name}', at = [{q}, 0], count = {count}, dr = 100 }}]\n"
        )
    };
    let text =
        format!("map.radius = 8\nvictory.round_limit = 10000\n{}{}", side("A", 0), side("B", 1));
    fs::write(folder.join("endless.toml"), text).unwrap();
}

#[test]
fn ctrl_c_prints_what_is_known_so_far_and_marks_it_as_partial() {
    let folder = tempfile::tempdir().unwrap();
    let sweep = "sweep SPAR --vary victory.touches=4,5";
    for command in ["sim SPAR --json", "compare SPAR", sweep, "tactics SPAR", "report SPAR"] {
        let line = format!("{command} --bouts 1000000000 --threads 1");
        let printed = interrupt(start(&line, folder.path()));
        assert!(printed.contains("seed") && printed.contains("partial"), "{command}: {printed}");
    }
}

#[test]
fn ctrl_c_in_mid_bout_leaves_the_old_file_and_no_other() {
    let folder = tempfile::tempdir().unwrap();
    write_endless_fight(folder.path(), 20, "duelist");
    let old = folder.path().join("old");
    fs::write(&old, "good").unwrap();
    for line in [
        "tactics endless.toml --save old",
        "report endless.toml -o old --charts charts",
        "sim endless.toml --charts charts",
        "bout endless.toml --save old",
    ] {
        interrupt(start(line, folder.path()));
        assert_eq!(fs::read_to_string(&old).unwrap(), "good", "{line}");
        assert_eq!(file_names(folder.path()), ["endless.toml", "old"], "{line}");
    }
}

#[test]
fn ctrl_c_while_a_replay_is_being_written_removes_the_temporary_file() {
    let folder = tempfile::tempdir().unwrap();
    write_endless_fight(folder.path(), 4, "drill");
    let old = folder.path().join("old");
    fs::write(&old, "good").unwrap();
    let mut child = start("bout endless.toml --save old", folder.path());
    while !file_names(folder.path()).iter().any(|name| name.starts_with('.')) {
        assert_eq!(child.try_wait().unwrap(), None);
        std::thread::yield_now();
    }
    interrupt(child);
    assert_eq!(fs::read_to_string(&old).unwrap(), "good");
    assert_eq!(file_names(folder.path()), ["endless.toml", "old"]);
}
