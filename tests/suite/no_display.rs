//! The window's commands on a machine that has no display.

use std::process::{Command, Output};

fn winded(args: &[&str]) -> (Output, String) {
    let mut command = Command::new(env!("CARGO_BIN_EXE_winded"));
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"] {
        command.env_remove(name);
    }
    let output = command.args(args).output().unwrap();
    let said = String::from_utf8_lossy(&output.stderr).into_owned();
    (output, said)
}

#[test]
fn winded_by_itself_says_why_and_narrates_a_bout() {
    let (output, said) = winded(&[]);
    assert!(output.status.success() && said.starts_with("No window"), "{said}");
    assert_eq!(output.stdout, winded(&["bout", "champion"]).0.stdout);
}

#[test]
fn play_fails_and_points_to_the_terminal() {
    let (output, said) = winded(&["play", "duel"]);
    assert!(output.status.code() == Some(1) && said.contains("winded bout duel"), "{said}");
}

#[test]
fn a_screenshot_that_cannot_be_taken_is_an_error() {
    for (file, why) in [("shot.png", "cannot take a screenshot"), ("shot.jpg", "must end in .png")]
    {
        let (output, said) = winded(&["--screenshot", file]);
        assert!(output.status.code() == Some(1) && said.contains(why), "{said}");
    }
}
