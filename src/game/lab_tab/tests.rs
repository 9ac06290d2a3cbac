use bevy_egui::egui::accesskit::Role;
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::study::Effort;
use super::*;
use crate::game::tuning::LIBRARY;

const EFFORT: Effort = Effort { seed: 3, bouts: 4 };

fn tuned_duel() -> Workbench {
    let mut bench = Workbench::new(LIBRARY.scenario("duel").unwrap());
    bench.set_text("stamina.penalty_per_size", "-2");
    bench
}

fn lab(effort: Effort) -> Harness<'static, Lab> {
    let (bench, mut lab) = (tuned_duel(), Lab::default());
    lab.form.effort = effort;
    theme::harness([1280.0, 720.0], move |ui, lab: &mut Lab| lab.show(ui, &bench), lab)
}

fn click(screen: &mut Harness<Lab>, label: &str) {
    screen.get_by_role_and_label(Role::Button, label).click();
    screen.run_steps(3);
}

fn await_page(screen: &mut Harness<Lab>) {
    while screen.state_mut().run.as_mut().unwrap().job.poll() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    screen.run_steps(3);
}

#[test]
fn each_study_gives_the_command_line_that_repeats_it() {
    let bench = tuned_duel();
    let command = |study: Result<Study, Problems>| study.unwrap().command.unwrap();
    let (set, effort) = ("--set stamina.penalty_per_size=-2", "--seed 3 --bouts 4");
    assert_eq!(
        command(Study::changes(&bench, EFFORT)),
        format!("winded compare duel {set} {effort}")
    );
    assert_eq!(
        command(Study::rulesets(&bench, &["none".into(), "both".into()], EFFORT)),
        format!("winded compare duel --rules none,both {set} {effort}")
    );
    assert_eq!(
        command(Study::sweep(&bench, &["stamina.drop_on=1..2".into()], EFFORT)),
        format!("winded sweep duel {set} --vary stamina.drop_on=1..2 {effort}")
    );
}

#[test]
fn a_design_that_no_command_line_gives_is_not_given_one() {
    let mut design = LIBRARY.scenario("duel").unwrap();
    design.scenario_mut().name = "Drawn in the editor".into();
    assert_eq!(Study::changes(&Workbench::new(design), EFFORT).unwrap().command, None);
}

#[test]
fn a_sweep_is_shown_and_can_be_written_as_a_web_page() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("sweep.html");
    let mut screen = lab(EFFORT);
    click(&mut screen, "Sweep");
    click(&mut screen, "Run");
    await_page(&mut screen);
    let run = screen.state_mut().run.as_mut().unwrap();
    run.path = path.display().to_string();
    let chart = run.job.latest().unwrap().charts().next().unwrap().title.clone();
    screen.run_steps(1);
    assert!(screen.query_all_by_label(&chart).next().is_some());
    click(&mut screen, "Write the page");
    let html = std::fs::read_to_string(path).unwrap();
    assert!(html.contains("<svg") && html.contains("winded sweep duel"));
}

#[test]
fn a_run_that_is_stopped_says_so() {
    let mut screen = lab(Effort { bouts: crate::lab::MAX_BOUTS, ..EFFORT });
    click(&mut screen, "Run");
    click(&mut screen, "Stop");
    await_page(&mut screen);
    screen.get_by_label_contains("Stopped early. These figures");
}
